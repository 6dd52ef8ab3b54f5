"""A crawler has pages and links. A textbook has nodes, edges and neighbours.

Only our own fixed words pass through here, so a node that is called "page" keeps its name.
"""

import re
from functools import cache

# The first phrase that fits is taken.
_IN_SENTENCES = {
    "links back to": "has an edge back to",
    "links to": "has an edge to",
    "Its link": "Its neighbour",
    "its link": "its neighbour",
    "no links": "no neighbours",
    "a link": "an edge",
    "link": "edge",
    "Link": "Edge",
    "page": "node",
    "not fetched": "skipped",
    "the crawl": "the search",
    "Crawler": "Search",
    "crawler": "search",
}
_IN_CODE = {"weight in links": "weight in edges", "link": "neighbour", "page": "node"}
_is_textbook = False


def words(kind: str) -> None:
    """Choose the words of all later pictures and quizzes: "textbook" or "crawler"."""
    global _is_textbook
    if kind not in ("textbook", "crawler"):
        raise ValueError(f'The words are "textbook" or "crawler", not {kind!r}.')
    _is_textbook = kind == "textbook"


def say(phrase: str) -> str:
    """A fixed phrase, in the chosen words."""
    return _translated(phrase) if _is_textbook else phrase


def in_code(code: str) -> str:
    return _swap(code, _IN_CODE) if _is_textbook else code


@cache
def _translated(phrase: str) -> str:
    return _swap(phrase, _IN_SENTENCES)


def _swap(text: str, table: dict[str, str]) -> str:
    return re.sub(rf"\b(?:{'|'.join(table)})(?=s?\b)", lambda found: table[found[0]], text)
