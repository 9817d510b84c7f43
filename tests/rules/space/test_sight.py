"""Lines among boxes come out the same with an index as without."""

import random

import pytest

from rules.space import index
from rules.space.index import BoxIndex
from rules.space.plane import SIDES, Box, Pose
from rules.space.sight import Screens, inches_through


def test_clouds_that_overlap_are_counted_once():
    clouds = BoxIndex(Box(Pose(0, y), 1, 0.5) for y in (2, 2.5, 2.25, 6))
    assert inches_through((0, 0), (0, 6), clouds) == pytest.approx(1.5 + 0.5)


@pytest.mark.parametrize("seed", range(5))
def test_an_index_changes_no_answer(seed, monkeypatch):
    chance = random.Random(seed)

    def box(length, width):
        pose = Pose(chance.uniform(0, 16), chance.uniform(0, 16), chance.randrange(360))
        return Box(pose, length, width)

    walls = [box(chance.uniform(0.2, 3), 0.25) for _ in range(40)]
    pairs = [(box(1, 0.5), box(1, 0.5)) for _ in range(40)]

    def answers():
        screens, areas = Screens(walls), BoxIndex(walls)
        for firer, target in pairs:
            point = screens.shortest_line(firer.pose.xy, firer, SIDES, target, but=())
            yield point and Pose(*point).kept()
            yield inches_through(firer.pose.xy, target.pose.xy, areas)
            yield areas.within(2, firer.pose.xy)

    indexed = list(answers())
    monkeypatch.setattr(index, "_FEW", len(walls))
    assert list(answers()) == indexed
    assert None in indexed
    assert any(isinstance(each, Pose) for each in indexed)
