"""What the bot keeps up to date in a table's channel."""

from msgspec import Struct

EDIT_SECONDS = 3  # between two edits of the pinned table; Discord takes about three in six


class Posts(Struct, frozen=True, omit_defaults=True):
    """The bot's own messages that it edits, by their ids, and what has kept it from doing so."""

    pinned: int = 0
    pinned_shows: int = 0  # the newest entry in it
    next_edit: float = 0
    count: int = 0  # such as “5 of 7 in”
    count_of: str = ""
    count_shows: int = 0
    trouble: str = ""  # for the next reply to tell
    causes_told: frozenset[str] = frozenset()

    def pin_is_stale(self, last_entry: int) -> bool:
        return bool(self.pinned) and self.pinned_shows != last_entry

    def alarms(self, last_entry: int) -> list[float]:
        return [self.next_edit] if self.pin_is_stale(last_entry) else []
