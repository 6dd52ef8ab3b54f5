"""Run some code under a recorder, stop it if its search runs away, and give its trace."""

import io
from collections.abc import Callable
from dataclasses import replace
from textwrap import shorten
from types import FrameType
from typing import Any, NamedTuple

from crawllab.garbage import collector_paused
from crawllab.pages import Node, Page
from crawllab.trace import DEFAULT_BUDGET, Budget, Ending, Event, Trace
from crawllab.trace.budget import budget_spent
from crawllab.watching.frontier import Frontier, Turns, find_frontiers
from crawllab.watching.limited_call import LimitedCall, StopReason
from crawllab.watching.recorder import Recorder
from crawllab.watching.search import Search, find_searches
from crawllab.watching.stubs import stub_of
from crawllab.watching.student_code import student_frames
from crawllab.watching.traces import Request, Story
from crawllab.watching.values import error_text, value_text
from crawllab.watching.worlds import World

OWN_DATA_BUDGET = 1000  # visits
_FIRST_CHECK = 3000  # lines; each later check comes after up to three times as many
# The lines that may run with no visit.
QUIET_LINES = 2000
QUIET_LINES_PER_LINK = 20
QUIET_LINES_IN_A_SCRIPT = 100_000
# The turns of a comprehension make no steps, and a script may need many to make a large table.
_UNSEEN_LINES = 3  # of these are free, for each line that may run with no visit
_MAX_RESULT_LENGTH = 130  # the last sentence also needs room for the score

_ENDINGS: dict[StopReason, Ending] = {
    "lines": Ending("budget", "Cut short: it ran on and on without a new visit."),
    "memory": Ending("budget", "Cut short: one of its variables grew to millions of items."),
    "queue": Ending("error", "Stuck: get() on an empty queue waits for ever."),
    "waiting": Ending("error", "Cut short: it waited for several seconds, and visited no page."),
    "interrupted": Ending("interrupted", "Cut short: interrupted."),
}


class Recording(NamedTuple):
    """A watched call. The trace is for the player; the rest is for the checker."""

    trace: Trace
    call: LimitedCall
    recorder: Recorder
    event_of: dict[int, int]  # the event at which each of the recorder's steps is shown


class Session:
    def __init__(
        self, max_pages: int | None, frontier: str | None = "", printed: io.StringIO | None = None
    ) -> None:
        self.max_pages = Budget(max_pages).limit
        self.frontier_name = frontier or ""
        self.gives_advice = frontier is not None  # a check has no way to name a frontier
        self.call = LimitedCall(_FIRST_CHECK, idle_seconds=None)
        self.call.printed = printed or self.call.printed
        self.recorder = Recorder(self.call.printed)
        self.call.observer = self.observe
        self.call.at_limit = self._check
        self.given: World | None = None  # the graph that we have lent, if any
        self.quiet_lines = QUIET_LINES_IN_A_SCRIPT
        self.counts_requests = False  # on a site, the visits are the requests
        self.requests: list[Request] = []
        self.pages: dict[Node, Page] = {}  # that were requested
        self.ending: Ending | None = None  # if the budget or the source ended the run
        self._lost_track = ""
        self._progress = (0, 0)  # visits so far, and the lines that had run by then

    def budget(self, world: World | None) -> int:
        """On a graph, enough to visit a node once for each link to it, twice over."""
        least = DEFAULT_BUDGET if self.given or self.counts_requests else OWN_DATA_BUDGET
        least = (world and world.budget) or least
        links = world.drawing.links if world and world.drawing else {}
        size = len(links) + sum(map(len, links.values()))
        return self.max_pages or max(least, (8 if world and world.cells else 2) * size)

    def run(self, function: Callable[..., Any], *args: Any) -> None:
        with collector_paused():
            self.call.run(function, *args)

    def observe(self, frame: FrameType, event: str, arg: Any) -> None:
        """An error of ours must not be raised in the student's code, as if it were theirs."""
        try:
            if not self._lost_track:
                self.recorder.observe(frame, event, arg)
        except RecursionError:
            raise
        except Exception as error:  # as when another thread changes a list that is being read
            self._lost_track = f"No more is shown: watch lost track here ({error_text(error)})."

    def searches(self) -> list[Search]:
        if self.counts_requests or self._lost_track or self.call.has_threads:
            return []
        return find_searches(self.recorder, self.given, self.frontier_name)

    @collector_paused()
    def recording(self, otherwise: Ending, start: Node | None = None, **fields: Any) -> Recording:
        """`otherwise` is how the run ended if the code just returned."""
        story = Story(self.recorder)
        notes = []
        if fields.get("method") == "<lambda>":  # it only wraps the real call
            del fields["method"]
        searches = self.searches()
        if searches:
            budget = self.budget(searches[0].world)
            story.tell_search(searches[0], budget)
            if len(searches[0].visits) > budget:
                message = f"{budget_spent(budget)} Raise max_pages for more."
                self.ending = Ending("budget", message)
            notes = _what_is_left_out(searches)
            fields = _names(self.recorder, searches[0]) | fields
        elif self.requests or self.counts_requests:
            frontier = None if self.call.has_threads else self._frontier_of_requests()
            story.tell_requests(self.requests, self.pages, frontier)
            if not frontier and len(self.pages) > 1 and self.gives_advice:
                notes = ["No parents or depths are known: watch cannot tell the frontier."]
        elif (self.call.has_threads or self.recorder.rivals) and self.gives_advice:
            notes = ["No visits are shown: watch cannot follow several threads or tasks."]
        elif self.recorder.steps and (self.gives_advice or self._lost_track):
            notes = [self._lost_track or _no_search(self.recorder, self.frontier_name)]
        trace, event_of = story.trace(start, **{"method": "Your code", "source": "", **fields})
        ending = self.ending or self._ending(otherwise)
        events = trace.events
        if self.call.stopped in _ENDINGS and events and not self.ending:
            events = (*events, Event("line", events[-1].entry, ending.message, events[-1].line))
        message = " ".join(filter(None, [ending.message, *notes]))
        trace = replace(trace, events=events, stop=ending.stop, message=message)
        return Recording(trace, self.call, self.recorder, event_of)

    def _check(self) -> None:
        """As the checks come ever further apart, together they take linear time."""
        unseen = max(self.call.lines - len(self.recorder.steps), 0)
        lines = self.call.lines - min(unseen, _UNSEEN_LINES * self.quiet_lines)
        searches = self.searches()
        if any(len(search.visits) > self.budget(search.world) for search in searches):
            self.call.stop("pages" if len(searches) == 1 else "lines")
        visits = len(self.requests) + sum(len(search.visits) for search in searches)
        links = sum(len(page.links) for page in self.pages.values())
        quiet = max(self.quiet_lines, QUIET_LINES_PER_LINK * (self.max_pages or 0))
        allowed = 2 * self.call.lines
        if visits > self._progress[0]:
            self._progress = visits, lines
            for search in searches[:1]:  # look again when, at this pace, the budget will be spent
                needed = lines * self.budget(search.world) // len(search.visits) - lines
                allowed = min(allowed, needed + lines // 4)
        else:
            allowed = min(allowed, self._progress[1] + quiet + QUIET_LINES_PER_LINK * links - lines)
        if allowed <= 0:
            self.call.stop("lines")
        self.call.allow_lines(max(allowed, unseen // 4))  # free lines must not bring many checks

    def _frontier_of_requests(self) -> Frontier | None:
        """The one with most turns in which a page was requested."""

        def turns_with_requests(frontier: Frontier) -> int:
            turns = Turns.of(frontier.taken)
            return len({turns.at(request.step) for request in self.requests} - {None})

        frontiers = find_frontiers(self.recorder, self.frontier_name)
        feeding = [each for each in frontiers if any(entry.parent for entry in each.entries)]
        feeding = [each for each in feeding if each.manner != "peeked"]
        return max(filter(turns_with_requests, feeding), key=turns_with_requests, default=None)

    def _ending(self, otherwise: Ending) -> Ending:
        call = self.call
        if call.stopped in _ENDINGS and otherwise.stop != "budget":
            return _ENDINGS[call.stopped]
        is_exit = isinstance(call.error, SystemExit) and not call.error.code
        if call.error and not is_exit:
            return Ending("error", _crash(call.error))
        if otherwise == Ending() and call.value is not None:
            sentence = f"The result is {value_text(call.value)}."
            return Ending("finished", shorten(sentence, _MAX_RESULT_LENGTH, placeholder=" …"))
        return otherwise


def _crash(error: BaseException) -> str:
    stub = stub_of(error)
    if stub and stub.attempted:
        return f"{error_text(error)}. Delete the raise on line {stub.line}."
    lines = [frame.line for frame in student_frames(error) if frame.line]
    if isinstance(error, RecursionError) and len(lines) > 1:
        lines.pop()  # that call could not begin
    return f"{error_text(error)}, at `{lines[-1]}`." if lines else f"{error_text(error)}."


def _names(recorder: Recorder, search: Search) -> dict[str, str]:
    """The function that searches, and the variable that it searches."""
    turn = search.visits[0].turn
    call = recorder.steps[turn.begin if turn else 0].call
    container = search.world.container
    method = call.code.co_name if call.depth else "Your code"
    return {"method": method, "source": container.name if container else ""}


def _what_is_left_out(searches: list[Search]) -> list[str]:
    shown, *others = searches
    notes = [shown.world.weight_problem]
    if len(shown.parents) < len(shown.frontier.entries):
        notes.append("It also searches other data, which is not drawn.")
    names = [each.frontier.name for each in others if each.branches and len(each.visits) > 2]
    if name := next((name for name in names if name != shown.frontier.name), None):
        notes.append(f'To see its other search, give watch frontier="{name}".')
    return notes


def _no_search(recorder: Recorder, name: str) -> str:
    if len(recorder.spans) == 1 and not recorder.calls[0].depth and not recorder.raised:
        return "No visits are shown: no loop ran, and no function. Add a call of your search."
    if name:
        return f"No visits are shown: no search fits the pushes and pops of {name}."
    return (
        "No visits are shown: watch cannot tell the frontier. Name its variable, as in "
        'frontier="todo".'
    )
