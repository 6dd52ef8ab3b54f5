"""Look inside a student's objects without running any of the student's code.

So nothing here calls `len`, `iter`, `getattr` or even `isinstance` on such an object.
"""

import asyncio
import dis
import queue
import sys
from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any, TypeVar, cast

import networkx as nx

from crawllab import frontiers
from crawllab.watching.student_code import is_student_file

CONTAINERS = (list, deque, set, frozenset, dict)
MAX_LINKED_ITEMS = 500  # a longer linked list is not walked at every step

_MAX_WRAPPERS = 3  # such as a Queue that holds a LinkedList that holds nodes
# The attribute in which each keeps its items.
_LIBRARY_CONTAINERS = {queue.Queue: "queue", asyncio.Queue: "_queue", nx.Graph: "_adj"}
_REMOVING_NAMES = {"pop", "popleft", "popitem", "heappop", "remove", "get", "get_nowait"}
_CHANGING_INSTRUCTIONS = {"STORE_ATTR", "DELETE_SUBSCR"}


Answer = TypeVar("Answer")


def _cached(question: Callable[[type], Answer]) -> Callable[[type], Answer]:
    """These questions about a class are asked at every step."""
    return cast(Callable[[type], Answer], lru_cache(maxsize=256)(question))


def is_a(value: Any, kinds: type | tuple[type, ...]) -> bool:
    """Like `isinstance`, which may run the value's `__getattribute__`."""
    return issubclass(type(value), kinds)


@_cached
def is_student_class(cls: type) -> bool:
    """crawllab's frontiers count too, since students use them in place of their own."""
    if cls.__module__ in ("__main__", frontiers.__name__):
        return True
    filename = getattr(sys.modules.get(cls.__module__), "__file__", None)
    if filename:
        return is_student_file(filename)
    return cls.__module__.partition(".")[0] not in sys.stdlib_module_names


def class_attributes(cls: type) -> dict[str, Any]:
    """What the student wrote in the body of a class and of its bases."""
    attributes: dict[str, Any] = {}
    for base in filter(is_student_class, reversed(cls.__mro__)):
        attributes.update(vars(base))
    return attributes


def methods(cls: type) -> dict[str, FunctionType]:
    return {name: each for name, each in class_attributes(cls).items() if is_a(each, FunctionType)}


def fields(value: Any) -> dict[str, Any]:
    """An object's attributes, from its `__dict__` and its `__slots__`. Properties are not run."""
    found: dict[str, Any] = {}
    for name, descriptor in _storage(type(value)):
        try:
            stored = descriptor.__get__(value)
        except AttributeError:  # a slot that has no value yet
            continue
        found.update(stored if name == "__dict__" else {name: stored})
    return found


def is_container_class(cls: type) -> bool:
    return bool(_popping_names(cls))


@_cached
def _popping_names(cls: type) -> set[str]:
    """The names in the methods that need no argument and change the object, as `pop` does."""
    public = [each for name, each in methods(cls).items() if not name.startswith("_")]
    return {name for each in filter(_takes_out, public) for name in each.__code__.co_names}


def contents(value: Any, wrappers: int = 0) -> Any:
    """The built-in container or the table that holds a value's items; None if there is none."""
    if type(value).__module__.startswith(f"{__package__}."):
        return None  # our own graph, which the picture shows
    if is_a(value, CONTAINERS) or (is_numpy(value) and value.ndim):
        return value
    for kind, name in _LIBRARY_CONTAINERS.items():
        if is_a(value, kind):
            return contents(fields(value).get(name))
    if wrappers >= _MAX_WRAPPERS or not _is_wrapper(value, wrappers):
        return None
    inner = [contents(each, wrappers + 1) for each in fields(value).values()]
    inner = [each for each in inner if each is not None]
    if not inner:
        return _linked_contents(value)
    return inner[0] if len(inner) == 1 else None


def built_in(container: Any) -> Any:
    """The built-in class to read a container with, since a subclass may have its own methods."""
    return _built_in(type(container))


@_cached
def _built_in(cls: type) -> type:
    return next((kind for kind in (*CONTAINERS, tuple) if issubclass(cls, kind)), cls)


def size_of(container: Any) -> int:
    return int(built_in(container).__len__(container))


def items_of(container: Any) -> Iterator[Any]:
    """Of a dict, the keys."""
    return cast(Iterator[Any], built_in(container).__iter__(container))


def is_number(value: Any) -> bool:
    """Is it a plain int or float? True is not."""
    return type(value) in (int, float)


def is_numpy(value: Any) -> bool:
    """Is it an array, or one of NumPy's numbers?"""
    return type(value).__module__ == "numpy" and hasattr(value, "tolist") and not callable(value)


def _is_wrapper(value: Any, wrappers: int) -> bool:
    """The outermost wrapper may leave all the work to a container that it holds."""
    if not is_student_class(type(value)):
        return False
    held = list(map(type, fields(value).values()))
    if str in held:  # it has a name or a URL, so it is more than a container
        return False
    is_inner_list = wrappers > 0 and "head" in fields(value)  # its queue has all the methods
    if is_container_class(type(value)) or is_inner_list:
        return True
    return wrappers == 0 and any(
        is_student_class(each) and is_container_class(each) for each in held
    )


@_cached
def _storage(cls: type) -> list[tuple[str, Any]]:
    """Python's own descriptors for the `__dict__` and the slots of a class's objects."""
    return [
        (name, descriptor)
        for base in reversed(cls.__mro__)
        for name, descriptor in vars(base).items()
        if (name == "__dict__" and is_a(descriptor, GetSetDescriptorType))
        or (is_a(descriptor, MemberDescriptorType) and is_student_class(base))
    ]


def _takes_out(method: FunctionType) -> bool:
    code = method.__code__
    if code.co_argcount - len(method.__defaults__ or ()) != 1:
        return False
    instructions = {instruction.opname for instruction in dis.get_instructions(code)}
    return bool(
        _REMOVING_NAMES.intersection(code.co_names) or instructions & _CHANGING_INSTRUCTIONS
    )


class LinkedItems(list[Any]):
    """The items of a linked list, as they were when it was walked."""

    def __init__(self, items: list[Any], holder: Any) -> None:
        super().__init__(items)
        self.holder = holder


def _linked_contents(holder: Any) -> LinkedItems | None:
    """The longest chain of nodes that begins in one of the holder's attributes.

    If `pop` never touches the tail, that may still point to a node that has left.
    """
    pointers = {
        name: each
        for name, each in fields(holder).items()
        if each is None or is_student_class(type(each))
    }
    if not pointers:
        return None
    popped = [name for name in pointers if name in _popping_names(type(holder))]
    ends = [pointers[name] for name in popped or pointers]
    nodes = max((_chain(end, link) for end in ends for link in fields(end)), key=len, default=[])
    if len(nodes) > MAX_LINKED_ITEMS:
        return None
    items = []
    for node in nodes:
        data = [each for each in fields(node).values() if not is_a(each, (type(node), type(None)))]
        if data:  # a sentinel has none
            items.append(data[0] if len(data) == 1 else tuple(data))
    return LinkedItems(items, holder)


def _chain(first: Any, link: str) -> list[Any]:
    nodes: dict[int, Any] = {}
    node = first
    while type(node) is type(first) and id(node) not in nodes and len(nodes) <= MAX_LINKED_ITEMS:
        nodes[id(node)] = node
        node = fields(node).get(link)
    return list(nodes.values())
