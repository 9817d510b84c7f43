"""Moving, stopping, bogging and minefields."""

import pytest

from tests.rules.sidecar.support import group
from tests.support.tabletop import ABSENT, holds


def test_bogging():
    top = group("move")
    assert "marsh" in top.refused("/sidecar stop terrain:marsh")
    assert "column 6" in top.run("/sidecar stop terrain:wire").said
    holds(top.do("/sidecar bog red:true"), can_move=False, can_fire=True)
    assert not top.allows("/sidecar overrun defenders:3")
    holds(top.do("/sidecar unbog"), can_move=True)
    assert top.entries[-1].dice == []


def test_a_minefield_attacks_before_the_group_moves_on():
    assert "minefield" in group("move", "stop terrain:minefield").refused("/sidecar move")


@pytest.mark.parametrize("escape", ["move", "stop terrain:brush", "abandon"])
def test_there_is_no_way_out_of_a_minefields_attack(escape):
    assert "minefield" in group("move", "stop terrain:minefield").refused(f"/sidecar {escape}")


@pytest.mark.parametrize(("terrain", "column"), {"gully": 4, "woods": 4, "stream": 4}.items())
def test_each_terrain_bogs_in_its_column(top, terrain, column):
    top.run("/game start game:sidecar", "/sidecar add name:A", "/sidecar move")
    assert f"column {column}" in top.run(f"/sidecar stop terrain:{terrain}").said


@pytest.mark.parametrize("terrain", ["open", "hill", "brush", "buildings", "wall"])
def test_firm_ground_bogs_nothing(terrain):
    facts = group().do(f"/sidecar overrun defenders:3 terrain:{terrain} bog_red:true cards:B0,B3")
    holds(facts, bogged=ABSENT, results=["pinned"])
    top = group("move", f"stop terrain:{terrain}")
    holds(top.do("/sidecar bog red:false"), bogged=False, can_move=True)
    holds(top.do("/sidecar bog red:true"), bogged=False, can_move=True)
    assert "counts only in gully, woods, stream or wire" in top.said


@pytest.mark.parametrize("check", ["bog red:true", "overrun defenders:3 bog_red:true"])
def test_a_red_bog_check_is_believed_where_no_terrain_was_named(check):
    top = group("move")
    holds(top.do(f"/sidecar {check}"), bogged=True)
    cycle = top.game.find("B")
    assert not cycle.moving
    assert "cycle bogged · " in top.rules.sheet(top.game, cycle, whole=True)[0].text


def test_an_owed_bog_check_is_on_the_panel_and_no_button_drops_it():
    top = group("move", "stop terrain:wire")
    game, cycle = top.game, top.game.find("B")
    assert "owes a bog check, in column 6" in top.rules.sheet(game, cycle, whole=True)[0].text
    assert not {"Move", "Overrun"} & {each.label for each in top.rules.panel(game, cycle)}
    for way_round in ("overrun defenders:3", "stop terrain:brush"):
        assert "owes a bog check" in top.refused(f"/sidecar {way_round}")
