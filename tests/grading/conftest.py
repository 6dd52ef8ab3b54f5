import os

import pytest

from crawllab.grading import batch
from crawllab.grading.marking import Mark, Result
from crawllab.grading.sandbox import sandbox_command


@pytest.fixture
def no_kernels(monkeypatch):
    """A file's text is its mark."""

    def results(worksheet, launcher, submissions, jobs):
        for submission in submissions:
            result = Result(submission.file)
            try:
                result.marks[worksheet.checks[0].name] = Mark(float(submission.read()))
            except ValueError as error:
                result.notes.append(str(error))
            yield submission, result

    monkeypatch.setattr(batch, "results", results)


@pytest.fixture(scope="session")
def bubblewrap():
    try:
        sandbox_command([])
    except OSError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
