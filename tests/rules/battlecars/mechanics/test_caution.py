"""The move that a deadline makes, and where a cruise stops."""

import random

import pytest

from rules.battlecars.commands.moves import Drive
from rules.battlecars.duties import SealSpeed, SetFacing, TakeTurn
from rules.battlecars.mechanics.plans import Path
from rules.chance.branches import SampleDice
from rules.core.engine import apply
from rules.core.events import Collided
from rules.core.views import View
from rules.space.grid import HEADINGS, Point
from tests.support.tabletop import Tabletop

CRUISE = "/turn standing order:cruise vehicle:Viper"


def road(speed, *lines, at="H20", kind="bike"):
    """Viper heads north. On road it can brake by 4, and take 45° up to speed 10."""
    return Tabletop(
        "/game start game:battlecars",
        f"/vehicle add name:Viper speed:{speed} kind:{kind}",
        "/vehicle add name:Hog",
        "/map new width:15 height:20 layout:open",
        "/map place vehicle:Hog at:A1",
        f"/map place vehicle:Viper at:{at} facing:N",
        *lines,
    )


def owed(top, kind=TakeTurn):
    return next((d for d in top.rules.owed(top.game) if isinstance(d, kind) and d.seat == 1), None)


def miss_the_turn(top):
    """Returns where Viper ends and its speed. It must have rolled no die."""
    while duty := owed(top):
        top.unasked(duty.default(View(top.game)))
        assert not top.entries[-1].dice
    viper = top.game.find("Viper")
    return viper.at, viper.speed


HAZARDS = [
    *(f"/marker add kind:{kind} at:H16" for kind in ("mines", "oil", "spikes", "smoke")),
    *(f"/map paint terrain:{kind} at:H16" for kind in ("trees", "building")),
    "/map place vehicle:Hog at:H16",
]


@pytest.mark.parametrize("hazard", HAZARDS)
def test_it_stops_short_of_whatever_harms(hazard):
    top = road(5, hazard)
    assert miss_the_turn(top) == ("H17", 3)
    assert miss_the_turn(top.run("/next dice:1" if "smoke" in hazard else "/next")) == ("H17", 0)


@pytest.mark.parametrize("hazard", HAZARDS)
def test_it_steers_round_what_it_cannot_stop_short_of(hazard):
    at, _ = miss_the_turn(road(9, hazard))
    assert at[0] != "H"


def test_it_holds_course_over_a_marker_that_has_no_rule():
    assert miss_the_turn(road(5, "/marker add kind:flag at:H16")) == ("H15", 5)


def test_it_leaves_itself_room_to_stop_in_the_next_turn():
    # With 11 points clear, speed 8 leaves 3 for a turn at 4 or more. Speed 7 leaves 4, for 3.
    assert miss_the_turn(road(10, "/marker add kind:mines at:H8")) == ("H13", 7)


def test_where_every_way_harms_it_takes_oil_slowly_rather_than_mines():
    row = [f"/marker add kind:{'oil' if x == 'I' else 'mines'} at:{x}19" for x in "GHI"]
    top = road(10, *row, "/map paint terrain:building at:G20", "/map paint terrain:building at:I20")
    move = owed(top).default(View(top.game))
    assert (move.speed, move.path[0]) == (6, "NE")


def test_someone_on_foot_stops_for_mines_but_not_for_oil():
    top = road(2, "/marker add kind:oil at:H19", "/marker add kind:mines at:H18", kind="pedestrian")
    assert miss_the_turn(top) == ("H19", 1)


def test_a_sealed_speed_is_one_at_which_it_stops_short():
    top = road(5, HAZARDS[0], "/game rule name:sealed-speeds value:on")
    assert owed(top, SealSpeed).default(View(top.game)).speed == 3
    assert owed(top.refereed(CRUISE), SealSpeed)


def test_after_a_skid_it_faces_away_from_what_it_could_not_avoid():
    top = road(9, "/game rule name:final-facing value:choose", at="H2")
    top.do("/skid cause:smoke vehicle:Viper dice:1,1")
    top.unasked(owed(top, SetFacing).default(View(top.game)))
    miss_the_turn(top)


@pytest.mark.parametrize(
    ("mines", "at", "why"), [("H10", "H20", "it is heading for Mines 1"), ("H9", "H13", "")]
)
def test_a_cruise_stops_while_there_is_still_room_to_brake(mines, at, why):
    top = road(7, f"/marker add kind:mines at:{mines}")  # 7 points, and 3 more to stop
    top.refereed(CRUISE)
    assert (top.game.find("Viper").at, top.plans[1].why, bool(owed(top))) == (at, why, bool(why))


def driven_safely(rules, game, move):
    dice = SampleDice(generator := random.Random(0))
    scene = apply(rules, View(game), move, dice)
    is_safe = generator.getstate() == random.Random(0).getstate() and not scene.events_of(Collided)
    return scene.game if is_safe else None


def has_a_safe_turn(rules, game, speed, tried):
    """By the engine alone, a point at a time."""
    viper = game.vehicles[0]
    if viper.moved == speed:
        return True
    if (state := (viper.at, viper.heading, viper.moved)) in tried:
        return False
    tried.add(state)
    steps = (Drive(Path([heading]), viper.ref, True, speed) for heading in HEADINGS)
    games = filter(None, (driven_safely(rules, game, step) for step in steps))
    return any(has_a_safe_turn(rules, each, speed, tried) for each in games)


def test_wherever_some_turn_is_free_of_risk_the_default_is():
    top, steered = road(0), 0
    for seed in range(150):
        chance, game = random.Random(seed), top.game
        viper = game.vehicles[0]
        spots = [Point(x, y) for x in range(15) for y in range(1, 20)]
        start, *others = chance.sample(spots, chance.choice([20, 60, 120]))
        viper.at, viper.heading = str(start), chance.choice(HEADINGS)
        viper.speed = viper.start_speed = chance.randint(1, 10)
        for point in others:
            kind = chance.choice(["mines", "oil", "spikes", "smoke", "trees", "building", "grass"])
            if kind in ("trees", "building", "grass"):
                game.board.paint(point, point, kind)
            else:
                game.place(kind, str(point))
        legal = range(max(viper.speed - 4, 0), viper.speed + 1)
        if any(has_a_safe_turn(top.rules, game, speed, set()) for speed in legal):
            move = owed(top).default(View(game))
            assert driven_safely(top.rules, game, move), seed
            steered += bool(set(getattr(move, "path", ())) - {viper.heading})
    assert steered > 10
