"""grades.csv, into which both crawllab and the teacher write. Whatever the teacher typed stays,
unless the answer that it was for has been replaced."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from crawllab.grading import edits, revisions
from crawllab.grading.exports import Row
from crawllab.grading.steps import OTHER_COLUMNS

ID = "student id"


class Sheet:
    def __init__(self, path: Path, point_columns: dict[str, float], messages: list[str]) -> None:
        self.path = path
        self.point_columns = point_columns
        self.messages = messages  # for the teacher
        self.new_answers: set[tuple[str, str]] = set()  # rows and columns whose marks are stale
        # These are kept from run to run, each under the student's name.
        self.written: dict[str, Row] = {}  # what the file would hold without any edits
        self.history: dict[str, list[Row]] = {}  # each revision of a row, with the edits
        self.sums: dict[str, str] = {}  # the totals that we worked out from the edited rows

    def to_record(self) -> dict[str, Any]:
        return {"written": self.written, "history": self.history, "sums": self.sums}

    def restore(self, record: dict[str, Any]) -> None:
        """A record from an older version has only the rows that we wrote."""
        self.written = record["written"]
        unedited = {name: [row] for name, row in self.written.items()}
        self.history = record.get("history") or unedited
        self.sums = record.get("sums", {})

    def update(self, rows: dict[str, Row], write: Callable[[list[Row]], bool]) -> dict[str, Row]:
        """Write our rows with the teacher's edits, and return them. `write` says if it could."""
        history = {name: revisions.Revisions(self.history.get(name, [])) for name in rows}
        saved, extra = self._read(history)
        edited = {name: self._with_edits(name, rows[name], saved.get(name, {})) for name in rows}
        for name, row in edited.items():
            if (total := self.last_total(name, row["total"])) != row["total"]:
                self.messages.append(f"{name}: {total} → {row['total']}")
        if write([history[name].write(row) for name, row in edited.items()] + extra):
            self.written = rows
            self.history = {name: each.rows for name, each in history.items()}
            self.sums = {n: edits.total_of(row, self.point_columns) for n, row in edited.items()}
        return edited

    def last_total(self, name: str, default: str) -> str:
        """Whether it was worked out or typed."""
        return self.history.get(name, [{}])[-1].get("total", default)

    def _read(self, history: dict[str, revisions.Revisions]) -> tuple[dict[str, Row], list[Row]]:
        """Each student's row with all the teacher's edits, and the rows that they have added."""
        if not self.written:
            return {}, []
        by_id = {row[ID]: name for name, row in self.written.items() if row[ID]}
        columns = *self.point_columns, "total", "note", ID, revisions.COLUMN
        table = edits.read_csv(self.path, "student", *columns)
        if self.path.exists() and not table:
            self.messages.append(f"{self.path} has no column student, so it was not read.")
        self._mention_columns(table)
        by_number = {edits.number(name): name for name in history}  # Excel saves 007 as 7
        by_number.pop(None, None)
        saved = {name: each.rows[-1] for name, each in history.items() if each.rows}
        extra = []
        for row in table:
            name = row["student"]
            if name not in history:
                name = by_id.get(row.get(ID, "")) or by_number.get(edits.number(name), name)
            if name in history and history[name].rows:
                last = saved[name]
                saved[name], too_late = history[name].read(row, self.point_columns)
                self._mention_dropped(name, too_late)
                self._mention_emptied(name, last, saved[name])
            elif name in history:  # the teacher added it before the upload came
                saved[name] = row
            else:
                extra.append(row)
        if extra:
            names = ", ".join(row["student"] for row in extra)
            self.messages.append(f"These rows match no submission, so are only kept: {names}")
        return saved, extra

    def _mention_columns(self, table: list[Row]) -> None:
        """A check may be renamed in the master, and a spreadsheet may rewrite a heading."""
        for column in next(iter(self.written.values())) if table else ():
            if column in self.point_columns and column not in table[0]:
                self.messages.append(f"{self.path} has no column {column}, so none was read.")
            elif column not in (*self.point_columns, *OTHER_COLUMNS):
                self.messages.append(
                    f"The master has no {column} now, so that column adds nothing."
                )

    def _with_edits(self, name: str, ours: Row, saved: Row) -> Row:
        """Our new row, with the cells that the teacher has changed or added."""
        old = self.written.get(name, {})
        shown = old | {"total": self.sums[name]} if name in self.sums else old
        typed = edits.changed_cells(saved, shown)
        if not typed.get("total", "").strip():  # to delete a typed total brings the sum back
            typed.pop("total", None)
        marked = old.keys() & {*self.point_columns, "total"}
        regraded = {column for column in marked if old[column] != ours[column]}
        for column in typed:
            if (name, column) in self.new_answers:
                regraded |= {column, "total"}
        self._mention_dropped(name, {c: typed.pop(c) for c in sorted(typed.keys() & regraded)})
        row = ours | typed
        row["total"] = typed.get("total", edits.total_of(row, self.point_columns))
        self._mention_doubts(name, row, typed)
        return row

    def _mention_dropped(self, name: str, cells: Row) -> None:
        for column, text in cells.items():
            if text:
                lost = f"the {text} that you typed for {column}"
                self.messages.append(f"{name} has new marks or answers, so {lost} is dropped.")

    def _mention_emptied(self, name: str, before: Row, now: Row) -> None:
        """A second marker's copy of the sheet lacks what the first has typed."""
        for column, text in before.items():
            if text and now.get(column) == "":
                self.messages.append(f"{name} had {text} for {column}, which is now empty.")

    def _mention_doubts(self, name: str, row: Row, typed: Row) -> None:
        for column, points in self.point_columns.items():
            mark = edits.number(typed.get(column, "0"))
            if mark is None:
                self.messages.append(
                    f"{name}'s {column} is not a number of 0 or more, so it counts as 0."
                )
            elif mark > points:
                self.messages.append(f"{name} has {mark:g} for {column}, out of {points:g}.")
        total = edits.total_of(row, self.point_columns)
        if edits.number(row["total"]) != edits.number(total):
            self.messages.append(f"{name} keeps the total that you typed. The marks make {total}.")
