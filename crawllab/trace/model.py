"""A trace is the record of one run. It never changes; pictures, quizzes and checks read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import networkx as nx

from crawllab.frontiers import Entry
from crawllab.pages import Node, Page, Refusal
from crawllab.trace.events import Event

TraceKind = Literal[
    "frontier",  # one of the loops that have a frontier
    "cycles",  # three-colour depth-first search
    "watched",  # a student's own function
    "log",  # the requests that a practice site's server saw
]
FrontierKind = Literal["queue", "stack", "heap", "other"]
Stop = Literal["finished", "budget", "parked", "interrupted", "error", "running"]


class Ending(NamedTuple):
    """Why a run stopped, and what else the user should know."""

    stop: Stop = "finished"
    message: str = ""


@dataclass(frozen=True)
class Maze:
    """A maze's size, and the cost of stepping onto each cell with a digit. A wall is no node."""

    rows: int
    columns: int
    costs: Mapping[tuple[int, int], int]


class Drawing(NamedTuple):
    """The whole of a finite graph, so that a picture can show what a run never reached."""

    links: Mapping[Node, tuple[Node, ...]]
    positions: Mapping[Node, tuple[float, float]]
    undirected: bool = False
    parallel: frozenset[frozenset[Node]] = frozenset()  # pairs joined by several undirected links
    # If some link has a weight, every link is here: weights[node][link].
    weights: Mapping[Node, Mapping[Node, float]] | None = None
    maze: Maze | None = None


# The kinds of variable that are not the name of a type.
CALLS = "calls"  # the calls that are running
FLAGS = "flags"  # a list or dict of True and False; its items are the places that hold True
NUMBERS = "numbers"  # the number by which the code knows each node, as in "2 = D"
OUTPUT = "output"  # the latest lines that were printed
GAP = "…"  # stands among a variable's items for those that are left out
NOWHERE = ""  # the start of a watched run in which no search was seen


class Variable(NamedTuple):
    """A short view of one variable of a watched function."""

    kind: str  # "deque", "set" and so on; empty for a plain value
    size: int
    items: tuple[str, ...]  # the first few and the last few, with "…" between


class Score(NamedTuple):
    """How a crawl of a practice site went."""

    kept: int  # real pages
    lost: int  # real pages
    wasted: int  # requests that brought no new real page

    def __str__(self) -> str:
        return f"Real pages kept: {self.kept}, lost: {self.lost}. Requests wasted: {self.wasted}."


@dataclass(frozen=True, kw_only=True)
class Trace:
    """Everything that one run did."""

    kind: TraceKind
    method: str  # "Breadth-first"
    source: str  # the name of the graph or site: "tree"
    start: Node
    events: Sequence[Event]
    pages: Mapping[Node, Page]
    requests: int
    stop: Stop = "finished"
    message: str = ""
    code: str = ""
    drawing: Drawing | None = None  # None for a site
    goal: Node | None = None
    has_goal_test: bool = False  # so the goal was not known until it was visited
    more_starts: Sequence[Node] = ()  # they join a frontier with `start`; in a recursion, later
    last_lines: Sequence[int] = ()  # of the code: those that ran after the last event
    is_recursive: bool = False  # of a search with three colours
    weight_problem: str = ""  # names a link whose weight cannot be a cost
    options: Mapping[str, str] = field(default_factory=dict)  # of the command, to go on with
    # For a loop with a frontier.
    frontier: FrontierKind = "other"
    heap_key: str = ""  # the name of the function that gives priorities, if it has a name
    estimates: Mapping[Node, float] = field(default_factory=dict)  # of A*; a quiz states them
    by_cost: bool = False  # the priority is the cost so far, or that plus an estimate
    has_cost_table: bool = False  # a node is pushed only when a cheaper way to it is found
    reverse: bool | None = None  # it took each page's links from last to first; None if unknown
    everywhere: bool = False  # it starts again at each node that is still unvisited
    waiting: Sequence[Entry] = ()  # left in the frontier, in the order of leaving
    has_visited_set: bool = True
    copies: Mapping[Node, Node] = field(default_factory=dict)  # copy -> original
    # On a practice site: which real page each fetched URL showed, and how many there are.
    real: Mapping[Node, str] = field(default_factory=dict)
    real_total: int = 0
    # For a watched function: event number -> the variables that changed (None: gone).
    variables: Mapping[int, Mapping[str, Variable | None]] = field(default_factory=dict)
    frontier_variable: str = ""  # which of them is the frontier; its next item to leave is first
    entry_nodes: Mapping[str, Node] = field(default_factory=dict)  # by the text of such an item
    cells: Mapping[int, Mapping[tuple[int, int], str]] = field(default_factory=dict)  # of a grid
    returned_path: Sequence[Entry] = ()  # from the start to the goal, if its result held one

    @property
    def starts(self) -> list[Node]:
        return [self.start, *self.more_starts]

    @property
    def order(self) -> list[Node]:
        """The nodes, as they were visited."""
        return [event.entry.node for event in self.events if event.kind == "visit"]

    @property
    def arrivals(self) -> dict[Node, Entry]:
        """The entry of each node's first visit."""
        arrivals: dict[Node, Entry] = {}
        for event in self.events:
            if event.kind == "visit":
                arrivals.setdefault(event.entry.node, event.entry)
        return arrivals

    @property
    def parent(self) -> dict[Node, Node]:
        """The node from which each visited node was reached; None for a start."""
        return {node: entry.parent for node, entry in self.arrivals.items()}

    @property
    def depth(self) -> dict[Node, int]:
        """How many links the run followed from its start to each visited node."""
        return {node: entry.depth for node, entry in self.arrivals.items()}

    @property
    def cost(self) -> dict[Node, float]:
        """The sum of the weights of those links. It means nothing if there is a weight problem."""
        return {node: entry.cost for node, entry in self.arrivals.items()}

    @property
    def is_weighted(self) -> bool:
        """Can a cost differ from a depth?"""
        if self.drawing:
            return bool(self.drawing.weights)
        return not self.weight_problem and any(page.weights for page in self.pages.values())

    @property
    def goal_entry(self) -> Entry | None:
        """How the run came to its goal, if it did."""
        if self.goal is None:
            return None
        if self.returned_path:
            return self.returned_path[-1]
        return self.arrivals.get(self.goal)

    @property
    def reached(self) -> bool:
        return self.goal_entry is not None

    @property
    def path(self) -> list[Node] | None:
        """The nodes from the start to the goal, if the run came that way."""
        arrival = self.goal_entry
        if arrival is None:
            return None
        if self.returned_path:
            return [entry.node for entry in self.returned_path]
        parent = self.parent
        path = [self.goal]
        while (before := parent.pop(path[-1], None)) is not None:
            path.append(before)
        return path[::-1] if path[-1] in self.starts else None

    @property
    def has_picture(self) -> bool:
        """False for a student's script in which no search was seen."""
        return self.start != NOWHERE or bool(self.pages or self.drawing)

    @property
    def kept(self) -> list[Node]:
        """The order less failures, redirects, duplicates and files that are not HTML."""
        return kept_pages({node: self.pages[node] for node in self.order}, self.copies)

    @property
    def refused(self) -> dict[Node, Refusal]:
        """The nodes that were turned away and never visited, each with the reason."""
        return refusals(self.events, self.pages)

    @property
    def unlinked(self) -> list[Node]:
        """The visited nodes that no chain of links from the start was seen to reach."""
        graph: nx.DiGraph[Node] = nx.DiGraph()
        graph.add_edges_from((self.start, start) for start in self.starts)
        for node, page in self.pages.items():
            graph.add_edges_from((node, link) for link in page.links)
        reached = nx.descendants(graph, self.start) | {self.start}
        return [node for node in self.pages if node not in reached]

    @property
    def orphans(self) -> list[Node]:
        """The pages of a site that no link leads to, as far as this run can tell."""
        if self.drawing or any(map(hides_links, self.refused.values())):
            return []
        marked = {link for page in self.pages.values() for link in page.nofollow}
        return [n for n in self.unlinked if n not in marked and self.pages[n].has_content]

    @property
    def real_kept(self) -> set[str]:
        """The real pages of a practice site that were fetched, and not dropped as copies."""
        return {self.real[node] for node in self.kept if node in self.real}

    @property
    def score(self) -> Score | None:
        """The score, if this was a practice site."""
        if not self.real_total:
            return None
        kept = len(self.real_kept)
        useful_requests = len(set(self.real.values()))
        return Score(kept, self.real_total - kept, self.requests - useful_requests)

    def without_code(self) -> "Trace":
        """The same run, with no source code and no line numbers."""
        events = [event._replace(line=0, before=()) for event in self.events]
        return replace(self, code="", events=events, last_lines=())


def kept_pages(pages: Mapping[Node, Page], copies: Mapping[Node, Node]) -> list[Node]:
    """The pages to read, less their duplicates."""
    return [node for node, page in pages.items() if page.has_content and node not in copies]


def refusals(events: Sequence[Event], pages: Mapping[Node, Page]) -> dict[Node, Refusal]:
    """The latest refusal of each node that was never fetched."""
    refused = {
        event.entry.node: event.detail
        for event in events
        if isinstance(event.detail, Refusal) and event.entry.node not in pages
    }
    for node, refusal in left_for_nofollow(pages).items():
        refused.setdefault(node, refusal)
    return refused


def left_for_nofollow(pages: Mapping[Node, Page]) -> dict[Node, Refusal]:
    """What only nofollow links lead to. These never enter a frontier, so they have no events."""
    marked = [link for page in pages.values() for link in page.nofollow if link not in pages]
    if not marked:
        return {}
    plain = {link for page in pages.values() for link in page.links}
    refusal = Refusal("marked nofollow", "nofollow")
    return {link: refusal for link in marked if link not in plain}


def hides_links(refusal: Refusal) -> bool:
    """Was this an ordinary page, which may link to one that seems to be an orphan?"""
    return refusal.kind in ("depth", "guard", "unsaved")
