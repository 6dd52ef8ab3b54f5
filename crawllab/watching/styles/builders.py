"""Build a graph with the methods of the student's own class, such as `add_node` and `add_edge`."""

import copy
from collections import deque
from collections.abc import Set
from itertools import filterfalse
from types import MethodType
from typing import Any, NamedTuple

from crawllab.watching.adjacency import rows_of
from crawllab.watching.frozen import as_key
from crawllab.watching.limited_call import LimitedCall
from crawllab.watching.student_code import accepts, signature
from crawllab.watching.styles.forms import Row, Rows
from crawllab.watching.styles.places import CONTAINERS, Place
from crawllab.watching.styles.usage import Usage

_LINES_TO_ADD_ONE = 100  # node or edge, for each that it may have to look through
_MAX_DEPTH = 3  # of a result, such as a pair of tables of paths
_FORK: Rows = {0: {1: 5, 2: 5}, 1: {}, 2: {}}


class Built(NamedTuple):
    table: dict[Any, Any]  # what the methods have put in the student's dict
    nodes: dict[Any, Any]  # by name: the key that `add_node` made and returned, or else that name


class CannotBuild(TypeError):
    """The methods raise an error, or leave other links or weights than they were given."""


def build(home: Place, usage: Usage, rows: Rows) -> Built:
    """This very graph, as the student's class holds it."""
    built = _filled(home, usage, rows, one_way=True)
    if not built or not all(_has_row(built, name, row) for name, row in rows.items()):
        raise CannotBuild("Its class does not build the graph that it is given.")
    return built


def rows_of_a_fork(home: Place, usage: Usage) -> dict[Any, Any]:
    """The rows by name, after `add_edge(0, 1)` and `add_edge(0, 2)`. Empty if we cannot tell."""
    table, nodes = _filled(home, usage, _FORK, one_way=False) or Built({}, {})
    rows: dict[Any, Any] = with_names(table, nodes, depth=1)
    return {} if type(rows.get(0)) is int else rows  # that `add_edge` takes a whole row


def with_names(value: Any, nodes: dict[Any, Any], depth: int = _MAX_DEPTH) -> Any:
    """The value, with each node's name in place of its object."""
    names = {id(node): name for name, node in nodes.items()}

    def named(part: Any, depth: int) -> Any:
        if depth and isinstance(part, dict):
            return {named(key, 0): named(each, depth - 1) for key, each in part.items()}
        if depth and isinstance(part, list | tuple | deque | Set):
            kind = tuple if isinstance(part, tuple) else list
            items = kind(named(each, depth - 1) for each in part)
            return set(items) if isinstance(part, set | frozenset) else items
        return names.get(id(part), part)

    return named(value, depth)


def _filled(home: Place, usage: Usage, rows: Rows, one_way: bool) -> Built | None:
    """Fill an empty `home` in a copy of the object. None if its methods fail."""
    methods = usage.builders()
    add_node = next(filterfalse(_is_for_edges, methods), None)
    add_edge = next(filter(_adds_an_edge, methods), None)
    if not add_edge or not isinstance(home.own, dict) or _shares_data(add_edge, usage):
        return None
    built = Built(copy.copy(home.own), {name: name for name in rows})
    built.table.clear()

    def add_all() -> None:
        twin = copy.deepcopy(add_edge.__self__, {id(home.own): built.table})
        if add_node:
            _add_nodes(MethodType(add_node.__func__, twin), rows, built)
        _add_edges(MethodType(add_edge.__func__, twin), rows, built, one_way)

    size = len(rows) + sum(map(len, rows.values()))
    call = LimitedCall(_LINES_TO_ADD_ONE * size**2).run(add_all)
    return None if call.error or call.stopped else built


def _shares_data(add_edge: MethodType, usage: Usage) -> bool:
    """Might the methods add to a container of a class or module? A copy would share that."""
    named = [*map(add_edge.__func__.__globals__.get, usage.names_in_builders())]
    for each in [type(add_edge.__self__), *named]:
        if isinstance(each, type):
            named += [value for name, value in vars(each).items() if not name.startswith("__")]
    return any(isinstance(each, CONTAINERS) for each in named)


def _is_for_edges(method: MethodType) -> bool:
    """`add_vertex(name, data=None)` takes two arguments too, and `add_edges(edges)` only one."""
    return "edge" in method.__name__.lower() or not accepts(method, 1)


def _adds_an_edge(method: MethodType) -> bool:
    return _is_for_edges(method) and (accepts(method, 2) or accepts(method, 3))


def _has_row(built: Built, name: Any, row: Row) -> bool:
    """A class need not keep the weights."""
    wanted = {as_key(built.nodes[link]): weight for link, weight in row.items()}
    held = built.table.get(built.nodes[name])
    if not isinstance(held, list) or len(held) != len(wanted):
        return False
    unweighted = dict.fromkeys(wanted)
    return not wanted or any(each in (wanted, unweighted) for each in rows_of(held).values())


def _add_nodes(add_node: MethodType, rows: Rows, built: Built) -> None:
    for name in rows:
        node = add_node(name)
        if node is next(reversed(built.table), name):
            built.nodes[name] = node


def _add_edges(add_edge: MethodType, rows: Rows, built: Built, one_way: bool) -> None:
    """A third parameter is the weight, unless it is a switch such as `directed=True`."""
    third = list(signature(add_edge).parameters.values())[2:3]
    count = 3 if third and type(third[0].default) is not bool else 2
    for name, row in rows.items():
        for link, weight in row.items():
            way_back = built.table.get(built.nodes[link], []) if one_way else []
            length = len(way_back) + (link == name)
            add_edge(*(built.nodes[name], built.nodes[link], weight)[:count])
            del way_back[length:]  # some classes add each link both ways
