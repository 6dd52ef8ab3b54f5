"""Parse a page, once, into a tree of elements.

lxml reads the HTML, but the tree is ours. lxml's own drops what is nested deeply, and takes
quadratic time over a tag's attributes, before we could count them.
"""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from crawllab.web.html_limits import HtmlSize
from crawllab.web.parsers import html_parser

_CHUNK = 16384  # characters parsed between two checks of the limits


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    attributes: Mapping[str, str]
    children: list["Element | str"] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")


class End(NamedTuple):
    """An element's end tag."""

    element: Element


def parse_html(html: str, size: HtmlSize | None = None) -> Element:
    """A nameless element that holds the whole page. Raises TooLarge past a limit.

    Give a `size` to count several documents towards the same limits.
    """
    builder: Any = _TreeBuilder(size or HtmlSize())
    parser = html_parser(builder)
    parser.feed("")  # lxml cannot close a parser that was never fed
    for start in range(0, len(html), _CHUNK):
        chunk = html[start : start + _CHUNK]
        parser.feed(chunk)
        builder.size.nesting_cost += len(builder.open_elements) * chunk.count("<")
        builder.size.check()
    parser.close()
    builder.size.check()
    root: Element = builder.open_elements[0]
    builder.open_elements.clear()  # or the tree would last as long as lxml's parser, which lingers
    return root


def walk(root: Element, skip: Container[str] = ()) -> Iterator[Element | str | End]:
    """All that is inside `root`, depth first, without the elements whose tags are in `skip`."""
    stack = [(root, iter(root.children))]
    while stack:
        element, children = stack[-1]
        child = next(children, None)
        if child is None:
            stack.pop()
            if stack:
                yield End(element)
        elif isinstance(child, str):
            yield child
        elif child.tag not in skip:
            yield child
            stack.append((child, iter(child.children)))


def elements_in(root: Element, skip: Container[str] = ()) -> Iterator[Element]:
    """The same order as `walk`, but only the elements, which is much quicker."""
    stack = root.children[::-1]
    while stack:
        node = stack.pop()
        if isinstance(node, Element) and node.tag not in skip:
            yield node
            stack += reversed(node.children)


class _TreeBuilder:
    """lxml calls these methods as it reads."""

    def __init__(self, size: HtmlSize) -> None:
        self.open_elements = [Element("", {})]
        self.size = size
        self._text: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.size.add_tag(len(attributes))
        self._end_text()
        element = Element(tag, attributes or {})
        self.open_elements[-1].children.append(element)
        self.open_elements.append(element)

    def end(self, tag: str) -> None:
        self._end_text()
        self.open_elements.pop()

    def data(self, text: str) -> None:
        self._text.append(text)

    def comment(self, text: str) -> None:
        self.size.add_tag(attributes=0)

    def close(self) -> None:
        self._end_text()

    def _end_text(self) -> None:
        if self._text:
            self.open_elements[-1].children.append("".join(self._text))
            self._text.clear()
