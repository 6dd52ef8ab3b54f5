"""Which links are parked? Those whose group of links has failed too many times in a row."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from crawllab.guards.adaptive.duplicate_urls import DuplicateUrls
from crawllab.guards.adaptive.link_kinds import DAY, FOLDER_ENTRY, LinkKinds
from crawllab.guards.adaptive.novelty import MINOR_GAIN
from crawllab.guards.adaptive.visits import Visit
from crawllab.guards.policy import PATIENCE
from crawllab.guards.url_patterns import is_next_page, path_of, pattern_of

# How many requests must fail. These grow and shrink with the patience.
TOOL_TRIES = 8
NEW_LABEL_TRIES = 30
DAY_TRIES = 45
NEXT_PAGE_TRIES = 60
SITE_TRIES = 90

FEWEST_TRIES = 2  # one failure may be chance
SMALL_GAINS = 0.1  # even a site with nothing more to show has this share of small gains
SITE = "any link"

Failure = Callable[[list[Visit]], bool]  # did these requests fail?
Limit = tuple[Hashable, int, Failure]


def no_gain(visits: list[Visit]) -> bool:
    return not any(visit.gain for visit in visits)


def almost_no_gain(visits: list[Visit]) -> bool:
    gains = [visit.own_gain for visit in visits if visit.own_gain]
    return 1 not in gains and len(gains) <= SMALL_GAINS * len(visits)


def only_files(visits: list[Visit]) -> bool:
    """Each was a file, and was linked from a different page. One list may mix files and pages."""
    return len({visit.parent for visit in visits if visit.page.media_type}) == len(visits)


def only_minor(visits: list[Visit]) -> bool:
    """Each was minor, and was linked from a different page that was not, as "Edit" is on a wiki."""
    parents = {visit.parent for visit in visits if visit.is_minor and visit.gain <= MINOR_GAIN}
    return len([parent for parent in parents if parent and not parent.is_minor]) == len(visits)


def only_sorted(visits: list[Visit]) -> bool:
    """Each showed what its parent did, and at least one showed it in another order."""
    same = [(v, v.parent) for v in visits if v.parent and v.content == v.parent.content]
    return len(same) == len(visits) and any(v.blocks != parent.blocks for v, parent in same)


class Parking:
    def __init__(self, kinds: LinkKinds, duplicates: DuplicateUrls, patience: int) -> None:
        self.kinds = kinds
        self.duplicates = duplicates
        self.patience = patience
        self.visits: dict[Hashable, list[Visit]] = defaultdict(list)  # by group
        self.empty_texts: set[tuple[str, ...]] = set()  # of next pages, such as "No events"

    def add(self, visit: Visit) -> None:
        url, parent = visit.url, visit.parent
        if parent and url in parent.links:
            groups = {group for group, _tries, _failure in self._limits(url, parent)}
            for group in groups | {SITE, ("label", parent.links[url])}:
                self.visits[group].append(visit)
            is_first_variant = len(self.duplicates.variants(url)) == 1
            if is_next_page(parent.url, url) and is_first_variant and not visit.own_gain:
                self.empty_texts.add(visit.lines)

    def reason(self, url: str, parent: Visit) -> str | None:
        if parent.page.redirect or url not in parent.links:
            return None
        if is_next_page(parent.url, url) and self._is_dead_end(parent):
            return f"the {self.patience} pages that led here had nothing new"
        for group, usual_tries, failure in self._limits(url, parent):
            tries = max(FEWEST_TRIES, round(usual_tries * self.patience / PATIENCE))
            if self._has_failed(group, tries, failure):
                which = "on this site" if group == SITE else "like it"
                return f"the last {tries} links {which} had little or nothing new"
        return None

    def _limits(self, url: str, parent: Visit) -> Iterator[Limit]:
        """Each limit on a link: a group of links, how many may fail, and what failing means."""
        if is_next_page(parent.url, url):
            yield from self._limits_on_next_page(url, parent)
        elif parent.links[url] != FOLDER_ENTRY:  # the listing of a folder always ends
            yield from self._limits_on_tool(url, parent)
            yield from self._limits_on_other_link(url, parent)

    def _limits_on_next_page(self, url: str, parent: Visit) -> Iterator[Limit]:
        if not self._is_trusted(parent):
            yield ("next page", self.kinds.of[url].pattern), NEXT_PAGE_TRIES, no_gain
        if parent.is_copy:
            yield SITE, SITE_TRIES, almost_no_gain

    def _limits_on_tool(self, url: str, parent: Visit) -> Iterator[Limit]:
        """A tool is a link that many pages have, such as "raw", "Edit" or "Sort by name"."""
        kind = self.kinds.of[url]
        yield ("file", kind), PATIENCE, only_files
        yield ("tool", parent.links[url], pattern_of(url), kind.parameters), TOOL_TRIES, only_minor
        if path_of(url) == path_of(parent.url):
            yield ("same path", kind.parameters), TOOL_TRIES, only_sorted

    def _limits_on_other_link(self, url: str, parent: Visit) -> Iterator[Limit]:
        kind, label = self.kinds.of[url], parent.links[url]
        is_trusted = self._is_trusted(parent)
        is_day = label.startswith(DAY)
        label_has_failed = self._has_failed(("label", label), FEWEST_TRIES, no_gain)
        last_variant = self.duplicates.variants(url)[-1:]  # if that was new, this may be too

        if is_trusted and is_day:  # any day of a busy month may hold an event
            yield ("day", label), DAY_TRIES, no_gain
        elif label_has_failed and not kind.new_parts and no_gain(last_variant):
            yield SITE, SITE_TRIES, almost_no_gain
        if label_has_failed and parent.is_copy:
            yield SITE, PATIENCE, no_gain

        # An index is a page that a real page links to. It may begin with many dead links.
        is_index = parent.parent and parent.parent.own_gain == 1
        leaves_index = is_index and not is_day and path_of(url) != path_of(parent.url)
        if not is_trusted and not leaves_index:
            tries = PATIENCE if label_has_failed else NEW_LABEL_TRIES
            yield ("untrusted", kind.pattern), tries, no_gain

    def _is_trusted(self, page: Visit) -> bool:
        """Did it show something new, that was not just a notice such as "No events"?"""
        return bool(page.own_gain) and page.lines not in self.empty_texts

    def _has_failed(self, group: Hashable, tries: int, failure: Failure) -> bool:
        latest = self.visits[group][-tries:]
        return len(latest) == tries and failure(latest)

    def _is_dead_end(self, visit: Visit) -> bool:
        """Were the last `patience` pages on the way here all of no use?"""
        for _ in range(self.patience):
            if visit.gain or visit.parent is None:
                return False
            visit = visit.parent
        return True
