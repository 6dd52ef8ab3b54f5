"""robots.txt, delays and what we tell a server."""

from itertools import pairwise

import pytest
from web.replay import crawl, page, redirect, serve

import crawllab as cl
from crawllab.web import politeness

SITE = {"/": page("/a", "/b"), "/a": "Apples.", "/b": "Bread."}
NO_A = "User-agent: *\nDisallow: /a\n"


def busy(wait, status=429, **headers):
    return {"status": status, "headers": {"Retry-After": wait, **headers}}


@pytest.mark.parametrize(
    "robots",
    [
        "\ufeff" + NO_A,
        NO_A.replace("\n", "\r"),
        {"body": b"# caf\xe9\n" + NO_A.encode()},
        "USER-AGENT : * # all\ndisallow:/%61 # not this",
        "User-agent: *\nDisallow: /\n\nUser-agent: CrawlLab\nDisallow: /a",
        "User-agent: crawllab/1.0\nUser-agent: otherbot\nDisallow: /a",
        "User-agent: crawl\nDisallow: /b\n\nUser-agent: crawllab-news\nDisallow: /b\n\n" + NO_A,
        "User-agent: *\nDisallow: /x\nUser-agent: otherbot\nDisallow: /b\n" + NO_A,
        NO_A + "Crawl-delay: nan\nCrawl-delay: soon",
        pytest.param("# padding\n" * 50_000 + NO_A + "# more\n" * 99_999, id="500 KiB"),
        [redirect("/robots.txt", Set_Cookie="a=1"), NO_A],
        # RFC 9309, 2.2.4: no other record ends a group.
        "User-agent: crawllab\nUnknown: x\nUser-agent: other\nDisallow: /a",
        "User-agent: crawllab\nSitemap: /map.xml\nUser-agent: other\nDisallow: /a",
        "User-agent: crawllab\nCrawl-delay: 0\nUser-agent: other\nDisallow: /a",
        [busy("0", 503), NO_A],
    ],
)
def test_robots_forbids_one_page(robots):
    run, log = crawl(SITE | {"/robots.txt": robots})
    assert log.pages == ["/", "/b"]
    assert run.refused == {log.origin + "/a": "forbidden by robots.txt"}


@pytest.mark.parametrize(
    "robots", [{"status": 401, "body": NO_A}, redirect("/robots.txt"), redirect(None), "<p>Hi", ""]
)
def test_no_robots_file_means_no_rules(robots):
    assert crawl(SITE | {"/robots.txt": robots})[1].pages == ["/", "/a", "/b"]


@pytest.mark.parametrize(
    "robots",
    [
        "User-agent: *\nDisallow: /",
        "User-agent: *\nCrawl-delay: 86400",
        {"status": 500},
        busy("0"),
        lambda request: None,
        {"body": "User-agent: *", "headers": {"Content-Length": "99"}},
    ],
)
def test_robots_keeps_us_out_and_the_run_says_so(robots):
    run, log = crawl(SITE | {"/robots.txt": robots}, sitemap=True)
    assert set(log.pages) <= {"/sitemap.xml"}
    assert run.stop == "error"
    assert "robots.txt" in run.message
    assert ("robots.txt forbids" in run.message) == (robots == "User-agent: *\nDisallow: /")
    assert ("Try again later" in run.message) == (isinstance(robots, dict) and "status" in robots)


@pytest.mark.parametrize(("delay", "asked"), [(0.1, 0), (0, 0.1), (0.1, 0.01)])
def test_the_longer_delay_is_kept(delay, asked):
    with serve(SITE | {"/robots.txt": f"User-agent: *\nCrawl-delay: {asked}"}) as log:
        cl.crawl(cl.live(log.origin, delay=delay))
    assert len(log.times) == 4
    assert all(after - before >= 0.1 for before, after in pairwise(log.times))


@pytest.mark.parametrize(
    ("refusal", "seconds"),
    [
        (busy("0.2"), 0.2),
        (busy("Mon, 01 Jan 2001 00:00:01 GMT", 503, Date="Mon, 01 Jan 2001 00:00:00 GMT"), 1),
        (busy(None), 0.1),
        (busy(None, 503), 0.1),
        (busy("-5"), 0.1),
    ],
)
def test_a_short_wait_is_waited(refusal, seconds, monkeypatch):
    monkeypatch.setattr(politeness, "BACK_OFF", 0.1)
    run, log = crawl(SITE | {"/a": [refusal, "Apples."]})
    assert log.pages == ["/", "/a", "/a", "/b"]
    assert log.times[3] - log.times[2] >= seconds
    assert (len(run.kept), run.requests) == (3, 4)


def test_a_redirect_may_ask_for_a_wait():
    _, log = crawl(SITE | {"/": redirect("/a", Retry_After="0.2")})
    assert log.pages == ["/", "/a"]
    assert log.times[2] - log.times[1] >= 0.2


def test_a_second_run_gets_past_pages_that_are_always_busy():
    routes = {"/": page(*"abcd"), "/d": "Dates."} | {f"/{name}": busy("0", 503) for name in "abc"}
    with serve(routes) as log:
        site = cl.live(log.origin, delay=0)
        assert cl.bfs(site).stop == "error"
        assert log.origin + "/d" in cl.bfs(site).kept


def test_a_server_that_hangs_up_without_saying_so_loses_no_page():
    def quietly(request):
        body = SITE[request.path].encode()
        request.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n")
        request.wfile.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        request.rfile.read(1)  # so it hangs up only once the crawler has moved on

    run, log = crawl(dict.fromkeys(SITE, quietly))
    assert log.pages == list(SITE)
    assert run.kept == [log.origin + path for path in SITE]


def test_the_summary_counts_failed_pages():
    run, _ = crawl({"/": page("/a", "/gone", "/lost"), "/a": "Apples."})
    assert "Finished after 4 visits. Not kept: 2 failures (see run.order)." in repr(run)


@pytest.mark.parametrize("budget", [2, 3, 4])
@pytest.mark.parametrize("again", [busy("0"), redirect("/a", Set_Cookie="seen=1")])
def test_asking_again_stays_within_the_budget(again, budget):
    with serve(SITE | {"/a": [busy("0"), again, "Apples."]}) as log:
        site = cl.live(log.origin, delay=0)
        run = cl.crawl(site, budget)
        assert (run.stop, run.requests, len(log.pages)) == ("budget", budget, budget)
        assert log.origin + "/a" in cl.crawl(site).kept


def test_looking_for_cycles_does_not_visit_what_is_forbidden():
    with serve(SITE | {"/b": page("/a", "/"), "/robots.txt": NO_A}) as log:
        run = cl.find_cycles(cl.live(log.origin, delay=0))
    assert run.order == [log.origin + path for path in log.pages] == run.cycles[0]
    assert "robots.txt" in run.refused[log.origin + "/a"]
    assert "robots.txt" in " ".join(run.scene().runs[0].captions.by_line)


@pytest.mark.parametrize("wait", ["3600", "9" * 5000, "Fri, 01 Jan 2999 00:00:00 GMT"], ids=len)
def test_a_long_wait_stops_this_run_and_the_next(wait):
    with serve(SITE | {"/a": busy(wait, 503)}) as log:
        site = cl.live(log.origin, delay=0)
        for run in (cl.bfs(site), cl.bfs(site)):
            assert (run.stop, run.kept) == ("error", [site.start])
            assert "asks us to wait" in run.message
    assert log.pages == ["/", "/a"]


def test_a_server_that_is_always_busy_is_left_alone():
    run, log = crawl({"/": page(*"abcdefgh")} | {f"/{name}": busy("0") for name in "abcdefgh"})
    assert len(set(log.pages)) == 1 + politeness.MAX_BUSY
    assert "429" in run.message


def test_we_say_who_we_are_and_send_no_password(tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password hunter2")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with serve(routes := {}) as log:
        typed = log.origin.replace("//", "//me:hunter2@")
        routes["/"] = page(typed + "/a")
        cl.crawl(cl.live(typed, delay=0)).save(tmp_path / "run.json")
    assert log.pages == ["/", "/a"]
    assert all(sent["User-Agent"].startswith("crawllab/") for sent in log.headers)
    assert not any("Authorization" in sent for sent in log.headers)
    assert "hunter2" not in (tmp_path / "run.json").read_text()
