"""Backtracking on one shared board. The script's own log gives each call's choice and depth."""

import re
import runpy

import pytest

import crawllab as cl

QUEENS = """
n, log = 4, (("start", 0),)
{board}
def place(row):
    global log
    for col in range(n if row < n else 0):
        if all(c != col and abs(c - col) != row - r for r, c in enumerate(columns(row))):
            {choose}
            log += ((f"{{row}}, {{col}}", row + 1),)
            place(row + 1)
            {undo}
place(0)
"""
GRID = QUEENS.format(
    board="board = [['.'] * n for _ in range(n)]\ntaken = [False] * (2 * n)\n"
    "columns = lambda row: [each.index('Q') for each in board[:row]]",
    choose="taken[row - col + n] = True\n            board[row][col] = 'Q'",
    undo="board[row][col] = '.'",
)
NEVER_UNDONE = QUEENS.format(
    board="board = [-1] * n\ncolumns = lambda row: board[:row]",
    choose="board[row] = col",
    undo="pass",
)
COLOURS = """
borders = {"a": "bc", "b": "ac", "c": "ab"}
colours, log = {}, (("start", 0),)
def colour():
    global log
    for land in borders:
        if land not in colours:
            for paint in "RG":
                if all(colours.get(other) != paint for other in borders[land]):
                    colours[land] = paint
                    log += ((f"{land}, {paint}", len(colours)),)
                    colour()
                    del colours[land]
            return
colour()
"""
ORDERS = """
letters, chosen, log = "abc", [], (("start", 0),)
def arrange():
    global log
    if len(chosen) >= 3:
        return True
    for place in range(3):
        if letters[place] not in chosen:
            chosen.append(letters[place])
            log += ((letters[place], len(chosen)),)
            arrange()
            chosen.pop()
arrange()
"""
QUICKSORT = """
def sort(items, low, high):
    if low < high:
        split = low
        for place in range(low, high + 1):
            if items[place] <= items[high]:
                items[split], items[place] = items[place], items[split]
                split += 1
        sort(items, low, split - 2)
        sort(items, split, high)
sort([5, 2, 7, 1, 4], 0, 4)
"""


@pytest.mark.parametrize("source", [GRID, NEVER_UNDONE, COLOURS, ORDERS], ids=range(4))
def test_each_call_is_a_node_named_by_its_choice(source, tmp_path):
    (script := tmp_path / "search.py").write_text(source)
    visits = [event.entry for event in cl.watch(script).trace.events if event.kind == "visit"]
    assert len({entry.node for entry in visits}) == len(visits)
    shown = [(re.sub(r" \(\d+\)$", "", entry.node), entry.depth) for entry in visits]
    assert tuple(shown) == runpy.run_path(script)["log"]


def test_a_recursion_that_only_changes_a_list_is_no_tree_of_choices(tmp_path):
    (script := tmp_path / "sort.py").write_text(QUICKSORT)
    assert "start" not in cl.watch(script).order
