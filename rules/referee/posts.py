"""What the bot keeps up to date in a table's channel, and what it still owes there."""

from msgspec import Struct
from msgspec.structs import replace

EDIT_SECONDS = 3  # between two edits of the pinned table; Discord takes about three in six
FIRST_WAIT = 5  # seconds before an owed post is tried again
_LONGEST_WAIT = 120  # Discord remembers a nonce for only a few minutes
REFUSAL_SECONDS = 600  # the span over which Discord counts refusals towards a ban
_MOST_OWED = 10
_MOST_RETIRED = 25


class Owed(Struct, frozen=True, omit_defaults=True):
    """News that the table has not heard yet. It knows players only by number, as the log does."""

    nonce: str  # the same for every try, so that Discord keeps one post
    first: int  # of the entries that it tells of, which may be none
    last: int
    due: float
    pinged: tuple[int, ...] = ()
    title: str = ""  # if not the first entry's verdict
    reminds: int = 0  # of this deadline, if it is a reminder
    is_count: bool = False
    tries: int = 0

    def put_off(self, now: float) -> "Owed":
        wait = min(FIRST_WAIT * 2**self.tries, _LONGEST_WAIT)
        return replace(self, due=now + wait, tries=self.tries + (wait < _LONGEST_WAIT))


class Refused(Struct, frozen=True):
    """Discord refused a post or an edit, though no permission was known to be missing."""

    cause: str
    at: float
    known: int  # a mark of what was known of the channel then


class Posts(Struct, frozen=True, omit_defaults=True):
    """The bot's own messages that it edits, by their ids, and what has kept it from doing so."""

    pinned: int = 0
    pinned_shows: int = 0  # the newest entry in it
    pinned_names_erased: bool = False  # it may show the name of someone who has been erased
    next_edit: float = 0
    count: int = 0  # such as “5 of 7 in”
    count_of: str = ""
    count_shows: int = 0
    retired: tuple[int, ...] = ()  # to be deleted, as they hold names and are no longer kept
    next_sweep: float = 0
    owed: tuple[Owed, ...] = ()
    refused: Refused | None = None
    trouble: str = ""  # for the next reply to tell
    causes_told: frozenset[str] = frozenset()

    @property
    def messages(self) -> list[int]:
        return [id for id in (self.pinned, self.count, *self.retired) if id]

    def pin_is_stale(self, last_entry: int) -> bool:
        return bool(self.pinned) and self.pinned_shows != last_entry

    def alarms(self, last_entry: int) -> list[float]:
        alarms = [each.due for each in self.owed]
        if self.pin_is_stale(last_entry):
            alarms.append(self.next_edit)
        if self.retired:
            alarms.append(self.next_sweep)
        return alarms

    def owed_as(self, nonce: str) -> Owed | None:
        return next((each for each in self.owed if each.nonce == nonce), None)

    def owing(self, news: Owed) -> "Posts":
        """Add news that is owed. Whoever it pings needs no ping from earlier news."""
        earlier = [
            replace(each, pinged=tuple(p for p in each.pinged if p not in news.pinged))
            for each in self.owed
        ]
        return replace(self, owed=(*earlier, news)[-_MOST_OWED:])

    def putting_off(self, nonce: str, now: float) -> "Posts":
        owed = (each.put_off(now) if each.nonce == nonce else each for each in self.owed)
        return replace(self, owed=tuple(owed))

    def settling(self, nonce: str) -> "Posts":
        return replace(self, owed=tuple(each for each in self.owed if each.nonce != nonce))

    def retiring(self, message: int) -> "Posts":
        return replace(self, retired=(*self.retired, message)[-_MOST_RETIRED:], next_sweep=0)

    def after_an_action(self, now: float) -> "Posts":
        """The players may have put right whatever Discord refused for, so it is worth a try."""
        if self.refused and now >= self.refused.at + REFUSAL_SECONDS:
            return replace(self, refused=None)
        return self

    def after_an_erasure(self) -> "Posts":
        """Mark the kept messages for editing or deleting, as they may show the erased name."""
        posts = replace(self, pinned_shows=0, pinned_names_erased=bool(self.pinned))
        return replace(posts, count=0).retiring(self.count) if self.count else posts
