"""What a plain word means to the player who types it, and where a refusal leads them."""

import pytest

from tests.cogs.table.test_own_turns import own_table
from tests.cogs.table.test_verbs import SIXES, last_entry, presets, send_form


@pytest.mark.parametrize("verb", ["/skid", "/hazard kind:oil", "/ram type:head-on target:B"])
async def test_a_players_verb_does_not_rewrite_the_sheets_speed(table, verb):
    await own_table(table, "carwars")
    assert "has 30 mph" in await table.refused(f"{verb} speed:100", "ann")


async def test_a_maneuver_that_would_speed_up_says_how(table):
    await own_table(table, "carwars")
    assert "/speed speed:35" in await table.refused("/move path:'left 30' speed:35", "ann")


async def test_a_hazards_kind_plays_car_wars_where_it_has_one(table):
    await own_table(table, "carwars")
    assert "/marker add" in await table.refused("/hazard kind:spikes", "ann")
    await table.do("/marker add kind:spikes")
    for line, by, action in [
        (f"/hazard kind:spikes {SIXES}", "ann", "carwars hazard"),
        ("/hazard kind:oil", "ann", "carwars hazard"),
        ("/hazard kind:smoke speed:5", "ann", "hazard"),
        ("/hazard kind:oil speed:5", "mod", "hazard"),
    ]:
        await table.do(line, by)
        assert (await last_entry(table))["action"] == action


async def test_the_villains_fire_is_his_attack(table):
    await own_table(table, "batmobile")
    await table.do("/batmobile activate", "ann")
    assert "pool" in presets(await table.send("/fire", "ben"))
    assert "pool" not in presets(await table.send("/fire", "ann"))
    form = await table.send("/fire target:Batmobile", "ben")
    assert presets(form)["target"] == ["Batmobile"]
    await send_form(table, form, "ben", pool="2")
    assert (await last_entry(table))["action"] == "batmobile attack"


@pytest.mark.parametrize(
    ("line", "by", "answers", "action"),
    [
        ("/fire", "ben", {"strength": 3}, "attacked"),
        ("/fire target:A", "ben", {"strength": 3}, "attacked"),
        ("/fire vehicle:B target:A", "gm", {"strength": 3}, "attacked"),
        ("/ram target:A", "ben", {"attacker": 3, "man": 1}, "close-combat"),
    ],
)
async def test_men_on_foot_get_their_own_forms(table, line, by, answers, action):
    await own_table(table, "sidecar")
    sent = await send_form(table, await table.send(line, by), by, **answers)
    entry = await last_entry(table)
    assert entry["action"] == f"sidecar {action}", sent.text
    assert (entry["options"]["vehicle"], entry["options"]["source"]) == (1, 2)


async def test_a_players_next_offers_the_button_that_they_may_press(table):
    await own_table(table, "carwars")
    assert not (await table.send("/next", "mod")).buttons
    refusal = await table.send("/next", "ann")
    assert refusal.refused
    await refusal.press("Next turn", "ann")
    assert (await table.state())["round"] == 2


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("/ram type:t-bone speed:40 target_speed:30", "/carwars ram type:t-bone speed:40"),
        ("/fire weapon:laser range:4", "/carwars fire weapon:laser range:4"),
        ("/fire weapon:catapult range:4", "shell"),
    ],
)
async def test_another_games_word_leads_to_its_quick_roll(table, line, meant):
    assert meant in await table.refused(line)


async def test_a_button_of_help_says_that_it_starts_a_game(table):
    assert "Start Car Wars" in (await table.do("/help")).buttons


async def test_a_number_names_the_only_marker_that_has_it(table):
    for kind in ("oil", "oil", "smoke"):
        await table.do(f"/marker add kind:{kind}")
    assert "Oil 1 or Smoke 1" in await table.refused("/marker remove marker:1")
    assert "Oil 2 is gone" in (await table.do("/marker remove marker:2")).text
