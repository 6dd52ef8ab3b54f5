"""Record depth-first search by recursion. Its call stack is the grey path."""

import sys
from collections.abc import Iterable, Iterator

from crawllab import steppers
from crawllab.pages import Node
from crawllab.runs.cycle_recorder import CycleRecorder
from crawllab.runs.sources import Source
from crawllab.trace import Budget, Halt, Trace

MAX_CALLS = 500  # well inside Python's own limit of 1,000


class RecursionRecorder(CycleRecorder):
    """It stands in for the visited set itself."""

    def __init__(self, source: Source, budget: Budget, everywhere: bool) -> None:
        more_starts: Iterable[Node] = source.known_nodes() if everywhere else ()
        more_starts = [*source.more_starts, *more_starts]
        starts_from = "pages"
        if source.more_starts:
            starts_from = "starts + pages" if everywhere else "starts"
        super().__init__(source, budget, more_starts, steppers.depth_first, starts_from)
        self.everywhere = everywhere
        self.open_calls: set[Node] = set()

    def all_starts(self) -> Iterator[object]:
        for start in self.starts:
            if start not in self.pages:
                yield from self.call_stepper(start, self.each_link, self)

    def add(self, node: Node) -> None:
        if len(self.path) == MAX_CALLS:
            message = f"Cut short: {MAX_CALLS} calls deep. Python soon raises a RecursionError."
            raise Halt("error", message)
        self.frame = sys._getframe(1)
        entry = self.entry_for(node)
        self.fetch(node)
        self.path.append(entry)
        self.open_calls.add(node)
        self.note_line(offset=1)  # it will yield the page
        self.write("visit", entry)

    def each_link(self, node: Node) -> Iterator[Node]:
        frame = self.frame
        for link in self.pages[node].links:
            if refusal := self.source.refusal(link):
                self.write("refuse", self.entry_for(link), refusal)
                continue
            self.note_line()
            yield link
            self.frame = frame  # a deeper call may have run
        self.open_calls.remove(node)
        self.write("finish", self.path.pop())

    def __contains__(self, link: Node) -> bool:
        if link not in self.pages:
            self.note_line(offset=1)  # it will make the call
            self.write("line", self.entry_for(link))
            return False
        caller = self.path[-1]
        drawing = self.source.drawing
        is_way_back = drawing and drawing.undirected and link == caller.parent
        closes_cycle = link in self.open_calls and not is_way_back
        self.write("back" if closes_cycle else "seen", self.entry_for(link))
        return True

    def trace(self) -> Trace:
        return Trace(
            kind="cycles",
            method="Recursive DFS",
            is_recursive=True,
            everywhere=self.everywhere,
            **self.shared_fields({}),
        )
