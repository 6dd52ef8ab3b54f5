"""Which links are parked? Those whose group of links has failed too many times in a row."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from posixpath import splitext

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

LABEL_TRIES = 2  # after this many failures, a label is no longer new
SMALL_GAINS = 0.1  # the share of requests with a small gain, on a site with no more to say
SITE = "any link"

Failure = Callable[[list[Visit]], bool]  # did these requests fail?
Limit = tuple[Hashable, int, Failure]  # a group of links, its tries, and what counts as failing


def no_gain(visits: list[Visit]) -> bool:
    return not any(visit.gain for visit in visits)


def almost_no_gain(visits: list[Visit]) -> bool:
    gains = [visit.own_gain for visit in visits if visit.own_gain]
    return 1 not in gains and len(gains) <= SMALL_GAINS * len(visits)


def only_files(visits: list[Visit]) -> bool:
    return all(visit.page.media_type for visit in visits)


def only_minor(visits: list[Visit]) -> bool:
    """Each was minor, and came from another page, as "Edit" is once on each page of a wiki."""
    parents = {visit.parent for visit in visits if visit.is_minor and visit.gain <= MINOR_GAIN}
    return len(parents) == len(visits)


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
            for group in groups | {SITE, ("label", parent.links[url]), pattern_of(url)}:
                self.visits[group].append(visit)
            if is_next_page(parent.url, url) and not visit.own_gain:
                self.empty_texts.add(visit.lines)

    def reason(self, url: str, parent: Visit) -> str | None:
        if parent.page.redirect or url not in parent.links:
            return None
        if is_next_page(parent.url, url) and self._is_dead_end(parent):
            return f"the {self.patience} pages that led here had nothing new"
        for group, usual_tries, failure in self._limits(url, parent):
            tries = max(LABEL_TRIES, round(usual_tries * self.patience / PATIENCE))
            if self._has_failed(group, tries, failure):
                return f"{tries} pages in a row like {pattern_of(url)} had nothing new"
        return None

    def _limits(self, url: str, parent: Visit) -> Iterator[Limit]:
        """The limits that apply to a link. docs/traps.md has them as a table."""
        kind, label = self.kinds.of[url], parent.links[url]
        is_trusted = parent.own_gain and parent.lines not in self.empty_texts
        if is_next_page(parent.url, url):
            if not is_trusted:
                yield ("next page", kind.pattern), NEXT_PAGE_TRIES, no_gain
            if parent.is_copy:
                yield SITE, SITE_TRIES, almost_no_gain
            return
        if label == FOLDER_ENTRY:
            return
        yield ("file", kind, splitext(path_of(url))[1]), PATIENCE, only_files
        yield ("tool", label, pattern_of(url), kind.parameters), TOOL_TRIES, only_minor
        if path_of(url) == path_of(parent.url):
            yield ("same path", kind.parameters), TOOL_TRIES, only_sorted
        if is_trusted and label.startswith(DAY):
            yield ("day", label), DAY_TRIES, no_gain
            return
        label_has_failed = self._has_failed(("label", label), LABEL_TRIES, no_gain)
        last_variant = self.duplicates.variants(url)[-1:]  # if that was new, this one may be too
        if label_has_failed and not kind.new_parts and no_gain(last_variant):
            yield SITE, SITE_TRIES, almost_no_gain
        if not is_trusted:
            tries = PATIENCE if label_has_failed else NEW_LABEL_TRIES
            yield ("untrusted", kind.pattern), tries, no_gain
            if label_has_failed and no_gain(self.visits[pattern_of(url)]):  # it never had a gain
                yield SITE, PATIENCE, no_gain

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
