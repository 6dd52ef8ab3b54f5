"""Backtracking makes each choice on one shared board, so no argument tells its calls apart.

Each call is then a node of its own. It is named by what was written just before it: after
`board[row] = col`, that is the row and the column.
"""

from typing import Any

from crawllab.watching.fitting import Fit
from crawllab.watching.frontier import Frontier, Waiting
from crawllab.watching.frozen import Record
from crawllab.watching.lines import lines_of
from crawllab.watching.objects import is_a
from crawllab.watching.recorder import Place, Recorder, Step
from crawllab.watching.values import value_text
from crawllab.watching.worlds import World, names_of

Choice = tuple[Any, ...]  # a place on the board, and its new value

START = "start"
_BUDGET = 200  # enough to place eight queens; each choice may take a thousand lines to test


def tree_of_choices(recorder: Recorder, frontier: Frontier) -> Fit | None:
    """None unless each call is made in a loop, after a write by one and the same line."""
    children = [entry for entry in frontier.entries if entry.parent]
    if frontier.manner != "called" or not children:
        return None
    changes = _changes(recorder)
    choices = [_choices_before(recorder, entry, changes) for entry in children]
    lines = [line for line in choices[0] if all(line in each for each in choices)]
    if not lines:
        return None
    # A helper that tests the choice may count or log. The one that makes it is called last.
    own = recorder.steps[children[0].joined].call.code
    writer = own if any(code is own for code, _ in lines) else lines[-1][0]
    lines = [line for line in lines if line[0] is writer]
    # Of the tables, the board tells the most choices apart. Of sets and flags, the first has the
    # choice itself, and later ones its diagonals.
    tables = [line for line in lines if sum(type(x) is not bool for x in choices[0][line]) > 1]
    labels = [_labels([each[line] for each in choices]) for line in tables or lines[:1]]
    best = dict(zip(children, max(labels, key=lambda each: len(set(each))), strict=True))
    values = {e: Record(id(e), None, {"choice": best.get(e, START)}) for e in frontier.entries}
    parents = {entry: entry.parent for entry in frontier.entries}
    return Fit((), values, parents, World(names_of(list(values.values())), budget=_BUDGET))


def _changes(recorder: Recorder) -> dict[int, Choice]:
    """What each step added to a container, or wrote into one."""
    changes: dict[int, Choice] = {}
    for container in recorder.containers:
        for batch in container.batches:
            if batch.step > container.used[0] and len(batch.items) == 1:
                changes[batch.step] = tuple(batch.items)
        for step, key, _, new in container.writes:
            changes[step] = (*key, new) if type(key) is tuple else (key, new)
    return changes


def _choices_before(
    recorder: Recorder, entry: Waiting, changes: dict[int, Choice]
) -> dict[Place, Choice]:
    """What each line wrote in this pass of the loop, since any earlier call of the function.

    The line may be in a helper, such as `place_queen`.
    """
    calling = recorder.steps[entry.joined]
    choices: dict[Place, Choice] = {}
    for number in range(calling.span.begin, entry.joined) if calling.span.place[1] else ():
        step = recorder.steps[number]
        if step.call.code is calling.call.code and step.call is not calling.call:
            choices.clear()
        elif choice := changes.get(number) or _rewrite(step):
            choices[step.place] = choice
    return choices


def _rewrite(step: Step) -> Choice | None:
    """`board[row] = col` changes nothing if the same column was tried there before."""
    line = lines_of(step.call.code)[step.line]
    uses = [use for use in line.uses if use != "self"]
    if "STORE_SUBSCR" not in line.operations or len(uses) != 3:
        return None
    value, board, place = map(step.values.get, uses)
    return (place, value) if is_a(value, int) and is_a(board, list) and is_a(place, int) else None


def _labels(choices: list[Choice]) -> list[str]:
    """A part that never changes, such as the "Q" of each queen, is left out."""
    columns = [list(map(value_text, column)) for column in zip(*choices, strict=False)]
    changing = [column for column in columns if len(set(column)) > 1]
    return [", ".join(parts) for parts in zip(*changing or columns, strict=True)]
