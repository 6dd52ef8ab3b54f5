"""The judge of a class with `push`, `pop` and `len`: it runs scripts of pushes and pops."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from crawllab.exercises.mistakes import NO_RETURN, Mistake
from crawllab.exercises.trial import Case, CheckFailed, Trial
from crawllab.frontiers import Entry

SHARED_ITEMS = Mistake(
    "One container shared by all", "What is made in the class's body belongs to every instance."
)

POP = None
_MANY_PUSHES = 1500
# "A2" pushes the page A, at depth 2.
_SIMPLE = ["A2 B1 pop pop", "B1 C3 A2 pop pop pop"]
# With equal priorities, equal entries, and pushes between the pops.
_HARDER = ["C1 B1 pop pop", "C1 A2 pop B1 pop pop", "A2 A2 pop pop", "B1 C1 pop A1 pop pop"]


class Waiting(NamedTuple):
    """An entry in a frontier, and when it was pushed."""

    entry: Entry
    arrival: int


Rank = Callable[[Waiting], Any]  # of the entries that wait, the least should come out
Script = list[Entry | None]  # an entry to push, or POP
Pops = list[tuple[Any, int]]  # for each pop, the page and how many are left


def judge_frontier(
    trial: Trial, right: Rank, wrong: dict[Mistake, Rank], key: Callable[[Entry], int] | None = None
) -> None:
    """`key`, if there is one, is given to the class."""
    new_frontier = partial(trial.answer, key) if key else trial.answer

    def case(script: Script) -> Case:
        want = _expected_pops(script, right)
        results = {mistake: _expected_pops(script, rank) for mistake, rank in wrong.items()}
        results[NO_RETURN] = [(None, left) for _, left in want]
        steps = ", ".join(_describe(step, key) for step in script)
        shown = f"With {steps}, as (page popped, how many are left), {trial.name}"
        return Case((script,), want, results, shown)

    if trial.run(_shares_items, new_frontier).value:
        raise CheckFailed(f"Pushing onto one {trial.name} made another one longer.", SHARED_ITEMS)
    for scripts in map(_script, _SIMPLE), [*map(_script, _HARDER), *_random_scripts(trial.rng)]:
        trial.compare(map(case, scripts), partial(_run_script, new_frontier))
    shown = f"After {_MANY_PUSHES:,} pushes, len({trial.name})"
    many = Case((_MANY_PUSHES,), _MANY_PUSHES, shown=shown)
    trial.compare([many], partial(_length_after_pushes, new_frontier))


def random_entries(rng: random.Random, count: int) -> list[Entry]:
    names = rng.sample("ABCDEFGHIJKL", count)
    return [Entry(name, "start", rng.randint(1, 3), rng.randint(1, 3)) for name in names]


def _script(text: str) -> Script:
    return [
        POP if step == "pop" else Entry(step[0], "start", int(step[1])) for step in text.split()
    ]


def _random_scripts(rng: random.Random) -> list[Script]:
    scripts: list[Script] = [[*random_entries(rng, 3), POP, POP, POP] for _ in range(15)]
    for _ in range(15):
        entries = random_entries(rng, 10)
        early_pops = [POP] * rng.randint(2, 6)
        scripts.append([*entries[:6], *early_pops, *entries[6:], POP, POP, POP, POP])
    return scripts


def _describe(step: Entry | None, key: Callable[[Entry], int] | None) -> str:
    if step is POP:
        return "pop"
    return f"push {step.node} (priority {key(step)})" if key else f"push {step.node}"


def _expected_pops(script: Script, rank: Rank) -> Pops:
    waiting: list[Waiting] = []
    pops = []
    for arrival, step in enumerate(script):
        if step is POP:
            first = min(waiting, key=rank)
            waiting.remove(first)
            pops.append((first.entry.node, len(waiting)))
        else:
            waiting.append(Waiting(step, arrival))
    return pops


def _run_script(new_frontier: Callable[[], Any], script: Script) -> Pops:
    frontier = new_frontier()
    other = new_frontier()  # in use at the same time, to expose anything that they share
    other.push(Entry("?", None, 2))
    pops = []
    for step in script:
        if step is POP:
            popped = frontier.pop()
            pops.append((getattr(popped, "node", popped), len(frontier)))
        else:
            frontier.push(step)
    other.pop()
    return pops


def _shares_items(new_frontier: Callable[[], Any]) -> bool:
    one = new_frontier()
    other = new_frontier()
    length_before = len(other)
    one.push(Entry("A"))
    return len(other) == length_before + 1


def _length_after_pushes(new_frontier: Callable[[], Any], count: int) -> int:
    frontier = new_frontier()
    for depth in range(count):
        frontier.push(Entry("A", None, depth))
    return len(frontier)
