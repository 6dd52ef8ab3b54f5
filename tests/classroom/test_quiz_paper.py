"""What is read here is the text of the PDF, and the right answers come from networkx."""

import os
import re
import shutil
import subprocess

import networkx as nx
import pytest

import crawllab as cl

pytestmark = pytest.mark.skipif(
    not shutil.which("pdftotext") and not os.environ.get("CI"), reason="needs poppler-utils"
)
ROADS = nx.DiGraph()
ROADS.add_weighted_edges_from(
    [("S", "G", 19), ("S", "A", 2), ("A", "C", 5), ("C", "G", 4), ("S", "B", 1), ("G", "Z", 1)]
)


def pages(quiz, tmp_path):
    quiz.save(tmp_path / "q.pdf")
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "q.pdf", "-"], text=True)
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def test_questions_come_first_and_only_keys_have_answers(tmp_path):
    graphs = [cl.random_graph(seed=seed) for seed in range(4)]
    runs = [cl.dfs(graph, "A") for graph in graphs[:2]] + [cl.bfs(g, "A") for g in graphs[2:]]
    orders = [nx.dfs_preorder_nodes(graph, "A", sort_neighbors=sorted) for graph in graphs[:2]]
    orders += [nx.bfs_tree(graph, "A", sort_neighbors=sorted) for graph in graphs[2:]]
    text = pages(cl.quiz(runs), tmp_path)
    assert len(text) == 8
    for number, order in enumerate(orders, start=1):
        question, key = text[number - 1], text[number + 3]
        assert f"Question {number}" in question and "in alphabetical order" in question
        assert not re.search("[A-Z], [A-Z]|Order|Key|After", question)
        assert key.startswith(f"Key {number}") and f"Order: {', '.join(order)} The" in key


def test_a_second_page_names_its_question(tmp_path):
    grid = nx.grid_2d_graph(4, 5)
    grid = nx.relabel_nodes(grid, {(row, column): f"Town {row}{column}" for row, column in grid})
    nx.set_edge_attributes(grid, 100, "weight")
    run = cl.astar(grid, "Town 00", "Town 34", estimate=lambda town: 0)
    assert pages(cl.quiz(run), tmp_path)[1].startswith("Question 1, continued")


def test_a_question_is_the_same_whatever_its_answer(tmp_path):
    graph = cl.random_graph(seed=5)
    breadth, depth, *_ = pages(cl.quiz(cl.bfs(graph), cl.dfs(graph)), tmp_path)
    assert breadth.split("-first")[1] == depth.split("-first")[1]


def test_a_route_has_its_weights_in_the_question_and_its_cost_in_the_key(tmp_path):
    question, key = pages(cl.quiz(cl.dijkstra(ROADS, "S", "G")), tmp_path)
    cost, path = nx.single_source_dijkstra(ROADS, "S", "G")
    assert f"Path: {' → '.join(path)} Cost: {cost}" in key
    assert "After S: B (1), A (2), G (19)" in key
    assert "S → G (19), A (2), B (1)" in question and "Stop when you visit G" in question
    assert str(cost) not in question and "alphabetical" not in question


def test_a_star_lists_estimates_that_it_never_used_even_after_loading(tmp_path):
    estimates = {"S": 9, "A": 8, "B": 30, "C": 3, "Z": 77}
    cl.astar(ROADS, "S", "G", estimates).save(tmp_path / "run.json")
    question, _ = pages(cl.quiz(cl.load(tmp_path / "run.json")), tmp_path)
    assert all(f"{node}: {value}" in question for node, value in estimates.items())
    assert "the smaller estimate" in question


@pytest.mark.parametrize(
    "run",
    [
        cl.dfs("python-docs", max_pages=12),
        cl.bfs(lambda n: [n + 1, 2 * n], 1, goal=6),
        cl.traverse("tree", frontier=cl.Heap(lambda entry: -ord(entry.node))),
    ],
)
def test_a_question_that_paper_cannot_hold_is_refused(run, tmp_path):
    with pytest.raises(ValueError, match=r"as \.html"):
        cl.quiz(cl.bfs("tree"), run).save(tmp_path / "q.pdf")
    assert not list(tmp_path.iterdir())


def test_a_weight_with_no_room_in_the_picture_is_in_the_lists(tmp_path):
    roads = nx.relabel_nodes(nx.lollipop_graph(4, 4), lambda n: f"{'ABCDEFGH'[n]}ddington Road")
    nx.set_edge_attributes(roads, {edge: 100.5 + n for n, edge in enumerate(roads.edges)}, "km")
    text = " ".join(pages(cl.quiz(cl.bfs(roads)), tmp_path))
    assert all(f"({km})" in text for _, _, km in roads.edges(data="km"))


def test_a_question_on_watched_code_prints_that_code(tmp_path):
    def search(graph, start):
        waiting = [start]
        while waiting:
            waiting.extend(graph[waiting.pop(0)])

    question, _ = pages(cl.quiz(cl.watch(search, "tree")), tmp_path)
    assert "while waiting: waiting.extend(graph[waiting.pop(0)])" in question


def test_a_watched_grid_is_not_printed_as_its_own_answer(tmp_path):
    def flood(grid, row, column):
        grid[row][column] = 1
        for r, c in (row + 1, column), (row, column + 1), (row - 1, column):
            if 0 <= r < 3 and c < 3 and not grid[r][c]:
                flood(grid, r, c)

    run = cl.watch(lambda: flood([[0, 0, 0], [0, 1, 0], [0, 0, 0]], 0, 0))
    with pytest.raises(ValueError, match="saw only part"):
        cl.quiz(run).save(tmp_path / "q.pdf")


def test_a_goal_that_a_later_start_finds_has_no_path_in_the_key(tmp_path):
    _, key = pages(cl.quiz(cl.bfs("A -> B; C -> D", goal="D", everywhere=True)), tmp_path)
    assert "not by a path from the start" in key and "Cost" not in key
