"""From a server's reply to the little that a crawl keeps of it."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from requests.utils import parse_header_links
from w3lib.encoding import html_to_unicode

from crawllab.browser import IN_BROWSER
from crawllab.pages import Action, Page
from crawllab.web.action_urls import is_folder
from crawllab.web.buttons import drawn_button_reads, row_buttons
from crawllab.web.fetching import Reply
from crawllab.web.html_limits import HtmlSize, TooLarge
from crawllab.web.html_tree import parse_html
from crawllab.web.links import (
    Link,
    names_generator,
    read_base,
    read_canonical,
    read_directives,
    read_elements,
    read_fields,
    read_links,
    read_srcdoc_links,
    read_title,
    refresh_target,
)
from crawllab.web.text_blocks import read_text_blocks, shows_something, text_hash
from crawllab.web.urls import file_ending, normalise

MAX_BYTES = 5_000_000  # after decompression
MAX_LINKS = 10_000  # different ones, on the site
MAX_LINK_TEXT = 1_000_000  # characters in all their addresses
MAX_ELSEWHERE = 50  # links to other sites


def read_page(
    reply: Reply,
    on_site: Callable[[str], bool],
    follow_nofollow: bool = False,
    is_private: bool = False,
) -> Page:
    """The page in a successful reply. Raises TooLarge past a limit."""
    if reply.media_type:
        return Page(status=reply.status, requests=reply.requests, media_type=reply.media_type)
    if reply.truncated:
        raise TooLarge(f"over {MAX_BYTES / 1e6:g} MB")
    hint: dict[str, Any] = {} if IN_BROWSER else {"url": reply.url}  # a browser's w3lib is older
    encoding, html = html_to_unicode(reply.headers.get("Content-Type"), reply.body, **hint)
    size = HtmlSize()
    root = parse_html(html, size)
    blocks, digest = read_text_blocks(root)
    elements = read_elements(root)
    base = read_base(elements, reply.url, encoding)
    directives = read_directives(elements, reply.headers.get("X-Robots-Tag", "").splitlines())
    page = Page(
        status=reply.status,
        requests=reply.requests,
        title=read_title(root),
        blocks=blocks,
        digest=digest + sum(map(text_hash, read_fields(root))),
        shows_something=shows_something(blocks),
        noindex="noindex" in directives,
        is_static="Last-Modified" in reply.headers or names_generator(elements),
        canonical=read_canonical(elements, base, encoding) or _header_canonical(reply),
    )
    links: Iterable[Link] = chain(
        _header_links(reply),
        read_links(elements, reply.url, base, encoding),
        read_srcdoc_links(elements, reply.url, base, size),
    )
    if follow_nofollow or "nofollow" in directives:
        links = (link._replace(nofollow=not follow_nofollow) for link in links)
    page = _with_links(page, links, on_site, is_private)
    return page._replace(elsewhere_digest=sum(map(text_hash, page.leads_away_from(reply.url))))


def with_nofollow_as_links(page: Page) -> Page:
    """The same page, for a crawl that follows nofollow links. Their labels were not kept."""
    labels = page.labels + ("",) * len(page.nofollow)
    return page._replace(links=page.links + page.nofollow, labels=labels, nofollow=())


def _header_canonical(reply: Reply) -> str:
    for link in parse_header_links(reply.header_url("Link")):
        if "canonical" in link.get("rel", "").lower().split():
            return normalise(link["url"], reply.url) or ""
    return ""


def _header_links(reply: Reply) -> list[Link]:
    href = refresh_target(reply.header_url("Refresh"))
    url = normalise(href, reply.url) if href else None
    return [Link(url, "refresh")] if url else []


class _LinkSet:
    """Different links, each with its first label, up to the limits."""

    def __init__(self) -> None:
        self.labels: dict[str, str] = {}
        self._characters = 0

    def add(self, link: Link) -> bool:
        """False if there is no room for it."""
        if link.url in self.labels:
            return True
        self._characters += len(link.url)
        if len(self.labels) == MAX_LINKS or self._characters > MAX_LINK_TEXT:
            return False
        self.labels[link.url] = link.label
        return True


def _with_links(
    page: Page, links: Iterable[Link], on_site: Callable[[str], bool], is_private: bool
) -> Page:
    """The page with each of its links once, up to the limits."""
    followed, left = _LinkSet(), _LinkSet()
    elsewhere: list[str] = []
    kept: dict[Link, None] = {}  # a set that keeps its order
    problem = ""
    for link in links:
        url, nofollow = link.url, link.nofollow
        if not on_site(url):
            if not nofollow and len(elsewhere) < MAX_ELSEWHERE and url not in elsewhere:
                elsewhere.append(url)
            continue
        if nofollow and not left.add(link):
            continue
        if not nofollow and not followed.add(link):
            problem = f"too many links (the first {len(followed.labels):,} were kept)"
            break
        kept[link] = None
    # Pages that offer different files are no copies. The rest of an address may hold a session.
    files = {PurePosixPath(urlsplit(url).path).name for url in followed.labels if file_ending(url)}
    return page._replace(
        digest=page.digest + sum(map(text_hash, files)),
        links=tuple(followed.labels),
        labels=tuple(followed.labels.values()),
        nofollow=tuple(url for url in left.labels if url not in followed.labels),
        elsewhere=tuple(elsewhere),
        actions=_actions(kept, page.is_static, is_private),
        problem=problem,
    )


def _actions(links: Collection[Link], is_static: bool, is_private: bool) -> tuple[Action, ...]:
    """The links that act. One that is only in doubt is cleared by a plain link to its address."""
    looks = {(link.url, link.look) for link in links if link.look}
    known = [link.url for link in links if link.action]
    buttons = row_buttons(looks, known) if is_private else set()
    actions: dict[str, Action] = {}
    plain: set[str] = set()
    for link in links:
        url, action = link.url, link.action
        if not action and (url, link.look) in buttons:
            action = Action(url, f"“{link.label:.40}” looks like a button in a list", on_get=False)
        is_button = is_private and link.is_drawn_as_button
        if not action and is_button and not drawn_button_reads(url, link.look):
            action = Action(url, f"“{link.label:.40}” is drawn as a button", on_get=False)
        if not action or (is_static and is_folder(url)):
            plain.add(url)
        elif action.on_get or url not in actions:
            actions[url] = action
    return tuple(action for url, action in actions.items() if action.on_get or url not in plain)
