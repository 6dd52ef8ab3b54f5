"""Shapes and text on a page whose units are pixels, with y growing downward."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from matplotlib import figure
from matplotlib.collections import PolyCollection
from matplotlib.text import Text

from crawllab.view.geometry import Area, Box, Line, Way
from crawllab.view.marks import EYE, MIN_FONT, Figure, Joint, Picture, Shape
from crawllab.view.palette import LOOKS, THEME
from crawllab.view.plane import Points
from crawllab.view.stills.fonts import Font, pieces
from crawllab.view.timeline import at

DPI = 72  # so that a point is a pixel
PLAIN = Font(MIN_FONT)
BOLD = Font(MIN_FONT, bold=True)
LINE_HEIGHT = 18
BASELINE = 0.36  # how far it lies below the middle of a line, as a share of the font size
MAX_SCALE = 1.5
# For each anchor: the share of a text that is left of it, and matplotlib's word.
ANCHORS = {"start": (0, "left"), "middle": (0.5, "center"), "end": (1, "right")}
HALF_CIRCLE = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 17))
CORNERS = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j]) / 2


class Canvas:
    """What is painted later lies on top."""

    def __init__(self, width: float, height: float) -> None:
        self.figure = figure.Figure((width / DPI, height / DPI), DPI, facecolor="white")
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        self.axes.set_axis_off()

    def picture(self, picture: Picture, area: Area, step: int, modes: Collection[str] = ()) -> None:
        """One step of it, as large as fits, in the middle of the area."""
        bounds = picture.bounds
        scale = min(area.width / bounds.width, area.height / bounds.height, MAX_SCALE)
        shift = centre(area) - centre(bounds) * scale
        for layer in picture.layers:
            known = [m for m in layer.marks if EYE not in modes or m.known <= step]
            by_look: dict[str, list[Figure]] = defaultdict(list)
            for mark in known if set(layer.hidden_in).isdisjoint(modes) else ():
                if each := at(mark.figures, step):
                    by_look[each.look].append(each)
            for look, figures in by_look.items():
                outlines = [
                    line for each in figures for line in _outlines(each.shape, picture.tree)
                ]
                is_closed = isinstance(figures[0].shape, Box)
                moved = [line * scale + shift for line in outlines]
                self._outlines(moved, look, layer.weight * scale, is_closed)
                for each in figures:
                    if isinstance(each.shape, Box):
                        place = each.shape.centre * scale + shift
                        self._words(place, each.text, look, layer.font * scale)

    def draw(self, shape: Box | Line, look: str, text: str = "", weight: float = 0.8) -> None:
        self._outlines(_outlines(shape), look, weight, isinstance(shape, Box))
        if isinstance(shape, Box):
            self._words(shape.centre, text, look, MIN_FONT)

    def fill(self, area: Area, look: str) -> None:
        middle = centre(area)
        self.draw(Box(middle.real, middle.imag, area.width, area.height, False), look, weight=0)

    def write(
        self, area: Area, text: str, font: Font = PLAIN, colour: str = "ink", anchor: str = "start"
    ) -> None:
        """One line, half way down the area."""
        share, side = ANCHORS[anchor]
        x = area.left + (area.width - font.width(text)) * share
        baseline = centre(area).imag + font.size * BASELINE
        for piece in pieces(text):
            # The width is an estimate, so each piece keeps to the side that the line keeps to.
            width = font.width(piece)
            words = Text(x + width * share, baseline, piece, ha=side, parse_math=False, zorder=1)
            words.set(color=_colour(colour), fontproperties=font.properties_for(piece))
            self.axes.add_artist(words)
            x += width

    def paragraph(self, area: Area, text: str, font: Font = PLAIN, colour: str = "ink") -> Area:
        """As much of the text as fits. Returns what is left of the area."""
        for line in font.wrap(text, area.width, int(area.height // LINE_HEIGHT)):
            row, area = split_top(area, LINE_HEIGHT)
            self.write(row, line, font, colour)
        return area

    def _outlines(self, lines: Iterable[Points], name: str, weight: float, is_closed: bool) -> None:
        look = LOOKS[name]
        width = look.width * weight
        dashes = [length / width for length in look.dashes if width]  # in widths of the line
        collection = PolyCollection(
            [np.column_stack([line.real, line.imag]) for line in lines],
            closed=is_closed,
            facecolors=_colour(look.fill),
            edgecolors=_colour(look.line),
            linewidths=width,
            linestyles=(0, dashes) if dashes else "-",
            capstyle="butt" if is_closed else "round",
            joinstyle="round",
        )
        self.axes.add_collection(collection, autolim=False)

    def _words(self, place: complex, text: str, name: str, size: float) -> None:
        look = LOOKS[name]
        font = Font(size, look.bold)
        self.write(Area(place.real, place.imag, 0, 0), text, font, look.text, look.anchor)
        if name == "stale":
            self.draw(Line((place - font.width(text) / 2, place + font.width(text) / 2)), "thin")


def _outlines(shape: Shape, tree: Sequence[Joint] = ()) -> list[Points]:
    if isinstance(shape, Line):
        return list(map(np.array, shape.strokes()))
    if isinstance(shape, Way):
        joints = [tree[shape.end]]
        while (parent := joints[-1].parent) is not None:
            joints.append(tree[parent])
        return [np.array([joint.place for joint in reversed(joints)])]
    if not shape.is_round:
        return [shape.centre + CORNERS.real * shape.width + 1j * CORNERS.imag * shape.height]
    half = (shape.width - shape.height + shape.height * HALF_CIRCLE) / 2
    return [shape.centre + np.append(half, -half)]


def _colour(name: str) -> str:
    return THEME[name][0] if name in THEME else name


def split_top(area: Area, height: float, gap: float = 0) -> tuple[Area, Area]:
    """A strip of this height, and what lies under it."""
    taken = height + gap
    rest = Area(area.left, area.top + taken, area.width, area.height - taken)
    return area._replace(height=height), rest


def split_left(area: Area, width: float, gap: float = 0) -> tuple[Area, Area]:
    """A column of this width, and what lies to its right."""
    taken = width + gap
    rest = Area(area.left + taken, area.top, area.width - taken, area.height)
    return area._replace(width=width), rest


def inset(area: Area, margin: float) -> Area:
    left, top, width, height = area
    return Area(left + margin, top + margin, width - 2 * margin, height - 2 * margin)


def centre(area: Area) -> complex:
    return complex(area.left + area.width / 2, area.top + area.height / 2)


def corners(area: Area) -> tuple[complex, complex, complex, complex]:
    """Anticlockwise from the top left."""
    first = complex(area.left, area.top)
    return first, first + 1j * area.height, first + complex(*area[2:]), first + area.width
