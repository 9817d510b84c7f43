"""Every row of the table can be typed, and made at the table, in an arena and in LDB."""

from typing import get_args

import pytest

from rules.carwars.data.maneuvers import MANEUVERS, Maneuver, Steering, Stunt, menu_of_maneuvers
from rules.carwars.data.shorthand import read_maneuver
from rules.carwars.events import Drove
from tests.rules.carwars.arena.staging import place, staged
from tests.rules.carwars.mechanics.test_duel import duel
from tests.rules.ldb import support as ldb


def test_the_options_choices_are_the_rows():
    assert [*get_args(Steering), *get_args(Stunt)] == list(MANEUVERS)


@pytest.mark.parametrize("on_a_map", [False, True])
def test_what_a_menu_offers_reads_back(on_a_map):
    for each in (*menu_of_maneuvers(on_a_map), *menu_of_maneuvers(on_a_map, spare=True)):
        assert read_maneuver(each.spelt) == read_maneuver(each.in_short) == each


@pytest.mark.usefixtures("dealt_in_order")
@pytest.mark.parametrize("kind", get_args(Steering))
@pytest.mark.parametrize("mph", [5, 30, 40])
def test_the_three_ways_to_play_agree_on_what_is_legal(kind, mph):
    row = MANEUVERS[kind]
    made = Maneuver(kind, 30 if row.by_angle else None, "left")
    is_legal = row.slowest <= mph <= row.fastest
    typed = f"/carwars maneuver type:{kind} {f'angle:{made.angle}' if made.angle else ''}"
    assert duel(f"body:sedan hc:9 speed:{mph}").allows(typed) == is_legal

    is_legal = is_legal and (mph > 5 or kind == "pivot")  # a half move is straight
    arena, move = staged(("Ace", mph, 10, 10, 0, "hc:9")), f"move:'{made.spelt}'"
    assert arena.allows(f"/drive {move}") == is_legal
    league = ldb.staged(mph, ldb.FAR)
    assert league.allows(f"/ldb order duellist:Spark speed:hold {move}") == is_legal
    if is_legal:
        assert arena.run(f"/drive {move}").events(Drove)
        ldb.play(league, Spark=move)
        assert place(arena)[2] == ldb.place(league, 1)[2]
