"""Reading robots.txt, trying again after a failure, and pausing for each host."""

from contextlib import suppress
from itertools import starmap
from typing import Any

import requests
from protego import Protego

from crawllab.exercises.by_hand import by_hand
from crawllab.exercises.lessons.sites import CRAWLING_CODE
from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.trial import Case, Exercise, Trial

ONE_PAUSE = Mistake("One pause for all hosts", "A request to one server costs another nothing.")

_ROBOTS = """
User-agent: *
Disallow: /sale
Disallow: /help/
Allow: /help/faq
Disallow: /help/faq/old
"""
_PATHS = ["/sale/", "/salex", "/Sale/", "/help", "/help/me", "/help/faq/new", "/help/faq/older"]
_TIME_OUT = "time-out"
_NO_CONNECTION = "ConnectionError"
_ERRORS = {_TIME_OUT: requests.Timeout, _NO_CONNECTION: requests.ConnectionError}
# The server's replies, and the status and the pauses that they should lead to.
_RETRIES: list[Any] = [
    ([200], 200, []),
    ([503, 200], 200, [1]),
    ([404], 404, []),
    ([500, 200], 500, []),
    ([429, 403], 403, [1]),
    ([503, 429, 503, 200], 200, [1, 2, 4]),
    ([_TIME_OUT, 200], 200, [1]),
    ([503, 503, 503, 503, 200], None, [1, 2, 4]),
    ([_TIME_OUT] * 4, None, [1, 2, 4]),
    ([_NO_CONNECTION, 200], None, []),
]


def _allowed_paths() -> set[int]:
    rules = Protego.parse(_ROBOTS)
    numbered = enumerate(_PATHS, 1)
    return {number for number, path in numbered if rules.can_fetch(path, "student")}


def _get_with_retries(trial: Trial) -> None:
    def status_and_pauses(replies: list[int | str]) -> tuple[Any, list[float]]:
        def get(url: str, **options: Any) -> requests.Response:
            reply = replies.pop(0) if len(replies) > 1 else replies[0]
            if reply in _ERRORS:
                raise _ERRORS[str(reply)]("the server did not answer")
            response = requests.Response()
            response.status_code = int(reply)
            return response

        pauses: list[float] = []
        result = None
        with suppress(requests.ConnectionError):  # the answer may catch it, or let it through
            result = trial.answer("http://shop.test/", get, pauses.append)
        return getattr(result, "status_code", result), pauses

    def case(replies: list[int | str], status: int | None, pauses: list[int]) -> Case:
        shown = f"With the replies {replies}, {trial.name}, shown as (status, pauses),"
        return Case((replies,), (status, pauses), shown=shown)

    trial.compare(starmap(case, _RETRIES), status_and_pauses)


def _start_times(trial: Trial) -> None:
    def case(hosts: str, delay: int) -> Case:
        urls = [f"http://{host}.test/{number}" for number, host in enumerate(hosts)]
        times = [delay * hosts[:number].count(host) for number, host in enumerate(hosts)]
        one_by_one = [delay * number for number in range(len(hosts))]
        return Case((urls, delay), times, {ONE_PAUSE: one_by_one})

    delays = {"a": 1, "aa": 2, "ab": 1, "abaab": 2, "": 1}  # by the hosts, a letter each
    delays["".join(trial.rng.choices("abc", k=10))] = trial.rng.randint(2, 9)
    one_host = Case((["http://a.test/", "https://a.test:8443/", "http://a.test/"], 3), [0, 3, 6])
    trial.compare([*starmap(case, delays.items()), one_host], tidy=list)


EXERCISES = [
    by_hand("allowed_paths", _allowed_paths),
    Exercise("get_with_retries", "url, get, sleep", _get_with_retries, forbids=CRAWLING_CODE),
    Exercise("start_times", "urls, delay", _start_times, forbids=CRAWLING_CODE),
]
