"""Each kind of result is tested for what it claims. networkx gives the right ones."""

import heapq
import itertools
import subprocess
import sys
from contextlib import nullcontext

import networkx as nx
import pytest
from student_answers import define, failure

import crawllab as cl
from crawllab.exercises import CheckFailed, properties
from crawllab.exercises.checking import CONTRACTS

BFS = """
def bfs(adj, s):
    parent, depth, order = {s: None}, {s: 0}, [s]
    for u in order:
        for v in adj[u]:
            if v not in parent:
                parent[v], depth[v] = u, depth[u] + 1
                order.append(v)
    return RESULT
"""
TABLES = "[-1] * len(adj), [0 if v == s else -1 for v in range(len(adj))]"
NUMBERED = BFS.replace("{s: None}, {s: 0}", TABLES).replace("v not in parent", "v not in order")
CYCLE = """
def NAME(graph):
    left = set(graph)
    while free := [node for node in left if not left.intersection(graph[node])]:
        left -= set(free)
    return RESULT
"""
DIRTY = """
on_path = set()
def has_cycle(graph, node):
    if node in on_path:
        return True
    on_path.add(node)
    if any(has_cycle(graph, link) for link in graph[node]):
        return True
    on_path.remove(node)
    return False
"""
DIJKSTRA = """
def dijkstra(graph, start):
    cost, left = {start: 0}, set(graph)
    while WAITING:
        node = min((node for node in left if node in cost), key=cost.get)
        left.remove(node)
        for link, weight in graph[node].items():
            cost[link] = min(cost.get(link, 1e9), cost[node] + weight)
    return cost
"""


def giving(result, source=BFS):
    return define(source.replace("RESULT", result))


@pytest.mark.parametrize("source", [BFS, NUMBERED])
@pytest.mark.parametrize("result", ["order", "parent", "depth", "set(order)", "depth, parent"])
def test_each_kind_passes_when_it_is_right(result, source):
    assert failure("bfs", giving(result, source)) is None


@pytest.mark.parametrize(
    ("result", "source", "mistake"),
    [
        ("{v: s for v in parent}", BFS, "A wrong parent"),
        ("depth, {v: s for v in parent}", BFS, "A wrong parent"),
        ("[s] * len(adj)", NUMBERED, "A wrong parent"),
        ("{v: min(depth[v], 2) for v in depth}", BFS, "A wrong distance"),
        ("{v: min(depth[v], 1) for v in depth}", BFS, "A wrong distance"),
        ("set(order[:6])", BFS, "A page left out"),
        ("None", BFS, "Returning None"),
        ("order.reverse()", BFS, "Returning None"),
        ("len(order)", BFS, "Style not recognised"),
    ],
)
def test_a_wrong_or_missing_result_is_no_pass(result, source, mistake):
    assert failure("bfs", giving(result, source)).mistake == mistake


def test_a_message_quotes_the_result_in_the_answers_own_numbers():
    said = str(failure("bfs", giving("sorted(order, key=lambda v: -depth[v])", NUMBERED)))
    assert "on the graph 0 → 1. It returns [1, 0], but" in said


@pytest.mark.parametrize("name", ["has_cycle", "has_cycle_in_dag", "canFinish", "is_acyclic"])
def test_a_name_decides_nothing(name):
    source = CYCLE.replace("NAME", name)
    assert failure("has_cycle", giving("bool(left)", source)) is None
    assert "Return the opposite" in str(failure("has_cycle", giving("not left", source)))


def test_a_global_that_only_a_cycle_leaves_dirty_is_found():
    assert failure("has_cycle", define(DIRTY)).mistake == "Data shared between calls"


def test_dijkstra_meets_a_node_that_cannot_be_reached():
    assert failure("dijkstra", define(DIJKSTRA.replace("WAITING", "left & cost.keys()"))) is None
    error = failure("dijkstra", define(DIJKSTRA.replace("WAITING", "left")))
    assert error.mistake == "Wrong when there is no path"


@pytest.mark.parametrize("result", ["order", "depth", "set(order)", "None", "print(*order)"])
def test_a_check_may_hold_an_answer_to_one_kind(result):
    cl.check("bfs", giving("parent"), call="graph, start", gives="parents")
    with pytest.raises(CheckFailed):
        cl.check("bfs", giving(result), call="graph, start", gives="parents")


def test_a_check_may_hold_an_answer_to_one_call():
    swapped = giving("order", BFS.replace("adj, s", "s, adj"))
    cl.check("bfs", swapped, call="start, graph")
    with pytest.raises(CheckFailed):
        cl.check("bfs", swapped, call="graph, start")
    with pytest.raises(ValueError, match="gives= takes order"):
        cl.check("bfs", swapped, gives="list")


SCHEDULE = """
def can_finish(num_courses, prerequisites):
    left = set(range(FIRST, FIRST + num_courses))
    while free := left - {course for course, need in prerequisites if need in left}:
        left -= free
    return not left
"""
GLOBAL_TABLE = """
visited = set()
def walk(graph, node):
    visited.add(node)
    order = [node]
    for other in graph[node]:
        if other not in visited:
            order += walk(graph, other)
    return order
def dfs(graph, node):
    FIRST
    return walk(graph, node)
"""


def held_like(exercise, master):
    cl.check(exercise, master)
    return CONTRACTS[-1]._asdict()


def test_an_answer_must_number_its_nodes_as_the_master_does():
    from_0, from_1 = (define(SCHEDULE.replace("FIRST", first)) for first in "01")
    held = held_like("course_order", from_0)
    assert held["form"] == "edges, from 0"
    cl.check("course_order", from_0, **held)
    cl.check("course_order", from_1)
    with pytest.raises(CheckFailed, match="goes wrong on"):
        cl.check("course_order", from_1, **held)
    with pytest.raises(ValueError, match="form= takes dict of dicts"):
        cl.check("course_order", from_0, form="tuples")


DISTANCES = """
import numpy as np
def bfs(adj, s):
    distance, order = [UNKNOWN] * len(adj), [s]
    distance[s] = 0
    for u in order:
        for v in ROW:
            if v not in order:
                distance[v] = distance[u] + 1
                order.append(v)
    return RESULT
"""


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, None),
        ({"RESULT": "list(np.array(distance))"}, None),
        ({"UNKNOWN": "0"}, "no path leads to"),
        ({"ROW": "adj.get(u, [])"}, "'list' object has no attribute 'get'"),
        ({"RESULT": "distance, order"}, "should give a dict"),
    ],
)
def test_distances_on_a_list_of_lists(changes, message):
    source = DISTANCES
    for blank, code in ({"UNKNOWN": "-1", "ROW": "adj[u]", "RESULT": "distance"} | changes).items():
        source = source.replace(blank, code)
    held = {"call": "graph, start", "gives": "distances", "form": "list of lists, from 0"}
    with pytest.raises(CheckFailed, match=message) if message else nullcontext():
        cl.check("bfs", define(source), **held)


def test_a_global_table_is_emptied_only_if_the_master_needs_that():
    def dfs(first):
        return define(GLOBAL_TABLE.replace("FIRST", first))

    held = {"call": "graph, start", "gives": "order", "form": "dict of lists, names"}
    cl.check("dfs", dfs("visited.clear()"), **held)
    with pytest.raises(CheckFailed, match="remembers earlier calls"):
        cl.check("dfs", dfs("pass"), **held)
    cl.check("dfs", dfs("pass"), **held_like("dfs", dfs("pass")))


GLOBAL_FLAG = """
found = False
def visit(graph, node, path):
    global found
    for other in graph[node]:
        if other in path:
            found = True
        elif not found:
            visit(graph, other, path | {other})
def has_cycle(graph):
    global found
    FIRST
    for node in graph:
        visit(graph, node, {node})
    return found
"""


def test_a_worksheet_fails_a_global_flag_that_is_never_reset():
    held = {"call": "graph", "gives": "bool", "form": "dict of lists, names"}
    right, wrong = (
        define(GLOBAL_FLAG.replace("FIRST", line)) for line in ("found = False", "pass")
    )
    cl.check("has_cycle", right, **held)
    with pytest.raises(CheckFailed, match="remembers earlier calls"):
        cl.check("has_cycle", wrong, **held)
    assert wrong.__globals__["found"] is False


@pytest.mark.parametrize("seed", range(30))
def test_the_tests_of_parents_agree_with_networkx(seed):
    network = nx.gnm_random_graph(7, 16, seed=seed, directed=True)
    graph = nx.to_dict_of_lists(network)
    wide = {child: parent for parent, child in nx.bfs_edges(network, 0)}
    deep = nx.dfs_predecessors(network, 0)
    assert not properties.shortest_tree(graph, wide)
    assert not properties.depth_first_tree(graph, deep)
    depths = nx.shortest_path_length(network, 0)
    is_shortest = nx.shortest_path_length(nx.dfs_tree(network, 0), 0) == depths
    assert (not properties.shortest_tree(graph, deep)) == is_shortest


def test_no_dfs_leaves_two_pages_that_link_to_each_other_side_by_side():
    graph = {"A": ["B", "C"], "B": ["C"], "C": ["B"]}
    assert properties.depth_first_tree(graph, {"B": "A", "C": "A"})


def test_a_mistake_is_named_at_a_bare_prompt():
    stack = BFS.replace("for u in order:", "todo = [s]\n    while todo:\n        u = todo.pop()")
    stack = stack.replace("order.append(v)", "todo.append(v)").replace("return RESULT", "")
    stack = stack.replace("u = todo.pop()", "u = todo.pop(); print(u)").rstrip()
    typed = f"import crawllab as cl\n{stack}\n\ncl.check('bfs', bfs)\n"
    done = subprocess.run([sys.executable, "-i"], input=typed, capture_output=True, text=True)
    assert "Popping the wrong end" in done.stderr


def test_an_endless_dijkstra_is_not_tried_on_every_graph():
    calls = itertools.count()

    def no_visited_set(graph, start):
        next(calls)
        cost, heap = {start: 0}, [(0, start)]
        while heap:
            total, node = heapq.heappop(heap)
            for other, weight in graph[node].items():
                cost[other] = total + weight
                heapq.heappush(heap, (total + weight, other))
        return cost

    assert "the distance to C is" in str(failure("dijkstra", no_visited_set))
    assert next(calls) < 100


def test_a_yes_with_its_evidence_passes_where_a_no_is_none():
    def find_cycle(graph):
        left = set(graph)
        while free := [node for node in left if not left.intersection(graph[node])]:
            left -= set(free)
        return (True, sorted(left)) if left else None

    cl.check("has_cycle", find_cycle)


def test_costs_that_lack_their_first_place_are_not_judged_as_parents():
    def dijkstra(graph, start):
        cost, heap = [-1] * len(graph), [(0, start)]
        while heap:
            total, node = heapq.heappop(heap)
            if cost[node] == -1:
                cost[node] = total
                for other, weight in graph[node]:
                    heapq.heappush(heap, (total + weight, other))
        return cost[1:]

    cl.check("dijkstra", dijkstra)
    assert CONTRACTS[-1].gives == "distances" and CONTRACTS[-1].form.endswith("from 1")
    with pytest.raises(CheckFailed):
        cl.check("dijkstra", dijkstra, call="graph, start", gives="distances", form="from 0")


@pytest.mark.parametrize("table", ["parent", "depth"])
def test_a_printed_table_of_numbers_is_not_judged_as_an_order(table):
    printing = define(NUMBERED.replace("return RESULT", f"print({table})"))
    assert failure("bfs", printing).mistake == "Style not recognised"


def test_code_for_a_list_of_edges_is_not_failed_on_a_matrix():
    source = """
def find_order(num_courses, prerequisites):
    waits, unlocks = [0] * num_courses, [[] for _ in range(num_courses)]
    for pair in prerequisites:
        unlocks[pair[1]].append(pair[0])
        waits[pair[0]] += 1
    order = [course for course in range(num_courses) if not waits[course]]
    for course in order:
        for other in unlocks[course]:
            waits[other] -= 1
            if not waits[other]:
                order.append(other)
    return order if len(order) == num_courses else []
"""
    assert failure("topological_sort", define(source)).mistake == "Style not recognised"


def test_a_message_names_the_node_that_a_table_of_parents_lacks():
    source = "def bfs(graph, start):\n    return {start: None} | dict.fromkeys(graph[start], start)"
    assert "should be there too" in str(failure("bfs", define(source)))


def test_a_tuple_in_place_of_a_table_is_told_so():
    source = "def dijkstra(graph, start):\n    return {start: 0}, dict(graph[start].items())"
    with pytest.raises(AssertionError, match="should give a dict"):
        cl.check("dijkstra", define(source), call="graph, start", gives="distances")


GLOBAL_QUEUE = """
queue, front = [], 0
def has_cycle(graph):
    global front
    begin = front
    waits = {node: sum(node in row for row in graph.values()) for node in graph}
    queue.extend(node for node in graph if not waits[node])
    while front < len(queue):
        for other in graph[queue[front]]:
            waits[other] -= 1
            if not waits[other]:
                queue.append(other)
        front += 1
    return front - begin < len(graph)
"""


def test_a_global_counter_stays_with_the_list_that_it_points_into():
    held = {"call": "graph", "gives": "bool", "form": "dict of lists, names"}
    assert cl.check("has_cycle", define(GLOBAL_QUEUE), **held) is None
