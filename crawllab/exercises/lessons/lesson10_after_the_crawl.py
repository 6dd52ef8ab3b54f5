"""Working with the results of a crawl: binary search, set differences and edit distance."""

from bisect import bisect_left
from itertools import product, starmap, zip_longest
from typing import Any

import networkx as nx

from crawllab.exercises.by_hand import UNREADABLE, by_hand
from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.trial import Case, CheckFailed, Exercise, Trial

END_LOST = Mistake("An end of the range left out", "A price that equals a limit is in the range.")
LINEAR = Mistake("Looking at every price", "They are sorted: one look can rule out half of them.")
SWAPPED = Mistake("Added and removed swapped", "What is added is in the new snapshot only.")
NO_REPLACING = Mistake("No replacing", "Changing one letter into another is one edit, not two.")
IN_PLACE = Mistake("Letters compared in place", "An insertion shifts all the letters after it.")
REPEATS_WORK = Mistake("The same work done again", "Keep each pair of prefixes' result in a table.")
EVERY_DAY = Mistake("Too many days tried", "What does one day's price say about the other days?")
DAY_BEFORE = Mistake("The last day of the old price", "The task asks for the day after that.")

_UNSORTED_PRICES = 7
_MAX_DOWNLOADS = 50
_BINARY_SEARCH_LINES = 5000  # far too few to look at a million prices
_LONG_WORD = 30  # letters; far too many for a recursion with no table


Prices = tuple[float | None, float | None]  # in the old snapshot and the new; None if not there

_PRICE_PAIRS: list[Prices] = [
    (None, 5),
    (5, None),
    (5, 6),
    (5, 5),
    # A price of 0 is easily taken for no price.
    (0, 0),
    (0, 4),
    (None, 0),
    (0, None),
    (6, 5),
    (4, 0),
    (5.25, 5.5),
    (9.99, float("9.99")),  # equal, but two objects
]
_WORD_PAIRS = [
    ("cat", "cut"),
    ("cat", "cat"),
    ("lamp", "clamp"),
    ("pens", "pen"),
    ("", "tin"),
    ("tin", ""),
    ("", ""),
    ("tide", "diet"),
    ("form", "from"),
    ("Map", "map"),
]


def _price_range(trial: Trial) -> None:
    prices = [5, 10, 20, 20, 30]
    _require_both_ends(trial, prices, 10, 20)
    _require_both_ends(trial, prices, 5, 40)

    limits = [(20, 20), (21, 29), (0, 4), (31, 40), (30, 10)]
    ranges: list[Any] = [(prices, low, high) for low, high in limits]
    ranges += [([], 1, 2), ([9.99, 10.0, 20.0, 20.01], 10, 20), ([1, 2, 3], 1.5, 2.5)]
    for _ in range(20):
        prices = sorted(trial.rng.choices(range(20), k=9))
        low, high = sorted(trial.rng.sample(range(20), 2))
        ranges.append((prices, low, high))
    trial.compare(starmap(_range_case, ranges), tidy=list)

    many = Case((range(10**6), 700_000, 700_001), [700_000, 700_001], {LINEAR: TimeoutError})
    trial.compare([many], tidy=list, lines=_BINARY_SEARCH_LINES)


def _range_case(prices: list[Any], low: float, high: float) -> Case:
    return Case((prices, low, high), [price for price in prices if low <= price <= high])


def _require_both_ends(trial: Trial, prices: list[int], low: int, high: int) -> None:
    """Leaving out the low end, the high end or both is one mistake, with three results."""
    case = _range_case(prices, low, high)
    result = trial.run(trial.answer, list(prices), low, high).value
    for left_out in [low], [high], [low, high]:
        if result == [price for price in case.want if price not in left_out]:
            case = case._replace(wrong={END_LOST: result})
    trial.compare([case], tidy=list)


def _snapshot_diff(trial: Trial) -> None:
    cases = [_diff_case({"kettle": prices}) for prices in _PRICE_PAIRS]
    for _ in range(15):
        skus = trial.rng.sample("ABCDEFGH", 6)
        cases.append(_diff_case({sku: trial.rng.choice(_PRICE_PAIRS) for sku in skus}))
    trial.compare(cases, tidy=lambda parts: tuple(map(sorted, parts)))


def _diff_case(products: dict[str, Prices]) -> Case:
    old = {sku: price for sku, (price, _) in products.items() if price is not None}
    new = {sku: price for sku, (_, price) in products.items() if price is not None}
    added, removed = sorted(new.keys() - old), sorted(old.keys() - new)
    changed = sorted(sku for sku in old if new.get(sku) not in (None, old[sku]))
    return Case((old, new), (added, removed, changed), {SWAPPED: (removed, added, changed)})


def _edit_distance(trial: Trial) -> None:
    def word(length: int) -> str:
        return "".join(trial.rng.choices("acent", k=length))

    # The lengths run through every pair of 2 to 5 and 1 to 5.
    pairs = _WORD_PAIRS + [(word(2 + n % 4), word(1 + n % 5)) for n in range(20)]
    trial.compare(starmap(_distance_case, pairs))
    long_words = _distance_case(word(_LONG_WORD), word(_LONG_WORD))
    trial.compare([long_words._replace(wrong={REPEATS_WORK: TimeoutError})])


def _distance_case(a: str, b: str) -> Case:
    wrong = {
        NO_REPLACING: _cheapest_edits(a, b, replace_cost=2),
        IN_PLACE: sum(x != y for x, y in zip_longest(a, b)),
    }
    return Case((a, b), _cheapest_edits(a, b, replace_cost=1), wrong)


def _cheapest_edits(a: str, b: str, replace_cost: int) -> int:
    """Edit distance is a shortest path too, across a grid."""
    grid: nx.DiGraph[tuple[int, int]] = nx.DiGraph(
        list(nx.grid_2d_graph(len(a) + 1, len(b) + 1).edges)
    )
    grid.add_node((0, 0))
    for i, j in product(range(len(a)), range(len(b))):
        grid.add_edge((i, j), (i + 1, j + 1), weight=0 if a[i] == b[j] else replace_cost)
    return int(nx.shortest_path_length(grid, (0, 0), (len(a), len(b)), "weight"))


def _edit_rows() -> list[list[int]]:
    a, b = "stop", "spot"
    return [
        [_cheapest_edits(a[:i], b[:j], replace_cost=1) for j in range(len(b) + 1)]
        for i in range(1, len(a) + 1)
    ]


def _almost_found(trial: Trial) -> None:
    prices = trial.answer
    if not isinstance(prices, list | tuple) or not all(isinstance(p, int | float) for p in prices):
        raise CheckFailed("Type a list of numbers, as in [3, 1, 2].", UNREADABLE)
    if len(prices) != _UNSORTED_PRICES or len(set(prices)) != _UNSORTED_PRICES:
        raise CheckFailed(f"Give exactly {_UNSORTED_PRICES} numbers, all different.")
    if list(prices) == sorted(prices):
        raise CheckFailed("Your list is sorted. The claim is about lists that are not.")
    missed = [price for i, price in enumerate(prices) if bisect_left(prices, price) != i]
    if len(missed) > 1:
        raise CheckFailed(f"Binary search does not find {missed}. It may miss only one number.")


def _day_of_change(trial: Trial) -> None:
    def ask(old: int, new: int, change: int, last_day: int) -> Any:
        downloads = 0

        def price_on(day: int) -> int:
            nonlocal downloads
            downloads += 1
            if downloads > _MAX_DOWNLOADS:
                raise TimeoutError(f"price_on was called more than {_MAX_DOWNLOADS} times")
            if not 0 <= day <= last_day:
                raise IndexError(f"the archive has no day {day}")
            return old if day < change else new

        return trial.answer(price_on, last_day)

    histories = [(9, 7, 3, 4), (7, 9, 3, 4), (9, 7, 1, 1)]
    histories += [(5, 6, change, 7) for change in range(1, 8)]
    trial.compare(starmap(_change_case, histories), ask)
    long = _change_case(9, 7, trial.rng.randint(10**5, 9 * 10**5), 10**6)
    trial.compare([long._replace(wrong={EVERY_DAY: TimeoutError})], ask)


def _change_case(old: int, new: int, change: int, last_day: int) -> Case:
    shown = f"With days 0 to {last_day}, and a price that goes from {old} to {new}, day_of_change"
    return Case((old, new, change, last_day), change, {DAY_BEFORE: change - 1}, shown)


EXERCISES = [
    by_hand("edit_rows", _edit_rows),
    Exercise("almost_found", "", _almost_found, is_value=True),
    Exercise("day_of_change", "price_on, last_day", _day_of_change),
    Exercise("price_range", "prices, low, high", _price_range),
    Exercise("snapshot_diff", "old, new", _snapshot_diff),
    Exercise("edit_distance", "a, b", _edit_distance),
]
