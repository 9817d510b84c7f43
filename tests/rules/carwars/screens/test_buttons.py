"""What the buttons and forms offer, and when they go out of date."""

import pytest

from rules.core.pages import Redirect
from tests.support.pressing import Room

ACE = "/carwars add name:Ace body:sedan hc:3 skill:1 speed:40"
RIG = "/carwars add name:Rig template:dart speed:60"
FIRE = "/carwars fire vehicle:Ace target:Rig range:6 side:left"


async def room_with(*lines):
    room = Room()
    for line in ("/game start game:carwars", *lines):
        await room.type(line)
    return room


def button(page, label):
    return next(each for each in page.offers if each.label == label)


async def labels(room, line="/vehicle show vehicle:Ace"):
    return {each.label for each in (await room.type(line)).offers}


async def inputs(room, label, vehicle="Ace"):
    panel = await room.type(f"/vehicle show vehicle:{vehicle}")
    return {each.name: each for each in (await room.form(panel, button(panel, label), "gm")).inputs}


@pytest.mark.parametrize("label", ["Fire", "Ram"])
async def test_an_attack_insists_on_its_target_and_needs_one_to_be_offered(label):
    room = await room_with(ACE)
    assert label not in await labels(room, "/status")
    await room.type(RIG)
    target = (await inputs(room, label))["target"]
    assert (target.required, list(target.choices)) == (True, ["Rig"])


@pytest.mark.parametrize(
    ("label", "filled"), [("Fire", {"range": "6", "side": "left"}), ("Ram", {"type": "head-on"})]
)
async def test_a_form_sent_without_its_target_costs_nothing(label, filled):
    room = await room_with(ACE, RIG)
    panel, before = await room.type("/vehicle show vehicle:Ace"), room.saved
    with pytest.raises(Redirect, match="target") as refusal:
        await room.press(panel, button(panel, label), "gm", **filled)
    assert [each.label for each in refusal.value.offers] == ["Rig"]
    assert room.saved == before


async def test_a_wall_has_a_form_of_its_own():
    room = await room_with(ACE, RIG)
    assert list(await inputs(room, "Ram")) == ["type", "target", "side", "opposed"]
    assert list(await inputs(room, "Hit a wall")) == ["dp"]
    panel = await room.type("/vehicle show vehicle:Ace")
    assert (
        "hits a fixed object" in (await room.press(panel, button(panel, "Hit a wall"), "gm")).title
    )


@pytest.mark.parametrize(
    ("label", "option", "left_out", "then"),
    [
        ("Ram", "type", "rear-end", "/carwars speed vehicle:Rig speed:30 dice:6,6,6"),
        ("Fire", "aim", "turret", "/carwars arm vehicle:Rig weapon:laser face:top"),
        ("Maneuver", "type", "bootlegger", "/vehicle edit vehicle:Ace field:speed value:35"),
        ("Maneuver", "type", "pivot", "/vehicle edit vehicle:Ace field:speed value:5"),
        ("Speed", "speed", "40", "/vehicle edit vehicle:Ace field:speed value:35"),
    ],
)
async def test_a_menu_holds_a_choice_only_once_it_can_be_taken(label, option, left_out, then):
    room = await room_with(ACE, RIG)
    assert left_out not in (await inputs(room, label))[option].choices
    await room.type(then)
    assert left_out in (await inputs(room, label))[option].choices


async def test_a_skid_is_offered_only_for_the_maneuvers_that_can_be_skidded():
    room = await room_with(ACE)
    assert "skid" not in await inputs(room, "Maneuver")
    kinds = (await inputs(room, "Skid a turn"))["type"].choices
    assert list(kinds) == ["bend", "tight-bend", "swerve", "hard-swerve"]


async def test_nobody_is_offered_done_once_the_duel_is_won():
    room = await room_with(ACE, RIG, "/game pace mode:gm")
    assert "Done" in await labels(room)
    await room.type("/damage vehicle:Rig part:driver amount:3")
    assert "Done" not in await labels(room) | await labels(room, "/status")


async def test_a_weapon_that_has_fired_is_not_offered_again_in_that_turn():
    room = await room_with(ACE, RIG, "/carwars arm vehicle:Ace weapon:laser face:top")
    await room.type("/vehicle edit vehicle:Ace field:gunner value:yes")
    await room.type(f"{FIRE} weapon:laser dice:1,1")
    assert list((await inputs(room, "Fire"))["weapon"].choices) == ["front-machine-gun"]
    await room.type(f"{FIRE} dice:1,1")
    assert "Fire" not in await labels(room)
    for _ in range(5):
        await room.type("/next")
    assert "Fire" in await labels(room)


async def test_nothing_that_takes_speed_is_offered_where_all_stand_still():
    room = await room_with(*(line.rpartition(" ")[0] for line in (ACE, RIG)))
    offered = await labels(room) | await labels(room, "/status")
    assert {"Speed", "Fire"} <= offered
    assert not offered & {"Maneuver", "Ram", "Hit a wall"}


async def test_the_odds_of_a_shot_go_out_of_date_with_its_target():
    room = await room_with(ACE, RIG)
    odds = await room.type(f"{FIRE} odds:true")
    await room.type("/carwars speed vehicle:Rig speed:50")
    with pytest.raises(Redirect, match="out of date"):
        await room.press(odds, button(odds, "Do it"), "gm")


async def test_the_choice_of_a_skid_goes_out_of_date_with_the_crash_table():
    room = await room_with(ACE, RIG)
    skid = await room.type("/carwars maneuver vehicle:Ace type:bend angle:15 skid:true dice:3")
    await room.type("/game rule name:crash-tables value:older")  # where 3 is a moderate skid
    with pytest.raises(Redirect, match="out of date"):
        await room.press(skid, button(skid, "Keep: minor skid"), "gm")


async def test_a_gm_whose_own_car_cannot_act_is_asked_which_of_those_that_can():
    room = await room_with("/game samples", "/carwars add name:Van body:van hc:1")
    status = await room.type("/status")
    with pytest.raises(Redirect, match="Which vehicle") as asked:
        await room.form(status, button(status, "Maneuver"), "gm")
    assert [each.label for each in asked.value.offers] == ["Ace", "Rig"]


async def test_a_gm_who_is_done_is_asked_before_ending_an_unclaimed_cars_turn():
    room = await room_with("/game samples", "/game pace mode:gm", "/vehicle assign vehicle:Ace")
    done = await room.type("/turn end")
    with pytest.raises(Redirect, match="Whose turn") as asked:
        await room.press(done, button(done, "Done"), "gm")
    assert (await room.press(asked.value, button(asked.value, "Rig"), "gm")).title == "Rig is done"
