"""Every box that a sheet loses is in an event, with its cause and whoever is to blame."""

import pytest

from rules.core.events import Damaged, read_events
from tests.rules.battlecars.test_board import board

VIPER, HOG = 1, 2
BARE = "/vehicle edit vehicle:Viper field:armour value:0"
SHELL = "/fire vehicle:Hog target:Viper weapon:shell"
DRIVE = "/move vehicle:Viper path:5"
MINED = "/move vehicle:Viper path:1 dice:1,8,1,1,1"


def boxes_lost(top):
    return sum(track.damage for each in top.game.vehicles for track in each.tracks.values())


@pytest.mark.parametrize(
    ("hog", "lines", "blamed"),
    [
        ("E6 S", [f"{SHELL} dice:8,8"], {(VIPER, "shot", HOG)}),
        ("E6 S", [BARE, f"{SHELL} dice:8,8,8,1,1"], {(VIPER, "shot", HOG), (VIPER, "skid", HOG)}),
        ("E6 S", [f"{DRIVE} dice:1"], {(HOG, "collision", VIPER), (VIPER, "collision", None)}),
        ("E7 N", ["/drop vehicle:Hog kind:mines", MINED], {(VIPER, "mines", HOG)}),
        ("E7 N", ["/drop vehicle:Hog kind:oil", f"{DRIVE} dice:1,1"], {(VIPER, "skid", HOG)}),
        ("A1 S", ["/skid vehicle:Viper cause:oil dice:1,1"], {(VIPER, "skid", None)}),
    ],
)
def test_damage_has_its_cause_and_its_culprit(hog, lines, blamed):
    top = board("E9 N", hog, *lines)
    events = [each for each in read_events(top.entries[-1].events) if isinstance(each, Damaged)]
    assert {(each.vehicle, each.cause, each.by) for each in events} == blamed
    assert sum(each.points for each in events) == boxes_lost(top)
