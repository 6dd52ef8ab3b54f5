"""Call a student's code, count its lines, and stop it if it never ends.

It runs in the caller's thread. A debugger's tracer is set aside meanwhile, and then put back.
"""

import asyncio
import inspect
import io
import queue
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from itertools import islice
from types import FrameType
from typing import Any, Literal, NoReturn, Self

from crawllab.watching.lines import spins
from crawllab.watching.student_code import instruction, is_library_use, is_student_file

StopReason = Literal[
    "",  # it was not stopped
    "lines",  # it ran too many lines
    "pages",  # it asked for too many pages
    "memory",  # one of its lists grew too long
    "queue",  # it called get() on an empty queue
    "waiting",  # it slept or waited for too long
    "interrupted",
]
Tracer = Callable[[FrameType, str, Any], Any]

MAX_CALL_DEPTH = 3000  # however high the recursion limit has been set
MAX_LIST_LENGTH = 2**21
MAX_YIELDED_ITEMS = 100_000
_TRACER_CALL_DEPTH = 40  # nested calls that the tracer and its observer may need
_LINES_PER_MEMORY_CHECK = 7  # a prime, so that it does not always fall on one line of a loop
_EVENTS_PER_PROGRESS = 2000  # a loop that mostly sleeps runs a few lines, but is still waiting
_TICK_SECONDS = 0.1
_LEAVING_WITH = ("PUSH_EXC_INFO", "WITH_EXCEPT_START")  # instructions that lead to `__exit__`


class LimitedCall:
    """One call of a student's code. Its outcome is in `value`, `error` and `stopped`."""

    def __init__(self, max_lines: int, idle_seconds: float | None = 3) -> None:
        self.max_lines = max_lines
        self.idle_seconds = idle_seconds  # the limit for code that waits, and so runs no lines
        self.observer: Tracer | None = None  # is shown each event in the student's code
        self.progress: Callable[[], int] = lambda: 0  # while this grows, the code is not idle
        self.at_limit: Callable[[], None] = lambda: self.stop("lines")  # it may allow more lines

        self.value: Any = None
        self.error: BaseException | None = None
        self.stopped: StopReason = ""
        self.lines = 0
        self.printed = io.StringIO()
        self.modules: set[str] = set()  # the libraries that it called into
        self.has_threads = False  # the student's code has also run in another thread
        self.is_over = False  # it has been stopped or has returned, so none of its lines may run

        self._threads = threading.active_count()
        self._caller = threading.get_ident()
        self._afterwards = ExitStack()  # puts back what was changed for the call
        self._depth = 0
        self._event_count = 0
        self._last_offset = -1
        self._ignored_files: set[str] = set()  # of libraries that are in `modules` already

    def run(self, function: Callable[..., Any], *args: Any) -> Self:
        """Call `function`. If it gives a generator, run that too, into a list."""
        with self._afterwards as afterwards:
            afterwards.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            afterwards.callback(sys.settrace, sys.gettrace())
            afterwards.callback(threading.settrace, threading.gettrace())
            threading.settrace(self._notice_thread)
            afterwards.enter_context(redirect_stdout(self.printed))
            afterwards.enter_context(self._alarm())
            try:
                sys.settrace(self._trace)
                self.value = _finished(function(*args))
            except KeyboardInterrupt:
                self._mark_stopped("interrupted")
            except BaseException as error:
                self.error = None if self.stopped else error
            self.is_over = True
        return self

    def stop(self, reason: StopReason) -> NoReturn:
        """Stop the code, from inside something that it has called."""
        self._mark_stopped(reason)
        raise SystemExit  # which `except Exception` misses, and a thread ends quietly on

    def stop_if_over(self) -> None:
        """The caller itself may still read a result that holds our graph."""
        if self.is_over and (self.stopped or threading.get_ident() != self._caller):
            raise SystemExit

    def allow_lines(self, count: int) -> None:
        """Let the code run so many lines from now on."""
        self.max_lines = self.lines + count

    def _mark_stopped(self, reason: StopReason) -> None:
        if not self.is_over:
            self.stopped = reason
            self.is_over = True

    @contextmanager
    def _alarm(self) -> Iterator[None]:
        """Only a signal can end a wait. Windows and browsers have none, so there it goes on."""
        limit = self.idle_seconds
        is_main = threading.current_thread() is threading.main_thread()
        if limit is None or not is_main or sys.platform in ("win32", "emscripten"):
            yield
            return
        last_progress = (0, 0)
        idle = 0.0  # counted in ticks, not by a clock, so a busy machine may take longer

        def tick(*_: object) -> None:
            nonlocal last_progress, idle
            progress = (self._event_count // _EVENTS_PER_PROGRESS, self.progress())
            idle = idle + _TICK_SECONDS if progress == last_progress else 0
            last_progress = progress
            if idle >= limit and not self.is_over:
                self.stop("waiting")

        handler = signal.signal(signal.SIGALRM, tick)
        timer = signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)

    def _trace(self, frame: FrameType, event: str, arg: Any) -> Tracer | None:
        """See `sys.settrace`."""
        filename = frame.f_code.co_filename
        if filename == __file__:
            return None
        self._event_count += 1
        if filename in self._ignored_files:
            return None
        try:
            if event == "call" and not is_student_file(filename):
                self._notice_library_call(frame)
                return None
            if event == "exception" and arg[0] is KeyboardInterrupt:
                self._mark_stopped("interrupted")
            if self.is_over:
                _unwind(frame, event)
            elif event != "opcode":
                self._count(frame, event, arg)
            elif frame.f_lasti == self._last_offset:
                self._count(frame, "line", arg)
            else:
                self._last_offset = frame.f_lasti
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                self._mark_stopped("interrupted")
            frame.f_trace = _TracerRestorer(frame, self._trace)
            raise
        return self._trace

    def _count(self, frame: FrameType, event: str, arg: Any) -> None:
        """Show an event to the observer, and stop the code if it has passed a limit."""
        if event == "call":
            if self._depth >= MAX_CALL_DEPTH:
                raise RecursionError("maximum recursion depth exceeded")
            _require_stack_room(_TRACER_CALL_DEPTH)
            self._depth += 1
            frame.f_trace_opcodes = spins(frame.f_code)
        elif event == "return":
            self._depth -= 1
        if self.observer:
            self.observer(frame, event, arg)
        if event == "line":
            self.lines += 1
            if self.lines > self.max_lines:
                self.at_limit()
            # A list that doubles on every turn fills the memory long before the lines run out.
            if self.lines % _LINES_PER_MEMORY_CHECK == 0 and _has_huge_list(frame):
                self.stop("memory")

    def _notice_thread(self, frame: FrameType, *_: Any) -> None:
        """A library may start threads for itself, as a progress bar does. Those do not count."""
        filename = frame.f_code.co_filename
        if is_student_file(filename) and filename != "<string>":  # a dataclass's methods are there
            self.has_threads = True
            sys.settrace(None)

    def _notice_library_call(self, frame: FrameType) -> None:
        if is_library_use(frame):
            module = frame.f_globals.get("__name__", "")
            self.modules.add(module)
            if module == asyncio.Runner.__module__ and threading.get_ident() == self._caller:
                _set_event_loop_aside(self._afterwards)
            if module != queue.__name__:
                self._ignored_files.add(frame.f_code.co_filename)
        if _waits_on_empty_queue(frame) and threading.active_count() <= self._threads:
            self.stop("queue")  # nobody is left to put anything in


class _TracerRestorer:
    """Python drops a tracer that raises. Dropping this puts it back, to outlast `except:`."""

    def __init__(self, frame: FrameType, tracer: Tracer) -> None:
        self.frame = frame
        self.tracer = tracer

    def __call__(self, *_: Any) -> None:
        pass

    def __del__(self) -> None:
        sys.settrace(self.tracer)
        self.frame.f_trace = self.tracer


def _unwind(frame: FrameType, event: str) -> None:
    """Let no more code run, but let `with` release its locks and close its files."""
    if event in ("line", "opcode") and instruction(frame) not in _LEAVING_WITH:
        frame.f_trace_opcodes = False
        if isinstance(sys.exception(), GeneratorExit):
            raise GeneratorExit  # Python complains of any other from a closing generator
        raise SystemExit


def _finished(value: Any) -> Any:
    if inspect.iscoroutine(value):  # the tracer sees the runner, and sets a notebook's loop aside
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            value = runner.run(value)
    return list(islice(value, MAX_YIELDED_ITEMS)) if isinstance(value, Iterator) else value


def _set_event_loop_aside(afterwards: ExitStack) -> None:
    """A notebook's cell is itself a task of an event loop, in which `asyncio.run` is an error."""
    if loop := asyncio._get_running_loop():
        if task := asyncio.current_task():
            asyncio._leave_task(loop, task)
            afterwards.callback(asyncio._enter_task, loop, task)
        asyncio._set_running_loop(None)
        afterwards.callback(asyncio._set_running_loop, loop)
        afterwards.callback(asyncio.set_event_loop, loop)


def _waits_on_empty_queue(frame: FrameType) -> bool:
    if frame.f_code is not queue.Queue.get.__code__:
        return False
    arguments = frame.f_locals
    return bool(arguments["block"] and arguments["timeout"] is None and arguments["self"].empty())


def _has_huge_list(frame: FrameType) -> bool:
    values = frame.f_locals.values()
    return any(type(value) in (list, deque) and len(value) > MAX_LIST_LENGTH for value in values)


def _require_stack_room(calls: int) -> None:
    """Raise RecursionError here, while the tracer still has room to work, and not later."""
    if calls > 0:
        _require_stack_room(calls - 1)
