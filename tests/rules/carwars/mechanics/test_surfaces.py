"""A command that names no surface goes by the one that the vehicle is on."""

import pytest

from tests.rules.carwars.mechanics.test_duel import AT_RIG, car, duel
from tests.support.tabletop import Tabletop, holds

SEDAN = "body:sedan hc:9 speed:20"


def on(surface, vehicle=SEDAN):
    return duel(vehicle).run(f"/vehicle edit vehicle:Ace field:surface value:{surface}")


@pytest.mark.parametrize(
    ("body", "command"),
    [
        ("sedan", "maneuver type:drift"),
        ("sedan", "hazard difficulty:1"),
        ("sedan", "speed speed:20"),
        ("sedan", "skid length:1"),
        ("sedan", "jump"),
        ("sedan", "two-wheel action:start"),
        ("cycle", "wheelie action:start"),
    ],
)
def test_it_stays_on_oil(body, command):
    left_out, said, dry = (on("oil", f"body:{body} hc:9 speed:40") for _ in range(3))
    facts = left_out.do(f"/carwars {command}")
    assert facts == said.do(f"/carwars {command} surface:oil")
    assert facts != dry.do(f"/carwars {command} surface:dry")
    assert (car(left_out).surface, car(dry).surface) == ("oil", "dry")


def test_oil_adds_2_until_the_turn_ends():
    top = duel(SEDAN).run("/marker add kind:oil", "/carwars hazard marker:'Oil 1'")
    holds(top.do("/carwars maneuver type:drift"), difficulty=3)
    holds(top.run(*["/next"] * 5).do("/carwars maneuver type:drift"), difficulty=1)


def test_a_surface_is_kept_even_where_it_cost_nothing():
    top = duel(SEDAN).run("/carwars speed speed:25 surface:ice")
    holds(top.do("/carwars maneuver type:drift"), difficulty=5)


def test_a_quick_roll_is_on_a_dry_road():
    holds(Tabletop().do("/carwars maneuver type:drift speed:20 handling:3"), difficulty=1)


def test_a_shot_goes_by_the_weather_that_its_target_is_in():
    wet = duel(SEDAN, SEDAN).run("/vehicle edit vehicle:Rig field:surface value:light-rain")
    shot = f"{AT_RIG} range:2 side:left dice:1,1"
    assert wet.do(shot)["to_hit"] == duel(SEDAN, SEDAN).do(shot)["to_hit"] - 2
