"""With Colab's versions, `crawllab lab` opens Notebook 6."""

import lab
import live_panel
import maze_editor
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
CRAWLLAB = ["-m", "crawllab", "lab", ".", "--"]
KERNEL_READY = "window.Jupyter?.notebook?.kernel?.info_reply?.status === 'ok'"


def test_the_player_and_the_panel_work_in_their_cells(page, tmp_path, colab_python):
    run = 'import crawllab as cl\ncl.bfs("tree")'
    lab.write(tmp_path / "x.ipynb", run, run, "cl.explore()")
    with lab.server(tmp_path, CRAWLLAB, colab_python) as url:
        page.goto(url("notebooks/x.ipynb"))
        page.wait_for_function(KERNEL_READY, timeout=90_000)
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        first, second, panel = (page.locator(".code_cell").nth(number) for number in range(3))

        panel.get_by_label("Frontier").select_option("stack")
        expect(panel.locator(".crawllab-player")).to_contain_text("Depth-first")
        panel.get_by_label("Where").select_option("site: calendar")
        expect(panel.locator(".crawllab-player")).to_contain_text("Stopped after 40 visits")

        second.get_by_label("Forward a line").click()
        expect(second.locator(".crawllab-player")).to_have_attribute("data-step", "1")
        expect(first.locator(".crawllab-player")).to_have_attribute("data-step", "0")
        expect(first.locator("img")).to_have_count(0)  # the player has replaced the still

        page.evaluate("Jupyter.notebook.save_notebook().then(() => null)")
        page.reload()
        first.get_by_label("To the end").click()
        expect(first.get_by_role("status")).to_contain_text("Finished after 8 visits")


def test_a_live_crawl_is_drawn_as_it_runs(page, tmp_path, colab_python):
    lab.write(tmp_path / "x.ipynb", live_panel.CELL)
    with lab.server(tmp_path, CRAWLLAB, colab_python) as url:
        page.goto(url("notebooks/x.ipynb"))
        page.wait_for_function(KERNEL_READY, timeout=90_000)
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        live_panel.crawl_stop_and_redraw(page)


def test_a_maze_is_edited_with_the_mouse(page, tmp_path, colab_python):
    lab.write(tmp_path / "x.ipynb", maze_editor.CELL)
    with lab.server(tmp_path, CRAWLLAB, colab_python) as url:
        page.goto(url("notebooks/x.ipynb"))
        page.wait_for_function(KERNEL_READY, timeout=90_000)
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        maze_editor.draw_erase_and_move(page)


def test_from_a_player_the_keys_save_and_run_but_delete_no_cell(page, tmp_path, colab_python):
    lab.write(tmp_path / "x.ipynb", 'import crawllab as cl\ncl.bfs("tree")', "1")
    with lab.server(tmp_path, CRAWLLAB, colab_python) as url:
        page.goto(url("notebooks/x.ipynb"))
        page.wait_for_function(KERNEL_READY, timeout=90_000)
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        cells = page.locator(".code_cell")
        cells.first.get_by_label("Forward a line").click()
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.keyboard.press("Control+s")
        assert "crawllab-host" in (tmp_path / "x.ipynb").read_text("utf-8")
        for key in "d", "d", "Control+Enter", "d", "d":
            page.keyboard.press(key)
        expect(cells.first.locator(".input_prompt")).to_contain_text("[3]")
        expect(cells).to_have_count(2)
        cells.first.get_by_label("Forward a line").click()
        for key in "Escape", "b":
            page.keyboard.press(key)
        expect(cells).to_have_count(3)
