"""The forms in which people keep a graph. Each is built so that reading a row is noticed."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

import networkx as nx

Row = dict[Any, float]  # the weight of the link to each neighbour
Rows = dict[Any, Row]
Read = Callable[[Any], Row | None]  # notes that a node's row was read; None if it is no node
Layout = Literal["dict", "list", "function", "networkx", "edges", "nodes and edges", "objects"]


class Form(NamedTuple):
    name: str
    word: str  # for `form=` in a check
    layout: Layout
    row: Callable[[Row], Any] = list
    no_link: float | None = None  # what a matrix has for one


class SetRow(set[Any]):
    """A set that keeps the order of its links.

    Python's own order differs in each process, and wrong code could then be right by luck.
    """

    __slots__ = ("_first",)  # as in a real set, code cannot add an attribute

    def __init__(self, links: Iterable[Any] = ()) -> None:
        self._first = list(links)
        super().__init__(self._first)

    def __iter__(self) -> Iterator[Any]:
        links = dict.fromkeys([*self._first, *super().__iter__()])
        return (link for link in links if link in self)

    def __repr__(self) -> str:
        return repr(set(self))


SetRow.__name__ = "set"  # for Python's error messages


class Edge(tuple[Any, ...]):
    """Some tasks give an edge as (a, b), and others as [a, b]. This one equals both."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | list) and tuple(self) == tuple(other)

    __hash__ = tuple.__hash__


Edge.__name__ = "tuple"


def _pairs(row: Row) -> list[tuple[Any, float]]:
    return list(row.items())


def _weights_first(row: Row) -> list[tuple[float, Any]]:
    return [(weight, link) for link, weight in row.items()]


DICT_OF_LISTS = Form("a dict of lists", "dict of lists", "dict")
FUNCTION = Form("a function that gives a node's links", "function", "function")
MATRIX = Form("an adjacency matrix", "matrix", "list", no_link=0)
_INF_MATRIX = Form(
    "an adjacency matrix with inf for no link", "inf matrix", "list", no_link=math.inf
)
NETWORKX = Form("a networkx graph", "networkx", "networkx")
NODE_OBJECTS = Form("nodes that are objects", "objects", "objects")
OWN_CLASS = Form("a graph that its own methods build", "objects", "objects")
FORMS = (
    DICT_OF_LISTS,
    Form("a dict of sets", "dict of sets", "dict", SetRow),
    FUNCTION,
    Form("a function that gives {neighbour: weight}", "function", "function", dict),
    Form("a function that gives (neighbour, weight) pairs", "function", "function", _pairs),
    Form("a list of lists", "list of lists", "list"),
    Form("a list of sets", "list of sets", "list", SetRow),
    MATRIX,
    _INF_MATRIX,
    Form("a dict of {neighbour: weight} dicts", "dict of dicts", "dict", dict),
    Form("a dict of (neighbour, weight) lists", "dict of pairs", "dict", _pairs),
    Form("a list of (neighbour, weight) lists", "list of pairs", "list", _pairs),
    Form("a dict of (weight, neighbour) lists", "dict of reversed pairs", "dict", _weights_first),
    Form("a list of (weight, neighbour) lists", "list of reversed pairs", "list", _weights_first),
    NETWORKX,
    Form("a list of edges", "edges", "edges"),
    Form("a list of weighted edges", "weighted edges", "edges", _pairs),
    Form("a pair (nodes, edges)", "nodes and edges", "nodes and edges"),
)
NAMINGS = {None: "names", 0: "from 0", 1: "from 1"}  # by the number of the first node


def first_numbers(form: Form) -> list[int | None]:
    """The ways to name the nodes in this form. None is by name, which a list cannot do."""
    return [0, 1] if form.layout == "list" else list(NAMINGS)


def build(form: Form, rows: Rows, read: Read, undirected: bool = False, own: Any = None) -> Any:
    """The graph in a form. `own` is what the student keeps in its place, if anything."""
    if form.layout == "function":
        return lambda node: form.row(_existing(read(node), node))
    if form.layout == "dict":
        return _watched_dict(form, rows, read, own)
    if form.layout == "list":
        return _watched_list(form, rows, read)
    if form.layout == "networkx":
        return _watched_networkx(rows, read, undirected)
    edges = [Edge(edge if form.row is _pairs else edge[:2]) for edge in _edges(rows, undirected)]
    return edges if form.layout == "edges" else (list(rows), edges)


def form_of(value: Any) -> Form | None:
    """The form of a student's own graph; None if it is empty, or is no graph."""
    if isinstance(value, nx.Graph):
        return NETWORKX
    if hasattr(value, "__array__"):
        value = value.tolist()
    if not isinstance(value, dict | list) or not value:
        return None
    rows = list(value.values()) if isinstance(value, dict) else value
    if not all(isinstance(row, list | tuple | set | dict) for row in rows):
        return None
    layout = "dict" if isinstance(value, dict) else "list"
    if layout == "list" and all(len(row) == len(rows) for row in rows):
        return _INF_MATRIX if any(math.inf in row for row in rows) else MATRIX
    if layout == "list" and isinstance(rows[0], tuple):
        layout = "edges"
    row_types: dict[type, type] = {set: SetRow, dict: dict}
    row_type = row_types.get(type(rows[0]), list)
    return next((form for form in FORMS if (form.layout, form.row) == (layout, row_type)), None)


def watched_table(table: dict[Any, Any], read: Read) -> dict[Any, Any]:
    """A dict whose rows are ready made."""
    return _watched_dict(DICT_OF_LISTS._replace(row=lambda row: row), table, read, table)


def _watched_dict(form: Form, rows: Rows, read: Read, own: Any) -> defaultdict[Any, Any]:
    is_site = not rows  # its pages are not known until they are fetched

    class Watched(defaultdict[Any, Any]):
        def __getitem__(self, node: Any) -> Any:
            row = read(node)
            if is_site and row is not None:
                self.setdefault(node, form.row(row))
            return super().__getitem__(node)

        def __contains__(self, node: object) -> bool:
            return is_site or super().__contains__(node)

        def get(self, node: Any, default: Any = None) -> Any:
            if node not in self:
                return default
            return self[node]

        __repr__ = dict.__repr__

    Watched.__name__ = "dict"  # for the player, and for Python's error messages
    default = own.default_factory if isinstance(own, defaultdict) else None
    return Watched(default, {node: form.row(row) for node, row in rows.items()})


def _watched_list(form: Form, rows: Rows, read: Read) -> list[Any]:
    class Watched(list[Any]):
        def __getitem__(self, node: Any) -> Any:
            if isinstance(node, int):
                read(node)
            return super().__getitem__(node)

    Watched.__name__ = "list"
    numbers = range(max(rows) + 1)  # if the nodes begin at 1, row 0 is empty
    if form.no_link is not None:
        return Watched([rows.get(i, {}).get(j, form.no_link) for j in numbers] for i in numbers)
    return Watched(form.row(rows.get(i, {})) for i in numbers)


def _watched_networkx(rows: Rows, read: Read, undirected: bool) -> Any:
    graph: Any = nx.Graph() if undirected else nx.DiGraph()
    graph.add_nodes_from(rows)
    graph.add_weighted_edges_from(_edges(rows, undirected))
    # `graph[n]`, `graph.adj[n]` and `graph.neighbors(n)` all end in this one dict.
    graph._adj = watched_table(graph._adj, read)
    return graph


def _edges(rows: Mapping[Any, Row], undirected: bool) -> list[tuple[Any, ...]]:
    edges: dict[tuple[Any, Any], float] = {}
    for node, row in rows.items():
        for link, weight in row.items():
            if not (undirected and (link, node) in edges):
                edges[node, link] = weight
    return [(*ends, weight) for ends, weight in edges.items()]


def _existing(row: Row | None, node: Any) -> Row:
    if row is None:
        raise KeyError(node)
    return row
