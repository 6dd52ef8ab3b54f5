"""Traps that make up new pages for ever. Each function adds one to a site."""

import random
import re
from calendar import month_name
from dataclasses import replace
from itertools import accumulate

from crawllab.pages import Truth
from crawllab.practice.app import App, Link, Request, View, parse_number, redirect, slug
from crawllab.practice.prose import NOUNS, Prose

_DATE = re.compile(r"(?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])(?:/(?P<day>\d\d?))?")
_MONTH = Truth("month")
_EMPTY_MONTH = View(text=["No events."], truth=Truth("month", "no events"))
_EMPTY_DAY = View(text=["Nothing on."], truth=Truth("day", "no events"))


def cycle(app: App) -> None:
    """Six pages link round in a ring."""
    stops = app.articles("/tour/", 6)
    for stop, next_stop in zip(stops, stops[1:] + stops[:1], strict=True):
        app.pages[stop.href].links.append(Link("Next stop", next_stop.href))
    app.feature("The tour", stops[0].href)


def ring(app: App) -> None:
    """Six pages link round in a ring, which is endless without a visited set."""
    app.links_home = False  # or a crawler would keep going home, and never get round
    cycle(app)


def pagination(app: App, path: str = "/news", repeat: bool = False) -> None:
    """There is always a next page, though after the fourth they are empty."""
    title = path.removeprefix("/").title()
    listed = Truth("list of articles")
    pages = []
    for index in range(4):
        articles = app.articles(f"{path}/", 4)
        pages.append(app.view(f"{path} {index}", title, items=articles, text=[], truth=listed))
    empty = View(title, ["Nothing here yet."], truth=Truth(lack="a list with no articles"))
    past_the_end = pages[-1] if repeat else empty

    def listing(request: Request) -> View | None:
        if request.path != path:
            return app.pages.get(request.path)
        number = max(1, parse_number(request.query.get("page", ""), default=1))
        page = pages[number - 1] if number <= len(pages) else past_the_end
        return replace(page, links=[Link("Older", f"{path}?page={number + 1}")])

    app.handlers[path] = listing
    app.feature(title, f"{path}?page=1")


def last_page(app: App) -> None:
    """There is always a next page, and past the end it shows the last one again."""
    pagination(app, "/blog", repeat=True)


def redirects(app: App) -> None:
    """One link redirects in a circle, one redirects for ever, and one has simply moved."""
    moved, *others = app.articles("/stories/", 8)
    app.add("/stories/", "Stories", items=others)
    app.pages["/login"] = redirect("/account")
    app.pages["/account"] = redirect("/login")
    app.pages["/old-story"] = redirect(moved.href)
    app.connecting_pages += 1

    def next_hop(request: Request) -> View:
        hop = parse_number(request.path.removeprefix("/go/"), default=0)
        return redirect(f"/go/{hop + 1}")

    app.handlers["/go/"] = next_hop
    app.feature("Stories", "/stories/")
    app.feature("Old story", "/old-story")
    app.feature("Login", "/login")
    app.feature("Go", "/go/1")


def calendar(app: App, folder: str = "/calendar/", days: bool = False) -> None:
    """Every month links to the next and the one before. Up to 12 in a row are empty."""
    now = 2030 * 12 + app.rng.randrange(12)  # months are counted from the year 0
    gaps = app.rng.sample([app.rng.randint(1, 4), app.rng.randint(2, 6), 13], 3)
    busy = [now - app.rng.randint(2, 6), *accumulate(gaps, initial=now)]
    events = {}
    for month in busy:
        items = app.articles("/events/", 2, "event")
        events[month] = app.view(f"{folder}{month}", "Events", items=items, text=[], truth=_MONTH)
    app.connecting_pages += busy[-1] - busy[0] + 1 - len(busy)

    def address(month: int) -> str:
        return f"{folder}{month // 12}-{month % 12 + 1:02}"

    def show(request: Request) -> View | None:
        date = _DATE.fullmatch(request.path.removeprefix(folder))
        if not date:
            return None
        title = f"{month_name[int(date['month'])]} {date['year']}"
        if date["day"]:
            back = Link("Month", f"../{date['year']}-{date['month']}")
            return replace(_EMPTY_DAY, title=f"{date['day']} {title}", links=[back])
        month = int(date["year"]) * 12 + int(date["month"]) - 1
        links = [Link("Earlier", address(month - 1)), Link("Later", address(month + 1))]
        if days:
            links += [Link(str(day), f"{address(month)}/{day}") for day in range(1, 29)]
        return replace(events.get(month, _EMPTY_MONTH), title=title, links=links)

    app.handlers[folder] = show
    app.feature("Calendar", address(now))


def calendar_days(app: App) -> None:
    """An endless calendar whose months each link to 28 empty days."""
    calendar(app, "/diary/", days=True)


def growing_paths(app: App) -> None:
    """Relative links, and a server that looks only at the last folder: /help/faq/help/faq/…"""
    topics = ["help", "faq", "contact"]
    pages = {
        topic: app.view(topic, topic.title(), items=app.articles("/answers/", 4))
        for topic in topics
    }
    for topic, page in pages.items():
        page.links.extend(Link(other.title(), f"{other}/") for other in topics if other != topic)
    app.handlers["/help/"] = lambda request: pages.get(request.path.rstrip("/").rpartition("/")[2])
    app.feature("Help", "/help/")


def soft_404(app: App) -> None:
    """A missing page answers 200 OK, and suggests more pages that are missing."""

    def find(request: Request) -> View:
        if request.path in app.pages:
            return app.pages[request.path]
        rng = random.Random(request.path)
        guesses = [f"/wiki/{rng.choice(NOUNS)}-{rng.randrange(10_000)}" for _ in range(3)]
        text = [f"Sorry, we could not find {request.path}."]
        links = [Link("Try this instead", guess) for guess in guesses]
        return View(
            "Oops",
            text,
            links=links,
            truth=Truth(lack="an error page that says 200 OK", trap="soft 404"),
        )

    gone = [Link(thing.title(), f"/wiki/{thing}") for thing in app.rng.sample(NOUNS, 2)]
    app.add("/wiki/", "Wiki", items=app.rng.sample(app.articles("/wiki/", 14) + gone, 16))
    app.handlers["/wiki/"] = find
    app.feature("Wiki", "/wiki/")


def tarpit(app: App) -> None:
    """A maze of generated text. No crawler can tell that it is worthless, only limit its share."""

    def maze(request: Request) -> View:
        prose = Prose(random.Random(request.path))
        links = [
            Link(title, f"/maze/{slug(title)}-{prose.rng.randrange(999)}")
            for title in prose.titles[:4]
        ]
        return View(
            prose.title(), prose.paragraphs(), links, truth=Truth(lack="random text", trap="tarpit")
        )

    app.handlers["/maze/"] = maze
    app.feature("Library", "/maze/start")
    next_part: list[Link] = []
    for part in range(4, 0, -1):
        app.add(f"/guide/{part}", items=app.articles("/notes/", 4), links=next_part)
        next_part = [Link("Read on", f"/guide/{part}")]
    app.feature("Guide", "/guide/1")


def sidebar(app: App) -> None:
    """An endless calendar with a clock and a random sidebar, so that no two replies are equal."""
    calendar(app, "/agenda/")
    app.decorate(
        "/agenda/", lambda view: replace(view, aside=app.prose.paragraphs(), footer=app.clock())
    )
