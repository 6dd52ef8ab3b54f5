"""At each step, the variables on screen are those that the code holds."""

import pytest

import crawllab as cl


@pytest.fixture
def watched(tmp_path):
    def watched(source):
        (tmp_path / "search.py").write_text(source)
        return cl.watch(tmp_path / "search.py").trace

    return watched


def screens(trace):
    """Each step's sentence, and the items of each variable."""
    shown = {}
    for number, event in enumerate(trace.events):
        shown |= trace.variables.get(number, {})
        yield event.detail or "", {name: view.items for name, view in shown.items() if view}


def test_a_sorted_frontier_is_shown_sorted(watched):
    trace = watched("""
graph = {"A": [(7, "B"), (1, "C"), (4, "D")], "B": [], "C": [], "D": []}
todo = [(0, "A")]
while todo:
    todo.sort()
    print(*(node for _, node in todo))
    cost, node = todo.pop(0)
    for pair in graph[node]:
        todo.append(pair)
""")
    rows = {said: shown["todo"] for said, shown in screens(trace) if "It prints" in said}
    assert rows["It prints: C D B"] == ("(1, C)", "(4, D)", "(7, B)")


def test_a_set_with_two_names_has_the_same_items_under_both(watched):
    trace = watched("""
graph = {1: [2], 2: [3], 3: []}
def walk(node, visited):
    visited.add(node)
    for other in graph[node]:
        walk(other, visited)
def main():
    seen = set()
    walk(1, seen)
main()
""")
    both = [shown for _, shown in screens(trace) if {"seen", "visited"} <= shown.keys()]
    assert both[-1]["seen"] == ("1", "2", "3")
    assert all(shown["seen"] == shown["visited"] for shown in both)


def test_another_functions_queue_is_not_taken_for_the_frontier(watched):
    trace = watched("""
graph = {1: [2, 3], 2: [4], 3: [], 4: []}
def search():
    queue = [1]
    while queue:
        queue += graph[queue.pop(0)]
def serve():
    queue = ["Ann"]
    print(queue)
search()
serve()
""")
    [shown] = [shown for said, shown in screens(trace) if "It prints" in said]
    assert (shown["queue"], shown["queue in serve"]) == ((), ("Ann",))


def test_an_entry_of_the_next_level_does_not_join_this_one(watched):
    trace = watched("""
graph = {1: [2, 3], 2: [4], 3: [], 4: []}
found = [1]
while found:
    level, found = found, []
    for node in level:
        for other in graph[node]:
            found.append(other)
""")
    assert any("2 joins the next level." in said for said, _ in screens(trace))


TREE = """
from dataclasses import dataclass
@dataclass(eq=False)
class Tree:
    value: int
    left: object = None
    right: object = None
def mirror(tree):
    if tree:
        tree.left, tree.right = tree.right, tree.left
        mirror(tree.left)
        mirror(tree.right)
mirror(Tree(1, Tree(2, Tree(4)), Tree(3)))
"""


def test_a_tree_is_drawn_as_it_was_before_it_was_mirrored(watched):
    positions = watched(TREE).drawing.positions
    assert sorted(positions, key=positions.get) == [4, 2, 1, 3]


def test_a_right_child_is_on_the_right_though_its_class_names_it_first(watched):
    fields = "    left: object = None\n", "    right: object = None\n"
    source = TREE.replace("".join(fields), "".join(fields[::-1]))
    positions = watched(source).drawing.positions
    assert sorted(positions, key=positions.get) == [3, 1, 2, 4]


def test_a_call_shows_its_none_and_a_dataclass_shows_no_code_of_its_own(watched):
    told = " ".join(said for said, _ in screens(watched(TREE)))
    assert "mirror(None) begins" in told and "__init__" not in told
