"""What lesson 3 and its answers say. Work is counted and never timed."""

import heapq
from collections import Counter

import networkx as nx


class Counted(str):
    """A text that counts the comparisons that Python's own containers make."""

    count = 0
    __hash__ = str.__hash__

    def __eq__(self, other):
        Counted.count += 1
        return str.__eq__(self, other)

    def __lt__(self, other):
        Counted.count += 1
        return str.__lt__(self, other)


def counted(job, *args):
    Counted.count = 0
    job(*args)
    return Counted.count


def search_for_each_link(container):
    return [Counted(link) in container for _, link in docs.edges]


class Asked(set):
    count = 0

    def __contains__(self, page):
        self.count += 1
        return super().__contains__(page)


asked = Asked()
list(cl.steppers.breadth_first(0, nx.complete_graph(4).neighbors, deque(), asked))
assert asked.count == 12
code = cl.bfs("A -> B, C, D; B -> A, C, D; C -> A, B, D; D -> A, B, C").scene().runs[0].code
lit = [code.lines[number - 1].strip() for step in code.running for number in set(step)]
assert lit.count("if link not in visited:") == 12

# 3.1
assert (len(docs), docs.number_of_edges()) == (526, 16_537)
assert list_total == counted(search_for_each_link, pages)
assert 2_000_000 < list_total < 4_000_000 and list_total / 16_537 > 120
assert comparisons(pages, "no such page") == 526

# 3.2, and Python's own set
assert 1 < table_total / 16_537 < 2
assert sum(len(bucket) <= 1 for bucket in table) > 800
assert counted(search_for_each_link, set(pages)) < 1.01 * 16_537
assert len(shop) == 15 and max(map(len, make_table(shop, 8))) > 1

# The length as a hash
by_length = {}
for name in pages:
    by_length.setdefault(len(name), []).append(name)
by_length_total = sum(by_length[len(link)].index(link) + 1 for _, link in docs.edges)
assert len(by_length) < 40 and round(by_length_total / 16_537) == 13

# 3.3
assert products == {("Heron", "TP-12")}
assert list.__hash__ is set.__hash__ is dict.__hash__ is None

# 3.4
assert (moves_to_empty(100), moves_to_empty(1000)) == (4_950, 499_500)
assert all(moves_to_empty(n) == n * (n - 1) // 2 for n in range(20))
letters = list("ABC")
assert remove_front(letters) == 2 and letters == ["B", "C"]

# The deque: after four visits, it holds the next level of the shop.
assert list(queue) == list(nx.bfs_layers(shop, "home"))[2]
assert round(1_000_000 * (1_000_000 - 1) / 2 / 1e9) == 500

# 3.5
assert 200 < len(cache) < 400
assert 1 < sum(degree == 525 for _, degree in docs.in_degree) < 10

# `min` looks at every item. When a heap doubles, a push makes one more comparison.
for power in range(3, 12):
    names = [Counted(f"{number:05}") for number in range(2**power - 1)]
    assert counted(min, names) == len(names) - 1
    assert counted(heapq.heappush, names, Counted("")) == power
    assert counted(heapq.heappop, names) <= 2 * power

assert all(count == docs.in_degree(name) for name, count in tally.items())

# 3.6
level_sizes = Counter(nx.shortest_path_length(shop, "home").values())
assert rounds(1) == 15 and rounds(100) == len(level_sizes) == 4
assert max(level_sizes.values()) == 6
