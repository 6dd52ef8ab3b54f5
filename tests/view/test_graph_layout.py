"""Where a graph's nodes and links are drawn."""

import math
import random
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from sweeps import sample

import crawllab as cl
from crawllab.graphs import fixture_names
from crawllab.view.diagram import BADGE_HEIGHT, BADGE_PADDING
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.graph_layout import build_diagram
from crawllab.view.labels import width
from crawllab.view.rooms import rooms

ROUNDING = 0.2


def draw(graph, start=None, **options):
    return cl.bfs(graph, start, **options).scene().diagram


def places(diagram):
    """Each drawn node's centre, by its full name."""
    return {name: node[:2] for name, node in zip(diagram.names, diagram.nodes, strict=False)}


def outside(node, x, y):
    """How far a point is outside a pill."""
    across = max(abs(x - node.x) - (node.width - node.height) / 2, 0)
    return math.hypot(across, y - node.y) - node.height / 2


def trail(link):
    """Points along a link, without its arrowhead."""
    shaft = link.path.split("M")[1].replace("L", "").replace("Q", "")
    points = np.array(shaft.split(), dtype=float).reshape(-1, 2)
    t = np.linspace(0, 1, 21)[:, None]
    if len(points) == 2:
        return (1 - t) * points[0] + t * points[1]
    pieces = zip(points[::2], points[1::2], points[2::2], strict=False)
    return np.vstack([(1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for a, b, c in pieces])


def assert_readable(diagram):
    left, top, wide, high = diagram.bounds
    graph = nx.empty_graph(1, nx.Graph if diagram.undirected else nx.DiGraph)
    graph.add_edges_from(link[:2] for link in diagram.links)
    last_visit = len(nx.descendants(graph, 0)) + 1
    texts = []
    for node, text in zip(diagram.nodes, diagram.labels, strict=False):
        assert left <= node.x - node.width / 2 and node.x + node.width / 2 <= left + wide
        assert top <= node.y - node.height / 2 and node.y + node.height / 2 <= top + high
        if diagram.style == "named":
            assert width(text, diagram.font) < node.width
            texts.append((node.x, node.y, width(text, diagram.font), diagram.font))
        if diagram.has_badges:
            badge = width(str(last_visit), 13, bold=True) + BADGE_PADDING
            texts.append((node.badge_x, node.badge_y, badge, BADGE_HEIGHT))
    assert diagram.font >= 13
    for (ax, ay, aw, ah), (bx, by, bw, bh) in combinations(texts, 2):
        assert max(abs(ax - bx) - (aw + bw) / 2, abs(ay - by) - (ah + bh) / 2) > -ROUNDING
    for a, b in combinations(diagram.nodes, 2):
        grown = a._replace(width=a.width + b.width, height=a.height + b.height)
        assert outside(grown, b.x, b.y) > 0
    for link in diagram.links:
        assert all(left <= x <= left + wide and top <= y <= top + high for x, y in trail(link))


def assert_links_are_clear(diagram):
    for link in diagram.links:
        others = [node for i, node in enumerate(diagram.nodes) if i not in link[:2]]
        assert all(outside(node, *point) > 0 for point in trail(link) for node in others)
        if not diagram.undirected:
            assert link.path.count("M") == 3  # the line, and two barbs
            assert 0 < outside(diagram.nodes[link.target], *trail(link)[-1]) < 4


def assert_has_every_link(diagram, graph):
    pair = frozenset if diagram.undirected else tuple
    drawn = [pair(diagram.names[end] for end in link[:2]) for link in diagram.links]
    assert len(drawn) == graph.number_of_edges()
    assert set(drawn) == {pair(map(str, edge)) for edge in graph.edges}
    assert not any(link.hidden for link in diagram.links) and not diagram.note


WELL_KNOWN = {
    "karate": nx.karate_club_graph(),
    "petersen": nx.petersen_graph(),
    "K6": nx.complete_graph(6),
    "K14": nx.complete_graph(14),
    "K3,3": nx.complete_bipartite_graph(3, 3),
    "grid": nx.grid_2d_graph(10, 10),
    "path": nx.path_graph(80),
    "star": nx.star_graph(40),
    "tree": nx.balanced_tree(3, 3),
    "florence": nx.florentine_families_graph(),
    "chapters": nx.cycle_graph([f"Chapter {n}" for n in range(25)], nx.DiGraph),
    "loops": nx.DiGraph({"A": "AB", "B": "ABC", "C": "DA", "D": "DC"}),
    "parts": nx.disjoint_union_all([nx.wheel_graph(7), nx.cycle_graph(5), nx.empty_graph(3)]),
    "long names": nx.star_graph([f"Notes for week {n} of the autumn term" for n in range(9)]),
    "one node": nx.empty_graph(1),
    **{f"random {nodes}": cl.random_graph(nodes, seed=nodes) for nodes in range(6, 21, 2)},
}


@pytest.mark.parametrize("name", WELL_KNOWN)
def test_a_well_known_graph_has_all_its_names_and_links(name):
    diagram = draw(WELL_KNOWN[name])
    assert diagram.style == "named"
    assert_readable(diagram)
    assert_links_are_clear(diagram)
    assert_has_every_link(diagram, WELL_KNOWN[name])


@pytest.mark.parametrize("runs", [1, 2, 3])
@pytest.mark.parametrize("name", sorted(set(fixture_names()) - {"python-docs"}))
def test_a_fixture_fits_its_room_alone_and_compared(name, runs):
    traces = [cl.bfs(name).trace] * runs
    diagram = build_diagram(DrawnGraph(traces))
    assert diagram.style == "named" and (diagram.has_badges or runs > 1)
    assert diagram.bounds[2:] == rooms(traces)[0]
    assert_readable(diagram)
    assert_links_are_clear(diagram)


@pytest.mark.parametrize("seed", sample(range(20), every=4))
def test_any_graph_is_drawn_whole_and_without_overlaps(seed):
    rng = random.Random(seed)
    nodes = rng.randint(2, 60)
    graph = nx.gnm_random_graph(nodes, rng.randint(0, 3 * nodes), seed, directed=seed % 2)
    graph.add_edges_from((node, node) for node in rng.sample(range(nodes), seed % 3))
    graph = nx.relabel_nodes(graph, lambda node: "w" * rng.randint(0, seed) + str(node))
    diagram = draw(graph)
    assert_readable(diagram)
    assert_has_every_link(diagram, graph)


def test_a_graph_looks_the_same_every_time():
    assert draw(nx.karate_club_graph()) == draw(nx.karate_club_graph())


def test_past_the_limit_a_tree_is_drawn_and_the_rest_is_counted():
    diagram = draw(nx.complete_graph(40))
    assert len(diagram.links) == 39
    assert diagram.note == "741 of 780 links left out"


def test_a_function_is_drawn_as_a_graph():
    graph = nx.petersen_graph().to_directed()
    assert_has_every_link(draw(lambda node: list(graph[node]), 0), graph)


@pytest.mark.parametrize("seed", range(5))
def test_a_tree_has_a_level_for_each_depth(seed):
    tree = nx.random_labeled_tree(14, seed=seed)
    drawn = places(draw(tree, 0))
    levels = [{drawn[str(node)] for node in layer} for layer in nx.bfs_layers(tree, 0)]
    rows, columns = ([{point[axis] for point in level} for level in levels] for axis in (1, 0))
    assert all(len(row) == 1 for row in rows) or all(len(column) == 1 for column in columns)


def test_a_ring_is_round():
    distances = [math.hypot(*point) for point in places(draw(nx.cycle_graph(8))).values()]
    assert max(distances) - min(distances) < 1


@pytest.mark.parametrize("size", [(2, 3), (5, 5), (4, 9), (10, 10), (30, 30)])
def test_a_grid_is_upright_whatever_its_nodes_are_called(size):
    grid = nx.grid_2d_graph(*size)
    if min(size) >= 10:
        grid.remove_nodes_from((row, 4) for row in range(2, 7))  # a wall
    rng = random.Random(0)
    names = dict(zip(grid, rng.sample(range(len(grid)), len(grid)), strict=True))
    shuffled = nx.Graph(rng.sample(list(nx.relabel_nodes(grid, names).edges), grid.size()))
    diagram = draw(shuffled)
    drawn = places(diagram)
    assert_has_every_link(diagram, shuffled)
    assert {len({point[axis] for point in drawn.values()}) for axis in (0, 1)} == set(size)
    for row in range(size[0]):
        xs, ys = zip(*(drawn[str(names[cell])] for cell in grid if cell[0] == row), strict=True)
        assert len(set(xs)) == 1 or len(set(ys)) == 1


def test_a_maze_is_drawn_by_row_and_column():
    maze = nx.dfs_tree(nx.grid_2d_graph(4, 5), (1, 2))
    drawn = places(draw(maze))
    xs, ys = (sorted({point[axis] for point in drawn.values()}) for axis in (0, 1))
    assert all(drawn[str((row, column))] == (xs[column], ys[row]) for row, column in maze)


@pytest.mark.parametrize(("nodes", "unit"), [(5, 1), (8, 1e-12), (8, 1e300), (400, 1)])
def test_given_positions_are_kept_up_to_scale_with_y_upward(nodes, unit):
    graph = nx.path_graph(nodes)
    given = np.array(list(nx.spiral_layout(graph, equidistant=True, resolution=0.9).values()))
    nx.set_node_attributes(graph, dict(enumerate(given * unit)), "pos")
    drawn = np.array(list(places(draw(graph)).values()))
    scale = np.ptp(drawn[:, 0]) / np.ptp(given[:, 0])
    assert drawn - drawn[0] == pytest.approx((given - given[0]) * (scale, -scale), abs=0.5)


def test_nodes_on_one_spot_are_parted_and_the_others_stay():
    graph = nx.path_graph(6)
    given = [(0, 0), (0, 0), (2, 2), (2.001, 2), (4, 0), (6, 4)]
    nx.set_node_attributes(graph, dict(enumerate(given)), "pos")
    diagram = draw(graph)
    assert diagram.style == "named"
    assert_readable(diagram)
    a, _, b, _, c, d = diagram.nodes
    assert a.x < b.x < c.x < d.x and d.y < b.y < c.y


def test_the_start_of_a_fixture_is_at_the_top():
    for name in ["diamond", "shortcut", "loops", "ring", "orphans", "islands"]:
        nodes = draw(name).nodes
        assert nodes[0].y == min(node.y for node in nodes)


def test_a_run_saved_when_y_grew_downward_is_still_upright():
    drawn = places(
        cl.load(Path(__file__).parents[1] / "release/0.1.0/runs/stack.json").scene().diagram
    )
    assert drawn["A"][1] < drawn["B"][1] < drawn["D"][1]


def test_the_links_of_a_part_that_was_never_reached_are_counted():
    diagram = draw(nx.path_graph(5_000), max_pages=10)
    assert diagram.note == "4,989 of 4,999 links left out"


@pytest.mark.parametrize("graph", [nx.grid_2d_graph(20, 20), nx.circular_ladder_graph(60)])
def test_a_graph_is_drawn_whole_however_little_was_visited(graph):
    diagram = cl.bfs(graph, max_pages=5).scene().diagram
    assert len(diagram.nodes) == len(graph)
    assert sum(not link.hidden for link in diagram.links) == graph.number_of_edges()


def test_diamonds_in_a_row_stand_in_levels_and_are_no_grid():
    diamonds = cl.graph("A -> B, C; B -> D; C -> D; D -> E, F; E -> G; F -> G")
    diagram = cl.bfs(diamonds).scene().diagram
    places = dict(zip(diagram.names, diagram.nodes, strict=True))
    assert places["B"].x == places["C"].x or places["B"].y == places["C"].y
