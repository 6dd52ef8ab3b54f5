"""What the crawler sees: a card for the page that it is visiting."""

from collections.abc import Sequence
from dataclasses import dataclass
from http.client import responses
from urllib.parse import unquote

from crawllab.pages import Node
from crawllab.trace.excerpts import excerpts
from crawllab.view.labels import label, printable
from crawllab.view.replay import Replay
from crawllab.view.summaries import count
from crawllab.view.timeline import Timeline

MAX_LINKS = 4
MAX_LENGTH = 90  # characters of an address or a title
MAX_LINK_LENGTH = 28


@dataclass(frozen=True, kw_only=True)
class Card:
    look: str  # of the page's node
    address: str  # without the site's name
    title: str
    status: str  # "200 OK"
    lines: Sequence[str]
    link_count: str  # "3 links"
    links: Sequence[str]  # the first few that no earlier page had, and then others


def build_cards(replay: Replay) -> Timeline:
    """A timeline of cards, which is empty unless the run was on a site."""
    pages = replay.trace.whole.pages
    if not any(page.status or page.problem for page in pages.values()):
        return {}
    lines = excerpts(pages)
    found: set[Node] = {replay.trace.start}
    cards = {}
    for visit in replay.visits:
        page = pages[visit.node]
        new_first = sorted(page.links, key=found.__contains__)
        found.update(page.links)
        links = [label(link, MAX_LINK_LENGTH) for link in new_first[:MAX_LINKS]]
        cards[visit.step] = Card(
            look=replay.states[visit.node][visit.step],
            address=_cut("/" + unquote(str(visit.node)).split("/", 3)[-1]),
            title=_cut(page.title or page.media_type),
            status=f"{page.status or 'no reply'} {responses.get(page.status or 0, '')}".rstrip(),
            lines=list(map(printable, lines[visit.node])),
            link_count=count(len(page.links), "link"),
            links=[*links, "…"] if len(page.links) > MAX_LINKS else links,
        )
    return cards


def build_tally(replay: Replay) -> Timeline:
    """The score so far, on a practice site."""
    total = replay.trace.real_total
    return {
        step: (f"real {real:,} of {total:,}", f"wasted {wasted:,}")
        for step, (_, real, wasted) in replay.progress.items()
        if total and replay.visits
    }


def _cut(text: str) -> str:
    return printable(text if len(text) <= MAX_LENGTH else text[: MAX_LENGTH - 1] + "…")
