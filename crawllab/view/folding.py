"""A long run is shown with fewer steps, so that pages with thousands of links still fit in a cell.

Of a page's links, the first few and the last few keep their steps, and so does each that is later
visited. The steps between them are folded into one: "… and 2,960 more links".
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from crawllab.frontiers import Entry
from crawllab.pages import Node, Page, Refusal
from crawllab.trace import Event, EventKind, Trace
from crawllab.view.summaries import count

MAX_UNFOLDED = 3_000  # a run with no more steps than this, and no more links, is shown in full
END_LINKS = 3  # shown at each end of a page's links
NEXT_ENTRIES = 12  # shown of those that still wait when the run ends

_OUTCOMES: dict[EventKind, str] = {
    "push": "added to the frontier",
    "seen": "seen already",
    "costlier": "no cheaper",
    "back": "back to the path",
    "skip": "dropped as visited",
    "refuse": "refused",
}


@dataclass(frozen=True, kw_only=True)
class FoldedTrace(Trace):
    """It has one event for each step of the picture, and its pages have only the links shown."""

    whole: Trace
    folds: Mapping[int, Sequence[Event]] = field(default_factory=dict)  # by the step that has them

    @property
    def is_site(self) -> bool:
        return self.drawing is None and str(self.start).startswith(("http://", "https://"))

    def is_call(self, event: Event) -> bool:
        return self.is_recursive and event.kind == "line" and event.entry.parent is not None


def fold(trace: Trace) -> FoldedTrace:
    links = sum(len(page.links) for page in trace.pages.values())
    if max(len(trace.events), links) <= MAX_UNFOLDED:
        return FoldedTrace(**vars(trace), whole=trace)
    events, folds = _folded_events(trace)
    shown = {event.entry.node for event in events} | {trace.goal}
    pages = {node: _with_fewer_links(page, shown) for node, page in trace.pages.items()}
    fields: dict[str, Any] = vars(trace) | {"events": events, "pages": pages}
    return FoldedTrace(**fields, whole=trace, folds=folds)


def _folded_events(trace: Trace) -> tuple[Sequence[Event], dict[int, Sequence[Event]]]:
    if trace.kind not in ("frontier", "cycles"):  # the others have no steps for links
        return trace.events, {}
    shown = _entries_to_show(trace)
    events: list[Event] = []
    folds: dict[int, Sequence[Event]] = {}
    current = trace.start
    for is_shown, group in groupby(trace.events, key=lambda event: event.entry in shown):
        stretch = list(group)
        if is_shown:
            events += stretch
            visits = [event for event in stretch if event.kind == "visit"]
            current = visits[-1].entry.node if visits else current
        else:
            folds[len(events)] = stretch
            events.append(_one_event(stretch, current))
    return events, folds


def _entries_to_show(trace: Trace) -> set[Entry]:
    """An entry keeps all of its steps or none, so one that is seen to join is seen to leave."""
    shown = set(trace.waiting[:NEXT_ENTRIES])
    links: dict[tuple[int, EventKind], list[Entry]] = defaultdict(list)
    first_refusals: dict[str, Entry] = {}
    visits = 0
    for kind, entry, detail, *_ in trace.events:
        if kind == "visit":
            visits += 1
            shown.add(entry)
        elif kind in ("push", "seen", "back", "costlier"):
            links[visits, kind].append(entry)
        elif isinstance(detail, Refusal):
            first_refusals.setdefault(detail.kind, entry)
    for entries in links.values():
        shown.update(entries[:END_LINKS], entries[-END_LINKS:])
    return shown | set(first_refusals.values())


def _one_event(stretch: Sequence[Event], current: Node) -> Event:
    """An event that says what became of the links, or of the entries that left the frontier."""
    first = stretch[0]
    counts = Counter(event.kind for event in stretch if event.kind in _OUTCOMES)
    if len(counts) == 1:
        outcomes = _OUTCOMES[next(iter(counts))]
    else:
        outcomes = ", ".join(f"{number:,} {_OUTCOMES[kind]}" for kind, number in counts.items())
    sentence = f"… and {count(counts.total(), 'more link')}: {outcomes}."
    is_on_page = first.kind != "pop" and first.entry.parent is not None
    return Event("line", Entry(first.entry.parent if is_on_page else current), sentence, first.line)


def _with_fewer_links(page: Page, shown: set[Node]) -> Page:
    links = [link for index, link in enumerate(page.links) if index < END_LINKS or link in shown]
    return page._replace(links=tuple(links), labels=())
