import pytest
from scenes import curves, texts

import crawllab as cl
from crawllab.view import pictures


def test_compare_finds_the_first_difference_and_the_frontier_sizes():
    both = cl.compare(cl.bfs("tree"), cl.dfs("tree"))
    assert both.first_difference == 3  # ABC against ABE
    sizes = [[size for _, size in curve] for curve in curves(both.scene().chart, 8, 4)]
    assert sizes == [[1, 3, 4, 3, 3, 2, 1, 1, 0], [1, 3, 4, 3, 2, 1, 1, 1, 0]]
    assert cl.compare(cl.bfs("ring"), cl.dfs("ring")).first_difference is None


def test_compare_refuses_what_shares_no_layout():
    with pytest.raises(ValueError, match="different graphs"):
        cl.compare(cl.bfs("tree"), cl.bfs("ring"))
    with pytest.raises(ValueError, match="two or three"):
        cl.compare(cl.bfs("tree"))


def test_a_served_site_compares_with_the_same_site_in_process():
    with cl.site("cycle").serve() as server:
        cl.bfs(cl.live(server.url, delay=0))
    assert cl.compare(cl.bfs(cl.site("cycle")), cl.Run(server.trace())).first_difference is None


@pytest.mark.parametrize("ending", [".gif", ".pdf"])
@pytest.mark.parametrize("make", [lambda run: run, lambda run: cl.compare(run, run)])
def test_only_the_last_picture_says_cut_short(tmp_path, monkeypatch, make, ending):
    says_so, paint = [], pictures.figure

    def spy(*args, **options):
        figure = paint(*args, **options)
        words = " ".join(text.get_text() for text in figure.axes[0].texts).split()
        says_so.append("Cut short" in " ".join(words))
        return figure

    monkeypatch.setattr(pictures, "figure", spy)
    shown = make(cl.bfs("ring", max_pages=2))
    shown.save(tmp_path / "still.png", step=1)
    shown.save(tmp_path / f"all{ending}")
    assert says_so[-1] and not any(says_so[:-1])


def test_two_heaps_are_named_by_their_keys_and_no_titles_are_equal():
    keys = cl.most_linked, lambda entry: 0, lambda entry: 1
    runs = [cl.traverse("tree", frontier=cl.Heap(key)) for key in keys]
    titles = [run.title for run in cl.compare(*runs).scene().runs]
    assert titles == ["Best-first by most_linked", "Best-first (run 2)", "Best-first (run 3)"]


def test_the_chart_ends_at_the_number_of_visits():
    both = cl.compare(cl.bfs("A -> B, C"), cl.dfs("A -> B, C"))
    assert "visits, to 3 →" in texts(both.scene().chart, "labels", 0)
