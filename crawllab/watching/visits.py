"""Tell the entries that the code works on from those that it turns away.

Each that gets as far as its neighbours is a visit. The others leave early, by one of a few ways
through the lines. A way that only repeats take is a guard, and so is one that None or a cell off
the grid takes, or that never looks at the node. Where there may be walls, so is a way that a wall
or several nodes take with no result.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from typing import Any

from crawllab.pages import Node
from crawllab.watching.frontier import Manner, Waiting
from crawllab.watching.frozen import Record, freeze
from crawllab.watching.lines import lines_of
from crawllab.watching.objects import is_number
from crawllab.watching.readings import Reading, Readings, read
from crawllab.watching.recorder import NEVER, Place, Recorder, Span, Step
from crawllab.watching.worlds import World


def visits_among(
    recorder: Recorder,
    nodes: Mapping[Waiting, Node],
    parents: Mapping[Waiting, Waiting | None],
    world: World,
    manner: Manner,
    lowerings: Mapping[Node, list[int]],
) -> list[Waiting]:
    pushing = set(parents.values())
    gates: set[Place] = set()
    for push, *loops in filter(None, {_gates(recorder, entry) for entry in parents}):
        gates.update([push], _alike(push), loops)
    gates |= _between(gates)
    ways: dict[tuple[Place, ...], list[Waiting]] = defaultdict(list)
    taken = sorted((entry for entry in parents if entry.turn), key=lambda entry: entry.chosen)
    for entry in taken:
        if entry.turn and entry not in pushing:
            way = tuple(step.place for step in recorder.steps[entry.turn.begin : entry.turn.end])
            if gates.isdisjoint(way):
                ways[way].append(entry)
    turned_away: set[Waiting] = set()
    for entries in ways.values():
        if any(_looks_only_at_limits(_steps_of(recorder, e), nodes.get(e)) for e in entries):
            turned_away.update(entries)
    # A loop with no frontier begins afresh in each call of its function.
    calls = {entry: recorder.steps[entry.chosen].call for entry in taken if manner == "marked"}
    keys = {entry: (node, calls.get(entry)) for entry, node in nodes.items()}
    first = {keys[e]: e for e in reversed(taken) if e in nodes and e not in turned_away}
    # A script may search several times for one goal, each time with a new frontier.
    first_in_frontier = {(e.container, nodes.get(e)): e for e in reversed(taken) if e.container}
    goals = {entry for entry in first_in_frontier.values() if _ends_its_loop(recorder, entry)}
    may_have_walls = not world.drawing or world.drawing.maze
    held: Mapping[Any, str] = world.cells.get(0, {})
    floor = {held.get(node) for entry, node in nodes.items() if entry in pushing}
    depths = _depths(list(parents)) if may_have_walls and not held else []
    backtracks = _backtracks([entry for entry in taken if entry in pushing], nodes)
    for entries in ways.values():
        is_new = any(entry in nodes and first.get(keys[entry]) is entry for entry in entries)
        is_new = is_new or not goals.isdisjoint(entries)
        if backtracks and not is_new and not _are_stale(entries, nodes, lowerings):
            is_new = not any(_is_on_its_path(entry, nodes) for entry in entries)
        are_nodes = all(entry in nodes for entry in entries)
        if not is_new or not are_nodes or _is_nil(recorder, entries, nodes, world):
            turned_away.update(entries)
            continue
        states = {entry: nodes[entry] for entry in entries}
        if any(_end_at_a_depth(recorder, states, each) for each in depths):
            continue
        kinds = {held.get(nodes[entry]) for entry in entries}
        is_wall = len(kinds) == 1 and kinds.isdisjoint(floor)
        # A cell that is the only one of its kind is more likely the goal.
        is_common = is_wall and floor and sum(kind in kinds for kind in held.values()) > 1
        if may_have_walls and (is_common or len({nodes[entry] for entry in entries}) > 1):
            if not held:  # a state that is printed is worked on
                entries = [entry for entry in entries if not _prints(recorder, entry)]
            turned_away.update(e for e in entries if not _has_a_result(recorder, e, is_wall))
    return [entry for entry in taken if entry in nodes and entry not in turned_away]


def _gates(recorder: Recorder, entry: Waiting) -> tuple[Place, ...]:
    """The line that pushed it, and the loops over neighbours round that line."""
    turn = entry.parent and entry.parent.turn
    if not turn or not 0 <= entry.joined < len(recorder.steps):
        return ()
    step = recorder.steps[entry.joined]
    gates = [step.place]
    span: Span | None = step.span
    while span and span.begin > turn.begin and span.place != turn.place:
        gates.append(span.place)
        span = span.outer
    return tuple(gates)


def _alike(push: Place) -> list[Place]:
    """The lines that use the same names, such as a push upward that this run never needs.

    The push of the start may use them too, but it stands outside the loop.
    """
    code, number = push
    lines = lines_of(code)
    names, loops = lines[number].loaded, lines[number].loops
    same_loop = [n for n in lines if n > 0 and lines[n].loops == loops]
    return [(code, n) for n in same_loop if names and lines[n].loaded == names]


def _between(gates: set[Place]) -> set[Place]:
    """Code with no loop over its neighbours tries them one after another, on these lines."""
    pairs = product(gates, gates)
    return {(a, line) for (a, first), (b, last) in pairs if a is b for line in range(first, last)}


def _is_nil(
    recorder: Recorder, entries: list[Waiting], nodes: Mapping[Waiting, Node], world: World
) -> bool:
    """A tree may have one object, 0 or -1 in place of None. That is both children of a leaf."""
    is_index = nodes[entries[0]] in (0, -1) and not _has_a_result(recorder, entries[0], False)
    may_be_nil = isinstance(next(iter(world.nodes)), Record) or (is_index and not world.drawing)
    is_one_node = len({nodes[entry] for entry in entries}) == 1
    return may_be_nil and is_one_node and len({entry.parent for entry in entries}) < len(entries)


def _steps_of(recorder: Recorder, entry: Waiting) -> list[Step]:
    """Those after it was chosen. None count if the code was stopped before it could look."""
    assert entry.turn
    return [] if entry.turn.end == NEVER else recorder.steps[entry.chosen + 1 : entry.turn.end]


def _values_used(steps: list[Step]) -> list[Any]:
    return [
        step.values[name]
        for step in steps
        for name in lines_of(step.call.code)[step.line].loaded & step.values.keys()
    ]


def _looks_only_at_limits(steps: list[Step], node: Node | None) -> bool:
    """After `if depth > limit: return`, the code has looked at numbers, but not at the node."""
    looked_at = _values_used(steps)
    parts = node if isinstance(node, tuple) else (node,)
    are_others = all(is_number(each) and each not in parts for each in looked_at)
    return bool(looked_at) and are_others


def _backtracks(pushing: list[Waiting], nodes: Mapping[Waiting, Node]) -> bool:
    """Does one search work on a node twice? Then it turns away only those on its current path."""
    start_of: dict[Waiting | None, Waiting] = {}
    for entry in pushing:
        start_of[entry] = start_of.get(entry.parent, entry)
    return len({(start_of[entry], nodes.get(entry)) for entry in pushing}) < len(pushing)


def _are_stale(
    entries: list[Waiting], nodes: Mapping[Waiting, Node], lowerings: Mapping[Node, list[int]]
) -> bool:
    """Did the cost of each one's node fall while it waited?"""
    return all(
        any(entry.joined < step < entry.chosen for step in lowerings.get(nodes.get(entry), ()))
        for entry in entries
    )


def _is_on_its_path(entry: Waiting, nodes: Mapping[Waiting, Node]) -> bool:
    ancestor = entry.parent
    while ancestor and nodes.get(ancestor) != nodes.get(entry):
        ancestor = ancestor.parent
    return ancestor is not None


def _depths(entries: list[Waiting]) -> list[Reading]:
    """The parts of an entry that count its steps from the start."""
    readings = Readings(entries)
    return list(filter(readings.counts_steps, readings.all))


def _end_at_a_depth(recorder: Recorder, nodes: Mapping[Waiting, Node], depth: Reading) -> bool:
    """Each is compared with the goal, and then only `if depth == 0` ends its turn."""
    is_only_test = False
    for entry, node in nodes.items():
        steps = _steps_of(recorder, entry)
        lines = [lines_of(step.call.code)[step.line] for step in steps]
        last = max((place for place, line in enumerate(lines) if line.is_test), default=0)
        test = steps[last : last + 1]
        is_compared = any("==" in line.operations for line in lines[:last])
        if not is_compared or read(entry.value, depth) not in filter(is_number, _values_used(test)):
            return False
        # A state may hold the same number as its depth, so one clear case is enough.
        is_only_test |= _looks_only_at_limits(test, node)
    return is_only_test


def _prints(recorder: Recorder, entry: Waiting) -> bool:
    assert entry.turn
    return any(step.printed for step in recorder.steps[entry.chosen : entry.turn.end])


def _ends_its_loop(recorder: Recorder, entry: Waiting) -> bool:
    steps, turn = recorder.steps, entry.turn
    assert turn
    is_last = turn.end >= len(steps) or steps[turn.end].span.place != turn.place
    return is_last and turn.place[1] > 0


def _has_a_result(recorder: Recorder, entry: Waiting, is_wall: bool) -> bool:
    """At a wall, code does nothing. At a goal it keeps or returns something, or it stops."""
    steps, turn = recorder.steps, entry.turn
    assert turn
    changes = any(step.changes for step in steps[entry.chosen + 1 : turn.end])
    if turn.end == NEVER or (changes and not is_wall):  # some code marks a wall as seen
        return True
    if turn.place[1]:
        return _ends_its_loop(recorder, entry)
    result = freeze(steps[turn.begin].call.result)
    return 0 < result < math.inf if is_number(result) else bool(result)
