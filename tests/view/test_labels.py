import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

import crawllab as cl
from crawllab.view import label
from crawllab.view.labels import isolated, labels, width


@pytest.mark.parametrize(
    ("path", "short"),
    [
        ("", "/"),
        ("library/index.html", "library/"),
        ("product?id=123&utm_source=offers", "product?id=123&utm…"),
        ("forum/kite?sid=9f86d081884c", "forum/kite?sid=9f86…"),
        ("help/faq/help/faq/help/faq/", "…3…/faq/help/faq/"),
    ],
)
def test_a_label_keeps_what_tells_pages_apart(path, short):
    assert label("https://site.test/" + path) == short


def test_different_pages_have_different_labels():
    diagram = cl.bfs("python-docs", max_pages=40).scene().diagram
    assert len(set(diagram.labels[:40])) == 40


def test_long_names_keep_the_words_in_which_they_differ():
    names = [f"Lecture notes for week {week} of the autumn term" for week in range(1, 13)]
    for week, text in enumerate(labels(names), start=1):
        assert f"week {week}…" in text and len(text) <= 20


def test_a_wiki_label_has_the_page_and_the_action():
    wanted = [(page, action) for page in ("Alder", "Main_Page") for action in ("edit", "history")]
    urls = [f"https://wiki.test/w/index.php?title={page}&action={act}" for page, act in wanted]
    for (page, action), text in zip(wanted, labels(urls), strict=True):
        assert page in text and action in text


@pytest.mark.parametrize("limit", [8, 20])
def test_no_two_nodes_share_a_label(limit):
    nodes = [1, "1", "1 (2)", (1, 2), "1,2", "", " ", "a" * 50, "a" * 51, "-" * 50, "-" * 51]
    nodes += [f"http://{host}.test/page{end}" for host in "ab" for end in ("", ".html", "?", "/")]
    assert len(set(labels(nodes, limit))) == len(nodes)


def test_only_right_to_left_names_are_isolated():
    assert isolated("home") == "home"
    assert isolated("בית") == "\u2068בית\u2069"


@pytest.mark.parametrize("text", ["WWW", "illicit", "Щёлково", "Ærøskøbing", "12…"])
@pytest.mark.parametrize("weight", ["normal", "bold"])
def test_a_text_is_no_wider_than_its_width_says(text, weight):
    font = FontProperties(family="DejaVu Sans", size=13, weight=weight)
    drawn, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    assert drawn - 0.5 <= width(text, 13, bold=weight == "bold") <= drawn * 1.1


def test_a_shops_filters_are_told_apart_by_their_values():
    urls = cl.bfs(cl.site("facets"), max_pages=200).order
    assert not [text for text in labels(urls) if text.endswith(")")]
