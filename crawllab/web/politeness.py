"""When to ask: the delay between requests, and what a server says about coming back later."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from crawllab.trace import Afford, Halt
from crawllab.web.fetching import Client, Reply
from crawllab.web.hosts import Host
from crawllab.web.stopping import sleep_until

MAX_WAIT = 60.0  # seconds; asked to wait longer, we stop the crawl instead
BACK_OFF = 2.0  # seconds to wait after a 429 or 503 that names no time
MAX_ATTEMPTS = 3  # requests for one page
MAX_BUSY = 3  # pages in a row that a server may turn away before we stop
MAX_REDIRECTS = 10  # in a row

_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_LONGEST_RETRY_AFTER = 1e9  # seconds; a server may send a number too large for a float


class PoliteClient:
    """A client that waits its turn."""

    def __init__(self, client: Client, host: Host, delay: float) -> None:
        self._client = client
        self.delay = delay
        self._host = host
        self._busy_pages = 0

    @property
    def is_private(self) -> bool:
        return self._client.is_private

    def get(
        self, url: str, max_bytes: int, html_only: bool = False, afford: Afford = lambda _: None
    ) -> Reply:
        """One request, or a few if the server asks for a short wait."""
        for attempt in range(1, MAX_ATTEMPTS + 1):
            afford(attempt)
            with self._host.turn():
                self._wait()
                try:
                    reply = self._client.get(url, max_bytes, html_only)._replace(requests=attempt)
                finally:
                    self._host.last_request = time.monotonic()
                self._host.not_before = self._host.last_request + _pause_after(reply)
            if reply.status not in _BUSY:
                self._busy_pages = 0
                return reply
        self._busy_pages += 1
        if self._busy_pages >= MAX_BUSY and reply.problem:
            self._busy_pages = 0  # so that a later run can get past these pages
            raise Halt("error", f"Cut short: the server keeps answering {reply.problem.text}.")
        return reply

    def follow(self, url: str, max_bytes: int, may_ask: Callable[[str], bool]) -> Reply:
        """Get a file that is no node of the graph, so its redirects need not be shown."""
        reply = self.get(url, max_bytes)
        for _ in range(MAX_REDIRECTS):
            location = reply.location
            if not location or not may_ask(location):
                break
            if location == reply.url and "Set-Cookie" not in reply.headers:
                break
            reply = self.get(location, max_bytes)
        return reply

    def _wait(self) -> None:
        host = self._host
        busy_for = host.not_before - time.monotonic()
        if busy_for > MAX_WAIT:
            wait = _in_words(busy_for)
            raise Halt("error", f"Cut short: the server is busy and asks us to wait {wait}.")
        delay = max(self.delay, host.crawl_delay)
        sleep_until(max(host.last_request + delay, host.not_before))

    def obey(self, crawl_delay: float) -> None:
        """Keep to a Crawl-delay from now on, or stop if it is too long to wait."""
        if crawl_delay > max(MAX_WAIT, self.delay):
            wait = _in_words(crawl_delay)
            raise Halt("error", f"Cut short: robots.txt asks for a Crawl-delay of {wait} a page.")
        # Our own `delay` covers a longer one. Other crawls must get to robots.txt, and stop.
        self._host.crawl_delay = max(self._host.crawl_delay, min(crawl_delay, MAX_WAIT))


def _pause_after(reply: Reply) -> float:
    """The seconds that a busy server, or one that redirects, wants us to wait."""
    if reply.status not in _BUSY and not reply.redirects:
        return 0
    value = reply.headers.get("Retry-After", "").strip()
    if value.replace(".", "", 1).isdecimal():
        return min(float(value), _LONGEST_RETRY_AFTER)
    if then := _date(value):
        # By the server's own clock, which may not agree with ours.
        now = _date(reply.headers.get("Date", "")) or datetime.now(UTC)
        return max((then - now).total_seconds(), 0)
    return BACK_OFF if reply.status in _BUSY else 0


def _date(text: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def _in_words(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.0f} seconds"
