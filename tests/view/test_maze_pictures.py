import io

import networkx as nx
import pytest
from PIL import Image, ImageColor
from scenes import figures

import crawllab as cl
from crawllab.view import fragment, pictures
from crawllab.view.palette import FLOOR, WALL


def search(graph, start, goal):
    paths = [[start]]
    seen = {start}
    for path in paths:
        if path[-1] == goal:
            return path
        for cell in graph[path[-1]]:
            if cell not in seen:
                seen.add(cell)
                paths.append([*path, cell])
    return None


@pytest.mark.parametrize("name", ["rooms", "swamp"])
def test_each_frontier_finds_another_path_in_a_built_in_maze(name):
    maze = cl.maze(name)
    ends = maze.graph["start"], maze.graph["goal"]
    runs = cl.bfs(maze), cl.dfs(maze), cl.dijkstra(maze)
    assert len({len(run.path) for run in runs}) == 3
    queue, _, heap = (run.captions.by_line[-1] for run in cl.compare(*runs).scene().runs)
    assert f"Path: {nx.shortest_path_length(maze, *ends)} steps" in queue
    assert heap.endswith(f"cost {nx.dijkstra_path_length(maze, *ends)}")


@pytest.mark.parametrize(
    ("lines", "budget", "score"),
    [
        (["S.#G"], None, "2 visits\nNo path to the goal"),
        (["S..G"], 2, "2 visits\nStopped early"),
        (["S"], None, "1 visit\nFinished"),
    ],
)
def test_a_score_says_why_there_is_no_path(lines, budget, score):
    run = cl.bfs(cl.maze(lines), max_pages=budget)
    scene = cl.compare(run, run).scene()
    assert scene.runs[0].captions.by_line[-1] == score
    assert pictures.png(scene)


def test_a_still_has_as_much_wall_as_the_maze():
    scene = cl.bfs(cl.maze(["S.##....", "..##....", "..##...G"])).scene(0)
    still = Image.open(io.BytesIO(pictures.png(scene))).convert("RGB")
    pixels = {colour: number for number, colour in still.getcolors()}
    wall = pixels[ImageColor.getrgb(WALL)]
    floor = max(
        number
        for colour, number in pixels.items()
        if colour == pytest.approx(ImageColor.getrgb(FLOOR), abs=9)
    )
    assert wall / floor == pytest.approx(6 / 16.3, rel=0.1)  # S and G cover most of two cells


def test_three_large_mazes_fit_in_a_cell():
    maze = cl.maze(["S" + "." * 59, *["." * 60] * 38, "." * 59 + "G"])
    scene = cl.compare(cl.bfs(maze), cl.traverse(maze), cl.dijkstra(maze)).scene()
    assert len(fragment(scene)) < 2_000_000


def test_a_watched_search_looks_for_the_goal_of_the_maze():
    scene = cl.watch(search, cl.maze(["S#G", "..."])).scene()
    name_at = {box.centre: name for box, name in zip(scene.diagram.nodes, scene.names, strict=True)}
    way = figures(scene.runs[0].picture, "way", scene.last_step)[-1].shape
    route = [name_at[point] for point in way.points]
    assert route == ["(0, 0)", "(1, 0)", "(1, 1)", "(1, 2)", "(0, 2)"]


def test_a_maze_with_a_node_that_is_no_cell_is_drawn_as_a_graph():
    maze = cl.maze(["S.G"])
    maze.add_edge((0, 1), "cellar")
    assert cl.bfs(maze).scene().diagram.style == "named"


def test_every_start_has_its_letter():
    run = cl.bfs(cl.maze(["S..", "..."]), starts=[(1, 0), (0, 2)])
    assert [each.text for each in figures(run.scene().runs[0].picture, "ends", 0)] == ["S", "S"]


def test_the_lit_way_of_a_recursion_is_its_call_stack():
    run = cl.dfs(cl.maze(["S..", "..."]), recursive=True)
    scene = run.scene().runs[0]
    for step in range(len(run.trace.events)):
        ways = [
            each
            for each in figures(scene.picture, "way", step)
            if each and each.look == "way so far"
        ]
        joint, length = ways[0].shape.end if ways else None, 0
        while joint is not None:
            joint, length = scene.picture.tree[joint].parent, length + 1
        assert length == len(scene.rows[0].chips_at(step))
