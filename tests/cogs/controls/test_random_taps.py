"""Anyone presses anything. The `errors` fixture fails the test if the bot ever trips."""

import random

import pytest

from tests.support.simulator import Answer, controls_in
from tests.support.tabletop import LIBRARY

TAPS = 60


def filled_in(modal, chance):
    return {
        box["custom_id"]: [chance.choice(box["options"])["value"]]
        if "options" in box
        else chance.choice(["3,4", "2 red", "Zed", "Kit", "7"])
        for box in controls_in(modal)
        if box.get("required") or chance.random() < 0.4
    }


async def _tap(answer, person, chance):
    message = answer.messages[-1]
    live = [c for c in answer.controls if not c.get("disabled")]
    control = chance.choice([c for c in live if c.get("label") != "End the game"])
    if "options" in control:
        value = chance.choice(control["options"])["value"]
        result = await person.select(message, [value], custom_id=control["custom_id"])
    else:
        result = await person.click(message, custom_id=control["custom_id"])
    if result.modal:
        result = await person.submit_modal(result, filled_in(result.modal, chance))
    return Answer(answer.table, result)


@pytest.mark.parametrize("game", LIBRARY.rulesets)
async def test_every_tap_is_answered(server, table, game):
    chance, by = random.Random(1), "gm"
    await table.do(f"/game start game:{game}")
    answer = await table.do("/game samples")
    for _ in range(TAPS):
        if not answer.messages[-1].components or answer.buttons == ["End the game"]:
            answer = await table.do("/status")
        if not answer.private:
            by = chance.choice(["gm", "gm", "ann", "ben"])
        answer = await _tap(answer, server.people[by], chance)
        assert len(answer.buttons) == len(set(answer.buttons)), answer.buttons
    assert len((await table.export())["entries"]) > 2
