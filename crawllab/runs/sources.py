"""Where a run takes place: a graph, a function, a site or a saved run."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import networkx as nx

from crawllab.graphs import near_matches
from crawllab.graphs.build import as_point, read_links
from crawllab.graphs.links import Links as LinkTable
from crawllab.graphs.weights import DEFAULT_WEIGHT, WeightError, choose_weights
from crawllab.pages import Node, Page, Refusal
from crawllab.steppers import Links
from crawllab.trace import DEFAULT_BUDGET, Afford, Drawing, Ending, Maze, Trace

if TYPE_CHECKING:
    from crawllab.web import Site

_ORIGIN = re.compile(r"^https?://[^/]*")


class Source:
    """What a run can ask of any source. Each subclass changes only what it must."""

    name: str
    start: Node
    more_starts: Sequence[Node] = ()
    goal: Node | None = None
    goal_test: Callable[[Any], object] | None = None  # the first node to pass it becomes the goal
    drawing: Drawing | None = None
    size: int | None = None  # how many nodes it has; None if they may never end
    is_live = False  # fetching takes real time
    real_total = 0  # how many real pages a practice site has
    weight_problem = ""  # names a link whose weight cannot be a cost
    needs_weights = False  # if so, a weight problem is an error

    def find(self, goal: Node, purpose: str) -> Node:
        """The node that a user means by `goal`, or by a further start."""
        return goal

    @property
    def has_goal(self) -> bool:
        return self.goal is not None or self.goal_test is not None

    def is_goal(self, node: Node) -> bool:
        return bool(self.goal_test(node)) if self.goal_test else self.is_same(node, self.goal)

    def is_same(self, node: Node, other: Node) -> bool:
        return bool(node == other)

    def require_weights(self) -> None:
        """Most runs work whatever the weights are. A search for the cheapest path does not."""
        self.needs_weights = True
        if self.weight_problem:
            raise WeightError(self.weight_problem)

    def fetch(self, node: Node, afford: Afford) -> Page:
        raise NotImplementedError

    def fetch_again(self, node: Node, afford: Afford) -> Page:
        """A second request, which only a site can answer differently."""
        return Page(requests=0)

    def refusal(self, node: Node) -> Refusal | None:
        """Why a node must not be fetched, whatever the guards say."""
        return None

    def sitemap(self) -> tuple[Sequence[Node], str]:
        """The pages that the source lists, and what went wrong in reading that list."""
        return (), ""

    def known_nodes(self) -> Iterable[Node]:
        """The nodes that can be listed without a request."""
        return ()

    def explain(self, kept: list[Node], refused: Mapping[Node, Refusal]) -> Ending:
        """How a run ended that has no more links to follow."""
        return Ending()

    def copies(self, kept: list[Node]) -> dict[Node, Node]:
        """Which of these pages are known to be copies of which."""
        return {}

    def real_pages(self, fetched: Iterable[Node]) -> dict[Node, str]:
        """On a practice site, the real page that each of these showed."""
        return {}

    @property
    def default_budget(self) -> int | None:
        return DEFAULT_BUDGET if self.size is None else None


class GraphSource(Source):
    """A finite graph, all of which is known before the run."""

    drawing: Drawing

    def __init__(self, name: str, drawing: Drawing, start: Node | None) -> None:
        if not drawing.links:
            raise ValueError("The graph has no nodes.")
        self.name = name
        self.drawing = drawing
        self.size = len(drawing.links)
        first = next(iter(drawing.links))
        self.start = first if start is None else _find(start, drawing.links, "to start from")

    @classmethod
    def read(cls, where: Any, start: Node | None) -> GraphSource:
        """From anything that `cl.graph` takes."""
        drawn, weights, problem = _read_graph(where)
        maze = drawn.graph.get("maze")
        drawing = Drawing(
            links={node: tuple(links) for node, links in drawn.adjacency()},
            positions=_positions(drawn),
            undirected=bool(drawn.graph.get("undirected")) or not drawn.is_directed(),
            parallel=frozenset(map(frozenset, drawn.graph.get("parallel", ()))),
            weights=weights,
            maze=maze if isinstance(maze, Maze) else None,
        )
        marked = drawn.graph if drawing.maze else {}
        source = cls(str(drawn.name), drawing, marked.get("start") if start is None else start)
        source.goal = marked.get("goal")
        source.weight_problem = problem
        return source

    def find(self, goal: Node, purpose: str) -> Node:
        return _find(goal, self.drawing.links, purpose)

    def fetch(self, node: Node, afford: Afford) -> Page:
        links, weights = self.drawing.links, self.drawing.weights
        return Page(links[node], weights=weights[node]) if weights else Page(links[node])

    def known_nodes(self) -> Iterable[Node]:
        return self.drawing.links


class FunctionSource(Source):
    """A graph that is never built: a function gives each node's links, or link -> weight."""

    def __init__(self, links: Links, start: Node | None) -> None:
        if start is None:
            raise ValueError("A function has no first node. Give the start as well.")
        self.name = getattr(links, "__name__", "").replace("<lambda>", "")
        self.start = start
        self.links = links

    def fetch(self, node: Node, afford: Afford) -> Page:
        links = self.links(node)
        if links is None:  # as `dict.get` gives for a page without links
            return Page()
        if isinstance(links, str) or not isinstance(links, Iterable):
            raise TypeError(f"The links of {node!r} must be a list: return [{links!r}].")
        if isinstance(links, set | frozenset):
            links = sorted(links, key=str)  # a set's own order changes from run to run
        weights = self._weights(node, links) if isinstance(links, Mapping) else None
        return Page(tuple(dict.fromkeys(links)), weights=weights)

    def _weights(self, node: Node, links: Mapping[Node, Any]) -> Mapping[Node, float] | None:
        try:
            table = LinkTable()
            for link, data in links.items():
                table.add(node, link, data)
            weights = choose_weights(table.columns, table.pairs).get("weight", {})
            return {link: weights.get(place, DEFAULT_WEIGHT) for place, link in enumerate(links)}
        except WeightError as error:
            if self.needs_weights:
                raise
            self.weight_problem = self.weight_problem or str(error)
            return None


class SiteSource(Source):
    """A live site or a practice site."""

    def __init__(self, site: Site, start: Node | None) -> None:
        if not isinstance(start, str | None):
            raise TypeError(
                f"The second argument is the page to start from, such as '/about', not {start!r}. "
                "Give a budget by name: max_pages=30."
            )
        self.site = site
        self.name = site.start.partition("://")[2].rstrip("/")
        self.start = site.start if start is None else site.resolve(start)
        self.real_total = site.real_pages
        self.is_live = not site.real_pages

    def find(self, goal: Node, purpose: str) -> Node:
        if isinstance(goal, str):
            with suppress(ValueError):
                return self.site.resolve(goal)
        raise ValueError(f"Give a page of {self.name} {purpose}, such as '/about', not {goal!r}.")

    def is_same(self, node: Node, other: Node) -> bool:
        """The start may redirect to https or to www, so only the rest of the URL must match."""
        return _path_of(node) == _path_of(other)

    def fetch(self, node: Node, afford: Afford) -> Page:
        return self.site.fetch(str(node), afford)

    def fetch_again(self, node: Node, afford: Afford) -> Page:
        return self.site.fetch_again(str(node), afford)

    def refusal(self, node: Node) -> Refusal | None:
        return self.site.refusal(str(node))

    def sitemap(self) -> tuple[Sequence[Node], str]:
        sitemap = self.site.sitemap()
        return sitemap.pages, sitemap.problem

    def explain(self, kept: list[Node], refused: Mapping[Node, Refusal]) -> Ending:
        why = self.site.explain(str(self.start)) if len(kept) <= 1 else ""
        return Ending("error" if why and not kept else "finished", why)

    def real_pages(self, fetched: Iterable[Node]) -> dict[Node, str]:
        shown = {node: self.site.real_page(str(node)) for node in fetched}
        return {node: name for node, name in shown.items() if name}


class SavedSource(Source):
    """The pages that an earlier run fetched. It makes no requests."""

    def __init__(self, trace: Trace, start: Node | None) -> None:
        self.trace = trace
        self.name = trace.source
        self.start = trace.start if start is None else start
        self.drawing = trace.drawing
        self.size = len(trace.pages)
        self.real_total = trace.real_total
        self.refused = trace.refused
        _find(self.start, trace.pages or [trace.start], "to start from")

    def find(self, goal: Node, purpose: str) -> Node:
        known: dict[Node, None] = dict.fromkeys(self.trace.pages)
        known.update((link, None) for page in self.trace.pages.values() for link in page.links)
        if goal in known or goal == self.trace.goal:
            return goal
        # On a site, a path will do.
        by_name: dict[Node, Node] = {_path_of(node): node for node in reversed(known)}
        return by_name[_find(goal, by_name, purpose)]

    @property
    def has_text(self) -> bool:
        return any(page.blocks for page in self.trace.pages.values())

    def fetch(self, node: Node, afford: Afford) -> Page:
        return self.trace.pages[node]

    def refusal(self, node: Node) -> Refusal | None:
        if node in self.trace.pages:
            return None
        return self.refused.get(node, Refusal("the saved run never fetched it", "unsaved"))

    def sitemap(self) -> tuple[Sequence[Node], str]:
        return self.trace.unlinked, ""

    def known_nodes(self) -> Iterable[Node]:
        return self.trace.pages

    def explain(self, kept: list[Node], refused: Mapping[Node, Refusal]) -> Ending:
        if not self.trace.kept and self.trace.stop != "finished":
            return Ending(self.trace.stop, self.trace.message)
        missing = sum(refusal.kind == "unsaved" for refusal in refused.values())
        if missing:
            message = f"Cut short: the saved run never fetched {missing} of these pages."
            return Ending("budget", message)
        return Ending()

    def copies(self, kept: list[Node]) -> dict[Node, Node]:
        present = set(kept)
        pairs = self.trace.copies.items()
        return {copy: original for copy, original in pairs if {copy, original} <= present}

    def real_pages(self, fetched: Iterable[Node]) -> dict[Node, str]:
        return {node: self.trace.real[node] for node in fetched if node in self.trace.real}


def _path_of(node: Node) -> Node:
    """A URL without its scheme and host. Any other node stays as it is."""
    return _ORIGIN.sub("", node) if isinstance(node, str) else node


def _read_graph(where: Any) -> tuple[nx.Graph[Any], dict[Node, Any] | None, str]:
    """A graph, the weight of each link if any has one, and what is wrong with its weights."""
    if isinstance(where, nx.Graph) and not any(any(row.values()) for _, row in where.adjacency()):
        return where, None, ""  # its links have no attributes, and a copy costs more than the run
    links = read_links(where)
    try:
        chosen = choose_weights(links.columns, links.pairs)
    except WeightError as error:
        return links.to_graph({}), None, str(error)
    drawn = links.to_graph(chosen)
    if not any(chosen.values()):
        return drawn, None, ""
    weights = {
        node: {link: data.get("weight", DEFAULT_WEIGHT) for link, data in row.items()}
        for node, row in drawn.adjacency()
    }
    return drawn, weights, ""


def _positions(graph: nx.Graph[Any]) -> dict[Node, tuple[float, float]]:
    """The nodes' positions if each has one, and otherwise none. A third coordinate is left out."""
    try:
        places = {node: as_point(about["pos"][:2]) for node, about in graph.nodes.items()}
    except (TypeError, LookupError):
        return {}
    return places if all(places.values()) else {}


def _find(node: Node, nodes: Iterable[Node], purpose: str) -> Node:
    """In a file every name is text, so 0 will do for "0"."""
    for name in node, str(node):
        if isinstance(name, Hashable) and name in nodes:
            return name
    raise ValueError(f"There is no node {node!r} {purpose}. {near_matches(node, nodes)}")
