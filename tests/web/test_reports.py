"""What a run says of nofollow links, of files that are not HTML, and of a page's own tags."""

import csv

import pytest
from web.replay import crawl, page, serve
from web.test_actions import watched

import crawllab as cl
from crawllab.web import parsers

TEXT = {"body": "Plain.", "headers": {"Content-Type": "text/plain; charset=utf-8"}}
META = '<meta name="robots" content="index, nofollow">'


def marked(*links):
    return page(*links).replace("<a ", '<a rel="ugc NoFollow" ')


MARKINGS = [
    marked("/a", "/b"),
    META + page("/a", "/b"),
    {"body": page("/a", "/b"), "headers": {"X-Robots-Tag": "none"}},
]


@pytest.mark.parametrize("home", MARKINGS)
def test_nofollow_links_are_refused_and_counted(home, tmp_path):
    run, log = crawl({"/": home})
    assert log.pages == ["/"]
    run.save(tmp_path / "run.json")
    saved = cl.load(tmp_path / "run.json")
    for each in run, saved, cl.bfs(saved):
        kinds = {url: refusal.kind for url, refusal in each.refused.items()}
        assert kinds == {log.origin + "/a": "nofollow", log.origin + "/b": "nofollow"}
        assert "2 links marked nofollow" in each.message
        assert "follow_nofollow=True" in each.message
        assert "JavaScript" not in each.message
        assert each.graph.has_edge(log.origin + "/", log.origin + "/a")


@pytest.mark.parametrize("traversal", [cl.bfs, cl.dfs, cl.crawl, cl.find_cycles, watched])
def test_a_plain_link_on_another_page_overrules_nofollow(traversal):
    with serve({"/": marked("/", "/a", "/c") + page("/b"), "/b": page("/a"), "/a": "A."}) as log:
        run = traversal(cl.live(log.origin, delay=0))
    assert log.pages == ["/", "/b", "/a"]
    assert list(run.refused) == [log.origin + "/c"]
    assert "1 link marked nofollow" in run.message


def test_a_page_that_still_waits_is_not_refused():
    run, _ = crawl({"/": marked("/a") + page("/b"), "/b": page("/a")}, max_pages=2)
    assert (run.stop, run.refused) == ("budget", {})


def test_a_sitemap_leads_to_a_nofollow_page_which_is_no_orphan():
    routes = {"/": marked("/a"), "/a": "Apples.", "/sitemap.xml": "{origin}/a"}
    run, log = crawl(routes, sitemap=True)
    assert log.origin + "/a" in run.kept
    assert (run.refused, run.orphans, run.message) == ({}, [], "")


@pytest.mark.parametrize("home", MARKINGS)
def test_an_option_follows_them(home):
    with serve({"/": home}) as log:
        run = cl.bfs(cl.live(log.origin, delay=0, follow_nofollow=True))
    assert (log.pages, run.refused) == (["/", "/a", "/b"], {})


def test_the_option_carries_on_from_a_saved_run_and_follows_no_link_that_acts(tmp_path):
    with serve({"/": META + page("/a") + '<a href="/x/7">Delete</a>'}) as log:
        cl.crawl(cl.live(log.origin, delay=0)).save(tmp_path / "run.json")
        cl.crawl(cl.live(cl.load(tmp_path / "run.json"), delay=0, follow_nofollow=True))
    assert log.pages == ["/", "/a"]


@pytest.mark.parametrize("stop_after", [1, 2, 4, 100])
def test_a_crawl_that_carries_on_keeps_one_address_for_each_content(tmp_path, stop_after):
    def text(words, source="https://far.test/"):
        return f'<p>{words}</p><a href="{source}">Source</a>'

    home = text("Welcome") + page("/index.html", "/a?from=home", "/a", "/b")
    routes = {"/": home, "/index.html": home, "/a": text("Tea"), "/a?from=home": text("Tea")}
    routes["/b"] = text("Tea", source="https://other.test/")
    with serve(routes) as log:
        cl.crawl(cl.live(log.origin, delay=0), max_pages=stop_after).save(tmp_path / "run.json")
        run = cl.crawl(cl.live(cl.load(tmp_path / "run.json"), delay=0))
    assert sorted(run.kept) == [log.origin + path for path in ("/", "/a", "/b")]
    assert sorted(log.pages) == sorted(routes) and "2 duplicates" in run.message
    assert "far.test" not in (tmp_path / "run.json").read_text()


def test_a_crawl_that_carries_on_finds_that_two_lists_lead_to_different_pages(tmp_path):
    routes = {"/": page("/one", "/two"), "/tea": "<p>Tea</p>", "/jam": "<p>Jam</p>"}
    for path, item in ("/one", "/tea"), ("/two", "/jam"):
        routes[path] = f'<p>Our offer</p><a href="{item}">View</a>'
    with serve(routes) as log:
        cl.bfs(cl.live(log.origin, delay=0), max_pages=3).save(tmp_path / "run.json")
        run = cl.crawl(cl.live(cl.load(tmp_path / "run.json"), delay=0))
    assert sorted(run.kept) == sorted(log.origin + path for path in routes)


def test_thousands_of_them_add_nothing_to_the_picture():
    plain = page(*(f"/{n}" for n in range(200)))
    with serve(routes := {"/": plain}) as log:
        without = cl.bfs(cl.live(log.origin, delay=0), max_pages=1)
        routes["/"] = marked(*(f"/edit/{n}" for n in range(11_000))) + plain
        run = cl.bfs(cl.live(log.origin, delay=0), max_pages=1)
    assert len(run.kept) == 1
    assert "10,000 links marked nofollow" in run.message
    assert run.trace.events == without.trace.events
    assert len(repr(run.scene())) < len(repr(without.scene())) + 1000


def test_a_file_that_is_not_html_has_not_failed(tmp_path):
    run, log = crawl(
        {"/": page("/notes", "/gone"), "/notes": TEXT, "/gone": TEXT | {"status": 404}}
    )
    run.save(tmp_path / "run.json")
    for each in run, cl.load(tmp_path / "run.json"):
        notes = each.pages[log.origin + "/notes"]
        assert (notes.status, notes.problem, notes.media_type) == (200, "", "text/plain")
        assert each.kept == [log.origin + "/"]
        assert "Not kept: 1 file, 1 failure" in repr(each)
        each.save(tmp_path / "run.csv")
        with (tmp_path / "run.csv").open(encoding="utf-8-sig") as file:
            [row] = [row for row in csv.DictReader(file) if row["source"].endswith("/notes")]
        assert (row["problem"], row["media_type"]) == ("", "text/plain")


@pytest.mark.parametrize(
    ("route", "noindex", "canonical"),
    [
        ("Hello.", False, ""),
        ('<meta name="robots" content="NOINDEX"><link rel="canonical" href="a#top">', True, "/a"),
        ('<base href="/b/"><link rel="canonical" href="a">' + META, False, "/b/a"),
        ({"headers": {"X-Robots-Tag": "none", "Link": '</a>; rel="canonical"'}}, True, "/a"),
        ({"headers": {"X-Robots-Tag": "otherbot: noindex", "Link": "</a>; rel=next"}}, False, ""),
    ],
)
def test_what_a_page_says_of_itself(route, noindex, canonical):
    run, log = crawl({"/": route}, max_pages=1)
    home = run.pages[log.origin + "/"]
    assert (home.noindex, home.canonical.removeprefix(log.origin)) == (noindex, canonical)


def test_each_reply_is_parsed_once(monkeypatch):
    made = []
    real_parser = parsers.etree.HTMLParser

    def counted_parser(**options):
        made.append(options)
        return real_parser(**options)

    monkeypatch.setattr(parsers.etree, "HTMLParser", counted_parser)
    with serve({"/": page("/a", "/b"), "/a": "Apples.", "/b": "Bread."}) as log:
        site = cl.live(log.origin, delay=0)
        cl.crawl(site).scene()
        cl.dfs(site)
    assert len(made) == len(log.pages) == 3
