"""Backtracking makes each choice on one shared board, so no argument tells its calls apart.

Each call is then a node of its own. It is named by the line that made the choice: after
`board[row] = col`, that is the row and the column.
"""

from crawllab.watching.fitting import Fit
from crawllab.watching.frontier import Frontier, Waiting
from crawllab.watching.frozen import PLAIN, Record
from crawllab.watching.lines import lines_of
from crawllab.watching.recorder import Place, Recorder, Step
from crawllab.watching.worlds import World, names_of

START = "start"


def tree_of_choices(recorder: Recorder, frontier: Frontier) -> Fit | None:
    """None unless each call is made in a loop, after a write by one and the same line."""
    children = [entry for entry in frontier.entries if entry.parent]
    if frontier.manner != "called" or not children:
        return None
    choices = {entry: _choices_before(recorder, entry) for entry in children}
    first = choices[children[0]]
    lines = [line for line in first if all(line in each for each in choices.values())]
    if not lines:
        return None
    # A table of flags tells fewer choices apart than the board does.
    labels = [_labels([choices[entry][line] for entry in children]) for line in lines]
    best = dict(zip(children, max(labels, key=lambda each: len(set(each))), strict=True))
    values = {e: Record(id(e), None, {"choice": best.get(e, START)}) for e in frontier.entries}
    parents = {entry: entry.parent for entry in frontier.entries}
    return Fit((), values, parents, World(names_of(list(values.values()))))


def _labels(choices: list[list[str]]) -> list[str]:
    """A part that never changes, such as the size of the board, is left out."""
    columns = list(zip(*choices, strict=False))
    changing = [column for column in columns if len(set(column)) > 1]
    return [", ".join(parts) for parts in zip(*changing or columns, strict=True)]


def _choices_before(recorder: Recorder, entry: Waiting) -> dict[Place, list[str]]:
    """What each line wrote, in the pass of the loop that made this call."""
    span = recorder.steps[entry.joined].span
    steps = recorder.steps[span.begin : entry.joined] if span.place[1] else []
    return {step.place: parts for step in steps if (parts := _written(step))}


def _written(step: Step) -> list[str]:
    """The place, and then the value. Python works out the value first, so it is moved back."""
    line = lines_of(step.call.code)[step.line]
    if "STORE_SUBSCR" not in line.operations and "append" not in line.attributes:
        return []
    boards = [place for place, use in enumerate(line.uses) if use in step.call.containers]
    if not boards:
        return []
    uses = dict.fromkeys(line.uses[boards[-1] :] + line.uses[: boards[-1]])
    values = [step.values[use] for use in uses if use in step.values]
    return [str(value) for value in values if type(value) in PLAIN]
