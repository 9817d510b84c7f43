"""The Batmobile's picker and missions, played by buttons and forms once they are set up."""

import pytest

from tests.support.seating import actions, quick_table

BUILD = "max_level:9 armour:1 computer:2 engine:2 weapon:1 accessory:1 area:cave"


async def load_dice(table, **shows):
    for colour, face in shows.items():
        await table.do(f"/batmobile faces colour:{colour} faces:{','.join([str(face)] * 6)}")


async def tap(step, label, by, **form):
    step = await step.press(label, by, form)
    assert not step.refused, step.text
    return step


async def electrified(table):
    """In the villain's turn, at the auto pace."""
    await table.do("/game start game:batmobile")
    built = await table.do(f"/batmobile assemble {BUILD} defence:1 life:6", "ann")
    await tap(built, "Play the villain", "ben")
    await tap(built, "Add miniatures", "ben", name="2 thugs", side="villain", life=2, defence=1)
    return await tap(await table.do("/game pace mode:auto deadline:10m"), "Done", "ann")


async def test_the_picker_shows_effects_and_a_running_total(table):
    await table.do("/game start game:batmobile")
    picker = await table.do(
        "/batmobile assemble max_level:10 defence:2 life:8", by="ann", area="x" * 32
    )
    assert picker.private
    for slot, level in [("Armour", 3), ("Computer", 2), ("Engine", 2), ("Weapon", 2)]:
        picker = await picker.choose(slot, level, by="ann")
    assert "9 of 10" in picker.text
    assert "machine gun · red + orange, burst 1" in picker.text
    await table.server.restart()
    picker = await picker.choose("Accessory", 2, by="ann")
    assert ("11 of 10" in picker.text, "Assemble" in picker.buttons) == (True, False)
    picker = await picker.choose("Armour", 1, "ann")

    assert [each["value"] for each in picker.controls[0]["options"] if each["default"]] == ["1"]
    picker = await picker.choose("Engine", 2, "ann")
    assert len((await table.export())["entries"]) == 1
    assert not (await picker.press("Assemble", by="ann")).private
    assert (await table.facts())["total_level"] == 9
    assert not picker.buttons


async def test_a_mistyped_area_leads_on_by_a_button(table):
    await table.do("/game start game:batmobile")
    step = await table.do("/batmobile mission areas:'Cave and Docks'")
    assert (await step.form("Assemble it", "ann"))["area"] == ["Cave", "Docks"]
    missed = await table.send("/batmobile assemble max_level:9 armour:2 area:Dcks", "ann")
    assert (missed.refused, missed.buttons) == (True, ["Cave", "Docks"])
    assert "level 2 of 9" in (await missed.press("Docks", "ann")).text
    missed = await table.send(f"/batmobile assemble {BUILD}s", "ann")
    assert "Where: Cave" in (await missed.press("Cave", "ann")).text


async def test_no_picker_opens_that_could_not_end_in_a_build(table):
    await table.do("/game start game:batmobile")
    await table.do("/batmobile mission without:rifle")
    assert "lowest is level 6" in await table.refused("/batmobile assemble max_level:5")
    await table.do("/next")
    assert "set-up" in await table.refused("/batmobile assemble max_level:9")


async def test_two_opposed_players_play_a_mission_with_no_gm(table):
    await quick_table(table, "batmobile")
    await table.do("/game rule name:entered-dice value:anyone")
    await load_dice(table, red=3, orange=1, yellow=1)
    set_up = len(await actions(table))

    step = await tap(await table.do("/status", "ann"), "Activate", "ann")
    step = await tap(step, "Fire", "ann", target="Thug 1")
    step = await tap(step, "Burst", "ann", target="Thug 2")
    assert "Thug 2 is neutralised" in step.text
    step = await tap(await tap(step, "Hero roll", "ann", target="Bane", pool="3"), "Done", "ann")
    assert (step.pinged, step.buttons[:2]) == (["ben"], ["Attack", "Villain is done"])

    step = await tap(step, "Attack", "ben", target="Batmobile", pool="2 red", attacker="Bane")
    assert "life 8 → 4" in step.text
    step = await tap(step, "Attack", "ben", target="Batman")  # the form holds the last dice
    assert "Batman: life 8 → 4" in step.text
    assert (await step.press("Villain is done", "ann")).refused
    step = await tap(step, "Villain is done", "ben")
    assert (step.pinged, "-# Turn 2" in step.text) == (["ann"], True)

    await table.server.restart()
    step = await tap(step, "Activate", "ann")
    assert (await step.form("Fire", "ann"))["target"] == ["Bane", "Thug 3", "someone else"]
    step = await tap(await tap(step, "Fire", "ann", target="Bane"), "Move", "ann")
    step = await tap(step, "Done", "ann")
    assert (await step.form("Attack", "ben"))["target"] == ["Batman", "someone else"]
    step = await tap(step, "Attack", "ben", target="Batman", pool="3 successes")
    step = await tap(step, "Villain is done", "ben")

    pushed = ["Batman", "Bane"]
    step = await tap(step, "Land", "ann", area="Docks", pushed=pushed, trapped=["Thug 3"])
    assert await table.facts() == {"wounds": [2, 2], "neutralised": 1}
    step = await tap(await tap(step, "Activate", "ann"), "Fire", "ann", target="Bane")
    assert "Bane is neutralised; the heroes win" in step.text
    assert "End this game" in step.buttons
    assert 1 not in {player for player, _ in (await actions(table))[set_up:]}


async def test_a_melee_attack_pings_the_owner_and_the_turn_waits_for_the_answer(table):
    step = await electrified(table)
    step = await tap(step, "Attack", "ben", target="Batmobile", pool="3", melee=True)
    assert (step.pinged, step.buttons[:2]) == (["ann"], ["Counterattack", "Let it pass"])
    step = await tap(step, "Attack", "ben", target="Batmobile", pool="0", melee=True)
    waiting = await tap(step, "Villain is done", "ben")
    assert "counterattack 2 times" in waiting.text
    step = await tap(waiting, "Counterattack", "ann", target="Thug 2")
    assert "out of date" in (await waiting.press("Let it pass", "ann")).text
    assert "-# Turn 2" in (await tap(step, "Let it pass", "ann")).text


async def test_a_deadline_ends_the_villains_turn_harmlessly_and_can_be_undone(table):
    step = await electrified(table)
    await tap(step, "Attack", "ben", target="Batmobile", pool="1", melee=True, attacker="Thug 1")
    before = await table.state()
    await table.server.wait(601)
    after = await table.state()
    assert (after["round"], after["miniatures"]) == (2, before["miniatures"])
    assert "out of date" in (await step.press("Villain is done", "ben")).text
    await table.do("/undo")
    assert await table.state() == before


async def test_the_villains_turn_survives_export_and_import(server, table):
    await electrified(table)
    there, saved = server.table(), await (await table.do("/game export")).file()
    resumed = await there.do("/game import", file=("save.json", saved))
    assert resumed.buttons[:2] == ["Claim Batmobile", "Claim Villain"]
    step = await tap(resumed, "Claim Villain", "ann")
    assert ("ann (Villain)" in step.asks, await there.state()) == (True, await table.state())


async def test_an_old_done_passes_up_no_counterattack(table):
    await table.do("/game start game:batmobile")
    await table.do("/game pace mode:gm")
    built = await table.do(f"/batmobile assemble {BUILD} defence:1 life:6", "ann")
    await tap(
        await table.do("/status"), "Attack it", "ben", target="Batmobile", pool="2", melee=True
    )
    stale = await built.press("Done", "ann")
    assert (stale.refused, stale.buttons[0]) == (True, "Counterattack")


async def test_a_form_with_no_defence_for_an_unstored_target_spends_nothing(table):
    await table.do("/game start game:batmobile")
    built = await table.do(f"/batmobile assemble {BUILD} defence:1 life:6", "ann")
    step = await tap(built, "Activate", "ann")
    before, asked = await table.state(), await step.press("Fire", "ann")
    assert (asked.refused, await table.state()) == (True, before)
    await tap(asked, "2", "ann")
    assert (await table.export())["entries"][-1]["options"]["defence"] == 2


async def test_miniatures_are_corrected_and_removed_by_buttons(table):
    roster = await tap(await tap(await electrified(table), "Status", "ben"), "Miniatures", "ben")
    both = ["Thug 1", "Thug 2"]
    await tap(roster, "Correct", "ben", miniatures=both, what="life", to=3)
    await tap(roster, "Remove", "ben", miniatures=both[:1])
    status = await table.do("/status")
    words = await status.press("As text")
    assert "Villains\nThug 2: life 3/3, defence 1" in words.text.replace("### ", "")
    assert (await tap(status, "Miniatures", "ann")).buttons == ["Add miniatures"]


async def test_a_mission_with_no_villain_and_nothing_stored(table):
    await table.do("/game start game:batmobile")
    await table.do("/batmobile mission controller:ann areas:'Cave, Docks'")
    await load_dice(table, yellow=1)
    # All but one face is blank, so that a reroll is nearly certain; the loop covers the rest.
    await table.do("/batmobile faces colour:orange faces:0,0,0,0,0,1")
    step = await table.do(f"/batmobile assemble {BUILD}", by="ann")
    step = await step.press("Enter armour", by="ann", defence=1, life=6)
    assert (await step.press("Activate", by="ben")).refused
    while "Keep" not in step.buttons:
        step = await step.press("Activate", by="ann")
        assert "Move (strands 1 action)" in step.buttons
        step = await step.press("Fire", by="ann", defence=0)
        if "Keep" not in step.buttons:
            step = await (await step.press("Status")).press("Next turn")

    await table.server.restart()
    pending, step = step, await step.press(step.buttons[0], by="ann")
    assert "out of date" in (await pending.press("Keep", by="ann")).text
    if "Keep" in step.buttons:
        step = await step.press("Keep", by="ann")
    step = await (await step.press("Move", by="ann")).press("Next turn")
    step = await step.press("Land", by="ann", area="Docks", pushed="Robin, Thug", trapped="Goon")
    assert await table.facts() == {"wounds": [2, 2], "neutralised": 1}
    step = await tap(step, "Attack it", "ben", target="Batmobile", pool="3", melee=True)
    step = await step.press("Counterattack", by="ann", defence=1)
    assert (await table.facts())["wounds"] == 3
    step = await tap(step, "Attack it", "ben", target="Batmobile", pool="5", melee=False)
    assert "Batmobile is out" in step.text


async def test_each_claim_leads_on_to_the_other_seat(table):
    step = await tap(await table.do("/game start game:batmobile"), "Quick start", "gm")
    step = await tap(await tap(step, "Claim Batmobile", "ann"), "Claim Villain", "ben")
    assert step.buttons[0] == "Activate"


async def test_a_heros_form_says_whom_the_roll_is_at(table):
    await quick_table(table, "batmobile")
    await table.do("/game rule name:entered-dice value:anyone")
    step = await table.do("/status", "ann")
    assert (await step.form("Hero roll", "ann"))["target"][-2:] == ["Thug 3", "someone else"]
    with pytest.raises(Exception, match="'target' was not supplied"):
        await step.press("Hero roll", "ann", pool="3")
    step = await tap(step, "Hero roll", "ann", target="someone else", pool="3")
    assert "The hero rolls 3 successes" in step.text


async def test_a_landing_at_the_deadline_is_not_measured_in_inches(server, table):
    await quick_table(table, "batmobile")
    for line in ("/batmobile activate", "/batmobile move", "/turn end"):
        await table.do(line, "ann")
    await table.do("/turn end", "ben")
    await table.do("/game pace deadline:10m")
    await server.wait(601)
    assert "Batmobile lands in Docks" in table.posts[-1].text
    assert "meanwhile" not in table.posts[-1].text


async def test_neither_side_rolls_the_others_attacks(table):
    await electrified(table)
    attack = "/batmobile attack target:Batmobile pool:2 melee:False"
    assert "for the villain to roll" in await table.refused(attack, "ann")
    roll = "/batmobile hero target:'Thug 1' pool:2"
    assert "for the heroes to roll" in await table.refused(roll, "ben")
    assert "deals 1 wound" in (await table.do(attack, "ben")).text
