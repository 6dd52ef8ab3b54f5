"""A table in a text file, as people, spreadsheets, pandas and R write it."""

from __future__ import annotations

import csv
import re
from itertools import islice
from typing import Any

from crawllab.graphs.links import Links
from crawllab.graphs.matrices import read_matrix
from crawllab.graphs.names import GraphError, Rows, is_number, link_columns
from crawllab.graphs.tables import ADVICE, find_header, read_rows, stands_apart
from crawllab.graphs.weights import to_number

SAMPLE = 200  # lines that show what separates the cells
_SEPARATORS = "\t;,|"  # in a tie the first wins, as a comma may be a decimal mark
_COMMENT = r"""(?xm)
    ^[ \t]* (?:\#+|%+|//) (?:[ \t].* | [^,;\t\n]*)$  # but #python,#java is a link
    | ^(?:sep=.? | [-=|+: ]*(?:---|===)[-=|+: ]*)$   # Excel's hint, or a ruled line
    | [ ]\#[ ](?!\d)[^,;"\t\n]*$                     # but "Room # 5" is a name
"""
_UNDIRECTED = r"(?m)^(?:# Undirected graph|% sym)\b"  # as the SNAP and KONECT collections say it
_THOUSANDS_DOT = r"(?<=\d)(?<!\b0)\.(?=\d{3}\b)"
_NUMPY_NUMBER = r"\d\.\d{18}e[-+]\d\d"  # savetxt writes even a node's number so
_ROW_NAMES = r'.*\n(?:"1"|1.\D)'  # R's write.table numbers its rows, under no heading
_PANDAS_HEADERS = ["0", "1"], ["0", "1", "2"]  # for columns that have no name
_OUR_HEADER = "source,target,visit,depth,status"  # a saved run's table begins so
# A spreadsheet would run a cell that starts like this, so our CSV puts an apostrophe first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read_csv(text: str) -> Links:
    content = re.sub(_COMMENT, "", text)
    separator = _separator(content)
    rows = _without_counts(_rows(content, separator), separator)
    table = list(rows.values())
    if len(table) > 1 and not any(table[0][1:]):  # a title
        del table[0]
    first, *rest = table
    names_its_rows = {row[0] for row in rest}.issuperset(first[1:])  # nodes may be called u and v
    if (names_its_rows or not link_columns(first)) and (matrix := _matrix(table, separator)):
        return matrix
    if rest and first in _PANDAS_HEADERS and separator != " ":
        if not any(is_number(name) for name, *_ in rest):
            first[:] = "source", "target", "weight"
        elif _may_be_headings(table):
            raise GraphError(f"{first} could be a link, or the headings of pandas. {ADVICE}", 1)
    header, rows = find_header(rows)
    if re.match(_ROW_NAMES, text) and all(len(row) > len(header) for row in rest):
        header = ["", *header]
    if text.startswith('"') and '"NA"' not in text and (columns := link_columns(header)):
        _clear_missing(rows, column=columns[1])
    links = read_rows(header, rows)
    _check_names(links)
    if all(re.fullmatch(_NUMPY_NUMBER, name) for name in links.nodes):
        links.rename(lambda name: str(to_number(name)))
    if separator == ";":
        for column in links.columns.values():
            _read_decimal_commas(column)
    if text.startswith(_OUR_HEADER):
        links.columns = {"weight": links.columns["weight"]}
    if re.search(_UNDIRECTED, text):
        links.make_undirected()
    return links


def _may_be_headings(table: list[list[str]]) -> bool:
    """Below pandas' 0,1,2 the nodes may count from 1. But 0,1 often begins a plain path."""
    first, *rest = table
    lacks_zero = len(first) == 3 and not any("0" in row[:2] for row in rest)
    return lacks_zero or stands_apart(table, 0) or any(row[:2] == ["0", "1"] for row in rest)


def _matrix(table: list[list[str]], separator: str) -> Links | None:
    matrix = read_matrix(table)
    if matrix and separator == ";":
        cells = {cell: cell for row in table for cell in row if is_number(cell)}
        _read_decimal_commas(cells)
        matrix = read_matrix([[cells.get(cell, cell) for cell in row] for row in table])
    if matrix:
        matrix.rename(str)
    return matrix


def _separator(text: str) -> str:
    """The sign that splits the most lines, if it splits at least half of them. Else a space."""
    lines = list(islice(filter(str.strip, text.split("\n")), SAMPLE))

    def splits(separator: str) -> int:
        return sum(len(row) > 1 for row in csv.reader(lines, delimiter=separator))

    best = max(_SEPARATORS, key=splits)
    return best if 2 * splits(best) >= len(lines) else " "


def _rows(text: str, separator: str) -> Rows:
    """The rows that are not empty, without the empty columns round them."""
    if separator == " ":
        text = text.replace("\t", " ")
    lines = (f"{line.strip(' ')}\n" for line in text.split("\n"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    clean = _without_apostrophe if "'" in text else str.strip
    rows = {}
    line = 1
    try:
        for cells in reader:
            if any(row := list(map(clean, cells))):
                rows[line] = row
            line = reader.line_num + 1  # a cell in quotes may span lines
    except csv.Error as error:
        raise GraphError(f"a quote is out of place ({error}).", line) from None
    if not rows:
        raise GraphError("it holds no nodes.")
    for end in 0, -1:
        while not any(row[end] for row in rows.values()):
            for row in rows.values():
                del row[end]
    return rows


def _without_apostrophe(cell: str) -> str:
    return re.sub(f"^'(?={FORMULA.pattern})", "", cell.strip())


def _without_counts(rows: Rows, separator: str) -> Rows:
    """Leave out the numbers of nodes and of links, which contest problems put first."""
    (line, first), *rest = rows.items()
    counts = [cell for cell in first if cell]
    if len(rest) < 2 or not all(map(str.isdecimal, counts)):
        return rows
    match list(map(int, counts)):
        case [_]:
            return _without_counts(dict(rest), separator)
        case [size, links] if len(rest) in (links, 2 * links):
            nodes = {name for _, row in rest for name in row[:2]}
            if size == len(nodes) and (separator == " " or nodes.isdisjoint(counts)):
                return dict(rest)
            if size >= len(nodes):
                raise GraphError(f"{counts} could count the nodes and links. {ADVICE}", line)
    return rows


def _clear_missing(rows: Rows, column: int) -> None:
    """R puts names in quotes, and a bare NA where one is missing."""
    for row in rows.values():
        if column < len(row) and row[column] == "NA":
            row[column] = ""


def _check_names(links: Links) -> None:
    for name in links.nodes:
        listed = name.strip("[']")  # pandas writes a list in a cell as ['B', 'C']
        parts = re.split(r"'? *, *'?", listed) if "," in name else []
        if parts and all(part in links.nodes or re.fullmatch("[A-Za-z]", part) for part in parts):
            raise GraphError(f"{name!r} could be one name or several. Give each link a row.")
    # pandas writes 2.0 in a column that has an empty cell.
    others = {name for name in links.nodes if not name.isdecimal()}
    if 0 < len(others) < len(links.nodes) and all(re.fullmatch(r"\d+\.0", n) for n in others):
        columns = {(source in others, target in others) for source, target in links.pairs}
        twins = [name for name in others if name.removesuffix(".0") in links.nodes]
        if len(columns) == 1:
            links.rename(lambda node: node.removesuffix(".0"))
        elif twins:
            name = min(twins).removesuffix(".0")
            raise GraphError(f"{name} and {name}.0 could be one node or two. Rename one of them.")


def _read_decimal_commas(column: dict[Any, str]) -> None:
    """Where the comma is the decimal mark, 1.200 is twelve hundred."""
    numbers = " ".join(filter(is_number, column.values()))
    if "," in numbers:
        for place, cell in column.items():
            column[place] = re.sub(_THOUSANDS_DOT, "", cell).replace(",", ".")
    elif "." in numbers and "." not in re.sub(_THOUSANDS_DOT, "", numbers):
        raise GraphError("in 1.200, a dot could mark thousands or decimals. Write 1200 or 1,2.")
