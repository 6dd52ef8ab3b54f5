"""Find what an answer gives, and of which kind that is, by its shape on a small tree.

Whether it is right plays no part here. What is printed counts only if nothing but a set is
returned, and what is left in a container only if nothing is printed. So one never makes up for
another.
"""

import math
import re
from collections import deque
from collections.abc import Collection, Iterator, KeysView, Mapping, Set
from typing import Any, Literal, NamedTuple

from crawllab.exercises import printed
from crawllab.exercises.trial import brief
from crawllab.watching import student_frames
from crawllab.watching.styles import Probe

Kind = Literal[
    "order", "path", "set", "parents", "distances", "levels", "paths", "number", "bool", "value"
]
Place = Literal["returned", "printed", "left"]

WANTED: dict[Kind, str] = {
    "order": "a list of the nodes in order",
    "path": "a list of the nodes on the path",
    "set": "the set of the nodes",
    "parents": "a table of each node's parent",
    "distances": "a table of each node's distance",
    "levels": "a list of the levels",
    "paths": "a table of each node's path",
    "number": "the distance",
    "bool": "True or False",
    "value": "the result",
}
SEQUENCES = (list, tuple, deque, KeysView, Iterator)
_WORD = re.compile("[a-z]{2}")  # a text with words is a message, and a path has none
_MAX_PARTS = 4  # of a result such as (order, parents)


class Part(NamedTuple):
    """One thing that an answer gives."""

    kind: Kind
    place: Place = "returned"
    key: int | str | None = None  # its place in a tuple, its printed label, or its container

    def __str__(self) -> str:
        return self.kind if self.place == "returned" else f"{self.place} {self.kind}"

    def told(self, probe: Probe) -> str:
        """What the code really did."""
        if self.place == "left":
            return f"It leaves {brief(self._found(probe))} in {self.key}"
        if self.place == "printed":
            return f"It prints {brief(' '.join(probe.call.printed.getvalue().split()))}"
        if probe.call.error:
            return f"It raises {type(probe.call.error).__name__}"
        return f"It returns {brief(probe.call.value)}"

    def read(self, probe: Probe) -> Any:
        """As a list, set or dict. None stands for each way to say that there is no such thing."""
        found = self._found(probe)
        value = plain(found)
        if probe.style.is_course_style or self.kind == "value":
            return value
        if isinstance(found, tuple) and found and isinstance(found[0], list | dict):
            return value  # such as (distances, parents), which is no table
        if self.kind == "bool":
            return False if value is None else value
        nodes = probe.given.nodes
        if isinstance(value, str) and self.kind in ("order", "path"):
            lists = printed.lists_in(value, nodes).values()
            return max(lists, key=len) if lists and not _WORD.search(value) else None
        if isinstance(value, list | dict) and self.kind not in ("order", "path", "levels"):
            if self.kind == "set" and not _is_table(value, nodes):
                return set(value)
            if isinstance(value, list) and any(isinstance(node, str) for node in nodes):
                return value  # a list is a table only of numbered nodes
            table = {node: each for node, each in _table(value, nodes).items() if node in nodes}
            return {node for node in table if table[node]} if self.kind == "set" else table
        return None if is_nothing(value) else value

    def _found(self, probe: Probe) -> Any:
        text, nodes, value = probe.call.printed.getvalue(), probe.given.nodes, probe.call.value
        if self.place == "left":
            return probe.given.state[str(self.key)]
        if self.place == "printed" and self.kind == "distances":
            return {probe.start: 0} | printed.table_in(text, nodes)  # some print only the others
        if self.place == "printed":
            return printed.lists_in(text, nodes).get(str(self.key), [])
        has_it = isinstance(self.key, int) and _is_several(value, ()) and self.key < len(value)
        return value[self.key] if has_it else value


def parts_of(probe: Probe, kinds: Collection[Kind], place: str = "") -> list[Part]:
    """What it gives of these kinds, in this `place` if one is named. Empty if we cannot tell."""
    value, nodes = probe.call.value, probe.given.nodes
    text = probe.call.printed.getvalue()

    def parts(where: Place, values: Mapping[Any, Any]) -> list[Part]:
        found = {key: "value" if "value" in kinds else _kind(values[key], probe) for key in values}
        return [Part(kind, where, key) for kind in kinds for key in found if kind == found[key]]

    if place == "returned" or (not place and value is not None):
        if _is_several(value, nodes) and "value" not in kinds:
            return _if_unambiguous(parts("returned", dict(enumerate(value))), probe)
        if isinstance(value, Set) and "set" in kinds and not place:
            return [*parts_of(probe, ["order"], "printed"), Part("set")]  # a set has no order
        return parts("returned", {None: value})
    if place == "printed" or (not place and text.strip()):
        label = printed.label_of_order(text, nodes, probe.start)
        table = printed.table_in(text, nodes)
        is_table = nodes.keys() <= {probe.start, *table} and text.count("\n") >= len(table)
        if is_table and "distances" in kinds and "order" not in kinds:
            return [Part("distances", "printed")]
        # Parents or distances of numbered nodes look like nodes. The start may have none.
        is_numbers = _is_table([None, *printed.lists_in(text, nodes).get(str(label), [])], nodes)
        is_order = label is not None and not probe.style.takes("goal") and not is_numbers
        return [Part(k, "printed", label) for k in kinds if is_order and k in ("order", "value")]
    left = parts("left", {name: each for name, each in probe.given.state.items() if each})
    return _if_unambiguous(left, probe)


def _if_unambiguous(parts: list[Part], probe: Probe) -> list[Part]:
    """Of two different lists of nodes, only the author knows which is the path."""
    by_kind = {part.kind: part.read(probe) for part in parts}
    return parts if all(part.read(probe) == by_kind[part.kind] for part in parts) else []


def _is_several(value: Any, nodes: Collection[Any]) -> bool:
    """Such as (order, parents) or [path, 7]. A list of lists is one result, such as the levels."""
    if not isinstance(value, tuple | list) or len(value) > _MAX_PARTS:
        return False
    if isinstance(value, tuple):
        return not all(is_node(each, nodes) for each in value)
    return len({type(plain(each)) for each in value}) > 1


def _kind(value: Any, probe: Probe) -> Kind | None:
    value, nodes = plain(value), probe.given.nodes
    if isinstance(value, int | float):
        return "bool" if isinstance(value, bool) else "number"
    if isinstance(value, str):
        found = Part("order").read(probe)
        value = found if isinstance(found, list) and len(found) > 1 else None
    if not value or not isinstance(value, list | dict | Set):
        return None
    if isinstance(value, Set):
        return "set"
    is_nodes = isinstance(value, list) and all(is_node(each, nodes) for each in value)
    if is_nodes and not _is_table(value, nodes):
        return "path" if probe.style.takes("goal") else "order"
    return _kind_of_table(_table(value, nodes), probe)


def _kind_of_table(table: dict[Any, Any], probe: Probe) -> Kind | None:
    nodes = probe.given.nodes
    entries = [plain(each) for each in table.values()]
    if all(isinstance(each, list | Set) for each in entries):
        if not all(is_node(node, nodes) for each in entries for node in each):
            return None
        is_paths = len(table) >= len(nodes) - 1 and sum(map(len, entries)) > len(nodes)
        is_levels = sum(map(len, entries)) <= len(nodes) and not probe.style.takes("goal")
        return "paths" if is_paths else "levels" if is_levels else None
    if not any(is_node(key, nodes) for key in table):
        return None
    if not all(isinstance(each, str | int | float | None) for each in entries):
        return None
    name_of = {node: name for name, node in nodes.items()}
    at_start = table.get(name_of[probe.task.start])
    if set(entries) <= {True, False} and (at_start or at_start is False or not any(entries)):
        return "set"
    # With numbers for names, a parent and a distance look alike.
    links = [(name_of[a], name_of[b]) for a, row in probe.task.graph.items() for b in row]
    has_parents = 2 * sum(table.get(child) == parent for parent, child in links) > len(links)
    if at_start in (0, 1, math.inf) and not has_parents:
        return "distances"
    filled = [each for each in entries if not is_nothing(each)]
    return "parents" if 2 * sum(is_node(each, nodes) for each in filled) > len(filled) else None


def _is_table(value: list[Any] | dict[Any, Any], nodes: Collection[Any]) -> bool:
    """An order of numbered nodes has each of them. A list of their parents or marks has few."""
    if isinstance(value, dict):
        return True
    different = {each for each in value if is_node(each, nodes)}
    is_numbered = not any(isinstance(node, str) for node in nodes)
    is_flags = all(isinstance(each, bool) for each in value)
    return (
        is_numbered and len(value) >= len(nodes) and (is_flags or len(different) < len(nodes) - 1)
    )


def _table(value: list[Any] | dict[Any, Any], nodes: Collection[Any]) -> dict[Any, Any]:
    """Code whose nodes begin at 1 may cut off the unused entry, as in `distance[1:]`."""
    first = 1 if 0 not in nodes and len(value) == len(nodes) else 0
    return value if isinstance(value, dict) else dict(enumerate(value, first))


def plain(value: Any) -> Any:
    """A copy as a list, set or dict, since a later call may add to the same container."""
    value = _without_numpy(value)
    if isinstance(value, SEQUENCES):
        return list(map(_without_numpy, value))
    if isinstance(value, Mapping):
        return {key: _without_numpy(each) for key, each in value.items()}
    return value


def _without_numpy(value: Any) -> Any:
    return value.tolist() if hasattr(type(value), "tolist") else value


def is_node(item: Any, nodes: Collection[Any]) -> bool:
    return (isinstance(item, str) or type(item) is int) and item in nodes


def is_nothing(value: Any) -> bool:
    """The usual ways to write "no such node, path or distance"."""
    is_number = isinstance(value, int | float) and value in (-1, math.inf)
    return value is None or value is False or is_number


def raised_on_purpose(probe: Probe) -> bool:
    """Did it end in a `raise` of its own, as some say "no path" or "no order"?"""
    error = probe.call.error
    frames = student_frames(error) if error and not isinstance(error, RecursionError) else []
    return bool(frames) and bool(re.search(r"(^|: *)raise\b", frames[-1].line or ""))
