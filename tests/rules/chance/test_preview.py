"""The preview, on a toy game in which a vehicle leaps gaps on a d6."""

from fractions import Fraction
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chance.branches import chance_of, every_way
from rules.chance.preview import Trial, preview
from rules.core.dice import numbered
from rules.core.engine import Mechanics, Move, apply
from rules.core.events import Collided, Moved
from rules.core.game import Game
from rules.core.vehicles import Vehicle
from rules.core.views import View
from rules.text.refusals import Refusal

D6, RULES = numbered(6), Mechanics()


class Toy(Game[Vehicle], kw_only=True, tag="toy"):
    leaps: int = 0


class Leap(Move, frozen=True):
    """A gap of no width needs no roll."""

    gaps: tuple[int, ...]
    vehicle: int = 1

    def resolve(self, scene):
        for gap in self.gaps:
            if gap < 0:
                raise Refusal("It cannot leap backwards.")
            if gap and not self._clears(scene.dice, gap):
                scene.happens(Collided(self.vehicle, scene.dice.harm("fall", D6), "gap"))
                break
            scene.game.leaps += 1
            scene.happens(Moved(self.vehicle, inches=gap))
        return ""

    def _clears(self, dice, gap):
        return dice.risk("leap", D6, lambda face: face >= gap, self.vehicle) >= gap


def test_moves_in_a_row_share_their_risks_and_leave_the_game_alone():
    game = Toy()
    seen = preview(RULES, View(game), Leap((0, 1))).then(Leap((3,))).then(Leap((4,), vehicle=2))
    assert (game.leaps, seen.game.leaps) == (0, 4)
    assert [(risk.chance * 6, len(risk.after)) for risk in seen.risks] == [(6, 1), (4, 2), (3, 3)]
    assert [risk.vehicle for risk in seen.risks] == [1, 1, 2]
    assert (seen.certain, seen.is_certain) == (seen.events[:2], False)


def test_one_preview_can_go_on_in_two_ways():
    start = preview(RULES, View(Toy()), Leap((0,)))
    assert [risk.chance for risk in start.then(Leap((4,))).risks] == [Fraction(1, 2)]
    assert start.then(Leap((1,))).is_certain


def test_a_risk_that_cannot_go_well_or_is_told_to_fail_does_the_least_harm():
    assert preview(RULES, View(Toy()), Leap((7,))).events == (Collided(1, 1, "gap"),)
    failed = preview(RULES, View(Toy()), Leap((2, 2, 2)), fails=1)
    assert failed.events == (Moved(1, inches=2), Collided(1, 1, "gap"))


def test_other_dice_are_middling_and_a_trial_keeps_what_its_rule_returns():
    trial = Trial(lambda scene: sum(scene.dice.pool("damage", D6, 4)))
    seen = preview(RULES, View(Toy()), trial)
    assert (trial.result, seen.is_certain, seen.risks) == (14, False, ())


def test_it_refuses_what_the_rules_would():
    with pytest.raises(Refusal):
        preview(RULES, View(Toy()), Leap((-1,)))


@settings(max_examples=60)
@given(st.lists(st.integers(0, 7), max_size=4))
def test_it_agrees_with_playing_out_the_dice(gaps):
    view, move = View(Toy()), Leap(tuple(gaps))
    seen = preview(RULES, view, move)
    ways = [scene for scene, _ in every_way(lambda dice: apply(RULES, view, move, dice))]
    assert all(tuple(scene.events[: len(seen.certain)]) == seen.certain for scene in ways)
    assert seen.is_certain == (len(ways) == 1)
    assert prod(risk.chance for risk in seen.risks) == chance_of(
        lambda dice: not apply(RULES, view, move, dice).events_of(Collided)
    )
