"""A frontier holds the pages that wait, and its order decides the shape of the crawl.

A frontier can hold anything. In a run it holds entries: a page, and how the crawl came to it.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

Item = TypeVar("Item")


class Entry(NamedTuple):
    """A page that waits in a frontier."""

    node: Hashable  # a name in a graph, or a URL
    parent: Hashable | None = None  # the page that links to it
    depth: int = 0  # clicks from the start
    inlinks: int = 0  # how many links to it the crawl had seen by then
    cost: float = 0  # the sum of the weights of the links from the start


class Frontier(Protocol[Item]):
    """Any object with these three methods will do."""

    def push(self, item: Item, /) -> object: ...
    def pop(self) -> Item: ...
    def __len__(self) -> int: ...


class Queue(Generic[Item]):
    """First in, first out: the crawl goes breadth-first."""

    def __init__(self) -> None:
        self.entries: deque[Item] = deque()

    def push(self, item: Item) -> None:
        self.entries.append(item)

    def pop(self) -> Item:
        return self.entries.popleft()

    def __len__(self) -> int:
        return len(self.entries)


class Stack(Generic[Item]):
    """Last in, first out: the crawl goes depth-first."""

    def __init__(self) -> None:
        self.entries: list[Item] = []

    def push(self, item: Item) -> None:
        self.entries.append(item)

    def pop(self) -> Item:
        return self.entries.pop()

    def __len__(self) -> int:
        return len(self.entries)


def shallowest(entry: Entry) -> int:
    """A priority: fewest clicks from the start first."""
    return entry.depth


def most_linked(entry: Entry) -> int:
    """A priority: most links so far first. Each new link pushes the page again, further up."""
    return -entry.inlinks


def cheapest(entry: Entry) -> float:
    """A priority: lowest cost from the start first. This is Dijkstra's algorithm."""
    return rounded(entry.cost)


def rounded(cost: float) -> float:
    """In floating point, 1.1 + 2.2 is a little more than 3.3. On paper they tie, and so here."""
    return float(f"{cost:.14g}") if isinstance(cost, float) else cost


class Forecast(NamedTuple):
    """The priority of A*. Tuples compare from the left, so `remaining` settles a tie."""

    total: float
    remaining: float


def most_promising(estimate: Callable[[Any], float]) -> Callable[[Entry], Forecast]:
    """Make a priority: lowest cost so far plus estimated cost to the goal first. This is A*."""

    def cost_plus_estimate(entry: Entry) -> Forecast:
        remaining = estimate(entry.node)
        return Forecast(rounded(entry.cost + remaining), remaining)

    return cost_plus_estimate


class Heap(Generic[Item]):
    """Smallest `key(item)` first. Among equal keys it is first in, first out."""

    def __init__(self, key: Callable[[Any], Any] = shallowest) -> None:
        self.key = key
        self.entries: list[tuple[Any, int, Item]] = []
        self.arrivals = itertools.count()

    def push(self, item: Item) -> Any:
        """Add an item, and return the priority that it was given."""
        priority = self.key(item)
        heapq.heappush(self.entries, (priority, next(self.arrivals), item))
        return priority

    def pop(self) -> Item:
        _priority, _arrival, item = heapq.heappop(self.entries)
        return item

    def __len__(self) -> int:
        return len(self.entries)
