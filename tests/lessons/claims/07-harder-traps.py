from crawllab.classroom.choices import SIMPLE_GUARDS
from crawllab.files import DATA


def solved(run):
    return run.stop != "budget" and run.score.lost == 0


assert not any(map(solved, tries.values()))
assert [run.stop for run in tries.values()] == ["finished", "budget", "budget"]
assert tries["Depth limit"].score.lost == 9
assert "No events." in june and may - june == set() and len(april - june) == 2

months = sorted(url for url in endless.order if "/calendar/" in url)
busy = "".join("-" if "No events." in endless.pages[url].text else "e" for url in months)
assert max(map(len, busy.strip("-").split("e"))) == 12
scores = {n: cl.bfs(calendar, guards=[NothingNew(n)]).score for n in range(12, 16)}
assert scores[12].lost > 0 and scores[13].lost == 0
assert scores[15].wasted - scores[14].wasted == scores[14].wasted - scores[13].wasted == 2
assert patient.order == cl.bfs(calendar, guards=[cl.guards.NothingNew()]).order
assert cl.guards.PATIENCE == 15

pairs = [(endless, patient), (growing, trimmed), (filtering, learning), (guessing, parking)]
for stuck, escaped in [*pairs, (simple, careful)]:
    assert stuck.stop == "budget" and solved(escaped)

assert by_url.score.lost == 12 and solved(by_content)
assert "http://repeated-segments.test/family/mother/mother/mother/" in by_url.refused
assert sum("/goods/" in url for url in whole_store.order) == 24
assert len(lists) == 4 * 4 * 4 * 3 == 192 and 4**10 * 3 > 3_000_000
assert {page.status for page in guessing.pages.values()} == {200}

boxes = cl.site("checkboxes")
ticking = cl.bfs(boxes)
assert ticking.stop == "budget" and solved(cl.crawl(boxes))
assert sum("/wares/" in url for url in ticking.order) == 30
assert 2 ** sum("only=" in url for url in ticking.pages[boxes.start + "market"].links) == 4096

# The recorded scores come from the log of the wiki's server.
articles = real_crawl.trace.real
from_home = set(real_bfs.pages["http://wiki.test/index.php/Main_Page"].links) & set(articles)
assert real_bfs.requests == real_crawl.requests == 100
assert real_bfs.score.kept == len(from_home) == 11 and real_bfs.score.lost == 19
assert real_crawl.score.kept == 30 and real_crawl.stop == "budget"
avocet = real_bfs.pages["http://wiki.test/index.php/Avocet"]
assert 15 <= len(avocet.links) <= 25
assert {articles[link] for link in avocet.links if link in articles} == {"avocet"}
for run in real_bfs, real_crawl:
    assert not any(page.excerpt or len(page.title) > 80 for page in run.pages.values())
for file in (DATA / "runs").iterdir():
    assert "://127.0.0.1" not in file.read_text()

assert sinking.stop == sharing.stop == "budget"
assert sinking.score.lost > 0 and sharing.score.lost == 0

assert len(GUARDS) == 6 and all(map(solved, results["cl.crawl"]))
on_honest = {name: dict(zip(HONEST, results[name][len(TRAPS) :], strict=True)) for name in GUARDS}
for runs in on_honest.values():
    assert any(run.score.lost for run in runs.values())
assert on_honest["Nothing new"]["gallery"].score.lost > 0
assert on_honest["Nothing new"]["daily-archive"].score.lost > 0
assert on_honest["Equal title"]["equal-titles"].score.lost == 19

assert hasty.stop == usual.stop == "parked" and hasty.refused
assert hasty.score.lost > 0 and usual.score.lost == 0

on_wiki = {name: cl.bfs(wiki, guards=[guard()]) for name, guard in SIMPLE_GUARDS.items()}
wasted = sorted((run.score.wasted, name) for name, run in on_wiki.items() if solved(run))
assert wasted[0] == (5, "equal title")
