"""The parsers of URLs, HTML and XML. lxml and ada-url are compiled, so a browser lacks them.

There, only practice sites can be crawled, and Python's own parsers read their tidy pages.
"""

from html.parser import HTMLParser
from importlib import import_module
from typing import Any
from xml.etree import ElementTree

from crawllab.browser import IN_BROWSER

if not IN_BROWSER:
    from ada_url import URL
    from lxml import etree

_WITHOUT_END_TAG = {"base", "br", "hr", "img", "input", "link", "meta"}


def parse_url(href: str, base: str | None = None) -> Any:
    """As the WHATWG standard says, which the browser's own `URL` follows too."""
    if not IN_BROWSER:
        return URL(href, base)
    url = import_module("js").URL.parse(href, base)
    if not url:
        raise ValueError(f"{href!r} is not a URL")
    return url


def html_parser(target: Any) -> Any:
    return _TidyHtml(target) if IN_BROWSER else etree.HTMLParser(target=target)


def xml_parser(target: Any) -> Any:
    if IN_BROWSER:
        return ElementTree.XMLParser(target=target)
    return etree.XMLParser(target=target, recover=True, resolve_entities=False)


class _TidyHtml(HTMLParser):
    """Calls a target as lxml does, for HTML that closes the elements that it opens."""

    def __init__(self, target: Any) -> None:
        super().__init__()
        self.target = target

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.target.start(tag, {name: value or "" for name, value in attrs})
        if tag in _WITHOUT_END_TAG:
            self.target.end(tag)

    def handle_endtag(self, tag: str) -> None:
        self.target.end(tag)

    def handle_data(self, data: str) -> None:
        self.target.data(data)
