"""Cycles, topological order, and pages that the start does not lead to."""

from __future__ import annotations

from typing import Any

import networkx as nx

from crawllab.exercises import sample_graphs
from crawllab.exercises.by_hand import by_hand
from crawllab.exercises.claims import break_claim
from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.sample_graphs import Graph, parse, parse_all, random_graph, start_of
from crawllab.exercises.trial import (
    Case,
    Exercise,
    Trial,
)
from crawllab.runs import dfs, find_cycles

NO_LINKS_IN = Mistake(
    "Only pages that nothing links to", "A link is no help if it is on a page that nobody reaches."
)

_TRACED_GRAPH = parse("A:BDE B:C C:AD D:B E:C")
_CYCLES_WANTED = 3
_MAX_LINES = 30_000
_SHARE_OF_LINKS_KEPT = 0.8


def _edge_kinds() -> dict[str, str]:
    kinds = dfs(_TRACED_GRAPH).edge_kinds
    return {f"{page}{link}": kind for (page, link), kind in kinds.items()}


def _why_not_one_back_edge(graph: nx.DiGraph[str]) -> str | None:
    search = dfs(graph, "A")
    if len(search.order) < len(graph):
        return "Every page must be reachable from A."
    back_edges = list(search.edge_kinds.values()).count("back")
    if back_edges != 1:
        return f"DFS finds {back_edges} back edges. It must find exactly one."
    cycles = len(list(nx.simple_cycles(graph)))
    if cycles < _CYCLES_WANTED:
        return f"The number of cycles is {cycles}. It must be at least {_CYCLES_WANTED}."
    return None


def _orphans(trial: Trial) -> None:
    def orphans_of(graph: Graph) -> Any:
        return trial.answer(start_of(graph), lambda node: list(graph[node]), list(graph))

    graphs = parse_all("A:B C", "A:B B:C", "A:B C:D", "A:B B:A C:AD D:C")
    graphs += sample_graphs.with_words_for_names()
    for _ in range(15):
        graph = random_graph(trial.rng, 10, 3)
        for node, links in graph.items():
            graph[node] = [link for link in links if trial.rng.random() < _SHARE_OF_LINKS_KEPT]
        graphs.append(graph)
    cases = [_orphans_case(graph, trial.name) for graph in graphs]
    trial.compare(cases, orphans_of, tidy=sorted, lines=_MAX_LINES)


def _orphans_case(graph: Graph, name: str) -> Case:
    unreachable = graph.keys() - sample_graphs.depths(graph)
    linked = {start_of(graph)}.union(*graph.values())
    shown = f"With the sitemap {', '.join(graph)} and {sample_graphs.describe(graph)}, {name}"
    return Case((graph,), sorted(unreachable), {NO_LINKS_IN: sorted(graph.keys() - linked)}, shown)


EXERCISES = [
    by_hand("edge_kinds", _edge_kinds),
    break_claim(
        "one_back_edge",
        _why_not_one_back_edge,
        max_nodes=6,
        needs=["A"],
        picture=lambda graph: find_cycles(graph, "A"),
    ),
    Exercise("orphans", "start, links, sitemap", _orphans),
]
