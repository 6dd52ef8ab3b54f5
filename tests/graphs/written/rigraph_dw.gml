Creator "igraph version 1.3.4.9022 Thu Dec 31 22:36:42 2026"
Version 1
graph
[
  directed 1
  node
  [
    id 0
    name "São Paulo"
  ]
  node
  [
    id 1
    name "New York"
  ]
  node
  [
    id 2
    name "Lima"
  ]
  node
  [
    id 3
    name "Bogotá"
  ]
  node
  [
    id 4
    name "Quito"
  ]
  node
  [
    id 5
    name "Zürich"
  ]
  edge
  [
    source 0
    target 1
    weight 7
  ]
  edge
  [
    source 0
    target 2
    weight 2.5
  ]
  edge
  [
    source 1
    target 3
    weight 4
  ]
  edge
  [
    source 2
    target 3
    weight 10
  ]
  edge
  [
    source 4
    target 2
    weight 1.25
  ]
  edge
  [
    source 3
    target 4
    weight 3
  ]
  edge
  [
    source 4
    target 5
    weight 12
  ]
  edge
  [
    source 5
    target 1
    weight 6.5
  ]
]
