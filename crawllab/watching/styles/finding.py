"""List the styles that an answer may be written in, and try each on a small tree."""

import inspect
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any, NamedTuple

from crawllab.pages import Node
from crawllab.watching.limited_call import LimitedCall
from crawllab.watching.scraper_calls import uses_http
from crawllab.watching.stubs import stub_of
from crawllab.watching.student_code import accepts, signature, student_frames
from crawllab.watching.styles import builders, forms
from crawllab.watching.styles.nodes import asks_nodes_for_neighbours
from crawllab.watching.styles.places import (
    CONTAINERS,
    MISSING,
    Place,
    has_known_start,
    is_state,
    places_of,
)
from crawllab.watching.styles.roles import Role, roles_of
from crawllab.watching.styles.style import Given, Style, Task
from crawllab.watching.styles.usage import CALLED, INDEXED, Usage
from crawllab.watching.values import error_text, value_text

STYLES = """\
These are the forms that it knows:
    f(start, links)           links(node) gives the neighbours
    f(graph, start)           a dict, a list of lists, a matrix or a networkx graph
    f(graph, start, goal)
    f(graph)
    f(visited, graph, node)   in any order
    f(start)                  with the graph in a global variable
    g.f(start)                a method of an object g that holds the graph
    f(node)                   with its neighbours in node.neighbors or node.children
    f(url)                    in watch, on a practice site, where it fetches for itself"""

_OWN_CALL = "Or make the call yourself, on your own data: cl.watch(lambda: {}(...))"

_TREE = {"A": "CB", "B": "ED", "C": "F", "D": "G", "E": "", "F": "", "G": ""}
_TASK = Task({node: list(links) for node, links in _TREE.items()}, "A", "G")
_ON_THE_WAY_TO_GOAL = {"A", "B", "D"}
_READS_THAT_CONVINCE = 3
_MAX_LINES = 5000
_MAX_PARAMETERS = 7
_MAX_ASSIGNMENTS = 12  # of roles to parameters
_ANY_ROLE: tuple[Role, ...] = ("graph", "start", "goal", "count", "state")
_WEIGHT_NAMES = ("cost", "costs", "weights")
_FIELD_MISSING = re.compile(r"KeyError\('\w\w+'\)")  # row["weight"], which no form of ours has
_PAIR_READ = re.compile(r"(\w+(?:\[\w+\])?)\[[01]\].*\1\[[01]\]")  # edge[0] and edge[1] on a line
_LARGEST_CONSTANT = 2  # as in WHITE, GREY, BLACK = 0, 1, 2
_LARGE = 999  # a number from here on may stand for infinity


class NoStyle(TypeError):
    """We cannot tell how to call the answer. That says nothing of whether it is right."""

    def __init__(self, name: str, reason: str) -> None:
        self.opening = f"{name} fits no style that crawllab knows. {reason}"
        super().__init__(f"{self.opening}\n{STYLES}\n{_OWN_CALL.format(name)}")


class Probe(NamedTuple):
    """A trial call."""

    style: Style
    task: Task
    given: Given
    call: LimitedCall
    reads: list[Any]  # each row once, in the order in which it was first read

    @property
    def ended(self) -> bool:
        return not self.call.error and not self.call.stopped

    @property
    def start(self) -> Any:
        """By the name that the answer knows."""
        return self.style.names(self.task)[self.task.start]

    @property
    def fit(self) -> tuple[bool, bool, bool, int, int]:
        """The higher, the likelier that the answer was called as its author meant."""
        reads = min(len(self.reads), _READS_THAT_CONVINCE)
        lines = self.call.lines if self.call.error else 0
        convinces = reads == _READS_THAT_CONVINCE
        return not self.given.unknown, convinces, not self.call.error, reads, lines

    @property
    def walks_by_name(self) -> bool:
        is_by_name = self.style.first_number is None and not self.given.unknown
        return is_by_name and self.ended and len(self.reads) >= _READS_THAT_CONVINCE

    def ends_like(self, other: "Probe") -> bool:
        """As good a fit with the same error, though perhaps after more or fewer lines."""
        return self.fit[:-1] == other.fit[:-1] and repr(self.call.error) == repr(other.call.error)


def probe(style: Style, task: Task) -> Probe:
    """Call the answer on a small graph, and leave no trace of that."""
    reads: dict[Node, None] = {}

    def links(node: Node) -> list[Node]:
        reads[node] = None
        return list(task.graph[node])

    with style.usage.copied_defaults(), style.prepared(task, links) as given:
        call = LimitedCall(_MAX_LINES).run(given.function)
    if call.stopped == "interrupted":
        raise KeyboardInterrupt
    return Probe(style, task, given, call, list(reads))


def find_style(
    answer: Callable[..., Any],
    name: str,
    course: Mapping[str, Role],
    works: Callable[[Probe], bool],
    wanted: Sequence[Role],
    is_held: bool = False,
    allowed: Collection[str] = (),
) -> Style:
    """The first style that `works`, or else the one that is plainly meant, though it fails.

    `course` has the parameters that the worksheet asks for, if that call needs no adapting.
    `wanted` has the roles that the task gives. If it `is_held`, the answer gets just those.
    `allowed` has the words for each form and naming that may be used, if the task says so.
    """
    usage = Usage(answer)
    parameters = _parameters(answer)
    if (course and is_held) or _is_course_style(answer, parameters, course):
        form = forms.FUNCTION if "links" in course else forms.DICT_OF_LISTS
        return Style(answer, usage, course, form, is_course_style=True)
    if any(parameter.name == "self" for parameter in parameters):
        raise NoStyle(name, f"It needs a `self`. Make an object, such as g, and give g.{name}.")
    if uses_http(answer) and not any("graph" in roles_of(p.name) for p in parameters):
        # A trial call might send requests to some real site.
        raise NoStyle(name, "It seems to fetch pages itself: watch it on cl.site('shop').")
    needs_goal = "goal" in wanted
    held = dict(zip((p.name for p in parameters), wanted, strict=False)) if is_held else None
    tried: list[Probe] = []
    styles = partial(_styles, answer, usage, parameters, needs_goal, held)
    for style in styles():
        if allowed and not all(word in allowed for word in style.words):
            continue
        if allowed and forms.NODE_OBJECTS.word not in allowed:
            style = replace(style, is_form_exact=True)
        # Code that looks rows up by name may be right by luck on a list of pairs of numbers.
        if "edges" in style.form.layout and any(each.walks_by_name for each in tried):
            continue
        # In `f(n, edges)`, only `n` as a count tells of the nodes that have no edge.
        if style.form.layout == "edges" and style.takes("start") and "start" not in wanted:
            continue
        attempt = probe(style, _TASK)
        if attempt.call.stopped == "waiting" or stub_of(attempt.call.error):
            return style  # the same would happen in any other
        if works(attempt):
            return style
        if allowed or not _is_meant_for_edges(style):
            tried.append(attempt)
    best = _best_of(tried) if tried else None
    if best and _is_plainly_meant(best, tried):
        return best.style
    allows_objects = not allowed or forms.OWN_CLASS.word in allowed
    if allows_objects and (on_own_class := next(_on_own_class(styles()), None)):
        return on_own_class
    if not best:
        parts = "the graph, the start and the goal" if needs_goal else "the graph and the start"
        raise NoStyle(name, f"Its parameters do not show where {parts} go.")
    if allowed and is_held:
        return best.style
    raise NoStyle(name, _best_guess(name, best))


def _best_of(tried: list[Probe]) -> Probe:
    """Of the styles that end in the same way, the first is the most usual."""
    best = max(tried, key=lambda attempt: attempt.fit)
    return next(attempt for attempt in tried if attempt.ends_like(best))


def _on_own_class(styles: Iterator[Style]) -> Iterator[Style]:
    """No form of ours has a student's own nodes and edges, but their class may build those.

    A goal could then be an object or its value, and any error could come from our call.
    """
    for style in styles:
        is_usual = style.form is forms.DICT_OF_LISTS and style.first_number is None
        if is_usual and not style.takes("goal") and _builds_one_table(style):
            with suppress(builders.CannotBuild):
                attempt = probe(replace(style, form=forms.OWN_CLASS), _TASK)
                if len(attempt.reads) >= _READS_THAT_CONVINCE and not attempt.call.error:
                    yield attempt.style


def _builds_one_table(style: Style) -> bool:
    """Only the graph's home is replaced. A second table would keep the student's own nodes."""
    tables = {place.name for place, _ in style.places if isinstance(place.own, CONTAINERS)}
    return len(tables & style.usage.names_in_builders()) == len(style.homes) == 1


def _is_meant_for_edges(style: Style) -> bool:
    """Code for a list of edges also gets some way in other forms, and must not be blamed there."""
    source = style.usage.source
    if style.form.no_link is not None:
        return bool(_PAIR_READ.search(source))
    graphs = [name for name, role in style.parameters.items() if role == "graph"]
    reads_ends = any(re.search(rf"\b{name}\[\w+\]\[1\]", source) for name in graphs)
    return reads_ends and "edges" not in style.form.layout


def style_to_watch(answer: Callable[..., Any], name: str, has_goal: bool) -> Style:
    """With no exercise to judge by, a style works if the answer gets through the tree in it."""
    course: dict[str, Role] = {"start": "start", "links": "graph"}
    if has_goal:
        course = {"start": "start", "goal": "goal", "links": "graph"}
    usage = Usage(answer)
    names = [parameter.name for parameter in _parameters(answer)][: len(course)]
    if names and accepts(answer, len(course)) and CALLED in usage.of(names[-1]):
        # It may be a crawler, which must not be tried on anything but the site that it is for.
        return Style(answer, usage, course, is_course_style=True)

    def gets_through(attempt: Probe) -> bool:
        needed = _ON_THE_WAY_TO_GOAL if attempt.style.takes("goal") else _TREE.keys()
        reached = set(attempt.reads) or _nodes_in_result(attempt)
        return attempt.ended and reached >= needed and not attempt.given.unknown

    return find_style(answer, name, course, gets_through, list(course.values()))


def _nodes_in_result(attempt: Probe) -> set[Node]:
    """Code on a list of edges reads no rows, so only its result shows how far it got."""
    text = f"{value_text(attempt.call.value)} {attempt.call.printed.getvalue()}"
    words = re.findall(r"\w+", text)
    return {node for name, node in attempt.given.nodes.items() if str(name) in words}


def _parameters(answer: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        parameters = signature(answer).parameters.values()
    except ValueError:  # some built-ins have no signature
        return []
    return [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def _is_course_style(
    answer: Callable[..., Any], parameters: list[inspect.Parameter], course: Mapping[str, Role]
) -> bool:
    """It has the worksheet's name for the graph, in the worksheet's position, or just *args."""
    if not course or not accepts(answer, len(course)):
        return False
    names = [parameter.name for parameter in parameters[: len(course)]]
    return len(names) < len(course) or names[-1] == list(course)[-1]


def _styles(
    answer: Callable[..., Any],
    usage: Usage,
    parameters: list[inspect.Parameter],
    needs_goal: bool,
    held: dict[str, Role] | None,
) -> Iterator[Style]:
    places = places_of(usage)
    homes = _homes(places, usage)
    assignments = _assignments(parameters, usage, needs_goal, has_home=bool(homes))
    for roles in islice(assignments, _MAX_ASSIGNMENTS) if held is None else [held]:
        graph_names = [name for name, role in roles.items() if role == "graph"]
        has_count = "count" in roles.values()
        for home in [None] if graph_names else homes:
            with_roles = [(place, _role_of(place, home, usage)) for place in places]
            own = home.own if home else None
            for form, first_number in _forms(home.name if home else graph_names[0], own, usage):
                # Only if nodes are numbered does their count tell of those with no edge.
                if first_number is not None or form.layout != "edges" or not has_count:
                    yield Style(answer, usage, roles, form, first_number, with_roles)
    if asks_nodes_for_neighbours(usage):
        assignments = _assignments(parameters, usage, needs_goal, has_home=True)
        for roles in islice(assignments, _MAX_ASSIGNMENTS) if held is None else [held]:
            home = homes[0] if homes and "graph" not in roles.values() else None
            with_roles = [(place, _role_of(place, home, usage)) for place in places]
            style = Style(answer, usage, roles, forms.NODE_OBJECTS, None, with_roles)
            if style.takes("start") or style.takes("graph"):
                yield style


def _assignments(
    parameters: list[inspect.Parameter], usage: Usage, needs_goal: bool, has_home: bool
) -> Iterator[dict[str, Role]]:
    """Each way to give roles to the parameters. One with a default is left alone if it can be."""
    if len(parameters) > _MAX_PARAMETERS:
        return
    options: list[tuple[Role | None, ...]] = []
    for parameter in parameters:
        roles = roles_of(parameter.name)
        if parameter.default is parameter.empty:
            is_table = parameter.name in _WEIGHT_NAMES and INDEXED in usage.of(parameter.name)
            others: tuple[Role, ...] = ("graph", "weights") if is_table else _ANY_ROLE
            options.append(roles or (("state",) if is_state(parameter.name, usage) else others))
        elif roles[:1] in (("graph",), ("start",), ("count",)):
            options.append((roles[0], None))
        else:
            options.append((None, "goal") if needs_goal and "state" not in roles else (None,))
    found = []
    for choice in product(*options):
        single = [role for role in choice if role not in (None, "state")]
        if len(set(single)) < len(single) or not (has_home or "graph" in single):
            continue
        has_goal = "goal" in single
        if (has_goal and "start" in single) or not (has_goal or needs_goal):
            found.append({p.name: role for p, role in zip(parameters, choice, strict=True) if role})
    yield from found


def _homes(places: list[Place], usage: Usage) -> list[Place]:
    """The places that may hold the graph, the likeliest first."""
    homes = []
    for place in places:
        is_named = "graph" in roles_of(place.name)
        if place.own is MISSING:
            # A global that a later cell was to make.
            is_home = is_named and place.is_global and CALLED not in usage.of(place.name)
        elif forms.form_of(place.own):
            is_home = is_named or not usage.is_filled(place.name)
        else:
            is_blank = place.own is None or (isinstance(place.own, dict | list) and not place.own)
            is_home = is_blank and (is_named or not usage.is_filled(place.name))
        if is_home:
            homes.append(place)
    return sorted(homes, key=lambda place: _rank_as_home(roles_of(place.name)))


def _rank_as_home(roles: tuple[Role, ...]) -> tuple[bool, bool]:
    return roles != ("graph",), "state" in roles


def _role_of(place: Place, home: Place | None, usage: Usage) -> Role | None:
    roles = roles_of(place.name)
    own = place.own
    if place is home or (not home and roles == ("graph",) and forms.form_of(own)):
        return "graph"
    if own is MISSING and home and home.own is MISSING and place.is_global:
        # The cell that makes the graph has not run, so neither has the rest of its set-up.
        return next((role for role in roles if role in ("count", "nodes", "state")), None)
    if type(own) is int:
        size = len(home.own) if home and forms.form_of(home.own) else 0
        # A large number that gives no list its length, such as `maxsize`, stands for infinity.
        is_count = "count" in roles and (own < _LARGE or _is_a_length(place.name, usage))
        if is_count or own == size > _LARGEST_CONSTANT:
            return "count"
    if isinstance(own, int | str) and roles in (("start",), ("goal",)):
        return roles[0]
    if isinstance(own, list | set | tuple | range) and "nodes" in roles:
        return "nodes"
    if isinstance(own, CONTAINERS) and is_state(place.name, usage):
        return "state"
    return None


def _is_a_length(name: str, usage: Usage) -> bool:
    """As in `range(n)` or `[0] * n`."""
    return bool(re.search(rf"(range\(|\* )\S*\b{name}\b", usage.source))


def _forms(name: str, own: Any, usage: Usage) -> Iterator[tuple[forms.Form, int | None]]:
    """Each form with each way to name the nodes, the likeliest first."""
    likely = forms.form_of(own)
    if CALLED in usage.of(name):
        likely = forms.FUNCTION
    elif not likely and _looks_like_matrix(name, usage):
        likely = forms.MATRIX
    possible: Sequence[forms.Form] = forms.FORMS
    if isinstance(own, dict | list):  # the student's own graph shows which of the two it is
        possible = tuple(f for f in forms.FORMS if (f.layout == "dict") == isinstance(own, dict))
    for form in sorted(possible, key=lambda form: form is not likely):
        for first_number in forms.first_numbers(form):
            yield form, first_number


def _looks_like_matrix(name: str, usage: Usage) -> bool:
    by_position = rf"enumerate\((self\.)?{name}\[|\b{name}\[\w+\]\[\w+\] (==|!=|>)"
    return "mat" in name.lower() or bool(re.search(by_position, usage.source))


def _is_plainly_meant(best: Probe, tried: list[Probe]) -> bool:
    """Is the failure the code's own, and not a result of our guess?"""
    style, error = best.style, best.call.error
    if not _knows_all_state(style) or style.takes("weights"):
        return type(error) is NameError  # any other may come from the tables that we made
    if isinstance(error, NameError | ArithmeticError):
        return True
    if isinstance(error, AttributeError) and error.name in style.usage.names_in_builders():
        return False  # `add_edge` would have set it
    if error and any(_FIELD_MISSING.fullmatch(repr(other.call.error)) for other in tried):
        return False
    if style.form is forms.NODE_OBJECTS and (error or len(best.reads) <= 1):
        return False  # we only guessed what the student's own node class can do
    if isinstance(error, TypeError | AttributeError) and style.graph_attributes and not best.reads:
        return False  # we only guessed what the student's own graph class can do
    if error and len(best.reads) <= 1:
        # Only an error that comes whatever the graph and the nodes are is surely its own.
        alike = [other.style for other in tried if repr(other.call.error) == repr(error)]
        layouts = {other.form.layout for other in alike}
        rows = {other.form.row for other in alike}
        namings = {other.first_number is None for other in alike}
        return len(layouts) > 1 and len(namings) > 1 and {list, forms.SetRow} <= rows
    if len(best.reads) > 1:
        return True
    if not best.reads and any(other.reads or other.given.unknown for other in tried):
        return False  # it looks rows up, so it was not written for a list of edges
    if any(other.style.takes("start") for other in tried) and not style.takes("start"):
        return False  # as in `if node is None: return []`
    # It got nowhere. Blame it only if its names leave no doubt of what it was to be given.
    knows_home = all("graph" in roles_of(h.name) or forms.form_of(h.own) for h in style.homes)
    starts = [name for name, role in style.parameters.items() if role == "start"]
    doubts = {"count", "goal"} if style.takes("goal") else {"count"}
    if style.takes("depth") or any(doubts.intersection(roles_of(name)) for name in starts):
        return False
    return knows_home and all(map(roles_of, style.parameters))


def _knows_all_state(style: Style) -> bool:
    containers = {name: MISSING for name, role in style.parameters.items() if role == "state"}
    for place, role in style.places:
        if role in (None, "state") and isinstance(place.own, CONTAINERS):
            containers[place.name] = place.own
    return all(has_known_start(name, own, style.usage) for name, own in containers.items())


def _best_guess(name: str, best: Probe) -> str:
    guess = f"This was the best guess, on a small tree. {best.style.describe(name, best.task)}"
    error = best.call.error
    if not error:
        return f"{guess} That did not work, but the guess may be at fault."
    lines = [frame.line for frame in student_frames(error) if frame.line]
    where = f", at `{lines[-1]}`" if lines else ""
    return f"{guess} That gave {error_text(error)}{where}, but the guess may be at fault."
