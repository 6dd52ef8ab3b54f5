"""What a node's badge can show besides its visit number, and the step from which it is known."""

from collections.abc import Mapping, Sequence

from crawllab.pages import Node
from crawllab.trace import Trace
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.edge_kinds import depth_first_search
from crawllab.view.labels import amount
from crawllab.view.timeline import Change, Timeline

VISIT = "visit"
TIMES = "times"
# Each kind of badge, and its name in the menu, the legend and the tip.
BADGES = {
    VISIT: "visit number",
    "depth": "depth",
    "parent": "parent",
    "cost": "cost",
    "path": "place on path",
    TIMES: "discovered/finished",
}


def badge_texts(trace: Trace, graph: DrawnGraph) -> dict[str, list[Timeline]]:
    """For each kind of badge that suits the run, a timeline for each drawn node."""
    texts = _known_on_arrival(trace, graph)
    if path := trace.path:
        step = goal_step(trace)
        texts["path"] = {node: [Change(step, str(place))] for place, node in enumerate(path)}
    if not graph.is_map and (search := depth_first_search(trace)):
        times = {
            node: [Change(tick.step, f"{tick.time}/")] for node, tick in search.discovered.items()
        }
        for node, tick in search.finished.items():
            times[node].append(Change(tick.step, f"{search.discovered[node].time}/{tick.time}"))
        texts[TIMES] = times
    return {kind: [each.get(node, []) for node in graph.nodes] for kind, each in texts.items()}


def _known_on_arrival(trace: Trace, graph: DrawnGraph) -> dict[str, dict[Node, Timeline]]:
    depths: dict[Node, Timeline] = {}
    parents: dict[Node, Timeline] = {}
    costs: dict[Node, Timeline] = {}
    for step, (kind, entry, *_) in enumerate(trace.events):
        if kind == "push" and trace.has_cost_table:
            costs.setdefault(entry.node, []).append(Change(step, amount(entry.cost)))
        if kind != "visit" or entry.node in depths:
            continue
        depths[entry.node] = [Change(step, str(entry.depth))]
        costs.setdefault(entry.node, [Change(step, amount(entry.cost))])
        if entry.parent is not None:
            parents[entry.node] = [Change(step, graph.labels[graph.number[entry.parent]])]
    texts = {"depth": depths}
    if not graph.is_map:  # a map is drawn as a tree already
        texts["parent"] = parents
    if trace.is_weighted or trace.by_cost:
        texts["cost"] = costs
    return texts


def goal_step(trace: Trace) -> int:
    """The step of the goal's visit, or else the last: a watched function may just return."""
    if trace.returned_path:
        return len(trace.events)  # a search from both ends visits the goal long before
    for step, event in enumerate(trace.events):
        if event.kind == "visit" and event.entry.node == trace.goal:
            return step
    return len(trace.events)


def shared_badges(texts_by_run: Sequence[Mapping[str, object]]) -> list[str]:
    """The kinds that every run has."""
    return [kind for kind in BADGES if kind == VISIT or all(kind in t for t in texts_by_run)]


def most_telling(traces: Sequence[Trace], offered: Sequence[str]) -> str:
    """The kind of badge with which a picture opens."""
    if "cost" in offered and any(trace.by_cost for trace in traces):
        return "cost"
    if TIMES in offered and any(trace.everywhere for trace in traces):
        return TIMES
    return VISIT
