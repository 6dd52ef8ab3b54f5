"""A teacher's own kinds of exercise, from the master through the handout to the marks."""

import subprocess
import sys

import nbformat
import pytest
from classwork import write

from crawllab.grading.batch import grade
from crawllab.grading.handout import assign

BFS = """def my_bfs(start, links):
    order, waiting = [], [start]
    while waiting:
        node = waiting.pop(0)
        if node not in order:
            order.append(node)
            waiting.extend(links(node))
    return order"""
COUNT = """def count(graph, start):
    found = [start]
    for node in found:
        found.extend(link for link in graph.neighbors(node) if link not in found)
    return len(found) - 1"""
STUB = "# YOUR CODE HERE\nraise NotImplementedError"
LIBRARY_CALL = "def count(graph, start):\n    return len(nx.bfs_tree(graph, start)) - 1"


def region(name, code):
    return f"### BEGIN {name}\n{code}\n### END {name}\n"


MASTER = {
    "setup": "import crawllab as cl\nimport networkx as nx",
    "order": "order = ...\n" + region("SOLUTION", "order = 'ABC'"),
    "check1": "# Check: order (1 point)\n"
    "cl.check(cl.exercises.by_hand('order', cl.bfs('A -> B, C').order), order)",
    "ring": "ring = ...\n" + region("SOLUTION", "ring = 'A -> A'"),
    "check2": "# Check: ring (1 point)\n"
    "def why_not(graph):\n"
    "    return 'No cycle.' if nx.is_directed_acyclic_graph(graph) else None\n"
    "cl.check(cl.exercises.break_claim('ring', why_not), ring)",
    "bfs": "import math\n"
    + region("BROKEN CODE", BFS.replace("pop(0)", "pop()"))
    + region("SOLUTION", BFS),
    "check3": "# Check: bfs (1 point)\ncl.check('bfs', my_bfs)",
    "size": region("BROKEN CODE", "def size(x):\n    return 0")
    + region("SOLUTION", "def size(x):\n    return len(x)"),
    "check4": "# Check: size (1 point)\nassert size('ab') == 2",
    "reference": region(
        "PACKED CODE", "def reference(graph, start):\n    return len(nx.descendants(graph, start))"
    ),
    "count": region("SOLUTION", COUNT),
    "check5": "# Check: count (1 point)\n"
    "cl.check(cl.exercises.traversal('count', reference), count)",
    "check6": "# Check: plain (1 point)\n"
    "G = nx.path_graph(3)\nassert count(G, 0) == len(nx.descendants(G, 0))",
}
EDITS = {
    "blank": {},
    "right": {
        "order = ...": "order = 'a b c'",
        "ring = ...": "ring = {1: [1]}",
        "pop()": "pop(0)",
        "return 0": "return len(x)",
        STUB: COUNT,
    },
    "wrong": {
        "order = ...": "order = 'ACB'",
        "ring = ...": "ring = 'A -> B'",
        "pop()": "pop(-1)",
        "return 0": "return 1",
        STUB: COUNT.replace(" - 1", ""),
    },
    "library": {STUB: LIBRARY_CALL},
}


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("own")
    handout = assign(write(top / "master.ipynb", MASTER), top / "handout")
    (top / "in").mkdir()
    for student, edits in EDITS.items():
        notebook = nbformat.read(handout, 4)
        for cell in notebook.cells:
            for old, new in edits.items():
                cell.source = cell.source.replace(old, new)
        nbformat.write(notebook, top / f"in/{student}.ipynb")
    return top


def test_the_handout_holds_no_answer(top):
    text = (top / "handout/master.ipynb").read_text()
    assert "waiting.pop()" in text
    for secret in "pop(0)", "ABC", "A -> A", "###", "def reference", "neighbors":
        assert secret not in text


@pytest.mark.slow
def test_under_nbval_the_handout_fails_and_right_answers_pass(top):
    command = [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env"]
    done = subprocess.run(
        [*command, "handout", "in/right.ipynb"], cwd=top, capture_output=True, text=True
    )
    assert "7 failed, 19 passed" in done.stdout  # six checks and a stub
    assert "FAILED in/" not in done.stdout
    for name in "order", "ring", "bfs":
        assert f"{name} is not attempted yet" in done.stdout


def test_the_marks(top, bubblewrap):
    results = grade(top / "master.ipynb", top / "in", top / "out").results
    mistakes = {name: [m.mistake for m in results[name].marks.values()] for name in EDITS}
    assert [mark.points for mark in results["right"].marks.values()] == [1] * 6
    assert mistakes["blank"] == ["Not attempted"] * 6
    assert mistakes["wrong"] == [
        "A wrong step",
        "The claim still holds",
        "Popping the wrong end",
        "Wrong answer",
        "A wrong result",
        "Wrong answer",
    ]
    assert mistakes["library"][-2:] == ["Using a library's algorithm"] * 2
    assert not results["right"].errors


@pytest.mark.slow
def test_a_librarys_generator_earns_nothing_though_only_the_check_reads_it(tmp_path, bubblewrap):
    own = "def tree(graph):\n    yield from ((0, link) for link in graph[0])"
    master = {
        "setup": "import networkx as nx",
        "tree": region("SOLUTION", own),
        "check": "# Check: tree (1 point)\n"
        "assert list(tree(nx.star_graph(2))) == list(nx.bfs_edges(nx.star_graph(2), 0))",
    }
    (tmp_path / "in").mkdir()
    lazy = "def tree(graph):\n    return nx.bfs_edges(graph, 0)"
    for student, answer in ("own", own), ("lazy", lazy):
        write(tmp_path / f"in/{student}.ipynb", master | {"tree": answer})
    results = grade(write(tmp_path / "m.ipynb", master), tmp_path / "in", tmp_path / "out").results
    assert results["own"].marks["tree"].points == 1
    assert results["lazy"].marks["tree"].mistake == "Using a library's algorithm"
