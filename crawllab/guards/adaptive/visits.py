"""A fetched page, and what the crawl made of it."""

from collections.abc import Hashable
from dataclasses import dataclass

from crawllab.pages import Page, TextBlock
from crawllab.web.text_blocks import fingerprint, shows_something


@dataclass(eq=False)
class Visit:
    url: str
    parent: "Visit | None"
    page: Page
    links: dict[str, str]  # the label of each link, by its URL
    blocks: tuple[TextBlock, ...] = ()  # without those that change on every reply
    lines: tuple[str, ...] = ()  # its title and text, without dates and the words of its URL
    content: Hashable = None  # equal for pages that show the same
    own_gain: float = 0  # from 0 for nothing new, to 1 for many new words
    gain: float = 0  # the best of its own, and that of the pages it led to
    is_copy: bool = False  # an earlier page had the same content
    is_minor: bool = False  # its tags say so, and it has no new word or image

    def read(self, changing: list[TextBlock]) -> None:
        self.blocks = tuple(block for block in self.page.blocks if block not in changing)
        # The digest is a sum of fingerprints, so blocks can be taken out of it.
        self.content = (
            self.page.digest - sum(map(fingerprint, changing)),
            self.page.elsewhere_digest,
        )

    @property
    def evidence(self) -> Hashable:
        """Its content. Of a page from a saved run, only the digests are left."""
        is_saved = self.page.has_content and self.page.digest and not self.content
        return (self.page.digest, self.page.elsewhere_digest) if is_saved else self.content

    @property
    def shows_something(self) -> bool:
        return shows_something(self.blocks) if self.content else self.page.shows_something

    def credit(self, gain: float) -> None:
        """A page with new content is useful, and so are the pages that led to it."""
        visit: Visit | None = self
        while visit and visit.gain < gain:
            visit.gain = gain
            visit = visit.parent
