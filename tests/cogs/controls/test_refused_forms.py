"""Nothing that was typed into a form is lost when it is refused."""

import pytest

from rules.text.refusals import Question
from tests.support.seating import drivers, duel
from tests.support.simulator import controls_in, presets_of

WASP = (
    "Wasp: compact, std. chassis, hvy. suspension, medium power plant, 4 HD tires, driver,\n"
    "MG front. Armor: F20, R15, L15, B15, T5, U5."
)


async def presets(answer, label="Edit", by="gm"):
    """What each input holds as the form opens."""
    opened = await answer.table.server.people[by].click(answer.messages[-1], label=label)
    return {each["custom_id"]: [] for each in controls_in(opened.modal)} | presets_of(opened.modal)


@pytest.fixture
async def started(table):
    await table.do("/game start game:carwars")
    return await table.do("/status")


async def test_the_second_player_to_paste_a_stock_car_only_has_to_name_it(server, table, started):
    await started.press("Paste a stat line", "ann", line=WASP)
    refusal = await started.press("Paste a stat line", "ben", line=WASP, speed=30, skill=2)
    assert refusal.refused
    await server.restart()
    await refusal.press("Edit", "ben", name="Hornet")
    assert (await drivers(table))["Hornet"] == "ben"
    wasp, hornet = (await table.state())["vehicles"]
    assert (hornet["speed"], hornet["skill"], hornet["tracks"]) == (30, 2, wasp["tracks"])


@pytest.mark.parametrize("line", ['a|b ``` "c" \\ <@1>\n```json\n{}\n```', "é" * 4000])
async def test_any_text_comes_back_as_it_was_pasted(started, line):
    refusal = await started.press("Paste a stat line", line=line, name="x" * 40)
    again = await refusal.press("Edit")
    assert (refusal.refused, again.refused) == (True, True)
    kept = await presets(again)
    assert (kept["line"], kept["name"]) == (line, "x" * 40)


async def test_a_typed_stat_line_is_kept_too(table):
    line = WASP.replace("\n", " ")
    refusal = await table.send("/garage add speed:35", line=line)
    assert refusal.refused
    await table.do("/game start game:carwars")
    await refusal.press("Edit")
    assert "Wasp" in await drivers(table)
    assert (await table.state())["vehicles"][0]["speed"] == 35


async def test_a_short_form_keeps_its_picks_and_its_vehicle_out_of_sight(table):
    await duel(table, pace="")
    panel = await table.do("/vehicle show vehicle:Viper")
    menus = await panel.form("Fire", "ann")
    picks = {name: values[-1] for name, values in menus.items() if values}
    opened = await table.server.people["ann"].click(panel.messages[-1], label="Fire")
    await table.do("/turn end", "ann")
    refusal = await table.submit(opened, {name: [value] for name, value in picks.items()}, "ann")
    assert (refusal.refused, "```" in refusal.raw) == (True, False)
    await table.do("/undo")
    assert await presets(refusal, by="ann") == {name: [value] for name, value in picks.items()}


async def test_an_edit_of_an_edit_holds_the_newer_text(table, started):
    added = await started.press("Paste a stat line", line=WASP)
    longer = WASP.replace("F20", "F25")
    refusal = await added.press("Edit", line=longer, name="x" * 40)
    assert "is rebuilt" in (await refusal.press("Edit", name="")).text
    assert "F25" in (await table.do("/garage line")).text


async def test_the_answer_to_a_question_keeps_a_long_text(table, started, monkeypatch):
    async def ask_for_the_skill(context, call, archive):
        if call.values.get("line") and "skill" not in call.values:
            raise Question("How good is its driver?", "skill", {"Green": 0, "Veteran": 3})

    monkeypatch.setattr("rules.referee.referee.refuse_if_stale", ask_for_the_skill)
    asked = await table.send("/garage add speed:35", line=WASP.replace("\n", " "))
    assert asked.buttons == ["Green", "Veteran", "Edit"]
    await asked.press("Veteran")
    (wasp,) = (await table.state())["vehicles"]
    assert (wasp["name"], wasp["speed"], wasp["skill"]) == ("Wasp", 35, 3)
