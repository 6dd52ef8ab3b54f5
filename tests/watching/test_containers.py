"""A student's own containers are shown as what they hold, and looking at them does nothing."""

import networkx as nx
import pytest
from student_answers import define

import crawllab as cl

TREE = nx.balanced_tree(3, 2, create_using=nx.DiGraph)

WALK = """
def walk(start, links):
    todo = Box()
    todo.give(start)
    for _ in range(13):
        for link in links(todo.take()):
            todo.give(link)
"""
LIST = """
class Box:
    __slots__ = ("things",)
    def __init__(self): self.things = []
    def give(self, thing): self.things.{}
    def take(self): return self.things.{}
"""
LINKED = """
class Cell:
    def __init__(self, thing, after=None): self.thing, self.after = thing, after
class Chain:
    def __init__(self): self.last = self.first = None
    def give(self, thing):
        cell = Cell(thing)
        if self.first: self.last.after = cell
        else: self.first = cell
        self.last = cell
    def take(self):
        thing, self.first = self.first.thing, self.first.after
        if not self.first: self.last = None
        return thing
"""
WRAPPER = """
class Box:
    def __init__(self): self.size, self.inside = 0, {}()
    def give(self, thing): self.inside.{}(thing)
    def take(self): return self.inside.{}()
"""
HEAP = """
import heapq
class Box:
    def __init__(self): self.things = []
    def give(self, thing): heapq.heappush(self.things, (100 + thing, thing))
    def take(self): return heapq.heappop(self.things)[1]
"""
BOXES = [
    (LIST.format("append(thing)", "pop(0)"), "queue"),
    (LIST.format("insert(0, thing)", "pop()"), "queue"),
    (LIST.format("append(thing)", "pop()"), "stack"),
    (LINKED + "Box = Chain", "queue"),
    (LINKED.replace("if not self.first: self.last = None", "") + "Box = Chain", "queue"),
    (LINKED + WRAPPER.format("Chain", "give", "take"), "queue"),
    (WRAPPER.format("queue.Queue", "put", "get"), "queue"),
    (WRAPPER.format("queue.LifoQueue", "put", "get"), "stack"),
    (WRAPPER.format("queue.PriorityQueue", "put", "get"), "heap"),
    (HEAP, "heap"),
]


def rows_of(source, graph="tree"):
    return {row.title: row for row in cl.watch(define(source), graph).scene().runs[0].rows}


def held(row):
    return [list(value.items) for value in row.values.values() if value]


def sentences(run):
    return " ".join(event.detail or "" for event in run.trace.events)


@pytest.mark.parametrize(("box", "shape"), BOXES)
def test_a_container_of_their_own_is_the_frontier_and_is_stepped_over(box, shape):
    run = cl.watch(define(box + WALK), TREE)
    row = run.scene().runs[0].rows[0]
    assert (run.stop, row.title, row.shape) == ("finished", "todo", shape)
    assert max(map(len, held(row))) == (5 if shape == "stack" else 9)
    lines = run.trace.code.split("\n")
    assert not any("thing" in lines[event.line - 1] for event in run.trace.events)


def test_an_error_in_a_containers_method_is_shown_on_its_own_line():
    run = cl.watch(define(BOXES[0][0] + WALK), "A -> B")
    assert "pop(0)" in run.trace.code.split("\n")[run.trace.events[-2].line - 1]


def test_a_helper_that_only_looks_up_is_shown_once():
    source = """
def neighbours(node, links):
    return links(node)
def walk(start, links):
    todo = [start]
    while todo:
        todo.extend(neighbours(todo[0], links))
        del todo[0]
"""
    run = cl.watch(define(source), TREE)
    assert run.order == list(nx.bfs_tree(TREE, 0))
    assert sentences(run).count("neighbours returns") == 1


def test_attributes_show_and_a_global_of_the_same_name_does_not():
    source = """
import dataclasses
seen = {"stale"}
@dataclasses.dataclass(slots=True)
class Walker:
    queue: list
    seen: set
    def walk(self, start, links):
        self.queue.append(start)
        while self.queue:
            self.seen.add(page := self.queue.pop(0))
            self.queue.extend(links(page))
walk = Walker([], set()).walk
"""
    rows = rows_of(source)
    assert "seen" not in rows and rows["self.queue"].shape == "queue"
    assert held(rows["self.seen"])[-1] == sorted(cl.graph("tree"))


@pytest.mark.parametrize("base", [object, list, dict, set, tuple, str, int, float])
def test_looking_runs_none_of_their_code(base):
    ran = []
    names = ["len", "iter", "reversed", "getitem", "repr", "str", "format", "bool", "getattribute"]
    spies = {f"__{name}__": lambda *_, name=name: ran.append(name) for name in names}
    spies |= {"items": property(ran.append), "pop": lambda self: self.inside.pop()}
    spy = type("Spy", (base,), spies)(*([range(40)] if base in (list, set, tuple) else []))
    vars(type(spy))["__dict__"].__get__(spy)["inside"] = [1, 2]

    def hold(first):
        todo = [first, (first,), {1: first}]
        while todo:
            last = todo.pop()
            todo.extend([first] if last is None else [])

    run = cl.watch(lambda: hold(spy))
    assert any(row.title == "todo" for row in run.scene().runs[0].rows)
    assert ran == []


@pytest.mark.parametrize(
    ("first", "node", "following", "text"),
    [
        ("[start]", "entry[-1]", "entry + [link]", "0 → 1 → 4"),
        ("(start, [start])", "entry[0]", "(link, entry[1] + [link])", "(4, [0, 1, 4])"),
        ("(start, 0)", "entry[0]", "(link, entry[1] + 1)", "(4, 2)"),
        ("(0, start)", "entry[1]", "(entry[0] + 1, link)", "(2, 4)"),
        ("Node(start, None)", "entry.name", "Node(link, entry)", "Node(4)"),
    ],
)
def test_an_entry_is_readable_and_knows_its_node(first, node, following, text):
    source = f"""
class Node:
    def __init__(self, name, parent): self.name, self.parent = name, parent
def walk(start, links):
    todo = [{first}]
    while todo:
        entry = todo.pop(0)
        for link in links({node}):
            todo.append({following})
"""
    scene = cl.watch(define(source), TREE).scene()
    row = scene.runs[0].rows[0]
    assert (row.title, row.shape) == ("todo", "queue")
    assert scene.diagram.labels[row.nodes[text]] == "4"


def test_tables_show_their_indexes_and_what_was_printed_stays():
    source = """
def walk(start, links):
    visited, depth, parent = [False] * 3, [0] * 3, {}
    for link in links(start):
        visited[link] = True
        depth[link] = 1
        parent[link] = start
        print(link, end=" ")
"""
    graph = {0: [1, 2], 1: [], 2: []}
    rows = rows_of(source, graph)
    assert held(rows["visited"])[-1] == ["1", "2"]
    assert held(rows["depth"])[-1] == ["0: 0", "1: 1", "2: 1"]
    assert held(rows["printed so far"]) == [["1"], ["1 2"]]
    said = sentences(cl.watch(define(source), graph))
    assert "visited[2] is now True. depth[2] is now 1. parent[2] is now 0." in said


def test_a_numbered_entry_knows_its_node_and_the_lent_graph_has_no_row():
    source = """
def bfs(graph, start):
    visited, todo = [False] * len(graph), [start]
    while todo:
        node = todo.pop(0)
        visited[node] = True
        todo.extend(link for link in graph[node] if not visited[link])
"""
    scene = cl.watch(define(source), "A -> B, C").scene()
    rows = {row.title: row for row in scene.runs[0].rows}
    assert "graph" not in rows and held(rows["node numbers"]) == [["0 = A", "1 = B", "2 = C"]]
    assert scene.diagram.labels[rows["todo"].nodes["2"]] == "C"
