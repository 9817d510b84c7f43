"""A fight played back from its events, as pictures."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.events import Event
from rules.core.pages import Picture


class Reel(ABC):
    """It finds how the fight began by winding its events back from the game as it is now."""

    @abstractmethod
    def play(self, event: Event) -> None: ...

    @abstractmethod
    def frame(self) -> Picture:
        """Where all stand, with the trails and shots since the last frame."""


class Frame(NamedTuple):
    picture: Picture
    caption: str
    is_eventful: bool


@dataclass(frozen=True)
class Film:
    frames: Sequence[Frame]
    most_bytes: int
    description: str
