"""A map's labels: the start, the groups of URLs, and the single pages that matter."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from crawllab.view.board import BLOCKED, DIRECTIONS, Board, around
from crawllab.view.diagram import GroupLabel, text_size
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.geometry import Line, Size
from crawllab.view.labels import label, shortened_pattern
from crawllab.view.plane import Lengths, Points, clipped, unit
from crawllab.view.site_map.tree import SMALL_MAP, Cluster

WHOLE_PATH = 44  # letters
MIN_MEMBERS = 5
MIN_SHARE = 0.015  # of the pages, for a group to get a label
AREA_PER_LABEL = 14_000  # square pixels of room
MAX_TARGETS = 16  # of a group's dots, which its label tries to be near
MAX_OBSTACLES = 300  # of the dots, and of the links
# Pixels between a label and a dot. One that is not beside its dots gets a line to them.
BESIDE = (2, 7)
CLOSE = (*BESIDE, 20)
NEAR = (*CLOSE, 35, 50)
FAR = (*NEAR, 80, 120)
# What a place costs, as pixels of distance.
DOT_COST = 300
DOT_UNDER_NAME_COST = 8  # the current page's name soon moves on
LINK_COST = 1.5  # for each of its points
LINK_POINTS = 12
STRANGER_COST = 6  # for each dot that is next to the label
NEXT_TO = 20 + 20j
OFF_CENTRE_COST = 0.4  # for each pixel from the label's centre to its group's dots


class Labeller:
    def __init__(
        self, graph: DrawnGraph, centres: Points, radii: Lengths, links: list[Line], room: Size
    ) -> None:
        self.graph = graph
        self.labels: list[GroupLabel] = []
        self.centres = centres
        self.sizes = radii * (2 + 2j)
        self.board, self.texts = Board(room), Board(room)
        self.most = int(math.prod(room) // AREA_PER_LABEL)
        some = self.some = slice(None, None, math.ceil(len(centres) / MAX_OBSTACLES))
        self.board.add(centres[some], self.sizes[some], DOT_COST)
        self.board.add(centres[some], self.sizes[some] + NEXT_TO, STRANGER_COST)
        ends = np.array([(line.points[0], line.points[-1]) for line in links[some]]).reshape(-1, 2)
        self.board.add(np.linspace(ends[:, 0], ends[:, 1], LINK_POINTS), 0, LINK_COST)

    def label(self, clusters: Sequence[Cluster], patterns: Sequence[str]) -> list[GroupLabel]:
        """The labels that fit, the most important first."""
        graph, start = self.graph, self.graph.start
        home = {node: index for index, each in enumerate(clusters) for node in each.pages}
        pages = sorted(home.keys() - {start})
        name = graph.labels[start]
        self._add("start" if name == "/" else f"start: {name}", [start], FAR)
        for rank, (pattern, members) in enumerate(_groups(pages, patterns)[: self.most]):
            [(main, size)] = Counter(map(home.get, members)).most_common(1)
            near = [n for n in members if home[n] == main] if 3 * size > len(members) else members
            self._add(shortened_pattern(pattern), members, NEAR if rank else FAR, near)

        deepest = max(home, key=lambda node: str(graph.nodes[node]).count("/"))
        folders = str(graph.nodes[deepest]).split("/")
        if len(set(folders)) < len(folders) - 2:  # a path that grows is shown in full
            self._add(label(graph.nodes[deepest], WHOLE_PATH), [deepest], FAR)
        self._name_single_pages(clusters, pages)
        return self.labels

    def _name_single_pages(self, clusters: Sequence[Cluster], pages: list[int]) -> None:
        graph = self.graph
        grouped = {node for each in self.labels for node in each.members}
        alone = [each.pages[0] for each in clusters if each.has_hub or len(each.pages) == 1]
        singles = [node for node in alone if node not in grouped][: self.most]
        if len(graph.nodes) <= SMALL_MAP:
            singles = sorted(set(graph.drawn.values()) - {graph.start})
        elif len(pages) < SMALL_MAP:
            singles = pages
        names = {}
        for node in singles:
            name = graph.labels[node]
            if node not in grouped:
                names[name] = node
            elif "?" not in name:  # or it would only repeat the group's label
                names.setdefault(name.rpartition("/")[2] or name, node)
        for name, node in names.items():
            self._add(name, [node], CLOSE)

    def _add(
        self, text: str, members: list[int], gaps: Sequence[float], near: Sequence[int] = ()
    ) -> None:
        """Only a label that may stand FAR away may also cover a dot."""
        size = text_size(f"{text} ×{len(members):,}" if members[1:] else text, bold=False)
        near = near or members
        targets = list(near[:: math.ceil(len(near) / MAX_TARGETS)])
        options = np.hstack([around(self.centres[n], self.sizes[n], size, gaps) for n in targets])
        costs = self.board.costs(options, size)
        if gaps is not FAR:
            costs[costs >= DOT_COST] = BLOCKED
        offsets = self.centres[targets] - options[:, None]
        costs += abs(offsets - clipped(offsets, size / 2)).min(axis=1)
        place = self.texts.put(options, costs + OFF_CENTRE_COST * abs(offsets).mean(axis=1), size)
        if place is not None:
            self.labels.append(GroupLabel(text, place, members, self._leader(place, size, members)))

    def _leader(self, place: complex, size: complex, members: list[int]) -> Line | None:
        """A line to the nearest member, unless it is plain which dots the label is for."""
        edges = place + clipped(self.centres - place, size / 2)
        gaps = abs(self.centres - edges) - self.sizes.real / 2
        nearest = members[gaps[members].argmin()]
        if gaps[nearest] <= min(2 * max(BESIDE), gaps.min()):
            return None
        start = edges[nearest]
        end = start + unit(self.centres[nearest] - start) * gaps[nearest]
        self.texts.add(np.linspace(start, end, 8), 0, BLOCKED)
        return Line((start, end))

    def name_places(self) -> dict[int, complex]:
        """Where each dot's name stands while it is the current page: near, and on no label."""
        ranks = np.add.outer(FAR, abs(DIRECTIONS + 1j)).ravel()  # above the dot is best
        named = {each.members[0] for each in self.labels if len(each.members) == 1}
        self.texts.add(self.centres[self.some], self.sizes[self.some], DOT_UNDER_NAME_COST)
        places = {}
        for node in set(range(len(self.centres))) - named:
            size = text_size(self.graph.labels[node])
            options = around(self.centres[node], self.sizes[node] + NEXT_TO / 2, size, FAR)
            options = clipped(options, (self.texts.room - size) / 2)
            places[node] = options[(ranks + self.texts.costs(options, size)).argmin()]
        return places


def _groups(pages: Sequence[int], patterns: Sequence[str]) -> list[tuple[str, list[int]]]:
    """Each pattern that many pages have, with those pages. The largest group is first."""
    by_pattern = defaultdict(list)
    for node in pages:
        by_pattern[patterns[node]].append(node)
    if len(by_pattern["/*"]) < len(pages) / 4:  # a few pages at the top have little in common
        del by_pattern["/*"]
    smallest = max(MIN_MEMBERS, MIN_SHARE * len(pages))
    groups = [(text, members) for text, members in by_pattern.items() if len(members) >= smallest]
    return sorted(groups, key=lambda group: -len(group[1]))
