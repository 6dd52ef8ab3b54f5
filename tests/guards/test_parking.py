"""Which links the default crawl parks, and which it must not."""

import random

import awkward
import pytest
from awkward import a, page, words
from small_sites import NAMES, NOINDEX, count, crawl, text, wiki

import crawllab as cl


def test_a_tool_with_text_only_on_the_last_page_is_followed():
    def notes(n, name):
        return [("Notes", f"/notes/{name}", text(n) if n == 69 else page("No notes"))]

    assert f"/notes/{NAMES[69]}" in crawl(wiki(70, notes)[0])[0]


def test_a_chain_ends_after_15_pages_with_nothing_new():
    def reply(path):
        n = int(path.removeprefix("/list/")) if path.startswith("/list/") else 0
        return page("List", "<p>No items</p>", a(f"/list/{n + 1}", "next"))

    assert count(crawl(reply)[1], "/list/") <= 16


def test_a_tool_that_seldom_shows_something_is_followed():
    def comments(n, name):
        return [("Comments", f"/talk/{name}", text(n) if n % 30 == 29 else page("No comments"))]

    kept, _, _ = crawl(wiki(90, comments)[0])
    assert {f"/talk/{NAMES[n]}" for n in (29, 59, 89)} <= kept


@pytest.mark.parametrize("label", ["Read more", "Item {}", "{}"])
@pytest.mark.parametrize("gone", [None, NOINDEX + page("Gone")])
def test_dead_rows_do_not_park_the_rest_of_a_list(label, gone):
    pages, _ = wiki(5, lambda n, name: [])
    pages["/"] += "".join(a(f"/ad/{n}", label.format(n)) for n in range(100, 170))
    pages |= {f"/ad/{n}": gone if n < 160 else text(n) for n in range(100, 170)}
    assert {f"/ad/{n}" for n in range(160, 170)} <= crawl(pages)[0]


def test_endless_mixes_of_known_values_are_parked_once_the_site_has_nothing_new():
    def reply(path):
        if path == "/":
            return text(path, *(a(f"/wiki/{name}", name) for name in NAMES[:30]))
        if path.startswith("/wiki/"):
            return text(path, *(a(f"/compare?a={path[6:]}&b={b}", b) for b in NAMES[:30]))
        return page("Compare", "<p>They differ</p>")

    kept, log, _ = crawl(reply)
    assert count(kept, "/wiki/") == 30 and len(log) < 250  # of 931


@pytest.mark.parametrize("frontier", [None, cl.Queue])
def test_folders_that_hold_only_folders_are_followed(frontier):
    def reply(path):
        if path.endswith(".html"):
            return text(path)
        names = [["aa/", "bb/", "cc/", "dd/"]] * 3 + [["leaf.html"] * (path == "/dd/cc/bb/")]
        return page("Index", *(a(name, name) for name in names[path.count("/") - 1]))

    assert "/dd/cc/bb/leaf.html" in crawl(reply, frontier=frontier and frontier())[0]


def test_months_that_show_a_known_empty_text_do_not_vouch_for_their_days():
    assert cl.crawl(cl.site("calendar-days"), 200).requests < 100


def test_chains_share_their_patience_with_others_of_their_pattern():
    def reply(path):
        if path == "/":
            return text(path, *(a(f"/list/{name}?page=1") for name in NAMES[:20]))
        address, _, n = path.partition("?page=")
        return n and page(f"Page {n} {address}", a(f"{address}?page={int(n) + 1}", "next"))

    assert len(crawl(reply)[1]) < 120  # 15 for each chain would be 300


def test_next_pages_on_copies_are_parked_once_the_site_has_nothing_new():
    def reply(path):
        if path == "/":
            return text(path, *(a(f"/{name}/{n}") for name in NAMES[:20] for n in (100, 200, 300)))
        folder, _, n = path.rpartition("/")
        return n.isdecimal() and page("List", a(f"{folder}/{int(n) + 1}", "more"))

    assert len(crawl(reply)[1]) < 250  # 15 for each chain would be 900


def test_the_rest_of_a_list_is_followed_after_many_files():
    pages = {f"/view?id={n}": words(n) if n < 30 else text(n) for n in range(33)}
    pages["/"] = text("home", *map(a, pages))
    assert count(crawl(pages)[0], "/view") == 3


def test_a_link_that_began_with_a_few_files_is_still_followed():
    def reading(n, name):
        return [("Reading", f"/reading/{name}", words(n) if n < 12 else text(n))]

    assert count(crawl(wiki(15, reading)[0])[0], "/reading/") == 3


@pytest.mark.parametrize("home", [text("home"), page("Home")], ids=["with text", "bare"])
def test_an_index_is_followed_whole_though_its_first_links_are_dead(home):
    pages = {f"/post/{name}": text(name) for name in NAMES[40:70]}
    pages["/"] = home + a("/archive")
    pages["/archive"] = page("Home", *(a(f"/post/{name}") for name in NAMES[:70]))
    assert count(crawl(pages)[0], "/post/") == 30


def test_the_few_changed_pages_of_a_second_version_are_found():
    pages = {"/": text("home", a("/stable/"), a("/latest/"))}
    for version in "stable", "latest":
        contents = (a(f"/{version}/{name}", name) for name in NAMES[:60])
        pages[f"/{version}/"] = page("Manual", *contents)
        pages |= {f"/{version}/{name}": text(name) for name in NAMES[:60]}
    pages[f"/latest/{NAMES[59]}"] = text("changed")
    assert f"/latest/{NAMES[59]}" in crawl(pages)[0]


def test_the_copies_of_a_page_do_not_make_it_untrusted():
    """All these links differ only in numbers. Only the last page links to page 999."""

    def reply(path):
        n = int(path.partition("?")[0][3:]) if path.startswith("/a/") else 0
        targets = {0: range(1, 81), 80: [999], 999: []}.get(n, [n + 1])
        return text(n, *(a(f"/a/{each}?from={n}", "Read") for each in targets))

    assert "/a/999?from=80" in crawl(reply, frontier=cl.Queue())[0]


def folder_pages(shown):
    """Thirty folders, each with a link to itself and a query. `shown(n, rows)` is that page."""
    pages = {"/": text("home", *(a(f"/dir/{name}") for name in NAMES[:30]))}
    for n, name in enumerate(NAMES[:30]):
        rows = [f"<p>{words((name, row))}</p>" for row in range(3)]
        link = a(f"/dir/{name}?view=other", "View")
        pages[f"/dir/{name}"] = page(name, link, *rows)
        pages[f"/dir/{name}?view=other"] = page(name, link, *shown(n, rows))
    return pages


def test_links_that_only_sort_their_own_page_are_parked():
    kept, log, _ = crawl(folder_pages(lambda n, rows: rows[::-1]))
    assert len(kept) == 31 and count(log, "?view") == 8


def test_a_link_that_seldom_changes_its_page_is_not_taken_for_sorting():
    pages = folder_pages(lambda n, rows: [words(n)] if n == 29 else rows)
    assert f"/dir/{NAMES[29]}?view=other" in crawl(pages)[0]


def test_the_empty_days_of_busy_months_are_parked():
    pages = {"/": text("home", *(a(f"/month/{name}") for name in NAMES[:6]))}
    for name in NAMES[:6]:
        days = {f"/month/{name}/{day}": day for day in range(1, 29)}
        pages[f"/month/{name}"] = text(name, *(a(url, day) for url, day in days.items()))
        pages |= dict.fromkeys(days, page("Nothing today"))
    assert len(crawl(pages)[1]) < 60  # of 175


def test_links_to_new_addresses_are_followed_however_long_the_site_has_had_nothing_new():
    pages = {f"/ad/{name}": page("Gone") for name in NAMES[:150]}
    pages[f"/ad/{NAMES[150]}"] = text("last")
    pages["/"] = text("home", *(a(path, "Read") for path in pages))
    assert f"/ad/{NAMES[150]}" in crawl(pages)[0]


def test_a_few_new_numbers_do_not_keep_a_spent_site_going():
    def reply(path):
        if path == "/":
            return text(path, *(a(f"/wiki/{name}", name) for name in NAMES[:30]))
        if path.startswith("/wiki/"):
            return text(path, *(a(f"/compare?a={path[6:]}&b={b}", "Compare") for b in NAMES[:30]))
        rng = random.Random(path)
        return page("Compare", f"<p>{rng.randrange(999) * (rng.random() < 0.05)} changes</p>")

    assert len(crawl(reply)[1]) < 300  # of 931


def test_links_on_pages_with_nothing_new_are_parked_beside_a_part_that_has():
    def reply(path):
        if path == "/":
            return text(path, a("/lost/start"), *(a(f"/wiki/{name}") for name in NAMES))
        if path.startswith("/wiki/"):
            return text(path)
        return page("Not found", *(a(f"/lost/{words((path, n), 1)}") for n in range(3)))

    kept, log, _ = crawl(reply, frontier=cl.Stack())
    assert count(kept, "/wiki/") == len(NAMES) and count(log, "/lost/") <= 35


def test_a_link_with_a_new_label_gets_more_tries():
    days = [a(f"/day/{n}", NAMES[n]) for n in range(1, 29)]
    pages = {f"/day/{n}": text(n) if n == 25 else page("Day") for n in range(1, 29)}
    pages |= {"/": page("Day", a("/year")), "/year": page("Day", a("/month"))}
    pages["/month"] = page("Day", *days)
    assert "/day/25" in crawl(pages, frontier=cl.Queue())[0]


def test_links_on_copies_share_their_patience_whatever_their_patterns():
    def reply(path):
        links = (a(f"/{name}/{words((path, name), 1)}", "Try this") for name in NAMES[:10])
        return page("Not found", *links)

    assert len(crawl(reply)[1]) < 40  # 15 for each pattern would be 150


def test_a_folder_that_holds_itself_is_parked():
    assert crawl(lambda path: page("Index", a("up/", "up/"), a("top/", "top/")))[2].stop == "parked"


def test_a_redirect_is_followed_to_its_end():
    site, shown = awkward.open_site("every_page_is_three_redirects_away")
    run = cl.crawl(site, 300, frontier=cl.Queue())
    assert len({shown[url] for url in run.kept}) == 41


def test_a_link_is_not_parked_while_a_waiting_page_may_speak_for_it():
    pages = {"/": text("home", a("/list/1")), "/item": text("item"), "/list/20": text("last")}
    for n in range(1, 20):
        pages[f"/list/{n}"] = page("List", a("/item") * (n == 10), a(f"/list/{n + 1}", "next"))
    assert "/list/20" in crawl(pages, frontier=cl.Stack())[0]
