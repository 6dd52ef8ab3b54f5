"""A class is graded again, from all its downloads, and its sheet is typed into more than once."""

import csv
import os
import zipfile

import nbformat
import pytest
from classwork import rows, solution, write
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from typer.testing import CliRunner

from crawllab.cli import app
from crawllab.grading.gradebook import _is_new_answer
from crawllab.grading.marking import Result

MASTER = [solution("def f():\n    return 1"), "# Check: f (5 points)\nassert f() == 1"]
MENDED = [MASTER[0], MASTER[1] + "\nassert f() > 0"]
NAMES = {
    "moodle": "{name}_{id}_assignsubmission_file/m.ipynb",
    "canvas": "{name}_{id}_{upload}_m.ipynb",
    "plain": "{name}.ipynb",
}


@pytest.fixture
def grade(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "m.ipynb", MASTER)

    def run(*inboxes, exit_code=0):
        arguments = ["grade", "m.ipynb", *inboxes, "--out", "out", "--no-sandbox"]
        result = CliRunner().invoke(app, arguments)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


@pytest.fixture
def download(tmp_path):
    """Writes a system's zip. Each student's text is their mark, or their notebook."""

    def make(file, day, texts, system="moodle"):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(tmp_path / file, "w") as archive:
            for id_, (name, text) in enumerate(texts.items(), 101):
                path = NAMES[system].format(name=name, id=id_, upload=day * 1000 + id_)
                archive.writestr(zipfile.ZipInfo(path, (2026, 2, day, 9, 0, 0)), str(text))
        os.utime(tmp_path / file, (day * 1e5, day * 1e5))
        return file

    return make


@pytest.fixture
def column(tmp_path):
    return lambda heading: [row.get(heading, "") for row in rows(tmp_path / "out").values()]


@pytest.fixture
def sheet(tmp_path):
    """Opens grades.csv as a spreadsheet does. The result types into a copy, and saves it."""
    path = tmp_path / "out/grades.csv"

    def open_it():
        table = list(csv.reader(path.read_text("utf-8-sig").splitlines()))

        def save(change):
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(change([row[:] for row in table]))

        return save

    return open_it


def typing(heading, text):
    def change(table):
        if heading not in table[0]:
            table = [[*table[0], heading], *([*row, ""] for row in table[1:])]
        table[1][table[0].index(heading)] = text
        return table

    return change


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("order", [1, -1])
def test_a_large_class_is_graded_again_from_all_its_downloads(
    system, order, grade, download, column, tmp_path, no_kernels
):
    marks = {"ann": 5, "bob": 4} | {f"student{number}": 3 for number in range(40)}
    first = download("first.zip", 1, marks, system)
    late = download("late.zip", 2, {"ann": 2, "bob": "damaged"}, system)
    grade(first), grade(late)
    write(tmp_path / "m.ipynb", MENDED)
    assert "ann's latest upload" in grade(first, exit_code=1)
    said = grade(*[first, late][::order])
    assert column("total") == ["2", "4", *["3"] * 40]
    assert ("If these are two students" in said) == (system == "plain")


@pytest.mark.parametrize("system", ["moodle", "canvas"])
def test_of_two_downloads_in_one_folder_the_later_counts(
    system, grade, download, column, no_kernels
):
    download("all/b.zip", 1, {"ann": 5, "bob": 4}, system)
    download("all/a.zip", 2, {"ann": 2}, system)
    grade("all")
    assert column("total") == ["2", "4"]


def test_a_student_whose_name_changes_between_downloads_has_one_row(
    grade, download, column, no_kernels
):
    grade(download("a.zip", 1, {"roe": 5}), download("b.zip", 2, {"doe": 2}))
    assert column("total") == ["2"]


@pytest.mark.slow
def test_a_typed_mark_stays_with_its_answer_under_a_mended_master(
    grade, download, column, sheet, tmp_path
):
    def notebook(code, prose):
        cells = [*map(new_code_cell, code), new_markdown_cell(f"Why? (2 points)\n{prose}")]
        for number, cell in enumerate(cells):
            cell.id = f"cell{number}"
        return nbformat.writes(new_notebook(cells=cells))

    model = "### BEGIN SOLUTION\nOldest first.\n### END SOLUTION"
    (tmp_path / "m.ipynb").write_text(notebook(MASTER, model))
    uploads = [download(f"{n}.zip", n, {"ann": notebook(MASTER, f"Try {n}.")}) for n in (1, 2, 3)]
    grade(*uploads[:2])
    sheet()(typing("Why?", "1"))
    grade(*uploads[:2])
    assert column("Why?") == ["1"]
    (tmp_path / "m.ipynb").write_text(notebook(MENDED, model))
    assert "ann has a new answer" in grade(*uploads)
    assert column("Why?") == [""]


@pytest.fixture
def graded(grade, download, no_kernels):
    grade(download("a.zip", 1, {"ann": 1, "zoe": 2}))


def test_any_total_may_be_typed_and_deleted_again(graded, grade, sheet, column):
    for heading, text, total in ("f", "4", "4"), ("total", "1", "1"), ("total", "", "4"):
        sheet()(typing(heading, text))
        grade(), grade()
        assert column("total") == [total, "2"]


def test_a_cell_that_an_open_sheet_empties_is_named(graded, grade, sheet, column):
    still_open = sheet()
    still_open(typing("essay", "A"))
    grade()
    still_open(typing("essay", ""))
    assert "ann had A for essay, which is now empty." in grade()
    assert column("essay") == ["", ""]


def test_a_title_of_two_cells_is_no_student(graded, grade, sheet, column):
    sheet()(lambda table: [["CS101", "Autumn"], *table])
    grade()
    assert column("student") == ["ann", "zoe"]


def test_students_own_folders_are_not_taken_for_downloads(grade, download, no_kernels):
    zips = [download(f"{name}.zip", 1, {"hw1": 3}, "plain") for name in ("ann", "bob")]
    assert "Name the folder" in grade(*zips, exit_code=1)


@pytest.mark.parametrize(
    ("before", "now", "is_new"),
    [
        (["a\nb", "c"], ["a\nOld words\nb", "c"], False),
        (["BFS", "c"], ["BFS", "Why BFS?\nc"], False),
        (["", "c"], ["Old words", "c"], False),
        (["a", "c"], ["c", "a"], True),
        (["a", "c"], ["", "a"], True),
        (["", "c"], ["c", ""], True),
    ],
)
def test_in_one_file_an_answer_is_new_only_if_it_has_moved(before, now, is_new):
    old, new = (Result("m", answers=dict(zip("12", each, strict=True))) for each in (before, now))
    assert any(_is_new_answer(question, old, new) for question in "12") == is_new


@pytest.mark.slow
def test_a_copy_of_a_set_up_cell_still_runs(grade, column, tmp_path):
    answer = solution("seen.add(1)\ncount = len(seen)")
    write(
        tmp_path / "m.ipynb", ["seen = set()", answer, "# Check: n (5 points)\nassert count == 1"]
    )
    assert CliRunner().invoke(app, ["assign", "m.ipynb", "--out", "handouts"]).exit_code == 0
    own = nbformat.read(tmp_path / "handouts/m.ipynb", 4)
    own.cells[1].source = answer
    reset = new_code_cell("seen = set()", metadata=own.cells[0].metadata)
    own.cells[1:1] = [new_code_cell("seen.add(2)"), reset]
    nbformat.write(own, tmp_path / "ann.ipynb")
    grade("ann.ipynb")
    assert column("total") == ["5"]


def test_columns_with_one_heading_or_none_are_all_kept(graded, grade, sheet, tmp_path):
    added = [["comment", "comment", "", ""], ["one", "two", "three", "", "four"], []]
    sheet()(lambda table: [row + more for row, more in zip(table, added, strict=True)])
    for _ in range(2):
        grade()
        cells = rows(tmp_path / "out")["ann"]
        assert list(cells.values())[5:9] == ["one", "two", "three", "four"]


def test_the_header_may_be_sorted_among_the_rows(graded, grade, sheet, column):
    sheet()(lambda table: sorted(typing("f", "3")(table)))
    grade()
    assert column("total") == ["3", "2"]


def test_a_name_that_has_lost_its_zeros_is_found(grade, download, sheet, column, no_kernels):
    grade(download("a.zip", 1, {"007": 1, "042": 2}, "plain"))
    sheet()(lambda table: typing("student", "7")(typing("f", "3")(table)))
    grade()
    assert (column("student"), column("total")) == (["007", "042"], ["3", "2"])


def test_a_column_that_cannot_count_is_named(graded, grade, sheet, tmp_path):
    sheet()(lambda table: [[cell if cell != "f" else "F1" for cell in row] for row in table])
    assert "has no column f" in grade()
    write(tmp_path / "m.ipynb", [MASTER[0], MASTER[1].replace("Check: f", "Check: g")])
    assert "The master has no f now" in grade("a.zip")


@pytest.mark.slow
def test_a_mended_helper_and_check_replace_those_of_the_old_handout(grade, column, tmp_path):
    def master(factor):
        helper = f"def scaled(n):\n    return {factor} * n"
        answer = solution("log = []\ndef f():\n    log.append(scaled(1))")
        check = f"# Check: f (5 points)\nf()\nassert log == [{factor}]"
        write(tmp_path / "m.ipynb", [helper, answer, check + f"\nlog.append({factor})"])
        return answer

    answer = master(2)
    assert CliRunner().invoke(app, ["assign", "m.ipynb", "--out", "handouts"]).exit_code == 0
    own = nbformat.read(tmp_path / "handouts/m.ipynb", 4)
    own.cells[1].source = answer
    nbformat.write(own, tmp_path / "ann.ipynb")
    master(3)
    grade("ann.ipynb")
    assert (column("total"), column("note")) == (["5"], [""])


@pytest.mark.slow
def test_a_typed_mark_does_not_pass_to_a_renumbered_question(grade, sheet, column, tmp_path):
    def save(name, questions):
        cells = [new_code_cell(code, id=f"code{n}") for n, code in enumerate(MASTER)]
        for number, (id_, text) in enumerate(questions.items(), 1):
            cells.append(new_markdown_cell(f"Question {number} (2 points)\n{text}", id=id_))
        nbformat.write(new_notebook(cells=cells), tmp_path / name)

    model = "### BEGIN SOLUTION\nBecause.\n### END SOLUTION"
    save("m.ipynb", {"queue": model, "set": model})
    save("ann.ipynb", {"queue": "It is fair.", "set": "It is quick."})
    grade("ann.ipynb")
    sheet()(typing("Question 1", "1"))
    save("m.ipynb", {"set": model})
    assert "new answer to Question 1" in grade("ann.ipynb")
    assert column("Question 1") == [""]
