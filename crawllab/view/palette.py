"""How each state looks. The hues are Okabe and Ito's, and no state relies on hue alone."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NodeLook:
    fill: str  # empty: the paper shows through
    line: str
    text: str  # empty: the theme's quiet ink
    dashed: bool
    mark: str  # stands beside the visit number
    meaning: str


@dataclass(frozen=True)
class LinkLook:
    colour: str
    width: float
    dashes: tuple[float, ...]  # the lengths of its dashes and gaps; empty for a solid line
    meaning: str  # empty: the legend leaves it out
    letter: str = ""  # stands on the link


@dataclass(frozen=True)
class Shade:
    fill: str
    text: str


# A wasted visit, where a practice site says what made it.
TRAPS = {
    "tracking": NodeLook("#f7a8d0", "#a3246b", "#40102b", False, "=", "copy with a tracking tag"),
    "session": NodeLook("#b7e4a8", "#3d7f2a", "#12300a", False, "=", "copy with a new session id"),
    "soft 404": NodeLook("#f2847a", "#8f1d12", "#2e0702", False, "?", "error page with 200 OK"),
    "tarpit": NodeLook("#d9c8f5", "#6f42c1", "#2a1454", False, "~", "made-up text"),
}
STATES = {
    "unseen": NodeLook("", "#8793a1", "", True, "", "not found yet"),
    "plain": NodeLook("#f2f5f8", "#5c6875", "#1b2530", False, "", ""),
    "waiting": NodeLook("#ffdf94", "#c27c00", "#2b2000", False, "", "waiting"),
    "visited": NodeLook("#0069a8", "#3b97d0", "#ffffff", False, "", "visited"),
    "orphan": NodeLook("#00755a", "#2fb08e", "#ffffff", False, "★", "only in the sitemap"),
    "redirect": NodeLook("#cfe8f7", "#3b97d0", "#0b2c40", False, "→", "redirect"),
    "file": NodeLook("#e3e7ec", "#5c6875", "#111820", False, "≡", "not HTML"),
    "wasted": NodeLook("#f3cfe3", "#b9558c", "#40102b", False, "∅", "wasted"),
    **TRAPS,
    "copy": NodeLook("#f3cfe3", "#b9558c", "#40102b", False, "=", "copy"),
    "failed": NodeLook("#b04500", "#e2712b", "#ffffff", False, "×", "failed"),
    "refused": NodeLook("", "#d55e00", "", True, "⊘", "not fetched"),
    "lost": NodeLook("#ffe3d1", "#d55e00", "#471f00", True, "!", "lost"),
    "white": NodeLook("#ffffff", "#8793a1", "#1b2530", True, "", "white: not visited"),
    "grey": NodeLook("#b9c1ca", "#5c6875", "#111820", False, "", "grey: on the path"),
    "black": NodeLook("#161c24", "#8793a1", "#ffffff", False, "✓", "black: finished"),
    "wall": NodeLook("#39424e", "#39424e", "#ffffff", False, "", "wall"),
    "shut": NodeLook("#39424e", "#39424e", "#ffffff", False, "", "never entered"),
    "mud": NodeLook("#7a5230", "#7a5230", "#ffffff", False, "", "costly mud"),
}

# Not a node's state: a frontier's entry for a page that has been visited since. It is struck out.
STALE = NodeLook("", "#8793a1", "", False, "", "already visited: will be skipped")

LINKS = {
    "faint": LinkLook("#a3adb9", 1.0, (), ""),
    "plain": LinkLook("#5c6875", 1.8, (), ""),
    "used": LinkLook("#2585c2", 3.2, (), "search tree"),
    "path": LinkLook("#c27c00", 4.0, (), "current path"),
    "back": LinkLook("#d55e00", 3.2, (8, 7), "back edge: closes a cycle"),
    "tree edge": LinkLook("#2585c2", 4.5, (), "tree edge"),
    "back edge": LinkLook("#d55e00", 2.2, (8, 7), "back edge", "B"),
    "forward edge": LinkLook("#a85fc9", 2.2, (20, 6), "forward edge", "F"),
    "cross edge": LinkLook("#8a8a2a", 2.2, (10, 5, 1, 5), "cross edge", "C"),
    "route": LinkLook("#00a070", 6.0, (), "path to the goal"),  # also the frame round the goal
    "way": LinkLook("#d6247f", 4.0, (), "path"),  # through a maze
    "active": LinkLook("#d6247f", 3.6, (), ""),  # also the ring round the current page
}
MAZE_PATH = "way"
FLOOR = "#f4f1ea"  # a maze's cell that is not found yet
MUDDY_FLOOR = "#e0cdb0"
DOT_LINK_SCALE = 0.5  # lines are thinner between dots than between named nodes

# The fill of a visited node, from the first visit to the last. Lightness rises all the way, so the
# order shows without hue. The outline stays that of "visited", which shows on either paper.
SHADES = (
    Shade("#35287f", "#ffffff"),
    Shade("#32378d", "#ffffff"),
    Shade("#30459b", "#ffffff"),
    Shade("#2d54a9", "#ffffff"),
    Shade("#2a63b5", "#ffffff"),
    Shade("#2772b9", "#ffffff"),
    Shade("#2481be", "#000000"),
    Shade("#218fc2", "#000000"),
    Shade("#259dc4", "#000000"),
    Shade("#31aac4", "#000000"),
    Shade("#3db7c4", "#000000"),
    Shade("#49c4c4", "#000000"),
    Shade("#61cec8", "#000000"),
    Shade("#7dd8cc", "#000000"),
    Shade("#98e2d1", "#000000"),
    Shade("#b4ecd6", "#000000"),
)
GOAL_MEANING = "goal"
SHADES_MEANING = ("visited first", "last")  # on the left and on the right of the ramp

FOR_PLAYER = {
    "states": STATES,
    "links": LINKS,
    "dot_link_scale": DOT_LINK_SCALE,
    "maze_path": MAZE_PATH,
    "floors": (FLOOR, MUDDY_FLOOR),
    "goal_meaning": GOAL_MEANING,
    "shades": SHADES,
    "shades_meaning": SHADES_MEANING,
}
