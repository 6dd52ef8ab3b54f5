"""The default crawl on sites that were not made from the practice sites' parts."""

import os
import shutil

import apache
import awkward
import pytest
from sweeps import sample

import crawllab as cl

# These cost more than the bound, because the days of a busy month might each hold an event.
COSTLY = {"events_on_unlabelled_day_pages", "calendar_with_years_and_days"}


@pytest.mark.parametrize("furniture", sample(awkward.FURNITURE, every=5))
@pytest.mark.parametrize("name", sample(awkward.SITES, every=2))
def test_awkward_sites(name, furniture):
    _, real, ideal = awkward.SITES[name]
    site, shown = awkward.open_site(name, awkward.FURNITURE[furniture])
    run = cl.crawl(site, (6 if name in COSTLY else 3) * ideal + 30)
    assert len({shown[url] for url in run.kept} - {None}) == real
    assert run.stop in ("finished", "parked")


@pytest.mark.parametrize("name", ["tracking_that_grows", "java_sessions", "a_default_language"])
def test_no_real_page_is_kept_twice(name):
    site, _ = awkward.open_site(name)
    assert len(cl.crawl(site).kept) == awkward.SITES[name][1]


def test_repeats_are_copies_however_their_chain_was_parked():
    """Six chains use up their shared patience before any one of them is long."""
    name = "categories_that_repeat_their_last_page"
    site, shown = awkward.open_site(name)
    run = cl.crawl(site, 300)
    assert len({shown[url] for url in run.kept} - {None}) == awkward.SITES[name][1]
    pages = {url.removeprefix(site.start) for url in run.kept if "?page=" in url}
    assert {"cat/f?page=2", "cat/f?page=3", "cat/f?page=4"} <= pages
    assert max(int(url.partition("=")[2]) for url in pages) == 4


@pytest.mark.parametrize("style", ["HTMLTable", ""])
def test_apache_listings_whole_with_few_of_their_sort_links(style):
    if not (apache.APACHE and shutil.which("wget")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Debian's apache2 and wget")
    with apache.listings(style) as (url, real, take_log):
        run = cl.crawl(cl.live(url, delay=0), 500)
        ours = take_log()
        apache.wget(url)
        assert len(ours) < len(real) + 10 < len(take_log())
    assert sorted(page.removeprefix(url[:-1]) for page in run.kept) == sorted(real)
