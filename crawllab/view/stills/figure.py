"""Divide the page among the painters, as the player does in a cell's output."""

from itertools import product

from matplotlib.figure import Figure

from crawllab.view import rooms
from crawllab.view.badges import TIMES
from crawllab.view.captions import Captions
from crawllab.view.geometry import Area
from crawllab.view.scene import Alignment, RunScene, Scene
from crawllab.view.stills.canvas import (
    BOLD,
    LINE_HEIGHT,
    PLAIN,
    Canvas,
    middle,
    right,
    split_left,
    split_top,
)
from crawllab.view.stills.card import paint_tally
from crawllab.view.stills.chart import CURVE_WIDTH, RUN_DASHES, paint_chart
from crawllab.view.stills.chips import PITCH
from crawllab.view.stills.colours import (
    QUIET,
    RUN_COLOURS,
)
from crawllab.view.stills.containers import paint_container, paint_line
from crawllab.view.stills.fonts import Font
from crawllab.view.stills.graph import GraphPainter
from crawllab.view.stills.legend import LegendPainter
from crawllab.view.stills.rows import contents_at
from crawllab.view.stills.side_panel import paint_side_panel, side_panel_width
from crawllab.view.stills.variables import paint_variables, variables_height
from crawllab.view.words import say

WIDTH = 848
FULL_WIDTH = rooms.COMPARISON.width
MARGIN = (WIDTH - FULL_WIDTH) / 2
GAP = 6
COLUMN_GAP = 12
TITLE_HEIGHT = 24
TITLE_FONT = Font(16, bold=True)
CAPTION_FONT = Font(15)
SCORE_FONT = Font(15, bold=True)
MAX_CAPTION_LINES = 7
WRAPPING_SLACK = 0.92  # a caption with fewer letters than the longest may still be wider
CHART_WIDTH = 380
CHART_HEIGHT = 104
CURVE_SAMPLE = 24  # the line before a run's name
QUIZ_QUESTION = "Which page is visited next?"


def figure(scene: Scene, step: int, by_page: bool = False, closing: bool = False) -> Figure:
    """All steps of a scene give pages of one size.

    `closing` marks a handout's last page, which must say if the run was cut short.
    """
    if scene.alignment:
        return _side_by_side(scene, scene.alignment, step, closing)
    return _alone(scene, step, by_page, closing)


def _alone(scene: Scene, step: int, by_page: bool, closing: bool) -> Figure:
    [run] = scene.runs
    legend = LegendPainter(scene, FULL_WIDTH)
    under_graph = variables_height(run)
    graph_height = max(rooms.BESIDE_PANEL.height - under_graph, scene.diagram.bounds.height)
    main_height = TITLE_HEIGHT + graph_height + under_graph
    caption_height = _caption_height(scene, CAPTION_FONT, FULL_WIDTH)
    tables = [row for row in run.rows if row.kind == "costs"]
    table_height = sum(row.lines * PITCH for row in tables)
    below = table_height + legend.height + GAP + caption_height
    canvas, page = _blank_page(main_height + GAP + below)

    main, page = split_top(page, main_height, GAP)
    table, page = split_top(page, table_height)
    for row in tables:
        paint_line(canvas, row, contents_at(row, scene.diagram.labels, run.frames, step), table)
    picture, side = split_left(main, FULL_WIDTH - COLUMN_GAP - side_panel_width(scene), COLUMN_GAP)
    picture = _paint_title(canvas, scene, step, picture)
    graph, variables = split_top(picture, graph_height)
    if scene.diagram.nodes:
        painter = GraphPainter(canvas, scene.diagram, graph, scene.badges)
        painter.paint(run, step, by_page, scene.found_only)
    else:
        variables = picture
    paint_variables(canvas, scene, step, variables)
    paint_side_panel(canvas, scene, step, side)

    legend.paint(canvas, page)
    _, page = split_top(page, legend.height, GAP)
    caption = _caption(scene, run.captions, step, by_page, closing)
    if scene.quiz and any(question.step == step for question in scene.quiz.questions):
        caption = f"{say(QUIZ_QUESTION)} {scene.quiz.rules}"
    canvas.paragraph(page, caption, CAPTION_FONT)
    return canvas.figure


def _side_by_side(scene: Scene, alignment: Alignment, step: int, closing: bool) -> Figure:
    width = (FULL_WIDTH + rooms.GAP_BETWEEN_RUNS) / len(scene.runs) - rooms.GAP_BETWEEN_RUNS
    legend = LegendPainter(scene, FULL_WIDTH - CHART_WIDTH - COLUMN_GAP)
    tally_height = LINE_HEIGHT if scene.runs[0].frames.real_total else 0
    picture_height = rooms.COMPARISON.height
    caption_height = _caption_height(scene, PLAIN, width)
    if scene.diagram.grid:
        picture_height, caption_height = scene.diagram.bounds.height, 2 * LINE_HEIGHT
    column_height = TITLE_HEIGHT + tally_height + picture_height + GAP + caption_height
    footer_height = max(legend.height, CHART_HEIGHT)
    canvas, page = _blank_page(TITLE_HEIGHT + column_height + GAP + footer_height)

    page = _paint_title(canvas, scene, step, page)
    columns, footer = split_top(page, column_height, GAP)
    for index, run in enumerate(scene.runs):
        run_step = alignment.run_steps[index][step]
        column, columns = split_left(columns, width, rooms.GAP_BETWEEN_RUNS)
        name, column = split_top(column, TITLE_HEIGHT)
        if run.result and run_step >= run.frames.route_step:
            canvas.text(right(name), middle(name), run.result, BOLD, align="right")
            name, _ = split_left(name, name.width - BOLD.width(run.result) - COLUMN_GAP)
        _paint_run_name(canvas, run.title, index, name)
        tally, column = split_top(column, tally_height)
        if tally_height:
            paint_tally(canvas, run.frames, run_step, tally)
        picture, caption = split_top(column, picture_height, GAP)
        if scene.diagram.grid:
            GraphPainter(canvas, scene.diagram, picture).paint(run, run_step, by_page=True)
            _paint_score(canvas, run.captions.by_line[run_step], caption)
        else:
            _paint_compared_run(canvas, scene, run, run_step, picture)
            canvas.paragraph(caption, _caption(scene, run.captions, run_step, True, closing))
    legend.paint(canvas, footer)
    paint_chart(canvas, alignment.chart, step, split_left(footer, FULL_WIDTH - CHART_WIDTH)[1])
    return canvas.figure


def _paint_compared_run(canvas: Canvas, scene: Scene, run: RunScene, step: int, area: Area) -> None:
    """The frontier stands on the side where the diagram has left room for it."""
    if scene.diagram.bounds.height > area.height - rooms.FRONTIER_UNDER:
        graph, frontier = split_left(area, area.width - rooms.FRONTIER_BESIDE)
    else:
        graph, frontier = split_top(area, area.height - rooms.FRONTIER_UNDER, GAP)
    GraphPainter(canvas, scene.diagram, graph, scene.badges).paint(run, step, by_page=True)
    if run.rows and run.rows[0].state:
        contents = contents_at(run.rows[0], scene.diagram.labels, run.frames, step)
        paint_container(canvas, run.rows[0], contents, frontier)


def _paint_score(canvas: Canvas, score: str, area: Area) -> None:
    for text in score.splitlines():
        line, area = split_top(area, LINE_HEIGHT)
        canvas.text(line.left + line.width / 2, middle(line), text, SCORE_FONT, align="center")


def _blank_page(height: float) -> tuple[Canvas, Area]:
    """A canvas, and the area inside its margins."""
    return Canvas(WIDTH, round(height + 2 * GAP)), Area(MARGIN, GAP, FULL_WIDTH, height)


def _paint_title(canvas: Canvas, scene: Scene, step: int, area: Area) -> Area:
    """Returns what is left of the area."""
    line, rest = split_top(area, TITLE_HEIGHT)
    counter = f"step {step:,} of {scene.last_step:,}" if scene.last_step else ""
    title = TITLE_FONT.cut(scene.title, line.width - PLAIN.width(counter) - COLUMN_GAP)
    canvas.text(line.left, middle(line), title, TITLE_FONT)
    canvas.text(right(line), middle(line), counter, colour=QUIET, align="right")
    return rest


def _paint_run_name(canvas: Canvas, name: str, index: int, area: Area) -> None:
    """With a piece of its curve in the chart."""
    sample, area = split_left(area, CURVE_SAMPLE, GAP)
    ends = [(sample.left, middle(sample)), (right(sample), middle(sample))]
    canvas.line(ends, RUN_COLOURS[index], CURVE_WIDTH, linestyle=RUN_DASHES[index])
    canvas.text(area.left, middle(area), BOLD.cut_middle(name, area.width), BOLD)


def _caption(scene: Scene, captions: Captions, step: int, by_page: bool, closing: bool) -> str:
    caption = captions.by_line[step]
    if by_page:
        caption = captions.by_page.get(step, caption)
    if scene.badges == TIMES and step in captions.on_times:
        caption += f" {captions.on_times[step]}"
    has_ended = step == len(captions.by_line) - 1  # that caption holds the warning already
    if closing and captions.warning and not has_ended:
        caption += f" [{captions.warning}]"
    return caption


def _caption_height(scene: Scene, font: Font, width: float) -> float:
    """Room for the longest caption of any step."""
    lines = 1
    for run in scene.runs:
        captions = run.captions
        steps = product(range(len(captions.by_line)), (False, True))
        texts = [_caption(scene, captions, step, by_page, False) for step, by_page in steps]
        longest = max(texts, key=len)
        text = f"{longest} [{captions.warning}]"
        lines = max(lines, len(font.wrap(text, width * WRAPPING_SLACK, MAX_CAPTION_LINES)))
    if scene.quiz:
        text = f"{say(QUIZ_QUESTION)} {scene.quiz.rules}"
        lines = max(lines, len(font.wrap(text, width, max_lines=len(text))))
    return lines * LINE_HEIGHT
