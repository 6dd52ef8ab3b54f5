"""A student who pastes a lesson's own code into its worksheet earns at most a quarter."""

import ast
import re
import socket

import nbformat
import pytest
from student_answers import NOTEBOOKS, failure, run_cell

from crawllab.exercises import EXERCISES

NAMES = [f"{path.stem}.ipynb" for path in sorted(NOTEBOOKS.glob("answers/*.md"))]
CHECK = re.compile(r'# Check: .* \((\d+) points?\)\ncl\.check\("(\w+)"')
DEFINITIONS = ast.FunctionDef | ast.ClassDef
IMPORTS = ast.Import | ast.ImportFrom


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A function that fetches may be given the made-up addresses of another exercise."""
    look_up = socket.getaddrinfo

    def look_up_loopback(host, *args, **options):
        if host not in ("127.0.0.1", "localhost"):
            raise socket.gaierror(f"{host} is not on this machine")
        return look_up(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up_loopback)
    monkeypatch.setenv("no_proxy", "*")


def code(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def is_constant(statement):
    """Such as `LIMIT = 10`, which a student would paste along with the function that uses it."""
    if not isinstance(statement, ast.Assign):
        return False
    return all(isinstance(name, ast.Name) and name.id.isupper() for name in statement.targets)


def definitions(cells):
    """The functions and classes in the cells. The searches and pictures are not run."""
    names = {"__name__": "__main__"}
    found = []
    for cell in cells:
        for statement in ast.parse(cell.removeprefix("%%watch")).body:
            if isinstance(statement, DEFINITIONS | IMPORTS) or is_constant(statement):
                run_cell(ast.unparse(statement), names)
            if isinstance(statement, DEFINITIONS):
                found.append(names[statement.name])
    return found


def points_by_exercise(name):
    checks = CHECK.findall("\n".join(code(NOTEBOOKS / "solutions" / name)))
    return {exercise: int(points) for points, exercise in checks}


def earned(pasted, points):
    return {
        exercise: points[exercise]
        for exercise in points
        if not EXERCISES[exercise].is_value
        and any(failure(exercise, answer) is None for answer in pasted)
    }


@pytest.mark.parametrize("name", NAMES)
def test_the_lessons_own_code_earns_at_most_a_quarter(name):
    points = points_by_exercise(name)
    assert sum(points.values()) == 10
    by_pasting = earned(definitions(code(NOTEBOOKS / name)), points)
    assert sum(by_pasting.values()) <= 10 / 4, by_pasting


def test_pasted_code_that_is_right_does_earn_its_points():
    name = "01-breadth-first.ipynb"
    assert earned(definitions(code(NOTEBOOKS / name)), points_by_exercise(name)) == {"bfs": 1}
