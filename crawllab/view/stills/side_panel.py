"""Paint what stands beside a run's picture, and a watched function's variables under it."""

from crawllab.view import rooms
from crawllab.view.geometry import Area
from crawllab.view.scene import RunScene, Scene
from crawllab.view.stills.canvas import LINE_HEIGHT, Canvas, split_top
from crawllab.view.stills.card import CARD_HEIGHT, paint_card, paint_tally
from crawllab.view.stills.chips import PITCH
from crawllab.view.stills.code import code_height, paint_code
from crawllab.view.stills.containers import paint_container, paint_line
from crawllab.view.stills.rows import contents_at
from crawllab.view.timeline import at
from crawllab.view.variables import VariableRow

WIDE = 270
NARROW = WIDE - (rooms.WITHOUT_CODE.width - rooms.BESIDE_PANEL.width)
GAP = 6
MIN_CONTAINERS_HEIGHT = 155
VISITED_SET_HEIGHT = 2 * PITCH
MAX_CONTAINERS = 4  # among the variables
BETWEEN_VALUES = "     "


def side_panel_width(scene: Scene) -> float:
    if not scene.last_step:  # a graph alone
        return 0
    if scene.shows_code:
        return scene.runs[0].code.width
    return WIDE if scene.runs[0].cards and not scene.diagram.wide else NARROW


def paint_side_panel(canvas: Canvas, scene: Scene, step: int, area: Area) -> None:
    [run] = scene.runs
    rows = [row for row in run.rows if row.shape or row.kind == "visited"]
    if scene.shows_code:
        room = area.height - (MIN_CONTAINERS_HEIGHT if rows else LINE_HEIGHT + GAP)
        code, area = split_top(area, min(code_height(run.code, area.width), room), GAP)
        paint_code(canvas, run.code, step, code)
    elif area.width == WIDE:
        card, area = split_top(area, CARD_HEIGHT, GAP)
        paint_card(canvas, at(run.cards, step), card)
        if run.chart:
            chart, area = split_top(area, run.chart.bounds.height)
            canvas.picture(run.chart, chart, step)
    if run.tally and area.width >= WIDE:
        tally, area = split_top(area, LINE_HEIGHT, GAP)
        paint_tally(canvas, at(run.tally, step), tally)
    for row in rows:
        contents = contents_at(row, run, scene.diagram.labels, step)
        if row.shape:
            under = VISITED_SET_HEIGHT if rows[1:] else 0
            frontier, area = split_top(area, area.height - under - GAP, GAP)
            paint_container(canvas, contents, frontier, scene.short_names)
        else:
            paint_line(canvas, contents, area)


def variables_height(run: RunScene) -> float:
    states = [row.state for row in _variables(run)]
    return PITCH * (min(len(states) - states.count(None), MAX_CONTAINERS) + 1) if states else 0


def paint_variables(canvas: Canvas, run: RunScene, step: int, area: Area) -> None:
    """A line for each container, and one for all plain values."""
    values = [(row, value) for row in _variables(run) if (value := at(row.values, step))]
    for row in [row for row, value in values if value.kind][:MAX_CONTAINERS]:
        line, area = split_top(area, PITCH)
        paint_line(canvas, contents_at(row, run, (), step), line)
    plain = [f"{row.title} = {' '.join(value.items)}" for row, value in values if not value.kind]
    canvas.paragraph(area, BETWEEN_VALUES.join(plain))


def _variables(run: RunScene) -> list[VariableRow]:
    """One that has a shape stands in the side panel instead."""
    return [row for row in run.rows if isinstance(row, VariableRow) and not row.shape]
