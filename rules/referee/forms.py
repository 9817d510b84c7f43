"""The form that a button opens. Whatever the bot could know, it offers in a menu."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.core.commands import Action, Command
from rules.core.options import Field, fields_of
from rules.core.pages import MENU_SIZE, Redirect
from rules.core.vehicles import Ref, Vehicle
from rules.referee.caller import AnyCaller, Caller
from rules.referee.commands import Restricted
from rules.text.lines import capital, spoken
from rules.text.names import LINE_BREAK, comma_list
from rules.text.refusals import Question, Refusal


class Reserved(Restricted, frozen=True):
    """A command whose form opens only for those who may send it."""

    @classmethod
    @abstractmethod
    def admit(cls, caller: Caller[Any, Any]) -> None: ...

    def permit(self, caller: Caller[Any, Any]) -> None:
        self.admit(caller)


class Input(Struct, frozen=True):
    name: str
    label: str
    help: str
    required: bool
    choices: Mapping[str, str]  # the label of each value; empty for a box to type in
    preset: str | None
    length: int  # the most characters that a typed answer needs
    several: bool = False  # of its choices can be picked at once
    paragraph: bool = False

    @property
    def picked(self) -> list[str]:
        """The choices that its preset names."""
        if self.several:
            return comma_list(self.preset)
        return [self.preset] if self.preset else []


class Form(Struct, frozen=True):
    title: str
    inputs: list[Input]


def _choices(caller: AnyCaller, field: Field, known: Mapping[str, Any]) -> dict[str, str] | None:
    """The menu for an option, or None where its value has to be typed."""
    option, values = field.option, None
    if source := option.menu or (option.suggest if option.closed else None):
        values = source(caller, known)
    elif field.kind is bool:
        values = {False: "no", True: "yes"}
    elif field.choices or field.kind is int:
        values = field.choices or range(option.low, option.high + 1)[: MENU_SIZE + 1]
    if values is None:
        return None
    labels = values if isinstance(values, Mapping) else option.labels
    choices = {str(value): labels.get(value, str(value)) for value in values}
    return choices if len(choices) <= MENU_SIZE else None


def _length(field: Field) -> int:
    if field.kind is int:
        return max(len(f"{limit:+}") for limit in (field.option.low, field.option.high))
    return field.option.length


def _input(
    caller: AnyCaller, field: Field, known: Mapping[str, Any], required: bool
) -> Input | None:
    """A form's input for an option, or None if it has no choices and can be left out."""
    option, choices = field.option, _choices(caller, field, known)
    if choices == {} and not field.required:
        return None
    preset = None if required or not choices else str(field.default)
    if option.preset:
        preset = str(option.preset(caller, known))
    elif choices and len(choices) == 1 and (required or option.assumed):
        (preset,) = choices
    label = option.label or capital(spoken(field.name))
    shape = _length(field), option.comma_list, option.paragraph
    return Input(field.name, label, option.help, required, choices or {}, preset, *shape)


def _filled_in(blank: Input, field: Field, text: str) -> Input:
    """A value that its menu lacks gets a box, unless nothing but the menu would be accepted."""
    filled = replace(blank, preset=text.replace(f" {LINE_BREAK} ", "\n") or None)
    if field.option.closed or field.choices or set(filled.picked) <= set(blank.choices):
        return filled
    return replace(filled, choices={})


def as_logged(kind: type[Command], typed: Mapping[str, str]) -> dict[str, str]:
    """What an entry kept, to fill a form with. An option that works out its preset does so anew."""
    fresh = {field.name for field in fields_of(kind) if field.option.preset}
    return {name: text for name, text in typed.items() if name not in fresh}


def _actor(caller: AnyCaller, kind: type[Command], typed: str | Ref | None) -> Vehicle:
    """The vehicle that a form is for. Nobody is asked to choose one that would be refused."""
    game, rules = caller.game, caller.rules

    def can(vehicle: Vehicle) -> bool:
        return any(each.command is kind for each in rules.panel(game, vehicle))

    is_move = issubclass(kind, Action) and not rules.stock_vehicles
    if is_move and not typed:
        typed = caller.only_able(can)
        if not typed and caller.own_vehicles()[1:]:
            raise Refusal("None of your vehicles can do that now. /status shows their state.")
    vehicle: Vehicle = caller.controlled(typed)
    if is_move and not can(vehicle):
        panel = rules.panel(game, vehicle)
        raise Redirect(f"{vehicle.name} cannot do that now. /status shows its state.", panel)
    return vehicle


def form_of(
    caller: AnyCaller,
    kind: type[Command],
    known: Mapping[str, Any],
    filled: Mapping[str, str] | None = None,
) -> Form:
    """A command's form. Whoever may not act is refused before they have filled anything in."""
    if issubclass(kind, Reserved):
        kind.admit(caller)
    fields = {field.name: field for field in fields_of(kind)}
    title = kind.title or capital(spoken(kind.slash.split()[-1]))
    if "vehicle" in fields and "vehicle" not in kind.form:
        vehicle = _actor(caller, kind, known.get("vehicle"))
        known, title = {**known, "vehicle": vehicle.ref}, f"{title}: {vehicle.name}"
    elif kind.for_gm:
        caller.need_gm(kind.for_gm)
    elif (press := caller.request.press) and press.about is not None:
        about = caller.game.by_id(press.about)
        if about:
            caller.need_control(about)
    inputs = []
    for field in (fields[name] for name in kind.form if name not in known):
        each = _input(caller, field, known, field.required or field.name in kind.form_needs)
        if each and filled and field.name in filled:
            inputs.append(_filled_in(each, field, filled[field.name]))
        elif each:
            inputs.append(each)
    return Form(title, inputs)


def refuse_if_half_filled(
    caller: AnyCaller, kind: type[Command], values: Mapping[str, Any]
) -> None:
    """Ask for a needed choice that did not exist yet when the form was opened."""
    fields = {field.name: field for field in fields_of(kind)}
    for field in (fields[name] for name in kind.form_needs if name not in values):
        if choices := _choices(caller, field, values):
            answers = {label: value for value, label in choices.items()}
            raise Question(f"Choose the {spoken(field.name)} first.", field.name, answers)
