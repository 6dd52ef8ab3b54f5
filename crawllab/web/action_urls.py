"""Does an address give a command, as /delete/7 does, or name a page, as /sql-delete.html does?"""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

from crawllab.web.action_words import (
    ITEM_VERBS,
    MANUALS,
    READING,
    SCRIPT_ENDING,
    VERBS,
    is_command,
    split_words,
    word_set,
)

_MAX_WORDS = 4  # more make a title
_COMMAND_PARAMETERS = word_set("action act do op operation cmd command task method _method")
_ROUTE_PARAMETERS = word_set("page p r route mode")  # these pick a script, as a path does
_HARMLESS_PARAMETERS = word_set("page lang v version q s query search tag h")
# A site puts such a token into a link to stop others from making its users act.
_FORGERY_TOKEN = re.compile(r"_?wpnonce|[cx]srf\w*|authenticity_token|sesskey|sectok", re.I)
_ID = re.compile(r"\d+|(?=.*\d)[\da-f-]{8,}", re.IGNORECASE)
_COMMIT = re.compile(r"[\da-f]{40}")
_DATED_POST = re.compile(r"\b(?:19|20)\d\d/\d\d(?:/\d\d)?/[^/]+$")
# As on a small device's page: /light/on, /LED=OFF and /ledOn. But /hands-on is a title.
_SWITCH = re.compile(r"(?i:(?<![a-z-])(on|off))$|[a-z]O(?i:n|ff)$")
_FILE_ENDING = re.compile(r"\.[a-z]{1,4}$")


class Address:
    """A URL, taken apart."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.segments = [unquote(part.partition(";")[0]) for part in parts.path.split("/") if part]
        self.parameters = parse_qsl(parts.query.replace(";", "&"), keep_blank_values=True)
        self.arguments = [  # what may name an item to act on
            value
            for name, value in self.parameters
            if name not in _HARMLESS_PARAMETERS and not _COMMIT.fullmatch(value)
        ]
        self.ids = set(filter(_ID.fullmatch, self.segments + self.arguments))
        self.path_has_id = not self.ids.isdisjoint(self.segments)
        self.name = next((s for s in reversed(self.segments) if s not in self.ids), "")

    @property
    def is_document(self) -> bool:
        """Is this a file to read, or a page of a manual? Such an address names no item."""
        if self.name == "help":  # /help?cmd=delete explains the command
            return True
        if self.arguments or self.segments[-1:] != [self.name]:
            return False
        *folders, name = map(str.lower, self.segments)
        if not MANUALS.isdisjoint(folders) or _DATED_POST.search("/".join(self.segments)):
            return True
        is_file = _FILE_ENDING.search(name) and not SCRIPT_ENDING.search(name)
        is_object = not VERBS.isdisjoint(folders[-1:]) and name != "index.html"  # /delete/a.txt
        return bool(is_file) and not is_object and split_words(name) != ("logout", "html")


def is_folder(url: str) -> bool:
    """On a static page, such a link leads to another one, even if it is /usage/reset/."""
    return url.endswith("/") and "?" not in url and not Address(url).ids


def command_in(url: str, is_private: bool = False) -> str | None:
    """The part of an address that gives a command, if it has one.

    >>> command_in("http://a.test/todo/7/delete")
    'delete'
    >>> command_in("http://a.test/manual/sql-delete.html")
    """
    if sign_out := re.search(r"\w+:\w*Logout", unquote(url)):  # a wiki's, among its articles
        return sign_out[0]
    address = Address(url)
    if address.name == "help":
        return None
    for name, value in address.parameters:
        words = split_words(value.rpartition("/")[2])
        if name.lower() in _COMMAND_PARAMETERS and words and not value.isdecimal():
            if not ITEM_VERBS.isdisjoint(words) or (is_private and READING.isdisjoint(words)):
                return f"{name}={value}"
        elif name in _ROUTE_PARAMETERS and is_command(words, bool(address.ids)):
            return f"{name}={value}"
        elif value and _FORGERY_TOKEN.fullmatch(name):
            return name
        elif name != "done" and is_command(split_words(name), bool(_ID.fullmatch(value))):
            return name  # ?done=1 only filters a list
    if address.is_document:
        return None
    if is_private and _SWITCH.search(address.name):
        return address.name
    for position, segment in enumerate(address.segments):
        words = split_words(segment)
        following = address.segments[position + 1 :][:1]
        is_bulk = is_private and len(words) <= _MAX_WORDS and not VERBS.isdisjoint(words[:1])
        if is_bulk and (position == 0 or "-" not in segment):  # /delete_all_notes
            return segment
        is_given_item = address.arguments or address.ids.intersection(following)
        is_title = "-" in segment and not is_given_item and not (following and VERBS & set(words))
        follows_item = position > 1 or (position == 1 and address.segments[0] in ("cart", "basket"))
        names_item = not is_title and bool(address.ids or following or follows_item)
        if is_command(words, names_item):
            return segment
    return None
