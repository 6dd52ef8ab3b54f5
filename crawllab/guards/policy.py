"""A policy decides what a run fetches: its frontier gives the order, and its guards may refuse.

A guard is a function from an entry to a reason for refusing it, or None. It may also have
`learn(entry, page)`, called after every fetch.
One that needs the text of pages has `reads_text = True`, as a saved run holds no text.
"""

from collections.abc import Callable

from crawllab.frontiers import Entry, Frontier
from crawllab.guards.simple import EqualContent
from crawllab.pages import Node, Page, Refusal

Guard = Callable[[Entry], str | None]
PATIENCE = 15  # pages in a row with nothing new; a yearly event leaves 12 empty months


class Policy:
    def __init__(self, frontier: Frontier[Entry], guards: list[Guard]) -> None:
        self.order = frontier  # as the user gave it
        self.frontier = frontier  # what the loop uses; a subclass may wrap `order`
        self.guards = guards

    def refusal(self, entry: Entry) -> Refusal | None:
        """The first guard's reason for not fetching an entry's page."""
        for guard in self.guards:
            reason = guard(entry)
            if isinstance(reason, Refusal):
                return reason
            if reason:
                return Refusal(reason if isinstance(reason, str) else "a guard said no")
        return None

    def learn(self, entry: Entry, page: Page, fetch_again: Callable[[Node], Page]) -> None:
        """Show a fetched page to the guards. `fetch_again` makes a second request for a page."""
        for guard in self.guards:
            if hasattr(guard, "learn"):
                guard.learn(entry, page)

    def copies(self) -> dict[Node, Node]:
        """The fetched pages that a guard takes for copies, each with its original."""
        copies: dict[Node, Node] = {}
        for guard in self.guards:
            if isinstance(guard, EqualContent):  # a user's guard may mean anything by `copies`
                copies |= guard.copies
        return copies


def check_patience(patience: int) -> None:
    if patience < 1:
        raise ValueError(f"patience must be 1 or more, not {patience}.")
