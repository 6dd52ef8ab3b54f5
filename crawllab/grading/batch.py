"""Grading a class: every core busy, and no submission able to stop the rest."""

import os
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from crawllab.grading import holding, notebooks
from crawllab.grading.downloads import Owner
from crawllab.grading.gradebook import Gradebook
from crawllab.grading.kernel import Launcher, Limits
from crawllab.grading.marking import Marker, Result, failure_mark
from crawllab.grading.plan import plan
from crawllab.grading.questions import answer_to
from crawllab.grading.running import Replies, run_steps
from crawllab.grading.submissions import Submission, digest_of, find
from crawllab.grading.worksheet import Worksheet
from crawllab.view import printable

DEFAULT_LIMITS = Limits()
_CANVAS_LATE = re.compile(r"(^|[/_])LATE_")
_FORMS_ALLOWED = (
    "{name} allows these forms: {form}. To allow only the one that your text states, add it to "
    'that cl.check, as in form="dict of lists, names" or form="matrix, from 0".'
)


def grade(
    master: Path,
    inboxes: Path | Sequence[Path],
    out: Path,
    limits: Limits = DEFAULT_LIMITS,
    jobs: int | None = None,
) -> Gradebook:
    """Add to the gradebook, feedback pages and class report in `out`, even when interrupted."""
    inboxes = [inboxes] if isinstance(inboxes, Path) else inboxes
    worksheet = Worksheet(master)
    gradebook = Gradebook(out, worksheet)
    submissions = _find_all(inboxes, gradebook)
    files_left = Counter(submission.owner for submission in submissions)
    private = [master, master.parent, *inboxes, out]
    launcher = Launcher(limits, worksheet.seed, worksheet.files, private)
    names = gradebook.enrol(submissions)
    attempts: dict[Owner, dict[object, list[Result]]] = defaultdict(lambda: defaultdict(list))
    try:
        finished = results(worksheet, launcher, submissions, jobs)
        for submission, result in tqdm(finished, total=len(submissions), unit="file"):
            owner = submission.owner
            result.inbox, result.modified = submission.inbox, submission.modified
            attempts[owner][submission.inbox, submission.folder].append(result)
            files_left[owner] -= 1
            if not files_left[owner]:  # the best notebook of each download
                gradebook.add(names[owner], list(map(best, attempts.pop(owner).values())))
    finally:
        launcher.close()
        if gradebook.added:
            gradebook.save()
    return gradebook


def _find_all(inboxes: Sequence[Path], gradebook: Gradebook) -> list[Submission]:
    found: list[Submission] = []
    are_single_students = len(inboxes) > 1
    for inbox in dict.fromkeys(inboxes):
        if gradebook.out.resolve() == inbox.resolve():
            raise ValueError("Choose an --out other than the folder of submissions.")
        files = {each.owner: each.file for each in found}
        before = [*(result.file for result in gradebook.results.values()), *files.values()]
        new = find(inbox, gradebook.worksheet.path, gradebook.out, before)
        # A student's name may change between two downloads.
        absent = {each.owner for each in found} - {each.owner for each in new}
        by_id = {owner.id: owner for owner in sorted(absent) if owner.id}
        found += [each._replace(owner=by_id.get(each.owner.id, each.owner)) for each in new]
        are_single_students &= len({each.owner for each in new}) == 1 and not new[0].owner.id
    if are_single_students:  # only side by side do their names tell whose they are
        raise ValueError("Each of these is one student's work. Name the folder that holds them.")
    return found


def add_up(master: Path, out: Path) -> Gradebook:
    """Bring the teacher's edits into the totals and the import file. Nothing is graded."""
    gradebook = Gradebook(out, Worksheet(master))
    if not gradebook.same_master:
        raise ValueError(f"{out} holds no marks from this master. Name the submissions to grade.")
    gradebook.save()
    return gradebook


def held_checks(worksheet: Worksheet, say: Callable[[str], object]) -> dict[int, str]:
    """The source of each check in the handout, held to what the master does."""
    checks = list(filter(holding.may_need_holding, worksheet.checks))
    if not checks:
        return {}
    launcher = Launcher(Limits(sandbox=False), worksheet.seed, worksheet.files, private=[])
    replies = run_steps(launcher, worksheet, worksheet.steps)
    for check in checks:
        if not replies[check].passed:
            why = failure_mark(replies[check], launcher.limits).message
            say(printable(f"The master fails {check.name}, so it cannot be graded yet. {why}"))
        for *_, form in replies[check].contracts:
            if form and "form=" not in check.source:
                say(_FORMS_ALLOWED.format(name=printable(check.name), form=form))
    return {
        check.number: holding.held(
            worksheet.handout_cell(check.number).source, check, replies[check]
        )
        for check in checks
    }


def require_gradable(worksheet: Worksheet) -> None:
    """Raise unless the master passes its checks, and the blank handout fails them."""
    launcher = Launcher(Limits(sandbox=False), worksheet.seed, worksheet.files, private=[])
    list(results(worksheet, launcher, []))


def best(attempts: list[Result]) -> Result:
    """The one that counts, of one student's notebooks."""
    result = max(attempts, key=lambda attempt: (attempt.total, bool(attempt.marks), attempt.file))
    result.modified = max(attempt.modified for attempt in attempts)
    if len(attempts) > 1:
        result.notes.append(f"best of {len(attempts)} notebooks: {result.file}")
        attempts = sorted(attempts, key=lambda attempt: attempt.file)
        result.digest = "".join(attempt.digest for attempt in attempts)
        result.answers = {question: _all_answers(question, attempts) for question in result.answers}
    if _CANVAS_LATE.search(result.file):
        result.notes.append("late")
    return result


def _all_answers(question: str, attempts: list[Result]) -> str:
    """The notebook with the best code may hold only a draft of the prose."""
    files = {each.answers[question]: each.file for each in attempts if each.answers.get(question)}
    if len(files) == 1:
        return next(iter(files))
    return "\n\n".join(f"In {file}:\n{answer}" for answer, file in files.items())


def results(
    worksheet: Worksheet, launcher: Launcher, submissions: list[Submission], jobs: int | None = None
) -> Iterator[tuple[Submission, Result]]:
    """Each submission with its result, as it is finished."""
    reading = threading.Lock()  # one file in memory at a time

    def grade_one(submission: Submission) -> Result:
        try:
            with reading:
                data = submission.read()
                notebook, digest = notebooks.read(data), digest_of(data)
                steps = plan(worksheet, notebook)
                answers = {
                    question.name: answer_to(question, worksheet.handout, notebook)
                    for question in worksheet.questions
                }
                del data, notebook
            replies = run_steps(launcher, worksheet, steps, master.result())
            marker = Marker(worksheet, launcher.limits, replies, master.result())
            return replace(marker.result(submission.file), answers=answers, digest=digest)
        except Exception as error:
            # A plain ValueError is ours, and its message is written for the teacher.
            note = str(error) if type(error) is ValueError else f"not graded: {error!r}"
            return Result(submission.file, notes=[note])

    pool = ThreadPoolExecutor(jobs or _core_count())
    try:
        master = pool.submit(run_master, launcher, worksheet)
        handout = pool.submit(run_handout, launcher, worksheet)
        futures = {pool.submit(grade_one, submission): submission for submission in submissions}
        master.result()  # each of these raises if the worksheet is not fit for grading
        handout.result()
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        launcher.close()
        pool.shutdown(cancel_futures=True)


def run_master(launcher: Launcher, worksheet: Worksheet) -> Replies:
    """The master's own replies. If it cannot pass its checks here, no grade would mean much."""
    replies = run_steps(launcher, worksheet, worksheet.steps)
    failed = next((check for check in worksheet.checks if not replies[check].passed), None)
    if not failed:
        return replies
    lines = [f"{worksheet.path} fails its own check {failed.name}, so nothing was graded."]
    for step, reply in replies.items():
        if not reply.passed and step.number <= failed.number:
            lines.append(f"Cell {step.number}: {failure_mark(reply, launcher.limits).message}")
    raise ValueError("\n".join(lines))


def run_handout(launcher: Launcher, worksheet: Worksheet) -> None:
    """Raise if the blank handout earns any points."""
    replies = run_steps(launcher, worksheet, plan(worksheet, worksheet.handout))
    passed = [
        notebooks.title(check.number, worksheet.handout_cell(check.number))
        for check in worksheet.checks
        if check.points and replies[check].passed
    ]
    if passed:
        raise ValueError(
            f"{worksheet.path}: the blank handout passes {' and '.join(passed)}, so nothing was "
            "graded. A check must raise an error when the answer is missing or wrong."
        )


def _core_count() -> int | None:
    if hasattr(os, "sched_getaffinity"):  # a container may allow only some of the cores
        return len(os.sched_getaffinity(0))
    return os.cpu_count()
