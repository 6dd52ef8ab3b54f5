"""An exercise about a graph, as data. The `traversal_checker` does the rest.

Code that is right for a neighbouring task gets no verdict, since failing right code is as bad as
passing wrong code.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.properties import Fault, Property
from crawllab.exercises.results import Kind
from crawllab.exercises.sample_graphs import Graph

if TYPE_CHECKING:
    from crawllab.exercises.traversal_checker import Attempt, TraversalChecker


class LookAlike(NamedTuple):
    """Another task that wrong-looking code may be right for. It gets no verdict, and no pass."""

    advice: str
    changes: Mapping[str, Any]  # to the fields of the Search
    layouts: Sequence[str] = ()  # of the graph, if it is only likely with some


class Search(NamedTuple):
    takes: str  # the worksheet's own call, such as "start, links"
    tests: Mapping[Kind, Property]  # for each kind of result; the worksheet's own is first
    graphs: Callable[[random.Random], list[Graph]]  # the plainest first
    diagnose: Callable[[TraversalChecker, Attempt, Fault], Mistake | None]
    goal_tests: Mapping[Kind, Property] = {}  # in their place, if the answer takes a goal
    visits: Property | None = None  # of its visits, where a result does not show how it was found
    # Must the start lead to every node? "If given" is for code that may search the whole graph.
    connected: Literal["always", "if given a start", "never"] = "if given a start"
    undirected: bool = False
    needs_directions: bool = False  # the task makes no sense if every link leads both ways
    weighted: bool = False
    may_be_impossible: bool = False  # so an answer may raise, to say so
    look_alikes: Sequence[LookAlike] = ()
    reference: Callable[..., Any] | None = None  # a teacher's own, which no answer may call
