"""Read a variable as a graph, in every way that makes sense of it.

Code may change its graph, so the variable is read again before each line that uses it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from crawllab.watching.containers import Container
from crawllab.watching.frozen import PLAIN, as_key
from crawllab.watching.objects import (
    CONTAINERS,
    fields,
    is_a,
    is_number,
    is_numpy,
    items_of,
    size_of,
)

Row = dict[Any, Any]  # the weight of the link to each neighbour, or None
Rows = dict[tuple[Any, ...], Row]  # one for each way in which a row might list neighbours
Tables = dict[str, dict[Any, Rows]]  # each node's rows, for each way to read the whole variable

BY_NODE = "a row for each node"
_EDGE_LISTS = {"forward": [(0, 1)], "backward": [(1, 0)], "both ways": [(0, 1), (1, 0)]}
_NO_LINK = 999  # a matrix has 0, -1 or some large number where there is no link
_MAX_EDGE_PARTS = 4
# So many items are read in one run, under each variable's name. A line's first use tells the most.
_MAX_ITEMS_AT_FIRST_USES = 200_000
_MAX_ITEMS_AT_LATER_USES = 20_000
_MIN_ITEMS_IN_A_READ = 50  # a puzzle has thousands of small boards


class GraphHistory:
    """What each variable that could be a graph held, at the steps that used it."""

    def __init__(self) -> None:
        self.versions: dict[Container, list[tuple[int, Tables]]] = defaultdict(list)
        self._uses: set[tuple[Container, object]] = set()
        self._items_read: Counter[tuple[str, int]] = Counter()

    def note(self, container: Container, line: object, step: int) -> None:
        is_first_use = (container, line) not in self._uses
        limit = _MAX_ITEMS_AT_FIRST_USES if is_first_use else _MAX_ITEMS_AT_LATER_USES
        account = container.name, limit
        if self._items_read[account] < limit:
            self._uses.add((container, line))
            items = _items_in_rows(container.live)
            self._items_read[account] += max(container.size + items, _MIN_ITEMS_IN_A_READ)
            if items and self._items_read[account] < limit:
                self.versions[container].append((step, tables_of(container.live)))


def tables_of(live: Any) -> Tables:
    if is_a(live, dict):
        return {BY_NODE: {as_key(key): rows_of(row, key) for key, row in dict.items(live)}}
    if is_a(live, (set, frozenset)):
        return {}
    rows = live.tolist() if is_numpy(live) else list(items_of(live))
    tables = {BY_NODE: {node: rows_of(row, node, len(rows)) for node, row in enumerate(rows)}}
    if rows and all(type(row) in (tuple, list) and len(row) in (2, 3) for row in rows):
        tables |= {name: _edge_list(rows, ends) for name, ends in _EDGE_LISTS.items()}
    return tables


def rows_of(row: Any, node: Any = None, size: int = 0) -> Rows:
    """The neighbours that a node's row or an object lists. `size` is that of a matrix."""
    rows: Rows = defaultdict(dict)
    for shape, neighbour, weight in _listed(row, node, size):
        if neighbour is not None:
            _add(rows[shape], neighbour, weight)
    return rows


def _add(row: Row, neighbour: Any, weight: Any) -> None:
    """Of parallel links, the cheapest stays."""
    key = as_key(neighbour)
    weights: list[Any] = [row.get(key), weight]
    row[key] = min(filter(is_number, weights), default=None)


def _listed(
    row: Any, node: Any = None, size: int = 0, owner: object = None
) -> Iterator[tuple[tuple[Any, ...], Any, Any]]:
    if is_numpy(row):
        row = row.tolist()
    if is_a(row, dict):
        for key, value in dict.items(row):
            yield ("key",), key, dict.get(value, "weight") if is_a(value, dict) else value
            yield ("value",), value, None
    elif _is_collection(row):
        items = list(items_of(row))
        for index, item in enumerate(items):
            if len(items) == size and type(item) in (int, float, bool) and 0 < item < _NO_LINK:
                yield ("index",), index, item
            yield ("item",), item, None
            parts = _edge_parts(item)
            for key, part in parts.items():
                others = [each for name, each in parts.items() if name != key]
                # An object may also list the edges that lead to it. Those are no loops.
                if part is not owner or not _has_other_end(others, owner):
                    yield ("part", key), part, _weight_among(others, node)
    elif type(row) not in PLAIN:
        for name, value in fields(row).items():
            if type(value) is type(row):
                yield ("field", name), value, None
            elif _is_collection(value):
                for shape, neighbour, weight in _listed(value, owner=row):
                    yield ("in", name, *shape), neighbour, weight


def _has_other_end(parts: list[Any], node: object) -> bool:
    return any(type(part) is type(node) and part is not node for part in parts)


def _weight_among(parts: list[Any], node: Any) -> Any:
    """The only number beside the neighbour. Of several, we cannot tell which is the weight."""
    numbers = list(filter(is_number, parts))
    if len(numbers) > 1 and node in numbers:  # as in (node, neighbour, weight)
        numbers.remove(node)
    return numbers[0] if len(numbers) == 1 else None


def _is_collection(value: Any) -> bool:
    return is_a(value, (*CONTAINERS, tuple))


def _edge_parts(item: Any) -> dict[Any, Any]:
    """The parts of `("B", 3)`, or of an object such as an Edge."""
    if type(item) in PLAIN:
        return {}
    if is_a(item, (tuple, list)):
        parts: dict[Any, Any] = dict(enumerate(items_of(item)))
    else:
        parts = dict(dict.items(item)) if is_a(item, dict) else fields(item)
    return parts if len(parts) <= _MAX_EDGE_PARTS else {}


def _items_in_rows(live: Any) -> int:
    """About how much work it is to read it. 0 if it has no rows."""
    if is_numpy(live):
        return int(live.size) if live.ndim == 2 else 0
    rows = dict.values(live) if is_a(live, dict) else items_of(live)
    return sum(
        size_of(row) if _is_collection(row) else _MAX_EDGE_PARTS
        for row in rows
        if type(row) not in PLAIN
    )


def _edge_list(edges: list[Any], ends: list[tuple[int, int]]) -> dict[Any, Rows]:
    """Each edge is (from, to) or (from, to, weight)."""
    table: dict[Any, Rows] = defaultdict(lambda: {("edge",): {}})
    for edge in edges:
        for tail, head in ends:
            weight = edge[2] if len(edge) == 3 else None
            _add(table[as_key(edge[tail])][("edge",)], edge[head], weight)
    return dict(table)
