"""The panel on a live site, with no kernel. The server's log says what was requested."""

import math
import signal
import threading
import time
from itertools import pairwise

import pytest
from web.replay import serve

import crawllab as cl
from crawllab.pages import Page

PATIENCE = 10  # seconds, after which a test gives up
LINKS = {"/": ["/a", "/b"], "/a": ["/a1", "/a2"], "/b": ["/b1"], "/a1": [], "/a2": [], "/b1": []}
TREE = {
    path: f"<p>Page {path}</p>" + "".join(f'<a href="{link}">{link}</a>' for link in links)
    for path, links in LINKS.items()
}
BREADTH_FIRST = ["/", "/a", "/b", "/a1", "/a2", "/b1"]


class SlowPage:
    """A reply that comes only when the test lets it, or never if the crawler hangs up."""

    def __init__(self, body):
        self.body = body
        self.asked = threading.Event()
        self.released = threading.Event()

    def __call__(self, handler):
        self.asked.set()
        self.released.wait(PATIENCE)
        return self.body


@pytest.fixture
def log():
    with serve(TREE) as log:
        yield log


@pytest.fixture
def held():
    """A panel whose crawl is waiting for /b, the server's log, and that page."""
    slow = SlowPage(TREE["/b"])
    with serve(TREE | {"/b": slow}) as log:
        panel = open_panel(log)
        panel.go.click()
        assert slow.asked.wait(PATIENCE)
        yield panel, log, slow
        slow.released.set()
        panel.close()


def open_panel(log, delay=0):
    return cl.explore(cl.live(log.origin, delay=delay))


def crawl(panel):
    panel.go.click()
    panel.wait()


def paths(panel, log):
    return [url.removeprefix(log.origin) for url in panel.run.order]


def from_browser(panel, event):
    panel.events._handle_custom_msg({"event": event}, [])


def is_crawling():
    return any(thread.name == "crawllab crawl" for thread in threading.enumerate())


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_nothing_is_requested_before_crawl(log):
    for panel in (cl.explore(log.origin), open_panel(log)):
        panel.budget.value, panel.frontier.value = 2, "stack"
        assert panel.run is None and "press Crawl" in panel.note.value
    assert log.paths == []


def test_the_picture_grows_with_the_crawl(held):
    panel, log, slow = held
    from_browser(panel, "poll")
    assert (panel.progress.value, panel.progress.max) == (2, 40)
    assert "Still crawling: 2 visits" in str(panel.player.scene)
    assert (paths(panel, log), panel.run.stop) == (["/", "/a"], "running")
    slow.released.set()
    panel.wait()
    assert paths(panel, log) == log.pages == BREADTH_FIRST
    assert panel.run.stop == "finished"
    assert panel.stop.disabled and not panel.go.disabled and not panel.events.polling


def test_widgets_change_only_in_answer_to_the_browser(held, capsys):
    panel, log, slow = held
    before = panel.player.scene, panel.note.value, panel.progress.value
    slow.released.set()
    wait_for(lambda: not is_crawling())
    assert (panel.player.scene, panel.note.value, panel.progress.value) == before
    from_browser(panel, "poll")
    assert "Finished after 6 visits" in str(panel.player.scene)
    assert capsys.readouterr() == ("", "")


def test_new_pages_leave_an_earlier_step_alone(held):
    panel, log, slow = held
    from_browser(panel, "poll")
    panel.player.step = 3
    slow.released.set()
    panel.wait()
    assert (panel.player.step, paths(panel, log)) == (3, BREADTH_FIRST)


def test_stop_during_a_slow_reply_keeps_the_pages_and_crawl_goes_on(held):
    panel, log, slow = held
    panel.stop.click()
    panel.stop.click()
    assert not is_crawling()
    assert (paths(panel, log), panel.run.stop) == (["/", "/a"], "interrupted")
    slow.released.set()
    crawl(panel)
    assert paths(panel, log) == BREADTH_FIRST
    assert log.pages == ["/", "/a", "/b", "/b", "/a1", "/a2", "/b1"]


def test_stop_during_the_delay(log):
    panel = open_panel(log, delay=3600)
    panel.go.click()
    wait_for(lambda: log.paths)
    panel.stop.click()
    assert not is_crawling()
    assert log.paths == ["/robots.txt"] and "Stopped" in panel.note.value


@pytest.mark.parametrize(
    "leave",
    [
        lambda panel: panel.close(),
        lambda panel: from_browser(panel, "gone"),
        lambda panel: setattr(panel.where, "value", "tree"),
        lambda panel: setattr(panel.url, "value", "localhost:1"),
        lambda panel: setattr(panel.frontier, "value", "stack"),
    ],
    ids=["closed", "output cleared", "another place", "another address", "another frontier"],
)
def test_leaving_a_crawl_stops_it(held, leave):
    panel, log, slow = held
    leave(panel)
    assert not is_crawling() and not panel.events.polling
    assert log.pages == ["/", "/a", "/b"]


def test_a_crawl_pauses_while_the_browser_is_silent(held, monkeypatch):
    panel, log, slow = held
    monkeypatch.setattr("crawllab.classroom.panel.MAX_SILENCE", -math.inf)
    from_browser(panel, "poll")
    slow.released.set()
    wait_for(lambda: "/b" in paths(panel, log))
    time.sleep(0.2)
    assert log.pages == ["/", "/a", "/b"]
    panel.wait()
    assert log.pages == BREADTH_FIRST


def test_a_second_press_starts_no_second_crawl(held):
    panel, log, slow = held
    panel.go.click()
    from_browser(panel, "enter")
    panel.stop.click()
    assert not is_crawling()
    assert log.pages == ["/", "/a", "/b"]


def test_another_frontier_redraws_with_no_request(log):
    panel = open_panel(log)
    crawl(panel)
    panel.frontier.value = "stack, first link first"
    assert paths(panel, log) == ["/", "/a", "/a1", "/a2", "/b", "/b1"]
    assert (panel.run.stop, panel.note.value) == ("finished", "")
    assert log.paths == ["/robots.txt", *BREADTH_FIRST]


def test_pages_that_were_never_fetched_wait_for_crawl(log):
    panel = open_panel(log)
    panel.budget.value = 4
    crawl(panel)
    panel.frontier.value = "stack"
    assert paths(panel, log) == ["/", "/b", "/a", "/a1"]
    assert "never fetched" in panel.note.value
    for box in panel.guards.values():
        box.value = True
        box.value = False
    assert log.paths == ["/robots.txt", "/", "/a", "/b", "/a1"]
    crawl(panel)
    assert (paths(panel, log), panel.note.value) == (["/", "/b", "/b1", "/a"], "")
    assert log.pages[4:] == ["/b1"]


@pytest.mark.parametrize("spelling", ["{}", " HTTP://{}/#top ", "http://{}/x/../", "{}/a"])
def test_another_spelling_fetches_nothing_again(log, spelling):
    panel = open_panel(log)
    crawl(panel)
    panel.url.value = spelling.format(log.origin.removeprefix("http://"))
    from_browser(panel, "enter")
    panel.wait()
    assert paths(panel, log) == (["/a", "/a1", "/a2"] if spelling == "{}/a" else BREADTH_FIRST)
    assert log.paths == ["/robots.txt", *BREADTH_FIRST]


def test_two_panels_share_one_delay(log):
    panels = [open_panel(log, delay=0.05) for _ in range(2)]
    for panel in panels:
        panel.go.click()
    for panel in panels:
        panel.wait()
    assert sorted(log.pages) == sorted(2 * BREADTH_FIRST)
    assert min(later - earlier for earlier, later in pairwise(log.times)) >= 0.05


def test_an_error_takes_the_old_picture_away(log):
    panel = open_panel(log)
    crawl(panel)
    panel.url.value = "<b>not an address"
    crawl(panel)
    assert "&lt;b&gt;not an address" in panel.note.value
    assert (panel.run, panel.player.layout.display) == (None, "none")


def test_a_forbidden_start_says_why():
    with serve({"/robots.txt": "User-agent: *\nDisallow: /"}) as log:
        panel = open_panel(log)
        crawl(panel)
    assert "forbidden by robots.txt" in panel.note.value
    assert (panel.run, log.pages) == (None, [])


def test_after_an_interrupted_wait_the_crawl_is_still_on_show_and_can_be_stopped(held):
    panel, log, slow = held
    main = threading.main_thread().ident
    threading.Timer(0.2, signal.pthread_kill, [main, signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        panel.wait()
    assert (panel.run.stop, panel.stop.disabled) == ("running", False)
    panel.stop.click()
    assert (panel.run.stop, log.pages) == ("interrupted", ["/", "/a", "/b"])


def test_a_guard_that_would_fetch_a_page_again_has_no_whole_run_to_show():
    with cl.site("clock").serve() as server:
        panel = cl.explore(cl.live(server.url, delay=0))
        crawl(panel)
        panel.guards["learn from the site"].value = True
        assert "never fetched" in panel.note.value
        crawl(panel)
        assert (panel.run.stop, panel.note.value) == ("finished", "")


def test_an_old_failure_is_not_shown_before_it_is_tried_again(held):
    panel, log, slow = held
    panel.stop.click()
    site, _ = panel._menu.open_live(log.origin)
    site._cache.store(f"{log.origin}/b", Page(problem="no reply"), "unreachable", False)
    slow.asked.clear()
    panel.go.click()
    assert slow.asked.wait(PATIENCE)
    assert paths(panel, log) == ["/", "/a"]
