"""What a crew can do, whom a command means, and which side wins."""

from itertools import product

import pytest

from tests.rules.sidecar.support import FIRE, conditions, group, opposed, owed
from tests.support.tabletop import Tabletop, holds

CONDITIONS = ["ready", "pinned", "wounded", "pinned wounded", "killed"]


@pytest.mark.parametrize(
    ("driver", "gunner", "moving"), list(product(CONDITIONS, CONDITIONS, [False, True]))
)
def test_every_crew_and_motion_against_the_rules(driver, gunner, moving):
    top = group(*["move"] * moving)
    for seat, condition in (("driver", driver), ("gunner", gunner)):
        marks = " ".join(f"{mark}:{mark in condition}" for mark in ("pinned", "wounded", "killed"))
        facts = top.do(f"/sidecar crew seat:{seat} {marks}")
    both, anyone = "killed" not in (driver, gunner), (driver, gunner) != ("killed", "killed")
    fires = driver == "ready" and (gunner == "ready" or (gunner == "wounded" and not moving))
    expected = {
        "swap": both and not moving,  # rule 1
        "take-over": driver == "killed" and anyone,  # rule 1
        "move": driver == "ready",  # rule 2
        "fire range:3": fires,  # rule 4
        "abandon": anyone and not moving,  # rule 6
        "overrun defenders:3": driver == gunner == "ready",  # rule 8
    }
    assert {action: top.allows(f"/sidecar {action}") for action in expected} == expected
    holds(facts, can_move=expected["move"], can_fire=fires)


def test_cycles_are_handed_out_at_set_up():
    top = group().run("/next")
    assert "set-up" in top.refused("/sidecar add name:Late")
    assert top.allows("/sidecar add name:Late override:True")


def test_infantry_is_rallied_marked_edited_and_removed_by_its_owner():
    top = opposed("Hale 4p, Ross 3p, Dunn 2p")
    assert not top.allows("/sidecar rally vehicle:Rifles", "ann")
    top.do("/sidecar rally men:'hale and 3'", "ben")
    assert "Hale" in top.refused("/sidecar rally men:1,2", "ben")
    top.do("/sidecar crew man:Dunn state:wounded", "ben")
    assert conditions(top, "Rifles") == ["ready", "pinned", "wounded"]
    top.do("/vehicle edit field:man-1-kia value:4", "ben")
    assert "share a name" in top.refused("/vehicle edit field:man-1-name value:ross", "ben")
    assert top.do(f"{FIRE} defenders:Rifles cards:B1,R3,R3", "ann")["results"][0] == "killed"
    top.do("/vehicle remove vehicle:Rifles", "ben")
    assert not top.game.over


def test_a_cycles_commands_mean_the_cycle_of_a_player_who_has_infantry_too():
    top = opposed()
    top.do("/sidecar infantry name:Scouts men:3", "ann")
    top.do("/sidecar move", "ann")
    assert (top.game.find("A").moving, top.game.find("Scouts").side) == (True, "Axis")
    assert "is infantry" in top.refused("/sidecar move", "ben")


def test_a_side_wins_together_and_a_tie_between_the_last_men_is_a_draw():
    top = opposed("3")
    top.do("/sidecar add name:B", "ann")
    top.do(f"{FIRE} vehicle:A defenders:Rifles cards:B5", "ann")
    assert "Rifles is out; the Axis win" in top.said
    top = opposed("3").run("/sidecar crew seat:gunner killed:True")
    top.do("/sidecar close-combat vehicle:A attacker:3 cards:B0,B0", "ben")
    assert ("a draw" in top.said, top.rules.winners(top.game)) == (True, ())


def test_groups_of_one_side_never_beat_each_other():
    top = Tabletop("/game start game:sidecar", "/sidecar add name:A", "/sidecar add name:B")
    top.do("/sidecar attacked vehicle:B by:boxed strength:9 cards:B0,B0")
    assert (top.rules.winners(top.game), owed(top)[0]) == ((), ("PlayCards", 1))
