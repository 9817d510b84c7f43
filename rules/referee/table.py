"""A table: one channel's players, seed, place in the log and game."""

import re
from copy import copy
from typing import Any

from msgspec import Struct, field, structs

from rules.core.box import Values
from rules.core.computer import Level
from rules.core.game import Game, Marker
from rules.core.pages import Page
from rules.core.plans import Plan, Plans
from rules.core.scenarios import Opening
from rules.core.views import commitment_to
from rules.record.log import BOT_PLAYER, FIRST_HASH
from rules.referee.pace import Pace
from rules.referee.posts import Posts

NO_GAME = b"null"
MOST_RIVALS = 12
_MENTION = re.compile(r"<player (0|[1-9][0-9]{0,8})>")


class Person(Struct, frozen=True):
    id: int
    name: str

    def __str__(self) -> str:
        return f"@{self.name}"


ERASED = Person(0, "an erased player")
THE_BOT = Person(-1, "Rollcage")


class Snapshot(Struct):
    """All that an undo puts back."""

    version: int = 1  # of its game's state
    game: str = ""
    state: bytes = NO_GAME  # the game as JSON, so that each use decodes a copy of its own
    owners: dict[int, int] = {}  # seat to player number
    vacated: frozenset[int] = frozenset()  # the seats whose owners were erased
    plans: dict[int, Plan] = {}  # by driver
    standing: dict[int, list[str]] | None = None  # an earlier release's, until they become plans
    rivals: dict[int, Level] = {}  # the seats that the computer plays
    lots: list[list[int]] = []  # in an imported game, the unclaimed seats that shared an owner
    secrets: dict[str, str] = {}  # commitment to the text that it hides
    last_roll: int = 0  # the newest entry in which the game used dice or showed a secret
    lobby: Opening | None = None  # while players gather for a scenario
    box: Values = {}  # the channel's real values and house rules, which outlast its games
    markers: list[Marker] = []  # those placed while no game runs, for the next one to take
    placed: dict[str, int] = {}  # the player who placed each marker, by its label
    # The entries under which the store keeps an opening, as it is too large to rewrite:
    laid_out: int = 0  # the scenario that the table was set from
    opening: int = 0  # the table before its first move, once that is made

    def seats_held_by(self, player: int) -> list[int]:
        """The seats whose secrets a player may see, which leaves out a rival that they fight."""
        own = [seat for seat, owner in self.owners.items() if owner == player]
        return [seat for seat in own if seat not in self.rivals] or own

    def keep_plans(self, plans: Plans) -> None:
        """A driver may come as a command's `Ref`, which JSON does not take for a key."""
        self.plans |= {int(driver): plan for driver, plan in plans.items()}

    def drop_plans(self, seat: int) -> None:
        self.plans = {driver: plan for driver, plan in self.plans.items() if plan.seat != seat}


class Redoable(Struct, frozen=True):
    """An undone action that had rolled."""

    action: str
    options: str  # as they would be typed
    faces: str
    entered: bool  # a player had rolled them, and not the bot


class HeldSeed(Struct, frozen=True):
    """A seed that rolls no more, and would give away a roll that is still secret."""

    seed: bytes
    last: int  # the last entry that it governs
    rolls: int  # how many such rolls there are


class Vault(Struct, frozen=True, omit_defaults=True):
    key: bytes = b""  # it rolls the next secret roll, and the log holds its commitment already
    held: dict[str, HeldSeed] = {}  # by commitment
    seed_before_restore: bytes = b""  # the log names it still, until the table's next entry


class Seen(Struct, frozen=True, array_like=True):
    """A player has held a seat while it had this secret, and so is taken to know it."""

    player: int
    seat: int
    secret: str  # its commitment


class Seating(Struct):
    """What an undo leaves alone."""

    running: bool = False
    gms: list[int] = []
    began: int = 0  # the entry of the last start, end or import
    touched: dict[int, int] = {}  # vehicle id to the entry that last dated its buttons
    pace: Pace = Pace()
    zone: str = ""  # the channel's time zone, which outlasts its games
    offered: frozenset[str] = frozenset()  # the stand-ins that the channel was asked to replace
    hinted: frozenset[int] = frozenset()  # a checksum of each hint that this game has shown
    nudged: int = 0  # when, in seconds since 1970
    redoable: dict[int, Redoable] = {}  # by entry
    passed_over: int = 0  # the newest entry since any undo that an undo cannot take back
    posts: Posts = Posts()
    open_rolls: dict[int, int] = {}  # how many secret rolls the live seed has made for each player
    vault: Vault = Vault()
    seen: frozenset[Seen] = frozenset()  # of the secrets that are not yet out
    players_at_erasure: int = 0  # anyone who came later may be the erased player again
    parent: int = 0  # a public thread's, which Discord no longer tells once it is archived


class Table(Struct):
    seed: bytes
    last: int = 0
    last_hash: str = FIRST_HASH
    players: list[Person] = []  # a player's number is their place here, from 1
    seating: Seating = field(default_factory=Seating)
    snapshot: Snapshot = field(default_factory=Snapshot)
    founded: int = 0  # the id of the request that began its log, where that is known
    # The game as its last action left it, only to be read. It saves decoding the snapshot.
    game: Game[Any] | None = None

    @property
    def commitment(self) -> str:
        return commitment_to(self.seed)

    @property
    def alarm(self) -> float | None:
        """When the bot next has something to do here unasked."""
        return min([*self.seating.pace.alarms, *self.seating.posts.alarms(self.last)], default=None)

    @property
    def players_text(self) -> str:
        """Whatever players have written here that could be taken for a command."""
        state = self.snapshot.state
        names = (person.name for person in self.players)
        return " ".join([state.decode() if b"/" in state else "", *names])

    def number_of(self, person: Person) -> int:
        """This person's player number, which a newcomer gets now."""
        if person is THE_BOT:
            return BOT_PLAYER
        for number, seated in enumerate(self.players, 1):
            if seated.id == person.id:
                self.players[number - 1] = person
                return number
        self.players.append(person)
        return len(self.players)

    def with_names(self, text: str) -> str:
        def name(found: re.Match[str]) -> str:
            number = int(found[1])
            everyone = [THE_BOT, *self.players]
            return everyone[number].name if number < len(everyone) else found[0]

        return _MENTION.sub(name, text) if "<" in text else text

    @property
    def commitment_in_words(self) -> str:
        return f"Dice commitment: {self.commitment}"

    def date(self, page: Page) -> Page:
        """Date the page's buttons, and put in the players' names."""
        page.seen, page.title = self.last, self.with_names(page.title)
        page.lines = [
            structs.replace(
                line, text=self.with_names(line.text), label=self.with_names(line.label)
            )
            for line in page.lines
        ]
        page.players_text += self.players_text
        return page

    def copy(self) -> "Table":
        """A copy to work on, in which erased players own nothing and are no GMs."""
        seating, snapshot = self.seating, self.snapshot
        gms = [player for player in seating.gms if not self.is_erased(player)]
        table = structs.replace(
            self,
            players=copy(self.players),
            seating=structs.replace(seating, gms=gms, touched=copy(seating.touched)),
        )
        table.put_back(snapshot)
        return table

    def put_back(self, snapshot: Snapshot) -> None:
        owners = {key: owner for key, owner in snapshot.owners.items() if not self.is_erased(owner)}
        vacated = snapshot.vacated | (snapshot.owners.keys() - owners.keys())
        plans = {key: each for key, each in snapshot.plans.items() if each.seat not in vacated}
        self.snapshot = structs.replace(
            snapshot,
            owners=owners,
            vacated=vacated,
            plans=plans,
            rivals=copy(snapshot.rivals),
        )

    def is_erased(self, player: int) -> bool:
        return self.players[player - 1] == ERASED
