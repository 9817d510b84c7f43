"""Activating, each side's turn, and which side wins."""

import pytest

from rules.core.views import View
from tests.rules.batmobile.support import car, mission, owed
from tests.support.tabletop import holds


@pytest.mark.parametrize(
    ("level", "actions", "energy"), [(1, 1, True), (2, 2, True), (3, 2, False)]
)
def test_the_computer(level, actions, energy):
    top = car(computer=level)
    holds(top.do("/batmobile activate"), actions=actions, costs_energy=energy)
    assert not top.run(*["/batmobile fire"] * actions).allows("/batmobile fire")
    assert top.run("/batmobile grant").allows("/batmobile fire")
    holds(top.run("/next").do("/batmobile fire"), actions=actions, costs_energy=energy)


def test_the_villains_turn_follows_the_heroes():
    top = mission("activate")
    assert (owed(top), top.allows("/turn end", "ben")) == (["TakeTurn"], False)
    top.do("/turn end", "ann")
    assert owed(top) == ["VillainsTurn"]
    assert "turn is over" in top.refused("/batmobile fire", "ann")
    top.do("/turn end", "ben")
    assert (owed(top), owed(top.run("/next"))) == ([], ["TakeTurn"])


def test_without_a_villain_there_is_one_turn_and_no_winner():
    top = mission("mission villain:false", "/turn end")
    assert (owed(top), top.table.snapshot.owners) == ([], {1: 2})
    assert (
        " win" not in top.run("/batmobile correct miniatures:'thugs, Bane' what:wounds to:9").said
    )


def test_a_batmobile_that_never_lands_does_not_cost_the_villain_a_turn():
    top = mission("activate", "move", "/next", engine=1)
    landing = top.rules.owed(top.game)[0]
    top.unasked(landing.default(View(top.game)))
    assert owed(top) == ["VillainsTurn"]


def test_the_heroes_fight_on_without_the_batmobile_until_the_last_is_neutralised():
    top = mission("attack target:Batmobile pool:10 melee:false")
    assert (" win" in top.said, owed(top)) == (False, ["TakeTurn"])
    top.do("/batmobile attack target:Robin pool:5", "ben")
    assert top.entries[-1].text.verdict.endswith("Robin is neutralised; the villain wins")
    assert owed(top.run("/next")) == ["VillainsTurn"]
