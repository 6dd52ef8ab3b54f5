import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from web.replay import crawl, page, serve

import crawllab as cl
from crawllab.web import normalise


@pytest.mark.parametrize(
    "spellings",
    [
        # The example in RFC 9110, 4.2.3.
        [
            "http://example.com/~smith/home.html",
            "http://example.com:80/~smith/home.html",
            "http://EXAMPLE.com/%7Esmith/home.html",
            "http://EXAMPLE.com:/%7esmith/home.html",
        ],
        ["https://a.test/", "HTTPS://a.test:443", "https://me:pw@a.test/#x", "https:\\\\a.test\\"],
        ["http://a.test/b", "http://a.test/x/%2E%2e/b", "http://a.test/./%62"],
        ["http://a.test/a%7Cb?q=%7Bx%7D", "http://a.test/a|b?%71={x}"],
        ["http://xn--bcher-kva.test/", "http://Bücher.test"],
    ],
)
def test_equivalent_spellings_are_one(spellings):
    assert {normalise(each) for each in spellings} == {spellings[0]}


def test_nothing_else_is_merged_or_respelled_on_the_wire():
    paths = ["/a/b", "/a%2Fb", "/a?", "/a", "/a?x=1&y=2", "/a?y=2&x=1", "/a?x=b+c", "/a?x=b%20c"]
    paths += ["/a?x=b%2Bc", "/a?x[]=1", "/a?x%5B%5D=1", "/100%", "/a%20b%", "/a;v=1", "/%FF"]
    _, log = crawl({"/": page(*paths)}, guards=[])
    assert sorted(log.pages) == sorted(["/", *paths])


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from([*"/\\.%?#:@[] 24e1a|é\0\ud800", "%2e", "%25", "//"])).map("".join))
def test_normalising_twice_changes_nothing(href):
    if url := normalise(href, "http://a.test/x/y"):
        assert normalise(url) == url


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("example.org", "https://example.org/"),
        (" Example.org/Docs?a=1\n", "https://example.org/Docs?a=1"),
        ("example.org/?next=http://x", "https://example.org/?next=http://x"),
        ("example.org:80", "http://example.org/"),
        ("example.org:443", "https://example.org/"),
        ("localhost:8000", "http://localhost:8000/"),
        ("localhost", "http://localhost/"),
        ("127.0.0.1:8000/a", "http://127.0.0.1:8000/a"),
        ("[::1]:8000", "http://[::1]:8000/"),
        ("me:secret@example.org", "https://example.org/"),
    ],
)
def test_a_typed_address(typed, meant):
    assert cl.live(typed).start == meant


@pytest.mark.parametrize(
    "typed", ["", "two words", "ftp://a.test", "/docs", "./a.html", "http://", "htp:/a.test", None]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ValueError, match="not a web address"):
        cl.live(typed)


@pytest.mark.parametrize("delay", [-1, float("nan"), float("inf"), "1", None])
def test_a_bad_delay_is_refused(delay):
    with pytest.raises(ValueError, match="delay"):
        cl.live("example.org", delay=delay)


def test_under_keeps_to_a_path():
    routes = {"/docs/": page("/docs/a", "/docs-old/b", "/"), "/docs/a": page("../blog")}
    with serve(routes) as log:
        cl.crawl(cl.live(log.origin, delay=0, under="/docs/"))
    assert log.pages == ["/docs/", "/docs/a"]
    with pytest.raises(ValueError, match="not under /docs/"):
        cl.live("example.org/blog", under="/docs/")


def test_a_start_must_be_on_the_site():
    site = cl.live("example.org/docs/")
    for typed in ("/docs/a", "a", "example.org/docs/a", "https://example.org/docs/a#top"):
        assert site.resolve(typed) == "https://example.org/docs/a"
    with pytest.raises(ValueError, match="on example.org"):
        site.resolve("https://example.com/")


@pytest.mark.parametrize("typo", ["http//127.0.0.1:8823/", "https;//localhost/"])
def test_a_mistyped_scheme_is_no_host(typo):
    with pytest.raises(ValueError, match="not a web address"):
        cl.live(typo)
