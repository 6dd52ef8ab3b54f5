"""Paint what stands beside a run's picture: code or a card and a chart, and then containers."""

from crawllab.view import rooms
from crawllab.view.geometry import Area
from crawllab.view.scene import Scene
from crawllab.view.stills.canvas import LINE_HEIGHT, Canvas, split_top
from crawllab.view.stills.card import CARD_HEIGHT, paint_card, paint_tally
from crawllab.view.stills.chart import paint_chart
from crawllab.view.stills.chips import PITCH
from crawllab.view.stills.code import code_height, paint_code
from crawllab.view.stills.containers import paint_container, paint_line
from crawllab.view.stills.rows import contents_at

WIDE = 270
NARROW = WIDE - (rooms.WITHOUT_CODE.width - rooms.BESIDE_PANEL.width)
GAP = 6
CHART_HEIGHT = 84
MIN_CONTAINERS_HEIGHT = 155
VISITED_SET_HEIGHT = LINE_HEIGHT + PITCH


def side_panel_width(scene: Scene) -> float:
    if not scene.last_step:  # a graph alone
        return 0
    if _shows_code(scene):
        return scene.runs[0].code.width
    return WIDE if _shows_card(scene) else NARROW


def paint_side_panel(canvas: Canvas, scene: Scene, step: int, area: Area) -> None:
    [run] = scene.runs
    rows = [row for row in run.rows if row.shape or row.kind == "visited"]
    if _shows_code(scene):
        room = area.height - (MIN_CONTAINERS_HEIGHT if rows else LINE_HEIGHT + GAP)
        code, area = split_top(area, min(code_height(run.code, area.width), room), GAP)
        paint_code(canvas, run.code, step, code)
    elif _shows_card(scene):
        card, area = split_top(area, CARD_HEIGHT, GAP)
        paint_card(canvas, run, step, card)
        if run.progress and not scene.quiz:
            chart, area = split_top(area, CHART_HEIGHT)
            paint_chart(canvas, run.progress, step, chart)
    if run.frames.real_total and area.width >= WIDE:
        tally, area = split_top(area, LINE_HEIGHT, GAP)
        paint_tally(canvas, run.frames, step, tally)

    for row in rows:
        contents = contents_at(row, scene.diagram.labels, run.frames, step)
        if row.shape:
            # Beside a card, the visited set has only one line.
            visited_height = PITCH if _shows_card(scene) else VISITED_SET_HEIGHT
            under = visited_height + GAP if len(rows) > 1 else 0
            frontier, area = split_top(area, area.height - under, GAP)
            paint_container(canvas, row, contents, frontier)
        else:
            paint_line(canvas, row, contents, area)


def _shows_code(scene: Scene) -> bool:
    return scene.shows_code and bool(scene.runs[0].code.lines)


def _shows_card(scene: Scene) -> bool:
    return bool(scene.runs[0].cards) and not scene.diagram.wide
