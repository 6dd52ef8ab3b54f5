"""A damaged file is refused when it is opened, and never fails later."""

import json
import random
from pathlib import Path

import pytest
from sweeps import sample

import crawllab as cl

RELEASED = sorted((Path(__file__).parents[1] / "release").glob("*/runs/*.json"))
DAMAGE = [None, -1, 0, 1, 2, 999, 1.5, True, "", "x", "visit", [], [0], {}, float("nan")]


def places(value):
    """Each (container, key) in some JSON."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("path", sample(RELEASED, every=5), ids=lambda path: path.stem)
def test_one_damaged_value(path, saved_again, tmp_path):
    rng, damaged = random.Random(path.stem), tmp_path / "run.json"
    if saved_again:
        cl.load(path).save(damaged)
    text = (damaged if saved_again else path).read_text()
    refused = 0
    for _ in range(30):
        data = json.loads(text)
        container, key = rng.choice(list(places(data)))
        container[key] = rng.choice(DAMAGE)
        damaged.write_text(json.dumps(data))
        try:
            run = cl.load(damaged)
        except ValueError as error:
            assert "Cannot open" in str(error)
            refused += 1
            continue
        assert repr(run) and set(run.kept) <= set(run.graph)
        assert len(run.cycles) + len(run.orphans) + len(run.refused) >= 0
        for ending in "html", "csv", "json":
            run.save(tmp_path / f"again.{ending}")
    assert refused > 10


@pytest.mark.parametrize("part", ["events", "pages", "drawing"])
def test_a_negative_weight_or_cost_is_damage(part, tmp_path):
    path = tmp_path / "run.json"
    cl.dijkstra({"A": {"B": 77}}).save(path)
    data = json.loads(path.read_text())
    data[part] = json.loads(json.dumps(data[part]).replace("77", "-77"))
    path.write_text(json.dumps(data))
    with pytest.raises(ValueError, match="negative"):
        cl.load(path)
