"""Replies that fit a phone."""

import re

import pytest

from tests.support.seating import duel, own_table, quick_table
from tests.support.tabletop import LIBRARY

TOOLS = {"Undo", "Rule", "Status", "Panel", "Board", "Nudge"}


def rows_besides_the_tools(answer):
    rows = [{each["label"] for each in row["components"]} for row in answer.messages[-1].components]
    return sum(bool(row - TOOLS) for row in rows)


@pytest.mark.parametrize("rules", LIBRARY.rulesets.values(), ids=list(LIBRARY.rulesets))
async def test_the_quick_start_sets_the_table_running(table, rules):
    await (await table.do("/game start")).press(rules.title)
    ready = await table.do("/game samples quick_start:True")
    assert (await table.stored()).seating.pace.auto
    assert len(ready.buttons) <= 6
    has_board = rules.title == "Battlebikes"
    state = await table.state()
    assert (bool(state["board"]), bool(state.get("first"))) == (has_board, has_board)
    assert bool(ready.messages[-1].attachments) == (has_board or bool(state.get("arena")))
    assert bool(state.get("arena")) == (rules.title in ("Car Wars", "LDB league"))


async def test_a_crowd_of_choices_keeps_to_two_rows_with_the_way_to_end_the_turn(table):
    await duel(table, board=True)
    await table.do("/map place vehicle:Hog at:H13")
    stopped = await table.do("/move path:2 dice:1", "ann")
    assert (rows_besides_the_tools(stopped), "End Viper's turn" in stopped.buttons) == (2, True)


async def test_status_is_short(table):
    await quick_table(table, "battlecars")
    await table.do("/vehicle add name:Truck kind:car")
    await table.do("/damage vehicle:Truck part:front amount:1")
    assert len((await table.do("/status")).text.splitlines()) <= 21


async def test_a_free_roll_carries_nobodys_buttons(table):
    await quick_table(table, "batmobile")
    rolled = await table.do("/roll expression:d6", "ben")
    assert (rolled.buttons, "Up," in rolled.text) == (
        ["Roll again", "Save", "Rule", "Status"],
        False,
    )


async def test_stand_ins_are_a_mark_in_the_footer_and_named_in_the_log(table):
    await duel(table, pace="")
    hit = await table.do("/fire weapon:shell target:Hog range:1 dice:5,2", "ann")
    assert hit.text.lower().count("stand-in") == 1
    assert hit.text.endswith("stand-ins")
    assert "Hog's front" in (await table.do("/log entry:5")).text


async def test_commands_are_tappable_unless_a_player_wrote_them(table):
    def links(answer):
        return re.findall(r"</([a-z -]+):[0-9]+>", answer.raw)

    assert links(await table.send("/next")) == ["game start"]
    assert links(await own_table(table, "battlecars")) == ["vehicle add"]
    await table.do("/vehicle add name:'a /game end'")
    await table.do("/roll expression:d6 label:'try /undo'")
    for line in ("/status", "/log", "/log entry:3", "/skid cause:oil vehicle:'x /help'"):
        assert not {"game end", "undo", "help"} & set(links(await table.send(line))), line
