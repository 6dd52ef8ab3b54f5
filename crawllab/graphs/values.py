"""Python's values as graphs: dicts, lists, arrays and pandas frames. JSON gives the same ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from numbers import Number
from typing import Any

import networkx as nx
from networkx.classes.reportviews import OutEdgeView

from crawllab.graphs import matrices, records
from crawllab.graphs.links import Links
from crawllab.graphs.names import FORMS, GraphError, in_order, link_columns, node_name
from crawllab.graphs.tables import read_rows


def read_value(value: Any) -> Links:
    if isinstance(value, nx.Graph):
        return Links.of(value)
    if hasattr(value, "columns"):
        return _frame(value)
    if hasattr(value, "tocoo"):  # a SciPy sparse matrix, which may be too large to fill in
        sparse = nx.from_scipy_sparse_array(value, create_using=nx.DiGraph)
        return matrices.without_unit_weights(Links.of(sparse))
    if hasattr(value, "items") and not isinstance(value, OutEdgeView):
        lists = dict(value.items())
        return records.read_document(lists) or _square(lists) or _dict(lists)
    if isinstance(value, Iterable):
        return _list(in_order(value))
    raise TypeError(f"{value!r:.60} is not a graph.\n{FORMS}")


def _frame(frame: Any) -> Links:
    """pandas is not imported, so it need not be installed."""
    header, index = list(frame.columns), list(frame.index)
    rows = frame.convert_dtypes().astype(object).where(frame.notna(), None).to_numpy().tolist()
    if header == list(range(len(header))) and index == list(range(len(index))):
        return _list(rows)  # neither rows nor columns were given names
    if header == list(range(len(index))) and isinstance(index[0], str):
        header = index  # only the rows were given names
    if set(header) == set(index):
        return matrices.from_cells(rows, index, header)
    if link_columns(header):
        return read_rows(header, dict(enumerate(rows, 1)))
    if isinstance(index[0], str) and all(isinstance(cell, Number) for cell in rows[0]):
        if set(header).isdisjoint(index):
            raise GraphError("A matrix must have the same names above it as beside it.")
        return matrices.from_cells(rows, index, header)  # a crosstab lacks the empty rows
    matrix = matrices.read_matrix([header, *rows])
    return matrix or read_rows(header, dict(enumerate(rows, 1)))


def _square(lists: dict[Any, Any]) -> Links | None:
    """A matrix, if each node has a number for every node."""
    rows = [
        [row.get(node, "?") for node in lists] if isinstance(row, Mapping) else row
        for row in lists.values()
        if isinstance(row, list | Mapping) and len(row) == len(lists)
    ]
    if len(rows) == len(lists) > 2 and matrices.is_square(rows) and matrices.is_typical(rows):
        links = matrices.from_cells(rows, list(lists))
        has_one_way_link = set(links.pairs) != {(b, a) for a, b in links.pairs}
        if has_one_way_link and all(isinstance(row, Mapping) for row in lists.values()):
            raise GraphError(
                "This matrix could be in rows, or in columns as pandas writes it. Leave out each "
                "0, so that a node has only its own links, or save the frame as CSV."
            )
        return links
    return None


def _dict(lists: dict[Any, Any]) -> Links:
    """Each node has a list of neighbours or of (neighbour, weight), or a dict of them."""
    links = Links()
    for node in lists:
        links.add_node(node_name(node))
    for node, row in lists.items():
        for neighbour, data in _neighbours(node, row, lists):
            if neighbour not in lists and str(neighbour) in lists:  # JSON's keys are always text
                neighbour = str(neighbour)
            links.add(node_name(node), node_name(neighbour), data)
    if len(lists) > 1 and lists.keys().isdisjoint(target for _, target in links.pairs):
        for place, weight in links.columns["weight"].items():
            if weight in lists:  # as in {"A": {"left": "B"}}
                node, neighbour = links.pairs[place]
                raise GraphError(f"{node!r} could link to {neighbour!r} or to {weight!r}.")
    return links


def _neighbours(node: Any, row: Any, lists: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    """Each neighbour of a node, with the weight or the attributes of the link to it."""
    if isinstance(row, Mapping):
        for neighbour, data in row.items():
            # A multigraph numbers its links, and has a dict of attributes for each.
            is_multiple = isinstance(data, Mapping) and (0 in data or "0" in data)
            for each in data.values() if is_multiple else [data]:
                parts = each.values() if isinstance(each, Mapping) else ()
                if isinstance(each, list | set) or any(isinstance(p, Mapping) for p in parts):
                    raise GraphError(f"More is nested under {node!r} than its links.")
                yield neighbour, each
    elif isinstance(row, str | Number) or _is_one_link(node, row):
        raise GraphError(f"The links of {node!r} must be a list: write [{row!r}].")
    elif row is not None:
        for item in in_order(row):
            if item is not None:  # the missing child of a binary tree
                yield _neighbour(node, node_name(item), lists)


def _neighbour(node: Any, item: Any, lists: Mapping[Any, Any]) -> tuple[Any, Any]:
    """Where nodes are tuples, as in a grid, a tuple is a node unless it holds one."""
    if not isinstance(item, tuple) or len(item) < 2:
        return item, None
    if isinstance(item[-1], Hashable) and item in lists:
        return item, None
    if isinstance(node, tuple) and not any(isinstance(part, tuple) for part in item):
        return item, None
    if len(item) != 2:
        raise GraphError(
            f"{item!r:.60} is not (neighbour, weight). If it is a node, give it a key."
        )
    first, second = item
    if isinstance(first, Number) and not isinstance(node, Number) and type(second) is type(node):
        return second, first  # the order in which a heap holds them
    return first, second


def _is_one_link(node: Any, row: Any) -> bool:
    """Whether this is one grid cell or one (neighbour, weight), with no list round it."""
    is_pair = isinstance(row, tuple) and len(row) == 2
    return is_pair and isinstance(row[1], Number) and not isinstance(node, Number)


def _list(rows: list[Any]) -> Links:
    """Links, as pairs or triples or dicts; or an adjacency list; or a matrix."""
    if all(isinstance(row, Mapping) for row in rows):
        return records.read_links(rows)
    for row in rows:
        if isinstance(row, str | Mapping) or not isinstance(row, Iterable):
            raise GraphError(f"{row!r:.60} is not a pair (from, to).")
    if all(isinstance(row, tuple) and len(row) == 2 for row in rows):
        return records.read_links(rows)
    are_lists = not isinstance(rows[0], tuple)
    rows = [in_order(row) for row in rows]
    if tuple(rows[0][:2]) in records.USUAL_HEADERS:  # as csv.reader gives it
        return read_rows(rows[0], dict(enumerate(rows[1:], 2)))
    if matrix := matrices.read_matrix(rows):
        return matrix
    lengths = set(map(len, rows))
    if len(lengths) > 1 or lengths - {2, 3}:
        named_columns = {i for row in rows for i, cell in enumerate(row) if isinstance(cell, str)}
        if not are_lists or named_columns == {0, 1}:
            return records.read_links(rows)
        links = _dict(dict(enumerate(rows)))
        if len(links.nodes) > len(rows):
            raise GraphError(f"This is no adjacency list of the nodes 0 to {len(rows) - 1}.")
        if all(row[:1] == [node] for node, row in enumerate(rows)):
            raise GraphError("Each row begins with its own number, which could be a link or not.")
        return links
    if are_lists and _could_be_adjacency_list(rows):
        raise GraphError(
            "This could be a list of links, or an adjacency list. Write links as tuples, as in "
            '[(0, 1)], or in JSON as {"source": 0, "target": 1}. Write neighbours as a dict.'
        )
    return records.read_links(rows)


def _could_be_adjacency_list(links: list[list[Any]]) -> bool:
    """Whether, read that way, these links make an ordinary graph, numbered from 0 or from 1."""
    rows = [[str(x[0] if isinstance(x, tuple | list) else x) for x in link] for link in links]
    named = {neighbour for row in rows for neighbour in row}
    for first in 0, 1:
        nodes = list(map(str, range(first, first + len(rows))))
        if len(named) >= len(rows) - 1 and named.issubset(nodes):  # only a start has no link to it
            has_no_loop = (len({n, *row}) > len(row) for n, row in zip(nodes, rows, strict=True))
            if all(has_no_loop):
                return True
    return False
