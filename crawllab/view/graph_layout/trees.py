"""Layouts in which a node's place in a tree, a ring or a path can be read off the picture."""

import math
from collections.abc import Sequence

import numpy as np

from crawllab.view.forest import Forest
from crawllab.view.graph_layout.space import MAX_GAP, MAX_STRETCH, Space
from crawllab.view.plane import Lengths, Points

MAX_SPREAD = 50  # how much wider than necessary the gap between siblings may be
MAX_ON_ONE_RING = 100  # more leaves than this stand in a band of several rings
RINGS_IN_BAND = 6
BAND_WIDTH = 0.7  # as a share of the distance between two depths
ROUND_UP_TO = 12  # nodes; a larger ring becomes an oval, to use more of the room
TURN = np.linspace(0, 1, 361)

Outline = list[tuple[float, float]]  # where a subtree begins and ends, at each of its depths


def downward(forest: Forest, space: Space) -> Points:
    """A tidy tree with a row for each depth."""
    xs = _across_levels(forest, space.sizes.real, space.size.width, space)
    return xs + 1j * _along_levels(forest, space.sizes.imag, space.size.height)


def sideways(forest: Forest, space: Space) -> Points:
    """A tidy tree with a column for each depth, which suits long names."""
    xs = _along_levels(forest, space.sizes.real, space.size.width)
    return xs + 1j * _across_levels(forest, space.sizes.imag, space.size.height, space)


def radial(forest: Forest, space: Space) -> Points:
    """A ring for each depth. Each subtree gets a sector as wide as it has leaves."""
    is_leaf = np.array([not children for children in forest.children], float)
    turns = forest.turns(is_leaf)
    radii = forest.depths.astype(float)
    for root in forest.roots[1:]:  # the other trees end on the rim, where there is most room
        tree = forest.preorder([root])
        radii[tree] += max(forest.height - radii[tree].max(), 1)
    if is_leaf.sum() > MAX_ON_ONE_RING:
        radii += is_leaf * BAND_WIDTH * (turns * is_leaf.sum() / RINGS_IN_BAND % 1)
    return _on_oval(turns, space) * radii / radii.max(initial=1)


def ring(order: Sequence[int], space: Space) -> Points:
    """Clockwise from the top."""
    turns = np.argsort(order) / len(order)
    if len(order) > ROUND_UP_TO:
        return _on_oval(turns, space)
    shape = space.widths.mean() / space.node.height
    return space.fit(_on_circle(turns), min(shape, MAX_STRETCH))


def snake(order: Sequence[int], space: Space) -> Points:
    """In rows, as text is, but every second row runs backwards."""
    across, down = np.array([space.widths.max(), space.node.height]) + 2 * space.node.link_gap
    most_columns, most_rows = space.size.width / across, space.size.height / down
    columns = len(order)
    if columns > most_columns:
        columns = math.ceil(math.sqrt(columns * most_columns / most_rows))
    rows, along = np.divmod(np.argsort(order), columns)
    along = np.where(rows % 2, columns - 1 - along, along)
    return space.fit(along * across + 1j * rows * down)


def two_rows(is_on_top: Sequence[bool], space: Space) -> Points:
    points = np.zeros(len(is_on_top), complex)
    for row, y in (np.flatnonzero(is_on_top), 0), (np.flatnonzero(np.invert(is_on_top)), 1):
        points[row] = np.arange(len(row)) - len(row) / 2 + 1j * y * len(points) / 4
    return space.fit(points)


def _on_circle(turns: Lengths) -> Points:
    return -1j * np.exp(1j * math.tau * turns)


def _on_oval(turns: Lengths, space: Space) -> Points:
    """Points on the largest oval in the room. Equal shares of a turn hold equally many nodes."""
    circle = _on_circle(TURN)
    oval = circle.real * space.reach.real.min() + 1j * circle.imag * space.reach.imag.min()
    steps, node = np.diff(oval), space.sizes.mean() + space.node.link_gap * (1 + 1j)
    passed = np.cumsum([0, *np.maximum(abs(steps.real) / node.real, abs(steps.imag) / node.imag)])
    return np.interp(turns, passed / passed[-1], oval)


def _along_levels(forest: Forest, sizes: Lengths, length: float) -> Lengths:
    """Share a length out among the depths."""
    thickness = np.zeros(forest.height + 1)
    np.maximum.at(thickness, forest.depths, sizes)
    gap = min((length - thickness.sum()) / max(forest.height, 1), MAX_GAP)
    ends = np.cumsum(thickness + gap) - gap
    centres = ends - thickness / 2 - ends[-1] / 2
    return centres[forest.depths]


def _across_levels(forest: Forest, sizes: Lengths, length: float, space: Space) -> Lengths:
    """Pack the tree, and then spread it if there is length to spare."""
    has_level_links = (forest.depths[space.sources] == forest.depths[space.targets]).any()
    needed = sizes + (space.node.link_gap if has_level_links else space.node.gap)
    places = _pack(forest, needed)
    rims = np.array([-sizes, sizes]) / 2
    spare = max(length - np.ptp(places + rims), 0) / max(np.ptp(places), 1)
    places *= 1 + min(spare, MAX_SPREAD / needed.mean())
    return places - (places + rims).min() - np.ptp(places + rims) / 2


def _pack(forest: Forest, sizes: Lengths) -> Lengths:
    """Reingold and Tilford's method: push subtrees together until their outlines touch."""
    places = np.zeros(len(sizes))  # at first, relative to the parent
    outlines: dict[int, Outline] = {}
    for node in reversed(forest.parents):
        children = forest.children[node]
        places[children], below = _side_by_side([outlines.pop(child) for child in children])
        outlines[node] = [(-sizes[node] / 2, sizes[node] / 2), *below]
    places[forest.roots], _ = _side_by_side([outlines[root] for root in forest.roots])
    for parent, node in forest.links:
        places[node] += places[parent]
    return places


def _side_by_side(outlines: Sequence[Outline]) -> tuple[list[float], Outline]:
    """Where each subtree's root stands, and their joint outline. Both are centred on 0."""
    places = []
    joint: dict[int, tuple[float, float]] = {}
    for outline in outlines:
        shared_depths = zip(joint.values(), outline, strict=False)
        place = max((end - begin for (_, end), (begin, _) in shared_depths), default=0)
        places.append(place)
        for depth, (begin, end) in enumerate(outline):
            joint[depth] = joint[depth][0] if depth in joint else begin + place, end + place
    middle = max(places, default=0) / 2
    both = [(begin - middle, end - middle) for begin, end in joint.values()]
    return [place - middle for place in places], both
