"""The player in real JupyterLab and Notebook."""

import lab
import pytest
from playwright.sync_api import expect
from sweeps import slow

expect.set_options(timeout=30_000)
CRAWLLAB = ["-m", "crawllab", "lab", ".", "--", "--LabApp.expose_app_in_browser=True"]
RUN = 'import crawllab as cl\ncl.bfs("$A$ -> B, C; B -> D")'
LINKED = """
import crawllab as cl, ipywidgets
panel, number = cl.explore(), ipywidgets.IntText(description="Linked")
ipywidgets.link((number, "value"), (panel.player, "step"))
display(number)
panel
"""


def save_and_reopen_without_the_kernel(page):
    lab.command(page, "docmanager:save")
    page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
    page.wait_for_timeout(500)
    lab.command(page, "docmanager:save")
    page.reload()
    lab.wait_until_idle(page)


@pytest.mark.parametrize(
    "command",
    [lab.LAB, slow(lab.NOTEBOOK)],
    ids=["lab", "notebook"],
)
def test_a_run_plays_and_survives_reopening(page, tmp_path, url_of, command):
    lab.write(tmp_path / "x.ipynb", RUN, "1")
    lab.open_notebook(page, url_of(tmp_path / "x.ipynb", command))
    lab.run_all(page)
    player = page.locator(".crawllab-player")
    expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text("[2]:")
    player.locator(".cl-head").click()
    expect(player).to_be_focused()
    for key in ["ArrowRight", "ArrowDown", "a", "d", "d", "x"]:
        page.keyboard.press(key)
    expect(player).to_have_attribute("data-step", "7")
    assert player.locator(".cl-chip").all_inner_texts() == ["B", "C", "$A$", "B", "C"]
    expect(page.locator(".jp-Cell")).to_have_count(2)  # A, DD and X stayed in the player
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")
    expect(player).to_have_attribute("data-step", "0")

    save_and_reopen_without_the_kernel(page)
    player.get_by_label("To the end").click()
    expect(player.get_by_role("status")).to_contain_text("Finished after 4 visits")

    # To another reader, the notebook is not trusted.
    text = (tmp_path / "x.ipynb").read_text(encoding="utf-8")
    (tmp_path / "y.ipynb").write_text(text.replace('"1"', '"2"'), encoding="utf-8")
    lab.open_notebook(page, url_of(tmp_path / "y.ipynb", command))
    output = page.locator(".jp-OutputArea-output:visible").first
    expect(output.locator("img")).to_be_visible()
    assert output.inner_text().strip() == ""


@pytest.mark.slow
def test_the_panel_follows_its_controls_and_survives_reopening(page, tmp_path, url_of):
    lab.write(tmp_path / "x.ipynb", LINKED)
    lab.open_notebook(page, url_of(tmp_path / "x.ipynb", CRAWLLAB))
    lab.run_all(page)
    player = page.locator(".crawllab-player")
    page.get_by_label("Where").select_option("site: calendar")
    expect(player).to_contain_text("Stopped after 40 visits")
    page.get_by_label("Where").select_option("tree")
    expect(player).to_have_attribute("data-step", "0")
    page.get_by_label("Frontier").select_option("stack")
    expect(player).to_contain_text("Depth-first")
    page.get_by_label("Linked").fill("5")
    page.keyboard.press("Enter")
    expect(player).to_have_attribute("data-step", "5")
    player.get_by_label("Forward a line").click()
    expect(page.get_by_label("Linked")).to_have_value("6")

    save_and_reopen_without_the_kernel(page)
    expect(player).to_contain_text("Depth-first")


@pytest.mark.parametrize(
    "command",
    [CRAWLLAB, lab.NOTEBOOK],
    ids=["state saved", "state not saved"],
)
@pytest.mark.slow
def test_a_widget_that_is_gone_shows_its_still(page, tmp_path, url_of, command):
    page.set_viewport_size({"width": 1280, "height": 2400})
    cells = ["import crawllab as cl\ncl.explore()", 'cl.bfs("tree").widget()']
    lab.write(tmp_path / "x.ipynb", *cells, 'cl.explore("a live site…")')
    players, stills = page.locator(".crawllab-player"), page.locator(".jp-Cell img:visible")
    lab.open_notebook(page, url_of(tmp_path / "x.ipynb", command))
    lab.run_all(page)
    expect(page.get_by_role("button", name="Crawl", exact=True)).to_be_visible()
    expect(players).to_have_count(2)
    expect(stills).to_have_count(0)

    save_and_reopen_without_the_kernel(page)
    # Jupyter logs this as it writes its error.
    with page.expect_console_message(lambda m: "model not found" in m.text, timeout=90_000):
        save_and_reopen_without_the_kernel(page)
    expect(stills).to_have_count(2)
    expect(page.get_by_text("Run this cell to use it.")).to_have_count(3)
    assert "Error displaying" not in page.locator(".jp-Notebook").inner_text()

    lab.run_all(page)
    expect(players).to_have_count(2)
    expect(stills).to_have_count(0)
