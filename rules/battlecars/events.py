"""What can befall a vehicle in this game alone."""

from rules.battlecars.data.charts import Passive
from rules.core.events import Befell, Gravity, Hit
from rules.text.lines import capital, count


def _label(kind: Passive, number: int) -> str:
    return f"{capital(kind)} {number}" if number else f"the {kind}"


class Met(Befell, frozen=True):
    """A vehicle has come to smoke, oil, spikes or mines."""

    kind: Passive
    number: int = 0  # of its marker, if it has one
    dodged: bool = False
    by: int | None = None  # the vehicle that dropped it

    @property
    def label(self) -> str:
        return _label(self.kind, self.number)

    @property
    def is_slippery(self) -> bool:
        """Whether it makes anything on wheels skid."""
        return not self.dodged and self.kind != "mines"


class Blasted(Hit, frozen=True):
    number: int = 0  # of the mines' marker

    def words(self) -> str:
        return f"sets off {_label('mines', self.number)} and takes {self.damage} inside"


class Lamed(Befell, frozen=True):
    gravity = Gravity.OUT_OF_CONTROL

    flat: int  # tyres, with any that it had lost before
    of: int

    def words(self) -> str:
        if self.flat == self.of:
            return f"has lost {'both' if self.of == 2 else 'all its'} tyres"
        return f"has lost {count(self.flat, 'tyre')}"
