"""How many bytes, and how long, until a published site shows its first picture?

Run `make site` first. Chromium opens each page with an empty cache, on loopback, with no
compression. The peer of a lesson's page is a saved player, and the peer of a notebook is the same
JupyterLite printing 1.
"""

import tempfile
import time
from pathlib import Path

import lab
from playwright.sync_api import sync_playwright
from publishing import lite_driver as lite

import crawllab as cl

PICTURE = "document.querySelector('.crawllab-player .cl-node')"


def read(name):
    def steps(page, url):
        page.goto(url + name)
        lite.until(page, PICTURE)

    return steps


def run(source, shows):
    def steps(page, url):
        lite.open_notebook(page, url, "paste.ipynb")
        lite.type_into(page, 1, "")
        lite.type_into(page, 2, source)
        lite.run_all(page)
        lite.until(page, shows)

    return steps


def measure(browser, title, steps, folder=lite.SITE):
    with lite.served(folder) as (url, sent), browser.new_context() as context:
        began = time.monotonic()
        steps(context.new_page(), url)
        seconds = time.monotonic() - began
    print(f"{title}: {sum(path.stat().st_size for path in sent) / 1e6:.2f} MB, {seconds:.1f} s")


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=lab.find_browser(), args=lab.QUIET)
        cl.bfs("tree").save(Path(folder, "run.html"))
        measure(browser, "A saved player", read("run.html"), folder)
        measure(browser, "Lesson 1's page", read("01-breadth-first.html"))
        largest = max(lite.SITE.glob("[01]*.html"), key=lambda path: path.stat().st_size)
        measure(browser, f"The largest page, {largest.name}", read(largest.name))
        measure(browser, "JupyterLite alone", run("print(1)", "true"))
        measure(
            browser, "The first live picture", run("import crawllab\ncrawllab.bfs('tree')", PICTURE)
        )
