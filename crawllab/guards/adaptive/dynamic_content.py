"""What changes on every reply: clocks, tokens and random sidebars. A second fetch shows it.

A clock is known anywhere by its wording. Anything else is known only by its place, where another
page may have its real text. So a place counts only for URLs that differ in numbers, unless it
changes on the home page too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator

from crawllab.guards.adaptive.dates import without_dates
from crawllab.guards.adaptive.novelty import wording
from crawllab.guards.adaptive.visits import Visit
from crawllab.guards.url_patterns import path_of, pattern_of, without_numbers
from crawllab.pages import Node, Page, TextBlock

SUSPECTS = 6  # after this many pages repeat a title and yet differ, one is fetched again
BACKOFF = 5  # if that taught us nothing, we wait for this many times as many suspects
WHOLE_SITE = ""

_MARGIN = re.compile(r"\b(?:aside|footer|nav)\b|\.\S*(?:sidebar|footer|widget|advert)")
_TWO_LETTERS = re.compile(r"[^\W\d]{2}")


class DynamicContent:
    def __init__(self) -> None:
        self.changing: dict[str, set[Hashable]] = defaultdict(set)  # by URL without its numbers
        self.first_with_title: dict[str, Visit] = {}
        self.suspects: dict[str, list[Visit]] = defaultdict(list)  # by pattern
        self.wasted: Counter[str] = Counter()  # second fetches, by pattern
        self.fetches = 0  # each makes the next rarer, as all pages may be read again after it

    def blocks(self, visit: Visit) -> list[TextBlock]:
        """The blocks of a page that change by themselves."""
        changing = self.changing[WHOLE_SITE] | self.changing[without_numbers(visit.url)]
        if not changing:
            return []
        return [block for block, *names in _named_blocks(visit.page) if changing & set(names)]

    def learn(self, visit: Visit, fetch: Callable[[Node], Page]) -> bool:
        """With enough suspects, fetch one again. True if that taught us something."""
        first = self.first_with_title.setdefault(wording(without_dates(visit.page.title)), visit)
        is_same_page = path_of(first.url) == path_of(visit.url)
        if first is visit or visit.is_copy or not (visit.own_gain or is_same_page):
            return False
        for group in pattern_of(visit.url), WHOLE_SITE:
            self.suspects[group].append(visit)
            needed = SUSPECTS * BACKOFF ** self.wasted[group] + self.fetches
            if len(self.suspects[group]) >= needed:
                oldest = self.suspects.pop(group)[0]  # so that a slow clock has had time to tick
                self.suspects[WHOLE_SITE].clear()
                self.fetches += 1
                before = self.blocks(oldest)
                if places := self._compare(oldest, fetch(oldest.url)):
                    home = next(iter(self.first_with_title.values()))
                    self.changing[WHOLE_SITE] |= places & self._compare(home, fetch(home.url))
                has_learned = self.blocks(oldest) != before
                self.wasted[group] += 0 if has_learned else 1
                return has_learned
        return False

    def _compare(self, visit: Visit, second: Page) -> set[Hashable]:
        """Note the clocks and the places in which two replies differ, and give the places."""
        changed = set(visit.page.blocks) ^ set(second.blocks) if second.blocks else set()
        new_wordings = {words for block, words, _ in _named_blocks(second) if block in changed}
        places = set()
        for block, words, place in _named_blocks(visit.page):
            if block in changed and words in new_wordings and _TWO_LETTERS.search(words.text):
                self.changing[WHOLE_SITE].add(words)
            elif block in changed:
                places.add(place)
        self.changing[without_numbers(visit.url)] |= places
        return places


def _named_blocks(page: Page) -> Iterator[tuple[TextBlock, TextBlock, Hashable]]:
    """Each block with two names: its wording, and its exact place."""
    totals = Counter((block.kind, block.place) for block in page.blocks)
    positions: Counter[Hashable] = Counter()
    for block in page.blocks:
        place = block.kind, block.place
        positions[place] += 1
        is_margin = _MARGIN.search(block.place)  # a sidebar's length may vary
        exact_place = place if is_margin else (place, positions[place], totals[place])
        yield block, block._replace(text=wording(block.text)), exact_place
