"""A* guesses the cost from a node to the goal. Users give that estimate in several forms."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from crawllab.pages import Node
from crawllab.trace import Drawing, Trace

SMALL_GRAPH = 300  # nodes

Estimate = Callable[..., float] | Mapping[Any, float]


def node_estimate(
    estimate: Estimate | None, goal: Node | None, drawing: Drawing | None
) -> Callable[[Node], float]:
    """Any form of estimate, as a function of a node that is sure to give a number."""
    if goal is None and estimate is None:
        raise ValueError("If the goal is a test, A* needs estimate=, a function of a node.")
    guess = _as_function(_maze_estimate(drawing) if estimate is None else estimate, goal)

    def checked(node: Node) -> float:
        given = guess(node)
        number = _as_number(given)
        if math.isnan(number):
            raise ValueError(f"The estimate for {node!r} must be a number, not {given!r:.40}.")
        return number

    return checked


def estimates_to_keep(estimate: Callable[[Node], float], trace: Trace) -> dict[Node, float]:
    """Those that the search used. Of a small graph all, so that a quiz gives nothing away."""
    nodes = dict.fromkeys(event.entry.node for event in trace.events)
    if trace.drawing and len(trace.drawing.links) <= SMALL_GRAPH:
        nodes = dict.fromkeys(trace.drawing.links)
    estimates = {}
    for node in nodes:
        with suppress(Exception):  # a node that the search never met needs no estimate
            estimates[node] = float(estimate(node))
    return estimates


def _as_function(estimate: Estimate, goal: Node) -> Callable[[Node], object]:
    if isinstance(estimate, Mapping):
        by_text = {str(node): each for node, each in estimate.items()}  # as a file names its nodes
        by_text.update(estimate)
        return lambda node: _look_up(by_text if node in by_text else estimate, node, goal)
    if not callable(estimate):
        raise TypeError(f"estimate is a function of a node, or a dict, not {estimate!r:.40}.")
    try:
        inspect.signature(estimate).bind(goal)
    except TypeError:  # one argument is not enough, so it is networkx's form
        return lambda node: estimate(node, goal)
    except ValueError:  # some built-in functions have no signature
        pass
    return estimate


def _look_up(estimates: Mapping[Any, float], node: Node, goal: Node) -> float:
    try:
        return estimates[node]
    except KeyError:
        if node == goal:
            return 0
        raise ValueError(f"There is no estimate for {node!r}.") from None


def _maze_estimate(drawing: Drawing | None) -> Estimate:
    """The Manhattan distance, with every step as cheap as the cheapest, so it is never too high."""
    if drawing is None or drawing.maze is None:
        raise ValueError(
            "A* needs estimate=, a dict or function that guesses each node's cost to the goal. "
            "Only a maze has its own."
        )
    weights = (drawing.weights or {}).values()
    step = min((weight for links in weights for weight in links.values()), default=1)
    return lambda cell, goal: step * (abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]))


def _as_number(value: object) -> float:
    """An int or a float, which JSON can save. It is NaN for what is no number."""
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real | Decimal) else math.nan
