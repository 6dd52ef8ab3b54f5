"""The questions that a teacher marks by hand, and each student's answers to them."""

import re
import zlib
from contextlib import suppress
from itertools import chain, count
from typing import NamedTuple
from urllib.parse import unquote

from crawllab.grading import checks, notebooks
from crawllab.grading.notebooks import SOLUTION, Cell, Notebook

MAX_TEXT = 10_000  # characters of an answer
MAX_WITH_PICTURES = 1_400_000  # a megabyte, in base64
MAX_PICTURES = 10  # in a cell, as one attachment may be named any number of times
MAX_NAME = 40
MAX_LINE = 200  # characters that identify a cell
# As Colab writes a pasted picture. SVG is left out, as it is a document with scripts of its own.
PICTURE = re.compile(
    r"(?:!\[[^\]\n]{0,200}\]\()?(data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+)\)?"
)
_ATTACHMENT = re.compile(r"""attachment:((?:[^()"'<>\n]|\(\d+\))+)""")  # "tree (1).png"
_POINTS = re.compile(r"(.*?)[(\[](\d+(?:[.,]\d+)?)\s*(?:point|pt|mark)s?\.?[)\]](.*)", re.I)


class Question(NamedTuple):
    name: str  # of its column
    points: float
    number: int  # of its cell, from 1
    model: str  # the master's cell, with the teacher's own answer
    first: int  # the number of the cell that asks it; students also answer there


def read_questions(master: Notebook, taken: set[str]) -> list[Question]:
    """The answers with points and no check, and nbgrader's tasks. `taken` names other columns."""
    questions = []
    for number, cell in enumerate(master.cells, 1):
        is_answer = notebooks.has_region(cell, SOLUTION) and not checks.headers(cell.source)
        if is_answer or notebooks.nbgrader(cell).get("task"):
            above = master.cells[number - 2] if number > 1 else cell
            name, points = _label(cell, above)
            is_asked_above = _is_plain_text(above) and _POINTS.search(above.source)
            first = number - 1 if is_asked_above else number
            if not any(map(str.isalpha, name)):  # a spreadsheet takes 1.10 for a number or a date
                name = f"Question {name}".strip()
            names = chain([name], (f"{name} ({copy})" for copy in count(2)))
            name = next(each for each in names if each not in taken)
            if points:
                model = _with_pictures(cell.source, cell)
                questions.append(Question(name, points, number, model, first))
                taken = taken | {name}
    return questions


def _label(cell: Cell, above: Cell) -> tuple[str, float]:
    """From nbgrader's toolbar, or from "(2 points)" in the cell or in the text above it."""
    toolbar = notebooks.nbgrader(cell)
    if toolbar.get("grade") or toolbar.get("task"):
        return str(toolbar.get("grade_id", "")), float(toolbar.get("points", 0))
    if cell.cell_type != "markdown":
        return "", 0
    text = notebooks.blanked(cell)
    *parts, _ = map(_POINTS.findall, text.split(notebooks.PROSE_STUB))
    part_points = [checks.points_in(labels[-1][1]) for labels in parts if labels]
    found = _POINTS.findall(text)
    if len(part_points) > 1:  # (a) and (b) in one cell are one question
        return _plain(_beginning(cell)), sum(part_points)
    if _is_plain_text(above):
        found = found or _POINTS.findall(above.source)
    if not found:
        return "", 0
    before, points, after = found[-1]
    return _plain(before) or _plain(after), checks.points_in(points)


def _plain(markdown: str) -> str:
    return re.sub(r"[#*_`]", "", markdown).strip()[:MAX_NAME].strip()


def _is_plain_text(cell: Cell) -> bool:
    return cell.cell_type == "markdown" and not notebooks.has_region(cell, SOLUTION)


def answer_to(question: Question, handout: Notebook, notebook: Notebook) -> str:
    """What the student wrote in the question's cell, and in any new cells beside it."""
    own_places = range(question.first, question.number + 1)
    given = {line for n in own_places for line in handout.cells[n - 1].source.split("\n")}
    places = _places(question, handout, notebook)
    # A new cell just above may be the answer's own, retyped. Under other text, it belongs to that.
    is_replaced = question.number not in places
    follows_code = handout.cells[question.number - 2].cell_type == "code"
    parts: list[str] = []
    place = 0  # in the handout, of the last cell that we know
    for cell, known in zip(notebook.cells, places, strict=True):
        place = known or place
        is_above = not known and place == question.number - 1
        is_prose = follows_code and cell.cell_type != "code"
        if place in own_places or (is_above and (is_replaced or is_prose)):
            lines = [line for line in cell.source.split("\n") if not line or line not in given]
            parts.append(_with_pictures("\n".join(lines), cell))
    return _within_limits("\n".join(filter(None, parts)).strip())


def _places(question: Question, handout: Notebook, notebook: Notebook) -> list[int | None]:
    """The number that each cell had in the handout, by its id, its text, or its first line."""
    numbered = list(enumerate(handout.cells, 1))
    ids = {cell.id: place for place, cell in numbered}
    texts = {cell.source.strip(): place for place, cell in numbered}
    texts.pop(handout.cells[question.number - 1].source.strip(), None)  # all stubs look alike
    places = [ids.get(str(c.get("id"))) or texts.get(c.source.strip()) for c in notebook.cells]
    beginnings = [_beginning(cell) for cell in handout.cells]
    lost = {
        line: place
        for place, line in enumerate(beginnings, 1)
        if place not in places and beginnings.count(line) == 1
    }
    return [
        place or lost.pop(_beginning(cell), None)
        for place, cell in zip(places, notebook.cells, strict=True)
    ]


def _beginning(cell: Cell) -> str:
    """Without its points, which the teacher may have changed since."""
    return _POINTS.sub(r"\1\3", notebooks.first_line(cell.source, MAX_LINE)).strip()


def _with_pictures(text: str, cell: Cell) -> str:
    """Jupyter keeps a pasted picture beside the text. This puts it into the text, as Colab does."""

    def address(link: re.Match[str]) -> str:
        with suppress(LookupError, TypeError, AttributeError, StopIteration):  # missing or damaged
            media_type, data = next(iter(cell.attachments[unquote(link[1])].items()))
            found = f"data:{media_type};base64," + "".join(data).replace("\n", "")
            if PICTURE.fullmatch(found):
                return found
        return link[0]

    return _ATTACHMENT.sub(address, text, count=MAX_PICTURES)


def _within_limits(answer: str) -> str:
    # With a checksum in the note, a change to the part that is left out still makes a new answer.
    checksum = zlib.crc32(ascii(answer).encode())
    note = f" [Answer {checksum:08x} is too large to show here: open the notebook.]"
    text = PICTURE.sub(note, answer)
    if len(text) > MAX_TEXT:
        return text[:MAX_TEXT] + note
    return answer if len(answer) <= MAX_WITH_PICTURES else text
