"""An answer gets one verdict everywhere, and no mark is lost or replaced in silence."""

import base64
import csv
import io
import json
import os
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from classwork import rows, solution, write
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from student_answers import run_cell
from typer.testing import CliRunner

from crawllab.cli import app
from crawllab.grading.batch import grade
from crawllab.grading.kernel import Limits

BFS = """def bfs(adj, s):
    parent, order = {s: None}, [s]
    for u in order:
        for v in adj[u]:
            if v not in parent:
                parent[v] = u
                order.append(v)
    return parent"""
SIMPLE = [solution("def f():\n    return 1"), "# Check: f (5 points)\nassert f() == 1"]
WHY = "**Why a queue? (2 points)**\n\n### BEGIN SOLUTION\nOldest first.\n### END SOLUTION"


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture
def hand_in(tmp_path):
    write(tmp_path / "m.ipynb", SIMPLE)

    def run(name=None, text=None, modified=None):
        paths = [tmp_path / name] if name else []
        if text is not None:
            paths[0].parent.mkdir(exist_ok=True)
            paths[0].write_text(str(text))
        if modified:
            os.utime(paths[0], (modified, modified))
        out = tmp_path / "out"
        return command("grade", tmp_path / "m.ipynb", *paths, "--out", out, "--no-sandbox")

    return run


def imported(out):
    with (out / "canvas.csv").open(encoding="utf-8") as file:
        return {row["ID"]: row["m"] for row in csv.DictReader(file)}


def type_in(out, student, cells, encoding="utf-8-sig", delimiter=",", title=""):
    table = rows(out)
    table[student] |= cells
    with (out / "grades.csv").open("w", encoding=encoding, newline="") as file:
        file.write(title)
        writer = csv.DictWriter(file, [*table[student]], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(table.values())


def passes_in_the_notebook(path):
    names = {}
    try:
        for cell in nbformat.read(path, 4).cells:
            run_cell(cell.source, names)
    except AssertionError:
        return False
    return True


def assert_only_right_earns(points, answers, master, handout):
    """Both in the student's own notebook and from the grader."""
    (inbox := master.parent / "in").mkdir()
    for name, answer in answers.items():
        handout.cells[1].source = answer
        nbformat.write(handout, inbox / f"{name}.ipynb")
    grade(master, inbox, out := master.parent / "out", Limits(sandbox=False))
    for name in answers:
        is_right = name == "right"
        assert passes_in_the_notebook(inbox / f"{name}.ipynb") == is_right
        assert rows(out)[name]["total"] == (points if is_right else "0")


def test_the_notebook_and_the_grader_hold_an_answer_to_the_masters_result(tmp_path):
    cells = [
        "import crawllab as cl",
        solution(BFS),
        "# Check: bfs (3 points)\ncl.check('bfs', bfs)",
    ]
    write(master := tmp_path / "m.ipynb", cells)
    command("assign", master, "--out", tmp_path / "handouts")
    handout = nbformat.read(tmp_path / "handouts/m.ipynb", 4)
    forms = "dict of lists, dict of sets, list of lists, list of sets, dict of dicts, networkx"
    held = f'bfs, call="graph, start", gives="parents", form="{forms}")'
    assert handout.cells[2].source.endswith(held)
    results = {"right": "parent", "flat": "{v: s for v in order}", "none": "None", "list": "order"}
    answers = {name: BFS.replace("return parent", f"return {r}") for name, r in results.items()}
    assert_only_right_earns("3", answers, master, handout)


@pytest.mark.slow
def test_the_notebook_and_the_grader_hold_an_answer_to_the_masters_form_of_graph(tmp_path):
    of_pairs = BFS.replace("for v in", "for v, _ in")
    cells = [
        "import crawllab as cl",
        solution(of_pairs),
        "# Check: bfs (3 points)\ncl.check('bfs', bfs)",
        "# Check: names (1 point)\ncl.check('bfs', bfs, form='dict of pairs, names')",
    ]
    write(master := tmp_path / "m.ipynb", cells)
    said = command("assign", master, "--out", tmp_path / "handouts")
    assert "bfs allows these forms: dict of pairs, list of pairs." in said
    assert "names allows" not in said
    handout = nbformat.read(tmp_path / "handouts/m.ipynb", 4)
    assert handout.cells[2].source.endswith("""form="dict of pairs, list of pairs")""")
    assert handout.cells[3].source.endswith("""gives="parents", form='dict of pairs, names')""")
    answers = {"right": of_pairs, "swapped": of_pairs.replace("v, _", "_, v"), "plain": BFS}
    assert_only_right_earns("4", answers, master, handout)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solved", "right", "wrong"),
    [
        ("adj[u]", "adj.neighbors(u)", "adj.neighbours(u)"),  # networkx has only the first
        ("adj.neighbors(u)", "adj.rows[u]", "adj.rows[s]"),  # perhaps the teacher's own class
    ],
)
def test_a_graph_has_more_methods_only_if_the_masters_has(tmp_path, solved, right, wrong):
    answers = {"right": BFS.replace("adj[u]", right), "wrong": BFS.replace("adj[u]", wrong)}
    check = "# Check: bfs (3 points)\ncl.check('bfs', bfs)"
    cells = ["import crawllab as cl", solution(BFS.replace("adj[u]", solved)), check]
    write(master := tmp_path / "m.ipynb", cells)
    command("assign", master, "--out", tmp_path / "handouts")
    handout = nbformat.read(tmp_path / "handouts/m.ipynb", 4)
    assert_only_right_earns("3", answers, master, handout)


@pytest.mark.slow
def test_feedback_tells_nothing_of_a_hidden_check_and_survives_half_an_emoji(tmp_path):
    hidden = "### BEGIN HIDDEN TESTS\ncl.check('bfs', bfs)\n### END HIDDEN TESTS"
    cells = ["import crawllab as cl", solution(BFS), f"# Check: bfs (3 points)\n{hidden}"]
    write(master := tmp_path / "m.ipynb", cells)
    command("assign", master, "--out", tmp_path / "handouts")
    handout = nbformat.read(tmp_path / "handouts/m.ipynb", 4)
    handout.cells[1].source = BFS.replace("= u", "= s") + "\nraise ValueError(chr(0xD83D))"
    nbformat.write(handout, tmp_path / "ann.ipynb")
    grade(master, tmp_path / "ann.ipynb", tmp_path / "out", Limits(sandbox=False))
    feedback = (tmp_path / "out/feedback/ann.html").read_text()
    assert "A hidden test failed" in feedback and "goes wrong" not in feedback
    assert "ValueError: ?" in feedback


@pytest.mark.slow
def test_a_polite_crawler_with_its_own_helper_keeps_its_marks(tmp_path):
    setup = (
        "import time, requests\nimport crawllab as cl\n"
        "def fetch(url):\n    return requests.get(url).text"
    )
    check = (
        "# Check: crawl (1 point)\n"
        "cl.check(cl.exercises.scraper('crawl', cl.site({'/': ['/a'], '/a': []})), crawl)"
    )
    crawl = "def crawl(url):\n    fetch(url)\n    fetch(url + 'a')"
    write(master := tmp_path / "m.ipynb", [setup, solution(crawl), check])
    own = nbformat.read(master, 4)
    own.cells[0].source = setup.replace("(url):\n", "(url, pause):\n    time.sleep(pause)\n")
    own.cells[1].source = crawl.replace("(url)\n", "(url, 3)\n").replace("'a'", "'a', 3")
    nbformat.write(own, tmp_path / "ann.ipynb")
    grade(master, tmp_path / "ann.ipynb", tmp_path / "out", Limits(seconds=5, sandbox=False))
    assert rows(tmp_path / "out")["ann"]["total"] == "1"


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("doe_7_9001_m.ipynb", "doe_LATE_7_10002_m.ipynb"),
        ("L_jd_attempt_2026-02-03-09-30-00_m.ipynb", "L_jd_attempt_2026-02-04-08-00-00_m.ipynb"),
        ("first/sam.ipynb", "second/sam.ipynb"),
    ],
)
def test_a_later_upload_wins_in_any_order(early, late, hand_in, tmp_path, no_kernels):
    hand_in(early, 0, modified=1e9)
    assert ": 0 → 5" in hand_in(late, 5, modified=2e9)
    assert "which is later" in hand_in(early)
    assert [row["total"] for row in rows(tmp_path / "out").values()] == ["5"]


def test_the_terminal_names_both_files_of_one_name(hand_in, no_kernels):
    hand_in("a/sam.ipynb", 3)
    said = hand_in("b/sam.ipynb", 3)
    assert "b/sam.ipynb replaces" in said and "a/sam.ipynb. If these are two students" in said


def test_a_second_download_is_another_student(hand_in, tmp_path, no_kernels):
    hand_in("Downloads/m.ipynb", 1)
    hand_in("Downloads/m (1).ipynb", 2)
    assert sorted(row["total"] for row in rows(tmp_path / "out").values()) == ["1", "2"]


@pytest.mark.parametrize(
    ("typed", "saved_as"),
    [
        ("1.5", {}),
        ("1,5", {"encoding": "cp1252", "delimiter": ";"}),
        ("1.50", {"encoding": "utf-16", "delimiter": "\t"}),
        (" 1.5", {"title": "Marks for week 1\r\n\r\n"}),
    ],
)
def test_a_typed_mark_reaches_the_total_and_the_import(
    typed, saved_as, hand_in, tmp_path, no_kernels
):
    out = tmp_path / "out"
    hand_in("zoë_7_9001_m.ipynb", 0)
    type_in(out, "zoë", {"f": typed}, **saved_as)
    assert "zoë: 0 → 1.5" in hand_in()
    assert (rows(out)["zoë"]["total"], imported(out)) == ("1.5", {"7": "1.5"})
    type_in(out, "zoë", {"f": "4"})
    hand_in("al_8_9002_m.ipynb", 5)
    assert imported(out) == {"7": "4", "8": "5"}
    type_in(out, "zoë", {"total": "3"})
    for _ in range(2):
        assert "keeps the total that you typed. The marks make 4." in hand_in()
        assert imported(out)["7"] == "3"


def test_a_mark_above_the_points_is_pointed_out(hand_in, tmp_path, no_kernels):
    hand_in("doe_7_9001_m.ipynb", 0)
    type_in(tmp_path / "out", "doe", {"f": "25"})
    assert "doe has 25 for f, out of 5." in hand_in()


def test_headings_may_change_their_case(hand_in, tmp_path, no_kernels):
    hand_in("doe_7_9001_m.ipynb", 0)
    (tmp_path / "out/grades.csv").write_text("Student, F , Total\ndoe, 2, 0\n")
    hand_in()
    assert imported(tmp_path / "out") == {"7": "2"}


@pytest.mark.slow
@pytest.mark.parametrize("keeps_ids", [True, False])
def test_a_prose_question_gets_a_column_and_a_page(keeps_ids, hand_in, tmp_path):
    cells = [*map(new_code_cell, SIMPLE), new_markdown_cell(WHY), new_markdown_cell("The end.")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "m.ipynb")
    assert "Why a queue? (marked by hand)" in command(
        "assign", tmp_path / "m.ipynb", "--out", tmp_path / "handouts"
    )
    own = nbformat.read(tmp_path / "handouts/m.ipynb", 4)
    own.cells[0].source = "def f():\n    return 1"
    own.cells[2].source = own.cells[2].source.replace("YOUR ANSWER HERE", "<b>Near</b> first.")
    own.cells.insert(3, new_markdown_cell("And it is fair."))
    for number, cell in enumerate([] if keeps_ids else own.cells):
        cell.id = f"other{number}"
    out = tmp_path / "out"
    assert "each column has a number: doe" in hand_in("doe_7_9001_m.ipynb", nbformat.writes(own))
    page = (out / "answers.html").read_text()
    assert "&lt;b&gt;Near&lt;/b&gt; first.\nAnd it is fair.</p>" in page and "The end" not in page
    assert imported(out) == {}
    type_in(out, "doe", {"Why a queue?": "1.5"})
    hand_in()
    hand_in("doe_7_9001_m.ipynb")
    assert imported(out) == {"7": "6.5"}
    cells[2].source = WHY.replace("points)", "points) Explain.")
    nbformat.write(new_notebook(cells=cells), tmp_path / "m.ipynb")
    hand_in("doe_7_9001_m.ipynb")
    assert imported(out) == {"7": "6.5"}
    own.cells[3].source = "On second thoughts, it is not."
    said = hand_in("doe_LATE_7_9002_m.ipynb", nbformat.writes(own))
    assert "the 1.5 that you typed for Why a queue? is dropped" in said
    assert (rows(out)["doe"]["Why a queue?"], imported(out)) == ("", {})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ({"task": True}, "Draw the tree."),
        ({"grade": True, "solution": True}, "BEGIN MARK SCHEME\nA secret\nEND MARK SCHEME"),
    ],
    ids=["task", "only a mark scheme"],
)
def test_nbgraders_questions_keep_their_points(kind, source, hand_in, tmp_path):
    question = new_markdown_cell(
        source, metadata={"nbgrader": {"grade_id": "q", "points": 3, **kind}}
    )
    nbformat.write(
        new_notebook(cells=[*map(new_code_cell, SIMPLE), question]), tmp_path / "m.ipynb"
    )
    assert "3  q (marked by hand)" in command(
        "assign", tmp_path / "m.ipynb", "--out", tmp_path / "h"
    )
    own = nbformat.read(tmp_path / "h/m.ipynb", 4)
    assert "secret" not in nbformat.writes(own)
    own.cells[0].source = "def f():\n    return 1"
    own.cells.append(new_markdown_cell("A has two children."))
    hand_in("doe_7_9001_m.ipynb", nbformat.writes(own))
    assert "A has two children." in (tmp_path / "out/answers.html").read_text()
    type_in(tmp_path / "out", "doe", {"q": "2"})
    hand_in()
    assert imported(tmp_path / "out") == {"7": "7"}


@pytest.mark.slow
def test_prose_is_found_under_its_question_and_in_each_notebook(hand_in, tmp_path):
    prose = map(new_markdown_cell, WHY.split("\n\n"))
    nbformat.write(new_notebook(cells=[*map(new_code_cell, SIMPLE), *prose]), tmp_path / "m.ipynb")
    command("assign", tmp_path / "m.ipynb", "--out", tmp_path / "handouts")
    (tmp_path / "in").mkdir()
    for number, (result, text) in enumerate([(1, "A draft."), (2, "My last word.")]):
        own = nbformat.read(tmp_path / "handouts/m.ipynb", 4)
        own.cells[0].source = f"def f():\n    return {result}"
        own.cells[2].source += f"\n{text}"
        nbformat.write(own, tmp_path / f"in/doe_7_900{number}_m.ipynb")
    hand_in("in")
    page = (tmp_path / "out/answers.html").read_text()
    assert "A draft." in page and "My last word." in page


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (300, 120), colour).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


@pytest.fixture
def answer_with(hand_in, tmp_path):
    """Hand in this prose, and give what the terminal says and what the teacher's page shows."""
    cells = [*map(new_code_cell, SIMPLE), new_markdown_cell(WHY)]
    nbformat.write(new_notebook(cells=cells), tmp_path / "m.ipynb")
    command("assign", tmp_path / "m.ipynb", "--out", tmp_path / "handouts")

    def run(text, attachments, upload=9001):
        own = json.loads((tmp_path / "handouts/m.ipynb").read_text())
        own["cells"][0]["source"] = "def f():\n    return 1"
        own["cells"][2] |= {"source": text, "attachments": attachments}
        said = hand_in(f"doe_7_{upload}_m.ipynb", json.dumps(own))
        page = BeautifulSoup((tmp_path / "out/answers.html").read_text(), "html.parser")
        return said, page.select_one(".by-hand .message")

    return run


@pytest.mark.slow
def test_pasted_pictures_are_shown_and_a_new_one_is_marked_again(answer_with, tmp_path):
    red, green, blue = png("red"), png("green"), png("blue")
    text = (
        "Jupyter: ![image.png](attachment:image.png)\n"
        "A file: ![tree (1).png](attachment:tree%20(1).png)\n"
        f"Colab: ![image.png](data:image/png;base64,{blue}) <b>Done.</b>"
    )
    attachments = {"image.png": {"image/png": red}, "tree (1).png": {"image/png": [green, "\n"]}}
    _, shown = answer_with(text, attachments)
    assert [img["src"] for img in shown.select("img")] == [
        f"data:image/png;base64,{each}" for each in (red, green, blue)
    ]
    assert shown.text == "Jupyter: \nA file: \nColab:  <b>Done.</b>"

    type_in(tmp_path / "out", "doe", {"Why a queue?": "1"})
    said, _ = answer_with(text, attachments | {"image.png": {"image/png": blue}}, upload=9002)
    assert "doe has a new answer to Why a queue?: mark it again." in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "attachment", "ending"),
    [
        ("word " * 3000, None, "open the notebook.]"),
        ("![](attachment:a) Done.", {"image/png": "A" * 2_000_000}, "open the notebook.] Done."),
        ("![](attachment:a)", {"image/svg+xml": "AAAA"}, "![](attachment:a)"),
        ("![](attachment:a)", {"image/png": '" onload="alert(1)'}, "![](attachment:a)"),
        ("![](attachment:a)", 7, "![](attachment:a)"),
    ],
    ids=["long", "large", "svg", "no base64", "damaged"],
)
def test_what_an_answer_cannot_show_is_named(text, attachment, ending, answer_with, tmp_path):
    _, shown = answer_with(text, {"a": attachment})
    assert shown.text.endswith(ending)
    assert not shown.select("img")
    assert rows(tmp_path / "out")["doe"]["f"] == "5"


@pytest.mark.slow
def test_a_change_beyond_what_is_shown_is_marked_again(answer_with, tmp_path):
    answer_with("word " * 3000 + "A stack.", {})
    type_in(tmp_path / "out", "doe", {"Why a queue?": "1"})
    said, _ = answer_with("word " * 3000 + "A queue.", {}, upload=9002)
    assert "doe has a new answer to Why a queue?: mark it again." in said


def test_a_name_that_excel_could_not_save_is_put_back(hand_in, tmp_path, no_kernels):
    hand_in("王芳_7_9001_m.ipynb", 0)
    type_in(tmp_path / "out", "王芳", {"student": "??", "f": "2"})
    hand_in()
    assert rows(tmp_path / "out")["王芳"]["total"] == "2"


def test_a_typed_total_is_not_dropped_in_silence(hand_in, tmp_path, no_kernels):
    hand_in("doe_7_9001_m.ipynb", 1)
    type_in(tmp_path / "out", "doe", {"total": "4"})
    assert "the 4 that you typed for total is dropped" in hand_in("doe_7_9002_m.ipynb", 2)


@pytest.mark.parametrize("late_marks", [[5], [3, 5]])
def test_a_sheet_that_stayed_open_cannot_undo_a_late_mark(
    hand_in, tmp_path, no_kernels, late_marks
):
    out = tmp_path / "out"
    hand_in("doe_7_9001_m.ipynb", 1)
    in_the_spreadsheet = (out / "grades.csv").read_bytes()
    for upload, mark in enumerate(late_marks, 9002):
        hand_in(f"doe_7_{upload}_m.ipynb", mark)
    (out / "grades.csv").write_bytes(in_the_spreadsheet)
    type_in(out, "doe", {"comment": "Well done", "note": "extension"})
    hand_in()
    assert imported(out) == {"7": "5"}
    assert rows(out)["doe"]["comment"] == "Well done"


def test_a_sheet_may_stay_open_while_marks_are_typed_and_added_up(hand_in, tmp_path, no_kernels):
    out = tmp_path / "out"
    hand_in("doe_7_9001_m.ipynb", 1)
    type_in(out, "doe", {"f": "2"})
    hand_in()
    in_the_spreadsheet = (out / "grades.csv").read_bytes()
    for mark in "3", "4", "2":
        (out / "grades.csv").write_bytes(in_the_spreadsheet)
        type_in(out, "doe", {"f": mark})
        hand_in()
        assert imported(out) == {"7": mark}


def test_an_open_sheet_erases_no_newer_row_and_replaces_no_newer_mark(
    hand_in, tmp_path, no_kernels
):
    out = tmp_path / "out"
    hand_in("doe_7_9001_m.ipynb", 1)
    in_the_spreadsheet = (out / "grades.csv").read_bytes()
    hand_in("doe_7_9002_m.ipynb", 5)
    hand_in("roe_8_9003_m.ipynb", 1)
    type_in(out, "roe", {"f": "3"})
    hand_in()
    (out / "grades.csv").write_bytes(in_the_spreadsheet)
    type_in(out, "doe", {"f": "2"})
    assert "the 2 that you typed for f is dropped" in hand_in()
    assert imported(out) == {"7": "5", "8": "3"}


def test_a_teacher_may_type_the_earlier_mark_back(hand_in, tmp_path, no_kernels):
    hand_in("doe_7_9001_m.ipynb", 1)
    hand_in("doe_LATE_7_9002_m.ipynb", 5)
    type_in(tmp_path / "out", "doe", {"f": "1"})
    hand_in()
    assert imported(tmp_path / "out") == {"7": "1"}


@pytest.mark.slow
def test_newer_syntax_is_never_imported_as_a_zero(hand_in, tmp_path):
    own = nbformat.read(tmp_path / "m.ipynb", 4)
    own.cells[0].source = 'def f():\n    return int(f"{"1"}")'
    said = hand_in("doe_7_9001_m.ipynb", nbformat.writes(own))
    is_old = sys.version_info < (3, 12)
    assert ("may need Python 3.12" in said) == is_old
    assert imported(tmp_path / "out") == ({} if is_old else {"7": "5"})


def test_a_solution_at_the_end_of_a_line_is_taken_out(tmp_path):
    write(tmp_path / "m.ipynb", ["x = 42  # SOLUTION", "# Check: x (1 point)\nassert x % 7 == 0"])
    command("assign", tmp_path / "m.ipynb", "--out", tmp_path / "handouts")
    assert nbformat.read(tmp_path / "handouts/m.ipynb", 4).cells[0].source == "x = ..."


@pytest.mark.slow
def test_assign_says_that_a_master_fails_its_check_of_a_search(tmp_path):
    wrong = solution(BFS.replace("return parent", "return None"))
    cells = ["import crawllab as cl", wrong, "# Check: bfs (3 points)\ncl.check('bfs', bfs)"]
    write(master := tmp_path / "m.ipynb", cells)
    assert "The master fails bfs" in command("assign", master, "--out", tmp_path / "handouts")
