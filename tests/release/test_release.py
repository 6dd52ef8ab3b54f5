"""What people wrote and saved with each release still works. The releases' files never change.

programs.json holds the code of a release's manual, lessons and solved worksheets. runs/ holds runs
that it saved, and runs.json what it said of them. masters/ and handouts/ hold some of its
worksheets, and marks/ a class that it graded.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from classwork import rows
from sweeps import sample, sample_of
from typer.testing import CliRunner

import crawllab as cl
from crawllab.cli import app

HERE = Path(__file__).parent


def of_every_release(file):
    return {
        f"{path.parent.name}/{name}": value
        for path in sorted(HERE.glob(f"*/{file}"))
        for name, value in json.loads(path.read_bytes()).items()
    }


PROGRAMS = of_every_release("programs.json")
RUNS = of_every_release("runs.json")

# The cells run in IPython, as in a notebook. Other tests draw the pictures, which is slow.
RUN_CELLS = """
import json, sys
import matplotlib
from IPython import InteractiveShell

matplotlib.use("agg")
shell = InteractiveShell.instance(ast_node_interactivity="none")
for cell in json.load(sys.stdin):
    shell.run_cell(cell).raise_error()
"""


@pytest.mark.parametrize("name", sample_of(PROGRAMS, ["0.1.0/README.md", "0.2.0/README.md"]))
def test_a_program_still_runs(name, tmp_path):
    cells = json.dumps(PROGRAMS[name])
    command = [sys.executable, "-c", RUN_CELLS]
    done = subprocess.run(command, input=cells, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]


@pytest.mark.parametrize("name", sample(RUNS, every=4))
def test_a_saved_run_opens_whole_and_survives_another_save(name, tmp_path):
    release, _, stem = name.partition("/")
    run = cl.load(HERE / release / "runs" / f"{stem}.json")
    run.save(tmp_path / "again.json")
    facts = dict(RUNS[name])
    steps, title = facts.pop("steps"), facts.pop("title")
    if stem.startswith("watched") and "message" in facts:
        guessed = "An earlier crawllab saved this run, and only guessed its parents."
        facts["message"] = f"{facts['message']} {guessed}".strip()
    for opened in run, cl.load(tmp_path / "again.json"):
        found = {fact: getattr(opened, fact) for fact in facts}
        assert json.loads(json.dumps(found)) == facts
        assert opened.widget().last == steps
        assert repr(opened).startswith(title)
    run.save(tmp_path / "still.png", step=steps // 2)
    assert cl.dfs(run).order[0] == run.order[0]


def test_a_reply_that_was_not_html_is_a_file_and_no_failure(tmp_path):
    saved = json.loads((HERE / "0.1.0/runs/sitemap.json").read_bytes())
    node, links, status, redirect, _, *rest = saved["pages"][-1]
    problem = "not a web page (application/pdf)"  # as that version wrote it
    saved["pages"][-1] = [node, links, status, redirect, problem, *rest]
    (tmp_path / "file.json").write_text(json.dumps(saved))
    run = cl.load(tmp_path / "file.json")
    url = saved["nodes"][node]
    assert (run.pages[url].problem, run.pages[url].media_type) == ("", "application/pdf")
    assert url in run.order and url not in run.kept


def grade(master, submissions, out):
    arguments = ["grade", str(master), str(submissions), "--out", str(out), "--no-sandbox"]
    result = CliRunner().invoke(app, arguments)
    assert result.exit_code == 0, result.output
    return rows(out)


@pytest.mark.parametrize(
    "master",
    sample(sorted(HERE.glob("*/masters/*")), every=5),
    ids=lambda path: f"{path.parts[-3]}/{path.stem}",
)
def test_a_worksheet_is_still_graded(master, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(master, tmp_path / "in/solved.ipynb")
    shutil.copy(master.parents[1] / "handouts" / master.name, tmp_path / "in/blank.ipynb")
    marks = grade(master, tmp_path / "in", tmp_path / "out")
    assert (marks["solved"]["total"], marks["blank"]["total"]) == ("10", "0")


@pytest.mark.slow
def test_late_work_joins_a_class_that_was_graded_before(tmp_path):
    out = shutil.copytree(HERE / "0.2.0/marks", tmp_path / "marks")
    before = rows(out)
    master = HERE / "0.2.0/masters/01-breadth-first.ipynb"
    late = shutil.copy(master, tmp_path / "cy_103_9003_01-breadth-first.ipynb")
    after = grade(master, late, out)
    assert after.pop("cy")["total"] == "10" and after == before
