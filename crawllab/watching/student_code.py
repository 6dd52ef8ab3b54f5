"""Tell a student's code from a library's, and read its source and signature."""

import ast
import dis
import inspect
import linecache
import os
import sys
import sysconfig
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

_GENERATED_FILES = ("<frozen", "<template>", "<class ")  # made up by Python, Jinja and networkx
_RESUME_PLACE = 0b11  # these bits of RESUME's argument are 0 at the start of a function
_PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
_LIBRARY_FOLDERS = {
    *(Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "platlib")),
    Path(threading.__file__).resolve().parent,  # the files may be links, and their folder not
    Path(__file__).resolve().parents[1],  # crawllab
}


@cache
def is_student_file(filename: str) -> bool:
    """Is this the student's file or cell, and not a library's?"""
    if filename.startswith("<"):
        return not filename.startswith(_GENERATED_FILES)
    # Homebrew and others reach one folder by several paths, so links are followed.
    path = Path(os.path.realpath(filename))
    if _PACKAGE_FOLDERS.intersection(Path(filename).parts + path.parts):
        return False
    return _LIBRARY_FOLDERS.isdisjoint(path.parents)


def student_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The student's lines in an exception's traceback, the innermost last."""
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if is_student_file(frame.filename)]


def failing_expression(error: BaseException) -> ast.expr | None:
    """The expression in the student's code that raised, if its source can be found."""
    frames = student_frames(error)
    if not frames:
        return None
    frame = frames[-1]
    source = "".join(linecache.getlines(frame.filename))
    # Python moves the start of a method call that spans lines, so only the ends are compared.
    end = (frame.end_lineno, frame.end_colno)
    innermost = None
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.expr) and (node.end_lineno, node.end_col_offset) == end:
            innermost = node
    return innermost


def signature(function: Callable[..., Any]) -> inspect.Signature:
    """The parameters, whatever their annotations say."""
    if sys.version_info >= (3, 14):  # it works them out now, and `List[str]` may not be imported
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def accepts(function: Callable[..., Any], count: int) -> bool:
    """Can `function` be called with so many arguments?"""
    try:
        signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some built-ins have no signature
        pass
    return True


def source_of(code: CodeType) -> str:
    """The whole file or cell; empty if the code was typed at a bare prompt."""
    return "".join(linecache.getlines(code.co_filename))


@lru_cache(maxsize=32)
def parse(source: str) -> ast.Module:
    """The syntax tree, which is empty if the source is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):  # they were shown when the cell ran
            return ast.parse(source)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def instruction(frame: FrameType) -> str:
    """The name of the bytecode instruction that a frame has reached."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]


def is_library_use(frame: FrameType) -> bool:
    """Is a function just starting? Not if it is part of an import, or a generator being closed."""
    if getattr(frame.f_globals.get("__spec__"), "_initializing", False):
        return False
    resumed_after = frame.f_code.co_code[frame.f_lasti + 1] & _RESUME_PLACE
    return instruction(frame) == "RESUME" and not resumed_after


def with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)
