"""Sites of a few lines, for testing one rule each. A site's own log says what was requested."""

from awkward import a, page, words

import crawllab as cl
from crawllab.practice.adapter import WSGIAdapter
from crawllab.web import Site

HOME = "http://rules.test"
NOINDEX = '<meta name="robots" content="noindex">'
NAMES = [words(n, 1) for n in range(200)]


def crawl(reply, budget=1000, **options):
    """Crawl a site given as a dict or a function. Gives the kept paths, the log and the run."""
    log = []

    def app(environ, respond):
        path = environ["crawllab.url"].removeprefix(HOME)
        body = (reply.get if isinstance(reply, dict) else reply)(path) or ""
        log.append(path)
        kind = "text/html" if body.startswith("<") else "text/plain"
        respond("200 OK" if body else "404 No", [("Content-Type", kind)])
        return [body.encode()]

    run = cl.crawl(Site(HOME + "/", delay=0, adapter=WSGIAdapter(app)), budget, **options)
    return {url.removeprefix(HOME) for url in run.kept}, log, run


def text(seed, *links, length=30):
    return page(words(seed, 2), f"<p>{words(('text', seed), length)}</p>", *links)


def canonical(path):
    return f'<link rel="canonical" href="{path}">'


def wiki(count, tools):
    """A home page and its articles. `tools(n, name)` gives an article's (label, path, reply)s."""
    articles = {f"/wiki/{name}" for name in NAMES[:count]}
    pages = {"/": text("home", *(a(f"/wiki/{name}", name) for name in NAMES[:count]))}
    for n, name in enumerate(NAMES[:count]):
        pages[f"/wiki/{name}"] = text(name, *(a(path, label) for label, path, _ in tools(n, name)))
        pages |= {path: reply for _, path, reply in tools(n, name)}
    return pages, articles


def count(log, part):
    return sum(part in path for path in log)
