"""Go through a run's events once. Every part of a picture is made from what this notes."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from crawllab.frontiers import Entry
from crawllab.pages import Node, Page, Refusal
from crawllab.trace import Event
from crawllab.trace.depth_first import DepthFirst, NotDepthFirst
from crawllab.trace.model import CALLS
from crawllab.view.folding import FoldedTrace
from crawllab.view.labels import amount
from crawllab.view.palette import LOOKS, TRAPS
from crawllab.view.timeline import Timeline

MAX_REDIRECTS = 12
VISITED_AGAIN = "↻"

Edge = tuple[Node, Node]


@dataclass
class Visit:
    node: Node
    step: int
    last_step: int  # by which all of the page's links have been looked at
    waiting: int = 0  # the size of the frontier by then


class Progress(NamedTuple):
    requests: int = 0
    pages: int = 0  # real ones on a practice site, and else different ones
    wasted: int = 0


class Replay:
    """Give `apply` the events in their order. Until then, it is a run in which nothing happened."""

    def __init__(self, trace: FoldedTrace, unseen: str = "", unused: str = "faint") -> None:
        """`unseen` and `unused` are the looks of a node and a link before the run comes to them."""
        self.trace = trace
        self.end = len(trace.events)
        self.unseen = unseen or _first_look(trace)
        self.unused = unused
        is_ours = trace.kind in ("frontier", "cycles")
        self._sees_pushes = is_ours or not trace.is_site
        self._orphans = set(trace.unlinked if is_ours and trace.is_site else ())
        self._kept = set(trace.kept)
        self._real_kept = trace.real_kept

        # What the run knows now.
        self.step = 0
        self.previous = ""  # the kind of the event before
        self.arrival = Entry(trace.start)  # the entry of the current page
        self.pushed: list[Node] = []  # from the current page
        self.waiting: Counter[Node] = Counter()
        self.path: dict[Node, None] = {}
        self.arrivals: dict[Node, Entry] = {}  # at each node's first visit since any restart
        self.best: dict[Node, float] = {}  # the table of costs
        self.frontier_size = 0
        self._found: set[Node] = set()
        self._lit_links: set[Edge] = set()
        self._place_of: dict[Node, int] = {}
        self._pages: set[object] = set()
        self._requests = 0

        # What has happened.
        self.visits: list[Visit] = []
        self.visit_numbers: dict[Node, list[int]] = {}  # since any restart
        self.places: Timeline = {}  # at each visit, the node's place in the order of first visits
        self.real_pages: dict[str, int] = {}  # the number of the first visit to each
        self.steps: dict[str, dict[Node, int]] = defaultdict(dict)  # the first, by kind of event
        self.pushes: dict[Entry, int] = {}
        self.pops: dict[Entry, int] = {}
        self.reasons: dict[Node, str] = {}  # why it failed, was refused or was lost
        self.states: dict[Node, Timeline] = defaultdict(dict)
        self.parents: dict[Node, Timeline] = defaultdict(dict)
        self.link_states: dict[Edge, Timeline] = defaultdict(dict)
        self.badges: dict[str, dict[Node, Timeline]] = defaultdict(lambda: defaultdict(dict))
        self.current: Timeline = {}  # of the page that is worked on, and where its link leads
        self.frontier_sizes: Timeline = {}
        self.visited_sizes: Timeline = {}
        self.progress: Timeline = {0: Progress()}
        self.path_to_goal: list[Node] = []

    def apply(self, step: int, event: Event) -> None:
        self.step = step
        entry, node = event.entry, event.entry.node
        is_about_link = self.is_about_link(event)
        match event.kind:
            case "push":
                self._push(entry)
            case "pop":
                self._pop(entry)
            case "visit":
                self._visit(entry)
            case "refuse":
                self._refuse(node, event.detail or "")
            case "restart":
                self._restart()
            case "back":
                self._set_link(entry, "back")
            case "finish":
                del self.path[node]
                self._set_state(node, "black")
                self._set_link(entry, "used")
            case _ if self.is_lost(event):
                self._set_state(node, "lost", "lost by the visited set")
            case _ if self.is_redirect_to_visited(event):
                self._set_link(entry, "back" if self._closes_redirect_loop(entry) else "leads on")
        if event.kind in ("mark", "visit"):  # a saved run of version 1 has no "mark" events
            self.steps["mark"].setdefault(node, step)
            self.visited_sizes[step] = len(self.steps["mark"])
        self.steps[event.kind].setdefault(node, step)
        self.previous = event.kind

        if is_about_link or event.kind == "back" or self.trace.is_call(event):
            self.current[step] = entry.parent, node
        elif self.trace.kind == "watched" and event.kind in ("aside", "restart", "push"):
            self.current[step] = None, None
        elif self.visits or self.trace.kind != "watched":
            self.current[step] = node, None
        has_grown = self._measure_frontier()
        goes_on = is_about_link if self.trace.kind == "frontier" else has_grown
        if self.visits and (goes_on or event.kind == "visit"):
            self.visits[-1].last_step = step
            self.visits[-1].waiting = self.frontier_size

    def finish(self) -> None:
        """The last step. A guard may have asked for a page a second time, which is no visit."""
        trace = self.trace
        self.current[self.end] = None, None
        self.path_to_goal = trace.path or []
        wasted = trace.score.wasted if trace.score else 0
        requests = max(self._requests, trace.requests)
        self.progress[self.end] = Progress(requests, len(self._pages), wasted)

    @property
    def goal_step(self) -> int:
        """When the way to the goal is known. A search from both ends visits it long before."""
        if self.trace.returned_path:
            return self.end
        return self.steps["visit"].get(self.trace.goal, self.end)

    @cached_property
    def depth_first(self) -> DepthFirst | None:
        """None if the run is not depth-first, or is too long for every link to have its step."""
        try:
            return DepthFirst(self.trace) if self.visits and not self.trace.folds else None
        except NotDepthFirst:
            return None

    def is_about_link(self, event: Event) -> bool:
        """Is the next event about a link of the page that is being visited?"""
        if event.entry.parent is None:
            return False
        if event.kind == "mark":
            return self.previous != "pop"
        return event.kind in ("push", "seen", "costlier")

    def is_lost(self, event: Event) -> bool:
        """Does the visited set claim to hold a node that the run has not added to it?"""
        return event.kind in ("skip", "seen") and event.entry.node not in self.steps["mark"]

    def is_redirect_to_visited(self, event: Event) -> bool:
        return event.kind == "seen" and bool(self.trace.pages[event.entry.parent].redirect)

    def _push(self, entry: Entry) -> None:
        self._discover(entry.node, "waiting")
        self.pushes[entry] = self.step
        self.waiting[entry.node] += 1
        if entry.parent is not None:
            self.pushed.append(entry.node)
        if self.trace.has_cost_table:
            self.best[entry.node] = entry.cost
            self.badges["cost"][entry.node][self.step] = amount(entry.cost)

    def _pop(self, entry: Entry) -> None:
        self.pops[entry] = self.step
        self.waiting[entry.node] -= 1
        if self.trace.kind == "watched" and entry.node not in self.arrivals:  # it was turned away
            self._found.discard(entry.node)
            self._forget(entry.node)

    def _refuse(self, node: Node, reason: str) -> None:
        if isinstance(reason, Refusal) and reason.kind == "depth":
            if self.waiting[node]:  # its other entry may be nearer
                return
            self._found.discard(node)  # it may wait again
        self._set_state(node, "refused", reason)

    def _restart(self) -> None:
        for node in self._found:
            self._forget(node)
            self.parents[node][self.step] = None
            for texts in self.badges.values():
                texts[node][self.step] = ""
        for edge in self._lit_links:
            self.link_states[edge][self.step] = self.unused
        for known in self._found, self._lit_links, self.arrivals, self.visit_numbers:
            known.clear()

    def _forget(self, node: Node) -> None:
        self._set_state(node, "earlier" if node in self.steps["visit"] else self.unseen)

    def _discover(self, node: Node, state: str) -> None:
        if node not in self._found:
            self._found.add(node)
            self._set_state(node, state)

    def _visit(self, entry: Entry) -> None:
        trace, node, step = self.trace, entry.node, self.step
        page = trace.pages[node]
        self.visits.append(Visit(node, step, step))
        self.visit_numbers.setdefault(node, []).append(len(self.visits))
        self._found.add(node)
        self._set_state(node, self._state_after_visit(node), page.problem)
        if node not in self.arrivals:
            self._set_link(entry, "path" if trace.kind == "cycles" else "used")
            self.arrivals[node] = entry
            self.parents[node][step] = entry.parent
            self.badges["depth"][node][step] = str(entry.depth)
            if not trace.has_cost_table:
                self.badges["cost"][node][step] = amount(entry.cost)
            self._place_of[node] = len(self.arrivals) - 1
        elif not self._is_in_tree(entry):
            self._set_link(entry, "again")
        self.places[step] = self._place_of[node]
        self.arrival = entry
        self.path[node] = None
        self.pushed = []
        for link in () if self._sees_pushes else page.links:
            self._discover(link, "linked")  # nothing tells whether the crawler kept this link
        self._count(node, page)

    def _is_in_tree(self, entry: Entry) -> bool:
        """Did a first visit come by this link? An undirected one is the same from either end."""
        drawing, before = self.trace.drawing, self.arrivals.get(entry.parent)
        is_way_back = drawing and drawing.undirected and before and before.parent == entry.node
        return self.arrivals[entry.node].parent == entry.parent or bool(is_way_back)

    def _count(self, node: Node, page: Page) -> None:
        real = self.trace.real.get(node)
        if real:
            self.real_pages.setdefault(real, len(self.visits))
        if real in self._real_kept:
            self._pages.add(real)
        elif node in self._kept and not self.trace.real_total:
            self._pages.add(page.digest or node)
        self._requests += page.requests
        wasted = len(self.visits) - len(self.real_pages)
        self.progress[self.step] = Progress(self._requests, len(self._pages), wasted)

    def _measure_frontier(self) -> bool:
        """Note its size, and say whether an entry has joined a watched function's frontier."""
        trace, before = self.trace, self.frontier_size
        view = trace.variables.get(self.step, {}).get(trace.frontier_variable)
        if trace.kind == "frontier":
            self.frontier_size = len(self.pushes) - len(self.pops)
        elif trace.kind == "cycles":
            self.frontier_size = len(self.path)
        elif view:
            self.frontier_size = view.size
        elif not trace.frontier_variable:  # this is all that a server's log tells
            self.frontier_size = len(self._found) - len(self.arrivals)
        if self.frontier_size != before:
            self.frontier_sizes[self.step] = self.frontier_size
        return bool(view and view.kind != CALLS and view.size > before)

    def _state_after_visit(self, node: Node) -> str:
        trace = self.trace
        page = trace.pages[node]
        if trace.kind == "cycles":
            return "grey"
        if page.problem:
            return "failed"
        if page.redirect:
            return "redirect"
        if page.media_type:
            return "file"
        is_known = node not in trace.real or trace.real[node] in self.real_pages
        is_wasted = trace.real_total and is_known and node not in self.arrivals
        if not (is_wasted or node in trace.copies):
            return "orphan" if node in self._orphans else "visited"
        if page.truth.trap in TRAPS:
            return page.truth.trap
        return "copy" if node in trace.copies else "wasted"

    def _closes_redirect_loop(self, entry: Entry) -> bool:
        node = entry.node
        for _ in range(MAX_REDIRECTS):
            if node == entry.parent:
                return True
            node = self.trace.pages.get(node, Page()).redirect
        return False

    def _set_state(self, node: Node, state: str, reason: str = "") -> None:
        self.states[node][self.step] = state
        self.reasons[node] = reason
        numbers = self.visit_numbers.get(node)
        badge = str(numbers[-1]) if numbers else ""
        if numbers and len(numbers) > 1:
            badge += VISITED_AGAIN
        if badge := badge + LOOKS[state].sign:
            self.badges["visit"][node][self.step] = badge

    def _set_link(self, entry: Entry, state: str) -> None:
        if entry.parent is not None:
            self.link_states[entry.parent, entry.node][self.step] = state
            self._lit_links.add((entry.parent, entry.node))


def _first_look(trace: FoldedTrace) -> str:
    if trace.kind == "watched" and not trace.pages:
        return "plain"  # no search was seen, so we cannot say that a node was not found
    return "white" if trace.kind == "cycles" else "unseen"
