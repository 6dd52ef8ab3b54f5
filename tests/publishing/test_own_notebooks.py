"""A teacher's own files. JupyterLite needs the network to build, so site/ tests that part."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from crawllab.grading import handout
from crawllab.publishing import lite, website

MASTER = "def f():\n    ### BEGIN SOLUTION\n    return 'secret'\n    ### END SOLUTION"
CHECK = "# Check: f (1 point)\n### BEGIN HIDDEN TESTS\nassert f() == 'secret'\n### END HIDDEN TESTS"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Gives the notebooks that JupyterLite was handed."""
    handed = {}

    def build(site, notebooks, data):
        (files := site / lite.FOLDER / "files").mkdir(parents=True)
        for name, notebook in notebooks.items():
            nbformat.write(notebook, files / name)
        handed.update(notebooks)

    def publish(*files):
        website.publish(tmp_path / "site", files, course=False, say=print)
        return handed

    monkeypatch.setattr(lite, "build", build)
    return publish


def write(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


@pytest.mark.parametrize("source", [MASTER, CHECK, "x = 42  # SOLUTION"])
def test_a_master_is_refused_and_nothing_is_written(publish, tmp_path, source):
    with pytest.raises(ValueError, match="holds solutions"):
        publish(write(tmp_path / "w.ipynb", new_code_cell(source)))
    assert not (tmp_path / "site").exists()


def test_a_handout_goes_in_unless_someone_has_solved_it(publish, tmp_path):
    master = write(tmp_path / "w.ipynb", new_code_cell(MASTER), new_code_cell(CHECK))
    copy = handout.assign(master, tmp_path / "out")
    assert "secret" not in str(publish(copy.parent)["w.ipynb"])
    assert "path=w.ipynb" in (tmp_path / "site" / "index.html").read_text()
    copy.write_text(copy.read_text().replace("raise NotImplementedError", "return 'secret'"))
    with pytest.raises(ValueError, match="was changed"):
        publish(copy)


def test_a_lesson_is_run_afresh_and_a_dropped_one_leaves_the_site(publish, tmp_path):
    (tmp_path / "g.txt").write_text("Ann -> B")
    stale = new_output("stream", text="stale")
    code = new_code_cell("print('<i>' + open('g.txt').read())", outputs=[stale])
    lesson = write(tmp_path / "mine.ipynb", new_markdown_cell("# Mine"), code)
    assert "stale" not in str(publish(lesson)["mine.ipynb"])
    assert "<pre>&lt;i&gt;Ann -&gt; B" in (tmp_path / "site" / "mine.html").read_text()
    publish()
    assert not (tmp_path / "site" / "mine.html").exists()


def test_a_page_added_by_hand_survives_the_next_publication(publish, tmp_path):
    publish()
    (tmp_path / "site" / "syllabus.html").write_text("my own page")
    publish()
    assert (tmp_path / "site" / "syllabus.html").read_text() == "my own page"


def test_a_folder_of_other_files_is_left_alone(publish, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("my home page")
    with pytest.raises(ValueError, match="holds other files"):
        publish()
