"""Runs side by side. They keep in step by visit, as their lines of code need not match."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import accumulate, zip_longest
from typing import Self
from urllib.parse import urlsplit

from crawllab.runs import Run
from crawllab.trace import Trace, moved
from crawllab.view import Display, Scene, label, printable
from crawllab.view.badges import most_telling
from crawllab.view.captions import Captions
from crawllab.view.charts import Chart, ChartPoint, build_chart
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.folding import fold
from crawllab.view.graph_layout import build_diagram
from crawllab.view.mazes import scores
from crawllab.view.rows import ChipRow
from crawllab.view.scene import (
    Alignment,
    Code,
    RunScene,
    build_run_scene,
    chosen_step,
    offered_badges,
)
from crawllab.view.timeline import at
from crawllab.view.variables import VariableRow


def compare(*runs: Run, titles: Sequence[str] | None = None) -> "Comparison":
    """Show two or three runs on one layout, with one set of controls."""
    if not 2 <= len(runs) <= 3 or not all(isinstance(run, Run) for run in runs):
        raise ValueError("compare takes two or three runs, as in compare(cl.bfs(g), cl.dfs(g)).")
    if titles is not None and len(titles) != len(runs):
        raise ValueError(f"There are {len(runs)} runs but {len(titles)} titles.")
    return Comparison([run.trace for run in runs], titles)


class Comparison(Display):
    def __init__(self, traces: list[Trace], titles: Sequence[str] | None) -> None:
        if len({_graph_or_site(trace) for trace in traces}) > 1:
            raise ValueError("These runs are on different graphs or sites: they share no layout.")
        self.traces = [_at_address_of(traces[0], trace) for trace in traces]
        self.titles = _told_apart([printable(title) for title in titles or map(_title, traces)])

    @property
    def first_difference(self) -> int | None:
        """The first visit, counting from 1, at which the runs are on different pages."""
        orders = [trace.order for trace in self.traces]
        for visit, nodes in enumerate(zip_longest(*orders), 1):
            if len(set(nodes)) > 1:
                return visit
        return None

    def scene(self, step: int | None = None) -> Scene:
        traces = [fold(trace) for trace in self.traces]
        graph = DrawnGraph(traces)
        diagram = build_diagram(graph)
        last_step = max(len(trace.order) for trace in self.traces) + 1
        runs = []
        run_steps = []
        frontier_sizes = []
        for trace, title in zip(traces, self.titles, strict=True):
            run = build_run_scene(trace, graph, diagram, title=title)
            steps = [0, *(visit.last_step for visit in run.visits)]
            while len(steps) <= last_step:  # a shorter run waits at its end
                steps.append(len(trace.events))
            sizes = _frontier_sizes(trace.whole, run, steps)
            if diagram.grid:
                run = _with_scores(run, dict(zip(steps, scores(trace, sizes), strict=False)))
            runs.append(replace(run, captions=run.captions.only_at(steps), code=Code([], [], 0)))
            run_steps.append(steps)
            frontier_sizes.append(sizes)
        chart = _progress_chart(runs) if self.traces[0].real_total else None
        chart = chart or _frontier_chart(frontier_sizes, max(len(run.visits) for run in runs))
        source = printable(self.traces[0].source)
        return Scene(
            title=f"Side by side on {source}" if source else "Side by side",
            diagram=diagram,
            runs=runs,
            opening_step=chosen_step(step, last_step, default=0),
            still_step=chosen_step(step, last_step, default=last_step),
            last_step=last_step,
            badges=most_telling(traces, offered_badges(runs)),
            alignment=Alignment(run_steps, self.first_difference, chart),
        )

    def _without_code(self) -> Self:
        other = copy(self)
        other.traces = [trace.without_code() for trace in self.traces]
        return other

    def __repr__(self) -> str:
        visit = self.first_difference
        names = " against ".join(self.titles)
        if visit is None:
            return f"{names}: the same order."
        orders = [trace.order for trace in self.traces]
        nodes = [label(order[visit - 1]) if visit <= len(order) else "none" for order in orders]
        return f"{names}: they first differ at visit {visit} ({', '.join(nodes)})."


def _with_scores(run: RunScene, score_at: dict[int, str]) -> RunScene:
    """In a maze, a score takes the place of the sentence, and the cells show the frontier."""
    by_line = [score_at.get(step, "") for step in range(len(run.captions.by_line))]
    return replace(run, rows=[], result="", captions=Captions(by_line, {}, "", {}))


def _graph_or_site(trace: Trace) -> object:
    """Something that is equal for runs that can share a layout."""
    if trace.drawing:
        return frozenset((node, frozenset(links)) for node, links in trace.drawing.links.items())
    return trace.source.partition("/")[0]


def _at_address_of(first: Trace, trace: Trace) -> Trace:
    """A practice site has another address each time that it is served."""
    return moved(trace, _origin(trace), _origin(first)) if trace.real_total else trace


def _origin(trace: Trace) -> str:
    url = urlsplit(str(trace.start))
    return f"{url.scheme}://{url.netloc}/"


def _title(trace: Trace) -> str:
    method = trace.method.rstrip(",")
    if trace.heap_key:
        method += f" by {trace.heap_key}"
    return method if trace.has_visited_set else f"{method}, no visited set"


def _told_apart(titles: list[str]) -> list[str]:
    """Equal titles get their run's place in the call."""
    return [
        f"{title} (run {place})" if titles.count(title) > 1 else title
        for place, title in enumerate(titles, 1)
    ]


def _progress_chart(runs: list[RunScene]) -> Chart | None:
    """The runs' own charts as one. Each has a point for the start, each visit and the end."""
    charts = [run.progress for run in runs if run.progress]
    if len(charts) < len(runs):
        return None
    curves = [
        [point._replace(step=step) for step, point in enumerate(chart.curves[0])]
        for chart in charts
    ]
    return build_chart(charts[0].x_label, charts[0].y_label, curves, charts[0].y_max)


def _frontier_chart(sizes_by_run: list[list[int]], most_visits: int) -> Chart:
    """The last step only shows how the runs ended, so it adds no visit."""
    curves = [
        [ChartPoint(step, min(step, most_visits), size) for step, size in enumerate(sizes)]
        for sizes in sizes_by_run
    ]
    return build_chart("visits", "frontier size", curves)


def _frontier_sizes(trace: Trace, run: RunScene, steps: list[int]) -> list[int]:
    """The frontier is a run's first row, if it has rows."""
    if not run.rows or not run.rows[0].shape:
        return _found_but_not_visited(trace, steps)
    frontier = run.rows[0]
    if isinstance(frontier, VariableRow):
        values = [at(frontier.values, step) for step in steps]
        return [value.size if value and value.kind else 0 for value in values]
    return _chip_counts(frontier, steps)


def _chip_counts(row: ChipRow, steps: list[int]) -> list[int]:
    growth = Counter(chip.added for chip in row.chips)
    growth.subtract(chip.removed for chip in row.chips)
    counts = list(accumulate(growth[step] for step in range(max(steps) + 1)))
    return [counts[step] + at(row.unlisted, step, 0) for step in steps]


def _found_but_not_visited(trace: Trace, steps: list[int]) -> list[int]:
    """This is all that a server's log tells of the frontier. Each of its steps is a visit."""
    found = {trace.start}
    visited = set()
    sizes = []
    for node in trace.order:
        visited.add(node)
        found.update([node, *trace.pages[node].links])
        sizes.append(len(found) - len(visited))
    if not sizes:
        return [0] * len(steps)
    return [sizes[min(step, len(sizes) - 1)] for step in steps]
