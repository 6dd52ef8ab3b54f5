"""A quiz stops before each visit and asks which page comes next."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from crawllab.classroom.quiz_drawing import quiz_drawing, shows_whole_graph
from crawllab.classroom.quiz_rules import Rules, starts_again
from crawllab.runs import Run
from crawllab.trace import Event, Trace
from crawllab.view import Display, Scene, embedding
from crawllab.view.captions import Captions
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.graph_layout import MAX_LABELLED
from crawllab.view.labels import label
from crawllab.view.replay import Replay
from crawllab.view.scene import Question, QuizScript
from crawllab.view.staging import Stage, replayed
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
    "refused": "{pick} was turned away.",
    "lost": "{pick} was turned away.",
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
        replay, captions = replayed(self.trace)
        drawing = quiz_drawing(replay.trace)
        stage = Stage([replay], drawing)
        questions = _questions(replay, stage.graph, captions)
        run = stage.run(0, captions, {question.step for question in questions})
        return stage.scene(
            [run],
            questions[0].step if step is None else step,
            title=f"Quiz: {run.title}",
            found_only=drawing is not self.trace.drawing,
            quiz=_script(self.trace, questions, stage.graph),
        )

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
    # Only our own frontier is sure to show the order. Without it, the lists are worth more room.
    most_listed = MAX_LISTED if trace.kind == "frontier" else 2 * MAX_LISTED
    if trace.drawing and shows_whole_graph(trace) and len(links) <= most_listed:
        other_order = f"this order: {'; '.join(rules.adjacency_lists())}"
    elif rules.is_backwards:
        other_order = say("the reverse of the order in which each page lists them")
    else:
        other_order = say("the order in which each page lists them")
    sentences = rules.sentences(other_order)
    if trace.estimates and trace.drawing and len(links) <= MAX_LISTED:
        sentences.append(f"The estimates are {'; '.join(rules.estimates())}.")
    return " ".join(sentences)


def _questions(replay: Replay, graph: DrawnGraph, captions: Captions) -> list[Question]:
    """Each is asked at the last step that does not yet show its answer."""
    trace = replay.trace

    def shows_answer(event: Event) -> bool:
        is_new_start = event.kind == "push" and event.entry.parent is None
        is_watched = trace.kind == "watched"  # any line may put the answer into a variable
        return is_watched or is_new_start or event.kind in ("pop", "mark") or trace.is_call(event)

    questions = []
    for previous, visit in pairwise(replay.visits):
        step = visit.step - 1
        while step > previous.last_step and shows_answer(trace.events[step]):
            step -= 1
        told = captions.by_page[visit.last_step]
        questions.append(Question(previous.last_step, step, graph.number[visit.node], told))
    return questions


def _script(trace: Trace, questions: list[Question], graph: DrawnGraph) -> QuizScript:
    labels = graph.labels
    why_wrong = dict(_WHY_WRONG)
    if trace.kind != "watched" and trace.frontier in _WHY_STILL_WAITING:
        why_wrong["waiting"] = _WHY_STILL_WAITING[trace.frontier]
    if not trace.has_visited_set:
        why_wrong["visited"] = "{pick} may be visited again, but it is not in the frontier now."
    unseen = "{pick} is not in the frontier: no link to it has been followed yet."
    if trace.kind == "cycles":
        unseen = "{pick} is white, but the search comes to another page first."
    if starts_again(trace):
        unseen += " A new start comes only when nothing waits, and goes in order."
    why_wrong |= dict.fromkeys(["unseen", "white", "floor", "muddy floor"], unseen)

    # Where pages have numbers for names, a digit must not also mean a position in the row.
    digits_pick_chips = trace.kind == "frontier" and not any(map(str.isdigit, labels))
    if all(len(label) == 1 for label in labels):
        how = "Click it, or type its name."
    elif digits_pick_chips:
        how = "Click it, or type its position in the frontier: 1 for the first."
    else:
        how = "Click it."
    return QuizScript(
        questions=questions,
        rules=_rules(trace, graph),
        prompt=f"{say('Which page is visited next?')} {how}",
        why_wrong={reason: say(sentence) for reason, sentence in why_wrong.items()},
        digits_pick_chips=digits_pick_chips,
        revisits=not trace.has_visited_set,
    )
