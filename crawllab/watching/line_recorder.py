"""Turn what the tracer sees into steps, each with its line, its variables and its sentence."""

import inspect
import io
from types import CodeType, FrameType
from typing import Any, NamedTuple

from crawllab.pages import Node
from crawllab.trace import EventKind, Variable
from crawllab.trace.model import CALLS
from crawllab.watching.branches import Branch, branches
from crawllab.watching.objects import contents, is_a, is_container_class
from crawllab.watching.output import Output
from crawllab.watching.scopes import heap_names, visible_values
from crawllab.watching.student_code import instruction, is_student_file
from crawllab.watching.values import as_variable, describe_change, error_text, value_text

_RAISING = ("CALL", "PRECALL", "RAISE")  # instructions with which a student's own line raises
_MAX_CALLS_SHOWN = 6
_PAUSING = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Step(NamedTuple):
    """A line that ran, a visit or a refusal. Each becomes one event of the trace."""

    kind: EventKind
    node: Node | None  # None for a line
    detail: str | None
    code: CodeType | None  # the function that was running
    line: int  # in that function's file


class Return(NamedTuple):
    """A step at which a function returned something other than None."""

    step: int
    is_true: bool


class _Call(NamedTuple):
    """A running call, and how the record stood before it, in case it is stepped over."""

    frames_in_view: dict[CodeType, FrameType]  # the latest call of each running function
    is_first: bool  # of its function
    step_count: int
    variables: dict[str, Variable]
    stack: Variable | None
    printed_length: int
    was_recursive: bool


class LineRecorder:
    """Python tells of a line before it runs; a step is written once it has run."""

    def __init__(self, printed: io.StringIO) -> None:
        self.steps: list[Step] = []
        # By step, what changed there. None means that it went out of view.
        self.variable_changes: dict[int, dict[str, Variable | None]] = {}
        self.stack_changes: dict[int, Variable] = {}
        self.output = Output(printed)
        self.returns: list[Return] = []
        self.is_recursive = False

        self._functions: dict[CodeType, None] = {}
        self._recursive_functions: set[CodeType] = set()
        self._calls: list[_Call] = []  # one for each of `_frames`
        self._ids: dict[str, int] = {}  # of the variables' values
        self._frames: list[FrameType] = []
        self._pending_line = 0  # the line of the innermost frame that has no step yet
        self._variables: dict[str, Variable] = {}
        self._stack: Variable | None = None
        self._is_raising = False
        self._branches: dict[CodeType, dict[int, Branch]] = {}
        self._open_branch: dict[FrameType, Branch | None] = {}  # whose header each frame is in
        self._call_texts: dict[int, str] = {}  # by the frame's id, with the arguments as they came

    def observe(self, frame: FrameType, event: str, arg: Any) -> None:
        """Take one event of `sys.settrace`."""
        if event == "call":
            # Comprehensions, lambdas and `len` are part of the line that they stand on.
            if not self._frames or not frame.f_code.co_name.startswith(("<", "__")):
                self._on_call(frame)
        elif not self._frames or frame is not self._frames[-1]:
            return
        elif event == "line":
            self._on_line(frame)
        elif event == "exception":
            _, error, _ = arg
            self._on_exception(frame, error)
        else:
            self._on_return(frame, arg)

    def add(self, kind: EventKind, node: Node | None = None, detail: str | None = None) -> None:
        """Write a step on the line that is running."""
        if self._frames:
            frame = self._frames[-1]
            line = self._pending_line or frame.f_lineno
            self.steps.append(Step(kind, node, detail, frame.f_code, line))
        else:
            self.steps.append(Step(kind, node, detail, None, 0))

    def functions(self) -> list[CodeType]:
        """The code of each function that ran, in the order of their first calls."""
        return list(self._functions)

    def _on_call(self, frame: FrameType) -> None:
        code = frame.f_code
        callers = self._calls[-1].frames_in_view if self._calls else {}
        call = _Call(
            {other: callers[other] for other in callers if other is not code} | {code: frame},
            code not in self._functions,
            len(self.steps),
            self._variables,
            self._stack,
            self.output.length,
            self.is_recursive,
        )
        self._finish_line()
        if code in callers:
            self.is_recursive = True
            self._recursive_functions.add(code)
        self._functions[code] = None
        self._calls.append(call)
        self._frames.append(frame)
        is_resumed_generator = frame.f_trace is not None and id(frame) in self._call_texts
        if not is_resumed_generator:
            self._call_texts[id(frame)] = _call_text(frame)
            self._record_variables()
            self._record_stack()
            self._add_line(f"{self._call_texts[id(frame)]} begins.")

    def _on_line(self, frame: FrameType) -> None:
        if instruction(frame) == "RERAISE":
            # The end of a `finally` may bear the number of a line that did not run.
            self._open_branch[frame] = None
            return
        self._finish_line(self._branch_outcome(frame, frame.f_lineno))
        if frame.f_code not in self._branches:
            self._branches[frame.f_code] = branches(frame.f_code)
        self._open_branch[frame] = self._branches[frame.f_code].get(frame.f_lineno)
        self._pending_line = frame.f_lineno
        self._is_raising = False

    def _on_exception(self, frame: FrameType, error: BaseException) -> None:
        # `for`, `await` and `yield from` end on an exception that the student never sees.
        ends_iteration = isinstance(error, StopIteration | StopAsyncIteration)
        is_hidden = ends_iteration and not instruction(frame).startswith(_RAISING)
        branch = self._open_branch.get(frame)
        if not is_hidden or (branch and branch.condition):
            self._open_branch[frame] = None
        if not self._is_raising and not is_hidden and not isinstance(error, GeneratorExit):
            self._is_raising = True
            self._pending_line = frame.f_lineno
            self._finish_line(f"{error_text(error)}.")

    def _on_return(self, frame: FrameType, value: Any) -> None:
        """Python reports a return, a yield, an await and an uncaught exception all alike."""
        if not self._is_raising:
            self._finish_last_line(frame, value)
        self._open_branch.pop(frame, None)
        self._frames.pop()
        call = self._calls.pop()
        if self._frames and not self._is_raising:
            self._pending_line = self._frames[-1].f_lineno
            if self._is_routine(frame, call, value):
                self._step_over(call)
        else:
            self._pending_line = 0

    def _is_routine(self, frame: FrameType, call: _Call, value: Any) -> bool:
        """Would the lines of this finished call only bury the traversal?

        That holds of a container's methods. From its second call, it also holds of a helper that
        only looks something up, such as `get_neighbors`, and of one that a library calls.
        """
        code = frame.f_code
        if code.co_flags & _PAUSING or self.output.length != call.printed_length:
            return False
        owner = frame.f_locals.get("self")
        is_own_method = owner is self._frames[-1].f_locals.get("self")
        is_container_method = not is_own_method and _is_container(owner)
        if not is_container_method and (call.is_first or code in self._recursive_functions):
            return False
        visits = sum(step.kind != "line" for step in self.steps[call.step_count :])
        is_callback = frame.f_back and not is_student_file(frame.f_back.f_code.co_filename)
        if is_container_method or is_callback:
            return visits == 0
        return visits <= 1 and value is not None and self._look()[0] == call.variables

    def _step_over(self, call: _Call) -> None:
        """Make a finished call part of its caller's line."""
        fetches = [step for step in self.steps[call.step_count :] if step.kind != "line"]
        for number in range(call.step_count, len(self.steps)):
            self.variable_changes.pop(number, None)
            self.stack_changes.pop(number, None)
        while self.returns and self.returns[-1].step >= call.step_count:
            self.returns.pop()
        del self.steps[call.step_count :]
        self._variables, self._stack = call.variables, call.stack
        self.is_recursive = call.was_recursive
        for step in fetches:
            self.add(step.kind, step.node, step.detail)

    def _finish_last_line(self, frame: FrameType, value: Any) -> None:
        name = frame.f_code.co_name
        sentences = []
        if instruction(frame).startswith("RETURN"):
            sentences.append(self._branch_outcome(frame, None))
            if value is not None and self._pending_line:
                sentences.append(f"{name} returns {value_text(value)}.")
                self.returns.append(Return(len(self.steps), is_true=value is True))
        elif value is not None and frame.f_code.co_flags & inspect.CO_GENERATOR:
            sentences.append(f"{name} yields {value_text(value)}.")
        self._finish_line(*sentences)

    def _branch_outcome(self, frame: FrameType, next_line: int | None) -> str:
        branch = self._open_branch.get(frame)
        return branch.outcome(next_line) if branch else ""

    def _finish_line(self, *sentences: str) -> None:
        """Write the step of the line that has just run, if it has none yet."""
        if not self._pending_line:
            return
        opening = self._record_variables()
        if self._record_stack():
            # After a return, the caller's variables come back into view. They have not changed.
            opening = f"Back in {self._call_texts[id(self._frames[-1])]}."
        self._add_line(opening, *sentences)
        self._pending_line = 0

    def _add_line(self, *sentences: str) -> None:
        sentences += (self.output.record(len(self.steps)),)
        self.add("line", detail=" ".join(filter(None, sentences)) or None)

    def _look(self) -> tuple[dict[str, Variable], dict[str, Any]]:
        """The variables that are worth showing, and the values of all."""
        frames = list(self._calls[-1].frames_in_view.values())
        values = visible_values(frames)
        codes = [frame.f_code for frame in frames]
        heaps = {name for code in codes for name in heap_names(code, code.co_filename)}
        variables = {name: as_variable(value, name in heaps) for name, value in values.items()}
        return {name: variable for name, variable in variables.items() if variable}, values

    def _record_variables(self) -> str:
        """Note the variables that have changed since the last step, and say how."""
        before = self._variables
        now, values = self._look()
        changes = {
            name: now.get(name) for name in before | now if now.get(name) != before.get(name)
        }
        phrases = []
        for name, variable in changes.items():
            if variable:
                is_same_object = self._ids.get(name) == id(values[name])
                earlier = before.get(name) if is_same_object else None
                phrases.append(describe_change(name, variable, earlier))
        if changes:
            self.variable_changes[len(self.steps)] = changes
        self._variables = now
        self._ids = {name: id(values[name]) for name in now}
        return "; ".join(phrases) + "." if phrases else ""

    def _record_stack(self) -> bool:
        """Note the call stack if it has changed since the last step, and tell whether it has."""
        depth = len(self._frames)
        calls = [self._call_texts[id(frame)] for frame in self._frames[-_MAX_CALLS_SHOWN:]]
        if depth > _MAX_CALLS_SHOWN:
            calls.insert(0, "…")
        stack = Variable(CALLS, depth, tuple(calls))
        if stack == self._stack:
            return False
        self._stack = stack
        self.stack_changes[len(self.steps)] = stack
        return True


def _is_container(value: Any) -> bool:
    return is_container_class(type(value)) or contents(value) is not None


def _call_text(frame: FrameType) -> str:
    """A call with its plain arguments, as in "visit(B, 2)"."""
    code = frame.f_code
    arguments = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
    plain = [value_text(value) for value in arguments if is_a(value, (str, int, tuple))]
    return f"{code.co_name}({', '.join(plain)})"
