"""The form that a button opens for whatever the bot cannot know."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord
from msgspec.structs import replace

from bot.tickets import Ticket
from cogs.wiring.slash import options_of
from rules.core.commands import Command
from rules.core.lines import capital, spoken
from rules.core.options import Field
from rules.core.pages import MENU_SIZE
from rules.core.referee import Referee
from rules.core.view import Request


def _input(field: Field, suggested: list[str]) -> discord.ui.Item[Any]:
    choices = field.choices or (suggested if len(suggested) <= MENU_SIZE else ())
    labels = {str(choice): field.option.labels.get(choice, str(choice)) for choice in choices}
    if field.kind is bool:
        labels = {"False": "no", "True": "yes"}
    if not labels:
        return discord.ui.TextInput(custom_id=field.name, required=field.required)
    options = [discord.SelectOption(label=label, value=choice) for choice, label in labels.items()]
    return discord.ui.Select(
        custom_id=field.name,
        options=options,
        required=field.required,
        min_values=int(field.required),
    )


async def form_for(
    referee: Referee, request: Request, kind: type[Command], ticket: Ticket
) -> discord.ui.Modal:
    await referee.admit(request, kind)
    form = discord.ui.Modal(
        title=capital(spoken(kind.slash)), custom_id=str(replace(ticket, how="form"))
    )
    fields, known = {field.name: field for field in options_of(kind)}, ticket.typed(kind)
    for name in (name for name in kind.form if name not in known):
        option, suggested = fields[name].option, []
        if option.closed and option.suggest:
            suggested = await referee.suggest(request, kind, option.suggest, known)
        form.add_item(
            discord.ui.Label(
                text=capital(spoken(name)),
                description=option.help,
                component=_input(fields[name], suggested),
            )
        )
    form.stop()  # its ticket brings the answer back, even after a restart
    return form


def answers_in(component: Mapping[str, Any]) -> Iterator[tuple[str, str | None]]:
    """Each input of a submitted form, with None for one that was left blank."""
    for child in [*component.get("components", ()), *filter(None, [component.get("component")])]:
        yield from answers_in(child)
    if "value" in component or "values" in component:
        answer = component.get("value") or next(iter(component.get("values") or ()), "")
        yield component["custom_id"], answer.strip() or None
