"""What a layout decides: where each node, link and text is drawn. Compared runs share it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crawllab.view.drawn_graph import Link
from crawllab.view.geometry import Area, Box, Line
from crawllab.view.labels import width
from crawllab.view.marks import MIN_FONT

TEXT_HEIGHT = 17
TEXT_PADDING = 6

# Nodes with labels in them, a graph too big for labels, a site, or a grid of cells.
Style = Literal["named", "dots", "map", "maze"]


class GroupLabel(NamedTuple):
    """One name for one or more pages of a map."""

    text: str
    place: complex
    members: Sequence[int]
    leader: Line | None  # from the text to the nearest member


@dataclass(frozen=True, kw_only=True)
class Diagram:
    style: Style
    bounds: Area
    labels: Sequence[str]  # short, and also for the nodes that are not drawn
    nodes: Sequence[Box] = ()
    links: Mapping[Link, Line] = field(default_factory=dict)
    hidden: frozenset[Link] = frozenset()  # until a run uses them
    to_copies: frozenset[Link] = frozenset()  # no links: each ties a copy to its original
    font: float = MIN_FONT  # of the nodes' labels
    # For each kind of badge that has room, the centre of each node's.
    badge_places: Mapping[str, Sequence[complex]] = field(default_factory=dict)
    # Where a dot's name stands while it is the current node, unless it has a label of its own.
    name_places: Mapping[int, complex] = field(default_factory=dict)
    link_places: Mapping[Link, complex] = field(default_factory=dict)  # of weights and letters
    weights: Mapping[Link, str] = field(default_factory=dict)
    groups: Sequence[GroupLabel] = ()
    wide: bool = False  # it takes the side panel's room too
    note: str = ""  # says what is left out


def text_size(text: str, bold: bool = True) -> complex:
    """The width and the height of the pill under a small text."""
    return complex(max(width(text, MIN_FONT, bold) + TEXT_PADDING, TEXT_HEIGHT), TEXT_HEIGHT)
