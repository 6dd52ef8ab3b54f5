"""The frontier as the player draws it: its kind, and its entries in the order of leaving."""

from bisect import bisect_left, insort
from itertools import pairwise

from crawllab.pages import Node
from crawllab.trace import FrontierKind, Variable
from crawllab.trace.model import GAP
from crawllab.view.labels import labels
from crawllab.watching.containers import Keyed
from crawllab.watching.frontier import Frontier, Waiting
from crawllab.watching.frozen import Record
from crawllab.watching.objects import is_number
from crawllab.watching.search import Search
from crawllab.watching.values import ends_of, value_text

_MAX_ENTRY_LENGTH = 24  # characters; a longer entry is shown as its node alone
_ARROW = " → "


class FrontierRow:
    def __init__(self, frontier: Frontier, entries: list[Waiting], search: Search | None) -> None:
        self.title = frontier.name
        if frontier.manner == "read":
            has_levels = any(e.parent and e.parent.container is not e.container for e in entries)
            self.title += " and the next level" if has_levels else ", still to read"
        self.kind = _kind_of(frontier, entries)
        nodes = list(dict.fromkeys(search.nodes.values())) if search else []
        names = dict(zip(nodes, labels(nodes), strict=True))
        self.texts = {entry: _text(entry, search, names) for entry in entries}
        order = sorted(entries, key=lambda each: (each.joined, each.left))
        if self.kind == "other":  # the order of leaving is not known yet
            order = sorted(entries, key=lambda each: each.ticket)
        if self.kind == "stack":
            order = sorted(entries, key=lambda each: (-each.joined, each.left, -each.ticket))
        if self.kind == "heap":  # those that never leave stand as they do in the heap's list
            held = [ticket for each in frontier.containers for ticket, _ in each.held()]
            place = {ticket: place for place, ticket in enumerate(held)}
            order = sorted(entries, key=lambda each: (each.left, place.get(each.ticket, 0)))
        self._rank = {entry: rank for rank, entry in enumerate(order)}
        self._members: list[Waiting] = []
        self._place: dict[str, int] = {}

    def add(self, entry: Waiting) -> None:
        insort(self._members, entry, key=self._rank.__getitem__)

    def remove(self, entry: Waiting) -> None:
        place = bisect_left(self._members, self._rank[entry], key=self._rank.__getitem__)
        if self._members[place : place + 1] == [entry]:
            del self._members[place]

    def sort_like(self, own: Variable) -> None:
        """A list with no rule of its own stands as the code holds it, also after a `sort`."""
        if self.kind == "other":
            self._place = {text: place for place, text in enumerate(own.items)}

    def view(self) -> Variable:
        members = self._members
        if len(members) <= len(self._place) and GAP not in self._place:
            members = sorted(members, key=lambda each: self._place.get(each.text, 0))
        texts = [GAP if each is ... else self.texts[each] for each in ends_of(members)]
        return Variable(self.kind, len(self._members), tuple(texts))


def _kind_of(frontier: Frontier, entries: list[Waiting]) -> FrontierKind:
    """By the order in which entries left. If that fits both, by the way in which the code pops."""
    container = next((each.container for each in entries if each.parent), None)
    container = container or frontier.containers[0]
    if frontier.manner == "read":
        return "queue"
    if container.is_heap:
        return "heap"
    if isinstance(container, Keyed) or container.is_shuffled:
        return "other"
    own = [entry for entry in entries if entry.container is container]
    own.sort(key=lambda entry: (entry.joined, entry.left))
    is_queue = all(first.left <= second.left for first, second in pairwise(own))
    is_stack = True
    pile: list[Waiting] = []
    for entry in sorted(own, key=lambda entry: (entry.joined, -entry.left)):
        while pile and pile[-1].left <= entry.joined:
            pile.pop()
        is_stack &= not pile or entry.left <= pile[-1].left
        pile.append(entry)
    if is_stack and (container.is_stack or not is_queue):
        return "stack"
    return "queue" if is_queue else "other"


def _text(entry: Waiting, search: Search | None, names: dict[Node, str]) -> str:
    if not search or entry not in search.nodes:
        return entry.text
    node = names[search.nodes[entry]]
    if search.frontier.manner == "peeked":  # the rest may be an iterator, which changes
        return node
    if search.reading == (-1,) and search.is_history:
        path = [value_text(each, 1) for each in entry.value]
        choices = [path, [path[0], GAP, *path[-2:]], [GAP, path[-1]]]
        texts = [_ARROW.join(choice) for choice in choices]
        return next((text for text in texts if len(text) <= _MAX_ENTRY_LENGTH), texts[-1])
    if isinstance(entry.value, Record) and not search.reading:
        return node
    if len(entry.text) <= _MAX_ENTRY_LENGTH:
        return entry.text
    parts = entry.value if type(entry.value) is tuple and search.reading else ()
    first = parts[0] if parts and search.reading[0] in (1, 2, -1) else None
    rest = f", {GAP}" if len(parts) > 2 or len(search.reading) > 1 else ""
    return f"({value_text(first)}, {node}{rest})" if is_number(first) else node
