"""The graphs that a teacher's own exercise is tried on, and how a failing one is made smaller."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from string import ascii_uppercase
from typing import Any, NamedTuple

import networkx as nx

from crawllab.exercises.shrinking import smallest
from crawllab.watching.styles import Task

SIZES = [*range(1, 9)] * 12 + [12, 12, 18, 26]  # nodes; there are 26 letters to name them
MAX_WEIGHT = 9
_EXTRA_LINKS_PER_NODE = (0, 0.3, 0.6, 1.2)
_CHANCE_OF_NO_PARENT = 0.15
_MAX_SHRINK_TRIES = 400

Edges = dict[tuple[int, int], int]  # each with its weight


class Kind(NamedTuple):
    """Which graphs an exercise is about."""

    directed: bool
    weighted: bool
    goal: bool
    acyclic: bool
    connected: bool  # the start leads to every node


class Case(NamedTuple):
    """Node 0 is the start. An undirected edge is listed once."""

    size: int
    edges: Edges
    goal: int
    ranks: list[int]  # the place of each node's name in the alphabet

    def task(self, kind: Kind, first_number: int | None) -> Task:
        """With names as the answer needs them, and with each node's links in their order."""
        names: list[Any] = [
            ascii_uppercase[rank] if first_number is None else first_number + rank
            for rank in self.ranks
        ]
        weights = {(names[a], names[b]): weight for (a, b), weight in self.edges.items()}
        if not kind.directed:
            weights |= {(b, a): weight for (a, b), weight in weights.items()}
        graph = {node: sorted(b for a, b in weights if a == node) for node in sorted(names)}
        return Task(graph, names[0], names[self.goal] if kind.goal else None, weights)

    def without(self, node: int) -> Case:
        """The same case less one node, with no gap in the numbers."""
        number = {old: old - (old > node) for old in range(self.size)}
        edges = {
            (number[a], number[b]): weight
            for (a, b), weight in self.edges.items()
            if node not in (a, b)
        }
        ranks = [rank - (rank > self.ranks[node]) for rank in self.ranks]
        del ranks[node]
        return Case(self.size - 1, edges, min(number[self.goal], self.size - 2), ranks)


def random_cases(rng: random.Random, kind: Kind, start_is_first: bool) -> list[Case]:
    """The smallest first."""
    cases = []
    for size in sorted(SIZES):
        ranks = rng.sample(range(size), size)
        if start_is_first:
            ranks.remove(0)
            ranks.insert(0, 0)
        cases.append(Case(size, _random_edges(rng, kind, size), rng.randrange(size), ranks))
    return cases


def _random_edges(rng: random.Random, kind: Kind, size: int) -> Edges:
    """A tree or a forest, and some more links."""
    pairs = []
    for node in range(1, size):
        if kind.connected or rng.random() > _CHANCE_OF_NO_PARENT:
            pairs.append((rng.randrange(node), node))
    if size > 1 and (kind.directed or not kind.acyclic):
        for _ in range(round(size * rng.choice(_EXTRA_LINKS_PER_NODE))):
            a, b = rng.sample(range(size), 2)
            is_either_way = kind.directed and not kind.acyclic
            pairs.append((a, b) if is_either_way else (min(a, b), max(a, b)))
    return {pair: rng.randint(1, MAX_WEIGHT) if kind.weighted else 1 for pair in pairs}


def shrink(case: Case, kind: Kind, fails: Callable[[Case], bool]) -> Case:
    """Take away nodes, links and weight for as long as the failure stays."""

    def fits_and_fails(smaller: Case) -> bool:
        return (not kind.connected or _is_connected(smaller.task(kind, None))) and fails(smaller)

    case = smallest(case, _smaller, fits_and_fails, _MAX_SHRINK_TRIES)
    in_order = case._replace(ranks=list(range(case.size)))  # so that the start is A
    return in_order if fails(in_order) else case


def _smaller(case: Case) -> Iterator[Case]:
    for node in range(case.size - 1, 0, -1):
        yield case.without(node)
    for pair in case.edges:
        yield case._replace(edges={key: case.edges[key] for key in case.edges if key != pair})
    for pair, weight in case.edges.items():
        for lighter in range(1, weight):
            yield case._replace(edges=case.edges | {pair: lighter})


def _is_connected(task: Task) -> bool:
    return len(nx.descendants(nx.DiGraph(dict(task.graph)), task.start)) == len(task.graph) - 1


def to_networkx(task: Task, kind: Kind) -> nx.Graph[Any]:
    graph: nx.Graph[Any] = nx.DiGraph() if kind.directed else nx.Graph()
    graph.add_nodes_from(task.graph)
    for node, links in task.graph.items():
        for link in links:
            graph.add_edge(node, link)
            if kind.weighted:
                graph[node][link]["weight"] = task.weights[node, link]
    return graph


def describe(task: Task, kind: Kind) -> str:
    """The graph in words, each link with its weight, and each lone node by itself."""
    graph = to_networkx(task, kind)
    parts = []
    for node, link in graph.edges:
        text = f"{node} {'→' if kind.directed else '--'} {link}"
        parts.append(f"{text} ({task.weights[node, link]})" if kind.weighted else text)
    parts.extend(map(str, nx.isolates(graph)))
    return "; ".join(parts)
