"""Runs in the student's kernel: puts back Python's built-in functions and crawllab's."""

import builtins
import pkgutil
import sys
from importlib import import_module
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import crawllab
from crawllab.exercises import EXERCISES

_NOT_USED_BY_CHECKS = ("crawllab.grading", "crawllab.publishing", "crawllab.__main__")
# The code below finds its built-ins in this copy, which `builtins.vars = ...` does not change.
globals()["__builtins__"] = dict(vars(builtins))


class Attribute(NamedTuple):
    owner: ModuleType | type
    name: str
    value: Any
    code: CodeType | None  # a function's code can be replaced too


class Originals:
    """The functions, classes and constants as they are before any student's code has run."""

    def __init__(self) -> None:
        # crawllab imports some of its parts on first use. That would be too late to save them,
        # and the import would count against the student's time.
        for found in pkgutil.walk_packages(crawllab.__path__, f"{crawllab.__name__}."):
            if not found.name.startswith(_NOT_USED_BY_CHECKS):
                import_module(found.name)
        for name in crawllab.__all__:
            getattr(crawllab, name)
        self.modules = {
            name: module
            for name, module in sys.modules.items()
            if name.partition(".")[0] == crawllab.__name__
        }
        self.exercises = dict(EXERCISES)
        self.attributes: list[Attribute] = []
        values = [value for module in self.modules.values() for value in vars(module).values()]
        classes = {value for value in values if isinstance(value, type)}
        owners: list[ModuleType | type] = [builtins, *self.modules.values()]
        owners += [kind for kind in classes if kind.__module__ in self.modules]
        for owner in owners:
            for name, value in vars(owner).items():
                if type(value) is FunctionType:
                    self.attributes.append(Attribute(owner, name, value, value.__code__))
                elif callable(value) or isinstance(value, ModuleType) or name.isupper():
                    self.attributes.append(Attribute(owner, name, value, None))

    def restore(self) -> None:
        for owner, name, value, code in self.attributes:
            if vars(owner).get(name) is not value:
                setattr(owner, name, value)
            if code and value.__code__ is not code:
                value.__code__ = code
        sys.modules.update(self.modules)
        EXERCISES.update(self.exercises)
