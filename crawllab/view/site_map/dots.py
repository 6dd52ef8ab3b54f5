"""Where each dot of a map stands, and how large it is."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crawllab.view.drawn_graph import Parents
from crawllab.view.forest import Forest
from crawllab.view.geometry import Size
from crawllab.view.plane import Lengths, Points, unit
from crawllab.view.site_map.spreading import near_pairs, spread
from crawllab.view.site_map.tree import MIN_GROUP, Cluster

MAX_RADIUS = 11  # of a page's dot, in pixels
MARGIN = 6  # for the ring round the current page
FILL = 0.45  # the share of the room that clusters cover; links and labels need the rest
# In units of the radius of a page's dot.
SMALL = 0.5  # the radius of a link that was never visited
SPACE = 0.35  # between two dots of a cluster
LABEL_SPACE = 2  # round a group of leaves
LINK = 0.9  # between two clusters, at least


class Dots(NamedTuple):
    centres: Points
    radii: Lengths
    junctions: dict[int, tuple[complex, ...]]  # the links to a group run together through these


def place_dots(clusters: Sequence[Cluster], parents: Parents, room: Size) -> Dots:
    """No two overlap, and all are inside the room, whose middle is (0, 0)."""
    offsets, radii = np.zeros(len(parents), complex), np.zeros(len(parents))
    sizes = np.array([_in_rings(cluster, parents, offsets, radii) for cluster in clusters])
    is_group = np.array([not each.has_hub and len(each.pages) >= MIN_GROUP for each in clusters])
    padded = sizes + LABEL_SPACE * is_group
    inner = Size(room.width - 2 * MARGIN, room.height - 2 * MARGIN)
    area = math.pi * ((padded + LINK / 2) ** 2).sum()
    dot = min(math.sqrt(FILL * math.prod(inner) / area), MAX_RADIUS, min(inner) / 2 / padded.max())

    forest = Forest({index: cluster.above for index, cluster in enumerate(clusters)})
    middles = spread(forest, padded * dot, LINK * dot, inner)
    scales = dot * _shrinkage(middles, (sizes + SPACE / 2) * dot)
    dots = Dots(offsets, radii, {})
    for index, (cluster, middle, scale) in enumerate(zip(clusters, middles, scales, strict=True)):
        above = [] if cluster.above is None else [cluster.above]
        ways = middles[above + forest.children[index]] - middle
        members = cluster.pages + cluster.unvisited
        dots.centres[members] = middle + offsets[members] * scale * _open_side(ways)
        dots.radii[members] *= scale
        if not cluster.has_hub and cluster.pages[1:]:
            junction = middle + unit(ways[0]) * (sizes[index] + LINK) * scale
            dots.junctions.update(dict.fromkeys(cluster.pages, (middle + ways[0], junction)))
    return dots


def _in_rings(cluster: Cluster, parents: Parents, offsets: Points, radii: Lengths) -> float:
    """One dot in the middle, then rings of pages, then of small dots. Returns the outer radius.

    Pages fan out towards the right. A small dot takes the free place nearest to its page.
    """
    radii[cluster.pages], radii[cluster.unvisited] = 1, SMALL
    first, *_ = cluster.pages + cluster.unvisited
    rim = radii[first]
    own = set(cluster.pages[1:])
    for nodes, radius in (
        (cluster.pages[1:], 1),
        (cluster.unvisited if cluster.pages else [], SMALL),
    ):
        while nodes:
            distance = rim + SPACE + radius
            rim = distance + radius
            count = int(math.pi / math.asin((radius + SPACE / 2) / distance) + 1e-9)
            ring, nodes = nodes[:count], nodes[count:]
            steps = np.arange(count) - (len(ring) - 1) / 2
            places = list(distance * np.exp(1j * math.tau * steps / count))
            for node in ring:
                wanted = offsets[parents[node]] if parents[node] in own else 1
                nearest = abs(np.subtract(places, wanted)).argmin() if radius == SMALL else 0
                offsets[node] = places.pop(nearest)
    return float(rim)


def _open_side(ways: Points) -> complex:
    """The middle of the widest angle between a cluster's links to others."""
    angles = np.sort(np.angle(ways)) if len(ways) else np.array([math.pi])
    gaps = np.diff(angles, append=angles[0] + math.tau)
    return complex(np.exp(1j * (angles + gaps / 2)[gaps.argmax()]))


def _shrinkage(middles: Points, radii: Lengths) -> Lengths:
    """Clusters that the forces left overlapping shrink until they only touch."""
    first, second = near_pairs(middles, radii)
    fit = abs(middles[first] - middles[second]) / (radii[first] + radii[second])
    factors = np.ones(len(middles))
    for discs in first, second:
        np.minimum.at(factors, discs, fit)
    return factors
