"""Every point of damage is in an event, with its cause and the vehicle to blame."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rules.core.events import Damaged
from rules.text.refusals import Refusal
from tests.rules.carwars.mechanics.test_duel import AT_RIG, car, damage, duel
from tests.rules.carwars.mechanics.test_fittings import garage

PERILS = (
    f"{AT_RIG} range:1/2 side:left",
    "/carwars fire vehicle:Rig target:Ace range:1/2 side:rear",
    "/carwars ram vehicle:Ace target:Rig type:sideswipe side:left opposed:True",
    "/carwars ram vehicle:Rig type:fixed dp:2",
    "/carwars maneuver vehicle:Ace type:tight-bend",
    "/carwars maneuver vehicle:Rig type:t-stop",
    "/carwars jump vehicle:Rig",
    "/carwars drop vehicle:Ace",
    "/carwars hazard vehicle:Rig marker:'Mines 1'",
    *["/next"] * 6,
)


def blamed(top):
    return {(each.cause, each.by) for each in top.events(Damaged)}


@pytest.mark.parametrize("seed", range(6))
def test_the_events_add_up_to_what_the_sheets_have_lost(seed):
    metal = "Metal armor: F5, R5, L5, B5, T5, U5"
    top, chance, told = garage("FT front, MD back", "RL front", metal, speed=80), Random(seed), []
    for _ in range(40):
        with suppress(Refusal):
            top.do(chance.choice(PERILS))
            told += top.events(Damaged)
    assert told
    for name in ("Ace", "Rig"):
        lost, id = Counter(), car(top, name).id
        for each in told:
            lost[each.part] += each.points if each.vehicle == id else 0
        assert +lost == damage(top, name)


def test_mines_are_the_work_of_whoever_dropped_them():
    top = garage("MG front, MD back").run("/carwars drop vehicle:Ace")
    top.do("/carwars hazard vehicle:Rig marker:'Mines 1' dice:4,3,4,1,2,3,4")
    assert [each.points for each in top.events(Damaged)] == [7, 1, 2, 3, 4]
    assert blamed(top) == {("mines", car(top).id)}


def test_a_roll_in_later_phases_is_the_work_of_whoever_shot():
    top = duel("body:sedan hc:3 speed:40", "body:sedan hc:-3 speed:60")
    # A hit for 1 fails the control roll, and 11 on each crash table is a fishtail and a roll.
    top.do(f"{AT_RIG} range:1/2 side:left dice:6,6,1,1,6,6,1,6,6")
    assert car(top, "Rig").tumble == "roll"
    assert blamed(top.run("/next")) == {("roll", car(top).id)}


def test_a_crash_of_its_own_making_is_nobodys_work():
    top = duel("body:sedan hc:3 speed:60")
    top.do("/carwars maneuver type:bend angle:60 surface:oil dice:2,1,1")
    assert blamed(top) == {("skid", None)}


def test_a_fire_is_the_work_of_whoever_lit_it():
    top = garage("FT front").run(f"{AT_RIG} range:1/2 side:left dice:6,6,1", *["/next"] * 4)
    top.do("/next dice:1,1")
    assert blamed(top) == {("fire", car(top).id)}
