"""Follow one of the student's containers: what joins it, what leaves it, and what is rewritten.

To compare a whole container after each line would take quadratic time. So a long one is first
compared where lines usually change it: at its ends, along a heap's path, or at the line's own keys.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise, product
from operator import is_
from typing import Any, NamedTuple, cast

from crawllab.trace import Variable
from crawllab.trace.model import FLAGS
from crawllab.watching.frozen import PLAIN, as_key, freeze
from crawllab.watching.lines import Line
from crawllab.watching.objects import built_in, is_a, is_numpy, items_of, size_of
from crawllab.watching.values import ends_of, texts_of, value_text

# An item gets a ticket as it joins: this times the step, plus its place among that step's items.
TICKETS_PER_STEP = 200_000  # a longer container is not followed
_SHORT = 64  # items; a container of this size is compared whole
_SAMPLE = 4  # items at each end of a longer one
_ACTING = {"CALL", "STORE_SUBSCR"}
_REORDERING = {"heapify", "sort"}
_MAX_FLAGS = 500
_MAX_ROWS = 300
_MAX_CELLS = 40_000


class Moment(NamedTuple):
    """A line that has just run."""

    step: int
    line: Line
    values: dict[str, Any]  # of the variables and attributes that it mentions


class Batch(NamedTuple):
    """The items that joined on one line."""

    step: int
    tickets: Sequence[int]
    items: Sequence[Any]
    origins: dict[int, int]  # if they came from another container, their tickets there, by id


class Take(NamedTuple):
    """One item that left, or that a loop has read in its turn."""

    step: int
    ticket: int
    value: Any  # frozen
    text: str
    is_read: bool = False


class Write(NamedTuple):
    step: int
    key: Any  # frozen; in a grid, (row, column)
    old: Any
    new: Any


class Container:
    """What lists, sets and dicts have in common."""

    def __init__(self, live: Any, name: str, step: int) -> None:
        self.live = live
        self.name = name  # the first that it had
        self.size = 0
        self.is_heap = False
        self.is_stack = False  # its class or the line that pops says so
        self.is_shuffled = False  # its order has changed, or the code has picked an item out
        self.used: list[int] = []  # the steps that mention it
        self.batches: list[Batch] = []
        self.takes: list[Take] = []
        self.writes: list[Write] = []
        self.changed = step
        self._view: Variable | None = None

    def update(self, moment: Moment) -> None:
        """Find out what the line did to it."""
        self.used.append(moment.step)
        size = size_of(self.live)
        if size < TICKETS_PER_STEP:
            self._compare(moment, size)
        if not _ACTING.isdisjoint(moment.line.operations) and self._holds_mutables():
            self._view = None  # as after `levels[-1].append(node)`
        if size != self.size:
            self.size = size
            self._touch(moment.step)

    def view(self) -> Variable:
        if self._view is None:
            marked = self._true_places() if 0 < self.size <= _MAX_FLAGS else None
            if marked is None:
                kind = type(self.live).__name__.replace("LinkedItems", "linked list")
                self._view = Variable(kind, self.size, self._texts())
            else:
                self._view = Variable(FLAGS, len(marked), texts_of(ends_of(marked)))
        return self._view

    def notice_write_to(self, other: "Container") -> None:
        """A write to a grid also changes its row, and the other way round."""
        for outer, inner in (self, other), (other, self):
            rows = islice(outer.held(), _MAX_ROWS) if outer._holds_mutables() else ()
            if any(row is inner.live for _, row in rows):
                self._view = None

    def held(self) -> Iterable[tuple[int, Any]]:
        """The ticket of each item that it holds now, with the item."""
        raise NotImplementedError

    def read(self, moment: Moment, values: list[Any], place: object) -> None:
        """Note it if the line has put the next of these items into variables."""
        raise NotImplementedError

    def _compare(self, moment: Moment, size: int) -> None:
        raise NotImplementedError

    def _texts(self) -> tuple[str, ...]:
        raise NotImplementedError

    def _true_places(self) -> list[Any] | None:
        """The indexes or keys that hold True, if it holds nothing but True and False."""
        raise NotImplementedError

    def _holds_mutables(self) -> bool:
        if not self.size or is_numpy(self.live):
            return False
        is_dict = is_a(self.live, dict)
        first = next(iter(dict.values(self.live)) if is_dict else items_of(self.live), None)
        return type(first) not in (*PLAIN, tuple)

    def _touch(self, step: int) -> None:
        self.changed = step
        self._view = None

    def _join(self, step: int, items: Sequence[Any]) -> Sequence[int]:
        """Note new items, and give their tickets."""
        first = step * TICKETS_PER_STEP
        tickets = range(first, first + len(items))
        if items:
            self.batches.append(Batch(step, tickets, items, {}))
            self._touch(step)
        return tickets

    def _take(self, step: int, ticket: int, item: Any, is_read: bool = False) -> None:
        self.takes.append(Take(step, ticket, freeze(item), value_text(item, 1), is_read))
        if not is_read:
            self._touch(step)

    def _write(self, step: int, key: Any, old: Any, new: Any) -> None:
        self.writes.append(Write(step, key, old, new))
        self._touch(step)


class Ordered(Container):
    """A list, a deque or an array. If its items are rows of one length, it is also a grid."""

    def __init__(self, live: Any, name: str, step: int) -> None:
        super().__init__(live, name, step)
        self.items: deque[Any] = deque()
        self.tickets: deque[int] = deque()
        self.cells: list[Any] = []  # a copy of its rows, if it is a grid
        self._written: dict[int, Any] = {}  # since its size last changed
        self._next_read: dict[object, int] = defaultdict(int)
        self._is_table = False

    def held(self) -> Iterable[tuple[int, Any]]:
        return zip(self.tickets, self.items, strict=True)

    def read(self, moment: Moment, values: list[Any], place: object) -> None:
        index = self._next_read[place]
        if index < len(self.items):
            item = self.items[index]
            parts = [item, *item[:_SAMPLE]] if type(item) in (tuple, list) else [item]
            if any(value is part for value in values for part in parts):
                self._next_read[place] += 1
                self._take(moment.step, self.tickets[index], item, is_read=True)

    def _now(self) -> Any:
        """The items, in something that is safe to read."""
        if type(self.live) in (list, deque):
            return self.live
        return self.live.tolist() if is_numpy(self.live) else list(items_of(self.live))

    def _compare(self, moment: Moment, size: int) -> None:
        is_written = "STORE_SUBSCR" in moment.line.operations
        if size == self.size and is_numpy(self.live) and not is_written:
            return
        now = self._now()
        if size != len(self.items) or not (is_written or self._written):
            self._compare_members(moment, now)
        elif is_written and not is_numpy(self.live):
            self._compare_places(moment, now)
        elif is_written:
            self._touch(moment.step)
        self._compare_cells(moment.step, now, is_written)

    def _compare_members(self, moment: Moment, now: Any) -> None:
        if not self.batches:  # such as `[-1] * n`
            self._is_table = len(now) > 1 and type(now[0]) in PLAIN and now[0] is now[-1]
        elif len(now) != len(self.items):
            self._is_table = False
        taken = len(self.takes)
        if self._written or not self._compare_ends(moment, now):
            self._written.clear()
            self._compare_everywhere(moment.step, now)
        if len(self.takes) > taken:
            self.is_shuffled |= _picks_an_item(moment)
            self.is_stack |= _pops_the_last(moment)
            self._next_read.clear()

    def _compare_ends(self, moment: Moment, now: Any) -> bool:
        """Did items only leave at one end, and join at one end?"""
        before = len(self.items)
        if self.is_heap and max(before, len(now)) > _SHORT:
            is_one_path = _REORDERING.isdisjoint(moment.line.loaded)
            return is_one_path and self._compare_heap(moment.step, now)
        fewest = max(0, before - len(now))
        self.is_stack |= fewest > 0 and _pops_the_last(moment)
        # A line that pushes may also pop, as `stack.extend(links(stack.pop()))` does.
        counts = [fewest, fewest + 1] if min(before, len(now)) > _SHORT else [fewest]
        ends = (self.is_stack, not self.is_stack)
        for count, leaves_back, joins_back in product(counts, ends, (True, False)):
            kept = before - count
            old = 0 if leaves_back else count
            new = 0 if joins_back else len(now) - kept
            if self._is_same(now, old, new, kept):
                joining = -1 if joins_back else 0
                if count > fewest and any(now[joining] is self.items[end] for end in (0, -1)):
                    return False  # it has only moved along
                self._shift(moment.step, now, count, leaves_back, joins_back)
                return True
        return False

    def _is_same(self, now: Any, old: int, new: int, count: int) -> bool:
        """Is a stretch of the items as it was? Of a long one, only the ends are compared."""
        if len(now) <= _SHORT:
            stretch = islice(self.items, old, old + count)
            return all(map(is_, stretch, islice(now, new, None)))
        places = [*range(count)[:_SAMPLE], *range(count)[-_SAMPLE:]]
        return all(self.items[old + place] is now[new + place] for place in places)

    def _shift(self, step: int, now: Any, count: int, leaves_back: bool, joins_back: bool) -> None:
        pop = deque.pop if leaves_back else deque.popleft
        for _ in range(count):
            self._take(step, pop(self.tickets), pop(self.items))
        new = len(now) - len(self.items)
        if joins_back:
            added = list(islice(reversed(now), new))[::-1]
            self.items.extend(added)
            self.tickets.extend(self._join(step, added))
        else:
            added = list(islice(now, new))
            self.items.extendleft(reversed(added))
            self.tickets.extendleft(reversed(self._join(step, added)))

    def _compare_heap(self, step: int, now: Any) -> bool:
        """A push or a pop moves only the items on one path from the root."""
        before = len(self.items)
        if abs(len(now) - before) != 1:
            return len(now) == before and now[0] is self.items[0]
        path = [max(before, len(now)) - 1]
        if len(now) > before:
            while path[-1]:
                path.append((path[-1] - 1) // 2)
        else:
            place = 0
            while place < len(now):
                path.append(place)
                place = 2 * place + 1
                if place < len(now) and now[place] is self.items[place]:
                    place += 1
        old = [(self.tickets[place], self.items[place]) for place in path if place < before]
        places = [place for place in path if place < len(now)]
        tickets = self._match(step, old, [now[place] for place in places])
        if len(now) > before:
            self.items.append(None)
            self.tickets.append(0)
        else:
            self.items.pop()
            self.tickets.pop()
        for place, ticket in zip(places, tickets, strict=True):
            self.items[place], self.tickets[place] = now[place], ticket
        return True

    def _compare_everywhere(self, step: int, now: Any) -> None:
        old = list(self.tickets)
        self.tickets = deque(self._match(step, self.held(), now))
        kept = [ticket for ticket in self.tickets if ticket < step * TICKETS_PER_STEP]
        self.is_shuffled |= kept not in (old[: len(kept)], old[len(old) - len(kept) :])
        self.items = deque(now)
        self._touch(step)

    def _match(self, step: int, old: Iterable[tuple[int, Any]], now: Any) -> list[int]:
        """The ticket of each item in `now`. What is not in both has joined or left."""
        waiting = defaultdict(list)
        for ticket, item in old:
            waiting[id(item)].append((ticket, item))
        known = [waiting[id(item)].pop()[0] if waiting[id(item)] else None for item in now]
        for gone in waiting.values():
            for ticket, item in gone:
                self._take(step, ticket, item)
        added = [item for item, ticket in zip(now, known, strict=True) if ticket is None]
        new = iter(self._join(step, added))
        return [next(new) if ticket is None else ticket for ticket in known]

    def _compare_places(self, moment: Moment, now: Any) -> None:
        places: Iterable[int] = range(len(now))
        if len(now) > _SHORT:
            places = [each for each in moment.values.values() if type(each) is int]
        for place in places:
            if 0 <= place < len(now):
                old = self._written.get(place, self.items[place])
                if now[place] is not old:
                    self._written[place] = now[place]
                    self._write(moment.step, place, old, now[place])

    def _compare_cells(self, step: int, now: Any, is_written: bool) -> None:
        if not 0 < len(now) <= _MAX_ROWS or type(now[-1]) not in (list, tuple, str):
            self.cells = []
        elif not self.cells or (len(self.cells), len(self.cells[-1])) != (len(now), len(now[-1])):
            self.cells = [row[:] for row in now] if _is_grid(now) else []
        elif is_written:
            for number, (old, row) in enumerate(zip(self.cells, now, strict=True)):
                if type(row) is type(old) and row != old:
                    for column, (was, cell) in enumerate(zip(old, row, strict=False)):
                        if was != cell:
                            self._write(step, (number, column), was, cell)
                    self.cells[number] = row[:]

    def _texts(self) -> tuple[str, ...]:
        now = self._now()
        if self._is_table:
            return texts_of(ends_of(range(len(now))), now)
        return texts_of(ends_of(now))

    def _true_places(self) -> list[Any] | None:
        now = self._now()
        if all(type(flag) is bool for flag in now):
            return [place for place, flag in enumerate(now) if flag]
        if not self.cells or len(now) * len(self.cells[0]) > _MAX_FLAGS:
            return None
        if not _is_grid(now, (bool,)):
            return None
        return [(r, c) for r, row in enumerate(now) for c, flag in enumerate(row) if flag]


class Keyed(Container):
    """A set, or the keys of a dict."""

    def __init__(self, live: Any, name: str, step: int) -> None:
        super().__init__(live, name, step)
        self.members: dict[Any, tuple[int, Any]] = {}  # the ticket and the item, by its key
        self._values: dict[Any, Any] = {}  # of a dict

    def held(self) -> Iterable[tuple[int, Any]]:
        return self.members.values()

    def read(self, moment: Moment, values: list[Any], place: object) -> None:
        is_loop = "FOR_ITER" in moment.line.operations and not is_a(self.live, dict)
        key = as_key(values[0] if len(values) == 1 else tuple(values))
        if is_loop and key in self.members:
            self._take(moment.step, *self.members[key], is_read=True)

    def _compare(self, moment: Moment, size: int) -> None:
        if size == self.size and _ACTING.isdisjoint(moment.line.operations):
            return
        if size > _SHORT and self.batches:
            now, gone = self._at_likely_keys(moment)
            growth = sum(key not in self.members for key in now) - len(gone)
            # What joins a set that nothing ever leaves is not worth a search.
            if growth == size - self.size or not (self.takes or size < self.size):
                self._change(moment.step, now, gone)
                return
        pairs = dict.items(self.live) if is_a(self.live, dict) else self._without_values()
        now = {as_key(item): (item, value) for item, value in pairs}
        self._change(moment.step, now, [key for key in self.members if key not in now])

    def _without_values(self) -> Iterable[tuple[Any, None]]:
        return ((item, None) for item in items_of(self.live))

    def _at_likely_keys(self, moment: Moment) -> tuple[dict[Any, Any], list[Any]]:
        """Of the keys that the line's variables hold, those that are there and those that left."""
        keys = [value for value in moment.values.values() if _is_safe_key(value)]
        numbers = [key for key in keys if type(key) is int]
        keys += zip(numbers, numbers[1:], strict=False)
        kind = built_in(self.live)
        now = {}
        gone: dict[Any, None] = {}
        for key in keys:
            if kind.__contains__(self.live, key):
                now[as_key(key)] = key, dict.get(self.live, key) if kind is dict else None
            elif as_key(key) in self.members:
                gone[as_key(key)] = None
        return now, list(gone)

    def _change(self, step: int, now: dict[Any, tuple[Any, Any]], gone: list[Any]) -> None:
        for key in gone:
            self._take(step, *self.members.pop(key))
            self._values.pop(key, None)
        added = {key: item for key, (item, _) in now.items() if key not in self.members}
        tickets = self._join(step, list(added.values()))
        self.members.update(zip(added, zip(tickets, added.values(), strict=True), strict=True))
        for key, (_, value) in now.items():
            if value is not self._values.get(key):
                if len(self.used) > 1:
                    self._write(step, key, self._values.get(key), value)
                self._values[key] = value

    def _texts(self) -> tuple[str, ...]:
        if is_a(self.live, dict):
            return texts_of(ends_of(self.live), self.live)
        if len(self.members) < self.size:
            return texts_of(ends_of(self.live))
        keys = ends_of(self.members)  # in the order of joining, or they would jump about
        return texts_of(key if key is ... else self.members[key][1] for key in keys)

    def _true_places(self) -> list[Any] | None:
        if not is_a(self.live, dict) or {type(flag) for flag in dict.values(self.live)} != {bool}:
            return None
        return [key for key, flag in dict.items(self.live) if flag]


def follow(live: Any, name: str, step: int) -> Container:
    kind = Keyed if is_a(live, (set, frozenset, dict)) else Ordered
    return kind(live, name, step)


def _pops_the_last(moment: Moment) -> bool:
    return "pop" in moment.line.attributes and 0 not in moment.line.numbers


def _picks_an_item(moment: Moment) -> bool:
    """As `remove(node)` and `pop(best)` do."""
    uses = pairwise(moment.line.uses)
    popped_at = [moment.values.get(then) for first, then in uses if first.endswith(".pop")]
    return "remove" in moment.line.attributes or int in map(type, popped_at)


def _is_grid(rows: Any, kinds: tuple[type, ...] = PLAIN) -> bool:
    if any(type(row) not in (list, tuple, str) or len(row) != len(rows[-1]) for row in rows):
        return False
    if len(rows) * len(rows[-1]) > _MAX_CELLS:
        return False
    return all(type(cell) in kinds for row in rows for cell in row)


def _is_safe_key(value: Any) -> bool:
    """Can it be looked up without running the student's `__hash__`?"""
    if type(value) is tuple:
        return all(map(_is_safe_key, value))
    return type(value) in PLAIN or cast(Any, type(value).__hash__) is object.__hash__
