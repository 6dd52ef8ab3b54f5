"""What a site says of its pages is evidence, and never proof."""

import pytest
from awkward import a, page, words
from small_sites import NAMES, NOINDEX, canonical, count, crawl, text, wiki


@pytest.mark.parametrize("label", [lambda name: "raw", lambda name: f"{name} as text"])
def test_links_that_never_give_html_are_parked(label):
    pages, articles = wiki(200, lambda n, name: [(label(name), f"/raw/{name}", words(name))])
    kept, log, run = crawl(pages)
    assert kept == {"/", *articles}
    assert count(log, "/raw/") <= 20 and run.stop == "parked"


def statistics(n, name, tag):
    return [("Statistics", f"/info/{name}", tag + page("Statistics", f"<p>{900 + n} views</p>"))]


@pytest.mark.parametrize("tag", [lambda name: NOINDEX, lambda name: canonical(f"/wiki/{name}")])
def test_tagged_pages_with_only_new_numbers_are_parked(tag):
    pages, articles = wiki(40, lambda n, name: statistics(n, name, tag(name)))
    kept, log, _ = crawl(pages)
    assert articles <= kept and count(log, "/info/") <= 15


@pytest.mark.parametrize("tag", [NOINDEX, canonical("/"), ""])
def test_a_tag_on_every_page_means_nothing(tag):
    pages, _ = wiki(40, lambda n, name: statistics(n, name, ""))
    assert crawl({path: tag + html for path, html in pages.items()})[0] == set(pages)


@pytest.mark.parametrize("tag", [NOINDEX, canonical("/")])
def test_a_wrong_tag_does_not_hide_new_words_or_end_a_chain(tag):
    pages, _ = wiki(40, lambda n, name: [("Notes", f"/notes/{name}", tag + text(n, length=8))])
    pages["/"] += a("/day/0")
    for n in range(50):
        onward = a(f"/day/{n + 1}", "next") * (n < 49)
        pages[f"/day/{n}"] = tag + page("Rain", f"<p>{100 + 3 * n} mm</p>", onward)
    assert crawl(pages)[0] == set(pages)


@pytest.mark.parametrize("tag", [NOINDEX, canonical("/")])
@pytest.mark.parametrize("body", ['<img src="/{}.jpg">', "<p>{}s</p>"], ids=["image", "word"])
def test_a_tagged_page_with_one_new_thing_is_not_minor(tag, body):
    def photo(n, name):
        return [("Photo", f"/photo/{name}", tag + page("Photo", body.format(name)))]

    pages, _ = wiki(40, photo)
    assert crawl(pages)[0] == set(pages)


@pytest.mark.parametrize("tag", [NOINDEX, canonical("/")])
def test_a_chain_of_minor_pages_is_no_tool(tag):
    pages, _ = wiki(5, lambda n, name: [])
    pages["/"] += a(f"/score/{NAMES[0]}")
    for n in range(30):
        onward = a(f"/score/{NAMES[n + 1]}", "Next") * (n < 29)
        pages[f"/score/{NAMES[n]}"] = tag + page("Score", f"<p>{100 + 3 * n} runs</p>", onward)
    assert crawl(pages)[0] == set(pages)
