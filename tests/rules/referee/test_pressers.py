"""A shared button acts for a vehicle that can use it, and a private page has only usable ones."""

import pytest

from rules.common.sheets.vehicles import PANEL
from rules.core.pages import Redirect
from rules.referee.buttons import open_to_the_caller
from rules.text.refusals import Refusal
from tests.support.pressing import Room
from tests.support.tabletop import Tabletop

BOGGING = ("stop terrain:woods", "bog red:true")


async def room_after(*lines):
    room = Room()
    for line in lines:
        await room.type(line)
    return room


async def press(room, label, by):
    page = await room.type("/status")
    (button,) = (each for each in page.offers if each.label == label)
    return await room.press(page, button, by)


async def test_a_gm_whose_car_holds_its_fire_is_asked_which_other_car_holds():
    room = await room_after(
        *("/game start game:carwars", "/game samples"),
        *("/carwars add name:Van body:van hc:1 skill:2", "/arena new width:9 height:7"),
        *("/carwars arm vehicle:Van weapon:minedropper face:rear", "/game pace mode:auto"),
    )
    while "Hold all turn" not in [each.label for each in (await room.type("/status")).offers]:
        await press(room, "Straight on", "gm")
    await press(room, "Hold all turn", "gm")
    with pytest.raises(Redirect, match="Which vehicle") as question:
        await press(room, "Hold all turn", "gm")
    assert {each.label for each in question.value.offers} == {"Ace", "Rig"}


@pytest.mark.parametrize(
    ("label", "mishaps", "group"),
    [
        ("Move", ["crew vehicle:A seat:driver killed:true"], "B"),
        ("Unbog", [f"{step} vehicle:{name}" for name in "BC" for step in BOGGING], "B"),
        ("Rally gunner", [f"crew vehicle:{n} seat:gunner pinned:true" for n in "BC"], "B"),
        ("Rally Man 2", ["crew vehicle:Foot man:2 pinned:true"], "Foot"),
    ],
)
async def test_a_sidecar_step_is_for_the_pressers_group_that_can_take_it(label, mishaps, group):
    room = await room_after("/game start game:sidecar")
    for line in ("add name:A", "add name:B", "infantry name:Foot men:3,3"):
        await room.type(f"/sidecar {line}", "ann")
    for line in ("add name:C", "infantry name:Rifles men:4,3p"):
        await room.type(f"/sidecar {line}", "ben")
    for line in mishaps:
        await room.type(f"/sidecar {line}")
    before = room.table.game
    await press(room, label, "ann")
    assert [now.name for now, _ in room.table.game.changed_since(before)] == [group]


async def test_the_heroes_are_not_offered_the_villains_attack():
    room = await room_after(
        *("/game start game:batmobile", "/game samples", "/vehicle assign player:ann"),
        *("/batmobile assign seat:Villain player:ben", "/turn end vehicle:Batmobile"),
    )
    page = await room.type("/status")
    (attack,) = (each for each in page.offers if each.label == "Attack")
    assert (await room.form(page, attack, "ben")).inputs
    with pytest.raises(Refusal, match="You play the heroes"):
        await room.form(page, attack, "ann")
    assert attack not in (await room.press(page, PANEL, "ann")).offers


def test_give_orders_is_for_whoever_has_a_team_or_could_claim_one():
    top = Tabletop("/game start game:ldb", "/game samples", "/ldb assign team:Reds player:ben")

    def is_offered(to):
        offers = open_to_the_caller(top.context(to), top.rules.table_offers(top.game))
        return "Give orders" in [each.label for each in offers]

    assert is_offered("ann")
    top.do("/ldb assign team:Blues player:gm")
    assert (is_offered("ann"), is_offered("ben")) == (False, True)
