"""A scraper may be a function, a class, an object or a method."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest
import requests
from bs4 import BeautifulSoup
from scenes import legend

import crawllab as cl

SITE = cl.site("cycle")


def hrefs(url):
    soup = BeautifulSoup(requests.get(url, timeout=10).text, "lxml")
    return [urljoin(url, a["href"]) for a in soup.select("a")]


class Crawler:
    def __init__(self, urls, max_pages):
        self.queue, self.seen, self.max_pages = urls, set(urls), max_pages

    def crawl(self, url):
        for link in hrefs(url):
            if link not in self.seen:
                self.seen.add(link)
                self.queue.append(link)

    def run(self):
        for _ in range(self.max_pages):
            if self.queue:
                self.crawl(self.queue.pop(0))


class Spider:
    def __init__(self):
        self.seen = set()

    def explore(self, url):
        self.seen.add(url)
        for link in hrefs(url):
            if link not in self.seen:
                self.explore(link)


def visit(url, links_seen):
    links_seen.add(url)
    for link in hrefs(url):
        if link not in links_seen:
            visit(link, links_seen)


@pytest.mark.parametrize("scraper", [Crawler, Spider, Spider(), Spider().explore, visit])
def test_every_form_crawls_the_whole_site(scraper):
    assert cl.watch(scraper, SITE).score == (7, 0, 0)


def test_an_object_made_for_another_address_is_made_again_with_its_settings():
    with cl.site("cycle").serve() as other:
        crawler = Crawler([other.url], max_pages=3)
        runs = [cl.watch(crawler, SITE), cl.watch(crawler.run, SITE)]
        assert (other.log, crawler.queue) == ([], [other.url])
    assert [len(run.order) for run in runs] == [3, 3]
    row = cl.watch(crawler, cl.site("shop")).scene().runs[0].rows[0]
    assert (row.title, row.shape) == ("self.queue", "queue")


def test_a_scraper_that_asks_for_nothing_has_not_finished():
    run = cl.watch(lambda url: Crawler([url], 9), SITE)
    assert run.stop == "error" and "no page" in run.message


def test_what_cannot_be_started_is_refused_with_a_way_out():
    def crawl(url, depth):
        hrefs(url)

    class Fixed:
        def run(self):
            pass

    with pytest.raises(TypeError, match="as depth"):
        cl.watch(crawl, SITE)
    with pytest.raises(TypeError, match="must take the URL"):
        cl.watch(Fixed, SITE)


def test_extra_slashes_are_shown_as_they_were_asked_for():
    def crawl(url):
        for slashes in "", "/", "//":
            hrefs(url + slashes)

    scene = cl.watch(crawl, SITE).scene()
    assert scene.diagram.labels[: len(scene.runs[0].visits)] == ["/", "//", "///"]


def test_a_link_that_the_scraper_dropped_is_not_said_to_wait():
    run = cl.watch(lambda url: hrefs(url), cl.site("sessions"))
    keys = legend(run.scene())
    assert "linked, not visited" in keys and "waiting" not in keys
    assert run.trace.method == "Your code"


def test_a_long_result_leaves_room_for_the_score():
    def crawl(url):
        page = {"url": url, "text": requests.get(url, timeout=10).text, "links": hrefs(url)}
        return dict.fromkeys(range(20), page)

    message = cl.watch(crawl, SITE).message
    assert message.startswith("The result is {0: {url: /, ") and message.endswith(" …")
    assert len(message) <= 130


def test_a_pool_on_a_trap_ends_at_the_budget_and_claims_no_parents():
    def crawl(url):
        todo, seen = [url], {url}

        def work():
            while todo:
                reply = requests.get(todo.pop(0), timeout=10)
                for tag in BeautifulSoup(reply.text, "lxml").select("a"):
                    if (link := urljoin(reply.url, tag["href"])) not in seen:
                        seen.add(link)
                        todo.append(link)

        with ThreadPoolExecutor(1) as pool:
            pool.submit(work).result()

    run = cl.watch(crawl, cl.site("calendar"), max_pages=5)
    assert (run.stop, len(run.order)) == ("budget", 5)
    assert "No parents or depths are known" in run.message


def test_a_scraper_for_another_port_is_told_its_address():
    def crawl(url):
        for link in hrefs(url):
            if link.startswith("http://127.0.0.1:1/"):
                crawl(link)

    run = cl.watch(crawl, SITE)
    assert f"It was given {run.order[0]}" in run.message
