import json
import os
import signal
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
import requests
from typer.testing import CliRunner

import crawllab as cl
from crawllab.cli import app, course

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl+C as a signal")


def crawllab(*arguments):
    return CliRunner().invoke(app, [str(each) for each in arguments])


def started(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "crawllab", *map(str, arguments)],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=heed_signals,
    )


def heed_signals():
    """A shell's background jobs inherit an ignored Ctrl+C, and those of nohup an ignored hangup."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def test_show_stops_at_a_goal_that_is_typed_as_it_is_labelled(tmp_path):
    cl.bfs(cl.maze(["S..", "..G"])).save(tmp_path / "a.json")
    crawllab("show", tmp_path / "a.json", "--goal", "(0, 2)", "--out", tmp_path / "b.json")
    assert cl.load(tmp_path / "b.json").path == [(0, 0), (0, 1), (0, 2)]


def test_show_reads_a_file_and_then_the_saved_run(tmp_path):
    (tmp_path / "g.csv").write_text("1,2\n1,3\n2,4\n")
    assert crawllab("show", tmp_path / "g.csv", "--out", tmp_path / "a.json").exit_code == 0
    crawllab("show", tmp_path / "a.json", "--frontier", "stack", "--out", tmp_path / "b.json")
    assert cl.load(tmp_path / "a.json").order == list("1234")
    assert cl.load(tmp_path / "b.json").order == list("1324")


def test_show_can_leave_the_code_out(tmp_path):
    crawllab("show", "tree", "--out", tmp_path / "with.svg")
    crawllab("show", "tree", "--no-code", "--out", tmp_path / "without.svg")
    assert "frontier.pop()" in (tmp_path / "with.svg").read_text(encoding="utf-8")
    assert "frontier.pop()" not in (tmp_path / "without.svg").read_text(encoding="utf-8")


def test_show_never_writes_over_its_input(tmp_path):
    (path := tmp_path / "g.csv").write_text("A,B\nC,D\n")
    assert crawllab("show", path, "--out", path).exit_code == 1
    assert path.read_text() == "A,B\nC,D\n"


def test_a_name_that_the_pipe_cannot_spell_is_no_crash(tmp_path):
    command = [sys.executable, "-m", "crawllab", "show", "Łódź -> B", "--out", tmp_path / "x.json"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert b"Saved" in done.stdout and cl.load(tmp_path / "x.json").order == ["Łódź", "B"]


def test_a_mistake_gets_one_sentence(tmp_path):
    result = crawllab("show", "tre", "--out", tmp_path / "x.html")
    assert result.exit_code == 1
    assert result.output == "Error: There is no graph 'tre'. Did you mean 'tree'?\n"


@pytest.mark.parametrize("out", ["missing/x.json", "x.doc"])
def test_a_bad_output_path_is_refused_before_the_crawl(tmp_path, out):
    with cl.site("cycle").serve() as server:
        assert crawllab("crawl", server.url, "--out", tmp_path / out).exit_code == 1
    assert server.log == []


def test_crawl_carries_on_from_a_saved_run_without_refetching(tmp_path):
    first, out = tmp_path / "first.json", tmp_path / "x.json"
    with cl.site("cycle").serve() as server:
        address = server.url.removeprefix("http://")
        crawllab("crawl", address, "--out", first, "--delay", 0, "--max-pages", 3)
        assert len(server.log) == 3
        assert crawllab("crawl", first, "--out", first, "--max-pages", 1).exit_code == 1
        assert len(cl.load(first).order) == 3
        assert crawllab("crawl", first, "--out", out, "--delay", 0).exit_code == 0
    assert [hit.url for hit in server.log] == cl.load(out).order
    assert len(server.log) == 7


@pytest.mark.parametrize("options", ["--max-depth 1", "--frontier stack", "--sitemap"])
def test_a_crawl_that_is_continued_keeps_its_options(options, tmp_path):
    options = options.split()
    first, second, whole = (tmp_path / f"{name}.json" for name in ("first", "second", "whole"))
    with cl.site("orphans").serve() as server:
        crawllab("crawl", server.url, "--out", first, "--delay", 0, "--max-pages", 2, *options)
        crawllab("crawl", first, "--out", second, "--delay", 0)
        crawllab("crawl", server.url, "--out", whole, "--delay", 0, *options)
    assert cl.load(second).order == cl.load(whole).order


def test_a_crawl_that_gets_nowhere_says_why_and_keeps_the_old_file(tmp_path):
    (out := tmp_path / "x.json").write_text("old")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = crawllab("crawl", f"http://127.0.0.1:{deaf.getsockname()[1]}/", "--out", out)
    assert (result.exit_code, out.read_text()) == (1, "old")
    assert "could not be reached" in result.output


def test_ctrl_c_while_drawing_still_saves_the_data(tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("crawllab.view.pictures.save_gif", interrupted)
    with cl.site("cycle").serve() as server:
        crawllab("crawl", server.url, "--out", tmp_path / "x.gif", "--delay", 0)
    assert cl.load(tmp_path / "x.json").order == [hit.url for hit in server.log]


@posix
@pytest.mark.parametrize("signals", ["SIGINT", "SIGTERM", "SIGHUP", "SIGINT " * 9])
def test_a_signal_saves_the_crawl_so_far(tmp_path, signals):
    with cl.site("tarpit").serve() as server:
        process = started("crawl", server.url, "--out", tmp_path / "x.json", "--delay", 0.2)
        while len(server.log) < 3 and process.poll() is None:
            time.sleep(0.02)
        for name in signals.split():
            process.send_signal(getattr(signal, name))
            time.sleep(0.002)
        assert "Saved" in process.communicate(timeout=60)[0]
    run = cl.load(tmp_path / "x.json")
    assert run.stop == "interrupted"
    assert len(run.order) >= 2 and run.order == [hit.url for hit in server.log][: len(run.order)]


@posix
def test_serve_scores_each_crawler_that_came(tmp_path):
    process = started("serve", "cycle", "--out", tmp_path / "x.json")
    url = process.stdout.readline().split()[-1]
    requests.get(url, timeout=9)
    cl.bfs(cl.live(url, delay=0))
    process.send_signal(signal.SIGINT)
    said = process.communicate(timeout=60)[0]
    assert "kept: 1, lost: 6" in said and "kept: 7, lost: 0. Requests wasted: 0" in said
    assert len(cl.load(tmp_path / "x.json").order) == 7


def test_lab_updates_only_what_is_unchanged_and_shows_no_answers(tmp_path, monkeypatch):
    def publish(text):
        cell = {"cell_type": "code", "source": text, "outputs": ["the answer"]}
        for name in ["a.ipynb", "b.ipynb", "solutions/a.ipynb"]:
            (source / name).write_text(json.dumps({"cells": [cell]}))

    source, mine = tmp_path / "source", tmp_path / "mine"
    (source / "solutions").mkdir(parents=True)
    monkeypatch.setattr(course, "COURSE", source)
    publish("first")
    crawllab("lab", mine, "--no-open")
    (mine / "a.ipynb").write_text("my work")
    publish("second")
    assert "Kept your changed a.ipynb" in crawllab("lab", mine, "--no-open").output
    a, b = (path.read_text() for path in sorted(mine.rglob("*.ipynb")))
    assert a == "my work"
    assert "second" in b and "the answer" not in b


@pytest.mark.parametrize("damage", ['{"00-sta', "", "7"])
def test_lab_keeps_changed_notebooks_when_its_own_record_is_damaged(tmp_path, damage):
    (tmp_path / course.START_PAGE).write_text("my work")
    (tmp_path / course.HASHES_FILE).write_text(damage)
    assert crawllab("lab", tmp_path, "--no-open").exit_code == 0
    assert (tmp_path / course.START_PAGE).read_text() == "my work"


def test_lab_says_what_to_install_when_no_front_end_can_draw_the_widgets(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "version", {"ipywidgets": "7.7.1", "notebook": "7.2.0"}.get)
    result = crawllab("lab", tmp_path)
    assert result.exit_code == 1
    assert "pip install --upgrade ipywidgets" in result.output


def test_the_wheel_holds_the_course_without_solutions_and_works_by_itself(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "solutions" in name]
        wheel.extractall(tmp_path)
    script = (
        "import crawllab as cl, json, pathlib; from crawllab.cli.course import copy_course;"
        "cl.bfs('tree').save('x.html'); cl.bfs(cl.site('cycle'));"
        "copy_course(pathlib.Path('mine')); print(json.dumps(cl.__file__))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert Path(json.loads(done.stdout)).is_relative_to(tmp_path), done.stderr
    expected = {p.relative_to(ROOT / "notebooks") for p in (ROOT / "notebooks").rglob("*.ipynb")}
    expected = {p for p in expected if p.parent.name in ("", "exercises")}
    assert {p.relative_to(tmp_path / "mine") for p in tmp_path.glob("mine/**/*.ipynb")} == expected
