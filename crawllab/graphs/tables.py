"""A table in a text file: one link a row, or an adjacency matrix."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from crawllab.graphs.headers import find_header, name_columns
from crawllab.graphs.links import Links
from crawllab.graphs.matrices import read_matrix
from crawllab.graphs.names import FORMULA, GraphError, Rows, is_number, link_columns

SAMPLE = 200  # lines that show what separates the cells
_SEPARATORS = "\t;,|"  # in a tie the first wins, as a comma may be a decimal mark
_COMMENT = re.compile(
    r"""
    ^[ \t]* (?:\#+|%+|//) (?:[ \t].* | [^,;\t\n]*)$  # but #python,#java is a link
    | ^(?:sep=.? | [-=|+: ]*(?:---|===)[-=|+: ]*)$   # Excel's hint, or a ruled line
    | [ ]\#[ ](?!\d)[^,;"\t\n]*$                     # but "Room # 5" is a name
    """,
    re.VERBOSE | re.MULTILINE,
)
# How the SNAP and KONECT collections mark a file that lists each edge once.
_UNDIRECTED = re.compile(r"^(?:# Undirected graph|% sym)\b", re.MULTILINE)
_THOUSANDS_DOT = re.compile(r"(?<=\d)(?<!\b0)\.(?=\d{3}\b)")
_WHOLE_NUMBER = re.compile(r"\d+\.0")  # pandas writes 2.0 in a column that has an empty cell
_OUR_HEADER = ["source", "target", "visit", "depth", "status"]  # a saved run's table begins so


def read_table(text: str) -> Links:
    rows, separator = _rows(text)
    if not rows:
        return Links()
    below_title = list(rows.values())[_has_title(rows) :]
    if not any(row[-1] for row in below_title) and len(below_title[0]) > len(below_title):
        below_title = [row[:-1] for row in below_title]  # each line ends in a separator
    if not link_columns(below_title[0]) and (matrix := read_matrix(below_title)):
        matrix.rename(str)
        return matrix
    header, rows = find_header(rows, separator)
    if _has_row_names(header, rows, text):
        header = ["", *header]
    if separator == ";":
        _drop_thousands_dots(rows)
    if text.startswith('"') and '"NA"' not in text and (columns := link_columns(header)):
        target = columns[1]
        for row in rows.values():  # R puts names in quotes, and a bare NA where one is missing
            if target < len(row) and row[target] == "NA":
                row[target] = ""
    links = read_rows(header, rows)
    not_digits = [node for node in links.nodes if not node.isdecimal()]
    if 0 < len(not_digits) < len(links.nodes) and all(map(_WHOLE_NUMBER.fullmatch, not_digits)):
        links.rename(lambda node: node.removesuffix(".0"))
    if header[: len(_OUR_HEADER)] == _OUR_HEADER:
        links.columns = {"weight": links.columns["weight"]}
    if _UNDIRECTED.search(text):
        links.make_undirected()
    return links


def read_rows(header: Sequence[Any], rows: Rows) -> Links:
    """One link a row. A row with an empty target gives a node alone."""
    source, target = link_columns(header) or name_columns(header, rows)
    links = Links()
    linking = []
    for line, row in rows.items():
        if len(row) <= max(source, target) or row[source] in ("", None) or any(row[len(header) :]):
            raise GraphError(f"{list(row)!r:.80} does not fit the columns {list(header)}.", line)
        links.add_node(row[source])
        if row[target] not in ("", None):
            links.add(row[source], row[target])
            linking.append(row)
        elif str(row[source]).casefold() == "total" and any(map(is_number, row)):
            raise GraphError("this row seems to be a sum. Delete it.", line)
    for line, row in rows.items():
        if isinstance(row[target], str) and "," in row[target]:
            _check_one_name(row[target], links, line)
    for column, heading in enumerate(header):
        if column not in (source, target):
            cells = {place: row[column] for place, row in enumerate(linking) if column < len(row)}
            links.columns[heading] = cells
            if str(heading).casefold() == "type":  # as Gephi writes it
                links.both_ways = {p for p, c in cells.items() if str(c).casefold() == "undirected"}
    return links


def _check_one_name(name: str, links: Links, line: int) -> None:
    parts = [part.strip() for part in name.split(",")]
    if all(part in links.nodes or (len(part) == 1 and part.isalpha()) for part in parts):
        raise GraphError(f"{name!r} could be one name or several. Give each link a row.", line)


def _rows(text: str) -> tuple[Rows, str]:
    """The rows that are not empty, without the empty columns round them, and their separator."""
    text = _COMMENT.sub("", text)
    separator = _separator(text)
    if separator == " ":
        text = text.replace("\t", " ")
    lines = (line.strip(" ") + "\n" for line in text.split("\n"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows = {}
    line = 1
    try:
        for cells in reader:
            row = list(map(_cell, cells) if "'" in "".join(cells) else map(str.strip, cells))
            if any(row):
                rows[line] = row
            line = reader.line_num + 1
    except csv.Error as error:
        raise GraphError(f"a quote is out of place ({error}).", line) from None
    while rows and not any(row[0] for row in rows.values()):
        rows = {line: row[1:] for line, row in rows.items()}
    return rows, separator


def _separator(text: str) -> str:
    """The sign that splits the most lines, if it splits at least half of them. Else a space."""
    lines = list(islice(filter(str.strip, text.split("\n")), SAMPLE))
    splits = {
        separator: sum(len(row) > 1 for row in csv.reader(lines, delimiter=separator))
        for separator in _SEPARATORS
    }
    best = max(splits, key=splits.__getitem__)
    return best if 2 * splits[best] >= len(lines) else " "


def _cell(text: str) -> str:
    text = text.strip()
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _has_title(rows: Rows) -> bool:
    """Whether the first row has only one cell, as a title or a count has."""
    first = next(iter(rows.values()))
    return len(rows) > 2 and not any(first[1:])


def _has_row_names(header: list[str], rows: Rows, text: str) -> bool:
    """R's write.table numbers its rows, and gives that column no heading."""
    return all(
        len(row) == len(header) + 1
        and row[0].isdecimal()
        and (text[0] == '"' or not is_number(row[1]))
        for row in rows.values()
    )


def _drop_thousands_dots(rows: Rows) -> None:
    """Where the comma is the decimal mark, 1.200 is twelve hundred."""
    places = [(row, i) for row in rows.values() for i in range(2, len(row)) if is_number(row[i])]
    numbers = " ".join(row[i] for row, i in places)
    if "," in numbers:
        for row, i in places:
            row[i] = _THOUSANDS_DOT.sub("", row[i]).replace(",", ".")
    elif "." in numbers and "." not in _THOUSANDS_DOT.sub("", numbers):
        raise GraphError("in 1.200, a dot could mark thousands or decimals. Write 1200 or 1,2.")
