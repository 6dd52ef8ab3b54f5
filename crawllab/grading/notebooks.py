"""Reading notebooks, and finding the markers that nbgrader's users know."""

import ast
import json
import re
from itertools import groupby
from typing import Any, NamedTuple

import nbformat

from crawllab.exercises import packed, repair_label

Notebook = Any  # nbformat's nodes: dicts whose keys are attributes too
Cell = Any

SOLUTION = "SOLUTION"
HIDDEN_TESTS = "HIDDEN TESTS"
MARK_SCHEME = "MARK SCHEME"
BROKEN_CODE = "BROKEN CODE"
PACKED_CODE = "PACKED CODE"
INLINE_SOLUTION = "INLINE SOLUTION"
MAX_TITLE = 50  # characters

_WORDS = (
    r"(BEGIN|END)[ _-]*(SOLUTION|HIDDEN[ _-]*TEST|MARK[ _-]*SCHEME|(?:BROKEN|PACKED)[ _-]*CODE)S?\b"
)
# A line with nothing else on it may be in any case. One that goes on must be in capitals.
_MARKER = re.compile(rf"[^\w`]*(?:(?i:{_WORDS})\W*$|{_WORDS})")
_NEAR_MISS = re.compile(rf"#\s*{_WORDS}|^\s*###\s*([A-Z]+ )*(BEGIN|END)( [A-Z]+)*\s*$")
_REGIONS = (SOLUTION, HIDDEN_TESTS, MARK_SCHEME, BROKEN_CODE, PACKED_CODE)
# As Otter's users write it: x = 42  # SOLUTION
_INLINE = re.compile(r"(\s*)([\w, .\[\]]+ = |return )?([^#\s].*?)\s*#\s*SOLUTION( NO PROMPT)?\s*")
_CODE_STUB = ["# YOUR CODE HERE", "raise NotImplementedError"]
_PLACEHOLDER = re.compile(r"\w+ = \.\.\.\s*(#.*)?")  # as in `order = ...`
PROSE_STUB = "YOUR ANSWER HERE"


class Line(NamedTuple):
    region: str  # such as SOLUTION, or "" outside any
    text: str


def read(data: bytes) -> Notebook:
    """A notebook, however little of the schema it keeps to, so long as its cells can be read."""
    try:
        raw = json.loads(data)
        cells = [_read_cell(cell) for cell in raw["cells"]]
        return nbformat.from_dict({"cells": cells, "metadata": dict(raw.get("metadata") or {})})
    except (json.JSONDecodeError, UnicodeError) as error:
        cause = f"it is not complete JSON ({error})" if data.strip() else "it is empty"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = "it has no list of cells, as Jupyter has saved since format 4"
    raise ValueError(f"not a readable notebook: {cause}")


def _read_cell(cell: dict[str, Any]) -> dict[str, Any]:
    source = "".join(cell.get("source") or "")  # a string, or a list of lines
    return cell | {
        "cell_type": cell["cell_type"],
        "source": re.sub(r"\r\n?", "\n", source),
        "metadata": dict(cell.get("metadata") or {}),
    }


def code_cells(notebook: Notebook) -> dict[int, Cell]:
    """The code cells by their numbers, which count every cell from 1."""
    numbered = enumerate(notebook.cells, 1)
    return {number: cell for number, cell in numbered if cell.cell_type == "code"}


def nbgrader(cell: Cell) -> dict[str, Any]:
    """What nbgrader's toolbar has noted on a cell."""
    notes = cell.metadata.get("nbgrader")
    return notes if isinstance(notes, dict) else {}


def first_line(source: str, limit: int = MAX_TITLE) -> str:
    return source.strip().split("\n")[0][:limit]


def title(number: int, cell: Cell) -> str:
    """How a message names a cell."""
    return f"cell {number} ({first_line(cell.source)})"


def lines(cell: Cell) -> list[Line]:
    """Each line with the region that it is in. A marker is in its own region."""
    found = []
    open_region = ""
    opened_on = 0
    for number, text in enumerate(cell.source.split("\n"), 1):
        marker = _MARKER.match(text)
        if not marker:
            _refuse_near_miss(cell, number, text)
            is_inline = cell.cell_type == "code" and _INLINE.fullmatch(text)
            found.append(Line(open_region or (INLINE_SOLUTION if is_inline else ""), text))
            continue
        edge, region_name = (group.upper() for group in marker.groups() if group)
        region = next(region for region in _REGIONS if region.startswith(region_name[0]))
        found.append(Line(region, text))
        if edge == "BEGIN" and not open_region:
            open_region = region
            opened_on = number
        elif edge == "END" and open_region == region:
            open_region = ""
        elif open_region:
            break
        else:
            raise ValueError(f"END {region} on line {number} has no BEGIN {region}")
    if open_region:
        raise ValueError(f"BEGIN {open_region} on line {opened_on} has no END {open_region}")
    if nbgrader(cell).get("solution") and all(line.region != SOLUTION for line in found):
        if all(line.region for line in found):  # a mark scheme alone still asks for an answer
            found.append(Line("", ""))
        return [Line(line.region or SOLUTION, line.text) for line in found]  # all is the answer
    return found


def _refuse_near_miss(cell: Cell, number: int, text: str) -> None:
    if cell.cell_type != "code":  # Markdown may quote a marker, or have a heading like ### THE END
        text = re.sub(r"`[^`]*`|^#+", "", text)
    if _NEAR_MISS.search(text):
        raise ValueError(
            f"line {number} is nearly a marker. Write ### BEGIN SOLUTION, "
            "### BEGIN HIDDEN TESTS or their END, on a line of its own"
        )


def has_region(cell: Cell, region: str) -> bool:
    return any(line.region.endswith(region) for line in lines(cell))


def blanked(cell: Cell) -> str:
    """A cell's source as students get it."""
    stub = _CODE_STUB if cell.cell_type == "code" else [PROSE_STUB]
    if has_region(cell, BROKEN_CODE):
        return _to_repair(lines(cell))
    kept: list[str] = []
    for region, group in groupby(lines(cell), key=lambda line: line.region):
        texts = [line.text for line in group]
        if not region:
            kept += texts
        elif region == INLINE_SOLUTION:
            kept += map(_without_its_value, texts)
        elif region == PACKED_CODE:
            if texts[0].startswith((" ", "\t")) or has_region(cell, SOLUTION):
                raise ValueError("put packed code at the margin, in a set-up cell or a check")
            kept += packed("\n".join(texts))
        elif region == SOLUTION and not (kept and _PLACEHOLDER.fullmatch(kept[-1])):
            indent = texts[0].removesuffix(texts[0].lstrip())
            kept += [indent + line for line in stub]
    return "\n".join(kept).rstrip()


def _without_its_value(line: str) -> str:
    try:
        ast.parse(line.strip())
    except SyntaxError:
        raise ValueError("# SOLUTION hides one whole statement. Use ### BEGIN SOLUTION") from None
    return _INLINE.sub(r"\1\2...", line)


def _to_repair(cell_lines: list[Line]) -> str:
    """The broken code stands in place of the solution, which replaces it in the master."""
    regions = [line.region for line in cell_lines]
    if SOLUTION not in regions or BROKEN_CODE in regions[regions.index(SOLUTION) :]:
        raise ValueError("put the repaired code below the broken code, after ### BEGIN SOLUTION")
    shown = [text for region, text in cell_lines if region in ("", BROKEN_CODE)]
    source = "\n".join(text for text in shown if not _MARKER.match(text)).strip()
    return f"{repair_label(source)}\n{source}"
