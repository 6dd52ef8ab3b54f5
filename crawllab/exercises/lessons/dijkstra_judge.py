"""Judge Dijkstra's algorithm against networkx, in whichever style it is written."""

import math
import random
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from crawllab.exercises import sample_graphs
from crawllab.exercises.lessons.wrong_dijkstras import NOT_CHEAPEST_FIRST, SUSPECTS, Costs, Roads
from crawllab.exercises.mistakes import SIGNATURE, Mistake
from crawllab.exercises.shrinking import smallest
from crawllab.exercises.trial import CheckFailed, Trial, brief, missing_return, outcome
from crawllab.runs.sources import GraphSource
from crawllab.trace import Drawing
from crawllab.watching import record_traversal
from crawllab.watching.styles import NoStyle, Probe, Style, Task, find_style, probe

_STYLES = """\
It must be f(graph, start) and return each node's cost, or f(graph, start, goal) and return the \
goal's cost or path. graph[node] may be a {neighbour: weight} dict, a list of (neighbour, weight) \
pairs or a row of a matrix."""
_SMALL: list[Roads] = [
    {"A": {"B": 6}, "B": {"C": 8}, "C": {}},  # no weight could be taken for a node's number
    {"A": {"C": 5, "B": 1}, "B": {"C": 2}, "C": {}},
    {"A": {"B": 3, "C": 4}, "B": {"C": 2}, "C": {}},
    {"A": {"B": 2}, "B": {"A": 1, "C": 4}, "C": {}},
    {"A": {"B": 1, "C": 1}, "B": {"D": 2}, "C": {"D": 2}, "D": {}},
    {"A": {"B": 4, "C": 6}, "B": {"D": 4}, "C": {"D": 1}, "D": {"E": 2}, "E": {}},
    {"A": {"B": 1.5, "C": 1.75}, "B": {"C": 0.125}, "C": {}},
]
_RANDOM_SIZES = [4, 5, 6, 7, 8] * 8
_WEIGHTS = range(1, 30)
_MAX_SHRINK_TRIES = 400


class _Fault(NamedTuple):
    sentence: str
    node: str | None = None  # the picture opens at its visit


_Test = Callable[[Trial, Style, Roads], _Fault | None]


def judge_dijkstra(trial: Trial) -> None:
    style = _style_of(trial)
    graphs = _SMALL + [_random_roads(trial.rng, size) for size in _RANDOM_SIZES]
    trial.called_as = style.describe(trial.name, _task(graphs[0]))
    for roads in graphs:
        if _cost_fault(trial, style, roads):
            raise _failure(trial, style, roads, _cost_fault, _diagnose(style, graphs))
    for roads in graphs:
        if _order_fault(trial, style, roads):
            raise _failure(trial, style, roads, _order_fault, NOT_CHEAPEST_FIRST)


def _style_of(trial: Trial) -> Style:
    def works(attempt: Probe) -> bool:
        """On this tree every link weighs 1, so we also try a chain with weights."""
        trial.require_not_borrowed(attempt.call.modules)
        return not _cost_fault(trial, attempt.style, _SMALL[0])

    trial.require_not_borrowed()
    try:
        # No style is called unadapted, as f(start, links) is elsewhere: `links` has no weights.
        return find_style(trial.answer, trial.name, {}, works)
    except NoStyle as error:
        raise CheckFailed(error.opening, SIGNATURE, note=_STYLES) from None


def _task(roads: Roads) -> Task:
    links = {node: list(row) for node, row in roads.items()}
    weights: dict[Any, float] = {(a, b): roads[a][b] for a in roads for b in roads[a]}
    return Task(links, sample_graphs.start_of(links), sample_graphs.goal_of(links), weights)


def _random_roads(rng: random.Random, size: int) -> Roads:
    """No two links weigh the same, so a wrong answer seldom depends on how it breaks ties."""
    links = sample_graphs.random_graph(rng, size, extra_links=2 * size)
    weights = rng.sample(_WEIGHTS, sample_graphs.link_count(links))
    return {node: {link: weights.pop() for link in row} for node, row in links.items()}


def _true_costs(roads: Roads) -> Costs:
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(roads)
    for node, row in roads.items():
        graph.add_weighted_edges_from((node, link, weight) for link, weight in row.items())
    return dict(nx.single_source_dijkstra_path_length(graph, next(iter(roads))))


def _nodes_asked_for(attempt: Probe) -> list[Any]:
    return [attempt.task.goal] if attempt.style.takes("goal") else list(attempt.task.graph)


def _costs_given(attempt: Probe, true: Costs) -> dict[Any, Any]:
    """The costs in a result. Of a tuple such as (costs, parents), the part that is most right."""
    value = attempt.call.value
    parts = [value, *value] if isinstance(value, tuple) else [value]

    def merit(costs: dict[Any, Any]) -> tuple[int, int]:
        return sum(true[node] == cost for node, cost in costs.items()), len(costs)

    return max((_costs_in(part, attempt) for part in parts), key=merit)


def _costs_in(value: Any, attempt: Probe) -> dict[Any, Any]:
    task, names = attempt.task, attempt.given.nodes
    if attempt.style.takes("goal") and not isinstance(value, dict):
        if isinstance(value, list | tuple):
            value = _path_cost([names.get(n) for n in value if isinstance(n, str | int)], task)
        return {task.goal: value} if isinstance(value, int | float) else {}
    if isinstance(value, list | tuple):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {}
    costs = {node: value.get(name) for name, node in names.items()}
    return {node: cost for node, cost in costs.items() if isinstance(cost, int | float)}


def _path_cost(path: list[Any], task: Task) -> float | None:
    if not path or path[0] != task.start or path[-1] != task.goal:
        return None
    return sum(task.weights.get(link, math.inf) for link in pairwise(path))


def _cost_fault(trial: Trial, style: Style, roads: Roads) -> _Fault | None:
    attempt = probe(style, _task(roads))
    trial.require_real_attempt(attempt.call)
    if not attempt.ended:
        return _Fault(f"It {outcome(attempt.call)}.")
    true = _true_costs(roads)
    given = _costs_given(attempt, true)
    for node in sorted(_nodes_asked_for(attempt), key=lambda node: true[node]):
        if node not in given:
            return _Fault(f"It returns {brief(attempt.call.value)}, with no cost for {node}.")
        if given[node] != true[node]:
            sentence = f"It gives {node} the cost {given[node]}, but the lowest is {true[node]}."
            return _Fault(sentence, node)
    return None


def _order_fault(trial: Trial, style: Style, roads: Roads) -> _Fault | None:
    """A search that keeps correcting its costs ends with the right ones, in any order."""
    attempt = probe(style, _task(roads))
    true = _true_costs(roads)
    in_table_order = [list(roads)[: len(attempt.reads)], sorted(roads)[: len(attempt.reads)]]
    if attempt.reads in in_table_order:  # it may read every row once, before its search
        return None
    for node, later in pairwise(attempt.reads):
        if true[node] > true[later]:
            sentence = (
                f"Its result is right, but it visits {node} (cost {true[node]}) "
                f"before {later} (cost {true[later]})."
            )
            return _Fault(sentence, node)
    return None


def _diagnose(style: Style, graphs: list[Roads]) -> Mistake | None:
    """The one mistake that gives just this answer's costs on every graph."""
    suspects = SUSPECTS
    for roads in graphs:
        attempt = probe(style, _task(roads))
        if attempt.ended and attempt.call.value is None and roads is graphs[0]:
            return missing_return(attempt.call)
        given, nodes = _costs_given(attempt, _true_costs(roads)), _nodes_asked_for(attempt)
        suspects = [
            (mistake, search)
            for mistake, search in suspects
            if all(given.get(node) == search(roads)[node] for node in nodes)
        ]
        if not suspects:
            return None
    mistakes = {mistake for mistake, _ in suspects}
    return mistakes.pop() if len(mistakes) == 1 else None


def _with_one_link_less(roads: Roads) -> Iterator[Roads]:
    """Nodes that the start no longer leads to go too."""
    for node, row in roads.items():
        for removed in row:
            smaller = roads | {node: {link: row[link] for link in row if link != removed}}
            reachable = _true_costs(smaller)
            if len(reachable) > 1:
                yield {each: smaller[each] for each in smaller if each in reachable}


def _failure(
    trial: Trial, style: Style, roads: Roads, test: _Test, mistake: Mistake | None
) -> CheckFailed:
    def fails(smaller: Roads) -> bool:
        return test(trial, style, smaller) is not None

    roads = smallest(roads, _with_one_link_less, fails, _MAX_SHRINK_TRIES)
    fault = test(trial, style, roads) or _Fault("Its result changes from call to call.")
    task = _task(roads)
    rows: dict[Any, Any] = roads
    drawing = Drawing({node: tuple(row) for node, row in rows.items()}, {}, weights=rows)
    source = GraphSource("", drawing, task.start)
    trace = record_traversal(style, trial.name, source, None, task.goal).trace
    visits = [step for step, event in enumerate(trace.events) if event.kind == "visit"]
    step = visits[trace.order.index(fault.node)] if fault.node in trace.order else None
    picture = trial.counterexample(trace, fault.sentence, mistake, step)
    message = f"{trial.name} goes wrong on the graph {roads}. {fault.sentence}"
    return CheckFailed(message, mistake, picture, note=style.describe(trial.name, task))
