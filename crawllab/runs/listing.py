"""The code that stands beside a picture: a stepper's source, as this run used it.

Some things are done by the recorder and not by the stepper, such as starting again. The listing
shows those too. An added line has a name in place of a number in the file.
"""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from crawllab import steppers

INDENT = "    "
OPENING = ("for", "if", "call")  # the added lines that run before each call of the stepper

Lines = dict[int | str, str]  # by their numbers in the file, or their names


class Variant(NamedTuple):
    has_goal: bool = False
    reverse: bool = False
    many_starts: bool = False
    has_visited_set: bool = True
    starts_again: bool = False
    starts_from: str = "pages"  # what the loop that starts again goes through
    hides_way_back: bool = False


@cache
def listing(
    stepper: Callable[..., steppers.Stepper], variant: Variant
) -> tuple[str, dict[int | str, int]]:
    """The text, and the number that each line has in it."""
    lines = _body(stepper, variant.has_goal)
    if not variant.has_visited_set:
        lines = _without_visited_set(lines)
    if stepper is steppers.depth_first:
        lines = {"def": "def depth_first(page, links, visited):\n", **lines}
    if variant.many_starts:
        lines = _for_each_start(lines)
    elif variant.starts_again and variant.has_visited_set:
        lines = _starting_again(lines, stepper, variant.starts_from)
    if variant.hides_way_back:
        lines = {"note": f"{INDENT}# links() omits the parent\n", **lines}
    text = textwrap.dedent("".join(lines.values())).rstrip()
    if variant.reverse:
        text = text.replace("in links(page)", "in reversed(links(page))")
        text = text.replace("in starts", "in reversed(starts)")
    return text, {key: number for number, key in enumerate(lines, 1)}


def _body(stepper: Callable[..., steppers.Stepper], has_goal: bool) -> Lines:
    """The lines under the docstring."""
    source, first = inspect.getsourcelines(stepper)
    head = max(number for number, line in enumerate(source, 1) if '"""' in line)
    lines: Lines = {}
    for number in range(head, len(source)):
        is_goal_test = "is_goal" in source[number]
        is_its_return = "is_goal" in source[number - 1]
        if has_goal or not (is_goal_test or is_its_return):
            lines[first + number] = source[number]
    return lines


def _for_each_start(lines: Lines) -> Lines:
    """What stands before the loop is done for each."""
    result: Lines = {"for": f"{INDENT}for start in starts:\n"}
    indent = INDENT
    for key, line in lines.items():
        if "while" in line:
            indent = ""
        result[key] = indent + line
    return result


def _starting_again(lines: Lines, stepper: Callable[..., steppers.Stepper], nodes: str) -> Lines:
    if stepper is steppers.depth_first:
        return lines | {
            "for": f"for start in {nodes}:\n",
            "if": f"{INDENT}if start not in visited:\n",
            "call": f"{INDENT * 2}yield from depth_first(start, links, visited)\n",
        }
    done = "black" if stepper is steppers.back_edges else "visited"
    return {
        "for": f"{INDENT}for start in {nodes}:\n",
        "if": f"{INDENT * 2}if start in {done}: continue\n",
        **{key: INDENT + line for key, line in lines.items()},
    }


def _without_visited_set(lines: Lines) -> Lines:
    """What stood under a test of the set moves to the left."""
    kept = {}
    open_tests: list[int] = []  # the indent of each
    for key, line in lines.items():
        indent = len(line) - len(line.lstrip())
        open_tests = [test for test in open_tests if test < indent]
        line = line.replace("page not in visited and ", "")
        if "not in visited" in line:
            open_tests.append(indent)
        elif "visited.add" not in line:
            kept[key] = line.removeprefix(INDENT * len(open_tests))
    return kept
