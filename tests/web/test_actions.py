"""Links that act are refused, and pages that only talk about acting are not."""

import pytest
from web.replay import crawl, page, redirect, serve

import crawllab as cl

ADDRESSES_THAT_ACT = """
/delete/7 /todo/7/delete /todo/delete/7/ /del/7 /remove/milk /delete.php?id=7 /deleteItem?id=7
/item_delete.php?id=7 /delete-item/7 /tasks/3/toggle /done/3 /update/3 /complete/3 /posts/9/like
/logout /logout/ /accounts/logout/?next=/ /users/sign_out /Account/LogOff /logout.php /user-logout
/?add-to-cart=1 /cart/add/7 /cart/clear-all /addtocart?sku=ab /?remove_item=9f86d081 /?delete=7
/?action=purge /index.php?title=Main&action=delete /?do=logout /ucp.php?mode=logout /?logout
/index.php?page=logout /index.php?r=post/delete&id=7 /wiki/Special:UserLogout /?action=watch
/x?_wpnonce=ab12 /course.php?sesskey=Zx81 /clear-completed /unsubscribe?u=ab /mark-all-read
/blog/7/delete /eliminar/7 /abmelden /api/items/3f2b8c1e-77aa-4c1d-9e0f-5a6b7c8d9e0f/remove
/cart/empty /cart/clear /basket/add/mug /tasks/buy-milk/delete /blog/my-trip/delete
/reset /clear-cache /cross_off/3 /uncross/3 /toggle_task_status/3 /change_status/3 /deletetask/3
/toggle/buy-milk /complete/milk /posts/my-trip/like /follow/ann /task_done/3 /?toggle=1 /?vote=1
/cart-add/7/red-mug/ /add_cart/mug/ /cart_clear /cart/change?line=1&quantity=0 /remove/7/9/
/vote.php?id=7&type=up /blog/logout/ /library/logout /library/books/dune/delete /docs/delete/7
/index.php?title=Special:UserLogout /index.php?route=checkout/cart/add&product_id=7 /log/delete/7
/api/cache/clear /api/Cart/remove /api/Account/delete /api/Auth/logout /api/Orders/delete
/api/Element/remove/7 /api/Element/remove?name=a /api/users/Ann/delete /api/Queue/purge
/users/7/password/reset /users/ann/password/reset /password/reset?user=ann /game/reset
/delete/notes.txt /files/remove/plan.md /clear /reset-db /delete_student/ann /removeBook/dune
/delete_all_todos /deleteAllTasks /reset_database /clear-history /upvote/1 /delete-note/buy-milk
"""
ADDRESSES_TO_READ = """
/sql-delete.html /docs/16/sql-delete.html /docs/delete /manual/commands/logout /wiki/Delete
/library/os.html /blog/how-to-delete-your-account /questions/12/delete-a-file /sql/sql_delete.asp
/search?q=delete /index.php?title=Delete /index.php?title=Logout /tags/logout /?action=history
/archive/2024 /watch?v=1 /tasks?done=1 /edit/7 /add /login /cart /delivery /deleted-scenes
/help/delete-account /en-US/docs/Web/HTTP/Methods/DELETE /posts/remove-duplicates-from-a-list
/man/1/remove.html /orders/7 /delete.html /?do=login&sectok= /articles/logout-patterns /report/7
/tutorial/delete/examples /release/update-2 /?tag=delete /?s=log+out /wiki/Special:Log
/docs/delete?lang=en /docs/reset?v=2 /tasks/done /done?page=2 /2024/05/update /stop/123 /cli/delete/
/repo/tree/reset.py?id=3f2b8c1e77aa4c1d9e0f5a6b7c8d9e0f3f2b8c1e /src/remove.c /cart/view
/?view=report&id=7 /cart/checkout /order/7
/delete/index.html /sql/delete/syntax.html /category/climate-change/page/2/
/authors/mark-twain/books /complete-guide/chapter-1
"""
LINKS_THAT_ACT = [
    '<a href="/x/7">Delete</a>',
    '<a href="/x/7">[remove]</a>',
    '<a href="/x/7">Delete this task</a>',
    '<a href="/x/7">×</a>',
    '<a href="/x/7">Löschen</a>',
    '<a href="/x/7">删除</a>',
    '<a href="/x/7">Mark as done</a>',
    '<a href="/x/7">Add to cart</a>',
    '<a href="/x/7">Sign out</a>',
    '<a href="/x/7">Delete book</a>',
    '<a href="/x/7">Delete files</a>',
    '<a href="/x/7">Del book</a>',
    '<a href="/x/7">Remove address</a>',
    '<a href="/x/7">Remove items</a>',
    '<a href="/x/7">Vote up</a>',
    '<a href="/x/7">👍</a>',
    '<a href="/x/7" method="post">go</a>',
    '<a href="/x/7">Log out (ann)</a>',
    '<a href="/x/7">Delete “Buy milk”</a>',
    '<a href="/x/7"><img alt="Delete"></a>',
    '<a href="/x/7"><i class="fa fa-trash"></i></a>',
    '<a href="/x/7" title="Delete">go</a>',
    '<a href="/x/7"></a> <a href="/x/7">Delete</a>',
    '<a href="/x/7" data-method="delete">go</a>',
    '<a href="/x/7" data-turbo-method="POST">go</a>',
    '<a href="/x/7" hx-delete="/x/7">go</a>',
    '<a href="/x/7" data-confirm="Sure?">go</a>',
    """<a href="/x/7" onclick="return confirm('Sure?')">go</a>""",
]
LINKS_TO_READ = [
    ("/sql-delete.html", ">DELETE"),
    ("/sql-delete", ">DELETE"),
    ("/docs/remove", ">Remove"),
    ("/x/7", ">How to delete a file"),
    ("/x/7", ">Remove duplicates from a list"),
    ("/x/7", ">remove()"),
    ("/x/7", ">Cancel"),
    ("/search?q=delete", ">Delete"),
    ("/manual/logout.html", ">logout"),
    ("/x/7", '>Red mug</a><a href="/x/7">Buy now'),
    ("/shop", '>Clear all</a><a href="/shop">Shop'),
    ("/repo/commit/?id=" + "3f2b8c1e" * 5, ">Remove file"),
    ("/glossary?letter=X", ">X"),
    ("/x/7", 'data-method="get">go'),
    ("/x/7", 'data-method="delete">Destroy</a><a href="/x/7">Show'),
]


def links_to(path):
    return f'<a href="{path.replace("&", "&amp;")}">go</a>'


@pytest.mark.parametrize("path", ADDRESSES_THAT_ACT.split())
def test_an_address_that_acts_is_refused(path):
    run, log = crawl({"/": links_to(path)})
    assert log.pages == ["/"]
    assert "its address says" in run.refused[log.origin + path]


@pytest.mark.parametrize("path", ADDRESSES_TO_READ.split())
def test_an_address_that_only_talks_about_acting_is_fetched(path):
    assert crawl({"/": links_to(path)})[1].pages == ["/", path]


@pytest.mark.parametrize("link", LINKS_THAT_ACT)
def test_a_link_that_acts_is_refused(link):
    run, log = crawl({"/": link})
    assert log.pages == ["/"]
    assert "acts" in run.refused[log.origin + "/x/7"]


@pytest.mark.parametrize(("path", "rest"), LINKS_TO_READ)
def test_a_link_that_only_talks_about_acting_is_followed(path, rest):
    assert crawl({"/": f'<a href="{path}" {rest}</a>'})[1].pages == ["/", path]


@pytest.mark.parametrize("path", ["/lists/7/tidy", "/dedupe/7", "/lists/7?tidy=1", "/?nodups=7"])
def test_a_label_that_could_be_a_title_is_refused_beside_an_id(path):
    assert crawl({"/": f'<a href="{path}">Remove duplicates</a>'})[1].pages == ["/"]


def test_signing_out_is_refused_though_its_address_ends_in_html():
    assert crawl({"/": '<a href="/logout.html">Log out</a>'})[1].pages == ["/"]


BUTTONS = [*(f"/delete/{n}" for n in range(20)), "/logout", "/?add-to-cart=1", "/?action=purge"]
TO_DO = {"/": page(*BUTTONS, "/about"), "/about": '<a href="/x/7">Delete</a>'}


def watched(site):
    def walk(start, links):
        seen = [start]
        for url in seen:
            seen += [link for link in links(url) if link not in seen]

    return cl.watch(walk, site)


@pytest.mark.parametrize(
    "traversal", [cl.bfs, cl.dfs, cl.traverse, cl.crawl, cl.find_cycles, watched]
)
def test_every_traversal_refuses_them_and_counts_them(traversal):
    with serve(TO_DO) as log:
        run = traversal(cl.live(log.origin, delay=0))
    assert log.pages == ["/", "/about"]
    assert set(run.refused) == {log.origin + path for path in [*BUTTONS, "/x/7"]}
    assert "24 links" in run.message


def test_an_option_follows_them():
    with serve(TO_DO) as log:
        cl.bfs(cl.live(log.origin, delay=0, follow_actions=True))
    assert log.pages == ["/", *BUTTONS, "/about", "/x/7"]


def test_neither_a_redirect_nor_a_sitemap_leads_to_one():
    routes = {"/": page("/a"), "/a": redirect("/logout"), "/sitemap.xml": "{origin}/delete/1"}
    assert crawl(routes, sitemap=True)[1].pages == ["/", "/a", "/sitemap.xml"]


def test_a_crawl_that_goes_on_from_a_file_still_knows_them(tmp_path):
    with serve({"/": page("/a") + '<a href="/x/7">Delete</a>'}) as log:
        cl.bfs(cl.live(log.origin, delay=0), max_pages=1).save(tmp_path / "run.json")
        cl.bfs(cl.live(cl.load(tmp_path / "run.json"), delay=0))
    assert log.pages == ["/", "/a"]


def test_a_page_that_another_page_shows_is_not_lost_to_its_destroy_link():
    destroy = '<a href="/posts/7" data-method="delete">Destroy</a>'
    _, log = crawl({"/": page("/admin", "/posts/7"), "/admin": destroy})
    assert log.pages == ["/", "/admin", "/posts/7"]


def rows(*buttons, items=("3", "4", "5")):
    """A list in which each row has each (address, label), with its own item in the address."""
    links = [f'<a href="{href.format(n)}">{label}</a>' for n in items for href, label in buttons]
    return "<ul><li>" + "<li>".join(links)


@pytest.mark.parametrize(
    "html",
    [
        rows(("/archive/{}", "Archive"), ("/block/{}", "Block")),
        rows(("/admin/index.php?ban={}", "Ban")),
        rows(("/archive?v={}", "Archive")),
        rows(("/untrack?tag={}", "Untrack"), items=("red", "blue")),
        rows(("/s.php?id={}&to=0", "Disable")) + rows(("/s.php?id={}&to=1", "Enable"), items="6"),
        rows(("/oppgave/{}/ferdig", "Ferdig")),
        rows(("/x.php?n={}", '<img src="/tick.png">')),
        rows(("/x/{}", '<i class="fa fa-play"></i>')),
        rows(("/lamp/{}/on", "On"), ("/lamp/{}/off", "Off"), items=("hall", "porch")),
        rows(("/block/{}", "Block"), ("/delete/{}", "Delete"), items=("3",)),
        rows(("/{}/detection/pause", "pause"), ("/{}/config/write", "write"), items="0"),
        rows(("/?name={}&action=start", "Go"), ("/?name={}&action=clearlog", "Log"), items="a"),
        '<a href="/26/on"><button>ON</button></a><a href="/?fan=0"><button>Fan 2 off</button></a>',
        '<a href="/light/on">Turn On</a><a href="/off">Turn Off</a><a href="/LED=ON">here</a>',
        '<p>Sound <a href="switchSound">off</a></p>',
        '<a href="/led1on">Light</a><a href="/fanOff">Fan</a><a href="/relay/off/2">Pump</a>',
        '<a href="/pump/run" class="btn btn-primary">Water</a><a href="/H" role="button">High</a>',
    ],
)
def test_a_button_is_refused_though_no_list_has_its_word(html):
    assert crawl({"/": html})[1].pages == ["/"]


@pytest.mark.parametrize(
    "html",
    [
        rows(("/x/{}", "View"), ("/y/{}", "Edit"), ("/?page={}&action=history", "Older")),
        rows(("/x/{}", "3 comments")),
        rows(("/ticket/{}", "b21ed368e0"), items=["b21ed368e0"]),
        rows(
            ("/users/{}/posts", "Posts"),
            ("/{}/summer/", "summer/"),
            ("/shop/items", "items"),
            items="7",
        ),
        rows(("/x/{}", "Continue reading"), ("/y/{}", "Learn more")),
        "".join(rows(("/x/{}", f"Post {n}"), ("/x/{}", "Weiterlesen"), items=n) for n in "345"),
        rows(("/x/{}", "Untitled"), items="12") + page("/x/3", "/x/4", "/x/5"),
        page("/hands-on", "/python", "/PYTHON", "/kickoff", "/on/tour", "/list?in_stock=on"),
        '<a href="/items?_next=100">✖</a><a href="/items?_next=100">Next page</a>',
        '<a href="/?page=2" class="btn">Older</a><a href="/about" class="btn">Who we are</a>',
        '<a href="/shop" class="btn">Shop now</a><a href="/shop">Shop</a>',
        '<meta name="generator" content="mkdocs">' + page("/usage/reset/", "/logout/"),
    ],
)
def test_what_is_known_to_read_is_followed(html):
    run, log = crawl({"/": html})
    assert len(log.pages) > 1 and not run.refused


def test_a_public_site_is_judged_by_verbs_and_attributes_alone(monkeypatch):
    monkeypatch.setattr("crawllab.web.fetching.Client.is_private", False)
    html = rows(("/x/{}", "Weiterlesen")) + page("/?do=impressum", "/delete/3")
    assert sorted(crawl({"/": html})[1].pages) == ["/", "/?do=impressum", "/x/3", "/x/4", "/x/5"]


def test_a_button_in_each_row_is_followed_if_its_command_reads():
    labels = {"show": "S", "reset": "R"}
    links = [f'<a href="/?cmd={c}&w={w}">{labels[c]}</a>' for w in "ab" for c in labels]
    pages = crawl({"/": "".join(links)})[1].pages
    assert sorted(pages) == ["/", "/?cmd=show&w=a", "/?cmd=show&w=b"]
