"""A command's options, declared once for slash commands, buttons, forms, help and the log."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, Literal, NewType, TypeVar, Union, get_args, get_origin

from msgspec import NODEFAULT, Struct, structs

from rules.text.names import NAME_LENGTH, clean, paragraph, pick, whole_number, yes_or_no
from rules.text.refusals import Refusal

GameKey = NewType("GameKey", str)  # offered as a choice of the registered games
Typed = Mapping[str, Any]  # a command's options so far, by name
Asker = TypeVar("Asker")  # whoever types, at their table


def usually(*values: object) -> Callable[[object, Typed], Iterable[object]]:
    """A form's menu of the usual values. The slash command still takes any other."""
    return lambda caller, typed: values


def parsed(parse: Callable[[str], object]) -> Callable[[object, str, Typed], object]:
    """A reader that needs nothing but the text."""
    return lambda caller, text, typed: parse(text)


@dataclass(frozen=True, eq=False)
class Option(Generic[Asker]):
    """Annotates a field that a player can type. A field without one is for buttons alone."""

    help: str
    low: int = 0
    high: int = 99
    length: int = NAME_LENGTH  # characters of text, or bytes of a file
    labels: Mapping[Any, str] = field(default_factory=dict)  # friendlier names for choices
    read: Callable[[Asker, str, Typed], object] | None = None  # from text to the field's own type
    left_out: Callable[[Asker, Typed], object] | None = None  # what is meant when it is not typed
    spelt: Callable[[Any, Any], str] | None = None  # in a game's names, where a button has numbers
    players_text: bool = False  # what `read` gives still holds some, so it stays out of the hash
    suggest: Callable[[Asker, Typed], Iterable[str]] | None = None
    closed: bool = False  # only what is suggested will do, so a form can offer a menu
    label: str = ""  # in a form, if not its name
    # What a form offers, if not just what is suggested. A mapping has labels; None has it typed.
    menu: Callable[[Asker, Typed], Iterable[object] | None] | None = None
    preset: Callable[[Asker, Typed], object] | None = None  # in that menu or box
    assumed: bool = False  # a form picks it for you where there is only one choice
    comma_list: bool = False
    paragraph: bool = False  # a form gives it a large box, and its line breaks are marked
    read_file: Callable[[bytes], object] | None = None  # makes this option an attachment
    secret: bool = False  # a house rule may keep it from the table
    typed: bool = True  # False where only a button or `left_out` fills it


_MOST_LISTED = 9
_UNTYPED: Option[object] = Option("", high=10**12, typed=False)


@dataclass(frozen=True)
class Field:
    name: str
    kind: type  # what is typed, which is text wherever the option reads it
    choices: tuple[int | str, ...]
    default: object
    option: Option[Any]

    @property
    def typed(self) -> bool:
        return self.option.typed

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT

    @property
    def suggests_its_choices(self) -> bool:
        """A long list goes by autocomplete, which Discord does not count in a command's size."""
        return self.kind is str and len(self.choices) > _MOST_LISTED and not self.option.labels

    @property
    def hashable(self) -> bool:
        """Whether its value is free of players' text, and so can go into the log's hash."""
        if self.option.read or self.option.left_out:
            return not self.option.players_text
        return bool(self.choices) or self.kind in (int, bool, GameKey)

    def check(self, value: object) -> object:
        """A typed value, cleaned and checked against its limits, or None if it was blank."""
        if self.choices:
            by_text = {str(choice): choice for choice in self.choices}
            return by_text[pick(str(value), by_text, self.name)]
        if self.kind is bool:
            return yes_or_no(value, self.name)
        if self.kind is int:
            what = self.option.label or self.name
            return whole_number(value, what, self.option.low, self.option.high)
        if self.kind not in (str, GameKey):  # a person or a file
            return value
        text = (paragraph if self.option.paragraph else clean)(str(value))
        if len(text) > self.option.length:
            raise Refusal(
                f"{self.name} can be {self.option.length} characters long, not {len(text)}."
            )
        return text or None


def _field(info: structs.FieldInfo) -> Field:
    kind, option = info.type, _UNTYPED
    if get_origin(kind) is Annotated:
        kind, *_, option = get_args(kind)
    if option.read:
        return Field(info.name, str, (), info.default, option)
    if get_origin(kind) in (Union, UnionType):
        (kind,) = (arm for arm in get_args(kind) if arm is not NoneType)
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    return Field(info.name, type(choices[0]) if choices else kind, choices, info.default, option)


@cache
def fields_of(kind: type[Struct]) -> tuple[Field, ...]:
    return tuple(_field(info) for info in structs.fields(kind))


def given(command: Struct) -> list[tuple[Field, object]]:
    """The fields that differ from their defaults."""
    pairs = zip(fields_of(type(command)), structs.astuple(command), strict=True)
    return [(field, value) for field, value in pairs if value != field.default]


def values_of(command: Struct) -> dict[str, object]:
    """A command's values for a button. Each value's `str` is a text that its option reads."""
    return {field.name: value for field, value in given(command)}
