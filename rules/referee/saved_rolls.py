"""A roll that a person keeps under a name, whatever server or DM they are in."""

from msgspec import Struct

from rules.core.report import Audience
from rules.text.names import look

MOST_SAVED_ROLLS = 25  # which one menu holds


class SavedRoll(Struct, frozen=True, omit_defaults=True):
    user: int  # its owner's Discord id
    name: str
    expression: str  # with no other saved roll's name in it
    label: str = ""
    secret: Audience | None = None

    @property
    def key(self) -> str:
        """A new roll replaces the one that has its key."""
        return look(self.name)
