"""Read which functions, objects and names an answer uses, without running it."""

import ast
import copy
import dis
import inspect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from crawllab.watching.lines import lines_of
from crawllab.watching.student_code import is_student_file, parse, source_of, with_nested

# How a name may be used, besides `name.attribute`.
CALLED = "name(...)"
INDEXED = "name[...]"
ASSIGNED_INTO = "name[...] = ..."
SEARCHED = "... in name"
GROWING = {"append", "appendleft", "extend", "insert", "add", "update", "put"}


class Usage:
    """What an answer, and the student's functions that it calls, refer to."""

    def __init__(self, answer: Any) -> None:
        self.functions: list[FunctionType] = []
        self.objects: list[Any] = []  # the student's own classes, and objects of them
        self.names: set[str] = set()  # of globals and attributes
        self.global_names: set[str] = set()
        self.source = ""
        self._uses: dict[str, set[str]] = defaultdict(set)
        self._follow(answer)
        found = 0
        while found < len(self.names):  # a method may name further methods
            found = len(self.names)
            for owner in list(self.objects):
                for name in sorted(self.names):
                    self._follow(inspect.getattr_static(owner, name, None))

    def of(self, name: str) -> set[str]:
        """The ways in which a variable or attribute is used, and its attributes that are."""
        return self._uses[name]

    def builders(self) -> list[MethodType]:
        """The methods such as `add_edge`."""
        return [
            MethodType(method, owner)
            for owner in self.objects
            for name, method in vars(type(owner)).items()
            if name.startswith(("add", "insert", "connect"))
            if isinstance(method, FunctionType) and method not in self.functions
        ]

    def names_in_builders(self) -> set[str]:
        return {name for each in self.builders() for name in each.__func__.__code__.co_names}

    def constructor_makes_rows(self, table: str) -> bool:
        """As `Graph(nodes)` may, in a loop or a comprehension. Then `add_edge` need not."""
        constructors = (vars(type(owner)).get("__init__") for owner in self.objects)
        codes = (each.__code__ for each in constructors if isinstance(each, FunctionType))
        lines = (line for code in codes for line in lines_of(code).values())
        repeated = (line.attributes for line in lines if line.loops or line.has_comprehension)
        return any(table in names and "append" not in names for names in repeated)

    @contextmanager
    def copied_defaults(self) -> Iterator[None]:
        """A default such as `visited=[]` begins empty, and holds none of our nodes afterwards."""
        originals = [(function, function.__defaults__) for function in self.functions]
        for function, defaults in originals:
            if defaults:
                names = function.__code__.co_varnames[: function.__code__.co_argcount]
                function.__defaults__ = tuple(map(self._unused, names[-len(defaults) :], defaults))
        try:
            yield
        finally:
            for function, defaults in originals:
                function.__defaults__ = defaults

    def is_filled(self, name: str) -> bool:
        return bool(self.of(name) & {*GROWING, ASSIGNED_INTO})

    def _unused(self, name: str, default: Any) -> Any:
        if not isinstance(default, list | set | dict):
            return default
        unused = copy.copy(default)
        if self.is_filled(name):
            unused.clear()
        return unused

    def _follow(self, value: Any) -> None:
        if isinstance(value, MethodType):
            self._follow(value.__func__)
            self._follow(value.__self__)
        elif isinstance(value, partial):
            self._follow(value.func)
        elif isinstance(value, property):
            self._follow(value.fget)
        elif isinstance(value, staticmethod | classmethod):
            self._follow(value.__func__)
        elif isinstance(value, FunctionType):
            self._follow(getattr(value, "__wrapped__", None))
            if value not in self.functions and is_student_file(value.__code__.co_filename):
                self._add_function(value)
        elif _is_students(value) and not any(value is other for other in self.objects):
            self.objects.append(value)
            self._follow(inspect.getattr_static(value, "__call__", None))

    def _add_function(self, function: FunctionType) -> None:
        self.functions.append(function)
        self._read_source(function.__code__)
        for code in with_nested(function.__code__):
            self.names.update(code.co_names)
            for instruction in dis.get_instructions(code):
                if instruction.opname.endswith("_GLOBAL"):
                    self.global_names.add(instruction.argval)
                    self._follow(function.__globals__.get(instruction.argval))
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # the cell is empty
                self._follow(cell.cell_contents)

    def _read_source(self, code: CodeType) -> None:
        for node in ast.walk(parse(source_of(code))):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
                decorators = getattr(node, "decorator_list", [])
                if min(part.lineno for part in [node, *decorators]) == code.co_firstlineno:
                    self.source += ast.unparse(node) + "\n"
                    for expression, use in _uses_in(node):
                        self._uses[_last_name(expression)].add(use)


def _uses_in(function: ast.AST) -> Iterator[tuple[ast.expr, str]]:
    for node in ast.walk(function):
        if isinstance(node, ast.Call):
            yield node.func, CALLED
        elif isinstance(node, ast.Attribute):
            yield node.value, node.attr
        elif isinstance(node, ast.Subscript):
            yield node.value, INDEXED if isinstance(node.ctx, ast.Load) else ASSIGNED_INTO
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
            yield node.comparators[0], SEARCHED


def _last_name(expression: ast.expr) -> str:
    """The `seen` of both `seen` and `self.seen`."""
    if isinstance(expression, ast.Attribute):
        return expression.attr
    return expression.id if isinstance(expression, ast.Name) else ""


def _is_students(value: Any) -> bool:
    """Is it a class with a method that the student wrote, or an object of one?"""
    for base in (value if isinstance(value, type) else type(value)).__mro__:
        for member in vars(base).values():
            if isinstance(member, FunctionType) and is_student_file(member.__code__.co_filename):
                return True
    return False
