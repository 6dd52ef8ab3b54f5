import os
import signal

import pytest
from hypothesis import settings
from lab import QUIET, SharedServers, find_browser
from marionette import firefox  # noqa: F401 (a fixture)

import crawllab as cl

collect_ignore_glob = ["release/*/*"]  # a blank handout fails, and test_release.py grades them
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl+C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

# `make test` runs each lesson once: this one in JupyterLab, and the others under nbval.
LESSON_IN_JUPYTERLAB = "01-breadth-first"


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith("tests/lessons/test_in_jupyter.py"):
            is_slow = LESSON_IN_JUPYTERLAB not in item.name
        else:
            is_slow = item.nodeid.startswith(f"notebooks/{LESSON_IN_JUPYTERLAB}.ipynb")
        if is_slow:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def usual_words():
    """An example in the docs chooses the textbook's words, and they would stay for later tests."""
    yield
    cl.words("crawler")


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    with SharedServers(tmp_path_factory.getbasetemp()) as servers:
        yield servers


@pytest.fixture
def url_of(servers):
    """From a notebook under `tmp_path` to its URL. The kernels end with the test."""
    yield servers.url
    servers.end_kernels()


# Not for the session: Playwright keeps an event loop running, and other tests start their own.
@pytest.fixture(scope="module")
def browser():
    if not (path := find_browser()):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("browser tests need Chromium or Chrome on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser):
    """A 1280 by 720 tab."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    yield context.new_page()
    context.close()
