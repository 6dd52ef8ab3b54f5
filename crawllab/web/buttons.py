"""The buttons in the rows of a list. They are told by where they stand, in any language."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from urllib.parse import unquote

from crawllab.web.action_urls import Address
from crawllab.web.action_words import MANUALS, READING, split_words

Look = tuple[str, str]  # a link's URL, and its label or icon

_MAX_WORDS = 4  # a longer label is a title
_COMMAND_NAMES = ("a", "action", "do", "cmd")


def row_buttons(links: Collection[Look], known: Iterable[str]) -> set[Look]:
    """The buttons that are not known to read. `known` are the URLs of links that act.

    A button's label stands on each row, and leads to that row's own address. Two posts may share
    a title too, but then most links of their shape have labels of their own.
    """
    rows: dict[tuple[str, str], list[Look]] = defaultdict(list)
    for url, label in links:
        rows[label, _beginning(url)].append((url, label))
    repeated = {link for row in rows.values() if len(row) > 1 for link in row}
    balance: Counter[str] = Counter()
    for url, label in links:
        balance[_shape(url)] += 1 if (url, label) in repeated else -1
    # Where most rows say "Disable", one may say "Enable".
    uses = Counter(url for url, _ in links)
    alike = repeated | {(url, label) for url, label in links if uses[url] == 1}
    buttons = {(url, label) for url, label in alike if balance[_shape(url)] > 0}
    ids = {each for url in known for each in Address(url).ids}
    buttons.update(link for link in links if _names_a_command(*link, ids))
    buttons.update((url, label) for url, label in links if label.lower() in ("on", "off"))
    return {link for link in buttons if not _reads(*link)}


def drawn_button_reads(url: str, label: str) -> bool:
    """Alone, `?page=2` only turns a page. On each row of a list, it may name the row's item."""
    address = Address(url)
    return bool(address.parameters and not address.arguments) or _reads(url, label)


def _names_a_command(url: str, label: str, acted_on: set[str]) -> bool:
    """Is its label the word in an item's address, as "pause" is in /0/detection/pause?

    With a capital it is more likely a tab, as "Posts" is, unless another link acts on that item.
    """
    decoded = unquote(url)
    if label.lower() not in decoded.lower():  # to take every address apart would be slow
        return False
    address = Address(url)
    if not acted_on.isdisjoint(address.ids):  # "Block" at /block/3, beside "Delete" at /delete/3
        return address.name.partition(".")[0] == label.lower()
    is_word = label.isalpha() and label.islower()
    return address.path_has_id and is_word and decoded.rpartition("/")[2] == label


def _beginning(url: str) -> str:
    """The first name in the path, and the names of the parameters."""
    path, _, query = url.split("/", 3)[-1].partition("?")
    return re.sub(r"\d+|/.*", "", path) + re.sub(r"=[^&;]*", "", query)


def _shape(url: str) -> str:
    """The address with its item left out: the values of its query, an id, or else its last name."""
    return re.sub(r"=[^&;]*|\d+" if re.search(r"\?|\w/\d+\b", url) else r"[^/]*/?$", "", url)


def _reads(url: str, label: str) -> bool:
    """Is this button known only to read?"""
    address, words = Address(url), split_words(label)
    ends = words[:1] + words[-1:]
    if len(words) > _MAX_WORDS or any(map(str.isdecimal, ends)):  # "3 comments", or a day
        return True
    if address.is_document or (not address.path_has_id and MANUALS.intersection(address.segments)):
        return True
    commands = [value for name, value in address.parameters if name in _COMMAND_NAMES]
    name = set(split_words(address.name)) - {"index", "home"}  # such a script may do anything
    is_teaser = words[-1:] in (("more",), ("reading",))  # "Learn more", "Continue reading"
    return is_teaser or not READING.isdisjoint([*words[:1], *name, *commands])
