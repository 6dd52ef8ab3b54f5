"""Which links are alike? Links of one kind share a queue, and their gains decide its wait."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import lru_cache
from itertools import zip_longest
from statistics import fmean, geometric_mean
from typing import NamedTuple
from urllib.parse import unquote

from crawllab.guards import url_patterns as urls
from crawllab.guards.adaptive.dates import without_dates
from crawllab.guards.adaptive.visits import Visit
from crawllab.pages import Page

COMMON = 3  # a pattern, label or action is used only after this many URLs have it
RECENT = 4  # this many requests of a kind decide its wait
FIRST_GUESS = 0.5  # the gain that we expect of a kind that was never tried
GREED = 4  # half the gain means 2 ** GREED times the wait
LAST_DAY = 31
FOLDER_ENTRY = "/"  # stands for the label of any file or folder in a listing
DAY = "#"  # marks a label that may be a day of a month


class Kind(NamedTuple):
    """What we know of a URL before we fetch it."""

    pattern: str = ""
    label: str = ""
    parameters: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()  # parameters whose value is a word, such as do=edit
    new_parts: frozenset[str] = frozenset()  # those with a value that no earlier URL had

    def wider_kinds(self) -> list[Hashable]:
        return [("pattern", self.pattern), ("label", self.label), ("new", self.new_parts)]


class LinkKinds:
    def __init__(self) -> None:
        self.of: dict[str, Kind] = defaultdict(Kind)  # by URL
        self.visits: dict[Hashable, list[Visit]] = defaultdict(list)  # by kind
        self.url_count: Counter[str] = Counter()  # by pattern, label and action
        self.values: set[str] = set()  # of the parts of all URLs so far

    def add(self, visit: Visit) -> None:
        if visit.parent:
            kind = self.of[visit.url]
            for each in [kind, *kind.wider_kinds()]:
                self.visits[each].append(visit)
        new_links = [url for url in visit.links if url not in self.of]
        for url in new_links:
            self.url_count.update([urls.pattern_of(url), visit.links[url], *_actions(url)])
        for url in new_links:
            self.of[url] = self._classify(url, visit)
            self.values.update(urls.parts_of(url).values())

    def wait(self, url: str) -> float:
        """The time between its queue's turns. Wider kinds give a first guess at its gain."""
        kind = self.of[url]
        guess = geometric_mean(self._gain(wider, FIRST_GUESS) for wider in kind.wider_kinds())
        return 1 / self._gain(kind, guess) ** GREED

    def _gain(self, kind: Hashable, guess: float) -> float:
        return fmean([guess, *(visit.gain for visit in self.visits[kind][-RECENT:])])

    def _classify(self, url: str, parent: Visit) -> Kind:
        pattern, parameters = self._if_common(urls.pattern_of(url)), urls.parameter_names(url)
        if urls.is_next_page(parent.url, url):  # one queue, so that the nearest months come first
            return Kind(pattern, "next page", parameters)
        actions = tuple(filter(self._if_common, _actions(url)))
        new = [name for name, value in urls.parts_of(url).items() if value not in self.values]
        new_parts = frozenset("path" if name.startswith("/") else name for name in new)
        return Kind(pattern, self._if_common(parent.links[url]), parameters, actions, new_parts)

    def _if_common(self, name: str) -> str:
        return name if self.url_count[name] >= COMMON else ""


def _actions(url: str) -> list[str]:
    parts = urls.parts_of(url)
    return [f"{name}={parts[name]}" for name in urls.parameter_names(url) if parts[name].isalpha()]


def links_of(page: Page) -> dict[str, str]:
    """The plain label of each link, by its URL."""
    pairs = zip_longest(map(str, page.links), page.labels, fillvalue="")
    return {url: _plain_label(label, url) for url, label in pairs}


@lru_cache(maxsize=urls.CACHED_URLS)
def _plain_label(label: str, url: str) -> str:
    """The words of a link's label. If it is only a number, a date or a URL, its pattern serves."""
    if _is_file_name(label, url) and "?" not in url:
        return FOLDER_ENTRY
    words = re.findall(r"[^\W\d_]+", urls.without_numbers(without_dates(label)))
    if words and "://" not in label:
        return " ".join(words)
    prefix = DAY if label.isdecimal() and int(label) <= LAST_DAY else ""
    return f"{prefix}{urls.pattern_of(url)}?{urls.parameter_names(url)}"


def _is_file_name(label: str, url: str) -> bool:
    """Is this a row of a folder listing? Listings always end, unless a folder holds itself."""
    *folders, name = unquote(url).rstrip("/").split("/")
    is_name = name == label.removesuffix("/") and ("." in label or "/" in label)
    return is_name and folders.count(name) <= 1
