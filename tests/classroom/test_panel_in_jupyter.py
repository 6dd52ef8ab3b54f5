import lab
import live_panel
import maze_editor
import pytest


def test_a_live_crawl_is_drawn_as_it_runs(page, tmp_path, url_of):
    lab.write(tmp_path / "x.ipynb", live_panel.CELL)
    lab.open_notebook(page, url_of(tmp_path / "x.ipynb"))
    lab.run_all(page)
    live_panel.crawl_stop_and_redraw(page)


@pytest.mark.slow
def test_a_maze_is_edited_with_the_mouse(page, tmp_path, url_of):
    lab.write(tmp_path / "x.ipynb", maze_editor.CELL)
    lab.open_notebook(page, url_of(tmp_path / "x.ipynb"))
    lab.run_all(page)
    maze_editor.draw_erase_and_move(page)
