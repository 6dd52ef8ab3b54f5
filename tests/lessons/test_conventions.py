"""What every lesson promises: real predictions, a short main path, and no assertions."""

import ast
import re
from pathlib import Path

import nbformat
import pytest
from student_answers import NOTEBOOKS

import crawllab as cl
from crawllab.classroom.answers import all_answers

LESSONS = [NOTEBOOKS / f"{path.stem}.ipynb" for path in sorted(NOTEBOOKS.glob("answers/*.md"))]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
QUESTION = re.compile(r"\*\*Predict (\d+\.\d+)\.\*\*")
TASK = re.compile(r"\*\*Try it ?(.*?)\.\*\*")
MAX_MAIN_CELLS = 30


def cells(path):
    return nbformat.read(path, as_version=4).cells


def prose(path):
    return "\n".join(cell.source for cell in cells(path) if cell.cell_type == "markdown")


def short_name(path):
    return f"{path.parent.name}/{path.stem}"


def answer_numbers(lesson_number):
    return [key for key in all_answers() if key.startswith(f"{lesson_number}.")]


def is_task(key):
    return key[-1].isalpha()


def names_in(source):
    """The names that a cell binds, and those that it reads."""
    bound, read = set(), set()
    for node in ast.walk(ast.parse(source.removeprefix("%%watch"))):
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                read.add(name)
            case ast.Name(id=name) | ast.arg(arg=name):
                bound.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                bound.add(name)
            case ast.alias():
                bound.add(node.asname or node.name)
    return bound, read


@each_lesson
def test_each_prediction_has_an_answer_and_shows_nothing_before_it(lesson):
    asked = []
    waiting = None
    for cell in cells(lesson):
        if found := QUESTION.findall(cell.source):
            assert waiting is None and len(found) == 1
            asked += found
            waiting = found[0]
        elif waiting:
            assert cell.cell_type == "code", f"prose stands before answer {waiting}"
            assert cell.outputs == []
            if cell.source == f'cl.answer("{waiting}")':
                waiting = None
    number = int(lesson.name[:2])
    assert waiting is None
    assert asked == [f"{number}.{index}" for index in range(1, len(asked) + 1)]
    assert asked == [key for key in answer_numbers(number) if not is_task(key)]


@each_lesson
def test_each_task_has_an_answer_and_the_lesson_says_how_to_see_it(lesson):
    text = prose(lesson)
    number = int(lesson.name[:2])
    tasks = TASK.findall(text)
    assert tasks == [f"{number}.{letter}" for letter in "abcdefgh"[: len(tasks)]]
    assert tasks == [key for key in answer_numbers(number) if is_task(key)]
    assert f'`cl.answer("{tasks[0]}")`' in text


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("**/[0-9]*.ipynb")), ids=short_name)
def test_a_notebook_needs_nothing_that_jupyterlite_lacks(path):
    assert "$" not in prose(path)
    for cell in cells(path):
        assert not re.search(r"lxml|setrecursionlimit\([\d_]+\)", cell.source)


@each_lesson
def test_no_cell_needs_one_that_plots(lesson):
    """JupyterLite fetches matplotlib from another host, which may be out of reach."""
    sources = [cell.source for cell in cells(lesson) if cell.cell_type == "code"]
    assert "matplotlib" not in sources[0]
    from_plots = set()
    for source in sources:
        bound, read = names_in(source)
        if "import matplotlib" in source:
            assert "plt.show()" in source and not from_plots & (read - bound)
            from_plots |= bound
        else:
            if source.startswith("# @title Drawing code"):
                read.discard("plt")  # the cell that calls its functions imports it
            assert not from_plots & (read - bound), source
            from_plots -= bound


@each_lesson
def test_a_lesson_has_a_short_main_path_and_its_claims_are_elsewhere(lesson):
    sources = [cell.source for cell in cells(lesson)]
    further = [index for index, text in enumerate(sources) if "## Going further" in text]
    assert further and further[0] <= MAX_MAIN_CELLS
    assert not [text for text in sources if re.search(r"^\s*assert ", text, re.MULTILINE)]
    assert "assert " in (Path(__file__).parent / "claims" / f"{lesson.stem}.py").read_text()


def test_an_answer_is_folded_and_an_unknown_one_is_explained():
    for number, text in all_answers().items():
        assert text and cl.answer(number)._repr_markdown_().startswith("<details>")
    with pytest.raises(ValueError, match='as in "1.2"'):
        cl.answer("first")
