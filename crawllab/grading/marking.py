"""Turning a submission's replies into marks and notes."""

import ast
import re
import sys
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from crawllab.exercises import NOT_ATTEMPTED, SOLUTIONS, Mistake
from crawllab.grading import cells, notebooks
from crawllab.grading.downloads import upload_time
from crawllab.grading.failures import WRITE_IT, WRONG
from crawllab.grading.kernel import Limits
from crawllab.grading.messages import Reply, Stop
from crawllab.grading.running import Replies
from crawllab.grading.steps import Step, of_kind
from crawllab.grading.worksheet import Worksheet

UNDEFINED = Mistake("Missing or renamed", "Keep the names that the worksheet gives.")
MAX_ERRORS = 10  # reported for one notebook
MAX_NAME = 80  # characters
MAX_MESSAGE = 4000
_NEWER_SYNTAX = re.compile(r"^\s*(type \w+ *[=\[]|(def|class) \w+\[)", re.M)
_STOPS: dict[Stop, Mistake] = {
    "out of time": Mistake(
        "Ran out of time", "It was stopped after {seconds:g} s. Does a loop never end?"
    ),
    "out of memory": Mistake(
        "Ran out of memory", "It was stopped at {megabytes} MB. Does something only grow?"
    ),
    "kernel died": Mistake("Killed the kernel", "The kernel died while it ran."),
    "not reached": Mistake("Not reached", "Earlier cells used up all the time for this notebook."),
}


class Mark(NamedTuple):
    points: float
    mistake: str = ""  # empty for a pass
    message: str = ""
    picture: Any = None  # as it came from the sandbox


@dataclass
class Result:
    file: str
    marks: dict[str, Mark] = field(default_factory=dict)  # empty if it could not be run
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # in the student's own cells
    student: str = ""  # the gradebook chooses this name
    answers: dict[str, str] = field(default_factory=dict)  # to the questions marked by hand
    doubt: str = ""  # why these marks may be too low
    inbox: str = ""  # the folder or zip that held the file
    digest: str = ""  # of the file's bytes
    modified: float = 0  # when the file was last saved

    @property
    def origin(self) -> str:
        return str(PurePosixPath(self.inbox, self.file))

    def is_earlier_than(self, other: "Result") -> bool:
        """By the names that a system gave the uploads, or else by the files' own times."""
        own, others = upload_time(self.file), upload_time(other.file)
        return own < others if own and others else 0 < self.modified < other.modified

    @property
    def total(self) -> float:
        return sum(mark.points for mark in self.marks.values())


def failure_mark(reply: Reply, limits: Limits) -> Mark:
    """No points, with a short name for what went wrong and a message."""
    if reply.stopped:
        mistake = _STOPS[reply.stopped]
        return Mark(0, mistake.name, mistake.hint.format(**limits._asdict()))
    return Mark(0, reply.mistake[:MAX_NAME] or WRONG, reply.message[:MAX_MESSAGE], reply.picture)


class Marker:
    """Marks one submission. `master` has the master's own replies."""

    def __init__(self, worksheet: Worksheet, limits: Limits, replies: Replies, master: Replies):
        self.worksheet = worksheet
        self.limits = limits
        self.replies = replies
        self.master = master
        self.students_steps = of_kind("answer", replies)
        self.failed_steps = [
            step
            for step in self.students_steps
            if not replies[step].passed and not replies[step].not_attempted
        ]
        self.untouched = _untouched_values(worksheet, list(replies))
        self.renamed: list[str] = []

    def result(self, file: str) -> Result:
        marks = {check.name: self._mark(check) for check in self.worksheet.checks}
        result = Result(file, marks, self._notes(), self._errors())
        for step in self.failed_steps if any(mark.mistake for mark in marks.values()) else ():
            reply = self.replies[step]
            is_newer = "f-string" in reply.message or _NEWER_SYNTAX.search(step.source)
            if reply.error == "SyntaxError" and is_newer and sys.version_info < (3, 12):
                result.doubt = f"cell {step.number} may need Python 3.12, and the grader has 3.11."
                result.notes.append(result.doubt.rstrip("."))
                result.errors.append(f"Tell your teacher: {result.doubt}")
                break
        return result

    def _mark(self, check: Step) -> Mark:
        reply = self.replies[check]
        borrowed = set(reply.borrowed) - set(self.master[check].borrowed)
        for solution in SOLUTIONS:
            if solution.name in borrowed:
                message = f"This hands the work to {solution.described}. Write yours."
                return Mark(0, solution.mistake.name, message)
        if reply.passed:
            return Mark(check.points)
        if self.untouched & check.reads:
            return Mark(0, NOT_ATTEMPTED.name, WRITE_IT)
        for name in reply.undefined:
            if name in check.answer_names:
                cause = self._why_undefined(name)
                return Mark(0, cause.name, f"{name} was never defined. {cause.hint}")
        return failure_mark(reply, self.limits)

    def _why_undefined(self, name: str) -> Mistake:
        for step in self.failed_steps:
            if name in step.source:
                failure = failure_mark(self.replies[step], self.limits)
                return Mistake(failure.mistake, failure.message)
        if any(name in step.binds for step in self.students_steps):
            return Mistake(NOT_ATTEMPTED.name, "")
        self.renamed.append(name)
        return UNDEFINED

    def _notes(self) -> list[str]:
        """For the teacher, in the gradebook."""
        notes = []
        for step in self.failed_steps[:MAX_ERRORS]:
            if self.replies[step].error:
                notes.append(f"cell {step.number} raised {self.replies[step].error[:MAX_NAME]}")
        notes += [f"{name} is missing or renamed" for name in self.renamed]
        stops = {reply.stopped for reply in self.replies.values()}
        notes += [mistake.name.lower() for stop, mistake in _STOPS.items() if stop in stops]
        return _without_repeats(notes)

    def _errors(self) -> list[str]:
        """For the student, about their own cells."""
        errors = []
        for step in self.failed_steps[:MAX_ERRORS]:
            message = failure_mark(self.replies[step], self.limits).message
            errors.append(f"Cell {step.number} ({notebooks.first_line(step.source)}): {message}")
        changes = []
        for step in self.students_steps:
            for name in self.replies[step].restored:
                changes.append(f"Cell {step.number} changed {name}, which belongs to the set-up.")
        return errors + _without_repeats(changes)[:MAX_ERRORS]


def _without_repeats(lines: list[str]) -> list[str]:
    return list(dict.fromkeys(lines))


def _untouched_values(worksheet: Worksheet, steps: list[Step]) -> set[str]:
    """The answers that are values, and whose cells are still as they were handed out."""
    names = set()
    for solution in of_kind("answer", worksheet.steps):
        handed_out = cells.statements(worksheet.handout_cell(solution.number).source)
        nearby = _between_checks(solution, worksheet.checks, steps)
        stubs = [step for step in nearby if _is_stub(step, handed_out)]
        if not stubs:
            continue
        if not solution.binds:  # an answer that only changes set-up data
            names |= solution.reads & worksheet.setup_data
            continue
        unwritten = solution.binds & worksheet.answer_names
        for step in of_kind("answer", steps):
            if step not in stubs:
                unwritten -= step.binds
        names |= unwritten
    return names


def _between_checks(solution: Step, checks: list[Step], steps: list[Step]) -> list[Step]:
    """Stubs all look alike, so one is sought only between the checks on either side of it."""
    above = [steps.index(check) for check in checks if check.number < solution.number]
    below = [steps.index(check) for check in checks if check.number >= solution.number]
    return steps[max(above, default=0) : min(below, default=len(steps))]


def _is_stub(step: Step, handed_out: list[ast.stmt]) -> bool:
    if "NotImplementedError" not in cells.reads(handed_out):  # broken code, or `order = ...`
        given = [node for node in handed_out if not isinstance(node, cells.IMPORTS)]
        return cells.text(step.code) == cells.text(given)
    if not any(isinstance(node, ast.Raise) for node in step.code):
        return False
    return set(map(ast.dump, step.code)) <= set(map(ast.dump, handed_out))
