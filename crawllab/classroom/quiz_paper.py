"""Quizzes on paper: every question, and then every key, each from the top of a page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import networkx as nx

from crawllab.classroom.drawing import bare_stage
from crawllab.classroom.quiz_drawing import quiz_drawing, shows_whole_graph
from crawllab.classroom.quiz_rules import Rules, name_of_priority
from crawllab.pages import Node
from crawllab.trace import Drawing, Trace
from crawllab.view import pictures
from crawllab.view.drawn_graph import SMALL_GRAPH
from crawllab.view.graph_layout.stress import stress_points
from crawllab.view.rows import frontier_row
from crawllab.view.staging import code_of, replayed
from crawllab.view.stills.paper import CODE, HEADING, LABEL, Paper
from crawllab.view.summaries import goal_outcome
from crawllab.view.words import say

GRAPH_HEIGHT = 340  # points
MAX_FRONTIER_LINES = 20  # a longer run's key leaves its frontiers out


def save_sheet(traces: Sequence[Trace], path: Path) -> None:
    questions = [_Question(trace) for trace in traces]
    paper = Paper()
    with pictures.plain_style():
        for number, question in enumerate(questions, start=1):
            question.write_question(paper, number)
        for number, question in enumerate(questions, start=1):
            question.write_key(paper, number)
        pictures.save_pages([page.figure for page in paper.pages], path)


class _Question:
    def __init__(self, trace: Trace) -> None:
        _check_printable(trace)
        self.drawing = quiz_drawing(trace)
        self.trace = replace(trace, drawing=self.drawing)
        drawing = _with_positions(self.drawing, trace.start)
        self.stage = bare_stage(replace(trace, drawing=drawing), "printed", "printed link")
        self.graph, self.diagram = self.stage.graph, self.stage.diagram
        # A weight that has no room in the picture still stands in the adjacency lists.
        if self.diagram.style != "named" or len(self.diagram.links) < len(self.graph.links):
            raise ValueError(
                f"The graph is too large to print with its names and {say('link')}s. "
                "Use shorter names or a smaller graph, or save the quiz as .html."
            )
        labels = dict(zip(self.graph.number, self.diagram.labels, strict=True))
        self.rules = Rules(self.trace, self.drawing.links, labels)

    def write_question(self, paper: Paper, number: int) -> None:
        trace, rules = self.trace, self.rules
        paper.begin(f"Question {number}")
        paper.blank("Name")
        paper.write(f"Question {number}: {trace.method.rstrip(',')}", HEADING)
        paper.gap()
        paper.write(" ".join(rules.sentences("the order of the adjacency lists")))
        if self.drawing.maze:
            paper.write("A cell is named by its row and its column.")
        by_guard = {node for node, refusal in trace.refused.items() if refusal.kind != "depth"}
        if refused := [node for node in self.drawing.links if node in by_guard]:
            paper.write(f"Do not visit these, as a guard refuses them: {rules.names(refused)}.")
        self._paint_graph(paper)
        if trace.kind == "watched":
            for line in code_of(trace).lines:
                paper.write(line, CODE)
        if trace.is_weighted:
            paper.columns("Adjacency lists, with weights", rules.adjacency_lists(with_weights=True))
        elif not rules.order_name:
            paper.columns("Adjacency lists", rules.adjacency_lists())
        if trace.estimates:
            paper.columns("Estimates of the cost to the goal", rules.estimates())

        paper.gap()
        paper.write("Write the nodes in the order of their visits. Boxes may be left over.", LABEL)
        # As many boxes as visits would tell how soon the search stops.
        boxes = max(len(self.drawing.links), len(trace.order))
        paper.boxes(boxes, longest=max(rules.name.values(), key=len))
        if trace.goal is not None:
            paper.gap()
            paper.blank("The path that this search finds")
            paper.blank("Its cost")

    def write_key(self, paper: Paper, number: int) -> None:
        trace, rules = self.trace, self.rules
        paper.begin(f"Key {number}")
        paper.write(f"Key {number}: {trace.method.rstrip(',')}", HEADING)
        paper.gap()
        paper.write(f"Order: {rules.names(trace.order)}", LABEL)
        if trace.path and (arrival := trace.goal_entry):
            paper.write(f"Path: {rules.names(trace.path, ' → ')}", LABEL)
            paper.write(f"Cost: {arrival.cost:.12g}", LABEL)
        elif trace.goal is not None:
            paper.write(goal_outcome(trace), LABEL)
        paper.write(say("The thick links are the search tree."))
        for node, parent in trace.parent.items():
            self.graph.replays[0].link_states[parent, node][0] = "printed tree"
        self._paint_graph(paper)
        if trace.kind == "frontier" and len(trace.order) <= MAX_FRONTIER_LINES:
            paper.write("The frontier after each visit, next to leave first", LABEL)
            for line in self._frontiers():
                paper.write(line)

    def _paint_graph(self, paper: Paper) -> None:
        paper.gap()
        area = paper.take(GRAPH_HEIGHT)
        paper.canvas.picture(self.stage.picture(0), area, 0)

    def _frontiers(self) -> list[str]:
        replay, _ = replayed(self.trace)
        names = list(self.rules.name.values())
        frontier = frontier_row(replay, self.graph)
        lines = []
        for visit in replay.visits:
            entries = [
                f"{names[chip.node]}\xa0({chip.priority})" if chip.priority else names[chip.node]
                for chip in frontier.chips_at(visit.last_step)
            ]
            lines.append(f"After {self.rules.name[visit.node]}: {', '.join(entries) or 'empty'}")
        return lines


def _check_printable(trace: Trace) -> None:
    """On paper, nothing can be shown later: the page must hold all that the answer needs."""
    if trace.cells or not shows_whole_graph(trace):  # of a watched grid, we know only the moves
        raise ValueError(
            "A quiz on paper shows the whole graph, and this run saw only part of it. "
            f"Use a graph of up to {SMALL_GRAPH} nodes, or save the quiz as .html."
        )
    if trace.estimates:
        has_known_priorities = all(node in trace.estimates for node in trace.order)
    else:
        has_known_priorities = trace.frontier == "heap" and bool(name_of_priority(trace))
    has_known_order = trace.frontier in ("queue", "stack") or has_known_priorities
    if trace.kind == "frontier" and not has_known_order:
        raise ValueError(
            "A quiz on paper cannot state the rule of this frontier. Save the quiz as .html, "
            "which shows the frontier at each question."
        )


def _with_positions(drawing: Drawing, start: Node) -> Drawing:
    """The usual layouts would give orders away: rows are breadth-first, and rings depth-first."""
    nodes = sorted(drawing.links, key=str)
    positions: dict[Node, tuple[float, float]] = dict(drawing.positions)
    if not drawing.maze and (len(positions) < len(nodes) or _is_in_levels(drawing, start)):
        lists = [{*map(nodes.index, drawing.links[node])} - {n} for n, node in enumerate(nodes)]
        points = stress_points(nx.from_dict_of_lists(dict(enumerate(lists))), 0)
        positions = {node: (p.real, p.imag) for node, p in zip(nodes, points, strict=True)}
    if drawing.maze and drawing.weights:  # a step and its way back may differ in cost
        drawing = drawing._replace(undirected=False)
    return drawing._replace(positions=positions, maze=None)


def _is_in_levels(drawing: Drawing, start: Node) -> bool:
    """Does each row hold the nodes at one distance from the start?"""
    graph = nx.from_dict_of_lists(dict(drawing.links), create_using=nx.DiGraph)
    distances = nx.single_source_shortest_path_length(graph, start)
    levels = {(distance, drawing.positions[node][1]) for node, distance in distances.items()}
    return len(levels) == len(set(distances.values()))
