"""A layout for any graph: nodes stand as far apart as the shortest path between them is long.

Time and memory grow with the square of the number of nodes, or faster.
"""

from __future__ import annotations

import networkx as nx
import numpy as np

from crawllab.view.plane import TINY, Lengths, Points, centred, unit

ROUNDS = 120
WORK = 10**7  # rounds times pairs of nodes; a large graph gets fewer rounds
JITTER = 0.01  # parts nodes that classical scaling puts on one spot
# Classical scaling is a poor start for a small, symmetric graph, so random ones are tried too.
MAX_RESTARTED = 20  # nodes
RESTARTS = 8
HUB_EXPONENT = 0.3
GAP_BETWEEN_PARTS = 1 + 1j  # in link lengths
SHELF_SHAPE = 1.6  # the packed parts are about this many times as wide as high


def stress_points(graph: nx.Graph[int], start: int) -> Points:
    """The result is wider than high, with the start towards the top left."""
    parts = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    drawings = [_lay_out(graph, part) if part[1:] else np.zeros(1, complex) for part in parts]
    sizes = [complex(np.ptp(each.real), np.ptp(each.imag)) + GAP_BETWEEN_PARTS for each in drawings]
    shelf = np.sqrt(sum(size.real * size.imag for size in sizes) * SHELF_SHAPE)
    points = np.zeros(len(graph), complex)
    corner, bottom = 0j, 0.0
    for part, drawing, size in zip(parts, drawings, sizes, strict=True):
        if (corner + size / 2).real > shelf:
            corner = 1j * bottom
        points[part] = corner + size / 2 + centred(drawing)
        bottom = max(bottom, (corner + size).imag)
        corner += size.real
    return start_at_top_left(points, start)


def start_at_top_left(points: Points, start: int) -> Points:
    offset = points[start] - points.mean()
    flip_x, flip_y = np.copysign(1, [-offset.real, -offset.imag])
    return points.real * flip_x + 1j * points.imag * flip_y


def _lay_out(graph: nx.Graph[int], nodes: list[int]) -> Points:
    """A hub's links count as longer, to give its neighbours room."""
    links = nx.to_numpy_array(graph, nodes)
    degrees = links.sum(axis=1)
    lengths = links * (degrees[:, None] + degrees) ** HUB_EXPONENT
    distances = nx.floyd_warshall_numpy(nx.from_numpy_array(lengths * links.sum() / lengths.sum()))
    random = np.random.default_rng(0)
    starts = random.normal(size=(RESTARTS, len(nodes), 2)) @ np.array([1, 1j])
    tried = [_classical_scaling(distances, starts[0]) + JITTER * starts[1]]
    if len(nodes) <= MAX_RESTARTED:
        tried.extend(starts)
    results = [_majorise(points, distances) for points in tried]
    points = min(results, key=lambda result: _stress(result, distances))
    points -= points.mean()
    return points * np.exp(-0.5j * np.angle((points**2).sum()))  # along its longest axis


def _classical_scaling(distances: Lengths, start: Points) -> Points:
    """The two main eigenvectors, by power iteration. `eigh` can take seconds on a busy machine."""
    products = -(distances**2) / 2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    vectors = np.column_stack([start.real, start.imag])
    for _ in range(ROUNDS):
        vectors, growth = np.linalg.qr(products @ vectors)
    return vectors @ (np.sqrt(abs(growth.diagonal())) * [1, 1j])


def _majorise(points: Points, distances: Lengths) -> Points:
    """Move each node to a weighted mean of the places where the other nodes want it."""
    weights = (distances > 0) / (distances**2 + TINY)
    for _ in range(min(ROUNDS, WORK // distances.size)):
        wanted = points + distances * unit(points[:, None] - points)
        points = np.average(wanted, axis=1, weights=weights)
    return points


def _stress(points: Points, distances: Lengths) -> float:
    """The sum of the squared relative errors of all distances."""
    errors = (abs(points[:, None] - points) - distances) / (distances + TINY)
    return float((errors**2).sum())
