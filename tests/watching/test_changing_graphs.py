"""Code may change its graph. The picture shows no link or weight that a search did not have."""

import heapq

import networkx as nx
import pytest

import crawllab as cl


def dijkstra(graph, start):
    cost, heap = {start: 0}, [(0, start)]
    while heap:
        total, node = heapq.heappop(heap)
        for other, weight in graph[node].items():
            if total + weight < cost.get(other, 99):
                cost[other] = total + weight
                heapq.heappush(heap, (cost[other], other))
    return cost


def roads():
    return {"A": {"B": 1, "C": 4}, "B": {"C": 1, "D": 5}, "C": {"D": 2}, "D": {}}


@pytest.mark.parametrize("target", ["C", "A"], ids=["a new weight", "a new link"])
def test_a_change_after_the_search_is_not_drawn(target):
    def search_then_change():
        graph = roads()
        dijkstra(graph, "A")
        graph["B"][target] = 10

    run = cl.watch(search_then_change)
    assert run.trace.drawing.weights == roads()
    twin = nx.DiGraph()
    twin.add_weighted_edges_from((a, b, w) for a, row in roads().items() for b, w in row.items())
    assert run.cost == nx.single_source_dijkstra_path_length(twin, "A")


def search_twice(source, target, weight):
    graph = roads()
    dijkstra(graph, "A")
    graph[source][target] = weight
    dijkstra(graph, "A")


def test_a_weight_that_changes_between_searches_is_not_drawn():
    run = cl.watch(lambda: search_twice("B", "C", 10))
    assert run.trace.drawing.links == {node: tuple(row) for node, row in roads().items()}
    assert not run.trace.drawing.weights and "numbers on the links change" in run.message


@pytest.mark.parametrize("link", [("A", "D"), ("D", "A")], ids=["followed", "not followed"])
def test_a_graph_that_gains_a_link_between_searches_is_not_drawn(link):
    run = cl.watch(lambda: search_twice(*link, 1))
    assert run.trace.drawing is None and run.order.count("A") == 2


class Neighbour:
    def __init__(self, name):
        self.name = name
        self.distance = 0


def test_numbers_that_the_search_writes_are_no_weights():
    def bfs():
        graph = {name: [Neighbour(other) for other in row] for name, row in roads().items()}
        todo, seen = [Neighbour("A")], {"A"}
        while todo:
            here = todo.pop(0)
            for neighbour in graph[here.name]:
                neighbour.distance = here.distance + 1
                if neighbour.name not in seen:
                    seen.add(neighbour.name)
                    todo.append(neighbour)

    run = cl.watch(bfs)
    assert run.order == list("ABCD") and not run.trace.drawing.weights


def test_a_row_that_is_written_at_its_visit_is_drawn_with_its_cheapest_links():
    def crawl():
        graph, todo = {}, ["A"]
        for node in todo:
            graph[node] = [(other, 9) for other in roads()[node]] + list(roads()[node].items())
            graph[node].sort()
            for other, _ in graph[node]:
                if other not in todo:
                    todo.append(other)

    assert cl.watch(crawl).trace.drawing.weights == roads()


@pytest.mark.parametrize("leaves", [3, 400])
def test_deleted_links_are_drawn_beside_a_large_table(leaves):
    def take_apart():
        table = [[0] * 500 for _ in range(500)]
        graph = [None, list(range(2, leaves + 2)), *([] for _ in range(leaves))]
        todo = [len(table) // 500]
        while todo:
            node = todo.pop(0)
            while graph[node]:
                todo.append(graph[node].pop(0))

    assert cl.watch(take_apart).trace.drawing.links[1] == tuple(range(2, leaves + 2))
