"""What else a student does in the notebook neither costs marks nor earns them."""

import pytest
from classwork import rows, write
from sweeps import sample_of

from crawllab.grading.batch import grade
from crawllab.grading.handout import load

SETUP = """import networkx as nx
SITE = {"home": ["shop", "about"], "shop": ["home", "about"], "about": []}
GRAPH = nx.path_graph(4)
WORDS = ["c", "a", "b"]
TODO = ["wash"]
asked = []
def links(page):
    asked.append(page)
    return SITE[page]"""
RIGHT = {
    "n": "n = sum(len(links(page)) for page in SITE)",
    "edges": "edges = len(GRAPH.edges)",
    "first": "def first():\n    return min(WORDS)",
    "todo": "TODO.append('dry')",
}
CHECKS = {
    "n": "assert n == 4 and len(asked) >= 3",
    "edges": "assert edges == 3",
    "first": "assert first() == 'a'",
    "todo": "assert TODO == ['wash', 'dry']",
}
SMALL = "SITE = {'home': []}\nGRAPH = nx.path_graph(2)\nWORDS = ['z']\nTODO = []"
FAILING = "import seaborn_not_here\nfrom google.colab import files\nopen('gone')\ninput()\n"


def work(setup=SETUP, scratch=None, **answers):
    cells = {"setup": setup, "scratch": scratch}
    for name, code in (RIGHT | answers).items():
        cells[name] = code
        cells[f"check_{name}"] = f"# Check: {name} (1 point)\n{CHECKS[name]}"
    return cells


# For each student, the cells, and the marks for n, edges, first and todo.
CLASS = {
    "edits set-up": (
        work(SETUP.replace('"shop", "about"', "") + "\nTODO.pop()"),
        "1111",
    ),
    "breaks a helper, as in their notebook": (work(SETUP.replace("SITE[page]", "[]")), "0111"),
    "rebinds": (work(scratch=SMALL), "1111"),
    "mutates": (work(scratch="SITE['home'].pop()\nGRAPH.remove_node(0)\ndel WORDS"), "1111"),
    "changes it in answers": (
        work(
            n=f"{RIGHT['n']}\nSITE = {{'home': []}}\nGRAPH.clear()",
            edges="WORDS = list(GRAPH.edges)\nedges = len(WORDS)",
            first="WORDS.sort()\ndef first():\n    return WORDS[0]",
        ),
        "1111",
    ),
    "answers for other data": (work(n=f"SITE = {{'home': []}}\n{RIGHT['n']}"), "0111"),
    "adds to set-up": (
        work(
            SETUP + "\nimport math\nWORDS = []\nLEAST = min(WORDS)",
            first="def first():\n    return LEAST * math.floor(1)",
        ),
        "1111",
    ),
    "fits the data to wrong answers": (
        work(
            SETUP + "\nWORDS.sort()",
            "GRAPH.remove_node(0)",
            edges="edges = len(GRAPH)",
            first="def first():\n    return WORDS[0]",
        ),
        "1001",
    ),
    "failing lines": (
        work(
            n=FAILING + RIGHT["n"],
            edges=f"%%time\n1 / 0\n{RIGHT['edges']}",
            first=f"!false\n{RIGHT['first']}",
        ),
        "1111",
    ),
}


SAMPLE = ["mutates", "answers for other data", "failing lines"]
OTHERS = [student for student in CLASS if student not in SAMPLE]


def write_class(top, students):
    """Gives the master."""
    marked = {name: f"### BEGIN SOLUTION\n{code}\n### END SOLUTION" for name, code in RIGHT.items()}
    for student in students:
        write(top / f"in/{student}.ipynb", CLASS[student][0])
    return write(top / "m.ipynb", work(**marked))


@pytest.fixture(scope="module")
def others_graded(tmp_path_factory, bubblewrap):
    top = tmp_path_factory.mktemp("setup")
    return grade(write_class(top, OTHERS), top / "in", top / "out")


@pytest.fixture(scope="module")
def graded(tmp_path_factory, bubblewrap):
    top = tmp_path_factory.mktemp("setup")
    solved = write_class(top, SAMPLE)
    blank = [cell.source for cell in load(solved)[1].cells]
    write(top / "in/blank.ipynb", blank)
    write(top / "in/renames.ipynb", [blank[0], "total = 4", *blank[2:]])
    return grade(solved, top / "in", top / "out")


@pytest.mark.parametrize("student", sample_of(CLASS, SAMPLE))
def test_marks(request, student):
    graded = request.getfixturevalue("graded" if student in SAMPLE else "others_graded")
    row = rows(graded.out)[student]
    assert "".join(row[name] for name in RIGHT) == CLASS[student][1]


def test_failing_lines_and_undone_changes_are_told(graded):
    assert rows(graded.out)["failing lines"]["note"] == (
        "cell 2 raised ModuleNotFoundError, cell 4 raised ZeroDivisionError"
    )
    assert "Cell 2 changed GRAPH" in (graded.out / "feedback/mutates.html").read_text()
    assert (
        "Cell 2 changed SITE" in (graded.out / "feedback/answers_for_other_data.html").read_text()
    )


def test_an_untouched_value_is_not_attempted(graded):
    def mistakes(student):
        return [mark.mistake for mark in graded.results[student].marks.values()]

    assert mistakes("blank") == ["Not attempted"] * 4
    assert rows(graded.out)["blank"]["note"] == ""
    assert mistakes("renames") == ["Missing or renamed"] + ["Not attempted"] * 3
