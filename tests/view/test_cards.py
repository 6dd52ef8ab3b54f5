"""A page's card, and the chart beside it."""

import pytest
from scenes import curves, texts

import crawllab as cl
from crawllab.pages import Page
from crawllab.trace.excerpts import excerpts
from crawllab.web.html_tree import parse_html
from crawllab.web.text_blocks import read_text_blocks


def page(content):
    html = f"""<title>A site</title><div><a href="/">Home</a></div><h1>A heading</h1>
        <div><a href="?edit">Edit</a></div><p>From our wiki.</p>{content}<p>All rights kept.</p>"""
    return Page(blocks=read_text_blocks(parse_html(html))[0])


def test_an_excerpt_has_whole_sentences_and_no_boilerplate():
    pages = {
        "home": page("<p>Welcome.</p>"),
        "owls": page('<p>An <a href="/owl">owl</a>, like a <b>bat</b>, flies. It hunts.</p>'),
        "table": page("<table><tr><th>Price</th><td>£4</td></tr></table>"),
        "long": page(f"<p>{'word ' * 200}</p>"),
    }
    lines = excerpts(pages)
    assert lines["owls"] == ("An owl, like a bat, flies.", "It hunts.")
    assert lines["table"] == ("Price £4",)
    assert lines["long"] == (("word " * 40).strip() + "…",)


def test_what_a_trap_repeats_is_not_taken_for_boilerplate():
    run = cl.bfs(cl.site("calendar"))
    card = [*run.scene().runs[0].cards.values()][99]
    assert (card.look, card.status, card.lines) == ("wasted", "200 OK", ["No events."])
    assert "http://calendar.test" + card.address == run.order[-1]
    assert card.link_count == "3 links"  # home, earlier and later


def test_a_drawn_graph_has_no_cards():
    [shown] = cl.bfs("tree").scene().runs
    assert not shown.cards and shown.chart is None


@pytest.mark.parametrize("name", ["shop", "calendar", "clock"])
def test_a_loaded_run_tells_the_same_story(name, tmp_path):
    run = cl.crawl(cl.site(name), max_pages=30)
    run.save(tmp_path / "run.json")
    cl.load(tmp_path / "run.json").save(tmp_path / "again.json")
    [before], [after] = run.scene().runs, cl.load(tmp_path / "again.json").scene().runs
    assert after.cards == before.cards
    assert (after.captions, after.chart) == (before.captions, before.chart)


def test_the_chart_goes_flat_where_the_crawl_sinks():
    run = cl.bfs(cl.site("pagination"), max_pages=60)
    scene = run.scene()
    chart = scene.runs[0].chart
    real = 1 + 4 + 4 * 4  # home, four lists, and four articles on each
    assert texts(chart, "labels", scene.last_step) == [f"↑ real pages: {real}", "requests: 60 →"]
    assert curves(chart, 60, real)[0][:61] == [(x, min(x, real)) for x in range(61)]


def test_a_comparison_on_a_practice_site_charts_real_pages():
    runs = [search(cl.site("tarpit"), max_pages=30) for search in (cl.bfs, cl.dfs)]
    drawn = curves(cl.compare(*runs).scene().chart, 30, runs[0].trace.real_total)
    assert [curve[-1] for curve in drawn] == [(30, run.score.kept) for run in runs]
    chart = cl.compare(cl.bfs("tree"), cl.dfs("tree")).scene().chart
    assert texts(chart, "labels", 0) == ["↑ frontier size, to 4", "visits, to 8 →"]
