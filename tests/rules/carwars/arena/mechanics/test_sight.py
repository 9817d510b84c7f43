"""Lines of fire are remembered, and still come out as if each were measured afresh."""

import pytest

from rules.carwars.arena.mechanics.sight import Sights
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
