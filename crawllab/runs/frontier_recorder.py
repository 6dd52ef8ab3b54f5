"""Record one of the loops that have a frontier.

The frontier is drained when a run stops. Its members at any step are then known in the order that
they came out, so the player can draw a frontier of any kind.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from crawllab import steppers
from crawllab.frontiers import Entry, Forecast, Heap, Queue, Stack, cheapest, rounded
from crawllab.guards.policy import Policy
from crawllab.pages import Node, Page, Refusal, follow
from crawllab.runs.listing import Variant
from crawllab.runs.recorder import Recorder
from crawllab.runs.sources import Source
from crawllab.steppers import Stepper, Visited
from crawllab.trace import Budget, Event, FrontierKind, Trace
from crawllab.trace.model import hides_links, refusals
from crawllab.view.labels import amount

_KINDS: dict[type, FrontierKind] = {Queue: "queue", Stack: "stack", Heap: "heap"}


class FrontierRecorder(Recorder):
    """The stepper sees only nodes. The real frontier and the guards get whole entries."""

    def __init__(
        self,
        stepper: Callable[..., Stepper],
        source: Source,
        budget: Budget,
        policy: Policy,
        visited: Visited | None,
        *,
        sitemap: bool,
        everywhere: bool,
        reverse: bool,
        method: str | None,
    ) -> None:
        variant = Variant(
            has_goal=source.has_goal,
            reverse=reverse,
            many_starts=bool(source.more_starts),
            has_visited_set=visited is not None,
            starts_again=everywhere,
        )
        super().__init__(stepper, source, budget, variant)
        self.policy = policy
        self.visited = visited
        self.sitemap = sitemap
        self.everywhere = everywhere
        self.reverse = reverse
        self.method = method
        self.entry = Entry(source.start)  # the page or link that the stepper is looking at
        self.just_popped = False
        self.inlinks: dict[Node, int] = {}
        self.final_refusals: dict[Node, Refusal] = {}
        self.second_pages: dict[Node, Page] = {}
        self.waiting: list[Entry] = []
        self.notes: list[str] = []
        self.has_cost_table = stepper in (steppers.dijkstra, steppers.a_star)
        self.costs = _RecordedCosts(self)
        self.stand_in = _RecordedFrontier(self)

    @property
    def declared_kind(self) -> FrontierKind:
        """The frontier's kind if it is one of ours. A class's name proves nothing."""
        return _KINDS.get(type(self.policy.order), "other")

    def all_starts(self) -> Iterator[object]:
        starts = [self.source.start, *self.source.more_starts]
        *others, last = reversed(starts) if self.reverse else starts
        for start in others:  # each joins the frontier, and the loop begins only after the last
            self.stand_in.is_filling = True
            yield from self._start_from(start)
        self.stand_in.is_filling = False
        yield from self._start_from(last)
        if self.everywhere:
            yield from self._start_from_each(self.source.known_nodes())
        # The sitemap comes last, so that it adds only what no link led to.
        if self.sitemap and not self.reached:
            yield from self._follow_sitemap()

    def _start_from(self, node: Node) -> Stepper:
        self.entry = Entry(node)
        arguments = [node, self.links, self.stand_in, _RecordedVisited(self)]
        if self.stepper is steppers.guarded:
            arguments.append(self.allowed)
        if self.has_cost_table:
            arguments.append(self.costs)
        if self.stepper is steppers.a_star:
            arguments.append(lambda node: 0)  # the real heap's key adds the estimate
        if self.source.has_goal:
            arguments.append(self.is_goal)
        for page in self.call_stepper(*arguments):
            self.note_line()
            yield page

    def _start_from_each(self, nodes: Iterable[Node]) -> Iterator[object]:
        for node in nodes:
            if not (self.reached or node in self.pages or node in self.final_refusals):
                yield from self._start_from(node)

    def _follow_sitemap(self) -> Iterator[object]:
        listed, problem = self.source.sitemap()
        self.notes.append(problem)
        # What was refused stays refused. A parked link was only in doubt, and nofollow
        # speaks of a link, not of its page.
        for node, refusal in refusals(self.events, self.pages).items():
            if refusal.kind not in ("parked", "nofollow"):
                self.final_refusals[node] = refusal
        if listed and any(map(hides_links, self.final_refusals.values())):
            self.notes.append("No page counts as an orphan, as a refused page may link to it.")
        yield from self._start_from_each(listed)

    def allowed(self, node: Node) -> bool:
        refusal = (
            self.final_refusals.get(node)
            or self.source.refusal(node)
            or self.policy.refusal(self.entry)
        )
        if refusal:
            self.write("refuse", self.entry, refusal)
        return not refusal

    def is_goal(self, node: Node) -> bool:
        """The goal is visited like any page, though its links are not followed."""
        if self.source.is_goal(node) and not self.source.refusal(node):
            self._visit(node)
            self.source.goal = node  # as the site spells it
            self.reached = True
        self.note_line(offset=self.reached)  # the test, or else its `return`
        return self.reached

    def links(self, node: Node) -> Iterable[Node]:
        # Even a loop with no guards gets nothing that the site forbids.
        refusal = self.source.refusal(node)
        if refusal:
            self.write("refuse", self.entry, refusal)
            return ()
        return self._each_link(self.entry, self._visit(node))

    def _visit(self, node: Node) -> Page:
        page = self.fetch(node)
        self.write("visit", self.entry)
        self.policy.learn(self.entry, page, self._fetch_again)
        return page

    def _each_link(self, parent: Entry, page: Page) -> Iterator[Node]:
        self.just_popped = False
        for link in reversed(page.links) if self.reverse else page.links:
            self.inlinks[link] = self.inlinks.get(link, 0) + 1
            self.entry = follow(parent, page, link, self.inlinks[link])
            self.note_line()
            yield (link, page.weights[link] if page.weights else 1) if self.has_cost_table else link

    def _fetch_again(self, node: Node) -> Page:
        if node not in self.second_pages:  # the site makes no third request, so none is counted
            self.second_pages[node] = self.budget.spend(self.source.fetch_again, node)
        return self.second_pages[node]

    def close(self) -> None:
        """Empty the frontier, which tells us the order of what still waits, whatever its kind."""
        kinds = [event.kind for event in self.events[-2:]]
        if kinds == ["pop", "mark"]:
            self.events.pop()
        if self.events and self.events[-1].kind == "pop":  # but never dealt with
            self.waiting.append(self.events.pop().entry)
        frontier = self.policy.frontier
        self.waiting += [frontier.pop() for _ in range(len(frontier))]

    def trace(self) -> Trace:
        kind = self.declared_kind
        if kind == "other":
            kind = _observed_kind(self.events, self.waiting)
        if self.source.weight_problem and kind in ("heap", "other"):  # these may go by cost
            self.notes.append(f"Costs are not valid. {self.source.weight_problem}")
        is_named_for_key = self.method and self.source.needs_weights  # as Dijkstra and A* are
        is_cheapest_first = getattr(self.policy.order, "key", None) is cheapest
        return Trace(
            kind="frontier",
            method=self.method or self._name_of_order(kind),
            frontier=kind,
            heap_key="" if is_named_for_key else _name_of_key(self.policy.order),
            by_cost=bool(is_named_for_key) or is_cheapest_first,
            has_cost_table=self.has_cost_table,
            reverse=self.reverse,
            everywhere=self.everywhere,
            waiting=tuple(self.waiting),
            has_visited_set=self.visited is not None,
            **self.shared_fields(self.policy.copies(), self.notes),
        )

    def _name_of_order(self, kind: FrontierKind) -> str:
        if kind == "stack":
            return "Depth-first" if self.reverse else "Depth-first, last link first,"
        if kind == "other":
            return f"Your {type(self.policy.order).__name__}"
        return "Breadth-first" if kind == "queue" else "Best-first"


class _RecordedFrontier:
    def __init__(self, recorder: FrontierRecorder) -> None:
        self.recorder = recorder
        self.frontier = recorder.policy.frontier
        self.has_priorities = isinstance(recorder.policy.order, Heap)
        self.size = 0
        self.is_filling = False  # with starts

    def push(self, item: object) -> None:
        entry = self.recorder.entry
        priority = self.frontier.push(entry)
        self.size += 1
        self.recorder.write("push", entry, _as_text(priority) if self.has_priorities else None)

    def pop(self) -> Node:
        entry = self.frontier.pop()
        if not isinstance(entry, Entry):
            raise TypeError(f"pop must return what was pushed, not {entry!r}.")
        if self.size == 0:
            raise ValueError("More came out than went in: pop must remove its entry.")
        self.size -= 1
        self.recorder.entry = entry
        self.recorder.just_popped = True
        self.recorder.write("pop", entry)
        return (entry.cost, entry.node) if self.recorder.has_cost_table else entry.node

    def __len__(self) -> int:
        if self.is_filling:
            return 0
        self.recorder.note_line()
        return len(self.frontier)

    # `breadth_first` calls them by the names that a deque has.
    append = push
    popleft = pop


class _RecordedVisited:
    def __init__(self, recorder: FrontierRecorder) -> None:
        self.recorder = recorder
        self.visited = recorder.visited

    def add(self, node: Node) -> None:
        if self.visited is not None:
            self.visited.add(node)
            self.recorder.write("mark", self.recorder.entry)

    def __contains__(self, node: Node) -> bool:
        if self.visited is None:
            return False
        if node not in self.visited:
            self.recorder.note_line()
            return False
        self.recorder.write("skip" if self.recorder.just_popped else "seen", self.recorder.entry)
        return True


class _RecordedCosts:
    def __init__(self, recorder: FrontierRecorder) -> None:
        self.recorder = recorder
        self.costs: dict[Node, float] = {}

    def __getitem__(self, node: Node) -> float:
        self.recorder.note_line()
        return self.costs[node]

    def __setitem__(self, node: Node, cost: float) -> None:
        self.recorder.note_line()
        self.costs[node] = cost

    def get(self, node: Node, default: float) -> float:
        known, new = self.costs.get(node, default), self.recorder.entry.cost
        if rounded(new) < rounded(known):
            self.recorder.note_line()
            return known
        self.recorder.write("costlier", self.recorder.entry)
        return min(known, new)  # a way that is cheaper only by a rounding error is not cheaper


def _observed_kind(events: Sequence[Event], waiting: Sequence[Entry]) -> FrontierKind:
    """Did a frontier always serve its oldest entry, or always its newest?"""
    moves = [(event.kind, event.entry) for event in events if event.kind in ("push", "pop")]
    moves += [("pop", entry) for entry in waiting]
    held: deque[Entry] = deque()
    served: Counter[FrontierKind] = Counter()
    for move, entry in moves:
        if move == "push":
            held.append(entry)
        elif held and entry == held[0]:
            served["queue"] += entry != held[-1]  # a lone entry shows nothing
            held.popleft()
        elif held and entry == held[-1]:
            served["stack"] += 1
            held.pop()
        else:
            return "other"
    kinds = [kind for kind, times in served.items() if times]
    return kinds[0] if len(kinds) == 1 else "other"


def _name_of_key(frontier: object) -> str:
    key = frontier.key if type(frontier) is Heap else None
    return str(getattr(key, "__name__", "")).replace("<lambda>", "")


def _as_text(priority: Any) -> str | None:
    """A priority may be any object, but a trace holds only what can be saved."""
    if priority is None:
        return None
    if isinstance(priority, Forecast):
        priority = priority.total
    return amount(priority) if isinstance(priority, float) else str(priority)
