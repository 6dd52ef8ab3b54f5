"""What a search moves in: a graph, linked objects, a grid, or states that it makes as it goes.

A variable is the search's graph only if every push follows one of its links.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from crawllab.pages import Node
from crawllab.trace import Drawing, Maze
from crawllab.watching.adjacency import BY_NODE, Row, Rows, Tables, rows_of
from crawllab.watching.containers import Container, Ordered
from crawllab.watching.frozen import PLAIN, Record, as_key, freeze
from crawllab.watching.objects import fields, is_number
from crawllab.watching.values import value_text

Link = tuple[Any, Any]
Cell = tuple[int, int]

_MAX_STRIDE = 2  # a knight's
_MAX_KINDS_OF_CELL = 5
_MAX_NAME_PARTS = 4
_MAX_OBJECTS = 100_000
_NEGATIVE = "A weight is negative, so no weights or costs are shown."
_CHANGING = "The numbers on the links change, so no weights or costs are shown."


@dataclass
class World:
    nodes: Mapping[Any, Node]  # the node in the picture, for each value that stands for one
    drawing: Drawing | None = None  # states have none, as they are not known until they are found
    container: Container | None = None
    cells: dict[int, dict[Cell, str]] = field(default_factory=dict)  # what a grid holds, by step
    weight_problem: str = ""
    budget: int | None = None  # of visits, if the usual one does not suit it


def graph_world(
    held: Container, versions: list[Tables], links: set[Link], values: list[Any], is_indexed: bool
) -> World | None:
    """The graph as the search met it. The last of the `versions` is from the end of the run.

    A list has a row for each node only if the code looks nodes up in it.
    """
    for way in dict.fromkeys(way for version in versions for way in version):
        if is_indexed or way != BY_NODE:
            tables = [version.get(way, {}) for version in versions]
            if world := _world_of_tables(held, tables, links, values):
                return world
    return None


def _world_of_tables(
    held: Container, tables: list[dict[Any, Rows]], links: set[Link], values: list[Any]
) -> World | None:
    """If a node gains links during the search, the graph only tells what the nodes are."""
    *during, at_end = tables
    table = _rows_as_met(tables, set(values))
    shapes = _shapes_of(links, table.get)
    if not shapes:
        return World(names_of(values), None, held) if _shapes_of(links, at_end.get) else None
    graph = {node: _merged(rows, shapes) for node, rows in table.items()}
    weights = _weights_in(during, shapes)
    if any(end not in graph[node] for node, end in weights if node in graph):
        return World(names_of(values), None, held)
    if isinstance(held, Ordered):
        graph = _without_spare_rows(graph, values)
    if all(len(each) == 1 for each in weights.values()):
        return _drawn_world(graph, values, held)
    unweighted = {node: dict.fromkeys(row) for node, row in graph.items()}
    return replace(_drawn_world(unweighted, values, held), weight_problem=_CHANGING)


def linked_objects(links: set[Link], values: list[Any]) -> World | None:
    if not all(isinstance(node, Record) for link in links for node in link):
        return None
    shapes = _shapes_of(links, lambda node: rows_of(node.source))
    graph: dict[Any, Row] = {}
    found = list(dict.fromkeys(values))
    for node in found if shapes else ():
        if node not in graph and isinstance(node, Record) and len(graph) < _MAX_OBJECTS:
            graph[node] = _merged(rows_of(node.source), shapes)
            found.extend(graph[node])
    if not graph:
        return None
    world = _drawn_world(graph, values)
    if world.drawing and len(shapes) == 2 and shapes[0][0] == "field":
        places = _binary_tree_places(graph, [name for _, name in shapes])
        positions = {world.nodes[node]: place for node, place in places.items()}
        world.drawing = world.drawing._replace(positions=positions)
    return world


def grid_world(
    grid: Container, links: set[Link], values: list[Any], looks_up: Callable[[Any, int], bool]
) -> World | None:
    """`looks_up` tells whether the code indexed the grid with a value, read in an order."""
    if not isinstance(grid, Ordered) or not grid.cells or not all(map(_is_pair, values)):
        return None
    for (row, column), (other_row, other_column) in links:
        strides = abs(row - other_row), abs(column - other_column)
        if min(strides) and max(strides) > _MAX_STRIDE:
            return None
    first = {(r, c): cell for r, row in enumerate(grid.cells) for c, cell in enumerate(row)}
    writes = [write for write in grid.writes if write.key in first]
    first.update((write.key, write.old) for write in reversed(writes))
    expanded = {parent for parent, _ in links}

    def misfit(order: int) -> tuple[int, int, int]:
        """Entries may be (x, y). Read the right way, the cells are inside, and are alike."""
        cells = {cell[::order] for cell in expanded}
        looks = sum(looks_up(cell, order) for cell in expanded)
        kinds = {first.get(child[::order]) for _, child in links if child in expanded}
        return len(cells - first.keys()), -looks, len(kinds)

    order = min((1, -1), key=misfit)
    unseen = [cell for cell in expanded if not looks_up(cell, order)]
    if misfit(order)[0] or len(unseen) > min(len(expanded) - 1, (len(expanded) + 1) // 2):
        return None
    nodes = {value: value[::order] for value in values if value[::order] in first}
    drawing = Drawing(
        dict.fromkeys(first, ()), {}, maze=Maze(len(grid.cells), len(grid.cells[0]), {})
    )
    cells: dict[int, dict[Cell, str]] = defaultdict(dict)
    cells[0] = {cell: value_text(value) for cell, value in first.items()}
    for write in writes:
        cells[write.step][write.key] = value_text(write.new)
    return World(nodes, drawing, grid, cells)


def with_walls(world: World, step: int, starts: set[Node], visited: set[Node]) -> Drawing:
    """A grid, less the cells of any kind that the search never steps onto. It begins at `step`."""
    assert world.drawing
    held: dict[Any, str] = {}
    for changed in sorted(world.cells):
        if changed <= step:
            held.update(world.cells[changed])
    kinds = Counter(held.values())
    entered = {held[cell] for cell in visited - starts}
    walls = {kind for kind, count in kinds.items() if count > 1} - entered
    if len(kinds) > _MAX_KINDS_OF_CELL:  # these are heights or letters
        walls = set()
    floor = [cell for cell, kind in held.items() if cell in visited or kind not in walls]
    return world.drawing._replace(links=dict.fromkeys(floor, ()))


def _is_pair(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int


def _shapes_of(links: set[Link], rows_at: Callable[[Any], Rows | None]) -> list[tuple[Any, ...]]:
    """The ways of listing neighbours under which all these are links. Empty if there are none."""
    explained: Counter[tuple[Any, ...]] = Counter()
    pointers: dict[tuple[Any, ...], None] = {}  # such as `left` and `right`, which go together
    backward: set[tuple[Any, ...]] = set()
    for parent, child in links:
        rows = rows_at(parent) or {}
        fitting = [shape for shape, row in rows.items() if child in row]
        if not fitting:
            return []
        explained.update(fitting)
        pointers.update(dict.fromkeys(shape for shape in rows if shape[0] == "field"))
        if pointers:
            childs_rows = rows_at(child) or {}
            backward.update(shape for shape, row in childs_rows.items() if parent in row)
    for shape, count in explained.items():
        if count == len(links) and shape[0] != "field":
            return [shape]
    shapes = [shape for shape in pointers if shape in explained or shape not in backward]
    return shapes if explained.keys() & shapes else []


def _merged(rows: Rows, shapes: list[tuple[Any, ...]]) -> Row:
    return {node: rows[shape][node] for shape in rows if shape in shapes for node in rows[shape]}


def _rows_as_met(tables: list[dict[Any, Rows]], found: set[Any]) -> dict[Any, Rows]:
    """A search may write down a node's row only when it gets there."""
    met = dict(tables[0])
    for table in tables:
        met |= {node: rows for node, rows in table.items() if node in found and node not in met}
    return met


def _weights_in(
    tables: list[dict[Any, Rows]], shapes: list[tuple[Any, ...]]
) -> dict[Link, set[Any]]:
    """The weights that each link has in these versions of a graph."""
    weights: dict[Link, set[Any]] = defaultdict(set)
    for table in tables:
        for node, rows in table.items():
            for end, weight in _merged(rows, shapes).items():
                weights[node, end].add(weight)
    return weights


def _without_spare_rows(graph: dict[Any, Row], values: list[Any]) -> dict[Any, Row]:
    """People number nodes from 1, and make room for more nodes than they have."""
    used = {*values, *(node for node in graph if graph[node])}.union(*graph.values())
    numbers = [node for node in used if type(node) is int] or [0]
    return {n: row for n, row in graph.items() if n in used or min(numbers) < n < max(numbers)}


def _drawn_world(graph: dict[Any, Row], values: list[Any], held: Container | None = None) -> World:
    ends = [end for row in graph.values() for end in row]
    names = names_of([*graph, *ends, *values])
    rows = {
        name: {names[end]: weight for end, weight in graph.get(node, {}).items()}
        for node, name in names.items()
    }
    weights = [weight for row in rows.values() for weight in row.values()]
    is_weighted = all(is_number(each) and each >= 0 for each in weights) and set(weights) != {1}
    drawing = Drawing(
        links={node: tuple(row) for node, row in rows.items()},
        positions={},
        undirected=all(
            rows[end].get(node, ...) == weight if is_weighted else node in rows[end]
            for node, row in rows.items()
            for end, weight in row.items()
        ),
        weights=rows if is_weighted else None,
    )
    is_negative = all(map(is_number, weights)) and min(weights, default=0) < 0
    return World(names, drawing, held, weight_problem=_NEGATIVE if is_negative else "")


def names_of(values: list[Any]) -> dict[Any, Node]:
    """A plain value is its own name. An object is known by its first field, such as `val`,
    as that was when the search met it."""
    values = list(dict.fromkeys(values))
    objects = {v: v.fields or freeze(v.source).fields for v in values if isinstance(v, Record)}
    # A start may have 0 where the others point to their parent.
    pointers = {key for each in objects.values() for key in each if isinstance(each[key], Record)}
    held = {
        value: [part for key, part in each.items() if _can_name(part) and key not in pointers]
        for value, each in objects.items()
    }
    width = _fields_needed(list(held.values()))
    names: dict[Any, Node] = {}
    count: Counter[Node] = Counter()
    for value in values:
        name = value
        if value in held:
            name = tuple(held[value][:width]) if width > 1 else next(iter(held[value]), "•")
        elif type(value) is tuple and not _is_plain(value):
            name = value_text(_thawed(value))
        count[name] += 1
        names[value] = name if count[name] == 1 else f"{value_text(name)} ({count[name]})"
    return names


def _fields_needed(objects: list[list[Any]]) -> int:
    """One field is enough for a tree. A cell needs two, and a puzzle's state may need more."""
    widths = range(1, _MAX_NAME_PARTS + 1)
    counts = [len({tuple(each[:width]) for each in objects}) for width in widths]
    return counts.index(max(counts)) + 1 if max(counts) >= 2 * counts[0] else 1


def _thawed(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_thawed, value))
    return value.source if isinstance(value, Record) else value


def _can_name(value: Any) -> bool:
    return value not in (None, ()) and type(value) is not bool and _is_plain(value)


def _is_plain(value: Any) -> bool:
    return all(map(_is_plain, value)) if type(value) is tuple else type(value) in PLAIN


def _binary_tree_places(graph: dict[Any, Row], sides: list[str]) -> dict[Any, tuple[float, float]]:
    """In order from left to right, so that an only child shows which side it is on."""
    children = [child for row in graph.values() for child in row]
    if len(set(children)) < len(children):
        return {}
    roots = graph.keys() - set(children)
    order = [name for name in fields(next(iter(graph)).source) if name in sides]
    order.sort(key=lambda name: "right" in name.lower())  # a class may set its right child first
    places: dict[Any, tuple[float, float]] = {}
    met = {node: node for node in graph}  # as the search met it
    todo = [(node, 0, False) for node in reversed(graph) if node in roots]
    while todo:
        node, depth, is_due = todo.pop()
        if is_due:
            places[node] = len(places), -2 * depth
            continue
        left, right = (as_key(fields(node.source).get(side)) for side in order)
        if [met[node].fields.get(side) for side in order] == [
            right,
            left,
        ]:  # it has been mirrored since
            left, right = right, left
        parts = [(right, depth + 1, False), (node, depth, True), (left, depth + 1, False)]
        todo += [part for part in parts if part[0] in graph]
    return places if len(places) == len(graph) else {}
