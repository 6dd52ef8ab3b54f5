"""Watch code that fetches for itself, from a practice site that is served on loopback."""

from collections.abc import Callable
from dataclasses import replace
from types import FrameType
from typing import Any

from crawllab.practice import PracticeSite
from crawllab.practice.server import Server
from crawllab.trace import DEFAULT_BUDGET, Ending, Trace
from crawllab.trace.budget import budget_spent
from crawllab.watching.scraper_calls import as_scraper
from crawllab.watching.session import QUIET_LINES, Recording, Session
from crawllab.watching.traces import Request

SCRAPER_IDLE_SECONDS = 8


def watch_scraper(
    code: Any, site: PracticeSite, start: str, max_pages: int | None, frontier: str
) -> Trace:
    """Serve the site, and record a scraper of any form from `start`, one of the site's URLs."""
    name = getattr(code, "__name__", type(code).__name__)
    scraper = as_scraper(code, DEFAULT_BUDGET if max_pages is None else max_pages)
    with site.serve() as server:
        url = start.replace(site.start, server.url, 1)
        trace = record_scraper(scraper, name, server, url, max_pages, frontier).trace
    advice = f"It was given {url}, and must stay on that address and port."
    if trace.stop == "finished" and not trace.order:
        message = f"{name} ended, but asked the practice site for no page. {advice}"
        return replace(trace, stop="error", message=message)
    if len(trace.order) == 1 and not trace.message:
        return replace(trace, message=advice)
    return trace


def record_scraper(
    function: Callable[..., Any],
    name: str,
    server: Server,
    url: str,
    max_pages: int | None,
    frontier: str = "",
) -> Recording:
    """Record `function(url)`. Its visits are the requests in the server's log."""
    session = Session(max_pages, frontier)
    session.counts_requests = True
    session.quiet_lines = QUIET_LINES
    budget = session.budget(None)
    server.max_hits = budget + 1  # we cannot stop its threads, but they can run out of links

    def note_new_requests() -> None:
        for hit in server.log[len(session.requests) : budget]:
            session.requests.append(Request(len(session.recorder.steps), hit.url))
            session.pages[hit.url] = hit.page

    def observe(frame: FrameType, event: str, arg: Any) -> None:
        note_new_requests()
        if len(server.log) > budget:
            session.call.stop("pages")
        session.observe(frame, event, arg)

    session.call.observer = observe
    session.call.idle_seconds = SCRAPER_IDLE_SECONDS  # its threads may fetch for ever
    session.call.progress = lambda: min(len(server.log), budget)
    session.run(function, url)
    note_new_requests()

    served = server.trace(hits=server.log[:budget])
    session.pages = dict(served.pages)
    if len(server.log) > budget:
        session.ending = Ending("budget", budget_spent(budget))
    return session.recording(
        Ending(),
        url,
        method=name,
        source=served.source,
        real=served.real,
        real_total=served.real_total,
    )
