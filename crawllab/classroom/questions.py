"""A quiz stops before each visit and asks which page comes next."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from crawllab.classroom.quiz_drawing import quiz_drawing, shows_whole_graph
from crawllab.classroom.quiz_rules import Rules, starts_again
from crawllab.runs import Run
from crawllab.trace import Event, Trace
from crawllab.view import Display, Scene, embedding
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.folding import fold
from crawllab.view.graph_layout import MAX_LABELLED, build_diagram
from crawllab.view.labels import label
from crawllab.view.scene import Question, QuizScript, build_run_scene, chosen_step
from crawllab.view.visits import find_visits, is_call
from crawllab.view.words import say

MAX_LISTED = 15  # nodes; a larger graph's adjacency lists would push the picture off the screen
_WHY_STILL_WAITING = {
    "queue": "{pick} is waiting, but a queue serves whichever has waited longest.",
    "stack": "{pick} is waiting, but a stack serves whichever arrived last.",
    "heap": "{pick} waits with priority {priority}. Another is smaller, or wins the tie.",
}
_WHY_WRONG = {
    "waiting": "{pick} has been found, but this crawler takes another page first.",
    "visited": "{pick} has been visited already.",
    "unseen": "{pick} is not in the frontier: no link to it has been followed yet.",
    "refused": "{pick} was turned away.",
}


def quiz(*runs: Run | Iterable[Run]) -> "Quiz | Sheet":
    """Turn a run into a game, or several into a sheet. Saved as a PDF, either is an exam.

    For endless practice: `quiz(cl.dfs(cl.random_graph()))`.
    """
    quizzes: list[Quiz] = []
    for given in runs:
        quizzes += map(_quiz, given if isinstance(given, Iterable) else [given])
    if not quizzes:
        raise ValueError("A quiz needs at least one run.")
    return quizzes[0] if len(quizzes) == 1 else Sheet(quizzes)


def _quiz(run: object) -> "Quiz":
    if not isinstance(run, Run):
        raise TypeError('quiz takes runs, as in quiz(cl.bfs("tree")).')
    if not 2 <= len(run.order) <= MAX_LABELLED:
        raise ValueError(f"A quiz needs a run of 2 to {MAX_LABELLED} visits, not {len(run.order)}.")
    return Quiz(run.trace)


class Quiz(Display):
    endings = (".html", ".pdf", ".png", ".svg")

    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    def scene(self, step: int | None = None) -> Scene:
        trace = fold(self.trace)
        drawing = quiz_drawing(trace)
        found_only = drawing is not trace.drawing
        graph = DrawnGraph([replace(trace, drawing=drawing)], hides_order=True)
        diagram = build_diagram(graph)
        questions = _questions(trace, graph)
        question_steps = {question.step for question in questions}
        run = build_run_scene(trace, graph, diagram, question_steps=question_steps)
        last_step = len(trace.events)
        opening_step = chosen_step(step, last_step, default=questions[0].step)
        return Scene(
            title=f"Quiz: {run.title}",
            diagram=diagram,
            runs=[run],
            opening_step=opening_step,
            still_step=opening_step,
            last_step=last_step,
            found_only=found_only,
            quiz=_script(trace, questions, diagram.labels, found_only, _rules(self.trace, graph)),
        )

    def _without_code(self) -> Self:
        other = copy(self)
        other.trace = self.trace.without_code()
        return other

    def _write(self, path: Path, ending: str, step: int | None) -> None:
        if ending == ".pdf" and step is None:
            Sheet([self])._write(path, ending, step)
        else:
            super()._write(path, ending, step)

    def __repr__(self) -> str:
        return (
            f"A quiz of {len(self.trace.order) - 1} questions: which {say('page')} is visited next?"
        )


class Sheet(Display):
    """Several quizzes: one under another on screen, and numbered on paper."""

    endings = (".html", ".pdf")

    def __init__(self, quizzes: Sequence[Quiz]) -> None:
        self.quizzes = quizzes

    def scene(self, step: int | None = None) -> Scene:
        raise ValueError("A sheet has several players. Pick one, as in sheet.quizzes[0].")

    def _without_code(self) -> Self:
        return type(self)([each._without_code() for each in self.quizzes])

    def _write(self, path: Path, ending: str, step: int | None) -> None:
        from crawllab.classroom.quiz_paper import save_sheet  # matplotlib is slow to import

        if step is not None:
            raise ValueError("A sheet has no steps. Pick one quiz, as in sheet.quizzes[0].")
        if ending == ".pdf":
            save_sheet([each.trace for each in self.quizzes], path)
        else:
            scenes = [each.scene() for each in self.quizzes]
            path.write_text(embedding.page(*scenes), encoding="utf-8")

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        players = [each._repr_mimebundle_().get("text/html", "") for each in self.quizzes]
        return {"text/html": "".join(players), "text/plain": repr(self)}

    def __repr__(self) -> str:
        return f'A sheet of {len(self.quizzes)} quizzes. To print it, use .save("sheet.pdf").'


def _rules(trace: Trace, graph: DrawnGraph) -> str:
    links = {node: page.links for node, page in trace.pages.items()}
    if trace.drawing:
        links = dict(trace.drawing.links)
    unmet = [node for node in links if node not in graph.number]
    unmet += [end for ends in links.values() for end in ends if end not in graph.number]
    names = {node: label(node) for node in [*unmet, trace.goal] if node is not None}
    rules = Rules(trace, links, names | dict(zip(graph.number, graph.labels, strict=True)))
    if trace.drawing and shows_whole_graph(trace) and len(links) <= MAX_LISTED:
        other_order = f"this order: {'; '.join(rules.adjacency_lists())}"
    elif rules.is_backwards:
        other_order = say("the reverse of the order in which each page lists them")
    else:
        other_order = say("the order in which each page lists them")
    sentences = rules.sentences(other_order)
    if trace.estimates and trace.drawing and len(links) <= MAX_LISTED:
        sentences.append(f"The estimates are {'; '.join(rules.estimates())}.")
    return " ".join(sentences)


def _comes_just_before_visit(trace: Trace, event: Event) -> bool:
    is_new_start = event.kind == "push" and event.entry.parent is None
    return is_new_start or event.kind in ("pop", "mark") or is_call(trace, event)


def _questions(trace: Trace, graph: DrawnGraph) -> list[Question]:
    """Each is asked at the last step that does not yet show its answer."""
    questions = []
    for previous, visit in pairwise(find_visits(trace, graph.number)):
        step = visit.step - 1
        while step > previous.last_step and _comes_just_before_visit(trace, trace.events[step]):
            step -= 1
        if trace.kind == "watched":  # any later line may put the answer into a variable
            step = previous.last_step
        questions.append(Question(min(previous.last_step, step), step, visit.node))
    return questions


def _script(
    trace: Trace, questions: list[Question], labels: Sequence[str], found_only: bool, rules: str
) -> QuizScript:
    why_wrong = dict(_WHY_WRONG)
    if trace.frontier in _WHY_STILL_WAITING:
        why_wrong["waiting"] = _WHY_STILL_WAITING[trace.frontier]
    if not trace.has_visited_set:
        why_wrong["visited"] = "{pick} may be visited again, but it is not in the frontier now."
    if trace.kind == "cycles":
        why_wrong["unseen"] = "{pick} is white, but it is not the next link from the path's end."

    if starts_again(trace):
        why_wrong["unseen"] += " A new start comes only when nothing waits, and goes in order."

    # Where pages have numbers for names, a digit must not also mean a position in the row.
    digits_pick_chips = trace.kind == "frontier" and not any(map(str.isdigit, labels))
    if all(len(label) == 1 for label in labels):
        how = "Click it, or type its name."
    elif digits_pick_chips:
        how = "Click it, or type its place in the row (1 to 9)."
    else:
        how = "Click it."
    return QuizScript(
        questions=questions,
        rules=rules,
        prompt=f"{say('Which page is visited next?')} {how}",
        why_wrong={reason: say(sentence) for reason, sentence in why_wrong.items()},
        digits_pick_chips=digits_pick_chips,
        found_only=found_only,
        revisits=not trace.has_visited_set,
    )
