"""Which attribute of the links is their weight, and whether each weight is a good one."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Any, Literal

Columns = dict[Any, dict[int, Any]]  # heading -> the place of a link -> its value
Weights = dict[Any, dict[int, float]]  # the same, where each value is a good weight
Pairs = Sequence[tuple[Hashable, Hashable]]
Choice = str | Literal[False] | None  # a heading, no weights, or as the headings say

DEFAULT_WEIGHT = 1
SAMPLE = 1000  # values of a column that tell whether it holds numbers
_WEIGHT_WORDS = ("weight", "cost", "distance", "dist", "length")  # the first that is there counts
_NAMING_WORDS = {"id", "suid", "key", "index", "unnamed"}
_DOUBTFUL_WORDS = {"label", "name", "type", "year", "date", "status", "depth"}
_LIKE_A_NUMBER = re.compile(r"[-+−$€£]?\.?\d+(?!\d*[-/]\d)")  # "5 km" and 1:30 are, a date is not
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


class WeightError(ValueError):
    """A link's weight cannot be a cost."""


class UnclearWeight(WeightError):
    """The links have numbers, but it is not clear which of them are weights."""

    def __init__(self, columns: Columns) -> None:
        headings = " and ".join(map(repr, columns))
        super().__init__(
            f"The links have numbers under {headings}. Say which is the weight, as in "
            f"cl.graph(..., weight={next(iter(columns))!r}), or weight=False for none."
        )
        self.numbers: Weights = {
            heading: {place: to_number(cell) for place, cell in column.items() if cell != ""}
            for heading, column in columns.items()
        }


def choose_weights(columns: Columns, pairs: Pairs, choice: Choice = None) -> Weights:
    """The column of weights, under the heading "weight". Empty if there is none."""
    if choice is False:
        return {}
    if choice is not None:
        for heading, column in columns.items():
            if str(heading).casefold() == str(choice).casefold():
                return {"weight": read_weights(column, pairs)}
        raise ValueError(f"The links have no {choice!r}. They have: {list(columns) or 'nothing'}.")
    for word in _WEIGHT_WORDS:
        for heading, column in columns.items():
            if _words(heading) & {word, word + "s"}:
                return {"weight": read_weights(column, pairs)}
    numbers = {h: column for h, column in columns.items() if _could_be_weights(h, column)}
    if len(numbers) > 1 or any(_words(heading) & _DOUBTFUL_WORDS for heading in numbers):
        raise UnclearWeight(numbers)
    if not numbers:
        return {}
    [column] = numbers.values()
    return {"weight": read_weights(column, pairs)}


def read_weights(column: dict[int, Any], pairs: Pairs) -> dict[int, float]:
    """The number of each link that has one. A whole number is an int."""
    weights = {}
    for place, value in column.items():
        if value is None or value == "":
            continue
        number = to_number(value)
        if not 0 <= number < math.inf:
            source, target = pairs[place]
            raise WeightError(
                f"The link {source} -> {target} has the weight {value!s:.40}. A weight is a number "
                "such as 1200 or 2.5, and not negative. For no weights, give cl.graph weight=False."
            )
        weights[place] = int(number) if number.is_integer() else number
    return weights


def to_number(value: Any) -> float:
    """NaN if the value is no number. Text may have a decimal comma, but 1,200 has two meanings."""
    if isinstance(value, str) and "," in value and not _THOUSANDS.fullmatch(value):
        value = value.replace(",", ".")
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _could_be_weights(heading: object, column: dict[int, Any]) -> bool:
    """Whether at least half of the values look like numbers. A row number has no heading."""
    filled = (str(value) for value in column.values() if value is not None)
    sample = list(islice(filter(None, filled), SAMPLE))
    numbers = list(filter(_LIKE_A_NUMBER.match, sample))
    is_name = heading == "" or _words(heading) & _NAMING_WORDS
    return not is_name and 0 < len(sample) <= 2 * len(numbers)


def _words(heading: object) -> set[str]:
    return set(re.findall("[a-z]+", str(heading).casefold()))
