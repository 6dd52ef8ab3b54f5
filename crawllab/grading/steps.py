"""A master's cells, sorted into steps: the set-up, the answers and the checks."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from crawllab.grading import cells, checks, notebooks
from crawllab.grading.messages import Instructions
from crawllab.grading.notebooks import HIDDEN_TESTS, SOLUTION, Cell

Kind = Literal["setup", "answer", "check"]
OTHER_COLUMNS = ("student", "total", "note", "student id", "row revision")  # of the gradebook
_TEST_WORD = re.compile("assert|check|test", re.I)


@dataclass(eq=False)
class Step:
    """Some code to run. Answers are the student's; the rest comes from the master."""

    kind: Kind
    number: int  # of its cell, from 1
    source: str
    name: str = ""
    points: float = 0
    first_hidden_line: int | None = None
    instructions: Instructions | None = None  # None for an answer
    in_setup_cell: bool = False  # whether a student wrote it into a set-up cell
    keeps_changes: bool = False  # whether what it does to set-up data is left so

    def __post_init__(self) -> None:
        self.code = cells.statements(self.source)
        self.binds = cells.binds(self.code)
        self.reads = cells.reads(self.code)

    @property
    def answer_names(self) -> set[str]:
        """The student's names that this step of the master uses."""
        return set(self.instructions["answers"]) if self.instructions else set()


def of_kind(kind: Kind, steps: Iterable[Step]) -> list[Step]:
    return [step for step in steps if step.kind == kind]


def code_of(steps: Iterable[Step]) -> list[ast.stmt]:
    return [node for step in steps for node in step.code]


def answer_names(steps: list[Step]) -> set[str]:
    """The names that students are to define."""
    code = code_of(of_kind("answer", steps))
    return cells.binds(node for node in code if not isinstance(node, cells.IMPORTS))


def read_steps(path: Path, code_cells: dict[int, Cell]) -> list[Step]:
    """The steps of a master. A ValueError names a cell, and says what is wrong with it."""
    uses_labels = any(map(_is_labelled, code_cells.values()))
    steps: list[Step] = []
    for number, cell in code_cells.items():
        try:
            _add_cell(steps, number, cell, uses_labels)
        except ValueError as error:
            raise ValueError(f"{path}: {notebooks.title(number, cell)}: {error}.") from None
    return steps


def _is_labelled(cell: Cell) -> bool:
    """Whether a `# Check:` line or nbgrader's toolbar says that the cell is a check."""
    return bool(checks.headers(cell.source) or notebooks.nbgrader(cell).get("grade"))


def _add_cell(steps: list[Step], number: int, cell: Cell, uses_labels: bool) -> None:
    """In a cell with a solution, the imports are set-up, and what follows may be its check."""
    regions = [line.region for line in notebooks.lines(cell)]
    solution_lines = [line for line, region in enumerate(regions, 1) if region.endswith(SOLUTION)]
    solution_end = max(solution_lines, default=0)
    handed_out = cells.statements(notebooks.blanked(cell))
    imports = [node for node in handed_out if isinstance(node, cells.IMPORTS)]
    if solution_end and imports:
        steps.append(Step("setup", number, cells.text(imports)))
    whole = Step("answer" if solution_end else "setup", number, cell.source)
    if not _has_check(cell, solution_end, answer_names([*steps, whole]), uses_labels):
        steps.append(whole)
        return

    lines = cell.source.split("\n")
    start = 0
    if solution_end:
        tests = [node for node in whole.code if node.lineno > solution_end]
        if not tests or HIDDEN_TESTS in regions[:solution_end]:
            raise ValueError("put its tests after the solution, or in a cell of their own")
        start = tests[0].lineno - 1
        steps.append(Step("answer", number, "\n".join(lines[:start])))
    check = Step("check", number, "\n".join(lines[start:]))
    check.name, check.points = _name_and_points(check, cell, steps)
    if check.points:
        checks.must_raise(check.source, code_of(step for step in steps if step.kind != "answer"))
    if HIDDEN_TESTS in regions[start:]:
        check.first_hidden_line = regions[start:].index(HIDDEN_TESTS) + 1
    steps.append(check)


def _has_check(cell: Cell, solution_end: int, answers: set[str], uses_labels: bool) -> bool:
    """In a notebook that `uses_labels`, a bare `assert` does not make a check."""
    # On an answer, the toolbar's points are for marking by hand.
    if checks.headers(cell.source) or (_is_labelled(cell) and not solution_end):
        return True
    tests = [node for node in cells.statements(cell.source) if node.lineno > solution_end]
    has_check = bool(
        notebooks.has_region(cell, HIDDEN_TESTS)
        or cells.check_calls(tests)
        or (not uses_labels and _asserted_names(tests) & answers)
    )
    # Above a solution, a comment such as "Exercise 1 (2 points)" is only a title.
    lines = cell.source.split("\n")
    above = [line for line in lines[:solution_end] if "check" in line.lower()]
    text = "\n".join(above + lines[solution_end:])
    seems_a_check = has_check or (_TEST_WORD.search(text) and cells.reads(tests) & answers)
    if seems_a_check and not _is_labelled(cell) and checks.nearly_labelled(text):
        raise ValueError(checks.HOW_TO_LABEL)
    return has_check


def _name_and_points(check: Step, cell: Cell, earlier: list[Step]) -> tuple[str, float]:
    columns = {*OTHER_COLUMNS, *(other.name for other in of_kind("check", earlier))}
    toolbar = notebooks.nbgrader(cell)
    if not toolbar.get("grade"):
        toolbar = {}
    points = float(toolbar.get("points", 1))
    headers = checks.headers(cell.source)
    if len(headers) > 1:
        raise ValueError("it has more than one # Check: line. Give each check its own cell")
    if headers:
        name, stated_points = checks.label(headers[0])
        if name in columns:
            raise ValueError(f"there is already a column called {name}")
        return name, points if stated_points is None else stated_points
    name = str(toolbar.get("grade_id") or _default_name(check, earlier))
    if name in columns:
        name = f"{name} (cell {check.number})"
    return name, points


def _default_name(check: Step, earlier: list[Step]) -> str:
    """The exercise given to `cl.check`, or else the latest answer that the check uses."""
    for call in cells.check_calls(check.code):
        if call.args and isinstance(call.args[0], ast.Constant):
            return str(call.args[0].value)
    used_answers = check.reads & answer_names(earlier)
    for step in reversed(earlier):
        if step.binds & used_answers:
            return min(step.binds & used_answers)
    return "check"


def _asserted_names(code: list[ast.stmt]) -> set[str]:
    """The names that this code reads, if it has an `assert` outside any function or class."""
    top_level = [node for node in code if not isinstance(node, cells.DEFINITIONS)]
    if any(isinstance(node, ast.Assert) for node in cells.walk(top_level)):
        return cells.reads(top_level)
    return set()
