"""What each line of a function mentions, and which loops it is in.

This reads bytecode, so it also works for code whose source is lost, as at a bare prompt.
"""

import ast
import dis
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from types import CodeType

from crawllab.watching.student_code import parse, source_of

_VARIABLE = re.compile(r"(LOAD|STORE|DELETE)_(?:FAST|GLOBAL|NAME|DEREF)")
_ATTRIBUTE = re.compile(r"(LOAD|STORE|DELETE)_(?:ATTR|METHOD)")
_COMPREHENSION = {"LIST_APPEND", "SET_ADD", "MAP_ADD", "YIELD_VALUE"}
_SLICES = {"BUILD_SLICE", "BINARY_SLICE"}
_ON_SEVERAL_LINES = ("CALL", "STORE_SUBSCR", "LOAD_FAST_AND_CLEAR")  # the last: a comprehension
WHOLE_FUNCTION = -1  # the key of a Line that mentions all that the function does


@dataclass
class Line:
    variables: dict[str, None] = field(default_factory=dict)  # in the order of their use
    uses: list[str] = field(default_factory=list)  # each in its turn, as "grid", "node.row" or "0"
    attributes: set[str] = field(default_factory=set)
    loaded: set[str] = field(default_factory=set)  # both variables and attributes
    assigned: set[str] = field(default_factory=set)
    updated: set[str] = field(default_factory=set)  # assigned after it was loaded
    numbers: set[int] = field(default_factory=set)
    operations: set[str] = field(default_factory=set)
    level_lists: set[str] = field(default_factory=set)  # the `levels` of `for node in levels[-1]`
    loops: list[int] = field(default_factory=list)  # their first lines, the outermost first

    @property
    def is_test(self) -> bool:
        return any("JUMP" in name and "_IF_" in name for name in self.operations)

    @property
    def has_comprehension(self) -> bool:
        return "FOR_ITER" in self.operations and not _COMPREHENSION.isdisjoint(self.operations)

    def add(self, instruction: dis.Instruction) -> None:
        name, value = instruction.opname, instruction.argval
        self.operations.add(value if name == "COMPARE_OP" else name)  # such as "=="
        # Since Python 3.13, one instruction may load or store two variables.
        values = value if type(value) is tuple else [value]
        for verb, variable in zip(_VARIABLE.findall(name), values, strict=False):
            self.variables[variable] = None
            self.uses += [variable] if verb == "LOAD" else []
            self._note(verb, variable)
        for verb in _ATTRIBUTE.findall(name):
            self.attributes.add(value)
            self.uses += [f"{owner}.{value}" for owner in self.uses[-1:]]
            self._note(verb, value)
        if name in ("LOAD_CONST", "LOAD_SMALL_INT") and type(value) is int:
            self.numbers.add(value)
            self.uses.append(str(value))
        if name == "GET_ITER" and self.uses[-1:] == ["-1"] and _SLICES.isdisjoint(self.operations):
            self.level_lists.update(self.uses[-2:-1])

    def _note(self, verb: str, name: str) -> None:
        (self.loaded if verb == "LOAD" else self.assigned).add(name)
        if verb != "LOAD" and name in self.loaded:
            self.updated.add(name)


@lru_cache(maxsize=256)
def lines_of(code: CodeType) -> defaultdict[int, Line]:
    own: dict[int, list[dis.Instruction]] = defaultdict(list)
    for instruction in _with_comprehensions(code):
        own[_line(instruction)].append(instruction)
    # After a comprehension of several lines, Python 3.14 may finish the first without telling us.
    for start in dis.get_instructions(code):
        if start.opname == "LOAD_FAST_AND_CLEAR":
            for later in range(_line(start) + 1, _last_line(start) + 1):
                own[later] += own[_line(start)]
    lines: defaultdict[int, Line] = defaultdict(Line)
    for number, instructions in own.items():
        # A call that is written on several lines happens on the first of them.
        last = max(map(_last_line, instructions))
        for part in range(number, last + 1):
            for instruction in own.get(part, ()):
                lines[number].add(instruction)
                lines[WHOLE_FUNCTION].add(instruction)
    lines[WHOLE_FUNCTION].operations.clear()
    for first, last in sorted(_as_written(_loops(code), source_of(code)).items()):
        if first < last or not lines[first].has_comprehension:
            for number in range(first, last + 1):
                lines[number].loops.append(first)
    return lines


@lru_cache(maxsize=256)
def spins(code: CodeType) -> bool:
    """Does an instruction jump to itself, as in `while True: pass`? That reports no line."""
    return any(_jumps_back(each) and each.argval == each.offset for each in dis.Bytecode(code))


def _with_comprehensions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and constant.co_name.startswith("<"):
            inner = _with_comprehensions(constant)
            yield from (each for each in inner if "FAST" not in each.opname)


def _loops(code: CodeType) -> dict[int, int]:
    """The last line of each loop, by its first. A loop is what lies under a jump backward."""
    instructions = list(dis.get_instructions(code))
    if sys.version_info >= (3, 12):  # `except` blocks stand at the end, and jump back from there
        instructions = list(takewhile(lambda each: each.opname != "PUSH_EXC_INFO", instructions))
    loops: dict[int, int] = {}
    for jump in filter(_jumps_back, instructions):
        inside = [_line(each) for each in instructions if jump.argval <= each.offset <= jump.offset]
        first = min(filter(None, inside), default=0)
        loops[first] = max(loops.get(first, 0), *inside)
    return loops


def _as_written(loops: dict[int, int], source: str) -> dict[int, int]:
    """Since 3.12, Python may move a loop's last lines behind its jump, and a comprehension has
    jumps of its own. The source, if there is any, shows both."""
    if not loops:  # most functions have none, and the source is that of the whole file
        return loops
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.While | ast.For) and node.lineno in loops:
            loops[node.lineno] = node.body[-1].end_lineno or 0
        elif isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp):
            own = set(range(node.lineno, (node.end_lineno or 0) + 1))
            loops = {first: last for first, last in loops.items() if not {first, last} <= own}
    return loops


def _jumps_back(instruction: dis.Instruction) -> bool:
    return "JUMP_BACKWARD" in instruction.opname and "NO_INTERRUPT" not in instruction.opname


def _line(instruction: dis.Instruction) -> int:
    return (instruction.positions and instruction.positions.lineno) or 0


def _last_line(instruction: dis.Instruction) -> int:
    if instruction.positions and instruction.opname.startswith(_ON_SEVERAL_LINES):
        return instruction.positions.end_lineno or 0
    return _line(instruction)
