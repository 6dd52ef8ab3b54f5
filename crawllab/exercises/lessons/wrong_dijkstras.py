"""Dijkstra's algorithm with each common mistake. An answer that gives the same costs has it."""

import heapq
import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from crawllab.exercises import mistakes, symptoms
from crawllab.exercises.mistakes import WRONG_SIGN, Mistake
from crawllab.exercises.properties import Fault
from crawllab.exercises.sample_graphs import costs as lowest_costs
from crawllab.exercises.sample_graphs import goal_of
from crawllab.exercises.traversal_checker import Attempt, TraversalChecker
from crawllab.exercises.trial import missing_return

Roads = dict[str, dict[str, float]]  # roads[node][link] is a weight; the first node is the start
Costs = dict[str, float]
Priority = Callable[[float, float, int], float]  # of the total, the link's weight and the arrival

FIRST_COST_KEPT = Mistake(
    "Marking on push", "The first way that is found to a node may be costly. When is a cost final?"
)
WEIGHT_AS_PRIORITY = Mistake(
    "The link's weight as the priority",
    "A cheap link may lie at the end of a costly way. What should the heap compare?",
)
NOT_CHEAPEST_FIRST = Mistake(
    "Not the cheapest first", "Which of the waiting nodes must leave the frontier next?"
)
NOT_ADDED_UP = Mistake("Weights not added up", "A node's cost is that of the whole way to it.")
LINKS_COUNTED = Mistake("Links counted, not weights", "One link may cost more than three others.")


def _cost_set_on_pop(priority: Priority, roads: Roads) -> Costs:
    costs: Costs = {}
    heap = [(0.0, next(iter(roads)), 0.0)]
    arrival = 0
    while heap:
        _, node, total = heapq.heappop(heap)
        if node in costs:
            continue
        costs[node] = total
        for link, weight in roads[node].items():
            arrival += 1
            heapq.heappush(heap, (priority(total + weight, weight, arrival), link, total + weight))
    return costs


def _cost_lowered_on_push(priority: Priority, lowers_visited: bool, roads: Roads) -> Costs:
    start = next(iter(roads))
    costs: Costs = {start: 0}
    heap = [(0.0, start)]
    visited = set()
    arrival = 0
    while heap:
        _, node = heapq.heappop(heap)
        if node in visited:
            continue
        visited.add(node)
        for link, weight in roads[node].items():
            total = costs[node] + weight
            if total < costs.get(link, math.inf) and (lowers_visited or link not in visited):
                costs[link] = total
                arrival += 1
                heapq.heappush(heap, (priority(total, weight, arrival), link))
    return costs


def _marks_on_push(roads: Roads) -> Costs:
    start = next(iter(roads))
    costs: Costs = {start: 0}
    heap = [(0.0, start)]
    while heap:
        total, node = heapq.heappop(heap)
        for link, weight in roads[node].items():
            if link not in costs:
                costs[link] = total + weight
                heapq.heappush(heap, (total + weight, link))
    return costs


def _with_step(step: Callable[[float, float], float], roads: Roads) -> Costs:
    """`step(total, weight)` stands in place of `total + weight`."""
    costs: Costs = {}
    heap = [(0.0, next(iter(roads)))]
    while heap:
        total, node = heapq.heappop(heap)
        if node not in costs:
            costs[node] = total
            for link, weight in roads[node].items():
                heapq.heappush(heap, (step(total, weight), link))
    return costs


_PRIORITIES: dict[Mistake, Priority] = {
    WEIGHT_AS_PRIORITY: lambda total, weight, arrival: weight,
    WRONG_SIGN: lambda total, weight, arrival: -total,
    NOT_CHEAPEST_FIRST: lambda total, weight, arrival: arrival,
}
SUSPECTS: list[tuple[Mistake, Callable[[Roads], Costs]]] = [
    (FIRST_COST_KEPT, _marks_on_push),
    (NOT_ADDED_UP, partial(_with_step, lambda total, weight: weight)),
    (LINKS_COUNTED, partial(_with_step, lambda total, weight: total + 1)),
]
for _mistake, _priority in _PRIORITIES.items():
    SUSPECTS.append((_mistake, partial(_cost_set_on_pop, _priority)))
    SUSPECTS.append((_mistake, partial(_cost_lowered_on_push, _priority, True)))
    SUSPECTS.append((_mistake, partial(_cost_lowered_on_push, _priority, False)))


def diagnose(checker: TraversalChecker, attempt: Attempt, fault: Fault) -> Mistake | None:
    """The one mistake that gives just this answer's costs on every graph."""
    if checker.watches_visits:
        return NOT_CHEAPEST_FIRST
    if fault.kind == "no result" and not checker.code.returns_a_value():
        return missing_return(attempt.call)
    if len(lowest_costs(attempt.graph)) < len(attempt.graph):  # these graphs come last
        return mistakes.NO_PATH_CASE
    if fault.kind in ("crash", "endless"):
        return symptoms.symptom(checker, attempt, fault)
    fitting = SUSPECTS
    for graph in checker.graphs:
        if fitting and len(lowest_costs(graph)) == len(graph) > 1:  # endless code is slow to try
            each = checker.attempt(graph)
            found = _costs_given(each, checker.takes_goal).items()
            fitting = [
                (mistake, search)
                for mistake, search in fitting
                if found and found <= search(each.graph).items()
            ]
    named = {mistake for mistake, _ in fitting}
    return named.pop() if len(named) == 1 else None


def _costs_given(attempt: Attempt, takes_goal: bool) -> Costs:
    value, goal = attempt.value, goal_of(attempt.graph)
    if isinstance(value, dict):
        return {goal: value.get(goal, math.inf)} if takes_goal else value
    if isinstance(value, list) and takes_goal:
        value = sum(attempt.graph.get(a, {}).get(b, math.inf) for a, b in pairwise(map(str, value)))
    return {goal: value} if isinstance(value, int | float) else {}
