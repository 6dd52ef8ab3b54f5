"""Short views of a student's values, made without running any of the student's code."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import Any

from crawllab.frontiers import Entry
from crawllab.trace import Variable
from crawllab.trace.model import GAP
from crawllab.view.labels import amount, label
from crawllab.watching.frozen import PLAIN, freeze
from crawllab.watching.objects import (
    CONTAINERS,
    built_in,
    fields,
    is_a,
    is_numpy,
    is_student_class,
    items_of,
    size_of,
)

_PLAIN_TYPES = (str, int, float, tuple, type(None), Enum)
_ITERATORS: tuple[type, ...] = (type(iter([])), type(iter(())))

# How many items are shown from the front and from the back of a long container.
_OUTER_ENDS = (9, 5)
_NESTED_ENDS = (3, 2)
_MAX_STATE = 16  # parts of a tuple that are all shown, as any may tell two states apart
_MAX_NESTING = 2
_MAX_FIELDS = 3
_MAX_ARRAY = 1000
_MAX_STRING_READ = 500
_MAX_STRING_SHOWN = 30
_MAX_ERROR_LENGTH = 200
_HUGE_NUMBER = 10**30


def plain_view(value: Any) -> Variable | None:
    """A value that is no container, as the player shows it. None if it is not worth showing."""
    is_plain = is_a(value, _PLAIN_TYPES) or is_numpy(value)
    if is_plain or (is_student_class(type(value)) and _telling_fields(value)):
        return None if callable(value) else Variable("", 1, (value_text(value).strip() or "␣",))
    return None


def ends_of(items: Any, ends: tuple[int, int] = _OUTER_ENDS) -> list[Any]:
    """The first few items and the last few, with an Ellipsis between."""
    front, back = ends
    first = list(islice(items_of(items), front + back + 1))
    if size_of(items) <= front + back + 1:
        return first
    if is_a(items, (set, frozenset)):
        return [*first[:front], ...]
    last = list(islice(built_in(items).__reversed__(items), back))
    return [*first[:front], ..., *reversed(last)]


def texts_of(items: Iterable[Any], table: Any = None, nesting: int = 1) -> tuple[str, ...]:
    """With a `table`, the items are its keys or indexes, and each is shown with its value."""

    def text(item: Any) -> str:
        if item is ...:
            return GAP
        if table is None:
            return value_text(item, nesting)
        return f"{value_text(item, nesting)}: {value_text(next(values), nesting)}"

    values = iter(())
    if table is not None:
        held = dict.values(table) if is_a(table, dict) else table
        values = (each for each in ends_of(held, _ends(nesting)) if each is not ...)
    return tuple(map(text, items))


def value_text(value: Any, nesting: int = 0) -> str:
    """A value in a few characters, with no quotes and with URLs cut to their paths."""
    if type(value) is Entry:
        value = value.node
    if is_numpy(value) and value.size <= _MAX_ARRAY:
        value = value.tolist()
    if is_a(value, Enum):
        return str(fields(value).get("_name_"))
    if is_a(value, str):
        return _string_text(str.__getitem__(value, slice(_MAX_STRING_READ)))
    if is_a(value, float):
        return amount(float.__float__(value))
    if value is None or is_a(value, bool):
        return str(value)
    if type(value) is int and value == sys.maxsize:  # a common infinity, with 19 digits
        return "maxsize"
    if is_a(value, int):
        return int.__repr__(value) if int.__abs__(value) < _HUGE_NUMBER else "a huge number"
    if is_a(value, _ITERATORS):
        return "iter" + value_text(_items_left(value), nesting)
    if is_a(value, (*CONTAINERS, tuple)):
        return _container_text(value, nesting)
    if is_student_class(type(value)) and (telling := _telling_fields(value)):
        return type(value).__name__ + value_text(telling, nesting)
    return f"<{type(value).__name__}>"


def error_text(error: BaseException) -> str:
    """An exception in one short phrase, with no full stop."""
    return f"{type(error).__name__}: {error}"[:_MAX_ERROR_LENGTH].rstrip(": .")


@lru_cache(maxsize=4096)
def _string_text(text: str) -> str:
    text = re.sub("  +", lambda spaces: "␣" * len(spaces[0]), text)  # a label would keep only one
    return label(text, _MAX_STRING_SHOWN) or '""'


def _ends(nesting: int) -> tuple[int, int]:
    return _OUTER_ENDS if nesting == 1 else _NESTED_ENDS


def _container_text(value: Any, nesting: int) -> str:
    if nesting and is_a(value, (list, tuple)) and _is_board(value):
        return label(freeze(value))
    inside = GAP
    if nesting <= _MAX_NESTING:
        items = list(items_of(value)) if is_a(value, tuple) else value
        table = value if is_a(value, dict) else None
        is_state = is_a(value, tuple) and all(type(item) in PLAIN for item in items[:_MAX_STATE])
        ends = (_MAX_STATE, 1) if is_state else _ends(nesting + 1)
        texts = texts_of(ends_of(items, ends), table, nesting + 1)
        # Sorted, or the items of a set would be in another order in each run.
        inside = ", ".join(sorted(texts) if is_a(value, (set, frozenset)) else texts)
    if is_a(value, tuple):
        return f"({inside})"
    return f"[{inside}]" if is_a(value, (list, deque)) else "{" + inside + "}"


def _is_board(rows: Any) -> bool:
    """Is it a puzzle's small square, which is shown as 123/405/678?"""
    size = size_of(rows)
    return 2 < size < 5 and all(
        type(row) in (list, tuple) and len(row) == size and type(row[0]) in PLAIN
        for row in items_of(rows)
    )


def _telling_fields(record: Any) -> tuple[Any, ...]:
    """The fields that say which one it is: not its flags, its parent or its neighbours."""

    def is_telling(field: Any) -> bool:
        if is_a(field, list):
            return is_a(next(items_of(field), None), (str, int, tuple, list))  # such as a path
        if is_a(field, (bool, type(None), type(record))):
            return False
        return is_a(field, _PLAIN_TYPES) or is_student_class(type(field))

    return tuple(filter(is_telling, fields(record).values()))[:_MAX_FIELDS]


def _items_left(iterator: Any) -> Sequence[Any]:
    """What an iterator has yet to give, found without using it up."""
    _, (items,), *position = iterator.__reduce__()
    return list(islice(items_of(items), position[0], None)) if position else []
