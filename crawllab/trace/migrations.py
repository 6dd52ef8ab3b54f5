"""Saved runs of earlier format versions, rewritten as the current one."""

import re
from dataclasses import replace
from typing import Any

from crawllab.frontiers import Entry
from crawllab.pages import RefusalKind, follow
from crawllab.trace.model import CALLS, Trace

_GUESSED = "An earlier crawllab saved this run, and only guessed its parents."
_FRONTIERS = {"Queue": "queue", "Stack": "stack", "Heap": "heap"}
# Version 1 saved only a refusal's sentence. These are the ways in which its sentences began.
_REFUSALS: dict[RefusalKind, tuple[str, ...]] = {
    "scope": ("on another site", "not under", "not a web page"),
    "robots": ("forbidden by robots.txt", "off limits", "could not be reached", "on a private"),
    "depth": ("deeper than",),
    "copy": ("a copy of", "found on a copy of"),
    "parked": ("parked: ",),
    "unsaved": ("the saved run never",),
}


def from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no kinds, no actions and no "mark" events, and kept lines in a list."""
    if old["frontier"] == "Path":
        kind = "cycles"
    elif old["frontier"]:
        kind = "frontier"
    else:
        kind = "watched" if old["code"] or old["variables"] else "log"

    events = []
    for (event, detail, node, parent, depth, inlinks), line in zip(
        old["events"], old["lines"], strict=True
    ):
        if event == "refuse":
            detail = [detail, _refusal_kind(detail), None]
        if old["frontier"]:
            line -= 1  # it named the `yield` under the line that did the work
        events.append([event, [node, parent, depth, inlinks, depth], detail, line])

    names = ("links", "status", "redirect", "problem", "title", "requests")
    pages = [[node, _page(dict(zip(names, values, strict=True)))] for node, *values in old["pages"]]
    return old | {
        "kind": kind,
        "source": old["place"],
        "frontier": _FRONTIERS.get(old["frontier"], "other"),
        "has_visited_set": old["remembers"],
        "events": events,
        "waiting": [[*entry, entry[2]] for entry in old["waiting"]],  # a cost was a depth
        "pages": pages,
        "drawing": old["drawing"] and _drawing(old["drawing"]),
    }


def from_version_2(old: dict[str, Any]) -> dict[str, Any]:
    """Version 2 had a form of its own for digests, weights, positions and a maze's costs."""
    for _, page in old["pages"]:
        page["digest"] = int(page.get("digest", "0"), 16)
        page["weights"] = _by_link(page["links"], page.get("weights"))
    if drawing := old["drawing"]:
        drawing["positions"] = [(node, place) for node, *place in drawing["positions"]]
        if rows := drawing.get("weights"):
            pairs = zip(drawing["links"], rows, strict=True)
            drawing["weights"] = [(node, _by_link(links, row)) for (node, links), row in pairs]
        if drawing.get("maze"):
            *size, costs = drawing["maze"]
            drawing["maze"] = [*size, [(cell, cost) for *cell, cost in costs]]
    return old | {"estimates": [(node, _number(text)) for node, text in old.get("estimates", [])]}


def _by_link(links: list[int], weights: list[float] | None) -> Any:
    return weights and zip(links, weights, strict=True)


def _number(text: str) -> float | str:
    return text if "inf" in text else float(text)


def with_guesses_marked(trace: Trace) -> Trace:
    """Up to version 2, `watch` guessed the parents, and the last link of the path to a goal."""
    title = ""
    variables = {step: dict(changes) for step, changes in trace.variables.items()}
    for changes in variables.values():
        for name, value in changes.items():
            if value and value.kind == CALLS:  # the latest call was last
                changes[name] = value._replace(items=value.items[::-1])
                title = name if value.size > 2 else title
    return replace(
        trace,
        variables=variables,
        frontier_variable=title,
        returned_path=trace.returned_path or _guessed_path(trace),
        message=f"{trace.message} {_GUESSED}".strip(),
    )


def _guessed_path(trace: Trace) -> tuple[Entry, ...]:
    """To a goal at which a function returned, before it asked for the goal's links."""
    arrivals, goal = trace.arrivals, trace.goal
    before = [entry for entry in arrivals.values() if goal in trace.pages[entry.node].links]
    if goal in arrivals or trace.stop != "finished" or not before:
        return ()
    ways = [follow(entry, trace.pages[entry.node], goal) for entry in before]
    depths = [entry.depth for entry in arrivals.values()]
    goes_wide = depths == sorted(depths) or trace.is_weighted
    path = [min(ways, key=lambda way: way.cost) if goes_wide else ways[-1]]
    while path[0].parent in arrivals and len(path) <= len(arrivals):
        path.insert(0, arrivals[path[0].parent])
    return tuple(path) if path[0].node == trace.start else ()


def _page(old: dict[str, Any]) -> dict[str, Any]:
    """In version 1, a file that is not HTML was a failure."""
    file = re.fullmatch(r"not a web page \((.+)\)", old["problem"])
    return old | {"problem": "", "media_type": file[1]} if file else old


def _drawing(old: dict[str, Any]) -> dict[str, Any]:
    """In version 1, y grew downward."""
    positions = [[node, x, -y] for node, x, y in old["positions"]]
    return old | {"positions": positions}


def _refusal_kind(sentence: str) -> RefusalKind:
    for kind, beginnings in _REFUSALS.items():
        if sentence.startswith(beginnings):
            return kind
    return "guard"
