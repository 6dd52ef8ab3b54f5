"""Build a graph with the methods of the student's own class, such as `add_node` and `add_edge`."""

import copy
from collections import deque
from types import MethodType
from typing import Any, NamedTuple

from crawllab.watching.limited_call import LimitedCall
from crawllab.watching.student_code import accepts, signature
from crawllab.watching.styles.forms import Rows
from crawllab.watching.styles.places import Place
from crawllab.watching.styles.usage import Usage

_LINES_TO_ADD_ONE = 100  # node or edge, for each that it may have to look through
_MAX_DEPTH = 3  # of a result, such as a pair of tables of paths


class Built(NamedTuple):
    table: dict[Any, Any]  # what the methods have put in the student's dict
    nodes: dict[Any, Any]  # by name: the key that `add_node` made and returned, or else that name


def build(home: Place, usage: Usage, rows: Rows, one_way: bool = True) -> Built | None:
    """Fill an empty `home` in a copy of the object. None if its methods fail."""
    add_node, add_edge = _methods(usage)
    if not add_edge or not isinstance(home.own, dict):
        return None
    built = Built(copy.copy(home.own), {name: name for name in rows})
    built.table.clear()

    def add_all() -> Built | None:
        twin = copy.deepcopy(add_edge.__self__, {id(home.own): built.table})
        if getattr(twin, home.key) is not built.table:
            return None  # all objects of the class share that dict, so we must not fill it
        if add_node:
            _add_nodes(MethodType(add_node.__func__, twin), rows, built)
        _add_edges(MethodType(add_edge.__func__, twin), rows, built, one_way)
        return built

    size = len(rows) + sum(map(len, rows.values()))
    result: Built | None = LimitedCall(_LINES_TO_ADD_ONE * size**2).run(add_all).value
    return result


def rows_after_one_edge(home: Place, usage: Usage) -> dict[Any, Any]:
    """The rows by name, after the student's own `add_edge(0, 1)`. Empty if we cannot tell."""
    table, nodes = build(home, usage, {0: {1: 5}, 1: {}}, one_way=False) or Built({}, {})
    rows: dict[Any, Any] = with_names(table, nodes, depth=1)
    return {} if type(rows.get(0)) is int else rows  # that `add_edge` takes a whole row


def builds_objects(home: Place, usage: Usage) -> bool:
    """Can its class add nodes, and does it make each link a pair or an object in a list?"""
    match rows_after_one_edge(home, usage).get(0):
        case list([link]):
            return type(link) is not int and all(_methods(usage))
    return False


def with_names(value: Any, nodes: dict[Any, Any], depth: int = _MAX_DEPTH) -> Any:
    """The value, with each node's name in place of its object."""
    names = {id(node): name for name, node in nodes.items()}

    def named(part: Any, depth: int) -> Any:
        if depth and isinstance(part, dict):
            return {named(key, 0): named(each, depth - 1) for key, each in part.items()}
        if depth and type(part) in (list, tuple, set, deque):
            return type(part)(named(each, depth - 1) for each in part)
        return names.get(id(part), part)

    return named(value, depth)


def _methods(usage: Usage) -> tuple[MethodType | None, MethodType | None]:
    """The first that takes one node, and the first that takes two."""
    first = {accepts(m, 2) or accepts(m, 3): m for m in reversed(usage.builders())}
    return first.get(False), first.get(True)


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
