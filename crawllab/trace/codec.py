"""Between the classes of a trace and JSON's values, as their annotations describe them.

A node becomes its number, a mapping becomes a list of pairs, and a class becomes an object. So a
new field with a default needs no code here, and files that lack it still open.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from crawllab.frontiers import Entry
from crawllab.pages import Node, Refusal, RefusalKind
from crawllab.trace.events import Detail, Event

Convert = Callable[[Any], Any]

_AS_LISTS = (Entry, Event)  # a run has so many of these that names would fill the file
_UNSAVED = {"labels", "blocks", "elsewhere", "noindex", "is_static", "canonical"}  # of a page
_INFINITIES = ("inf", "-inf")  # JSON has no such numbers


class _Codec:
    """What writing and reading have in common: the walk through a type."""

    mapping: Convert  # makes one from pairs
    node: Convert
    detail: Convert
    plain: Callable[[Any], Convert]
    record: Callable[[Any, dict[str, Convert]], Convert]

    def converter(self, kind: Any) -> Convert:
        origin = get_origin(kind)
        if kind == Node:
            return self.node
        if kind == Detail:
            return self.detail
        if kind in (str, int, float, bool) or origin is Literal:
            return self.plain(kind)
        if origin is None:
            hints = get_type_hints(kind)
            fields = {name: self.converter(hints[name]) for name in hints if name not in _UNSAVED}
            return self.record(kind, fields)
        parts = [self.converter(part) for part in get_args(kind) if part not in (..., NoneType)]
        first, *others = parts
        if origin in (Union, UnionType):
            return lambda value: None if value is None else first(value)
        if origin is Mapping:
            return lambda value: self.mapping(_each(parts, pair) for pair in _pairs(value))
        if others:  # such as (x, y)
            return lambda value: _each(parts, value)
        collection = frozenset if origin is frozenset else tuple
        return lambda value: collection(map(first, value))


class Writer(_Codec):
    mapping = list

    def __init__(self) -> None:
        self.numbers: dict[Node, int] = {}

    def node(self, node: Node) -> int:
        return self.numbers.setdefault(node, len(self.numbers))

    def detail(self, detail: Detail) -> Any:
        if not isinstance(detail, Refusal):
            return detail
        return [detail, detail.kind, self.converter(Node | None)(detail.original)]

    def plain(self, kind: Any) -> Convert:
        return lambda value: str(value) if value in (math.inf, -math.inf) else value

    def record(self, kind: Any, fields: dict[str, Convert]) -> Convert:
        if kind in _AS_LISTS:
            return lambda value: _each(fields.values(), value)
        return lambda value: {name: each(getattr(value, name)) for name, each in fields.items()}


class Reader(_Codec):
    """Checks the type of every value, so that a damaged file fails here and not later."""

    mapping = dict

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.by_number = dict(enumerate(nodes))

    def node(self, number: Any) -> Node:
        return self.by_number[number]

    def detail(self, value: Any) -> Detail:
        match value:
            case str() | None:
                return value
            case [str(sentence), kind, original]:
                node = None if original is None else self.node(original)
                return Refusal(sentence, self.plain(RefusalKind)(kind), node)
        raise TypeError(f"{value!r:.40} is no sentence")

    def plain(self, kind: Any) -> Convert:
        choices = get_args(kind)

        def checked(value: Any) -> Any:
            if kind is float:
                if value in _INFINITIES:
                    return float(value)
                if math.isfinite(value):
                    return value
            elif type(value) is kind or value in choices:
                return value
            raise TypeError(f"{value!r:.40} is no {kind.__name__}")

        return checked

    def record(self, kind: Any, fields: dict[str, Convert]) -> Convert:
        def read(value: Any) -> Any:
            given = value.items() if isinstance(value, dict) else zip(fields, value, strict=False)
            return kind(**{name: fields[name](each) for name, each in given if name in fields})

        return read


def _each(converters: Iterable[Convert], values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(convert(value) for convert, value in zip(converters, values, strict=True))


def _pairs(value: Any) -> Any:
    return value.items() if isinstance(value, Mapping) else value
