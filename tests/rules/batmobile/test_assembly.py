"""Builds, and what a mission allows."""

from itertools import product

import pytest

from rules.batmobile.mechanics.assembly import legal_builds
from tests.rules.batmobile.support import assemble, car, mission
from tests.support.tabletop import Tabletop

BUILDS = list(product((1, 2, 3), repeat=5))


@pytest.mark.parametrize("max_level", range(4, 17))
def test_all_243_builds(max_level):
    top = Tabletop("/game start game:batmobile")
    legal = [build for build in BUILDS if sum(build) <= max_level]
    assert [build for build in BUILDS if top.allows(assemble(build, max_level))] == legal
    assert legal_builds(top.game, max_level) == legal


def test_the_mission_names_the_builder_and_withholds_components():
    top = Tabletop(
        "/game start game:batmobile",
        "/batmobile mission controller:ann without:'Railgun, engine 3'",
    )
    assert len(legal_builds(top.game, 15)) == 3 * 3 * 2 * 2 * 3
    assert "does not offer weapon 3" in top.refused(assemble((1, 1, 1, 3, 1)), by="ann")
    assert not top.allows(assemble((1, 1, 1, 1, 1)), by="ben")
    top.do(assemble((1, 1, 1, 1, 2)))
    assert "belt" in top.said
    assert not top.allows("/batmobile activate", by="ben")
    top.do("/batmobile activate", by="ann")
    assert "set-up" in top.refused(assemble((1, 1, 1, 1, 1)), by="ann")


def test_assembling_again_keeps_what_was_copied_and_who_controls_it():
    top = car("mission controller:ann")
    top.do("/batmobile assemble max_level:9 armour:1 computer:1 engine:1 weapon:3 accessory:1")
    assert (top.game.car.defence, top.left("Batmobile", "life"), top.game.car.area) == (
        2,
        8,
        "Cave",
    )
    top.do("/vehicle remove vehicle:Batmobile")
    assert [top.allows(assemble((1,) * 5), by) for by in ("ann", "ben")] == [True, False]
    assert not top.run("/next").allows(assemble((1,) * 5), "ann")


def test_it_is_built_only_during_set_up():
    top = Tabletop("/game start game:batmobile", "/next")
    assert "set-up" in top.refused(assemble((1, 1, 1, 1, 1)))


@pytest.mark.parametrize("areas", ["A, B and C", "A; B; C", "A, B, and C", "A and B and C"])
def test_a_missions_lists(areas):
    top = mission(f"mission areas:'{areas}' without:'rifle and engine 1'")
    assert (top.game.areas, top.game.withheld) == (list("ABC"), {"engine": [1], "weapon": [1]})
