"""What is recorded is what the code beside the graph did."""

import ast
import inspect
from collections import Counter
from itertools import islice

import networkx as nx
import pytest
from hypothesis import given
from random_graphs import graphs

import crawllab as cl

CALLS = {
    "push": ".push(",
    "pop": ".pop()",
    "mark": "visited.add(",
    "skip": "page not in visited",
    "seen": "link not in",
    "refuse": "allowed(page)",
    "visit": "links(page)",
    "back": "link in grey",
    "finish": "grey.pop()",
}
OTHER_CALLS = {
    "bfs": {"push": "queue.append(", "pop": "queue.popleft()"},
    "cycles": {"visit": "grey.append("},
}
RUNS = {
    "bfs": cl.bfs("loops"),
    "dfs": cl.dfs("shortcut"),
    "guarded": cl.bfs("loops", max_depth=2),
    "cycles": cl.find_cycles("loops"),
}


@pytest.mark.parametrize("name", RUNS)
def test_the_line_shown_is_the_line_that_ran(name):
    trace = RUNS[name].trace
    calls = CALLS | OTHER_CALLS.get(name, {})
    code = trace.code.splitlines()
    for event in trace.events:
        assert calls[event.kind] in code[event.line - 1]


@pytest.mark.parametrize("name", RUNS)
def test_the_code_shown_is_short_and_plain(name):
    code = RUNS[name].trace.code
    assert len(code.splitlines()) <= (13 if name == "cycles" else 9)
    source = inspect.getsource(cl.steppers)
    assert all(
        line in source for line in code.replace("reversed(links(page))", "links(page)").splitlines()
    )
    advanced = ast.NamedExpr, ast.AnnAssign, ast.Lambda, ast.comprehension, ast.YieldFrom
    assert not any(isinstance(node, advanced) for node in ast.walk(ast.parse(code)))
    assert ("allowed" in code) == (name == "guarded")


def pushes(run):
    return Counter(event.entry.node for event in run.trace.events if event.kind == "push")


@given(graphs)
def test_in_plain_bfs_no_page_waits_twice(graph):
    assert set(pushes(cl.bfs(graph)).values()) == {1}


def test_on_a_site_too_but_traverse_marks_on_pop():
    site = cl.site("shop")
    assert set(pushes(cl.bfs(site)).values()) == {1}
    assert cl.bfs(site).order == cl.traverse(site).order
    assert pushes(cl.traverse("diamond"))["D"] == 2


def test_a_guard_may_allow_from_one_parent_what_it_refused_from_another():
    def not_through_b(entry):
        return entry.parent == "B"

    assert cl.bfs("diamond", guards=[not_through_b]).order == list("ABCD")


def own_frontier(name, choose):
    def pop(self):
        return list.pop(self, self.index(choose(self)))

    return type(name, (list,), {"push": list.append, "pop": pop})()


@pytest.mark.parametrize("name", ["Queue", "Stack", "Heap", "Path"])
@pytest.mark.parametrize(
    ("choose", "title", "said"),
    [
        (lambda entries: entries[0], "Breadth-first", "comes off the front of the queue"),
        (lambda entries: entries[-1], "Depth-first", "comes off the top of the stack"),
        (lambda entries: entries[len(entries) // 2], "Your", "comes off the frontier"),
    ],
)
def test_a_frontier_is_told_as_it_behaves_and_not_as_it_is_named(name, choose, title, said):
    run = cl.traverse("tree", frontier=own_frontier(name, choose))
    assert repr(run).startswith(title)
    assert said in str(run.widget().scene)


@given(graphs)
def test_steps_are_the_run_one_at_a_time(graph):
    start = next(iter(graph))
    visits = [step.node for step in cl.steps(graph) if step.kind == "visit"]
    assert visits == list(nx.bfs_tree(graph, start))
    steps = cl.steps(graph, frontier=cl.Stack(), reverse=True)
    visits = [step.node for step in steps if step.kind == "visit"]
    assert visits == list(nx.dfs_preorder_nodes(graph, start))


def test_each_step_prints_as_a_sentence():
    assert [str(step) for step in cl.steps("A -> B -> A")] == [
        "The start, A, goes into the queue.",
        "A is marked: it goes into the visited set.",
        "A comes off the front of the queue.",
        "A is visit number 1.",
        "A links to B, which joins the back of the queue.",
        "B is marked: it goes into the visited set.",
        "B comes off the front of the queue.",
        "B is visit number 2.",
        "B links to A, which is in the visited set already.",
    ]


def test_a_stepper_fetches_a_page_only_when_its_visit_is_asked_for():
    asked = []

    def links(number):
        asked.append(number)
        return [number + 1]

    stepper = cl.steps(links, 1)
    assert [step.kind for step in islice(stepper, 3)] == ["push", "mark", "pop"] and asked == []
    assert next(stepper).line == "for link in links(page):" and asked == [1]
    assert "budget of 100" in str(list(stepper)[-1]) and len(asked) == 100


@pytest.mark.parametrize("traversal", [cl.bfs, cl.dfs, cl.traverse, cl.crawl, cl.steps])
def test_help_shows_every_option(traversal):
    options = {"start", "visited", "guards", "max_depth", "max_pages", "sitemap"}
    assert options <= set(inspect.signature(traversal).parameters)
