"""What a student must be told so that a quiz has only one right answer."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, starmap
from typing import Any, cast

import networkx as nx

from crawllab.frontiers import Entry, cheapest, most_linked, shallowest
from crawllab.graphs.weights import to_number
from crawllab.pages import Node, Refusal
from crawllab.trace import Trace
from crawllab.view.labels import isolated
from crawllab.view.words import say

Lists = Mapping[Any, Sequence[Any]]
Cell = tuple[int, int]

DIRECTIONS = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}
PRIORITIES: dict[Callable[[Entry], float], str] = {
    cheapest: "the cost of the way from the start",
    shallowest: "the number of links from the start",
    most_linked: "minus the number of incoming links that were seen so far",
}
ROUNDING = 0.0005  # a saved priority may have only four digits
FIRST_IN = "the entry that joined the heap first"


class Rules:
    """`links` are those of the nodes that the student can see."""

    def __init__(self, trace: Trace, links: Lists, labels: Mapping[Node, str]) -> None:
        self.trace = trace
        self.labels = labels
        self.name = {node: _in_a_list(label) for node, label in labels.items()}
        # The neighbour that a stack gets last is the one that the search takes first.
        is_stack = trace.frontier == "stack"
        self.is_backwards = trace.kind == "frontier" and _pushes_in_reverse(trace) != is_stack
        self.taken = {
            node: ends[::-1] if self.is_backwards else ends for node, ends in links.items()
        }
        is_maze = bool(trace.drawing and trace.drawing.maze)
        self.order_name = _name_of_order(self.taken, labels, is_maze)

    def sentences(self, other_order: str) -> list[str]:
        """`other_order` is said of neighbours whose order has no name."""
        trace, order = self.trace, self.order_name or other_order
        sentences = self._start()
        if trace.kind in ("frontier", "cycles"):
            sentences += [f"Take neighbours in {order}.", *self._loop()]
        else:  # only its code says how it breaks a tie, or when it stops
            sentences.append(f"The function gets neighbours in {order}.")
            if trace.goal in self.name:
                sentences.append(f"Its goal is {self.name[trace.goal]}.")
        if trace.stop not in ("finished", "parked"):
            sentences.append(f"Make at most {len(trace.order)} visits.")
        return sentences

    def _start(self) -> list[str]:
        trace = self.trace
        sentences = [f"Start at {self.name[trace.start]}."]
        if trace.kind == "cycles":
            sentences.append("Go depth-first.")
            if later := self.names(trace.more_starts):
                sentences.append(f"Then start at each of these, if unvisited: {later}.")
        elif trace.more_starts:
            starts = self.names(trace.starts[::-1] if self.is_backwards else trace.starts)
            sentences = [f"At first these wait in the frontier, from front to back: {starts}."]
        return sentences

    def _loop(self) -> list[str]:
        trace = self.trace
        sentences = self._heap() if trace.frontier == "heap" else []
        if not trace.has_visited_set:
            sentences.append("There is no visited set, so a node can be visited again.")
        elif trace.estimates:  # some books open a node again
            sentences.append("Visit no node twice.")
        sentences += self._depth_limits()
        if starts_again(trace):
            sentences.append(self._restart())
        if trace.goal in self.name:
            sentences.append(f"Stop when you visit {self.name[trace.goal]}.")
        return sentences

    def adjacency_lists(self, with_weights: bool = False) -> list[str]:
        weights = self.trace.drawing.weights if self.trace.drawing and with_weights else None
        lines = []
        for node, ends in self.taken.items():
            names = [
                f"{self.name[end]} ({weights[node][end]})" if weights else self.name[end]
                for end in ends
            ]
            lines.append(f"{self.name[node]} → {', '.join(names) or 'none'}")
        return lines

    def _heap(self) -> list[str]:
        tie = FIRST_IN
        if self.trace.estimates:
            priority = f"{PRIORITIES[cheapest]} plus the estimate"
            if _estimates_by_manhattan(self.trace):
                priority += ", which is the Manhattan distance to the goal"
            tie = f"the smaller estimate, and then {FIRST_IN}"
        else:
            priority = say(name_of_priority(self.trace))
        first = f"Take the smallest priority{': ' if priority else ''}{priority}."
        return [first, f"In a tie, take {tie}."]

    def _depth_limits(self) -> list[str]:
        """A depth limit refuses an entry and not its node, which a shorter way may yet reach."""
        details = dict.fromkeys(event.detail for event in self.trace.events)
        limits = [each for each in details if isinstance(each, Refusal) and each.kind == "depth"]
        return [f"Skip an entry that is {limit}. The start has depth 0." for limit in limits]

    def _restart(self) -> str:
        if self.trace.drawing is None:
            order = "the sitemap's order"
        else:
            nodes = list(self.taken)
            # A list of all nodes is often close to the answer, so it is the last choice.
            order = self._name_of_start_order() or f"the order {self.names(nodes)}"
        return f"When you can go no further, start again at the first unvisited node in {order}."

    def _name_of_start_order(self) -> str:
        """An order that picks each later start from the nodes that were unvisited by then."""
        unvisited = dict.fromkeys(self.taken)
        pairs: dict[Node, list[Node]] = {}
        for node, parent in self.trace.parent.items():
            unvisited.pop(node, None)
            if parent is None and node not in self.trace.starts:
                pairs |= {(node, other): [node, other] for other in unvisited}
        return _name_of_order(pairs or {None: list(self.taken)}, self.labels)

    def estimates(self) -> list[str]:
        return [f"{self.name[node]}: {value:.10g}" for node, value in self.trace.estimates.items()]

    def names(self, nodes: Sequence[Node], between: str = ", ") -> str:
        return between.join(self.name[node] for node in nodes)


def _in_a_list(label: str) -> str:
    """A name such as 2,3 must not read as two."""
    return isolated(f"({label})" if "," in label else label)


def starts_again(trace: Trace) -> bool:
    return any(node not in trace.starts for node, parent in trace.parent.items() if parent is None)


def name_of_priority(trace: Trace) -> str:
    """The meaning of a heap's priorities, or "" if they are the user's own."""
    pushes = [event for event in trace.events if event.kind == "push"]
    for key, meaning in PRIORITIES.items():
        pairs = ((to_number(push.detail), key(push.entry)) for push in pushes)
        if all(math.isclose(shown, exact, rel_tol=ROUNDING) for shown, exact in pairs):
            return meaning
    return ""


def _estimates_by_manhattan(trace: Trace) -> bool:
    if not (trace.drawing and trace.drawing.maze):
        return False
    goal_row, goal_column = cast("Cell", trace.goal)
    return all(
        estimate == abs(row - goal_row) + abs(column - goal_column)
        for (row, column), estimate in cast("Mapping[Cell, float]", trace.estimates).items()
    )


def _pushes_in_reverse(trace: Trace) -> bool:
    """Did the run go through a page's links from last to first?"""
    if trace.reverse is not None:
        return trace.reverse
    # A run from an earlier version does not say.
    looks = [event for event in trace.events if event.kind in ("visit", "push", "seen")]
    for visit, look in pairwise(looks):
        if visit.kind == "visit" and look.entry.parent == visit.entry.node:
            links = trace.pages[visit.entry.node].links
            if links[0] != links[-1]:
                return look.entry.node == links[-1]
    return trace.frontier == "stack"  # as cl.dfs does; no visited page had a choice


def _name_of_order(lists: Lists, labels: Mapping[Node, str], is_maze: bool = False) -> str:
    """What is true of every list, or "" if nothing simple is."""
    nodes = [node for ends in lists.values() for node in ends]
    pairs = [pair for ends in lists.values() for pair in pairwise(ends)]
    # In a file, every name is text.
    if all(str(node).removeprefix("-").isdecimal() for node in nodes):
        nodes = list(map(int, nodes))
        pairs = [(int(first), int(second)) for first, second in pairs]
    if all(isinstance(node, str) for node in nodes):
        # A student sees only the labels, and that of a long URL is its end.
        pairs = [(labels[first].casefold(), labels[second].casefold()) for first, second in pairs]
        if not all(starmap(_have_a_plain_order, pairs)):
            return ""
        rising, falling = "alphabetical order", "reverse alphabetical order"
    elif all(isinstance(node, int | float) for node in nodes):
        rising, falling = "increasing order", "decreasing order"
    else:
        return _order_of_directions(lists) if is_maze else ""
    if all(first < second for first, second in pairs):
        return rising
    return falling if all(first > second for first, second in pairs) else ""


def _have_a_plain_order(first: str, second: str) -> bool:
    """People differ on where Ł and Ö stand in the alphabet, and on whether v10 is before v2."""
    difference = next((a + b for a, b in zip(first, second, strict=False) if a != b), "")
    return bool(re.fullmatch("[a-z0-9]*" if len(first) == len(second) else "[a-z]*", difference))


def _order_of_directions(lists: Lists) -> str:
    """For cells that are (row, column), as in a maze."""
    comes_before: nx.DiGraph[str] = nx.DiGraph()
    for node, ends in lists.items():
        directions = [_direction(node, end) for end in ends]
        if "" in directions:
            return ""
        nx.add_path(comes_before, directions)
    if not nx.is_directed_acyclic_graph(comes_before):
        return ""
    return f"the order {', '.join(nx.topological_sort(comes_before))}"


def _direction(node: Node, neighbour: Node) -> str:
    match node, neighbour:
        case (int(row), int(column)), (int(next_row), int(next_column)):
            return DIRECTIONS.get((next_row - row, next_column - column), "")
    return ""
