"""Patience on paper, URL patterns, and guards that tell traps from honest sites."""

from __future__ import annotations

from functools import partial

import networkx as nx

from crawllab.exercises.borrowing import GUARD
from crawllab.exercises.by_hand import by_hand
from crawllab.exercises.claims import break_claim
from crawllab.exercises.lessons.sites import URL_WIDTH, ByLetter, failure_on_site, letter, site_seed
from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.trial import Case, CheckFailed, Exercise, Trial, outcome, returned
from crawllab.guards import NothingNew
from crawllab.practice import PracticeSite
from crawllab.runs import Run, bfs, traverse
from crawllab.trace import DEFAULT_BUDGET, Trace
from crawllab.view import label

LOOK_ALIKE = Mistake(
    "An honest site taken for a trap",
    "Honest pages may have similar URLs or titles. Read their text.",
)

_TRAPS = ["pagination", "last-page", "growing-paths", "calendar"]
_HONEST_SITES = ["long-pagination", "deep-chain", "repeated-segments", "equal-titles"]
_MAX_LINES = 10**6
_REASON_WIDTH = 80  # characters

_PATIENCE = 2
_TRACED_SITE = "A1 -> B1, C1; B1 -> B2 -> D1 -> D2 -> B3 -> F1; C1 -> A2 -> C2 -> E1"
_MAX_LINKS = 2
_WASTE_TO_REACH = 6


def _patient_bfs(graph: str | nx.DiGraph[str]) -> Run:
    return bfs(graph, "A1", guards=[ByLetter(NothingNew(_PATIENCE))])


def _in_a_row() -> dict[str, int]:
    run = _patient_bfs(_TRACED_SITE)
    counts: dict[str, int] = {}
    for page in run.order:
        if letter(page) in map(letter, counts):
            counts[page] = counts[run.parent[page]] + 1
        else:
            counts[page] = 0
    return counts


def _why_not_much_waste(graph: nx.DiGraph[str]) -> str | None:
    for page in graph:
        if len(graph[page]) > _MAX_LINKS:
            return f"{page} has {len(graph[page])} links. A page may have at most {_MAX_LINKS}."
    order = _patient_bfs(graph).order
    wasted = len(order) - len(set(map(letter, order)))
    if wasted < _WASTE_TO_REACH:
        return f"Pages fetched with nothing new: {wasted}. There must be {_WASTE_TO_REACH}."
    return None


def _url_pattern(trial: Trial) -> None:
    n = trial.rng.randrange(10, 1000)
    patterns = {
        "/about": "/about",
        "/news/7": "/news/#",
        f"/news/{n}": "/news/#",
        "/calendar/2030-07": "/calendar/#-#",
        f"/v2/item{n}/": "/v#/item#/",
        f"/news?page={n}": "/news?page",
        "/store?size=small&colour=red": "/store?colour&size",
        "/store?colour=blue&size=large": "/store?colour&size",
    }
    trial.compare(Case((f"http://shop.test{path}",), want) for path, want in patterns.items())


def _judge_guard(traps: list[str], trial: Trial) -> None:
    for name in traps + _HONEST_SITES:
        site = PracticeSite(name, site_seed(trial))
        call = trial.run(partial(traverse, site, guards=[trial.answer]), lines=_MAX_LINES)
        if not returned(call):
            raise CheckFailed(f"On the site {name}, {trial.name} {outcome(call)}.")
        trace = call.value.trace
        if not trace.order:
            raise CheckFailed(f"{trial.name} refuses even the start. To allow a page, return None.")
        if trace.score.lost or trace.stop == "budget":
            mistake = LOOK_ALIKE if name in _HONEST_SITES else None
            raise failure_on_site(trial, site, trace, _explain(trace), mistake)


def _explain(trace: Trace) -> str:
    verdict = f"{trace.score} It should end by itself, and lose no real page."
    if trace.stop == "budget":
        return f"It was still going after {DEFAULT_BUDGET} requests. {verdict}"
    if not trace.refused:
        return verdict
    url, reason = next(iter(trace.refused.items()))
    refusal = f"{label(url, URL_WIDTH)}: {reason[:_REASON_WIDTH]}"
    return f"{verdict} The first link that it refused was {refusal}"


EXERCISES = [
    by_hand("in_a_row", _in_a_row),
    break_claim("much_waste", _why_not_much_waste, max_nodes=7, needs=["A1"], picture=_patient_bfs),
    Exercise("url_pattern", "url", _url_pattern, forbids=(GUARD,)),
    Exercise("soft_404_guard", "", partial(_judge_guard, ["soft-404"]), forbids=(GUARD,)),
    Exercise("guard", "", partial(_judge_guard, _TRAPS), forbids=(GUARD,)),
]
