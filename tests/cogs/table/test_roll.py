"""A spelling with two meanings, and the buttons that answer it."""

import json

from tests.support.exports import SEALED


async def test_each_button_rolls_its_reading_under_the_label(table):
    asked = await table.send("/roll expression:'-d20+3 to hit' label:Ace", "ann")
    assert asked.refused
    assert asked.buttons == ["Disadvantage", "Minus one die"]
    for button, read_as in zip(asked.buttons, ["2d20kl1 + 3", "−1d20 + 3"], strict=True):
        rolled = await asked.press(button, "ann")
        assert not rolled.private
        assert "Ace · to hit" in rolled.text
        assert (await table.facts())["expression"] == read_as
        await rolled.press("Roll again", "ben")
        assert (await table.facts())["expression"] == read_as


async def test_a_secret_roll_stays_secret(table):
    for typed in ("'2 d20+3' label:ambush secret:me", "'2 d20+3 # ambush secret'"):
        asked = await table.send(f"/roll expression:{typed}", "ann")
        assert asked.refused
        assert ("secret:me" in asked.text) == ("secret:me" in typed)
        rolled = await asked.press("2 separate rolls", "ann")
        (post,) = [each for each in rolled.messages if not each.ephemeral]
        assert "rolls in secret" in post.content
        assert set(await table.facts()) == SEALED
        assert "ambush" not in json.dumps(await table.export())
        assert "ambush" in rolled.text


async def test_the_buttons_outlast_other_moves_and_date_no_other_button(table):
    await table.do("/game start game:carwars")
    asked = await table.send("/roll expression:+d20", "ann")
    await table.do("/carwars add name:Ace body:sedan hc:3 speed:40", "ben")
    other = await table.send("/carwars maneuver type:bend", "ben")
    assert not (await asked.press("Advantage", "ann")).refused
    assert not (await other.press("15°", "ben")).refused


async def test_where_no_button_can_carry_it_each_reading_is_spelled_out(table):
    long = "+1" * 80
    for rest, options in (("", "dice:4,5"), ("", "odds:True"), (long, "")):
        asked = await table.send(f"/roll expression:+d20{rest} {options}")
        assert (asked.refused, asked.buttons) == (True, [])
        assert f"Advantage: 2d20kh1{rest}\nOne die: 1d20{rest}" in asked.text


async def test_roll_again_asks_about_a_roll_that_was_stored_unasked(table, monkeypatch):
    with monkeypatch.context() as as_it_was:
        as_it_was.setattr("rules.notation.parser._ask_if_in_doubt", lambda *_: None)
        stored = await table.do("/roll expression:-d20+3 label:save")
    asked = await stored.press("Roll again", "ann")
    assert asked.refused
    assert "save" in (await asked.press("Disadvantage", "ann")).text
    assert (await table.facts())["expression"] == "2d20kl1 + 3"


async def test_odds_say_how_to_weigh_the_other_meaning(table):
    assert "(4d6)>=5" in (await table.send("/roll expression:4d6>=5 odds:True")).text
