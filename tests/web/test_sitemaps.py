import pytest
from web.replay import crawl, page, redirect, serve

import crawllab as cl
from crawllab.web import sitemaps


def urlset(*locs, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>{loc}</loc></{entry}>" for loc in locs)
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def index(*locs):
    return urlset(*locs, root="sitemapindex", entry="sitemap")


LOST = "{origin}/lost?a=1&amp;b=2"
IMAGE = '<i:image xmlns:i="urn:i"><i:loc>{origin}/picture</i:loc></i:image></url>'


@pytest.mark.parametrize(
    "sitemap",
    [
        urlset("{origin}/", "{origin}/a", "{other}/away", "http://[", "", LOST, LOST),
        {"body": urlset(LOST), "gzip": True},
        {"body": urlset(LOST), "gzip": True, "headers": {"Content-Encoding": "gzip"}},
        '\ufeff\n<?xml version="1.0"?>' + urlset(LOST),
        urlset("{origin}/lost?a=1&b=2"),
        '<b>Warning</b>: it is late<br>\n<?xml version="1.0"?>' + urlset(LOST),
        urlset("<![CDATA[{origin}/lost?a=1&b=2]]>"),
        urlset(LOST).replace("</url>", IMAGE),
        urlset(LOST).replace("<url>", "<url><lastmod>&nbsp;</lastmod>"),
        urlset(LOST).removesuffix("</urlset>"),
        "{origin}/a\r\n{origin}/lost?a=1&b=2\r\n",
        index("{other}/map.xml", "{origin}/missing.xml", "{origin}/real.xml.gz"),
        redirect("/real.xml.gz"),
        "<rss><channel><link>{origin}/picture</link>"
        f"<item><link>{LOST}</link></item></channel></rss>",
        '<feed xmlns="http://www.w3.org/2005/Atom"><link href="{origin}/picture"/><entry>'
        f'<link rel="enclosure" href="{{origin}}/picture"/><link href="{LOST}"/></entry></feed>',
    ],
)
def test_the_orphan_is_found(sitemap):
    routes = {"/": page("/a"), "/a": "Linked.", "/lost?a=1&b=2": "Lost.", "/sitemap.xml": sitemap}
    run, log = crawl(routes | {"/real.xml.gz": {"body": urlset(LOST), "gzip": True}}, sitemap=True)
    assert run.orphans == [log.origin + "/lost?a=1&b=2"]
    assert not [path for path in log.paths if "{other}" in path or path == "/picture"]


@pytest.mark.parametrize("body", [b"", b"\x1f\x8bbroken", b"\0\xff" * 9, b"<html><p>Not here"])
def test_a_broken_sitemap_lists_nothing(body):
    run, log = crawl({"/": page("/a"), "/sitemap.xml": {"body": body}}, sitemap=True)
    assert (run.stop, log.pages) == ("finished", ["/", "/a", "/sitemap.xml"])


def test_entities_are_not_fetched_or_read(tmp_path):
    (tmp_path / "note").write_text("secret")
    entities = f'<!ENTITY a SYSTEM "{(tmp_path / "note").as_uri()}"><!ENTITY b SYSTEM "{{other}}/">'
    body = f"<!DOCTYPE urlset [{entities}]>" + urlset("{origin}/&a;&b;")
    _, log = crawl({"/": "Home.", "/sitemap.xml": body}, sitemap=True)
    assert not [path for path in log.paths if "secret" in path or "{other}" in path]


def test_robots_names_the_sitemap_and_still_rules():
    routes = {
        "/robots.txt": "User-agent: *\nDisallow: /staff\nSitemap: {other}/map.xml",
        "/": "Home.",
        "{other}/map.xml": urlset("{origin}/staff", "{origin}/a"),
    }
    with serve(routes) as log:
        site = cl.live(log.origin, delay=0)
        assert cl.crawl(site, sitemap=True).order == cl.crawl(site, sitemap=True).order
    assert log.pages == ["/", "{other}/map.xml", "/a"]


def test_endless_indexes_and_long_lists_end(monkeypatch):
    monkeypatch.setattr(sitemaps, "MAX_FILES", 4)
    monkeypatch.setattr(sitemaps, "MAX_URLS", 3000)
    routes = {f"/{n}.xml": index(f"/{n + 1}.xml") for n in range(20)}
    with serve(routes | {"/sitemap.xml": index("/0.xml")}) as log:
        assert cl.live(log.origin, delay=0).sitemap().pages == []
    assert len(log.pages) == 4
    with serve({"/sitemap.xml": urlset(*(f"/?a&amp;n={n}" for n in range(4000)))}) as log:
        listed = cl.live(log.origin, delay=0).sitemap().pages
    assert listed == [f"{log.origin}/?a&n={n}" for n in range(3000)]


def test_a_sitemap_that_failed_is_asked_for_again():
    with serve({"/sitemap.xml": [{"status": 500}, urlset("/a")]}) as log:
        site = cl.live(log.origin, delay=0)
        assert [len(site.sitemap().pages) for _ in range(3)] == [0, 1, 1]
    assert len(log.pages) == 2


@pytest.mark.parametrize(
    ("routes", "words"),
    [
        ({}, "failed: 404"),
        ({"/sitemap.xml": "<p>Welcome</p>"}, "lists no page"),
        ({"/sitemap.xml": urlset("{other}/a")}, "lists no page"),
        ({"/robots.txt": "User-agent: *\nDisallow: /sitemap"}, "off limits"),
        (
            {"/sitemap.xml": index(*(f"{{origin}}/{n}.xml" for n in range(60)))}
            | {f"/{n}.xml": urlset("{origin}/a") for n in range(60)},
            "the first 50",
        ),
    ],
)
def test_a_sitemap_that_fails_is_reported(routes, words):
    run, _ = crawl({"/": page("/a"), "/a": "Linked."} | routes, sitemap=True)
    assert run.stop == "finished" and words in run.message


def test_a_replay_visits_orphans_unless_told_not_to():
    routes = {"/": page("/a"), "/a": "Linked.", "/b": "Lost.", "/sitemap.xml": urlset("{origin}/b")}
    run, _ = crawl(routes, sitemap=True)
    assert run.message == ""
    assert (len(cl.bfs(run).order), len(cl.bfs(run, sitemap=False).order)) == (3, 2)


def test_a_redirect_or_a_missing_page_is_no_orphan():
    listed = "{origin}/old\n{origin}/gone\n{origin}/alone"
    routes = {"/": page("/a"), "/a": page(), "/alone": page(), "/old": redirect("/a")}
    run, log = crawl(routes | {"/sitemap.xml": listed}, sitemap=True)
    assert run.orphans == [log.origin + "/alone"]
