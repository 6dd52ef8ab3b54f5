"""One way to call an answer, and a call that is made ready in that way."""

import copy
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from types import FunctionType, SimpleNamespace
from typing import Any, NamedTuple

from crawllab.pages import Node
from crawllab.watching.student_code import signature
from crawllab.watching.styles import builders, forms
from crawllab.watching.styles.forms import Form, Row
from crawllab.watching.styles.nodes import node_objects
from crawllab.watching.styles.places import MISSING, Place, fresh_state, mark, restored
from crawllab.watching.styles.roles import Role, is_visited_name, roles_of
from crawllab.watching.styles.usage import CALLED, INDEXED, Usage
from crawllab.watching.values import value_text

Links = Callable[[Any], Sequence[Node]]
_NUMBERS_EXPLAINED = 3


class Task(NamedTuple):
    """What a traversal is to work on."""

    graph: Mapping[Any, Sequence[Any]]  # empty for a site
    start: Node
    goal: Node | None = None
    weights: Mapping[tuple[Node, Node], float] = {}  # a link that is not here weighs 1
    unlisted: frozenset[Node] = frozenset()  # the nodes that the student's own dict has no row for


class Given(NamedTuple):
    """A call that is ready to run."""

    function: Callable[[], Any]
    nodes: dict[Any, Node]  # our name for each node, by the name that the answer knows
    state: dict[str, Any]  # the containers that the answer may fill, by name
    unknown: list[Any]  # the rows that it asked for and that do not exist
    globals: dict[str, Any]  # what the call left in its other globals, such as `found`


@dataclass(frozen=True)
class Style:
    answer: Callable[..., Any]
    usage: Usage
    parameters: Mapping[str, Role]  # those that we give, in order
    form: Form = forms.FUNCTION
    first_number: int | None = None  # None if nodes keep their names
    places: Sequence[tuple[Place, Role | None]] = field(default=())
    is_course_style: bool = False  # just as the worksheet asks, so nothing is adapted
    is_form_exact: bool = False  # the task allows no objects, so we put none round the graph
    is_undirected: bool = False
    marks_start: bool = False  # the caller puts the start into `visited` before the call
    kept: Mapping[str, Any] = field(default_factory=dict)  # state that outlives a call, by name

    def takes(self, role: Role) -> bool:
        return role in self.parameters.values() or any(role == other for _, other in self.places)

    @property
    def words(self) -> tuple[str, str]:
        """Its form and its naming, as `form=` in a check has them."""
        return self.form.word, forms.NAMINGS[self.first_number]

    @property
    def outer_state(self) -> list[Place]:
        """The containers outside the answer that it fills. Each call gets empty ones."""
        return [place for place, role in self.places if role == "state"]

    @property
    def is_given_visited(self) -> bool:
        names = [name for name, role in self.parameters.items() if role == "state"]
        names += [place.name for place in self.outer_state]
        return self.takes("start") and any(map(is_visited_name, names))

    @property
    def rereads_are_visits(self) -> bool:
        """Each call of a function may cost a request. To look in a dict again costs nothing."""
        return self.form.layout == "function"

    @property
    def needs_whole_graph(self) -> bool:
        """If not, it can run on a site, whose pages are found as it goes."""
        by_name = self.form.layout in ("dict", "function") and self.first_number is None
        return not by_name or not self.takes("start") or self.takes("count") or self.takes("nodes")

    @property
    def may_want_a_grid(self) -> bool:
        """Code for a grid also runs on a list of lists, and then shows nothing true."""
        return self.form.layout == "list" or any(isinstance(h.own, list) for h in self.homes)

    @property
    def graph_attributes(self) -> list[str]:
        """What it asks of the graph, if that parameter is an object of the student's own class."""
        names = [name for name, role in self.parameters.items() if role == "graph"]
        if not names or self.form is forms.NETWORKX or self.is_form_exact:
            return []
        attributes = [use for use in self.usage.of(names[0]) if use.isidentifier()]
        is_indexed = re.search(rf"(?<![\w.]){names[0]}\[", self.usage.source)  # not `g.graph[`
        is_plain = all(hasattr(dict, use) or hasattr(list, use) for use in attributes)
        return [] if is_plain or is_indexed else attributes

    @property
    def homes(self) -> list[Place]:
        """The variables outside the answer that hold the graph."""
        return [place for place, role in self.places if role == "graph"]

    @cached_property
    def fork(self) -> dict[Any, Any]:
        """The rows that its class makes of links from 0 to 1 and 2. Empty if it has no way to."""
        return builders.rows_of_a_fork(self.homes[0], self.usage) if self.homes else {}

    @cached_property
    def dead_ends_have_no_row(self) -> bool:
        """Some classes forget that row only after a node's first link."""
        lacks_one = list(self.fork) in ([0], [0, 1])
        return lacks_one and not self.usage.constructor_makes_rows(self.homes[0].name)

    @contextmanager
    def prepared(self, task: Task, links: Links) -> Iterator[Given]:
        """Lend the task to the answer. `links` is called whenever it turns to another row."""
        if self.is_course_style:
            graph = links if self.form is forms.FUNCTION else copy.deepcopy(task.graph)
            by_role = {"start": task.start, "goal": task.goal, "graph": graph}
            arguments = [by_role[role] for role in self.parameters.values()]
            yield Given(partial(self.answer, *arguments), {n: n for n in task.graph}, {}, [], {})
            return
        supply = _Supply(self, task, links)
        with restored([place for place, _ in self.places]):
            for place, role in self.places:
                if role:
                    place.set(supply.value(role, place.name, place.own))
                elif place.label in self.kept:
                    place.set(self.kept[place.label])
                elif isinstance(place.own, list | set | dict | deque):
                    place.set(_own_copy(place.own))
            values = {name: supply.value(role, name) for name, role in self.parameters.items()}
            call = supply.giving_names(_bound(self.answer, values))
            left: dict[str, Any] = {}
            yield Given(call, supply.nodes, supply.state, supply.unknown, left)
            for place, role in self.places:
                if not role and place.is_global and place.get() is not place.own:
                    left[place.name] = place.get()
            for place in self.outer_state:  # the code may have put a new container there
                supply.state[place.name] = place.get()

    def describe(self, name: str, task: Task) -> str:
        """How the answer is called, as in "Called as bfs(graph, 'A'), with a dict of lists."."""
        if self.is_course_style:
            return ""
        names = self.names(task)
        shown = {
            "start": repr(names.get(task.start, task.start)),
            "goal": repr(names.get(task.goal, task.goal)),
            "count": str(len(names)),
            "parent": repr(self.no_parent),
            "depth": "0",
        }
        arguments = ", ".join(shown.get(role, key) for key, role in self.parameters.items())
        sentence = f"Called as {name}({arguments}), with {self.form.name}"
        if self.homes:
            sentence += f" in {self.homes[0].label}"
        if self.is_undirected:
            sentence += ", undirected"
        renamed = [f"{value_text(node)} is {n}" for node, n in names.items() if node != n]
        if renamed:
            more = ", …" if len(renamed) > _NUMBERS_EXPLAINED else ""
            sentence += f" ({', '.join(renamed[:_NUMBERS_EXPLAINED])}{more})"
        return sentence + "."

    def names(self, task: Task) -> dict[Any, Any]:
        """The name by which the answer knows each node. Code with no start begins at the first."""
        nodes = list(task.graph)
        if self.first_number is not None and set(map(type, nodes)) in ({str}, {int}):
            nodes.sort()  # so that A is 0 and B is 1
        if nodes and not self.takes("start"):
            nodes = list(dict.fromkeys([task.start, *nodes]))
        if self.first_number is None:
            return {node: node for node in nodes}
        numbers = range(self.first_number, self.first_number + len(nodes))
        if set(nodes) == set(map(str, numbers)):  # as a file has them
            return {str(number): number for number in numbers}
        if set(nodes) == set(numbers):
            return {number: number for number in numbers}
        return dict(zip(nodes, numbers, strict=True))

    @property
    def no_parent(self) -> int | None:
        return None if self.first_number is None else -1


class _Supply:
    """Makes the value for each role, for one call."""

    def __init__(self, style: Style, task: Task, links: Links) -> None:
        self._style = style
        self._task = task
        self._links = links
        self._names = style.names(task)
        self._unlisted = {self._name(node) for node in task.unlisted}
        self._rows = {name: self._row(node, task.graph[node]) for node, name in self._names.items()}
        if style.dead_ends_have_no_row:
            known = {end for row in self._rows.values() for end in row}
            if style.takes("count") and style.first_number is not None:
                known = set(self._rows)  # the count also tells of a node that has no edge
            self._unlisted |= {node for node in known if not self._rows[node]}
        self._last_read: tuple[Any, Row] = (MISSING, {})
        self.nodes = {name: node for node, name in self._names.items()}
        self.state: dict[str, Any] = {}
        self.unknown: list[Any] = []
        self._objects: dict[Any, Any] = {}
        if style.form is forms.NODE_OBJECTS:
            self._objects = node_objects(self._rows, self._read, style.usage)
        elif style.form is forms.OWN_CLASS:
            self._table, self._objects = builders.build(style.homes[0], style.usage, self._rows)

    def giving_names(self, call: Callable[[], Any]) -> Callable[[], Any]:
        """The student's own node objects become their names, where a result holds them."""
        if self._style.form is not forms.OWN_CLASS:
            return call
        return lambda: builders.with_names(call(), self._objects)

    def value(self, role: Role, name: str, own: Any = MISSING) -> Any:
        task = self._task
        match role:
            case "graph" if self._style.form is forms.OWN_CLASS:
                names = {node: name for name, node in self._objects.items()}
                return forms.watched_table(self._table, lambda n: self._read(names.get(n, n)))
            case "graph":
                return self._objects or self._graph(own)
            case "weights":
                form = self._style.form._replace(row=lambda row: list(row.values()))
                return forms.build(form, self._rows, self._rows.get)
            case "start":
                return self._node(self._name(task.start))
            case "goal":
                return self._node(self._name(task.goal))
            case "count":
                return len(self.nodes)
            case "nodes":
                nodes = map(self._node, self.nodes)
                return set(nodes) if isinstance(own, set) else list(nodes)
            case "parent":
                return self._style.no_parent
            case "depth":
                return 0
            case "state":
                state = fresh_state(name, own, self._style.usage, list(self.nodes))
                state = self._style.kept.get(name, state)
                if self._style.marks_start and is_visited_name(name):
                    mark(state, self._node(self._name(task.start)))
                return self.state.setdefault(name, state)

    def _graph(self, own: Any) -> Any:
        style = self._style

        def read(node: Any) -> Row | None:  # not a method, which `deepcopy` would copy
            return self._read(node)

        graph = forms.build(style.form, self._rows, read, style.is_undirected, own)
        if style.form.layout == "dict":
            for name in self._unlisted:
                del graph[name]
        attributes = style.graph_attributes
        if own is not MISSING or not attributes:
            return graph
        members = {use: self._attribute(use, graph) for use in attributes}
        for use, member in members.items():
            if isinstance(member, FunctionType):
                member.__qualname__ = use  # for Python's error messages
        return SimpleNamespace(**members)

    def _attribute(self, name: str, graph: Any) -> Any:
        uses = self._style.usage.of(name)
        roles = roles_of(name.removeprefix("get"))
        value = graph
        if roles[:1] == ("count",) and INDEXED not in uses:
            value = len(self.nodes)
        elif "nodes" in roles and INDEXED not in uses:
            value = list(self.nodes)
        elif CALLED in uses:
            return lambda node: graph[node]
        return (lambda: value) if CALLED in uses else value

    def _read(self, name: Any) -> Row | None:
        if self.nodes and name not in self.nodes:
            self.unknown.append(name)
            return None
        if name != self._last_read[0] or self._style.rereads_are_visits:
            node = self.nodes.get(name, name)
            links = self._links(node)
            self._last_read = name, self._rows.get(name) or self._row(node, links)
        return self._last_read[1]

    def _name(self, node: Node | None) -> Any:
        return node if self._style.first_number is None else self._names.get(node)

    def _node(self, name: Any) -> Any:
        return self._objects.get(name, name)

    def _row(self, node: Node, links: Sequence[Node]) -> Row:
        weights = self._task.weights
        return {self._name(link): weights.get((node, link), 1) for link in links}


def _bound(answer: Callable[..., Any], values: dict[str, Any]) -> Callable[[], Any]:
    arguments = signature(answer).bind_partial()
    arguments.arguments.update(values)
    return partial(answer, *arguments.args, **arguments.kwargs)


def _own_copy(container: Any) -> Any:
    try:
        return copy.deepcopy(container)
    except (TypeError, RecursionError):  # it holds a lock or a file, or is very deep
        return copy.copy(container)
