"""The frontier and the visited set at each step."""

import heapq
from collections import deque
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import crawllab as cl
from crawllab.view.stills.rows import contents_at

edges = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=14)


def items_at(scene, row, step):
    [run] = scene.runs
    return contents_at(run.rows[row], run, scene.diagram.labels, step).front


@given(edges, st.sampled_from([cl.Queue, cl.Stack]), st.integers(1, 8), st.booleans())
def test_the_frontier_shown_is_the_real_one_in_pop_order(pairs, kind, budget, visited):
    run = cl.traverse(pairs, frontier=kind(), max_pages=budget, visited=visited)
    scene, mirror = run.scene(), []
    for step, event in enumerate(run.trace.events):
        if event.kind == "push":
            mirror.insert(len(mirror) if kind is cl.Queue else 0, str(event.entry.node))
        elif event.kind == "pop":
            mirror.pop(0)
        assert [item.text for item in items_at(scene, 0, step)] == mirror


@pytest.mark.parametrize("traverse", [cl.bfs, cl.dfs])
def test_a_page_in_the_visited_set_waits_until_it_is_visited(traverse):
    run = traverse("shortcut")
    scene = run.scene()
    expected = {}
    for step, event in enumerate(run.trace.events):
        if event.kind == "mark":
            expected[event.entry.node] = "waiting"
        elif event.kind == "visit":
            expected[event.entry.node] = "visited"
        shown = [(item.text, item.look.split(":")[0]) for item in items_at(scene, 1, step)]
        assert shown == list(expected.items())


def with_a_queue(start, links):
    todo, seen = deque([start]), {start}
    while todo:
        for link in links(todo.popleft()):
            if link not in seen:
                seen.add(link)
                todo.append(link)


def with_a_queue_that_runs_backwards(start, links):
    todo = deque([start])
    while todo:
        todo.extendleft(links(todo.pop()))


def with_a_stack(start, links):
    todo = [start]
    while todo:
        todo.extend(links(todo.pop()))


def with_a_stack_at_the_front(start, links):
    todo = [start]
    while todo:
        for link in links(todo.pop(0)):
            todo.insert(0, link)


def with_a_heap(start, links):
    todo = [(0, start)]
    while todo:
        _, node = heapq.heappop(todo)
        for link in links(node):
            heapq.heappush(todo, (link * 7 % 11, link))


def with_a_set(start, links):
    todo = {start}
    while todo:
        todo.update(links(todo.pop()))


TREE = nx.balanced_tree(5, 2, create_using=nx.DiGraph)  # wide enough to be shown with a gap


@pytest.mark.parametrize(
    ("function", "shape"),
    [
        (with_a_queue, "queue"),
        (with_a_queue_that_runs_backwards, "queue"),
        (with_a_stack, "stack"),
        (with_a_stack_at_the_front, "stack"),
        (with_a_heap, "heap"),
        (with_a_set, "bag"),
    ],
)
def test_a_watched_frontier_has_the_shape_that_it_behaved_like(function, shape):
    run = cl.watch(function, TREE)
    row = run.scene().runs[0].rows[0]
    assert (row.title, row.shape, row.state) == ("todo", shape, "waiting")
    if shape in ("queue", "stack"):
        values = [value for value in row.values.values() if value and value.size]
        firsts = [old.items[0] for old, new in pairwise(values) if old.items[0] not in new.items]
        assert firsts[-20:] == [str(node) for node in run.order[-21:-1]]


def test_watched_sets_are_painted_as_what_they_hold():
    def colour(start, links):
        grey, black, visited = set(), set(), []

        def visit(node):
            grey.add(node)
            visited.append(node)
            for link in links(node):
                visit(link)
            grey.remove(node)
            black.add(node)

        visit(start)

    states = {row.title: row.state for row in cl.watch(colour, "tree").scene().runs[0].rows}
    assert [states[name] for name in ("grey", "black", "visited")] == ["grey", "black", "visited"]
