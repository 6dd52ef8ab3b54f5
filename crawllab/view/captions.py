"""One plain sentence for everything that happens."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from crawllab.frontiers import Entry
from crawllab.pages import Node, Page
from crawllab.trace import Event, FrontierKind
from crawllab.trace.model import TraceKind
from crawllab.view.edge_kinds import time_sentences
from crawllab.view.folding import FoldedTrace
from crawllab.view.labels import amount, isolated, label, printable, without_origins
from crawllab.view.outcomes import Outcomes, why_refused
from crawllab.view.summaries import ending
from crawllab.view.visits import Visit, is_lost, is_redirect_to_visited
from crawllab.view.words import say

LONGEST_CYCLE = 7  # nodes; the middle of a longer one is left out
MAX_NAME_LENGTH = 44
MAX_PRIORITY_LENGTH = 30
# A page's links are counted, and not named, if they are more than this or their names are longer.
MAX_NAMED_LINKS = 4
MAX_LIST_LENGTH = 50


@dataclass(frozen=True)
class Captions:
    by_line: Sequence[str]  # for each step
    by_page: Mapping[int, str]  # for the steps where stepping by page stops
    warning: str  # why the run stopped early
    on_times: Mapping[int, str]  # follows a step's sentence while the badges show times

    def only_at(self, steps: Iterable[int]) -> "Captions":
        """Without the sentences of other steps, which a comparison never shows."""
        shown = set(steps)
        by_line = [text if step in shown else "" for step, text in enumerate(self.by_line)]
        by_page = {step: text for step, text in self.by_page.items() if step in shown}
        on_times = {step: text for step, text in self.on_times.items() if step in shown}
        return Captions(by_line, by_page, self.warning, on_times)


class Remark(NamedTuple):
    """A sentence to show at one step, in place of its caption."""

    step: int
    sentence: str


class FrontierWords(NamedTuple):
    name: str
    exit: str  # where entries leave it
    entrance: str  # where they join it


FRONTIER_WORDS: dict[FrontierKind, FrontierWords] = {
    "queue": FrontierWords("queue", "the front of the queue", "the back of the queue"),
    "stack": FrontierWords("stack", "the top of the stack", "the top of the stack"),
    "heap": FrontierWords("heap", "the top of the heap", "the heap"),
    "other": FrontierWords("frontier", "the frontier", "the frontier"),
}


class Captioner:
    """Give it a run's events in their order: a sentence depends on what came before."""

    def __init__(
        self,
        kind: TraceKind,
        frontier: FrontierKind,
        start: Node,
        pages: Mapping[Node, Page],
        copies: Mapping[Node, Node] | None = None,
        real: Mapping[Node, str] | None = None,
    ) -> None:
        self.finds_cycles = kind == "cycles"
        self.is_watched = kind == "watched"
        self.words = FRONTIER_WORDS[frontier]
        self.starts = [start]
        self.is_recursive = False
        self.goal: Node | None = None
        self.has_sitemap = True  # if not, a further start is a node that is still unvisited
        self.tells_costs = False
        self.by_cost = False
        self.best: dict[Node, float] | None = None  # the run's table of costs, if it has one
        self.estimates: Mapping[Node, float] = {}
        self.costs: dict[Node, float] = {}  # at which each node was first visited
        self.arrival = Entry(start)  # the entry of the current page
        self.pages = pages
        self.name = cache(lambda node: isolated(label(node, MAX_NAME_LENGTH)))
        self.outcomes = Outcomes(self.name, copies or {}, real or {})
        self.outcome = ""  # of the visit to the current page
        self.visits = 0
        self.visited: set[Node] = set()
        self.in_visited_set: set[Node] = set()
        self.waiting: Counter[Node] = Counter()
        self.path: dict[Node, None] = {}
        self.current: Node = start
        self.pushed: list[Node] = []  # since the visit to the current page

    def caption(self, event: Event) -> str:
        """The sentence for the run's next event."""
        if event.kind == "visit":
            self.outcome = self.outcomes.visit(event.entry.node, self.pages[event.entry.node])
            if self.goal is not None and event.entry.node == self.goal:
                self.outcome = f"It is the goal. {self.outcome}".rstrip()
        sentence = self._watched(event) if self.is_watched else self._sentence(event)
        self.remember(event)
        return sentence

    def remember(self, event: Event) -> None:
        """Take note of the run's next event, which needs no sentence."""
        node = event.entry.node
        match event.kind:
            case "push":
                self.waiting[node] += 1
                self.pushed.append(node)
                if self.best is not None:
                    self.best[node] = event.entry.cost
            case "pop":
                self.waiting[node] -= 1
            case "mark":
                self.in_visited_set.add(node)
            case "visit":
                self.visits += 1
                self.visited.add(node)
                self.in_visited_set.add(node)
                self.costs.setdefault(node, event.entry.cost)
                self.arrival = event.entry
                self.path[node] = None
                self.current = node
                self.pushed = []
            case "finish":
                del self.path[node]

    def _watched(self, event: Event) -> str:
        """The events of a student's code bring their own sentences."""
        if event.kind == "refuse":
            return self._sentence(event)
        if event.kind == "visit":
            return f"{without_origins(event.detail or '')} {self._sentence(event)}".lstrip()
        line = f"Line {event.line}" if event.line else "A line"  # its source may be unknown
        return without_origins(event.detail or f"{line} has run.")

    def _sentence(self, event: Event) -> str:
        node, parent = self.name(event.entry.node), self.name(event.entry.parent)
        if is_lost(event, self.in_visited_set):
            return f"The visited set claims to hold {node}, which was never visited: it is lost."
        if self.is_recursive and event.kind != "refuse":
            return f"{self._call(event)} {self.outcome if event.kind == 'visit' else ''}".rstrip()
        links_to = f"{parent} {say('links to')} {node}"
        match event.kind:
            case "push" | "costlier" if self.best is not None and event.entry.parent is not None:
                return self._relaxation(event.entry, self.best)
            case "push":
                return self._push(event.entry, event.detail)
            case "pop":
                return f"{node} comes off {self.words.exit}{self._with_cost(event.entry)}."
            case "mark":
                return f"{node} is marked: it goes into the visited set."
            case "skip":
                return self._skip(event.entry)
            case "seen" if self.finds_cycles:
                return f"{links_to}, which is black: a revisit, but not a cycle."
            case "seen":
                return f"{links_to}, which is in the visited set already."
            case "refuse":
                return why_refused(event, node)
            case "visit":
                return f"{self._visit(event.entry)} {self.outcome}".rstrip()
            case "back":
                cycle = self._cycle(event.entry.node)
                back = f"{parent} {say('links back to')} {node}"
                return f"{back}, which is grey. That closes a cycle: {cycle}."
            case "finish":
                done = f"{node} has {say('no links')} left to follow."
                return f"{done} It turns black and leaves the path."
        return event.detail or ""  # of a step that stands for many links

    def _call(self, event: Event) -> str:
        """A step of the recursion."""
        node, parent = self.name(event.entry.node), self.name(event.entry.parent)
        is_first = event.entry.parent is None
        if event.kind == "visit":
            return f"The call for {node} goes on top of the call stack, and visits {node}."
        if event.kind == "line":
            call = f"{parent} {say('links to')} {node}, which is new: the function calls itself."
            return event.detail or call  # a step that stands for many links has its own sentence
        if event.kind == "finish":
            then = "The call stack is empty." if is_first else f"The search backtracks to {parent}."
            return f"{node} has {say('no links')} left, so its call returns. {then}"
        return f"{parent} {say('links to')} {node}, which is visited already. No call is made."

    def _relaxation(self, entry: Entry, best: Mapping[Node, float]) -> str:
        """A way to a node is compared with the cheapest that was known."""
        node, parent = self.name(entry.node), self.name(entry.parent)
        so_far = self.arrival.cost
        total = f"{amount(so_far)} + {amount(entry.cost - so_far)} = {amount(entry.cost)}"
        way = f"The way to {node} through {parent} costs {total}."
        known = best.get(entry.node, math.inf)
        if entry.cost >= known:
            return f"{way} That is no cheaper than {amount(known)}, so nothing changes."
        joins = f"{node} joins the heap"
        if known < math.inf:
            joins = f"That is cheaper than {amount(known)}! The cost falls, and {joins} again"
        if entry.node in self.estimates:
            estimate = self.estimates[entry.node]
            joins += f", with {amount(entry.cost)} + estimate {amount(estimate)}"
            joins += f" = {amount(entry.cost + estimate)}"
        return f"{way} {joins}."

    def _push(self, entry: Entry, priority: str | None) -> str:
        node, parent = self.name(entry.node), self.name(entry.parent)
        ranked = self._with_cost(entry)
        if priority is not None and not self.by_cost:
            ranked += " and" if ranked else ", with"
            ranked += f" priority {printable(priority)[:MAX_PRIORITY_LENGTH]}"
        if self._is_restart(entry):
            return (
                f"The {self.words.name} is empty, so the search starts again at unvisited {node}."
            )
        if entry.parent is None:
            origin = "From the sitemap"
            if entry.node in self.starts:
                origin = "A start" if len(self.starts) > 1 else "The start"
            return f"{origin}, {node}, goes into the {self.words.name}{ranked}."
        sentence = f"{parent} {say('links to')} {node}, which joins {self.words.entrance}{ranked}."
        if self.waiting[entry.node] > 0:
            sentence += " It was already waiting: now it has another entry."
        return sentence

    def _is_restart(self, entry: Entry) -> bool:
        return entry.parent is None and entry.node not in self.starts and not self.has_sitemap

    def _with_cost(self, entry: Entry) -> str:
        if not self.tells_costs:
            return ""
        words = f", with cost {amount(entry.cost)}"
        if entry.node not in self.estimates:
            return f"{words} so far"
        estimate = self.estimates[entry.node]
        return f"{words} + estimate {amount(estimate)} = {amount(entry.cost + estimate)}"

    def _skip(self, entry: Entry) -> str:
        node = self.name(entry.node)
        first_cost = self.costs.get(entry.node, entry.cost)
        if self.by_cost and first_cost < entry.cost:
            return (
                f"{node} was already visited at cost {amount(first_cost)}. "
                f"This entry costs more, {amount(entry.cost)}, so it is dropped."
            )
        return f"{node} was visited while this entry waited, so the entry is dropped."

    def _visit(self, entry: Entry) -> str:
        node = self.name(entry.node)
        if not self.finds_cycles:
            again = ", though it has been visited before" if entry.node in self.visited else ""
            return f"{node} is visit number {self.visits + 1}{again}."
        if entry.parent is not None:
            how = f"{self.name(entry.parent)} {say('links to')} white"
        elif entry.node in self.starts:
            how = "The start is"
        else:
            how = "The path is empty, so the search starts again at white"
        return f"{how} {node}, which turns grey and joins the path."

    def _cycle(self, first: Node) -> str:
        """The path from `first` to its end, and back to `first`."""
        nodes = list(islice(reversed(self.path), LONGEST_CYCLE))[::-1]
        if first in nodes:
            nodes = nodes[nodes.index(first) :]
        else:
            nodes = [first, "…", *nodes[1:]]
        return " → ".join(map(self.name, [*nodes, first]))

    def latest_visit(self) -> str:
        """The sentence for the current page and all its links, when stepping by page."""
        page = self.pages[self.current]
        node = self.name(self.current)
        opening = f"{node} came off {self.words.exit}{self._with_cost(self.arrival)}."
        if self._is_restart(self.arrival):
            opening = f"The search starts again at unvisited {node}."
        sentences = [opening, self.outcome]
        if not self.outcome or (self.pushed and not page.redirect):
            sentences.append(self._links(page))
        return " ".join(filter(None, sentences))

    def _links(self, page: Page) -> str:
        entrance = self.words.entrance
        if not page.links:
            return say("It has no links.")
        if not self.pushed:
            if self.best is not None:
                return "It gives no cheaper way to anywhere."
            return say("All its links are in the visited set.")
        names = [self.name(link) for link in self.pushed[:MAX_NAMED_LINKS]]
        if len(names) == 1:
            return f"{say('Its link')} {names[0]} joins {entrance}."
        if len(self.pushed) > MAX_NAMED_LINKS or sum(map(len, names)) > MAX_LIST_LENGTH:
            return f"{len(self.pushed):,} of {say('its links')} join {entrance}."
        return f"{say('Its links')} {_listed(names)} join {entrance}."


def build_captions(trace: FoldedTrace, visits: Sequence[Visit], remark: Remark | None) -> Captions:
    pages = trace.whole.pages
    captioner = Captioner(trace.kind, trace.frontier, trace.start, pages, trace.copies, trace.real)
    captioner.goal = trace.goal
    captioner.has_sitemap = trace.drawing is None
    captioner.tells_costs = trace.is_weighted or trace.by_cost
    captioner.by_cost = trace.by_cost
    captioner.best = {} if trace.has_cost_table else None
    captioner.starts = trace.starts
    captioner.is_recursive = trace.is_recursive
    captioner.estimates = _estimates(trace)
    page_ends = {visit.last_step for visit in visits}
    by_line = []
    by_page = {}
    turned_away = set()
    for step, event in enumerate(trace.events):
        node = event.entry.node
        by_line.append(captioner.caption(event))
        for folded in trace.folds.get(step, ()):
            captioner.remember(folded)
            if folded.kind == "refuse":
                by_page[step] = by_line[step]
        if event.kind == "refuse" or is_lost(event, captioner.in_visited_set):
            if node not in turned_away:
                by_page[step] = by_line[step]
            turned_away.add(node)
        elif event.kind in ("back", "finish") or is_redirect_to_visited(trace, event):
            by_page[step] = by_line[step]
        if step in page_ends and trace.kind == "frontier":
            by_page[step] = captioner.latest_visit()
    by_line.append(ending(trace.whole))
    if trace.kind != "frontier":
        by_page.update({visit.last_step: by_line[visit.step] for visit in visits})
    if remark:
        by_line[remark.step] = by_page[remark.step] = remark.sentence
    warning = "" if trace.stop == "finished" else without_origins(trace.message)
    return Captions(by_line, by_page, warning, time_sentences(trace) if trace.drawing else {})


def _estimates(trace: FoldedTrace) -> dict[Node, float]:
    """A* keeps only some estimates of a large graph. The priorities give the others, rounded."""
    if not trace.estimates:
        return {}
    estimates = {}
    for kind, entry, priority, *_ in trace.events:
        if kind == "push" and priority:
            decimals = len(priority.partition(".")[2])
            with suppress(ValueError):  # a saved file may hold any text
                estimates[entry.node] = round(float(priority) - entry.cost, decimals) or 0
    return {**estimates, **trace.estimates}


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
