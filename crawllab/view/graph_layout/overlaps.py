"""Nudge nodes off each other, and off links that are not theirs."""

import numpy as np

from crawllab.view.graph_layout.space import Space
from crawllab.view.plane import TINY, Points, clipped, unit

ROUNDS = 100
LINK_ROUNDS = 60
MAX_LINK_CHECKS = 6_000  # nodes times links; in a denser picture there is nowhere to go
MAX_CROWDING = 0.42  # the share of the room for nodes and gaps; with more, a layout loses its shape
JITTER = 0.2  # pixels; gives nodes on one spot a direction to part in
SLACK = 2  # pixels; aiming a little too far ends the work sooner
LINK_CLEARANCE = 7
LINK_PUSH = 0.25  # the share of the missing clearance that one round makes up


def nudged(points: Points, space: Space, clears_links: bool) -> Points:
    """Move only the nodes that are in the way. In a crowded room, some may still be."""
    gap = (space.node.gap + space.node.link_gap) / 2
    area = (space.widths + gap).sum() * (space.node.height + gap)
    if area > MAX_CROWDING * space.size.width * space.size.height:
        return points
    points = points + JITTER * np.exp(1j * np.arange(len(points)))
    if clears_links and len(points) * len(space.sources) <= MAX_LINK_CHECKS:
        for _ in range(LINK_ROUNDS):
            pushes = _node_pushes(points, space) + _link_pushes(points, space)
            points = clipped(points + pushes, space.reach)
    for _ in range(ROUNDS):
        if space.holds(points):
            break
        points = clipped(points + _node_pushes(points, space), space.reach)
    return points


def _node_pushes(points: Points, space: Space) -> Points:
    away = points[:, None] - points
    # Long pills part sooner by moving up and down than by moving sideways.
    away.real *= 2 * space.node.height / (space.widths[:, None] + space.widths)
    return (unit(away) * (space.overlaps(points) + SLACK).clip(0) / 2).sum(axis=1)


def _link_pushes(points: Points, space: Space) -> Points:
    """A link pushes a node that is in its way, and its own two ends give way as well."""
    starts = points[space.sources]
    links = points[space.targets] - starts + TINY
    normals = 1j * unit(links)
    offsets = (points[:, None] - starts) / links  # each node, as if the link led from 0 to 1
    along, aside = offsets.real, offsets.imag * abs(links)
    needed = space.node.height / 2 + np.outer(space.cores, abs(normals.real)) + LINK_CLEARANCE
    is_beside = abs(along - 0.5) < 0.49  # which leaves out the link's own ends
    forces = LINK_PUSH * (needed - abs(aside)).clip(0) * np.sign(aside) * is_beside * normals
    pushes = forces.sum(axis=1)
    for ends, share in (space.sources, 1 - along), (space.targets, along):
        np.subtract.at(pushes, ends, (forces * share).sum(axis=0) / 2)
    return pushes
