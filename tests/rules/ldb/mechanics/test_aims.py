"""Aiming at a part, and what else a league's shots and drops do."""

import pytest

from rules.carwars.events import Strayed, Volleyed
from rules.ldb.mechanics.pay import earnings
from rules.referee.store import Template
from tests.rules.carwars.mechanics.test_gunnery import from_below
from tests.rules.common.test_recap import recap
from tests.rules.ldb.support import FAR, car, entrant, paid, play, reveal, shot
from tests.support.gunnery import hurt, outfit, sedan, trike
from tests.support.tabletop import Tabletop, holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")

TURRET = sedan("MG front, laser in turret")
AT_3 = "fire:#1 target:3"
# Car 1's front gun is at 40, 39½. These show it their left sides, 2" and 5" from it.
FIRER, NEAR, BEHIND = (40, 40, 0), (40, 37.25, 270), (40, 34.25, 270)


def league(line, *places, more=""):
    """Nobody can accelerate. With no places, the GM keeps the map."""
    top = Tabletop("/game start game:ldb", "/ldb setting name:speciality-level value:0")
    top.templates = {"stock": Template(f'name = "stock"\nline = "{line}"\n{more}', None)}
    top.run(
        "/ldb setting name:top-speed value:0",
        "/ldb team name:Reds first:Spark second:Flint",
        "/ldb team name:Blues first:Comet second:Anvil",
        "/ldb arena template:stock",
    )
    if places:
        top.run("/arena new width:96 height:96")
    for number, (x, y, heading) in enumerate(places, 1):
        top.do(f"/arena place vehicle:'Car {number}' x:{x} y:{y} heading:{heading}")
    return top


def rolls(top, dice, **orders):
    """Play a phase, and list its rolls to hit with their modifiers."""
    play(top, dice, **orders)
    return [roll for each in top.events(Volleyed) for roll in each.rolls]


@pytest.mark.parametrize(
    ("line", "place", "aim", "roll", "part"),
    [
        (TURRET, NEAR, "rear-left-tyre", "4,4", "rear-left-tyre"),
        (TURRET, NEAR, "'front left wheel'", "4,4", "front-left-tyre"),
        (TURRET, NEAR, "turret", "4,3", "top"),
        (TURRET, NEAR, "rear-right-tyre", "2,3", "left"),  # out of sight
        (TURRET, (41, 36, 0), "left", "4,3", "left"),  # from outside that side's arc
        (outfit(), NEAR, "rider", "5,5", "driver"),
        (outfit(), NEAR, "front-tyre", "5,5", "front-tyre"),
        (outfit(), (40, 37.25, 90), "sidecar", "5,4", "sidecar-right"),
        (outfit(), (40, 37.25, 90), "sidecar-tyre", "5,5", "sidecar-tyre"),
        (trike(), NEAR, "top", "4,4", "top"),
    ],
)
def test_an_order_aims_at_a_part(line, place, aim, roll, part):
    """Each roll is the least that hits, with +2 for standing still and the modifiers of p27."""
    top = league(line, FIRER, FAR, place)
    assert rolls(top, f"{roll},1", Spark=f"{AT_3} aim:{aim}") == [7]
    assert hurt(top, "Car 3") == {part: 1}


def test_the_two_wheel_kill_can_be_aimed_for():
    top = league(sedan("laser front"), FIRER, FAR, NEAR)
    play(top, "6,6,3,3,3", Spark=f"{AT_3} aim:tyre")
    assert not entrant(top, 3).out
    play(top, "6,6,3,3,3", Spark=f"{AT_3} aim:tyre")
    assert (entrant(top, 3).out, len(car(top, 3).lost_tyres)) == ("wheels lost", 2)


@pytest.mark.parametrize(("aim", "part"), [("rear-left-tyre",) * 2, ("turret", "top")])
def test_on_the_gms_map_the_shot_keeps_its_ordered_aim(aim, part):
    top = reveal(league(TURRET), Spark=f"{AT_3} aim:{aim}").run(shot(1, "6,6,2"))
    assert hurt(top, "Car 3") == {part: 2}


def test_a_trikes_sides_fire_together_only_ahead():
    line = trike("2 linked MGs (left and right)")
    for place, dice, guns in [(NEAR, "6,6,1,6,6,1", 2), ((37, 40, 0), "6,6,1", 1)]:
        assert len(rolls(league(line, FIRER, FAR, place), dice, Spark=AT_3)) == guns
    for arc, dice, damage in [("", "6,6,1,6,6,1", 2), ("arc:side", "6,6,1", 1)]:
        holds(reveal(league(line), Spark=AT_3).do(f"{shot(1, dice)} {arc}"), damage=damage)


def test_nothing_fires_unaimed_or_on_automatic():
    top = league(sedan("MG front, RL front, Link (MG, RL)"), FIRER, FAR, NEAR)
    assert not top.allows("/carwars fire vehicle:'Car 1' automatic:true")
    assert not top.allows("/carwars drop vehicle:'Car 1' automatic:true")
    play(top, "1,1", Spark=AT_3)
    assert [mount.shots for mount in car(top, 1).weapons.values()] == [19, 10]


def test_a_flame_leaves_one_cloud_that_hides_nothing_in_its_own_phase():
    top = league(sedan("FT front"), FIRER, FAR, (40, 37, 180))
    both = {"Spark": AT_3, "Comet": "fire:#1 target:1"}
    assert rolls(top, "1,1,1,1", **both) == [3, 3]
    assert len(top.game.markers) == 2
    assert rolls(top, "1,1,1,1", **both) == [-1, -1]  # through both clouds


def strayed(behind):
    """Car 1 misses Car 3, and hits this car for 5."""
    places = [FIRER, FAR, NEAR, (60, 60, 0), (70, 70, 0)]
    places[behind - 1] = BEHIND
    top = league(sedan(), *places)
    play(top, "2,2,4,4,5", Spark=AT_3)
    assert top.events(Strayed) == [Strayed(1, 5)]
    return top


@pytest.mark.parametrize(("behind", "pays"), [(4, True), (5, True), (2, False)])
def test_a_stray_pays_as_an_aimed_hit_does_and_nothing_for_a_team_mate(behind, pays):
    top = strayed(behind)
    aimed = league(sedan(), FIRER, FAR, NEAR)
    play(aimed, "6,6,5", Spark=AT_3)
    assert (hurt(top, f"Car {behind}"), paid(top)) == ({"left": 5}, paid(aimed))
    assert earnings(top.run("/ldb finish").game, car(top, 1).id) == pays * paid(aimed)[1]
    told = recap(top)
    assert told["Spark of Reds"] == "dealt 5 · took 0"
    assert told["Anvil of Blues"] == f"dealt 0 · took {5 * (behind == 4)}"


def test_a_stray_does_not_tell_a_rival_from_a_phantom_or_a_team_mate():
    told = set()
    for behind in (2, 4, 5):
        top = strayed(behind)
        assert entrant(top, behind).hidden
        lines = top.said.replace(f"Car {behind}", "it").splitlines()
        told.add(tuple(line for line in lines if "Cars " not in line))
    assert len(told) == 1


def test_a_gas_streamer_fires_with_the_guns_and_a_smokescreen_before_them():
    for drop, first, later in [("GS", 0, -4), ("SS", -2, -2)]:
        top = league(sedan(f"MG front, {drop} back"), FIRER, FAR, (40, 37, 0))
        assert rolls(top, "1,1", Spark=AT_3, Comet=f"fire:{drop}") == [3 + first]
        assert rolls(top, "1,1", Spark=AT_3) == [3 + later]


def test_a_gms_mines_do_their_own_damage_and_pay_for_it():
    define = '[armoury.nasty]\ndrops = "mines"\ndice = 3\nplus = 1\ndp = 2\nshots = 5'
    top = league(sedan("nasty back"), FIRER, more=define)
    for order in ("", "", "fire:nasty"):  # the slowest speeds move only in a first phase
        play(top, Spark=order)
    top.run(
        "/arena place vehicle:'Car 1' x:30 y:30 heading:0", "/ldb setting name:top-speed value:5"
    )
    top.run("/arena place vehicle:'Car 3' x:40 y:41.6 heading:0")
    play(top, "4,1,2,3,2,2,2,2")
    assert (hurt(top, "Car 3"), list(paid(top))) == (from_below(7, 2), [1])
