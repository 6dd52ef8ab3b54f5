"""Read the tables that a teacher has saved, and keep what they typed into the gradebook."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from crawllab.grading.exports import Row
from crawllab.graphs.decoding import read_text

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def read_csv(path: Path, key: str, *others: str) -> list[Row]:
    """A table's rows, or none if it is missing or has no column `key`.

    That column and the `others` are found in any letter case.
    """
    known = {column.casefold(): column for column in (*others, key)}
    with suppress(OSError, ValueError, csv.Error):
        text = read_text(path)
        for delimiter in ",;\t":  # Excel writes semicolons where the decimal mark is a comma
            table = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            above: list[list[str]] = []
            for row in table:
                header = [c if c in others else known.get(c.strip().casefold(), c) for c in row]
                if key in header:
                    # A title may stand above the header. So may rows, if it was sorted among them.
                    sorted_above = [cells for cells in above if sum(map(bool, cells)) > 2]
                    return _under(header, [*sorted_above, *filter(any, table)])
                above.append(row)
    return []


def _under(header: list[str], table: list[list[str]]) -> list[Row]:
    """A column that has no heading, or the same as another, gets one of its own."""
    rows: list[Row] = [{} for _ in table]
    for place, (heading, *cells) in enumerate(zip_longest(header, *table, fillvalue=""), 1):
        if heading or any(cells):
            for row, cell in zip(rows, cells, strict=True):
                is_usable = heading and heading not in row
                row[heading if is_usable else f"{heading} (column {place})".strip()] = cell
    return rows


def number(text: str) -> float | None:
    text = text.strip().replace(",", ".")
    return float(text) if re.fullmatch(r"\d+\.?\d*|\.\d+", text) else None


def changed_cells(saved: Row, written: Row) -> Row:
    """The cells that differ from ours. A spreadsheet may turn 1.5 into 1,50, and 王 into ?."""

    def is_same(text: str, ours: str) -> bool:
        if number(text) is not None:
            return number(text) == number(ours)
        return _NOT_ASCII.sub("?", text) == _NOT_ASCII.sub("?", ours)

    return {key: text for key, text in saved.items() if not is_same(text, written.get(key, ""))}


def total_of(row: Row, columns: Iterable[str]) -> str:
    """An empty cell counts as 0 here. The import file waits until it has a number."""
    return f"{sum(number(row[column]) or 0 for column in columns):g}"
