"""Two frontiers: in one, queues take turns; in the other, what is refused waits to the end.

With `max_depth`, depth counts first, so that the limit is exact.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from operator import itemgetter

from crawllab.frontiers import Entry, Frontier, Heap
from crawllab.guards.policy import Guard
from crawllab.guards.url_patterns import pattern_of
from crawllab.pages import Node

REVIEW_GROWTH = 1.1  # all waits are worked out again each time the crawl grows by this factor

QueueName = tuple[int, Hashable]  # the depth, if that counts, and the kind of link


class RoundRobin:
    """Each kind of link has a queue. They take turns, so a tarpit cannot use up the budget."""

    def __init__(
        self,
        by_level: bool = False,
        kind_of: Callable[[str], Hashable] = pattern_of,
        wait: Callable[[str], float] = lambda _url: 1,
    ) -> None:
        self.by_level = by_level  # if so, depth counts before turns
        self.kind_of = kind_of
        self.wait = wait  # from a queue's last turn to its next
        self.queues: dict[QueueName, deque[Entry]] = defaultdict(deque)
        self.last_turn: dict[QueueName, float] = {}
        self.turns: Heap[tuple[tuple[int, float], QueueName]] = Heap(itemgetter(0))
        self.now = 0.0
        self.size = 0
        self.popped: set[Node] = set()
        self.next_review = 0.0

    def push(self, entry: Entry) -> None:
        name = entry.depth if self.by_level else 0, self.kind_of(str(entry.node))
        self.queues[name].append(entry)
        self.size += 1
        if name not in self.last_turn:
            self.last_turn[name] = self.now
            self.turns.push((self._next_turn(name), name))

    def pop(self) -> Entry:
        if len(self.popped) > self.next_review:  # some waits have become shorter
            self.next_review = len(self.popped) * REVIEW_GROWTH
            self.turns = Heap(itemgetter(0))
            for name in self.last_turn:
                self.turns.push((self._next_turn(name), name))
        turn, name = self.turns.pop()
        while self._next_turn(name) > turn:  # its wait has become longer
            self.turns.push((self._next_turn(name), name))
            turn, name = self.turns.pop()
        self.now = max(self.now, turn[1])
        entry = self.queues[name].popleft()
        self.size -= 1
        if entry.node not in self.popped:  # a second link to a page does not use up the turn
            self.popped.add(entry.node)
            self.last_turn[name] = self.now
        if self.queues[name]:
            self.turns.push((turn, name))  # the next pop works out its real turn
        else:
            del self.last_turn[name]
        return entry

    def __len__(self) -> int:
        return self.size

    def _next_turn(self, name: QueueName) -> tuple[int, float]:
        first = self.queues[name][0]
        return name[0], self.last_turn[name] + self.wait(str(first.node))


class RefusalsLast:
    """Later pages may change a guard's answer, and a refusal cannot be taken back. So it waits."""

    def __init__(self, frontier: Frontier[Entry], guard: Guard) -> None:
        self.frontier = frontier
        self.guard = guard
        self.refused: deque[Entry] = deque()

    def push(self, entry: Entry) -> object:
        return self.frontier.push(entry)

    def pop(self) -> Entry:
        while len(self.frontier) > 0:
            entry = self.frontier.pop()
            if not self.guard(entry):
                return entry
            self.refused.append(entry)
        return self.refused.popleft()  # the crawl asks the guard once more

    def __len__(self) -> int:
        return len(self.frontier) + len(self.refused)
