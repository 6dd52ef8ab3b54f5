"""Bloom filters: a tiny one by hand, a large one judged by its rate, and one that can forget."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

import networkx as nx

from crawllab.exercises.by_hand import by_hand
from crawllab.exercises.claims import break_claim
from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.trial import Case, CheckFailed, Exercise, Trial, outcome, returned
from crawllab.runs import Run, bfs

RELATED_POSITIONS = Mistake(
    "One hash for each item", "If one position decides the rest, items that share it share all."
)
ANY_BIT = Mistake("Any bit taken for all", "An item that was added has set every one of its bits.")
NO_FILTER = Mistake("Not a Bloom filter", "Keep one value at each position, and no items.")
ONE_TOO_MANY = Mistake("Rounded up", "With that many names, is the rate still low enough?")
EVERY_NUMBER = Mistake("Every number tried", "Solve the formula, or halve the range at each step.")
SHARED_BIT = Mistake("A shared position cleared", "How many names still need that position?")

# The worksheet's tiny filter, and its site.
_SIZE = 12
_POSITIONS = {
    "A": (0, 5),
    "B": (2, 7),
    "C": (4, 9),
    "D": (5, 7),
    "E": (1, 11),
    "F": (2, 9),
    "G": (3, 8),
    "H": (0, 6),
}
_SITE = "A -> C, D; C -> B, G; D -> F, E; F -> H"
_FEW_VISITS = 3

Script = list[tuple[str, str]]  # "add" or "remove", and a page

_ADDED = 1000  # URLs
_NOT_ADDED = 3000
_ASKED_WHILE_EMPTY = 50
_MAX_LINES = 2_000_000
# Wide bounds, as the positions from `hash((n, url))` are related and give twice the rate.
_LOWEST_RATE_FACTOR = 0.25
_HIGHEST_RATE_EXCESS = 0.06


class _Size(NamedTuple):
    bits: int
    hashes: int


_SEVERAL_HASHES = _Size(bits=8009, hashes=5)
_ONE_HASH = _Size(bits=3001, hashes=1)
# The lowest and highest rate that each mistake gives with _SEVERAL_HASHES.
_RATES_OF_MISTAKES = {NO_FILTER: (0, 0), RELATED_POSITIONS: (0.09, 0.145), ANY_BIT: (0.93, 0.98)}


class _TinyFilter:
    def __init__(self) -> None:
        self.on: set[int] = set()

    def add(self, page: Any) -> None:
        self.on.update(_POSITIONS[page])

    def __contains__(self, page: Any) -> bool:
        return self.on.issuperset(_POSITIONS[page])


def _tiny_crawl(site: Any) -> Run:
    return bfs(site, "A", visited=_TinyFilter())


def _why_not_mostly_missed(graph: nx.DiGraph[str]) -> str | None:
    unreachable = set(_POSITIONS) - nx.descendants(graph, "A") - {"A"}
    if unreachable:
        return f"No path leads from A to {min(unreachable)}."
    visits = len(_tiny_crawl(graph).order)
    if visits > _FEW_VISITS:
        return f"The search visits {visits} pages. It must visit at most {_FEW_VISITS}."
    return None


def _bloom(trial: Trial) -> None:
    numbers = trial.rng.sample(range(10**9), _ADDED + _NOT_ADDED)
    urls = [f"https://shop.test/{number}" for number in numbers]
    for size in _SEVERAL_HASHES, _ONE_HASH:
        call = trial.run(_measure, trial.answer, size, urls, lines=_MAX_LINES)
        name = f"{trial.name}({size.bits}, {size.hashes})"
        if not returned(call):
            raise CheckFailed(f"With {_ADDED:,} URLs, {name} {outcome(call)}.")
        starts_empty, false_negatives, rate = call.value
        if not starts_empty:
            raise CheckFailed(f"A new {name} claims to hold URLs. It should start empty.")
        if false_negatives:
            raise CheckFailed(
                f"{name} denies {false_negatives} of {_ADDED:,} URLs that were added to it."
            )
        expected = _expected_rate(size)
        if not expected * _LOWEST_RATE_FACTOR < rate < expected + _HIGHEST_RATE_EXCESS:
            raise CheckFailed(
                f"After {_ADDED:,} URLs, {name} claims {rate:.1%} of those that it was never "
                f"given. That should be about {expected:.1%}.",
                _mistake_with_rate(rate) if size == _SEVERAL_HASHES else None,
            )


def _measure(bloom_class: Any, size: _Size, urls: list[str]) -> tuple[bool, int, float]:
    """Whether it starts empty, its false negatives, and its rate of false positives."""
    added, not_added = urls[:_ADDED], urls[_ADDED:]
    bloom = bloom_class(size.bits, size.hashes)
    starts_empty = not any(url in bloom for url in added[:_ASKED_WHILE_EMPTY])
    for url in added:
        bloom.add(url)
    false_negatives = sum(url not in bloom for url in added)
    false_positives = sum(url in bloom for url in not_added)
    return starts_empty, false_negatives, false_positives / _NOT_ADDED


def _expected_rate(size: _Size) -> float:
    share_of_bits_clear = (1 - 1 / size.bits) ** (_ADDED * size.hashes)
    return (1 - share_of_bits_clear) ** size.hashes


def _mistake_with_rate(rate: float) -> Mistake | None:
    for mistake, (lowest, highest) in _RATES_OF_MISTAKES.items():
        if lowest <= rate <= highest:
            return mistake
    return None


def _capacity(trial: Trial) -> None:
    filters = [(1000, 3, 0.01), (1000, 1, 0.1), (10, 2, 0.001)]
    for _ in range(10):
        rate = trial.rng.choice([0.1, 0.02, 0.001])
        filters.append((trial.rng.randint(100, 5000), trial.rng.randint(1, 8), rate))
    trial.compare(starmap(_capacity_case, filters))
    large = _capacity_case(10**9, 7, 0.01)
    trial.compare([large._replace(wrong={EVERY_NUMBER: TimeoutError})])


def _capacity_case(bits: int, hashes: int, rate: float) -> Case:
    def rate_with(names: int) -> float:
        return (1 - math.exp(-hashes * names / bits)) ** hashes

    too_many = bisect_right(range(bits), rate, key=rate_with)
    return Case((bits, hashes, rate), too_many - 1, {ONE_TOO_MANY: too_many})


def _forgetting_filter(trial: Trial) -> None:
    scripts: list[Script] = [
        [("add", "A")],
        [("add", "A"), ("remove", "A")],
        [("add", "A"), ("add", "B")],
        [("add", "A"), ("add", "D"), ("remove", "D")],
        [("add", "A"), ("add", "A"), ("remove", "A")],
    ]
    for _ in range(15):
        added = trial.rng.choices(list(_POSITIONS), k=6)
        removed = trial.rng.sample(added, 3)
        scripts.append([("add", page) for page in added] + [("remove", page) for page in removed])
    trial.compare(map(_forgetting_case, scripts), partial(_pages_claimed, trial.answer))
    if trial.run(_holds_a_name, trial.answer).value:
        raise CheckFailed('After add("A"), the filter holds the name "A".', NO_FILTER)


def _holds_a_name(filter_class: Any) -> bool:
    """Stored names can give every right answer, so only looking inside shows them."""
    forgetting = filter_class(_SIZE, lambda page: list(_POSITIONS[page]))
    forgetting.add("A")
    parts = vars(forgetting).values()
    return any("A" in part for part in parts if isinstance(part, list | set | dict))


def _pages_claimed(filter_class: Any, script: Script) -> list[str]:
    forgetting = filter_class(_SIZE, lambda page: list(_POSITIONS[page]))
    for method, page in script:
        getattr(forgetting, method)(page)
    return [page for page in _POSITIONS if page in forgetting]


def _forgetting_case(script: Script) -> Case:
    left: list[str] = []
    on_if_cleared: set[int] = set()
    for method, page in script:
        if method == "add":
            left.append(page)
            on_if_cleared.update(_POSITIONS[page])
        else:
            left.remove(page)
            on_if_cleared.difference_update(_POSITIONS[page])
    on = {position for page in left for position in _POSITIONS[page]}
    wrong = {
        SHARED_BIT: _pages_where(on_if_cleared.issuperset),
        ANY_BIT: _pages_where(on.intersection),
        NO_FILTER: sorted(set(left)),
    }
    steps = ", ".join(f"{method} {page}" for method, page in script)
    shown = f"With the positions of exercise 1, after {steps}, asking which pages are in the filter"
    return Case((script,), _pages_where(on.issuperset), wrong, shown)


def _pages_where(test: Callable[[tuple[int, int]], object]) -> list[str]:
    return [page for page, positions in _POSITIONS.items() if test(positions)]


EXERCISES = [
    by_hand("bloom_visits", lambda: _tiny_crawl(_SITE).order),
    break_claim("mostly_missed", _why_not_mostly_missed, needs=_POSITIONS, picture=_tiny_crawl),
    Exercise("bloom", "bits, hashes", _bloom),
    Exercise("capacity", "bits, hashes, rate", _capacity),
    Exercise("forgetting_filter", "size, positions", _forgetting_filter),
]
