"""A slash command, made from the fields of a command in `rules`."""

from collections.abc import Callable, Coroutine
from difflib import get_close_matches
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from bot.messages.drafts import Draft
from bot.messages.markdown import length
from bot.messages.tickets import Ticket
from cogs.wiring.dispatch import Interaction, open_form, request_of, submit
from cogs.wiring.forms import LONGEST_SUGGESTION, room_in_option
from cogs.wiring.verbs import play_verb
from rules.common.verbs.asking import suggested
from rules.common.verbs.meanings import options_of_verb
from rules.core.commands import Command
from rules.core.options import Field, GameKey
from rules.core.pages import Offer
from rules.core.verbs import VERBS
from rules.referee.commands import Pasted
from rules.referee.library import Library
from rules.referee.requests import options_of
from rules.referee.table import Person
from rules.text.names import clean, look, unaccented

_MOST_SUGGESTIONS = 25

Suggestions = list[app_commands.Choice[str]]


def _discord_type(field: Field) -> object:
    option = field.option
    if option.read_file:
        return discord.Attachment
    if field.kind is int and not field.choices:
        return app_commands.Range[int, option.low, option.high]
    if field.kind is str and (field.suggests_its_choices or not field.choices):
        return app_commands.Range[str, None, room_in_option(option.length)]
    return {Person: discord.User, GameKey: str}.get(field.kind, field.kind)


def _choices(field: Field, library: Library) -> list[app_commands.Choice[Any]]:
    if field.suggests_its_choices:
        return []
    labels = {value: field.option.labels.get(value, str(value)) for value in field.choices}
    if field.kind is GameKey:
        labels = {key: ruleset.title for key, ruleset in library.rulesets.items()}
    return [app_commands.Choice(name=label, value=value) for value, label in labels.items()]


def _matching(names: list[str], typed: str, comma_list: bool) -> list[str]:
    done, _, typing = typed.rpartition(",") if comma_list else ("", "", typed)
    wanted, chosen = unaccented(typing), {look(name) for name in done.split(",")}
    bare = {name: unaccented(name) for name in names if look(name) not in chosen}
    found = [name for name in bare if wanted in bare[name]]
    found.sort(key=lambda name: not bare[name].startswith(wanted))
    near = [] if found else get_close_matches(wanted, bare.values())
    found += [name for key in dict.fromkeys(near) for name in bare if bare[name] == key]
    return [f"{done}, {name}" if done else name for name in found]


def _autocomplete(
    kind: type[Command], field: Field
) -> Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]:
    async def suggest(interaction: Interaction, typed: str) -> Suggestions:
        others = {name: clean(str(value)) for name, value in interaction.namespace}
        referee, request = interaction.client.referee, request_of(interaction)
        names = list(map(str, field.choices))
        if not names and kind.slash in VERBS:
            names = await suggested(referee, request, kind, field.name, others)
        elif not names:
            names = await referee.suggest(request, kind, field, others)
        found = _matching(names, clean(typed)[: field.option.length], field.option.comma_list)
        fitting = [name for name in found if 0 < length(name) <= LONGEST_SUGGESTION]
        return [app_commands.Choice(name=name, value=name) for name in fitting[:_MOST_SUGGESTIONS]]

    return suggest


def slash_command(kind: type[Command], library: Library) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: Interaction, **typed: object) -> None:
        given = {name: value for name, value in typed.items() if value is not None}
        texts = {name: str(value) for name, value in given.items() if isinstance(value, str | int)}
        if kind.slash in VERBS:
            await play_verb(interaction, kind, given)
            return
        if not issubclass(kind, Pasted):
            await submit(interaction, kind, typed, draft=Draft(kind, texts))
            return
        form = Ticket.of(Offer("", kind, about=None), seen=0, how="ask")
        if kind.opens_form(given):
            await open_form(interaction, kind, form, filled=texts)
        else:
            await submit(interaction, kind, typed, draft=Draft(kind, texts, form))

    parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
    for field in options_of_verb(library, kind) if kind.slash in VERBS else options_of(kind):
        name, annotation = field.name, _discord_type(field)
        default = Parameter.empty if field.required else None
        parameters.append(
            Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        )
        app_commands.describe(**{name: field.option.help})(callback)
        if choices := _choices(field, library):
            app_commands.choices(**{name: choices})(callback)
        if field.option.suggest or field.suggests_its_choices:
            app_commands.autocomplete(**{name: _autocomplete(kind, field)})(callback)
    summary = VERBS.get(kind.slash) or kind.summary()
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return app_commands.Command(name=kind.slash.split()[-1], description=summary, callback=callback)
