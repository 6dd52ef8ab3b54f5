"""What a page shows, cut into blocks that guards can compare."""

import hashlib
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from crawllab.pages import TextBlock
from crawllab.web.html_tree import Element, End, walk

# Of a long page we keep the start and the end, where clocks and sidebars are.
FIRST_BLOCKS = 200
LAST_BLOCKS = 100
MAX_TEXT = 200  # characters in a block

_MAX_COLUMN = 20
_MAX_NAME = 30  # characters for each element in a place
_PLACE_DEPTH = 6  # elements in a place
_HIDDEN = {"script", "style", "template", "svg"}
_EMPHASIS = {"b", "i", "em", "strong", "code", "tt", "u", "sub", "sup", "wbr"}
_MEDIA = {"img", "video", "audio", "source", "iframe", "embed", "object"}
_ADDRESSES = ("data-src", "src", "srcset", "data")  # a lazy image has only a stand-in as its src
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\s[|·•]\s|\n")
_IMAGE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif)$", re.IGNORECASE)
_BACKGROUND = re.compile(r"""url\([\s'"]*([^'")]*)""")  # in CSS


@dataclass(slots=True)
class _Box:
    """An element that sets its text apart from the text around it, as <p> does and <b> does not."""

    element: Element
    parent: "_Box | None" = None
    column: str = ""  # of a table's cell, counted from 0
    in_link: bool = False
    in_pre: bool = False
    children: int = 0

    def add_child(self, element: Element) -> "_Box":
        child = _Box(element, self)
        if element.tag in ("td", "dd"):
            child.column = str(min(self.children, _MAX_COLUMN))
        child.in_link = self.in_link or (element.tag == "a" and "href" in element.attributes)
        child.in_pre = self.in_pre or element.tag == "pre"
        self.children += 1
        return child

    def is_inline(self, element: Element) -> bool:
        """Does this element only style the text of the box? In <pre>, a <span> colours code."""
        return element.tag in _EMPHASIS or (self.in_pre and element.tag == "span")


class _Piece(NamedTuple):
    """A block whose place is not yet spelled out, since most of a long page is not kept."""

    kind: Literal["text", "link", "image"]
    box: _Box
    text: str


def read_text_blocks(root: Element) -> tuple[tuple[TextBlock, ...], int]:
    """A page's blocks, and a digest of them all that does not depend on their order."""
    pieces = _pieces(root)
    first = list(islice(pieces, FIRST_BLOCKS))
    last = deque(islice(pieces, LAST_BLOCKS))
    middle_digest = 0
    for piece in pieces:
        last.append(piece)
        dropped = last.popleft()
        middle_digest += text_hash(dropped.box.column + dropped.text)
    blocks = [TextBlock(kind, _place(box), text) for kind, box, text in [*first, *last]]
    digest = middle_digest + sum(map(fingerprint, blocks))
    if middle_digest:
        blocks.insert(FIRST_BLOCKS, TextBlock("text", "", f"[and more: {middle_digest}]"))
    return tuple(blocks), digest


def fingerprint(block: TextBlock) -> int:
    """What a block adds to its page's digest. Rows may swap places, but columns may not."""
    _, _, innermost = block.place.rpartition(" ")
    _, _, column = innermost.partition("@")
    return text_hash(column + block.text)


def _pieces(root: Element) -> Iterator[_Piece]:
    box = _Box(root)
    text: list[str] = []
    for node in walk(root, skip=_HIDDEN):
        if isinstance(node, str):
            text.append(node)
            continue
        element = node.element if isinstance(node, End) else node
        if box.is_inline(element):
            continue
        if text:
            yield from _split_text("".join(text), box)
            text.clear()
        if isinstance(node, End):
            box = box.parent or box
        else:
            box = box.add_child(element)
            if address := _image_address(element):
                yield _Piece("image", box, _shorten(address))


def _split_text(text: str, box: _Box) -> Iterator[_Piece]:
    """A link's label is one piece, and other text is one for each sentence."""
    parts = [text] if box.in_link else _SENTENCE_BREAK.split(text)
    for part in parts:
        if words := part.split():
            yield _Piece("link" if box.in_link else "text", box, _shorten(" ".join(words)))


def _image_address(element: Element) -> str:
    if element.tag in _MEDIA:
        return next(filter(None, map(element.get, _ADDRESSES)), "")
    if element.tag == "a" and _IMAGE.search(element.get("href")):
        return element.get("href")
    background = _BACKGROUND.search(element.get("style"))
    return background[1] if background else ""


def _place(box: _Box) -> str:
    """Such as "body div.side p", or "table tr td@2" for a table's third column."""
    names: list[str] = []
    while box.parent and len(names) < _PLACE_DEPTH:
        names.append(_name(box))
        box = box.parent
    return " ".join(reversed(names))


def _name(box: _Box) -> str:
    """The tag, its first class or else its id, and its column."""
    name = box.element.tag
    words = box.element.get("class")[:MAX_TEXT].split() or box.element.get("id")[:MAX_TEXT].split()
    if words:
        name += "." + words[0]
    name = name.replace("@", "")[:_MAX_NAME]
    return f"{name}@{box.column}" if box.column else name


def _shorten(text: str) -> str:
    return text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}…{text_hash(text)}"


def shows_something(blocks: tuple[TextBlock, ...]) -> bool:
    """A title and a menu prove no copy: a script may fill in the rest."""
    return any(b.kind != "link" and not b.place.endswith("title") for b in blocks)


def text_hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
