"""What can befall a vehicle in Car Wars, and in the games built on it."""

from typing import Literal

from rules.carwars.data.charts import Result
from rules.core.events import Befell, Event, Gravity, Moved
from rules.space.appearance import Posture
from rules.space.plane import Pose, Tracer
from rules.text.lines import spoken


class Drove(Moved, frozen=True):
    poses: tuple[Pose, ...] = ()  # in an arena, from the one that it left
    # As it was at the end, for a replay:
    posture: Posture = ""
    aloft: bool = False
    burning: bool = False


class Pushed(Befell, frozen=True):
    poses: tuple[Pose, ...]  # from and to
    by_hand: bool = False  # a GM has put it there


class Fired(Befell, frozen=True):
    target: int
    line: Tracer


class Wedged(Befell, frozen=True):
    """Others left it no way on, and it has stopped."""


class Tested(Befell, frozen=True):
    """Its control was at stake. Any crash that came of that follows directly."""

    difficulty: int
    kept: bool
    blowout: bool = False


class Rolled(Befell, frozen=True):
    """Dice that a report shows. The event for what came of them follows."""

    what: Literal["hit", "damage", "control", "collision", "tumble"]
    faces: tuple[int, ...]
    needs: int = 0  # on the dice themselves
    target: int = 0


class Fishtailed(Befell, frozen=True):
    gravity = Gravity.OUT_OF_CONTROL

    roll: int
    result: str
    degrees: int
    side: str
    faces: tuple[int, ...] = ()

    def words(self) -> str:
        return f"loses control: {spoken(self.result)}"


class Crashed(Befell, frozen=True):
    """A result of Crash Table 1."""

    gravity = Gravity.OUT_OF_CONTROL

    roll: int
    result: Result
    faces: tuple[int, ...] = ()

    def words(self) -> str:
        return f"loses control: {spoken(self.result)}"


class Flung(Crashed, frozen=True):
    """A result of Crash Table 1, from a skid that its driver chose."""

    gravity = Gravity.SKID


class Jumped(Befell, frozen=True):
    feet: float


class Impacted(Befell, frozen=True):
    """The vehicle ran into something. Each collision has one such event, the rammer's."""

    how: str
    mph: float  # the collision speed
    taken: int
    dealt: int | None = None  # None where it only scraped a wall
    other_speed: float | None = None  # that another vehicle was left with
    broke: bool | None = None  # whether a fixed object gave way
    other: int | None = None  # the vehicle that it ran into


class Shaken(Befell, frozen=True):
    """One of the people aboard rolled against concussion."""

    person: str
    stunned: bool


class Volleyed(Befell, frozen=True):
    """The vehicle fired, and made these rolls to hit."""

    rolls: tuple[int, ...]
    hits: int
    damage: int


class Strayed(Befell, frozen=True):
    """A shot of the vehicle's missed, and went on to hit another."""

    damage: int


class WallShot(Befell, frozen=True):
    """A shot of the vehicle's struck an inner wall."""

    damage: int
    breached: bool


class Tripped(Befell, frozen=True):
    """The vehicle came over or near spikes or mines, which may have missed."""

    hit: bool


class Mined(Befell, frozen=True):
    """Mines or flaming oil rolled this damage for its underside."""

    damage: int
    faces: tuple[int, ...] = ()


class Worn(Befell, frozen=True):
    """Its tyres rolled for this damage, which is their sum."""

    cause: str
    damage: int
    faces: tuple[int, ...]


class Reached(Event, frozen=True):
    """These dice chose the part that damage went on to."""

    part: str
    faces: tuple[int, ...]


class Located(Event, frozen=True):
    """A shot at a raised front or side found this part."""

    location: str
    tyre: str = ""  # which, where the table says only that it is a tyre
