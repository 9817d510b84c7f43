"""Who moves first (p8)."""

import pytest

from tests.support.tabletop import Tabletop, holds


def tied(ace, rig, speed=50):
    """Each driver's reflexes roll this."""
    return Tabletop(
        "/game start game:carwars",
        "/game rule name:reflexes value:on",
        f"/carwars add name:Ace template:bastion speed:50 dice:{ace}",
        f"/carwars add name:Rig template:bastion speed:{speed} dice:{rig}",
        "/arena new",
    )


@pytest.mark.parametrize(
    ("ace", "rig", "speed", "up", "may_go"),
    [
        (4, 2, 50, "Rig", ["Ace", "Rig"]),
        (2, 4, 50, "Ace", ["Ace", "Rig"]),
        (3, 3, 50, "Ace", ["Ace"]),
        (2, 6, 45, "Ace", ["Ace"]),
    ],
)
def test_at_one_speed_the_faster_reflexes_choose_when_to_move(ace, rig, speed, up, may_go):
    top = tied(ace, rig, speed)
    allowed = [name for name in ("Ace", "Rig") if top.allows(f"/drive vehicle:{name} move:ahead")]
    assert (top.up[0], allowed) == (up, may_go)


@pytest.mark.parametrize("speed", [45, 55])
def test_whoever_moves_first_may_change_speed_too(speed):
    holds(tied(4, 2).do(f"/drive vehicle:Ace move:straight speed:{speed}"), collision=None)


def test_a_driver_who_is_out_has_no_reflexes():
    assert tied(4, 2).run("/damage vehicle:Ace part:driver amount:2").up[0] == "Ace"
