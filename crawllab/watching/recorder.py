"""Turn what the tracer sees into steps. Python tells of a line before it runs; a step is written
once it has run. Nothing here knows what a search is."""

from __future__ import annotations

import heapq
import inspect
import io
import queue
import sys
from dataclasses import dataclass, field
from itertools import product
from types import CodeType, FrameType
from typing import Any, NamedTuple

from crawllab.trace import Variable
from crawllab.watching.adjacency import GraphHistory
from crawllab.watching.branches import Branch, branches
from crawllab.watching.containers import Container, Moment, Ordered, Write, follow
from crawllab.watching.frozen import PLAIN, freeze, reference
from crawllab.watching.lines import WHOLE_FUNCTION, Line, lines_of
from crawllab.watching.objects import (
    LinkedItems,
    class_attributes,
    contents,
    fields,
    is_a,
    is_number,
    is_student_class,
)
from crawllab.watching.student_code import instruction
from crawllab.watching.values import error_text, plain_view, value_text

NEVER = sys.maxsize  # the step of what has not happened
Place = tuple[CodeType, int]  # a line of a function

_RAISING = ("CALL", "PRECALL", "RAISE")  # instructions with which a student's own line raises
_SPECIAL_METHODS_SHOWN = ("__init__", "__call__", "__iter__", "__next__")
_MAX_DOTS = 2  # as in self.problem.graph
_MAX_HANDED_ON = 30  # characters
_HEAP_FUNCTIONS = (heapq.heappush, heapq.heappop, heapq.heapify)
_HEAP_NAMES = {function.__name__ for function in _HEAP_FUNCTIONS}


@dataclass(eq=False, slots=True)
class Span:
    """The steps of one pass through a loop, or of one call."""

    place: Place  # the loop's first line; for a call, line 0
    outer: Span | None
    begin: int
    end: int = NEVER  # the step after its last


@dataclass(eq=False, slots=True)
class Call:
    span: Span
    caller: Call | None
    earlier: Call | None  # the running call of the same function, in a recursion
    arguments: dict[str, Any]
    new_arguments: dict[str, Any]  # frozen: those that are not the same as in `earlier`
    first_arguments: dict[str, Any]  # frozen, if this call begins a recursion
    text: str  # as in "visit(B, 2)"
    depth: int  # 0 for a script, and for the lambda that only holds the student's call
    result: Any = None
    # How it stands now.
    loops: list[Span] = field(default_factory=list)
    line: int = 0  # which is running, if it has no step yet
    branch: Branch | None = None  # whose header that line is in
    values: dict[str, Any] = field(default_factory=dict)
    views: dict[str, Variable] = field(default_factory=dict)
    containers: dict[str, Container] = field(default_factory=dict)
    inherited: dict[str, Container] = field(default_factory=dict)  # a caller's, still in view

    @property
    def code(self) -> CodeType:
        return self.span.place[0]


class Step(NamedTuple):
    call: Call
    span: Span  # the innermost
    line: int
    values: dict[str, Any]  # of the call's variables
    views: dict[str, Variable]
    written: dict[str, str]  # for a table, what to say in place of listing it all
    changes: bool  # a container or an attribute
    sentence: str
    printed: str
    enters: Call | None  # the line is not over, as it has made this call

    @property
    def place(self) -> Place:
        return self.call.code, self.line


class Recorder:
    def __init__(self, printed: io.StringIO) -> None:
        self.steps: list[Step] = []
        self.calls: list[Call] = []
        self.spans: dict[Place, list[Span]] = {}
        self.containers: list[Container] = []
        self.graphs = GraphHistory()
        self.attribute_writes: list[Write] = []  # the key is the object
        self.raised: list[int] = []  # the steps at which an exception began
        self.rivals: set[CodeType] = set()  # coroutines of which several have run at once

        self._printed = printed
        self._printed_length = 0
        self._running: list[tuple[FrameType, Call]] = []
        self._paused: dict[FrameType, Call] = {}  # generators and coroutines
        self._latest: dict[CodeType, Call | None] = {}  # each function's innermost running call
        self._by_id: dict[int, Container] = {}
        self._attributes: dict[tuple[int, str], Any] = {}
        self._branches: dict[CodeType, dict[int, Branch]] = {}
        self._is_raising = False
        self._special: FrameType | None = None  # such as `__lt__`, in the middle of a heap's pop

    def observe(self, frame: FrameType, event: str, arg: Any) -> None:
        """Take one event of `sys.settrace`."""
        if self._special:
            if event == "return" and frame is self._special:
                self._special = None
        elif event == "call":
            if not self._running or _is_shown(frame.f_code):
                self._on_call(frame)
            elif frame.f_code.co_name.endswith("__"):
                self._special = frame
        elif self._running and frame is self._running[-1][0]:
            call = self._running[-1][1]
            if event == "line":
                self._on_line(frame, call)
            elif event == "exception":
                self._on_exception(frame, call, arg[1])
            else:
                self._on_return(frame, call, arg)

    def functions(self) -> list[CodeType]:
        """The code of each function that ran, in the order of their first calls."""
        return list(self._latest)

    def _on_call(self, frame: FrameType) -> None:
        call = self._paused.pop(frame, None)
        is_new = call is None
        call = call or self._new_call(frame)
        if self._running:
            self._finish_line(*self._running[-1], enters=call)
        self._running.append((frame, call))
        self._latest[frame.f_code] = call
        if is_new:
            call.span.begin = len(self.steps)
            call.line = frame.f_lineno or 1
            if call.depth:
                mentions = lines_of(frame.f_code)[WHOLE_FUNCTION]
                self._finish_line(frame, call, f"{call.text} begins.", mentions)
            else:
                self._finish_line(frame, call, mentions=Line())

    def _new_call(self, frame: FrameType) -> Call:
        code, variables = frame.f_code, frame.f_locals
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = {name: variables.get(name) for name in names}
        caller = self._running[-1][1] if self._running else None
        earlier = self._latest.get(code)
        is_task = code.co_flags & inspect.CO_COROUTINE and code not in self.rivals
        if is_task and any(each.f_code is code for each in self._paused):
            self.rivals.add(code)
        new = {
            name: freeze(value)
            for name, value in arguments.items()
            if earlier and value is not earlier.arguments[name]
        }
        span = self._open((code, 0), _innermost(caller) if caller else None)
        text = _call_text(code, _telling(arguments, earlier))
        is_script = code.co_name == "<module>" or (code.co_name == "<lambda>" and not arguments)
        depth = caller.depth + 1 if caller else int(not is_script)
        begins = not earlier and code.co_name in lines_of(code)[WHOLE_FUNCTION].loaded
        first = {name: freeze(value) for name, value in arguments.items() if begins}
        call = Call(span, caller, earlier, arguments, new, first, text, depth)
        if caller and caller.depth:
            call.inherited = _still_in_view(caller, call)
        self.calls.append(call)
        return call

    def _open(self, place: Place, outer: Span | None) -> Span:
        span = Span(place, outer, len(self.steps))
        self.spans.setdefault(place, []).append(span)
        return span

    def _on_line(self, frame: FrameType, call: Call) -> None:
        code, number = frame.f_code, frame.f_lineno
        line = lines_of(code)[number]
        loops = line.loops
        if instruction(frame) == "RERAISE":
            call.branch = None  # the end of a `finally` may bear a line that did not run
            return
        if number == call.line and number not in loops:
            return  # another turn of a comprehension
        self._finish_line(frame, call, call.branch.outcome(number) if call.branch else "")
        going_on = [first for first in loops if first != number]
        while [span.place[1] for span in call.loops] != going_on[: len(call.loops)]:
            call.loops.pop().end = len(self.steps)
        for first in loops[len(call.loops) :]:
            call.loops.append(self._open((code, first), _innermost(call)))
        if code not in self._branches:
            self._branches[code] = branches(code)
        call.branch = self._branches[code].get(number)
        call.line = number
        self._is_raising = False
        if loops or call.depth:  # no search runs on a script's own lines outside its loops
            self._note_graphs(call, line)

    def _note_graphs(self, call: Call, line: Line) -> None:
        for name, container in call.containers.items():
            if name.rpartition(".")[2] in line.loaded:
                self.graphs.note(container, (call.code, call.line), len(self.steps))

    def _on_exception(self, frame: FrameType, call: Call, error: BaseException) -> None:
        # `for`, `await` and `yield from` end on an exception that the student never sees.
        ends_iteration = isinstance(error, StopIteration | StopAsyncIteration)
        is_hidden = ends_iteration and not instruction(frame).startswith(_RAISING)
        if not is_hidden or (call.branch and call.branch.condition):
            call.branch = None
        if not self._is_raising and not is_hidden and not isinstance(error, GeneratorExit):
            self._is_raising = True
            self.raised.append(len(self.steps))
            call.line = frame.f_lineno
            self._finish_line(frame, call, f"{error_text(error)}.")

    def _on_return(self, frame: FrameType, call: Call, value: Any) -> None:
        """Python reports a return, a yield, an await and an uncaught exception all alike."""
        name = call.code.co_name
        is_over = self._is_raising or instruction(frame).startswith("RETURN")
        sentence = call.branch.outcome(None) if call.branch and is_over else ""
        if value is not None and is_over and call.depth:
            sentence += f" {name} returns {value_text(value)}."
        elif value is not None and call.code.co_flags & inspect.CO_GENERATOR:
            sentence += f" {name} yields {value_text(value)}."
        if not self._is_raising:
            self._finish_line(frame, call, sentence.strip())
        if is_over:
            call.result = value
            for span in (call.span, *call.loops):
                span.end = len(self.steps)
        else:
            self._paused[frame] = call
        self._running.pop()
        self._latest[call.code] = call.earlier
        if self._running and not self._is_raising:
            outer_frame, outer = self._running[-1]
            outer.line = outer_frame.f_lineno
            # The call may have changed a global or nonlocal number.
            values = _mentioned(outer_frame, lines_of(outer.code)[WHOLE_FUNCTION])
            plain = {name: value for name, value in values.items() if type(value) in PLAIN}
            current = {name: view for name in plain if (view := plain_view(plain[name]))}
            outer.views = {name: current.get(name, view) for name, view in outer.views.items()}

    def _finish_line(
        self,
        frame: FrameType,
        call: Call,
        sentence: str = "",
        mentions: Line | None = None,
        enters: Call | None = None,
    ) -> None:
        """Write the step of the line that has just run, if it has none yet."""
        if not call.line:
            return
        line = mentions or lines_of(call.code)[call.line]
        if enters and "sort" in line.attributes:
            line = Line()  # a list looks empty while it is sorted
        moment = Moment(len(self.steps), line, _mentioned(frame, line))
        changes = False
        containers = self._containers_of(call, moment)
        for container in dict.fromkeys(containers.values()):
            container.update(moment)
            changes |= container.changed == moment.step and len(container.used) > 1
        if not mentions:
            _relate(call, moment, containers)
            changes |= self._note_attributes(moment)
        written = _show(call, moment, containers)
        self._printed.seek(self._printed_length)
        printed = self._printed.read()
        self._printed_length += len(printed)
        facts = (call.values, call.views, written, changes, sentence, printed, enters)
        self.steps.append(Step(call, _innermost(call), call.line, *facts))
        call.line = 0

    def _containers_of(self, call: Call, moment: Moment) -> dict[str, Container]:
        held = {}
        for name, value in moment.values.items():
            if type(value) not in PLAIN and (live := contents(value)) is not None:
                held[name] = live
        containers: dict[str, Container] = {}
        for name, live in reversed(held.items()):  # so that `self.queue` names it, and not `self`
            container = self._by_id.get(_identity(live))
            if container is None:
                container = self._successor(call, moment, name, held) or self._new(live, name)
                self._by_id[_identity(live)] = container
            container.live = live
            container.is_heap |= is_a(moment.values[name], queue.PriorityQueue)
            container.is_stack |= is_a(moment.values[name], queue.LifoQueue)
            containers = {name: container, **containers}
        if _uses_heapq(moment):
            for container in containers.values():
                if isinstance(container, Ordered):
                    container.is_heap = True
                    break
        return containers

    def _new(self, live: Any, name: str) -> Container:
        self.containers.append(follow(live, name, len(self.steps)))
        return self.containers[-1]

    def _successor(
        self, call: Call, moment: Moment, name: str, held: dict[str, Any]
    ) -> Container | None:
        """After `queue = queue[1:]`, the new list carries on the story of the old one."""
        old = call.containers.get(name)
        last_name = name.rpartition(".")[2]
        if old is None or last_name not in moment.line.updated:
            return None
        if type(old.live) is not type(held[name]) or any(old.live is x for x in held.values()):
            return None
        del self._by_id[_identity(old.live)]
        return old

    def _note_attributes(self, moment: Moment) -> bool:
        """Note the numbers that the line gives to objects, as in `node.cost = 7`."""
        if "STORE_ATTR" not in moment.line.operations:
            return False
        for name, new in moment.values.items():
            owner_name, _, attribute = name.rpartition(".")
            if owner_name and attribute in moment.line.assigned and is_number(new):
                owner = reference(moment.values[owner_name])
                old = self._attributes.get((owner.identity, attribute))
                self._attributes[owner.identity, attribute] = new
                self.attribute_writes.append(Write(moment.step, owner, old, new))
        return True


def _still_in_view(caller: Call, call: Call) -> dict[str, Container]:
    """The caller's containers, unless a name means something else in the call."""
    taken = set(call.code.co_varnames)
    if "self" not in call.arguments or call.arguments["self"] is caller.arguments.get("self"):
        taken.discard("self")
    return {
        name: container
        for name, container in (caller.inherited | caller.containers).items()
        if name != "self" and name.partition(".")[0] not in taken
        if name in caller.views
    }


def _is_shown(code: CodeType) -> bool:
    """Comprehensions, lambdas, classes and `len` are part of the line that they stand on."""
    if code.co_qualname.startswith("__create_fn__"):  # what a dataclass writes for itself
        return False
    if code.co_name.endswith((">", "__")):
        prints_a_tree = code.co_name in ("__str__", "__repr__") and code.co_name in code.co_names
        return prints_a_tree or code.co_name in _SPECIAL_METHODS_SHOWN
    return bool(code.co_flags & inspect.CO_OPTIMIZED)


def _innermost(call: Call) -> Span:
    return call.loops[-1] if call.loops else call.span


def _identity(live: Any) -> int:
    return id(live.holder if type(live) is LinkedItems else live)


def _telling(arguments: dict[str, Any], earlier: Call | None) -> dict[str, Any]:
    """A large object that a recursion only hands on, such as its problem, would hide the others."""
    return {
        name: value
        for name, value in arguments.items()
        if not (earlier and value is earlier.arguments[name] and is_student_class(type(value)))
        or len(value_text(value, 1)) <= _MAX_HANDED_ON
    }


def _call_text(code: CodeType, arguments: dict[str, Any]) -> str:
    """With what tells the calls of a recursion apart: its plain arguments, its lists or `self`."""
    name, mentions = code.co_name, lines_of(code)[WHOLE_FUNCTION]
    given = [value for key, value in arguments.items() if key != "self"]
    shown = list(filter(_names_a_call, given))
    if given and given[0] is None:  # later ones are mostly defaults
        shown.insert(0, None)
    calls_others = name in mentions.attributes and f"self.{name}" not in mentions.uses
    if calls_others and _names_a_call(arguments.get("self")):
        name = f"{value_text(arguments['self'], 1)}.{name}"  # as in `self.left.insert(key)`
    elif name in mentions.loaded and not shown:
        shown = given[:1]
    return f"{name}({', '.join(value_text(each, 1) for each in shown)})"


def _names_a_call(argument: Any) -> bool:
    return is_a(argument, (str, int, tuple)) or (
        contents(argument) is None and argument is not None and plain_view(argument) is not None
    )


def _uses_heapq(moment: Moment) -> bool:
    if not _HEAP_NAMES.isdisjoint(moment.line.attributes):
        return True
    return any(value is each for value in moment.values.values() for each in _HEAP_FUNCTIONS)


def _mentioned(frame: FrameType, line: Line) -> dict[str, Any]:
    """The values of a line's variables, and of their attributes that it names."""
    own, shared = frame.f_locals, frame.f_globals
    values = {}
    for name in line.variables:
        if name in own:
            values[name] = own[name]
        elif name in shared and name not in frame.f_code.co_varnames:
            values[name] = shared[name]
    function = lines_of(frame.f_code)[WHOLE_FUNCTION]
    for name in () if "pop" in function.attributes else function.level_lists:  # or it is a stack
        if type(levels := values.get(name)) is list and levels:
            values[f"{name}[-1]"] = levels[-1]
            if name in line.level_lists:  # the loop reads the level, and not the list of them
                del values[name]
    owners = dict(values) if line.attributes else {}
    for _ in range(_MAX_DOTS):
        found = {}
        for name, owner in owners.items():
            if is_student_class(type(owner)):
                held = class_attributes(type(owner)) | fields(owner)
                named = [each for each in held if each in line.attributes]
                found.update({f"{name}.{each}": held[each] for each in named})
        values.update(found)
        owners = found
    return values


def _relate(call: Call, moment: Moment, containers: dict[str, Container]) -> None:
    """Note which items a line has copied from one container to another, or read into variables."""
    line = moment.line
    assigned = [
        moment.values[name]
        for name in line.variables
        if name in line.assigned and name in moment.values
    ]
    for name, container in containers.items():
        if container.changed != moment.step:
            if assigned and line.loops and name not in line.assigned:
                container.read(moment, assigned, (call.code, call.line))
        elif container.batches and container.batches[-1].step == moment.step:
            batch = container.batches[-1]
            for other in containers.values():
                if other is not container and other.size == len(batch.items):
                    batch.origins.update((id(item), ticket) for ticket, item in other.held())


def _show(call: Call, moment: Moment, containers: dict[str, Container]) -> dict[str, str]:
    """Bring the call's variables up to date, and say which entries of tables were written."""
    call.values = call.values | moment.values
    # A container may have changed under another name.
    in_view = call.inherited | {n: each for n, each in call.containers.items() if n in call.views}
    if "STORE_SUBSCR" in moment.line.operations:
        for each, other in product(in_view.values(), containers.values()):
            each.notice_write_to(other)
    call.views = views = call.views | {name: each.view() for name, each in in_view.items()}
    written = {}
    for name, value in moment.values.items():
        container = containers.get(name)
        call.containers.pop(name, None)
        call.inherited.pop(name, None)
        if container:
            call.containers[name] = container
        is_pythons_own = name.endswith("__")  # such as __name__ and __doc__
        if name == "self" or is_pythons_own or ("." in name and name.rpartition(".")[0] != "self"):
            continue
        if view := container.view() if container else plain_view(value):
            views[name] = view
        else:
            views.pop(name, None)
        if container and container.writes and container.writes[-1].step == moment.step:
            _, key, _, new = container.writes[-1]
            is_cell = isinstance(container, Ordered) and type(key) is tuple
            place = f"{key[0]}][{key[1]}" if is_cell else value_text(getattr(key, "source", key), 1)
            written[name] = f"{name}[{place}] is now {value_text(new, 1)}"
            if is_cell and [each.step for each in container.writes[-2:]] == [moment.step] * 2:
                written[name] = f"Several cells of {name} change at once"  # as shared rows do
    return written
