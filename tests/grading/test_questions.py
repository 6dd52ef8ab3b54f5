"""A prose answer is found where students really put it, and under its own question only."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from crawllab.grading.questions import Question, answer_to, read_questions

STUB = "YOUR ANSWER HERE"
CODE, WHY, HOW = CELLS = [
    new_code_cell("f()"),
    new_markdown_cell(f"Why? (1 point)\n{STUB}"),
    new_markdown_cell(f"How? (1 point)\n{STUB}"),
]


def answers(*cells):
    handout, own = new_notebook(cells=CELLS), new_notebook(cells=list(cells))
    return [answer_to(Question("", 1, number, "", number), handout, own) for number in (2, 3)]


@pytest.mark.parametrize("new_cell", [new_markdown_cell, new_raw_cell, new_code_cell])
def test_a_new_cell_of_any_type_answers_the_question_above_it(new_cell):
    assert answers(CODE, WHY, new_cell("# Because."), HOW) == ["# Because.", ""]


@pytest.mark.parametrize("new_cell", [new_raw_cell, new_code_cell])
def test_an_answer_may_change_the_type_of_its_cell(new_cell):
    assert answers(CODE, new_cell("Why? (1 point)\nBecause."), HOW) == ["Because.", ""]


def test_cells_that_have_lost_their_ids_are_known_by_their_first_lines():
    why, how = (
        new_markdown_cell(cell.source.replace(STUB, cell.source[:3])) for cell in (WHY, HOW)
    )
    assert answers(new_code_cell("f()\ng()"), why, how) == ["Why", "How"]


def test_a_question_that_is_quoted_in_an_answer_does_not_move():
    quote = new_markdown_cell("How? (1 point)\nSee below.")
    assert answers(CODE, WHY, quote, HOW) == ["How? (1 point)\nSee below.", ""]


def test_a_trial_of_the_code_above_is_no_answer():
    assert answers(CODE, new_code_cell("print(f())"), WHY, HOW) == ["", ""]


def test_a_question_is_known_after_its_points_have_changed():
    old = new_markdown_cell("How? (3 points)\nSo.")
    assert answers(CODE, WHY, old) == ["", "How? (3 points)\nSo."]


MODEL = "\n### BEGIN SOLUTION\nBecause.\n### END SOLUTION\n"


@pytest.mark.parametrize(
    ("texts", "columns"),
    [
        (["Explain (1 point)", "Explain (2 points)"], {"Explain": 1, "Explain (2)": 2}),
        (["1.1 (1 point)", "1.10 (2 points)"], {"Question 1.1": 1, "Question 1.10": 2}),
        ([f"## Trees (5 points)\n(a) (2 points){MODEL}(b) (3 points)"], {"Trees": 5}),
        ([f"## Trees (5 points)\n(a){MODEL}(b)"], {"Trees": 5}),
    ],
)
def test_the_columns_of_questions(texts, columns):
    master = new_notebook(cells=[CODE, *(new_markdown_cell(text + MODEL) for text in texts)])
    assert {each.name: each.points for each in read_questions(master, set())} == columns
