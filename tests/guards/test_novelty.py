"""What counts as new on a page. A chain of pages is followed only while they have something new."""

import datetime
import random

import pytest
from awkward import a, page, words
from small_sites import NAMES, count, crawl, text

import crawllab as cl

LENGTH = 60
FRENCH = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"


def followed(body, others=None):
    """How far a crawl follows a chain whose n-th page shows `body(n)`."""
    pages = {"/": text("home", a("/list/1"), *map(a, others or {})), **(others or {})}
    for n in range(1, LENGTH + 1):
        pages[f"/list/{n}"] = page("List", body(n), a(f"/list/{n + 1}", "next") * (n < LENGTH))
    return count(set(crawl(pages)[1]), "/list/")


def day(n):
    return datetime.date(2030, 1, 1) + datetime.timedelta(days=100 + 5 * n)


NEW = {
    "a word": lambda n: f"<p>{NAMES[n]}</p>",
    "a number": lambda n: f"<p>It rained {100 + 7 * n} mm</p>",
    "numbers that repeat, as real data does": lambda n: f"<p>Day {n}: {100 + 7 * (n % 10)} mm</p>",
    "numbers in ever more rows": lambda n: "".join(f"<p>{900 * n + 3 * i} g</p>" for i in range(n)),
    "an image that a query chooses": lambda n: f'<img src="/_next/image?url={NAMES[n]}">',
    "an image that loads late": lambda n: f'<img src="/blank.gif" data-src="/{NAMES[n]}.jpg">',
    "a link to another site": lambda n: a(f"http://other.test/{NAMES[n]}", "source"),
    "an image": lambda n: f'<img src="/{NAMES[n]}.jpg">',
}
NOT_NEW = {
    "the same text": lambda n: "<p>No items</p>",
    "a link's label": lambda n: a("/", NAMES[n]),
    "the number in the URL": lambda n: f"<p>Nothing on sheet {n:03}</p>",
    "a page counter": lambda n: f"<p>Showing {10 * n + 91}-{10 * n + 100} of 9000</p>",
    "a date": lambda n: f"<p>Nothing on {day(n):%A, %d %B %Y}</p>",
    "a date in numbers": lambda n: f"<p>Nothing on {day(n)}</p>",
    "a date in Japanese": lambda n: f"<p>{day(n).month}月{day(n).day}日</p>",
    "a month in French": lambda n: f"<p>Rien en {FRENCH.split()[n % 12]}</p>",
    "a row of page numbers": lambda n: "".join(f"<li>{100 + n + i}</li>" for i in range(5)),
    "one image with another query": lambda n: f'<img src="/logo.png?v={NAMES[n]}">',
}


@pytest.mark.parametrize("what", NEW)
def test_this_is_new(what):
    assert followed(NEW[what]) == LENGTH


@pytest.mark.parametrize("what", NOT_NEW)
def test_this_is_not_new(what):
    assert followed(NOT_NEW[what]) <= 1 + cl.guards.PATIENCE


def test_numbers_that_repeat_for_ever_stop_being_new():
    assert followed(lambda n: f"<p>{100 + 7 * (n % 2)} mm</p>{a('/', NAMES[n])}") < LENGTH


def test_a_copy_has_nothing_new_though_other_pages_like_it_differ_in_numbers():
    assert followed(lambda n: f"<p>{100 + 7 * min(n, 2)} items</p>") == 2 + cl.guards.PATIENCE


def test_a_known_sentence_is_not_new_where_the_url_hides_one_of_its_words():
    sentence = words("sentence", LENGTH)

    def reply(path):
        name, _, n = path.partition("/")[2].partition("?")
        onward = a(f"/{sentence.split()[int(n or 0) % LENGTH]}?{int(n or 0) + 1}", "next")
        return page("Log", f"<p>{sentence}</p>"[:190], onward, a("/", words(n, 1)))

    assert len(crawl(reply, 200)[1]) < 25


def test_the_counts_of_a_filtered_listing_are_not_new():
    def reply(path):
        query = path.partition("?")[2]
        chosen = [name for name in NAMES[:9] if name in query]
        links = [
            a("/?" + "&".join(f"{each}=1" for each in sorted([*chosen, name])), name)
            for name in NAMES[:9]
            if name not in chosen
        ]
        return page("Shop", f"<p>{random.Random(query).randrange(2, 9999)} results</p>", *links)

    assert len(crawl(reply)[1]) < 50  # of 512


def test_a_page_of_bare_links_is_useful_if_they_lead_to_something_new():
    pages = {f"/item/{NAMES[n]}": text(n) for n in range(1, LENGTH + 1)}
    pages["/"] = text("home", a("/list/1"))
    for n in range(1, LENGTH + 1):
        section = f"/section/{NAMES[n]}"
        pages[f"/list/{n}"] = page("List", a(section), a(f"/list/{n + 1}", "next"))
        pages[section] = page("List", a(f"/item/{NAMES[n]}"))
    assert count(crawl(pages)[0], "/item/") == LENGTH


@pytest.mark.parametrize("frontier", [cl.Queue, cl.Stack])
@pytest.mark.parametrize("step", [1, -1])
def test_a_listing_is_useful_though_another_page_found_its_items(frontier, step):
    pages = {f"/item/{NAMES[n]}": text(n) for n in range(1, LENGTH + 1)}
    pages["/"] = text("home", *[a("/list/1"), *map(a, list(pages)[:40])][::step])
    for n in range(1, LENGTH + 1):
        pages[f"/list/{n}"] = page("List", a(f"/item/{NAMES[n]}"), a(f"/list/{n + 1}", "next"))
    assert count(crawl(pages, frontier=frontier())[0], "/item/") == LENGTH
