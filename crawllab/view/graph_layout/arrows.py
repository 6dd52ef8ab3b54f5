"""The way of each link between nodes that have been placed."""

import numpy as np

from crawllab.view.board import DIRECTIONS
from crawllab.view.drawn_graph import MAX_LINKS, Link
from crawllab.view.geometry import Line
from crawllab.view.graph_layout.placement import Placement
from crawllab.view.plane import Lengths, Points, bezier, clipped, unit

BENDS = np.array([14, 24, 36, 50, 70, 95, 125, 160])  # pixels from a link to its control point
BEND_PLACES = np.array([0.5, 0.25, 0.75])  # how far along the link the control point stands
MAX_BEND = 0.8  # as a share of the link's length
BEND_COST = 0.005  # for each pixel; running through a node costs 1
TOUCHING = 1
CLEARANCE = 4  # a link should pass a node by this much
NEAR_MISS_COST = 0.3
OUTSIDE_COST = 1000
SAMPLES = 385  # of a curve, to find where it leaves its nodes
CHECKED = slice(None, None, 12)  # those that must be clear of other nodes
CURVE_POINTS = 17  # those that are drawn
EDGE_GAP = 3 + 3j  # between a link and the edge of the room
RIM_GAP = 1.2
HEAD_SHARE = 0.36  # a barb's length, as a share of a node's height
SHORTEST_HEAD = 5
LONGEST_HEAD = 11
LOOP_RADIUS = 13
LOOP = -LOOP_RADIUS * np.exp(2j * np.pi * np.linspace(0, 1, SAMPLES))


class Router:
    """`lines` has the way of each link, and `blocked` counts those that touch another node."""

    def __init__(self, placement: Placement, links: list[Link], undirected: bool) -> None:
        self.points, self.space, labels = placement
        self.links = set(links)
        self.radius = self.space.node.height / 2
        self.head = 0.0
        if not undirected and (labels or len(links) <= MAX_LINKS):
            self.head = min(max(2 * HEAD_SHARE * self.radius, SHORTEST_HEAD), LONGEST_HEAD)
        self.blocked = 0
        self.lines = {link: self._line(link, is_quick=labels is None) for link in links}

    def _line(self, link: Link, is_quick: bool) -> Line:
        source, target = link
        start, end = self.points[[source, target]]
        if source == target:
            return self._best(link, *self._loops(source))
        if is_quick:  # it takes no notice of other nodes
            return Line((start, end - unit(end - start) * (self.radius + RIM_GAP)), self.head)
        cores = self.space.cores[[source, target]]
        across = (end - start).real
        if abs(across) > cores.sum() + 2 * self.radius:  # pills side by side: join the near ends
            start, end = start + np.sign(across) * cores[0], end - np.sign(across) * cores[1]

        bends = BENDS[max(MAX_BEND * abs(end - start), BENDS[0]) >= BENDS]
        if (target, source) not in self.links:  # or else each keeps to its own side
            straight = np.linspace(start, end, SAMPLES)
            if not self._in_the_way(link, straight[None]).any():
                return self._trimmed(link, straight, 2)
            bends = np.concatenate([[0], bends, -bends])
        aside = -1j * unit(end - start) * bends[:, None]
        controls = (start + (end - start) * BEND_PLACES + aside).ravel()
        costs = BEND_COST * abs(bends).repeat(len(BEND_PLACES))
        return self._best(link, bezier(start, controls, end, SAMPLES), costs)

    def _loops(self, node: int) -> tuple[Points, Lengths]:
        """Circles on each side of a node. Those that point along another link cost a little."""
        others = [a + b - node for a, b in self.links if node in (a, b)]
        taken = unit(self.points[others] - self.points[node])
        costs = (taken[:, None] / DIRECTIONS).real.max(axis=0) * NEAR_MISS_COST / 2
        ends = self.points[node] + DIRECTIONS.real.round() * self.space.cores[node]
        loops = ends[:, None] + np.outer(DIRECTIONS, self.radius + LOOP_RADIUS / 2 + LOOP)
        return loops, costs

    def _best(self, link: Link, curves: Points, costs: Lengths) -> Line:
        in_the_way = self._in_the_way(link, curves)
        best = (costs + in_the_way).argmin()
        self.blocked += in_the_way[best] >= 1 + NEAR_MISS_COST
        return self._trimmed(link, curves[best], CURVE_POINTS)

    def _in_the_way(self, link: Link, curves: Points) -> Lengths:
        """For each curve, the cost of the other nodes that it meets, and of leaving the room."""
        checked = curves[:, CHECKED]
        gaps = self.space.distances(checked[..., None] - self.points, self.space.cores).min(axis=1)
        gaps[:, link] = np.inf
        costs = ((gaps < TOUCHING) + NEAR_MISS_COST * (gaps < CLEARANCE)).sum(axis=1)
        is_outside = clipped(checked, complex(*self.space.room) / 2 - EDGE_GAP) != checked
        return costs + OUTSIDE_COST * is_outside.any(axis=1)

    def _trimmed(self, link: Link, curve: Points, count: int) -> Line:
        """So many points of the part that lies between the link's two nodes."""
        ends = list(link)
        gaps = self.space.distances(curve[:, None] - self.points[ends], self.space.cores[ends])
        between = curve[gaps.min(axis=1) > RIM_GAP]
        shown = between if len(between) > 1 else curve  # dots may touch
        return Line(tuple(shown[np.linspace(0, len(shown) - 1, count, dtype=int)]), self.head)
