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
