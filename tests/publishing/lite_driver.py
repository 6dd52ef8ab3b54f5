"""A published site on loopback, under a sub-path, and a notebook in its JupyterLite.

`page` is anything with `goto` and `evaluate`, so Chromium and Firefox take the same steps.
"""

import json
import threading
import time
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lab import PANEL

SITE = Path(__file__).parents[2] / "build" / "site"  # `make site` writes it
SUB_PATH = "/cs101/course/"


@contextmanager
def served(folder=SITE):
    """Gives the site's URL, and a list that grows with each file that is sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            self.directory = str(folder)
            return super().translate_path(
                path.removeprefix(SUB_PATH) if SUB_PATH in path else "/no"
            )

        def log_request(self, code, *_):
            if code == 200:
                sent.append(Path(self.translate_path(self.path)))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a reload drops connections
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}", sent
        server.shutdown()


def until(page, condition, seconds=240):
    end = time.monotonic() + seconds
    while not page.evaluate(f"Boolean({condition})"):
        assert time.monotonic() < end, condition
        time.sleep(0.1)


def wait_for_notebook(page):
    until(page, f"{PANEL}?.context?.isReady && {PANEL}.sessionContext.session?.kernel")


def open_notebook(page, url, name):
    page.goto(f"{url}live/notebooks/index.html?path={name}")
    wait_for_notebook(page)


def run_all(page):
    page.evaluate("""window.done = false;
        void jupyterapp.commands.execute("notebook:run-all-cells")
            .finally(() => window.done = true)""")
    until(page, "window.done")


def cells(page):
    return json.loads(page.evaluate(f"JSON.stringify({PANEL}.model.toJSON().cells)"))


def errors(page):
    outputs = [output for cell in cells(page) for output in cell.get("outputs", [])]
    return [f"{each['ename']}: {each['evalue']}" for each in outputs if "ename" in each]


def type_into(page, index, source):
    page.evaluate(f"{PANEL}.model.cells.get({index}).sharedModel.setSource({json.dumps(source)})")
