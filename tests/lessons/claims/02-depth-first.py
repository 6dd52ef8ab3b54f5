import networkx as nx

from crawllab.files import COURSE

key = (COURSE / "answers/02-depth-first.md").read_text(encoding="utf-8")
tree = cl.graph("tree")


def preorder(graph, start="A"):
    return list(nx.dfs_preorder_nodes(graph, start))


def mirrored(graph):
    return nx.DiGraph({page: list(graph[page])[::-1] for page in graph})


def times(graph):
    """networkx reports a discovery as "forward" and a finish as "reverse"."""
    events = [page for _, page, kind in nx.dfs_labeled_edges(graph, "A") if kind != "nontree"]
    found = {}
    for time, page in enumerate(events, 1):
        found[page] = (*found.get(page, ()), time)
    return found


def tallest_stack(search, graph):
    """The greatest length of the variable `stack`, over every line that the search runs."""
    crawl = search("A", graph.successors)
    heights = []

    def measure(frame, event, argument):
        if frame.f_code is search.__code__:
            heights.append(len(frame.f_locals.get("stack", [])))
            return measure
        return None

    sys.settrace(measure)
    list(crawl)
    sys.settrace(None)
    return max(heights)


# The first picture.
shop = cl.graph("shop")
order = cl.dfs(shop).order
assert order == preorder(shop, "home") and len(order) == 15
assert set(order[1 : order.index("games")]) == {"books"} | nx.descendants(shop, "books")

# The recursive functions, and 2.1.
assert cl.watch(naive, tree).order == preorder(tree) == list("ABEFCDGH")
assert set(linked_back.edges) == set(tree.edges) | {("F", "A")}
endless = cl.watch(naive, linked_back, max_pages=12)
assert endless.order == list("ABEF" * 3) and endless.stop == "budget"
assert cl.watch(dfs, linked_back).order == preorder(linked_back)
assert nx.shortest_path(linked_back, "A", "H") == list("ADGH")
quiz_order = cl.watch(dfs, cl.random_graph(seed=2)).order
assert quiz_order == preorder(cl.random_graph(seed=2)) and " ".join(quiz_order) in key

# 2.2 and 2.8
overflow = "stopped by RecursionError"
assert crawl_chain(100) == "visited 100 pages" and crawl_chain(5000) == overflow
assert crawl_chain(limit) == crawl_with_double_limit(5 * limit) == overflow
assert crawl_with_double_limit(limit) == f"visited {limit} pages"
assert sys.getrecursionlimit() == limit in (1000, 3000)
long_chain = nx.path_graph(5000, nx.DiGraph)
for loop in marks_on_pop, like_recursion:
    assert list(loop(0, long_chain.successors)) == list(long_chain)

# The times, and 2.3.
assert cl.watch(dfs, tree).times == times(tree) and times(tree)["B"] == (2, 7)
assert {page for page in tree if 2 < times(tree)[page][0] < 7} == {"E", "F"}
assert cl.watch(dfs, triangle).times == times(triangle) == {"A": (1, 6), "B": (2, 5), "C": (3, 4)}
assert run.scene().badges != "times"  # with that badge, the picture names the kinds of edge

# Your own search.
assert told == preorder(nx.DiGraph(friends), "Ana") == ["Ana", "Bo", "Di", "Cy"]
assert cl.bfs(friends).order == ["Ana", "Bo", "Cy", "Di"]

# 2.4 to 2.6
assert "reversed(links(page))" in cl.dfs(tree).trace.code
assert list(swapped("A", tree.successors)) == preorder(mirrored(tree)) == list("ADGHCBFE")
assert list(swapped("A", mirrored(tree).successors)) == preorder(tree)
assert on_pop.order == preorder(mirrored(shortcut)) == list("ADBC")
assert on_push.order == list("ADCB")
assert list(like_recursion("A", linked_back.successors)) == preorder(linked_back)
large_star = nx.DiGraph({"A": range(1000)})
assert [tallest_stack(marks_on_pop, graph) for graph in (star, large_star)] == [6, 1000]
assert [tallest_stack(like_recursion, graph) for graph in (star, large_star)] == [2, 2]

# 2.7 and 2.9
assert nx.eccentricity(detour, "A") == 2
assert cl.bfs(detour, max_depth=2).order == list("ABCD")
assert cl.dfs(detour, max_depth=2).order == list("ABC")
in_the_text = sorted(dom, key=lambda name: html.index(f"<{name}>"))
assert cl.dfs(dom).order == in_the_text != cl.bfs(dom).order
assert [tag.name for tag in body.find_all()] == in_the_text[1:]
