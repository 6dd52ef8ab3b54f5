"""A trace as versioned JSON. Nodes are listed once, and named by their number after that."""

import json
from dataclasses import replace
from numbers import Integral
from typing import Any

from crawllab.pages import Node
from crawllab.trace.codec import Reader, Writer
from crawllab.trace.consistency import check_consistency
from crawllab.trace.excerpts import excerpts
from crawllab.trace.migrations import from_version_1, from_version_2, with_guesses_marked
from crawllab.trace.model import Trace

FORMAT = "crawllab-run"
VERSION = 3


def to_json(trace: Trace) -> str:
    """Write a trace. A node that JSON has no type for is saved as its text."""
    lines = excerpts(trace.pages)
    pages = {node: page._replace(excerpt=lines[node]) for node, page in trace.pages.items()}
    writer = Writer()
    fields = writer.converter(Trace)(replace(trace, pages=pages))
    nodes = _node_as_json(tuple(writer.numbers))
    data = {"format": FORMAT, "version": VERSION, "nodes": nodes, **fields}
    return json.dumps(data, default=list)  # for a set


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
        if version < 2:
            data = from_version_1(data)
        if version < 3:
            data = from_version_2(data)
        trace: Trace = Reader(_node_from_json(data["nodes"])).converter(Trace)(data)
        if version < 3 and trace.kind == "watched":
            trace = with_guesses_marked(trace)
        check_consistency(trace)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise ValueError(f"it is damaged ({type(error).__name__}: {error})") from None
    return trace


def moved(trace: Trace, old: str, new: str) -> Trace:
    """The same run, had its site been at the origin `new` and not `old`."""
    if old == new:
        return trace
    return from_json(to_json(trace).replace(old, new))


def _node_as_json(node: Node) -> Any:
    match node:
        case tuple():
            return list(map(_node_as_json, node))
        case str() | int() | float() | None:
            return node
        case Integral():
            return int(node)
    return str(node)


def _node_from_json(value: Any) -> Any:
    return tuple(map(_node_from_json, value)) if isinstance(value, list) else value
