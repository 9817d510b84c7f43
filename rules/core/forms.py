"""The form that a button opens. Whatever the bot could know, it offers in a menu."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rules.core.commands import Command
from rules.core.options import Field, fields_of
from rules.core.pages import MENU_SIZE
from rules.core.view import View


class Input(Struct, frozen=True):
    field: Field
    choices: Mapping[str, str]  # the label of each value; empty for a box to type in
    preset: str | None


class Form(Struct, frozen=True):
    title: str
    inputs: list[Input]


def _choices(view: View[Any, Any], field: Field, known: Mapping[str, Any]) -> dict[str, str] | None:
    """None where it has to be typed."""
    option = field.option
    if field.kind is bool:
        return {"False": "no", "True": "yes"}
    if source := option.menu or (option.suggest if option.closed else None):
        values = list(source(view, known))
    elif field.choices or field.kind is int:
        values = list(field.choices or range(option.low, option.high + 1)[: MENU_SIZE + 1])
    else:
        return None
    labels = {str(value): option.labels.get(value, str(value)) for value in values}
    return labels if len(labels) <= MENU_SIZE and (labels or not field.required) else None


def _input(view: View[Any, Any], field: Field, known: Mapping[str, Any]) -> Input | None:
    choices = _choices(view, field, known)
    if choices is None:
        return Input(field, {}, None)
    if field.option.preset:
        return Input(field, choices, str(field.option.preset(view, known)))
    if len(choices) == 1 and (field.required or field.option.assumed):
        return Input(field, choices, next(iter(choices)))
    return (
        Input(field, choices, None if field.required else str(field.default)) if choices else None
    )


def form_of(view: View[Any, Any], kind: type[Command], known: Mapping[str, Any]) -> Form:
    """It refuses a player who may not act, before they have filled anything in."""
    fields, title = {field.name: field for field in fields_of(kind)}, kind.title()
    if "vehicle" in fields and "vehicle" not in kind.form:
        vehicle = view.controlled(known.get("vehicle"))
        known, title = {**known, "vehicle": vehicle.ref}, f"{title}: {vehicle.name}"
    elif kind.for_gm:
        view.need_gm(kind.for_gm)
    elif view.request.press and (vehicle := view.game.by_id(view.request.press.about)):
        view.need_control(vehicle)
    inputs = (_input(view, fields[name], known) for name in kind.form if name not in known)
    return Form(title, [each for each in inputs if each])
