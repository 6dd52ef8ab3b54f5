"""watch shows what a function really did, and always gives the kernel back."""

import asyncio
import sys
import threading
from collections import deque
from dataclasses import dataclass
from urllib.parse import urljoin

import networkx as nx
import pytest
import requests
from bs4 import BeautifulSoup
from scenes import curves
from student_answers import define

import crawllab as cl
from crawllab.watching.limited_call import LimitedCall


def bfs(start, links):
    seen, todo = {start}, deque([start])
    while todo:
        for link in links(todo.popleft()):
            if link not in seen:
                seen.add(link)
                todo.append(link)


def dfs(start, links):
    seen = set()

    def visit(page):
        seen.add(page)
        for link in links(page):
            if link not in seen:
                visit(link)

    visit(start)


def hrefs(url):
    soup = BeautifulSoup(requests.get(url, timeout=10).text, "lxml")
    return [urljoin(url, a["href"]) for a in soup.select("a")]


def scrape(url):
    bfs(url, hrefs)


def values(run, name):
    changes = run.trace.variables.values()
    return [list(each[name].items) for each in changes if each.get(name)]


def line_of(run, step):
    return run.trace.code.split("\n")[run.trace.events[step].line - 1].strip()


@pytest.mark.parametrize("name", ["tree", "diamond", "loops", "islands"])
def test_visits_and_parents_are_those_of_networkx(name):
    graph = cl.graph(name)
    for function, edges in (bfs, nx.bfs_edges), (dfs, nx.dfs_edges):
        visits = [e.entry for e in cl.watch(function, graph).trace.events if e.kind == "visit"]
        assert [(e.parent, e.node) for e in visits[1:]] == list(edges(graph, next(iter(graph))))


def test_an_iterator_shows_what_it_has_left_and_is_not_used_up():
    def walk(start, links):
        path = [iter(links(start))]
        while path:
            if (page := next(path[-1], None)) is None:
                path.pop()
            else:
                path.append(iter(links(page)))

    run = cl.watch(walk, "A -> B, C")
    assert run.order == ["A", "B", "C"]
    assert values(run, "path")[:3] == [["iter[B, C]"], ["iter[C]"], ["iter[C]", "iter[]"]]


def test_the_call_stack_takes_a_row_only_when_there_is_recursion():
    def with_a_helper(start, links):
        bfs(start, links)

    for function, shown in (dfs, True), (with_a_helper, False):
        rows = cl.watch(function, "tree").scene().runs[0].rows
        assert ("call stack" in [row.title for row in rows]) is shown


def test_an_async_queue_of_dataclasses_shows_its_members():
    @dataclass
    class Job:
        depth: int
        page: str

    async def walk(start, links):
        todo = asyncio.Queue()
        await todo.put(Job(0, start))
        while not todo.empty():
            job = await todo.get()
            for link in links(job.page):
                await todo.put(Job(job.depth + 1, link))

    run = cl.watch(walk, "A -> B, C")
    assert ["Job(1, B)", "Job(1, C)"] in values(run, "todo")
    assert values(run, "job")[0] == ["Job(0, A)"]


def test_a_students_thread_that_spends_the_budget_ends_quietly(monkeypatch, capsys):
    def walk(start, links):
        worker = threading.Thread(target=bfs, args=(start, links))
        worker.start()
        worker.join()

    monkeypatch.setattr(threading, "excepthook", threading.__excepthook__)
    assert cl.watch(walk, "tree", max_pages=3).stop == "budget"
    assert capsys.readouterr().err == ""


def test_a_stack_is_drawn_depth_first_even_when_its_depths_look_like_levels():
    def stacked(start, links):
        seen, todo = [], [start]
        while todo:
            if (page := todo.pop()) not in seen:
                seen.append(page)
                todo.extend(reversed(links(page)))
        return seen

    run = cl.watch(stacked, "shortcut")
    visits = [event.entry for event in run.trace.events if event.kind == "visit"]
    assert [(e.parent, e.node) for e in visits[1:]] == list(nx.dfs_edges(cl.graph("shortcut"), "A"))
    assert run.message == "The result is [A, B, D, C]."


def test_a_comparison_plots_the_students_own_queue():
    chart = cl.compare(cl.watch(bfs, "tree"), cl.bfs("tree")).scene().chart
    assert [size for _, size in curves(chart, 8, 4)[0]][1:] == [3, 4, 3, 3, 2, 1, 1, 0]


def test_a_step_shows_the_line_that_has_just_changed_a_variable():
    run = cl.watch(bfs, "A -> B, C")
    assert values(run, "todo") == [["A"], [], ["B"], ["B", "C"], ["C"], []]
    step = next(n for n, e in enumerate(run.trace.events) if e.detail == "C joins todo.")
    assert line_of(run, step) == "todo.append(link)"


def test_recursion_shows_its_call_stack():
    stacks = values(cl.watch(dfs, "A -> B -> C"), "call stack")
    assert max(stacks, key=len) == ["visit(C)", "visit(B)", "visit(A)", "dfs(A)"]
    assert stacks[0] == stacks[-1] == ["dfs(A)"]  # a running function is on the stack


def test_a_function_without_its_source_has_no_line_numbers():
    names = {}
    exec("def walk(start, links):\n    links(start)\n    pass", names)
    scene = cl.watch(names["walk"], "A -> B").scene()
    assert "A line has run." in str(scene) and "Line 0" not in str(scene)


def test_a_scraper_is_shown_with_its_helpers_and_its_score():
    run = cl.watch(scrape, cl.site("cycle"))
    assert run.score == (7, 0, 0)
    defined = [line for line in run.trace.code.split("\n") if line.startswith("def ")]
    assert defined == ["def scrape(url):", "def bfs(start, links):", "def hrefs(url):"]
    assert "the same order" in repr(cl.compare(run, cl.bfs(cl.site("cycle"))))


@pytest.mark.parametrize("function", [scrape, bfs])
def test_a_trap_ends_at_the_budget(function):
    run = cl.watch(function, cl.site("calendar"), max_pages=12)
    assert (run.stop, len(run.order), run.requests) == ("budget", 12, 12)
    assert "root" not in str(values(run, "call stack"))  # the site's template is not theirs


def test_a_budget_that_is_just_enough_is_not_reported():
    assert cl.watch(scrape, cl.site("cycle"), max_pages=7).stop == "finished"
    assert cl.watch(bfs, "tree", "D", max_pages=3).stop == "finished"


@pytest.mark.parametrize(
    ("body", "stop", "said"),
    [
        ("while True: links(start)", "budget", "the budget of"),
        ("while True: pass", "budget", "on and on"),
        ("while True:\n        try: links(start)\n        except: pass", "budget", "the budget of"),
        (
            "while True:\n        try:\n            while 1: pass\n        except: pass",
            "budget",
            "",
        ),
        ("try: f(start, links)\n    except: f(start, links)", "budget", "the budget of"),
        ("x = [1]\n    while True: x += x", "budget", "millions"),
        ("while True: yield start", "budget", "on and on"),
        ("queue.Queue().get()", "error", "empty queue"),
        ("links('Z')", "error", "Z, which is not a page"),
        ("sys.exit(3)", "error", "SystemExit"),
    ],
)
def test_a_runaway_is_stopped_and_leaves_nothing_behind(body, stop, said):
    before = sys.gettrace(), sys.stdout, set(threading.enumerate())
    run = cl.watch(define(f"def f(start, links):\n    {body}\n"), "tree")
    assert run.stop == stop and said in run.message
    assert (sys.gettrace(), sys.stdout) == before[:2]
    assert set(threading.enumerate()) <= before[2]


def test_code_that_waits_for_ever_is_given_up_on():
    never = threading.Event()
    assert LimitedCall(100, idle_seconds=0.2).run(never.wait).stopped == "waiting"
    never.set()


def test_an_exception_ends_the_run_at_its_line():
    run = cl.watch(define("def f(start, links):\n    links(start)\n    return 1 / 0\n"), "tree")
    assert (run.stop, run.order) == ("error", ["A"])
    assert run.message == "ZeroDivisionError: division by zero, at `return 1 / 0`."
    assert line_of(run, -1) == "return 1 / 0"


def test_a_long_chain_overflows_as_it_would_unwatched():
    run = cl.watch(dfs, nx.path_graph(4000, nx.DiGraph))
    assert run.message.startswith("RecursionError") and len(run.order) > 800


def test_a_watched_run_can_be_saved_and_quizzed(tmp_path):
    run = cl.watch(bfs, "tree")
    run.save(tmp_path / "run.json")
    assert cl.load(tmp_path / "run.json").scene() == run.scene()
    assert len(cl.quiz(run).scene().quiz.questions) == 7


def test_the_wrong_sort_of_function_is_refused():
    with pytest.raises(TypeError, match="forms that it knows"):
        cl.watch(scrape, "tree")
    with pytest.raises(TypeError, match="function itself"):
        cl.watch(["A"], "tree")
