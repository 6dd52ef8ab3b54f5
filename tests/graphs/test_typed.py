"""Graphs as people type them."""

import pytest

import crawllab as cl
from crawllab.graphs import is_typed_graph

HOME = "http://127.0.0.1:8000/"


@pytest.mark.parametrize(
    "text",
    [
        "A -> B，C；B -> D",
        "A －＞ B、C。\nB\u3000→\u3000D",
        "A —> B, C; B –> D",
        '"A" -> "B", "C"; “B” -> D;',
        "# X -> Y\nA -> B, C  # the start\n// Y -> Z\nB --> D",
    ],
)
def test_one_graph_typed_in_many_ways(text):
    assert list(cl.graph(text).edges) == [("A", "B"), ("A", "C"), ("B", "D")]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("New York", "Los Angeles"),
        ("York", "New York"),
        ("sign-up", "home"),
        ("Page", "Page 2"),
        ("CS 101", "CS 201"),
        ("2024-01-01", "2024-01-02"),
        ("A-1", "B-2"),
        ("f(4)", "f(3)"),
        ("C#", "C++"),
        ("St. Louis", "O'Fallon"),
        ("北京", "上海"),
        ("R&D", "Research & Development"),
        (HOME, HOME + "a?b=1#c"),
    ],
)
def test_names_stay_whole(source, target):
    assert list(cl.graph(f"{source} -> {target}").edges) == [(source, target)]


def test_a_name_may_stand_alone_or_be_declared():
    graph = cl.graph("A -> F G; New York ->; cart; F G ->")
    assert list(graph) == ["A", "F G", "New York", "cart"]


def test_a_name_may_be_made_of_other_names():
    graph = cl.graph("Victoria -> Park, Victoria Park")
    assert list(graph) == ["Victoria", "Park", "Victoria Park"]


@pytest.mark.parametrize(
    "text",
    [
        "graph TD\nA --> B",
        "flowchart LR; A --> B",
        "A[Start] --> B(Stop)",
        "A -->|yes| B",
        "digraph G {\nA -> B\n}",
        "graph { A -- B }",
        "A -> B [label=x]",
        "A -> B; E-F",
        "A -> B; 1-2",
        "home -> about; about-team",
        "A -> B; E F",
        "E -> F G",
        "E -> F | G",
        "E -> F and G",
        "A -> B 5",
        "A -> B(5), C:2",
        "0 -> 1 (4)",
        "A -> B, 4; B -> C, 2.5",
        "A-5->B",
        "A -5-> B, -2-> C",
        "A -> B, A -> C",
        "A -> B B -> C",
        "(0,0) -> (0,1)",
        "A -> [B, C]",
        "- A -> B",
        "1. A -> B",
        "A -> B; B -> A.",
        "My graph\nA -> B",
        "A B\nB C",
        "A-B, B-C",
        "A B, " * 200,
    ],
    ids=lambda value: value[:30],
)
def test_other_notations_are_refused(text):
    with pytest.raises(ValueError, match="one of these forms"):
        cl.graph(text)


@pytest.mark.parametrize("more", ["4 ->", "4 -> A", "B -> 4", "B -> 5, 6"])
def test_a_number_after_a_name_is_a_node_if_any_number_is(more):
    assert list(cl.graph(f"A -> B, 4; {more}")["A"]) == ["B", "4"]


def test_a_typed_graph_is_told_from_a_url():
    assert is_typed_graph(f"{HOME} -> {HOME}a") and is_typed_graph(f"{HOME}->{HOME}a")
    assert not is_typed_graph(HOME) and not is_typed_graph(HOME + "?q=a->b")
