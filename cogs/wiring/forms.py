"""A form as a Discord modal, and the answers that come back from one."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import discord

from bot.messages.markdown import length, shorten
from bot.messages.tickets import Ticket
from rules.referee.forms import Form, Input
from rules.text.names import NAME_LENGTH

_TITLE_LENGTH = 45
# The bot measures text once it is cleaned. Before that, an accented letter can be four
# characters and an emoji can count as two, so the client's limit has to be looser.
_TYPED_PER_LETTER = 4
LONGEST_SUGGESTION = 100
_LONGEST_OPTION = 6000
_LONGEST_FORM_INPUT = 4000
_MOST_RADIO_BUTTONS = 6  # Discord takes ten, but a few such lists would fill a phone twice over
_MOST_CHECK_BOXES = 10

Option = TypeVar("Option")


def _box_to_type_in(each: Input) -> discord.ui.Item[Any]:
    is_long = each.paragraph or (each.preset and each.length > NAME_LENGTH)
    preset = shorten(each.preset or "", _LONGEST_FORM_INPUT)
    room = min(each.length * _TYPED_PER_LETTER, _LONGEST_FORM_INPUT)
    return discord.ui.TextInput(
        custom_id=each.name,
        required=each.required,
        max_length=max(room, length(preset)),
        default=preset or None,
        style=discord.TextStyle.paragraph if is_long else discord.TextStyle.short,
    )


def _options(each: Input, kind: Callable[..., Option]) -> list[Option]:
    return [
        kind(label=shorten(label, 100), value=value, default=value in each.picked)
        for value, label in each.choices.items()
    ]


def _component(each: Input) -> discord.ui.Item[Any]:
    if not each.choices:
        return _box_to_type_in(each)
    if each.is_yes_or_no:
        return discord.ui.Checkbox(custom_id=each.name, default=each.preset == str(True))
    size = len(each.choices)
    if size == 1 or (each.several and size <= _MOST_CHECK_BOXES):
        return discord.ui.CheckboxGroup(
            custom_id=each.name,
            options=_options(each, discord.CheckboxGroupOption),
            required=each.required,
            min_values=int(each.required),
            max_values=size,
        )
    if not each.several and size <= _MOST_RADIO_BUTTONS:
        options = _options(each, discord.RadioGroupOption)
        return discord.ui.RadioGroup(custom_id=each.name, options=options, required=each.required)
    return discord.ui.Select(
        custom_id=each.name,
        options=_options(each, discord.SelectOption),
        required=each.required,
        min_values=int(each.required),
        max_values=size if each.several else 1,
    )


def modal_for(form: Form, ticket: Ticket) -> discord.ui.Modal:
    modal = discord.ui.Modal(
        title=shorten(form.title, _TITLE_LENGTH), custom_id=str(ticket.for_form())
    )
    for each in form.inputs:
        modal.add_item(
            discord.ui.Label(text=each.label, description=each.help, component=_component(each))
        )
    modal.stop()  # its ticket brings the answer back, even after a restart
    return modal


def answers_in(component: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each input of a submitted form, with an empty text for one that was left blank."""
    for child in [*component.get("components", ()), *filter(None, [component.get("component")])]:
        yield from answers_in(child)
    if isinstance(ticked := component.get("value"), bool):
        yield component["custom_id"], str(ticked)
    elif "value" in component or "values" in component:
        answer = component.get("value") or ", ".join(component.get("values") or ())
        yield component["custom_id"], answer.strip()


def room_in_option(letters: int) -> int:
    return min(max(letters * _TYPED_PER_LETTER, LONGEST_SUGGESTION), _LONGEST_OPTION)
