"""What moves would come to, found by making them through `apply` on dice that hope for the best.

A rule marks the dice that matter as it rolls them. `Dice.risk` comes up good, and is listed with
its exact chance. `Dice.harm` comes up as mild as it can. Every other die is middling.
"""

from collections.abc import Callable
from copy import copy
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from rules.core.dice import Dice, Die, Face
from rules.core.engine import Mechanics, Move, Scene, apply
from rules.core.events import Event
from rules.core.game import G, V
from rules.core.views import View

Result = TypeVar("Result")


class Risk(NamedTuple):
    """A die on which a move can go wrong."""

    label: str
    vehicle: int
    chance: Fraction  # that it goes well, once play has come this far
    after: tuple[Event, ...]  # all that had happened when it was rolled


class _HopefulDice(Dice):
    def __init__(self, fails: int | None) -> None:
        super().__init__()
        self.risks: tuple[Risk, ...] = ()
        self.certain: tuple[Event, ...] | None = None  # None until a die could change anything
        self.earlier: tuple[Event, ...] = ()  # the events of the moves that are over
        self.current: list[Event] = []
        self._fails = fails
        self._rounds_up = False

    def _so_far(self) -> tuple[Event, ...]:
        return (*self.earlier, *self.current)

    def _end_certainty(self) -> None:
        if self.certain is None:
            self.certain = self._so_far()

    def one(self, label: str, die: Die[Face]) -> Face:
        """The two middle faces come in turn, so that several dice add up to their mean."""
        self._end_certainty()
        self._rounds_up = not self._rounds_up
        return die.face((die.sides + 1 + self._rounds_up) // 2)

    def harm(self, label: str, die: Die[int], severity: Callable[[int], int] = int) -> int:
        self._end_certainty()
        return min((face for face, sides in die.faces if sides), key=severity)

    def risk(
        self,
        label: str,
        die: Die[int],
        is_good: Callable[[int], bool],
        vehicle: int,
        score: Callable[[int], int] | None = None,
    ) -> int:
        faces = [die.face(roll) for roll in range(1, die.sides + 1)]
        good = [face for face in faces if is_good(face)]
        bad = [face for face in faces if face not in good]
        if score or (good and bad):
            self._end_certainty()
        wanted = bad if len(self.risks) == self._fails else good
        self.risks += (Risk(label, vehicle, Fraction(len(good), die.sides), self._so_far()),)
        return (wanted or faces)[0]


class _Watched(Move, frozen=True):
    """A move whose events the dice can see as it is made."""

    move: Move
    dice: _HopefulDice

    def resolve(self, scene: Scene[Any, Any]) -> str:
        self.dice.current = scene.events
        return self.move.resolve(scene)

    def conclude(self, scene: Scene[Any, Any], done: str) -> str:
        return self.move.conclude(scene, done)


class Trial(Move, Generic[Result], frozen=True):
    """Any rule as a move, to preview part of a move or to keep what the rule returns."""

    rule: Callable[[Scene[Any, Any]], Result]
    _results: list[Result] = []

    def resolve(self, scene: Scene[Any, Any]) -> str:
        self._results.append(self.rule(scene))
        return ""

    @property
    def result(self) -> Result:
        return self._results[-1]


class Preview(Generic[G, V]):
    """One move, or several in a row, as they would go with good luck."""

    def __init__(self, rules: Mechanics[G, V], view: View[G], move: Move, dice: _HopefulDice):
        self.scene = apply(rules, view, _Watched(move, dice), dice)  # that of the last move
        self.events: tuple[Event, ...] = (*dice.earlier, *self.scene.events)  # of all the moves
        self.risks = dice.risks
        self.is_certain = dice.certain is None  # no die could change any of it
        # These events come before the first die that could, so they happen whatever is rolled.
        self.certain = self.events if dice.certain is None else dice.certain
        self._dice = dice

    @property
    def game(self) -> G:
        return self.scene.game

    def then(self, move: Move) -> "Preview[G, V]":
        """Look one move further, as when a jump commits a vehicle to its landing."""
        dice = copy(self._dice)
        dice.earlier = self.events
        return Preview(self.scene.rules, self.scene.view, move, dice)


def preview(
    rules: Mechanics[G, V], view: View[G], move: Move, fails: int | None = None
) -> Preview[G, V]:
    """Make this move, and refuse whatever the rules would. The view is left as it was.

    To show what is at stake in a risk, `fails` gives its place among them, and it goes badly.
    """
    return Preview(rules, view, move, _HopefulDice(fails))
