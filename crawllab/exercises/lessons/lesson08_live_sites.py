"""Finding a page's links, and a polite crawler of a shop."""

import io
from collections.abc import Iterator
from typing import Any

from requests import Response

from crawllab.exercises.lessons.sites import (
    CRAWLING_CODE,
    NO_DELAY,
    NO_ROBOTS,
    URL_WIDTH,
    site_seed,
)
from crawllab.exercises.mistakes import DEDUP_TOO_EARLY, Mistake
from crawllab.exercises.properties import as_list
from crawllab.exercises.trial import (
    Case,
    CheckFailed,
    Exercise,
    Trial,
    brief,
    missing_return,
    outcome,
    returned,
)
from crawllab.practice.app import App, Link
from crawllab.practice.catalogue import build
from crawllab.practice.manners import chosen_requests
from crawllab.practice.server import Server
from crawllab.view import label
from crawllab.watching import LimitedCall
from crawllab.watching.scrapers import record_scraper

OLD_BASE = Mistake(
    "Links resolved against the URL from before a redirect",
    "A relative link starts from where the page really is. The response knows where that is.",
)
SAME_SKU = Mistake("Dedup by URL, not by SKU", "One product may have two addresses.")

_SITE = "http://shop.test"
_PAGE = f"{_SITE}/a/"
_MAX_REQUESTS = 60
# A set will not keep this order by chance.
_MANY_PATHS = ["/k", "/c", "/x", "/a", "/t", "/f", "/m", "/b", "/q"]

Product = tuple[str, str]  # a SKU and a price


def _page_links(trial: Trial) -> None:
    def links_of(final_url: str, markup: str) -> Any:
        return trial.answer(_PAGE, lambda *args, **options: _response(final_url, markup))

    def case(markup: str, links: list[str], final_url: str = _PAGE) -> Case:
        want = [_SITE + link if link.startswith("/") else link for link in links]
        from_old_base = [url.replace(final_url, _PAGE) for url in want]
        page = _PAGE if final_url == _PAGE else f"{_PAGE}, which redirects to {final_url}"
        shown = f"For {markup} on {page}, {trial.name}"
        return Case((final_url, markup), want, {OLD_BASE: from_old_base}, shown)

    n = trial.rng.randrange(1000)
    plain = [
        case(_anchors("/b"), ["/b"]),
        case(_anchors(f"c{n}", "../b"), [f"/a/c{n}", "/b"]),
        case(_anchors("c"), ["/new/c"], final_url=f"{_SITE}/new/"),
    ]
    trial.compare(plain, links_of, tidy=list)
    listed_twice = {DEDUP_TOO_EARLY: [f"{_SITE}/b", f"{_SITE}/b"]}
    other_site = "https://far.test/"
    untidy = [
        case(_anchors("/b#top"), ["/b"]),
        case(_anchors("/z", "/b", "/z"), ["/z", "/b"]),
        case(_anchors(*_MANY_PATHS), _MANY_PATHS),
        case(_anchors("#top") + '<link href="/style.css">', ["/a/"]),
        case(_anchors("/b", "/b#top"), ["/b"])._replace(wrong=listed_twice),
        case(_anchors("/b") + '<a name="top">no address</a>', ["/b"]),
        case(_anchors("mailto:a@shop.test", "javascript:go()", other_site), [other_site]),
        case(_anchors(f"?id={n}&amp;page=2"), [f"/a/?id={n}&page=2"]),
    ]
    trial.compare(untidy, links_of, tidy=list)


def _anchors(*hrefs: str) -> str:
    return "".join(f'<a href="{href}">link</a>' for href in hrefs)


def _response(url: str, markup: str) -> Response:
    response = Response()
    response.status_code = 200
    response.url = url
    response.encoding = "utf-8"
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    response.raw = io.BytesIO(markup.encode())
    return response


def _product_crawler(trial: Trial) -> str:
    shop = build("shop", site_seed(trial))
    kitchen_paths = [item.href for item in shop.pages["/kitchen/"].items]
    forbidden_paths = ["/basket", trial.rng.choice(kitchen_paths[2:])]
    # The shop's own broken link comes last in a breadth-first crawl.
    shop.pages["/kitchen/"].items.insert(1, Link("Tin pan", "/products/tin-pan"))
    rules = "".join(f"Disallow: {path}\n" for path in forbidden_paths)
    shop.files["/robots.txt"] = f"User-agent: *\n{rules}"
    waits: set[int] = set()  # how many requests had been made at each wait

    def crawl(url: str) -> Any:
        return trial.answer(url, lambda: waits.add(len(server.log)))

    with Server("shop", shop, 0) as server:
        recording = record_scraper(crawl, trial.name, server, server.url, _MAX_REQUESTS)
    trial.require_real_attempt(recording.call)
    manners = server.manners()
    want = _products(shop, forbidden_paths)
    for sentence, mistake in _problems(recording.call, server, waits, want):
        picture = trial.counterexample(recording.trace, sentence, mistake)
        message = f"{trial.name} goes wrong on the shop. {sentence}"
        raise CheckFailed(message, mistake, picture, note=str(manners))
    return f"{manners} The check's wait() does not sleep."


def _products(shop: App, forbidden_paths: list[str]) -> list[Product]:
    """The products that are linked to, and that a crawler may fetch."""
    linked = {item.href for page in shop.pages.values() for item in page.items}
    products = set()
    for path, page in shop.pages.items():
        if page.facts and path in linked and path not in forbidden_paths:
            products.add((page.facts["SKU"], page.facts["Price"]))
    return sorted(products)


def _problems(
    call: LimitedCall, server: Server, waits: set[int], want: list[Product]
) -> Iterator[tuple[str, Mistake | None]]:
    """What is wrong, the most basic first. Each test takes it that those before it have passed."""
    manners = server.manners()
    if not returned(call):
        yield f"It {outcome(call)}.", None
    if call.value is None:
        yield "It returns None, not a list.", missing_return(call)
    if as_list(call.value) is None and not isinstance(call.value, set):
        yield f"It returns {brief(call.value)}, not a list.", None
    for path in manners.forbidden:
        yield f"It asks for {path}, which robots.txt forbids.", NO_ROBOTS
    for number in chosen_requests(server.log):
        if number > 0 and number not in waits:
            path = label(server.log[number].url, URL_WIDTH)
            yield f"It asks for /{path} without calling wait() first.", NO_DELAY
    products = [tuple(item) if isinstance(item, list) else item for item in call.value]
    for product in products:
        if product not in want:
            yield f"It returns {brief(product)}, which is no (SKU, price) there.", None
    for product in want:
        if product not in products:
            yield f"It misses the product {brief(product)}.", None
    if len(products) > len(want):
        yield "It returns some products twice.", SAME_SKU
    for path in manners.repeated:
        yield f"It fetches {path} twice.", None


EXERCISES = [
    Exercise("page_links", "url, get", _page_links, forbids=CRAWLING_CODE),
    Exercise("product_crawler", "url, wait", _product_crawler, forbids=CRAWLING_CODE),
]
