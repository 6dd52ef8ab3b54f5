"""Right answers pass, wrong ones fail under the right name, and a failure explains itself."""

import itertools
import sys

import networkx as nx
import pytest
from student_answers import define, failure, read
from sweeps import slow

import crawllab as cl
from crawllab.exercises import EXERCISES, Case, CheckFailed, Exercise, Mistake, mistakes, properties

SEARCHES = [*read("bfs"), *read("dfs"), *read("has_cycle"), *read("unusual")]
ANSWERS = SEARCHES + read("others") + read("mistakes") + read("searches") + read("routes")
ANSWERS += read("sites")


def first(exercise, verdict):
    return next(define(source) for *key, source in ANSWERS if key == [exercise, verdict])


def cases():
    """The sample has each exercise's first answer, and one in five of all the answers."""
    seen = set()
    for seed, (exercise, verdict, source) in enumerate(ANSWERS):
        case = pytest.param(seed, exercise, verdict, source, id=f"{exercise}: {verdict} {seed}")
        yield slow(case) if exercise in seen and seed % 5 != 1 else case
        seen.add(exercise)


@pytest.mark.parametrize(("seed", "exercise", "verdict", "source"), list(cases()))
def test_verdict(seed, exercise, verdict, source, monkeypatch):
    monkeypatch.setenv("CRAWLLAB_SEED", str(seed))
    error = failure(exercise, define(source))
    assert (error is None) == (verdict == "right"), error
    if verdict != "right":
        assert (error.mistake or "?") in verdict.split(" | "), error


def test_every_exercise_and_mistake_has_an_answer_here():
    modules = [m for name, m in sys.modules.items() if name.startswith(cl.exercises.__name__)]
    known = {x.name for module in modules for x in vars(module).values() if isinstance(x, Mistake)}
    labels = {name for _, verdict, _ in ANSWERS for name in verdict.split(" | ")}
    # The mistakes of a teacher's own exercises are tested with those.
    own = [
        m
        for m in modules
        if m.__name__.endswith(("by_hand", "claims", "scrapers", "own_traversals"))
    ]
    labels |= {x.name for module in own for x in vars(module).values() if isinstance(x, Mistake)}
    labels.add(mistakes.USES_REFERENCE.name)
    assert known == {name for name in labels - {"right", "?"} if not name.startswith("Raises ")}
    assert {exercise for exercise, verdict, _ in ANSWERS if verdict == "right"} == set(EXERCISES)


def test_an_order_is_depth_first_just_when_networkx_gives_it_for_some_order_of_links():
    for seed in range(25):
        graph = nx.gnp_random_graph(5, 0.4, seed, directed=True)
        links = {str(node): [str(link) for link in graph[node]] for node in graph}
        orders = set()
        for choice in itertools.product(*map(itertools.permutations, links.values())):
            shuffled = nx.DiGraph({n: list(to) for n, to in zip(links, choice, strict=True)})
            orders.add(tuple(nx.dfs_preorder_nodes(shuffled, "0")))
        tried = itertools.permutations(min(orders))
        assert {order for order in tried if not properties.depth_first(links, order)} == orders


@pytest.mark.parametrize(
    ("exercise", "verdict", "pages", "wrong_visit"),
    [
        ("bfs", "Popping the wrong end", 4, 3),
        ("bfs", "The start never marked", 2, 3),
        ("bfs", "No visited set", 3, 4),
        ("dfs", "A stack that marks on push", 4, 3),
        ("has_cycle", "No visited set", 2, 3),
    ],
)
def test_the_picture_is_small_and_opens_at_the_wrong_visit(exercise, verdict, pages, wrong_visit):
    error = failure(exercise, first(exercise, verdict))
    scene, trace = error.picture.scene(), error.picture.trace
    assert len(trace.drawing.links) == pages
    [run] = scene.runs
    assert scene.opening_step == run.visits[wrong_visit - 1].step
    assert run.captions.by_line[scene.opening_step] in str(error)
    assert trace.code.startswith(f"def {exercise}(")


def test_every_sort_of_picture_can_be_drawn(tmp_path):
    for verdict in "A repeated link followed twice", "links used as a dict", "Returning None":
        failure("bfs", first("bfs", verdict)).picture.save(tmp_path / "x.png")
        assert (tmp_path / "x.png").read_bytes().startswith(b"\x89PNG")


def test_a_failure_has_none_of_our_frames_but_check():
    with pytest.raises(AssertionError) as raised:
        cl.check("bfs", lambda start, links: [])
    assert [entry.name for entry in raised.traceback[1:]] == ["check"]
    assert " ".join(raised.value._render_traceback_()).split() == str(raised.value).split()


def test_a_message_holds_no_memory_address():
    error = failure("bfs", lambda start, links: [start, iter(links(start))])
    assert "<list_iterator object> is no page" in str(error)


def test_advice_is_no_failure(capsys):
    slow = next(source for *_, source in SEARCHES if "visited = []" in source)
    cl.check("bfs", define(slow))
    said = capsys.readouterr().out
    assert said.startswith("bfs passes.") and "`in visited`" in said and "`pop(0)`" in said
    cl.check("bfs", first("bfs", "right"))
    assert capsys.readouterr().out == "bfs passes.\n"


def test_the_seed_chooses_the_graphs(monkeypatch):
    def fetched(seed):
        monkeypatch.setenv("CRAWLLAB_SEED", seed)
        right, orders = first("bfs", "right"), []
        cl.check("bfs", lambda start, links: orders.append(right(start, links)) or orders[-1])
        return [order for order in orders if order[0].isascii()]

    assert fetched("1") == fetched("1") != fetched("2")


def test_a_call_that_is_the_wrong_way_round_says_so():
    with pytest.raises(ValueError, match="Did you mean 'has_cycle'"):
        cl.check("hascycle", len)
    with pytest.raises(TypeError, match="name first"):
        cl.check(len, "bfs")
    with pytest.raises(CheckFailed, match="no brackets"):
        cl.check("bfs", ["A", "B"])


def test_a_mistake_is_named_only_if_it_explains_every_case():
    squared = Mistake("Squared", "Twice is not times itself.")
    cases = [Case((n,), 2 * n, {squared: n * n}) for n in (3, 4)]
    double = Exercise("double", "n", lambda trial: trial.compare(cases))
    assert failure(double, lambda n: n + n) is None
    assert failure(double, lambda n: n * n).mistake == "Squared"
    assert failure(double, lambda n: 9).mistake == ""
