from crawllab.classroom.choices import SIMPLE_GUARDS

assert news.real_pages == 21
assert sum("?page=" in url for url in cl.bfs(news, max_pages=32).order) == 15
assert circling.stop == "budget" and circling.order[1:] == (remembering.order[1:] * 4)[:19]
assert any(len(cycle) == 6 for cycle in remembering.cycles)
assert remembering.stop == "finished" and remembering.score == (7, 0, 0)
assert limited.stop == "finished" and limited.score.lost == 0
assert cl.bfs(journal, guards=[depth_limit]).score.lost == 40 - 5
assert cl.bfs(journal, guards=[EqualContent()]).score == (41, 0, 0)

for stuck, escaped in (paging, hashing), (tracked, untracked), (in_sessions, no_sessions):
    assert stuck.stop == "budget" and len(set(stuck.order)) == len(stuck.order)
    assert escaped.stop == "finished" and escaped.score.lost == 0

shown_titles = [tracked.pages[url].title for url in tracked.order[14:19]]
assert len(set(shown_titles)) < len(shown_titles)
assert sum("/product" in url for url in untracked.order) == 14
assert sum("/product" in url for url in set(map(without_query, tracked.order))) == 1
no_query = cl.bfs(shop, guards=[OncePer(without_query)])
assert sum("/product" in url for url in no_query.order) == 1
assert no_query.stop == "finished" and no_query.score[1:] == (13, 0)
assert cl.bfs(news, guards=[EqualContent()]).order == hashing.order
assert cl.bfs(shop, guards=[OncePer(without_known)]).order == untracked.order
assert without_known("http://a.test/?q=&sid=1") == "http://a.test/?q="
assert stories.stop == "finished" and stories.score.lost == len(stories.refused) == 9

assert following.stop == "error" and following.score.lost > 0
assert "TooManyRedirects" in following.message and "30" in following.message
assert queueing.stop == "finished" and queueing.score.lost == 0
assert sum("/go/" in url for url in queueing.order) == 1 + 10
assert queueing.order[-1] == redirects.start + "go/11"
login, account, old_story = (redirects.start + path for path in ("login", "account", "old-story"))
assert (queueing.pages[login].redirect, queueing.pages[account].redirect) == (account, login)
assert queueing.order.count(login) == queueing.order.count(account) == 1
moved = queueing.pages[old_story].redirect
assert moved in queueing.kept
assert not any(moved in queueing.pages[url].links for url in queueing.kept)

for site, title, lost in (news, "News", 15), (journal, "Journal", 39):
    by_title = cl.bfs(site, guards=[cl.guards.EqualTitle()])
    assert by_title.score.lost == lost
    assert {page.title for url, page in by_title.pages.items() if "page=" in url} == {title}

assert [url for url in spellings if cl.web.normalise(url) == "http://example.org/shop"] == [
    spellings[0],
    spellings[2],
    spellings[4],
]
assert [url for url in urls if url.startswith(HOME) != wanted(url)] == urls[1:3]
for before, after in scores.values():
    assert after.lost == 0 and after.wasted < before.wasted

club = cl.site("path-sessions")
tries = {name: cl.bfs(club, guards=[guard()]) for name, guard in SIMPLE_GUARDS.items()}
ended = {name: (run.requests, run.score) for name, run in tries.items() if run.stop != "budget"}
assert ended == dict.fromkeys(["equal content", "equal title"], (72, (16, 0, 56)))
assert cl.crawl(club, frontier=cl.Queue()).stop != "budget"
