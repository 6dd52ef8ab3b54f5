"""Settle how an answer is called and what it gives, before it is judged."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast, get_args

from crawllab.exercises import results, sample_graphs
from crawllab.exercises.mistakes import SIGNATURE, UNKNOWN_STYLE, WRONG_KIND
from crawllab.exercises.properties import Fault, Property
from crawllab.exercises.results import WANTED, Kind, Part
from crawllab.exercises.sample_graphs import Graph, depths, goal_of, renamed, start_of
from crawllab.exercises.searches import Search
from crawllab.exercises.trial import CheckFailed, Contract, Trial
from crawllab.watching import accepts, error_text
from crawllab.watching.styles import NoStyle, Probe, Role, Style, Task, find_style, forms, probe
from crawllab.watching.styles.finding import STYLES

# Its start is not the first by name, and no weight could be taken for a node's number.
_TREE: Graph = {
    "F": {"C": 9, "B": 11},
    "A": {},
    "B": {"E": 13, "D": 10},
    "C": {"A": 8},
    "D": {"G": 12},
    "E": {},
    "G": {},
}
# A wrong call may give one right yes or no by luck.
_YES_AND_NO = sample_graphs.parse_all("A:B B:C C:A", "A", "A:B B:C", "A:C B:D C:B D:A")
_SETTLING_GRAPHS = slice(48, 72, 3)  # among a teacher's, those of five and six nodes
_FIRST_LETTER = ord("\N{LATIN CAPITAL LETTER A WITH MACRON}")  # many letters follow it


class Calling(NamedTuple):
    """How to call one answer, and where to find its result."""

    search: Search
    style: Style
    parts: list[Part]  # empty if its result cannot be judged
    samples: Sequence[Graph] = ()  # a few graphs that tell whether it is called rightly

    @property
    def tests(self) -> dict[Kind, Property]:
        return dict((self.style.takes("goal") and self.search.goal_tests) or self.search.tests)

    @property
    def contract(self) -> Contract:
        """What another answer must do, to be called and read like this one."""
        call = ", ".join(self.style.parameters.values())
        by_place = {part.key: str(part) for part in self.parts if isinstance(part.key, int)}
        in_tuple = [by_place.get(index, "_") for index in range(max([1, *by_place]) + 1)]
        gives = ", ".join(in_tuple if by_place else map(str, self.parts))
        if self.style.is_course_style:
            return Contract(self.search.takes, gives)
        if self.style.outer_state:  # `form` would forbid us to empty that between calls
            return Contract(call, gives)
        return Contract(call, gives, ", ".join(self._working_forms()))

    def _working_forms(self) -> list[str]:
        """Only the worksheet's text says which form is meant, but the master works in that one."""
        working = [self.style.words]
        if self.style.graph_attributes:  # it takes networkx's graph, or one of the teacher's class
            working.append((forms.NODE_OBJECTS.word, self.style.words[1]))
        for form in forms.FORMS:
            for first_number in forms.first_numbers(form):
                style = replace(self.style, form=form, first_number=first_number)
                if self._replace(style=style).is_right_on(self.samples):
                    working.append(style.words)
        shapes, namings = (list(dict.fromkeys(words)) for words in zip(*working, strict=True))
        return shapes if len(namings) == len(forms.NAMINGS) else shapes + namings

    def graph_for(self, graph: Graph) -> Graph:
        """Other styles list no neighbour twice, and may take a name for one letter."""
        search, style = self.search, self.style
        if not search.weighted and any(isinstance(row, dict) for row in graph.values()):
            graph = {node: list(row) for node, row in graph.items()}
        if search.undirected:
            graph = sample_graphs.both_ways(graph)
        if not style.is_course_style and not search.weighted:
            graph = {node: list(dict.fromkeys(links)) for node, links in graph.items()}
        if not style.is_course_style and max(map(len, graph)) > 1:
            graph = renamed(graph, {node: chr(_FIRST_LETTER + i) for i, node in enumerate(graph)})
        if search.reference and not style.takes("start"):
            graph = renamed(graph, dict(zip(graph, sorted(graph), strict=True)))
        return sample_graphs.with_sorted_links(graph) if search.reference else graph

    def is_fair(self, graph: Graph) -> bool:
        """Some walks go on to the nodes that the start does not lead to, and some do not."""
        if self.style.form.layout == "edges" and not self.style.takes("count"):
            rows = self.graph_for(graph)
            linked = {node for node in rows if rows[node]}.union(*rows.values())
            if len(linked) < len(graph):  # a list of edges cannot tell of the others
                return False
        if self.style.form.no_link in sample_graphs.weights_of(graph).values():
            return False
        may_count_from_1 = self.style.first_number == 0 and not self.style.takes("start")
        if may_count_from_1 and start_of(graph) in graph[start_of(graph)]:
            return False  # such code misses a loop at 0, and no other cycle
        has_no_row = self.style.dead_ends_have_no_row and not graph[start_of(graph)]
        if has_no_row and len(graph) > 1 and not self.style.takes("start"):
            return False  # code that begins at the first row cannot begin at this start
        connected = self.search.connected
        # However far a walk goes on, a node that the start does not lead to has no distance.
        gives_distances = {part.kind for part in self.parts} == {"distances"}
        has_one_meaning = gives_distances or not self.style.takes("start")
        if connected == "never" or (connected != "always" and has_one_meaning):
            return True
        return len(depths(self.graph_for(graph))) == len(graph)

    def task(self, graph: Graph) -> Task:
        # By name, so that code which takes the first key for the start does not pass.
        nodes = sorted(graph) if self.style.takes("start") else graph
        links = {node: list(graph[node]) for node in nodes}
        goal = goal_of(graph) if self.style.takes("goal") else None
        return Task(links, start_of(graph), goal, sample_graphs.weights_of(graph))

    def as_known(self, graph: Graph) -> Graph:
        """The graph, with the names by which the answer knows its nodes."""
        return renamed(graph, self.style.names(self.task(graph)))

    def says_impossible(self, attempt: Probe) -> bool:
        may_raise = self.search.may_be_impossible and not self.style.is_course_style
        return may_raise and results.raised_on_purpose(attempt)

    def fault(self, graph: Graph, attempt: Probe) -> Fault | None:
        """The first fault in any part of the result."""
        # Where the distance says that there is no path, nobody looks at the path beside it.
        nothing = [p for p in self.parts if p.kind == "number" and p.read(attempt) is None]
        for part in nothing or self.parts:
            value = None if attempt.call.error else part.read(attempt)
            if value == [] and self.search.may_be_impossible and not self.style.is_course_style:
                value = None
            if fault := self.tests[part.kind](self.as_known(graph), value):
                return fault._replace(sentence=f"{part.told(attempt)}, but {fault.sentence}.")
        return None

    def is_right_on(self, graphs: Sequence[Graph], prefix: str = "") -> bool:
        """A `prefix` makes each name longer."""
        for graph in map(self.graph_for, filter(self.is_fair, graphs)):
            graph = renamed(graph, {node: prefix + node for node in graph})
            attempt = probe(self.style, self.task(graph))
            if not (attempt.ended or self.says_impossible(attempt)) or self.fault(graph, attempt):
                return False
        return bool(self.parts)


def calling_of(trial: Trial, search: Search) -> Calling:
    """If the answer has no style that we know, the check fails without a verdict."""
    call = trial.contract.call
    given = _roles(call or search.takes)
    allowed = _allowed_words(trial.contract.form)
    if call and not accepts(trial.answer, len(given)):
        raise CheckFailed(f"The check cannot call {trial.name}({call}).", SIGNATURE)
    samples = [_TREE]
    if search.reference:  # a teacher's result may have no shape to go by
        samples = search.graphs(trial.rng)[_SETTLING_GRAPHS]

    def with_samples(style: Style) -> Calling:
        calling = calling_in(style, search, trial.contract)
        is_yes_or_no = "bool" in search.tests and Part("order") not in calling.parts
        more = _YES_AND_NO if is_yes_or_no else []
        # On a list of edges no reads are seen, and one order may be right by luck.
        if style.form.layout == "edges" and not search.weighted:
            more = [*more, sample_graphs.BRANCHING_TREE]
        return calling._replace(samples=samples + more)

    def works(attempt: Probe) -> bool:
        trial.require_not_borrowed(attempt.call.modules)
        if not attempt.ended and not search.undirected:  # that trial's links led one way
            return False
        calling = with_samples(attempt.style)
        return not attempt.given.unknown and calling.is_right_on(calling.samples)

    trial.require_not_borrowed()
    # The worksheet's own call needs no adapting, unless its graph may come in several forms.
    is_plain = call in ("", search.takes) and not search.weighted and "graph" not in given
    wanted = list(map(_role, given))
    course = dict(zip(given, wanted, strict=True)) if is_plain and not allowed else {}
    try:
        style = find_style(trial.answer, trial.name, course, works, wanted, bool(call), allowed)
    except NoStyle as unknown:
        raise CheckFailed(unknown.opening, UNKNOWN_STYLE, note=STYLES) from None
    if search.needs_directions and style.fork.get(1):
        message = f"The class of {trial.name} adds each link both ways. Here links lead one way."
        raise CheckFailed(message, UNKNOWN_STYLE)
    calling = with_samples(style)
    error = probe(style, calling.task(_TREE)).call.error if search.weighted and not call else None
    if isinstance(error, LookupError) and style.first_number is not None:
        message = f"{trial.name} raised {error_text(error)}, but it may want another form of graph."
        raise CheckFailed(message, UNKNOWN_STYLE, note=STYLES)
    if trial.contract.gives and not calling.parts:
        message = f"{trial.name} should give this, and does not: {trial.contract.gives}."
        raise CheckFailed(message, WRONG_KIND)
    return calling


def calling_in(style: Style, search: Search, contract: Contract) -> Calling:
    calling = Calling(search, replace(style, is_undirected=search.undirected), [])
    own_kind = next(iter(calling.tests))
    if style.is_course_style and not contract.gives:
        return calling._replace(parts=[Part(own_kind)])
    attempt = probe(calling.style, calling.task(calling.graph_for(_TREE)))
    if own_kind == "bool" and attempt.call.value is None:  # only a yes may show its shape
        attempt = probe(calling.style, calling.task(calling.graph_for(sample_graphs.RING)))
    if contract.gives:
        return calling._replace(parts=_parts_named(contract.gives, calling, attempt))
    parts = results.parts_of(attempt, calling.tests)
    gives_nothing = attempt.call.value in (None, []) and not attempt.call.printed.getvalue().strip()
    may_raise = search.may_be_impossible and "raise " in style.usage.source
    has_objects = style.graph_attributes or style.form is forms.OWN_CLASS
    may_leave_it = any(attempt.given.state.values()) or has_objects
    if not parts and gives_nothing and not may_raise and not may_leave_it:
        parts = [Part(own_kind)]
    return calling._replace(parts=parts)


def _parts_named(gives: str, calling: Calling, attempt: Probe) -> list[Part]:
    """From "order", "printed order" or "distances, parents"."""
    names = [name.strip() for name in gives.split(",")]
    is_tuple = len([name for name in names if " " not in name]) > 1
    parts = []
    for index, name in enumerate(names):
        place, _, word = name.rpartition(" ")
        kind = cast(Kind, word)
        if word != "_" and (kind not in calling.tests or place not in ("", "printed", "left")):
            raise ValueError(f"gives= takes {', '.join(calling.tests)}, and not {name!r}.")
        if place:
            parts += results.parts_of(attempt, [kind], place)
        elif word != "_":
            parts.append(Part(kind, key=index if is_tuple else None))
    return parts if len(parts) == len(names) - names.count("_") else []


def no_verdict(trial: Trial, calling: Calling, what_it_does: str) -> CheckFailed:
    wanted = WANTED[next(iter(calling.tests))]
    message = f"{trial.name} gives no result that can be judged. {what_it_does} Return {wanted}."
    return CheckFailed(message, UNKNOWN_STYLE, note=trial.called_as)


def _allowed_words(form: str) -> set[str]:
    """The words of `form=`. If it has no naming, all are allowed, and so for the shapes."""
    words = {word.strip() for word in form.split(",") if word.strip()}
    if not words:
        return set()
    shapes = {each.word for each in (*forms.FORMS, forms.NODE_OBJECTS)}
    namings = set(forms.NAMINGS.values())
    if not words <= shapes | namings:
        raise ValueError(f"form= takes {', '.join(sorted(shapes | namings))}, and not {form!r}.")
    allowed_shapes = (words & shapes) or shapes
    allowed_namings = (words & namings) or namings
    return allowed_shapes | allowed_namings


def _roles(call: str) -> list[str]:
    return call.replace(",", " ").split()


def _role(name: str) -> Role:
    role = "graph" if name in ("links", "needs") else name
    if role not in get_args(Role):
        raise ValueError(f"call= takes words such as graph, start and goal, and not {name!r}.")
    return cast(Role, role)
