"""A container is followed exactly, also when it is too long to be compared whole."""

import random
from collections import Counter

import pytest
from student_answers import define
from sweeps import sample

from crawllab.watching.limited_call import LimitedCall
from crawllab.watching.recorder import Recorder

PROGRAM = """
def change(box, plan, left):
    for choice, item in plan:
        if choice < 0.6 or not box:
            {push}
        else:
            gone = {pop}
            left.append((gone,))
"""
CHANGES = {
    "queue": ("deque()", "box.append(item)", "box.popleft()"),
    "backward queue": ("[]", "box.insert(0, item)", "box.pop()"),
    "stack": ("[]", "box += [item]", "box.pop()"),
    "heap": ("[]", "heapq.heappush(box, item)", "heapq.heappop(box)"),
    "sorted list": ("[]", "bisect.insort(box, item)", "box.pop(len(box) // 2)"),
    "slices": ("[]", "box = box + [item]", "box[0]; box = box[1:]"),
    "set": ("set()", "box.add(item)", "box.pop()"),
    "dict": ("{}", "box[item] = 1", "box.popitem()[0]"),
}


@pytest.mark.parametrize("name", CHANGES)
@pytest.mark.parametrize("seed", sample(range(3), every=3))
def test_what_joins_and_leaves_is_what_the_program_says(name, seed):
    empty, push, pop = CHANGES[name]
    change = define(PROGRAM.format(push=push, pop=pop))
    rng = random.Random(seed)
    plan = [(rng.random(), item) for item in rng.sample(range(1000, 9999), 900)]
    box, left = eval(empty, change.__globals__), []
    call = LimitedCall(10_000)
    recorder = Recorder(call.printed)
    call.observer = recorder.observe
    assert not call.run(change, box, plan, left).error
    [followed] = [each for each in recorder.containers if each.name == "box"]
    assert followed.size > 100
    assert [(take.value,) for take in followed.takes if not take.is_read] == left
    joined = Counter(item for batch in followed.batches for item in batch.items)
    assert max(joined.values()) == 1 and joined.total() == len(plan) - len(left)
