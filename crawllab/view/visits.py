"""Group a run's events into visits, and say what part an event plays in one."""

from bisect import bisect_left
from collections.abc import Container, Sequence
from itertools import pairwise
from typing import NamedTuple

from crawllab.pages import Node
from crawllab.trace import Event, Trace
from crawllab.trace.model import CALLS


class Visit(NamedTuple):
    node: int
    step: int
    last_step: int  # by which all of the page's links have been looked at


def find_visits(trace: Trace, number: dict[Node, int]) -> list[Visit]:
    """The visits in their order. `number` gives each node's number."""
    steps = [step for step, event in enumerate(trace.events) if event.kind == "visit"]
    growth = _steps_of_growth(trace)
    visits = []
    for step, next_visit in pairwise([*steps, len(trace.events) + 1]):
        node = trace.events[step].entry.node
        visits.append(Visit(number[node], step, _last_step(trace, growth, step, next_visit)))
    return visits


def _steps_of_growth(trace: Trace) -> list[int]:
    """When an entry joins the frontier of a watched function."""
    name = trace.frontier_variable
    views = [(step, row[name]) for step, row in trace.variables.items() if name in row]
    sizes = [(step, view.size) for step, view in views if view and view.kind != CALLS]
    return [step for (_, before), (step, size) in pairwise(sizes) if size > before]


def _last_step(trace: Trace, growth: list[int], visit: int, next_visit: int) -> int:
    if count := bisect_left(growth, next_visit):
        return max(visit, growth[count - 1])
    if trace.kind == "frontier":
        for step in reversed(range(visit, next_visit)):
            if is_about_link(trace.events, step):
                return step
    return visit


def is_about_link(events: Sequence[Event], step: int) -> bool:
    """Is this step about a link of the page that is being visited?"""
    if step >= len(events) or events[step].entry.parent is None:
        return False
    if events[step].kind == "mark":
        return events[step - 1].kind != "pop"
    return events[step].kind in ("push", "seen", "costlier")


def is_call(trace: Trace, event: Event) -> bool:
    return trace.is_recursive and event.kind == "line" and event.entry.parent is not None


def is_redirect_to_visited(trace: Trace, event: Event) -> bool:
    return event.kind == "seen" and bool(trace.pages[event.entry.parent].redirect)


def is_lost(event: Event, added: Container[Node]) -> bool:
    """Does the visited set claim to hold a node that the run has not added to it?"""
    return event.kind in ("skip", "seen") and event.entry.node not in added
