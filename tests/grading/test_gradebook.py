"""One row for each student, however often the folder is graded into."""

import csv
import os
from pathlib import Path

import pytest
from classwork import rows, solution, write
from typer.testing import CliRunner

from crawllab.cli import app

MASTER = [solution("def f():\n    return 1"), "# Check: f (5 points)\nassert f() == 1"]


@pytest.fixture
def hand_in(tmp_path):
    """Runs `crawllab grade` on a new folder with these files."""
    write(tmp_path / "m.ipynb", MASTER)

    def run(files):
        folder = tmp_path / f"in{len(list(tmp_path.iterdir()))}"
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(str(text))
        paths = [str(tmp_path / "m.ipynb"), str(folder), "--out", str(tmp_path / "out")]
        return CliRunner().invoke(app, ["grade", *paths, "--no-sandbox"])

    return run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def totals(out):
    return {student: row["total"] for student, row in rows(out).items()}


def save(out, table, delimiter=","):
    with (out / "grades.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, [*table["ann"]], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(table.values())


@pytest.mark.slow
def test_a_late_notebook_joins_the_class(tmp_path, hand_in, out):
    right = (tmp_path / "m.ipynb").read_text()
    hand_in({"ann.ipynb": right, "bob.pdf": ""})
    assert hand_in({"al.ipynb": right.replace("return 1", "return 2")}).exit_code == 0
    assert totals(out) == {"al": "0", "ann": "5", "bob": "0"}
    assert "2 of 3 submissions" in (out / "report.html").read_text()


def test_rows_follow_ids(hand_in, out, no_kernels):
    hand_in(
        {
            "leesam_101_9001_m.ipynb": 5,
            "leesam_101_9002_draft.ipynb": 2,
            "leesam_101_9003_m.pdf": "",
            "leesam_303_9004_work.pdf": "",
            "roe_7_9005_m.ipynb": 1,
            "wu_8_9006_m.ipynb": 4,
        }
    )
    assert "best of 2 notebooks: leesam_101_9001" in rows(out)["leesam (101)"]["note"]
    hand_in(
        {
            "leesam_LATE_303_9007_m.ipynb": 3,
            "roedoe_7_9008_m.ipynb": 2,
            "wu_8_text.html": "",
            "wu_9_9009_m.ipynb": 1,
        }
    )
    assert {name: (row["student id"], row["total"]) for name, row in rows(out).items()} == {
        "leesam (101)": ("101", "5"),
        "leesam (303)": ("303", "3"),
        "roe": ("7", "2"),
        "wu": ("8", "4"),
        "wu (9)": ("9", "1"),
    }
    assert rows(out)["roe"]["note"] == "replaces a total of 1"
    assert len(list((out / "feedback").iterdir())) == 5


def test_a_late_folder_is_named_as_the_class_was(hand_in, out, no_kernels):
    hand_in({"ann/hw.ipynb": 1, "bob/hw.ipynb": 2})
    hand_in({"bob/hw.ipynb": 3})
    assert totals(out) == {"ann": "1", "bob": "3"}


@pytest.mark.parametrize("delimiter", ",;")
def test_the_teachers_edits_stay(hand_in, out, no_kernels, delimiter):
    hand_in({"ann.ipynb": 1, "bob.ipynb": 2})
    table = rows(out)
    table["ann"] |= {"total": "4", "note": "appeal", "essay": "A"}
    table["bob"] |= {"total": "3", "essay": "B"}
    table["zoë"] = {"student": "zoë", "total": "5"}
    save(out, table, delimiter)
    edited = (out / "grades.csv").read_bytes()
    assert "bob has new marks" in hand_in({"ann.ipynb": 1, "bob.ipynb": 5}).output
    hand_in({"cy.ipynb": 0})
    assert totals(out) == {"ann": "4", "bob": "5", "cy": "0", "zoë": "5"}
    assert [row["essay"] for row in rows(out).values()] == ["A", "B", "", ""]
    assert rows(out)["ann"]["note"] == "appeal"
    assert (out / "earlier-grades-1.csv").read_bytes() == edited


@pytest.mark.parametrize("change", ["master", "record"])
def test_marks_from_two_masters_are_not_mixed(tmp_path, hand_in, out, no_kernels, change):
    hand_in({"ann.ipynb": 1, "bob.ipynb": 2})
    if change == "master":
        write(tmp_path / "m.ipynb", [MASTER[0], MASTER[1] + "\nassert f() > 0"])
    else:
        (out / "class.json").unlink()
    result = hand_in({"ann.ipynb": 3})
    assert result.exit_code == 1 and "different master" in result.output
    assert totals(out) == {"ann": "1", "bob": "2"}
    hand_in({"ann.ipynb": 3, "bob.ipynb": 4})
    assert totals(out) == {"ann": "3", "bob": "4"}


def test_a_gradebook_that_is_open_elsewhere_loses_nothing(hand_in, out, no_kernels):
    hand_in({"ann.ipynb": 1, "bob.ipynb": 2})

    def locked(source, target):
        if Path(target).name == "grades.csv":
            raise PermissionError(13, "The file is in use by another process")
        os.rename(source, target)  # noqa: PTH104

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "replace", locked)
        result = hand_in({"bob.ipynb": 3})
    assert result.exit_code == 0 and "new-grades-1.csv" in result.output
    assert "bob,3,3" in (out / "new-grades-1.csv").read_text()
    assert totals(out) == {"ann": "1", "bob": "2"}
    hand_in({"cy.ipynb": 4})
    assert totals(out) == {"ann": "1", "bob": "3", "cy": "4"}


def test_a_moodle_worksheet_that_cannot_be_read_is_refused(hand_in, out, no_kernels):
    out.mkdir()
    (out / "moodle-worksheet.csv").write_text("Identifiant,Groupe\nParticipant1,A\n")
    result = hand_in({"A_7_assignsubmission_file/m.ipynb": 5})
    assert result.exit_code == 1 and "in English" in result.output
    assert not (out / "moodle.csv").exists()
