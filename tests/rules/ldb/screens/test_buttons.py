"""What the buttons, forms and order sheets offer, and when they go out of date."""

import pytest

from rules.core.pages import Redirect
from rules.text.refusals import Refusal
from tests.support.pressing import Room

pytestmark = pytest.mark.usefixtures("dealt_in_order")

ORDER = "/ldb order duellist:Spark"
SHOT = f"{ORDER} speed:hold fire:machine-gun target:3"


async def arena(*lines, speed=40):
    """The GM's Reds drive cars 1 and 2, and Ben's Blues 3 and 4."""
    room = Room()
    await room.type("/game start game:ldb")
    await room.type("/ldb team name:Reds first:Spark second:Flint")
    await room.type("/ldb team name:Blues first:Comet second:Anvil", "ben")
    for line in (f"/ldb arena template:courier speed:{speed}", *lines):
        await room.type(line)
    return room


def button(page, label):
    return next(each for each in page.offers if each.label == label)


def labels(page):
    return [each.label for each in page.offers if each.label != "Concede"]


def menus(page):
    return {menu.option: [choice.value for choice in menu.choices] for menu in page.menus}


async def inputs(room, label):
    status = await room.type("/status")
    form = await room.form(status, button(status, label), "gm")
    return {each.name: each for each in form.inputs}


@pytest.mark.parametrize(
    ("typed", "sealed"),
    [
        ("move:left", "30° bend left"),
        ("move:'swerve right skid at 2'", "30° swerve right, skidded"),
        ("move:'drift left' then:right", "drift left, then 30° bend right"),
        ("move:left then:right", "30° bend left, then 30° bend right"),
    ],
)
async def test_a_missing_angle_is_asked_for_once(typed, sealed):
    room = await arena("/game rule name:advanced-maneuvers value:on")
    with pytest.raises(Redirect, match="How sharp") as asked:
        await room.type(f"{ORDER} speed:hold {typed}")
    assert labels(asked.value) == ["15°", "30°", "45°", "60°", "75°", "90°"]
    if typed == "move:left then:right":
        with pytest.raises(Redirect, match="How sharp") as second:
            await room.press(asked.value, button(asked.value, "30°"), "gm")
        asked = second
    assert sealed in (await room.press(asked.value, button(asked.value, "30°"), "gm")).aside


async def test_no_angle_is_asked_for_an_order_that_has_another_fault():
    room = await arena()
    with pytest.raises(Redirect, match="goes straight while") as refusal:
        await room.type(f"{ORDER} speed:hold move:left fire:bail-out")
    assert not refusal.value.offers


async def test_the_sheet_lists_only_the_maneuvers_that_fit():
    room = await arena(speed=30)
    moves = menus(await room.type(ORDER))["move"]
    assert ("left 45" in moves, "pivot" in moves) == (True, False)
    sheet = await room.type(f"{ORDER} move:'left 45'")
    assert list(menus(sheet)) == ["speed", "move", "fire"]  # a second takes 2"
    assert "bail-out" not in menus(sheet)["fire"]
    braking = await room.press(sheet, sheet.menus[0].offer, "gm", speed="25")  # 1", all straight
    assert menus(braking)["move"] == ["straight"]


async def test_a_draft_that_loses_room_for_its_second_maneuver_can_be_mended():
    room = await arena()
    sheet = await room.type(f"{ORDER} move:'left 15' then:'right 15'")
    sheet = await room.press(sheet, sheet.menus[0].offer, "gm", speed="35")
    assert "Seal" not in labels(sheet)
    assert "Seal" in labels(await room.press(sheet, sheet.menus[1].offer, "gm", move="left 15"))


async def test_the_sheet_has_no_button_that_would_change_nothing():
    room, repeat = await arena(), "Seal and repeat"
    assert labels(await room.type(ORDER)) == ["Seal", repeat, "Flint"]
    await room.type(f"{ORDER} speed:max")
    assert labels(await room.type(ORDER)) == [repeat, "Flint"]
    turning = await room.type(f"{ORDER} move:'left 15'")
    assert labels(turning) == ["Seal", repeat, "Second maneuver", "Start again", "Flint"]


@pytest.mark.parametrize("layout", ["bowl", "none"])
async def test_the_sheet_explains_repeating_only_where_it_offers_that(layout):
    room = await arena(speed=f"40 layout:{layout}")
    sheet = await room.type(ORDER)
    is_explained = any("Seal and repeat" in str(line) for line in sheet.lines)
    assert (is_explained, "Seal and repeat" in labels(sheet)) == (layout == "none",) * 2


async def test_someone_with_no_team_is_shown_those_to_claim():
    room = Room()
    await room.type("/game start game:ldb")
    await room.type("/game samples")
    status = await room.type("/status")
    teams = await room.press(status, button(status, "Give orders"), "ann")
    assert labels(teams) == ["Claim Reds", "Claim Blues"]
    assert "Give orders" in labels(await room.press(teams, button(teams, "Claim Reds"), "ann"))


async def test_a_ram_insists_on_its_target_and_a_wall_has_its_own_form():
    room = await arena("/ldb resolve")
    ram = await inputs(room, "Ram")
    assert ram["target"].required
    assert list(ram["type"].choices) == ["head-on", "t-bone", "sideswipe", "fixed"]  # all as fast
    assert (list(ram["target"].choices)[-1], "opposed" in ram["swipe"].choices) == ("wall", True)
    assert list(await inputs(room, "Hit a wall")) == ["vehicle"]
    status, before = await room.type("/status"), room.saved
    with pytest.raises(Redirect, match="target"):
        await room.press(status, button(status, "Ram"), "gm", type="head-on", vehicle="Car 1")
    assert room.saved == before


async def test_the_form_for_a_shot_that_is_gone_does_not_open():
    room = await arena(SHOT, "/ldb resolve")
    status = await room.type("/status")
    assert "body" in (await inputs(room, "Car 1's shot"))["aim"].choices
    await room.type("/ldb no-shot vehicle:1")
    with pytest.raises(Refusal, match="no shot to resolve"):
        await room.form(status, button(status, "Car 1's shot"), "gm")


SWIPE = "/ldb ram type:sideswipe vehicle:5 side:left long:true target:"


@pytest.mark.parametrize(
    ("lines", "label", "change"),
    [
        (["/ldb leave duellist:Comet", "/ldb leave duellist:Anvil"], "Finish the arena", "/undo"),
        ([f"{ORDER} speed:max", "/status"], "Reveal without them", "/undo"),
        (["/ldb resolve", f"{SWIPE}6"], "Car 5 pulls clear", f"{SWIPE}7"),
        ([ORDER], "Seal", "/ldb setting name:top-speed value:40"),
        ([f"{ORDER} speed:hold move:'left 90' odds:true"], "Do it", "/ldb resolve"),
        (
            [SHOT, "/ldb resolve", "/ldb shot vehicle:1 range:2 side:left odds:true"],
            "Do it",
            "/ldb hazard vehicle:3 difficulty:1",
        ),
    ],
)
async def test_a_button_goes_out_of_date_with_what_it_rests_on(lines, label, change):
    room = await arena(*lines[:-1])
    page = await room.type(lines[-1])
    await room.type(change)
    with pytest.raises(Refusal, match="out of date"):
        await room.press(page, button(page, label), "gm")


async def test_a_rivals_order_leaves_a_seal_fresh():
    room = await arena()
    sheet = await room.type(ORDER)
    await room.type("/ldb order duellist:Comet speed:max", "ben")
    assert (await room.press(sheet, button(sheet, "Seal"), "gm")).title == "Orders: 2 of 4 in"


async def test_a_chosen_bend_is_offered_with_each_controlled_skid():
    room = await arena(f"{ORDER} speed:hold move:'left 45'")
    skids = [each for each in menus(await room.type(ORDER))["move"] if "skid" in each]
    assert skids == [f"left 45 skid {length} at 1" for length in ("1/4", "1/2", "3/4", "1")]
