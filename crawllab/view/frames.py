"""How the nodes and links of a diagram look at each step of one run."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from crawllab.frontiers import Entry
from crawllab.pages import Node, Page
from crawllab.trace import Event, Trace
from crawllab.view.badges import badge_texts, goal_step
from crawllab.view.diagram import Diagram, GroupLabel
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.edge_kinds import LINK_STATES, link_kinds
from crawllab.view.folding import FoldedTrace
from crawllab.view.labels import without_origins
from crawllab.view.palette import SHADES, STATES, TRAPS
from crawllab.view.timeline import Change, Timeline
from crawllab.view.visits import is_about_link, is_call, is_lost, is_redirect_to_visited

MAX_REDIRECTS = 12
VISITED_AGAIN = "↻"
_UNVISITED = ("waiting", "refused", "lost", "unseen")


class Tally(NamedTuple):
    """The score so far, on a practice site."""

    real: int
    wasted: int


@dataclass(frozen=True, kw_only=True)
class Frames:
    # For each step.
    current_node: Sequence[int | None]  # it has a ring round it
    current_target: Sequence[int | None]  # where the link that is being looked at leads
    # For each drawn node.
    states: Sequence[Timeline]  # of keys of palette.STATES
    badges: Sequence[Timeline]  # of its visit number and its state's mark
    other_badges: Mapping[str, Sequence[Timeline]]  # by their key in badges.BADGES
    shades: Sequence[int | None]  # which of palette.SHADES fills it while its state is "visited"
    # For each of the diagram's groups.
    group_texts: Sequence[Timeline]  # of its label, which is absent until a member is found
    # For each drawn link.
    link_states: Sequence[Timeline]  # of keys of palette.LINKS, or None when it is hidden again
    link_kinds: Sequence[Timeline]  # shown with times; empty unless the run is depth-first
    goal: int | None  # a drawn node, which is marked at every step
    route: Sequence[int]  # the nodes from the start to the goal; empty if no path was found
    route_step: int  # from this step on, the route is lit
    initial_state: str
    states_used: Sequence[str]
    reasons: Mapping[int, str]  # why a node failed, was refused or was lost
    tally: Timeline
    real_total: int


def build_frames(
    trace: FoldedTrace, graph: DrawnGraph, diagram: Diagram, question_steps: Container[int]
) -> Frames:
    """No link is lit at `question_steps`, since it may lead to the answer."""
    changes = _Changes(trace, graph, diagram)
    for step, event in trace.every_event():
        if event.entry.node in graph.number:
            changes.add(step, event)
    path = trace.path or []
    route_step = goal_step(trace)
    changes.light_route(path, route_step)
    is_plain = bool(question_steps or diagram.grid)  # a quiz or a maze has no menu of badges
    has_goal = trace.goal is not None and trace.goal in graph.number and graph.is_drawn(trace.goal)
    current_node: list[int | None] = []
    current_target: list[int | None] = []
    has_begun = trace.kind != "watched"
    for step, event in enumerate(trace.events):
        node = graph.number[event.entry.node]
        has_begun |= event.kind == "visit"
        if not has_begun:
            current_node.append(None)
            current_target.append(None)
        elif event.kind == "back" or is_call(trace, event) or is_about_link(trace.events, step):
            current_node.append(graph.number[event.entry.parent])
            current_target.append(None if step in question_steps else node)
        else:
            current_node.append(node)
            current_target.append(None)

    initial_state = "white" if trace.kind == "cycles" else "unseen"
    used = {change.value for timeline in changes.states for change in timeline}
    return Frames(
        current_node=[*current_node, None],
        current_target=[*current_target, None],
        states=changes.states,
        badges=changes.badges,
        other_badges={} if is_plain else badge_texts(trace, graph),
        shades=_shades(trace, graph),
        group_texts=[_group_text(group, changes.states) for group in diagram.groups],
        link_states=changes.link_states,
        link_kinds=[] if is_plain else _link_kinds(trace, graph, diagram),
        goal=graph.number[trace.goal] if has_goal else None,
        route=[graph.number[node] for node in path],
        route_step=route_step,
        initial_state=initial_state,
        states_used=[state for state in STATES if state in used or state == initial_state],
        reasons=changes.reasons,
        tally=_tally(trace),
        real_total=trace.real_total,
    )


def _link_kinds(trace: Trace, graph: DrawnGraph, diagram: Diagram) -> list[Timeline]:
    kinds = link_kinds(trace, graph)
    if not kinds:
        return []
    known = [kinds.get((link.source, link.target)) for link in diagram.links]
    return [[Change(each.step, LINK_STATES[each.kind])] if each else [] for each in known]


def _shades(trace: Trace, graph: DrawnGraph) -> list[int | None]:
    """The first visit gets the first shade, and the last visit the last.

    There are none where colour has more to say: grey against black, or real against wasted.
    """
    shades: list[int | None] = [None] * len(graph.nodes)
    if trace.kind == "cycles" or any(map(_is_mostly_wasted, graph.traces)):
        return shades
    order = list(dict.fromkeys(trace.order))
    for index, node in enumerate(order):
        shades[graph.number[node]] = round(index / max(1, len(order) - 1) * (len(SHADES) - 1))
    return shades


def _is_mostly_wasted(trace: Trace) -> bool:
    score = trace.score
    return score is not None and score.wasted > score.kept


def _group_text(group: GroupLabel, states: Sequence[Timeline]) -> Timeline:
    """The group's pattern, and how many of its members have been visited."""
    timelines = [states[member] for member in group.members if states[member]]
    found = sorted(timeline[0].step for timeline in timelines)
    visits = [[step for step, state in each if state not in _UNVISITED] for each in timelines]
    visited = sorted(steps[0] for steps in visits if steps)
    counts = [Change(step, f"{group.text} ×{n:,}") for n, step in enumerate(visited[1:], 2)]
    return [Change(step, group.text) for step in found[:1]] + counts


def _tally(trace: Trace) -> Timeline:
    score = trace.score
    if score is None:
        return []
    kept = trace.real_kept
    tally = []
    real_pages = set()
    visits = 0
    for step, event in enumerate(trace.events):
        if event.kind == "visit":
            visits += 1
            if event.entry.node in trace.real:
                real_pages.add(trace.real[event.entry.node])
            tally.append(Change(step, Tally(len(real_pages & kept), visits - len(real_pages))))
    # The score also counts the requests for pages that were fetched a second time.
    return [*tally, Change(len(trace.events), Tally(score.kept, score.wasted))]


class _Changes:
    """Give it a run's events in their order, and it fills a timeline for each node and link."""

    def __init__(self, trace: Trace, graph: DrawnGraph, diagram: Diagram) -> None:
        self.trace = trace
        self.graph = graph
        self.states: list[Timeline] = [[] for _ in diagram.nodes]
        self.badges: list[Timeline] = [[] for _ in diagram.nodes]
        self.link_states: list[Timeline] = [[] for _ in diagram.links]
        self.reasons: dict[int, str] = {}

        self.link_index: dict[tuple[int | None, int], int] = {}
        for index, link in enumerate(diagram.links):
            self.link_index[link.source, link.target] = index
            if diagram.undirected:
                self.link_index[link.target, link.source] = index
        is_ours = trace.kind in ("frontier", "cycles")
        self.sees_pushes = is_ours or not graph.is_site
        self.orphans = set(trace.unlinked if is_ours and graph.is_site else ())
        self.step = 0
        self.visits = 0
        self.found: set[Node] = set()
        self.in_visited_set: set[Node] = set()
        self.times_visited: Counter[Node] = Counter()
        self.visit_number: dict[Node, int] = {}
        self.real_pages: set[str] = set()

    def add(self, step: int, event: Event) -> None:
        self.step = step
        entry = event.entry
        if event.kind == "push":
            self._discover(entry.node)
        elif event.kind == "pop" and self.trace.kind == "watched":  # it was turned away
            if entry.node not in self.visit_number:
                self.found.discard(entry.node)
                self._set_state(entry.node, "unseen")
        elif event.kind == "mark":
            self.in_visited_set.add(entry.node)
        elif event.kind == "visit":
            self._visit(entry)
        elif event.kind == "refuse":
            self._set_state(entry.node, "refused")
            self._set_reason(entry.node, event.detail or "")
        elif is_lost(event, self.in_visited_set):
            self._set_state(entry.node, "lost")
            self._set_reason(entry.node, "lost by the visited set")
        elif event.kind == "back":
            self._set_link_state(entry, "back")
        elif is_redirect_to_visited(self.trace, event):
            self._set_link_state(entry, "back" if self._closes_redirect_loop(entry) else "used")
        elif event.kind == "finish":
            self._set_state(entry.node, "black")
            self._set_link_state(entry, "used")

    def light_route(self, path: Sequence[Node], step: int) -> None:
        self.step = step
        for parent, node in pairwise(path):
            self._set_link_state(Entry(node, parent), "route")

    def _discover(self, node: Node) -> None:
        if node in self.found:
            return
        self.found.add(node)
        self._set_state(node, "waiting")

    def _visit(self, entry: Entry) -> None:
        node = entry.node
        page = self.trace.pages[node]
        self.visits += 1
        self.visit_number[node] = self.visits
        self.times_visited[node] += 1
        self.found.add(node)
        self.in_visited_set.add(node)
        self._set_state(node, self._state_after_visit(node))
        self._set_reason(node, page.problem or "")
        self._set_link_state(entry, "path" if self.trace.kind == "cycles" else "used")
        if node in self.trace.real:
            self.real_pages.add(self.trace.real[node])
        if not self.sees_pushes:
            for link in page.links:
                self._discover(link)

    def _state_after_visit(self, node: Node) -> str:
        page = self.trace.pages[node]
        if self.trace.kind == "cycles":
            return "grey"
        if page.problem:
            return "failed"
        if page.redirect:
            return "redirect"
        if page.media_type:
            return "file"
        if node in self.trace.copies or self._is_wasted(node):
            if page.truth.trap in TRAPS:
                return page.truth.trap
            return "copy" if node in self.trace.copies else "wasted"
        return "orphan" if node in self.orphans else "visited"

    def _is_wasted(self, node: Node) -> bool:
        """Did the first visit to this URL of a practice site bring no new real page?"""
        if not self.trace.real_total or self.times_visited[node] > 1:
            return False
        return node not in self.trace.real or self.trace.real[node] in self.real_pages

    def _closes_redirect_loop(self, entry: Entry) -> bool:
        node = entry.node
        for _ in range(MAX_REDIRECTS):
            if node == entry.parent:
                return True
            node = self.trace.pages.get(node, Page()).redirect
        return False

    def _set_state(self, node: Node, state: str) -> None:
        if not self.graph.is_drawn(node):
            return
        number = self.graph.number[node]
        self.states[number].append(Change(self.step, state))
        badge = str(self.visit_number.get(node, ""))
        if self.times_visited[node] > 1:
            badge += VISITED_AGAIN
        badge += STATES[state].mark
        if badge:
            self.badges[number].append(Change(self.step, badge))

    def _set_reason(self, node: Node, reason: str) -> None:
        number = self.graph.number[node]
        if reason:
            self.reasons[number] = without_origins(reason)
        else:
            self.reasons.pop(number, None)

    def _set_link_state(self, entry: Entry, state: str) -> None:
        number = self.graph.number
        index = self.link_index.get((number.get(entry.parent), number[entry.node]))
        if index is None:
            return
        timeline = self.link_states[index]
        while timeline and timeline[-1].step > self.step:  # the route, once lit, stays lit
            timeline.pop()
        timeline.append(Change(self.step, state))
