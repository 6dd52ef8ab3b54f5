"""A scene is all that the player and matplotlib need to paint. `staging` builds one."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from crawllab.garbage import collector_paused
from crawllab.view.badges import Badges
from crawllab.view.captions import Captions
from crawllab.view.diagram import Diagram
from crawllab.view.geometry import Box, Line, Way
from crawllab.view.marks import Figure, Picture
from crawllab.view.palette import LOOKS
from crawllab.view.replay import Visit
from crawllab.view.rows import Row
from crawllab.view.timeline import Timeline
from crawllab.view.words import say

DIGITS = 2  # of a length; more would only make the JSON longer


@dataclass(frozen=True)
class Code:
    lines: Sequence[str] = ()
    running: Sequence[Sequence[int]] = ((),)  # for each step, the lines that ran, counted from 1
    width: float = 0  # of its panel, in pixels


@dataclass(frozen=True, kw_only=True)
class RunScene:
    """One run's part of a scene."""

    title: str
    picture: Picture
    captions: Captions
    is_watched: bool = False
    visits: Sequence[Visit] = ()
    badges: Badges = field(default_factory=dict)  # a node's tip tells those that have no room
    reasons: Mapping[int, str] = field(default_factory=dict)  # why a node failed or was refused
    rows: Sequence[Row] = ()
    code: Code = Code()
    # On a site.
    cards: Timeline = field(default_factory=dict)
    tally: Timeline = field(default_factory=dict)
    chart: Picture | None = None
    # In a comparison, where a step of the scene is one visit of each run.
    steps: Sequence[int] = ()  # its own step at each of those
    result: Timeline = field(default_factory=dict)  # what it spent and got, once that is known


class Question(NamedTuple):
    opens: int  # the step from which it can be answered
    step: int  # where the player waits for the answer
    answer: int
    told: str  # what that visit does


@dataclass(frozen=True, kw_only=True)
class QuizScript:
    questions: Sequence[Question]
    rules: str  # the start, the order of neighbours, and all else that settles the answers
    prompt: str
    why_wrong: Mapping[str, str]  # by the look of the node that was picked
    digits_pick_chips: bool
    revisits: bool  # the run has no visited set, so a visited page may wait again


@dataclass(frozen=True, kw_only=True)
class Scene:
    title: str
    diagram: Diagram
    names: Sequence[str]  # of the nodes, in full
    neighbours: Sequence[str]  # of each node, in words, for a screen reader
    runs: Sequence[RunScene]
    legend: Sequence[Picture]
    last_step: int
    page_steps: Sequence[int]  # where stepping by page stops
    opening_step: int  # where the player opens
    still_step: int  # what a still shows
    badge_menu: Mapping[str, str]  # the kinds of badge that suit these runs, each with its name
    badges: str  # the kind that shows at first
    short_names: bool  # a narrow column holds any of them
    found_only: bool = False  # it opens with each node hidden until it is found
    quiz: QuizScript | None = None
    chart: Picture | None = None  # of a comparison
    first_difference: int | None = None

    def with_badges(self, kind: str) -> "Scene":
        if kind not in self.badge_menu:
            choices = ", ".join(map(repr, self.badge_menu))
            raise ValueError(f"Here, badges is one of {choices}, not {kind!r}.")
        return replace(self, badges=kind)

    @property
    def shows_code(self) -> bool:
        """Does the code stand beside the graph at first?"""
        run = self.runs[0]
        if run.is_watched:  # in a quiz, a page's card has the order of its links
            return bool(run.code.lines) and not (self.quiz and run.cards)
        return bool(run.code.lines) and not (self.diagram.wide or self.quiz or run.cards)


@collector_paused()
def to_json(scene: Scene) -> str:
    """For the player. A dataclass becomes an object, and a NamedTuple, to save room, an array.

    Shapes, looks, texts and sentences repeat, so each is listed once, in the `pool`.
    """
    pool: dict[object, int] = {}

    def numbers(parts: Iterable[object]) -> list[int]:
        return [pool.setdefault(part, len(pool)) for part in parts]

    def encode(value: Any) -> Any:
        if isinstance(value, Figure):
            return numbers(filter(None, [value.shape, value.look, value.text]))
        if isinstance(value, Captions):
            return vars(value) | {"by_line": numbers(value.by_line)}
        if isinstance(value, complex):
            return round(value.real, DIGITS), round(value.imag, DIGITS)
        return vars(value)

    diagram = scene.diagram
    fields = vars(scene) | {
        "runs": [replace(run, visits=()) for run in scene.runs],
        "diagram": {
            "style": diagram.style,
            "wide": diagram.wide,
            "labels": diagram.labels,
            "size": len(diagram.nodes),
            "groups": [group.members for group in diagram.groups],
            "has_room": list(diagram.badge_places),
        },
        "shows_code": scene.shows_code,
        "meanings": {name: say(look.meaning) for name, look in LOOKS.items() if look.meaning},
        "words": {word: say(word) for word in ("page", "Crawler")},
    }
    text = json.dumps(fields, default=encode, separators=(",", ":"))
    return f'{text[:-1]},"pool":{json.dumps(list(map(_pooled, pool)), separators=(",", ":"))}}}'


def _pooled(part: object) -> object:
    """A box is an array, a line is a path of SVG, and a way is a number."""
    if isinstance(part, Box):
        return [round(length, DIGITS) for length in part]
    if isinstance(part, Line):
        strokes = [[f"{p.real:.1f} {p.imag:.1f}" for p in points] for points in part.strokes()]
        return "".join(f"M{' '.join(points)}" for points in strokes)
    return part.end if isinstance(part, Way) else part
