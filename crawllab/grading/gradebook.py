"""A class's results in a folder. A later run adds to them."""

import csv
import io
import itertools
import json
import re
import shutil
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

from crawllab.files import check_writable, replacing
from crawllab.grading import edits, exports, reports
from crawllab.grading.downloads import Owner
from crawllab.grading.exports import Row
from crawllab.grading.marking import Mark, Result
from crawllab.grading.sheet import ID, Sheet
from crawllab.grading.submissions import Submission, digest_of
from crawllab.grading.worksheet import Worksheet
from crawllab.view import inert

MAX_PAGE_NAME = 50  # characters


class Gradebook:
    def __init__(self, out: Path, worksheet: Worksheet) -> None:
        self.out = out
        self.worksheet = worksheet
        self.path = out / "grades.csv"
        self.record = out / "class.json"
        self.point_columns = {inert(check.name): check.points for check in worksheet.checks}
        self.point_columns |= {inert(each.name): each.points for each in worksheet.questions}
        groups = out / exports.MOODLE_WORKSHEET
        self.moodle_worksheet = edits.read_csv(groups, "Identifier")
        if groups.exists() and not self.moodle_worksheet:
            raise ValueError(f"{groups} has no Identifier column. Download it in English.")
        self.added: list[Result] = []  # by this run
        self.messages: list[str] = []  # for the teacher, once it is saved
        self.sheet = Sheet(self.path, self.point_columns, self.messages)
        # The record keeps these from run to run, each under the student's name in the gradebook.
        self.results: dict[str, Result] = {}
        self.owners: dict[str, Owner] = {}
        self.pages: dict[str, str] = {}  # the feedback's file name
        self.same_master = self.record.exists() and self._load() == worksheet.digest
        self.last_results = dict(self.results)  # also if another master made them

    def _load(self) -> str:
        """Read the record, and return the digest of the master that it was made with."""
        try:
            saved = json.loads(self.record.read_bytes())
            for result in saved["results"]:
                marks = {name: Mark(*mark) for name, mark in result["marks"].items()}
                self.results[result["student"]] = Result(**result | {"marks": marks})
            self.owners = {name: Owner(*owner) for name, owner in saved["owners"].items()}
            self.pages = saved["pages"]
            self.sheet.restore(saved)
            return str(saved["master"])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ValueError(f"{self.record} is damaged. Choose another --out.") from None

    def enrol(self, submissions: list[Submission]) -> dict[Owner, str]:
        """Give each student a name in the gradebook: the one from before, or else a new one."""
        owners = list(dict.fromkeys(submission.owner for submission in submissions))
        known = {owner: name for name, owner in self.owners.items()}
        absent_by_id = {owner.id: name for owner, name in known.items() if owner not in owners}
        name_counts = Counter(owner.name for owner in {*owners, *known})
        names = {}
        for owner in owners:
            if owner in known:
                name = known[owner]
            elif owner.id and owner.id in absent_by_id:  # a student whose name has changed
                name = absent_by_id.pop(owner.id)
            elif owner.id and name_counts[owner.name] > 1:
                name = self._new_student(f"{owner.name} ({owner.id})")
            else:
                name = self._new_student(owner.name)
            names[owner] = name
            self.owners[name] = owner
        if not self.same_master:
            self._start_afresh([(names[each.owner], each) for each in submissions])
        (self.out / "feedback").mkdir(parents=True, exist_ok=True)
        check_writable(self.record)  # before an hour of grading, not after it
        return names

    def _new_student(self, wanted_name: str) -> str:
        """Choose a name and a feedback page that nobody has yet. Returns the name."""
        name = _unused(wanted_name, " ({})", set(self.owners))
        stem = re.sub(r"[^\w-]+", "_", name)[:MAX_PAGE_NAME].strip("_-") or "student"
        taken = {page.removesuffix(".html").casefold() for page in self.pages.values()}
        self.pages[name] = _unused(stem, "_{}", taken) + ".html"
        return name

    def _start_afresh(self, submissions: list[tuple[str, Submission]]) -> None:
        """Marks from another master may be replaced, all together, but never added to."""
        before = {inert(name) for name in self.results}
        if not self.record.exists():
            before = {row["student"] for row in edits.read_csv(self.path, "student")}
        replaced = {
            inert(name) for name, each in submissions if _may_replace(each, self.results.get(name))
        }
        if missing := before - replaced:
            raise ValueError(
                f"{self.out} holds grades that may come from a different master, and some would "
                f"not be replaced, such as those for {min(missing)}'s latest upload. Grade the "
                "whole class again, and name all its zips or folders. Or choose another --out."
            )
        self.results = {}

    def add(self, name: str, uploads: list[Result]) -> None:
        """Enter a student's results. The latest that could be graded counts."""
        uploads = sorted(uploads, key=lambda upload: (upload.modified, upload.origin))
        old = result = self.results.get(name)
        for upload in uploads:
            upload.student = name
            result = self._later_of(result, upload) if result else upload
        if result and result is not old:
            self.added.append(result)
            self._replace(name, result)
        else:
            self.added.append(uploads[-1])

    def _later_of(self, old: Result, new: Result) -> Result:
        """An earlier upload replaces no marks, nor does an unreadable file."""
        name = new.student
        if not old.marks:
            return new
        if not new.marks:
            note = f"kept these marks, as {new.file} was not graded: {new.notes[0]}"
            old.notes = list(dict.fromkeys([*old.notes, note]))
            self.messages.append(f"{name}: {note}.")
            return old
        if new.is_earlier_than(old):
            self.messages.append(f"{name}: kept the marks for {old.origin}, which is later.")
            return old
        if old.origin != new.origin:
            message = f"{name}: {new.origin} replaces {old.origin}."
            if not self.owners[name].id:
                message += " If these are two students, rename one file and grade both again."
            self.messages.append(message)
        return new

    def _replace(self, name: str, result: Result) -> None:
        old = self.results.get(name)
        last = self.last_results.get(name, result)
        for question in result.answers:
            if _is_new_answer(question, last, result):
                self.messages.append(f"{name} has a new answer to {question}: mark it again.")
                self.sheet.new_answers.add((inert(name), inert(question)))
        if old and old.marks and old.total != result.total:
            total = self.sheet.last_total(inert(name), f"{old.total:g}")
            result.notes.append(f"replaces a total of {total}")
        marks = {check: mark._replace(picture=None) for check, mark in result.marks.items()}
        self.results[name] = replace(result, marks=marks)
        reports.save_feedback(self.out / "feedback" / self.pages[name], self.worksheet, result)

    def save(self) -> None:
        results = sorted(self.results.values(), key=lambda result: result.student.casefold())
        try:
            rows = {inert(result.student): self._row(result) for result in results}
            self._export(self.sheet.update(rows, self._write_sheet))
        finally:
            saved = {
                "master": self.worksheet.digest,
                "results": [asdict(result) for result in results],
                "owners": self.owners,
                "pages": self.pages,
                **self.sheet.to_record(),
            }
            with replacing(self.record) as scratch:
                scratch.write_text(json.dumps(saved))
        reports.save_report(self.out / "report.html", self.worksheet, results, self.pages)
        if self.worksheet.questions:
            reports.save_answers(self.out / "answers.html", self.worksheet, results)
            self.messages.append(f"The answers to mark by hand are in {self.out / 'answers.html'}")

    def _row(self, result: Result) -> Row:
        row = {"student": inert(result.student)} | dict.fromkeys(self.point_columns, "")
        for check in self.worksheet.checks:
            row[inert(check.name)] = f"{result.marks.get(check.name, Mark(0)).points:g}"
        return row | {
            "total": f"{result.total:g}",
            "note": inert(", ".join(result.notes)),
            ID: inert(self.owners[result.student].id),
        }

    def _export(self, rows: dict[str, Row]) -> None:
        """Write the totals, with the teacher's edits, for the system that the files came from."""
        systems = {self.owners[name].system for name in self.results} & exports.FILES.keys()
        tables: dict[str, list[Row]] = {exports.FILES[system]: [] for system in systems}
        unmarked = []
        for name, result in self.results.items() if systems else ():
            owner, row = self.owners[name], rows[inert(name)]
            total = edits.number(row["total"])
            is_typed = row["total"] != edits.total_of(row, self.point_columns)
            is_untouched = total == result.total
            found = exports.rows(
                owner, f"{total or 0:g}", self.worksheet.path.stem, self.moodle_worksheet
            )
            if not found:
                self.messages.append(f"Enter {name}'s mark by hand: there is no id to import by.")
            elif total is None:
                self.messages.append(f"Enter {name}'s mark by hand: the total is not a number.")
            elif is_untouched and (result.doubt or not result.marks):
                reason = result.doubt or result.notes[0]
                self.messages.append(f"Enter {name}'s mark by hand: {reason}")
            elif not is_typed and any(edits.number(row[c]) is None for c in self.point_columns):
                unmarked.append(name)
            else:
                tables[exports.FILES[owner.system]] += found
        if unmarked:
            names = ", ".join(sorted(unmarked))
            self.messages.append(f"Not in the import until each column has a number: {names}")
        for file, table in tables.items():
            self._write(self.out / file, _to_csv(table, "utf-8"))
        for system in sorted(systems):
            if tables[exports.FILES[system]]:
                self.messages.append(exports.HOW_TO_IMPORT[system])

    def _write_sheet(self, table: list[Row]) -> bool:
        return self._write(self.path, _to_csv(table, "utf-8-sig"))  # Excel needs this encoding

    def _write(self, path: Path, data: bytes) -> bool:
        """Replace a file and keep its last version. Returns whether it could be replaced."""
        copy = _unused_path(self.out, f"earlier-{path.stem}")
        try:
            with replacing(path) as scratch:
                scratch.write_bytes(data)
                if path.exists() and path.read_bytes() != data:
                    shutil.copyfile(path, copy)
        except OSError:  # Windows locks a file that is open in Excel
            copy.unlink(missing_ok=True)
            new_path = _unused_path(self.out, f"new-{path.stem}")
            new_path.write_bytes(data)
            self.messages.append(f"{path} cannot be replaced. Is it open in a spreadsheet?")
            self.messages.append(f"The grades are in {new_path}")
            return False
        if copy.exists():
            self.messages.append(
                f"The last {path.name}, with any edits of yours, is kept as {copy}"
            )
        is_empty = not data.strip()
        self.messages.append(
            f"{path} has no rows yet." if is_empty else f"The grades are in {path}"
        )
        return True


def _is_new_answer(question: str, old: Result, new: Result) -> bool:
    """In the same file, an answer gains the old words of a question that was reworded. But if the
    questions were renumbered, another answer has taken its place."""
    if old.answers.get(question, new.answers[question]) == new.answers[question]:
        return False
    lines = {name: set(filter(None, text.split("\n"))) for name, text in old.answers.items()}
    before, now = lines[question], set(filter(None, new.answers[question].split("\n")))
    has_moved = any(answer and answer <= now - before for answer in lines.values())
    is_reworded = before <= now or (now and now <= before)
    return old.digest != new.digest or has_moved or not is_reworded


def _may_replace(submission: Submission, old: Result | None) -> bool:
    """Is it the upload that was graded, or a later one? A copy of a file may have another time."""
    new = Result(submission.file, modified=submission.modified)
    if not old or not old.marks or not new.is_earlier_than(old):
        return True
    try:
        return digest_of(submission.read()) in old.digest
    except ValueError:
        return False


def _unused(name: str, suffix: str, taken: set[str]) -> str:
    """The name itself if it is free, or else the name with a number in its `suffix`."""
    candidate = name
    number = 1
    while candidate in taken or candidate.casefold() in taken:
        number += 1
        candidate = name + suffix.format(number)
    return candidate


def _unused_path(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}-{number}.csv" for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def _to_csv(rows: list[Row], encoding: str) -> bytes:
    text = io.StringIO()
    columns = dict.fromkeys(column for row in rows for column in row)
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")
