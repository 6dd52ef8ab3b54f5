import networkx as nx
import pytest


def as_networkx(rows):
    graph = nx.DiGraph()
    for node, row in rows.items():
        graph.add_weighted_edges_from((node, link, weight) for link, weight in row.items())
    return graph


def ends(maze):
    return maze.graph["start"], maze.graph["goal"]


def path_cost(graph, nodes):
    return sum(graph[a][b].get("weight", 1) for a, b in nx.utils.pairwise(nodes))


# The opening picture: each search wins in one way.
by_queue, by_stack, by_heap = cl.bfs(rooms), cl.dfs(rooms), cl.astar(rooms)
assert set(rooms.graph["maze"].costs.values()) == {9}
assert len(by_queue.path) == len(nx.shortest_path(rooms, *ends(rooms)))
assert len(by_queue.path) < min(len(by_stack.path), len(by_heap.path))
assert len(by_stack.order) < min(len(by_queue.order), len(by_heap.order))
lowest = nx.dijkstra_path_length(rooms, *ends(rooms))
assert path_cost(rooms, by_heap.path) == lowest
assert lowest < min(path_cost(rooms, by_queue.path), path_cost(rooms, by_stack.path))

# The roads, and 11.1.
roads = cl.graph("roads")
assert len(roads) == 8 and len(set(run.order) - set(path)) == 3
assert path == nx.shortest_path(roads, "A", "G") == ["A", "C", "G"]
assert path_cost(roads, path) == 16
assert cl.bfs(accident, "A", goal="G").path == path and path_cost(accident, path) == 97
assert nx.single_source_dijkstra(roads, "A", "G") == (12, list("ABDFG"))

# The first try, and Dijkstra.
assert all(roads[a][b]["weight"] == w for a, b, w in as_networkx(triangle).edges(data="weight"))
assert first_try(triangle, "A")["C"] == 7
assert nx.dijkstra_path_length(as_networkx(triangle), "A", "C") == 5
with pytest.raises(AssertionError, match="Marking on push"):
    cl.check("dijkstra", first_try)
cl.check("dijkstra", dijkstra)
assert cl.watch(dijkstra, "roads").cost == nx.single_source_dijkstra_path_length(roads, "A")

# 11.2
pushed = []
real_push = heapq.heappush
with pytest.MonkeyPatch.context() as patch:
    patch.setattr(heapq, "heappush", lambda heap, e: (pushed.append(e), real_push(heap, e)))
    assert dijkstra(shortcuts, "S") == {"S": 0, "A": 1, "B": 3, "G": 6}
assert [total for total, node in pushed if node == "G"] == [9, 8, 6]

# The same loop with three frontiers, and the textbook's table.
assert cl.traverse(roads, "A", cl.Queue()).order == cl.bfs(roads, "A").order
assert cl.traverse(roads, "A", cl.Stack(), reverse=True).order == cl.dfs(roads, "A").order
assert general.order == textbook.order == cl.watch(dijkstra, "roads").order
assert general.path == textbook.path == list("ABDFG")


def offers(search, town):
    entries = [event.entry for event in search.trace.events if event.kind == "push"]
    return [(entry.parent, entry.cost) for entry in entries if entry.node == town]


falling = {town: offers(textbook, town) for town in roads if len(offers(textbook, town)) > 1}
assert falling == {"C": [("A", 7), ("B", 5)], "G": [("C", 14), ("F", 12)]}
assert offers(general, "G") == [*falling["G"], ("H", 15)]

# The swamp, and 11.3.
assert path_cost(swamp, cl.bfs(swamp).path) == 69
assert nx.dijkstra_path_length(swamp, *ends(swamp)) == path_cost(swamp, honest.path) == 31
assert path_cost(swamp, cl.dijkstra(swamp).path) == 31
assert (len(cl.dijkstra(swamp).order), len(honest.order), len(lying.order)) == (390, 108, 52)
assert path_cost(swamp, lying.path) == 61 and max(swamp.graph["maze"].costs.values()) == 9
swamp_goal = swamp.graph["goal"]
for a, b, weight in swamp.edges(data="weight", default=1):
    assert abs(manhattan(a, swamp_goal) - manhattan(b, swamp_goal)) == 1 <= weight

# Drawing walls.
assert path_cost(rooms, panel.run.path) == lowest
walled = rooms.copy()
walled.remove_nodes_from([(6, 2), (6, 15)])
mud = rooms.graph["maze"].costs
assert nx.has_path(walled, *ends(rooms))
assert not nx.has_path(nx.restricted_view(walled, mud, []), *ends(rooms))
walled.remove_nodes_from(list(rooms[rooms.graph["goal"]]))
start_cell = rooms.graph["start"]
assert set(cl.dijkstra(walled).order) == nx.descendants(walled, start_cell) | {start_cell}

# 11.4
steps = nx.Graph((a, b) for a in WORDS for b in WORDS if sum(map(str.__ne__, a, b)) == 1)
assert len(WORDS) == 12 and not {"het", "han"} & WORDS
assert list(nx.all_shortest_paths(steps, "cat", "hen")) == [ladder.path]
assert ladder.path == ["cat", "hat", "hit", "pit", "pin", "pen", "hen"]

# 11.5
assert dijkstra(refund, "S")["A"] == 2
assert nx.bellman_ford_path_length(as_networkx(refund), "S", "A") == 1
with pytest.raises(ValueError, match="-2"):
    cl.dijkstra(refund, "S")

# Admissible, but not consistent.
remaining = nx.shortest_path_length(as_networkx(detour), target="G", weight="weight")
assert all(guesses[node] <= remaining[node] for node in detour)
assert misled.path == list("SBCG") and path_cost(as_networkx(detour), misled.path) == 7
assert nx.astar_path(as_networkx(detour), "S", "G", lambda node, _: guesses[node]) == list("SACG")
assert remaining["S"] == 5 and offers(misled, "C") == [("B", 4), ("A", 2)]

# Other goals and other starts.
to_n = [nx.shortest_path(steps, "cat", word) for word in WORDS if word.endswith("n")]
assert to_any.path == min(to_n, key=len)
assert nearest.cost == nx.multi_source_dijkstra_path_length(roads, {"A", "G"})
