"""A run that goes on only when you ask for its next step."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from crawllab.pages import Node
from crawllab.runs.frontier_recorder import FrontierRecorder
from crawllab.trace import Event, EventKind, Trace
from crawllab.view.captions import Narrator
from crawllab.view.folding import fold
from crawllab.view.replay import Replay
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
    so_far = Trace(
        kind="frontier",
        method="",
        source="",
        start=source.start,
        more_starts=source.more_starts,
        events=(),
        pages=recorder.pages,
        requests=0,
        frontier=recorder.declared_kind,
    )
    replay = Replay(fold(so_far))
    narrator = Narrator(replay)
    code = in_code(recorder.code).splitlines()
    for step, event in enumerate(_each_event(recorder)):
        narrator.goal = source.goal  # a site may spell it anew when it is reached
        node, parent, depth, *_ = event.entry
        line = code[event.line - 1].strip()
        yield Step(event.kind, node, parent, depth, line, narrator.caption(event))
        replay.apply(step, event)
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
