"""Which fonts a text is drawn in, how wide it is, and how it is cut to fit."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import matplotlib
from matplotlib.font_manager import FontProperties, findSystemFonts, fontManager

from crawllab.view.labels import is_in_font, width

SANS = "DejaVu Sans"  # these three come with matplotlib
MONO = "DejaVu Sans Mono"
SYMBOLS = "STIXGeneral"
# For the scripts that DejaVu lacks: the usual fonts of Linux, macOS and Windows.
FALLBACKS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
    *("Droid Sans Fallback", "Noto Sans Devanagari", "Noto Sans Bengali", "Noto Sans Thai"),
    *("PingFang SC", "Hiragino Sans", "Apple SD Gothic Neo", "Arial Unicode MS"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI"),
)
KNOWS_DIRECTION = matplotlib.__version_info__ >= (3, 11)
_ISOLATE = re.compile("[\u2066-\u2069]")
_RIGHT_TO_LEFT_WORDS = re.compile("[\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*")  # Hebrew to Arabic
MONO_WIDTH = 0.602  # of each letter, in font sizes


@dataclass(frozen=True)
class Font:
    size: float
    bold: bool = False
    family: str = SANS

    def properties_for(self, text: str) -> FontProperties:
        """Fallbacks are slow to find, so only a text that needs them gets them."""
        families = [self.family, SANS]
        if not all(map(is_in_font, text)):
            families += [*installed_fallbacks(), SYMBOLS]
        weight = "bold" if self.bold else "normal"
        return FontProperties(family=families, weight=weight, size=self.size)

    def width(self, text: str) -> float:
        if self.family == SANS:
            return width(text, self.size, self.bold)
        return sum(MONO_WIDTH * self.size if is_in_font(c) else width(c, self.size) for c in text)

    def cut(self, text: str, room: float) -> str:
        """The text, or as much of its start as fits with an ellipsis."""
        if self.width(text) <= room:
            return text
        return text[: self._letters_that_fit(text, room - self.width("…"))].rstrip() + "…"

    def cut_middle(self, text: str, room: float) -> str:
        """Names often differ only at their ends, so keep both."""
        if self.width(text) <= room:
            return text
        half = (room - self.width("…")) / 2
        head = text[: self._letters_that_fit(text, half)]
        tail_length = self._letters_that_fit(text[::-1], 2 * half - self.width(head))
        return f"{head}…{text[len(text) - tail_length :]}"

    def wrap(self, text: str, room: float, max_lines: int) -> list[str]:
        """Lines break at a space where there is one. The last line is cut."""
        lines: list[str] = []
        while text and len(lines) < max_lines - 1:
            end = max(1, self._letters_that_fit(text, room))
            if end < len(text) and " " in text[: end + 1].lstrip():
                end = text.rindex(" ", 0, end + 1)
            lines.append(text[:end])
            text = text[end:].lstrip()
        if text and max_lines > 0:
            lines.append(self.cut(text, room))
        return lines

    def _letters_that_fit(self, text: str, room: float) -> int:
        for count, char in enumerate(text):
            room -= self.width(char)
            if room < 0:
                return count
        return len(text)


def pieces(text: str) -> list[str]:
    """What to draw, from left to right.

    An isolated name is a piece of its own, as matplotlib draws the marks round it as boxes, or
    in a PDF moves the spaces near them.
    """
    if not KNOWS_DIRECTION:
        text = _RIGHT_TO_LEFT_WORDS.sub(lambda words: words[0][::-1], text)
    return [piece for piece in _ISOLATE.split(text) if piece]


@cache
def installed_fallbacks() -> list[str]:
    """Matplotlib lists the system's fonts only once, so first add those installed since."""
    known_files = {font.fname for font in fontManager.ttflist}
    for file in sorted(set(findSystemFonts()) - known_files):
        with suppress(OSError, RuntimeError, ValueError):  # a font that it cannot read
            fontManager.addfont(file)
    installed = set(fontManager.get_font_names())
    return [family for family in FALLBACKS if family in installed]
