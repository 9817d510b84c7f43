"""What can befall a vehicle in Car Wars, and in the games built on it."""

from rules.carwars.data.charts import Result
from rules.core.events import Befell, Gravity, Moved
from rules.space.plane import Pose, Tracer
from rules.text.lines import spoken


class Drove(Moved, frozen=True):
    poses: tuple[Pose, ...] = ()  # in an arena, from the one that it left


class Pushed(Befell, frozen=True):
    poses: tuple[Pose, ...]  # from and to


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


class Fishtailed(Befell, frozen=True):
    gravity = Gravity.OUT_OF_CONTROL

    roll: int
    result: str
    degrees: int
    side: str

    def words(self) -> str:
        return f"loses control: {spoken(self.result)}"


class Crashed(Befell, frozen=True):
    """A result of Crash Table 1."""

    gravity = Gravity.OUT_OF_CONTROL

    roll: int
    result: Result

    def words(self) -> str:
        return f"loses control: {spoken(self.result)}"


class Flung(Crashed, frozen=True):
    """The same, but from a skid that its driver chose."""

    gravity = Gravity.SKID
