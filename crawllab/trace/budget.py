"""A run's budget of requests. It is kept outside the steppers, so that they stay short."""

from collections.abc import Callable
from numbers import Integral

from crawllab.pages import Node, Page
from crawllab.trace.model import Ending, Stop

DEFAULT_BUDGET = 100  # requests, wherever a run might otherwise never end

Afford = Callable[[int], None]  # a fetch calls this before it tries a page again
Fetch = Callable[[Node, Afford], Page]


def budget_spent(limit: int) -> str:
    return f"Cut short: the budget of {limit} is spent."


class Halt(Exception):
    """Raised inside a fetch to end the run and keep what it has so far."""

    def __init__(self, stop: Stop, message: str) -> None:
        super().__init__(message)
        self.ending = Ending(stop, message)


class Budget:
    """Counts requests, and halts the run that would pass `limit`."""

    def __init__(self, limit: int | None) -> None:
        if limit is not None and (not isinstance(limit, Integral) or limit < 1):
            raise ValueError(f"max_pages must be a whole number, 1 or more, not {limit!r}.")
        self.limit = None if limit is None else int(limit)
        self.spent = 0

    def afford(self, requests: int) -> None:
        """Halt, unless there is room for a page that takes this many requests."""
        if self.limit is not None and self.spent + requests > self.limit:
            self.spent = self.limit
            raise Halt("budget", budget_spent(self.limit))

    def spend(self, fetch: Fetch, node: Node) -> Page:
        """Fetch a node, and count its requests."""
        self.afford(1)
        page = fetch(node, self.afford)
        self.afford(page.requests)  # a cached page costs what it cost the first time
        self.spent += page.requests
        return page
