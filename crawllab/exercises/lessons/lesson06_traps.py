"""The equal-content guard on paper, normalising URLs, and a scraper for five traps."""

from __future__ import annotations

from collections import Counter
from itertools import starmap

import networkx as nx

from crawllab.exercises.by_hand import by_hand
from crawllab.exercises.claims import break_claim
from crawllab.exercises.code_facts import Code
from crawllab.exercises.lessons.sites import (
    CRAWLING_CODE,
    ByLetter,
    failure_on_site,
    letter,
    site_seed,
)
from crawllab.exercises.mistakes import DEDUP_TOO_EARLY, NO_VISITED, REVISITS_ANYWAY, Mistake
from crawllab.exercises.trial import Case, Exercise, Trial, outcome, returned
from crawllab.guards import EqualContent
from crawllab.practice import PracticeSite
from crawllab.practice.manners import together
from crawllab.runs import Run, bfs, dfs
from crawllab.watching import Recording
from crawllab.watching.scrapers import record_scraper

QUERY_DROPPED = Mistake("The whole query dropped", "?id=123 and ?id=124 are different pages.")
PATH_LOWERED = Mistake("Paths lower-cased", "A host has no letter case, but a path and a query do.")
EMPTY_PAGES = Mistake(
    "Endless pages followed", "Each has a new URL, so only what it shows can give it away."
)
RAW_URLS = Mistake(
    "URLs compared with their noise", "One page has many addresses here. Tidy first."
)

_TRACED_SITE = "A1 -> B1, C1, B2; B1 -> D1, C2; C1 -> D2; B2 -> E1; D1 -> F1; C2 -> G1; D2 -> E2"

# How many requests an answer may waste on each site. The last site is no trap.
_WASTE_ALLOWED = {
    "cycle": 3,
    "pagination": 3,
    "tracking": 3,
    "sessions": 3,
    "redirects": 15,
    "long-pagination": 3,
}
_SPARE_REQUESTS = 25  # beyond one for each real page, before the answer is stopped
_MANY_FETCHES = 3  # of one URL


def _guarded_bfs(graph: str | nx.DiGraph[str]) -> Run:
    return bfs(graph, "A1", guards=[ByLetter(EqualContent())])


def _why_not_order_matters(graph: nx.DiGraph[str]) -> str | None:
    depth_first = dfs(graph, "A1", guards=[ByLetter(EqualContent())])
    texts = set(map(letter, _guarded_bfs(graph).order))
    if texts == set(map(letter, depth_first.order)):
        return f"Both searches find the same texts: {', '.join(sorted(texts))}."
    return None


def _without_session(trial: Trial) -> None:
    session = trial.rng.randbytes(6).hex()
    n = trial.rng.randrange(1000)
    paths = {
        f"/club/{session}/rules": "/club/rules",
        f"/{session}/club/": "/club/",
        "/club/photographer/rules": "/club/photographer/rules",
        "/club/announcement/2": "/club/announcement/2",
        "/club/confederated/": "/club/confederated/",
        "/club/beginners101/": "/club/beginners101/",
        "/club/0123456789ag/": "/club/0123456789ag/",
        "/club/abcdefabcdef/rules": "/club/rules",
        "/club/203012311200/rules": "/club/rules",
        f"/club/{session[1:]}/rules": f"/club/{session[1:]}/rules",
        "/club/cafe/2030": "/club/cafe/2030",
        f"/club/{session}00/rules": f"/club/{session}00/rules",
        f"/club/{session}/thread?id={n}": f"/club/thread?id={n}",
        "/club/ABCDEF123456/rules": "/club/ABCDEF123456/rules",
        f"/club/{session}/rules#fees": "/club/rules#fees",
        f":8000/{session}/rules": ":8000/rules",
        f"/find?in=/{session}/": f"/find?in=/{session}/",
    }
    site = "http://club.test"
    trial.compare(Case((site + given,), site + want) for given, want in paths.items())


def _normalize_url(trial: Trial) -> None:
    folder = f"/{trial.rng.choice(['mugs', 'pens', 'maps'])}/"
    n = trial.rng.randrange(1000)
    plain = [(folder, folder), (f"/p?id={n}", f"/p?id={n}")]
    untidy = [
        ("/a", "/a", "HTTPS://Shop.Test"),
        ("/a", "/a", "http://shop.test:8000"),
        ("/a#reviews", "/a"),
        ("", "/"),
        ("/p?q=Tea", "/p?q=Tea"),
        (f"{folder}?utm_source=mail", folder),
        (f"/p?sid=9f&id={n}&utm_{n}=x&via=3c#top", f"/p?id={n}"),
        (f"/p?size=2&id={n}", f"/p?id={n}&size=2"),
        ("/p?side=left&trivia=sid", "/p?side=left&trivia=sid"),
        ("/p?url=a&user=b&utm=c&utmost=d", "/p?url=a&user=b&utm=c&utmost=d"),
        ("/p?a_utm_b=1&s=2&v=3&viable=4", "/p?a_utm_b=1&s=2&v=3&viable=4"),
        ("/p?q=&via=3c", "/p?q="),
        ("/p?q=salt%26pepper", "/p?q=salt%26pepper"),
        ("/p?id2=1&id=7", "/p?id=7&id2=1"),
        ("/p?tag=a&tag=b", "/p?tag=a&tag=b"),
    ]
    # Short batches, so that one mistake does not hide another.
    for batch in plain, [*plain, ("/Words/Polish", "/Words/Polish")], untidy:
        trial.compare(starmap(_url_case, batch))


def _url_case(given: str, normalized: str, site: str = "http://shop.test") -> Case:
    want = site.lower() + normalized
    without_query, _, _ = want.partition("?")
    return Case((site + given,), want, {QUERY_DROPPED: without_query, PATH_LOWERED: want.lower()})


def _five_traps(trial: Trial) -> str:
    manners = {}
    for name, waste_allowed in _WASTE_ALLOWED.items():
        site = PracticeSite(name, site_seed(trial))
        max_pages = site.real_pages + _SPARE_REQUESTS
        with site.serve() as server:
            recording = record_scraper(trial.answer, trial.name, server, server.url, max_pages)
        trial.require_real_attempt(recording.call)
        trace = recording.trace
        manners[name] = server.manners()
        assert trace.score
        scored_well = not trace.score.lost and trace.score.wasted <= waste_allowed
        if trace.stop == "finished" and scored_well:
            continue
        sentence = f"{trace.score} It should lose none, and waste at most {waste_allowed}."
        if not returned(recording.call):
            sentence = f"It {outcome(recording.call)}. {sentence}"
        mistake = _trap_mistake(name, recording)
        raise failure_on_site(trial, site, trace, sentence, mistake, manners[name])
    return f"On the {len(manners)} sites: {together(list(manners.values()))}"


def _trap_mistake(site_name: str, recording: Recording) -> Mistake | None:
    trace = recording.trace
    assert trace.score
    most_fetches = max(Counter(trace.order).values(), default=0)  # of any one URL
    never_ended = trace.stop == "budget"
    if site_name == "cycle" and never_ended and most_fetches > _MANY_FETCHES:
        has_no_record = Code(recording.recorder.functions()).has_no_record()
        return NO_VISITED if has_no_record else REVISITS_ANYWAY
    if site_name == "pagination":
        if trace.score.lost:
            return QUERY_DROPPED if f"{trace.start}news" in trace.pages else None
        if never_ended and most_fetches < _MANY_FETCHES:
            return EMPTY_PAGES
    if site_name in ("tracking", "sessions"):
        fetched_noise = any("sid=" in str(url) or "via=" in str(url) for url in trace.order)
        if fetched_noise and most_fetches == 1 and not trace.score.lost:
            return RAW_URLS
        if not fetched_noise and most_fetches > 1:
            return DEDUP_TOO_EARLY
    return None


EXERCISES = [
    by_hand("guarded_order", lambda: _guarded_bfs(_TRACED_SITE).order),
    break_claim(
        "order_matters", _why_not_order_matters, max_nodes=6, needs=["A1"], picture=_guarded_bfs
    ),
    Exercise("without_session", "url", _without_session, forbids=CRAWLING_CODE),
    Exercise("normalize_url", "url", _normalize_url, forbids=CRAWLING_CODE),
    Exercise("five_traps", "url", _five_traps, forbids=CRAWLING_CODE),
]
