"""The algorithms. Each is a generator, so you can run it a page at a time with `next`.

`links` is any function that gives a page's links, which textbooks call its neighbours.
A search stops at a page for which `is_goal` is true. Pictures show that test only if it has a goal.

The general loop marks on pop, because a heap raises a page's priority by pushing it again.

>>> from crawllab.frontiers import Stack
>>> site = {"A": ["B", "C"], "B": ["D"], "C": [], "D": []}
>>> list(breadth_first("A", site.get, deque(), set()))
['A', 'B', 'C', 'D']
>>> list(traverse("A", site.get, Stack(), set()))
['A', 'C', 'B', 'D']
"""

from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable
from math import inf
from typing import Any, Protocol

from crawllab.frontiers import Frontier

Node = Hashable  # a name in a graph, or a URL
Links = Callable[[Any], Iterable[Node]]
Roads = Callable[[Any], Iterable[tuple[Node, float]]]  # gives each link with its weight
Pairs = Frontier[tuple[float, Node]]  # a heap of (priority, page)
Costs = dict[Node, float]
Test = Callable[[Any], bool]
Stepper = Generator[Any, None, None]


class Visited(Protocol):
    """A set, or anything that acts like one, such as a Bloom filter."""

    def add(self, page: Node, /) -> object: ...
    def __contains__(self, page: Node, /) -> bool: ...


def no_goal(page: Node) -> bool:
    return False


def breadth_first(
    start: Node, links: Links, queue: deque[Node], visited: Visited, is_goal: Test = no_goal
) -> Stepper:
    """The textbook's loop. It marks a page on push, so no page waits twice."""
    queue.append(start)
    visited.add(start)
    while queue:
        page = queue.popleft()
        yield page
        if is_goal(page):
            return
        for link in links(page):
            if link not in visited:
                queue.append(link)
                visited.add(link)


def traverse(
    start: Node, links: Links, frontier: Frontier[Node], visited: Visited, is_goal: Test = no_goal
) -> Stepper:
    """The loop for any frontier. It marks a page on pop, so a page may wait more than once.

    A stack needs that: if it marks on push, its order is not always depth-first.
    """
    frontier.push(start)
    while frontier:
        page = frontier.pop()
        if page not in visited:
            visited.add(page)
            yield page
            if is_goal(page):
                return
            for link in links(page):
                if link not in visited:
                    frontier.push(link)


def guarded(
    start: Node,
    links: Links,
    frontier: Frontier[Node],
    visited: Visited,
    allowed: Test,
    is_goal: Test = no_goal,
) -> Stepper:
    """`traverse` with one more condition, by which a guard can refuse a page."""
    frontier.push(start)
    while frontier:
        page = frontier.pop()
        if page not in visited and allowed(page):
            visited.add(page)
            yield page
            if is_goal(page):
                return
            for link in links(page):
                if link not in visited:
                    frontier.push(link)


def depth_first(page: Node, links: Links, visited: Visited) -> Stepper:
    """By recursion. Python's call stack is the frontier, and holds the path from the start."""
    visited.add(page)
    yield page
    for link in links(page):
        if link not in visited:
            yield from depth_first(link, links, visited)


def dijkstra(
    start: Node, links: Roads, heap: Pairs, visited: Visited, cost: Costs, is_goal: Test = no_goal
) -> Stepper:
    """`traverse` with a heap, and a table of the lowest cost found so far for each page."""
    cost[start] = 0
    heap.push((0, start))
    while heap:
        _, page = heap.pop()  # ties: oldest
        if page not in visited:
            visited.add(page)
            yield page
            if is_goal(page):
                return
            for link, weight in links(page):
                new = cost[page] + weight
                if new < cost.get(link, inf):
                    cost[link] = new
                    heap.push((new, link))


def a_star(
    start: Node,
    links: Roads,
    heap: Pairs,
    visited: Visited,
    cost: Costs,
    h: Callable[[Any], float],
    is_goal: Test,
) -> Stepper:
    """Dijkstra's algorithm, with `h`, an estimate of the remaining cost, in each priority."""
    cost[start] = 0
    heap.push((h(start), start))
    while heap:
        _, page = heap.pop()  # ties: least h
        if page not in visited:
            visited.add(page)
            yield page
            if is_goal(page):
                return
            for link, weight in links(page):
                new = cost[page] + weight
                if new < cost.get(link, inf):
                    cost[link] = new
                    heap.push((new + h(link), link))


def back_edges(start: Node, links: Links, grey: list[Node], black: Visited) -> Stepper:
    """Go depth-first, and yield each link that closes a cycle.

    `grey` is the path from the start to the current page. `black` holds the pages whose links
    have all been followed. Any other page is white.

    >>> list(back_edges("A", {"A": ["B"], "B": ["A"]}.get, [], set()))
    [('B', 'A')]
    """
    todo = {start: deque(links(start))}
    grey.append(start)
    while grey:
        page = grey[-1]
        if todo[page]:
            link = todo[page].popleft()
            if link in grey:  # a cycle
                yield page, link
            elif link not in black:
                todo[link] = deque(links(link))
                grey.append(link)
        else:
            black.add(grey.pop())
