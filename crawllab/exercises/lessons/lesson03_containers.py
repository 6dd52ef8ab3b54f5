"""Hash tables, a queue, a stack, and two uses of a set."""

from itertools import combinations, starmap
from typing import Any

from crawllab.exercises.borrowing import FRONTIER
from crawllab.exercises.by_hand import UNREADABLE, by_hand
from crawllab.exercises.lessons.frontier_judge import Waiting, judge_frontier
from crawllab.exercises.mistakes import DEDUP_TOO_EARLY, WRONG_END, Mistake
from crawllab.exercises.trial import Case, CheckFailed, Exercise, Trial
from crawllab.frontiers import Entry
from crawllab.watching.objects import fields

SKU_ALONE = Mistake("The SKU alone as the key", "Two brands may use the same SKU.")
GLUED_KEY = Mistake("Brand and SKU glued together", "Where does one end? A tuple keeps them apart.")
KEEPS_LAST = Mistake("The last copy kept", "Assigning to a dict's key replaces what was there.")
SEVERAL_BUCKETS = Mistake("Keys in several buckets", "Which changes to a key keep its bucket?")
BOUGHT_TWICE = Mistake("One product bought twice", "The two products must be different ones.")
EVERY_PAIR = Mistake("Every pair tried", "For each price, only one other price can help.")
SHIFTING = Mistake("A list changed at its front", "Which container is quick at both ends?")

_STORED = [15, 23, 8, 40, 29, 12, 16]
_SEARCHED = [29, 40, 16, 36, 21]
_FEW_BUCKETS = 7
_MANY_BUCKETS = 1000
_SLOW_KEYS = 5
_LONG_QUEUE = 100  # entries
_LARGE_SHOP = 1000  # products
_WORK_FOR_EACH_PRODUCT = 30  # lines or comparisons; trying every pair takes about 500

Row = tuple[str, str]  # a brand and a SKU
_TABLES: list[list[Row]] = [
    [("Otter", "K1"), ("Otter", "K1")],
    [("Otter", "K1"), ("Heron", "K1")],
    [("Otter", "K1"), ("otter ", "k1")],
    [("A", "B1"), ("AB", "1")],
    [("Otter", "K1"), ("Otter", " K1 ")],
    [("Red Fox", "K1"), ("RedFox", "K1")],
    [],
]
_BRANDS = ["Otter", "otter ", "Heron", " HERON"]
_SKUS = ["k1", "K1", " k2", "k3"]


def _bucket_searches() -> list[int]:
    counts = []
    for wanted in _SEARCHED:
        bucket = [key for key in _STORED if key % _FEW_BUCKETS == wanted % _FEW_BUCKETS]
        counts.append(bucket.index(wanted) + 1 if wanted in bucket else len(bucket))
    return counts


def _slow_keys(trial: Trial) -> None:
    keys = trial.answer
    if not isinstance(keys, list | tuple | set) or not all(isinstance(key, str) for key in keys):
        raise CheckFailed('Type a list of strings, as in ["ab", "cd"].', UNREADABLE)
    if len(keys) != _SLOW_KEYS or len(set(keys)) != _SLOW_KEYS:
        raise CheckFailed(f"Give exactly {_SLOW_KEYS} strings, all different.")
    buckets = [sum(map(ord, key)) % _MANY_BUCKETS for key in keys]
    if len(set(buckets)) > 1:
        raise CheckFailed(f"Your keys go into the buckets {buckets}.", SEVERAL_BUCKETS)
    if len(set(map(len, keys))) == 1:
        raise CheckFailed("These share a bucket. Now find one with a different length.")


def _oldest(waiting: Waiting) -> int:
    return waiting.arrival


def _newest(waiting: Waiting) -> int:
    return -waiting.arrival


def _queue(trial: Trial) -> None:
    judge_frontier(trial, _oldest, {WRONG_END: _newest})
    if trial.run(_always_shifts, trial.answer).value:
        raise CheckFailed(f"With each push and pop, {trial.name} moves all its entries.", SHIFTING)


def _always_shifts(queue_class: Any) -> bool:
    """A queue of two lists also moves its entries, but only now and then."""
    queue = queue_class()
    for number in range(_LONG_QUEUE):
        queue.push(Entry(number))
    for _ in range(3):
        before = _places_in_lists(queue)
        queue.push(Entry("new"))
        queue.pop()
        if len(_places_in_lists(queue) - before) < _LONG_QUEUE / 2:
            return False
    return True


def _places_in_lists(queue: Any) -> set[tuple[int, int]]:
    lists = [each for each in fields(queue).values() if isinstance(each, list)]
    return {(place, id(item)) for each in lists for place, item in enumerate(each)}


def _stack(trial: Trial) -> None:
    judge_frontier(trial, _newest, {WRONG_END: _oldest})


def _unique_products(trial: Trial) -> None:
    tables = list(_TABLES)
    for _ in range(15):
        tables.append([(trial.rng.choice(_BRANDS), trial.rng.choice(_SKUS)) for _ in range(6)])
    trial.compare(map(_products_case, tables), tidy=list)


def _products_case(rows: list[Row]) -> Case:
    products = [{"brand": brand, "sku": sku, "price": n} for n, (brand, sku) in enumerate(rows, 1)]
    keys = [(brand.strip().lower(), sku.strip().lower()) for brand, sku in rows]
    wrong = {
        DEDUP_TOO_EARLY: _first_for_each_key(rows, products),
        SKU_ALONE: _first_for_each_key([sku for _, sku in keys], products),
        GLUED_KEY: _first_for_each_key([brand + sku for brand, sku in keys], products),
        KEEPS_LAST: list(dict(zip(keys, products, strict=True)).values()),
    }
    return Case((products,), _first_for_each_key(keys, products), wrong)


def _first_for_each_key(keys: list[Any], products: list[Any]) -> list[Any]:
    return [product for i, product in enumerate(products) if keys[i] not in keys[:i]]


def _can_spend(trial: Trial) -> None:
    shops = [([30, 5, 20], 50), ([30, 5], 50), ([25, 10], 50), ([25, 25], 50), ([], 50)]
    shops += [([50], 50), ([0, 50], 50), ([10, 15, 25], 50)]
    for _ in range(20):
        shops.append((trial.rng.choices(range(1, 20), k=5), trial.rng.randint(10, 30)))
    trial.compare(starmap(_spending_case, shops))
    _require_little_work(trial)


def _spending_case(prices: list[int], total: int) -> Case:
    possible = any(first + second == total for first, second in combinations(prices, 2))
    return Case((prices, total), possible, {BOUGHT_TWICE: possible or total / 2 in prices})


def _require_little_work(trial: Trial) -> None:
    """`in` on a list is one line however long it searches, so comparisons are counted too."""
    comparisons = 0

    class Price(int):
        __hash__ = int.__hash__

        def __eq__(self, other: object) -> bool:
            nonlocal comparisons
            comparisons += 1
            return int(self) == other

    even_prices = [Price(2 * n) for n in trial.rng.sample(range(10**5), _LARGE_SHOP)]
    odd_total = 200_001  # no pair gives it, so no search ends early
    limit = _WORK_FOR_EACH_PRODUCT * _LARGE_SHOP
    call = trial.run(trial.answer, even_prices, odd_total, lines=limit)
    if call.stopped or comparisons > limit:
        message = f"{trial.name} does too much work on {_LARGE_SHOP:,} prices."
        raise CheckFailed(message, EVERY_PAIR)


EXERCISES = [
    by_hand("bucket_searches", _bucket_searches),
    Exercise("slow_keys", "", _slow_keys, is_value=True),
    Exercise("can_spend", "prices, total", _can_spend),
    Exercise("queue", "", _queue, forbids=(FRONTIER,)),
    Exercise("stack", "", _stack, forbids=(FRONTIER,)),
    Exercise("unique_products", "products", _unique_products),
]
