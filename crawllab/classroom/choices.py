"""What the panel's menus offer, and the run that a set of choices gives. No widgets are here."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias

import networkx as nx

from crawllab import guards
from crawllab.frontiers import Entry, Frontier, Heap, Queue, Stack, most_linked, shallowest
from crawllab.graphs import Maze, fixture_names, graph, maze, maze_names, random_graph, stalest
from crawllab.pages import Node
from crawllab.practice import SITES, PracticeSite
from crawllab.runs import Run, astar, crawl, dijkstra, live, traverse
from crawllab.runs.opening import is_url, open_source
from crawllab.runs.sources import Source
from crawllab.view.drawn_graph import drawable_maze
from crawllab.web import Site
from crawllab.web.urls import typed_url

Where: TypeAlias = "nx.DiGraph[Any] | Site | Run | Source"

# The entries of the Where menu, besides the built-in graphs.
GIVEN = "yours"
RANDOM = "a random graph"
TYPED = "type a graph…"
LIVE = "a live site…"
PRACTICE_SITES = {f"site: {name}": name for name in SITES}
EMPTY_MAZE = ["." * 25] * 8 + ["...S" + "." * 17 + "G..."] + ["." * 25] * 8
MAZES = {**{f"maze: {name}": name for name in maze_names()}, "maze: empty": EMPTY_MAZE}

SIMPLE_GUARDS = {
    "known parameters": guards.KnownParameters,
    "depth 5": guards.MaxDepth,
    "repeated segments": guards.RepeatedSegments,
    "equal content": guards.EqualContent,
    "equal title": guards.EqualTitle,
}
LEARNING_GUARD = "learn from the site"


class FrontierKind(StrEnum):
    QUEUE = "queue"
    STACK = "stack"
    REVERSED_STACK = "stack, first link first"
    HEAP = "heap"


class Priority(StrEnum):
    SHALLOWEST = "shallowest"
    MOST_LINKED = "most linked"
    CHEAPEST = "cheapest (Dijkstra)"
    MOST_PROMISING = "cost + estimate (A*)"
    STALEST = "stalest"
    ROUND_ROBIN = "URL patterns take turns"


def priorities_for(where: "Where | None") -> list[Priority]:
    """The priorities that work there. Only a maze has an estimate of its own."""
    has_ages = isinstance(where, nx.Graph) and nx.get_node_attributes(where, "age")
    source = open_source(where) if isinstance(where, nx.Graph | Run) else None
    drawing = source.drawing if source else None
    is_unclear = source and source.weight_problem  # the search then says how to give the weights
    works = {
        Priority.STALEST: has_ages,
        Priority.CHEAPEST: is_unclear or (drawing and (drawing.weights or drawing.maze)),
        Priority.MOST_PROMISING: source and drawing and drawing.maze and source.goal is not None,
    }
    return [priority for priority in Priority if works.get(priority, True)]


def maze_of(where: "Where | None") -> Maze | None:
    """The maze of a graph or of a run, if it is drawn as one."""
    return drawable_maze(open_source(where).drawing) if isinstance(where, nx.Graph | Run) else None


@dataclass(frozen=True)
class Choices:
    """The values of the controls at one moment."""

    start: Node | None
    goal: Node | None
    frontier: FrontierKind
    priority: Priority
    visited: bool
    guard_names: tuple[str, ...]
    budget: int

    def run(self, where: Where) -> Run:
        chosen_guards = [make() for name, make in SIMPLE_GUARDS.items() if name in self.guard_names]
        options: dict[str, Any] = {
            "start": self.start,
            "goal": self.goal,
            "reverse": self.frontier is FrontierKind.REVERSED_STACK,
            "visited": self.visited,
            "guards": chosen_guards,
            "max_pages": self.budget,
        }
        if self.frontier is FrontierKind.HEAP and self.priority is Priority.CHEAPEST:
            return dijkstra(where, **options)
        if self.frontier is FrontierKind.HEAP and self.priority is Priority.MOST_PROMISING:
            return astar(where, **options)
        patience = guards.PATIENCE if LEARNING_GUARD in self.guard_names else None
        if self.frontier is FrontierKind.HEAP and self.priority is Priority.ROUND_ROBIN:
            return crawl(where, patience=patience, **options)  # in its own order
        options["frontier"] = self._new_frontier(where)
        if patience:
            return crawl(where, patience=patience, **options)
        return traverse(where, **options)

    def _new_frontier(self, where: Where) -> Frontier[Entry]:
        if self.frontier is FrontierKind.QUEUE:
            return Queue()
        if self.frontier is not FrontierKind.HEAP:
            return Stack()
        if self.priority is Priority.SHALLOWEST:
            return Heap(shallowest)
        if self.priority is Priority.MOST_LINKED:
            return Heap(most_linked)
        return Heap(stalest(where))


class WhereMenu:
    """The graphs and sites on offer. Each is opened once, so that no page is fetched twice."""

    def __init__(self, where: Any) -> None:
        """`where` is what the user gave to `explore`. Its entry in the menu is `first_choice`."""
        self.names = [*fixture_names(), RANDOM, TYPED, *MAZES, *PRACTICE_SITES, LIVE]
        self.first_url = ""
        self._opened: dict[str, Where] = {}
        self.edited_mazes: dict[str, nx.DiGraph[Any]] = {}
        self._live_sites: list[Site] = []
        if isinstance(where, PracticeSite):
            self.first_choice = f"site: {where.name}"
            self._opened[self.first_choice] = where
        elif isinstance(where, Site):
            self.first_choice = LIVE
            self.first_url = where.start
            self._live_sites.append(where)
        elif isinstance(where, str) and where in self.names:
            self.first_choice = where
        elif is_url(where):
            self.first_choice = LIVE
            self.first_url = where
        else:
            self.first_choice = GIVEN
            self.names.insert(0, GIVEN)
            is_ready = isinstance(where, Run) or maze_of(where)
            self._opened[GIVEN] = where if is_ready else graph(where)

    def is_site(self, name: str) -> bool:
        return name == LIVE or name in PRACTICE_SITES

    def open(self, name: str) -> Where:
        """The graph or site of any entry but TYPED and LIVE, which need the user's text."""
        if name in self.edited_mazes:
            return self.edited_mazes[name]
        if name not in self._opened:
            if name in PRACTICE_SITES:
                self._opened[name] = PracticeSite(PRACTICE_SITES[name])
            elif name in MAZES:
                self._opened[name] = maze(MAZES[name])
            elif name == RANDOM:
                self._opened[name] = random_graph()
            else:
                self._opened[name] = graph(name)
        return self._opened[name]

    def open_live(self, address: str) -> tuple[Site, str]:
        """The site that a typed address is on, and the address as a URL. This makes no request."""
        url = typed_url(address)
        for site in self._live_sites:
            if site.contains(url):
                return site, url
        self._live_sites.append(live(url))
        return self._live_sites[-1], url

    def replace_random_graph(self) -> None:
        self._opened[RANDOM] = random_graph()
