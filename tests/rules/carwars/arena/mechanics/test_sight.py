"""Lines of fire are indexed and remembered, and still come out as if each were measured afresh."""

import random

import pytest

from rules.carwars.arena.mechanics.sight import Sights
from rules.space import index
from rules.space.index import BoxIndex
from rules.space.plane import SIDES, Box, Pose
from rules.space.sight import Screens, inches_through
from tests.rules.carwars.arena.staging import staged

FACING = (("Ace", 0, 10, 14, 0), ("Rig", 0, 10, 6, 180))


def gunners(top):
    owed = top.rules.owed(top.game)
    return [top.game.by_id(duty.seat).name for duty in owed if duty.what == "fire, or hold"]


def test_a_pass_has_nobodys_shots_measured_again(monkeypatch):
    top = staged(*FACING, ("Kit", 0, 3, 9, 90))
    assert gunners(top) == ["Ace", "Rig", "Kit"]
    measured = []
    monkeypatch.setattr(Sights, "sight", lambda *shot: measured.append(shot))
    top.run("/turn end vehicle:Ace", "/hold-fire vehicle:Kit")
    assert gunners(top) == ["Rig"]
    assert not measured


@pytest.mark.parametrize(
    ("changes", "left"),
    [
        (["/arena wall x:8 y:10 to_x:12 to_y:10"], []),
        (["/arena wall x:8 y:10 to_x:12 to_y:10 height:low"], ["Ace", "Rig"]),
        ([f"/arena counter kind:smoke x:10 y:{y}" for y in (8, 9, 10, 11)], []),
        (["/arena place vehicle:Ace x:10 y:14 heading:180"], ["Rig"]),
        (["/carwars arm vehicle:Rig weapon:machine-gun face:front remove:True"], ["Ace"]),
    ],
)
def test_who_may_fire_follows_every_change_and_its_undo(changes, left):
    top = staged(*FACING)
    assert gunners(top) == ["Ace", "Rig"]
    assert gunners(top.run(*changes)) == left
    assert gunners(top.run(*["/undo"] * len(changes))) == ["Ace", "Rig"]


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
