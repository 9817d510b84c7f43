"""Breaching an inner wall by gunfire (p36)."""

from fractions import Fraction

import pytest

from rules.carwars.events import Volleyed
from tests.support.gunnery import A_TURN, FIRE, hurt, in_the_arena, planned, sedan, shots_left
from tests.support.tabletop import holds

AT_THE_WALL = "/carwars fire vehicle:Ace target:wall"
BREACH = f"{AT_THE_WALL} dice:1,2,5,5"


def walled(guns="RR front", *others, wall="dp:10"):
    """The wall is 1.4" from Ace's nose, and hides Rig."""
    top = in_the_arena(sedan(guns), *(others or [(10, 12, 270)]))
    return top.run(f"/arena wall x:6 y:18 to_x:14 to_y:18 {wall}")


def test_lesser_hits_do_not_add_up_and_one_of_its_dp_opens_a_line_of_fire():
    top = walled()
    assert "16% to breach its 10 DP" in planned(top)
    assert top.odds(AT_THE_WALL).spreads["Breaches a wall"][True] == Fraction(35, 36 * 6)
    for _ in range(2):
        holds(top.do(f"{AT_THE_WALL} dice:1,2,4,5"), to_hit=3 + 10 + 1, breached=False)
        assert not top.run(*A_TURN).allows(FIRE)
    holds(top.do(BREACH), breached=True)
    assert top.events(Volleyed) == [Volleyed(1, (14,), 1, 10)]
    assert (top.run(*A_TURN).allows(FIRE), shots_left(top)) == (True, [7])


@pytest.mark.parametrize("height", ["high", "low"])
@pytest.mark.parametrize(("breaches", "passes"), [(1, False), (2, True)])
def test_a_car_needs_two_breaches_to_pass(height, breaches, passes):
    """p22."""
    top = walled(wall=f"dp:10 height:{height}")
    for _ in range(breaches):
        top.run(BREACH, *A_TURN)
    top.run("/vehicle edit vehicle:Ace field:speed value:150")
    assert (top.do("/drive vehicle:Ace move:straight")["collision"] is None) == passes


def test_two_linked_guns_make_both_breaches_at_once():
    top = walled("2 linked RRs front").run(f"{BREACH},1,2,5,5")
    ends = sorted(x for wall in top.game.arena.walls for x, _ in (wall.start, wall.end))
    assert ends == pytest.approx([6, 9.75, 10.25, 14], abs=0.02)


def test_a_miss_or_an_automatic_gun_breaches_the_wall_in_its_line():
    """p32, 37."""
    top = walled("RR front", (10, 18.75, 90)).run(f"{FIRE} dice:1,1,5,5")
    assert (len(top.game.arena.walls), hurt(top)) == (2, {})
    top = walled().run("/carwars fire vehicle:Ace automatic:true", *A_TURN[1:])
    holds(top.do("/next dice:5,5"), breached=True)


@pytest.mark.parametrize(
    ("guns", "more", "why"),
    [
        ("MG front", "", "10 damage in one hit"),
        ("RR back", "", "outer wall never breaks"),
        ("RR front", "dp:2", "leave it out"),
    ],
)
def test_a_shot_that_could_do_nothing_is_refused(guns, more, why):
    assert why in walled(guns).refused(f"{AT_THE_WALL} {more}")
