"""The default crawl on the practice sites. Which pages are real is the site's own word."""

import pytest
from sweeps import sample

import crawllab as cl
from crawllab.practice import HONEST, SITES, TRAPS

SOLVABLE = [name for name in SITES if name != "tarpit"]


@pytest.mark.parametrize("seed", sample(range(10), every=10))
def test_every_site_is_solved_in_twice_the_ideal(seed):
    requests = ideal = 0
    for name in SOLVABLE:
        site = cl.site(name, seed=seed)
        run = cl.crawl(site, 3 * site.ideal + 30, sitemap=name == "shop")
        assert (name, run.score.lost) == (name, 0)
        assert run.stop in ("finished", "parked"), name
        requests, ideal = requests + run.requests, ideal + site.ideal
    assert requests <= 2 * ideal


@pytest.mark.parametrize("seed", sample(range(10), every=5))
def test_a_tarpit_leaves_enough_budget_for_the_real_pages(seed):
    run = cl.crawl(cl.site("tarpit", seed=seed))
    assert (run.stop, run.score.lost) == ("budget", 0)


@pytest.mark.parametrize("name", sorted({*TRAPS, "checkboxes"} - {"cycle", "redirects"}))
def test_a_trap_sinks_a_crawler_without_guards(name):
    assert cl.bfs(cl.site(name), max_pages=150).stop == "budget"


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_site_is_all_real_pages(name):
    site = cl.site(name)
    assert len(cl.bfs(site).order) == site.real_pages
    assert len(cl.crawl(site).kept) == site.real_pages


@pytest.mark.parametrize("name", ["shop", "path-sessions", "sidebar", "redirects", "facets"])
def test_in_process_and_on_loopback_give_the_same_run(name):
    site = cl.site(name, seed=3)
    inside = cl.crawl(site)
    with site.serve() as server:
        outside = cl.crawl(cl.live(server.url, delay=0))
    assert [u.replace(server.url, site.start) for u in outside.order] == inside.order
    assert server.trace().score == inside.score
    assert len(server.log) == inside.requests  # second looks are in the budget


def test_what_is_parked_is_reported_and_can_be_entered_without_refetching():
    with cl.site("pagination").serve() as server:
        site = cl.live(server.url, delay=0)
        first = cl.crawl(site)
        [(url, reason)] = first.refused.items()
        assert first.stop == "parked" and "nothing new" in reason
        more = cl.crawl(site, patience=20)
        assert url in more.order
        assert len(server.log) == more.requests


def test_a_users_frontier_keeps_its_order():
    site = cl.site("shop")
    assert cl.crawl(site, frontier=cl.Stack()).order == cl.traverse(site, None, cl.Stack()).order


def test_a_plain_site_is_not_fetched_twice():
    run = cl.crawl(cl.site("deep-chain"))
    assert run.requests == len(run.order)


@pytest.mark.parametrize("name", ["clock", "growing-paths", "path-sessions", "last-page"])
def test_copies_are_left_out_of_kept(name):
    run = cl.crawl(cl.site(name))
    assert len(run.order) > len(run.kept) == run.score.kept


def test_the_sitemap_adds_orphans_but_does_not_undo_a_depth_limit():
    site = cl.site("shop")
    orphans = {f"{site.start}products/{name}" for name in ("winter-quilt", "paper-kite")}
    assert set(cl.crawl(site, sitemap=True).orphans) == orphans
    assert f"{site.start}products/salt-jar" not in cl.crawl(site, sitemap=True, max_depth=1).order
