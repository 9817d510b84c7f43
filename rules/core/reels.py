"""A fight played back from its events, as pictures."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.events import Event
from rules.core.pages import Picture


class Reel(ABC):
    """Plays a fight back. It finds the start by winding the events back from the present game."""

    @abstractmethod
    def play(self, event: Event) -> None: ...

    @abstractmethod
    def frame(self) -> Picture:
        """A picture of where everyone stands, with the trails and shots since the last frame."""


class Frame(NamedTuple):
    picture: Picture
    caption: str
    is_eventful: bool


@dataclass(frozen=True)
class Film:
    frames: Sequence[Frame]
    most_bytes: int
    description: str
