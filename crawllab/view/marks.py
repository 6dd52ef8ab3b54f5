"""A picture, described once: layers of marks, each a shape with a look that changes over time.

static/picture.js and stills/canvas.py paint any picture. Neither knows what its marks mean.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crawllab.view.geometry import Area, Box, Line, Way
from crawllab.view.timeline import Timeline

MIN_FONT = 13  # the smallest text that the back row can read
# A viewer is always in some modes: one kind of badge, and perhaps these.
EYE = "eye"  # it hides what the run does not know yet
BY_PAGE = "by page"

Shape = Box | Line | Way


@dataclass(frozen=True, slots=True)
class Figure:
    shape: Shape
    look: str  # a key of palette.LOOKS
    text: str = ""  # at the centre of a box


class Mark(NamedTuple):
    figures: Timeline  # of a Figure, or of None while nothing is drawn
    known: int = 0  # before this step, the mode EYE hides it


@dataclass(frozen=True)
class Layer:
    name: str
    marks: Sequence[Mark]
    font: float = MIN_FONT
    weight: float = 1  # multiplies the width of its lines
    hidden_in: Sequence[str] = ()  # these modes


class Joint(NamedTuple):
    """A point of a tree."""

    place: complex
    parent: int | None


@dataclass(frozen=True)
class Picture:
    """It is laid out for its room, so a painter may enlarge it but need not shrink it."""

    bounds: Area
    layers: Sequence[Layer]  # later ones lie on top
    tree: Sequence[Joint] = ()  # for its ways
    hidden_in: Sequence[str] = ()


def fixed(name: str, figures: Iterable[Figure], font: float = MIN_FONT, weight: float = 1) -> Layer:
    """A layer that never changes."""
    return Layer(name, [Mark({0: figure}) for figure in figures], font, weight)


def moving(shapes: Timeline, look: str) -> Mark:
    """A mark with one look, whose shape changes. It is not drawn while that is None."""
    figures: Timeline = {}
    before = None
    for step, shape in shapes.items():
        if shape != before:
            figures[step] = shape and Figure(shape, look)
        before = shape
    return Mark(figures)
