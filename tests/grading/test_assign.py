import json

import nbformat
import pytest
from classwork import master, solution, sources, write
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from typer.testing import CliRunner

from crawllab.cli import app
from crawllab.grading.handout import assign
from crawllab.grading.worksheet import Worksheet

ANSWER = solution("def f():\n    return 'secret'")


def test_nothing_secret_is_left(tmp_path):
    code = new_code_cell(ANSWER, metadata={"history": "secret"}, execution_count=3)
    code.outputs = [new_output("stream", text="secret")]
    prose = new_markdown_cell(
        "Why? ![](attachment:q.png) Mind `### BEGIN SOLUTION`.\n"
        "=== BEGIN SOLUTION ===\n![](attachment:secret.png)\n=== END SOLUTION ===",
        attachments={name: {"image/png": "AA=="} for name in ["q.png", "secret.png"]},
    )
    whole = new_code_cell("x = 'secret'", metadata={"nbgrader": {"solution": True}})
    check = "assert f()\r\n# begin hidden tests\r\nassert f() == 'secret'\r\n#END HIDDEN TESTS "
    solved = write(tmp_path / "m.ipynb", [code, prose, whole, check])
    notebook = json.loads(solved.read_bytes()) | {"metadata": {"widgets": {"state": "secret"}}}
    solved.write_text(json.dumps(notebook), encoding="utf-8-sig")
    copy = assign(solved, tmp_path / "out")
    assert "secret" not in copy.read_text() and '"q.png"' in copy.read_text()
    nbformat.validate(json.loads(copy.read_bytes()))
    assert sources(copy) == [
        "def f():\n    # YOUR CODE HERE\n    raise NotImplementedError",
        "Why? ![](attachment:q.png) Mind `### BEGIN SOLUTION`.\nYOUR ANSWER HERE",
        "# YOUR CODE HERE\nraise NotImplementedError",
        "assert f()",
    ]


@pytest.mark.parametrize(
    "source, cause",
    [
        ("### BEGIN SOLUTION\nx = 1", "no END SOLUTION"),
        ("### BEGIN HIDDEN TESTS\nassert x\n### END SOLUTION", "no END HIDDEN TESTS"),
        ("x = 1\n### END SOLUTION", "no BEGIN SOLUTION"),
        ("### BEGIN SOLUTON\nx = 1\n### END SOLUTON", "nearly a marker"),
        ("x = 1  ### BEGIN SOLUTION", "nearly a marker"),
        ("# Check: f (two 2 points)\nassert f()", "write its first line"),
        ("# Check: total (2 points)\nassert f()", "already a column"),
    ],
)
def test_a_slip_names_its_cell_and_writes_nothing(tmp_path, source, cause):
    solved = write(tmp_path / "m.ipynb", [ANSWER, source])
    result = CliRunner().invoke(app, ["assign", str(solved), "--out", str(tmp_path / "out")])
    assert result.exit_code == 1 and "cell 2 (" in result.output and cause in result.output
    assert not (tmp_path / "out").exists()


def test_a_master_in_another_language_is_refused(tmp_path):
    solved = write(tmp_path / "m.ipynb", [ANSWER])
    notebook = json.loads(solved.read_bytes())
    notebook["metadata"]["kernelspec"] = {"name": "java", "language": "java"}
    solved.write_text(json.dumps(notebook))
    with pytest.raises(ValueError, match="its kernel runs 'java'"):
        assign(solved, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_only_an_untouched_copy_is_replaced(tmp_path):
    solved = write(tmp_path / "m.ipynb", [ANSWER])
    with pytest.raises(ValueError, match="replace the master"):
        assign(solved, tmp_path)
    assign(solved, tmp_path / "out")
    copy = assign(master(solved), tmp_path / "out")
    assert sources(copy)[0] == "# Queues"
    with pytest.raises(ValueError, match="not a master"):
        assign(copy, tmp_path / "again")
    copy.write_text(copy.read_text().replace("raise NotImplementedError", "return 1"))
    with pytest.raises(ValueError, match="someone's changes"):
        assign(solved, tmp_path / "out")
    assert "return 1" in copy.read_text()


NBGRADER = {"nbgrader": {"grade": True, "grade_id": "first", "points": 3}}


@pytest.mark.parametrize(
    "cells, columns",
    [
        (["# Check: f (a, b) (2.5 points)\nf()", "assert f()"], {"f (a, b)": 2.5}),
        (["#check: it\nassert f()"], {"it": 1}),
        ([new_code_cell("assert f()", metadata=NBGRADER)], {"first": 3}),
        (["cl.check('bfs', f)"] * 2, {"bfs": 1, "bfs (cell 3)": 1}),
        (["### BEGIN HIDDEN TESTS\nassert f()\n### END HIDDEN TESTS"], {"f": 1}),
        (["assert 1 + 1 == 2", "assert f()"], {"f": 1}),
        ([solution("def g():\n    return 'secret'") + "\nassert g()"], {"g": 1}),
    ],
)
def test_what_counts_as_a_check(tmp_path, cells, columns):
    worksheet = Worksheet(write(tmp_path / "m.ipynb", [ANSWER, *cells]))
    assert {check.name: check.points for check in worksheet.checks} == columns
    assert not any("secret" in step.source for step in worksheet.steps if step.kind != "answer")


def test_the_seed_follows_the_solutions(tmp_path):
    def seed(answer):
        return Worksheet(write(tmp_path / "m.ipynb", [answer, "assert f()"])).seed

    assert seed(ANSWER) == seed(ANSWER) != seed(ANSWER.replace("secret", "other"))
