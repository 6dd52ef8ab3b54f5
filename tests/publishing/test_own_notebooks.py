"""A teacher's own files. JupyterLite needs the network to build, so site/ tests that part."""

import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter, NotebookExporter, PythonExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from crawllab.grading import bundle, handout
from crawllab.publishing import lite, website

MASTER = "def f():\n    ### BEGIN SOLUTION\n    return 'secret'\n    ### END SOLUTION"
CHECK = "# Check: f (1 point)\n### BEGIN HIDDEN TESTS\nassert f() == 'secret'\n### END HIDDEN TESTS"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Gives the notebooks and files that JupyterLite was handed."""
    handed = {}

    def build(site, notebooks, data):
        (files := site / lite.FOLDER / "files").mkdir(parents=True)
        for name, notebook in notebooks.items():
            nbformat.write(notebook, files / name)
        handed.update(notebooks | data)

    def publish(*files):
        website.publish(tmp_path / "site", files, course=False, say=print)
        return handed

    monkeypatch.setattr(lite, "build", build)
    return publish


def write(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def test_a_link_follows_a_notebook_out_of_its_folder(publish, tmp_path):
    (tmp_path / "notes").mkdir()
    write(tmp_path / "notes/two.ipynb", new_markdown_cell("# Two"))
    one = write(tmp_path / "one.ipynb", new_markdown_cell("[Next](notes/two.ipynb)"))
    publish(one, tmp_path / "notes")
    assert '<a href="two.html">Next</a>' in (tmp_path / "site/one.html").read_text()


@pytest.mark.parametrize("source", [MASTER, CHECK, "x = 42  # SOLUTION"])
def test_a_master_is_refused_and_nothing_is_written(publish, tmp_path, source):
    with pytest.raises(ValueError, match="holds solutions"):
        publish(write(tmp_path / "w.ipynb", new_code_cell(source)))
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("name", ["w.IPYNB", "w.ipynb.bak", "w.py", "w.html", "autograder.zip"])
def test_a_master_in_another_format_is_refused(publish, tmp_path, name):
    master = write(tmp_path / "master.ipynb", new_code_cell(MASTER), new_code_cell(CHECK))
    book, other = nbformat.read(master, 4), tmp_path / name
    exporter = {".py": PythonExporter, ".html": HTMLExporter}.get(other.suffix, NotebookExporter)
    other.write_text(exporter().from_notebook_node(book)[0], encoding="utf-8")
    if other.suffix == ".zip":
        bundle.gradescope(master, other)
    with pytest.raises(ValueError, match="holds solutions"):
        publish(other)
    assert not (tmp_path / "site").exists()


def toolbar_master(path):
    notes = {"nbgrader": {"solution": True, "grade": False, "grade_id": "f"}}
    return write(path, new_code_cell("def f():\n    return 'secret'", metadata=notes))


@pytest.mark.parametrize("name", ["w.py", "w.slides.html", "w.pdf"])
def test_an_export_with_no_marker_is_known_by_the_master_beside_it(publish, tmp_path, name):
    book = nbformat.read(toolbar_master(tmp_path / "w.ipynb"), 4)
    (tmp_path / name).write_text(PythonExporter().from_notebook_node(book)[0])
    with pytest.raises(ValueError, match="like an export of w.ipynb"):
        publish(tmp_path / name)


def test_a_toolbars_master_as_text_is_refused(publish, tmp_path):
    (text := tmp_path / "source.py").write_text('# %% nbgrader={"solution": true}\nx = 42')
    with pytest.raises(ValueError, match="holds solutions"):
        publish(text)


def test_a_masters_data_and_a_lessons_export_go_in(publish, tmp_path):
    toolbar_master(tmp_path / "w.ipynb")
    write(tmp_path / "lesson.ipynb", new_code_cell("print(1)"))
    files = [tmp_path / "w.csv", tmp_path / "lesson.pdf", tmp_path / "us.zip-codes.csv"]
    for file in files:
        file.write_text("A,B")
    assert {"w.csv", "lesson.pdf"} <= publish(*files).keys()


def test_the_export_of_a_handout_goes_in(publish, tmp_path):
    copy = handout.assign(toolbar_master(tmp_path / "w.ipynb"), tmp_path / "out")
    copy.with_suffix(".pdf").touch()
    assert "w.pdf" in publish(copy.with_suffix(".pdf"))


def test_a_zip_is_judged_by_what_it_holds(publish, tmp_path):
    (folder := tmp_path / "week1").mkdir()
    (folder / "links.csv").write_text("A,B\n" * 100)
    archive = folder.with_suffix(".zip")
    shutil.make_archive(folder, "zip", folder)
    assert "week1.zip" in publish(archive)
    archive.write_bytes(archive.read_bytes().replace(b"PK\x03\x04", b"????"))
    with pytest.raises(ValueError, match="cannot be checked"):
        publish(archive)


def solved_handout(folder):
    """Its answer has no marker round it."""
    master = write(folder / "w.ipynb", new_code_cell(MASTER), new_code_cell(CHECK))
    copy = handout.assign(master, folder / "out")
    copy.write_text(copy.read_text().replace("raise NotImplementedError", "return 'secret'"))
    return copy


@pytest.mark.parametrize("formats", ["zip", "tar", "gztar", "xztar", "zip zip", "gztar zip"])
@pytest.mark.parametrize(
    "make", [solved_handout, lambda folder: toolbar_master(folder / "w.ipynb")]
)
def test_no_notebook_gets_in_inside_an_archive(publish, tmp_path, make, formats):
    file = make(tmp_path)
    for number, kind in enumerate(formats.split()):
        file = Path(shutil.make_archive(tmp_path / f"week{number}", kind, file.parent, file.name))
    with pytest.raises(ValueError, match="solutions"):
        publish(file)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("name", ["w.py", "w.pdf", "w.ipynb.txt", "downloaded.json"])
def test_a_solved_handout_in_another_format_is_refused(publish, tmp_path, name):
    copy = solved_handout(tmp_path)
    other = copy.with_name(name)
    exporter = PythonExporter if other.suffix in (".py", ".pdf") else NotebookExporter
    other.write_text(exporter().from_filename(copy)[0])
    with pytest.raises(ValueError, match="solutions"):
        publish(other)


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


def test_a_worksheets_data_goes_where_it_is_opened(publish, tmp_path):
    (tmp_path / "data").mkdir()
    links, other = tmp_path / "data/links.csv", tmp_path / "data/other.csv"
    links.touch()
    other.touch()
    setup = new_code_cell(
        'open("data/links.csv"), open("other.csv"), "http://a.test/data/other.csv"'
    )
    copy = handout.assign(
        write(tmp_path / "w.ipynb", setup, new_code_cell(MASTER)), tmp_path / "out"
    )
    handed = publish(copy.parent, links, other)
    assert (handed["data/links.csv"], handed["other.csv"]) == (links, other)
    with pytest.raises(ValueError, match="Name each data file"):
        publish(copy, tmp_path / "data")
    with pytest.raises(ValueError, match=r"cannot reach \.\./data/links.csv"):
        publish(write(tmp_path / "up.ipynb", new_code_cell("open('../data/links.csv')")), links)


def test_a_lessons_pictures_and_links_reach_its_page(publish, tmp_path):
    prose = "![](./img/tree.png) [Again](Week%201.ipynb#Top) [Plan](plan.html)"
    outputs = {"image/svg+xml": '<svg fill="#f00"/>', "image/jpeg": "AAAA", "image/gif": "BBBB"}
    code = f"for kind, data in {outputs}.items():\n    display({{kind: data}}, raw=True)"
    lesson = write(tmp_path / "Week 1.ipynb", new_markdown_cell(prose), new_code_cell(code))
    (tmp_path / "img").mkdir()
    (tmp_path / "img/tree.png").touch()
    publish(lesson, tmp_path / "img/tree.png")
    page = BeautifulSoup((tmp_path / "site/Week 1.html").read_text(), "html.parser")
    assert [link["href"] for link in page.select("div.prose a")] == [
        "Week%201.html#Top",
        "plan.html",
    ]
    assert [img["src"] for img in page.select("img")] == [
        "live/files/img/tree.png",
        "data:image/svg+xml,%3Csvg%20fill%3D%22%23f00%22/%3E",
        "data:image/jpeg;base64,AAAA",
        "data:image/gif;base64,BBBB",
    ]


def test_a_lesson_that_fails_names_its_cell(publish, tmp_path):
    cells = map(new_code_cell, ["print(1)", "bfs(tree)", "print(2)"])
    with pytest.raises(ValueError, match=r"at `bfs\(tree\)` with NameError.*\n.*raises-exception"):
        publish(write(tmp_path / "mine.ipynb", *cells))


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
