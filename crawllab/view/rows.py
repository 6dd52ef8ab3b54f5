"""The containers beside the graph: the frontier and the visited set, a path, or variables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from crawllab.frontiers import Entry
from crawllab.pages import Node
from crawllab.trace import EventKind, Trace
from crawllab.view.captions import FRONTIER_WORDS
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.folding import FoldedTrace
from crawllab.view.labels import amount, printable
from crawllab.view.rooms import has_short_names
from crawllab.view.timeline import Timeline, at
from crawllab.view.variables import Shape, VariableRow, shape_of, variable_rows

MAX_PRIORITY_LENGTH = 16
MAX_COSTS = 26  # nodes in a table of costs
LETTERS_IN_A_LINE = 80
CHIP_LETTERS = 5  # the room for a cost, and round a name


class Chip(NamedTuple):
    """A node in a row. A step after the run's last means never."""

    node: int
    added: int
    removed: int
    visited: int  # from this step on, it has the row's `visited_state`
    priority: str = ""
    state: str = ""  # in place of the row's


@dataclass(frozen=True, kw_only=True)
class ChipRow:
    kind: Literal["frontier", "visited", "path", "costs"]
    title: str
    chips: Sequence[Chip]  # all that are ever in it; with a shape, the next to leave is first
    state: str
    visited_state: str
    shape: Shape | None = None  # only a run's first row has one; the others are plain lines
    short_names: bool = False
    lines: int = 1  # of a table of costs
    hint: str = ""  # stands before the chips
    when_empty: str = "empty"
    unlisted: Timeline = field(default_factory=list)  # of how many more it holds, with no chip

    def size_at(self, step: int) -> int:
        return len(self.chips_at(step)) + int(at(self.unlisted, step, 0))

    def chips_at(self, step: int) -> list[Chip]:
        return [chip for chip in self.chips if chip.added <= step < chip.removed]

    def state_at(self, chip: Chip, step: int) -> str:
        return chip.state or (self.visited_state if chip.visited <= step else self.state)


Row = ChipRow | VariableRow


def build_rows(trace: FoldedTrace, graph: DrawnGraph, by_arrival: bool) -> Sequence[Row]:
    """`by_arrival` hides the order in which entries will leave the frontier."""
    number = graph.number
    if trace.has_cost_table and len(number) <= MAX_COSTS and not (by_arrival or graph.maze):
        return [_frontier_row(trace, number, by_arrival), _cost_row(trace, graph)]
    if trace.kind == "frontier":
        return [_frontier_row(trace, number, by_arrival), _visited_row(trace, number)]
    if trace.kind == "cycles":
        return [_path_row(trace, number)]
    return variable_rows(trace, number)


def _frontier_row(trace: FoldedTrace, number: dict[Node, int], by_arrival: bool) -> ChipRow:
    """Entries stand in the order in which they leave, which suits any kind of frontier."""
    never = len(trace.events) + 1
    waiting: dict[Entry, int] = {}
    pushes_and_pops = []
    for step, event in enumerate(trace.events):
        if event.kind == "push":
            waiting[event.entry] = step
        elif event.kind == "pop" and event.entry in waiting:
            pushes_and_pops.append((waiting.pop(event.entry), step))
    pushes_and_pops += [(waiting[entry], never) for entry in trace.waiting if entry in waiting]
    if by_arrival:
        pushes_and_pops.sort()

    # Without a visited set, an entry for a visited page is as good as any other.
    visited = _first_steps(trace, "visit") if trace.has_visited_set else {}
    chips = []
    for pushed, popped in pushes_and_pops:
        push = trace.events[pushed]
        node = push.entry.node
        priority = printable(push.detail or "")[:MAX_PRIORITY_LENGTH]
        chips.append(Chip(number[node], pushed, popped, visited.get(node, never), priority))
    return ChipRow(
        kind="frontier",
        title=FRONTIER_WORDS[trace.frontier].name.title(),
        chips=chips,
        state="waiting",
        visited_state="unseen",
        shape="bag" if by_arrival else shape_of(trace.frontier),
        short_names=has_short_names(trace),
        hint="in order of arrival:" if by_arrival else "next ›",
        unlisted=trace.unlisted("push", "pop"),
    )


def _visited_row(trace: FoldedTrace, number: dict[Node, int]) -> ChipRow:
    """A loop that marks on push puts a page in the set while it still waits."""
    never = len(trace.events) + 1
    visited = _first_steps(trace, "visit")
    # A saved run of version 1 has no "mark" events.
    added = _first_steps(trace, "mark", "visit") if trace.has_visited_set else {}
    return ChipRow(
        kind="visited",
        title="Visited set",
        chips=[
            Chip(number[node], step, never, visited.get(node, never))
            for node, step in added.items()
        ],
        state="waiting",
        visited_state="visited",
        when_empty="empty" if trace.has_visited_set else "switched off",
        unlisted=trace.unlisted("mark"),
    )


def _cost_row(trace: Trace, graph: DrawnGraph) -> ChipRow:
    """The lowest cost found so far for each node. Its colour says whether the node is visited."""
    never = len(trace.events) + 1
    visited = _first_steps(trace, "visit")
    changes = {node: [(0, "∞")] for node in sorted(graph.number, key=str)}
    for step, (kind, entry, *_) in enumerate(trace.events):
        if kind == "push":
            changes[entry.node].append((step, amount(entry.cost)))
    chips = []
    for node, costs in changes.items():
        for (step, cost), (until, _) in pairwise([*costs, (never, "")]):
            state = "plain" if cost == "∞" else ""
            chips.append(
                Chip(graph.number[node], step, until, visited.get(node, never), cost, state)
            )
    letters = sum(len(label) + CHIP_LETTERS for label in graph.labels)
    return ChipRow(
        kind="costs",
        title="cost",
        chips=chips,
        state="waiting",
        visited_state="visited",
        lines=math.ceil(letters / LETTERS_IN_A_LINE),
    )


def _path_row(trace: Trace, number: dict[Node, int]) -> ChipRow:
    never = len(trace.events) + 1
    finished = _first_steps(trace, "finish")
    chips = [
        Chip(number[node], step, finished.get(node, never), step)
        for node, step in reversed(_first_steps(trace, "visit").items())
    ]
    return ChipRow(
        kind="path",
        title="Call stack" if trace.is_recursive else "Path",
        chips=chips,
        state="grey",
        visited_state="grey",
        shape="stack",
        short_names=has_short_names(trace),
    )


def _first_steps(trace: Trace, *kinds: EventKind) -> dict[Node, int]:
    """The step of each node's first event of these kinds."""
    steps: dict[Node, int] = {}
    for step, event in enumerate(trace.events):
        if event.kind in kinds:
            steps.setdefault(event.entry.node, step)
    return steps
