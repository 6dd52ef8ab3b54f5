"""How nodes and links look at each step."""

from dataclasses import replace

from scenes import figures, legend, link_looks, node_looks, texts

import crawllab as cl
from crawllab.view.palette import SHADES
from crawllab.view.timeline import at


def test_a_page_that_the_visited_set_only_claims_to_hold_is_lost():
    scene = cl.bfs("tree", visited={"D"}).scene()
    shown = node_looks(scene, scene.last_step)
    assert (shown["D"], shown["G"], shown["A"]) == ("lost", "unseen", "visited:0")
    assert "wrongly claimed 1 page" in scene.runs[0].captions.by_line[-1]


def test_the_tally_ends_on_the_score():
    run = cl.crawl(cl.site("clock"))
    scene = run.scene()
    assert run.requests > len(run.order)
    assert at(scene.runs[0].tally, scene.last_step) == (
        "real 16 of 16",
        f"wasted {run.requests - 16}",
    )


def test_a_redirect_loop_is_marked():
    scene = cl.bfs(cl.site("redirects")).scene()
    looks = link_looks(scene, scene.last_step)
    assert [link for link, look in looks.items() if look == "back"] == [("account", "login")]


def test_shades_follow_the_order_of_visits():
    run = cl.dfs("tree")
    scene = run.scene()
    shade_of = {name: int(look[8:]) for name, look in node_looks(scene, scene.last_step).items()}
    assert sorted(shade_of, key=shade_of.get) == run.order
    assert (min(shade_of.values()), max(shade_of.values())) == (0, len(SHADES) - 1)


def test_a_group_label_counts_the_pages_found_so_far():
    scene = cl.bfs(cl.site("calendar"), max_pages=40).scene()
    picture, months = scene.runs[0].picture, 0
    for visit in scene.runs[0].visits:
        months += "/calendar/" in visit.node
        assert months < 2 or f"calendar/* ×{months}" in texts(picture, "groups", visit.step)
    assert months > 20 and texts(picture, "groups", 0) == ["start"]


def test_the_legend_explains_only_what_occurs():
    assert legend(cl.bfs("tree").scene())[:4] == [
        "not found yet",
        "waiting",
        "visited first last",
        "search tree",
    ]
    assert "entry visited while it waited" in legend(cl.dfs("A -> B, C; B -> C").scene())
    cycles = legend(cl.find_cycles("ring").scene())
    assert "back edge: closes a cycle" in cycles and "visited first last" not in cycles
    trap = legend(cl.bfs(cl.site("pagination"), max_pages=50).scene())
    assert trap[1:4] == ["waiting", "visited", "wasted"]


def test_the_ring_and_the_light_are_on_the_page_and_the_link_of_each_step():
    run = cl.bfs("A -> B, C; B -> C")
    scene = run.scene()
    number = scene.diagram.labels.index
    for step, (kind, entry, *_) in enumerate(run.trace.events):
        light, _, ring, _ = figures(scene.runs[0].picture, "spotlight", step)
        if kind in ("push", "seen") and entry.parent:
            assert light.shape == scene.diagram.links[number(entry.parent), number(entry.node)]
            assert ring.shape.centre == scene.diagram.nodes[number(entry.parent)].centre
        elif kind == "visit":
            assert not light and ring.shape.centre == scene.diagram.nodes[number(entry.node)].centre


def test_a_redirect_to_a_known_page_is_not_in_the_search_tree():
    pages = {"/": ["/new", "/old"], "/new": []}
    trace = cl.bfs(cl.site(pages | {"/old": ["/new"]})).trace
    old, new = (f"{trace.start}{name}" for name in ("old", "new"))
    redirect = trace.pages[old]._replace(status=301, redirect=new)
    scene = cl.Run(replace(trace, pages={**trace.pages, old: redirect})).scene()
    assert sorted(link_looks(scene, scene.last_step).values()) == ["leads on", "used", "used"]
