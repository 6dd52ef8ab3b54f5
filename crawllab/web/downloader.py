"""Request one URL, and make a page of whatever comes back, be it HTML, a redirect or a failure."""

from typing import NamedTuple

from crawllab.garbage import collector_paused
from crawllab.pages import Page
from crawllab.trace import Afford
from crawllab.web.fetching import ProblemKind, Reply
from crawllab.web.html_limits import TooLarge
from crawllab.web.pages import MAX_BYTES, read_page
from crawllab.web.politeness import MAX_REDIRECTS, PoliteClient
from crawllab.web.robots import RobotsCache
from crawllab.web.scope import Scope
from crawllab.web.urls import short_host


class Download(NamedTuple):
    page: Page
    problem_kind: ProblemKind | None = None


class Downloader:
    def __init__(
        self, client: PoliteClient, scope: Scope, robots: RobotsCache, follow_nofollow: bool
    ) -> None:
        self._client = client
        self._scope = scope
        self._robots = robots
        self._follow_nofollow = follow_nofollow
        self._cookie_setters: set[str] = set()  # the redirects that set a cookie

    def download(self, url: str, afford: Afford) -> Download:
        reply = self._retry_with_cookie(self._get(url, afford), afford)
        if reply.redirects:
            return self._redirect(url, reply)
        if reply.problem:
            return _failure(reply, reply.problem.kind, reply.problem.text)
        try:
            with collector_paused():
                page = read_page(
                    reply, self._scope.contains, self._follow_nofollow, self._client.is_private
                )
        except TooLarge as limit:
            return _failure(reply, "content", f"too large ({limit})")
        except Exception as error:  # whatever a page does to a parser costs that page only
            return _failure(reply, "broken", f"could not be read ({type(error).__name__})")
        if page.has_content:
            self._scope.settled = True
        return Download(page)

    def _get(self, url: str, afford: Afford) -> Reply:
        self._client.obey(self._robots.rules_for(url).delay)
        return self._client.get(url, MAX_BYTES, html_only=True, afford=afford)

    def _redirect(self, url: str, reply: Reply) -> Download:
        """A redirect is a page with one link."""
        location = reply.location
        if not location:
            return _failure(reply, "status", "redirects to no usable address")
        if len(self._scope.redirect_chain(url)) > MAX_REDIRECTS:
            return _failure(reply, "status", f"more than {MAX_REDIRECTS} redirects in a row")
        if not self._scope.follow(url, location):
            return _failure(reply, "status", f"redirects to another site ({short_host(location)})")
        page = Page((location,), reply.status, location, requests=reply.requests, labels=("",))
        return Download(page)

    def _retry_with_cookie(self, reply: Reply, afford: Afford) -> Reply:
        """A site may set a cookie and send us back to where we were. Go back, but only once."""
        location = reply.location
        if not location:
            return reply
        if "Set-Cookie" in reply.headers:
            self._cookie_setters.add(reply.url)
        chain = self._scope.redirect_chain(reply.url)
        if location not in chain or self._cookie_setters.isdisjoint(chain):
            return reply
        retry = self._get(location, lambda more: afford(reply.requests + more))
        requests = reply.requests + retry.requests
        if retry.location in chain:
            return reply._replace(requests=requests)
        if not retry.problem:
            self._scope.follow(reply.url, location)
        return retry._replace(requests=requests)


def _failure(reply: Reply, kind: ProblemKind, problem: str) -> Download:
    return Download(Page(status=reply.status, problem=problem, requests=reply.requests), kind)
