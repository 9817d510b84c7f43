"""The log keeps each move whole, with its events, in a form that format 1 can read."""

import json
import random
from contextlib import suppress

import pytest
from msgspec import to_builtins

from rules.core.events import read_events
from rules.text.refusals import Refusal
from tests.support.openings import OPENINGS, opening_lines
from tests.support.random_play import assert_the_map_was_played, next_line
from tests.support.tabletop import Tabletop

pytestmark = pytest.mark.usefixtures("dealt_in_order")

BOARD = ["/map new layout:open", "/map place vehicle:Viper at:H9 facing:N"]


@pytest.mark.parametrize(
    ("game", "set_up", "line", "options"),
    [
        (
            "battlecars",
            BOARD,
            "/move path:'2 left 1' vehicle:viper",
            {"path": ["N", "N", "NW"], "vehicle": 1},
        ),
        ("battlecars", BOARD, "/map place at:c3 vehicle:Hog", {"at": "C3", "vehicle": 2}),
        (
            "battlecars",
            [],
            "/damage part:'Front Tire' amount:2 vehicle:Viper",
            {"part": "front-tyre"},
        ),
        ("battlecars", [], "/hazard marker:'spikes 1' vehicle:Hog", {"marker": 0, "vehicle": 2}),
        ("battlecars", [], "/roll expression:'2D6 + 1 for glory'", {"expression": "2d6 + 1"}),
        (
            "carwars",
            [],
            "/carwars fire range:'1 1/2' side:left vehicle:Ace target:Rig smoke:1",
            {"range": 1.5, "target": 2, "vehicle": 1, "smoke": 1},
        ),
        ("ldb", [], "/ldb ram type:head-on vehicle:2 target:'car 9'", {"vehicle": 2, "target": 9}),
        (
            "sidecar",
            [],
            "/sidecar overrun vehicle:B defenders:3,4p",
            {"defenders": ["3/4/8", "4p/5/9"]},
        ),
        ("batmobile", [], "/batmobile hero pool:'2r 1o'", {"pool": ["red", "red", "orange"]}),
    ],
)
def test_a_move_is_hashed_as_ids_and_numbers(game, set_up, line, options):
    entry = Tabletop(*OPENINGS[game].lines, *set_up, line).entries[-1]
    assert {name: entry.options.get(name) for name in options} == options


def test_no_players_text_and_no_sealed_option_is_hashed():
    top = Tabletop(*OPENINGS["batmobile"].lines, "/batmobile mission areas:Zqa,Zqb")
    top.run("/batmobile add name:'2 Zqm' side:villain life:9 defence:0")
    top.run("/batmobile fire target:'Zqm 1'", "/batmobile remove miniatures:'Zqm 2'")
    top.run("/batmobile move", "/batmobile land area:Zqa pushed:Zqc,Zqm trapped:Zqd")
    top.run("/marker add kind:Zqe at:Zqf note:Zqg", "/marker remove marker:'Zqe 1'")
    top.run("/vehicle edit field:name value:Zqh", "/vehicle edit field:area value:Zqi")
    top.run("/roll expression:'d6 Zqj' label:Zqk", "/marker add kind:Zql", "/marker clear kind:Zql")
    assert "Zq" not in str([(entry.options, entry.facts) for entry in top.entries])
    order = Tabletop(*OPENINGS["ldb"].lines[:5]).entries[-1]
    assert (order.options, order.events) == ({"duellist": 2}, [])


@pytest.mark.parametrize("game", OPENINGS)
def test_every_event_of_random_play_is_read_back_whole(game):
    logged = []
    for seed in range(4):
        top, chance = Tabletop(*opening_lines(game, seed)), random.Random(100 + seed)
        for _ in range(40):
            with suppress(Refusal):
                top.do(next_line(top.table, chance))
        logged += json.loads(json.dumps(top.logged_events))
    read_back = [to_builtins(read_events(events)) for events in logged]
    assert json.loads(json.dumps(read_back)) == logged
    assert_the_map_was_played(game, logged, moves=3)


def test_events_tell_a_move_from_start_to_finish():
    top = Tabletop("/game start game:battlecars", "/vehicle add name:Viper speed:6")
    top.run("/vehicle add name:Walker kind:pedestrian", *BOARD, "/map place vehicle:Walker at:H4")
    top.run("/marker add kind:oil at:H7", "/damage vehicle:Walker part:body amount:2")
    top.do("/move vehicle:Viper path:6 dice:7,1,2")  # drift 7 − 3, no spin, and a d8 − 1 or more
    events = [(e["event"], e.get("vehicle"), e.get("through")) for e in top.entries[-1].events]
    assert json.loads(json.dumps(events)) == [
        ["moved", 1, ["H9", "H8", "H7"]],
        ["met", 1, None],
        *[["damaged", 1, None]] * 2,  # each tyre
        ["skidded", 1, None],
        ["moved", 1, ["H7", "H6", "H5"]],
        ["collided", 2, None],
        ["collided", 1, None],
        ["damaged", 2, None],
        ["damaged", 1, None],
        ["wrecked", 2, None],
        ["won", None, None],
        *[["seated", None, None]] * 2,
    ]
    assert top.entries[-1].text.verdict.endswith("both stop; Walker is out; Viper wins")
