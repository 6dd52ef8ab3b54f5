"""Python's values as graphs: dicts, lists, arrays and pandas frames. JSON gives the same ones."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from numbers import Number
from typing import Any

import networkx as nx
from networkx.classes.reportviews import OutEdgeView

from crawllab.graphs import matrices
from crawllab.graphs.links import Links
from crawllab.graphs.names import FORMS, GraphError, link_columns, node_name, plain
from crawllab.graphs.records import read_document, read_links
from crawllab.graphs.tables import read_rows


def read_value(value: Any) -> Links:
    if isinstance(value, nx.Graph):
        return Links.of(value)
    if hasattr(value, "columns"):
        return _frame(value)
    if hasattr(value, "tocoo"):  # a SciPy sparse matrix, which may be too large to fill in
        sparse = nx.from_scipy_sparse_array(value, create_using=nx.DiGraph)
        return matrices.without_unit_weights(Links.of(sparse))
    if not isinstance(value, Iterable):
        raise TypeError(f"{value!r:.60} is not a graph.\n{FORMS}")
    if isinstance(value, OutEdgeView):
        return read_links(value.data())
    try:
        if not hasattr(value, "items"):
            return _list(list(map(plain, plain(value))))
        match {node_name(node): row for node, row in value.items()}:
            case {"columns": [*header], "data": [[*_], *_] as rows} as split:  # from pandas
                return _table(header, split.get("index", range(len(rows))), rows)
            case lists:
                return read_document(lists) or _square(lists) or _dict(lists)
    except (TypeError, LookupError) as error:  # such as a dict where a name belongs
        raise GraphError(f"its parts do not fit together ({error}).") from None


def _frame(frame: Any) -> Links:
    """pandas is not imported, so it need not be installed."""
    header, index = list(frame.columns), list(frame.index)
    is_matrix = set(map(str, header)) == set(map(str, index))
    if any(frame.index.names) and link_columns([*frame.index.names, *header]) and not is_matrix:
        return _frame(frame.reset_index())  # as after set_index("source")
    rows = frame.convert_dtypes().astype(object).where(frame.notna(), None).to_numpy().tolist()
    return _table(header, index, rows)


def _table(header: list[Any], index: Sequence[Any], rows: list[Any]) -> Links:
    has_named_rows = all(isinstance(name, str) for name in index)
    if header == list(range(len(header))):  # the columns were given no names
        if not has_named_rows or len(header) != len(index):
            return _list(rows)
        header = list(index)
    by_text = {str(name): name for name in index}  # pandas reads headings as text
    columns = [by_text.get(heading, heading) for heading in header]
    # A crosstab lacks the empty rows and columns.
    if set(columns) == set(index) or (has_named_rows and not set(columns).isdisjoint(index)):
        return matrices.from_cells(rows, index, columns)
    may_be_matrix = not has_named_rows and not link_columns(header)
    if may_be_matrix and (matrix := matrices.read_matrix([header, *rows])):
        return matrix
    return read_rows(header, dict(enumerate(rows, 1)))


def _square(lists: dict[Any, Any]) -> Links | None:
    """A matrix, if each node has a cell for every node."""
    rows = list(lists.values())
    if len(rows) < 3:
        return None
    if all(isinstance(row, list) for row in rows):
        return matrices.from_cells(rows, list(lists)) if matrices.is_typical(rows) else None
    if not all(isinstance(row, Mapping) and row.keys() == rows[0].keys() for row in rows):
        return None
    columns = list(rows[0])
    cells = [[row[column] for column in columns] for row in rows]
    if lists.keys().isdisjoint(columns) or not matrices.has_gaps(cells):
        return None
    links = matrices.from_cells(cells, list(lists), columns)
    if set(links.pairs) != {(b, a) for a, b in links.pairs}:
        raise GraphError(
            "This matrix could be in rows or in columns. If pandas made it, give the frame itself. "
            "If you typed it, give each node only its own links, with no 0, None or infinity."
        )
    return links


def _dict(lists: dict[Any, Any]) -> Links:
    """Each node has a list of neighbours or of (neighbour, weight), or a dict of them."""
    links = Links(lists)
    for node, row in lists.items():
        for neighbour, data in _neighbours(node, row, lists):
            if neighbour not in lists and str(neighbour) in lists:  # JSON's keys are always text
                neighbour = str(neighbour)
            links.add(node, neighbour, data)
    if len(lists) > 1 and not any(target in lists for _, target in links.pairs):
        for place, weight in links.columns["weight"].items():
            if weight in links.nodes:  # as in {"A": {"left": "B"}}
                node, neighbour = links.pairs[place]
                raise GraphError(f"{node!r} could link to {neighbour!r} or to {weight!r}.")
    return links


def _neighbours(node: Any, row: Any, lists: dict[Any, Any]) -> Iterator[tuple[Any, Any]]:
    """Each neighbour of a node, with the weight or the attributes of the link to it."""
    match row:
        case Mapping():
            nodes = ChainMap(lists, dict(row))
            for neighbour, data in row.items():
                for attributes in _parallel_links(node, data, nodes):
                    yield node_name(neighbour), attributes
        case Number() if isinstance(node, tuple):
            raise GraphError(f"If {node!r} is a link, make a list of (from, to, weight).")
        case str() | Number():
            raise GraphError(f"The links of {node!r} must be a list: write [{row!r}].")
        case tuple([_, Number()]) if not isinstance(node, Number):  # one cell, or one weighted link
            raise GraphError(f"The links of {node!r} must be a list: write [{row!r}].")
        case _ if row is not None:
            for item in plain(row):
                if item is not None:  # the missing child of a binary tree
                    yield _neighbour(node, item, lists)


def _parallel_links(node: Any, data: Any, nodes: Container[Any]) -> Iterable[Any]:
    match data:
        case {0: Mapping()} | {"0": Mapping()}:  # a multigraph numbers its links
            return list(data.values())
        case Mapping() if _are_attributes(data, nodes):
            return [data]
        case Mapping() | list() | set():
            raise GraphError(
                f"More is nested under {node!r} than its links. Give only the part that has "
                "each node and its neighbours."
            )
    return [data]


def _are_attributes(data: Mapping[Any, Any], nodes: Container[Any]) -> bool:
    """In {"graph": {"A": {"B": 5}, "B": {}}}, B is a node, and no attribute of a link to A."""
    names_a_node = any(key in nodes for key in data if key != "weight")
    return not names_a_node and not any(isinstance(part, Mapping) for part in data.values())


def _neighbour(node: Any, item: Any, lists: Mapping[Any, Any]) -> tuple[Any, Any]:
    """Where nodes are tuples, as in a grid, a tuple is a node unless it holds one."""
    match item:
        case [neighbour, Mapping() as attributes]:
            return node_name(neighbour), attributes
    name = node_name(item)
    if name in lists:
        return name, None
    match node, name:
        case (str(), (Number(), str())) | (tuple(), (Number(), tuple())):
            return name[1], name[0]  # the order in which a heap holds them
        case (str() | Number(), (neighbour, weight)) | (tuple(), (tuple() as neighbour, weight)):
            return neighbour, weight
        case str() | Number(), () | (_, _, _, *_):
            raise GraphError(
                f"{item!r:.60} is not (neighbour, weight). If it is a node, give it a key."
            )
    return name, None


def _list(rows: list[Any]) -> Links:
    """Links, as pairs or triples or dicts; or an adjacency list; or a matrix."""
    match rows:
        case [["source", "target", *_] | ["from", "to", *_] as header, *below]:
            return read_rows(header, dict(enumerate(below, 2)))  # as csv.reader gives it
        case [] | [tuple([_, _]), *_]:
            return read_links(rows)
    if not all(isinstance(row, list | tuple) for row in rows):
        return read_links(rows)
    if matrix := matrices.read_matrix(rows):
        return matrix
    named_columns = {i for row in rows for i, cell in enumerate(row) if isinstance(cell, str)}
    if isinstance(rows[0], tuple) or named_columns == {0, 1}:
        return read_links(rows)
    if set(map(len, rows)) not in ({2}, {3}):
        return _adjacency_list(rows)
    if _could_be_adjacency_list(rows):
        raise GraphError(
            "This could be a list of links, or an adjacency list. Write links as tuples, as in "
            '[(0, 1)], or in JSON as {"source": 0, "target": 1}. Write neighbours as a dict.'
        )
    return read_links(rows)


def _adjacency_list(rows: list[list[Any]]) -> Links:
    links = _dict(dict(enumerate(rows)))
    if len(links.nodes) > len(rows):
        raise GraphError(f"This is no adjacency list of the nodes 0 to {len(rows) - 1}.")
    if all(row[:1] == [node] for node, row in enumerate(rows)):
        raise GraphError("Each row begins with its own number, which could be a link or not.")
    return links


def _could_be_adjacency_list(links: list[Sequence[Any]]) -> bool:
    """Whether, read that way, these links make an ordinary graph, numbered from 0 or from 1."""
    rows = [[x[0] if isinstance(x, tuple | list) else x for x in link] for link in links]
    named = {node for row in rows for node in row if isinstance(node, Number)}
    for first in 0, 1:
        lists = dict(enumerate(rows, first))
        has_no_loop = (len({node, *row}) > len(row) for node, row in lists.items())
        # Only a start has no link to it.
        if len(named) >= len(rows) - 1 and named.issubset(lists) and all(has_no_loop):
            return True
    return False
