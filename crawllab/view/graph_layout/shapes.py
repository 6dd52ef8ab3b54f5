"""Which layouts suit a graph."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import networkx as nx
import numpy as np

from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.forest import Forest
from crawllab.view.graph_layout import trees
from crawllab.view.graph_layout.overlaps import nudged
from crawllab.view.graph_layout.space import Space
from crawllab.view.graph_layout.stress import start_at_top_left, stress_points
from crawllab.view.plane import Points, unit

MAX_SEARCHED = 300  # nodes; a larger graph gets only layouts that take linear time
MAX_GRID = 1000  # nodes of a grid that is known only by its links
MIN_SQUARES = 2
MIN_SQUARES_PER_NODE = 0.25
MAX_GIVEN_STRETCH = 2.5  # stretching keeps rows and columns, which moving nodes apart does not
# A tree with this many more links still reads by levels: one for every four nodes, within limits.
NODES_PER_EXTRA_LINK = 4
FEWEST_EXTRA_LINKS = 3
MOST_EXTRA_LINKS = 8
MAX_FOLDED_PATH = 4  # a path that leads no further from the start, both ways, is drawn as a tree
MAX_SMALL_RING = 12
DENSE = 0.7  # the share of all possible links from which a graph is drawn on a ring
DEEP = 0.25  # a tree's height, as a share of its nodes, from which it is mostly one path

Layout = Callable[[Space], Points]


class Layouts(NamedTuple):
    ranks: list[list[Layout]]  # the clearest first; layouts of one rank are about equally good
    last_resort: Layout  # for dots, which may then touch
    is_grid: bool = False


def suitable_layouts(graph: DrawnGraph, forest: Forest) -> Layouts:
    simple: nx.Graph[int] = nx.empty_graph(len(graph.nodes))
    simple.add_edges_from(link for link in graph.links if link[0] != link[1])
    stress = cache(lambda: stress_points(simple, graph.start))  # slow, and often not needed
    points = _given_points(graph)
    if points is None:
        points = _grid_points(graph, simple, stress)
    if points is not None:
        exact, stretched = _scaled(points, 1), _scaled(points, MAX_GIVEN_STRETCH)
        lengths = [abs(points[a] - points[b]) for a, b in simple.edges]
        if len(lengths) > len(points) and 2 * min(lengths) > max(lengths):
            return Layouts([[exact, stretched]], exact, is_grid=True)
        return Layouts([[exact, stretched], [_nudged(stretched)]], exact)

    if figure := _figure(graph, forest, simple):
        return Layouts([[figure], [_nudged(figure)]], figure)
    radial = partial(trees.radial, forest)
    if len(simple) > MAX_SEARCHED:
        is_deep = forest.height > DEEP * len(simple)
        return Layouts(
            [], partial(trees.snake, forest.preorder(forest.roots)) if is_deep else radial
        )

    def by_stress(space: Space) -> Points:
        is_upright = space.size.height > space.size.width
        return space.fit(1j * stress().conj() if is_upright else stress())

    ranks = [[_nudged(by_stress, clears_links=True)]]
    if _is_nearly_a_tree(simple, forest):
        tidy: list[Layout] = [partial(trees.downward, forest), partial(trees.sideways, forest)]
        ranks = [tidy, [] if forest.roots[1:] else [radial], *ranks]
    return Layouts(ranks, by_stress)


def _scaled(points: Points, stretch: float) -> Layout:
    return lambda space: space.fit(points, stretch)


def _nudged(layout: Layout, clears_links: bool = False) -> Layout:
    return lambda space: nudged(layout(space), space, clears_links)


def _given_points(graph: DrawnGraph) -> Points | None:
    """The user's positions, or else names that are (row, column) of neighbouring cells."""
    positions = graph.drawing.positions if graph.drawing else {}
    if all(node in positions for node in graph.nodes):
        points = np.array([positions[node] for node in graph.nodes], float)
        points /= abs(points).max() or 1  # so that huge or tiny numbers do no harm
        return np.asarray(points @ [1, -1j])  # in networkx, y grows upward
    cells = []
    for node in graph.nodes:
        match node:
            case (int(row), int(column)) if max(abs(row), abs(column)) < 2**31:
                cells.append(complex(column, row))
            case _:
                return None
    is_compact = abs(np.subtract(cells, cells[0])).max() <= len(cells)
    are_short = all(abs(cells[a] - cells[b]) < 2 for a, b in graph.links)
    return np.array(cells) if is_compact and are_short else None


def _grid_points(
    graph: DrawnGraph, simple: nx.Graph[int], stress: Callable[[], Points]
) -> Points | None:
    """A graph is a grid if its drawing stays whole when each link becomes a step along an axis."""
    squares = simple.number_of_edges() - len(simple) + 1  # by Euler's formula
    if squares < max(MIN_SQUARES, MIN_SQUARES_PER_NODE * len(simple)) or len(simple) > MAX_GRID:
        return None
    # Squares that meet only at their corners are a row of diamonds.
    if not nx.is_bipartite(simple) or max(map(len, nx.biconnected_components(simple))) <= 4:
        return None
    sources, targets = np.array(simple.edges).T
    drawn = stress()
    tilt = np.angle((unit(drawn[targets] - drawn[sources]) ** 4).sum()) / 4
    cells = np.zeros(len(simple), complex)
    for near, far in nx.bfs_edges(simple, 0):
        quarter_turns = round((np.angle(drawn[far] - drawn[near]) - tilt) / (np.pi / 2))
        cells[far] = cells[near] + 1j**quarter_turns
    if len(set(cells)) < len(cells) or (abs(cells[sources] - cells[targets]) != 1).any():
        return None
    return start_at_top_left(cells, graph.start)


def _figure(graph: DrawnGraph, forest: Forest, simple: nx.Graph[int]) -> Layout | None:
    """The usual drawing of a path, a cycle, or a complete or complete bipartite graph."""
    if forest.roots[1:] or len(simple) < 3:
        return None
    start = graph.start
    degrees = {degree for _, degree in simple.degree}
    if degrees == {1, 2} and (simple.degree[start] == 1 or forest.height > MAX_FOLDED_PATH):
        end = min([start, *simple], key=simple.degree)
        return partial(trees.snake, list(nx.dfs_preorder_nodes(simple, end)))
    # Drawn by levels, this would be one line of nodes, with links that bend round them.
    if forest.height == len(simple) - 1 < MAX_SMALL_RING:
        return partial(trees.ring, list(forest.parents))
    every_node_leads_on = graph.undirected or len({a for a, _ in graph.links}) == len(simple)
    is_dense = nx.density(simple) >= DENSE and (min(degrees) > 2 or len(simple) > 5)
    if is_dense or (degrees == {2} and every_node_leads_on):
        return partial(trees.ring, list(nx.dfs_preorder_nodes(simple, start)))
    is_on_top = [not simple.has_edge(start, node) for node in simple]
    is_complete = simple.number_of_edges() == sum(is_on_top) * simple.degree[start]
    if min(degrees) > 2 and is_complete and nx.is_bipartite(simple):
        return partial(trees.two_rows, is_on_top)
    return None


def _is_nearly_a_tree(simple: nx.Graph[int], forest: Forest) -> bool:
    allowed = max(len(simple) // NODES_PER_EXTRA_LINK, FEWEST_EXTRA_LINKS)
    return simple.number_of_edges() - len(forest.links) <= min(allowed, MOST_EXTRA_LINKS)
