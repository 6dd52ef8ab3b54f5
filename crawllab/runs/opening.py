"""From what a user gives as `where` to a source.

The web's libraries are slow to import, so they are imported only when a run needs a site.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from crawllab.garbage import collector_paused
from crawllab.graphs import is_typed_graph
from crawllab.graphs.names import plain
from crawllab.pages import Node
from crawllab.runs.run import Run
from crawllab.runs.sources import FunctionSource, GraphSource, SavedSource, SiteSource, Source
from crawllab.trace import Trace

if TYPE_CHECKING:
    from crawllab.web import Site


def open_source(
    where: Any, start: Node | None = None, goal: Any = None, starts: Iterable[Node] | None = None
) -> Source:
    """Open a site, a URL with its scheme, a run, a function, or anything `cl.graph` takes."""
    if not isinstance(goal, Hashable):
        raise TypeError(
            f"The goal is one node or a test, not {goal!r:.60}. For any of several, write "
            "goal=lambda node: node in goals."
        )
    more_starts: list[Node] = []
    if starts is not None:
        if start is not None or isinstance(starts, str) or not (more_starts := list(plain(starts))):
            raise ValueError('Give either a start or a list of them, as starts=["A", "F"].')
        start = more_starts[0]
    source = _open(where, start)
    if more_starts:
        found = dict.fromkeys(source.find(node, "to start from") for node in more_starts)
        source.more_starts = tuple(found)[1:]
    if callable(goal) and goal not in source.known_nodes():
        source.goal, source.goal_test = None, goal
    elif goal is not None:
        source.goal = source.find(goal, "to be the goal")
    return source


def _open(where: Any, start: Node | None) -> Source:
    if hasattr(start, "push"):
        raise TypeError("The second argument is the start. Give a frontier by name: frontier=…")
    if isinstance(where, Source):
        return where
    if is_url(where):
        where = live(where)
    if hasattr(type(where), "fetch"):
        return SiteSource(where, start)
    if isinstance(where, Run):
        return _reopen(where.trace, start)
    if callable(where) and not isinstance(where, Iterable):
        return FunctionSource(where, start)
    try:
        with collector_paused():
            return GraphSource.read(where, start)
    except ValueError:
        _refuse_site_name(where)
        raise


def _reopen(trace: Trace, start: Node | None) -> Source:
    """An earlier run's graph or pages, with its start and its goal."""
    source: Source
    if trace.drawing:
        source = GraphSource(trace.source, trace.drawing, trace.start if start is None else start)
    else:
        source = SavedSource(trace, start)
    source.goal = trace.goal
    source.weight_problem = trace.weight_problem
    return source


def live(
    url: str | Run,
    *,
    delay: float = 1.0,
    under: str | None = None,
    follow_actions: bool = False,
    follow_nofollow: bool = False,
) -> Site:
    """A real site, asked for a page every `delay` seconds, and only `under` a path if you say.

    Links that act, such as /delete/7 or "Log out", are refused unless `follow_actions` is True.
    So are links marked nofollow, unless `follow_nofollow` is True.
    The site remembers its pages, so later runs fetch none again. Give it a run of a site instead
    of a URL, and it remembers that run's pages.
    """
    from crawllab.web import Site

    new_site = partial(
        Site,
        delay=delay,
        under=under,
        follow_actions=follow_actions,
        follow_nofollow=follow_nofollow,
    )
    if not isinstance(url, Run):
        return new_site(url)
    trace = url.trace
    if trace.drawing or trace.real_total or not is_url(trace.start):
        raise ValueError("That run was not on a live site.")
    site = new_site(str(trace.start))
    site.remember(site.start, {node: page for node, page in trace.pages.items() if page.requests})
    return site


def is_url(where: object) -> bool:
    """Is this one address? It needs its scheme, so that a mistyped file name is never requested."""
    if not isinstance(where, str) or is_typed_graph(where):
        return False
    return where.strip().lower().startswith(("http://", "https://"))


def _refuse_site_name(where: Any) -> None:
    if isinstance(where, str):
        from crawllab.practice import SITES

        name = where.removeprefix("site: ")  # as the panel's menu has it
        if name in SITES:
            message = f"{name!r} is a practice site, not a graph. Write cl.site({name!r})."
            raise ValueError(message) from None
