import pytest


@pytest.fixture(scope="module")
def window(browser):
    """A new window costs more than most of these tests, so a blank tab keeps one open."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.new_page()
        yield context


@pytest.fixture
def page(window):
    """A new 1280 by 720 tab. The player keeps nothing in the browser's storage."""
    with window.new_page() as page:
        yield page
    window.clear_cookies()


@pytest.fixture
def show(page, tmp_path):
    """Open something's saved HTML. It must raise no error and ask for no other file."""
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda r: r.url.endswith("run.html") or trouble.append(r.url))

    def show(shown, **options):
        shown.save(tmp_path / "run.html", **options)
        page.goto((tmp_path / "run.html").as_uri())
        return page.locator(".crawllab-player")

    yield show
    assert trouble == []
