"""A practice site on loopback, and the run that its log shows."""

import math
import socket
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from http import HTTPStatus
from itertools import count, groupby
from socketserver import TCPServer, ThreadingMixIn
from typing import Any, Self
from urllib.parse import quote, unquote
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from crawllab.browser import IN_BROWSER
from crawllab.frontiers import Entry
from crawllab.pages import Node, Page, follow
from crawllab.practice.adapter import divert
from crawllab.practice.app import App, View
from crawllab.practice.manners import Hit, Manners, manners_of
from crawllab.practice.proxies import BYPASS
from crawllab.trace import Event, Trace
from crawllab.trace.excerpts import shortened
from crawllab.web import normalise

HOST = "127.0.0.1"
SILENCE = 2.0  # seconds without a request, after which a crawl is reported

_UNREAL_PORTS = count(8001)
_POLL_INTERVAL = 0.2  # seconds between looks at the log
_SHUTDOWN_INTERVAL = 0.02  # seconds that closing may take
_PROBE_TIMEOUT = 0.2  # seconds
_MAX_AGENT = 40  # characters of a User-Agent in a run's name


class Server:
    """Listens from when it is made until `close`, or the end of its `with` block."""

    def __init__(self, name: str, app: App, port: int) -> None:
        self.name = name
        self._app = app
        self.log: list[Hit] = []
        self.max_hits = math.inf  # after so many, each page is gone
        self._lock = threading.Lock()
        self._closing = ExitStack()
        app.on_reply = self._log_hit
        if IN_BROWSER:  # there are no sockets, so only `requests` can reach it
            self.url = f"http://{HOST}:{port or next(_UNREAL_PORTS)}/"
            self._closing.callback(divert(self.url, self._one_at_a_time).stop)
        else:
            self.url = f"http://{HOST}:{self._listen(port)}/"

    def _listen(self, port: int) -> int:
        if port:
            _check_free(port)
        server = self._server = _ThreadedServer((HOST, port), _QuietHandler)
        self._closing.enter_context(server)
        server.set_app(self._one_at_a_time)
        BYPASS.add(self)
        threading.Thread(
            target=server.serve_forever, args=(_SHUTDOWN_INTERVAL,), daemon=True
        ).start()
        self._closing.callback(server.shutdown)
        self._closing.callback(BYPASS.remove, self)
        return server.server_port

    def trace(self, method: str = "A crawler", hits: Sequence[Hit] | None = None) -> Trace:
        """What the server saw: the whole log, or some `hits` from it."""
        hits = list(self.log if hits is None else hits)
        pages: dict[Node, Page] = {}
        for hit in hits:
            # A page may have other links each time that it is served.
            earlier = pages.get(hit.url, hit.page)
            links = dict.fromkeys(earlier.links + hit.page.links)
            pages[hit.url] = hit.page._replace(links=tuple(links))
        entries = _by_first_link([hit.url for hit in hits], pages)
        return Trace(
            kind="log",
            method=method,
            source=f"{self.name}.test",
            start=self.url,
            events=tuple(Event("visit", entry) for entry in entries),
            pages=pages,
            requests=len(hits),
            real={hit.url: hit.real for hit in hits if hit.real},
            real_total=len(self._app.real),
        )

    def manners(self, hits: Sequence[Hit] | None = None) -> Manners:
        """How politely the crawler behaved: in the whole log, or in some `hits` from it."""
        return manners_of(list(self.log if hits is None else hits), self._app.files["/robots.txt"])

    def crawls(self) -> Iterator[Trace]:
        """The crawl so far, whenever its crawler falls silent, until a KeyboardInterrupt.

        Its `message` tells the crawler's manners.
        A new crawl begins with a new User-Agent, or with the home page after a silence.
        """
        crawl: list[Hit] = []
        for burst in self._bursts():
            if burst[0].url == self.url:
                crawl = []
            for agent, hits in groupby(burst, key=lambda hit: hit.agent):
                if crawl and crawl[-1].agent != agent:
                    crawl = []
                crawl.extend(hits)
                trace = self.trace(agent[:_MAX_AGENT] or "A crawler", crawl)
                yield replace(trace, message=str(self.manners(crawl)))

    def close(self) -> None:
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _one_at_a_time(self, environ: dict[str, Any], respond: Any) -> Any:
        with self._lock:
            if len(self.log) >= self.max_hits:
                respond("410 Gone", [("Content-Type", "text/html")])
                return [b""]
            return self._app(environ, respond)

    def _bursts(self) -> Iterator[list[Hit]]:
        """The new hits after each silence, and the last ones at a KeyboardInterrupt."""
        reported = 0
        interrupted = False
        while not interrupted:
            try:
                time.sleep(_POLL_INTERVAL)
            except KeyboardInterrupt:
                interrupted = True
            hits = self.log[reported:]
            if hits and (interrupted or time.monotonic() - hits[-1].time >= SILENCE):
                reported += len(hits)
                yield hits

    def _log_hit(self, environ: dict[str, Any], view: View) -> None:
        path = quote(environ["crawllab.path"], safe="/;=,:@+$&!'()*", encoding="latin-1")
        url = self.url + path.removeprefix("/")
        if query := environ["QUERY_STRING"]:
            url += "?" + query
        url = normalise(url) or self.url
        agent = environ.get("HTTP_USER_AGENT", "")
        page = _page(url, view, self._app.links_home)
        self.log.append(Hit(url, page, view.real, agent, time.monotonic(), view.acts))


def _by_first_link(order: list[str], pages: dict[Node, Page]) -> Iterator[Entry]:
    """A log does not show which link was taken, so a page hangs from the first that links to it."""
    found: dict[Node, Entry] = {}
    for url in order:
        entry = found.pop(url, Entry(url))
        yield entry
        for link in pages[url].links:
            found.setdefault(link, follow(entry, pages[url], link))


def _page(url: str, view: View, links_home: bool) -> Page:
    """The page that a crawler would make of a reply."""
    if view.location:
        location = normalise(view.location, url) or url
        return Page((location,), view.status, redirect=location)
    hrefs = ["/"] if links_home else []
    hrefs += [link.href for link in view.items + view.links]
    urls = [normalise(href, url) for href in hrefs]
    links = tuple(dict.fromkeys(link for link in urls if link))
    problem = "404 Not Found" if view.status == HTTPStatus.NOT_FOUND else ""
    page = Page(links, view.status, problem=problem, title=view.title, truth=view.truth)
    return page._replace(excerpt=shortened(view.text))


def _check_free(port: int) -> None:
    """Windows and macOS would let us bind 127.0.0.1 beside a server on all addresses."""
    with socket.socket() as probe:
        probe.settimeout(_PROBE_TIMEOUT)
        if probe.connect_ex((HOST, port)) == 0:
            raise OSError(f"Port {port} is already in use. Choose another, or 0 for any free one.")


class _ThreadedServer(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64

    def server_bind(self) -> None:
        """As the base class does, without its look-up of our own name, which can take seconds."""
        # On Windows, reusing an address means sharing it with the server that has it.
        self.allow_reuse_address = sys.platform != "win32"
        TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()
        self.setup_environ()


class _QuietHandler(WSGIRequestHandler):
    def get_environ(self) -> dict[str, Any]:
        """The base class turns "//" into "/". The log must have the path that was asked for."""
        path = self.requestline.split()[1].partition("?")[0]
        return super().get_environ() | {"crawllab.path": unquote(path, "latin-1")}

    def log_message(self, format: str, *args: Any) -> None:
        pass
