"""A teacher's own traversal exercise. The references are networkx's."""

import graphlib
import heapq
import math

import networkx as nx
import pytest

import crawllab as cl
from crawllab.exercises import CheckFailed, traversal

COSTS = traversal("costs", nx.single_source_dijkstra_path_length, weighted=True)
ORDER = traversal("order", lambda graph, start: nx.dfs_preorder_nodes(graph, start))
PARTS = traversal("parts", nx.number_connected_components, directed=False)
REACHES = traversal("reaches", nx.has_path, goal=True)


def why_not(order, graph):
    if sorted(order) != sorted(graph):
        return "Each node should be there once."
    for a, b in graph.edges:
        if order.index(a) > order.index(b):
            return f"{a} should come before {b}."
    return None


SORTED = traversal("sorted", why_not=why_not, acyclic=True)


def cheapest(start, pairs):
    costs, waiting = {}, [(0, start)]
    while waiting:
        cost, node = heapq.heappop(waiting)
        if node not in costs:
            costs[node] = cost
            for link, weight in pairs(node):
                heapq.heappush(waiting, (cost + weight, link))
    return costs


def on_dicts(graph, start):
    return cheapest(start, lambda node: graph[node].items())


def on_links(start, links):
    return cheapest(start, lambda node: links(node).items())


def on_pairs(source, adj):
    return cheapest(source, lambda node: adj[node]), "something more"


def on_networkx(graph, start):
    return cheapest(start, lambda u: [(v, graph[u][v]["weight"]) for v in graph.neighbors(u)])


def on_matrix(matrix, start):
    costs = cheapest(start, lambda u: [(v, w) for v, w in enumerate(matrix[u]) if w])
    return [costs.get(node, math.inf) for node in range(len(matrix))]


def never_improves(graph, start):
    costs, found = {start: 0}, [start]
    for node in found:
        for link, weight in graph[node].items():
            if link not in costs:
                costs[link] = costs[node] + weight
                found.append(link)
    return costs


def prints(graph, node, visited):
    visited.add(node)
    print(node)
    for link in graph[node]:
        if link not in visited:
            prints(graph, link, visited)


def breadth_first(start, links):
    found = [start]
    for node in found:
        found.extend(link for link in links(node) if link not in found)
    return found


def parts(graph):
    return len({frozenset(breadth_first(node, lambda n: graph[n])) for node in graph})


def reaches(start, goal, links):
    return goal in breadth_first(start, links)


def by_reach(graph):
    return sorted(graph, key=lambda node: -len(breadth_first(node, lambda n: graph[n])))


def endless(start, links):
    return [start] + [node for link in links(start) for node in endless(link, links)]


def failure(exercise, answer):
    with pytest.raises(CheckFailed) as caught:
        cl.check(exercise, answer)
    return caught.value


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        *[(COSTS, each) for each in (on_dicts, on_links, on_pairs, on_networkx, on_matrix)],
        (ORDER, prints),
        (PARTS, parts),
        (REACHES, reaches),
        (SORTED, by_reach),
    ],
)
def test_a_right_answer_passes_in_any_style(exercise, answer, capsys):
    cl.check(exercise, answer)
    assert f"{exercise.name} passes" in capsys.readouterr().out


def test_a_failure_is_shown_on_a_triangle_with_its_weights():
    trace = (failed := failure(COSTS, never_improves)).picture.trace
    weights = [weight for row in trace.drawing.weights.values() for weight in row.values()]
    assert (len(trace.drawing.links), sorted(weights)) == (3, [1, 1, 3])
    assert "should give" in str(failed)


def test_the_picture_opens_at_the_first_wrong_visit():
    picture = failure(ORDER, breadth_first).picture
    graph = nx.DiGraph(dict(picture.trace.drawing.links))
    pairs = zip(picture.order, nx.dfs_preorder_nodes(graph, picture.trace.start), strict=True)
    first_wrong = next(node for node, right in pairs if node != right)
    event = picture.trace.events[picture.step]
    assert (len(graph), event.kind, event.entry.node) == (4, "visit", first_wrong)


@pytest.mark.parametrize(
    ("exercise", "answer", "told"),
    [
        (ORDER, endless, "goes wrong"),
        (ORDER, lambda start, links: links(start)[0], "IndexError"),
        (SORTED, lambda graph: sorted(graph), "should come before"),
        (SORTED, lambda graph: len(graph), "cannot read"),
        (PARTS, lambda graph: len([graph[node] for node in graph]), "A -- B"),
        (REACHES, lambda start, goal, links: goal in [start, *links(start)], "should give True"),
        (COSTS, lambda start, links: {start: 0}, "should give"),
    ],
)
def test_a_wrong_answer_fails(exercise, answer, told):
    assert told in str(failure(exercise, answer))


def test_an_answer_can_neither_be_nor_call_the_reference():
    def reference(graph, start):
        return len(graph[start])

    exercise = traversal("links", reference)
    with pytest.raises(ValueError, match="its own reference"):
        cl.check(exercise, reference)
    assert "to the check" in str(failure(exercise, lambda graph, start: reference(graph, start)))


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("bfs", lambda graph, start: list(nx.bfs_tree(graph, start))),
        ("dfs", nx.dfs_preorder_nodes),
        ("course_order", lambda needs: list(graphlib.TopologicalSorter(needs).static_order())),
        (COSTS, lambda graph, start: nx.shortest_path_length(graph, start, weight="weight")),
    ],
)
def test_a_librarys_algorithm_earns_nothing(exercise, answer):
    assert failure(exercise, answer).mistake == "Using a library's algorithm"


def test_a_library_may_hold_the_graph_or_be_allowed(capsys):
    def held(graph, start):
        own = nx.DiGraph(graph).reverse().reverse()
        return breadth_first(start, own.successors)

    cl.check("bfs", held)
    cl.check("bfs", lambda graph, start: list(nx.bfs_tree(graph, start)), libraries=True)
    assert capsys.readouterr().out.count("passes") == 2


def test_a_search_that_is_collected_as_garbage_is_not_the_answers(capsys):
    left_over = [nx.dfs_edges(nx.path_graph(3))]
    next(left_over[0])

    def collects(start, links):
        left_over.clear()  # the garbage collector may do this at any moment
        return breadth_first(start, links)

    cl.check("bfs", collects)
    assert "passes" in capsys.readouterr().out


def test_an_answer_that_returns_the_graph_itself_fails_like_any_other():
    with pytest.raises(CheckFailed, match="It returns {"):
        cl.check(traversal("near", lambda graph, start: set(graph[start])), lambda graph, s: graph)
