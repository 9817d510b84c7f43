"""The state of a duel."""

from fractions import Fraction
from typing import Annotated, ClassVar

from msgspec import Meta

from rules.carwars.car import Car
from rules.carwars.editing import settings
from rules.carwars.weapons import Weapon, WeaponName
from rules.core.formulas import Modifier
from rules.core.vehicles import FEW, Setting
from rules.space.placing import GridGame
from rules.text.measures import exact
from rules.text.refusals import require


class Duel(GridGame[Car], kw_only=True):
    """What Car Wars shares with the games built on it, and the points at which they may differ."""

    # The phases of a turn, in the order in which they fill with movement.
    phase_order: ClassVar[tuple[int, ...]] = (1, 3, 5, 2, 4)
    sustained_fire: ClassVar[bool] = True
    overkill: ClassVar[bool] = False  # whether a driver stops all the damage that reaches him

    phase: Annotated[int, Meta(ge=1, le=5)] = 1
    armoury: Annotated[dict[WeaponName, Weapon], FEW] = {}  # the weapons that a GM has defined

    @classmethod
    def chart(cls, speed: float | Fraction) -> list[Fraction]:
        """The inches moved in each phase of a turn: one for each 10 mph in all."""
        whole, rest = divmod(exact(speed) / 10, len(cls.phase_order))
        fills_after = (cls.phase_order.index(phase) for phase in sorted(cls.phase_order))
        return [whole + min(max(rest - n, Fraction(0)), Fraction(1)) for n in fills_after]

    @property
    def moment(self) -> tuple[int | str, ...]:
        return self.round, self.phase

    def moves(self, speed: float) -> Fraction:
        return self.chart(speed)[self.phase - 1]

    @property
    def last_phase(self) -> bool:
        return self.phase == len(self.phase_order)

    def tick(self) -> None:
        self.round, self.phase = (
            (self.round + 1, 1) if self.last_phase else (self.round, self.phase + 1)
        )

    @property
    def advanced(self) -> bool:
        """Whether speed and surface stretch a skid."""
        return True

    def settings_of(self, vehicle: Car) -> dict[str, Setting]:
        return settings(vehicle)

    def crew(self, car: Car) -> list[str]:
        """Who is there to be hit."""
        return list(filter(car.has, car.people))

    def unsteadiness(self, car: Car) -> Modifier:
        """What this phase's driving does to its aim."""
        return -car.maneuvered, "maneuvers and hazards"

    def check(self) -> None:
        super().check()
        require(self.phase <= len(self.phase_order), "Its phase is past the end of the turn.")


class CarWars(Duel, kw_only=True, tag="carwars"):
    pass
