"""The parts of an entry that could be its node: the `B` of `(3, B)`, or the end of a path.

A reading is the way to such a part, as a tuple of indexes and field names. Its last key may itself
be a tuple, which picks several parts, such as the row and the column of `(r, c, steps)`.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from crawllab.watching.frontier import Waiting
from crawllab.watching.frozen import PLAIN, Record
from crawllab.watching.objects import methods

Reading = tuple[Any, ...]

_MISSING = object()
_MAX_DEPTH = 3
_MAX_PARTS = 7  # of a longer tuple, only the ends are tried
_MAX_PICKED = 4
_LINKS_SAMPLED = 300


class Readings:
    """The readings that suit all of these entries."""

    def __init__(self, entries: list[Waiting]) -> None:
        self.entries = [entry for entry in entries if entry.value is not None]
        self._links = [(e.parent.value, e.value) for e in self.entries if e.parent]
        self._links = [link for link in self._links[:_LINKS_SAMPLED] if link[0] is not None]

    @cached_property
    def all(self) -> list[Reading]:
        """A path's only node is both its first and its last, so a later entry is asked too."""
        examples = [entry.value for entry in self.entries[:1] + self.entries[-1:]]
        found = dict.fromkeys(reading for value in examples for reading in _readings_of(value))
        boards = {reading for reading in found if _is_board(reading, examples)}
        return [
            reading
            for reading in found
            if boards.isdisjoint(reading[:depth] for depth in range(len(reading)))
            if all(read(entry.value, reading) is not _MISSING for entry in self.entries)
        ]

    @cached_property
    def boards(self) -> list[Reading]:
        """The parts that are a board of each entry's own, with the same tiles moved about."""
        examples = [entry.value for entry in self.entries[:_LINKS_SAMPLED]]
        boards = [each for each in self.all if _is_board(each, examples)]
        return [
            board
            for board in boards
            if not self._is_constant(board)
            if all(_tiles(old) == _tiles(new) for old, new in self._pairs(board, board))
        ]

    def is_bookkeeping(self, reading: Reading) -> bool:
        """Does it only tell how the node was reached, or hold a part that does?"""
        if not self._links:
            return False
        if self._tells_the_way(reading) or self._is_constant(reading):
            return True
        if reading and type(reading[-1]) is tuple:
            return any(self._tells_the_way((*reading[:-1], key)) for key in reading[-1])
        is_tuple = type(read(self.entries[0].value, reading)) is tuple
        return is_tuple and any(map(self._tells_the_way, self._parts(reading)))

    def holds_parent(self, reading: Reading) -> bool:
        """As `(cell, came_from)` does."""
        parts = self._parts(reading)
        return len(parts) == 2 and all(old == new for old, new in self._pairs(*parts))

    def without_bookkeeping(self, reading: Reading = ()) -> Reading | None:
        """What is left of an entry, for a search that keeps no record of its nodes."""
        example = read(self.entries[0].value, reading)
        parts = self._parts(reading)
        if not parts or self.is_history(reading):
            return reading
        is_record = isinstance(example, Record)
        if is_record and self._follows_pointers(reading):  # a tree, which may have changed since
            return next((part for part in parts if not self._is_no_state(part)), None)
        kept = [
            part
            for part in parts
            if not self._tells_the_way(part) and not (is_record and self._is_no_state(part))
        ]
        kept = [part for part in kept if part[-1] in _compared_fields(example)] or kept
        if is_record:  # beside whole numbers, a fraction is a cost
            kept = [part for part in kept if not self._holds(part, float)] or kept
        nested = [part for part in kept if self._is_nested(part)]
        is_board = reading and not any(self.is_history(p) or self._holds(p, Record) for p in parts)
        if not is_record and (is_board or (kept == parts and len(nested) != 1)):
            return reading
        if nested or len(kept) == 1:  # beside a board, numbers are its costs
            return self.without_bookkeeping(max(nested or kept, key=self._variety))
        if kept:
            return (*reading, tuple(part[-1] for part in kept))
        return next(filter(self.is_history, parts), None)

    def _parts(self, reading: Reading) -> list[Reading]:
        parts = [(*reading, key) for key in _keys(read(self.entries[0].value, reading))]
        return [part for part in parts if part[-1] != -1 and part in self.all]

    def _follows_pointers(self, reading: Reading) -> bool:
        """Was each of these objects in a field of its parent, when the search met that?"""
        return bool(self._links) and all(
            isinstance(parent, Record) and child in parent.fields.values()
            for parent, child in self._pairs(reading, reading)
        )

    def _is_nested(self, reading: Reading) -> bool:
        return any(type(read(entry.value, reading)) not in PLAIN for entry in self.entries)

    def _holds(self, reading: Reading, kind: type) -> bool:
        return any(isinstance(read(entry.value, reading), kind) for entry in self.entries)

    def _variety(self, reading: Reading) -> int:
        return len({read(entry.value, reading) for entry in self.entries})

    def _pairs(self, before: Reading, after: Reading) -> Iterator[tuple[Any, Any]]:
        return ((read(parent, before), read(child, after)) for parent, child in self._links)

    def _is_constant(self, reading: Reading) -> bool:
        return all(parent == child for parent, child in self._pairs(reading, reading))

    def _is_no_state(self, reading: Reading) -> bool:
        """A field that is always the same, or that points to other objects of its kind."""
        values = [read(entry.value, reading) for entry in self.entries]
        points_on = any(isinstance(value, Record) and not value.fields for value in values)
        return points_on or len(set(values)) == 1

    def is_history(self, reading: Reading) -> bool:
        """Is it the parent's list or text, with more added?"""
        return bool(self._links) and all(
            type(old) is type(new) in (tuple, str) and len(new) > len(old) and _extends(new, old)
            for old, new in self._pairs(reading, reading)
        )

    def counts_steps(self, reading: Reading) -> bool:
        """Is it always one more than in the parent, or always one less?"""
        pairs = list(self._pairs(reading, reading))
        are_whole = all(type(old) is type(new) is int for old, new in pairs)
        return are_whole and {new - old for old, new in pairs} in ({1}, {-1})

    def _tells_the_way(self, reading: Reading) -> bool:
        """Is it a count of steps, a history, or a copy of something in the parent?"""
        if not self._links:
            return False
        if self.counts_steps(reading) or self.is_history(reading):
            return True
        others = [other for other in self.all if other != reading and not self._is_constant(other)]
        return any(all(old == new for old, new in self._pairs(other, reading)) for other in others)


def read(value: Any, reading: Reading) -> Any:
    for key in reading:
        if value is None:
            return None
        if type(key) is tuple:
            parts = tuple(_part(value, each) for each in key)
            return _MISSING if _MISSING in parts else parts
        value = _part(value, key)
    return value


def _part(value: Any, key: Any) -> Any:
    if isinstance(value, Record):
        return value.fields.get(key, _MISSING)
    is_index = type(value) is tuple and type(key) is int and -len(value) <= key < len(value)
    return value[key] if is_index else _MISSING


def _keys(value: Any) -> list[Any]:
    if isinstance(value, Record):
        return [key for key in value.fields if type(key) is not tuple]
    if type(value) is not tuple or not value:
        return []
    return [*range(len(value) if len(value) <= _MAX_PARTS else 1), -1]


def _readings_of(value: Any, depth: int = _MAX_DEPTH) -> Iterator[Reading]:
    yield ()
    keys = _keys(value) if depth else []
    for key in keys:
        yield from ((key, *rest) for rest in _readings_of(_part(value, key), depth - 1))
    plain = [key for key in keys if key != -1 and type(_part(value, key)) in PLAIN]
    for count in range(2, _MAX_PICKED + 1):
        for first in range(len(plain) - count + 1):
            yield (tuple(plain[first : first + count]),)


def _is_board(reading: Reading, examples: list[Any]) -> bool:
    """A puzzle's board has no parts. Unlike a path, it always has as many rows and tiles."""
    boards = [read(example, reading) for example in examples]
    if not all(type(each) is tuple and {type(row) for row in each} == {tuple} for each in boards):
        return False
    is_pair = len(boards[0]) == 2 and not reading  # such as a cell and its parent
    sizes = {(len(board), sum(map(len, board))) for board in boards}
    return len(sizes) == 1 < len(boards[0]) and not is_pair


def _tiles(board: Any) -> Counter[Any]:
    return Counter(tile for row in board for tile in row)


def _compared_fields(value: Any) -> tuple[str, ...]:
    """The fields that the class's own `__eq__` looks at. They say which objects are one node."""
    equals = methods(type(value.source)).get("__eq__") if isinstance(value, Record) else None
    return equals.__code__.co_names if equals else ()


def _extends(new: Any, old: Any) -> bool:
    return bool(new[: len(old)] == old or new[len(new) - len(old) :] == old)
