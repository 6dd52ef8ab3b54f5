"""Divide the page among the parts, as the player does in a cell's output."""

from collections.abc import Iterator
from itertools import product

from matplotlib.figure import Figure

from crawllab.view import rooms
from crawllab.view.badges import TIMES
from crawllab.view.geometry import Area, Line
from crawllab.view.marks import BY_PAGE, EYE, Picture
from crawllab.view.scene import RunScene, Scene
from crawllab.view.stills.canvas import (
    BOLD,
    LINE_HEIGHT,
    PLAIN,
    Canvas,
    centre,
    split_left,
    split_top,
)
from crawllab.view.stills.card import paint_tally
from crawllab.view.stills.chips import PITCH
from crawllab.view.stills.containers import paint_container, paint_line
from crawllab.view.stills.fonts import Font
from crawllab.view.stills.rows import contents_at
from crawllab.view.stills.side_panel import (
    paint_side_panel,
    paint_variables,
    side_panel_width,
    variables_height,
)
from crawllab.view.timeline import at
from crawllab.view.words import say

WIDTH = 848
FULL_WIDTH = rooms.COMPARISON.width
MARGIN = (WIDTH - FULL_WIDTH) / 2
GAP = 6
COLUMN_GAP = 12
TITLE_HEIGHT = 24
TITLE_FONT = Font(16, bold=True)
CAPTION_FONT = Font(15)
MAX_CAPTION_LINES = 12
WRAPPING_SLACK = 0.92  # a caption with fewer letters than the longest may still be wider
CURVE_SAMPLE = 24  # the line before a run's name


def figure(scene: Scene, step: int, by_page: bool = False, closing: bool = False) -> Figure:
    """All steps of a scene give pages of one size.

    `closing` marks a handout's last page, which must say if the run was cut short.
    """
    if scene.chart:
        return _side_by_side(scene, scene.chart, step, closing)
    [run] = scene.runs
    under_graph = variables_height(run)
    graph_height = max(rooms.BESIDE_PANEL.height - under_graph, run.picture.bounds.height)
    main_height = TITLE_HEIGHT + graph_height + under_graph
    tables = [row for row in run.rows if row.kind == "costs"]
    table_height = sum(row.lines * PITCH for row in tables)
    legend_height = _legend_height(scene, FULL_WIDTH)
    below = table_height + legend_height + _caption_height(scene, CAPTION_FONT, FULL_WIDTH)
    canvas, page = _blank_page(main_height + below + 2 * GAP)

    main, page = split_top(page, main_height, GAP)
    picture, side = split_left(main, FULL_WIDTH - COLUMN_GAP - side_panel_width(scene), COLUMN_GAP)
    picture = _paint_title(canvas, scene, step, picture)
    graph, variables = split_top(picture, graph_height if scene.diagram.nodes else 0)
    if scene.diagram.nodes:
        modes = [scene.badges, BY_PAGE if by_page else "", EYE if scene.found_only else ""]
        canvas.picture(run.picture, graph, step, modes)
    paint_variables(canvas, run, step, variables)
    paint_side_panel(canvas, scene, step, side)

    table, page = split_top(page, table_height)
    for row in tables:
        paint_line(canvas, contents_at(row, run, scene.diagram.labels, step), table)
    legend, page = split_top(page, legend_height, GAP)
    for key, area in _legend(scene, legend):
        canvas.picture(key, area, 0)
    canvas.paragraph(page, _caption(scene, run, step, by_page, closing), CAPTION_FONT)
    return canvas.figure


def _side_by_side(scene: Scene, chart: Picture, step: int, closing: bool) -> Figure:
    width = (FULL_WIDTH + rooms.GAP_BETWEEN_RUNS) / len(scene.runs) - rooms.GAP_BETWEEN_RUNS
    is_maze = scene.diagram.style == "maze"
    tally_height = LINE_HEIGHT if scene.runs[0].tally else 0
    picture_height = scene.diagram.bounds.height if is_maze else rooms.COMPARISON.height
    caption_height = 2 * LINE_HEIGHT if is_maze else _caption_height(scene, PLAIN, width)
    column_height = TITLE_HEIGHT + tally_height + picture_height + GAP + caption_height
    legend_width = FULL_WIDTH - chart.bounds.width - 2 * COLUMN_GAP
    footer_height = max(_legend_height(scene, legend_width), chart.bounds.height)
    canvas, page = _blank_page(TITLE_HEIGHT + column_height + GAP + footer_height)

    columns, footer = split_top(_paint_title(canvas, scene, step, page), column_height, GAP)
    for index, run in enumerate(scene.runs):
        own_step = run.steps[step]
        column, columns = split_left(columns, width, rooms.GAP_BETWEEN_RUNS)
        name, column = split_top(column, TITLE_HEIGHT)
        _paint_run_name(canvas, run.title, at(run.result, own_step, ""), index, name)
        tally, column = split_top(column, tally_height)
        paint_tally(canvas, at(run.tally, own_step, ("", "")), tally)
        graph, caption = split_top(column, picture_height, GAP)
        for row in run.rows:  # the frontier, on the side where the diagram has left room for it
            if scene.short_names:
                graph, frontier = split_left(graph, width - rooms.FRONTIER_BESIDE)
            else:
                graph, frontier = split_top(graph, picture_height - rooms.FRONTIER_UNDER, GAP)
            contents = contents_at(row, run, scene.diagram.labels, own_step)
            paint_container(canvas, contents, frontier, scene.short_names)
        canvas.picture(run.picture, graph, own_step, [scene.badges, BY_PAGE])
        for text in _caption(scene, run, own_step, True, closing).splitlines():
            caption = canvas.paragraph(caption, text, BOLD if is_maze else PLAIN)
    legend, beside = split_left(footer, legend_width, 2 * COLUMN_GAP)
    for key, area in _legend(scene, legend):
        canvas.picture(key, area, 0)
    canvas.picture(chart, beside, step)
    return canvas.figure


def _blank_page(height: float) -> tuple[Canvas, Area]:
    """A canvas, and the area inside its margins."""
    return Canvas(WIDTH, round(height + 2 * GAP)), Area(MARGIN, GAP, FULL_WIDTH, height)


def _paint_title(canvas: Canvas, scene: Scene, step: int, area: Area) -> Area:
    """Returns what is left of the area."""
    line, rest = split_top(area, TITLE_HEIGHT)
    counter = f"step {step:,} of {scene.last_step:,}" if scene.last_step else ""
    title = TITLE_FONT.cut(scene.title, line.width - PLAIN.width(counter) - COLUMN_GAP)
    canvas.write(line, title, TITLE_FONT)
    canvas.write(line, counter, colour="quiet", anchor="end")
    return rest


def _paint_run_name(canvas: Canvas, name: str, result: str, index: int, area: Area) -> None:
    """With a piece of its curve in the chart."""
    sample, area = split_left(area, CURVE_SAMPLE, GAP)
    ends = centre(sample) - CURVE_SAMPLE / 2, centre(sample) + CURVE_SAMPLE / 2
    canvas.draw(Line(ends), f"run-{index}")
    canvas.write(area, BOLD.cut_middle(name, area.width - PLAIN.width(f" {result}")), BOLD)
    canvas.write(area, result, anchor="end")


def _legend(scene: Scene, area: Area) -> Iterator[tuple[Picture, Area]]:
    """The keys flow over as many lines as they need."""
    line = area._replace(width=0)
    for key in (key for key in scene.legend if scene.badges not in key.hidden_in):
        if line.width < key.bounds.width:
            line, area = split_top(area, LINE_HEIGHT)
        place, line = split_left(line, key.bounds.width, COLUMN_GAP)
        yield key, place


def _legend_height(scene: Scene, width: float) -> float:
    return LINE_HEIGHT * len({area.top for _, area in _legend(scene, Area(0, 0, width, 0))})


def _caption(scene: Scene, run: RunScene, step: int, by_page: bool, closing: bool) -> str:
    if scene.quiz and any(question.step == step for question in scene.quiz.questions):
        return f"{say('Which page is visited next?')} {scene.quiz.rules}"
    captions = run.captions
    caption = (by_page and captions.by_page.get(step)) or captions.by_line[step]
    if scene.badges == TIMES and step in captions.on_times:
        caption += f" {captions.on_times[step]}"
    if closing and captions.warning not in caption:
        caption += f" [{captions.warning}]"
    return caption


def _caption_height(scene: Scene, font: Font, width: float) -> float:
    """Room for the longest caption of any step."""
    texts = [
        _caption(scene, run, step, by_page, closing=True)
        for run in scene.runs
        for step, by_page in product(range(len(run.captions.by_line)), (False, True))
    ]
    lines = font.wrap(max(texts, key=len), width * WRAPPING_SLACK, MAX_CAPTION_LINES)
    return len(lines) * LINE_HEIGHT
