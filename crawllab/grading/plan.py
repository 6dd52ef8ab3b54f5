"""What to run for one submission: the student's cells, merged with the master's steps."""

import ast
import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from crawllab.files import COURSE
from crawllab.grading import cells, checks, handout, notebooks
from crawllab.grading.notebooks import Cell, Notebook
from crawllab.grading.steps import Step, code_of, of_kind
from crawllab.grading.worksheet import Worksheet

MAX_CELLS = 1000
MAX_CHARACTERS = 300_000
BEFORE, AT, AFTER = 0, 1, 2


class Position(NamedTuple):
    """Where a step runs: BEFORE, AT or AFTER one of the student's cells."""

    cell: int
    side: int


def plan(worksheet: Worksheet, notebook: Notebook) -> list[Step]:
    """The steps, or a ValueError if this is no attempt at the worksheet."""
    students_cells = notebooks.code_cells(notebook)
    _refuse_if_too_big(list(students_cells.values()))
    _refuse_other_worksheet(worksheet, list(students_cells.values()))
    _refuse_lesson(worksheet, notebook)
    matched = _matched_cells(worksheet, students_cells)
    positions = _position_masters_steps(worksheet, matched, len(notebook.cells))
    for number, cell in students_cells.items():
        masters_steps = [step for step in worksheet.steps if matched.get(step.number) == number]
        for step in _students_steps(worksheet, number, cell, masters_steps):
            positions[step] = Position(number, AT)
    steps = [step for step in positions if step.source.strip()]
    return sorted(steps, key=lambda step: positions[step])


def _matched_cells(worksheet: Worksheet, students_cells: dict[int, Cell]) -> dict[int, int]:
    """Which of the student's cells each of the master's became, by their numbers."""
    matched: dict[int, int] = {}
    masters_numbers = {step.number for step in worksheet.steps}
    for key in (_check_name, _source, _cell_id):  # some editors drop the ids
        free = {
            number: key(cell)
            for number, cell in students_cells.items()
            if number not in matched.values()
        }
        for masters_number in sorted(masters_numbers - matched.keys()):
            wanted = key(worksheet.handout_cell(masters_number))
            candidates = [number for number in free if free[number] == wanted]
            if wanted and candidates:
                matched[masters_number] = candidates[0]
                del free[candidates[0]]
    return matched


def _check_name(cell: Cell) -> str:
    """What follows `# Check:`, without the points. Empty for any other cell."""
    headers = checks.headers(cell.source)
    if not headers:
        return ""
    before_points, _, _ = headers[0].rpartition("(")
    return (before_points or headers[0]).strip()


def _source(cell: Cell) -> str:
    return str(cell.source).strip()


def _cell_id(cell: Cell) -> str:
    return str(cell.get("id", ""))


def _position_masters_steps(
    worksheet: Worksheet, matched: dict[int, int], cell_count: int
) -> dict[Step, Position]:
    """Where the set-up and the checks run. Set-up that was deleted follows the step before it."""
    positions = {}
    position = Position(0, BEFORE)
    for step in worksheet.steps:
        if step.number in matched:
            position = Position(matched[step.number], BEFORE if step.kind == "setup" else AFTER)
        elif step.kind != "setup":  # deleted: wait for all that comes before the next matched cell
            later_cells = [
                students_number
                for masters_number, students_number in matched.items()
                if masters_number > step.number and students_number > position.cell
            ]
            position = Position(min(later_cells, default=cell_count + 1) - 1, AFTER)
        if step.kind != "answer":
            positions[step] = position
    return positions


def _students_steps(
    worksheet: Worksheet, number: int, cell: Cell, masters_steps: list[Step]
) -> list[Step]:
    """The steps that run a student's cell. `masters_steps` come from the cell that it matches."""
    whole = Step("answer", number, cells.without_cell_magic(cell.source))
    if not whole.code:  # run it for its syntax error
        return [whole]
    kinds = {step.kind for step in masters_steps}
    with suppress(RecursionError):
        skipped = set(map(ast.unparse, _run_by_master(worksheet, masters_steps)))
        own_code = [node for node in whole.code if ast.unparse(node) not in skipped]
        if _is_from_an_earlier_handout(cell, worksheet):
            newer = masters_steps or of_kind("setup", worksheet.steps)
            own_code = [node for node in own_code if not _is_replaced(node, newer)]
        if "check" in kinds:  # the master's own `cl.check` runs in its place
            own_code = [
                n for n in own_code if not (isinstance(n, ast.Expr) and cells.check_calls([n]))
            ]
        if kinds == {"setup"} and not whole.binds & worksheet.answer_names:
            # One at a time, so that no statement sees what another did to the set-up.
            sources = map(ast.unparse, own_code)
            return [Step("answer", number, source, in_setup_cell=True) for source in sources]
        return [Step("answer", number, cells.keep_only(whole.source, own_code))]
    return [whole]


def _is_from_an_earlier_handout(cell: Cell, worksheet: Worksheet) -> bool:
    """A copy of a set-up cell that is still current is the student's, such as to reset a table."""
    current = map(_source, worksheet.handout.cells)
    return handout.is_as_assigned(cell) and _source(cell) not in current


def _is_replaced(node: ast.stmt, masters_steps: list[Step]) -> bool:
    """The master's check replaces the old one whole. Its set-up replaces what it defines."""
    names = cells.binds([node])
    return any(step.kind == "check" or (names and names <= step.binds) for step in masters_steps)


def _run_by_master(worksheet: Worksheet, masters_steps: list[Step]) -> list[ast.stmt]:
    """The statements that the master runs itself, so that the student's copies need not run."""
    code = code_of(step for step in masters_steps if step.kind != "answer")
    if [step.kind for step in masters_steps] in (["check"], ["setup"]):
        code += cells.statements(worksheet.handout_cell(masters_steps[0].number).source)
    # A class that was defined twice would fail `isinstance`.
    for node in code_of(of_kind("setup", worksheet.steps)):
        if isinstance(node, cells.DEFINITIONS) and node.name not in worksheet.answer_names:
            code.append(node)
    return code


def _refuse_if_too_big(code_cells: list[Cell]) -> None:
    characters = sum(len(cell.source) for cell in code_cells)
    if len(code_cells) > MAX_CELLS or characters > MAX_CHARACTERS:
        raise ValueError(
            f"too big: over {MAX_CELLS:,} cells or {MAX_CHARACTERS:,} characters of code"
        )


def _refuse_other_worksheet(worksheet: Worksheet, code_cells: list[Cell]) -> None:
    our_names = set(map(_check_name, worksheet.handout.cells))
    check_names = [name for name in map(_check_name, code_cells) if name]
    our_checks = [name for name in check_names if name in our_names]
    other_checks = [name for name in check_names if name not in our_names]
    words = {word for cell in code_cells for word in re.findall(r"\w+", cell.source)}
    answers = {name for check in worksheet.checks for name in check.answer_names}
    if len(other_checks) > len(our_checks):
        recognised = bool(answers) and answers <= words
    else:
        recognised = bool(our_checks or answers & words) or not answers
    if not recognised:
        raise ValueError(f"wrong worksheet: it lacks the exercises of {worksheet.path.name}")


def _refuse_lesson(worksheet: Worksheet, notebook: Notebook) -> None:
    """A lesson has its worksheet's file name, and holds some of the answers."""
    opening = _first_cell(notebook)
    if opening not in _lesson_openings() or opening == _first_cell(worksheet.handout):
        return
    if not any(map(_check_name, notebooks.code_cells(notebook).values())):
        raise ValueError("wrong worksheet: this is the lesson, not the file in exercises/")


def _first_cell(notebook: Notebook) -> str:
    return _source(notebook.cells[0]) if notebook.cells else ""


@cache
def _lesson_openings() -> set[str]:
    return {_first_cell(notebooks.read(path.read_bytes())) for path in COURSE.glob("*.ipynb")}
