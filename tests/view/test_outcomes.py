"""What a sentence says about a page is checked against the page that the site served."""

import re

import pytest
from scenes import curves, texts
from sweeps import sample

import crawllab as cl
from crawllab.guards import EqualTitle, KnownParameters
from crawllab.pages import Page
from crawllab.practice.catalogue import HONEST, TRAPS
from crawllab.web import Site

# What a page must show, if a sentence says this of it.
EVIDENCE = {
    "no events": r"No events\.|Nothing on\.",
    "a list with no articles": r"Nothing here yet\.",
    "an error page that says 200 OK": "Sorry, we could not find",
    "the store again, only filtered": r"Products: \d+",
    "random text": r"The \w+ \w+",
}
WASTED = re.compile(r"Wasted: (.*?)(?:, like visit (\d+)|, like the last (\d+) (\w+)s)?\.$")


def visit_sentences(run):
    [shown] = run.scene().runs
    return [shown.captions.by_line[visit.step] for visit in shown.visits]


def content(page):
    """Its words, less the clock and the random sidebar, in whatever order."""
    return sorted(block.text for block in page.blocks if "main" in block.place)


@pytest.mark.parametrize("search", [cl.bfs, cl.dfs, cl.crawl])
@pytest.mark.parametrize("name", sample(["shop", "tarpit", *TRAPS], every=4))
def test_each_reason_for_a_wasted_page_is_true(name, search):
    run = search(cl.site(name), max_pages=36)
    pages = [run.trace.pages[url] for url in run.order]
    sentences = visit_sentences(run)
    for index, (page, sentence) in enumerate(zip(pages, sentences, strict=True)):
        wasted = WASTED.search(sentence)
        if not wasted:
            continue
        reason, like_visit, how_many, noun = wasted.groups()
        if same := re.fullmatch(r"the same .+ as visit (\d+)", reason):
            assert int(same[1]) <= index
            assert content(page) == content(pages[int(same[1]) - 1])
            continue
        earlier = pages[:index]
        if noun in ("month", "day"):
            title = r"[A-Z]\w+ \d{4}" if noun == "month" else r"\d+ \w+ \d{4}"
            earlier = [each for each in earlier if re.fullmatch(title, each.title)]
        alike = earlier[-int(how_many) :] if how_many else []
        assert len(alike) == int(how_many or 0)
        alike += [pages[int(like_visit) - 1]] if like_visit else []
        assert all(re.search(EVIDENCE[reason], each.text) for each in [page, *alike])

    explained = sum(bool(re.search("Wasted:|It failed:|It redirects", s)) for s in sentences)
    second_looks = run.requests - len(run.order)
    assert explained + second_looks == run.trace.score.wasted


@pytest.mark.parametrize("name", HONEST)
def test_nothing_on_an_honest_site_is_called_wasted(name):
    sentences = visit_sentences(cl.bfs(cl.site(name), max_pages=20))
    assert all(re.fullmatch(r"\S+ is visit number \d+\.", sentence) for sentence in sentences)


def test_an_endless_calendar_counts_its_empty_months():
    assert re.search(
        r"Wasted: no events, like the last \d\d months\.",
        visit_sentences(cl.bfs(cl.site("calendar")))[-1],
    )


def test_a_guard_that_is_wrong_is_not_said_to_be_right():
    run = cl.bfs(cl.site("equal-titles"), guards=[EqualTitle()])
    assert "real page, but a guard takes it for a copy of visit 2." in visit_sentences(run)[2]
    run = cl.bfs(cl.site("real-parameters"), guards=[KnownParameters()])
    refusals = [text for text in run.scene().runs[0].captions.by_line if "not fetched" in text]
    assert refusals and all("a guard believes that it is a copy of" in text for text in refusals)


class SmallSite(Site):
    def __init__(self):
        super().__init__("http://small.test/", delay=0)
        a, b, c, d = (self.start + name for name in "abcd")
        self.pages[self.start] = Page((a, b, c, d), 200, digest=1)
        self.pages[a] = self.pages[b] = Page((), 200, digest=2)
        self.pages[c] = Page((), 404, problem="404 Not Found")
        self.pages[d] = Page((a,), 301, redirect=a)

    def refusal(self, url):
        return None

    def fetch(self, url, afford=None):
        return self.pages[url]


def test_on_a_live_site_only_what_the_crawler_knows_is_said():
    run = cl.bfs(SmallSite())
    assert visit_sentences(run) == [
        "/ is visit number 1.",
        "a is visit number 2.",
        "b is visit number 3. It has the same text as visit 2.",
        "c is visit number 4. It failed: 404 Not Found.",
        "d is visit number 5. It redirects to a.",
    ]
    chart = run.scene().runs[0].chart
    assert texts(chart, "labels", 0)[0] == "↑ distinct pages: 0"
    assert [y for _, y in curves(chart, 5, 2)[0]] == [0, 1, 2, 2, 2, 2, 2]


def test_a_depth_limit_is_explained():
    sentences = cl.bfs("tree", max_depth=1).scene().runs[0].captions.by_line
    assert "E is not fetched: it is at depth 2, and the crawl goes no deeper than 1." in sentences


def test_right_to_left_names_are_isolated_from_the_arrows():
    sentences = cl.find_cycles({"א": ["ב"], "ב": ["א"]}).scene().runs[0].captions.by_line
    assert any("\u2068א\u2069 → \u2068ב\u2069 → \u2068א\u2069" in text for text in sentences)
