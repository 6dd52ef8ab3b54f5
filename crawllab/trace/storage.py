"""A trace as versioned JSON. Nodes are listed once, and named by their number after that."""

import json
import math
from collections.abc import Mapping
from numbers import Integral
from typing import Any, TypeVar, get_args

from crawllab.frontiers import Entry
from crawllab.pages import Action, Node, Page, Refusal, RefusalKind, Truth
from crawllab.trace.consistency import check_consistency
from crawllab.trace.events import Event, EventKind
from crawllab.trace.excerpts import excerpts
from crawllab.trace.migrations import from_version_1, from_version_2
from crawllab.trace.model import Drawing, FrontierKind, Maze, Stop, Trace, TraceKind, Variable

FORMAT = "crawllab-run"
VERSION = 3

# The fields that JSON holds as they are, each with its type or with its choices.
_TYPED = {
    "method": str,
    "source": str,
    "code": str,
    "message": str,
    "requests": int,
    "real_total": int,
    "has_visited_set": bool,
}
# These are newer than the first version, so a file may lack them.
_OPTIONAL = {
    "heap_key": str,
    "weight_problem": str,
    "frontier_variable": str,
    "by_cost": bool,
    "has_goal_test": bool,
    "has_cost_table": bool,
    "is_recursive": bool,
    "everywhere": bool,
    "reverse": bool,
}
_CHOSEN = {"kind": TraceKind, "frontier": FrontierKind, "stop": Stop}

T = TypeVar("T")


def to_json(trace: Trace) -> str:
    """Write a trace. A node that JSON has no type for is saved as its text."""
    writer = _Writer()
    fields = writer.trace(trace)
    nodes = [_node_as_json(node) for node in writer.numbers]
    return json.dumps({"format": FORMAT, "version": VERSION, "nodes": nodes, **fields})


def from_json(text: str | bytes) -> Trace:
    """Read a trace, or raise a ValueError that says what is wrong with the file."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not complete JSON ({error})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError("it is not a saved run (cl.graph reads graph files)")
    version = data.get("version")
    if version not in (1, 2, VERSION):
        raise ValueError(
            f"it has format version {version!r} and this crawllab reads up to version "
            f"{VERSION}; upgrade crawllab"
        )
    try:
        if version == 1:
            data = from_version_1(data)
        trace = _Reader(data["nodes"]).trace(data)
        if version < 3:
            trace = from_version_2(trace)
        check_consistency(trace)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise ValueError(f"it is damaged ({type(error).__name__}: {error})") from None
    return trace


def moved(trace: Trace, old: str, new: str) -> Trace:
    """The same run, had its site been at the origin `new` and not `old`."""
    if old == new:
        return trace
    return from_json(to_json(trace).replace(old, new))


class _Writer:
    def __init__(self) -> None:
        self.numbers: dict[Node, int] = {}

    def trace(self, trace: Trace) -> dict[str, Any]:
        fields = {name: getattr(trace, name) for name in _TYPED | _OPTIONAL | _CHOSEN}
        lines = excerpts(trace.pages)
        pages = {node: page._replace(excerpt=lines[node]) for node, page in trace.pages.items()}
        return fields | {
            "estimates": [[self.node(node), str(each)] for node, each in trace.estimates.items()],
            "more_starts": self.nodes(trace.more_starts),
            "last_lines": trace.last_lines,
            "start": self.node(trace.start),
            "goal": None if trace.goal is None else self.node(trace.goal),
            "events": [self.event(event) for event in trace.events],
            "waiting": [self.entry(entry) for entry in trace.waiting],
            "returned_path": [self.entry(entry) for entry in trace.returned_path],
            "pages": [[self.node(node), self.page(page)] for node, page in pages.items()],
            "copies": [self.nodes(pair) for pair in trace.copies.items()],
            "real": [[self.node(node), name] for node, name in trace.real.items()],
            "drawing": trace.drawing and self.drawing(trace.drawing),
            "variables": list(trace.variables.items()),
            "entry_nodes": [[text, self.node(node)] for text, node in trace.entry_nodes.items()],
            "cells": [[step, list(cells.items())] for step, cells in trace.cells.items()],
        }

    def node(self, node: Node) -> int:
        return self.numbers.setdefault(node, len(self.numbers))

    def nodes(self, nodes: Any) -> list[int]:
        return [self.node(node) for node in nodes]

    def entry(self, entry: Entry) -> list[float | None]:
        parent = None if entry.parent is None else self.node(entry.parent)
        return [self.node(entry.node), parent, entry.depth, entry.inlinks, entry.cost]

    def event(self, event: Event) -> list[Any]:
        detail: Any = event.detail
        if isinstance(detail, Refusal):
            original = None if detail.original is None else self.node(detail.original)
            detail = [detail, detail.kind, original]
        return [event.kind, self.entry(event.entry), detail, event.line, *event.before]

    def page(self, page: Page) -> dict[str, Any]:
        weights = None if page.weights is None else [page.weights[link] for link in page.links]
        return {
            "links": self.nodes(page.links),
            "status": page.status,
            "redirect": page.redirect,
            "problem": page.problem,
            "media_type": page.media_type,
            "nofollow": self.nodes(page.nofollow),
            "title": page.title,
            "requests": page.requests,
            "actions": page.actions,
            "digest": f"{page.digest:x}",  # too large a number for most readers of JSON
            "excerpt": page.excerpt,
            "truth": page.truth,
            "weights": weights,
        }

    def drawing(self, drawing: Drawing) -> dict[str, Any]:
        return {
            "links": [[self.node(node), self.nodes(to)] for node, to in drawing.links.items()],
            "positions": [[self.node(node), x, y] for node, (x, y) in drawing.positions.items()],
            "undirected": drawing.undirected,
            "parallel": [self.nodes(pair) for pair in drawing.parallel],
            "weights": drawing.weights
            and [
                [drawing.weights[node][link] for link in links]
                for node, links in drawing.links.items()
            ],
            "maze": drawing.maze and self.maze(drawing.maze),
        }

    def maze(self, maze: Maze) -> list[Any]:
        return [maze.rows, maze.columns, [[*cell, cost] for cell, cost in maze.costs.items()]]


class _Reader:
    """Checks the type of every value, so that a damaged file fails here and not later."""

    def __init__(self, nodes: Any) -> None:
        self.by_number = dict(enumerate(map(_node_from_json, _typed(nodes, list))))

    def trace(self, data: dict[str, Any]) -> Trace:
        fields: dict[str, Any] = {name: _typed(data[name], kind) for name, kind in _TYPED.items()}
        fields |= {name: _chosen(data[name], choices) for name, choices in _CHOSEN.items()}
        for name, kind in _OPTIONAL.items():
            if data.get(name) is not None:
                fields[name] = _typed(data[name], kind)
        return Trace(
            **fields,
            estimates={self.node(node): float(text) for node, text in data.get("estimates", [])},
            more_starts=self.nodes(data.get("more_starts", [])),
            last_lines=tuple(_typed(line, int) for line in data.get("last_lines", [])),
            start=self.node(data["start"]),
            goal=None if data.get("goal") is None else self.node(data["goal"]),
            events=tuple(self.event(*event) for event in data["events"]),
            waiting=tuple(self.entry(*entry) for entry in data["waiting"]),
            returned_path=tuple(self.entry(*entry) for entry in data.get("returned_path", [])),
            pages={self.node(node): self.page(page) for node, page in data["pages"]},
            copies={self.node(copy): self.node(original) for copy, original in data["copies"]},
            real={self.node(node): _typed(name, str) for node, name in data["real"]},
            drawing=None if data["drawing"] is None else self.drawing(data["drawing"]),
            variables={_typed(step, int): _variables(each) for step, each in data["variables"]},
            entry_nodes={_typed(t, str): self.node(n) for t, n in data.get("entry_nodes", [])},
            cells={_typed(step, int): _cells(each) for step, each in data.get("cells", [])},
        )

    def node(self, number: Any) -> Node:
        return self.by_number[_typed(number, int)]

    def nodes(self, numbers: Any) -> tuple[Node, ...]:
        return tuple(self.node(number) for number in _typed(numbers, list))

    def entry(self, node: Any, parent: Any, depth: Any, inlinks: Any, cost: Any = None) -> Entry:
        if parent is not None:
            parent = self.node(parent)
        cost = _cost(depth if cost is None else cost)  # version 1 had no costs
        return Entry(self.node(node), parent, _typed(depth, int), _typed(inlinks, int), cost)

    def event(self, kind: Any, entry: Any, detail: Any, *lines: Any) -> Event:
        if kind == "refuse":
            detail = self.refusal(*detail)
        elif detail is not None:
            detail = _typed(detail, str)
        line, *before = (_typed(line, int) for line in lines)
        return Event(_chosen(kind, EventKind), self.entry(*entry), detail, line, tuple(before))

    def refusal(self, sentence: Any, kind: Any, original: Any) -> Refusal:
        if original is not None:
            original = self.node(original)
        return Refusal(_typed(sentence, str), _chosen(kind, RefusalKind), original)

    def page(self, data: Any) -> Page:
        links = self.nodes(data["links"])
        return Page(
            links=links,
            weights=None if data.get("weights") is None else _weights(links, data["weights"]),
            status=None if data["status"] is None else _typed(data["status"], int),
            redirect=_typed(data["redirect"], str),
            problem=_typed(data["problem"], str),
            media_type=_typed(data.get("media_type", ""), str),
            nofollow=self.nodes(data.get("nofollow", [])),
            title=_typed(data["title"], str),
            requests=_typed(data["requests"], int),
            digest=int(_typed(data.get("digest", "0"), str), 16),
            excerpt=tuple(_typed(line, str) for line in _typed(data.get("excerpt", []), list)),
            truth=Truth(*(_typed(text, str) for text in _typed(data.get("truth", []), list))),
            actions=tuple(
                Action(_typed(url, str), _typed(evidence, str), _typed(on_get, bool))
                for url, evidence, on_get in data["actions"]
            ),
        )

    def drawing(self, data: Any) -> Drawing:
        links = {self.node(node): self.nodes(links) for node, links in data["links"]}
        weights = None
        if data.get("weights"):
            rows = zip(links, data["weights"], strict=True)
            weights = {node: _weights(links[node], row) for node, row in rows}
        return Drawing(
            links=links,
            weights=weights,
            maze=_maze(*data["maze"]) if data.get("maze") else None,
            positions=finite_positions({self.node(node): xy for node, *xy in data["positions"]}),
            undirected=_typed(data["undirected"], bool),
            parallel=frozenset(frozenset(self.nodes(pair)) for pair in data["parallel"]),
        )


def finite_positions(given: dict[Node, Any]) -> dict[Node, tuple[float, float]]:
    """The nodes' positions if each is a pair of finite numbers, and otherwise none."""
    positions = {}
    for node, position in given.items():
        try:
            x, y = position[:2]
            if not (math.isfinite(x) and math.isfinite(y)):
                return {}
        except (TypeError, ValueError, KeyError, IndexError):
            return {}
        positions[node] = float(x), float(y)
    return positions


def _weights(links: tuple[Node, ...], weights: Any) -> Mapping[Node, float]:
    return dict(zip(links, map(_cost, weights), strict=True))


def _cost(value: Any) -> Any:
    if type(value) not in (int, float) or not value >= 0:
        raise ValueError("a weight or a cost must be a number, 0 or more")
    return value


def _maze(rows: Any, columns: Any, costs: Any) -> Maze:
    by_cell = {(row, column): _typed(cost, int) for row, column, cost in costs}
    return Maze(_typed(rows, int), _typed(columns, int), by_cell)


def _cells(cells: Any) -> dict[tuple[int, int], str]:
    return {(_typed(r, int), _typed(c, int)): _typed(text, str) for (r, c), text in cells}


def _variables(changes: Any) -> dict[str, Variable | None]:
    variables: dict[str, Variable | None] = dict.fromkeys(changes)
    for name, value in changes.items():
        if value is not None:
            kind, size, items = value
            texts = tuple(_typed(item, str) for item in items)
            variables[name] = Variable(_typed(kind, str), _typed(size, int), texts)
    return variables


def _typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, found {type(value).__name__}")
    return value


def _chosen(value: Any, choices: Any) -> Any:
    if value not in get_args(choices):
        raise ValueError(f"expected one of {', '.join(get_args(choices))}")
    return value


def _node_as_json(node: Node) -> Any:
    if isinstance(node, tuple):
        return [_node_as_json(part) for part in node]
    if isinstance(node, str | int | float | None):
        return node
    return int(node) if isinstance(node, Integral) else str(node)


def _node_from_json(value: Any) -> Node:
    if isinstance(value, list):
        return tuple(_node_from_json(part) for part in value)
    return value  # type: ignore[no-any-return]
