"""A maze is drawn as a grid. Its floor cells are the nodes, and whatever they leave is wall."""

from collections import Counter, defaultdict
from typing import cast

from crawllab.trace import Maze
from crawllab.view.diagram import Diagram
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.geometry import Area, Box, Line, Way
from crawllab.view.graph_picture import node_looks
from crawllab.view.labels import printable, width
from crawllab.view.marks import MIN_FONT, Figure, Joint, Layer, Mark, Picture, fixed, moving
from crawllab.view.replay import Replay
from crawllab.view.rooms import maze_rooms
from crawllab.view.timeline import Timeline

Cell = tuple[int, int]

# The side of a cell, in pixels.
MAX_CELL = 64
ROOMY_CELL = 12  # a maze with smaller cells takes the code's room too, if that helps
MIN_CELL_FOR_DIGITS = 22
MIN_CELL_FOR_TREE = 8
FULL_CELL = 15  # lines have the width of their look in cells of this side
CELL_PADDING = 2
CELL_OUTLINE = 0.3  # times that of a node
# Shares of a cell's side. Mud is a disc that grows with its cost.
MUD_SIZE = 0.26
MUD_SIZE_PER_COST = 0.052
END_SIZE = 0.84
TEXT_SIZE = 0.3
MIN_DISC = 17  # pixels, for one with a letter or a digit in it


def build_maze_diagram(graph: DrawnGraph, maze: Maze) -> Diagram:
    sides = [
        min(room.width / maze.columns, room.height / maze.rows, MAX_CELL)
        for room in maze_rooms(graph.traces)
    ]
    side = sides[0] if sides[0] >= ROOMY_CELL else max(sides)
    return Diagram(
        style="maze",
        bounds=Area(0, 0, maze.columns * side, maze.rows * side),
        nodes=[_square(cell, side) for cell in cast("list[Cell]", graph.nodes)],
        labels=graph.labels,
        wide=side != sides[0],
    )


def _square(cell: Cell, side: float) -> Box:
    row, column = cell
    return Box((column + 0.5) * side, (row + 0.5) * side, side, side, is_round=False)


def describe_maze(replay: Replay, graph: DrawnGraph, diagram: Diagram, maze: Maze) -> Picture:
    trace, squares = replay.trace, diagram.nodes
    side = squares[0].width
    weight = side / FULL_CELL
    costs = {graph.drawn[cell]: n for cell, n in maze.costs.items() if n != 1 and graph.has(cell)}
    cells = []
    for node, looks in enumerate(node_looks(replay, graph)):
        floor = "muddy floor" if node in costs else "floor"
        looks = {
            step: floor if look in ("unseen", "plain") else look for step, look in looks.items()
        }
        cells.append(Mark({step: Figure(squares[node], look) for step, look in looks.items()}))
    _, _, across, down = diagram.bounds
    ground = Box(across / 2, down / 2, across, down, is_round=False)
    has_walls = len(squares) < maze.rows * maze.columns
    wall = "shut" if trace.cells else "wall"  # what a student's dark cells mean is theirs to say
    if trace.kind == "cycles":  # its finished cells are black
        wall = "brick"
    current = {
        step: squares[graph.drawn[page]] if graph.has(page) else None
        for step, (page, _) in replay.current.items()
    }
    tree, branches, ways = _search_tree(replay, graph, diagram)
    mud = fixed(
        "mud", [_mud(squares[node], cost) for node, cost in costs.items()], MIN_FONT, weight / 2
    )
    way = Layer("way", ways, weight=weight)
    texts = _cell_texts(replay, side, has_walls)
    ends = dict.fromkeys(() if texts.marks else trace.starts, "S") | {trace.goal: "G"}
    discs = [
        Figure(_disc(squares[graph.drawn[cell]], max(END_SIZE * side, MIN_DISC)), "end", letter)
        for cell, letter in ends.items()
        if graph.has(cell)
    ]
    layers = [
        fixed("ground", [Figure(ground, wall if has_walls else "floor")]),
        Layer("nodes", cells, weight=CELL_OUTLINE),
        Layer("branches", branches if side >= MIN_CELL_FOR_TREE else [], weight=weight),
        Layer("spotlight", [moving(current, "active")], weight=min(weight, 2) * 0.7),
        *([way, mud] if side >= MIN_CELL_FOR_DIGITS else [mud, way]),  # no digit is covered
        texts,
        fixed("ends", discs, max(MIN_FONT, side / 2)),
    ]
    return Picture(diagram.bounds, layers, tree)


def _disc(square: Box, size: float) -> Box:
    return Box(square.x, square.y, size, size)


def _mud(square: Box, cost: int) -> Figure:
    size = square.width * (MUD_SIZE + MUD_SIZE_PER_COST * cost)
    if square.width < MIN_CELL_FOR_DIGITS:
        return Figure(_disc(square, size), "mud")
    return Figure(_disc(square, max(size, MIN_DISC)), "mud", str(cost))


def _search_tree(
    replay: Replay, graph: DrawnGraph, diagram: Diagram
) -> tuple[list[Joint], list[Mark], list[Mark]]:
    """Its points, its branches, and a lit way: to the latest visit, and in the end to the goal."""
    centres = {node: box.centre for node, box in zip(graph.nodes, diagram.nodes, strict=True)}
    branches = []
    for (parent, node), looks in replay.link_states.items():
        line = Line((centres[parent], centres[node]))
        shapes = {step: line if look in ("used", "path") else None for step, look in looks.items()}
        branches.append(moving(shapes, "branch"))
    # Code that backtracks comes to one cell by several ways, so each visit has its own point.
    tree: list[Joint] = []
    joints: dict[tuple[object, int], int] = {}  # the latest visit to a cell, at each depth
    so_far: Timeline = {}
    end = replay.goal_step
    for step, (kind, entry, *_) in enumerate(replay.trace.events[:end]):
        place = entry.node, entry.depth
        if kind == "visit":
            tree.append(Joint(centres[entry.node], joints.get((entry.parent, entry.depth - 1))))
            joints[place] = len(tree) - 1
        goes_back = kind == "line" and replay.trace.kind == "watched"  # as when a call returns
        if (kind == "visit" or goes_back) and place in joints:
            so_far[step] = Way(joints[place])
        elif kind == "finish" and entry.parent is not None:
            so_far[step] = Way(joints[entry.parent, entry.depth - 1])
        elif kind in ("aside", "finish"):
            so_far[step] = None
    so_far[end] = None
    path = tuple(centres[node] for node in replay.path_to_goal)
    route = {end: Line(path) if path else None}
    ways = [moving(so_far, "way so far edge"), moving(so_far, "way so far")]
    return tree, branches, [*ways, moving(route, "way edge"), moving(route, "way")]


def _cell_texts(replay: Replay, side: float, has_walls: bool) -> Layer:
    """What a student's own grid holds, if it all fits. True and False are told by the walls."""
    timelines: dict[Cell, Timeline] = defaultdict(dict)
    font = max(MIN_FONT, side * TEXT_SIZE)
    texts = set()
    plain = []
    if has_walls and side < MIN_CELL_FOR_DIGITS:  # the marks of wall and floor would hide colours
        first = next(iter(replay.trace.cells.values()), {})
        plain = [value for value, _ in Counter(first.values()).most_common(2)]
    for step, cells in replay.trace.cells.items():
        for cell, value in cells.items():
            text = printable(value).strip()
            texts.add(text)
            height = min(font * 1.25, side - CELL_PADDING)
            length = max(height, width(text, font, bold=True) + CELL_PADDING)
            box = _disc(_square(cell, side), height)._replace(width=length)
            look = "new cell text" if timelines[cell] else "cell text"
            timelines[cell][step] = Figure(box, look, text) if text and value not in plain else None
    widest = max((width(text, MIN_FONT, bold=True) for text in texts), default=0)
    if texts <= {"True", "False"} or side < max(MIN_FONT, widest) + CELL_PADDING:
        timelines.clear()
    return Layer("cell-texts", list(map(Mark, timelines.values())), font)
