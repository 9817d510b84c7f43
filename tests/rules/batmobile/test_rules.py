from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.batmobile.data import WEAPONS
from rules.batmobile.mechanics.assembly import legal_builds
from rules.batmobile.mechanics.weapons import expected_wounds
from rules.batmobile.state import Batmobile
from tests.support.tabletop import Tabletop, holds

SLOTS = ("armour", "computer", "engine", "weapon", "accessory")
BUILDS = list(product((1, 2, 3), repeat=5))


def assemble(build, max_level=15):
    levels = " ".join(f"{slot}:{level}" for slot, level in zip(SLOTS, build, strict=True))
    return f"/batmobile assemble max_level:{max_level} {levels} defence:2 life:8 area:Cave"


def car(*lines, computer=2, engine=1, weapon=2, accessory=2):
    build = assemble((1, computer, engine, weapon, accessory))
    return Tabletop("/game start game:batmobile", build, *(f"/batmobile {line}" for line in lines))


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


@pytest.mark.parametrize(
    ("level", "actions", "energy"), [(1, 1, True), (2, 2, True), (3, 2, False)]
)
def test_the_computer(level, actions, energy):
    top = car(computer=level)
    holds(top.do("/batmobile activate"), actions=actions, costs_energy=energy)
    assert not top.run(*["/batmobile fire"] * actions).allows("/batmobile fire")
    assert top.run("/batmobile grant").allows("/batmobile fire")
    assert not top.run("/next").allows("/batmobile fire")


@pytest.mark.parametrize(
    ("weapon", "accessory", "shot", "facts"),
    [
        (1, 2, "defence:0 rerolls:none dice:0,2", dict(successes=2, wounds=2, burst=0)),
        (1, 2, "rerolls:blanks dice:0,0,0,1", dict(successes=1)),
        (2, 2, "defence:1 dice:3,2", dict(successes=5, wounds=4, burst=1)),
        (3, 2, "defence:3 dice:1,1,1", dict(wounds=0)),
        (3, 2, "defence:2 dice:1,1,1", dict(wounds=3)),
        (2, 1, "defence:0 dice:1,0", dict(wounds=1)),  # the body's electricity is for counters
        (2, 3, "dice:1,0", dict(successes=2)),
        (2, 3, "dice:0,0", dict(successes=0)),
    ],
)
def test_weapons(weapon, accessory, shot, facts):
    holds(
        car("activate", weapon=weapon, accessory=accessory).do(f"/batmobile fire {shot}"), **facts
    )


def test_each_rifle_die_has_one_free_reroll():
    top = car("activate", "fire dice:0,1", weapon=1)
    holds(top.do("/batmobile reroll which:first dice:1"), successes=2)
    assert not top.allows("/batmobile reroll which:first")
    holds(top.do("/batmobile reroll which:second dice:0"), successes=1)
    assert "cannot pay" in top.refused("/batmobile reroll which:second")
    assert not car("activate", "fire").allows("/batmobile reroll which:first")


def test_burst_carries_spare_successes_to_one_more_target():
    top = car("activate", "fire defence:1 dice:3,2")
    assert "nothing is left" in top.refused("/batmobile burst life:4")
    holds(top.do("/batmobile burst life:1 defence:1"), successes=3, wounds=2)
    assert not top.allows("/batmobile burst life:1")


@pytest.mark.parametrize(
    ("engine", "lands", "dice", "wounds"),
    [(1, "next-turn", "", [0]), (2, "next-turn", "dice:2,1", [3]), (3, "now", "dice:2,1", [3])],
)
def test_engines(engine, lands, dice, wounds):
    top = car("activate", engine=engine, accessory=3)
    assert ("strands" in top.said) == (engine < 3)
    assert top.do("/batmobile move")["lands"] == lands
    for action in ("fire", "move", "defend successes:1", "hero pool:red designated:true"):
        assert not top.allows(f"/batmobile {action}")
    assert top.allows("/batmobile land area:Docks") == (engine == 3)
    top.run(*["/next"] * (engine < 3))
    assert "another" in top.refused("/batmobile land area:CAVE")
    facts = top.do(f"/batmobile land area:Docks pushed:Robin trapped:Thug {dice}")
    holds(facts, wounds=wounds, neutralised=1)
    assert top.allows("/batmobile fire") == (engine == 3)


def test_defence_and_counterattack():
    top = car(accessory=1)
    holds(top.do("/batmobile defend successes:1"), wounds=0, life=8)
    assert not top.allows("/batmobile counter")
    holds(top.do("/batmobile defend successes:5 melee:true"), wounds=3, life=5)
    holds(top.do("/batmobile counter defence:2 dice:1,1"), wounds=0)
    assert not top.allows("/batmobile counter")
    holds(top.do("/batmobile defend successes:9 melee:true"), life=0)
    assert "neutralised" in top.refused("/batmobile counter")
    assert not car("defend successes:1 melee:true").allows("/batmobile counter")


def test_the_designator_helps_heroes_and_by_house_rule_itself():
    top = car("activate", accessory=3).run("/game rule name:designator-self value:no")
    holds(top.do("/batmobile fire dice:1,0"), successes=1)
    holds(
        top.do("/batmobile hero pool:'2 red + orange' designated:true defence:1 dice:3,0,1"),
        wounds=4,
    )
    assert not car().allows("/batmobile hero pool:red designated:true")


def test_a_gm_enters_the_real_faces():
    top = car()
    assert "Stand-in" in top.run("/batmobile hero pool:red").said
    top.do("/batmobile faces colour:red faces:4,4,4,4,4,4")
    holds(top.do("/batmobile hero pool:2r"), successes=8)
    assert "Stand-in" not in top.said


@pytest.mark.parametrize(("defence", "designated"), list(product(range(5), [False, True])))
def test_expected_wounds_agree_with_icepool(defence, designated):
    orange, red = icepool.Die([0, 0, 1, 1, 2, 2]), icepool.Die([0, 1, 1, 2, 2, 3])
    pools = {1: (2 @ orange.reroll([0], depth=1), 0), 2: (red + orange, 0), 3: (3 @ red, 2)}
    for level, (pool, shock) in pools.items():
        scored = pool.map(lambda n: n + 1 if n and designated else n)
        wounds = scored.map(lambda n, shock=shock: n - defence + shock if n > defence else 0)
        found = expected_wounds(Batmobile(), WEAPONS[level], defence, designated)
        assert found == Fraction(wounds.mean())


def test_a_counterattack_is_taken_at_once_or_not_at_all():
    assert not car("defend successes:1 melee:true", "activate", accessory=1).allows(
        "/batmobile counter"
    )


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


def test_the_push_is_explained_before_it_lands():
    assert "friends too" in car("activate", "move").run("/next").said
    assert "friends too" in car("activate", "move", engine=3).said
