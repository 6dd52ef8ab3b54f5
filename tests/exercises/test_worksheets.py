"""The masters pass, the students' copies are in step with them, and fail kindly until done."""

import re
import subprocess
import sys

import nbformat
import pytest
from student_answers import MASTERS, NOTEBOOKS, run_cell
from sweeps import slow
from typer.testing import CliRunner

from crawllab.cli import app
from crawllab.exercises import EXERCISES, CheckFailed


def code(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def test_every_lesson_has_a_worksheet_of_known_exercises():
    _start, *lessons = sorted(path.name for path in NOTEBOOKS.glob("[0-9]*.ipynb"))
    assert [path.name for path in MASTERS] == lessons
    cells = [cell for path in MASTERS for cell in code(path)]
    pattern = r'# Check: (\w+) \(\d+ points?\)\ncl\.check\("\1", \w+.*\)'
    checked = [found[1] for cell in cells if (found := re.fullmatch(pattern, cell.source))]
    assert checked and set(checked) <= set(EXERCISES)
    assert not any(cell.outputs for cell in cells)


@pytest.mark.parametrize("masters", [MASTERS[:2], slow(MASTERS[2:])], ids=["first", "others"])
def test_the_masters_pass_under_nbval(masters):
    command = [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env", *masters]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert f"{sum(len(code(path)) for path in masters)} passed" in done.stdout, done.stdout


@pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.stem)
def test_the_copy_is_in_step(master, tmp_path):
    copy = NOTEBOOKS / "exercises" / master.name
    CliRunner().invoke(app, ["assign", str(master), "--out", str(tmp_path)])
    assert nbformat.read(copy, 4) == nbformat.read(tmp_path / master.name, 4)


@pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.stem)
def test_only_the_checks_of_an_untouched_copy_fail_and_they_say_why(master):
    names = {}
    for cell in code(NOTEBOOKS / "exercises" / master.name):
        if cell.source.startswith("# Check:"):
            with pytest.raises(CheckFailed, match="is not attempted yet"):
                exec(cell.source, names)
        else:
            run_cell(cell.source, names)
