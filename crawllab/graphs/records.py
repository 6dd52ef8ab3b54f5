"""Links as pairs or as records, and the documents of networkx, D3 and pandas that hold them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from numbers import Number
from operator import length_hint
from typing import Any

import networkx as nx

from crawllab.graphs.links import Links
from crawllab.graphs.names import GraphError, link_columns, node_name, plain


def read_links(items: Iterable[Any]) -> Links:
    """Read (source, target), (source, target, weight), or {"from": "A", "to": "B", ...}."""
    links = Links()
    for item in items:
        match _triple(item) if isinstance(item, Mapping) else plain(item):
            case [str() | Number(), list() | set()]:
                raise GraphError(
                    f"{item!r:.60} seems to be a node and its neighbours. Make a dict."
                )
            case [tuple(), Number()]:
                raise GraphError(f"{item!r:.60} seems to be a link and its weight. Make a triple.")
            case [source, None] | [source, None, _]:
                links.nodes[node_name(source)] = None
            case [source, target, *data] if len(data) < 2:
                links.add(node_name(source), node_name(target), *data)
            case _:
                raise GraphError(f"{item!r:.80} is not a pair (from, to).")
    return links


def read_document(data: dict[Any, Any]) -> Links | None:
    """None if the keys are the nodes of a graph, which may well be called "nodes" or "from"."""
    match data:
        case {"nodes": [{"id": _}, *_], "adjacency": _}:
            try:
                return Links.of(nx.adjacency_graph(data))
            except (TypeError, LookupError):  # such as a grid's (row, column), saved as a list
                raise GraphError("networkx cannot read it. Save nx.node_link_data.") from None
        case {"elements": {"nodes": [*nodes], "edges": [*edges]}}:  # Cytoscape's
            nodes, edges = ([item["data"] for item in part] for part in (nodes, edges))
            links = _node_link(data, nodes, edges)
            links.name_nodes({node["id"]: node.get("name", node["id"]) for node in nodes})
            return links
        case {"links": [Mapping(), *_] as edges} | {"edges": [Mapping(), *_] as edges}:
            return _node_link(data, data.get("nodes", []), edges)
        case {"nodes": [*nodes], "links": [*edges]} | {"nodes": [*nodes], "edges": [*edges]}:
            if any(isinstance(item, Mapping | list | tuple) for item in nodes + edges):
                return _node_link(data, nodes, edges)
        case {"V": set() as nodes, "E": set() as edges}:  # as textbooks write it
            return _node_link(data, plain(nodes), plain(edges))
        case {"vertices": [*nodes], "edges": [[_, _, *_], *_] as edges}:
            return _node_link(data, nodes, edges)
        case {"edges": [[_, _, *_], *_] as edges}:
            if not any(source in list(data) for source, *_ in edges):  # or they are its neighbours
                return _node_link(data, [], edges)
        case {"source": [*_] | Mapping(), "target": _} | {"from": [*_] | Mapping(), "to": _}:
            return _columns(data)
        case _ if _are_columns(data):
            return _columns(data)
    first: Any = next(iter(data.values()), None)
    match first:
        case {"source": _, "target": _} | {"from": _, "to": _} if data.keys().isdisjoint(first):
            return read_links(data.values())  # pandas' rows, each under its index
        case Mapping() if _is_pandas_index(first, data):
            raise GraphError(
                f"{list(data)!r:.60} could be nodes, or the columns of a table. Call a table's "
                "columns source and target, and use reset_index() if its index holds the links. "
                "In a graph, give each node a key of its own."
            )
    return None


def _is_pandas_index(first: Mapping[Any, Any], data: dict[Any, Any]) -> bool:
    """In JSON, each column has the same rows: "0", "1" and so on, or pairs such as "(0, 1)"."""
    if len(first) < 3 or first.keys() <= data.keys():
        return False
    is_numbered = len(data) > 1 and list(first) == list(map(str, range(len(first))))
    is_paired = all(isinstance(row, str) and row.startswith("(") for row in first)
    same_rows = (isinstance(c, Mapping) and c.keys() == first.keys() for c in data.values())
    return (is_numbered or is_paired) and all(same_rows)


def _node_link(data: dict[Any, Any], nodes: list[Any], edges: list[Any]) -> Links:
    links = read_links(edges)
    names = {}
    for place, node in enumerate(nodes):
        match node:
            case {"name": name} if "id" not in node and name not in links.nodes:
                names[place] = name  # D3 links nodes that have no id by their place in the list
            case {"id": name} | {"name": name} | (str() | Number() | [*_] as name):
                names[node_name(name)] = node_name(name)
            case _:
                names[place] = place
    links.nodes = dict.fromkeys(names) | links.nodes
    links.rename(lambda node: names.get(node, node))
    if data.get("directed") is False:
        links.make_undirected()
    return links


def _are_columns(data: dict[Any, Any]) -> bool:
    """The lengths are compared first, as a large graph has many keys to read as headings."""
    if len(set(map(length_hint, data.values()))) > 1:
        return False
    return link_columns(data) is not None and all(map(_is_column, data.values()))


def _is_column(value: Any) -> bool:
    """Nodes may be called u and v too. Their weighted neighbours make no column."""
    if isinstance(value, Mapping):
        return all(str(index).isdecimal() for index in value)
    return isinstance(value, list) and all(isinstance(cell, str | Number) for cell in value)


def _columns(data: dict[Any, Any]) -> Links | None:
    """A table as pandas gives it by default: each heading has its column."""
    columns = [list(c.values()) if isinstance(c, Mapping) else c or [] for c in data.values()]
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
    if isinstance(data.get("data"), Mapping):  # as rustworkx writes a link's attributes
        data = data.pop("data") | data
    source, target = (data.pop(headings[column]) for column in columns)
    is_missing = isinstance(target, float) and math.isnan(target)  # as pandas says it
    return source, None if is_missing else target, data
