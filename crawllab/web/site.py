"""A live site, as the source of a traversal: what may be fetched, and what fetching gives.

A redirect is an edge, so that a loop of redirects is a cycle that one can see.
"""

from collections.abc import Mapping

from requests.adapters import BaseAdapter

from crawllab.pages import Node, Page, Refusal
from crawllab.trace import Afford
from crawllab.web.actions import KnownActions
from crawllab.web.cache import PageCache, is_temporary_failure
from crawllab.web.downloader import Downloader
from crawllab.web.explanations import explain_start
from crawllab.web.fetching import Client
from crawllab.web.hosts import Host, shared_host
from crawllab.web.pages import with_nofollow_as_links
from crawllab.web.politeness import PoliteClient
from crawllab.web.robots import RobotsCache
from crawllab.web.scope import Scope
from crawllab.web.sitemaps import Sitemap, read_sitemaps
from crawllab.web.urls import normalise, origin

MAX_DELAY = 86400  # seconds


class Site:
    """A website that is fetched politely, and once: later runs reuse its `pages`.

    `delay` is the pause between requests, in seconds. `under="/docs/"` keeps the crawl
    under a path. `follow_actions` allows links that act, such as "Delete", and `follow_nofollow`
    those marked nofollow. `adapter` is a requests adapter that stands in for the network.
    """

    real_pages = 0  # only a practice site knows which of its pages are real

    def __init__(
        self,
        url: str,
        *,
        delay: float = 1.0,
        under: str | None = None,
        follow_actions: bool = False,
        follow_nofollow: bool = False,
        adapter: BaseAdapter | None = None,
    ) -> None:
        if not isinstance(delay, int | float) or not 0 <= delay <= MAX_DELAY:
            raise ValueError(f"delay must be a number of seconds, from 0 to a day, not {delay!r}.")
        self._scope = Scope(url, under)
        self.start = self._scope.start
        host = Host() if adapter else shared_host(self.start)
        self._client = PoliteClient(Client(self.start, adapter), host, delay)
        self._robots = RobotsCache(self._client, self._scope)
        self._downloader = Downloader(self._client, self._scope, self._robots, follow_nofollow)
        self._cache = PageCache()
        self.pages = self._cache.pages
        self.second_fetches: dict[str, Page] = {}
        self._follow_actions = follow_actions
        self._follow_nofollow = follow_nofollow
        self._actions = KnownActions()
        self._sitemap = Sitemap([], "", answered=False)

    def __repr__(self) -> str:
        return f"<site {self.start}, pages fetched: {len(self.pages)}>"

    def contains(self, url: str) -> bool:
        return url in self._scope.starts or self._scope.contains(url)

    def resolve(self, text: str) -> str:
        """The URL of a page to start from, given as a path or a URL on the site."""
        return self._scope.add_start(text)

    def refusal(self, url: str) -> Refusal | None:
        """The reason not to request a URL, if there is one. This may read robots.txt."""
        if not self._scope.refusal(url):
            self._robots.rules_for(url)
        return self.known_refusal(url)

    def known_refusal(self, url: str) -> Refusal | None:
        """The same, as far as we can tell without a request."""
        if reason := self._scope.refusal(url):
            return Refusal(reason, "scope")
        robots = self._robots.cached(url)
        if robots and (reason := robots.refusal(url)):
            return Refusal(reason, "no robots" if robots.failure else "robots")
        # The user chose the start, and a cached page needs no request.
        if self._follow_actions or url in self._scope.starts or url in self.pages:
            return None
        if evidence := self._actions.evidence(url, self._client.is_private):
            return Refusal(f"a link that acts: {evidence}", "action")
        return None

    def real_page(self, url: str) -> str:
        """On a practice site, the name of the real page that a URL showed."""
        return ""

    def fetch(self, url: str, afford: Afford = lambda _: None) -> Page:
        """The page at `url`. A failure is a page too, with a `problem`."""
        if not self._cache.is_fresh(url):
            if reason := self.refusal(url):
                return Page(problem=str(reason), requests=0)
            page, problem_kind = self._downloader.download(url, afford)
            self._cache.store(url, page, problem_kind, self._scope.is_start(url))
            self._actions.learn(page)
        return self.pages[url]

    def fetch_again(self, url: str, afford: Afford = lambda _: None) -> Page:
        """A second request for `url`, to see what changes from one visit to the next."""
        if url not in self.second_fetches:
            if reason := self.refusal(url):
                return Page(problem=str(reason), requests=0)
            self.second_fetches[url] = self._downloader.download(url, afford).page
        return self.second_fetches[url]

    def sitemap(self) -> Sitemap:
        """The pages of this site that its sitemaps list."""
        if self._sitemap.answered:
            return self._sitemap
        home = self._scope.home
        robots = self._robots.cached(home) or self._robots.rules_for(home)
        if not robots.failure:
            files = robots.sitemaps or [origin(home) + "/sitemap.xml"]
            self._sitemap = read_sitemaps(
                self._client, files, self._scope.contains, self._allows_sitemap
            )
        return self._sitemap

    def remember(self, start: str, pages: Mapping[Node, Page]) -> None:
        """Take over a saved run's pages, so that a crawl carries on where that one stopped."""
        self._scope.starts.add(start)
        for url, page in pages.items():
            if isinstance(url, str) and normalise(url) == url and not is_temporary_failure(page):
                if self._follow_nofollow and page.nofollow:
                    page = with_nofollow_as_links(page)
                self.pages.setdefault(url, page)
                self._actions.learn(page)
                if page.redirect and normalise(page.redirect) == page.redirect:
                    self._scope.follow(url, page.redirect)
                if page.has_content:
                    self._scope.settled = True

    def explain(self, start: str) -> str:
        """Why a run from `start` got nowhere, or "" if it did get somewhere."""
        return explain_start(start, self._cache, self._scope, self._robots)

    def _allows_sitemap(self, url: str) -> bool:
        """robots.txt has no say over a sitemap that it names on another site."""
        return not self._scope.contains(url) or not self._robots.rules_for(url).refusal(url)
