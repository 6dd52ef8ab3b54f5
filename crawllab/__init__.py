"""A web crawler is a graph traversal, and its frontier decides its shape.

The package is `watching`, not `watch`, as importing that would hide the function `cl.watch`.

>>> import crawllab as cl
>>> cl.bfs("tree")
Breadth-first on tree: A, B, C, D, E, F, G, H
Finished after 8 visits.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from crawllab import browser, frontiers, guards, steppers
from crawllab.frontiers import Entry, Heap, Queue, Stack, cheapest, most_linked, shallowest
from crawllab.graphs import graph, maze, random_graph, stalest
from crawllab.pages import Page
from crawllab.runs import (
    Run,
    astar,
    bfs,
    crawl,
    dfs,
    dijkstra,
    find_cycles,
    live,
    load,
    steps,
    traverse,
)
from crawllab.view.words import words

if TYPE_CHECKING:
    from crawllab.classroom import compare, quiz
    from crawllab.classroom.answers import answer
    from crawllab.classroom.drawing import draw
    from crawllab.classroom.panel import explore
    from crawllab.exercises import check
    from crawllab.practice import PracticeSite as site
    from crawllab.watching import watch

__all__ = [
    "Entry",
    "Heap",
    "Page",
    "Queue",
    "Run",
    "Stack",
    "answer",
    "astar",
    "bfs",
    "cheapest",
    "check",
    "compare",
    "crawl",
    "dfs",
    "dijkstra",
    "draw",
    "explore",
    "find_cycles",
    "frontiers",
    "graph",
    "guards",
    "live",
    "load",
    "maze",
    "most_linked",
    "quiz",
    "random_graph",
    "shallowest",
    "site",
    "stalest",
    "steppers",
    "steps",
    "traverse",
    "watch",
    "words",
]

# These need libraries that are slow to import, so each is imported when it is first used.
_LAZY = {
    "answer": (".classroom.answers", "answer"),
    "check": (".exercises", "check"),
    "compare": (".classroom", "compare"),
    "draw": (".classroom.drawing", "draw"),
    "explore": (".classroom.panel", "explore"),
    "quiz": (".classroom", "quiz"),
    "site": (".practice", "PracticeSite"),
    "watch": (".watching", "watch"),
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        module, attribute = _LAZY[name]
        globals()[name] = getattr(import_module(module, __name__), attribute)
        return globals()[name]
    if name in ("exercises", "web"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _watch_cell(options: str, cell: str) -> Run:
    """Run a cell as it is, and show its search. Options: frontier=NAME max_pages=NUMBER"""
    from crawllab.watching.scripts import watch_magic

    return watch_magic(options, cell)


if browser.IN_BROWSER:
    browser.fetch_libraries_on_import()

if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _shell.register_magic_function(_watch_cell, "cell", "watch")


def __dir__() -> list[str]:
    return __all__
