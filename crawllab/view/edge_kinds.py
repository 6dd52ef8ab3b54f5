"""Depth-first search as textbooks draw it: a kind for each link, and sentences about the clock."""

from collections import defaultdict
from collections.abc import Mapping

from crawllab.pages import Node
from crawllab.trace import Trace
from crawllab.trace.depth_first import DepthFirst, EdgeKind, KnownKind, NotDepthFirst
from crawllab.view.drawn_graph import SMALL_GRAPH, DrawnGraph, Link
from crawllab.view.folding import FoldedTrace
from crawllab.view.labels import isolated, label

MAX_NAME_LENGTH = 20
MAX_TOLD = 3  # finish times, or edges, in one step's sentence
# Each kind's key in palette.LINKS.
LINK_STATES: dict[EdgeKind, str] = {
    "tree": "tree edge",
    "back": "back edge",
    "forward": "forward edge",
    "cross": "cross edge",
}
_LEADS_TO: dict[EdgeKind, str] = {
    "back": "an ancestor",
    "forward": "a descendant",
    "cross": "neither an ancestor nor a descendant",
}


def depth_first_search(trace: Trace) -> DepthFirst | None:
    """None if the run is not depth-first, or is too long for every link to have its step."""
    if isinstance(trace, FoldedTrace) and trace.folds:
        return None
    try:
        return DepthFirst(trace)
    except NotDepthFirst:
        return None


def link_kinds(trace: Trace, graph: DrawnGraph) -> dict[Link, KnownKind]:
    """An undirected link is listed in both directions."""
    search = None if graph.is_map else depth_first_search(trace)
    if search is None:
        return {}
    kinds: dict[Link, KnownKind] = {}
    for (node, link), known in search.edge_kinds().items():
        source, target = graph.number[node], graph.number[link]
        kinds.setdefault((source, target), known)
        if graph.undirected:
            kinds.setdefault((target, source), known)
    return kinds


def time_sentences(trace: Trace) -> Mapping[int, str]:
    """What each step adds to the times and the kinds. In a large graph, nobody reads these."""
    search = depth_first_search(trace) if len(trace.pages) <= SMALL_GRAPH else None
    if search is None:
        return {}
    edges = defaultdict(list)
    for (node, link), (kind, step) in search.edge_kinds().items():
        if kind != "tree":
            target = "itself" if node == link else _LEADS_TO[kind]
            edges[step].append(f"{_name(node)} → {_name(link)} is a {kind} edge, to {target}.")
    finishes = defaultdict(list)
    for node, tick in search.finished.items():
        finishes[tick.step].append((_name(node), tick.time))

    sentences: dict[int, list[str]] = defaultdict(list)
    for step, told in edges.items():
        is_brief = len(told) < MAX_TOLD
        sentences[step] += told if is_brief else [f"{len(told)} more edges get their kinds."]
    for step, ((first, time), *later) in finishes.items():
        others = [f"{name} at {when}" for name, when in later]
        if len(others) > MAX_TOLD:
            others = ["…", others[-1]]
        sentences[step].append(", ".join([f"{first} finishes at time {time}", *others]) + ".")
    for node, tick in search.discovered.items():
        sentences[tick.step].append(f"{_name(node)} is discovered at time {tick.time}.")
    return {step: " ".join(told) for step, told in sentences.items()}


def _name(node: Node) -> str:
    return isolated(label(node, MAX_NAME_LENGTH))
