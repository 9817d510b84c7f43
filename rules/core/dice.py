"""The one interface through which rules ask for dice and cards."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

Face = TypeVar("Face", int, str)


@dataclass(frozen=True)
class Die(Generic[Face]):
    """Anything that is rolled or drawn: each face, with the number of sides that show it."""

    name: str
    faces: tuple[tuple[Face, int], ...]
    sides: int
    plain: bool = False  # numbered from 1, so that a roll is its own value

    def face(self, roll: int) -> Face:
        return self.faces[roll - 1][0] if self.plain else face_at(self.faces, roll)


def face_at(faces: Iterable[tuple[Face, int]], roll: int) -> Face:
    for face, sides in faces:
        roll -= sides
        if roll <= 0:
            return face
    raise ValueError("the roll is past the last face")


@cache
def numbered(sides: int) -> Die[int]:
    return Die(f"d{sides}", tuple((face, 1) for face in range(1, sides + 1)), sides, plain=True)


def weighted(name: str, faces: Iterable[tuple[Face, int]]) -> Die[Face]:
    pairs = tuple(faces)
    return Die(name, pairs, sum(sides for _, sides in pairs))


class OwnDie(Struct, frozen=True):
    """A die or deck that /roll knows by name in one game."""

    die: Die[Any]
    stand_in: str = ""  # the values of ours that it uses, until a GM replaces them
    key: str = ""  # of those values in the channel's box
    note: str = ""


class Drawn(Struct, frozen=True, omit_defaults=True):
    """One die or card, as the log keeps it."""

    label: str
    sides: int
    roll: int | None  # None when a player entered it
    value: int | str
    die: str = ""  # the name and faces of a die that is not plain
    faces: tuple[tuple[int | str, int], ...] = ()


class Dice(ABC):
    """A source of dice.

    Labels go into the hashed log, so they never hold players' text. A rule asks in the narrowest
    way that serves it, because working out the odds branches on whatever the rule can tell apart.
    """

    entered = False

    def __init__(self) -> None:
        self.drawn: list[Drawn] = []

    @abstractmethod
    def one(self, label: str, die: Die[Face]) -> Face: ...

    def pool(self, label: str, die: Die[Face], count: int) -> Sequence[Face]:
        """Several dice, for a rule to which their order makes no difference."""
        return [self.one(label, die) for _ in range(count)]

    def scored(
        self, label: str, die: Die[int], count: int, score: Callable[[int], int] = int
    ) -> Sequence[int]:
        """Several dice, for a rule to which only the sum of their scores makes a difference."""
        return self.pool(label, die, count)

    def risk(
        self,
        label: str,
        die: Die[int],
        is_good: Callable[[int], bool],
        vehicle: int,
        score: Callable[[int], int] | None = None,
    ) -> int:
        """One die on which a vehicle's move can go wrong. A preview lists it with its chance.

        A rule that tells more apart than good faces from bad ones says what with `score`.
        """
        return self.scored(label, die, 1, score or is_good)[0]

    def harm(self, label: str, die: Die[int], severity: Callable[[int], int] = int) -> int:
        """One die that says how badly something goes. A preview takes its mildest face."""
        return self.one(label, die)

    def before_a_secret(self, only_die: Die[int]) -> None:  # noqa: B027
        """Which dice come next may turn on a secret from here on, so none may be refused."""

    def _record(self, label: str, die: Die[Any], roll: int | None, value: int | str) -> None:
        if die.plain:
            self.drawn.append(Drawn(label, die.sides, roll, value))
        else:
            self.drawn.append(Drawn(label, die.sides, roll, value, die.name, die.faces))
