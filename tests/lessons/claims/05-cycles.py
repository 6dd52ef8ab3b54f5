from crawllab.files import COURSE

key = (COURSE / "answers/05-cycles.md").read_text(encoding="utf-8")
diamond = cl.graph("diamond")
loops = cl.graph("loops")


def is_topological(order, graph):
    return order in list(nx.all_topological_sorts(graph))


def edges_of_kind(run, kind):
    return {"".join(edge) for edge in run.edge_kinds if run.edge_kinds[edge] == kind}


# The ring: each pop empties the queue, and each visit puts one page into it.
steps = cl.steps(ring, visited=False, max_pages=20)
moves = [step.kind for step in steps if step.kind in ("push", "pop")]
assert moves[:40] == ["push", "pop"] * 20
assert cl.bfs(ring, visited=False, max_pages=20).stop == "budget" and len(cl.bfs(ring).order) == 6

# 5.1
assert seen_twice("A", ring.successors) and not nx.is_directed_acyclic_graph(ring)
assert set(diamond.edges) == {("A", "B"), ("A", "C"), ("B", "D"), ("C", "D")}
assert seen_twice("A", diamond.successors) and nx.is_directed_acyclic_graph(diamond)

# 5.2
met_again = [a + b for a, b, kind in nx.dfs_labeled_edges(loops, "A") if kind == "nontree"]
assert met_again == ["FB", "CE", "GA"]
assert edges_of_kind(cl.find_cycles(loops), "back") == {"FB", "GA"}
assert sorted(map(sorted, nx.simple_cycles(loops))) == [list("ACG"), list("BDF")]

# The colours in code.
for seed in range(50):
    graph = nx.gnp_random_graph(6, 0.25, seed, directed=True)
    reached = graph.subgraph(nx.dfs_tree(graph, 0))
    assert has_cycle(0, graph.successors) != nx.is_directed_acyclic_graph(reached)
watched = cl.graph("A -> B, C; C -> D; D -> E; E -> C")
assert nx.find_cycle(watched, "A")[-1] == ("E", "C")
assert nx.shortest_path(nx.dfs_tree(watched, "A"), "A", "E") == list("ACDE")

# 5.3
four = cl.graph("P -> Q, R, S; Q -> R; R -> P; T -> S, U")
search = cl.dfs(four, recursive=True, everywhere=True)
forest = nx.dfs_tree(four)
assert edges_of_kind(search, "tree") == {a + b for a, b in forest.edges} and forest.size() == 4
others = [edges_of_kind(search, kind) for kind in ("back", "forward", "cross")]
assert others == [{"RP"}, {"PR"}, {"TS"}]
assert list(nx.weakly_connected_components(forest)) == [set("PQRS"), set("TU")]

# 5.4, and the order by finish time.
order = list(nx.bfs_tree(courses, "Intro"))
assert cl.bfs(courses).order == order and order[-2:] == ["Crawling", "Graphs"]
assert order[1:5] == ["Python", "Logic", "Web", "Lists"]
too_early = [edge for edge in courses.edges if order.index(edge[1]) < order.index(edge[0])]
assert too_early == [("Graphs", "Crawling")]
assert nx.shortest_path(courses, "Intro", "Crawling") == ["Intro", "Python", "Web", "Crawling"]
times = cl.dfs(courses, recursive=True).times
plan = sorted(times, key=lambda course: -times[course][1])
assert is_topological(plan, courses) and ", ".join(plan) in key

# 5.5 and 5.6
assert nx.is_directed_acyclic_graph(courses) and not nx.is_tree(courses)
assert len(list(nx.all_simple_paths(courses, "Intro", "Lists"))) == 2
cycles = list(nx.simple_cycles(new_rules))
assert len(cycles) == 2 and set(courses).difference(*cycles) == {"Intro", "Python", "Web"}
assert nx.ancestors(new_rules, "Web") == {"Intro", "Python"}

# 5.7: after n turns, the tortoise has made n hops and the hare 2n.
hops = ["A"]
for _ in range(8):
    hops.append(redirects[hops[-1]])
assert hops[1:5] == list("BCDE") and hops[2::2] == list("CECE")
assert chain_has_cycle("A", redirects) and not chain_has_cycle("A", redirects | {"F": "G"})

# 5.8
longer = cl.bfs(cl.site("calendar"), max_pages=200)
assert longer.stop == "budget" and len(set(longer.order)) == 200

# 5.9, 5.10 and the sitemap.
assert sorted(map(len, nx.weakly_connected_components(site))) == [1, 10]
assert site.degree("draft") == 0
strong = [sorted(part) for part in nx.strongly_connected_components(site) if len(part) > 1]
assert sorted(strong) == [["home", "team"], ["old mugs", "old sale"]]
assert set(site) - set(nx.bfs_tree(site, "home")) == {"old sale", "old mugs", "draft"}
assert set(cl.bfs(site, everywhere=True).order) == set(site)
lost = set(crawl.order) - set(cl.bfs(cl.site("shop")).order)
assert lost == set(crawl.orphans) and len(lost) == 2
assert all(address.removeprefix("http://shop.test") in key for address in lost)
