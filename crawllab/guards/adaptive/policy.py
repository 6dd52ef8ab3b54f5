"""The default policy shows each page to its parts, and asks them about each link.

Nothing is refused while other links wait, since a later page may change the verdict.
"""

from collections.abc import Callable
from contextlib import suppress

from crawllab.frontiers import Entry, Frontier
from crawllab.guards.adaptive.duplicate_urls import DuplicateUrls
from crawllab.guards.adaptive.dynamic_content import DynamicContent
from crawllab.guards.adaptive.link_kinds import LinkKinds, links_of
from crawllab.guards.adaptive.novelty import Novelty
from crawllab.guards.adaptive.order import RefusalsLast, RoundRobin
from crawllab.guards.adaptive.parking import Parking
from crawllab.guards.adaptive.visits import Visit
from crawllab.guards.policy import Guard, Policy, check_patience
from crawllab.pages import Node, Page, Refusal
from crawllab.trace import Halt


class AdaptivePolicy(Policy):
    def __init__(
        self, frontier: Frontier[Entry] | None, guards: list[Guard], patience: int, by_level: bool
    ) -> None:
        check_patience(patience)
        self.kinds = LinkKinds()
        if frontier is None:
            frontier = RoundRobin(by_level, self.kinds.of.get, self.kinds.wait)
        super().__init__(frontier, [*guards, self._guard])
        self.frontier = RefusalsLast(frontier, self._guard)
        self.patience = patience
        self.fetched: list[tuple[Entry, Page]] = []
        self.dynamic = DynamicContent()
        self._read_all()

    def learn(self, entry: Entry, page: Page, fetch_again: Callable[[Node], Page]) -> None:
        super().learn(entry, page, fetch_again)
        if str(entry.node) in self.visits:
            return
        self.fetched.append((entry, page))
        visit = self._read(entry, page)
        with suppress(Halt):  # if a second fetch must end the run, the next fetch will end it too
            if visit.content and self.dynamic.learn(visit, fetch_again):
                self._read_all()

    def copies(self) -> dict[Node, Node]:
        return super().copies() | self.duplicates.copies()

    def _guard(self, entry: Entry) -> Refusal | None:
        url, parent = str(entry.node), self.visits.get(str(entry.parent))
        if parent is None or url in self.visits:
            return None
        if original := self.duplicates.original_of(url, parent):
            return Refusal(f"a copy of {original}", "copy", original)
        if reason := self.parking.reason(url, parent):
            return Refusal(f"parked: {reason}", "parked")
        return None

    def _read_all(self) -> None:
        """Start afresh, as what we have learned about dynamic content may change any conclusion."""
        self.visits: dict[str, Visit] = {}
        self.novelty = Novelty(self.visits)
        self.duplicates = DuplicateUrls(self.visits)
        self.kinds.visits.clear()
        self.parking = Parking(self.kinds, self.duplicates, self.patience)
        for entry, page in self.fetched:
            self._read(entry, page)

    def _read(self, entry: Entry, page: Page) -> Visit:
        url = str(entry.node)
        visit = Visit(url, self.visits.get(str(entry.parent)), page, links_of(page))
        self.visits[url] = visit
        if page.has_content and page.blocks:
            visit.read(changing=self.dynamic.blocks(visit))
            self.duplicates.add(visit)
        self.novelty.add(visit)
        self.kinds.add(visit)
        self.parking.add(visit)
        return visit
