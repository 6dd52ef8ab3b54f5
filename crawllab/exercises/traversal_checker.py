"""Judge a function that traverses a graph: find a failure, shrink it, name it and record it."""

import itertools
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from types import FrameType
from typing import Any, NamedTuple

from crawllab.exercises import sample_graphs
from crawllab.exercises.calling import calling_in, calling_of, no_verdict
from crawllab.exercises.code_facts import Code
from crawllab.exercises.mistakes import SHARED_VISITED, UNKNOWN_STYLE, USES_REFERENCE, Mistake
from crawllab.exercises.properties import Fault, as_list
from crawllab.exercises.results import Part, is_node
from crawllab.exercises.sample_graphs import (
    BRANCHING_TREE,
    CHAIN,
    DIAMOND,
    RING,
    Graph,
    goal_of,
    renamed,
    start_of,
)
from crawllab.exercises.searches import Search
from crawllab.exercises.trial import CheckFailed, Contract, Exercise, Trial, brief, outcome
from crawllab.runs.sources import GraphSource
from crawllab.trace import Drawing
from crawllab.watching import LimitedCall, Recording, record_traversal
from crawllab.watching.styles import Probe, probe
from crawllab.watching.styles.builders import CannotBuild
from crawllab.watching.styles.finding import STYLES
from crawllab.watching.styles.roles import roles_of

_FETCHES_LISTED = 6
_ROUNDS_RECORDED = 3  # of a traversal that goes round and round
_GRAPHS_WATCHED = 40  # to see the visits costs more than to call
_GRAPHS_RENAMED = 4  # of those with a cycle, and of those without
_UNUSED_LETTERS = itertools.cycle(range(0x4E00, 0x9FFF))  # Chinese has enough of them
_HOLDS_OTHER_PAGES = "Its result holds pages of other graphs."
_MARK_THE_START = "It is right if its caller marks the start first. Check a function that does."


class Attempt(NamedTuple):
    """What an answer did on one graph, in our names for the nodes."""

    graph: Graph
    value: Any  # the first part of its result
    fetched: list[str]
    call: LimitedCall
    unknown_pages: list[Any]  # what it gave to `links` that is not a page
    result_fault: Fault | None

    @property
    def is_endless(self) -> bool:
        stopped = self.call.stopped in ("lines", "pages", "memory")
        return stopped or isinstance(self.call.error, RecursionError)


def search_exercise(name: str, search: Search) -> Exercise:
    def judge(trial: Trial) -> str:
        try:
            return TraversalChecker(trial, search).judge()
        except CannotBuild as error:
            raise CheckFailed(f"{trial.name} cannot be judged. {error}", UNKNOWN_STYLE) from None

    return Exercise(name, search.takes, judge, any_style=True)


class TraversalChecker:
    """Tries one answer on many graphs."""

    def __init__(self, trial: Trial, search: Search) -> None:
        self.trial = trial
        self.search = search
        self.calling = calling_of(trial, search)
        self.style = self.calling.style
        self.takes_goal = self.style.takes("goal")
        self.requirement = next(iter(self.calling.tests.values()))
        self.graphs = list(filter(self._is_fair, search.graphs(trial.rng)))
        self.trees = [graph for graph in self.graphs if _is_small_tree(graph)]
        self.forbids_refetch = False
        self.watches_visits = False
        self.slow_size = 0  # of a graph on which it had to be stopped
        self._attempts: dict[str, Attempt] = {}
        trial.called_as = self._called_as(CHAIN)

    def judge(self) -> str:
        """Raise CheckFailed at the first fault. A right answer may get some tips."""
        if self.trial.contract.form:
            self._require_it_to_reset_its_globals()
        self._require_independent_calls()
        kinds = [part.kind for part in self.calling.parts]
        if self.style.is_course_style and kinds == ["order"]:
            # Some methods ask for links out of turn or more than once, which is only wasteful.
            # But if its fetches are its visits, a second fetch is a visit that its result hides.
            tree = self.attempt(BRANCHING_TREE)
            self.forbids_refetch = tree.fetched == as_list(tree.value)
        self.watches_visits = kinds == ["set"]  # any search finds the same set
        self._try_graphs()
        if self.search.visits and self.search.weighted:  # costs can also be mended afterwards
            self.watches_visits = True
            self._try_graphs()
        if not kinds:
            call = self.attempt(CHAIN).call
            prints = ", and the check cannot read what it prints" if call.printed.getvalue() else ""
            raise no_verdict(self.trial, self.calling, f"It returns {brief(call.value)}{prints}.")
        if not self.trial.contract.call:
            self.trial.contract = self.calling.contract
        return " ".join(f"Tip: {tip}" for tip in self._tips())

    def _try_graphs(self) -> None:
        for graph in self.graphs[: _GRAPHS_WATCHED if self.watches_visits else None]:
            attempt = self.attempt(graph)
            is_large = len(graph) >= sample_graphs.SMALL_SIZE and not self.search.reference
            if is_large and attempt.call.stopped == "lines":
                # It has ended on the course's small graphs of every shape, so it is only slow.
                self.slow_size = len(graph)
                return
            if fault := self.fault(attempt):
                self._require_no_look_alike(attempt)
                mistake = self.search.diagnose(self, attempt, fault)
                raise self._failure(*self._shrink(attempt, fault), mistake)

    def attempt(self, graph: Graph) -> Attempt:
        graph = self.calling.graph_for(graph)
        # Room for a slow but right method, such as a new search from every page.
        size = len(graph) + sample_graphs.link_count(graph)
        lines_per_fetch = 3000 + 100 * size**2
        max_fetches = 30 + 2 * size**2
        call = LimitedCall(lines_per_fetch)
        fetched: list[str] = []
        unknown_pages: list[Any] = []

        def links(node: Any) -> list[str]:
            if not isinstance(node, str) or node not in graph:
                unknown_pages.append(node)
                raise LookupError(f"links() was given {brief(node)}, which is not a page")
            call.stop_if_over()
            if len(fetched) > max_fetches:
                call.stop("pages")
            fetched.append(node)
            call.allow_lines(lines_per_fetch)
            return list(graph[node])

        call.progress = lambda: len(fetched)
        task = self.calling.task(graph)
        with self.style.prepared(task, links) as given:
            self._run(call, given.function)
        first_reads = list(dict.fromkeys(fetched))
        observed = Probe(self.style, task, given, call, first_reads)
        has_ended = observed.ended or self.calling.says_impossible(observed)
        fault = self.calling.fault(graph, observed) if has_ended else None
        value = None
        if observed.ended and self.calling.parts:
            value = _in_our_names(self.calling.parts[0], observed)
        elif has_ended:
            call.error = None
        unknown_pages += given.unknown
        attempt = Attempt(graph, value, fetched, call, unknown_pages, fault)
        if self.style.rereads_are_visits or attempt.is_endless:
            return attempt
        return attempt._replace(fetched=first_reads)

    def _run(self, call: LimitedCall, function: Any) -> None:
        codes_run = set()

        def observe(frame: FrameType, event: str, arg: Any) -> None:
            codes_run.add(id(frame.f_code))

        if reference := getattr(self.search.reference, "__code__", None):
            call.observer = observe
        self.trial.require_real_attempt(call.run(function))
        if id(reference) in codes_run:
            raise CheckFailed(f"{self.trial.name} hands the work to the check.", USES_REFERENCE)

    def fault(self, attempt: Attempt) -> Fault | None:
        if attempt.is_endless:
            return _endless_fault(attempt, self._names(attempt.graph))
        if attempt.call.error or attempt.call.stopped:
            return Fault("crash", f"It {outcome(attempt.call)}.")
        if attempt.result_fault:
            return attempt.result_fault
        if self.watches_visits:
            return self._fault_in_visits(attempt)
        if self.forbids_refetch and (visits := until_repeat(attempt.fetched)):
            sentence = f"The result is right, but it fetches {visits[-1]} twice: once should do."
            return Fault("refetch", sentence, visits)
        return None

    def _fault_in_visits(self, attempt: Attempt) -> Fault | None:
        names = self._names(attempt.graph)
        order = list(dict.fromkeys(self.record(attempt.graph).trace.order))
        if not self.search.weighted and len(order) < len(sample_graphs.depths(attempt.graph)) > 1:
            raise no_verdict(self.trial, self.calling, "Its set does not show how it searched.")
        assert self.search.visits
        known = self.calling.as_known(attempt.graph)
        fault = order and self.search.visits(known, order)
        reads = [names[node] for node in attempt.fetched]
        if not order and len(reads) > 1 and self.search.visits(known, reads):
            message = f"{self.trial.name} is not seen to take the cheapest node from a frontier."
            raise CheckFailed(message, UNKNOWN_STYLE, note=self.trial.called_as)
        if not fault or (reads and not self.search.visits(known, reads)):
            return None  # one of the two ways to see its visits may be misled
        return fault._replace(sentence=f"It visits {brief(order)}, but {fault.sentence}.")

    @cached_property
    def tree_attempts(self) -> list[Attempt]:
        return [self.attempt(graph) for graph in self.trees]

    def attempt_once(self, graph: Graph) -> Attempt:
        """A diagnosis asks about the same graphs many times."""
        if repr(graph) not in self._attempts:
            self._attempts[repr(graph)] = self.attempt(graph)
        return self._attempts[repr(graph)]

    def fault_on(self, graph: Graph) -> Fault | None:
        return self.fault(self.attempt_once(graph)) if self.calling.is_fair(graph) else None

    def record(self, graph: Graph, max_pages: int | None = None) -> Recording:
        """With the names by which the answer knows the nodes, as the message has them."""
        graph = self.calling.as_known(self.calling.graph_for(graph))
        task = self.calling.task(graph)
        links = {node: tuple(row) for node, row in task.graph.items()}
        weights = graph if sample_graphs.weights_of(graph) else None
        drawing = Drawing(links, {}, undirected=self.search.undirected, weights=weights)
        source = GraphSource("", drawing, start_of(graph))
        return record_traversal(self.style, self.trial.name, source, max_pages, task.goal)

    @cached_property
    def code(self) -> Code:
        """The answer's functions that run on a small tree."""
        return Code(self.record(sample_graphs.BRANCHING_TREE).recorder.functions())

    def function_for(self, graph: Graph) -> Any:
        """The answer, as a function of (start, links)."""
        if self.takes_goal:
            return lambda start, links: self.trial.answer(start, goal_of(graph), links)
        return self.trial.answer

    def _names(self, graph: Graph) -> dict[str, Any]:
        return self.style.names(self.calling.task(graph))

    def _called_as(self, graph: Graph) -> str:
        """A message speaks of the nodes as the answer knows them."""
        known = self.calling.as_known(self.calling.graph_for(graph))
        return self.style.describe(self.trial.name, self.calling.task(known))

    def _is_fair(self, graph: Graph) -> bool:
        """Code for numbered nodes often has lists of a fixed size, and a printout may round."""
        has_fractions = any(weight % 1 for weight in sample_graphs.weights_of(graph).values())
        if has_fractions and any(part.place == "printed" for part in self.calling.parts):
            return False
        has_room = self.style.first_number is None or len(graph) < sample_graphs.LARGE_SIZE
        return has_room and self.calling.is_fair(graph)

    def _require_no_look_alike(self, attempt: Attempt) -> None:
        """With no worksheet to hold it to, code that is right for another task gets no verdict."""
        if self.style.is_course_style or any(self.trial.contract):
            return
        starts = [name for name, role in self.style.parameters.items() if role == "start"]
        is_sort = "start" not in self.search.takes
        has_odd_start = is_sort and not all(map(roles_of, starts))
        has_odd_goal = self.takes_goal and (is_sort or "bool" in self.search.tests)
        if has_odd_start or has_odd_goal:  # a wrong guess
            message = f"{self.trial.name} has a parameter that the check cannot fill."
            raise CheckFailed(message, UNKNOWN_STYLE, note=STYLES)
        call = attempt.call
        if isinstance(call.value, str) and attempt.value is None:
            raise no_verdict(self.trial, self.calling, f"It returns {brief(call.value)}.")
        is_returned = {part.place for part in self.calling.parts} == {"returned"}
        prints = call.printed.getvalue() and not call.error
        if is_returned and prints and not self.code.returns_a_value():
            raise no_verdict(self.trial, self.calling, "It prints, and returns None.")
        layout = self.style.form.layout
        tasks = [each for each in self.search.look_alikes if layout in (each.layouts or [layout])]
        others = [(self.style, self.search._replace(**each.changes), each.advice) for each in tasks]
        if self.style.is_given_visited:
            marked = replace(self.style, marks_start=True, kept={})
            others.append((marked, self.search, _MARK_THE_START))
        for style, search, advice in others:
            graphs = filter(self._is_fair, search.graphs(self.trial.rng))
            small = [graph for graph in graphs if len(graph) < sample_graphs.SMALL_SIZE]
            if calling_in(style, search, Contract()).is_right_on(small):
                message = f"{self.trial.name} seems to be for another task. {advice}"
                raise CheckFailed(message, UNKNOWN_STYLE, note=self.trial.called_as)

    def _tips(self) -> Iterator[str]:
        if self.slow_size:
            yield f"It is so slow that the check stopped it on a graph of {self.slow_size} nodes."
        if not self.style.is_course_style and self.style.first_number is None:
            yield from self._tips_on_names()
        if self.search.reference:
            return
        for name in self.code.lists_searched()[:1]:
            yield f"`in {name}` searches a list item by item; a set answers at once."
        if self.code.mentions(r"\.pop\(0\)"):
            yield "`pop(0)` shifts a whole list along; a deque has `popleft()`."
        if until_repeat(self.attempt(DIAMOND).fetched):
            yield "It asks for a page's links more than once; on a site, each time is a request."

    def _tips_on_names(self) -> Iterator[str]:
        """The check names nodes with one letter, as many textbooks do. Other names show more."""
        rings = [graph for graph in self.graphs if sample_graphs.is_cyclic(graph)][:_GRAPHS_RENAMED]
        graphs = self.graphs[:_GRAPHS_RENAMED] + rings
        if self.calling.is_right_on(graphs) and not self.calling.is_right_on(graphs, prefix="N"):
            yield 'It goes wrong with a name such as "home". `set(start)` would split that.'
        from_0, from_1 = (
            self.calling._replace(style=replace(self.style, first_number=first)).is_right_on(graphs)
            for first in (0, 1)
        )
        if from_1 and not from_0:
            yield "It goes wrong when a node is called 0. In `if node:`, 0 counts as false."

    def _require_it_to_reset_its_globals(self) -> None:
        """A script resets its globals before each call. A worksheet's caller does not."""
        style = self.style
        if not any(place.is_global for place, _ in style.places):
            return
        tables = [place.name for place in style.outer_state if place.is_global]
        graphs = list(filter(self.calling.is_fair, self.calling.samples))
        for graph in graphs:
            first = probe(style, self.calling.task(self.calling.graph_for(graph))).given
            # A table has the size of its graph, and a counter may point into it.
            flags = {name: each for name, each in first.globals.items() if type(each) is bool}
            same_graph = first.globals | {name: first.state[name] for name in tables}
            for other in graphs:
                self.style = replace(style, kept=same_graph if other is graph else flags)
                if not self.style.kept:
                    continue
                second = self.attempt(other)
                if (fault := self.fault(second)) and self.calling.is_right_on([other]):
                    raise self._shared_state_failure(second, fault)
        self.style = style

    def _require_independent_calls(self) -> None:
        """Fail an answer whose result depends on earlier calls: that spoils all other evidence."""
        outer = [place.name for place in self.style.outer_state]
        if outer:
            state = probe(self.style, self.calling.task(self.calling.graph_for(CHAIN))).given.state
            if not any(state[name] for name in outer):
                # It tidies up after itself, so nobody would reset these between calls.
                self.style = replace(self.style, kept={name: state[name] for name in outer})
        others = sample_graphs.parse_all("A:B", "A:C C:B")
        ring = RING if any(map(sample_graphs.is_cyclic, self.graphs)) else CHAIN
        pairs = [(CHAIN, second) for second in (CHAIN, ring, *others)]
        for first, second in [*pairs, (ring, CHAIN)]:
            alone = self.attempt(renamed(second, _unused_names()))
            names = _unused_names()
            self.attempt(renamed(first, names))
            after_first = self.attempt(renamed(second, names))
            texts = set(strings_in(after_first.call.value)) - after_first.graph.keys()
            if texts & {*names.values(), *alone.graph}:
                stale = Fault("unknown page", _HOLDS_OTHER_PAGES)
                raise self._shared_state_failure(self.attempt(second), stale)
            fault = self.fault(after_first)
            if fault and _summary(after_first) != _summary(alone):
                # Once more, under names that read well.
                self.attempt(first)
                readable = self.attempt(second)
                readable_fault = self.fault(readable)
                if readable_fault:
                    raise self._shared_state_failure(readable, readable_fault)
                raise self._shared_state_failure(after_first, fault)

    def _shared_state_failure(self, attempt: Attempt, fault: Fault) -> CheckFailed:
        symptom = fault.sentence
        if not all(map(str.isascii, strings_in(attempt.value))):
            symptom = _HOLDS_OTHER_PAGES  # the student never saw these
        sentence = f"It remembers earlier calls, so call it twice to see this. {symptom}"
        return self._failure(attempt, fault._replace(sentence=sentence), SHARED_VISITED)

    def _shrink(self, attempt: Attempt, fault: Fault) -> tuple[Attempt, Fault]:
        """The same kind of fault on as small a graph as we can find."""
        smallest = attempt, fault

        def fails_alike(graph: Graph) -> bool:
            nonlocal smallest
            if not self.calling.is_fair(graph):
                return False
            other = self.attempt(graph)
            other_fault = self.fault(other)
            if not other_fault or other_fault.kind != fault.kind:
                return False
            if fault.kind == "crash" and type(other.call.error) is not type(attempt.call.error):
                return False
            smallest = other, other_fault
            return True

        sample_graphs.shrink(attempt.graph, fails_alike)
        return smallest

    def _failure(self, attempt: Attempt, fault: Fault, mistake: Mistake | None) -> CheckFailed:
        max_pages = None
        if fault.kind == "endless" and fault.visits:
            max_pages = _ROUNDS_RECORDED * (len(attempt.graph) + 1)
        recording = self.record(attempt.graph, max_pages)
        step = _first_wrong_step(recording, attempt, fault)
        picture = self.trial.counterexample(recording.trace, fault.sentence, mistake, step)
        known = self.calling.as_known(attempt.graph)
        where = sample_graphs.describe(known, self.search.undirected)
        if self.takes_goal:
            where += f", when the goal is {goal_of(known)}"
        self.trial.called_as = self._called_as(attempt.graph)
        message = f"{self.trial.name} goes wrong on {where}. {fault.sentence}"
        return CheckFailed(message, mistake, picture, note=self.trial.called_as)


def until_repeat(nodes: list[str]) -> list[str]:
    """The nodes up to the first that has come before; empty if none has."""
    seen = set()
    for i, node in enumerate(nodes):
        if node in seen:
            return nodes[: i + 1]
        seen.add(node)
    return []


def strings_in(value: Any, levels: int = 3) -> Iterator[str]:
    """The strings in a result, down to a few levels of nesting."""
    if isinstance(value, str):
        yield value
    elif levels > 0 and isinstance(value, list | tuple | deque | set | frozenset | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from strings_in(item, levels - 1)


def _is_small_tree(graph: Graph) -> bool:
    is_whole = len(sample_graphs.depths(graph)) == len(graph) < sample_graphs.SMALL_SIZE
    return is_whole and sample_graphs.is_tree(graph)


def _in_our_names(part: Part, observed: Probe) -> Any:
    nodes = observed.given.nodes

    def named(item: Any) -> Any:
        if isinstance(item, list):
            return list(map(named, item))
        return nodes[item] if is_node(item, nodes) else item

    value = part.read(observed)
    if part.kind == "distances" and isinstance(value, dict):
        return {named(node): distance for node, distance in value.items()}
    if part.kind in ("set", "parents", "paths"):
        return observed.reads  # a diagnosis compares orders
    if part.kind == "path" and value == []:
        return None
    return named(value) if isinstance(value, list) else value


def _endless_fault(attempt: Attempt, names: dict[str, Any]) -> Fault:
    if len(attempt.fetched) <= 2 * len(attempt.graph):
        return Fault("endless", "It runs on and on, and was stopped.")
    fetched = [names[node] for node in attempt.fetched]
    first_fetches = ", ".join(map(str, fetched[:_FETCHES_LISTED]))
    sentence = f"It goes round and round: it reads the links of {first_fetches} and so on."
    return Fault("endless", sentence, until_repeat(fetched))


def _first_wrong_step(recording: Recording, attempt: Attempt, fault: Fault) -> int | None:
    trace = recording.trace
    order = trace.order
    visit_steps = [i for i, event in enumerate(trace.events) if event.kind == "visit"]
    if fault.visits and order[: len(fault.visits)] == fault.visits:
        return visit_steps[len(fault.visits) - 1]
    if fault.node in order:
        return visit_steps[order.index(fault.node)]
    if attempt.value is True:  # where a cycle was first claimed
        ends = [call.span.end - 1 for call in recording.recorder.calls if call.result is True]
        return recording.event_of.get(min(ends, default=-1))
    return None


def _unused_names() -> dict[str, str]:
    """Names for A, B and C that no earlier call of the answer has seen."""
    return {letter: chr(next(_UNUSED_LETTERS)) for letter in "ABC"}


def _summary(attempt: Attempt) -> object:
    """What came of an attempt, apart from the names of the pages."""
    result = None
    if hasattr(attempt.value, "__len__"):
        result = len(attempt.value)
    elif isinstance(attempt.value, int):
        result = attempt.value
    return result, type(attempt.call.error), attempt.is_endless
