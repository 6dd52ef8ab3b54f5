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
IN_A_HELPER = QUEENS.format(
    board="board = [-1] * n\ncolumns = lambda row: board[:row]\n"
    "def put(row, col):\n    board[row] = col",
    choose="put(row, col)",
    undo="put(row, -1)",
)
WITH_A_COUNTER = QUEENS.format(
    board="board, stats = [-1] * n, {'tests': 0}\n"
    "def columns(row):\n    stats['tests'] += 1\n    return board[:row]",
    choose="board[row] = col",
    undo="board[row] = -1",
)
IN_AN_OBJECT = """
log = (("start", 0),)
class Queens:
    def __init__(self):
        self.board, self.taken = [0] * 3, [False] * 3
    def place(self, row):
        global log
        for col in range(3):
            if not self.taken[col]:
                self.board[row] = col
                self.taken[col] = True
                log += ((f"{row}, {col}", row + 1),)
                self.place(row + 1)
                self.taken[col] = False
Queens().place(0)
"""
IN_SETS = """
columns, diagonals, log = set(), set(), (("start", 0),)
def place(row):
    global log
    for col in range(4):
        if col not in columns and row - col not in diagonals:
            columns.add(col)
            diagonals.add(row - col)
            log += ((str(col), row + 1),)
            place(row + 1)
            columns.remove(col)
            diagonals.remove(row - col)
place(0)
"""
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


@pytest.mark.parametrize(
    "source",
    [GRID, NEVER_UNDONE, IN_A_HELPER, WITH_A_COUNTER, IN_AN_OBJECT, IN_SETS, COLOURS, ORDERS],
    ids=range(8),
)
def test_each_call_is_a_node_named_by_its_choice(source, tmp_path):
    (script := tmp_path / "search.py").write_text(source)
    visits = [event.entry for event in cl.watch(script).trace.events if event.kind == "visit"]
    assert len({entry.node for entry in visits}) == len(visits)
    shown = [(re.sub(r" \(\d+\)$", "", entry.node), entry.depth) for entry in visits]
    assert tuple(shown) == runpy.run_path(script)["log"]


def test_a_recursion_that_only_changes_a_list_is_no_tree_of_choices(tmp_path):
    (script := tmp_path / "sort.py").write_text(QUICKSORT)
    assert "start" not in cl.watch(script).order


def test_a_large_tree_of_choices_is_cut_short(tmp_path):
    (script := tmp_path / "search.py").write_text(ORDERS.replace("abc", "abcdef").replace("3", "6"))
    run = cl.watch(script)
    assert (run.stop, len(run.order)) == ("budget", 200)


def test_a_large_object_that_is_handed_on_does_not_hide_what_tells_the_calls_apart():
    class Problem:
        def __init__(self):
            self.lands = ["Queensland", "Victoria", "Tasmania", "New South Wales"]

    def colour(problem, place):
        if place < len(problem.lands):
            colour(problem, place + 1)

    sentences = [event.detail for event in cl.watch(lambda: colour(Problem(), 0)).trace.events]
    assert "colour(2) begins." in sentences
