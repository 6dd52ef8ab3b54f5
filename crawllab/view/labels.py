"""Short names for nodes, and how wide they are."""

import json
import re
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from crawllab.pages import Node

FONT = 16  # pixels
LIMIT = 20  # characters in a label
LONG_LIMIT = 200
PATTERN_LIMIT = 26
QUERY_EXTRA = 4  # an address with a query may be this much longer
SHORTEST_PATH = 8  # before a query
HEAD_SHARE = 0.6  # of a text that is cut in the middle, this much comes before the gap
MAX_COMPARED = 300  # words of a name that are searched for what tells it apart
MAX_PARTS_WITH_COMMAS = 6
MAX_NUMBER_LENGTH = 8  # characters; a longer fraction is rounded
GAP = "…"
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # part of some scripts, and of emoji
RIGHT_TO_LEFT = ("R", "AL", "AN")  # Unicode's classes for Hebrew, Arabic and Arabic digits
# Widths in font sizes, for characters that the browser may take from another font.
WIDE_CHARACTER = 1.3  # such as an emoji
UNKNOWN_CHARACTER = 1.05  # such as a Chinese one
FONT_UNITS = 2048  # in one font size

ORIGIN = re.compile(r"https?://[^/]*/")
HTML_ENDING = re.compile(r"(?<=/)index\.html?$|\.html?$")
TOKEN = re.compile(r"\b([\da-f]{4})[\da-f]{4,}\b")  # such as a session id
# A script and its first parameter's name, before a page's name: "index.php?title=" and "Help".
SCRIPT = re.compile(r"[^?]*\.(?:php|cgi|aspx?|jsp)\?\w+=(?=[^\W\d])")
PARAMETER_NAME = re.compile(r"&\w+=")
LONG_PARAMETER = re.compile(r"&(\w{3})\w{5,}=.*")  # such as utm_source, and all that follows
FIRST_PARAMETER_NAME = re.compile(r"\?\w+=")
WORD = re.compile(r"[^\W_]+")


def printable(text: object) -> str:
    """Text with nothing in it that a terminal or a parser would act on."""
    text = str(text)
    return text if text.isprintable() else "".join(map(_printable_character, text))


def _printable_character(char: str) -> str:
    if char.isprintable() or char in JOINERS:
        return char
    return " " if char.isspace() else "\N{REPLACEMENT CHARACTER}"


def isolated(name: str) -> str:
    """A name to put in a picture's sentence. A right-to-left one must not turn its arrows round."""
    if any(unicodedata.bidirectional(char) in RIGHT_TO_LEFT for char in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def without_origins(text: str, limit: int = 240) -> str:
    """A sentence with its URLs cut to their paths."""
    return textwrap.shorten(printable(ORIGIN.sub("/", text)), limit, placeholder=GAP)


def label(node: Node, limit: int = LIMIT) -> str:
    """A name of about `limit` characters. Of a URL, the end says the most.

    >>> label("https://docs.example/library/asyncio-task.html"), label((2, 3))
    ('library/asyncio-task', '2,3')
    """
    text = _full_name(node)
    if origin := ORIGIN.match(text):
        address = text[origin.end() :]
        # The first slash is left out, unless that would make "//" look like the home page.
        text = _short_address("/" + address if address.startswith("/") else address, limit)
    elif "/" in text and len(text) > limit:
        text = _short_address(text, limit)
    elif len(text) > limit:
        text = text[: limit - len(GAP)].rstrip() + GAP
    return printable(_cut(text, limit + QUERY_EXTRA if "?" in text else limit))


def long_name(node: Node) -> str:
    """What a tip shows. A URL may have thousands of characters."""
    return printable(_cut(str(node), LONG_LIMIT))


def labels(nodes: Iterable[Node], limit: int = LIMIT) -> list[str]:
    """A label for each node, and no two alike.

    >>> labels([f"Lecture notes for week {n} of the autumn term" for n in (1, 2)])
    ['Lecture…week 1…', 'Lecture…week 2…']
    """
    nodes = list(nodes)
    texts = [label(node, limit) for node in nodes]
    for group in _alike(texts):
        names = [_full_name(nodes[index]) for index in group]
        beginning = texts[group[0]].lstrip(GAP + "/")
        for index, text in zip(group, _told_apart(names, beginning, limit), strict=True):
            texts[index] = printable(text)
    while groups := _alike(texts):
        for group in groups:
            for count, index in enumerate(group[1:], start=2):
                texts[index] += f" ({count})"
    return texts


def _full_name(node: Node) -> str:
    text = _joined(node) if isinstance(node, tuple) and node else str(node)
    return unquote(text) if ORIGIN.match(text) else text


def _joined(parts: tuple[object, ...]) -> str:
    """A pair is "2,3". A puzzle's board of single letters or digits is "123/405/678"."""
    rows = [part for part in parts if isinstance(part, tuple)]
    if rows and len(rows) == len(parts):
        return "/".join(map(_row_of_board, rows))
    return _row_of_board(parts) if len(parts) > MAX_PARTS_WITH_COMMAS else ",".join(map(str, parts))


def _row_of_board(cells: tuple[object, ...]) -> str:
    texts = [str(cell).replace(" ", "_") for cell in cells]
    return ("" if all(len(text) == 1 for text in texts) else ",").join(texts)


def _short_address(address: str, limit: int) -> str:
    """Give up, in order: the ending, a script, tokens, folders, parameters' names, the name."""
    path, mark, query = address.partition("?")
    path = HTML_ENDING.sub("", path) or "/"
    query = mark + query
    if len(path + query) > limit and (script := SCRIPT.match(path + query)):
        page = GAP + (path + query)[script.end() :]
        return page if len(page) <= limit else PARAMETER_NAME.sub(GAP, page)
    if len(path + query) > limit:
        path, query = (TOKEN.sub(rf"\1{GAP}", part) for part in (path, query))
    path = _without_first_folders(path, limit - len(query))
    if len(path + query) > limit + QUERY_EXTRA:
        query = PARAMETER_NAME.sub(GAP, LONG_PARAMETER.sub(rf"&\1{GAP}", query))
    if len(path + query) > limit + QUERY_EXTRA and query.count(GAP) > 1:
        query = FIRST_PARAMETER_NAME.sub("?", query)
    if query:
        path = _cut(path, max(SHORTEST_PATH, limit + QUERY_EXTRA - len(query)))
    return path + query


def _without_first_folders(path: str, limit: int) -> str:
    parts = path.split("/")
    has_repeats = len(set(parts)) < len(parts)  # then how many are left out is the point
    folder_count = len(path.rstrip("/").split("/")) - 1
    for dropped in range(1, folder_count + 1):
        if len(path) <= limit:
            break
        gap = f"{GAP}{dropped}{GAP}" if has_repeats else GAP
        path = "/".join([gap, *parts[dropped:]])
    return path


def _cut(text: str, limit: int) -> str:
    """Leave out the middle."""
    if len(text) <= limit:
        return text
    head = int(limit * HEAD_SHARE)
    tail = limit - head - len(GAP)
    return text[:head].rstrip(GAP) + GAP + text[len(text) - tail :].lstrip(GAP)


def _alike(texts: Sequence[str]) -> list[list[int]]:
    """The indexes of each text that occurs more than once."""
    indexes = defaultdict(list)
    for index, text in enumerate(texts):
        indexes[text].append(index)
    return [group for group in indexes.values() if len(group) > 1]


def _told_apart(names: Sequence[str], beginning: str, limit: int) -> list[str]:
    """For names that share a label: its beginning, and then the words in which they differ."""
    words = [list(WORD.finditer(name))[:MAX_COMPARED] for name in names]
    shared = set.intersection(*({word[0] for word in found} for found in words))
    texts = []
    for name, found in zip(names, words, strict=True):
        own = [index for index, word in enumerate(found) if word[0] not in shared]
        if not own:
            texts.append(label(name, limit))
            continue
        first, last = own[0], own[-1]
        if first > 0 and found[first][0].isdigit():  # "week 1" says more than "1"
            first -= 1
        begin, end = found[first].start(), found[last].end()
        text = _cut(name[begin:end], limit) + (GAP if end < len(name) else "")
        first_word = WORD.search(beginning)
        head = first_word[0][: max(limit - len(text), 0)] if first_word else ""
        texts.append(text if begin == 0 else head + GAP + text)
    return texts


def width(text: str, font: float = FONT, bold: bool = False) -> float:
    """In DejaVu Sans. Matplotlib draws with it, and browsers' usual fonts are no wider."""
    return font * sum(_character_width(char, bold) for char in text)


@cache
def _character_width(char: str, bold: bool) -> float:
    """In font sizes."""
    if unicodedata.category(char) in ("Mn", "Cf"):  # an accent, or an invisible mark
        return 0
    if unicodedata.east_asian_width(char) in ("W", "F"):
        return UNKNOWN_CHARACTER if char.isalpha() else WIDE_CHARACTER
    return _widths(bold).get(char, UNKNOWN_CHARACTER)


@cache
def _widths(bold: bool) -> dict[str, float]:
    """scripts/make_tables.py writes this table, so that a layout needs no font library."""
    tables = json.loads(Path(__file__).with_name("widths.json").read_bytes())
    return {char: units / FONT_UNITS for units, chars in tables[bold] for char in chars}


def amount(number: float) -> str:
    """A weight or a cost, as it was typed: 10001.5, 10.125. A long fraction is rounded: 1.414."""
    text = f"{number:.12g}"  # without the noise of floating point
    if len(text) <= MAX_NUMBER_LENGTH:
        return text
    return f"{round(number, 2):.12g}" if abs(number) >= 100 else f"{number:.4g}"


def shortened_pattern(pattern: str) -> str:
    """The end of a URL pattern says the most, so its first folders go."""
    path, mark, query = pattern.partition("?")
    path = _without_first_folders(path, PATTERN_LIMIT - len(mark + query))
    return printable(_cut(path + mark + query, PATTERN_LIMIT))


def is_in_font(char: str) -> bool:
    return char in _widths(False)
