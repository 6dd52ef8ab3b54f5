"""Record a stepper through its arguments, so that its own code says nothing about recording.

The stepper is given stand-ins for `links`, its frontier and its sets. Each stand-in does the real
work, and writes an event with the number of the line that called it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import Any

from crawllab.browser import IN_BROWSER
from crawllab.frontiers import Entry
from crawllab.garbage import collector_paused
from crawllab.pages import Node, Page, Refusal, RefusalKind
from crawllab.runs.listing import OPENING, Variant, listing
from crawllab.runs.sources import FunctionSource, Source
from crawllab.steppers import Stepper
from crawllab.trace import Budget, Ending, Event, EventKind, Halt, Trace
from crawllab.trace.model import kept_pages, refusals
from crawllab.view.summaries import count

BUDGET_RAISE = 10  # times; what a search that ran out of budget suggests
_REFUSED: dict[RefusalKind, str] = {
    "parked": "Parked {} that seemed to lead nowhere (to go on, raise patience).",
    "copy": "Skipped {} to duplicates (to follow them, give guards=[]).",
    "action": (
        "Refused {} that may act, as Delete does "
        "(if your data may change, use cl.live(url, follow_actions=True) or --follow-actions)."
    ),
    "nofollow": (
        "Left {} marked nofollow "
        "(to follow them, use cl.live(url, follow_nofollow=True) or --follow-nofollow)."
    ),
    "robots": "robots.txt forbids {}.",
    "no robots": "Left {}, as robots.txt could not be read.",
    "guard": "A guard refused {}.",
}


class Recorder:
    """What all recorders share: fetching within the budget, writing events, and the ending."""

    def __init__(
        self, stepper: Callable[..., Stepper], source: Source, budget: Budget, variant: Variant
    ) -> None:
        self.stepper = stepper
        self.source = source
        self.budget = budget
        self.events: list[Event] = []
        self.pages: dict[Node, Page] = {}
        self.reached = False  # its goal
        self.halted: Ending | None = None
        self.code, self._line_numbers = listing(stepper, variant)
        self.frame: Any = None  # of the stepper, while it runs
        self.lines_run: tuple[int, ...] = ()  # since the last event

    def steps(self) -> Iterator[object]:
        """Run the stepper, and pause wherever it does."""
        try:
            yield from self.all_starts()
        except Halt as halt:
            self.halted = self._with_advice(halt.ending)
        except KeyboardInterrupt:
            self.interrupt()
        finally:
            self.close()

    def _with_advice(self, ending: Ending) -> Ending:
        """A crawl is expected to spend its budget. A search that does so has no answer yet."""
        is_search = self.source.has_goal or isinstance(self.source, FunctionSource)
        if ending.stop != "budget" or not is_search:
            return ending
        advice = f"To search further, give max_pages={BUDGET_RAISE * self.budget.spent}."
        return Ending("budget", f"{ending.message} {advice}")

    def interrupt(self) -> None:
        self.halted = Ending("interrupted", "Cut short: interrupted.")

    def all_starts(self) -> Iterator[object]:
        """Call the stepper once for each page that the run starts from."""
        raise NotImplementedError

    def close(self) -> None:
        """Tidy up, however the run ended."""

    def trace(self) -> Trace:
        raise NotImplementedError

    def call_stepper(self, *arguments: Any) -> Stepper:
        numbers = self._line_numbers
        self.lines_run += tuple(numbers[name] for name in OPENING if name in numbers)
        generator: Any = self.stepper(*arguments)
        self.frame = generator.gi_frame
        yield from generator

    def note_line(self, offset: int = 0) -> None:
        """The stepper's current line, or one near it, has run without an event of its own."""
        self.lines_run += (self._line_numbers[self.frame.f_lineno + offset],)

    def write(self, kind: EventKind, entry: Entry, detail: str | None = None) -> None:
        line = self._line_numbers[self.frame.f_lineno]
        self.events.append(Event(kind, entry, detail, line, self.lines_run))
        self.lines_run = ()

    def fetch(self, node: Node) -> Page:
        page = self.budget.spend(self.source.fetch, node)
        self.pages.setdefault(node, page)
        return page

    def shared_fields(self, copies: dict[Node, Node], notes: Iterable[str] = ()) -> dict[str, Any]:
        """The fields of a trace that do not depend on the stepper."""
        source = self.source
        copies = copies | source.copies(kept_pages(self.pages, copies))
        refused = refusals(self.events, self.pages)
        ending = self.halted or source.explain(kept_pages(self.pages, copies), refused)
        stop, message = with_refusals(ending, refused.values())
        notes = [*notes, _not_kept(self.pages.values(), len(copies))]
        if source.goal_test and not self.reached:
            notes.append("No visited node passed the test for the goal.")
        if self.reached:
            stop, message = Ending()
        return {
            "source": source.name,
            "start": source.start,
            "more_starts": source.more_starts,
            "last_lines": () if self.halted else self.lines_run,
            "goal": source.goal,
            "has_goal_test": source.goal_test is not None,
            "weight_problem": source.weight_problem,
            "drawing": source.drawing,
            "real": source.real_pages(self.pages),
            "real_total": source.real_total,
            "code": self.code,
            "events": tuple(self.events),
            "pages": dict(self.pages),
            "copies": copies,
            "requests": self.budget.spent,
            "stop": stop,
            "message": " ".join(filter(None, [message, *notes])),
        }


def record(recorder: Recorder) -> Trace:
    """Run a recorder to its end. On a live site, show how much of the budget is spent."""
    steps = recorder.steps()
    if recorder.source.is_live and not IN_BROWSER:  # the bar needs a thread
        steps = _with_progress_bar(steps, recorder.budget)
    try:
        # Only a drawn graph's pages leave no garbage.
        with collector_paused() if recorder.source.drawing else nullcontext():
            for _ in steps:
                pass
    except KeyboardInterrupt:  # between two steps
        recorder.interrupt()
        recorder.close()
    return recorder.trace()


def with_refusals(ending: Ending, refused: Iterable[Refusal]) -> Ending:
    """An ending that also counts the links that were not followed, and says how to follow them."""
    counts = Counter(refusal.kind for refusal in refused)
    stop = "parked" if counts["parked"] and ending.stop == "finished" else ending.stop
    sentences = [ending.message]
    for kind, sentence in _REFUSED.items():
        if counts[kind]:
            sentences.append(sentence.format(count(counts[kind], "link")))
    return Ending(stop, " ".join(filter(None, sentences)))


def _not_kept(pages: Iterable[Page], copies: int) -> str:
    """A sentence that counts the visits that `kept` leaves out."""
    counts = Counter({"duplicate": copies})
    for page in pages:
        if not page.has_content:
            counts["failure" if page.problem else "redirect" if page.redirect else "file"] += 1
    parts = [count(number, noun) for noun, number in counts.items() if number]
    return f"Not kept: {', '.join(parts)} (see run.order)." if parts else ""


def _with_progress_bar(steps: Iterator[object], budget: Budget) -> Iterator[object]:
    from tqdm import tqdm

    # The budget is no estimate, so the bar gives no time left. Quick runs never show it.
    form = "{n} of at most {total} requests |{bar}| {elapsed}"
    with tqdm(total=budget.limit, bar_format=form, delay=1, mininterval=0.5) as bar:
        for step in steps:
            bar.update(budget.spent - bar.n)
            yield step
