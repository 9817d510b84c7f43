"""What arrives: who asks and where, and the command as they typed it."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from rules.core.commands import Action, Command
from rules.core.options import Field, Option, Typed, fields_of
from rules.record.results import Sight
from rules.referee.table import Person
from rules.text.names import clean
from rules.text.refusals import Refusal

NO_BOT_USER_HERE = "my commands are here without my bot user, so I can only reply"
LONGEST_DICE = 6000  # characters
EXTRAS = ("dice", "odds", "override")  # the options that are no field of a command
_ENTERED = {
    "dice": "Real dice that you rolled yourself, in order, such as 3,5",
    "cards": "Real cards that you drew yourself, in order, such as B3,R5",
}


class Press(Struct, frozen=True):
    """What a pressed button knew when it was made."""

    seen: int
    about: int | None  # None for a command that guards itself
    posted: int  # when it was made, as an id that compares with a request's nonce
    form: bool = False  # filling one in is as fresh as typing, so it lasts all game
    sure: bool = False  # a GM who plays has said that they mean to act for an opponent


class Request(Struct, frozen=True):
    channel: int
    server: int
    person: Person
    nonce: str
    time: str
    manages_channel: bool = False
    manages_server: bool = False
    direct: bool = False  # in a DM or a group DM, which is its own server
    only_replies: bool = False  # the bot user is not here, so it can post nothing unasked
    file_limit: int = 10 * 2**20
    press: Press | None = None
    private: bool = False  # nobody else will see its answer
    parent: int = 0  # in a public thread, the channel that it belongs to
    sight: Sight = Sight()  # for a query of the whole server, what its readers may see

    @property
    def is_alone(self) -> bool:
        """Whether this is the person's own DM with the bot."""
        return self.direct and not self.only_replies

    @property
    def place(self) -> str:
        """What to call the place whose library this is."""
        return "DM" if self.direct else "server"

    @property
    def now(self) -> int:
        """The request's time, in seconds since 1970."""
        return int(datetime.fromisoformat(self.time).timestamp())


def options_of(kind: type[Command]) -> Iterator[Field]:
    """A command's own options, and then `dice`, `odds` and `override` where it takes them."""
    yield from (field for field in fields_of(kind) if field.typed)
    if issubclass(kind, Action):
        if kind.rolls:
            yield Field(
                kind.rolls, str, (), None, Option(_ENTERED[kind.rolls], length=LONGEST_DICE)
            )
        if kind.odds:
            yield Field("odds", bool, (), None, Option("Show the chances in private; roll nothing"))
        if kind.overridable:
            yield Field("override", bool, (), None, Option("Allow it against the rules (GM)"))


class Call(Struct, frozen=True):
    """A command as it was typed. Each value is within its limits, but names are still text."""

    kind: type[Command]
    values: Typed = {}
    dice: str = ""
    odds: bool = False
    override: bool = False
    redoes: int = 0  # the undone entry whose dice it has
    is_in_full: bool = False  # it comes from the log, so none of it is the caller's shorthand

    @property
    def fits_a_button(self) -> bool:
        plain = all(isinstance(value, str | int) for value in self.values.values())
        return plain and not (self.dice or self.odds or self.override)

    @classmethod
    def of(cls, kind: type[Command], typed: Typed) -> "Call":
        values = {}
        for field in fields_of(kind):
            given = typed.get(field.name)
            if (value := None if given is None else field.check(given)) is not None:
                values[field.name] = value
            elif field.required:
                raise Refusal(f"{field.name} cannot be empty: {field.option.help}.")
        dice = clean(typed.get(kind.rolls) or "") if issubclass(kind, Action) else ""
        odds, override = bool(typed.get("odds")), bool(typed.get("override"))
        if first := kind.detour(values | {"dice": dice, "odds": odds, "override": override}):
            return cls.of(first, values)
        return cls(kind, values, dice, odds, override)
