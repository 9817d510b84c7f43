"""What happens in the world, as data. A game may add kinds of its own."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, auto
from typing import ClassVar

from msgspec import Struct, convert


class Gravity(IntEnum):
    ROUTINE = auto()
    SKID = auto()
    HIT = auto()
    COLLISION = auto()
    OUT_OF_CONTROL = auto()
    WRECK = auto()
    WIN = auto()


class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    gravity: ClassVar[Gravity] = Gravity.ROUTINE


class Joined(Event, frozen=True):
    seat: int  # a vehicle's id, or the key of whatever else a player can own


class Dropped(Event, frozen=True):
    kind: str
    number: int
    at: str = ""
    heading: float = 0


class Cleared(Event, frozen=True):
    kind: str
    number: int


class Remapped(Event, frozen=True):
    """A new map has taken the place of the one on which all earlier moves were made."""


class Decided(Event, frozen=True):
    gravity = Gravity.WIN


class Won(Decided, frozen=True):
    seats: tuple[int, ...]
    how: str = ""  # unless it is by being the last in the fight


class Tied(Decided, frozen=True):
    how: str = ""


class Seated(Event, frozen=True):
    """Who had a seat. The referee logs this, since the rules know of no player."""

    seat: int
    name: str
    side: str = ""
    player: int | None = None  # The computer is 0, and an unclaimed seat has none.
    vehicles: tuple[int, ...] = ()  # whose kills are the seat's


class Reopened(Event, frozen=True):
    """A fight that had been decided goes on."""


class Conceded(Event, frozen=True):
    seat: int


class Befell(Event, frozen=True):
    """Something that happens to one vehicle. The vehicle of a quick roll has the id 0."""

    vehicle: int

    def words(self) -> str:
        """These words follow the vehicle's name, in a verdict that would not mention the event."""
        return ""


class Moved(Befell, frozen=True):
    through: tuple[str, ...] = ()  # points on a board, from the one that it left
    inches: float = 0
    drifting: bool = False


class Passed(Befell, frozen=True):
    """The vehicle has passed the next place of the course."""

    places: int  # that it has passed in all


class Surrendered(Befell, frozen=True):
    """It counts as a kill: for whoever last harmed it, or else for its only rival."""

    to: int | None = None  # that rival


class Stunted(Befell, frozen=True):
    """The vehicle has ended a stunt in control."""

    kind: str


class Skidded(Befell, frozen=True):
    gravity = Gravity.SKID

    distance: float  # in the game's own unit
    speed: float
    spun: bool = False
    wear: int = 0  # on each tyre
    turn: int = 0  # degrees clockwise, by which it ends up spun


class Damaged(Befell, frozen=True):
    """Boxes that one part has lost. Whatever counts damage adds these up."""

    part: str
    points: int
    cause: str  # such as "shot", "collision", "mines", "skid" or "fire"
    by: int | None = None  # the vehicle that is to blame, if any


class Hit(Befell, frozen=True):
    """An attack landed. Its `damage` can be more than the sheet lost, which `Damaged` tells."""

    gravity = Gravity.HIT

    damage: int
    by: int | None = None


class Snared(Hit, frozen=True):
    """A vehicle ran over something that `by` had dropped."""

    kind: str = ""


class Battered(Befell, frozen=True):
    """A roll, a fire or a blast struck a vehicle, even if that left no mark on its sheet."""

    damage: int
    how: str


class Dealt(Befell, frozen=True):
    """Something that is no vehicle was harmed: by `vehicle`, or by no vehicle if that is 0."""

    gravity = Gravity.HIT

    damage: int
    kills: int = 0
    target: str = ""  # It is named here, since it may have left the game by the recap.


class Collided(Befell, frozen=True):
    gravity = Gravity.COLLISION

    damage: int  # that it took
    how: str  # the kind of ram, or of obstacle
    other: int | None = None
    dealt: int = 0
    at: str = ""

    def words(self) -> str:
        return f"{'crashes' if self.other is None else 'collides'} and takes {self.damage}"


class Wrecked(Befell, frozen=True):
    gravity = Gravity.WRECK

    def words(self) -> str:
        return "is out"


def _kinds(base: type[Event]) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        yield from (kind, *_kinds(kind))


def read_events(logged: Sequence[Mapping[str, object]]) -> list[Event]:
    """Decode an entry's events, and leave out any kind that this release does not know."""
    kinds = {kind.__struct_config__.tag: kind for kind in _kinds(Event)} if logged else {}
    return [convert(each, kinds[tag]) for each in logged if (tag := str(each["event"])) in kinds]
