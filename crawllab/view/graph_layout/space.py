"""The room that nodes of a given size must fit into. Its centre is (0, 0)."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from crawllab.view.geometry import Size
from crawllab.view.plane import TINY, Indices, Lengths, Points, centred, clipped, fitted

MAX_GAP = 100  # between the nearest two nodes, so that a small graph does not fall apart
MAX_STRETCH = 1.7  # of one axis against the other, to fill the room
ROUNDING = 0.01


class NodeSize(NamedTuple):
    """How large nodes are, and how much free space they need."""

    font: float
    height: float
    gap: float  # between any two nodes
    link_gap: float  # between two nodes that an arrow joins
    has_badges: bool = False


class Space:
    def __init__(
        self, room: Size, margin: float, node: NodeSize, widths: Lengths, links: Indices
    ) -> None:
        """`links` has a row of two nodes for each link that is no self-loop."""
        self.room = room
        self.size = Size(room.width - 2 * margin, room.height - 2 * margin)
        self.node = node
        self.widths = widths
        self.sizes = widths + 1j * node.height
        self.sources, self.targets = links.T
        # A pill is a level line with round ends. This is half the length of each node's line.
        self.cores = (widths - node.height) / 2
        self.reach = (complex(*self.size) - self.sizes) / 2  # of each node's centre

    @cached_property
    def _needed_gaps(self) -> Lengths:
        gaps = np.full((len(self.widths),) * 2, float(self.node.gap))
        gaps[self.sources, self.targets] = gaps[self.targets, self.sources] = self.node.link_gap
        np.fill_diagonal(gaps, -np.inf)
        return gaps

    def distances(self, offsets: Points, cores: Lengths) -> Lengths:
        """How far points are outside nodes, given their offsets from the nodes' centres."""
        return abs(offsets - offsets.real.clip(-cores, cores)) - self.node.height / 2

    def overlaps(self, points: Points) -> Lengths:
        """For each two nodes, by how much they are too close."""
        gaps = self.distances(points[:, None] - points, self.cores[:, None] + self.cores)
        return self._needed_gaps - (gaps - self.node.height / 2)

    def holds(self, points: Points) -> bool:
        """Is every node inside the room, and clear of all the others?"""
        is_inside = abs(clipped(points, self.reach) - points).max() < ROUNDING
        return bool(is_inside and self.overlaps(points).max() < ROUNDING)

    def fit(self, points: Points, stretch: float = MAX_STRETCH) -> Points:
        """Scale points to fill the room."""
        shortest = abs(points[self.sources] - points[self.targets]).min(initial=1 / TINY)
        longest = complex(self.widths.max() + MAX_GAP, self.node.height + MAX_GAP)
        most = longest / (shortest + TINY) if len(self.sources) else complex(np.inf, np.inf)
        return fitted(centred(points), self.reach, stretch, most)
