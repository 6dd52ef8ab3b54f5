"""Read the tables that a teacher has saved, and keep what they typed into the gradebook."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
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
            rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            for row in rows:  # a title may stand above the header
                header = [c if c in others else known.get(c.strip().casefold(), c) for c in row]
                if key in header:
                    padding = [""] * len(header)
                    filled = [cells + padding for cells in rows if any(cells)]
                    pairs = (zip(header, cells, strict=False) for cells in filled)
                    return [{column: text for column, text in each if column} for each in pairs]
    return []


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
