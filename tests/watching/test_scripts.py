"""A student's own call, script or cell runs as it is, and nothing untrue is said of it."""

import asyncio
import copy
import sys

import networkx as nx
import pytest
from IPython.core.interactiveshell import InteractiveShell
from scenes import figures
from student_answers import define
from typer.testing import CliRunner

import crawllab as cl
from crawllab.cli import app

BFS = """
def bfs(graph, start):
    todo, seen = [start], [start]
    while todo:
        for link in graph[todo.pop(0)]:
            if link not in seen:
                seen.append(link)
                todo.append(link)
    return seen
"""
SCRIPT = BFS + "graph = {1: [2, 3], 2: [], 3: [1], 4: []}\nfound = bfs(graph, 1)\nprint(found)\n"
FILL = """
def fill(grid, start):
    todo = [start]
    while todo:
        r, c = todo.pop()
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 1:
            grid[r][c] = 7
            todo += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
"""
ISLANDS = """
def count_islands(grid):
    def sink(r, c):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == "1":
            grid[r][c] = "0"
            sink(r + 1, c), sink(r - 1, c), sink(r, c + 1), sink(r, c - 1)
            return 1
        return 0
    return sum(sink(r, c) for r in range(len(grid)) for c in range(len(grid[0])))
"""


@pytest.fixture
def watch(tmp_path):
    def watch_source(source, **options):
        (tmp_path / "work.py").write_text(source, encoding="utf-8")
        return cl.watch(tmp_path / "work.py", **options)

    return watch_source


def test_a_script_prints_and_its_whole_graph_is_drawn(watch, capsys):
    before = sys.argv, sys.path[:], sys.modules["__main__"]
    run = watch(SCRIPT)
    assert capsys.readouterr().out == "[1, 2, 3]\n"
    assert run.trace.drawing.links == {1: (2, 3), 2: (), 3: (1,), 4: ()}
    assert repr(run).startswith("bfs on graph: 1, 2, 3")
    assert (sys.argv, sys.path, sys.modules["__main__"]) == before


def test_pythons_own_names_are_not_shown_as_variables(watch):
    main = "if __name__ == '__main__':\n    found = bfs({1: [2], 2: []}, 1)\n    pass"
    names = set().union(*watch(f'"""My search."""\n{BFS}{main}').trace.variables.values())
    assert "found" in names and names.isdisjoint(["__name__", "__doc__"])


def test_an_edited_script_and_its_edited_module_are_read_again(watch, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    for links in [2], [3, 2]:
        (tmp_path / "roads.py").write_text(f"graph = {{1: {links}, 2: [], 3: []}}")
        run = watch(f"from roads import graph\n{BFS}bfs(graph, 1)  # {links}")
        assert run.order == [1, *links] and run.trace.code.endswith(f"# {links}")


def test_the_magic_leaves_its_names_defined_and_the_kernel_alive():
    shell = InteractiveShell.instance()
    try:
        shell.register_magic_function(cl._watch_cell, "cell", "watch")
        run = shell.run_cell(f"%%watch\n{SCRIPT}exit()").result
        assert (run.order, run.stop, shell.user_ns["found"]) == ([1, 2, 3], "finished", [1, 2, 3])
        assert shell.run_cell(f"%%watch max_pages=2\n{SCRIPT}").result.order == [1, 2]
        assert "takes only" in str(shell.run_cell("%%watch tree\npass").error_in_exec)
        typo = shell.run_cell("%%watch\nwhile todo\n    pass").error_in_exec
        assert str(typo) == "SyntaxError: expected ':', at `while todo`."
    finally:
        InteractiveShell.clear_instance()


def test_the_command_hands_on_arguments_and_input(tmp_path):
    script, out = tmp_path / "maze.py", tmp_path / "maze.json"
    script.write_text(f"import sys\n{BFS}bfs({{'a': [input()], 'b': []}}, sys.argv[1])")
    result = CliRunner().invoke(app, ["watch", str(script), "a", "--out", str(out)], input="b\n")
    assert result.exit_code == 0 and cl.load(out).order == ["a", "b"]
    script.write_text("print 'Python 2'")
    result = CliRunner().invoke(app, ["watch", str(script), "--out", str(out)])
    assert result.exit_code == 1 and "not valid Python" in result.output


def test_a_crash_is_the_students_own():
    bfs = define(BFS)
    for run in cl.watch(lambda: bfs({"A": ["B"]}, "A")), cl.watch(bfs, {"A": ["B"]}):
        assert (run.stop, run.order) == ("error", ["A", "B"])
        assert run.message.startswith("KeyError: 'B', at `for link in graph[todo.pop(0)]:`.")


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass",
        "items = []\nwhile True:\n    items.append(0)",
        "graph = {1: [2], 2: [1]}\ntodo = [1]\nwhile todo:\n    todo += graph[todo.pop()]",
        "todo = [0]\nwhile todo:\n    n = todo.pop(0)\n    todo += [2 * n + 1, 2 * n + 2]",
    ],
)
def test_a_runaway_script_is_stopped_with_a_picture_of_a_usable_size(watch, source):
    run = watch(source)
    assert run.stop == "budget" and len(run.order) <= 1000 and len(run.trace.events) < 6000


def test_with_no_frontier_there_are_lines_and_variables_and_no_visits(watch, tmp_path):
    run = watch("def f(n):\n    return n and n + f(n - 1)\ntotal = f(3)")
    scene = run.scene()
    assert (run.order, scene.diagram.nodes) == ([], ())
    assert "total" in [row.title for row in scene.runs[0].rows]
    assert 'frontier="' in run.message and "0 visits" not in repr(run)
    run.save(tmp_path / "still.png")


def test_a_frontier_can_be_named(watch):
    dfs = BFS.replace("bfs", "dfs").replace("todo", "pile").replace("pop(0)", "pop()")
    both = f"{SCRIPT}{dfs}dfs(graph, 1)"
    assert 'frontier="pile"' in watch(both).message
    assert watch(both, frontier="pile").order == [1, 3, 2]
    assert "pops of graph" in watch(both, frontier="graph").message


def test_only_the_first_of_several_graphs_is_drawn(watch):
    run = watch(f"{SCRIPT}bfs({{1: [4], 4: [5], 5: []}}, 1)")
    assert run.order == [1, 2, 3] and "other data" in run.message


def test_a_grid_shows_its_cells_as_they_change_and_the_students_own_is_left_alone(tmp_path):
    grid = [[1, 1, 0], [0, 1, 0], [1, 0, 0]]
    before = copy.deepcopy(grid)
    run = cl.watch(define(FILL), grid, (1, 1))
    assert grid == before and run.order == [(1, 1), (0, 1), (0, 0)]
    scene = run.scene()
    define(FILL)(grid, (1, 1))
    for step, expected in (0, before), (scene.last_step, grid):
        side = scene.diagram.nodes[0].width
        cells = figures(scene.runs[0].picture, "cell-texts", step)
        shown = {(each.shape.y // side, each.shape.x // side): int(each.text) for each in cells}
        assert shown == {(r, c): expected[r][c] for r in range(3) for c in range(3)}
    run.save(tmp_path / "still.png")


def test_code_for_a_grid_is_not_given_a_matrix():
    with pytest.raises(TypeError, match="lambda"):
        cl.watch(define(ISLANDS), "islands")
    assert "The result is 2." in cl.watch(define(ISLANDS), [["1", "0"], ["0", "1"]]).message


def test_a_mazes_walls_are_not_replaced_by_a_graph():
    source = """
class Maze:
    def __init__(self):
        self.walls = [[False, True, False], [False, False, False]]
    def solve(self):
        todo = [(0, 0)]
        for r, c in todo:
            near = [(r + 1, c), (r, c + 1)]
            todo += [(a, b) for a, b in near if a < 2 and b < 3 and not self.walls[a][b]]
maze = Maze()
"""
    with pytest.raises(TypeError, match="lambda"):
        cl.watch(define(source).solve, "tree")
    assert cl.watch(define(source).solve).order == [(0, 0), (1, 0), (1, 1), (1, 2)]


def test_nodes_that_a_file_names_by_numbers_keep_them(tmp_path):
    tree = nx.balanced_tree(3, 2, create_using=nx.DiGraph)
    nx.write_edgelist(tree, tmp_path / "tree.txt", data=False)
    source = BFS.replace("todo, seen", "assert graph[len(graph) - 1] == []\n    todo, seen")
    run = cl.watch(define(source), tmp_path / "tree.txt")
    assert list(map(int, run.order)) == list(nx.bfs_tree(tree, 0))
    assert all(text == str(node) for text, node in run.trace.entry_nodes.items())


def test_an_only_child_is_drawn_on_its_own_side(watch):
    source = """
class Tree:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right
def size(tree):
    return 1 + size(tree.left) + size(tree.right) if tree else 0
size(Tree(5, Tree(2, None, Tree(3)), Tree(9, Tree(7))))
"""
    diagram = watch(source).scene().diagram
    across = sorted(zip(diagram.nodes, diagram.labels, strict=True))
    assert [name for _, name in across] == ["2", "3", "5", "7", "9"]


def test_a_puzzles_states_appear_as_they_are_found(watch):
    source = "todo = [1]\nwhile todo:\n    n = todo.pop()\n    todo += [2 * n, 3 * n] * (n < 4)"
    assert watch(source).scene().found_only and not watch(SCRIPT).scene().found_only


def test_a_default_list_that_an_earlier_call_filled_begins_empty():
    dfs = define("""
def dfs(graph, node, visited=[]):
    if node not in visited:
        visited.append(node)
        for link in graph[node]:
            dfs(graph, link)
    return visited
""")
    graph = {"A": ["B", "C"], "B": ["C"], "C": []}
    dfs(graph, "A")
    assert cl.watch(dfs, graph).order == list(nx.dfs_preorder_nodes(nx.DiGraph(graph), "A"))
    assert dfs.__defaults__ == (["A", "B", "C"],)


@pytest.mark.parametrize(
    "walk",
    [
        "def walk(node):\n    if node:\n        print(node.key)\n"
        "        walk(node.left)\n        walk(node.right)",
        "def walk(root):\n    todo = [root]\n    while todo:\n        node = todo.pop(0)\n"
        "        print(node.key)\n        if node.left:\n            todo.append(node.left)\n"
        "        if node.right:\n            todo.append(node.right)",
    ],
)
def test_a_tree_that_changes_between_two_walks_is_shown_as_it_was(walk, tmp_path, capsys):
    (tmp_path / "tree.py").write_text(f"""
class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right
{walk}
root = Node(50, Node(30, Node(20), Node(40)), Node(70, Node(60), Node(80)))
walk(root)
root.key, root.right.left = 60, None
walk(root)
""")
    order = cl.watch(tmp_path / "tree.py").order
    assert order == list(map(int, capsys.readouterr().out.split()))


POPS_UNTIL_FRESH = """
import heapq
roads = {"A": {"B": 1, "C": 5}, "B": {"C": 1, "D": 9}, "C": {"D": 7}, "D": {}}
heap, done = [(0, "A")], set()
for _ in roads:
    cost, town = heapq.heappop(heap)
    while town in done:
        cost, town = heapq.heappop(heap)
    done.add(town)
    for other, km in roads[town].items():
        heapq.heappush(heap, (cost + km, other))
"""
PUSHES_THE_SAME_OBJECT = """
import heapq
class Town:
    def __init__(self, name):
        self.name, self.cost, self.roads, self.done = name, 99, [], False
    def __lt__(self, other):
        return self.cost < other.cost
a, b, c, d = map(Town, "ABCD")
a.roads, b.roads, c.roads, a.cost = [(b, 1), (c, 5)], [(c, 1), (d, 9)], [(d, 7)], 0
heap = [a]
while heap:
    town = heapq.heappop(heap)
    if town.done:
        continue
    town.done = True
    for other, km in town.roads:
        if town.cost + km < other.cost:
            other.cost = town.cost + km
            heapq.heappush(heap, other)
"""


@pytest.mark.parametrize("script", [POPS_UNTIL_FRESH, PUSHES_THE_SAME_OBJECT])
def test_a_stale_entry_gives_neither_a_visit_nor_a_parent(script, tmp_path):
    (tmp_path / "roads.py").write_text(script)
    run = cl.watch(tmp_path / "roads.py")
    assert list(run.parent.items()) == [("A", None), ("B", "A"), ("C", "B"), ("D", "C")]
    assert len(run.order) == 4


JUGS = """
todo, seen, popped = [(0, 0)], set(), []
while todo:
    a, b = todo.pop(0)
    popped.append((a, b))
    if (2, b) not in seen:
        seen.add((2, b))
        todo.append((2, b))
    if (0, b) not in seen:
        seen.add((0, b))
        todo.append((0, b))
    if (a, 1) not in seen:
        seen.add((a, 1))
        todo.append((a, 1))
print(popped)
"""
ALL_PATHS = """
graph, calls = {1: [2, 3], 2: [3, 4], 3: [2, 4], 4: []}, []
def walk(node, path):
    if node in path:
        return
    calls.append(node)
    if node == 4:
        if len(path) == 3:
            found.append(path)
        return
    for other in graph[node]:
        walk(other, path + [node])
found = []
walk(1, [])
print(calls)
"""
SUMS = """
class Node:
    def __init__(self, val, left=None, right=None):
        self.val, self.left, self.right = val, left, right
def add_up(node):
    if node is None:
        return 0
    met.append(node.val)
    node.val += add_up(node.left) + add_up(node.right)
    return node.val
met = []
add_up(Node(1, Node(2, Node(4)), Node(3)))
print(met)
"""
PRINTED_TREE = """
class Node:
    def __init__(self, name, *children):
        self.name, self.children = name, list(children)
    def __str__(self, level=0):
        met.append(self.name)
        text = " " * level + self.name
        for child in self.children:
            text += child.__str__(level + 1)
        return text
met = []
str(Node("a", Node("b", Node("c")), Node("d")))
print(met)
"""
PRUNED_TREE = """
class Node:
    def __init__(self, key, fruit, left=None, right=None):
        self.key, self.fruit, self.left, self.right = key, fruit, left, right
def walk(node):
    if node:
        print(node.key)
        walk(node.left)
        walk(node.right)
root = Node(5, "fig", Node(3, "kiwi", Node(1, "lime")), Node(8, "plum"))
walk(root)
root.left = root.left.left
walk(root)
"""
ONE_POP_A_CALL = """
graph, queue, met = {"a": "bc", "b": "d", "c": "", "d": ""}, ["a"], []
def search(queue):
    if queue:
        node = queue.pop(0)
        met.append(node)
        for other in graph[node]:
            queue.append(other)
        search(queue)
search(queue)
print(met)
"""


@pytest.mark.parametrize("script", [JUGS, ALL_PATHS, SUMS, PRINTED_TREE, ONE_POP_A_CALL])
def test_the_visits_are_those_that_the_script_notes(watch, script, capsys):
    assert f"{watch(script).order}\n" == capsys.readouterr().out


def test_a_tree_that_changes_between_two_walks_is_named_by_its_keys(watch, capsys):
    assert watch(PRUNED_TREE).order == list(map(int, capsys.readouterr().out.split()))


def test_a_cost_under_another_index_changes_no_parent(watch):
    run = watch("""
import heapq
graph = {1: {2: 2, 3: 5, 4: 1}, 2: {}, 3: {}, 4: {3: 3}}
cost, heap = [0, 99, 99, 99], [(0, 1)]
while heap:
    total, node = heapq.heappop(heap)
    for other, weight in graph[node].items():
        if total + weight < cost[other - 1]:
            cost[other - 1] = total + weight
            heapq.heappush(heap, (total + weight, other))
""")
    assert run.parent == {1: None, 4: 1, 2: 1, 3: 4}


SCAN = """
graph, cost, done = {0: {1: 4, 2: 1}, 1: {3: 1}, 2: {1: 2}, 3: {}}, [0, 99, 99, 99], [0, 0, 0, 0]
def take_cheapest():
    best = min((cost[n], n) for n in graph if not done[n])[1]
    done[best] = 2
    return best
for _ in range(4):
    node = take_cheapest()
    for other, weight in graph[node].items():
        if cost[node] + weight < cost[other]:
            cost[other] = cost[node] + weight
"""


def test_a_node_waits_from_its_first_cost_where_a_call_gives_the_next(watch):
    run = watch(SCAN)
    assert run.parent == {0: None, 2: 0, 1: 2, 3: 1}
    moves = [(e.kind, e.entry.node) for e in run.trace.events if e.kind not in ("line", "aside")]
    assert moves[:4] == [("visit", 0), ("push", 1), ("push", 2), ("visit", 2)]


def test_two_states_of_a_puzzle_have_two_names():
    def search():
        todo = [(0, 0, 0, 0, 0, 0, 0, 0, 0)]
        while todo:
            state = todo.pop(0)
            for place in 3, 4, 5:
                if not any(state[place:]):
                    todo.append((*state[:place], 1, *state[place + 1 :]))

    run = cl.watch(lambda: search())
    assert len(run.trace.entry_nodes) == len(set(run.order)) == 8


def watched(tmp_path, source):
    (tmp_path / "own.py").write_text(source)
    return cl.watch(tmp_path / "own.py")


def test_an_endless_loop_does_not_flood_the_notebook(tmp_path, capsys):
    assert watched(tmp_path, "while True:\n    print('again')").stop == "budget"
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 300 and "until it was stopped" in lines[-1]


def test_a_script_that_ends_prints_everything(tmp_path, capsys):
    watched(tmp_path, "for n in range(1000):\n    print(n)")
    assert capsys.readouterr().out.split() == [str(n) for n in range(1000)]


def test_the_player_opens_at_a_crash(tmp_path):
    scene = watched(tmp_path, "rows = {}\nfor key in 'ab':\n    rows[key]").scene()
    assert "KeyError" in scene.runs[0].captions.by_line[scene.opening_step]


def test_a_search_that_is_never_called_is_told_so(tmp_path):
    run = watched(tmp_path, "class Solution:\n    def search(self, graph):\n        return graph")
    assert "Add a call" in run.message


def test_rows_that_are_one_list_are_not_told_as_one_cell(tmp_path):
    run = watched(tmp_path, "seen = [[0] * 3] * 3\nseen[1][2] = 1")
    assert "Several cells of seen" in run.trace.events[-1].detail


def test_a_row_of_a_maze_keeps_its_spaces(tmp_path):
    run = watched(tmp_path, "for row in ['#   #']:\n    pass")
    assert "#␣␣␣#" in str(run.trace.variables)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("push", ["heapq.heappush(heap, e)", "heap.append(e); heapq.heapify(heap)"])
def test_a_heap_that_grows_long_keeps_each_entrys_parent(watch, push, seed):
    run = watch(f"""
import heapq, random
rng, heap, seen = random.Random({seed}), [(0, 1)], set()
while heap:
    _, node = heapq.heappop(heap)
    seen.add(node)
    for child in range(2 * node, min(2 * node + 2, 800)):
        e = (child.bit_length() + rng.random() * 3, child)
        {push}
""")
    assert run.parent == {node: node // 2 or None for node in range(1, 800)}


def test_a_level_list_whose_name_is_used_again_later(watch):
    run = watch("""
class Node:
    def __init__(self, val, *children):
        self.val, self.children = val, children
level = [(Node(4, Node(2, Node(1)), Node(7)), 0)]
while level:
    temp = []
    for node, depth in level:
        for child in node.children:
            temp.append((child, depth + 1))
    level = temp
temp = [1, 2]
""")
    assert run.order == [4, 2, 7, 1]


def test_each_search_for_one_goal_visits_it(watch):
    graph = {"A": ["B"], "B": ["C", "D"], "C": [], "D": []}
    run = watch(f"""
def find(graph, start, goal):
    todo, parent = [start], {{start: None}}
    while todo:
        node = todo.pop(0)
        if node == goal:
            path = []
            while node:
                path.append(node)
                node = parent[node]
            return path
        for link in graph[node]:
            parent[link] = node
            todo.append(link)
graph = {graph}
find(graph, "A", "D"), find(graph, "B", "D")
""")
    assert run.order == [node for start in "AB" for node in nx.bfs_tree(nx.DiGraph(graph), start)]


def test_a_state_is_named_by_as_many_fields_as_tell_it_apart(watch):
    run = watch("""
class State:
    def __init__(self, wolf, goat, boat):
        self.wolf, self.goat, self.boat, self.children = wolf, goat, boat, []
def search(state):
    for child in state.children:
        search(child)
root = State(*"LLL")
root.children = [State(*"LLR"), State(*"LRR"), State(*"RLR")]
search(root)
""")
    assert run.order == list(map(tuple, ["LLL", "LLR", "LRR", "RLR"]))


DELETING = {
    "remove": "for link in list(graph[node]):\n        graph[node].remove(link)",
    "pop": "while graph[node]:\n        link = graph[node].pop(0)",
    "del": "while graph[node]:\n        link = graph[node][0]\n        del graph[node][0]",
}


@pytest.mark.parametrize("way", DELETING)
@pytest.mark.parametrize("rows", [{0: [1, 2], 1: [3], 2: [3], 3: []}, [[1, 2], [3], [3], []]])
def test_a_link_that_the_search_deletes_is_drawn(watch, way, rows):
    run = watch(
        f"graph = {rows}\ntodo, seen = [0], {{0}}\nwhile todo:\n    node = todo.pop(0)\n"
        f"    {DELETING[way]}\n        if link not in seen:\n"
        "            seen.add(link)\n            todo.append(link)"
    )
    assert run.order == [0, 1, 2, 3]
    assert run.trace.drawing.links == {0: (1, 2), 1: (3,), 2: (3,), 3: ()}


def test_a_link_that_was_deleted_before_the_search_is_not(watch):
    run = watch(f"{BFS}\ngraph = {{1: [2, 3], 2: [3], 3: []}}\ngraph[1].remove(3)\nbfs(graph, 1)")
    assert run.trace.drawing.links == {1: (2,), 2: (3,), 3: ()}


MIRROR = """
class Tree:
    def __init__(self, name, left=None, right=None):
        self.name, self.left, self.right = name, left, right
todo = [Tree("B", Tree("D")), Tree("C", None, Tree("E"))]
while todo:
    one = todo.pop(0)
    other = todo.pop(0)
    if one and other:
        todo += [one.left, other.right, one.right, other.left]
"""
GAME = """
def play(player, first, second):
    here = second if player else first
    for row, column in (here[0] + 1, here[1]), (here[0], here[1] + 1):
        if row < 3 and column < 3 and board[row][column]:
            if player:
                play(0, first, [row, column])
            else:
                play(1, [row, column], second)
board = [[1, 1, 1], [1, 1, 1], [1, 1, 1]]
play(0, [1, 0], [0, 1])
"""


def test_a_queue_that_is_popped_in_pairs_is_not_shown_by_half(watch):
    assert watch(MIRROR).order == []
    assert "no search fits" in watch(MIRROR, frontier="todo").message


def test_a_boat_that_changes_sides_is_part_of_the_state(watch):
    run = watch(
        "def cross(left, boat, path):\n"
        "    for people in 1, 2:\n"
        "        state = left - people if boat else left + people, 1 - boat\n"
        "        if 0 <= state[0] <= 2 and state not in path:\n"
        "            cross(*state, [*path, state])\n"
        "cross(2, 1, [(2, 1)])"
    )
    assert set(run.order) == {(2, 1), (1, 0), (0, 0), (1, 1)}


def test_whose_turn_it_is_is_no_node(watch):
    assert not {0, 1} & set(watch(GAME).order)


def test_a_script_may_choose_the_encoding_of_its_output(watch):
    run = watch("import sys\nsys.stdout.reconfigure(encoding='utf-8')\n" + SCRIPT)
    assert (run.stop, run.order) == ("finished", [1, 2, 3])


def test_an_edge_that_both_its_ends_list_makes_no_loop(watch):
    run = watch("""
class Town:
    def __init__(self, name):
        self.name, self.roads = name, []
class Road:
    def __init__(self, start, end):
        self.start, self.end = start, end
        for town in {start, end}:
            town.roads.append(self)
def visit(town, seen):
    seen.add(town)
    for road in town.roads:
        if road.end not in seen:
            visit(road.end, seen)
a, b, c = map(Town, "abc")
Road(a, b), Road(a, c), Road(c, c)
visit(a, set())
""")
    assert run.trace.drawing.links == {"a": ("b", "c"), "b": (), "c": ("c",)}


def test_code_may_call_asyncio_run_inside_a_notebooks_event_loop():
    async def answer():
        return 42

    async def cell():
        return cl.watch(lambda: asyncio.run(answer())).message

    assert asyncio.run(cell()).startswith("The result is 42.")


def test_the_end_of_a_queue_that_a_recursion_hands_on_is_not_taken_for_its_visit():
    def bfs(graph, start):
        def go(todo, seen):
            new = [link for node in todo[:1] for link in graph[node] if link not in seen]
            return go(todo[1:] + new, seen + new) if todo else seen

        return go([start], [start])

    assert cl.watch(bfs, "tree").order == []


def test_a_run_says_that_its_parents_are_not_known():
    def levels(start, links):
        level = [start]
        while level:
            level = [link for node in level for link in links(node)]

    assert "No parents or depths are known" in cl.watch(levels, "tree").message


def test_a_stack_that_only_holds_the_way_back_gives_no_false_visits(watch):
    source = (
        "graph, seen, way, node = {1: [2, 3], 2: [4], 3: [], 4: []}, [0, 1, 0, 0, 0], [], 1\n"
        "while True:\n"
        "    for link in graph[node]:\n"
        "        if not seen[link]:\n"
        "            way.append(node)\n"
        "            node, seen[link] = link, 1\n"
        "            break\n"
        "    else:\n"
        "        if not way:\n"
        "            break\n"
        "        node = way.pop()\n"
    )
    assert watch(source, frontier="way").order == []
    assert watch(source.replace("way.append(node)", "way.append(link)")).order == []


def test_tasks_that_share_a_queue_get_no_invented_parents(watch):
    source = (
        "import asyncio\n"
        "async def work(todo):\n"
        "    while todo:\n"
        "        number = todo.pop(0)\n"
        "        await asyncio.sleep(0)\n"
        "        todo += {2: [4, 5], 3: [6, 7]}.get(number, [])\n"
        "async def main(todo):\n"
        "    await asyncio.gather(*(work(todo) for _ in range(WORKERS)))\n"
        "asyncio.run(main([2, 3]))\n"
    )
    alone = watch(source.replace("WORKERS", "1"))
    assert alone.parent == {2: None, 3: None, 4: 2, 5: 2, 6: 3, 7: 3}
    together = watch(source.replace("WORKERS", "2"))
    assert together.order == [] and "several threads or tasks" in together.message


def test_a_script_may_write_to_the_number_of_its_output(watch, capfd):
    run = watch("import os, sys\nos.write(sys.stdout.fileno(), sys.stdout.mode.encode())")
    assert (run.stop, capfd.readouterr().out) == ("finished", "w")
