"""A teacher's files that are not notebooks: whether they may be public, and where they go."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from crawllab.grading import handout

# The markers, as an export or an autograder keeps them.
_MARKERS = re.compile(
    rb"(?i:BEGIN[ _-]*(SOLUTION|HIDDEN|MARK[ _-]*SCHEME))|# SOLUTION\b|run_autograder"
    rb'|"solution": true'  # nbgrader's toolbar, as Jupytext keeps it
)
# Only a notebook that is named itself is checked and cleaned, so none may come in another way.
_NOTEBOOK_OR_ARCHIVE = re.compile(r"(?i)\.(ipynb|zip|tar|tgz|7z|rar)(\.|$)")
_EXPORTS = (".py", ".html", ".pdf", ".md", ".tex", ".rst", ".asciidoc")  # as nbconvert writes


def refuse_solutions(file: Path) -> None:
    for name, data in _contents(file):
        if _MARKERS.search(name.encode() + data):
            raise ValueError(f"{file} cannot be published: it holds solutions.")
        if _NOTEBOOK_OR_ARCHIVE.search(name) or b'"nbformat":' in data:
            raise ValueError(
                f"{file} cannot be published: {name!r} could hide solutions. Unpack it, and name "
                "each data file and each .ipynb notebook."
            )
    # A PDF hides its markers, and the export of a solved handout has none.
    notebook = file.with_name(file.stem.removesuffix(".slides") + ".ipynb")
    if file.suffix in _EXPORTS and notebook.is_file():
        try:
            handout.public_copy(notebook)
        except ValueError:
            raise ValueError(
                f"{file} cannot be published: it is named like an export of {notebook.name}, which "
                "may hold solutions. If it is something else, rename it."
            ) from None


def _contents(file: Path) -> Iterator[tuple[str, bytes]]:
    """The file or, one at a time, each file in a zip."""
    if not is_zipfile(file):
        yield file.name, file.read_bytes()
        return
    try:
        with ZipFile(file) as archive:
            for name in archive.namelist():
                yield name, archive.read(name)
    except Exception as error:  # zipfile alone raises five kinds
        raise ValueError(f"{file} cannot be checked for solutions: {error}.") from None


def place_of(file: Path, text: str) -> str:
    """Where the notebooks look for a file, as in open("data/links.csv") or ![](img/tree.png)."""
    for named in map(Path, re.findall(rf"""["'(]([\w.][\w ./-]*/{re.escape(file.name)})""", text)):
        if ".." in named.parts:
            raise ValueError(
                f"A browser cannot reach {named}. Move it below the notebook's folder."
            )
        if file.absolute().parts[-len(named.parts) :] == named.parts:
            return named.as_posix()
    return file.name
