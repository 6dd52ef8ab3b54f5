"""Choose the steps that are worth showing, and give each its sentence and its variables."""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby
from types import CodeType

from crawllab.trace import Variable
from crawllab.trace.model import CALLS, FLAGS, GAP, OUTPUT
from crawllab.view.labels import without_origins
from crawllab.watching.frontier import Waiting
from crawllab.watching.objects import contents
from crawllab.watching.recorder import NEVER, Call, Recorder, Step

# The player shows these as more variables. No Python name has a space.
STACK_TITLE = "call stack"
OUTPUT_TITLE = "printed so far"

_QUIET_ENDS = (400, 100)  # the steps kept of a long stretch in which no search moves
_MAX_CALLS_SHOWN = 6
_MAX_LISTED_LENGTH = 50  # characters; a sentence gives only the size of a longer container
_MAX_SAID = 100  # characters of output in a sentence
_MAX_KEPT = 1000  # characters from the end of the output
_MAX_LINES = 14
_MAX_LINE_LENGTH = 60


def shown_steps(
    recorder: Recorder, entries: Iterable[Waiting], moves: Container[int], end: int
) -> dict[int, bool]:
    """With each, whether many before it are left out. At `moves`, the search does something."""
    skipped = _stepped_over(recorder, list(entries))
    shown = []
    is_due = False  # a move in a skipped step is shown with the next
    for number, step in enumerate(recorder.steps[:end]):
        is_due |= number in moves
        if step.call not in skipped and step.enters not in skipped:
            previous = recorder.steps[number - 1]
            if is_due or not _is_definition(step, previous):
                shown.append((number, is_due))
                is_due = False
    front, back = _QUIET_ENDS
    kept: dict[int, bool] = {}
    for has_move, group in groupby(shown, key=lambda pair: pair[1]):
        numbers = [number for number, _ in group]
        if not has_move and len(numbers) > front + back:
            numbers[front:-back] = []
            kept.update({number: number == numbers[front] for number in numbers})
        else:
            kept.update(dict.fromkeys(numbers, False))
    return kept or dict.fromkeys(range(end)[-1:], False)


def _is_definition(step: Step, previous: Step) -> bool:
    """Is it a line of a script that shows nothing, as `import` and `def` do?"""
    is_top = step.span.outer is None and not step.call.depth
    is_silent = not (step.sentence or step.printed or step.enters or step.changes)
    return is_top and is_silent and (step.views == previous.views or not step.views)


def _stepped_over(recorder: Recorder, entries: list[Waiting]) -> set[Call]:
    """The calls that would only bury the search: a container's methods and, from its second call,
    a helper that does not push. A call that prints or raises is always shown."""
    if not entries:
        return set()
    steps = recorder.steps
    needed = [step.call for step in steps if step.printed]
    needed += [steps[number].call for number in recorder.raised]
    needed += [steps[each.turn.begin].call for each in entries if each.turn]
    for entry in entries:
        if entry.parent and entry.joined < len(steps):
            call = steps[entry.joined].call
            while call.caller and _is_container_method(call):
                call = call.caller
            needed.append(call)
    shown: set[Call] = set()
    for each in needed:
        outer: Call | None = each
        while outer and outer not in shown:
            shown.add(outer)
            outer = outer.caller
    skipped: set[Call] = set()
    met: set[CodeType] = set()
    for call in recorder.calls:
        is_routine = call.code in met or _is_container_method(call)
        if call not in shown and call.span.end != NEVER and (is_routine or call.caller in skipped):
            skipped.add(call)
        else:
            met.add(call.code)
    return skipped


def _is_container_method(call: Call) -> bool:
    return "self" in call.arguments and contents(call.arguments["self"]) is not None


class Narrator:
    """Give it the shown steps in their order. `hidden` variables are in the picture already."""

    def __init__(self, hidden: Container[str], shows_calls: bool) -> None:
        self._hidden = hidden
        self._shows_calls = shows_calls
        self._variables: dict[str, Variable] = {}
        self._last_views: dict[Call, dict[str, Variable]] = {}
        self._previous: Step | None = None
        self._printed = ""
        self._finished_lines = 0
        self._output: Variable | None = None

    def tell(
        self, step: Step, printed: str, is_after_gap: bool
    ) -> tuple[str, dict[str, Variable | None]]:
        """The step's sentence, and the variables that change with it."""
        views = {name: view for name, view in step.views.items() if name not in self._hidden}
        parts = []
        if is_after_gap:
            parts.append("Many lines later:")
        if self._previous and self._previous.call.depth > step.call.depth:
            name = step.call.text if step.call.depth else "the script"
            parts.append(f"Back in {name}.")
        if step.call in self._last_views and (news := "; ".join(self._news(step, views))):
            parts.append(f"{news}.")
        parts.append(step.sentence)
        if step.enters and not any(parts):
            parts.append(f"This line calls {step.enters.code.co_name}.")
        if printed:
            self._print(printed)
            parts.append(printed.strip() and f"It prints: {printed.strip()[:_MAX_SAID]}")

        now = dict(views)
        if self._shows_calls:
            now[STACK_TITLE] = _call_stack(step.call)
        if self._output:
            now[OUTPUT_TITLE] = self._output
        before, self._variables = self._variables, now
        self._last_views[step.call] = views
        self._previous = step
        changes = {n: now.get(n) for n in before | now if now.get(n) != before.get(n)}
        return " ".join(filter(None, parts)), changes

    def _news(self, step: Step, views: dict[str, Variable]) -> Iterator[str]:
        yield from step.written.values()
        last = self._last_views[step.call]
        for name, view in views.items():
            if name in step.written or view in (last.get(name), self._variables.get(name)):
                continue
            if view.kind == FLAGS:
                yield f"{name} is now True at {', '.join(view.items) or 'no place'}"
            elif view.kind and sum(map(len, view.items)) >= _MAX_LISTED_LENGTH:
                yield f"{name} now holds {view.size:,}"
            else:
                yield f"{name} is now {', '.join(view.items) or 'empty'}"

    def _print(self, new: str) -> None:
        self._printed = (self._printed + new)[-_MAX_KEPT:]
        self._finished_lines += new.count("\n")
        if new.strip():
            lines = self._printed.removesuffix("\n").split("\n")[-_MAX_LINES:]
            count = self._finished_lines + (0 if new.endswith("\n") else 1)
            texts = [_end_of(line) for line in lines]
            if count > len(texts):
                texts.insert(0, GAP)
            self._output = Variable(OUTPUT, count, tuple(texts))


def _call_stack(call: Call | None) -> Variable:
    """The latest call is first, as it is the next to leave."""
    texts: list[str] = []
    depth = call.depth if call else 0
    while call and call.depth and len(texts) < _MAX_CALLS_SHOWN:
        texts.append(call.text)
        call = call.caller
    return Variable(CALLS, depth, (*texts, GAP) if depth > len(texts) else tuple(texts))


def _end_of(line: str) -> str:
    """With `end=" "` one line grows, and only its end is new."""
    line = without_origins(line, _MAX_KEPT)
    return line if len(line) <= _MAX_LINE_LENGTH else GAP + line[1 - _MAX_LINE_LENGTH :]
