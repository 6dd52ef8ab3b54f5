"""A watched function gets the weights of the graph."""

import heapq
import math

import networkx as nx
import pytest
from student_answers import define, read

import crawllab as cl

DIJKSTRAS = [code for *key, code in read("routes") if key == ["dijkstra", "right"]]


@pytest.mark.parametrize("source", DIJKSTRAS[:3], ids=["dicts", "pairs", "numbered"])
def test_a_watched_dijkstra_visits_the_cheapest_node_first(source):
    costs = nx.single_source_dijkstra_path_length(cl.graph("roads"), "A")
    run = cl.watch(define(source), "roads")
    assert run.order == sorted(costs, key=costs.get)
    assert run.cost == costs


def textbook_dijkstra(graph, start):
    cost = dict.fromkeys(graph, math.inf)
    cost[start] = 0
    left = list(graph)
    while left:
        node = min(left, key=cost.get)
        left.remove(node)
        for other, weight in graph[node].items():
            if cost[node] + weight < cost[other]:
                cost[other] = cost[node] + weight
    return cost


APART = {"s": {"t": 10, "y": 5}, "t": {}, "y": {"t": 3}, "b": {"c": 2}, "c": {}}


def test_a_node_that_is_taken_but_never_reached_costs_infinity(tmp_path):
    cl.watch(lambda: textbook_dijkstra(APART, "s")).save(tmp_path / "run.json")
    run = cl.load(tmp_path / "run.json")
    assert run.cost == textbook_dijkstra(APART, "s")
    run.with_badges("cost").save(tmp_path / "run.html")


def test_a_plain_list_does_not_show_the_order_in_which_its_nodes_will_leave():
    trace = cl.watch(lambda: textbook_dijkstra(APART, "s")).trace
    rows = [list(each["left"].items) for each in trace.variables.values() if each.get("left")]
    assert list(APART) in rows and trace.order != list(APART)


def test_a_negative_weight_gives_no_costs_that_only_count_links():
    graph = {"s": {"a": 2, "b": 3}, "a": {"c": 1}, "b": {"a": -2}, "c": {}}
    run = cl.watch(lambda: textbook_dijkstra(graph, "s"))
    assert "negative" in run.message
    with pytest.raises(ValueError, match="negative"):
        run.cost  # noqa: B018


@pytest.mark.parametrize(
    ("edge", "neighbour", "has_weights"),
    [
        (lambda a, b, km: (a, b, km), 1, True),
        (lambda a, b, km: (km, a, b), 2, True),
        (lambda a, b, km: {"from": a, "to": b, "km": km}, "to", True),
        (lambda a, b, km: (b, 100 + a, km), 0, False),
    ],
)
def test_no_other_number_of_an_edge_is_drawn_as_its_weight(edge, neighbour, has_weights):
    roads = {0: {1: 7, 2: 5}, 1: {3: 1}, 2: {3: 9}, 3: {}}
    graph = {a: [edge(a, b, km) for b, km in row.items()] for a, row in roads.items()}

    def walk():
        todo = [0]
        while todo:
            for each in graph[todo.pop()]:
                todo.append(each[neighbour])

    assert cl.watch(walk).trace.drawing.weights == (roads if has_weights else None)


def test_a_long_pair_in_a_heap_is_shown_as_a_pair():
    def search():
        roads = {"Kiel": {"Frankfurt am Main": 350.125}, "Frankfurt am Main": {}}
        heap = [(0, "Kiel")]
        while heap:
            cost, town = heapq.heappop(heap)
            for other, km in roads[town].items():
                heapq.heappush(heap, (cost + km, other))

    assert "(350.125, Frankfurt am Main)" in cl.watch(search).trace.entry_nodes
