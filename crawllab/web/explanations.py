"""Why a run got no further than its start."""

from collections import Counter

from crawllab.pages import Page
from crawllab.web.cache import PageCache
from crawllab.web.robots import RobotsCache
from crawllab.web.scope import Scope
from crawllab.web.urls import host, short_host


def explain_start(start: str, cache: PageCache, scope: Scope, robots: RobotsCache) -> str:
    """A sentence, or "" if the start does lead somewhere. This makes no request."""
    url = _end_of_redirects(start, cache.pages)
    if url is None:
        return f"{start} redirects in a circle, and never reaches a page."
    if reason := scope.refusal(url):
        return f"{url} is {reason}."
    if rules := robots.cached(url):
        if rules.failure and rules.failure.kind == "unreachable":
            return f"{url} {rules.failure.text}."
        if reason := rules.refusal(url):
            return f"{url} is {reason}." + (" Try again later." if rules.failure else "")
    page = cache.pages.get(url)
    if page is None or set(page.links) - {url}:
        return ""
    if page.media_type:
        return f"{url} is not a web page ({page.media_type})."
    if not page.problem:
        return _explain_no_links(url, page)
    kind = cache.problem_kinds.get(url)
    if kind == "unreachable":
        return f"{url} {page.problem}."
    if kind == "content":
        return f"{url} is {page.problem}."
    return f"{url} could not be crawled: {page.problem}."


def _end_of_redirects(url: str, pages: dict[str, Page]) -> str | None:
    """None if they go round in a circle."""
    visited = set()
    while url not in visited:
        visited.add(url)
        page = pages.get(url)
        if page is None or page.problem or not page.redirect:
            return url
        url = page.redirect
    return None


def _explain_no_links(url: str, page: Page) -> str:
    if page.nofollow:
        return f"{url} marks its links nofollow."
    if page.elsewhere:
        [(other, _)] = Counter(map(short_host, page.elsewhere)).most_common(1)
        return f"{url} links only to other sites, such as {other}. To crawl that, start there."
    return (
        f"{url} has no links to follow on {host(url)}. It may make them with JavaScript,"
        " which crawllab does not run."
    )
