"""What anyone can see of a vehicle from above, besides its kind."""

from typing import Literal, NamedTuple

# The last three are the face that it lies on.
Posture = Literal["", "wheelie", "left-up", "right-up", "left", "right", "top"]

_IN_WORDS: dict[Posture, str] = {
    "wheelie": "in a wheelie",
    "left-up": "on two wheels",
    "right-up": "on two wheels",
    "left": "on its side",
    "right": "on its side",
    "top": "on its roof",
}


class Appearance(NamedTuple):
    guns: frozenset[str] = frozenset()  # the faces that have one, and "top" for a turret
    posture: Posture = ""
    burning: bool = False

    @property
    def in_words(self) -> list[str]:
        return list(filter(None, [_IN_WORDS.get(self.posture), "on fire" if self.burning else ""]))
