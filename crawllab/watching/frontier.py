"""Find the frontier: a container that feeds itself, or a recursion.

A loop works on one entry in each pass, which is that entry's turn. What joins the container during
the turn has that entry as its parent. In a recursion, a call is an entry and also its turn.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from types import CodeType
from typing import Any, Literal

from crawllab.watching.containers import TICKETS_PER_STEP, Container, Take
from crawllab.watching.frozen import Record, as_key, freeze
from crawllab.watching.lines import WHOLE_FUNCTION, lines_of
from crawllab.watching.recorder import NEVER, Call, Place, Recorder, Span, Step
from crawllab.watching.values import value_text

# How an entry gets its turn. Where two tell of the same search, the earlier is the plainer.
Manner = Literal["taken", "called", "read", "peeked", "in order", "marked"]
_MAX_OUTER_SPANS = 4  # between a loop and the line that pops, which may be in a method


@dataclass(eq=False, slots=True)
class Waiting:
    """One entry of a frontier."""

    value: Any  # frozen
    text: str
    ticket: int
    item: Any = None
    container: Container | None = None
    origin: int = -1  # the step at which it joined this container, or one that was copied into it
    parent: Waiting | None = None
    turn: Span | None = None
    chosen: int = NEVER  # the step at which the code turns to it
    left: int = NEVER

    @property
    def joined(self) -> int:
        return self.ticket // TICKETS_PER_STEP


@dataclass(eq=False)
class Frontier:
    name: str  # of the variable, or of the recursive function
    manner: Manner
    entries: list[Waiting]  # in the order of joining
    containers: list[Container]
    peeks: Turns | None = None  # an entry that stays on its stack has several turns

    @property
    def taken(self) -> list[Waiting]:
        return sorted((each for each in self.entries if each.turn), key=lambda each: each.chosen)


class Turns:
    """Tells whose turn it is at any step. In a recursion, turns lie within turns."""

    def __init__(self, entries: list[tuple[Span, Waiting]]) -> None:
        self._steps: list[int] = [-1]
        self._entries: list[Waiting | None] = [None]
        running: list[tuple[Span, Waiting]] = []

        def end_turns_up_to(step: int) -> None:
            while running and running[-1][0].end <= step:
                self._steps.append(running.pop()[0].end)
                self._entries.append(running[-1][1] if running else None)

        for span, entry in entries:
            end_turns_up_to(span.begin)
            running.append((span, entry))
            self._steps.append(span.begin)
            self._entries.append(entry)
        end_turns_up_to(NEVER)

    @classmethod
    def of(cls, taken: list[Waiting]) -> Turns:
        return cls([(entry.turn, entry) for entry in taken if entry.turn])

    def at(self, step: int) -> Waiting | None:
        return self._entries[bisect_right(self._steps, step) - 1]


def find_frontiers(recorder: Recorder, name: str = "") -> list[Frontier]:
    """All that could be one. Whether its entries make sense as nodes is for others to say."""
    found = [*_containers(recorder), *_recursions(recorder), *_marked(recorder)]
    found = [each for each in found if not _is_shared_by_tasks(recorder, each)]
    return [each for each in found if name in ("", each.name, each.name.rpartition(".")[2])]


def _is_shared_by_tasks(recorder: Recorder, frontier: Frontier) -> bool:
    """Then what joins it during one node's turn may come from another node."""
    numbers = (step for entry in frontier.entries for step in (entry.joined, entry.chosen))
    steps = (recorder.steps[number] for number in numbers if 0 <= number < len(recorder.steps))
    return bool(recorder.rivals) and any(step.call.code in recorder.rivals for step in steps)


def _turns_from_take_to_take(recorder: Recorder, taken: list[Waiting]) -> Turns:
    ends = [entry.chosen for entry in taken[1:]] + [NEVER]
    for entry, end in zip(taken, ends, strict=True):
        step = recorder.steps[entry.chosen]
        entry.turn = Span(step.span.place, None, entry.chosen, min(end, step.call.span.end))
    return Turns.of(taken)


def _completed(frontier: Frontier) -> Frontier:
    for entry in frontier.entries:
        if not entry.text:  # it still waits
            entry.value, entry.text = freeze(entry.item), value_text(entry.item, 1)
    return frontier


def _containers(recorder: Recorder) -> Iterator[Frontier]:
    # The takes of each line, for each loop or call round that line.
    takes: dict[tuple[Any, ...], list[tuple[Span, Container, Take]]] = defaultdict(list)
    popped: dict[int, list[Container]] = defaultdict(list)  # as by `r, c = rows.pop(), cols.pop()`
    for container in recorder.containers:
        for take in container.takes:
            if take.step < len(recorder.steps) and not _only_looks(recorder, take):
                step = recorder.steps[take.step]
                line = step.place
                rank = 0
                if not take.is_read:
                    popped[take.step].append(container)
                    rank = popped[take.step].index(container)
                for span in _outwards(step.span, 1 if take.is_read else _MAX_OUTER_SPANS):
                    takes[span.place, line, rank, take.is_read].append((span, container, take))
                    if not span.place[1]:  # further out, it is the line that made this call
                        line = recorder.steps[span.begin - 1].place
    for (place, *_, is_read), found in takes.items():
        found.sort(key=lambda each: each[2].step)
        if frontier := _container_frontier(recorder, recorder.spans[place], found, is_read):
            yield frontier


def _only_looks(recorder: Recorder, take: Take) -> bool:
    """`for cell in row` pops nothing, though it may be the first to see that `row` has changed."""
    step = recorder.steps[take.step]
    operations = lines_of(step.call.code)[step.line].operations
    return not take.is_read and "FOR_ITER" in operations and "CALL" not in operations


def _outwards(span: Span | None, count: int) -> Iterator[Span]:
    while span and count:
        yield span
        span, count = span.outer, count - 1


def _container_frontier(
    recorder: Recorder, spans: list[Span], found: list[tuple[Span, Container, Take]], is_read: bool
) -> Frontier | None:
    is_nested = any(inner.begin < outer.end for outer, inner in pairwise(spans))
    if len({span for span, *_ in found}) < len(found) or (is_read and is_nested):
        return None
    if not is_read and all(_has_two_pops(span, container) for span, container, _ in found):
        return None
    containers = _family(recorder, [container for _, container, _ in found], is_read)
    entries = _entries_of(containers)
    for span, container, take in found:
        take = _last_pop(recorder, span, container, take)
        entry = entries[container, take.ticket]
        entry.turn, entry.chosen, entry.left = span, take.step, take.step
        entry.value, entry.text = take.value, take.text
    name = _name_in(recorder, found[0][0], found[0][1])
    frontier = Frontier(name, "read" if is_read else "taken", [], containers)
    frontier.entries = sorted(entries.values(), key=lambda entry: entry.ticket)

    _find_choices(recorder, frontier, spans)
    joins = [entry.joined for entry in frontier.entries]

    def pushes(begin: int, end: int) -> bool:
        return bisect_left(joins, begin) < bisect_left(joins, end)

    idle = set(spans).difference(entry.turn for entry in frontier.entries)
    first_span, _, first_take = found[0]
    pops_last = not is_read and any(
        pushes(e.turn.begin, e.chosen) for e in frontier.taken if e.turn
    )
    if any(pushes(span.begin, span.end) for span in idle) and not is_read:
        turns = _peeks(recorder, frontier, spans)
        if turns and _find_parents(entries, peeks := Turns(turns)):
            frontier.manner, frontier.peeks = "peeked", peeks
            return _completed(frontier)
        pops_last = True
    take_step = recorder.steps[first_take.step]
    is_in_body = take_step.span is first_span and take_step.line > first_span.place[1] > 0
    if pops_last and is_in_body and (names := _assigned(recorder, first_take)):
        return _popping_last(recorder, frontier, entries, spans, names)
    if any(pushes(span.begin, span.end) for span in idle):
        return None
    if not _find_parents(entries, Turns.of(frontier.taken)):
        return None
    is_fed = any(entry.parent for entry in frontier.entries)
    return _completed(frontier) if is_fed or not is_read else None


def _has_two_pops(turn: Span, container: Container) -> bool:
    """After `a = queue.pop(); b = queue.pop()`, we cannot tell whose turn it is."""
    begin = bisect_left(container.takes, turn.begin, key=lambda each: each.step)
    end = bisect_left(container.takes, turn.end, key=lambda each: each.step)
    return sum(not take.is_read for take in container.takes[begin:end]) == 2


def _last_pop(recorder: Recorder, turn: Span, container: Container, take: Take) -> Take:
    """Some code pops again, into the same variables, until it has an entry that is not stale."""
    place = bisect_right(container.takes, take.step, key=lambda each: each.step)
    end = bisect_left(container.takes, min(turn.end, len(recorder.steps)), key=lambda e: e.step)
    for later in container.takes[place:end]:
        if recorder.steps[later.step].call is not recorder.steps[take.step].call:
            break  # in a recursion, that is the next turn
        if (names := _assigned(recorder, later)) and names == _assigned(recorder, take):
            take = later
    return take


def _assigned(recorder: Recorder, take: Take) -> list[str]:
    """The variables into which a line has popped."""
    step = recorder.steps[take.step]
    line = lines_of(step.call.code)[step.line]
    names = [name for name in line.variables if name in line.assigned]
    values = tuple(freeze(step.values.get(name)) for name in names)
    return names if take.value in (values, *values) else []


def _popping_last(
    recorder: Recorder,
    frontier: Frontier,
    entries: dict[Any, Waiting],
    passes: list[Span],
    names: list[str],
) -> Frontier | None:
    """A loop that pushes first, and then pops into these variables.

    If the start was popped before the loop, or never joins, each pass works on the latest pop.
    Otherwise this is an in-order walk, in which each push follows a link from the last.
    """
    taken = [entry for entry in frontier.entries if entry.left != NEVER]
    for entry in taken:
        entry.chosen = entry.left
    taken.sort(key=lambda entry: entry.left)
    begin = passes[0].begin
    values = recorder.steps[begin].values
    held = [values[name] for name in names if name in values]
    item = held[0] if len(held) == 1 else tuple(held)
    if len(held) == len(names) and taken[0].left >= begin and item is not frontier.entries[0].item:
        taken.insert(0, Waiting(freeze(item), value_text(item, 1), -1, item, chosen=begin))
        frontier.entries.insert(0, taken[0])
    turns = _turns_from_take_to_take(recorder, taken)
    ways = _ways_to_move(recorder, passes, names[0], turns) if len(names) == 1 else set()
    if taken[0].chosen <= begin or ways == {"pop", "link"}:
        is_search = "link" not in ways and _find_parents(entries, turns)
        return _completed(frontier) if is_search else None
    frontier.manner = "in order"
    last: dict[Any, Waiting] = {}
    for entry in frontier.entries:
        turn = turns.at(entry.joined)
        entry.parent = last.get((entry.container, turn), turn)
        last[entry.container, turn] = entry
    return _completed(frontier)


def _ways_to_move(recorder: Recorder, passes: list[Span], name: str, turns: Turns) -> set[str]:
    """How a variable gets the next pass's node. With both ways, the stack is only the way back."""
    ways = set()
    for before, span in pairwise(passes[:-1]):  # the last may only end the loop
        old, new = (recorder.steps[each.begin].values.get(name) for each in (before, span))
        if new is not old:
            entry = turns.at(span.begin)
            ways.add("pop" if entry and entry.item is new else "link")
    return ways


def _family(recorder: Recorder, used: list[Container], is_read: bool) -> list[Container]:
    """A search by levels makes a new list for each, and may end before it reads the last."""
    family = dict.fromkeys(used)
    if is_read and len(family) > 1:
        last = used[-1]
        later = [each for each in recorder.containers if each.used[0] > last.used[0]]
        if next_level := next((each for each in later if each.name == last.name), None):
            family[next_level] = None
    return list(family)


def _entries_of(containers: list[Container]) -> dict[tuple[Container, int], Waiting]:
    entries = {}
    for container in containers:
        for batch in container.batches:
            for ticket, item in zip(batch.tickets, batch.items, strict=True):
                origin = batch.origins.get(id(item), ticket) // TICKETS_PER_STEP
                entries[container, ticket] = Waiting(None, "", ticket, item, container, origin)
        for take in container.takes:
            if not take.is_read:
                entry = entries[container, take.ticket]
                entry.value, entry.text, entry.left = take.value, take.text, take.step
    return entries


def _name_in(recorder: Recorder, turn: Span, container: Container) -> str:
    """What the function with the loop calls it."""
    call = recorder.steps[turn.begin].call
    values = recorder.steps[turn.begin].values
    names = [name for name, value in values.items() if value is container.live]
    names += [name for name, each in call.containers.items() if each is container]
    return next((name for name in names if name != "self"), container.name)


def _find_choices(recorder: Recorder, frontier: Frontier, spans: list[Span]) -> None:
    """Some code chooses an entry first, and removes it later, or never if it is the goal.

    Then there is a line after which one variable always holds the entry.
    """

    def own_steps(span: Span, end: int) -> Iterator[tuple[int, Step]]:
        steps = enumerate(recorder.steps[span.begin : end], span.begin)
        return ((number, step) for number, step in steps if step.span is span and not step.enters)

    code, first_line = spans[0].place
    in_loop = [line for line in lines_of(code).values() if first_line in line.loops]
    names = set[str]().union(*(line.assigned for line in in_loop))
    by_turn = {entry.turn: entry for entry in frontier.entries if entry.turn}
    holders = {(line, name) for line in lines_of(code) for name in names if line != first_line}
    for span, entry in by_turn.items():
        holders &= {
            (step.line, name)
            for _, step in own_steps(span, entry.left)
            for name in names
            if name in step.values and step.values[name] is entry.item
        }
        if not holders:
            return
    _, name = min(holders)
    waiting = {id(each.item): each for each in frontier.entries[::-1] if each.left == NEVER}
    for span in spans:
        holding = [
            (n, step) for n, step in own_steps(span, span.end) if (step.line, name) in holders
        ]
        if holding:
            # After `best = todo[0]`, a later line may still choose another.
            number, step = holding[0 if span in by_turn else -1]
            if chosen := by_turn.get(span) or waiting.pop(id(step.values.get(name)), None):
                chosen.turn, chosen.chosen = span, number


def _peeks(recorder: Recorder, frontier: Frontier, spans: list[Span]) -> list[tuple[Span, Waiting]]:
    """The turns of a loop that works on `stack[-1]`, and leaves it there until it is finished."""
    turns = []
    stack: list[Waiting] = []
    coming = frontier.entries[::-1]
    if not any(_peeks_at_top(step) for step in recorder.steps[spans[0].begin : spans[0].end]):
        return []
    for entry in coming:
        entry.turn, entry.chosen = None, NEVER
    for span in spans:
        while coming and coming[-1].joined < span.begin:
            stack.append(coming.pop())
        while stack and stack[-1].left < span.begin:
            stack.pop()
        steps = enumerate(recorder.steps[span.begin : span.end], span.begin)
        peek = next((n for n, step in steps if step.span is span and _peeks_at_top(step)), None)
        if stack and peek is not None:
            turns.append((span, stack[-1]))
            if not stack[-1].turn:
                stack[-1].turn, stack[-1].chosen = span, peek
    return turns


def _peeks_at_top(step: Step) -> bool:
    """As `stack[-1]` and `stack[len(stack) - 1]` do."""
    line = lines_of(step.call.code)[step.line]
    return -1 in line.numbers or (1 in line.numbers and "len" in line.loaded)


def _find_parents(entries: dict[Any, Waiting], turns: Turns) -> bool:
    """False if an entry would come before its parent, as then these are no turns."""
    for entry in entries.values():
        entry.parent = turns.at(entry.origin) or turns.at(entry.joined)
        parent = entry.parent
        if parent and parent.turn and not parent.turn.place[1] and entry.joined < parent.chosen:
            entry.parent = None  # a loop that never goes round is no loop: its turn is the call
        elif parent and parent.chosen >= entry.chosen:
            return False
    return True


def _recursions(recorder: Recorder) -> Iterator[Frontier]:
    by_function: dict[CodeType, list[Call]] = defaultdict(list)
    for call in recorder.calls:
        by_function[call.code].append(call)
    for code, calls in by_function.items():
        changing = {name for call in calls for name in call.new_arguments}
        has_no_arguments = not calls[0].arguments and any(call.earlier for call in calls)
        if not changing and code.co_name in lines_of(code)[WHOLE_FUNCTION].loaded:
            changing = set(calls[0].arguments)  # it would have called itself, given a neighbour
        first = calls[0].arguments
        names = [name for name in first if name in changing or type(first[name]) is int]
        entries: dict[Call | None, Waiting] = {}
        for call in calls if changing or has_no_arguments else ():
            parent = entries.get(call.earlier)
            same = parent.value.fields if parent else _arguments(call, names)
            value = Record(id(call), None, same | call.new_arguments)
            step = call.span.begin
            entry = Waiting(value, call.text, max(step - 1, 0) * TICKETS_PER_STEP)
            entry.parent, entry.turn, entry.chosen = parent, call.span, step
            entries[call] = entry
        if entries:
            yield Frontier(code.co_name, "called", list(entries.values()), [])


def _arguments(call: Call, names: list[str]) -> dict[str, Any]:
    """As they were at the call, where that is known. A tree may have changed since."""
    values = {
        name: call.first_arguments.get(name) or freeze(call.arguments[name]) for name in names
    }
    for name in names:  # as after `if node is None: node = self.root`
        if values[name] is None and name not in call.containers:
            values[name] = freeze(call.values.get(name))
    return values


def _marked(recorder: Recorder) -> Iterator[Frontier]:
    """Dijkstra's own algorithm has only a table of costs, or a heap that we cannot follow.

    Each pass of its loop marks one node as done, or gets one from a call.
    """
    by_line: dict[tuple[str, Place], dict[Span, Waiting]] = defaultdict(dict)
    for name, number, node in chain(_marks(recorder), _results(recorder)):
        if number < len(recorder.steps) and (step := recorder.steps[number]).span.place[1]:
            entry = Waiting(node, "", -1, turn=step.span, chosen=number)
            by_line[name, step.place][step.span] = entry
    for (name, _), entries in by_line.items():
        if len(entries) > 1:
            yield Frontier(name, "marked", list(entries.values()), [])


def _marks(recorder: Recorder) -> Iterator[tuple[str, int, Any]]:
    for each in recorder.containers:
        if all(take.is_read for take in each.takes):
            yield from ((each.name, w.step, w.key) for w in each.writes if w.new is True)
            singles = [batch for batch in each.batches if len(batch.items) == 1]
            yield from ((each.name, batch.step, as_key(batch.items[0])) for batch in singles)


def _results(recorder: Recorder) -> Iterator[tuple[str, int, Any]]:
    """As in `u = heap.extract_min()`."""
    for call in recorder.calls:
        if call.caller and call.result is not None and call.span.end < len(recorder.steps):
            line = lines_of(call.caller.code)[recorder.steps[call.span.end].line]
            if line.assigned:
                yield call.code.co_name, call.span.end, freeze(call.result)
