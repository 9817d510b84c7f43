"""A kind of template in a server's library: a game's vehicles, arenas or scenarios."""

from abc import ABC, abstractmethod
from collections.abc import Mapping


class TemplateKind(ABC):
    shelf: str  # its key in the library
    noun: str
    title: str  # of a list of them

    @property
    @abstractmethod
    def ready(self) -> Mapping[str, str]:
        """Those that come with the bot, by name, as the library would store them."""

    @abstractmethod
    def describe(self, stored: str) -> str: ...

    @abstractmethod
    def file(self, stored: str) -> str:
        """The TOML that a person edits."""

    @abstractmethod
    def use(self, name: str) -> str:
        """The command that puts one to use."""


class MapKind(TemplateKind):
    @abstractmethod
    def read(self, written: dict[str, object], name: str | None) -> tuple[str, str, str]:
        """A file's name, what the library stores of it, and any warning for its author."""
