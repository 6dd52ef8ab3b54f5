"""Find which part of a frontier's entries is the node, and in which world those nodes live.

Each reading is tried against the whole run. If none fits, or two fit one world equally well and
disagree, nothing is claimed.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from crawllab.watching.adjacency import Tables, tables_of
from crawllab.watching.containers import Container, Keyed, Ordered
from crawllab.watching.frontier import Frontier, Turns, Waiting
from crawllab.watching.frozen import Record, as_key
from crawllab.watching.lines import lines_of
from crawllab.watching.objects import is_a, items_of
from crawllab.watching.readings import Reading, Readings, read
from crawllab.watching.recorder import Call, Recorder, Span
from crawllab.watching.worlds import (
    Link,
    World,
    graph_world,
    grid_world,
    linked_objects,
    names_of,
)

Parents = dict[Waiting, Waiting | None]

_TAKING_TURNS = {(0, 1), (1, 0)}  # the "links" of a number that says whose turn it is
_MAX_INDEXES = 4  # in a tuple that a line uses as a place in a list


class Fit(NamedTuple):
    """A reading of some entries, and the world that it puts them in."""

    reading: Reading
    values: dict[Waiting, Any]
    parents: Parents
    world: World = World({})

    def of(self, entries: list[Waiting]) -> "Fit":
        values = {entry: self.values[entry] for entry in entries}
        return self._replace(values=values, parents={e: self.parents[e] for e in entries})

    @property
    def nodes(self) -> list[Any]:
        return [value for value in self.values.values() if value is not None]

    @property
    def pushes(self) -> list[Link]:
        pairs = ((parent, self.values[entry]) for entry, parent in self.parents.items())
        return [(self.values.get(p), node) for p, node in pairs if p and node is not None]

    @property
    def links(self) -> set[Link]:
        """A node that pushes itself, to be finished later, follows no link."""
        return {(parent, node) for parent, node in self.pushes if node != parent}


class Evidence:
    """What a recording shows that is the same for every frontier."""

    def __init__(self, recorder: Recorder, given: World | None) -> None:
        self.recorder = recorder
        self.given = given
        self.last_version = cache(lambda container: tables_of(container.live))
        self.marks_in = cache(_marks_in)
        self.lowerings: dict[Any, list[int]] = defaultdict(list)  # steps, by node
        writes = [write for each in recorder.containers for write in each.writes]
        writes += recorder.attribute_writes
        for step, key, old, new in sorted(writes, key=lambda write: write.step):
            before = math.inf if old is None else old
            if {type(before), type(new)} <= {int, float} and new < before:
                self.lowerings[key].append(step)


class Fitter:
    def __init__(self, evidence: Evidence, frontier: Frontier) -> None:
        self.evidence = evidence
        self.steps = evidence.recorder.steps
        self.frontier = frontier
        self.taken = frontier.taken
        self.turns = Turns.of(self.taken)
        self.pushing = {entry.parent for entry in frontier.entries}
        joins = [entry.joined for entry in frontier.entries if entry.parent]
        self.pushing_spans = {self.steps[step].span for step in joins if step < len(self.steps)}
        self.readings = Readings(frontier.entries)
        self.entries_using = cache(self._entries_using)
        self.indexes = cache(self._indexes)
        # What the first turn uses, and does not only make for itself.
        first = next((entry for entry in self.taken if entry in self.pushing), self.taken[0])
        own = set(frontier.containers)
        self.in_use = [
            each
            for each in evidence.recorder.containers
            if each not in own and _is_used(each, first.turn)
            if any(self.turns.at(step) is not first for step in each.used)
        ]

    def best(self) -> Fit | None:
        found = list(self._fits()) if self.readings.entries else []
        if not found:
            return None
        found = [fit for fit in found if not any(_adds_nodes(fit, other) for other in found)]
        # Marks speak for a reading, in any world: one grid may have a table of marks for each call.
        marked = {fit.reading for fit in found if self._is_marked(fit)}
        fits = [(self._merit(fit, fit.reading in marked), fit) for fit in found]
        merit, best = max(fits, key=lambda pair: pair[0])
        rivals = [fit for other, fit in fits if other == merit]
        if any(
            f.world.container is best.world.container and f.values != best.values for f in rivals
        ):
            return None
        return best

    def _merit(self, fit: Fit, is_marked: bool) -> tuple[float, ...]:
        is_plain = not self.readings.is_bookkeeping(fit.reading)
        distinct = len({value for entry, value in fit.values.items() if entry.turn})
        # In a drawing, more nodes count before marks, as a table of levels marks each depth.
        nodes_drawn = distinct if fit.world.drawing or fit.world.container else 0
        # Unlike a table of marks that has the grid's shape, or a search tree that grows.
        is_unchanged = fit.world.drawing is not None and len(fit.world.cells) < 2
        share = 0 if fit.world.drawing else self._share_of_marks(fit)
        is_likely = is_plain or is_marked
        return is_likely, nodes_drawn, is_marked, is_plain, distinct, is_unchanged, share

    def _share_of_marks(self, fit: Fit) -> float:
        """1 if all of a container's marks are nodes. A cost may match a few of them by chance."""
        nodes = set(fit.values.values())
        marks = filter(None, map(self.evidence.marks_in, self.in_use))
        return max((len(nodes & each) / len(each) for each in marks), default=0)

    def _is_marked(self, fit: Fit) -> bool:
        """Does the search put these nodes into a container? Some code forgets the start."""
        nodes = {value for entry, value in fit.values.items() if entry in self.pushing}
        allowed = 1 if len(nodes) > 2 else 0
        return any(len(nodes - self.evidence.marks_in(each)) <= allowed for each in self.in_use)

    def _is_new(self, fit: Fit) -> bool:
        """Code that marks its nodes seldom expands one twice. A depth comes again and again."""
        nodes = [value for entry, value in fit.values.items() if entry in self.pushing]
        return 2 * len(set(nodes)) > len(nodes) and not self.readings.holds_parent(fit.reading)

    def _fits(self) -> Iterator[Fit]:
        remainder = self.readings.without_bookkeeping()
        boards = self.readings.boards  # beside a board, a cell is only where the blank is
        for reading in boards or dict.fromkeys([*self.readings.all, remainder or ()]):
            values = {entry: read(entry.value, reading) for entry in self.frontier.entries}
            records = [value for value in values.values() if isinstance(value, Record)]
            fit = Fit(reading, values, self._parents(values))
            if not all(record.fields for record in records):
                continue  # such as `node.left`
            # With no graph, a node is what the code marks, or else all that is not bookkeeping.
            is_marked = self._is_marked(fit)
            yield from self._in_worlds(fit, reading == remainder or is_marked)
            may_be_states = self.frontier.manner in ("taken", "called", "read") and not records
            may_be_states &= not self.evidence.given
            if may_be_states and (reading == remainder or (is_marked and self._is_new(fit))):
                yield fit._replace(world=World(names_of(fit.nodes)))

    def _in_worlds(self, fit: Fit, is_whole: bool) -> Iterator[Fit]:
        """In each world where all these pushes are links, the entries that belong to it."""
        pushes = fit.pushes
        if any(parent is None for parent, _ in pushes):
            return
        if self.frontier.manner == "marked" and 2 * len(pushes) < len(fit.values):
            return
        if given := self.evidence.given:
            if _fits_given(given, fit, self.frontier):
                yield fit._replace(world=given)
            return
        is_a_player = fit.links == _TAKING_TURNS and not is_whole
        if not fit.links or is_a_player or _is_part_of_a_state(fit):
            return
        yield from _among_objects(fit)
        # After `unvisited = graph`, the frontier is the graph itself.
        for container in [*self.in_use, *filter(_is_dict, self.frontier.containers)]:
            own = fit.of(self.entries_using(container))
            if links := own.links:
                looks_up = self._looks_up(container, own)
                is_indexed = all(looks_up(parent, 1) for parent, _ in links)
                world = grid_world(container, links, own.nodes, looks_up)
                # A list of moves is not one of edges, nor is a list that the search fills.
                if not world and (is_indexed or is_whole) and not self._fills(container):
                    versions = self._versions(container)
                    world = graph_world(container, versions, links, own.nodes, is_indexed)
                if world:
                    yield own._replace(world=world)

    def _versions(self, container: Container) -> list[Tables]:
        """What it held during the search, unless it was too large to copy, and at the end."""
        versions = self.evidence.recorder.graphs.versions[container]
        in_turns = [tables for step, tables in versions if self.turns.at(step)]
        return [*in_turns, self.evidence.last_version(container)]

    def _fills(self, container: Container) -> bool:
        later = container.batches[1:] if isinstance(container, Ordered) else ()
        return any(self.turns.at(batch.step) for batch in later)

    def _entries_using(self, container: Container) -> list[Waiting]:
        """A script may call its search on several graphs. These are the calls on one of them.

        No turn can push without a look at its graph, unless the stack holds iterators.
        """
        call_of: dict[Waiting | None, Call] = {}
        using, not_using = set(), set()
        for entry in self.taken:
            assert entry.turn
            call = call_of[entry] = call_of.get(entry.parent) or self.steps[entry.turn.begin].call
            if _is_used(container, entry.turn):
                using.add(call)
            elif entry in self.pushing and entry.value is not None:
                not_using.add(call)
        if self.frontier.manner != "peeked":
            using -= not_using
        entries = self.frontier.entries
        if len(using) == len(set(call_of.values())):
            return entries
        return [
            entry for entry in entries if call_of.get(entry, call_of.get(entry.parent)) in using
        ]

    def _looks_up(self, container: Container, fit: Fit) -> Callable[[Any, int], bool]:
        """Is a list indexed with a node, in the node's turn or its parent's?"""
        indexes = self.indexes(container)
        turns: dict[Any, list[Waiting | None]] = defaultdict(list)
        for entry, value in fit.values.items():
            turns[value] += [entry, fit.parents[entry]]

        def looks_up(node: Any, order: int) -> bool:
            index = node if order == 1 else node[::-1]
            return indexes is None or any(index in indexes[entry] for entry in turns[node])

        return looks_up

    def _indexes(self, container: Container) -> dict[Waiting | None, set[Any]] | None:
        """The numbers, and the first pair of them, that follow a list on a line of each turn.

        None if that cannot be known, as a comprehension hides its variables.
        """
        if not isinstance(container, Ordered):
            return None
        indexes: dict[Waiting | None, set[Any]] = defaultdict(set)
        for number in container.used:
            step = self.steps[min(number, len(self.steps) - 1)]
            line = lines_of(step.call.code)[step.line]
            if line.has_comprehension and container.cells and self.turns.at(number):
                return None
            for place, (before, use) in enumerate(pairwise(["", *line.uses]), 1):
                if step.values.get(use) is container.live and before != "len":
                    numbers = list(_numbers_in(line.uses[place:], step.values))
                    # As in grid[r][c], and in grid[r + dr][c + dc].
                    pairs = product(numbers[:1], numbers[1:3])
                    indexes[self.turns.at(number)].update(numbers, pairs)
        return indexes

    def _parents(self, values: dict[Waiting, Any]) -> Parents:
        """To lower the cost of a node that waits is like pushing it again."""
        parents = {entry: entry.parent for entry in self.frontier.entries}
        if self.frontier.manner not in ("taken", "marked"):
            return parents
        lowerings = self.evidence.lowerings
        rewrites = defaultdict(list)  # as by `frontier[node] = (parent, cost)`
        for container in self.frontier.containers:
            for write in container.writes if isinstance(container, Keyed) else ():
                rewrites[write.key].append(write.step)
        if len(self.frontier.containers) > 1:
            parents |= self._parents_in_new_heaps(values)
        pushed = {(entry.parent, value) for entry, value in values.items()}
        for entry in self.taken:
            node = values[entry]
            steps = (
                rewrites.get(entry.value) or lowerings.get(node) or lowerings.get(entry.value, [])
            )
            count = bisect_left(steps, entry.turn.begin if entry.turn else 0)
            if count and steps[count - 1] > entry.joined:
                lowerer = self.turns.at(steps[count - 1])
                # If it pushed the same object again, nothing tells the two entries apart.
                is_same_object = entry.value is node and isinstance(node, Record)
                # A cost's index need not be its node, as in `cost[node - 1]`.
                span = self.steps[steps[count - 1]].span
                is_push = (lowerer, node) in pushed or span in self.pushing_spans
                has_own_entry = is_push and not is_same_object
                if lowerer and values[lowerer] != node and not has_own_entry:
                    parents[entry] = lowerer
        return parents

    def _parents_in_new_heaps(self, values: dict[Waiting, Any]) -> Parents:
        """Some code begins with every node in its heap, and makes that heap anew in each turn."""
        held = {(entry.container, value) for entry, value in values.items()}
        starts = {value for entry, value in values.items() if not entry.parent}
        parents: Parents = {}
        for entry, node in values.items():
            before = entry.parent.container if entry.parent else entry.container
            if before is not entry.container and node in starts and (before, node) in held:
                steps = self.evidence.lowerings.get(node, [])
                count = bisect_left(steps, entry.joined)
                parents[entry] = self.turns.at(steps[count - 1]) if count else None
        return parents


def _numbers_in(uses: list[str], values: dict[str, Any]) -> Iterator[int]:
    """The whole numbers that these variables hold. Of `cell[1]`, only that part counts."""
    for use, following in pairwise([*uses, ""]):
        parts: Any = values.get(use)
        if type(parts) not in (tuple, list) or len(parts) > _MAX_INDEXES:
            parts = [parts]
        elif following.isdecimal():
            parts = parts[int(following) :][:1]
        yield from (part for part in parts if type(part) is int)


def _adds_nodes(fit: Fit, other: Fit) -> bool:
    """Small weights may pass for neighbours, but then the same variable has more nodes."""
    one, two = fit.world, other.world
    if not (one.container and one.container is two.container and one.drawing and two.drawing):
        return False
    return one.drawing.links.keys() > two.drawing.links.keys()


def _is_part_of_a_state(fit: Fit) -> bool:
    """One number of a puzzle's state often stays the same from parent to child. A node does not,
    unless it pushes itself once, to be finished later."""
    same = [
        e for e, parent in fit.parents.items() if parent and fit.values[e] == fit.values[parent]
    ]
    parents = Counter(fit.parents[entry] for entry in same if fit.values[entry] is not None)
    return max(parents.values(), default=0) > 1 or any(entry in parents for entry in same)


def _among_objects(fit: Fit) -> Iterator[Fit]:
    """Of several trees whose nodes have the same names, only the first is drawn."""
    links = fit.links
    whole = linked_objects(links, fit.nodes)
    container = next(iter(fit.values)).container
    roots = [value for entry, value in fit.values.items() if entry.container is container]
    if whole and (first := linked_objects(links, roots if container else [fit.pushes[0][0]])):
        others = [value for value in whole.nodes if value not in first.nodes]
        if set(names_of(others).values()).isdisjoint(first.nodes.values()):
            yield fit._replace(world=whole)
        else:
            own = {entry for entry, value in fit.values.items() if value in first.nodes}
            entries = [e for e, parent in fit.parents.items() if e in own or parent in own]
            yield fit.of(entries)._replace(world=first)


def _fits_given(given: World, fit: Fit, frontier: Frontier) -> bool:
    """Wrong code may push what is no link. With names, it is enough that the entries are nodes."""
    assert given.drawing
    nodes, links, rows = fit.nodes, fit.links, given.drawing.links
    if not nodes or not all(type(node) is not bool and node in given.nodes for node in nodes):
        return False
    neighbours = {parent: set(rows[given.nodes[parent]]) for parent in dict(links)}
    are_links = all(given.nodes[node] in neighbours[parent] for parent, node in links)
    if frontier.manner == "called" and len(fit.reading) > 1 and len(nodes) > 1:
        return are_links and bool(links)  # the ends of any list of nodes are nodes
    if are_links:
        return bool(links) or (frontier.manner != "marked" and len(set(nodes)) == 1)
    return frontier.manner in ("taken", "called") and not all(type(node) is int for node in nodes)


def _is_dict(container: Container) -> bool:
    return is_a(container.live, dict)


def _is_used(container: Container, span: Span | None) -> bool:
    used = container.used
    return span is not None and bisect_left(used, span.begin) < bisect_left(used, span.end)


def _marks_in(container: Container) -> set[Any]:
    """All that it has held, unless it never changed."""
    if container.changed == container.used[0]:
        return set()
    items = [item for batch in container.batches for item in batch.items]
    if is_a(container.live, (set, dict)):
        items += items_of(container.live)
    return {*map(as_key, items), *(write.key for write in container.writes)}
