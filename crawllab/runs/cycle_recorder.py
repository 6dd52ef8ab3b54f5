"""Record a three-colour search for cycles."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from crawllab import steppers
from crawllab.frontiers import Entry
from crawllab.pages import Node, Refusal, follow
from crawllab.runs.listing import Variant
from crawllab.runs.recorder import Recorder
from crawllab.runs.sources import Source
from crawllab.trace import Budget, Trace


class CycleRecorder(Recorder):
    """Searches from the source's start, and then from each of `more_starts` that is still white."""

    def __init__(
        self,
        source: Source,
        budget: Budget,
        more_starts: Iterable[Node] = (),
        stepper: Callable[..., steppers.Stepper] = steppers.back_edges,
        starts_from: str = "pages",
    ) -> None:
        source.goal = None  # not even a maze's own goal ends this search
        self.starts = [source.start, *more_starts]
        is_undirected = source.drawing is not None and source.drawing.undirected
        variant = Variant(
            starts_again=len(self.starts) > 1 and not _start_reaches_all(source),
            starts_from=starts_from,
            hides_way_back=is_undirected and stepper is steppers.back_edges,
        )
        super().__init__(stepper, source, budget, variant)
        self.path: list[Entry] = []
        self.refused: dict[Node, Refusal] = {}

    def all_starts(self) -> Iterator[object]:
        grey, black = _RecordedPath(self), _RecordedBlack(self)
        for start in self.starts:
            if start not in self.pages:
                yield from self.call_stepper(start, self.links, grey, black)

    def links(self, node: Node) -> Iterable[Node]:
        self.note_line()
        refusal = self.source.refusal(node)
        if refusal:
            self.refused[node] = refusal
            return ()
        links = self.fetch(node).links
        return [link for link in links if not self._is_way_back(node, link)]

    def _is_way_back(self, node: Node, link: Node) -> bool:
        """In an undirected graph, going back along the link that we came by is no cycle."""
        drawing = self.source.drawing
        if not (drawing and drawing.undirected and self.path):
            return False
        return link == self.path[-1].node and frozenset((node, link)) not in drawing.parallel

    def entry_for(self, link: Node) -> Entry:
        """The entry for a link on the page at the end of the path."""
        if not self.path:
            return Entry(link)
        parent = self.path[-1]
        return follow(parent, self.pages[parent.node], link)

    def trace(self) -> Trace:
        return Trace(kind="cycles", method="Looking for cycles", **self.shared_fields({}))


def _start_reaches_all(source: Source) -> bool:
    if source.drawing is None:
        return False
    links = source.drawing.links
    reached = list(steppers.breadth_first(source.start, links.__getitem__, deque(), set()))
    return len(reached) == len(links)


class _RecordedPath:
    """Stands in for the list of grey pages. With a set beside it, `in` is quick on a long path."""

    def __init__(self, recorder: CycleRecorder) -> None:
        self.recorder = recorder
        self.path = recorder.path
        self.members: set[Node] = set()

    def append(self, node: Node) -> None:
        entry = self.recorder.entry_for(node)
        self.path.append(entry)
        self.members.add(node)
        refusal = self.recorder.refused.get(node)
        self.recorder.write("refuse" if refusal else "visit", entry, refusal)

    def pop(self) -> Node:
        entry = self.path.pop()
        self.members.remove(entry.node)
        if entry.node not in self.recorder.refused:
            self.recorder.write("finish", entry)
        return entry.node

    def __contains__(self, node: Node) -> bool:
        self.recorder.note_line(offset=-1)  # it took the next link
        self.recorder.note_line()
        if node in self.members:
            self.recorder.note_line(offset=1)  # it will yield that link
            self.recorder.write("back", self.recorder.entry_for(node))
        return node in self.members

    def __getitem__(self, index: int) -> Node:
        self.recorder.note_line()
        self.recorder.note_line(offset=1)  # it asks whether the page has links left
        return self.path[index].node

    def __len__(self) -> int:
        self.recorder.note_line()
        return len(self.path)


class _RecordedBlack:
    def __init__(self, recorder: CycleRecorder) -> None:
        self.recorder = recorder
        self.members: set[Node] = set()

    def add(self, node: Node) -> None:
        self.members.add(node)

    def __contains__(self, node: Node) -> bool:
        self.recorder.note_line()
        if node in self.members and node not in self.recorder.refused:
            self.recorder.write("seen", self.recorder.entry_for(node))
        return node in self.members
