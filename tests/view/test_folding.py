"""A run with thousands of links on each page is shown in few steps, and its counts stay true."""

import json
from collections import Counter
from itertools import accumulate

import networkx as nx
import pytest
from scenes import node_looks

import crawllab as cl
from crawllab.pages import Page
from crawllab.view.timeline import at
from crawllab.web import Site

HOME = "http://wide.test/"
MAX_BYTES = 2_000_000


class WideSite(Site):
    """Each page links to a shared menu, and to many pages of its own. It makes no request."""

    def __init__(self, links):
        super().__init__(HOME, delay=0)
        self.links = links
        self.menu = [f"{HOME}menu/section-{number}.html" for number in range(50)]

    def refusal(self, url):
        return None

    def fetch(self, url, afford=None):
        if url not in self.pages:
            folder = f"{HOME}catalogue/department-{len(self.pages)}"
            own = [f"{folder}/a-product-with-a-name-{n}.html" for n in range(self.links - 50)]
            text = ("Some words that stand for the first lines of a page.",) * 4
            self.pages[url] = Page((*own, *self.menu), 200, title="A title " * 8, excerpt=text)
        return self.pages[url]


def cell_size(display):
    bundle = display._repr_mimebundle_()
    assert "text/html" in bundle
    return len(json.dumps(bundle))


def refuse_most(entry):
    return "it is not number 377" if entry.parent and not entry.node.endswith("377.html") else None


@pytest.mark.slow
def test_a_hundred_pages_of_3000_links_fit_in_a_cell():
    run = cl.bfs(WideSite(3000))
    assert len(run.order) == 100
    assert cell_size(run) < MAX_BYTES


def test_a_comparison_of_three_wide_runs_fits_in_a_cell():
    site = WideSite(430)
    runs = cl.bfs(site), cl.dfs(site), cl.bfs(site, guards=[refuse_most])
    assert [len(run.order) for run in runs] == [100, 100, 100]
    assert cell_size(cl.compare(*runs)) < MAX_BYTES
    assert cell_size(runs[2]) < MAX_BYTES


@pytest.mark.parametrize(
    "search",
    [
        lambda site: cl.bfs(site, max_pages=12),
        lambda site: cl.dfs(site, max_pages=12),
        lambda site: cl.bfs(site, max_pages=12, guards=[refuse_most]),
        lambda site: cl.traverse(site, frontier=cl.Heap(cl.most_linked), max_pages=12),
    ],
)
def test_counts_stay_true_and_every_visit_is_seen_to_wait(search):
    run = search(WideSite(800))
    events = run.trace.events
    scene = run.scene()
    [shown] = scene.runs
    frontier, visited = shown.rows
    assert scene.last_step < len(events) / 10

    sizes = list(accumulate((event.kind == "push") - (event.kind == "pop") for event in events))
    marks = list(accumulate(event.kind == "mark" for event in events))
    steps = [step for step, event in enumerate(events) if event.kind == "visit"]
    moments = [(visit.step, step) for visit, step in zip(shown.visits, steps, strict=True)]
    for shown_step, step in [*moments, (scene.last_step, -1)]:
        assert at(frontier.sizes, shown_step) == sizes[step]
        assert at(visited.sizes, shown_step) == marks[step]
    assert [visit.node for visit in shown.visits] == run.order
    assert set(run.order) <= {scene.names[chip.node] for chip in frontier.chips}
    assert not any("lost" in sentence for sentence in shown.captions.by_line)


def test_the_fold_and_the_card_say_how_many_links_there_are():
    [shown] = cl.bfs(WideSite(4000), max_pages=1).scene().runs
    [fold] = [sentence for sentence in shown.captions.by_line if sentence.startswith("… ")]
    one_by_one = sum("which joins" in sentence for sentence in shown.captions.by_line)
    assert fold == f"… and {4000 - one_by_one:,} more links: added to the frontier."
    assert "4,000 of its links join" in shown.captions.by_page[shown.visits[0].last_step]
    assert at(shown.cards, shown.visits[0].step).link_count == "4,000 links"


def test_a_search_for_cycles_is_folded_too():
    assert cell_size(cl.find_cycles(WideSite(3000))) < MAX_BYTES


def test_a_drawn_node_changes_state_within_a_fold():
    scene = cl.bfs(nx.complete_graph(100), max_pages=60).scene()
    states = [look.split(":")[0] for look in node_looks(scene, scene.last_step).values()]
    assert scene.last_step < 3000
    assert Counter(states) == {"visited": 60, "waiting": 40}


def test_all_of_the_python_manual_fits_in_a_cell():
    assert cell_size(cl.dfs("python-docs")) < MAX_BYTES
