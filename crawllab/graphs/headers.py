"""Where a table's links begin, and which of its columns hold them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any

from crawllab.graphs.names import GraphError, Rows, is_number, link_columns
from crawllab.graphs.records import USUAL_HEADERS

HEADER_ROWS = 20  # a header is looked for in this many rows
_PLAIN_NAME = re.compile(r"[A-Z]|.*\d")  # such as A, 12 or n3, which is no heading
_OTHER_NOTATION = re.compile(r":$|:\s|^\w:\w|^\w-\w$|^[({\[]|->")  # A: B, or A-B, or (0, 1)
_ADVICE = (
    "If that is a link, put the header source,target,weight above it, with your file's separator. "
    "If it is not, put that header in its place."
)


def find_header(rows: Rows, separator: str) -> tuple[list[str], Rows]:
    """The header and the rows below it. What stands above a header is a title."""
    table = list(rows.values())
    for index, row in enumerate(table[:HEADER_ROWS]):
        if _is_header(row, table[:index], table[index + 1 :]):
            below = islice(rows.items(), index + 1, None)
            while not row[-1]:
                row = row[:-1]
            return row, {line: cells for line, cells in below if cells[: len(row)] != row}
        if len(row) > 2 and is_number(row[2]):  # a link, so no header can follow
            break
    rows = _without_counts(rows, separator)
    _check_links(rows, separator)
    return ["source", "target", "weight"], rows


def name_columns(header: Sequence[Any], rows: Rows) -> tuple[int, int]:
    """Under headings such as City 1 and City 2, the links are the first two columns of names."""
    cells = {
        column: {row[column] for row in rows.values() if column < len(row)} - {"", None}
        for column, heading in enumerate(header)
        if heading not in ("", "id")
    }
    words = [column for column in cells if not _are_numbers(cells[column])]
    if not words and header[0] == "" and not _are_numbers([row[0] for row in rows.values()]):
        raise GraphError("A matrix must have the same names above it as beside it, and no more.")
    names = words if len(words) > 1 else list(cells)
    if len(names) == 2 or len(cells) == len(names) == 3:
        return names[0], names[1]
    if len(words) > 2 and cells[words[0]] & cells[words[1]]:
        return words[0], words[1]
    raise GraphError(f"Two of the columns {list(header)} must be called source and target.")


def _is_header(row: list[str], above: list[list[str]], below: list[list[str]]) -> bool:
    columns = link_columns(row)
    if columns and tuple(row[column].casefold() for column in columns) in USUAL_HEADERS:
        return True
    if columns:  # pages may be called "parent" and "child" too, but then they turn up again
        others = {cell for other in above + below if other != row for cell in other}
        return bool(below) and others.isdisjoint(row[column] for column in columns)
    if not below or not any(row[1:2]) or link_columns(below[0]):
        return False
    if row in (["0", "1"], ["0", "1", "2"]):  # what pandas calls columns that have no name
        return not any(is_number(other[0]) for other in below)
    if not row[0]:  # pandas and R put row numbers there
        return all(other[0] for other in below)
    for column, cell in enumerate(row):
        cells = [other[column] for other in below[:HEADER_ROWS] if column < len(other)]
        is_word = cell and not is_number(cell)
        if is_word and _are_numbers(list(filter(None, cells))):
            return all(set(row[:2]).isdisjoint(other[:2]) for other in above + below)
    return False


def _are_numbers(cells: Collection[Any]) -> bool:
    """Most of them are, so that a bad weight is reported as one."""
    return 2 * sum(map(is_number, cells)) > len(cells)


def _without_counts(rows: Rows, separator: str) -> Rows:
    """Leave out the numbers of nodes and of links, which contest problems put first."""
    (line, first), *rest = rows.items()
    counts = list(filter(None, first))
    if len(rest) < 2 or len(counts) > 2 or not all(map(str.isdecimal, counts)):
        return rows
    if len(counts) == 1:
        return _without_counts(dict(rest), separator)
    size, links = map(int, counts)
    if links not in (len(rest), len(rest) / 2):
        return rows
    nodes = {name for _, row in rest for name in row[:2]}
    could_be_link = separator != " " and not nodes.isdisjoint(counts)
    if size == len(nodes) and not could_be_link:
        return dict(rest)
    if size >= len(nodes):
        raise GraphError(f"{counts} could count the nodes and links. {_ADVICE}", line)
    return rows


def _check_links(rows: Rows, separator: str) -> None:
    """Without a header, only two names and perhaps a weight are beyond doubt."""
    (line, first), *rest = rows.items()
    is_plain = is_number(first[-1]) or all(map(_PLAIN_NAME.fullmatch, first[:2]))
    stands_apart = all(set(first[:2]).isdisjoint(row[:2]) for _, row in rest)
    if rest and ((stands_apart and not is_plain) or not any(first[1:])):
        raise GraphError(f"{first} could be a link, a title or headings. {_ADVICE}", line)
    could_be_from_pandas = first in (["0", "1"], ["0", "1", "2"]) and separator != " "
    repeats = (row[:2] == first[:2] for _, row in rest)
    if rest and could_be_from_pandas and (stands_apart or any(repeats)):
        raise GraphError(f"{first} could be a link, or the headings of pandas. {_ADVICE}", line)
    for line, row in rows.items():
        has_words = len(row) > 2 and (any(row[3:]) or (row[2] and not is_number(row[2])))
        if has_words or any(map(_OTHER_NOTATION.search, row)):
            raise GraphError(f"it is not clear which two of {row!r:.80} are a link.", line)
    if _could_be_adjacency_list(list(rows.values())):
        raise GraphError(
            "each row could be a link and its weight, or a node and its neighbours. For links, "
            "add the header source,target,weight. For neighbours, write 0 -> 1, 2.",
            line,
        )


def _could_be_adjacency_list(rows: list[list[str]]) -> bool:
    """Where no node has two rows, a third number may be a second neighbour."""
    sources = {row[0] for row in rows}
    if len(sources) < len(rows) or not all(map(str.isdecimal, sources)):
        return False
    nodes = sources | {row[1] for row in rows if len(row) > 1}
    thirds = {row[2] for row in rows if len(row) > 2} - {""}
    return bool(thirds) and (thirds <= nodes or any(len(row) < 3 for row in rows))
