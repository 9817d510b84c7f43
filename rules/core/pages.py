"""An answer, as data: what it says and what it offers next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from rules.core.commands import Command
from rules.core.options import values_of
from rules.core.vehicles import Vehicle
from rules.text.lines import Line
from rules.text.refusals import Question, Refusal

# What a button can be about, in place of a vehicle's id:
WHOLE_TABLE = 0
THE_CLOCK = -1  # for a command that refuses a second press by itself
ITS_PRESS = -2  # nothing but being pressed dates it
THE_GAME = -3  # as the clock, but it lasts until the game ends
NEW_TURN = -4  # as the clock, and to press it says that a new turn has begun
OWN_SIDE = -5  # as the whole table, and to press it says that the target is meant
AS_TYPED = -6  # as the game, for a form that a plain verb has opened
OWN_KEYS = -100  # from here down, a game may name things of its own

YOURE_UP = "You're up"

# /status carries the owed ones too. One that is off cannot be pressed, and keeps a keypad's shape.
Weight = Literal["owed", "likely", "plain", "grave", "off"]
MENU_SIZE = 25  # the most choices that a drop-down holds
_ROOM_ON_A_BUTTON = 56  # characters for its values, of the 100 that Discord allows in all


class Offer(Struct, frozen=True):
    """A button. It goes stale once the vehicle or table that it is `about` has changed."""

    label: str
    command: type[Command]
    values: Mapping[str, object] = {}
    about: int | None = WHOLE_TABLE  # None for a command that guards itself
    ask: bool = False  # open the command's form first
    weight: Weight = "plain"
    sure: bool = False  # it answers a question, so a GM is not asked again before it acts

    @property
    def expected(self) -> bool:
        return self.weight in ("owed", "likely")


class Redirect(Refusal):
    """A refusal that leads on, by buttons or by a command to copy and complete."""

    def __init__(self, message: str, offers: Sequence[Offer] = (), retry: str = "") -> None:
        super().__init__(message)
        self.offers, self.retry = offers, retry
        self.seen = 0  # the newest log entry when the offers were made
        self.players_text = ""  # as a page's


class Outdated(Redirect):
    """A refusal of a button that time has passed by. It takes the place of that one's planner."""


class NeedsTheBot(Redirect):
    """A refusal of what takes the bot's own posts. The invite link goes with it."""


def offer(
    label: str,
    command: Command,
    about: int | None = WHOLE_TABLE,
    weight: Weight = "plain",
) -> Offer:
    return Offer(label, type(command), values_of(command), about, weight=weight)


def fits_a_button(values: Mapping[str, object]) -> bool:
    return sum(len(str(value)) for value in values.values()) <= _ROOM_ON_A_BUTTON


def form_offer(
    label: str,
    command: type[Command],
    vehicle: Vehicle | None = None,
    weight: Weight = "plain",
    **values: object,
) -> Offer:
    """A button that asks for the rest of a command: for this vehicle, or else the presser's."""
    if vehicle is None:
        return Offer(label, command, values, WHOLE_TABLE, True, weight)
    return Offer(label, command, {"vehicle": vehicle.ref, **values}, vehicle.id, True, weight)


def box_form(command: type[Command], **values: object) -> Offer:
    """The form that enters one of a box's values. Whoever shows it gives it a label.

    Its inputs take equal shares of the value, in order.
    """
    return Offer("", command, values, about=None, ask=True)


class _Nothing(Command, frozen=True):
    slash = "nothing"


def dead_key(label: str) -> Offer:
    return Offer(label, _Nothing, about=None, weight="off")


def for_whoever_presses(own: Offer, *naming: str) -> Offer:
    """One vehicle's button, without the options that name that vehicle."""
    values = {name: value for name, value in own.values.items() if name not in naming}
    return replace(own, values=values, about=WHOLE_TABLE if own.ask else THE_CLOCK)


def open_offers(*possible: tuple[object, Offer]) -> list[Offer]:
    """Of these pairs of a condition and an offer, the offers whose condition holds."""
    return [each for can, each in possible if can]


def answer_offers(
    question: Question, command: type[Command], values: Mapping[str, object], ask: bool = False
) -> list[Offer]:
    """The same command again, once for each answer."""
    return [
        Offer(
            label, command, {**values, question.option: value}, ask=ask, weight="likely", sure=True
        )
        for label, value in question.answers.items()
    ]


class Choice(Struct, frozen=True):
    value: object
    label: str
    help: str = ""


class Menu(Struct, frozen=True):
    """A drop-down that fills one option of its offer."""

    offer: Offer
    option: str
    choices: Sequence[Choice]


def menus_of(offer: Offer, option: str, choices: Sequence[Choice]) -> list[Menu]:
    """As many drop-downs as these choices need."""
    starts = range(0, len(choices), MENU_SIZE)
    return [Menu(offer, option, choices[start : start + MENU_SIZE]) for start in starts]


class File(Struct, frozen=True):
    name: str
    content: bytes
    description: str | None = None  # alt text


class Picture(Protocol):
    """Shapes, for the bot to draw."""

    @property
    def description(self) -> str: ...


@dataclass
class Page:
    title: str
    lines: list[Line] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    extras: list[Offer] = field(default_factory=list)  # beside the play, and never left out
    tools: list[Offer] = field(default_factory=list)  # on a row of their own, under the offers
    menus: list[Menu] = field(default_factory=list)
    keypad: list[list[Offer]] = field(default_factory=list)  # fixed rows, above the menus
    files: list[File] = field(default_factory=list)
    picture: Picture | None = None
    picture_in_words: list[Line] = field(default_factory=list)  # for where none can be attached
    footer: str = ""
    seen: int = 0  # the newest log entry when it was made
    aside: str = ""  # for the caller's eyes only; the page itself is then an ordinary post
    aside_offers: list[Offer] = field(default_factory=list)  # which go with it
    entry: int | None = None  # the log entry that it announces
    again: Offer | None = None  # the look that made it, for turning to another screen
    is_planner: bool = False  # or a designer: its picture is above its keys, and it is used once
    is_news: bool = False  # its title belongs in a notification, and it keeps to one screen
    shows_every_offer: bool = False  # even if it is news, which else keeps the likeliest
    button_rows: int = 2  # that news has room for, besides its tools
    pings: list[int] = field(default_factory=list)  # by Discord id
    pings_for: str = YOURE_UP
    counts: str = ""  # what it is the latest count of, if it may replace the one before
    ends_a_fight: bool = False  # so its story is to be added
    pins: bool = False  # it is to be pinned and kept current
    misses_the_bot: bool = False  # it tells of a post not made, so it may need the invite link
    players_text: str = ""  # whatever players wrote that it may quote, which is never a link
