"""Exercises whose answer is worked out on paper, and then typed."""

import math
import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.trial import CheckFailed, Exercise, Trial, brief, not_attempted

WRONG_STEP = Mistake("A wrong step", "Go back to that step on paper. What did you know just then?")
WRONG_ENTRY = Mistake("A wrong entry", "Work that one out again on paper.")
STOPS_EARLY = Mistake("Stopping too soon", "Carry on from where you stopped.")
UNREADABLE = Mistake("An answer in another form", "The task shows how to type it.")

_COMMA = re.compile(r"[,;，、\n→]|->|\sand\s")
_NEW_ROW = re.compile(r"[|;\n]")
_TABLE_ENTRY = re.compile(r"([^\s,;:={}][^,;:=\n]*?)\s*[:=]\s*([^\s,;{}]+)")
_PUNCTUATION = " \t'\"[](){}"
_SEQUENCES = (list, tuple)


def by_hand(name: str, right: Any) -> Exercise:
    """An order, a set, a table (a dict), rows (a list of lists) or a single value.

    `right` may be a function that gives it. A wrong answer is told only where it goes wrong.
    """

    def judge(trial: Trial) -> None:
        want = right() if callable(right) else right
        answer = trial.answer
        if hasattr(answer, "tolist"):  # NumPy
            answer = answer.tolist()
        if isinstance(answer, str | list | tuple | dict) and not answer and want:
            raise not_attempted(name)
        if isinstance(want, Mapping):
            _compare_tables(answer, want)
        elif isinstance(want, Set):
            _compare_sets(answer, want)
        elif not isinstance(want, _SEQUENCES):
            if not _same(answer, want, [want]):
                raise CheckFailed(f"{brief(answer)} is not right.", WRONG_ENTRY)
        elif want and all(isinstance(row, list) for row in want):
            _compare_rows(answer, want)
        else:
            _compare_orders(answer, want, want)

    return Exercise(name, "", judge, is_value=True)


def _compare_orders(answer: Any, want: Any, names: Any, place: str = "") -> None:
    items = _items(answer, names)
    if isinstance(answer, Set):
        raise CheckFailed(f"{place}A set has no order. Type a list.", UNREADABLE)
    for index, item in enumerate(items):
        if index >= len(want) or not _same(item, want[index], names):
            message = (
                f"{place}Position {index + 1} is the first that is wrong. You have {brief(item)}."
            )
            raise CheckFailed(message, WRONG_STEP)
    if len(items) < len(want):
        raise CheckFailed(f"{place}Position {len(items) + 1} is missing.", STOPS_EARLY)


def _compare_rows(answer: Any, want: Any) -> None:
    rows = _NEW_ROW.split(answer.strip()) if isinstance(answer, str) else answer
    if not isinstance(rows, _SEQUENCES):
        raise CheckFailed('Type one row for each step, as in ["A", "B C"].', UNREADABLE)
    names = [item for row in want for item in row]
    for number, (row, wanted_row) in enumerate(zip(rows, want, strict=False), 1):
        _compare_orders(row, wanted_row, names, f"Row {number}: ")
    if len(rows) < len(want):
        raise CheckFailed(f"Row {len(rows) + 1} is missing.", STOPS_EARLY)
    if len(rows) > len(want):
        raise CheckFailed(f"Row {len(want) + 1} is the first that is wrong.", WRONG_STEP)


def _compare_sets(answer: Any, want: Set[Any]) -> None:
    items = _items(answer, want)
    for item in items:
        if not any(_same(item, member, want) for member in want):
            raise CheckFailed(f"{brief(item)} does not belong.", WRONG_ENTRY)
    if not all(any(_same(item, member, want) for item in items) for member in want):
        raise CheckFailed("These all belong, but there are more.", STOPS_EARLY)


def _compare_tables(answer: Any, want: Mapping[Any, Any]) -> None:
    entries = _entries(answer)
    for key, value in entries:
        matches = [node for node in want if _same(key, node, want)]
        if not matches:
            raise CheckFailed(f"{brief(key)} does not belong in the table.", WRONG_ENTRY)
        if not _same(value, want[matches[0]], want.values()):
            message = f"The entry for {brief(key)}, {brief(value)}, is the first that is wrong."
            raise CheckFailed(message, WRONG_ENTRY)
    if not all(any(_same(key, node, want) for key, _ in entries) for node in want):
        raise CheckFailed("These entries are right, but there are more.", STOPS_EARLY)


def _entries(answer: Any) -> list[tuple[Any, Any]]:
    if isinstance(answer, Mapping):
        return list(answer.items())
    if isinstance(answer, str) and not _TABLE_ENTRY.sub("", answer).strip(" \n,;{}"):
        return _TABLE_ENTRY.findall(answer)
    if isinstance(answer, _SEQUENCES) and all(_is_pair(entry) for entry in answer):
        return list(answer)
    raise CheckFailed('Type a table, as in "X=1, Y=2" or {"X": 1, "Y": 2}.', UNREADABLE)


def _is_pair(entry: Any) -> bool:
    return isinstance(entry, _SEQUENCES) and len(entry) == 2


def _items(answer: Any, names: Iterable[Any]) -> list[Any]:
    """What was typed, item by item. The right names show where one item ends."""
    if isinstance(answer, int):
        answer = str(answer)
    if not isinstance(answer, Iterable) or isinstance(answer, Mapping):
        raise CheckFailed('Type the items in a row, as in "X Y Z" or ["X", "Y", "Z"].', UNREADABLE)
    if not isinstance(answer, str):
        return list(answer)
    texts = [str(name) for name in names]
    items = [part.strip(_PUNCTUATION) for part in _COMMA.split(answer)]
    if not any(" " in text for text in texts):
        items = [word for item in items for word in item.split()]
    if all(len(text) == 1 for text in texts):
        items = [letter for item in items for letter in item]
    return [item for item in items if item]


def _same(typed: Any, right: Any, names: Iterable[Any]) -> bool:
    """Equal as numbers or as text. Case matters only where it tells two of the names apart."""
    text = _text(typed)
    if isinstance(right, int | float) and not isinstance(right, bool):
        try:
            return math.isclose(float(text.replace("∞", "inf")), right)
        except ValueError:
            return False
    alike = {_text(name) for name in names if _text(name).casefold() == text.casefold()}
    if len(alike) > 1:
        return text == _text(right)
    return text.casefold() == _text(right).casefold()


def _text(value: Any) -> str:
    if isinstance(value, _SEQUENCES):  # a cell of a maze, or an edge
        return ",".join(map(_text, value))
    return str(value).strip(_PUNCTUATION)
