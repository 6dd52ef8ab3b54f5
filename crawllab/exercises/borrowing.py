"""Detect an answer that hands its work to crawllab's own code, or to a library's algorithm.

Our module names come from the objects, so moving a module cannot switch a check off in silence.
"""

from collections.abc import Iterable
from functools import partial
from types import FrameType, FunctionType, GeneratorType
from typing import Any, NamedTuple

from crawllab import frontiers, guards, runs, steppers, web
from crawllab.exercises.mistakes import BORROWED, Mistake
from crawllab.watching.student_code import is_library_use, is_student_file
from crawllab.web import urls

USES_LIBRARY = Mistake(
    "Using a library's algorithm", "A library may hold your graph, but the search must be yours."
)


class Solution(NamedTuple):
    """Code that solves an exercise."""

    name: str
    modules: tuple[str, ...]  # a package includes its modules

    def includes(self, module: str) -> bool:
        if module == guards.policy.__name__:
            return False  # it calls the student's guards, and is no guard itself
        if module.startswith("networkx.algorithms.operators"):
            return False  # these only copy, join or reverse graphs
        return any(module == name or module.startswith(f"{name}.") for name in self.modules)

    @property
    def mistake(self) -> Mistake:
        return USES_LIBRARY if self is LIBRARY else BORROWED

    @property
    def described(self) -> str:
        return self.name if self is LIBRARY else f"crawllab's own {self.name}"


_TRAVERSALS = (runs.bfs, runs.dfs, runs.traverse, runs.steps, runs.find_cycles, runs.crawl)

TRAVERSAL = Solution("traversal", (steppers.__name__, *{f.__module__ for f in _TRAVERSALS}))
FRONTIER = Solution("frontier", (frontiers.__name__,))
URL_CODE = Solution("URL code", (urls.__name__,))
GUARD = Solution("guard", (guards.__name__,))
# A networkx graph or a SciPy matrix that only holds the links runs none of these modules.
LIBRARY = Solution(
    "a library's algorithm",
    ("networkx.algorithms", "graphlib", "scipy.sparse.csgraph", "scipy.ndimage"),
)
SOLUTIONS = (TRAVERSAL, FRONTIER, URL_CODE, GUARD, LIBRARY)
# Not in SOLUTIONS, because only a scraper must fetch and parse for itself.
WEB_CODE = Solution("web code", (web.__name__,))


def borrowed_from(modules: Iterable[str], solutions: Iterable[Solution] = SOLUTIONS) -> set[str]:
    """The names of the solutions that include any of these modules."""
    names = list(modules)
    return {solution.name for solution in solutions if any(map(solution.includes, names))}


def borrowed_by_definition(answer: Any, solutions: Iterable[Solution] = SOLUTIONS) -> set[str]:
    """The names of the solutions that an answer is, or inherits from."""
    if isinstance(answer, partial):
        answer = answer.func
    if isinstance(answer, type):
        return borrowed_from((str(base.__module__) for base in answer.__mro__), solutions)
    if isinstance(answer, FunctionType):
        return borrowed_from([str(answer.__module__)], solutions)
    return set()


def borrowed_by_call(frame: FrameType) -> set[str]:
    """The names of the solutions that a new frame runs. Its caller must be the student's code."""
    borrowed = borrowed_from([str(frame.f_globals.get("__name__"))])
    borrowed.discard(LIBRARY.name)  # see `library_caller`
    caller = frame.f_back
    from_method = caller is not None and caller.f_code.co_varnames[:1] == ("self",)
    if not from_method:
        # A search may use our queue. A class that wraps it has not written a queue.
        borrowed.discard(FRONTIER.name)
    return borrowed


def library_caller(frame: FrameType, event: str, result: Any) -> FrameType | None:
    """If a profiler's event begins a library's algorithm, the frame that called the library."""
    if event == "call":
        begins = _is_in_library(frame) and is_library_use(frame)
    else:  # a generator runs only when it is read, which the check itself may do
        waiting = result.gi_frame if type(result) is GeneratorType else None
        begins = waiting is not None and _is_in_library(waiting)
    if not begins:
        return None
    caller: FrameType | None = frame
    while caller and not is_student_file(caller.f_code.co_filename):  # past networkx's decorators
        caller = caller.f_back
    return caller


def _is_in_library(frame: FrameType) -> bool:
    return LIBRARY.includes(str(frame.f_globals.get("__name__")))
