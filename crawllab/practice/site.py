"""A practice site in this process: the same code as for a live site, and no socket."""

import re
from collections.abc import Collection
from typing import Any

from crawllab.graphs import graph, near_matches
from crawllab.pages import Page
from crawllab.practice.adapter import WSGIAdapter
from crawllab.practice.app import View
from crawllab.practice.catalogue import SITES, build
from crawllab.practice.from_graph import GraphSite
from crawllab.practice.server import Server
from crawllab.trace import Afford
from crawllab.web import Site


class PracticeSite(Site):
    """A site that knows its own real pages, so that every crawl of it gets a score.

    `name` is that of one of our sites, or else anything that `cl.graph` takes. The robots.txt
    of a graph's site forbids the nodes in `forbidden`.
    """

    def __init__(self, name: Any, seed: int = 0, *, forbidden: Collection[Any] = ()) -> None:
        is_ours = isinstance(name, str) and name in SITES
        if is_ours and forbidden:
            raise ValueError(f"Only a graph's site takes forbidden, and {name!r} is one of ours.")
        self._builder = SITES[name] if is_ours else GraphSite(_read_graph(name), forbidden)
        self.name: str = name if is_ours else "graph"
        self.about = (self._builder.__doc__ or "") if is_ours else "A page for each node."
        self.seed = seed
        self._app = build(self.name, seed, self._builder)
        self._app.on_reply = self._record_view
        self.real_pages = len(self._app.real)
        self._view_at: dict[str, View] = {}
        super().__init__(
            f"http://{self.name}.test/",
            delay=0,
            follow_actions=not is_ours,  # a node may be called "Delete"
            adapter=WSGIAdapter(self._app),
        )

    @property
    def ideal(self) -> int:
        """The fewest requests that reach every real page."""
        return self.real_pages + self._app.connecting_pages

    def serve(self, port: int = 0) -> Server:
        """The same site on loopback, for any crawler: `with site.serve() as server:`."""
        return Server(self.name, build(self.name, self.seed, self._builder), port)

    def real_page(self, url: str) -> str:
        return self._view_at.get(url, View()).real

    def fetch(self, url: str, afford: Afford = lambda _: None) -> Page:
        page = super().fetch(url, afford)
        return page._replace(truth=self._view_at.get(url, View()).truth)

    def __repr__(self) -> str:
        return f"Practice site {self.name!r}, {self.real_pages} real pages. {self.about}"

    def _record_view(self, environ: dict[str, Any], view: View) -> None:
        self._view_at[environ["crawllab.url"]] = view


def _read_graph(source: Any) -> Any:
    try:
        return graph(source)
    except ValueError:
        if isinstance(source, str) and re.fullmatch(r"[\w-]*", source):
            message = f"There is no practice site {source!r}. {near_matches(source, SITES)}"
            raise ValueError(message) from None
        raise
