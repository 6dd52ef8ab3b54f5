"""How much room the player gives a diagram, in pixels.

The sizes are for a cell's output of 848 pixels: JupyterLab at 1280 by 720, with its file browser
open. A diagram that fits its room is never shrunk there. static/player.css keeps this room.
"""

from collections.abc import Sequence

from crawllab.trace import Trace
from crawllab.view.geometry import Size
from crawllab.view.words import in_code

BESIDE_PANEL = Size(544, 400)
WITHOUT_CODE = Size(666, 400)  # only the frontier stands beside it
ABOVE_VARIABLES = 334  # the height of a watched run's picture
WHOLE_WIDTH = 814  # of the picture and the side panel
# Code gets the width that its lines need, within these limits.
NARROWEST_CODE = 270
WIDEST_STEPPER = 395
WIDEST_CODE = 450
CHARACTER_WIDTH = 7.9
PLAIN_MARGIN = 14
NUMBERED_MARGIN = 42
# In a comparison, the frontier stands beside each picture if names are short, and else under it.
COMPARISON = Size(826, 330)
GAP_BETWEEN_RUNS = 14
FRONTIER_BESIDE = 72
FRONTIER_UNDER = 68
COMPARED_MAZE_HEIGHT = 350
MAX_SHORT_NAME = 5  # letters


def rooms(traces: Sequence[Trace]) -> list[Size]:
    """The sizes that the diagram of these runs may take, the preferred one first."""
    if len(traces) > 1:
        return [_compared_room(traces)]
    if traces[0].kind == "watched":  # its code must show
        return [Size(WHOLE_WIDTH - code_width(traces[0]), ABOVE_VARIABLES)]
    return [Size(WHOLE_WIDTH - code_width(traces[0]), BESIDE_PANEL.height), WITHOUT_CODE]


def code_width(trace: Trace) -> float:
    """For the lines that run, less their comments. Indents are shown at half their width."""
    lines = trace.code.expandtabs(4).split("\n")
    if trace.kind == "watched":
        lines = [lines[n - 1] for n in {each.line for each in trace.events} if n]
        margin, widest = NUMBERED_MARGIN, WIDEST_CODE
    elif any(page.status for page in trace.pages.values()):  # a site's card takes its place
        return NARROWEST_CODE
    else:
        lines = list(map(in_code, lines))
        margin, widest = PLAIN_MARGIN, WIDEST_STEPPER
    lines = [line.partition(" #")[0].rstrip() for line in lines]
    widths = [margin + (len(line) + len(line.lstrip())) / 2 * CHARACTER_WIDTH for line in lines]
    if trace.kind != "watched":  # a line that must wrap anyway takes no room from the picture
        widths = [width for width in widths if width <= widest]
    return round(min(max([NARROWEST_CODE, *widths]), widest))


def maze_rooms(traces: Sequence[Trace]) -> list[Size]:
    """Compared mazes have no frontier beside them, as their waiting cells show it."""
    if len(traces) > 1:
        return [Size(_column_width(traces), COMPARED_MAZE_HEIGHT)]
    return rooms(traces)


def has_short_names(trace: Trace) -> bool:
    """Would a narrow column hold the name of every node and entry of this run?"""
    names = [*trace.entry_nodes, *(str(event.entry.node) for event in trace.events)]
    return max(map(len, names), default=0) <= MAX_SHORT_NAME


def _column_width(traces: Sequence[Trace]) -> float:
    return (COMPARISON.width - GAP_BETWEEN_RUNS * (len(traces) - 1)) // len(traces)


def _compared_room(traces: Sequence[Trace]) -> Size:
    width = _column_width(traces)
    if all(map(has_short_names, traces)):
        return Size(width - FRONTIER_BESIDE, COMPARISON.height)
    return Size(width, COMPARISON.height - FRONTIER_UNDER)
