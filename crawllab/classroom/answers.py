"""The answers to the lessons' predictions. They are not in the notebooks, where they would show.

GitHub shows all of a notebook's text, even what Jupyter folds away.
"""

import re
from dataclasses import dataclass

from crawllab.files import COURSE

_HEADING = re.compile(r"^## (\d+\.\w+).*\n", re.MULTILINE)


@dataclass(frozen=True)
class Answer:
    number: str
    text: str  # in Markdown

    def _repr_markdown_(self) -> str:
        """It stays folded until it is clicked, so Run All gives nothing away."""
        summary = f'<summary style="cursor: pointer"><b>Answer {self.number}</b></summary>'
        return f"<details>{summary}\n\n{self.text}\n\n</details>"

    def __repr__(self) -> str:
        return f"Answer {self.number}: {self.text}"


def answer(number: str) -> Answer:
    """The answer to a lesson's prediction or task, such as "1.2" or "1.a"."""
    answers = all_answers()
    if str(number) not in answers:
        raise ValueError(f'There is no answer {number!r}. Give its number, as in "1.2".')
    return Answer(str(number), answers[str(number)])


def all_answers() -> dict[str, str]:
    answers = {}
    for path in sorted(COURSE.glob("answers/*.md")):
        _title, *parts = _HEADING.split(path.read_text(encoding="utf-8"))
        for number, text in zip(parts[::2], parts[1::2], strict=True):
            answers[number] = text.strip()
    return answers
