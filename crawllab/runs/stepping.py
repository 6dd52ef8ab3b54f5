"""A run that goes on only when you ask for its next step."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from crawllab.pages import Node
from crawllab.runs.frontier_recorder import FrontierRecorder
from crawllab.trace import Event, EventKind
from crawllab.view.captions import Captioner
from crawllab.view.summaries import goal_outcome
from crawllab.view.words import in_code


@dataclass(frozen=True)
class Step:
    """One thing that a stepper did. It prints as a sentence."""

    kind: EventKind | Literal["stop"]
    node: Node
    parent: Node | None
    depth: int
    line: str  # the code that did it
    sentence: str

    def __repr__(self) -> str:
        return self.sentence


def each_step(recorder: FrontierRecorder) -> Iterator[Step]:
    """Each event with its line of code and its sentence, and then how the run ended."""
    source = recorder.source
    captioner = Captioner("frontier", recorder.declared_kind, source.start, recorder.pages)
    captioner.starts = [source.start, *source.more_starts]
    code = in_code(recorder.code).splitlines()
    for event in _each_event(recorder):
        entry = event.entry
        captioner.goal = source.goal  # a site may spell it anew when it is reached
        line = code[event.line - 1].strip()
        yield Step(
            event.kind, entry.node, entry.parent, entry.depth, line, captioner.caption(event)
        )
    if recorder.halted and recorder.halted.stop == "interrupted":
        raise KeyboardInterrupt
    if recorder.halted:
        yield Step("stop", None, None, 0, "", recorder.halted.message)
    elif source.goal is not None:
        yield Step("stop", None, None, 0, "", goal_outcome(recorder.trace()))


def _each_event(recorder: FrontierRecorder) -> Iterator[Event]:
    """The stepper pauses once for each page, so it is never more than one page ahead of us."""
    given = 0
    for _ in recorder.steps():
        yield from recorder.events[given:]
        given = len(recorder.events)
    yield from recorder.events[given:]
