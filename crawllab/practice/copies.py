"""Traps that show the same pages under ever new addresses. Each function adds one to a site."""

import re
from dataclasses import replace
from urllib.parse import urlencode

from crawllab.pages import Truth
from crawllab.practice.app import App, Link, Request, View, relinked


def tracking(app: App) -> None:
    """?utm_source= and ?via= mean nothing, but ?id= beside them chooses the product."""
    ids = [str(number) for number in app.rng.sample(range(100, 999), 14)]
    product = Truth("product", trap="tracking")
    products = {each: app.view(f"product {each}", truth=product) for each in ids}
    links = [Link(page.title, f"/product?id={product_id}") for product_id, page in products.items()]
    for page in products.values():
        page.items.extend(app.rng.sample(links, 3))

    def show(request: Request) -> View | None:
        page = products.get(request.query.get("id", ""))
        if page is None:
            return None
        return relinked(page, lambda href: f"{href}&via={app.token()}")

    app.handlers["/product"] = show
    offers = [link._replace(href=link.href + "&utm_source=offers") for link in links]
    app.add("/offers", "Offers", items=offers)
    app.feature("Offers", "/offers")


def sessions(app: App) -> None:
    """Every reply puts a new session id in the query of its links."""
    _threads(app, "/forum/", "session")
    app.decorate("/forum/", lambda view: _with_query(view, f"sid={app.token()}"))


def path_sessions(app: App) -> None:
    """Every reply puts a new session id in the path of its links."""
    _threads(app, "/club/", "session")

    def show(request: Request) -> View | None:
        page = app.pages.get(re.sub(r"/[\da-f]{12}/", "/", request.path))
        session_folder = f"/club/{app.token()}/"
        if page is None:
            return None
        return relinked(page, lambda href: href.replace("/club/", session_folder))

    app.handlers["/club/"] = show


def clock(app: App) -> None:
    """Copies under new addresses, and no two alike: each shows the time and a token."""
    _threads(app, "/board/")

    def stamped(view: View) -> View:
        view = replace(view, footer=f"{app.clock()} Request {app.token()}.")
        return _with_query(view, f"view={app.token()}")

    app.decorate("/board/", stamped)


def facets(app: App) -> None:
    """Filters and sort orders combine into hundreds of listings of the same 24 products."""
    choices = {
        "colour": ["red", "green", "blue"],
        "size": ["small", "medium", "large"],
        "stuff": ["wool", "clay", "tin"],
        "sort": ["name", "price"],
    }
    stock = []
    for link in app.articles("/goods/", 24, "product"):
        price = f"£{app.rng.randint(10, 99)}"
        traits = {name: app.rng.choice(values) for name, values in choices.items()}
        stock.append((link._replace(note=price), traits))
    everything = app.view("store", "Store", text=[], truth=Truth("list of products"))

    def show(request: Request) -> View:
        chosen = {name: request.query[name] for name in choices if name in request.query}
        filters = {name: value for name, value in chosen.items() if name != "sort"}
        items = [link for link, traits in stock if filters.items() <= traits.items()]
        if "sort" in chosen:
            items.sort(key=lambda link: link.note if chosen["sort"] == "price" else link.label)
        links = []
        for name, values in choices.items():
            for value in values:
                query = sorted({**chosen, name: value}.items())
                links.append(Link(value, "/store?" + urlencode(query)))
        listing = replace(everything, text=[f"Products: {len(items)}"], items=items, links=links)
        if filters:
            return replace(listing, real="", truth=Truth(lack="the store again, only filtered"))
        return listing

    app.handlers["/store"] = show
    app.feature("Store", "/store")


def checkboxes(app: App) -> None:
    """Filters that can be ticked several at a time give 4,096 lists of the same 30 products."""
    filters = {
        "colour": ["red", "green", "blue", "grey"],
        "size": ["tiny", "small", "medium", "large"],
        "stuff": ["wool", "clay", "tin", "oak"],
    }
    stock = {}
    for link in app.articles("/wares/", 30, "product"):
        priced = link._replace(note=f"£{app.rng.randint(10, 99)}")
        stock[priced] = {app.rng.choice(values) for values in filters.values()}
    everything = app.view("market", "Market", text=[], truth=Truth("list of products"))

    def show(request: Request) -> View:
        ticked = set(request.query.get("only", "").split(",")) - {""}
        wanted = [ticked.intersection(values) or set(values) for values in filters.values()]
        items = [link for link, traits in stock.items() if all(traits & each for each in wanted)]
        links = [
            Link(value, "/market?only=" + ",".join(sorted(ticked ^ {value})))
            for values in filters.values()
            for value in values
        ]
        listing = replace(everything, text=[f"Products: {len(items)}"], items=items, links=links)
        if ticked:
            return replace(listing, real="", truth=Truth(lack="the market again, only filtered"))
        return listing

    app.handlers["/market"] = show
    app.feature("Market", "/market")


def _with_query(view: View, query: str) -> View:
    return relinked(view, lambda href: f"{href}?{query}")


def _threads(app: App, folder: str, trap: str = "") -> None:
    """An index and 14 pages that link to one another."""
    threads = app.articles(folder, 14, "thread")
    for thread in threads:
        app.pages[thread.href] = replace(app.pages[thread.href], truth=Truth("thread", trap=trap))
        app.pages[thread.href].items.extend(app.rng.sample(threads, 3))
        app.pages[thread.href].links.append(Link("All threads", folder))
    title = folder.strip("/").title()
    app.add(folder, title, items=threads, truth=Truth("list of threads", trap=trap))
    app.feature(title, folder)
