"""The code that the player shows beside a watched run."""

import inspect
import textwrap
import tokenize
from collections.abc import Iterable
from types import CodeType

from crawllab.watching.student_code import source_of


class Listing:
    """A whole script, or the source of several functions, one after another."""

    def __init__(self, functions: Iterable[CodeType]) -> None:
        self._lines: list[str] = []
        self._numbers: dict[tuple[str, int], int] = {}  # by the file, and the line in that file
        for code in functions:
            # A function that is defined inside another is listed already.
            if (code.co_filename, code.co_firstlineno) not in self._numbers:
                self._append(code)

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def number_of(self, code: CodeType, line: int) -> int:
        """The place of a function's line in this listing, from 1; 0 if it has none."""
        return self._numbers.get((code.co_filename, line), 0)

    def _append(self, code: CodeType) -> None:
        source, first_number = source_of(code), 1
        if source and code.co_name != "<module>":
            try:
                lines, first_number = inspect.getsourcelines(code)
            except (OSError, tokenize.TokenError):  # the file has changed
                return
            source = textwrap.dedent("".join(lines))
        if source and self._lines:
            self._lines.append("")
        for number, line in enumerate(source.rstrip().split("\n") if source else (), first_number):
            self._lines.append(line.rstrip())
            self._numbers[code.co_filename, number] = len(self._lines)
