"""/rule: finding a rule."""

import pytest


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("tire", "Tyres"),
        ("TYRES", "Tyres"),
        ("drift table", "Skids"),
        ("cornring", "Cornering"),
        ("burst", "The Batmobile's weapons"),
    ],
)
async def test_rule_search_forgives(arena, typed, title):
    assert (await arena.do("/rule", topic=typed)).text.startswith(f"### {title}")


async def test_a_rule_shows_its_kinds_and_the_house_rule_in_force(arena):
    await arena.do("/game rule name:half-damage value:up")
    text = (await arena.do("/rule topic:ram")).text
    assert [word in text for word in ("Source:", "Reading:", "up is in force")] == [True] * 3
    assert "No rule" in await arena.refused("/rule topic:zzzz")


async def test_another_games_rule_is_not_suggested_and_says_whose_it_is(table):
    assert "Tyres" in await table.suggest("rule", "topic", "tyre")
    await table.do("/game start game:carwars")
    assert "Tyres" not in await table.suggest("rule", "topic", "tyre")
    assert await table.suggest("rule", "topic", "stray") == ["Stray shots and walls"]
    assert "from Battlebikes, not Car Wars" in (await table.do("/rule topic:tyres")).text
    assert "This rule is from" not in (await table.do("/rule topic:gunnery")).text
