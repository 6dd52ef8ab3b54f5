"""An answer that hands its work to crawllab is found out, whichever public name it uses."""

import sys
from functools import partial

import pytest
from student_answers import define, failure

import crawllab as cl
from crawllab.exercises import BORROWED, borrowed_by_call, borrowed_by_definition


def calls_of(function):
    borrowed = set()

    def profile(frame, event, arg):
        if event == "call" and frame.f_back.f_code.co_filename == __file__:
            borrowed.update(borrowed_by_call(frame))

    sys.setprofile(profile)
    try:
        function()
    finally:
        sys.setprofile(None)
    return borrowed


def test_an_answer_that_is_ours_or_inherits_from_ours():
    assert borrowed_by_definition(cl.bfs) == {"traversal"}
    assert borrowed_by_definition(partial(cl.steps, "tree")) == {"traversal"}
    assert borrowed_by_definition(cl.steppers.breadth_first) == {"traversal"}
    assert borrowed_by_definition(type("Mine", (cl.Queue,), {})) == {"frontier"}
    assert borrowed_by_definition(cl.guards.MaxDepth) == {"guard"}
    for innocent in calls_of, cl.guards.policy.Policy, cl.bfs("tree"), None:
        assert borrowed_by_definition(innocent) == set()


def test_a_search_may_use_our_queue_but_a_class_may_not_wrap_it():
    class Wrapper:
        def __init__(self):
            self.queue = cl.Queue()

    assert calls_of(lambda: cl.Queue().push("A")) == set()
    assert calls_of(Wrapper) == {"frontier"}
    assert calls_of(lambda: cl.steps("tree")) == {"traversal"}


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("bfs", "def f(start, links): return list(cl.steps({start: links(start)}))"),
        ("bfs", "def f(a, links): return list(cl.steppers.traverse(a, links, cl.Queue(), set()))"),
        ("guard", "class G:\n    def __call__(self, e): return cl.guards.MaxDepth(9)(e)"),
    ],
)
def test_check_fails_a_borrowed_answer(exercise, source):
    assert failure(exercise, define(source)).mistake == BORROWED.name
