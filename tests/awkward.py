"""Awkward sites in bare HTML that share no code, template or wording with the practice sites.

Each is a function of (path, query, rng) that gives (html, name of the real page or None), or
None for a 404. `rng` is new for every reply. `real` and `ideal` are counted from the design.
"""

import calendar
import datetime
import itertools
import random
import re
from urllib.parse import parse_qsl, urlencode

from crawllab.practice.adapter import WSGIAdapter
from crawllab.web import Site

SITES = {}
ticks = itertools.count()


def site(real, ideal=None):
    def register(function):
        SITES[function.__name__] = function, real, ideal or real
        return function

    return register


def open_site(name, furniture=lambda rng: ""):
    """The site, and a dict from each requested URL to the real page that it showed."""
    shown, rng = {}, random.Random(name)

    def app(environ, respond):
        query = dict(parse_qsl(environ["QUERY_STRING"]))
        html, real = SITES[name][0](environ["PATH_INFO"], query, rng) or ("", None)
        shown[environ["crawllab.url"]] = real
        if html.startswith("go "):
            respond("302 Found", [("Location", html[3:])])
        else:
            respond("200 OK" if html else "404 No", [("Content-Type", "text/html; charset=utf-8")])
        return [(html + furniture(rng)).encode()]

    return Site("http://awkward.test/", delay=0, adapter=WSGIAdapter(app)), shown


def site_from(reply):
    """A site whose HTML is `reply(path and query)`. An empty reply is a 404."""

    def app(environ, respond):
        html = reply(environ["crawllab.url"].removeprefix("http://awkward.test"))
        respond("200 OK" if html else "404 No", [("Content-Type", "text/html; charset=utf-8")])
        return [html.encode()]

    return Site("http://awkward.test/", delay=0, adapter=WSGIAdapter(app))


def words(seed, count=12):
    rng = random.Random(str(seed))
    return " ".join("".join(rng.choices("bcdfghklmnprstvaeiou", k=6)) for _ in range(count))


FURNITURE = {
    "plain": lambda rng: "",
    "clock": lambda rng: f"<p>Generated {datetime.timedelta(seconds=next(ticks))}</p>",
    "bare token": lambda rng: f"<small>{rng.getrandbits(64):x}</small>",
    "quotes": lambda rng: f"<div><p>{words(rng.random())}</p><p>{words(rng.random())}</p></div>",
    "varying aside": lambda rng: (
        "<aside>"
        + "".join(f"<p>{words(rng.random())}</p>" for _ in range(rng.randint(1, 4)))
        + "</aside>"
    ),
}


def a(href, label=None):
    return f'<a href="{href}">{label or words(href, 2)}</a> '


def page(title, *body):
    return f"<title>{title}</title>{a('/', 'Home')}<h1>{title}</h1>" + "".join(body)


def article(path, *links):
    return page(words(path, 2), f"<p>{words(('text', path))}</p>", *links), path


def last_number(path):
    return int(re.findall(r"\d+", path)[-1])


def months(busy, link, month_of, extra=lambda month: ""):
    def serve(path, query, rng):
        if path == "/":
            return article(path, a(link(24300)))
        if path.startswith("/event"):
            return article(path)
        if (month := month_of(path, query)) is None:
            return None
        title = f"{calendar.month_name[month % 12 + 1]} {month // 12}"
        body = a(f"/event/{month}") if month in busy else "<p>Nothing planned</p>"
        steps = a(link(month - 1), "&laquo;") + a(link(month + 1), "&raquo;")
        return page(title, body, steps, extra(month)), None

    return serve


BUSY = {24287, 24302, 24315, 24328}


def by_query(path, query):
    return int(query["year"]) * 12 + int(query["month"]) - 1 if "year" in query else None


def query_link(month):
    return f"/cal?month={month % 12 + 1}&year={month // 12}"


@site(5, 47)
def calendar_with_a_grid(path, query, rng):
    def grid(month):
        return calendar.HTMLCalendar().formatmonth(month // 12, month % 12 + 1)

    return months(BUSY, query_link, by_query, grid)(path, query, rng)


@site(5, 47)
def calendar_by_offset(path, query, rng):
    def month_of(path, query):
        return 24300 + int(query["m"]) if "m" in query else None

    return months(BUSY, lambda month: f"/cal?m={month - 24300}", month_of)(path, query, rng)


@site(5, 47)
def calendar_by_name(path, query, rng):
    names = [name.lower() for name in calendar.month_name[1:]]

    def month_of(path, query):
        if path.startswith("/cal/"):
            return last_number(path) * 12 + names.index(path.split("/")[3])
        return None

    return months(BUSY, lambda m: f"/cal/{m // 12}/{names[m % 12]}/", month_of)(path, query, rng)


@site(5, 47)
def calendar_with_years_and_days(path, query, rng):
    if "day" in query:
        return page(
            f"Day {query['day']}", "<p>Free all day</p>", a(query_link(by_query(path, query)), "up")
        ), None

    def more(month):
        days = "".join(a(f"{query_link(month)}&day={day}", day) for day in range(1, 29))
        return (
            days + a(query_link(month - 12), "last year") + a(query_link(month + 12), "next year")
        )

    return months(BUSY, query_link, by_query, more)(path, query, rng)


@site(5, 47)
def calendar_in_french_with_days(path, query, rng):
    def heading(month):
        names = "janvier février mars avril mai juin juillet août septembre octobre novembre"
        return f"{[*names.split(), 'décembre'][month % 12]} {month // 12}"

    if (month := by_query(path, query)) is None:
        return months(BUSY, query_link, by_query)(path, query, rng)
    if day := query.get("day"):
        name = ["lundi", "mardi", "mercredi", "jeudi", "vendredi"][(int(day) + month) % 5]
        return page(f"{name} {day} {heading(month)}", "<p>Rien ce jour</p>"), None
    days = "".join(a(f"{query_link(month)}&day={day}", day) for day in range(1, 29))
    body = a(f"/event/{month}") if month in BUSY else "<p>Rien de prévu</p>"
    steps = a(query_link(month - 1), "avant") + a(query_link(month + 1), "après")
    return page(heading(month), body, steps, days), None


@site(5, 47)
def calendar_in_japanese_era_years(path, query, rng):
    def month_of(path, query):
        if not path.startswith("/cal/"):
            return None
        year, month = divmod(last_number(path), 100)
        return year * 12 + month - 1

    serve = months(BUSY, lambda m: f"/cal/{m // 12}{m % 12 + 1:02}.html", month_of)
    html, real = serve(path, query, rng) or ("", None)
    if path.startswith("/cal/"):
        year, month = divmod(last_number(path), 100)
        html = re.sub(rf"\w+ {year}", f"令和{year - 2018}年{month}月", html)
    return html, real


@site(41, 161)
def every_page_is_three_redirects_away(path, query, rng):
    if path == "/":
        return article(path, *(a(f"/go/{n}/0") for n in range(40)))
    if not path.startswith("/go/"):
        return None
    hop = last_number(path)
    return article(path) if hop == 3 else (f"go {path[:-1]}{hop + 1}", None)


@site(5, 47)
def events_on_day_pages(path, query, rng):
    if path == "/":
        return article(path, a("/c/24300"))
    if not (at := re.fullmatch(r"/c/(\d+)(?:/(\d+))?", path)):
        return None
    month = int(at[1])
    if at[2]:
        return article(path) if month in BUSY and at[2] == "20" else (page("Day", "<p>-</p>"), None)
    labels = {20: "20 " + words(month, 2)} if month in BUSY else {}
    days = "".join(a(f"/c/{month}/{day}", labels.get(day, day)) for day in range(1, 29))
    return page("Month", days, a(f"/c/{month - 1}", "prev"), a(f"/c/{month + 1}", "next")), None


@site(5, 47)
def events_on_unlabelled_day_pages(path, query, rng):
    """The month says that something is on, but not on which day."""
    html, real = events_on_day_pages(path, query, rng) or ("", None)
    return re.sub(r">20 ([a-z ]+)</a>", r">20</a> \1", html), real


@site(7, 47)
def busy_months_link_to_empty_days(path, query, rng):
    if path == "/":
        return article(path, a("/c/24300"))
    if not (at := re.fullmatch(r"/c/(\d+)(/\d+)?", path)):
        return None
    month = int(at[1])
    if at[2]:
        return page("Day", "<p>Nothing today</p>"), None
    busy = month in BUSY | {24305, 24320}
    days = "".join(a(f"/c/{month}/{day}", day) for day in range(1, 29))
    text = f"<p>{words(month) if busy else 'A quiet month'}</p>"
    steps = a(f"/c/{month - 1}", "prev") + a(f"/c/{month + 1}", "next")
    return page("Month", text, days, steps), path if busy else None


@site(25, 29)
def offsets_with_a_window(path, query, rng):
    if path != "/list":
        return article(path, a("/list?start=0") * (path == "/")) if path != "/robots.txt" else None
    start = int(query["start"])
    rows = "".join(a(f"/post/{words(n, 1)}") for n in range(start, min(start + 6, 24)))
    here = start // 6 + 1
    window = [
        a(f"/list?start={6 * n - 6}", n) if n != here else f"<span>{n}</span>"
        for n in range(max(1, here - 2), here + 3)
    ]
    return page("Posts", f"<p>Showing {start + 1}–{start + 6}</p>", rows, *window), None


@site(37, 46)
def categories_that_repeat_their_last_page(path, query, rng):
    """Five categories have one page, so ?page= seems not to matter. The sixth has four."""
    if path == "/":
        return article(path, *(a(f"/cat/{name}") for name in "abcdef"))
    if not path.startswith("/cat/"):
        return article(path) if path.startswith("/item") else None
    n = int(query.get("page", 1))
    shown = min(n, 4 if path.endswith("f") else 1)
    rows = "".join(a(f"/item/{words((path, shown, i), 1)}") for i in range(4))
    return page(
        words(path, 1), rows, a(path + "?page=1", "first"), a(f"{path}?page={n + 1}", "next")
    ), None


@site(41, 43)
def facets_with_pages_and_counts(path, query, rng):
    if path != "/s":
        return article(path, a("/s") * (path == "/")) if path != "/robots.txt" else None
    filters = {name: value for name, value in query.items() if name not in ("page", "sort")}

    def stock(wanted):
        return [
            n
            for n in range(40)
            if all(random.Random(f"{n}{k}").choice("xyz") == v for k, v in wanted.items())
        ]

    found, n = stock(filters), int(query.get("page", 1))
    found = found[::-1] if query.get("sort") == "down" else found
    rows = "".join(
        f"<li>{a(f'/p/{i}', f'Product {i}')} ${10 + i}</li>" for i in found[20 * n - 20 : 20 * n]
    )
    menu = "".join(
        a("/s?" + urlencode(filters | {k: v}), f"{k} {v}") + f"({len(stock(filters | {k: v}))})"
        for k in ("brand", "tint", "fit", "cut")
        for v in "xyz"
    )
    menu += "".join(a("/s?" + urlencode(filters | {"sort": way}), way) for way in ("up", "down"))
    more = a("/s?" + urlencode(query | {"page": n + 1}), "more") * (len(found) > 20 * n)
    return page("Search", f"<p>{len(found)} matches</p>", rows, menu, more), None


def web(path, link):
    """Twenty pages with a menu."""
    n = 0 if path == "/" else last_number(path)
    targets = dict.fromkeys([1, 2, 3, (2 * n) % 20, (2 * n + 1) % 20, (n + 7) % 20])
    return article(f"/doc/{n}", *(a(link(f"/doc/{m}"), words(m, 2)) for m in targets))


@site(20)
def counted_sessions(path, query, rng):
    session = next(ticks)
    return web(path, lambda href: f"{href}?s={session}") if path != "/robots.txt" else None


@site(20)
def java_sessions(path, query, rng):
    session = f"{rng.getrandbits(96):X}"
    return (
        web(path.partition(";")[0], lambda href: f"{href};jsessionid={session}")
        if path != "/robots.txt"
        else None
    )


@site(20)
def sessions_as_first_folder(path, query, rng):
    session = "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=8))
    return web(path, lambda href: f"/{session}{href}") if path != "/robots.txt" else None


@site(20)
def tracking_that_grows(path, query, rng):
    trail = query.get("from", "") + path.replace("/", "-")
    return web(path, lambda href: f"{href}?from={trail}&c=web") if path != "/robots.txt" else None


@site(20, 40)
def sessions_by_redirect(path, query, rng):
    if path == "/robots.txt":
        return None
    return web(path, str) if "k" in query else (f"go {path}?k={rng.getrandbits(40):x}", None)


@site(7)
def every_link_is_relative(path, query, rng):
    names = ["news", "team", "jobs", "shop", "help", "legal"]
    name = path.rstrip("/").rpartition("/")[2]
    return (
        article(name or "/", *(a(f"{each}/") for each in names)) if name in ["", *names] else None
    )


@site(11)
def soft_404_with_random_words(path, query, rng):
    if path == "/" or path.startswith("/real/"):
        return article(path, *(a(f"/real/{n}") for n in range(10)), a("/gone"))
    guesses = (a("/" + words((path, n), 2).replace(" ", "/")) for n in range(4))
    return page("Lost", f"<p>No page at {path} today</p>", *guesses), None


@site(31)
def soft_404_among_real_pages(path, query, rng):
    if path == "/":
        return article(path, a(f"/wiki/{words(0, 1)}"))
    if (n := next((n for n in range(30) if path == f"/wiki/{words(n, 1)}"), None)) is not None:
        return article(path, a(f"/wiki/{words((n + 1) % 30, 1)}"), a("/wiki/gone") * (n == 1))
    return page(
        "Lost", "<p>Try these</p>", a(path + "-old", "older"), a(path + "-new", "newer")
    ), None


@site(201)
def one_number_a_day(path, query, rng):
    if path == "/":
        return article(path, a("/day/1"))
    if not path.startswith("/day/"):
        return None
    n = last_number(path)
    return page(
        f"Day {n}", f"<p>It was {n * 7 % 30} degrees</p>", a(f"/day/{n + 1}", "next") * (n < 200)
    ), path


@site(121)
def parts_list(path, query, rng):
    if path == "/":
        return article(path, a("/part?n=0"))
    if path != "/part":
        return None
    n = int(query["n"])
    cells = "".join(f"<td>{value}</td>" for value in (n % 5 + 3, n // 5 % 5 + 10, n // 25 + 2))
    return page(
        "Bolt", f"<table><tr>{cells}</tr></table>", a(f"/part?n={n + 1}", "next") * (n < 119)
    ), f"part {n}"


@site(121, 181)
def listing_whose_first_half_is_known(path, query, rng):
    if path == "/":
        return article(path, a("/all/1"), *(a(f"/x/{n}") for n in range(60)))
    if path.startswith("/all/"):
        n = last_number(path)
        return page(
            "All",
            a(f"/x/{2 * n - 2}", "read"),
            a(f"/x/{2 * n - 1}", "read"),
            a(f"/all/{n + 1}", "next") * (n < 60),
        ), None
    return article(path) if path.startswith("/x/") else None


@site(73, 184)
def archive_of_bare_indexes(path, query, rng):
    depth = path.count("/") - 1
    if not path.endswith("/"):
        return article(path) if path.endswith("html") else None
    below = [f"{n}/" for n in range(1, [4, 13, 3, 0][depth])] or ["entry.html"]
    return page(
        "Archive", *(a(each, each.strip("/").replace(".html", "")) for each in below)
    ), "/" if depth == 0 else None


@site(61)
def framesets(path, query, rng):
    if path == "/":
        return article(path, *(a(f"/{words(n, 1)}/") for n in range(30)))
    if path.endswith("/"):
        return '<title>Manual</title><frameset><frame src="main.html"></frameset>', path
    return article(path) if path.endswith("html") else None


@site(31)
def removed_listings(path, query, rng):
    """Every other ?id= shows one of three notices."""
    if path == "/":
        return article(path, *(a(f"/ad?id={n}") for n in range(60)))
    if path != "/ad":
        return None
    n = int(query["id"])
    if n < 12 or n % 2 and n < 48:
        return page("Gone", f"<p>This one was {['sold', 'removed', 'hidden'][n % 3]}</p>"), None
    return article(f"ad {n}")


@site(17)
def a_default_language(path, query, rng):
    if path == "/":
        return article(
            path, *(a(f"/t/{n}{q}") for q in ("", "?lang=en", "?lang=fr") for n in range(8))
        )
    return article(path + query.get("lang", "en")) if path.startswith("/t/") else None


@site(21)
def one_name_two_meanings(path, query, rng):
    """?ref= is tracking on articles, and chooses the content of /part."""
    if path == "/":
        tracked = (a(f"/a/{n}?ref={words((n, i), 1)}") for n in range(10) for i in range(3))
        return article(path, *tracked)
    if path == "/part":
        return article("part " + query["ref"])
    parts = (a(f"/part?ref={words(n, 1)}") for n in range(10) if path == "/a/9")
    return article(path, *parts) if path.startswith("/a/") else None
