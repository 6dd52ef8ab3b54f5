"""Which attribute of the links is their weight, and whether each weight is a good one."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Sequence
from itertools import islice, product
from typing import Any, Literal

Columns = dict[Any, dict[int, Any]]  # heading -> the place of a link -> its value
Weights = dict[Any, dict[int, float]]  # the same, where each value is a good weight
Pairs = Sequence[tuple[Hashable, Hashable]]
Choice = str | Literal[False] | None  # a heading, no weights, or as the headings say

DEFAULT_WEIGHT = 1
SAMPLE = 1000  # values of a column that tell whether it holds numbers
_WEIGHT_WORDS = ("weight", "cost", "distance", "dist", "length")  # the first that is there counts
_NAMING_WORDS = "id|suid|key|index|unnamed"
_DOUBTFUL_WORDS = "label|name|type|year|date|status|depth"
_LIKE_A_NUMBER = r"[-+−$€£]?\.?\d+(?!\d*[-/]\d)"  # "5 km" and 1:30 are, a date is not


class WeightError(ValueError):
    """A link's weight cannot be a cost."""


class UnclearWeight(WeightError):
    """The links have numbers, but it is not clear which of them are weights."""

    def __init__(self, numbers: Weights) -> None:
        self.numbers = numbers
        super().__init__(
            f"The links have numbers under {' and '.join(map(repr, numbers))}. Say which is the "
            f"weight, as in cl.graph(..., weight={next(iter(numbers))!r}), or weight=False "
            "for none."
        )


def choose_weights(columns: Columns, pairs: Pairs, choice: Choice = None) -> Weights:
    """The column of weights, under the heading "weight". Empty if there is none."""
    match _candidates(columns, choice):
        case []:
            return {}
        case [heading] if choice or not _has_word(heading, _DOUBTFUL_WORDS):
            return {"weight": _read_weights(columns[heading], pairs)}
        case headings:
            raise UnclearWeight({heading: _numbers(columns[heading]) for heading in headings})


def to_number(value: Any) -> float:
    """NaN if the value is no number. Text may have a decimal comma, but 1,200 has two meanings."""
    if isinstance(value, str) and "," in value and not re.fullmatch(r"[1-9]\d{0,2},\d{3}", value):
        value = value.replace(",", ".")
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan
    return int(number) if number.is_integer() else number


def _candidates(columns: Columns, choice: Choice) -> list[Any]:
    """The headings under which the weights may be."""
    if choice is False:
        return []
    if choice is not None:
        for heading in columns:
            if str(heading).casefold() == str(choice).casefold():
                return [heading]
        raise ValueError(f"The links have no {choice!r}. They have: {list(columns) or 'nothing'}.")
    for word, heading in product(_WEIGHT_WORDS, columns):
        if _has_word(heading, word):
            return [heading]
    return [heading for heading, column in columns.items() if _could_be_weights(heading, column)]


def _could_be_weights(heading: object, column: dict[int, Any]) -> bool:
    """Whether at least half of the values look like numbers. A row number has no heading."""
    sample = list(islice((value for value in column.values() if value not in ("", None)), SAMPLE))
    numbers = [value for value in sample if re.match(_LIKE_A_NUMBER, str(value))]
    is_name = heading == "" or _has_word(heading, _NAMING_WORDS)
    return not is_name and 0 < len(sample) <= 2 * len(numbers)


def _has_word(heading: object, words: str) -> bool:
    return re.search(f"(?i)(?<![a-z])({words})s?(?![a-z])", str(heading)) is not None


def _numbers(column: dict[int, Any]) -> dict[int, float]:
    return {place: to_number(value) for place, value in column.items() if value not in ("", None)}


def _read_weights(column: dict[int, Any], pairs: Pairs) -> dict[int, float]:
    weights = _numbers(column)
    for place, number in weights.items():
        if not 0 <= number < math.inf:
            source, target = pairs[place]
            raise WeightError(
                f"The link {source} -> {target} has the weight {column[place]!s:.40}. A weight is "
                "a number such as 1200 or 2.5, and not negative. For no weights, give cl.graph "
                "weight=False."
            )
    return weights
