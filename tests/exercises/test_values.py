"""Answers that are values: traces by hand, and graphs that break a claim."""

import math

import networkx as nx
import pytest

import crawllab as cl
from crawllab.exercises import CheckFailed, break_claim, by_hand

ORDER = ["A", "B", "C"]
TABLE = {"A": 0, "B": 1.5, "C": math.inf}
ROWS = [["A"], ["B", "C"], []]


def failure(exercise, answer):
    with pytest.raises(CheckFailed) as caught:
        cl.check(exercise, answer)
    return caught.value


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        *[(ORDER, typed) for typed in ("ABC", "A B C", "a, b, c", "A -> B -> C", "['A','B','C']")],
        (ORDER, ("a", "b", "c")),
        ([10, 2], "10 2"),
        ([1, 2], 12),
        (["New York", "Rome"], "new york, Rome"),
        ([(0, 1), (1, 1)], [[0, 1], (1, 1)]),
        ([], ""),
        ({"A", "B"}, "ba"),
        (TABLE, "a=0 b=1.5 c=inf"),
        (TABLE, "{'C': ∞, 'A': 0.0, 'B': 1.5}"),
        (TABLE, [("A", 0), ("B", 1.5), ("C", math.inf)]),
        ({"A": None, "B": "A"}, "A: None, B: a"),
        (ROWS, ["A", "B C", ""]),
        (ROWS, "A | BC | "),
        (0, 0),
        (lambda: 3, "3"),
    ],
)
def test_a_right_trace_passes_however_it_is_typed(right, typed, capsys):
    cl.check(by_hand("trace", right), typed)
    assert capsys.readouterr().out == "trace passes.\n"


@pytest.mark.parametrize(
    ("right", "typed", "told"),
    [
        (ORDER, "ACB", "Position 2 is the first that is wrong. You have 'C'"),
        (ORDER, "A", "Position 2 is missing"),
        (ORDER, "ABCA", "Position 4"),
        (ORDER, {"A"}, "no order"),
        (ORDER, print, "Type the items"),
        (ORDER, ..., "not attempted"),
        (ORDER, "", "not attempted"),
        (["a", "A"], "Aa", "Position 1"),
        ({"A", "B"}, "A", "there are more"),
        ({"A", "B"}, "AZ", "'Z' does not belong"),
        (TABLE, "A=0 C=2", "entry for 'C'"),
        (TABLE, "A=0", "there are more"),
        (TABLE, "0 1 2", "Type a table"),
        (ROWS, ["A", "C"], "Row 2: Position 1"),
        (ROWS, ["A"], "Row 2 is missing"),
        (3, 4, "4 is not right"),
    ],
)
def test_a_wrong_trace_is_told_where_but_not_what(right, typed, told):
    message = str(failure(by_hand("trace", right), typed))
    assert told in message
    assert "B" not in message


def why_not(graph):
    return "It has no cycle." if nx.is_directed_acyclic_graph(graph) else None


CYCLE = break_claim("cycle", why_not, max_nodes=3, needs="A")


@pytest.mark.parametrize("answer", ["A -> B; B -> A", {"A": ["A"]}, nx.cycle_graph("ABC")])
def test_any_form_of_graph_can_break_a_claim(answer, capsys):
    cl.check(CYCLE, answer)
    assert "passes" in capsys.readouterr().out


def test_a_graph_that_keeps_the_claim_is_drawn_with_the_reason():
    picture = failure(CYCLE, "A -> B, C").picture
    assert (picture.order, picture.sentence) == (ORDER, "It has no cycle.")


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("A -> A, B, C, D", "at most 3"),
        ("B -> B", "called 'A'"),
        (5, "5 is not a graph"),
        ({}, "attempted"),
    ],
)
def test_a_graph_that_was_not_asked_for(answer, told):
    assert told in str(failure(CYCLE, answer))


def test_a_predicate_that_gives_no_sentence_is_the_teachers_error():
    with pytest.raises(TypeError, match="sentence or None"):
        cl.check(break_claim("cycle", lambda graph: False), "A -> B")
