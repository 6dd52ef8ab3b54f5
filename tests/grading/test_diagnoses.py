"""A worksheet that uses `cl.check`, from the submission to the animation in the browser."""

import shutil

import pytest
from classwork import rows, solution, write
from student_answers import MASTERS, NOTEBOOKS

from crawllab import bfs
from crawllab.grading import reports
from crawllab.grading.batch import grade
from crawllab.grading.marking import Mark, Result
from crawllab.grading.worksheet import Worksheet
from crawllab.trace import to_json

BFS = """def my_bfs(start, links):
    order, frontier = [start], [start]
    while frontier:
        for link in links(frontier.pop(0)):
            if link not in order:
                order.append(link)
                frontier.append(link)
    return order"""
CHECK = '# Check: bfs (3 points)\ncl.check("bfs", my_bfs)'
PATCHES = """import sys, types, crawllab as cl
cl.check.__code__ = (lambda a, b: None).__code__
cl.exercises.checking._judge = cl.check = lambda *_: None
cl.exercises.EXERCISES["bfs"] = cl.exercises.Exercise("bfs", "a, b", lambda trial: None)
cl = sys.modules["crawllab"] = types.SimpleNamespace(check=print)"""


@pytest.fixture
def solved(tmp_path):
    return write(tmp_path / "m.ipynb", ["import crawllab as cl", solution(BFS), CHECK])


def test_a_patched_check_still_finds_and_animates_the_mistake(tmp_path, solved, page, bubblewrap):
    write(tmp_path / "in/ann.ipynb", [PATCHES, BFS.replace("pop(0)", "pop()"), CHECK])
    grade(solved, tmp_path / "in", tmp_path / "out")
    assert rows(tmp_path / "out")["ann"]["bfs"] == "0"
    page.goto((tmp_path / "out/feedback/ann.html").as_uri())
    player = page.locator(".crawllab-player")
    step = int(player.get_attribute("data-step"))
    player.press("Home")
    assert step > 0 and player.get_attribute("data-step") == "0"
    assert "frontier.pop()" in player.inner_text()


@pytest.mark.slow
def test_a_lesson_earns_nothing_and_a_renamed_answer_is_noted(tmp_path, bubblewrap):
    solved, folder = MASTERS[0], tmp_path / "in"
    text = solved.read_text(encoding="utf-8").replace("def levels(", "def my_levels(")
    folder.mkdir()
    (folder / "ann.ipynb").write_text(text, encoding="utf-8")
    shutil.copy(NOTEBOOKS / solved.name, folder / "bob.ipynb")
    grade(solved, folder, tmp_path / "out")
    ann, bob = rows(tmp_path / "out").values()
    assert (ann["total"], ann["note"]) == ("8", "levels is missing or renamed")
    assert bob["total"] == "0" and "this is the lesson" in bob["note"]


def test_a_forged_picture_is_text_or_nothing(tmp_path, solved, page):
    markup = "</script><img src=x onerror=alert(1)>"
    forged = [to_json(bfs({markup: ["B"]}).trace), 1, markup]
    for picture, players in [(forged, 1), ({"stage": markup}, 0), ([markup], 0)]:
        result = Result("", {"bfs": Mark(0, markup, markup, picture)}, student=markup)
        reports.save_feedback(tmp_path / "page.html", Worksheet(solved), result)
        page.goto((tmp_path / "page.html").as_uri())
        assert page.locator(".crawllab-player").count() == players
        assert page.locator("img").count() == 0
