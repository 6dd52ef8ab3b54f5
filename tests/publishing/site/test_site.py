"""The site that `make site` published, in real browsers, with no request to any other host."""

import csv
import re
import zipfile
from types import SimpleNamespace

import lab
import nbformat
import pytest
from playwright.sync_api import expect
from publishing import lite_driver as lite
from publishing.lite_driver import SITE
from typer.testing import CliRunner

from crawllab.cli import app
from crawllab.files import COURSE

LESSONS = sorted(path.stem for path in COURSE.glob("[01]*.ipynb"))
TAKEN = [name for name in LESSONS if name[:2] in ("01", "02", "05", "06", "11")]


@pytest.fixture(scope="module")
def url():
    with lite.served() as (url, _):
        yield url


@pytest.fixture
def page(page):
    outside = []
    page.context.route(
        re.compile(r"^https?://(?!127\.0\.0\.1)"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield page
    assert outside == []


@pytest.fixture
def fox(firefox):
    return SimpleNamespace(
        goto=lambda url: firefox("Navigate", url=url),
        evaluate=lambda code: firefox(
            "ExecuteScript", script="return window.eval(arguments[0])", args=[code]
        ),
    )


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_page_works_from_a_disk_on_a_phone(page, lesson):
    path = SITE / f"{lesson}.html"
    assert path.stat().st_size < 1_850_000  # the shared script and styles add 110 kB
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(path.as_uri())
    assert page.locator(".crawllab-player").count() == page.locator(".crawllab-host").count()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    for link in page.locator("a[href$='.html']:not([href^='http'])").all():
        assert (SITE / link.get_attribute("href")).exists()
    assert trouble == []


def test_a_reader_predicts_steps_and_goes_on_to_run(page, url):
    page.goto(url)
    expect(page.locator(".crawllab-player")).not_to_have_attribute("data-step", "0")
    page.get_by_role("link", name="1. Breadth-first").click()
    player = page.locator(".crawllab-player:visible:not(:has(.cl-alone, .cl-score))").first
    player.locator('[data-action="forward"]').click()
    expect(player).to_have_attribute("data-step", "1")
    answer = page.locator("details", has_text="Answer 1.1")
    expect(answer.locator("p").first).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("p").first).to_be_visible()
    page.get_by_role("navigation").get_by_role("link", name="Run it").click()
    lite.wait_for_notebook(page)


def test_pasted_code_is_watched_and_loads_only_what_it_uses(page):
    with lite.served() as (url, sent):
        page.goto(url)
        page.get_by_role("link", name="Paste your own").click()
        lite.wait_for_notebook(page)
        lite.run_all(page)
    assert lite.errors(page) == []
    expect(page.locator(".crawllab-player .cl-node")).to_have_count(5)
    assert not [path for path in sent if re.match("chardet|anywidget|beautifulsoup", path.name)]


def take(page, url, lesson):
    lite.open_notebook(page, url, f"{lesson}.ipynb")
    lite.run_all(page)
    cells = [cell for cell in lite.cells(page) if cell["cell_type"] == "code"]
    assert lite.errors(page) == []
    assert all(cell["execution_count"] for cell in cells)
    assert "crawllab-host" in str(cells)


@pytest.mark.parametrize("lesson", TAKEN)
def test_a_lesson_runs_in_chromium(page, url, lesson):
    take(page, url, lesson)


@pytest.mark.parametrize("lesson", TAKEN)
def test_a_lesson_runs_in_firefox(fox, url, lesson):
    take(fox, url, lesson)


def test_the_panel_answers_and_a_live_crawl_says_why_it_cannot(page, url):
    lite.open_notebook(page, url, "paste.ipynb")
    lite.type_into(page, 1, "import crawllab as cl\nprint(cl.crawl('https://example.org').message)")
    lite.type_into(page, 2, "cl.explore('tree')")
    lite.run_all(page)
    assert "on your own computer" in str(lite.cells(page)[1]["outputs"])
    page.locator(".cl-panel select").first.select_option(label="ring")
    expect(page.locator(".cl-panel .cl-head")).to_contain_text("on ring", timeout=60_000)


def solve(page, url, name):
    """Type the master's answers, with its markers left out."""
    master = nbformat.read(COURSE / "solutions" / name, 4)
    answers = {cell.id: cell.source for cell in master.cells if "BEGIN SOLUTION" in cell.source}
    lite.open_notebook(page, url, f"exercises/{name}")
    for index, cell in enumerate(lite.cells(page)):
        if cell["id"] in answers:
            lite.type_into(
                page, index, re.sub(r".*(BEGIN|END) SOLUTION.*\n?", "", answers[cell["id"]])
            )
    lite.run_all(page)
    assert lite.errors(page) == []


def test_a_worksheet_is_solved_in_firefox(fox, url):
    solve(fox, url, "01-breadth-first.ipynb")


def test_a_crawler_with_requests_is_checked_with_no_socket(page, url):
    solve(page, url, "06-traps.ipynb")


def test_work_survives_an_endless_loop_and_a_reload_and_earns_its_marks(page, url, tmp_path):
    name = "01-breadth-first.ipynb"
    solve(page, url, name)
    typed = [cell["source"] for cell in lite.cells(page)]
    kernel = f"{lab.PANEL}.sessionContext.session.kernel"
    page.evaluate(f"void {kernel}.requestExecute({{code: 'while True: pass'}})")
    typed[0] += "\n\nTyped during the loop."
    lite.type_into(page, 0, typed[0])
    lite.until(page, f"!{lab.PANEL}.context.model.dirty")  # nobody pressed Save
    page.reload()
    lite.wait_for_notebook(page)
    assert [cell["source"] for cell in lite.cells(page)] == typed

    page.get_by_role("menuitem", name="File").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download").click()
    download.value.save_as(tmp_path / "class" / "ann.ipynb")
    arguments = [COURSE / "solutions" / name, tmp_path / "class", "--out", tmp_path / "marks"]
    assert CliRunner().invoke(app, ["grade", *map(str, arguments)]).exit_code == 0
    with (tmp_path / "marks" / "grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert float(row["total"]) == 10


def test_a_second_tab_waits_for_the_first_and_then_has_its_work(page, url):
    with page.expect_popup() as opened:
        page.evaluate("void window.open()")
    first = opened.value
    lite.open_notebook(first, url, "paste.ipynb")
    expect(first.get_by_text("JupyterLab")).to_have_count(0)  # that button opens a second tab
    page.goto(first.url)
    notice = page.get_by_text("open in another tab")
    expect(notice).to_be_visible()
    lite.type_into(first, 0, "My work")
    lite.until(first, f"!{lab.PANEL}.context.model.dirty")
    first.close()
    lite.wait_for_notebook(page)
    assert lite.cells(page)[0]["source"] == "My work"
    expect(notice).to_have_count(0)


def test_every_task_on_a_page_has_its_answer():
    html = "".join(path.read_text(encoding="utf-8") for path in SITE.glob("[01]*.html"))
    tasks = re.findall(r"Try it (\d+\.[a-z])", html)
    assert tasks and tasks == re.findall(r"Answer (\d+\.[a-z])", html)
    assert "(To see the answer" not in html


def test_work_survives_a_newer_publication_and_finds_its_data(page, tmp_path):
    def publish(edition):
        for name in "begun", "unopened":
            cell = nbformat.v4.new_markdown_cell(f"# {edition}")
            notebook = nbformat.v4.new_notebook(cells=[cell, reads_data])
            nbformat.write(notebook, tmp_path / f"{name}.ipynb")
        files = map(str, [site, tmp_path, tmp_path / "data/links.csv"])
        result = CliRunner().invoke(app, ["publish", *files, "--no-course"])
        assert result.exit_code == 0, result.output

    def text_of(name):
        lite.open_notebook(page, url, name)
        return lite.cells(page)[0]["source"]

    site = tmp_path / "site"
    (tmp_path / "data").mkdir()
    (tmp_path / "data/links.csv").write_text("A,B")
    reads_data = nbformat.v4.new_code_cell('print(open("data/links.csv").read())')
    publish("First")
    with lite.served(site) as (url, _):
        assert text_of("begun.ipynb") == "# First"
        lite.type_into(page, 0, "My work")
        lite.until(page, f"!{lab.PANEL}.context.model.dirty")
        publish("Second")
        assert text_of("unopened.ipynb") == "# Second"
        assert text_of("begun.ipynb") == "My work"
        lite.run_all(page)
        assert "A,B" in str(lite.cells(page)[1]["outputs"])


def test_no_solution_is_on_the_site():
    texts = [path.read_bytes() for path in SITE.rglob("*") if path.suffix in (".ipynb", ".html")]
    [wheel] = SITE.rglob("crawllab-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        texts += map(archive.read, archive.namelist())
    assert not [text for text in texts if re.search(rb"BEGIN (SOLUTION|HIDDEN)", text)]
