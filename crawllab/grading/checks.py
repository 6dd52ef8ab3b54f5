"""Reading a check: its label, and whether a wrong answer would make it raise.

The form of the graph is left free: code for a dict of lists often takes a list of lists too, so a
run of the master cannot tell which the teacher meant.
"""

import ast
import re

from crawllab.grading import cells, notebooks

HOW_TO_LABEL = "write its first line as: # Check: NAME (2 points)"
_HEADER = re.compile(r"#+\s*check\s*:\s*(.*)", re.I)
_NEAR_HEADER = re.compile(r"#+\s*check\s*#?\d+\w?\s*:", re.I)
_POINTS = re.compile(r"\d\s*(point|pt|mark)s?\b", re.I)
_LABEL = re.compile(
    r"(?P<name>\S.*?)\s*(?:\((?P<points>\d+(?:[.,]\d+)?)\s*(?:point|pt|mark)s?\.?\)\s*)?", re.I
)
_UNREAD_POINTS = re.compile(r"\d\s*(point|pt|mark)|\(\s*([\d.]+|\w+ (point|mark)s?)\s*\)$", re.I)

_AUTOTEST = re.compile(r"^\s*#+\s*(HASHED\s+)?AUTOTEST\b", re.M)
_RAISING_CALL = re.compile(r"assert|check|expect|fail|raises|verify", re.I)
# These print their failures or return False, and raise nothing.
_QUIET_CALL = re.compile(
    r"(unittest|pytest)\.main|ipytest\.run|TextTestRunner|testmod|run_docstring_examples"
    r"|^(all|any|callable|isinstance)$|\b(isclose|allclose|array_equal|is_isomorphic|equals)$"
)
_TESTS = (ast.Compare, ast.If, ast.IfExp, ast.Try)
_CATCHES_ASSERTS = {"AssertionError", "Exception", "BaseException"}


def headers(source: str) -> list[str]:
    """What follows each `# Check:`. Below the top of a cell, only one with points counts."""
    found: list[str] = []
    at_top = "SOLUTION" not in source
    for number, line in enumerate(map(str.strip, source.strip().splitlines())):
        match = _HEADER.match(line)
        if match and (number == 0 or at_top or _POINTS.search(line)):
            found.append(match[1])
        if match or (line and not line.startswith(("#", "%%"))):
            at_top = False
    return found


def nearly_labelled(source: str) -> bool:
    """Whether a comment gives points, or numbers a check, in a form that is not read."""
    comments = re.findall(r"^\s*(#.*)", source, re.M)
    return any(_POINTS.search(line) or _NEAR_HEADER.match(line) for line in comments)


def label(header: str) -> tuple[str, float | None]:
    """The name in a header, and its points if it gives any."""
    parts = _LABEL.fullmatch(header.strip())
    if not parts or _UNREAD_POINTS.search(parts["name"]):
        raise ValueError(HOW_TO_LABEL)
    if not parts["points"]:
        return parts["name"], None
    return parts["name"], points_in(parts["points"])


def points_in(text: str) -> float:
    """A teacher may write 1.5 or 1,5."""
    return float(text.replace(",", "."))


def must_raise(source: str, earlier: list[ast.stmt]) -> None:
    """Refuse a check that finds a wrong answer and carries on. `earlier` is the master's code."""
    if _AUTOTEST.search(source):
        raise ValueError("nbgrader's AUTOTEST lines are not run. Write each as an assert")
    if re.search(r"^\s*%%capture\b", source, re.M):
        raise ValueError("%%capture hides a failed assert, so any answer would pass. Remove it")
    code = cells.statements(cells.without_cell_magic(source))
    for node in cells.walk(code):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple | ast.GeneratorExp):
            raise ValueError(
                f"`{notebooks.first_line(ast.unparse(node))}` is always true, as it tests a tuple "
                "or a generator. Write assert TEST, MESSAGE without brackets, or assert all(...)"
            )
    helpers = [node for node in earlier + code if isinstance(node, ast.FunctionDef)]
    code = [node for node in code if not isinstance(node, cells.DEFINITIONS)]
    dropped = next(filter(_drops_a_result, cells.walk(code)), None)
    ineffective = dropped or _last_test_if_quiet(code, helpers)
    if ineffective:
        line = notebooks.first_line(ast.unparse(ineffective))
        raise ValueError(
            f"a wrong answer would get past `{line}`, which raises nothing. "
            "A check earns all its points unless it raises, so assert the result"
        )


def _drops_a_result(node: ast.AST) -> bool:
    """Whether this is a test whose result no later statement could look at."""
    if isinstance(node, ast.Try) and isinstance(node.body[-1], ast.Assert) and not node.orelse:
        caught = [handler.type for handler in node.handlers if handler.type]
        catches = len(caught) < len(node.handlers) or cells.reads(caught) & _CATCHES_ASSERTS
        return bool(catches) and not any(map(_can_raise, cells.walk(node.handlers)))
    if isinstance(node, ast.withitem):
        return {"AssertionError"} <= cells.reads([node]) and "suppress" in ast.unparse(node)
    if not isinstance(node, ast.Expr):
        return False
    # Of `x > 0 or fail()`, only the last part is dropped.
    value = node.value.values[-1] if isinstance(node.value, ast.BoolOp) else node.value
    return isinstance(value, ast.Compare | ast.UnaryOp) or bool(_QUIET_CALL.search(_called(value)))


def _last_test_if_quiet(code: list[ast.stmt], helpers: list[ast.FunctionDef]) -> ast.stmt | None:
    """A test with nothing after it that could raise, or a score that is only shown."""
    helper_names = cells.binds(helpers)  # what these do is known, whatever they are called
    for statement in reversed(code):
        used = cells.reachable(cells.reads([statement]), cells.uses(helpers))
        parts = list(cells.walk([statement, *(node for node in helpers if node.name in used)]))
        if any(_can_raise(part) and _called(part) not in helper_names for part in parts):
            return None
        if any(isinstance(part, _TESTS) or _QUIET_CALL.search(_called(part)) for part in parts):
            return statement
    shown = [node for node in code if isinstance(node, ast.Expr)]
    return next((node for node in shown if isinstance(node.value, ast.Name | ast.BinOp)), None)


def _can_raise(node: ast.AST) -> bool:
    return isinstance(node, ast.Assert | ast.Raise) or bool(_RAISING_CALL.search(_called(node)))


def _called(node: ast.AST) -> str:
    """The function that a node calls, or "" if it is no call."""
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""
