import pytest
from scenes import figures

import crawllab as cl
from crawllab.view.staging import replayed

APART = "A -> B; C -> D; E -> F"


@pytest.mark.parametrize("run", [cl.dfs("shortcut"), cl.find_cycles("loops"), cl.bfs("shop")])
def test_a_quiz_asks_for_each_visit_before_showing_it(run):
    scene = cl.quiz(run).scene()
    questions = scene.quiz.questions
    diagram = scene.diagram
    assert [scene.diagram.labels[question.answer] for question in questions] == run.order[1:]
    for _, step, answer, _ in questions:
        light, target, ring, _ = figures(scene.runs[0].picture, "spotlight", step)
        assert not light and not target and ring.shape.centre != diagram.nodes[answer].centre


def places(run):
    scene = cl.quiz(run).scene()
    return list(zip(scene.names, scene.diagram.nodes, strict=False))


@pytest.mark.parametrize("where", ["shortcut", cl.site("shop")], ids=["graph", "site"])
def test_a_quiz_places_pages_alike_whatever_their_order(where):
    assert cl.bfs(where).order != cl.dfs(where).order
    assert places(cl.bfs(where)) == places(cl.dfs(where))


@pytest.mark.parametrize("where", ["python-docs", cl.site("facets")], ids=["graph", "site"])
def test_a_quiz_on_part_of_a_large_place_shows_no_way_ahead(where):
    run = cl.dfs(where, max_pages=12)
    scene = cl.quiz(run).scene()
    drawn = scene.names[: len(scene.diagram.nodes)]
    assert drawn == sorted(drawn) and set(run.order) < set(drawn)
    targets = [drawn[target] for _, target in scene.diagram.links.keys() - scene.diagram.hidden]
    assert sorted([run.order[0], *targets]) == drawn  # each page has the link that found it
    assert scene.found_only
    frontier = scene.runs[0].rows[0]
    for question in scene.quiz.questions[1:]:
        choices = {chip.node for chip in frontier.chips_at(question.step) if chip.node < len(drawn)}
        assert question.answer in choices and len(choices) > 2


def test_without_a_visited_set_a_visit_is_no_reason_against_a_pick():
    why_wrong = cl.quiz(cl.bfs("ring", visited=False, max_pages=9)).scene().quiz.why_wrong
    assert not any("already" in reason for reason in why_wrong.values())


@pytest.mark.parametrize(
    ("run", "order"),
    [
        (cl.dfs("A -> B, C"), "in alphabetical order"),
        (cl.bfs("A -> B, C", reverse=True), "in reverse alphabetical order"),
        (cl.traverse("A -> B, C", frontier=cl.Stack()), "in reverse alphabetical order"),
        (cl.dfs("A -> C, B, D"), "A → C, B, D;"),
        (cl.find_cycles("A -> C, B, D"), "A → C, B, D;"),
        (cl.bfs({1: [2, 10]}), "in increasing order"),
        (cl.bfs("Wien -> Graz, Köln, v1, v2"), "in alphabetical order"),
        (cl.bfs("Paris -> Lyon, Rouen, Évry"), "Paris → Lyon, Rouen, Évry;"),
        (cl.bfs("v1 -> v10, v2"), "v1 → v10, v2;"),
        (cl.bfs({"0": ["-1", "-2"]}), "in decreasing order"),
        (cl.bfs({"/": ["/departments/mathematics", "/undergraduate/admissions"]}), "in reverse"),
    ],
)
def test_a_quiz_states_the_true_order_of_neighbours(run, order):
    assert order in cl.quiz(run).scene().quiz.rules


@pytest.mark.parametrize(
    ("run", "rule"),
    [
        (cl.bfs(APART, starts=["A", "C"]), "from front to back: A, C."),
        (cl.bfs(APART, starts=["A", "C"], reverse=True), "from front to back: C, A."),
        (cl.traverse(APART, starts=["A", "C"], frontier=cl.Stack()), "to back: C, A."),
        (cl.dfs(APART, starts=["A", "E"], recursive=True), "these, if unvisited: E."),
        (cl.dfs(APART, starts=["A", "B", "E"], everywhere=True), "start again at the first"),
        (cl.find_cycles(APART), "Go depth-first"),
        (cl.astar("A -1-> B", "A", "B", estimate={"A": 1, "B": 0}), "Visit no node twice."),
    ],
)
def test_a_quiz_states_each_rule_that_its_answer_needs(run, rule):
    assert rule in cl.quiz(run).scene().quiz.rules


def test_a_quiz_shows_watched_code_and_claims_no_rule_for_it():
    def search(graph, start):
        stack = [start]
        while stack:
            for link in reversed(graph[stack.pop()]):
                stack.append(link)

    scene = cl.quiz(cl.watch(search, "tree")).scene()
    assert scene.shows_code
    assert scene.quiz.rules.endswith("The function gets neighbours in alphabetical order.")


def test_a_quiz_of_watched_code_names_its_goal():
    def search(graph, start, goal):
        waiting = [start]
        while (node := waiting.pop(0)) != goal:
            waiting += graph[node]

    assert "Its goal is E." in cl.quiz(cl.watch(search, "tree", "A", goal="E")).scene().quiz.rules


def test_a_saved_priority_with_four_digits_is_still_known_as_a_cost(tmp_path):
    cl.dijkstra("A -10.125-> B").save(path := tmp_path / "run.json")
    assert '"10.125"' in path.read_text()
    path.write_text(path.read_text().replace('"10.125"', '"10.12"'))  # as 0.2.0 wrote it
    assert "the cost of the way from the start" in cl.quiz(cl.load(path)).scene().quiz.rules


def test_a_new_start_is_asked_for_before_it_joins_the_stack():
    scene = cl.quiz(cl.dfs("A -> Z; C -> A; D -> C", everywhere=True)).scene()
    assert "start again at the first unvisited node in alphabetical order" in scene.quiz.rules
    for question in scene.quiz.questions[1:]:
        assert not scene.runs[0].rows[0].chips_at(question.step)


def test_a_sheet_shows_a_player_for_each_run(tmp_path):
    sheet = cl.quiz(cl.bfs("tree"), cl.dfs("tree"))
    sheet.save(tmp_path / "sheet.html")
    for html in (
        (tmp_path / "sheet.html").read_text("utf-8"),
        sheet._repr_mimebundle_()["text/html"],
    ):
        assert html.count('<div class="crawllab-host">') == 2
    with pytest.raises(ValueError, match=r"\.html \.pdf"):
        sheet.save(tmp_path / "sheet.png")


@pytest.mark.parametrize(("links", "order"), [("2, 10", "increasing"), ("10, 2", "decreasing")])
def test_typed_numbers_are_ordered_as_numbers(links, order):
    assert f"in {order} order." in cl.quiz(cl.dfs(f"1 -> {links}")).scene().quiz.rules


def test_a_recursion_lists_the_neighbours_of_twenty_nodes():
    graph = {0: [2, 1, 3]} | {node: [node + 1] for node in range(3, 19)}
    assert "0 → 2, 1, 3;" in cl.quiz(cl.dfs(graph, recursive=True)).scene().quiz.rules


def test_a_depth_limit_is_stated_and_a_nearer_entry_still_waits():
    run = cl.dfs("A -> B, C; B -> C", max_depth=1)  # C is too deep from B, but not from A
    assert "Skip an entry that is deeper than 1." in cl.quiz(run).scene().quiz.rules
    replay, _ = replayed(run.trace)
    assert list(replay.states["C"].values()) == ["waiting", "visited"]
