"""Some code keeps each part of an entry in its own queue: one of rows, and one of columns."""

from collections.abc import Iterator

from crawllab.watching.containers import Ordered
from crawllab.watching.frontier import Frontier
from crawllab.watching.frozen import Record
from crawllab.watching.lines import lines_of
from crawllab.watching.recorder import Recorder


def join_parallel(recorder: Recorder, found: list[Frontier]) -> Iterator[Frontier]:
    """Queues that move together become one frontier, whose entries are tuples."""
    waiting = list(found)
    while waiting:
        parts = [waiting.pop(0)]
        parts += [other for other in waiting if _move_together(recorder, parts[0], other)]
        if len(parts) == 1:
            yield from parts
            continue
        waiting = [other for other in waiting if other not in parts]
        parts.sort(key=lambda each: _first_pop(recorder, each))
        joined = []
        for entries in zip(*(each.entries for each in parts), strict=False):
            entries[0].value = tuple(entry.value for entry in entries)
            entries[0].text = f"({', '.join(entry.text for entry in entries)})"
            joined.append(entries[0])
        containers = [container for each in parts for container in each.containers]
        yield Frontier(" and ".join(each.name for each in parts), "taken", joined, containers)


def _move_together(recorder: Recorder, one: Frontier, other: Frontier) -> bool:
    """Each turn pops from both. A push to one comes with a push to the other, and no test between.

    A set beside a queue only tells what that holds, and two queues of objects walk two trees.
    """
    if not all(f.manner == "taken" and isinstance(f.containers[0], Ordered) for f in (one, other)):
        return False
    are_objects = all(isinstance(each.entries[0].value, Record) for each in (one, other))
    if are_objects or one.name == other.name or abs(len(one.entries) - len(other.entries)) > 1:
        return False
    for a, b in zip(one.entries, other.entries, strict=False):
        if a.turn and b.turn and a.turn is not b.turn:
            return False
        first, last = sorted([a.joined, b.joined])
        steps = recorder.steps[first : last + 1] if a.parent else ()
        lines = (lines_of(step.call.code)[step.line] for step in steps)
        if any(line.is_test or "extend" in line.attributes for line in lines):
            return False
    return one.taken[0].turn is other.taken[0].turn


def _first_pop(recorder: Recorder, frontier: Frontier) -> tuple[int, int]:
    """Its step, and its place on that line."""
    number = frontier.taken[0].chosen
    step = recorder.steps[number]
    uses = [*lines_of(step.call.code)[step.line].uses, frontier.name]
    return number, uses.index(frontier.name)
