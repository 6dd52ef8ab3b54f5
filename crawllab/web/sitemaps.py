"""Sitemaps: the pages that a site says it has, whether or not anything links to them."""

import codecs
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from http import HTTPStatus
from itertools import islice
from typing import Any, NamedTuple

from crawllab.web.fetching import Reply
from crawllab.web.parsers import xml_parser
from crawllab.web.politeness import PoliteClient
from crawllab.web.urls import host, normalise

MAX_FILES = 50
MAX_BYTES = 50 * 2**20  # in a file, unpacked; this and the next are the protocol's own limits
MAX_URLS = 50_000
MAX_TAGS = 3_000_000  # in a file, its entities counted too

_CHUNK = 65536
_MAX_TEXT_PIECES = 1000  # in one address; each entity is a piece
_GZIP_SIGNATURE = b"\x1f\x8b"
_GZIP_FORMAT = 16 + zlib.MAX_WBITS
_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex|rss|feed)\b")
# The tags whose text is an address, each with its parent. The last is from RSS.
_ADDRESS_TAGS = {("url", "loc"), ("sitemap", "loc"), ("item", "link")}
_CDATA_OR_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[[^<>]*>)|&(?!(?:amp|lt|gt|quot|apos|#\w+);)")


class Sitemap(NamedTuple):
    pages: list[str]
    problem: str = ""  # the first, if pages may be missing
    answered: bool = True  # False if it is worth asking again


def read_sitemaps(
    client: PoliteClient,
    named: list[str],
    on_site: Callable[[str], bool],
    allowed: Callable[[str], bool],
) -> Sitemap:
    """The site's pages in these sitemaps and those they list."""
    hosts = {host(url) for url in named}  # robots.txt may name a sitemap that is kept elsewhere

    def may_ask(url: str) -> bool:
        return (on_site(url) or host(url) in hosts) and allowed(url)

    files = list(dict.fromkeys(named))[: MAX_FILES + 1]
    pages: dict[str, None] = {}
    problems = []
    answered = True
    for file in islice(files, MAX_FILES):  # the list grows as indexes are read
        if not may_ask(file):
            problems.append(f"The sitemap {file} is off limits.")
            continue
        reply = client.follow(file, MAX_BYTES, may_ask)
        if reply.status is None or reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            answered = False
        listed_pages, listed_files = _read_file(reply, on_site)
        for url in listed_files:
            if len(files) <= MAX_FILES and url not in files:
                files.append(url)
        pages.update(dict.fromkeys(listed_pages))
        if len(pages) >= MAX_URLS:
            problem = f"The sitemaps were cut at {MAX_URLS:,} pages."
            return Sitemap(list(pages)[:MAX_URLS], problem, answered)
        if reply.problem:
            problems.append(f"The sitemap {file} failed: {reply.problem.text}.")
        elif not listed_pages and not listed_files:
            problems.append(f"The sitemap {file} lists no page of this site.")
    if len(files) > MAX_FILES:
        problems.append(f"Only the first {MAX_FILES} sitemaps were read.")
    return Sitemap(list(pages), problems[0] if problems else "", answered)


def _read_file(reply: Reply, on_site: Callable[[str], bool]) -> tuple[list[str], list[str]]:
    """The site's pages that one file lists, and the other sitemaps that it lists."""
    pages = []
    files = []
    for kind, text in islice(_entries(reply.body), MAX_URLS):
        url = normalise(text.strip(), reply.url)
        if url and kind == "sitemap":
            files.append(url)
        elif url and on_site(url):
            pages.append(url)
    return pages, files


def _entries(body: bytes) -> Iterator[tuple[str, str]]:
    """Each address in a file, and its kind: "sitemap" for another sitemap, or else a page."""
    if body.startswith(_GZIP_SIGNATURE):
        try:
            body = zlib.decompressobj(wbits=_GZIP_FORMAT).decompress(body, MAX_BYTES)
        except zlib.error:
            return
    body = body.removeprefix(codecs.BOM_UTF8).lstrip()
    if body.startswith(b"http"):  # the protocol's plain form: one URL a line
        for line in re.finditer(rb"https?://[^\r\n]+", body):
            yield "url", line[0].decode(errors="replace")
    else:
        yield from _xml_entries(body)


def _xml_entries(body: bytes) -> Iterator[tuple[str, str]]:
    if not body.startswith(b"<?xml") and (root := _ROOT.search(body, 0, _CHUNK)):
        body = body[root.start() :]  # a script may have printed a warning first
    reader: Any = _Reader()
    parser = xml_parser(reader)
    with suppress(SyntaxError):  # lxml's own error is one
        # Each piece ends before a tag, so that no entity is cut in two.
        for piece in re.finditer(rb"(?s).{1,%d}[^<]{0,%d}" % (_CHUNK, _CHUNK), body):
            # After a bad entity lxml would drop every &amp; that follows.
            parser.feed(_CDATA_OR_BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", piece[0]))
            yield from reader.found
            reader.found.clear()
            reader.tags += piece[0].count(b"&")
            if reader.tags > MAX_TAGS:
                return


class _Reader:
    """Takes each address as the parser passes it, so that no tree is built."""

    def __init__(self) -> None:
        self.found: list[tuple[str, str]] = []
        self.tags = 0
        self._open: list[str] = [""]
        self._text: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.tags += 1
        self._open.append(tag.rpartition("}")[2])
        self._text.clear()
        is_atom_link = self._open[-2:] == ["entry", "link"] and "href" in attributes
        if is_atom_link and attributes.get("rel", "alternate") == "alternate":
            # With entities switched off, lxml leaves this one in an attribute.
            self.found.append(("entry", attributes["href"].replace("&#38;", "&")))

    def data(self, text: str) -> None:
        if self._open[-1] in ("loc", "link") and len(self._text) < _MAX_TEXT_PIECES:
            self._text.append(text)

    def end(self, tag: str) -> None:
        name = self._open.pop()
        if self._text and (self._open[-1], name) in _ADDRESS_TAGS:
            self.found.append((self._open[-1], "".join(self._text)))

    def close(self) -> None:
        pass
