"""The globals and attributes that an answer uses: set them to our values, and then restore them."""

import builtins
import copy
import inspect
import queue
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from crawllab.watching.styles.roles import is_visited_name, roles_of
from crawllab.watching.styles.usage import ASSIGNED_INTO, CALLED, GROWING, INDEXED, SEARCHED, Usage

MISSING: Any = object()
CONTAINERS = (list, set, dict, deque, queue.Queue)
_SCALARS = (int, float, str, type(None))


class Place(NamedTuple):
    """One variable outside the answer."""

    owner: Any  # a dict of variables, or else something with an attribute
    key: str
    name: str
    label: str  # as in "self.graph"
    own: Any  # the student's value, or MISSING

    @property
    def is_global(self) -> bool:
        """Or a variable of an outer function. An attribute has its owner in its label."""
        return self.label == self.name

    def get(self) -> Any:
        if isinstance(self.owner, dict):
            return self.owner.get(self.key, MISSING)
        return getattr(self.owner, self.key, MISSING)

    def set(self, value: Any) -> None:
        if isinstance(self.owner, dict) and value is MISSING:
            self.owner.pop(self.key, None)
        elif isinstance(self.owner, dict):
            self.owner[self.key] = value
        elif value is not MISSING:
            setattr(self.owner, self.key, value)
        elif hasattr(self.owner, self.key):
            delattr(self.owner, self.key)


class _Calls(list[Any]):
    """Stands for a callback such as `visit(node)`, and keeps the nodes."""

    def __call__(self, node: Any, *_: Any) -> None:
        self.append(node)


def places_of(usage: Usage) -> list[Place]:
    """Every variable that the code may read or change, whether or not it exists yet."""
    places: dict[tuple[int, str], Place] = {}
    for place in (*_attributes(usage), *_globals(usage)):
        if not callable(place.own) and not isinstance(place.own, ModuleType):
            places.setdefault((id(place.owner), place.key), place)
    return list(places.values())


@contextmanager
def restored(places: list[Place]) -> Iterator[None]:
    """Put back each place's value. The code must be given copies of any that it may change."""
    before = [place.get() for place in places]
    try:
        yield
    finally:
        for place, value in zip(places, before, strict=True):
            if place.get() is not value:
                place.set(value)


def is_state(name: str, usage: Usage) -> bool:
    """Does the code fill this container, here or under another name, rather than only read it?"""
    return "state" in roles_of(name) or usage.is_filled(name)


def is_table(name: str, own: Any, usage: Usage) -> bool:
    """Must this container have an entry for each node before the code begins?"""
    uses = usage.of(name)
    has_places = INDEXED in uses or (ASSIGNED_INTO in uses and isinstance(own, list))
    if not has_places or uses & {*GROWING, SEARCHED, "get"}:
        return False
    return is_visited_name(name) or bool(_entries(own))


def has_known_start(name: str, own: Any, usage: Usage) -> bool:
    """Can we tell what this container holds before the code begins?"""
    if is_visited_name(name) and usage.of(name):
        return True
    if own is not MISSING and name in usage.names_in_builders():
        return False  # such as `self.indegree`, which `add_edge` keeps up
    if re.findall(rf"\b{name}\[\w+\] ([-+])= ", usage.source) == ["-"]:
        return False  # it only counts down, so its numbers were made along with the graph
    if is_table(name, own, usage):
        return len(set(_entries(own))) == 1
    if own is MISSING:
        return bool(usage.of(name) & GROWING) or usage.of(name) == {ASSIGNED_INTO}
    return is_state(name, usage) and INDEXED not in usage.of(name)


def fresh_state(name: str, own: Any, usage: Usage, nodes: list[Any]) -> Any:
    """A container as it is before any search. `own` is MISSING for a parameter."""
    uses = usage.of(name)
    if is_table(name, own, usage):
        entries = _entries(own)
        first = False if is_visited_name(name) else max(entries, key=entries.count)
        if INDEXED not in uses and len(set(entries)) > 1:  # it holds an earlier search's result
            first = None
        is_numbered = bool(nodes) and all(isinstance(node, int) for node in nodes)
        if is_numbered and not isinstance(own, dict):
            return [first] * (max(nodes) + 1)
        return dict.fromkeys(nodes, first)
    if isinstance(own, queue.Queue):
        return type(own)()
    if own is not MISSING:
        empty = copy.copy(own)
        empty.clear()
        return empty
    if CALLED in uses:
        return _Calls()
    if uses & {"popleft", "appendleft"}:
        return deque()
    if "put" in uses:
        return queue.Queue()
    if uses & {"append", "insert", "extend"}:
        return []
    if ASSIGNED_INTO in uses:
        return {}
    return set() if "add" in uses or is_visited_name(name) else []


def mark(visited: Any, node: Any) -> None:
    """Put a node into a container that `fresh_state` made."""
    if isinstance(visited, set):
        visited.add(node)
    elif isinstance(visited, dict) or (isinstance(visited, list) and visited):
        visited[node] = True
    elif isinstance(visited, list | deque):
        visited.append(node)


def _entries(own: Any) -> list[Any]:
    """The values of a list or dict, if they are all plain."""
    values = list(own.values()) if isinstance(own, dict) else own
    is_plain = isinstance(values, list) and all(isinstance(v, _SCALARS) for v in values)
    return values if is_plain else []


def _attributes(usage: Usage) -> Iterator[Place]:
    for owner in usage.objects:
        for name in sorted(usage.names):
            value = inspect.getattr_static(owner, name, MISSING)
            if isinstance(owner, type):
                if isinstance(vars(owner).get(name), (*CONTAINERS, int)):
                    yield Place(owner, name, name, f"{owner.__name__}.{name}", value)
            elif isinstance(value, MemberDescriptorType):  # one of its `__slots__`
                yield Place(owner, name, name, f"self.{name}", getattr(owner, name, MISSING))
            elif hasattr(owner, "__dict__") and not hasattr(type(value), "__get__"):
                yield Place(vars(owner), name, name, f"self.{name}", value)


def _globals(usage: Usage) -> Iterator[Place]:
    for function in usage.functions:
        variables = function.__globals__
        for name in sorted(usage.global_names):
            if name in variables or not hasattr(builtins, name):
                yield Place(variables, name, name, name, variables.get(name, MISSING))
        for name, value in vars(function).items():  # as in `bfs.visited = set()`
            yield Place(vars(function), name, name, f"{function.__name__}.{name}", value)
        cells = function.__closure__ or ()
        for name, cell in zip(function.__code__.co_freevars, cells, strict=True):
            with suppress(ValueError):  # the cell is empty
                yield Place(cell, "cell_contents", name, name, cell.cell_contents)
