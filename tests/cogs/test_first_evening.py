"""Each game from /game start to the end of a turn, by buttons and menus."""

import pytest

from rules.core.events import Hit, Skidded
from tests.support.tabletop import LIBRARY

TITLES = [rules.title for rules in LIBRARY.rulesets.values()]


async def bare_table(table, title):
    begun = await (await table.do("/game start")).press(title)
    return await begun.press("Our own table") if "Our own table" in begun.buttons else begun


async def seated(table, title, paced=False):
    """The samples, with one tap by each player. It returns the reply to the first claim."""
    samples = await (await bare_table(table, title)).press("Use sample vehicles")
    if paced:
        await table.do("/game pace mode:gm")
    claims = [label for label in samples.buttons if label.startswith("Claim ")]
    replies = [await samples.press(c, by=p) for c, p in zip(claims, ("ann", "ben"), strict=False)]
    return replies[0]


async def tap(step, label, by="ann", typed=(), **form):
    """Press a button, whose form must have a menu for all but the `typed` options."""
    if form:
        boxes = {name for name, menu in (await step.form(label, by)).items() if menu is None}
        assert boxes == set(typed)
    step = await step.press(label, by, form)
    assert not step.refused, step.text
    return step


async def last_entry(table):
    return (await table.export())["entries"][-1]


async def waiting_for(table):
    return (await table.do("/status")).asks


async def test_a_turn_of_battlebikes(table):
    step = await seated(table, "Battlebikes", paced=True)
    # From 7, a bike gains 3 or sheds 4 on road.
    assert (await step.form("Speed", "ann"))["speed"] == [str(n) for n in range(10, 2, -1)]
    assert "rocket" not in (await step.form("Fire", "ann"))["weapon"]
    step = await tap(step, "Speed", speed=9)
    step = await tap(step, "Corner", angle=45)
    step = await tap(step, "Fire", weapon="flame", range=3)
    assert {hit.vehicle for hit in await table.events(Hit)} == {2}
    assert "ben (Hog): return fire" in await waiting_for(table)
    step = await tap(await tap(await tap(step, "Hold fire", "ben"), "Done", "ben"), "Done")
    assert step.pinged == ["gm"]
    step = await tap(step, "Next round", "gm")
    await tap(step, "Speed", "ben", speed=5)
    assert (await table.state())["vehicles"][1]["speed"] == 5


async def test_a_turn_of_battlebikes_on_the_board(table):
    await seated(table, "Battlebikes")
    step = await tap(await table.do("/status"), "Lay out a board", "gm")
    plan = await tap(await tap(step, "Plan turn"), "−4")
    await tap(plan, "Go")
    assert ((await table.state())["vehicles"][0]["at"], await table.up()) == ("H14", ["Hog"])


async def test_a_phase_of_car_wars(table):
    step = await seated(table, "Car Wars", paced=True)
    assert 'ann (Ace): move 2"' in await waiting_for(table)  # 60 mph, in phase 1
    step = await tap(step, "Maneuver", type="bend", angle=15, surface="light-rain")
    step = await tap(step, "Maneuver", type="drift")
    assert (await table.facts())["difficulty"] == 2, "the form remembers the rain"
    step = await tap(step, "Fire", range=6, side="left")
    assert (await last_entry(table))["options"]["target"] == 2
    await tap(step, "Next phase", "gm")
    assert (await table.state())["phase"] == 2


async def test_a_phase_of_the_league(table):
    step = await seated(table, "LDB league")
    for player in ("ann", "ann", "ben"):
        step = await tap(await tap(step, "Give orders", player), "Seal", player)
    assert await table.up() == ["Blues"]
    step = await tap(await tap(step, "Give orders", "ben"), "Seal", "ben")
    assert await table.up() == ["GM"]
    step = await tap(step, "Reveal the orders", "gm")
    assert "Only a GM" in (await step.press("Ram", "ann")).text
    step = await tap(step, "Hit a wall", "gm", vehicle="Car 1")
    await tap(step, "Next phase", "gm")
    assert (await table.state())["phase"] == 2


async def test_a_turn_of_sidecars(table):
    step = await tap(await seated(table, "Up Front sidecars"), "Move")
    step = await tap(step, "Stop (Group A)", terrain="woods")
    assert "ann (Group A): a bog check, in column 4" in await waiting_for(table)
    step = await tap(step, "Black: no bog")
    await tap(step, "Fire", range=3, strength=4)
    shot = await last_entry(table)
    assert (shot["action"], shot["text"]["vehicles"]) == ("sidecar fire", ["Group A", "Group B"])


async def test_a_turn_of_the_batmobile(table):
    step = await tap(await seated(table, "Batmobile", paced=True), "Activate")
    assert await waiting_for(table) == "ann (Batmobile): use 2 actions"
    step = await tap(await tap(await tap(step, "Fire", target="Bane"), "Move"), "Done")
    assert await table.up() == ["Villain"]
    step = await tap(step, "Attack", "ben", typed=["pool"], target="Batman", pool="3")
    assert "stand-ins" in step.text
    step = await tap(await tap(step, "Villain is done", "ben"), "Next turn", "gm")
    assert (await step.form("Land", "ann"))["area"] == ["Docks", "Plaza"]
    await tap(step, "Land", typed=["others"], area="Docks")


@pytest.mark.parametrize("title", TITLES)
async def test_help_is_short_and_has_every_command_of_the_game(table, title):
    await seated(table, title)
    (rules,) = [rules for rules in LIBRARY.rulesets.values() if rules.title == title]
    first = await table.do("/help")
    assert (len(first.text) < 900, rules.a_turn in first.text.replace("`", "")) == (True, True)
    screen = await first.press("This game's commands")
    text = screen.text
    while more := [label for label in screen.buttons if label.startswith("More")]:
        screen = await screen.press(more[0])
        text += screen.text
    text = text.replace("`", "")
    for kind in LIBRARY.commands_of(rules.state):
        assert f"/{kind.slash} {kind.example}".strip() in text


@pytest.mark.parametrize("title", TITLES)
async def test_samples_come_once_and_are_undone_whole(table, title):
    begun = await bare_table(table, title)
    bare = await table.state()
    assert "Only a GM" in (await begun.press("Use sample vehicles", "ann")).text
    await begun.press("Use sample vehicles")
    assert "empty game" in await table.refused("/game samples")
    await table.do("/undo")
    assert await table.state() == bare


async def test_a_missing_option_is_asked_for_with_buttons(table):
    await table.do("/game start game:battlecars")
    await table.do("/game samples")
    which = await table.send("/skid cause:corner")
    assert (which.refused, which.buttons) == (True, ["Viper", "Hog"])
    sharp = await which.press("Hog")
    await sharp.press("90°")
    assert ((await last_entry(table))["options"]["vehicle"], await table.events(Skidded)) == (2, [])
    assert "out of date" in (await sharp.press("90°")).text
    assert not (await table.send("/skid cause:corner dice:1")).buttons, "no button carries dice"


async def test_a_player_with_no_vehicle_is_offered_one_and_a_claim_takes_none_away(table):
    await table.do("/game start game:carwars")
    samples = await table.do("/game samples")
    offered = await (await table.do("/status")).press("Maneuver", "ann")
    assert offered.refused
    await offered.press("Claim Ace", "ann")
    late = await samples.press("Claim Ace", "gm")
    assert (late.refused, late.buttons) == (True, ["Claim Rig"])


async def test_one_game_leads_to_the_next(table):
    await seated(table, "Batmobile")
    step = await table.send("/game start")
    for label in ("End this game", "End the game", "Start a new game", "Car Wars"):
        step = await step.press(label)
    assert (await table.state())["game"] == "carwars"


async def test_anothers_button_leads_to_ones_own(table):
    step = await (await seated(table, "Car Wars")).press("Speed", "ben")
    assert "Only ann or a GM" in step.text
    await step.press("Speed", "ben", speed=45)
    assert (await table.state())["vehicles"][1]["speed"] == 45


async def test_set_up_buttons_outlast_the_claims_and_work_once(table):
    await table.do("/game start game:battlecars")
    samples = await table.do("/game samples")
    await (await samples.press("Claim Viper", "ann")).press("Speed", "ann", speed=8)
    for label in ("Roll turn order", "Lay out a board"):
        assert not (await samples.press(label)).refused
        assert "already" in (await samples.press(label)).text


async def test_status_has_the_button_for_what_is_owed(table):
    await seated(table, "Up Front sidecars")
    await table.do("/sidecar stop terrain:woods", "ben")
    assert "still owes" in (await table.do("/next")).text
    await (await table.do("/status")).press("Red: bogs", "ben")
    assert (await table.facts())["bogged"]


async def test_a_form_that_could_only_be_refused_never_opens(table):
    await seated(table, "Up Front sidecars")
    await table.do("/sidecar crew seat:gunner pinned:True", "ann")
    refusal = await (await table.do("/status")).press("Fire (Group B)", "ann")
    assert (refusal.refused, refusal.buttons[0]) == (True, "Rally gunner")


async def test_nobody_peeks_at_a_second_team_or_takes_a_look_back(table):
    await table.do("/game start game:ldb")
    samples = await table.do("/game samples")
    await samples.press("Claim Reds", "ann")
    assert "cannot have Blues" in (await samples.press("Claim Blues", "ann")).text
    assert "Only a GM" in await table.refused("/undo", "ann")


async def test_a_button_for_whoever_presses_it_still_works_only_once(table):
    await table.do("/game start game:sidecar")
    samples = await table.do("/game samples")
    status = await table.do("/status")
    for claim, player in (("Claim Group A", "ann"), ("Claim Group B", "ben")):
        await samples.press(claim, player)
        assert [(await status.press("Move", player)).refused for _ in "12"] == [False, True]


async def test_an_old_seal_replaces_no_newer_order(table):
    sheet = await (await seated(table, "LDB league")).press("Give orders", "ann")
    await table.do("/ldb order duellist:Spark speed:hold", "ann")
    assert "out of date" in (await sheet.press("Seal", "ann")).text


async def test_a_claim_ends_with_its_game(table):
    await table.do("/game start game:battlecars")
    samples = await table.do("/game samples")
    assert not (await table.send("/vehicle assign player:ann")).buttons, "none carries a person"
    await (await table.do("/game end")).press("End the game")
    await table.do("/game start game:battlecars")
    await table.do("/game samples")
    assert "out of date" in (await samples.press("Claim Viper", "ann")).text


async def test_the_sample_batmobile_keeps_the_missions_areas(table):
    for line in ("/game start game:batmobile", "/batmobile mission areas:Roof,Alley"):
        await table.do(line)
    await table.do("/game samples")
    assert (await table.state())["vehicles"][0]["area"] == "Roof"
