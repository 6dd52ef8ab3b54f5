"""The code that stands beside a picture: a stepper's source, as this run used it."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache

from crawllab import steppers

INDENT = "    "


@cache
def listing(
    stepper: Callable[..., steppers.Stepper],
    has_goal: bool,
    reverse: bool,
    many_starts: bool,
    has_visited_set: bool,
) -> tuple[str, dict[int, int]]:
    """The text, and each line's number there, by its number in the file.

    The recorder reverses links and repeats the first lines for each start, so the text says so.
    """
    lines, first = inspect.getsourcelines(stepper)
    head = max(number for number, line in enumerate(lines, 1) if '"""' in line)
    shown = dict(enumerate(lines[head:], first + head))
    if not has_goal:
        for number in [number for number, line in shown.items() if "is_goal" in line]:
            del shown[number], shown[number + 1]  # the test, and its `return`
    if not has_visited_set:
        shown = _without_visited_set(shown)
    if many_starts:
        loop = next(number for number, line in shown.items() if "while" in line)
        shown |= {number: INDENT + line for number, line in shown.items() if number < loop}
        shown = {first: f"{INDENT}for start in starts:\n"} | shown
    if stepper is steppers.depth_first:
        shown = {first: "def depth_first(page, links, visited):\n"} | shown
    text = textwrap.dedent("".join(shown.values())).rstrip()
    if reverse:
        text = text.replace("in links(page)", "in reversed(links(page))")
        text = text.replace("in starts", "in reversed(starts)")
    return text, {in_file: number for number, in_file in enumerate(shown, 1)}


def _without_visited_set(lines: dict[int, str]) -> dict[int, str]:
    """What stood under a test of the set moves to the left."""
    kept = {}
    open_tests: list[int] = []  # the indent of each
    for number, line in lines.items():
        indent = len(line) - len(line.lstrip())
        open_tests = [test for test in open_tests if test < indent]
        line = line.replace("page not in visited and ", "")
        if "not in visited" in line:
            open_tests.append(indent)
        elif "visited.add" not in line:
            kept[number] = line.removeprefix(INDENT * len(open_tests))
    return kept
