"""A heap, priorities for it, and a timetable."""

from __future__ import annotations

import heapq
from collections.abc import Callable
from functools import partial
from itertools import starmap
from typing import Any

import networkx as nx

from crawllab.exercises.borrowing import FRONTIER
from crawllab.exercises.by_hand import by_hand
from crawllab.exercises.claims import break_claim
from crawllab.exercises.lessons.frontier_judge import Rank, Waiting, judge_frontier, random_entries
from crawllab.exercises.mistakes import WRONG_SIGN, Mistake
from crawllab.exercises.trial import (
    Case,
    CheckFailed,
    Exercise,
    Trial,
    missing_return,
    returned_none,
)
from crawllab.frontiers import Entry, Heap, most_linked
from crawllab.runs import Run, traverse

TIES_BY_URL = Mistake(
    "Ties broken by URL", "When the first items of two tuples are equal, Python compares the next."
)
EVERY_SECOND = Mistake("Every second tried", "Go straight to the time of the next download.")

_FAR = 3  # clicks from the start


def _heap_lists() -> list[list[int]]:
    heap = [3, 8, 5, 11, 9, 7]
    lists = []
    for number in 4, 6:
        heapq.heappush(heap, number)
        lists.append(heap.copy())
    for _ in range(2):
        heapq.heappop(heap)
        lists.append(heap.copy())
    return lists


def _most_linked_first(graph: nx.DiGraph[str]) -> Run:
    return traverse(graph, "A", Heap(most_linked))


def _why_not_far_first(graph: nx.DiGraph[str]) -> str | None:
    distance = nx.single_source_shortest_path_length(graph, "A")
    distances = [distance[str(page)] for page in _most_linked_first(graph).order]
    if _FAR not in distances:
        return f"No page of your graph is at distance {_FAR} from A."
    if 1 not in distances[distances.index(_FAR) :]:
        return f"Every page at distance 1 is visited before the first at distance {_FAR}."
    return None


def _heap(trial: Trial) -> None:
    def shallowest_then_oldest(waiting: Waiting) -> tuple[int, int]:
        return waiting.entry.depth, waiting.arrival

    wrong: dict[Mistake, Rank] = {
        WRONG_SIGN: lambda waiting: (-waiting.entry.depth, waiting.arrival),
        TIES_BY_URL: lambda waiting: (waiting.entry.depth, waiting.entry.node),
    }
    judge_frontier(trial, shallowest_then_oldest, wrong, key=lambda entry: entry.depth)

    def sort_by_name(names: str) -> str:
        heap = trial.answer(lambda entry: (entry.node,))
        for depth, name in enumerate(names):
            heap.push(Entry(name, None, depth))
        return "".join(heap.pop().node for _ in names)

    shown = f"With key=lambda entry: (entry.node,) and pushes of C, A, B, {trial.name}"
    trial.compare([Case(("CAB",), "ABC", shown=shown)], sort_by_name)


def _priority(trial: Trial) -> None:
    call = trial.run(trial.answer, Entry("A"))
    if returned_none(call):
        raise CheckFailed(f"{trial.name} gave None, not a priority.", missing_return(call))
    order_by_answer = partial(_order, key=trial.answer)

    # First each part of the priority alone, so that a wrong sign shows in either.
    trial.compare([_priority_case(_entries("A:1:2 B:1:3 C:1:1"))], order_by_answer)
    same_inlinks = _priority_case(_entries("A:2:1 B:3:1 C:1:1"))
    trial.compare([same_inlinks._replace(wrong={WRONG_SIGN: ["B", "A", "C"]})], order_by_answer)

    pairs = ["B:1:1 A:1:2", "B:2:1 A:1:1", "B:1:1 A:1:1", "B:1:1 A:40:2", "A:0:0 B:1:1"]
    frontiers = [*map(_entries, pairs), *(random_entries(trial.rng, 6) for _ in range(15))]
    trial.compare(map(_priority_case, frontiers), order_by_answer)


def _entries(text: str) -> list[Entry]:
    """Each is written as page:depth:inlinks."""
    fields = (entry.split(":") for entry in text.split())
    return [Entry(page, "start", int(depth), int(inlinks)) for page, depth, inlinks in fields]


def _order(entries: list[Entry], key: Callable[[Entry], Any]) -> list[Any]:
    return [entry.node for entry in sorted(entries, key=key)]


def _priority_case(entries: list[Entry]) -> Case:
    # Two stable sorts: the one that matters most comes last.
    by_depth = sorted(entries, key=lambda entry: entry.depth)
    want = _order(by_depth, lambda entry: -entry.inlinks)
    wrong = {
        WRONG_SIGN: _order(by_depth, lambda entry: entry.inlinks),
        TIES_BY_URL: _order(entries, lambda entry: (-entry.inlinks, entry.depth, entry.node)),
    }
    pages = [f"{entry.node} (inlinks {entry.inlinks}, depth {entry.depth})" for entry in entries]
    return Case((entries,), want, wrong, f"Given {', '.join(pages)}, a heap with your key")


def _timetable(trial: Trial) -> None:
    timetables = [
        ({"news": 20}, 2),
        ({"news": 20, "blog": 30}, 3),
        ({"news": 20, "blog": 30}, 5),
        ({"blog": 30, "news": 20}, 5),
        ({"news": 20, "blog": 20}, 1),
        ({"news": 20}, 0),
    ]
    for _ in range(15):
        periods = {page: trial.rng.randint(1, 6) for page in trial.rng.sample("ABCDEF", 4)}
        timetables.append((periods, 10))
    trial.compare(starmap(_timetable_case, timetables), tidy=list)
    rare = _timetable_case({"terms": 31_000_001, "about": 9_000_000}, 6)
    trial.compare([rare._replace(wrong={EVERY_SECOND: TimeoutError})], tidy=list)


def _timetable_case(periods: dict[str, int], count: int) -> Case:
    downloads = [(periods[page] * n, page) for page in periods for n in range(1, count + 1)]
    by_time = sorted(downloads, key=lambda download: download[0])
    want = [page for _, page in by_time[:count]]
    ties_by_name = [page for _, page in sorted(downloads)[:count]]
    # The dict's order matters here, and the usual short form of a dict is sorted.
    shown = f"timetable({periods}, {count})"
    return Case((periods, count), want, {TIES_BY_URL: ties_by_name}, shown)


EXERCISES = [
    by_hand("heap_lists", _heap_lists),
    break_claim("far_first", _why_not_far_first, needs=["A"], picture=_most_linked_first),
    Exercise("timetable", "periods, count", _timetable),
    Exercise("heap", "key", _heap, forbids=(FRONTIER,)),
    Exercise("priority", "entry", _priority),
]
