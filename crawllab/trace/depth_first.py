"""A depth-first run as textbooks describe it: two times for each node, and a kind for each edge."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from crawllab.frontiers import Entry
from crawllab.pages import Node
from crawllab.trace.model import Trace

EdgeKind = Literal["tree", "back", "forward", "cross"]
Edge = tuple[Node, Node]


class Tick(NamedTuple):
    """A time on the search's clock, and the step of the trace at which it becomes known."""

    time: int
    step: int


class KnownKind(NamedTuple):
    """An edge's kind, and the step of the trace at which it becomes known."""

    kind: EdgeKind
    step: int


class NotDepthFirst(ValueError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"Only a depth-first run has times and edge kinds, but {reason}. Use cl.dfs."
        )


class DepthFirst:
    """Follows a run's visits with the path that a recursive search would have on its call stack.

    A step is an index of `trace.events`, or their number for what is known only at the end.
    """

    def __init__(self, trace: Trace) -> None:
        if trace.kind == "frontier" and trace.frontier in ("queue", "heap"):
            raise NotDepthFirst(f"this run's frontier is a {trace.frontier}")
        self.trace = trace
        self.discovered: dict[Node, Tick] = {}
        self.finished: dict[Node, Tick] = {}  # a run that stops early leaves its path unfinished
        self._path: list[Node] = []
        self._dealt_with: set[Node] = set()  # visited, refused, or claimed by the visited set
        self._passed_over: dict[Edge, int] = {}  # the step at which a link led to nothing new

        for step, (kind, entry, *_) in enumerate(trace.events):
            if kind == "visit":
                self._discover(entry, step)
            elif kind == "finish":
                self._finish(step)
            elif kind == "push" and trace.everywhere and entry.parent is None:
                self._finish_those_done(step)  # a new tree begins
            elif kind in ("seen", "skip", "back"):
                self._passed_over[entry.parent, entry.node] = step
            if kind in ("visit", "refuse", "seen", "skip"):
                self._dealt_with.add(entry.node)
        if not trace.reached and trace.kind != "cycles":
            self._finish_those_done(len(trace.events))

    def times(self) -> dict[Node, tuple[int, int | None]]:
        return {
            node: (tick.time, self.finished[node].time if node in self.finished else None)
            for node, tick in self.discovered.items()
        }

    @cached_property
    def edge_kinds(self) -> dict[Edge, KnownKind]:
        """Every link between two visited nodes."""
        parent = self.trace.parent
        end = Tick(0, len(self.trace.events))
        kinds = {}
        for node, link in self._edges(parent):
            if parent[link] == node:
                kinds[node, link] = KnownKind("tree", self.discovered[link].step)
                continue
            step = self._passed_over.get((node, link), self.finished.get(node, end).step)
            if self._is_ancestor(link, node):
                kinds[node, link] = KnownKind("back", step)
            elif self._is_ancestor(node, link):
                kinds[node, link] = KnownKind("forward", step)
            else:
                kinds[node, link] = KnownKind("cross", step)
        return kinds

    def _edges(self, parent: dict[Node, Node]) -> Iterator[Edge]:
        """An undirected edge counts once, in the direction in which the search first meets it."""
        drawing = self.trace.drawing
        for node in self.discovered:
            for link in self.trace.pages[node].links:
                if link not in self.discovered:
                    continue
                if not (drawing and drawing.undirected) or parent[link] == node:
                    yield node, link
                elif self.discovered[link].time <= self.discovered[node].time:
                    is_way_back = parent[node] == link
                    if not is_way_back or frozenset((node, link)) in drawing.parallel:
                        yield node, link

    def _is_ancestor(self, ancestor: Node, node: Node) -> bool:
        """Was `ancestor` on the path when `node` was discovered?"""
        time = self.discovered[node].time
        has_left = ancestor in self.finished and self.finished[ancestor].time < time
        return self.discovered[ancestor].time <= time and not has_left

    def _discover(self, entry: Entry, step: int) -> None:
        if entry.node in self.discovered:
            raise NotDepthFirst(f"this run visits {entry.node!r} twice")
        while self._path and self._path[-1] != entry.parent:
            if not self._is_done(self._path[-1]):
                raise NotDepthFirst(f"this run leaves {self._path[-1]!r} with links to follow")
            self._finish(step)
        self._path.append(entry.node)
        self.discovered[entry.node] = self._tick(step)

    def _finish(self, step: int) -> None:
        self.finished[self._path.pop()] = self._tick(step)

    def _finish_those_done(self, step: int) -> None:
        while self._path and self._is_done(self._path[-1]):
            self._finish(step)

    def _is_done(self, node: Node) -> bool:
        return self._dealt_with.issuperset(self.trace.pages[node].links)

    def _tick(self, step: int) -> Tick:
        return Tick(len(self.discovered) + len(self.finished) + 1, step)
