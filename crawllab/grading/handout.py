"""The students' copy of a master."""

import hashlib
import json
import re
from collections.abc import Callable, Container, Iterable, Mapping
from pathlib import Path

import nbformat

from crawllab.files import replacing
from crawllab.grading import notebooks
from crawllab.grading.notebooks import HIDDEN_TESTS, SOLUTION, Cell, Notebook

# Any other metadata may hold an answer: a widget's state, an extension's history.
_CELL_METADATA = ("tags", "editable", "deletable", "slideshow", "nbgrader", "as_assigned")
_VALID_ID = re.compile(r"[\w-]{1,64}", re.ASCII)  # as nbformat's schema has it
_CODE_LINE = re.compile(r"^\s*[^#\s]", re.M)  # neither blank nor a comment
_DIGEST_LENGTH = 12
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def assign(
    master: Path, folder: Path, checks: Mapping[int, str] = {}, locked: Iterable[int] = ()
) -> Path:
    """Write the students' copy into `folder`, never over the master or over anyone's work.

    `checks` has the source of any checks that were rewritten, by the numbers of their cells.
    The `locked` cells become read-only.
    """
    solved, copy = load(master)
    for number, source in checks.items():
        copy.cells[number - 1].source = source
    for number in locked:
        copy.cells[number - 1].metadata.setdefault("editable", False)
    for number, cell in notebooks.code_cells(solved).items():
        if not notebooks.has_region(cell, SOLUTION):
            given = copy.cells[number - 1]
            given.metadata.as_assigned = _digest([given.source])
    copy.metadata.crawllab = _fingerprint(copy)
    target = folder / master.name
    if target.exists() and target.samefile(master):
        raise ValueError(f"The copy would replace the master {master}. Choose another --out.")
    if target.exists() and not _is_untouched(target):
        raise ValueError(f"{target} holds someone's changes. Move it, or choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(target) as scratch:
        scratch.write_bytes(nbformat.writes(copy).encode() + b"\n")
    return target


def load(master: Path) -> tuple[Notebook, Notebook]:
    """The master, and the students' copy of it, cell for cell."""
    try:
        solved = notebooks.read(master.read_bytes())
        return solved, _students_copy(solved)
    except ValueError as error:
        raise ValueError(f"{master}: {error}.") from None


def public_copy(path: Path) -> Notebook:
    """A lesson or a handout with no outputs. It is refused if it could give an answer away."""
    notebook = notebooks.read(path.read_bytes())
    if "crawllab" in notebook.metadata:
        if not _is_untouched(path):
            raise ValueError("it was changed after `crawllab assign` wrote it. Run that again")
    elif any(line.region for cell in notebook.cells for line in notebooks.lines(cell)):
        raise ValueError("it holds solutions. Publish the copy that `crawllab assign` writes")
    copy = _cleaned(notebook, lambda cell: cell.source)
    if "crawllab" in notebook.metadata:
        copy.metadata.crawllab = notebook.metadata.crawllab
    return copy


def is_as_assigned(cell: Cell) -> bool:
    """Is this set-up or a check that the student has not changed? The master's may have changed."""
    return bool(cell.metadata.get("as_assigned") == _digest([cell.source]))


def _students_copy(solved: Notebook) -> Notebook:
    copy = _cleaned(solved, _students_source)
    if not any(notebooks.has_region(cell, SOLUTION) for cell in solved.cells):
        raise ValueError(
            "it is not a master: nothing stands between ### BEGIN SOLUTION and ### END SOLUTION"
        )
    return copy


def _cleaned(notebook: Notebook, source_of: Callable[[Cell], str]) -> Notebook:
    match notebook.metadata:
        case {"kernelspec": {"language": str(language)}} if "python" not in language.lower():
            raise ValueError(f"its kernel runs {language!r:.40}, and crawllab takes only Python")
    cleaned: dict[str, Cell] = {}  # by id
    for number, cell in enumerate(notebook.cells, 1):
        try:
            new = _clean_cell(cell, source_of(cell), cleaned)
        except ValueError as error:
            raise ValueError(f"{notebooks.title(number, cell)}: {error}") from None
        cleaned[new.id] = new
    copy = nbformat.v4.new_notebook(metadata={"kernelspec": _KERNEL})
    copy.cells = list(cleaned.values())
    return copy


def _students_source(cell: Cell) -> str:
    source = notebooks.blanked(cell)
    if notebooks.has_region(cell, HIDDEN_TESTS) and not _CODE_LINE.search(source):
        source = f"{source}\n# Hidden tests run here when it is graded.".lstrip()
    return source


def _clean_cell(cell: Cell, source: str, used_ids: Container[str]) -> Cell:
    cell_id = str(cell.get("id", ""))
    while not _VALID_ID.fullmatch(cell_id) or cell_id in used_ids:
        cell_id = _digest([cell_id, source])
    metadata = {key: cell.metadata[key] for key in _CELL_METADATA if key in cell.metadata}
    fields = {"cell_type": cell.cell_type, "id": cell_id, "metadata": metadata, "source": source}
    if cell.cell_type == "code":
        fields |= {"execution_count": None, "outputs": []}
        if not notebooks.has_region(cell, SOLUTION):  # what it shows may hold a time or a port
            metadata["tags"] = list(
                dict.fromkeys([*metadata.get("tags", []), "nbval-ignore-output"])
            )
    elif cell.get("attachments"):
        text = source.replace("%20", " ")
        fields["attachments"] = {
            name: picture
            for name, picture in cell.attachments.items()
            if f"attachment:{name}" in text
        }
    return nbformat.from_dict(fields)


def _is_untouched(path: Path) -> bool:
    try:
        earlier_copy = notebooks.read(path.read_bytes())
    except ValueError:
        return False
    return bool(earlier_copy.metadata.get("crawllab") == _fingerprint(earlier_copy))


def _fingerprint(notebook: Notebook) -> dict[str, str]:
    return {"as_assigned": _digest([cell.source for cell in notebook.cells])}


def _digest(texts: list[str]) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:_DIGEST_LENGTH]
