"""How each mark looks. The hues are Okabe and Ito's, and no state relies on hue alone."""

from typing import NamedTuple

# The colours that follow the theme: on light paper, and on dark.
THEME = {
    "paper": ("#ffffff", "#151a21"),
    "veil": ("#ffffffcc", "#151a21cc"),  # under a text that lines may cross
    "panel": ("#f2f5f8", "#202833"),
    "ink": ("#1b2530", "#e9eef4"),
    "quiet": ("#566270", "#aab6c3"),
    "rule": ("#cfd7e0", "#3b4756"),
    "lit": ("#ffe9b0", "#4d3d10"),
    "accent": ("#0069a8", "#62b0e8"),
    "alarm": ("#a03e00", "#ffa466"),
    "waste": ("#a03a74", "#f0a3cd"),
    "spot": ("#b3125f", "#ff8cc3"),
    "run-0": ("#1f77b4", "#62b0e8"),
    "run-1": ("#d96500", "#ff9d47"),
    "run-2": ("#1d8a4a", "#57cc88"),
}
WHITE, DARK, GREY, PINK, GREEN = "#ffffff", "#1b2530", "#8793a1", "#d6247f", "#00a070"
FLOOR, MUDDY_FLOOR, WALL = "#f4f1ea", "#e0cdb0", "#39424e"
DASHED = (4, 3)


class Look(NamedTuple):
    """A colour is a key of THEME, a colour of CSS, or "none"."""

    fill: str = "none"
    line: str = "none"
    text: str = "ink"
    meaning: str = ""  # without one, the legend leaves it out
    sign: str = ""  # stands beside a visit number, or on a link
    dashes: tuple[float, ...] = ()  # the lengths of its dashes and gaps
    width: float = 1.8  # of its line
    bold: bool = False
    anchor: str = "middle"  # or the "start" or "end" of its text stands at the centre


def _line(
    colour: str, width: float, meaning: str = "", sign: str = "", dashes: tuple[float, ...] = ()
) -> Look:
    return Look(line=colour, width=width, meaning=meaning, sign=sign, dashes=dashes)


# A wasted visit, where a practice site says what made it.
TRAPS = {
    "tracking": Look("#f7a8d0", "#a3246b", "#40102b", "copy with a tracking tag", "="),
    "session": Look("#b7e4a8", "#3d7f2a", "#12300a", "copy with a new session id", "="),
    "soft 404": Look("#f2847a", "#8f1d12", "#2e0702", "error page with 200 OK", "?"),
    "tarpit": Look("#d9c8f5", "#6f42c1", "#2a1454", "made-up text", "~"),
}
# From the first visit to the last. Lightness rises all the way, so the order shows without hue.
_DARK_SHADES = "#35287f #32378d #30459b #2d54a9 #2a63b5 #2772b9"
_LIGHT_SHADES = "#2481be #218fc2 #259dc4 #31aac4 #3db7c4 #49c4c4 #61cec8 #7dd8cc #98e2d1 #b4ecd6"
SHADES = {
    f"visited:{number}": Look(fill, "#3b97d0", WHITE if fill in _DARK_SHADES else "#000000")
    for number, fill in enumerate(f"{_DARK_SHADES} {_LIGHT_SHADES}".split())
}
_WAITING = Look("#ffdf94", "#c27c00", "#2b2000", "waiting")
RUN_DASHES = ((), (8, 5), (2, 4))  # compared runs differ in more than hue

# The legend has them in this order.
LOOKS = {
    # Nodes
    "unseen": Look("paper", GREY, "quiet", "not found yet", dashes=DASHED),
    "plain": Look("#f2f5f8", "#5c6875", DARK),
    "waiting": _WAITING,
    "linked": _WAITING._replace(meaning="linked, not visited"),
    "visited": Look("#0069a8", "#3b97d0", WHITE, "visited"),
    **SHADES,
    "earlier": Look("#dbe9f2", "#8fb4cc", DARK, "visited in an earlier search"),
    "orphan": Look("#00755a", "#2fb08e", WHITE, "only in the sitemap", "★"),
    "redirect": Look("#cfe8f7", "#3b97d0", "#0b2c40", "redirect", "→"),
    "file": Look("#e3e7ec", "#5c6875", DARK, "not HTML", "≡"),
    "wasted": Look("#f3cfe3", "#b9558c", "#40102b", "wasted", "∅"),
    **TRAPS,
    "copy": Look("#e58bbb", "#a3246b", "#40102b", "copy", "="),
    "failed": Look("#b04500", "#e2712b", WHITE, "failed", "×"),
    "refused": Look("paper", "#d55e00", "quiet", "not fetched", "⊘", DASHED),
    "lost": Look("#ffe3d1", "#d55e00", "#471f00", "lost", "!", DASHED),
    "white": Look(WHITE, GREY, DARK, "white: not visited", dashes=DASHED),
    "grey": Look("#b9c1ca", "#5c6875", DARK, "grey: on the path"),
    "black": Look("#161c24", GREY, WHITE, "black: finished", "✓"),
    "goal": _line(GREEN, 3, "goal"),
    # Mazes. They keep their colours on dark paper.
    "floor": Look(FLOOR, "#c9cbcb"),
    "muddy floor": Look(MUDDY_FLOOR, "#bdb3a2"),
    "wall": Look(WALL, meaning="wall"),
    "brick": Look("#a8573c", meaning="wall"),
    "shut": Look(WALL, meaning="never entered"),
    "mud": Look("#7a5230", MUDDY_FLOOR, WHITE, "costly mud"),
    "branch": _line("#ffffff80", 1),
    "way edge": _line(WHITE, 6.8),
    "way": _line(PINK, 4, "path"),
    "way so far": _line(PINK, 2.2, "path"),
    "way so far edge": _line(WHITE, 3.7),
    "end": Look(WHITE, PINK, DARK, width=2.5, bold=True),
    "cell text": Look(FLOOR, text=DARK, bold=True),
    "new cell text": Look(FLOOR, text="#b04500", bold=True),
    # Links
    "faint": _line("#a3adb9", 1),
    "link": _line("#5c6875", 1.8),
    "used": _line("#2585c2", 3.2, "search tree"),
    "again": _line("#b9558c", 3.2, "led to a repeated visit"),
    "leads on": _line("#3b97d0", 2, "redirect to a known page", dashes=(2, 5)),
    "same": _line("#b9558c", 1.2, "to a copy", dashes=(1, 4)),
    "path": _line("#c27c00", 4, "current path"),
    "back": _line("#d55e00", 3.2, "back edge: closes a cycle", dashes=(8, 7)),
    "tree edge": _line("#2585c2", 4.5, "tree edge"),
    "back edge": _line("#d55e00", 2.2, "back edge", "B", (8, 7)),
    "forward edge": _line("#a85fc9", 2.2, "forward edge", "F", (20, 6)),
    "cross edge": _line("#8a8a2a", 2.2, "cross edge", "C", (10, 5, 1, 5)),
    "route": _line(GREEN, 6, "path to the goal"),
    "active": _line(PINK, 3),  # the current page's ring, and the link that is looked at
    "target": _line(PINK, 3, dashes=(3, 4)),
    # Texts
    "badge": Look("paper", "quiet", width=1, bold=True),
    "weight": Look("paper"),
    "letter": Look("paper", bold=True),
    "label": Look("veil"),
    "name": Look("veil", text="spot", bold=True),
    "note": Look(text="quiet"),
    "left": Look(text="quiet", anchor="start"),
    "right": Look(text="quiet", anchor="end"),
    "thin": _line("quiet", 0.9),
    # Frontiers, charts and paper
    "stale": Look("paper", GREY, "quiet", "visited while it waited"),  # it is struck out
    "panel": Look("panel"),
    "lit": Look("lit"),
    "side": _line("quiet", 2),
    **{f"run-{n}": _line(f"run-{n}", 2.5, dashes=each) for n, each in enumerate(RUN_DASHES)},
    **{f"tip-{n}": Look(f"run-{n}") for n in range(len(RUN_DASHES))},
    "printed": Look(WHITE, "#000000", "#000000", width=1),
    "printed link": _line("#000000", 1),
    "printed tree": _line("#000000", 3.5),
}
