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
_NO_LINK = {0, math.inf}
_STAND_INS = {999, 9999, 99999, 999999, 1_000_000, 1_000_000_000, 2_147_483_647}  # for infinity


def read_matrix(rows: Table) -> Links | None:
    """Read a matrix that may have names above it, beside it, or both. None if this is none."""
    top, *body = rows
    if not body or not all(rows):
        return None
    first_column = [row[0] for row in rows]
    other_columns = [row[1:] for row in rows]
    corner, *side = first_column
    _, *cells = other_columns
    above = top[-len(body) :]  # R leaves the corner out
    by_text = {str(name): name for name in side}  # pandas reads headings as text
    if len(top) > 2 and (above == top or not is_number(corner)):
        is_labelled = all(map(_is_word, side)) and set(map(len, cells)) == {len(cells)}
        if sorted(map(str, above)) == sorted(by_text) and (is_labelled or _is_square(cells)):
            return from_cells(cells, side, [by_text[str(name)] for name in above])
        has_row_numbers = corner == "" and len(side) > 2 and all(map(is_number, side))
        if has_row_numbers and is_typical(cells):
            return from_cells(cells, above)
    if _is_square(rows):
        return _bare(rows)
    if _are_names(top) and len(top) == len(body) and is_typical(body):
        return from_cells(body, top)
    if _are_names(first_column) and _is_square(other_columns):
        return from_cells(other_columns, first_column)
    if len(top) > 2 and _is_binary(rows):
        raise GraphError(f"An adjacency matrix is square, but this one has {len(rows)} rows.")
    return None


def is_typical(rows: Table) -> bool:
    """Whether a square has only 0 and 1, or nothing on its diagonal, as most matrices do."""
    diagonal = (_value(row[place]) for place, row in enumerate(rows))
    return _is_square(rows) and (_is_binary(rows) or _NO_LINK.issuperset(diagonal))


def has_gaps(rows: Table) -> bool:
    """Whether a cell says that there is no link. If all are None, they are links with no weight."""
    cells = [cell for row in rows for cell in row]
    return any(cell is not None for cell in cells) and not _NO_LINK.isdisjoint(map(_value, cells))


def _bare(square: Table) -> Links | None:
    """Two pairs, or three links with weights, also make a square of numbers."""
    size = len(square)
    if size > 3 or (size == 3 and is_typical(square)):
        return from_cells(square, range(size))
    if any(source == target or 0 in map(_value, weight) for source, target, *weight in square):
        raise GraphError("This could be an adjacency matrix or a list of links.")
    return None


def from_cells(rows: Table, names: Sequence[Any], columns: Sequence[Any] = ()) -> Links:
    """`names` are those of the rows, and of the `columns` unless these are in another order."""
    links = Links(names)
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
    if values >= _NO_LINK or -1 in values or (values & _STAND_INS and not values & _NO_LINK):
        raise GraphError(
            "It is not clear which number in this matrix means that there is no link. "
            "Write 0 for no link, and a number above 0 for a link."
        )
    return without_unit_weights(links)


def without_unit_weights(links: Links) -> Links:
    """A matrix of 0 and 1 only says which links there are."""
    if {1}.issuperset(links.columns["weight"].values()):
        links.columns.clear()
    return links


def _value(cell: Any) -> float:
    """The number in a cell, where an empty cell is 0. NaN if it holds something else."""
    return _WORDS.get(str(cell).casefold(), to_number(cell))


def _is_square(rows: Table) -> bool:
    return all(len(row) == len(rows) and not any(map(_is_word, row)) for row in rows)


def _is_binary(rows: Table) -> bool:
    return all(_value(cell) in (0, 1) for row in rows for cell in row)


def _is_word(cell: Any) -> bool:
    return math.isnan(_value(cell))


def _are_names(cells: Sequence[Any]) -> bool:
    """Whether these are words, or else the numbers that pandas gives to three or more columns."""
    are_numbered = all(cell == str(place) for place, cell in enumerate(cells))
    return len(cells) > 2 if are_numbered else all(map(_is_word, cells))
