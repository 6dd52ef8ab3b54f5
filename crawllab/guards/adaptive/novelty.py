"""How much of a page is new? Only what no page before it showed.

Link labels do not count, nor words that repeat the URL, nor dates and page counters: an
endless calendar never runs out of those. Other numbers count, and so do images and links to
other sites.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from urllib.parse import unquote_plus

from crawllab.guards.adaptive.dates import without_dates
from crawllab.guards.adaptive.visits import Visit
from crawllab.guards.url_patterns import is_next_page, parameter_names, path_of
from crawllab.pages import TextBlock

MANY_WORDS = 10  # a page with this many new words has a gain of 1, as the start has
SMALL_GAIN = 0.3  # for any other page with something new
MINOR_GAIN = 0.01  # more than 0, as tags may be wrong
UNTAGGED_PAGES = 3  # we believe tags only after this many pages had a gain without them
REPEATS = 8  # real data repeats, so equal numbers count as new up to this many times

_IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)$", re.IGNORECASE)
_WORD = re.compile(r"[a-z\d]+|[^\W_a-z\d]+")


class Novelty:
    def __init__(self, visits: dict[str, Visit]) -> None:
        self.visits = visits
        self.sentences: set[str] = set()
        self.wordings: set[str] = set()
        self.exhibits: set[str] = set()
        self.items: set[str] = set()  # the URLs that pages have listed
        self.menus: dict[str, set[str]] = {}  # by path: the links that all its pages have
        self.texts_by_form: dict[int, Counter[int]] = defaultdict(Counter)  # hashes
        self.untagged_pages = 0
        self.listed: set[str] = set()  # the URLs that a next page has linked to

    def add(self, visit: Visit) -> None:
        if visit.content:
            self._measure(visit)
        else:  # a page without any text, as in a graph, counts as new
            visit.own_gain = 1 if visit.page.has_content else 0
        visit.credit(visit.own_gain)
        self._credit_listing(visit)

    def _measure(self, visit: Visit) -> None:
        sentences = _sentences(visit.blocks)
        visit.lines = _own_words(sentences, visit.url)
        pairs = zip(sentences, visit.lines, strict=True)
        wordings = {wording(line) for sentence, line in pairs if sentence not in self.sentences}
        new_words = sum(len(each.split()) for each in wordings - self.wordings)
        exhibits = _exhibits(visit)
        is_old_list = self._is_old_list(visit)
        has_new_numbers = self._has_new_numbers(visit) and not is_old_list
        has_new_content = new_words or exhibits - self.exhibits
        if not visit.is_copy and (has_new_content or has_new_numbers):
            visit.own_gain = 1 if new_words >= MANY_WORDS or not visit.parent else SMALL_GAIN
        self.sentences.update(sentences)
        self.wordings |= wordings
        self.exhibits |= exhibits

        canonical = visit.page.canonical
        is_tagged = visit.page.noindex or (canonical != visit.url and canonical in self.visits)
        if not is_tagged and visit.own_gain:
            self.untagged_pages += 1
        if is_tagged and not has_new_content and self.untagged_pages >= UNTAGGED_PAGES:
            visit.is_minor = True
            visit.own_gain = min(visit.own_gain, MINOR_GAIN)

    def _has_new_numbers(self, visit: Visit) -> bool:
        """Do pages with this wording differ in their numbers, and are these ones still rare?"""
        texts = self.texts_by_form[hash(frozenset(map(wording, visit.lines)))]
        text = hash(frozenset(visit.lines))
        texts[text] += 1
        return len(texts) > 1 and texts[text] <= REPEATS

    def _is_old_list(self, visit: Visit) -> bool:
        """A list of things already seen is nothing new, whatever it counts ("7 results")."""
        path, parent = path_of(visit.url), visit.parent
        links = {url for url in visit.links if path_of(url) != path}
        self.menus[path] = self.menus.get(path, links) & links
        items = links - self.menus[path]
        has_only_old_items = bool(items) and items <= self.items
        self.items |= links
        if parent is None or path_of(parent.url) != path:
            return False
        if parameter_names(visit.url) != parameter_names(parent.url):
            return True  # the same list, with one more filter
        return has_only_old_items and not (parent.own_gain and is_next_page(parent.url, visit.url))

    def _credit_listing(self, visit: Visit) -> None:
        """The first page of a listing to name a real page is useful, whoever found that page."""
        if visit.parent and is_next_page(visit.parent.url, visit.url):
            items = visit.links.keys() - visit.parent.links.keys() - self.listed
            self.listed |= items
            for url in items & self.visits.keys():
                if not is_next_page(visit.url, url):
                    visit.credit(self.visits[url].own_gain)


def wording(text: str) -> str:
    """A text with # for each word that holds a digit: "Served at #:#"."""
    return re.sub(r"\w*\d\w*", "#", text)


def _sentences(blocks: tuple[TextBlock, ...]) -> list[str]:
    """A page's text without runs such as 1 2 3: the days of a month, or page numbers."""
    counting = set()
    for one, other in pairwise(blocks):
        if one.text.isdecimal() and other.text == str(int(one.text) + 1):
            counting |= {one, other}
    return [block.text for block in blocks if block.kind == "text" and block not in counting]


def _own_words(sentences: list[str], url: str) -> tuple[str, ...]:
    """Each sentence without its dates, and without the words and numbers of the URL."""
    address = unquote_plus(url.split("/", 3)[-1]).lower()
    in_url = {w.lstrip("0") for w in _WORD.findall(address) + re.findall(r"\d+|[a-z]+", address)}
    lines = (_WORD.findall(without_dates(sentence)) for sentence in sentences)
    return tuple(" ".join(w for w in words if w.lstrip("0") not in in_url) for words in lines)


def _exhibits(visit: Visit) -> set[str]:
    """A page's images and links to other sites. A query counts only if it chooses the image."""
    exhibits = {link.partition("?")[0] for link in visit.page.leads_away_from(visit.url)}
    for block in visit.blocks:
        if block.kind == "image":
            file = block.text.partition("?")[0]
            exhibits.add(file if _IMAGE_FILE.search(file) else block.text)
    return exhibits
