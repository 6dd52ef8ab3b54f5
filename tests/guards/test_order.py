"""Which link the default crawl fetches next."""

import networkx as nx
import pytest
from awkward import a, page, words
from small_sites import NAMES, count, crawl, text, wiki

import crawllab as cl
from crawllab.frontiers import Entry
from crawllab.guards.adaptive.order import RoundRobin


@pytest.mark.parametrize(
    "layout", ["/{tool}/{name}", "/wiki/{name}?do={tool}", "/wiki/{name}-{tool}"]
)
def test_articles_come_before_tools_that_ask_to_sign_in(layout):
    labels = ["edit", "watch", "share", "rate", "flag", "history"]
    sign_in = page("Sign in", "<p>Please sign in</p>")
    pages, articles = wiki(
        60, lambda n, name: [(t, layout.format(tool=t, name=name), sign_in) for t in labels]
    )
    assert articles <= crawl(pages, 100)[0]


def test_a_listing_of_bare_links_gets_its_turns_beside_a_tarpit():
    def reply(path):
        if path == "/":
            return text(path, a("/maze/start"), a("/list/1"))
        if path.startswith("/maze/"):
            return text(path, *(a(f"/maze/{words((path, n), 1)}") for n in range(4)))
        if path.startswith("/list/") and (n := int(path[6:])) <= 4:
            items = (a(f"/item/{name}") for name in NAMES[5 * n : 5 * n + 5])
            return page("List", *items, a(f"/list/{n + 1}", "next"))
        return text(path) if path.startswith("/item/") else None

    assert count(crawl(reply, 100)[0], "/item/") == 20


def test_a_queue_moves_forward_when_its_wait_becomes_shorter():
    waits = {"/slow": 9, "/quick": 1, "/usual": 2}
    queues = RoundRobin(kind_of=str, wait=waits.get)
    for url in waits:
        queues.push(Entry(url))
    assert queues.pop().node == "/quick"
    waits["/slow"] = 1
    assert queues.pop().node == "/slow"


def test_pages_with_many_new_words_come_before_those_with_new_numbers():
    pages = {f"/rain/{name}": page("Rain", f"<p>{7 * n} mm</p>") for n, name in enumerate(NAMES)}
    pages |= {f"/wiki/{name}": text(name) for name in NAMES[:50]}
    pages["/"] = text("home", *map(a, pages))
    assert count(crawl(pages, 70)[0], "/wiki/") == 50


def mixed_list(useful, useless):
    """Does a crawl find 30 useful rows in 45 requests? Both functions give (URL, label)."""
    pages, links = {}, []
    for n, name in enumerate(NAMES[:30]):
        links += [a(*useless(name)), a(*useful(name))]
        pages |= {useless(name)[0]: page("Sign in"), useful(name)[0]: text(n)}
    pages["/"] = text("home", *links)
    return {useful(name)[0] for name in NAMES[:30]} <= crawl(pages, 45)[0]


@pytest.mark.parametrize(
    ("useful", "useless"),
    [
        pytest.param(("/wiki/{}1", "{}1"), ("/user/{}2", "{}2"), id="pattern"),
        pytest.param(("/wiki/{}-a", "Read"), ("/wiki/{}-b", "Rate"), id="label"),
        pytest.param(("/w/{}-a?p=1", "{}1"), ("/w/{}-b?q=1", "{}2"), id="parameter"),
        pytest.param(("/w?do=show&p={}-a", "{}1"), ("/w?do=edit&p={}-b", "{}2"), id="action"),
        pytest.param(("/w/{0}/{0}", "{}1"), ("/w/a/{}", "{}2"), id="new part"),
    ],
)
def test_one_difference_is_enough_to_tell_two_kinds_apart(useful, useless):
    def filled(forms):
        return lambda name: [form.format(name) for form in forms]

    assert mixed_list(filled(useful), filled(useless))


def test_a_tarpit_gets_no_queue_for_each_of_its_labels_and_patterns():
    def reply(path):
        if path == "/":
            return text(path, a("/start/here"), *(a(f"/wiki/{name}") for name in NAMES[:20]))
        links = (a("/" + words((path, n), 2).replace(" ", "/")) for n in range(4))
        return text(path) if path.startswith("/wiki/") else text(path, *links)

    assert count(crawl(reply, 100)[0], "/wiki/") == 20


def test_an_untried_kind_is_judged_by_its_label():
    def tools(n, name):
        return [("Edit", f"/edit?{NAMES[i]}={name}", page("Sign in")) for i in range(n, n + 3)]

    pages, articles = wiki(40, tools)
    assert articles <= crawl(pages, 55)[0]


def test_more_links_to_one_page_do_not_use_up_turns():
    queues = RoundRobin()
    for url in ["/a/1"] * 9 + ["/a/2", "/b/1", "/b/2", "/b/3"]:
        queues.push(Entry(url))
    order = [queues.pop().node for _ in range(len(queues))]
    assert order.index("/a/2") < order.index("/b/3")


def test_with_guards_of_your_own_the_patterns_still_take_turns():
    assert cl.crawl(cl.site("tarpit"), guards=[]).score.lost == 0


STEPS = {-1: "back", 1: "forward", -12: "last year", 12: "next year"}


def test_the_nearest_months_come_first_in_a_calendar_that_also_links_to_years():
    def reply(path):
        if not path.startswith("/month/"):
            return text(path, a("/month/500"))
        month = int(path.removeprefix("/month/"))
        links = (a(f"/month/{month + step}", label) for step, label in STEPS.items())
        return page(f"Month {month}", *links)

    graph = nx.DiGraph({n: [n + step for step in STEPS] for n in range(400, 600)})
    months = [int(path[7:]) for path in crawl(reply)[1] if path.startswith("/month/")]
    assert months[:30] == list(nx.bfs_tree(graph, 500))[:30]
