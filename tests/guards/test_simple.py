"""The textbook guards. Which pages are real is the practice site's own word."""

import pytest

import crawllab as cl
from crawllab.frontiers import Entry
from crawllab.pages import Page

HOME = "http://a.test"


@pytest.mark.parametrize(
    ("guard", "trap", "honest"),
    [
        (cl.guards.KnownParameters(), "sessions", "real-parameters"),
        (cl.guards.MaxDepth(5), "pagination", "deep-chain"),
        (cl.guards.RepeatedSegments(), "growing-paths", "repeated-segments"),
        (cl.guards.EqualContent(), "last-page", "gallery"),
        (cl.guards.EqualTitle(), "soft-404", "equal-titles"),
    ],
)
def test_each_beats_a_trap_and_harms_an_honest_site(guard, trap, honest):
    site = cl.site(trap)
    escaped = cl.bfs(site, guards=[guard], max_pages=200)
    assert escaped.stop == "finished" and escaped.refused
    assert (escaped.score.kept, escaped.score.lost) == (site.real_pages, 0)
    harmed = cl.bfs(cl.site(honest), guards=[guard])
    assert harmed.score.kept > 0 and harmed.score.lost > 0


def test_a_guard_does_not_leak_into_the_next_run():
    site, guard = cl.site("sessions"), cl.guards.KnownParameters()
    assert cl.bfs(site, guards=[guard]).order == cl.bfs(site, guards=[guard]).order != []


@pytest.mark.parametrize(
    ("fetched", "link", "is_copy"),
    [
        ("/a?id=1", "/a?id=1&UTM_Source=x", True),
        ("/a", "/a?sid=7", True),
        ("/a;jsessionid=1/b", "/a;jsessionid=2/b", True),
        ("/a?id=1;sid=2", "/a?id=1;sid=3", True),
        ("/a;jsessionid=1/b", "/a;jsessionid=1/c", False),
        ("/a?id=1", "/a?id=2", False),
        ("/a", "/a?print", False),
    ],
)
def test_known_parameters(fetched, link, is_copy):
    guard = cl.guards.KnownParameters()
    guard.learn(Entry(HOME + fetched), Page())
    assert bool(guard(Entry(HOME + link))) == is_copy


def test_known_parameters_tells_hosts_apart():
    guard = cl.guards.KnownParameters()
    guard.learn(Entry(HOME + "/a"), Page())
    assert not guard(Entry("http://b.test/a"))


@pytest.mark.parametrize(
    ("path", "refused"), [("/a/b/a/b/a", True), ("/a/b/a/b", False), ("/a?to=/a/a/a", False)]
)
def test_repeated_segments(path, refused):
    assert bool(cl.guards.RepeatedSegments()(Entry(HOME + path))) == refused


@pytest.mark.parametrize("copies", [set("ABC"), {"A": 1, "B": 1}])
def test_a_guards_own_attributes_mean_nothing(copies):
    def guard(entry):
        return None

    guard.copies = copies
    assert cl.bfs("A -> B, C", guards=[guard]).kept == list("ABC")
