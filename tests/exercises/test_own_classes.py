"""A class that makes its own node and edge objects builds the graphs that it is tried on."""

import networkx as nx
import pytest
from student_answers import define, failure

import crawllab as cl

CLASSES = """
class Vertex:
    def __init__(self, value):
        self.value = value

class Edge:
    def __init__(self, vertex, weight):
        self.vertex = vertex
        self.weight = weight

class Graph:
    def __init__(self):
        self._rows = {}

    def add_node(self, value):
        vertex = Vertex(value)
        self._rows[vertex] = []
        return vertex

    def add_edge(self, tail, head, weight=0):
        self._rows[tail].append(Edge(head, weight))

    def breadth_first(self, start):
        order, queue = [start], deque([start])
        while queue:
            for edge in self._rows[queue.popleft()]:
                if edge.vertex not in order:
                    order.append(edge.vertex)
                    queue.append(edge.vertex)
        return order

    def cheapest(self, start):
        costs, heap, pushes = {}, [(0, 0, start)], 0
        while heap:
            cost, _, vertex = heapq.heappop(heap)
            if vertex not in costs:
                costs[vertex] = cost
                for edge in self._rows[vertex]:
                    pushes += 1
                    heapq.heappush(heap, (cost + edge.weight, pushes, edge.vertex))
        return costs

answer = Graph()
"""
ONE_WAY = "self._rows[tail].append(Edge(head, weight))"
BOTH_WAYS = f"{ONE_WAY}; self._rows[head].append(Edge(tail, weight))"


@pytest.mark.parametrize("adding", [ONE_WAY, BOTH_WAYS])
def test_right_searches_pass(adding):
    graph = define(CLASSES.replace(ONE_WAY, adding))
    assert failure("bfs", graph.breadth_first) is None
    assert failure("dijkstra", graph.cheapest) is None


def test_a_worksheet_may_ask_for_objects():
    contract = {"call": "start", "gives": "order", "form": "objects, names"}
    cl.check("bfs", define(CLASSES).breadth_first, **contract)
    wrong = define(CLASSES.replace("queue.popleft()", "queue.pop()"))
    with pytest.raises(AssertionError, match="Popping the wrong end"):
        cl.check("bfs", wrong.breadth_first, **contract)


def test_a_mistake_is_named():
    graph = define(CLASSES.replace("queue.popleft()", "queue.pop()"))
    assert failure("bfs", graph.breadth_first).mistake == "Popping the wrong end"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return order", "start.reached = order"),
        ("return vertex", "self.by_name[value] = vertex; return vertex"),
    ],
)
def test_a_result_or_a_table_that_is_kept_elsewhere_gets_no_verdict(old, new):
    source = CLASSES.replace("self._rows = {}", "self._rows, self.by_name = {}, {}")
    source = source.replace(old, new).replace("return order", "return self.by_name and order")
    assert failure("bfs", define(source).breadth_first).mistake == "Style not recognised"


def test_a_register_of_all_vertices_is_left_alone():
    source = CLASSES.replace("class Vertex:", "class Vertex:\n    made = []")
    graph = define(source.replace("self.value = value", "Vertex.made.append(self)"))
    own = graph.add_node("x")
    assert failure("bfs", graph.breadth_first).mistake == "Style not recognised"
    assert own.made == [own]


@pytest.mark.parametrize(
    "adding",
    [
        f"assert tail is not head; {ONE_WAY}",
        f"{BOTH_WAYS}; self._rows[head].sort(key=lambda edge: edge.vertex.value)",
        "self._rows[tail].append(Edge(head, 1))",
    ],
)
def test_a_class_that_builds_another_graph_is_not_called_wrong(adding):
    graph = define(CLASSES.replace(ONE_WAY, adding))
    for error in failure("bfs", graph.breadth_first), failure("dijkstra", graph.cheapest):
        assert error is None or error.mistake == "Style not recognised"


def test_nodes_that_the_caller_makes_get_no_verdict():
    source = CLASSES.replace("vertex = Vertex(value)", "vertex = value")
    graph = define(source.replace("return order", "return [each.value for each in order]"))
    assert failure("bfs", graph.breadth_first).mistake == "Style not recognised"


def test_it_is_watched_on_a_lent_graph_and_keeps_its_own():
    graph = define(CLASSES)
    own = graph.add_node("x")
    run = cl.watch(graph.breadth_first, "tree")
    assert run.order == list(nx.bfs_tree(cl.graph("tree"), "A"))
    assert graph._rows == {own: []}


def test_a_dict_that_the_whole_class_shares_is_left_alone():
    graph = define(CLASSES.replace("def __init__(self):\n        self._rows = {}", "_rows = {}"))
    own = graph.add_node("x")
    assert failure("bfs", graph.breadth_first).mistake == "Style not recognised"
    assert graph._rows == {own: []}
