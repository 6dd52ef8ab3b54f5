"""Links as pairs or as records, and the documents of networkx, D3 and pandas that hold them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

import networkx as nx

from crawllab.graphs.links import Links
from crawllab.graphs.names import GraphError, in_order, link_columns, node_name

USUAL_HEADERS = [("source", "target"), ("from", "to")]


def read_links(items: Iterable[Any]) -> Links:
    """Read (source, target), (source, target, weight), or {"from": "A", "to": "B", ...}."""
    links = Links()
    for item in items:
        if isinstance(item, Mapping):
            item = _triple(item)
        if len(item) not in (2, 3):
            raise GraphError(f"{item!r:.80} is not a pair (from, to).")
        source, target, *data = item
        if isinstance(target, list | set) and not isinstance(source, list | tuple):
            raise GraphError(f"{item!r:.60} seems to be a node and its neighbours. Make a dict.")
        if isinstance(source, tuple) and isinstance(target, Number):
            raise GraphError(
                f"{item!r:.60} seems to be a link and its weight. Write it as a triple."
            )
        if target is None:
            links.add_node(node_name(source))
        else:
            links.add(node_name(source), node_name(target), *data)
    return links


def read_document(data: dict[Any, Any]) -> Links | None:
    """None if the keys are the nodes of a graph, which may well be called "nodes" or "from"."""
    if data.keys() == {"V", "E"} and isinstance(data["E"], set):  # as textbooks write it
        return _node_link({"nodes": data["V"], "edges": data["E"]})
    if _holds(data.get("nodes"), Mapping) and "adjacency" in data:
        try:
            return Links.of(nx.adjacency_graph(data))
        except (TypeError, LookupError):  # such as a grid's (row, column), saved as a list
            raise GraphError("networkx cannot read it. Save it with nx.node_link_data.") from None
    if isinstance(data.get("elements"), Mapping) and "nodes" in data["elements"]:  # Cytoscape's
        parts = {name: [item["data"] for item in part] for name, part in data["elements"].items()}
        links = _node_link(data | parts)
        links.name_nodes({node["id"]: node.get("name", node["id"]) for node in parts["nodes"]})
        return links
    edges = _edges(data)
    if _holds(data.get("nodes"), Mapping) or _holds(edges, Mapping):
        return _node_link(data)
    if _holds(edges, list | tuple) and not any(edge[0] in list(data) for edge in edges):
        return _node_link(data)
    first = next(iter(data.values()), ())
    is_record = isinstance(first, Mapping) and tuple(first)[:2] in USUAL_HEADERS
    if is_record and data.keys().isdisjoint(first):  # pandas' rows, each under its index
        return read_links(data.values())
    if any(data.keys() >= set(header) for header in USUAL_HEADERS):
        return _columns(data)
    return None


def _node_link(data: dict[Any, Any]) -> Links:
    """D3 links nodes that have no id by their place in the list."""
    if _edges(data) is None:
        raise GraphError('There are "nodes", but no list of "links" or "edges".')
    links = read_links(in_order(_edges(data)))
    names = {}
    for place, node in enumerate(in_order(data.get("nodes", ()))):
        about = node if isinstance(node, Mapping) else {"id": node}
        name = node_name(about.get("id", about.get("name", place)))
        is_by_place = "id" not in about and name not in links.nodes
        names[place if is_by_place else name] = name
    links.nodes = {key: {} for key in names} | links.nodes
    links.rename(lambda node: names.get(node, node))
    if data.get("directed") is False:
        links.make_undirected()
    return links


def _columns(data: dict[Any, Any]) -> Links | None:
    """A table as pandas gives it by default: each heading has its column."""
    columns = [list(c.values() if isinstance(c, Mapping) else c or ()) for c in data.values()]
    are_nodes = any(heading in column for column in columns for heading in data)
    if are_nodes or len(set(map(len, columns))) > 1:
        return None
    return read_links(dict(zip(data, row, strict=True)) for row in zip(*columns, strict=True))


def _triple(record: Mapping[Any, Any]) -> tuple[Any, Any, dict[Any, Any]]:
    headings = list(record)
    columns = link_columns(headings)
    if columns is None:
        raise GraphError(f"{record!r:.80} needs a source and a target.")
    data = dict(record)
    source, target = (data.pop(headings[column]) for column in columns)
    return source, target, data


def _edges(data: dict[Any, Any]) -> Any:
    return data.get("links", data.get("edges"))


def _holds(value: Any, kind: Any) -> bool:
    return isinstance(value, list | tuple | set) and any(isinstance(item, kind) for item in value)
