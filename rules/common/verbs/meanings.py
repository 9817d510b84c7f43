"""What a plain verb means at a table, and which of its options each meaning takes."""

from dataclasses import replace
from typing import Any

from msgspec import NODEFAULT

from rules.core.commands import Action, Command
from rules.core.options import Field, Typed
from rules.core.verbs import Verb
from rules.referee.caller import AnyCaller
from rules.referee.library import Library
from rules.referee.requests import EXTRAS, options_of


def meanings_at(caller: AnyCaller, word: str) -> list[Verb[Any]]:
    verbs = caller.ruleset.verbs if caller.ruleset else ()
    return [verb for verb in verbs if verb.word == word and verb.when(caller)]


def meanings_elsewhere(library: Library, home: type[Command]) -> list[Verb[Any]]:
    """A verb's meanings in the games that the command of its name is not for."""
    games = library.rulesets.values()
    others = [rules for rules in games if home not in library.commands_of(rules.state)]
    return [verb for rules in others for verb in rules.verbs if verb.word == home.slash]


def own_name(verb: Verb[Any], option: str) -> str:
    if option == "dice" and verb.command and issubclass(verb.command, Action):
        return verb.command.rolls
    return verb.renames.get(option, option)


def own_field(verb: Verb[Any], option: str) -> Field | None:
    if not verb.command or option in verb.without:
        return None
    name, fields = own_name(verb, option), options_of(verb.command)
    return next((field for field in fields if field.name == name), None)


def takes(verb: Verb[Any], option: str) -> bool:
    return option in verb.renames or bool(own_field(verb, option))


def options_of_verb(library: Library, home: type[Command]) -> list[Field]:
    """A verb's options as Discord has them: none required, and each wide enough for any game."""
    others = meanings_elsewhere(library, home)
    fields = {field.name: field for field in options_of(home)}
    for name in EXTRAS:
        theirs = (own_field(verb, name) for verb in others)
        if extra := next((each for each in theirs if each and each.name == name), None):
            fields.setdefault(name, extra)
    return [_widened(field, others) for field in fields.values()]


def _the_games_own(caller: object, typed: Typed) -> list[str]:
    """It marks an option for autocomplete, which the channel's game then answers."""
    return []


def _widened(field: Field, others: list[Verb[Any]]) -> Field:
    field = replace(field, default=None if field.default is NODEFAULT else field.default)
    takers = [verb for verb in others if takes(verb, field.name)]
    if field.name in EXTRAS or not takers:
        return field
    theirs = [each for verb in takers if (each := own_field(verb, field.name))]
    if field.kind is int:
        limits = [each.option for each in (field, *theirs) if each.kind is int]
        low, high = min(each.low for each in limits), max(each.high for each in limits)
        return replace(field, option=replace(field.option, low=low, high=high))
    length = max(each.option.length for each in (field, *theirs))
    suggest = field.option.suggest or (_the_games_own if field.kind is str else None)
    return replace(field, choices=(), option=replace(field.option, length=length, suggest=suggest))
