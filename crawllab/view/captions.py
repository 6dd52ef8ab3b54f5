"""One plain sentence for everything that happens."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from crawllab.frontiers import Entry
from crawllab.pages import Node
from crawllab.trace import Event, FrontierKind
from crawllab.view.folding import FoldedTrace
from crawllab.view.labels import amount, isolated, label, printable, without_origins
from crawllab.view.outcomes import Outcomes, why_refused
from crawllab.view.replay import Replay
from crawllab.view.summaries import ending
from crawllab.view.words import say

LONGEST_CYCLE = 7  # nodes; the middle of a longer one is left out
MAX_NAME_LENGTH = 44
MAX_PRIORITY_LENGTH = 30
# A page's links are counted, and not named, if they are more than this or their names are longer.
MAX_NAMED_LINKS = 4
MAX_LIST_LENGTH = 50
MAX_FALLS = 2  # of costs, that one sentence names
MAX_TIMED = 60  # nodes; in a larger graph, nobody reads the times
MAX_TOLD = 3  # things about the times, in one step

# Each frontier's name, where entries leave it, and where they join it.
FRONTIER_WORDS: dict[FrontierKind, tuple[str, str, str]] = {
    "queue": ("queue", "the front of the queue", "the back of the queue"),
    "stack": ("stack", "the top of the stack", "the top of the stack"),
    "heap": ("heap", "the top of the heap", "the heap"),
    "other": ("frontier", "the frontier", "the frontier"),
}
_LEADS_TO = {
    "back": "an ancestor",
    "forward": "a descendant",
    "cross": "neither an ancestor nor a descendant",
}


@dataclass(frozen=True)
class Captions:
    by_line: list[str]  # for each step
    by_page: dict[int, str]  # for the steps where stepping by page stops
    warning: str  # why the run stopped early
    on_times: Mapping[int, str]  # follows a step's sentence while the badges show times


def play(trace: FoldedTrace) -> tuple[Replay, Captions]:
    """Replay a whole run, and tell each step."""
    replay = Replay(trace)
    narrator = Narrator(replay)
    by_line: list[str] = []
    by_page = {}

    def end_page() -> None:
        for visit in replay.visits[-1:]:
            told = narrator.page() if trace.kind == "frontier" else by_line[visit.step]
            by_page[visit.last_step] = told

    for step, shown in enumerate(trace.events):
        if shown.kind == "visit":
            end_page()
        by_line.append(narrator.caption(shown))
        for event in trace.folds.get(step, [shown]):
            is_turned_away = event.kind == "refuse" or replay.is_lost(event)
            is_news = is_turned_away and not replay.reasons.get(event.entry.node)
            if is_news or event.kind in ("back", "finish") or replay.is_redirect_to_visited(event):
                by_page[step] = by_line[step]
            replay.apply(step, event)
    end_page()
    replay.finish()
    by_line.append(ending(trace.whole))
    warning = "" if trace.stop == "finished" else without_origins(trace.message)
    return replay, Captions(by_line, by_page, warning, narrator.times())


class Narrator:
    """A sentence depends on what came before. Ask for it before the replay gets the event."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.trace = replay.trace
        self.goal = self.trace.goal
        self.frontier, self.exit, self.entrance = FRONTIER_WORDS[self.trace.frontier]
        self.tells_costs = self.trace.is_weighted or self.trace.by_cost
        self.name = cache(lambda node: isolated(label(node, MAX_NAME_LENGTH)))
        self.outcomes = Outcomes(replay, self.name)
        self.outcome = ""  # of the visit to the current page

    def caption(self, event: Event) -> str:
        if event.kind == "refuse":
            return why_refused(event, self.name(event.entry.node))
        if event.kind == "visit":
            return self._visit(event)
        if event.kind == "restart":
            return f"{without_origins(event.detail or '')} A new search begins.".strip()
        if self.trace.kind == "watched":  # a student's code brings its own sentences
            line = f"Line {event.line}" if event.line else "A line"  # its source may be unknown
            return without_origins(event.detail or f"{line} has run.")
        return self._sentence(event)

    def _sentence(self, event: Event) -> str:
        entry, trace = event.entry, self.trace
        node, parent = self.name(entry.node), self.name(entry.parent)
        links_to = f"{parent} {say('links to')} {node}"
        if self.replay.is_lost(event):
            return f"The visited set claims to hold {node}, which was never visited: it is lost."
        match event.kind:
            case "push" | "costlier" if trace.has_cost_table and entry.parent is not None:
                return self._relaxation(entry)
            case "push":
                return self._push(entry, event.detail, links_to)
            case "pop":
                return f"{node} comes off {self.exit}{self._with_cost(entry)}."
            case "mark":
                return f"{node} is marked: it goes into the visited set."
            case "skip":
                return self._skip(entry)
            case "seen" | "back" if trace.is_recursive:
                return f"{links_to}, which is visited already. No call is made."
            case "seen" if trace.kind == "cycles":
                return f"{links_to}, which is black: a revisit, but no way back into the path."
            case "seen":
                return f"{links_to}, which is in the visited set already."
            case "back":
                back = f"{parent} {say('links back to')} {node}"
                return f"{back}, which is grey. That closes a cycle: {self._cycle(entry.node)}."
            case "finish" if trace.is_recursive:
                then = f"The search backtracks to {parent}."
                if entry.parent is None:
                    then = "The call stack is empty."
                return f"{node} has {say('no links')} left, so its call returns. {then}"
            case "finish":
                done = f"{node} has {say('no links')} left to follow."
                return f"{done} It turns black and leaves the path."
        # A step that stands for many links has its own sentence.
        return event.detail or f"{links_to}, which is new: the function calls itself."

    def _visit(self, event: Event) -> str:
        entry, trace = event.entry, self.trace
        node = self.name(entry.node)
        self.outcome = self.outcomes.of(entry.node)
        if self.goal is not None and entry.node == self.goal:
            self.outcome = f"It is the goal. {self.outcome}".rstrip()
        again = ", though it has been visited before" if entry.node in self.replay.arrivals else ""
        told = f"{node} is visit number {len(self.replay.visits) + 1}{again}."
        if trace.is_recursive:
            told = f"The call for {node} goes on top of the call stack, and visits {node}."
        elif trace.kind == "cycles":
            how = "The path is empty, so the search starts again at white"
            if entry.parent is not None:
                how = f"{self.name(entry.parent)} {say('links to')} white"
            elif entry.node in trace.starts:
                how = "The start is"
            told = f"{how} {node}, which turns grey and joins the path."
        return f"{without_origins(event.detail or '')} {told} {self.outcome}".strip()

    def _relaxation(self, entry: Entry) -> str:
        """A way to a node is compared with the cheapest that was known."""
        node, parent = self.name(entry.node), self.name(entry.parent)
        so_far = self.replay.arrival.cost
        total = f"{amount(so_far)} + {amount(entry.cost - so_far)} = {amount(entry.cost)}"
        way = f"The way to {node} through {parent} costs {total}."
        known = self.replay.best.get(entry.node, math.inf)
        if entry.cost >= known:
            return f"{way} That is no cheaper than {amount(known)}, so nothing changes."
        joins = f"{node} joins the heap"
        if known < math.inf:
            cheaper = f"That is cheaper than {amount(known)}!"
            if amount(entry.cost) == amount(known):
                cheaper = f"In floating point, that is cheaper by {known - entry.cost:.1g}."
            joins = f"{cheaper} The cost falls, and {joins} again"
        if entry.node in self.trace.estimates:
            joins += self._with_cost(entry)
        return f"{way} {joins}."

    def _push(self, entry: Entry, priority: str | None, links_to: str) -> str:
        node = self.name(entry.node)
        ranked = self._with_cost(entry)
        if priority is not None and not self.trace.by_cost:
            ranked += " and" if ranked else ", with"
            ranked += f" priority {printable(priority)[:MAX_PRIORITY_LENGTH]}"
        if self._is_restart(entry):
            return f"The {self.frontier} is empty, so the search starts again at unvisited {node}."
        if entry.parent is None:
            origin = "From the sitemap"
            if entry.node in self.trace.starts:
                origin = "A start" if self.trace.more_starts else "The start"
            return f"{origin}, {node}, goes into the {self.frontier}{ranked}."
        sentence = f"{links_to}, which joins {self.entrance}{ranked}."
        if self.replay.waiting[entry.node]:
            sentence += " It was already waiting: now it has another entry."
        return sentence

    def _is_restart(self, entry: Entry) -> bool:
        """On a site, a further start comes from the sitemap."""
        is_further_start = entry.parent is None and entry.node not in self.trace.starts
        return is_further_start and self.trace.drawing is not None

    def _with_cost(self, entry: Entry) -> str:
        if not self.tells_costs:
            return ""
        words = f", with cost {amount(entry.cost)}"
        estimate = self.trace.estimates.get(entry.node)
        if estimate is None:
            return f"{words} so far"
        return f"{words} + estimate {amount(estimate)} = {amount(entry.cost + estimate)}"

    def _skip(self, entry: Entry) -> str:
        node = self.name(entry.node)
        first = self.replay.arrivals.get(entry.node, entry)
        visited = f"{node} was already visited at cost {amount(first.cost)}."
        if self.trace.by_cost and first.cost < entry.cost:
            return f"{visited} This entry costs more, {amount(entry.cost)}, so it is dropped."
        if self.trace.estimates and amount(first.cost) != amount(entry.cost):
            return f"{visited} This cheaper entry comes too late: the estimate is not consistent."
        return f"{node} was visited while this entry waited, so the entry is dropped."

    def _cycle(self, first: Node) -> str:
        """The path from `first` to its end, and back to `first`."""
        nodes = list(islice(reversed(self.replay.path), LONGEST_CYCLE))[::-1]
        nodes = nodes[nodes.index(first) :] if first in nodes else [first, "…", *nodes[1:]]
        return " → ".join(map(self.name, [*nodes, first]))

    def page(self) -> str:
        """The sentence for the current page and all its links, when stepping by page."""
        arrival = self.replay.arrival
        page = self.trace.pages[arrival.node]
        node = self.name(arrival.node)
        opening = f"{node} came off {self.exit}{self._with_cost(arrival)}."
        if self._is_restart(arrival):
            opening = f"The search starts again at unvisited {node}."
        told = f"{opening} {self.outcome}".rstrip()
        if self.outcome and (page.redirect or not self.replay.pushed):
            return told
        return f"{told} {self._links(page.links)} {self._falling_costs()}".rstrip()

    def _falling_costs(self) -> str:
        """Of the current page's links, those to which it gave a cheaper way."""
        falls = []
        for node in self.replay.pushed if self.trace.has_cost_table else ():
            *earlier, cost = self.replay.badges["cost"][node].values()
            if earlier:
                falls.append(f"{self.name(node)} from {earlier[-1]} to {cost}")
        if len(falls) > MAX_FALLS:
            return f"The cost falls for {len(falls):,} of them."
        return f"The cost falls for {' and for '.join(falls)}." if falls else ""

    def _links(self, links: Sequence[Node]) -> str:
        pushed = self.replay.pushed
        if not links:
            return say("It has no links.")
        if not pushed and self.trace.has_cost_table:
            return "It gives no cheaper way to anywhere."
        if not pushed:
            return say("All its links are in the visited set.")
        *others, last = map(self.name, pushed[:MAX_NAMED_LINKS])
        if not others:
            return f"{say('Its link')} {last} joins {self.entrance}."
        listed = f"{', '.join(others)} and {last}"
        if len(pushed) > MAX_NAMED_LINKS or len(listed) > MAX_LIST_LENGTH:
            return f"{len(pushed):,} of {say('its links')} join {self.entrance}."
        return f"{say('Its links')} {listed} join {self.entrance}."

    def times(self) -> dict[int, str]:
        """What each step of a depth-first run adds to the times and to the kinds of edge."""
        is_small = self.trace.drawing and len(self.trace.pages) <= MAX_TIMED
        search = self.replay.depth_first if is_small else None
        if search is None:
            return {}
        name = self.name
        told = defaultdict(list)
        for (node, link), (kind, step) in search.edge_kinds.items():
            if kind != "tree":
                target = "itself" if node == link else _LEADS_TO[kind]
                told[step].append(f"{name(node)} → {name(link)} is a {kind} edge, to {target}.")
        for verb, ticks in ("finishes", search.finished), ("is discovered", search.discovered):
            for node, (time, step) in ticks.items():
                told[step].append(f"{name(node)} {verb} at time {time}.")
        return {
            step: " ".join([each[0], "…", each[-1]] if len(each) > MAX_TOLD else each)
            for step, each in told.items()
        }
