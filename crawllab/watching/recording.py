"""`watch`: choose how to start a student's code, by what the user gives."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from crawllab.graphs import near_matches
from crawllab.pages import Node
from crawllab.runs import Run
from crawllab.runs.opening import open_source
from crawllab.runs.sources import GraphSource, SiteSource, Source
from crawllab.watching.lending import record_traversal
from crawllab.watching.scraper_calls import fetches_for_itself
from crawllab.watching.scripts import watch_call, watch_file
from crawllab.watching.student_code import accepts
from crawllab.watching.styles import NoStyle, Style, style_to_watch

_TRIAL_GRAPH = "A -> B, C; B -> D; C -> D"


def watch(
    function: Any,
    where: Any = None,
    start: Node | None = None,
    *,
    goal: Node | None = None,
    max_pages: int | None = None,
    frontier: str = "",
) -> Run:
    """Run your own code, and get a run that shows its search, its lines and its variables.

    `watch(lambda: solve(grid))` runs your own call, and `watch(Path("maze.py"))` a whole script.
    `watch(function, where)` calls the function for you, on a graph or a site.
    `frontier` names the variable that holds the frontier, where watch cannot tell.
    """
    if isinstance(function, PathLike | str) and where is None:
        return watch_file(Path(function), max_pages, frontier)
    if hasattr(where, "serve") and fetches_for_itself(function):  # on a practice site
        from crawllab.watching.scrapers import watch_scraper  # the web is slow to import

        first_page = str(open_source(where, start).start)
        return Run(watch_scraper(function, where, first_page, max_pages, frontier))
    if not callable(function):
        raise TypeError(
            "watch takes the function itself, as in watch(bfs, 'tree'), or your call after "
            "`lambda:`, as in watch(lambda: bfs(graph, 'A'))."
        )
    name = getattr(function, "__name__", type(function).__name__)
    if where is None:
        if not accepts(function, 0):
            raise TypeError(f"Give {name} a graph, or write your own call: {_own_call(name)}")
        return watch_call(function, max_pages, frontier)
    try:
        if _is_table(where) and isinstance(start, tuple | list):
            raise NoStyle(name, "Its start is a cell of a grid.")
        source = open_source(where, start)
        style = _style_on(source, function, name, has_goal=goal is not None)
    except (NoStyle, ValueError):
        if not _is_table(where):
            raise
        return watch_call(_on_grid(function, name, where, start, goal), max_pages, frontier)
    if goal is not None or style.takes("goal"):
        goal = _goal(name, source, goal)
    unlisted: frozenset[Node] = frozenset()
    if type(where) is dict and source.drawing:
        unlisted = frozenset(source.drawing.links.keys() - where.keys())
    return Run(record_traversal(style, name, source, max_pages, goal, frontier, unlisted).trace)


def _own_call(name: str) -> str:
    return f"cl.watch(lambda: {name}(...))."


def _style_on(source: Source, function: Callable[..., Any], name: str, has_goal: bool) -> Style:
    try:
        style = style_to_watch(function, name, has_goal)
    except NoStyle:
        if not has_goal:
            raise
        style = style_to_watch(function, name, has_goal=False)  # only the picture has the goal
    if style.may_want_a_grid:
        trial = record_traversal(style, name, GraphSource.read(_TRIAL_GRAPH, None), None, "D")
        if "D" not in trial.trace.order and not isinstance(trial.call.error, NameError):
            reason = f"It may want a grid, and not a graph. Write your own call: {_own_call(name)}"
            raise NoStyle(name, reason)
    if source.drawing:
        return replace(style, is_undirected=source.drawing.undirected)
    if style.needs_whole_graph:
        raise TypeError(
            f"{name} needs the whole graph at once, but here pages are found one by one. "
            "Give it a graph, such as 'tree'."
        )
    return style


def _is_table(where: Any) -> bool:
    """Is it rows of one length, as both a grid and a matrix are?"""
    rows = where.tolist() if hasattr(where, "tolist") else where
    if not isinstance(rows, list | tuple) or not all(isinstance(r, list | str) for r in rows):
        return False
    return len(set(map(len, rows))) == 1


def _on_grid(
    function: Callable[..., Any], name: str, grid: Any, start: Any, goal: Any
) -> Callable[[], Any]:
    """f(grid), f(grid, start, goal) or f(grid, row, column), on a copy of the grid."""
    cells = [cell for cell in (start, goal) if cell is not None]
    numbers = [number for cell in cells if isinstance(cell, tuple | list) for number in cell]
    for arguments in cells, numbers:
        if accepts(function, 1 + len(arguments)):
            return partial(function, copy.deepcopy(grid), *arguments)
    raise TypeError(f"watch cannot tell how to call {name} on a grid. Write {_own_call(name)}")


def _goal(name: str, source: Source, goal: Node | None) -> Node:
    if source.drawing:
        nodes = source.drawing.links
        if goal is not None and goal not in nodes:
            raise ValueError(f"There is no node {goal!r} to look for. {near_matches(goal, nodes)}")
        if goal is None:
            return list(nodes)[-1] if source.goal is None else source.goal
        return goal
    if goal is None:
        raise TypeError(f"{name} looks for a goal. Name one: cl.watch({name}, where, goal=…).")
    return source.site.resolve(str(goal)) if isinstance(source, SiteSource) else goal
