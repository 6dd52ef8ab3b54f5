"""A scene is all that the player and matplotlib need to paint. It is built once."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from crawllab.trace import Trace
from crawllab.trace.model import TraceKind
from crawllab.view import summaries
from crawllab.view.badges import BADGES, VISIT, most_telling, shared_badges
from crawllab.view.captions import Captions, Remark, build_captions
from crawllab.view.cards import build_cards
from crawllab.view.charts import Chart, progress_chart
from crawllab.view.diagram import Diagram
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.folding import FoldedTrace, fold
from crawllab.view.frames import Frames, build_frames
from crawllab.view.labels import printable
from crawllab.view.mazes import Trail, build_trail
from crawllab.view.palette import FOR_PLAYER, LINKS, MAZE_PATH, STATES
from crawllab.view.rooms import code_width
from crawllab.view.rows import ChipRow, Row, build_rows
from crawllab.view.timeline import Timeline
from crawllab.view.visits import Visit, find_visits
from crawllab.view.words import in_code, say

TAB_SIZE = 4
STRUCK_OUT = "visited while it waited"


@dataclass(frozen=True)
class Code:
    lines: Sequence[str]
    running: Sequence[Sequence[int]]  # for each step, the numbers of the lines that ran, from 1
    width: float  # of its panel, in pixels


@dataclass(frozen=True, kw_only=True)
class RunScene:
    """One run's part of a scene."""

    title: str
    result: str  # in a comparison, it follows the title from the frames' route_step
    kind: TraceKind
    visits: Sequence[Visit]
    frames: Frames
    rows: Sequence[Row]
    captions: Captions
    code: Code
    cards: Timeline  # of a Card; empty unless the run was on a site
    progress: Chart | None  # on a site, pages against requests
    trail: Trail | None  # in a maze
    has_own_grid: bool  # what its dark cells mean is the student's to say


@dataclass(frozen=True)
class Alignment:
    """In a comparison, a step of the scene is one visit of each run."""

    run_steps: Sequence[Sequence[int]]  # for each run, its own step at each step of the scene
    first_difference: int | None
    chart: Chart  # real pages on a practice site, else frontier sizes; its steps are the scene's


class Question(NamedTuple):
    opens: int  # the step from which it can be answered
    step: int  # where the player waits for the answer
    answer: int


@dataclass(frozen=True, kw_only=True)
class QuizScript:
    questions: Sequence[Question]
    rules: str  # the start, the order of neighbours, and all else that settles the answers
    prompt: str
    why_wrong: Mapping[str, str]  # for a pick that is "waiting", "visited", "unseen" or "refused"
    digits_pick_chips: bool
    found_only: bool  # a page is not drawn until it is found, as its name would be a hint
    revisits: bool  # the run has no visited set, so a visited page may wait again


@dataclass(frozen=True)
class Legend:
    states: Sequence[str]  # keys of palette.STATES
    links: Sequence[str]  # keys of palette.LINKS
    link_kinds: Sequence[str]  # these take their place while the badges show times
    has_goal: bool
    has_shades: bool  # the ramp from first to last visited stands for the state "visited"
    struck_out: str  # what a struck-out entry of the frontier means; empty if there is none
    note: str  # on what is not drawn


@dataclass(frozen=True, kw_only=True)
class Scene:
    title: str
    diagram: Diagram
    runs: Sequence[RunScene]
    opening_step: int  # where the player opens
    still_step: int  # what a still shows
    last_step: int
    badges: str = VISIT  # the key in BADGES of what the badges show at first
    found_only: bool = False  # it opens with each node hidden until it is found
    alignment: Alignment | None = None
    quiz: QuizScript | None = None

    @property
    def page_steps(self) -> list[int]:
        """Where stepping by page stops."""
        if self.alignment:
            return list(range(self.last_step + 1))
        return sorted({0, *self.runs[0].captions.by_page, self.last_step})

    @property
    def badge_menu(self) -> dict[str, str]:
        """The kinds of badge that suit these runs, each with its name."""
        menu = {kind: BADGES[kind] for kind in offered_badges(self.runs)}
        if not self.diagram.has_badges:
            menu[VISIT] = "visit order"  # only the shades show it, and a node's tip
        return menu

    def with_badges(self, kind: str) -> "Scene":
        if kind not in self.badge_menu:
            choices = ", ".join(map(repr, self.badge_menu))
            raise ValueError(f"Here, badges is one of {choices}, not {kind!r}.")
        return replace(self, badges=kind)

    @property
    def shows_code(self) -> bool:
        """Does the code stand beside the graph at first?"""
        run = self.runs[0]
        shows_card = bool(run.cards) and run.kind != "watched"
        return not (self.diagram.wide or self.quiz or self.alignment or shows_card)

    @property
    def legend(self) -> Legend:
        used = {state for run in self.runs for state in run.frames.states_used}
        if not self.diagram.nodes:
            used.clear()
        frames = [run.frames for run in self.runs]
        links = {change.value for each in frames for link in each.link_states for change in link}
        if grid := self.diagram.grid:
            used -= {each.initial_state for each in frames}  # that is plain floor
            if len(self.diagram.nodes) < grid.rows * grid.columns or not self.runs[0].has_own_grid:
                used.add("shut" if self.runs[0].has_own_grid else "wall")
            used.update(["mud"] if grid.mud else [])
            links.update([MAZE_PATH] if self.last_step else [])
        kinds = {change.value for each in frames for link in each.link_kinds for change in link}
        kinds |= links & {"route"}
        is_shaded = any(shade is not None for each in frames for shade in each.shades)
        return Legend(
            states=[state for state in STATES if state in used],
            links=[link for link in LINKS if link in links and LINKS[link].meaning],
            link_kinds=[link for link in LINKS if link in kinds],
            has_goal=not grid and any(each.goal is not None for each in frames),
            has_shades=is_shaded and "visited" in used,
            struck_out=STRUCK_OUT if any(map(_has_stale_entries, self.runs)) else "",
            note=self.diagram.note,
        )


def build_scene(
    trace: Trace, step: int | None = None, title: str = "", remark: Remark | None = None
) -> Scene:
    """One run alone. Without `step`, the player opens at its start and a still shows its end."""
    from crawllab.view.graph_layout import build_diagram  # it needs NumPy, which is slow to import

    trace = fold(trace)
    graph = DrawnGraph([trace])
    diagram = build_diagram(graph)
    run = build_run_scene(trace, graph, diagram, title=title, remark=remark)
    last_step = len(trace.events)
    return Scene(
        title=run.title,
        diagram=diagram,
        runs=[run],
        opening_step=chosen_step(step, last_step, default=0),
        still_step=chosen_step(step, last_step, default=last_step),
        last_step=last_step,
        found_only=trace.kind == "watched" and not trace.drawing and not graph.is_site,
        badges=most_telling([trace], offered_badges([run])),
    )


def offered_badges(runs: Sequence[RunScene]) -> list[str]:
    return shared_badges([run.frames.other_badges for run in runs])


def build_run_scene(
    trace: FoldedTrace,
    graph: DrawnGraph,
    diagram: Diagram,
    *,
    title: str = "",
    remark: Remark | None = None,
    question_steps: Collection[int] = (),
) -> RunScene:
    """With `question_steps`, whatever would give the next visit away is left out."""
    visits = find_visits(trace, graph.number)
    cards = build_cards(trace.whole, visits)
    return RunScene(
        title=title or summaries.title(trace),
        result=summaries.result(trace.whole),
        kind=trace.kind,
        visits=visits,
        frames=build_frames(trace, graph, diagram, question_steps),
        rows=build_rows(trace, graph, by_arrival=bool(question_steps)),
        captions=build_captions(trace, visits, remark),
        code=_code(trace),
        cards=cards,
        has_own_grid=bool(trace.cells),
        progress=progress_chart(trace, visits, len(trace.events)) if cards else None,
        trail=build_trail(trace, graph, diagram.grid) if diagram.grid else None,
    )


def chosen_step(step: int | None, last_step: int, default: int) -> int:
    """The step that the user asked for. As in a list, -1 is the last."""
    if step is None:
        return default
    try:
        return range(last_step + 1)[step]
    except IndexError:
        raise ValueError(f"There is no step {step}: they go from 0 to {last_step}.") from None


def to_json(scene: Scene) -> str:
    """For the player. A dataclass becomes an object, and a NamedTuple, to save room, an array."""
    fields = {
        **vars(scene),
        "page_steps": scene.page_steps,
        "shows_code": scene.shows_code,
        "badge_menu": scene.badge_menu,
        "legend": scene.legend,
        "palette": FOR_PLAYER,
        "words": {word: say(word) for word in ("page", "Crawler")},
    }
    return json.dumps(fields, default=vars, separators=(",", ":"))


def _has_stale_entries(run: RunScene) -> bool:
    """Is a page ever visited while another entry for it still waits?"""
    rows = [row for row in run.rows if isinstance(row, ChipRow) and row.kind == "frontier"]
    return any(chip.visited < chip.removed for row in rows for chip in row.chips)


def _code(trace: Trace) -> Code:
    is_watched = trace.kind == "watched"
    text = trace.code if is_watched else in_code(trace.code)
    lines = [printable(line) for line in text.expandtabs(TAB_SIZE).splitlines()]
    running = [(*event.before, event.line) for event in trace.events]
    # A student's function stays on its last line, which may be the one that raised an error.
    at_the_end = running[-1] if is_watched and running else trace.last_lines
    return Code(lines, [*running, at_the_end], code_width(trace))
