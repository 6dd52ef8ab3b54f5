"""Runs in the student's kernel: turns an exception into a reply that the student may read."""

import linecache
import re
import traceback
from dataclasses import replace
from types import FrameType
from typing import Any

from crawllab.exercises import NOT_ATTEMPTED, RAISE_LEFT_IN, CheckFailed, stub_of
from crawllab.grading.messages import Picture, Reply
from crawllab.runs import Counterexample, Run
from crawllab.trace import to_json

WRONG = "Wrong answer"  # when no mistake is singled out
WRITE_IT = "Write your answer where it says YOUR CODE HERE."
MASTER_FILE_PREFIX = "<master"  # of the file name under which a master's step is compiled
MAX_CELL_MESSAGE = 300  # characters
MAX_CHECK_MESSAGE = 2000
MAX_TRACE = 500_000
_STUB_MISTAKES = NOT_ATTEMPTED.name, RAISE_LEFT_IN.name  # these tell nothing of a hidden test


def in_students_cell(error: BaseException) -> Reply:
    error_name = type(error).__name__
    text = str(error)[:MAX_CELL_MESSAGE]
    text = re.sub(r"\(\d+\.py, line", "(line", text)  # drop IPython's name for the cell
    return _failure(error, error_name, f"{error_name}: {text}")


def in_masters_step(error: BaseException, file: str, first_hidden_line: int | None) -> Reply:
    """Nothing in this reply tells what a hidden test holds, not even a class's name."""
    error_name = next(base.__name__ for base in type(error).__mro__ if _is_builtin(base))
    frames = list(traceback.walk_tb(error.__traceback__))
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    hidden = False
    if first_hidden_line is not None:
        hidden = not lines or max(lines) >= first_hidden_line
    if isinstance(error, CheckFailed) and (not hidden or error.mistake in _STUB_MISTAKES):
        return _diagnosis(error, error_name)
    if hidden:  # even the student's own exception may quote what a hidden test passed in
        return _failure(error, error_name, f"A hidden test failed ({error_name}).")
    text = "".join(traceback.format_exception_only(error)).strip()[:MAX_CHECK_MESSAGE]
    line = linecache.getline(file, lines[-1]).strip() if lines else ""
    return _failure(error, error_name, f"This line of the worksheet failed:\n    {line}\n{text}")


def is_masters(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(MASTER_FILE_PREFIX)


def _is_builtin(kind: type) -> bool:
    return kind.__module__ == BaseException.__module__


def _failure(error: BaseException, error_name: str, message: str) -> Reply:
    if isinstance(error, MemoryError):
        return Reply(stopped="out of memory")
    reply = Reply(error=error_name, mistake=error_name, message=message)
    if isinstance(error, AssertionError):
        return replace(reply, mistake=WRONG)
    if isinstance(error, NameError):
        return replace(reply, undefined=[str(error.name)])
    if isinstance(error, NotImplementedError):
        return _stub_reached(error, reply)
    return reply


def _stub_reached(error: NotImplementedError, reply: Reply) -> Reply:
    stub = stub_of(error)
    last_frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    if not stub or not stub.attempted or is_masters(last_frame):
        return replace(reply, not_attempted=True, mistake=NOT_ATTEMPTED.name, message=WRITE_IT)
    where = f"line {stub.line}"
    if last_frame.f_locals is not last_frame.f_globals:  # inside a function or class
        where += f", in {stub.function}"
    message = f"Delete the raise on {where}.\n{RAISE_LEFT_IN.hint}"
    return replace(reply, raise_left_in=True, mistake=RAISE_LEFT_IN.name, message=message)


def _diagnosis(error: CheckFailed, error_name: str) -> Reply:
    """What `cl.check` found."""
    reply = Reply(error=error_name, mistake=error.mistake or WRONG)
    if error.mistake == NOT_ATTEMPTED.name:
        return replace(reply, not_attempted=True, message=WRITE_IT)
    # The feedback shows the mistake's name as a heading, so the message need not repeat it.
    message = str(error).replace(f"\n{error.mistake}. ", "\n")
    return replace(reply, message=message, picture=_picture(error.picture))


def _picture(run: object) -> list[Any]:
    if not isinstance(run, Run):
        return []
    trace_json = to_json(run.trace)
    if len(trace_json) > MAX_TRACE:
        return []
    if isinstance(run, Counterexample):
        return list(Picture(trace_json, run.step, run.sentence))
    return list(Picture(trace_json))
