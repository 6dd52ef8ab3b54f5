"""Spreads a tree of discs over a room: first on rings and in coils, and then by forces."""

import math

import numpy as np

from crawllab.view.forest import Forest
from crawllab.view.geometry import Size
from crawllab.view.plane import Indices, Lengths, Points, centred, clipped, fitted, unit

GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly between 0 and 1
MIN_TAIL = 10  # links from end to end
MAX_TAIL_WIDTH = 3  # discs for each of those links
COIL_FILL = 0.45  # the share of the room that coils would cover if there were nothing else
COIL_TIGHTNESS = 0.8  # its links begin short, as it is stretched afterwards
COIL_HOLE = 0.04  # the share of a coil's area that stays empty, in its middle
MAX_STRETCH = 1.8 + 1.8j  # of the links of a map that leaves room over
MAX_ROUNDS = 200
MIN_ROUNDS = 20
WORK = 150_000  # rounds times discs; a large map gets fewer rounds
ROUNDS_PER_SEARCH = 5  # for discs that are near each other
# Lengths, in units of the side of the square that each disc has to itself.
REACH = 1.6  # of the push between two discs
MAX_MOVE = 0.25
# Strengths.
PULL = 0.35
PUSH = 0.05
STRAIGHTEN = 0.15
SEPARATE = 0.5


def spread(forest: Forest, radii: Lengths, gap: float, room: Size) -> Points:
    """The centre of each disc, with (0, 0) in the middle of the room. Disc 0 is the root."""
    tails = _tails(forest)
    areas = (radii + gap / 2) ** 2
    sizes = radii.copy()  # at first, one large disc stands for each tail
    for tail in tails:
        area = COIL_FILL * math.prod(room) * areas[tail].sum() / areas.sum()
        sizes[tail[0]] = min(math.sqrt(area / math.pi), min(room) / 2)
    others = sorted(forest.parents.keys() - {disc for tail in tails for disc in tail[1:]})
    index: dict[int | None, int] = {disc: place for place, disc in enumerate(others)}
    short = Forest({index[disc]: index.get(forest.parents[disc]) for disc in others})
    points = np.zeros(len(radii), complex)
    on_rings = _on_rings(short, (sizes[others] + gap / 2) ** 2, room)
    points[others] = _relax(on_rings, short, sizes[others], gap, room)

    halves = radii * (1 + 1j)
    reach = complex(*room) / 2 - halves
    for tail in tails:
        first = tail[0]
        coil = _coil(forest.depths[tail], radii[tail] + gap / 2, sizes[first])
        towards_parent = unit(points[forest.parents[first]] - points[first])
        points[tail] = points[first] + coil * towards_parent
    if tails:
        points = _relax(fitted(centred(points), reach, 3, 3 + 3j), forest, radii, gap, room)
    return fitted(centred(points, halves), reach, 1, MAX_STRETCH)


def _tails(forest: Forest) -> list[list[int]]:
    """The discs of each long, thin subtree that does not fork into two long ones."""
    sizes = forest.totals(np.ones(len(forest.depths)))
    heights, forks = np.zeros(len(sizes)), set()
    for parent, disc in reversed(forest.links):
        if disc in forks or min(heights[disc], heights[parent] - 1) >= MIN_TAIL:
            forks.add(parent)
        heights[parent] = max(heights[parent], heights[disc] + 1)
    is_long_and_thin = (heights >= MIN_TAIL) & (sizes <= MAX_TAIL_WIDTH * heights)
    tails = []
    waiting = list(forest.children[0])
    for disc in waiting:
        if is_long_and_thin[disc] and disc not in forks:
            tails.append(forest.preorder([disc]))
        else:
            waiting += forest.children[disc]
    return tails


def _on_rings(forest: Forest, areas: Lengths, room: Size) -> Points:
    """Each depth gets a ring with its share of the area. The first branch always points left."""
    turns = forest.turns(areas * (forest.depths > 0) + 1e-9)
    rings = np.bincount(forest.depths, areas)
    across_ring = (0.5 + GOLDEN * turns.argsort().argsort()) % 1
    shares = (rings.cumsum()[forest.depths] - across_ring * rings[forest.depths]) / areas.sum()
    points = (
        -np.sqrt(shares) * np.exp(1j * math.tau * (turns - turns[:2][-1])) * (forest.depths > 0)
    )
    return (points.real * room.width + 1j * points.imag * room.height) / 2


def _coil(depths: Indices, radii: Lengths, radius: float) -> Points:
    """A spiral round (0, 0), which begins at its right and winds inward."""
    levels = depths - depths[0]
    steps = np.zeros(levels.max() + 1)
    np.maximum.at(steps, levels, 2 * radii)
    shares = (steps.cumsum() - steps) / steps.sum()
    distances = (radius - radii[0]) * np.sqrt(1 - (1 - COIL_HOLE) * shares)
    turns = COIL_TIGHTNESS * steps / distances
    apart = radii * (GOLDEN * np.arange(len(radii)) % 1) / 2  # for those of one level
    return (distances[levels] - apart) * np.exp(1j * (turns.cumsum() - turns)[levels])


def _relax(points: Points, forest: Forest, radii: Lengths, gap: float, room: Size) -> Points:
    """Links pull, discs push and chains straighten, a little at a time and ever less."""
    parents, discs = np.array(forest.links, int).reshape(-1, 2).T
    lengths = radii[discs] + radii[parents] + gap
    siblings = np.bincount(parents)[parents]  # the links of a disc with many cannot all be short
    rows = [(a, b, *forest.children[b]) for a, b in forest.links if len(forest.children[b]) == 1]
    before, middle, after = np.array(rows, int).reshape(-1, 3).T
    spacing = math.sqrt(math.prod(room) / len(radii))
    rounds = min(max(WORK // len(radii), MIN_ROUNDS), MAX_ROUNDS)
    for done in range(rounds):
        if done % ROUNDS_PER_SEARCH == 0:
            first, second = near_pairs(points, radii + REACH * spacing / 2)
            touching = radii[first] + radii[second]
            weights = np.sqrt(radii[first] * radii[second]) / radii.mean()  # labels need room
        moves = np.zeros_like(points)
        links = points[parents] - points[discs]
        _move(moves, discs, parents, PULL * (links - lengths * unit(links)) / siblings)
        bends = STRAIGHTEN * ((points[before] + points[after]) / 2 - points[middle])
        _move(moves, middle, before, bends)
        _move(moves, middle, after, bends)
        apart = points[first] - points[second]
        nearness = (1 - (abs(apart) - touching) / (REACH * spacing)).clip(0, 1)
        _move(moves, first, second, PUSH * spacing * weights * nearness**2 * unit(apart))
        limit = MAX_MOVE * spacing * (1 - done / rounds)
        points += unit(moves) * abs(moves).clip(0, limit)

        apart = points[first] - points[second]
        overlaps = (touching + gap / 2 - abs(apart)).clip(0)
        _move(points, first, second, SEPARATE * overlaps * unit(apart))
        points = clipped(points, complex(*room) / 2 - radii * (1 + 1j))
    return points


def _move(points: Points, discs: Indices, others: Indices, by: Points) -> None:
    """A force moves one disc of each pair, and the other goes back as far."""
    np.add.at(points, discs, by)
    np.subtract.at(points, others, by)


def near_pairs(points: Points, radii: Lengths) -> tuple[Indices, Indices]:
    """The pairs of discs that overlap. Each is compared only with those in its own column."""
    order = np.argsort(points.real - radii, kind="stable")
    ends = np.searchsorted((points.real - radii)[order], (points.real + radii)[order])
    pairs = [np.zeros((2, 0), int)]
    left = np.arange(len(points))
    for offset in range(1, (ends - left).max()):
        left = left[left + offset < ends[left]]
        one, other = pair = order[[left, left + offset]]
        pairs.append(pair[:, abs(points[one] - points[other]) < radii[one] + radii[other]])
    first, second = np.hstack(pairs)
    return first, second
