"""The totals, in the rows that Canvas's and Moodle's importers read.

Work that could not be graded is left out: a zero would be false, and an empty cell erases a mark in
Canvas.
"""

import re

from crawllab.grading.downloads import Owner
from crawllab.view import inert

Row = dict[str, str]
FILES = {"canvas": "canvas.csv", "anonymous canvas": "canvas.csv", "moodle": "moodle.csv"}
MOODLE_WORKSHEET = "moodle-worksheet.csv"  # Moodle's own list of who is in which group
HOW_TO_IMPORT = {
    "canvas": "In Canvas, import canvas.csv under Grades, Import.",
    "anonymous canvas": "Canvas imports no anonymous marks: enter canvas.csv's in SpeedGrader.",
    "moodle": "In Moodle, import moodle.csv with Upload grading worksheet, and tick Allow "
    "updating records, or Moodle may skip rows. For group work, first "
    f"save Moodle's own worksheet beside it as {MOODLE_WORKSHEET}, and grade again.",
}


def rows(owner: Owner, total: str, title: str, moodle_worksheet: list[Row]) -> list[Row]:
    """The rows that give this student, or this group, a total. Empty if there is no id for it."""
    name = inert(owner.name)
    column = inert(re.sub(r"[()]", "", title))  # in `queues (2)`, Canvas would take 2 for an id
    if owner.system == "canvas":
        return [{"Student": name, "ID": owner.id, "Section": "", column: total}]
    if owner.system == "anonymous canvas":
        name = f"anon_{owner.id}"  # Canvas would take a bare 7AbCd for user 7
        return [{"Student": name, "ID": name, "Section": "", column: total}]
    if owner.system == "moodle":
        # With no time, Moodle replaces a grade that it has only if the teacher ticks a box.
        fields = {"Full name": name, "Grade": total, "Last modified (grade)": "-"}
        return [{"Identifier": inert(who)} | fields for who in _members(owner, moodle_worksheet)]
    return []


def _members(owner: Owner, worksheet: list[Row]) -> list[str]:
    """A group's folder has the group's id, which Moodle would take for a student's."""
    group_of = {row["Identifier"]: _as_folder(row.get("Group", "")) for row in worksheet}
    folder = _as_folder(owner.name)
    own = f"Participant {owner.id}"
    # Older versions give each member a folder, named GROUP-STUDENT.
    if not any(group_of.values()) or folder.startswith(f"{group_of.get(own)}-"):
        return [own] if owner.id else []
    return [member for member, group in group_of.items() if group == folder]


def _as_folder(name: str) -> str:
    """Moodle drops or changes these characters in the name of a folder."""
    return re.sub(r"""[\s_&<>"`|':\\/]""", "", name)
