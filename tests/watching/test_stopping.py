"""Once a call is stopped, none of the student's code runs, and the caller carries on."""

import asyncio
import gc
import signal
import sys
import textwrap
import threading
import time

import pytest
from student_answers import define

import crawllab as cl
from crawllab.watching import scrapers
from crawllab.watching.limited_call import LimitedCall

IMPORTS = "import contextlib, signal, threading, time\n"
WAITING = {
    "a loop": "while True:\n    gate.wait()\n    print(1)",
    "one line": "gate.wait(); print(1)",
    "an argument": "print(gate.wait())",
    "a sleep": "while True:\n    time.sleep(0.01)",
    "except": "while True:\n    try: gate.wait()\n    except: print(1)\n    print(1)",
    "finally": "try:\n    gate.wait()\nfinally:\n    print(1)",
    "suppress": "with contextlib.suppress(BaseException):\n    gate.wait()\nprint(1)",
    "with": "with lock:\n    gate.wait()\nprint(1)",
    "a loop in with": "with lock:\n    while True:\n        gate.wait()",
}


def function(body):
    return define(f"{IMPORTS}def f(gate=None, lock=None):\n{textwrap.indent(body, '    ')}\n")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", WAITING)
def test_a_check_gives_up_on_code_that_waits(name, capsys):
    lock, handler = threading.Lock(), signal.getsignal(signal.SIGALRM)
    call = LimitedCall(1000, idle_seconds=0.2).run(function(WAITING[name]), threading.Event(), lock)
    gc.collect()
    assert call.stopped == "waiting" and not lock.locked()
    assert (*capsys.readouterr(), call.printed.getvalue()) == ("", "", "")
    assert signal.getsignal(signal.SIGALRM) is handler
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_no_line_runs_after_the_budget_is_spent():
    source = """
caught = []
def f(start, links):
    while True:
        try:
            links(start)
        except BaseException:
            caught.append(1)
"""
    f = define(source)
    assert cl.watch(f, "tree", max_pages=3).stop == "budget"
    assert f.__globals__["caught"] == []


def test_ctrl_c_stops_code_that_catches_everything():
    body = "while True:\n    try: signal.raise_signal(signal.SIGINT)\n    except: pass"
    assert cl.watch(function(body)).stop == "interrupted"


def test_it_runs_in_the_callers_thread_and_gives_a_debugger_its_tracer_back():
    def debugger(*_):
        return None

    threads, before = [], sys.gettrace()
    sys.settrace(debugger)
    try:
        cl.watch(lambda: threads.append(threading.current_thread()))
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)
    assert threads == [threading.current_thread()]


def test_a_coroutine_runs_inside_a_notebooks_own_event_loop():
    async def walk(start, links):
        todo = [start]
        while todo:
            await asyncio.sleep(0)
            todo += links(todo.pop(0))

    async def cell():
        run = cl.watch(walk, "A -> B, C")
        await asyncio.sleep(0)
        return run.order

    assert asyncio.run(cell()) == ["A", "B", "C"]


def test_a_scraper_whose_thread_fetches_is_not_said_to_visit_nothing(monkeypatch):
    source = """
def work(url):
    with contextlib.suppress(requests.RequestException):
        while True:
            requests.get(url, timeout=5)
            time.sleep(0.02)
def f(url):
    global thread
    thread = threading.Thread(target=work, args=(url,))
    thread.start()
    thread.join()
"""
    monkeypatch.setattr(scrapers, "SCRAPER_IDLE_SECONDS", 1)
    scraper = define(IMPORTS + source)
    run = cl.watch(scraper, cl.site("cycle"), max_pages=25)
    # The thread ends when it finds the site closed. Until then, it would reach a later test's mock.
    thread = scraper.__globals__["thread"]
    deadline = time.monotonic() + 30
    while thread in threading.enumerate() and time.monotonic() < deadline:
        time.sleep(0.01)  # not `join`: once interrupted, it takes the thread for ended
    assert thread not in threading.enumerate()
    assert (run.stop, len(run.order)) == ("budget", 25)
