Creator "igraph version 1.0.0 Sat Jan  2 11:08:09 2027"
Version 1
graph
[
  directed 1
  node
  [
    id 0
    igraphnxname "Arad"
  ]
  node
  [
    id 1
    igraphnxname "Sibiu"
  ]
  node
  [
    id 2
    igraphnxname "Zerind"
  ]
  node
  [
    id 3
    igraphnxname "Fagaras"
  ]
  node
  [
    id 4
    igraphnxname "Pitesti"
  ]
  node
  [
    id 5
    igraphnxname "Bucharest"
  ]
  edge
  [
    source 0
    target 1
    weight 4
  ]
  edge
  [
    source 0
    target 2
    weight 2
  ]
  edge
  [
    source 0
    target 5
    weight 20
  ]
  edge
  [
    source 1
    target 3
    weight 5
  ]
  edge
  [
    source 2
    target 1
    weight 1
  ]
  edge
  [
    source 2
    target 3
    weight 8
  ]
  edge
  [
    source 2
    target 4
    weight 10
  ]
  edge
  [
    source 3
    target 4
    weight 2
  ]
  edge
  [
    source 3
    target 5
    weight 6
  ]
  edge
  [
    source 4
    target 5
    weight 3
  ]
]
