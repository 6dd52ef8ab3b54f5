"""A spreadsheet that stays open while crawllab rewrites its file saves old rows over new ones.

So a row that crawllab has changed bears a revision number. What the teacher typed is then the
difference from that revision, and the rest of the row is ignored.
"""

from collections.abc import Collection

from crawllab.grading.edits import changed_cells, number
from crawllab.grading.exports import Row

COLUMN = "row revision"


class Revisions:
    """One student's row in each of its revisions, as that was last seen in the file."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = list(rows)

    def read(self, saved: Row, marks: Collection[str]) -> tuple[Row, Row]:
        """The latest row with the teacher's changes, and those changes that came too late."""
        saved = dict(saved)
        revision = min(int(number(saved.pop(COLUMN, "")) or 0), len(self.rows) - 1)
        opened, self.rows[revision] = self.rows[revision], saved
        latest = self.rows[-1]
        typed = changed_cells(changed_cells(saved, opened), latest)
        newer = changed_cells(latest, opened)
        too_late = {
            column: typed.pop(column) for column in marks if column in typed and newer.get(column)
        }
        return latest | typed, too_late

    def write(self, row: Row) -> Row:
        """The row as it goes into the file."""
        if not self.rows or changed_cells(row, self.rows[-1]):
            self.rows.append(row)
        return row | {COLUMN: str(len(self.rows) - 1)} if len(self.rows) > 1 else row
