"""The texts of a diagram besides its nodes' labels: badges, weights and letters."""

from collections.abc import Mapping, Sequence
from copy import copy

import numpy as np

from crawllab.view.badges import TIMES, Badges, link_kinds, most_telling
from crawllab.view.board import BLOCKED, DIRECTIONS, Board, around
from crawllab.view.diagram import TEXT_HEIGHT, text_size
from crawllab.view.drawn_graph import DrawnGraph, Link
from crawllab.view.geometry import Line
from crawllab.view.graph_layout.placement import Placement
from crawllab.view.labels import amount, width
from crawllab.view.palette import LOOKS
from crawllab.view.plane import Lengths, Points, unit

MAX_LABELLED_LINKS = 60  # more texts than this hide the graph
MAX_LINKS_BY_COST = 120  # but a search by cost cannot be followed without the weights
RIM_GAPS = (-7, -3, 0)  # a badge lies over its own node's rim, if the label leaves room
SAMPLES = np.linspace(0, 1, 33)  # the points of a link that a text may hide
PLACES = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82])  # for its own text
SIDES = np.array([0, 1, -1])  # on the link, or on either side of it
CORNER = 0.4  # of a node's height
THICKEST = 14 + 14j  # a link and some air, so that no weight seems to be its
SMALLER = 3 + 3j  # a link's text needs so much less room than a badge
# What makes a place worse. Each point of another link that is hidden costs 1.
ARROWHEAD_COST = 20
RANKS = np.add.outer([0, 0.05, 0.1], 0.2 * np.arange(len(DIRECTIONS))).ravel()  # for a badge
BESIDE_COST = 1.2
OFF_MIDDLE_COST = 3  # for each length of the link


class Texts:
    """All that the badges and the links of one or more runs ever show."""

    def __init__(self, graph: DrawnGraph, badges: Sequence[Badges], links: list[Link]) -> None:
        self.badges = badges
        self.opening = most_telling(graph, list(badges[0]))
        self.weights = _weights(graph, links)
        self.on_links = dict(self.weights)
        if TIMES in badges[0] and len(links) <= MAX_LABELLED_LINKS:
            for replay in graph.replays:
                for link, kinds in link_kinds(replay, graph).items():
                    letter = "".join(LOOKS[kind].sign for kind in kinds.values())
                    if letter and link in links:
                        self.on_links[link] = f"{self.weights.get(link, '')} {letter}".strip()
        self.needed = self.on_links if self.opening == TIMES else self.weights  # when it opens

    def place(
        self, placement: Placement, lines: Mapping[Link, Line]
    ) -> tuple[dict[Link, complex], dict[str, list[complex]]]:
        """The places of the links' texts, and of each kind of badge. Some may have none."""
        points, space, labels = placement
        if labels is None:
            return {}, {}
        bare = Board(space.room)
        for corner in CORNER, 1j * CORNER:  # a pill is about as large as a cross of two boxes
            bare.add(points, space.sizes - corner * space.node.height, BLOCKED)
        words = [width(label, space.node.font) for label in labels[: len(points)]]
        bare.add(points, np.add(words, 2 + 1j * space.node.font), BLOCKED)
        hidden = {}  # the numbers of each link's own obstacles
        for number, (link, line) in enumerate(lines.items()):
            first = 3 * len(points) + number * len(SAMPLES)
            hidden[link] = range(first, first + len(SAMPLES))
            bare.add(_along(line, SAMPLES), THICKEST if self.weights else 0, 1)
        for line in (line for line in lines.values() if line.head):
            bare.add(np.array(line.points[-1:]), line.head * (1 + 1j), ARROWHEAD_COST)

        board = copy(bare)
        on_links = {}
        # A short link has the fewest places, so it chooses first.
        for link in sorted(self.on_links, key=lambda each: abs(np.subtract(*points[list(each)]))):
            size = text_size(self.on_links[link]) - SMALLER
            place = board.put(*_options(lines[link], size), size, hidden[link])
            if place is not None:
                on_links[link] = place
        badges = {}
        for kind in self.badges[0] if space.node.has_badges else ():
            shared = board if self.weights or kind == TIMES else bare
            if places := self._place_badges(kind, placement, copy(shared)):
                badges[kind] = places
        return on_links, badges

    def _place_badges(self, kind: str, placement: Placement, board: Board) -> list[complex]:
        """Empty unless each has a place."""
        places = []
        for node, centre in enumerate(placement.points):
            texts = [text for run in self.badges for text in run[kind][node].values()]
            size = complex(max((text_size(text).real for text in texts), default=0), TEXT_HEIGHT)
            options = around(centre, placement.space.sizes[node], size, RIM_GAPS)
            own = [node, node + len(placement.points)]
            place = board.put(options, RANKS, size, own) if texts else centre
            if place is None:
                return []
            places.append(place)
        return places


def _weights(graph: DrawnGraph, links: list[Link]) -> dict[Link, str]:
    """The weight of each link, unless there are too many to show."""
    by_cost = any(trace.by_cost for trace in graph.traces)
    most = MAX_LINKS_BY_COST if by_cost else MAX_LABELLED_LINKS
    if not graph.traces[0].is_weighted or len(links) > most:
        return {}
    rows = {node: page.weights for trace in graph.traces for node, page in trace.pages.items()}
    rows.update(graph.drawing and graph.drawing.weights or {})
    return {
        (source, target): amount((rows.get(graph.nodes[source]) or {}).get(graph.nodes[target], 1))
        for source, target in links
    }


def _along(line: Line, shares: Lengths) -> Points:
    """The points that lie these shares of the way along a line."""
    return np.interp(shares, np.linspace(0, 1, len(line.points)), line.points)


def _options(line: Line, size: complex) -> tuple[Points, Lengths]:
    """The places for a link's text, and what each costs in itself."""
    spots = _along(line, PLACES)
    aside = 1j * unit(_along(line, PLACES + 0.01) - spots)
    aside *= (abs(aside.real) * size.real + abs(aside.imag) * size.imag) / 2 + 2
    is_hiding = abs(line.points[0] - line.points[-1]) < 1.5 * size.real  # most of a short link
    on_link = np.where(SIDES, BESIDE_COST, 2 * BESIDE_COST * is_hiding)
    costs = np.add.outer(on_link, OFF_MIDDLE_COST * abs(PLACES - 0.5))
    return (spots + np.outer(SIDES, aside)).ravel(), costs.ravel()
