"""Adjacency matrices: the cell in row A and column B says whether A links to B."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from crawllab.graphs.links import Links
from crawllab.graphs.names import GraphError, is_number
from crawllab.graphs.weights import to_number

Table = Sequence[Sequence[Any]]

_WORDS = {"": 0, "-": 0, "none": 0, "nan": 0, "na": 0, "false": 0, "true": 1, "∞": math.inf}
_NO_LINK = (0, math.inf)
_STAND_INS = {999, 9999, 99999, 999999, 10**6, 10**9, 2**31 - 1}  # programs mean infinity


def read_matrix(rows: Table) -> Links | None:
    """Read a matrix that may have names above it, beside it, or both. None if this is none."""
    top, body = rows[0], rows[1:]
    size = len(body)
    side = [row[0] for row in body if len(row) == size + 1]
    if len(side) == size > 1 and set(map(str, top[-size:])) == set(map(str, side)):
        has_corner = len(top) > size and not is_number(top[0])
        if has_corner or (len(top) == size and (size > 2 or _are_names(top))):  # R has no corner
            names = dict(zip(map(str, side), side, strict=True))  # pandas reads headings as text
            return from_cells([row[1:] for row in body], side, [names[str(c)] for c in top[-size:]])
    if len(side) == size > 2 and top[0] == "" and all(map(is_number, side)):  # only row numbers
        cells = [row[1:] for row in body]
        if len(top) > size and is_square(cells) and is_typical(cells):
            return from_cells(cells, top[1:])
    if is_square(rows):
        return from_cells(rows, range(size + 1)) if _is_no_list_of_links(rows) else None
    if len(top) == size > 1 and is_square(body) and _are_names(top):
        return from_cells(body, top) if is_typical(body) else None
    side, cells = [row[0] for row in rows if row], [row[1:] for row in rows]
    if size > 1 and is_square(cells) and _are_names(side):
        return from_cells(cells, side)
    if size and len(top) > 2 and all(_value(cell) in (0, 1) for row in rows for cell in row):
        raise GraphError(f"An adjacency matrix is square, but this one has {size + 1} rows.")
    return None


def from_cells(rows: Table, names: Sequence[Any], columns: Sequence[Any] = ()) -> Links:
    """`names` are those of the rows, and of the `columns` unless these are in another order."""
    links = Links()
    for name in names:
        links.add_node(name)
    if len(links.nodes) < len(names):
        raise GraphError("Two rows of the matrix have the same name.")
    values = set()  # those off the diagonal
    for source, row in zip(names, rows, strict=True):
        for target, cell in zip(columns or names, row, strict=True):
            value = _value(cell)
            if math.isnan(value):
                raise GraphError(f"The matrix has {cell!r}. Write 1 for a link and 0 for none.")
            if source != target:
                values.add(value)
            if value not in _NO_LINK:
                links.add(source, target, value)
    marks = values.intersection(_NO_LINK)
    if len(marks) > 1 or (not marks and values & _STAND_INS) or -1 in values:
        raise GraphError(
            "It is not clear which number in this matrix means that there is no link. "
            "Write 0 for no link, and a number above 0 for a link."
        )
    return without_unit_weights(links)


def without_unit_weights(links: Links) -> Links:
    """A matrix of 0 and 1 only says which links there are."""
    if set(links.columns["weight"].values()) <= {1}:
        links.columns.clear()
    return links


def _value(cell: Any) -> float:
    """The number in a cell, where an empty cell is 0. NaN if it holds something else."""
    return _WORDS.get(str(cell).casefold(), to_number(cell))


def is_square(rows: Table) -> bool:
    if any(len(row) != len(rows) for row in rows):
        return False
    return not any(math.isnan(_value(cell)) for row in rows for cell in row)


def _are_names(cells: Sequence[Any]) -> bool:
    """Whether these are words, or else the numbers that pandas gives to columns."""
    if list(map(str, cells)) == list(map(str, range(len(cells)))):
        return len(cells) > 2
    return all(isinstance(cell, str) and math.isnan(_value(cell)) for cell in cells)


def is_typical(square: Table) -> bool:
    """Whether a square has only 0 and 1, or nothing on its diagonal, as most matrices do."""
    if all(_value(cell) in (0, 1) for row in square for cell in row):
        return True
    return all(_value(row[place]) in _NO_LINK for place, row in enumerate(square))


def _is_no_list_of_links(square: Table) -> bool:
    """Two pairs, or three links with weights, also make a square of numbers."""
    if len(square) > 3 or (len(square) == 3 and is_typical(square)):
        return True
    if len(square) > 1 and any(row[0] == row[1] or 0 in map(_value, row[2:]) for row in square):
        raise GraphError("This could be an adjacency matrix or a list of links.")
    return False
