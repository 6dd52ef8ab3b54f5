import networkx as nx

from crawllab.files import COURSE

key = (COURSE / "answers/01-breadth-first.md").read_text(encoding="utf-8")


def bfs_order(graph, start):
    return list(nx.bfs_tree(graph, start))


def peak(graph, start):
    """The greatest length of the queue in a BFS that marks on push."""
    waiting = greatest = 0
    for step in cl.steps(graph, start):
        waiting += {"push": 1, "pop": -1}.get(step.kind, 0)
        greatest = max(greatest, waiting)
    return greatest


# The first picture, and the two crawlers.
assert nx.is_arborescence(nx.DiGraph(tree))
assert list(naive("A", links)) == cl.bfs("tree").order == bfs_order(nx.DiGraph(tree), "A")
assert list(bfs("A", diamonds.successors)) == bfs_order(diamonds, "A")

# 1.1
visits = cl.watch(naive, diamonds).order
assert visits.count("G") == len(list(nx.all_simple_paths(diamonds, "A", "G"))) == 4
assert visits.count("D") == 2
ten_diamonds = nx.DiGraph()
for top in range(0, 30, 3):
    nx.add_path(ten_diamonds, [top, top + 1, top + 3])
    nx.add_path(ten_diamonds, [top, top + 2, top + 3])
assert list(naive(0, ten_diamonds.successors)).count(30) == 1024

# The stepper and the quiz.
at_d = [step for step in cl.steps(diamonds) if step.node == "D"]
assert [step.kind for step in at_d] == ["push", "mark", "seen", "pop", "visit"]
assert " ".join(bfs_order(cl.random_graph(seed=1), "A")) in key

# 1.2
distance = nx.shortest_path_length(shop, "home")
assert [len(level) for level in nx.bfs_layers(shop, "home")] == [1, 3, 6, 5]
left_out = set(shop) - set(cl.bfs(shop, max_pages=10).order)
assert left_out == {"Emma", "Ulysses", "clock", "sale", "jazz"}
for budget in range(1, len(shop) + 1):
    order = cl.bfs(shop, max_pages=budget).order
    assert {page for page in shop if distance[page] < distance[order[-1]]} <= set(order)

# Distance and parent.
assert cl.bfs(network).depth == nx.shortest_path_length(network, "A")
assert [cl.bfs(network).parent[page] for page in "GEC"] == ["E", "C", "A"]
assert sorted(map("".join, nx.all_simple_paths(network, "A", "G"))) == ["ABDEG", "ACEG"]

# O(V + E): one pop for each page, and one look at each link. The start is pushed without a link.
kinds = [step.kind for step in cl.steps(shop)]
assert kinds.count("pop") == kinds.count("push") == len(shop)
assert kinds.count("push") - 1 + kinds.count("seen") == shop.number_of_edges()

# 1.3 to 1.5
assert len(docs) == 526 and 0.04 < nx.density(docs) < 0.07
assert longest_queue(0, all_pages) == 19_702 and peak(nx.complete_graph(200), 0) == 199
assert cl.traverse(shop, frontier=cl.Queue()).order == bfs_order(shop, "home")
assert len(run.path) - 1 == nx.shortest_path_length(docs, run.path[0], "c-api/list.html")
assert max(from_home.depth.values()) == nx.eccentricity(docs, "index.html") == 3

# The practice shop, and 1.6.
assert crawl.pages["http://shop.test/products/tin-lantern"].status == 404
assert "robots.txt" in crawl.refused["http://shop.test/basket"]
assert sum("/products/" in address for address in crawl.order) == 14
assert set(crawl.kept) < set(crawl.order)
assert {address.split("/")[2] for address in crawl.order} == {"shop.test"}
assert len({address.split("/")[3] for address in crawl.order[:5]}) == 5

# Your own graph.
assert peak("A -> B; B -> C; C -> D; D -> E; E -> F", "A") == 1
assert peak("A -> B, C, D, E, F", "A") == 5
