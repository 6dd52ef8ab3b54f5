"""A parameter changes nothing on one kind of page, and chooses the text of another.

Each site is a dict from URL to HTML, and says itself which texts a crawl must keep.
"""

import hashlib
import itertools
import random

import pytest
from awkward import a, page, site_from, words
from sweeps import sample

import crawllab as cl

NAMES = ["alder", "birch", "cedar", "damson"]
NUMBERS = [str(n) for n in range(1, 9)]
HASHES = [hashlib.sha256(n.encode()).hexdigest()[:12] for n in NUMBERS]
LAYOUTS = [
    "/repo/{kind}/{name}?id={value}",
    "/{kind}/{name}?id={value}",
    "/repo/{name}/{kind}?id={value}",
    "/a/b/c/d/{kind}/{name}?id={value}",
    "/repo/{name}.{kind}?id={value}",
    "/repo/{name}?action={kind}&id={value}",
    "/index.php?id={value}&title={name}&view={kind}",
    "/repo/{kind}/{name};id={value}",
    "/repo/{value}/{kind}/{name}",
    "/repo/{kind}/{name}/{value}",
]
ORDERS = [("tree", "diff"), ("diff", "tree")]
REPO = LAYOUTS[0]


class Repository:
    """Under "tree" the value changes nothing, and under "diff" it chooses the text."""

    def __init__(self, layout, values=HASHES, names=NAMES):
        self.layout = layout
        self.pages = {"/": page("Home")}
        for name, value in itertools.product(names, values):
            self.write(self.url("tree", name, value), name, words(name))
            self.write(self.url("diff", name, value), name, words((name, value)))

    def url(self, kind, name, value):
        return self.layout.format(kind=kind, name=name, value=value)

    def write(self, url, title, text):
        self.pages[url] = page(title, f"<p>{text}</p>")

    def link(self, parent, url):
        self.pages[parent] = self.pages.get(parent, page(words(parent, 2))) + a(url, "open")

    def list_at_home(self, kinds, values=HASHES, names=NAMES):
        for kind, name, value in itertools.product(kinds, names, values):
            self.link("/", self.url(kind, name, value))

    def crawl(self, reply=lambda html: html):
        return cl.crawl(site_from(lambda url: reply(self.pages.get(url, ""))), 1000)

    def lost(self, run):
        """The texts that the site links to, and that no kept page shows."""
        everything = "".join(self.pages.values())
        linked = [html for url, html in self.pages.items() if f'"{url}"' in everything]
        texts = {html.partition("<p>")[2].partition("</p>")[0] for html in linked}
        kept = "".join(self.pages[url.removeprefix("http://awkward.test")] for url in run.kept)
        assert len(texts) > len(NAMES)
        return {text for text in texts if text not in kept}


@pytest.mark.parametrize("values", [NUMBERS, HASHES])
@pytest.mark.parametrize("kinds", ORDERS)
@pytest.mark.parametrize("layout", sample(LAYOUTS, every=3))
def test_however_the_kinds_are_told_apart(layout, kinds, values):
    site = Repository(layout, values)
    site.list_at_home(kinds, values)
    run = site.crawl()
    assert not site.lost(run)
    assert (run.stop, len(run.kept)) == ("finished", 1 + 4 + 32)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_values_that_were_not_seen_before(layout):
    new = [value[::-1] for value in HASHES]
    site = Repository(layout, HASHES + new)
    site.list_at_home(["tree"])
    site.list_at_home(["diff"], new)
    assert not site.lost(site.crawl())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_value_that_all_the_links_of_a_page_carry(layout):
    """So does a session id."""
    site = Repository(layout)
    site.list_at_home(["tree"])
    for number, value in enumerate(HASHES):
        site.link("/", f"/commit/{number}")
        for kind, name in itertools.product(["tree", "diff"], NAMES):
            site.link(f"/commit/{number}", site.url(kind, name, value))
    assert not site.lost(site.crawl())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_value_that_the_copies_pass_on(layout):
    site = Repository(layout)
    site.list_at_home(["tree"])
    for value, name, other in itertools.product(HASHES, NAMES, NAMES):
        site.link(site.url("tree", name, value), site.url("tree", other, value))
    for value, name in itertools.product(HASHES, NAMES):
        site.link(site.url("tree", name, value), site.url("diff", name, value))
    assert not site.lost(site.crawl())


@pytest.mark.parametrize("layout", ["/repo/{value}/{kind}/{name}", "/{value}/{name}/{kind}"])
def test_a_folder_with_as_many_values_as_a_session_id(layout):
    values = [str(n) for n in range(20)]
    site = Repository(layout, values)
    site.list_at_home(["tree"], values)
    site.link(site.url("tree", NAMES[-1], values[0]), "/log")
    for name, value in itertools.product(NAMES, values):
        site.link("/log", site.url("diff", name, value))
    assert not site.lost(site.crawl())


def test_one_page_among_many_heeds_the_parameter():
    names = [words(n, 1) for n in range(110)]
    site = Repository("/wiki/{name}-{kind}?id={value}", names=names)
    site.list_at_home(["tree"], names=names)
    site.list_at_home(["diff"], names=names[:1])
    assert not site.lost(site.crawl())


def test_the_first_value_is_the_default():
    site = Repository(REPO)
    site.list_at_home(["tree"])
    for name in NAMES:
        site.pages[f"/repo/diff/{name}"] = site.pages[site.url("diff", name, HASHES[0])]
        site.link("/", f"/repo/diff/{name}")
    site.list_at_home(["diff"])
    assert not site.lost(site.crawl())


def test_most_values_change_nothing_on_the_second_kind():
    site = Repository("/{kind}/{name}?id={value}")
    for name, value in itertools.product(NAMES, HASHES[:4]):
        site.write(site.url("diff", name, value), name, "No changes")
    site.list_at_home(["tree", "diff"])
    assert not site.lost(site.crawl())


def test_a_parameter_with_one_value():
    site = Repository("/repo/{kind}/{name}{value}", ["", "?full=1"])
    site.list_at_home(["tree", "diff"], ["", "?full=1"])
    assert not site.lost(site.crawl())


def test_a_session_id_and_a_real_id_share_a_name():
    site, rng = Repository(REPO), random.Random(0)
    site.list_at_home(["tree"], HASHES[:1])
    site.link("/", "/log")
    for name, value in itertools.product(NAMES, HASHES):
        site.link("/log", site.url("diff", name, value))

    def reply(url):
        if not url.startswith("/repo/tree/"):
            return site.pages.get(url, "")
        session = f"{rng.getrandbits(48):x}"
        menu = (a(site.url("tree", name, session), name) for name in NAMES)
        return page("Tree", f"<p>{words(url.partition('?')[0])}</p>", *menu)

    run = cl.crawl(site_from(reply), 200)
    assert sum("/diff/" in url for url in run.kept) == 32
    assert run.stop != "budget"


@pytest.mark.parametrize("layout", [REPO, LAYOUTS[1], LAYOUTS[5]])
@pytest.mark.parametrize("tag", ["div", "aside"])
def test_random_text_stands_where_the_other_kind_has_its_real_text(layout, tag):
    site, rng = Repository(layout), random.Random(0)
    for name, value in itertools.product(NAMES, HASHES):
        site.write(site.url("tree", name, value), name, "QUOTE")
    site.list_at_home(["tree", "diff"])

    def reply(html):
        html = html.replace("<p>", f"<{tag}><p>").replace("</p>", f"</p></{tag}>")
        return html.replace("QUOTE", words(rng.random()))

    assert not site.lost(site.crawl(reply))


def forum(link, size=80):
    """Each thread links to the first and to five more. `link` makes the addresses."""
    names = [words(n, 1) for n in range(size)]

    def reply(url):
        name = url.partition("?")[0].removeprefix("/forum/")
        n = names.index(name) if name in names else 0
        targets = [names[0], *(names[(5 * n + i) % size] for i in range(1, 6))]
        query = link(names[n])
        links = (a(f"/forum/{target}?{query}", target) for target in targets)
        return "" if url == "/robots.txt" else page(names[n], f"<p>{words(n)}</p>", *links)

    return site_from(reply)


def test_a_session_id_is_not_checked_on_every_page():
    rng = random.Random(0)
    run = cl.crawl(forum(lambda name: f"sid={rng.getrandbits(48):x}"), 200)
    assert (run.stop, len(run.kept)) == ("finished", 80)
    assert run.requests < 100


def test_probable_copies_are_checked_after_all_new_pages():
    run = cl.crawl(forum(lambda name: f"from={name}"), 100)
    assert len({run.pages[url].title for url in run.kept}) == 80


ODD_NAMES = ["/", "", "//", "?", "/?", ";", "://", "http://[", "a?b=c", "²", " ", 7, (1, 2)]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_node_may_have_any_name(name):
    graph = {"/about": [name], name: ["/about", "/team"], "/team": [name]}
    assert set(cl.crawl(graph).kept) == set(graph)
