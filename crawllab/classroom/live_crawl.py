"""A crawl of a live site in a thread of its own, and runs over the pages that it has fetched.

The thread only fetches. A picture comes from running the same choices again on the remembered
pages, which makes no request. No widgets are here.
"""

import math
import threading
import time
from collections.abc import Mapping

from crawllab.browser import IN_BROWSER, NO_NETWORK
from crawllab.classroom.choices import Choices
from crawllab.pages import Node, Page, Refusal
from crawllab.runs import Run
from crawllab.runs.sources import SiteSource
from crawllab.trace import Afford, Ending, Halt
from crawllab.web import Site
from crawllab.web.cache import is_temporary_failure
from crawllab.web.stopping import POLL_INTERVAL, halt_if_stopped, stop_signal


class LiveCrawl:
    """It starts when it is made. Once it has ended, it has a `result` or an `error`."""

    def __init__(self, site: Site, url: str, choices: Choices) -> None:
        if IN_BROWSER:
            raise ValueError(NO_NETWORK)
        self.site = site
        self.url = site.resolve(url)
        self.choices = choices
        self.result: Run | None = None
        self.error = ""
        self._source = _FetchingSource(site, self.url)
        self._stop_signal = threading.Event()
        self._ended = threading.Event()  # after an interrupted `join`, a thread seems to be dead
        self._thread = threading.Thread(target=self._fetch, name="crawllab crawl", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set()

    @property
    def requests(self) -> int:
        """How much of the budget is spent."""
        return self._source.requests

    def so_far(self) -> Run:
        return self.choices.run(_SourceSoFar(self.site, self.url, self._source.fetched))

    def go_on_for(self, seconds: float) -> None:
        """After that time the crawl pauses, until this is called again."""
        self._source.pause_at = time.monotonic() + seconds

    def wait(self) -> None:
        self.go_on_for(math.inf)
        self._ended.wait()

    def stop(self) -> None:
        """When this returns, no further request will be made."""
        self._stop_signal.set()
        self._ended.wait()
        self._thread.join()

    def _fetch(self) -> None:
        stop_signal.set(self._stop_signal)
        try:
            self.result = self.choices.run(self._source)
        except Exception as error:  # a thread's traceback would be printed under some other cell
            self.error = f"The crawl failed: {error!r}"
        finally:
            self._ended.set()


def replay(site: Site, url: str, choices: Choices) -> tuple[Run, bool]:
    """A run over the remembered pages, and whether it had every page that it wanted."""
    run = choices.run(_SourceSoFar(site, url, site.pages))
    if run.stop != "running":
        return run, True
    return choices.run(_SourceWithGaps(site, url, site.pages)), False


class _PanelSource(SiteSource):
    def __init__(self, site: Site, url: str) -> None:
        super().__init__(site, None)
        self.start = url
        self.name = url.partition("://")[2].rstrip("/")
        self.is_live = False  # or the recorder would print a progress bar


class _FetchingSource(_PanelSource):
    """The site itself."""

    def __init__(self, site: Site, url: str) -> None:
        super().__init__(site, url)
        self.requests = 0
        self.pause_at = math.inf
        # An old failure may be tried again, so it is not shown before its turn.
        self.fetched = {
            url: page for url, page in site.pages.copy().items() if not is_temporary_failure(page)
        }

    def fetch(self, node: Node, afford: Afford) -> Page:
        halt_if_stopped()
        while time.monotonic() > self.pause_at:
            time.sleep(POLL_INTERVAL)
            halt_if_stopped()
        page = self.fetched[str(node)] = super().fetch(node, afford)
        return self._count(page)

    def fetch_again(self, node: Node, afford: Afford) -> Page:
        return self._count(super().fetch_again(node, afford))

    def _count(self, page: Page) -> Page:
        self.requests += page.requests
        return page


class _SourceSoFar(_PanelSource):
    """The remembered pages. A run halts at the first page that it would have to request."""

    def __init__(self, site: Site, url: str, pages: Mapping[str, Page]) -> None:
        super().__init__(site, url)
        self.pages = pages

    def refusal(self, node: Node) -> Refusal | None:
        return self.site.known_refusal(str(node))

    def fetch(self, node: Node, afford: Afford) -> Page:
        return _remembered(self.pages, node)

    def fetch_again(self, node: Node, afford: Afford) -> Page:
        if node not in self.site.second_fetches:
            self.pages = {}  # the guard goes on without it, so the next fetch must halt
        return _remembered(self.site.second_fetches, node)


class _SourceWithGaps(_SourceSoFar):
    """The remembered pages. A run leaves out those that it would have to request."""

    def refusal(self, node: Node) -> Refusal | None:
        refusal = super().refusal(node)
        if refusal is None and node not in self.site.pages:
            return Refusal("not fetched yet", "unsaved")
        return refusal

    def fetch_again(self, node: Node, afford: Afford) -> Page:
        return self.site.second_fetches.get(str(node), Page(requests=0))

    def explain(self, kept: list[Node], refused: Mapping[Node, Refusal]) -> Ending:
        return Ending("budget", "Cut short: it leaves out the pages that are not fetched yet.")


def _remembered(pages: Mapping[str, Page], node: Node) -> Page:
    if node not in pages:
        raise Halt("running", "")
    return pages[str(node)]
