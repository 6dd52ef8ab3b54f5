"""Which pages are copies, and which links are certain to be?

Other pages can only suggest that a link is a copy: ?id= may change nothing under /tree and
choose the text under /diff. So its own page must confirm it, unless the value is a session id.
"""

from collections import defaultdict
from collections.abc import Hashable

from crawllab.guards.adaptive.visits import Visit
from crawllab.guards.url_patterns import differences, parts_of, pattern_of
from crawllab.pages import Node

PAGES_WITH_COPIES = 3  # this many make a part ignorable; two may be "not found" pages
VALUES_PER_PAGE = 2  # one is not enough: /diff and /diff?id=LATEST show the same
VALUES_PER_PATTERN = 6  # ?lang=en and ?lang=us change nothing, and yet ?lang=fr does
PAGES_COMPARED = 12  # a link is compared with at most this many pages


class DuplicateUrls:
    def __init__(self, visits: dict[str, Visit]) -> None:
        self.visits = visits
        self.by_content: dict[Hashable, list[Visit]] = defaultdict(list)
        self.by_normal_form: dict[Hashable, list[Visit]] = defaultdict(list)
        self.copied: dict[str, set[Hashable]] = defaultdict(set)  # contents, by the part's name
        self.ignorable: set[str] = set()  # the names of parts
        self.no_effect: dict[tuple[str, str], set[str | None]] = defaultdict(set)  # values
        self.renewed: dict[str, set[str]] = defaultdict(set)  # links' last segments, by the part

    def add(self, visit: Visit) -> None:
        self.by_normal_form[self._normal_form(visit.url)].append(visit)
        for original in self.by_content[visit.content][-PAGES_COMPARED:]:
            visit.is_copy = True
            self._compare(original, visit)
        self.by_content[visit.content].append(visit)

    def original_of(self, url: str, parent: Visit) -> str | None:
        """The fetched page that this link is certain to be a copy of."""
        for variant in self.variants(url):
            names = differences(variant.url, url)
            if not names or len(parts_of(url)) < len(parts_of(variant.url)):
                continue  # ?print is not ?print=, and a cleaner address is the one to keep
            if all(self._ignores(url, n) or self._is_session_id(url, n, parent) for n in names):
                return variant.url
        return None

    def copies(self) -> dict[Node, Node]:
        """The pages that show the same as one with a cleaner URL, and lead nowhere else."""
        alike = defaultdict(list)
        for visit in self.visits.values():
            if visit.evidence and visit.shows_something:
                alike[visit.evidence].append(visit)
        copies: dict[Node, Node] = {}
        for visits in alike.values():
            original = min(visits, key=lambda v: (v.page.canonical != v.url, len(parts_of(v.url))))
            for visit in visits:
                if visit is not original and not self._leads_elsewhere(visit, original):
                    copies[visit.url] = original.url
        return copies

    def variants(self, url: str) -> list[Visit]:
        """The fetched pages whose URLs differ from this one only in ignorable parts."""
        return self.by_normal_form.get(self._normal_form(url), [])[:PAGES_COMPARED]

    def _normal_form(self, url: str) -> Hashable:
        return frozenset(part for part in parts_of(url).items() if part[0] not in self.ignorable)

    def _compare(self, original: Visit, copy: Visit) -> None:
        """Two URLs showed the same. Note the parts in which they differ, and their links do."""
        names = differences(original.url, copy.url)
        if "/0" in names or sum(name.startswith("/") for name in names) > 1:
            return  # two paths ("/0" is the last segment), and not one with a session id in it
        for name in names:
            self.no_effect[name, pattern_of(copy.url)].add(parts_of(copy.url).get(name))
            self.copied[name].add(copy.content)
            if len(self.copied[name]) == PAGES_WITH_COPIES and name not in self.ignorable:
                self._make_ignorable(name)
        for old, new in zip(original.links, copy.links, strict=False):
            changed_by_link = differences(new, copy.url)
            if changed_by_link - names:  # not the next page, which is always new
                for name in names & differences(old, new) & changed_by_link:  # a fresh value
                    self.renewed[name].add(parts_of(new)["/0"])

    def _make_ignorable(self, name: str) -> None:
        self.ignorable.add(name)
        self.by_normal_form.clear()
        for visit in self.visits.values():
            if visit.content:
                self.by_normal_form[self._normal_form(visit.url)].append(visit)

    def _values_tried(self, url: str, name: str) -> set[str | None]:
        """The values with which this page was fetched, if it always showed the same."""
        variants = self.variants(url)
        if len({variant.content for variant in variants}) > 1:
            return set()
        return {parts_of(variant.url).get(name) for variant in variants}

    def _ignores(self, url: str, name: str) -> bool:
        """Is this very page known to show the same, and to lead nowhere, with this value?"""
        tried = self._values_tried(url, name)
        if name.startswith("/") or len(self.no_effect[name, pattern_of(url)]) < VALUES_PER_PATTERN:
            return parts_of(url).get(name) in tried
        has_led_on = any(variant.gain for variant in self.variants(url)[1:])
        return len(tried - {None}) >= VALUES_PER_PAGE and not has_led_on

    def _is_session_id(self, url: str, name: str, parent: Visit) -> bool:
        """Does the parent also put this value on a link that gets a new one in every reply?"""
        return name in self.renewed and any(
            parts_of(link)["/0"] in self.renewed[name]
            and parts_of(link).get(name) == parts_of(url).get(name)
            and len(self._values_tried(link, name)) > 1
            for link in parent.links
        )

    def _leads_elsewhere(self, visit: Visit, original: Visit) -> bool:
        """Two framesets look alike, but are no copies if their frames differ."""
        targets = {self._normal_form(link) for link in original.links}
        others = [link for link in visit.links if self._normal_form(link) not in targets]
        return bool(self._contents(others) - self._contents([visit.url, *original.links]))

    def _contents(self, urls: list[str]) -> set[Hashable]:
        return {self.visits[url].evidence for url in urls if url in self.visits} - {None}
