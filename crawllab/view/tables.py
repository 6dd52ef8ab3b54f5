"""A run's data, for networkx, Gephi and spreadsheets."""

from __future__ import annotations

import csv
from contextlib import suppress
from pathlib import Path
from typing import Any

import networkx as nx

from crawllab.graphs.csv_files import FORMULA
from crawllab.trace import Trace
from crawllab.trace.depth_first import DepthFirst, NotDepthFirst
from crawllab.view.labels import printable

_NODE_COLUMNS = ["visit", "depth", "status", "title", "problem"]
# A table has each of these only if the run has it.
_MORE_NODE_COLUMNS = [
    "parent",
    "path_cost",
    "on_path",
    "is_goal",
    "discovered",
    "finished",
    "media_type",
]
_LINK_COLUMNS = ["weight", "edge_kind"]


def discovered(trace: Trace) -> nx.DiGraph[Any]:
    """The pages that a run fetched, their links, and what became of each."""
    graph: nx.DiGraph[Any] = nx.DiGraph(name=trace.source)
    graph.add_node(trace.start)
    graph.add_edges_from((node, link) for node, page in trace.pages.items() for link in page.links)
    visits = (event.entry for event in trace.events if event.kind == "visit")
    for number, entry in enumerate(visits, 1):
        if "visit" not in graph.nodes.get(entry.node, ()):
            page = trace.pages[entry.node]
            facts = {"status": page.status, "title": page.title, "problem": page.problem}
            facts["media_type"] = page.media_type
            graph.add_node(entry.node, visit=number, depth=entry.depth)
            graph.nodes[entry.node].update({name: fact for name, fact in facts.items() if fact})
    refused = trace.refused
    for node, reason in refused.items():
        graph.add_node(node, problem=str(reason))
    for node, page in trace.pages.items():
        graph.add_edges_from((node, link) for link in page.nofollow if link in refused)
    for node, facts in graph.nodes(data=True):
        facts["fetched"] = node in trace.pages
    _add_routes(graph, trace)
    if trace.kind == "cycles" or trace.frontier == "stack":
        with suppress(NotDepthFirst):  # a stack with no visited set
            _add_depth_first(graph, DepthFirst(trace))
    return graph


def _add_routes(graph: nx.DiGraph[Any], trace: Trace) -> None:
    is_weighted = trace.is_weighted
    for node, entry in trace.arrivals.items():
        if entry.parent is not None:
            graph.nodes[node]["parent"] = entry.parent
        if is_weighted:
            graph.nodes[node]["path_cost"] = entry.cost
            for link, weight in (trace.pages[node].weights or {}).items():
                graph.edges[node, link]["weight"] = weight
    for position, node in enumerate(trace.path or ()):
        graph.nodes[node]["on_path"] = position
    if trace.goal in graph:
        graph.nodes[trace.goal]["is_goal"] = True


def _add_depth_first(graph: nx.DiGraph[Any], search: DepthFirst) -> None:
    for name, ticks in ("discovered", search.discovered), ("finished", search.finished):
        for node, tick in ticks.items():
            graph.nodes[node][name] = tick.time
    for edge, known in search.edge_kinds.items():
        graph.edges[edge]["edge_kind"] = known.kind


def save_graphml(trace: Trace, path: Path) -> None:
    graph = nx.relabel_nodes(discovered(trace), printable)
    for facts in [graph.graph, *(facts for _, facts in graph.nodes(data=True))]:
        if "parent" in facts:
            facts["parent"] = printable(facts["parent"])
        facts.update({name: printable(x) for name, x in facts.items() if isinstance(x, str)})
    nx.write_graphml(graph, path)


def save_csv(trace: Trace, path: Path) -> None:
    """An edge list that `cl.graph` reads back, with what is known of each link and its source."""
    graph = discovered(trace)
    known = {name for _, facts in graph.nodes(data=True) for name in facts}
    known.update(name for _, _, facts in graph.edges(data=True) for name in facts)
    columns = _NODE_COLUMNS + [name for name in _MORE_NODE_COLUMNS + _LINK_COLUMNS if name in known]
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark
        writer = csv.writer(file)
        writer.writerow(["source", "target", *columns])
        for node in dict.fromkeys([*trace.order, *graph]):
            for link, about_link in (graph[node] or {"": {}}).items():
                facts = graph.nodes[node] | about_link
                cells = [facts.get(column, "") for column in columns]
                writer.writerow(map(inert, [node, link, *cells]))


def inert(cell: object) -> str:
    """Text that a spreadsheet will show, and not run."""
    text = printable(cell)
    return "'" + text if FORMULA.match(text.lstrip()) else text
