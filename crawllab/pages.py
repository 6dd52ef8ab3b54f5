"""What fetching a node gives, and the reasons for not fetching one.

A refusal is a sentence with a `kind`. Code looks only at the kind.
"""

from collections.abc import Hashable, Mapping
from typing import Literal, NamedTuple, Self

from crawllab.frontiers import Entry

Node = Hashable  # a name in a graph, or a URL


class TextBlock(NamedTuple):
    """A sentence, a link's label or the address of an image or film, and its place in the HTML."""

    kind: Literal["text", "link", "image"]
    place: str
    text: str


class Action(NamedTuple):
    """A link whose label or attributes say that it acts, as "Delete" does."""

    url: str
    evidence: str
    on_get: bool  # False if a script sends it with another method than the crawler's GET


class Truth(NamedTuple):
    """What a practice site says about its own page. Pictures tell it, and no guard may read it."""

    noun: str = "page"  # "product", "month"
    lack: str = ""  # why it is not a real page: "no events"
    trap: str = ""  # what made it, if pictures have a colour for that: "session"


class Page(NamedTuple):
    """One fetched node. In a drawn graph, it has only links, and perhaps their weights."""

    links: tuple[Node, ...] = ()
    status: int | None = None
    redirect: str = ""  # where the server sent us instead
    problem: str = ""  # why there is no page to keep
    title: str = ""
    requests: int = 1  # more when the server made us try again
    actions: tuple[Action, ...] = ()
    digest: int = 0  # of all that the page shows, in whatever order
    elsewhere_digest: int = 0  # of its links to other sites, which a saved run leaves out
    shows_something: bool = False  # besides its title and its links
    excerpt: tuple[str, ...] = ()  # its first lines, which a saved run keeps in place of its text
    truth: Truth = Truth()
    weights: Mapping[Node, float] | None = None  # by link; without them, each link costs 1
    media_type: str = ""  # only of a healthy file that is not HTML: "text/plain"
    nofollow: tuple[Node, ...] = ()  # what it links to only with nofollow, and so not in `links`
    # The rest is what guards read. A saved run leaves it out.
    labels: tuple[str, ...] = ()  # one for each link
    blocks: tuple[TextBlock, ...] = ()
    elsewhere: tuple[str, ...] = ()  # its first few links to other sites
    noindex: bool = False  # it asks search engines not to list it
    is_static: bool = False  # it was written ahead of time, as the pages of a manual are
    canonical: str = ""  # the address that it gives as its own

    @property
    def has_content(self) -> bool:
        """Is it a page to read, and not a failure, a redirect or another kind of file?"""
        return not (self.problem or self.redirect or self.media_type)

    @property
    def text(self) -> str:
        """What the page says outside its links; of a long page, the start and the end."""
        return "\n".join(each.text for each in self.blocks if each.kind == "text")

    def leads_away_from(self, url: str) -> list[str]:
        """Its links to other sites. One for sharing the page at `url` only repeats that address."""
        host = url.split("/")[2]
        return [link for link in self.elsewhere if host not in link]


def follow(entry: Entry, page: Page, link: Node, inlinks: int = 1) -> Entry:
    """The entry for a link on an entry's page. A redirect is no click, so it adds no depth."""
    clicks = 0 if page.redirect else 1
    weight = page.weights[link] if page.weights else clicks
    return Entry(link, entry.node, entry.depth + clicks, inlinks, entry.cost + weight)


RefusalKind = Literal[
    "scope",  # on another site, outside the chosen path, or a file
    "robots",  # forbidden by robots.txt
    "no robots",  # that file could not be read
    "action",  # following it would delete, buy or sign out
    "nofollow",  # every link to it asks crawlers not to follow
    "depth",  # too many clicks from the start
    "copy",  # bound to show what another page showed
    "parked",  # links like it had nothing new
    "unsaved",  # a replay cannot have it, as the saved run never fetched it
    "guard",  # any other rule
]


class Refusal(str):
    """Why a page is not fetched: a sentence for people, with a `kind` for code."""

    kind: RefusalKind
    original: Node | None  # of a copy

    def __new__(
        cls, sentence: str, kind: RefusalKind = "guard", original: Node | None = None
    ) -> Self:
        refusal = super().__new__(cls, sentence)
        refusal.kind = kind
        refusal.original = original
        return refusal
