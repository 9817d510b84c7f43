"""From a plain verb as it was typed to a command of the channel's game, or to its form."""

from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.common.game.start import start_offers
from rules.common.game.status import STATUS
from rules.common.verbs.meanings import (
    meanings_at,
    meanings_elsewhere,
    own_field,
    own_name,
    takes,
)
from rules.core.commands import Command
from rules.core.options import Field, Typed, fields_of
from rules.core.pages import AS_TYPED, WHOLE_TABLE, Offer, Redirect
from rules.core.verbs import Verb
from rules.referee.caller import AnyCaller
from rules.referee.requests import EXTRAS, options_of
from rules.text.names import listed, matches, pick
from rules.text.refusals import Refusal

_NAMING = {"vehicle", "target", "marker"}  # these mean something in the channel's game


class Routed(Struct, frozen=True):
    kind: type[Command]
    values: Typed
    asks: bool = False  # its form comes first
    seen: int = 0  # the newest log entry

    @property
    def texts(self) -> dict[str, str]:
        return {name: str(value) for name, value in self.values.items()}

    @property
    def as_typed(self) -> str:
        options = (f"{name}:{value}" for name, value in self.values.items())
        return " ".join([f"/{self.kind.slash}", *options])

    def offers(self, label: str) -> list[Offer]:
        """A button that goes on with it, unless it has what no button holds, such as dice."""
        if self.values.keys() - set(self.kind.__struct_fields__) or "" in self.values.values():
            return []
        about = AS_TYPED if self.asks else WHOLE_TABLE
        return [Offer(label, self.kind, self.values, about, self.asks, "likely")]


def route(caller: AnyCaller, home: type[Command], typed: Typed) -> Routed:
    """What a verb does here. `home` is the command of its name, whose options were typed."""
    typed = {name: value for name, value in typed.items() if value or name not in EXTRAS}
    verbs = [verb for verb in meanings_at(caller, home.slash) if not verb.unless(caller, typed)]
    for verb in verbs:
        if verb.command and not _strays(verb, typed):
            return _follow(caller, verb, typed)
    if _is_a_quick_roll(caller, home, verbs, typed):
        return _quick_roll(caller, home, typed)
    if not caller.ruleset:
        raise Redirect(
            f"/{home.slash} plays the channel's game, and none runs in this channel. "
            "Start one with /game start.",
            start_offers(caller),
        )
    if not verbs:
        raise Redirect(f"{caller.rules.title} has no /{home.slash}. See /help.", [STATUS])
    nearest = min(verbs, key=lambda verb: len(_strays(verb, typed)))
    if not nearest.command:
        raise Redirect(nearest.says, _in_its_place(caller, nearest))
    raise _not_taken(caller, home, nearest, typed)


def _strays(verb: Verb[Any], typed: Typed) -> list[str]:
    return [name for name in typed if not takes(verb, name)]


def _is_a_quick_roll(
    caller: AnyCaller, home: type[Command], verbs: list[Verb[Any]], typed: Typed
) -> bool:
    """It is one with no game, with an option that no other game has, or with all that one needs."""
    if not (home.quick and caller.ruleset):
        return home.quick and not typed.keys() & {"vehicle", "target"}
    if typed.keys() & _NAMING or home in caller.library.commands_of(caller.ruleset.state):
        return False
    others = meanings_elsewhere(caller.library, home)
    unshared = [name for name in typed if not any(takes(verb, name) for verb in others)]
    if any(name not in EXTRAS for name in unshared):
        return True
    # What may have been meant as a sealed order is not rolled in public on a guess.
    may_be_sealed = any(verb.command and verb.command.secret_fields() for verb in verbs)
    return _is_whole(home, typed) and not may_be_sealed


def _is_whole(home: type[Command], typed: Typed) -> bool:
    return home.quick and typed.keys() >= set(home.quick_form[:2]) and not typed.keys() & _NAMING


def _quick_roll(caller: AnyCaller, home: type[Command], typed: Typed) -> Routed:
    for field in options_of(home):
        word = str(typed.get(field.name, ""))
        if word and field.choices and not matches(word, map(str, field.choices)):
            _refuse_another_games_word(caller, home, field.name, typed)
    to = _follow(caller, Verb(home.slash, home), typed)
    if "speed" in home.quick_form and "speed" not in typed and not to.asks:
        words = "A quick roll has no sheet to read, so add speed."
        raise Redirect(words, replace(to, asks=True).offers("Fill in the rest"))
    return to


def _refuse_another_games_word(
    caller: AnyCaller, home: type[Command], option: str, typed: Typed
) -> None:
    """Lead to the quick roll that knows this option's value, if any does."""
    for rules in caller.library.rulesets.values():
        guest = caller.at_a_blank_game(rules)
        for verb in meanings_at(guest, home.slash):
            if not (verb.command and verb.command.quick and own_field(verb, option)):
                continue
            if found := matches(str(typed[option]), _suggested(guest, verb, option, typed)):
                kept = {own_name(verb, name): typed[name] for name in typed if takes(verb, name)}
                raise Redirect(
                    f"“{found[0]}” belongs to {rules.title}, whose quick roll is "
                    f"/{verb.command.slash}. Send this:",
                    retry=Routed(verb.command, kept).as_typed,
                )


def _follow(caller: AnyCaller, verb: Verb[Any], typed: Typed) -> Routed:
    kind = verb.command
    assert kind
    values = {own_name(verb, name): value for name, value in typed.items()}
    if len(values) < len(typed):
        same = [name for name in typed if name in verb.renames]
        raise Refusal(f"Here /{verb.word} takes only one of {listed(same)}.")
    values = dict(verb.adapt(caller, values))
    for field in options_of(kind):
        if values.get(field.name) is not None:
            values[field.name] = _as_its_own(field, values[field.name])
    values = {name: value for name, value in values.items() if value is not None}
    needs = [*verb.needs, *(field.name for field in fields_of(kind) if field.required)]
    is_short = any(name not in values for name in needs) or "" in values.values()
    is_bare = verb.has_form and typed.keys() <= {"vehicle"}
    return Routed(kind, values, bool(kind.form) and (is_short or is_bare), caller.table.last)


def _as_its_own(field: Field, value: object) -> object:
    """A value as this game's option takes it. An empty text is for its form to ask."""
    if isinstance(value, bool) and field.kind is not bool:  # such as smoke, that here has a depth
        return "" if value else None
    if field.kind is int and field.option.labels and isinstance(value, str):
        by_label = {label: number for number, label in field.option.labels.items()}
        return by_label[pick(value, by_label, field.name)]
    return value if field.name in (*EXTRAS, "cards") else field.check(value)


def _in_its_place(caller: AnyCaller, verb: Verb[Any]) -> list[Offer]:
    game, rules = caller.game, caller.rules
    own = caller.own_vehicles()[:1] or game.vehicles[: caller.is_gm]
    offers = [each for vehicle in own for each in rules.panel(game, vehicle)]
    offers += rules.table_offers(game)
    fitting = {each.label: each for each in reversed(offers) if each.command in verb.leads_to}
    return caller.open_to_them(reversed(fitting.values())) or [STATUS]


def _not_taken(caller: AnyCaller, home: type[Command], verb: Verb[Any], typed: Typed) -> Redirect:
    rest = {name: value for name, value in typed.items() if takes(verb, name)}
    strays, offers = listed(_strays(verb, typed), "or"), []
    with suppress(Refusal):  # that fault can wait until this one is mended
        offers += _follow(caller, verb, rest).offers(f"Go on without {strays}")
    if _is_whole(home, typed):
        offers += Routed(home, typed).offers("Make it a quick roll")
    words = f"In this game of {caller.rules.title}, /{verb.word} takes no {strays}."
    return Redirect(f"{words} Nothing was done, so send it again without that.", offers)


def suggestions(caller: AnyCaller, word: str, option: str, typed: Typed) -> list[str] | None:
    """What a verb's option can be in this game, or None if the game has no such option."""
    verb = next((each for each in meanings_at(caller, word) if takes(each, option)), None)
    return _suggested(caller, verb, option, typed) if verb else None


def _suggested(caller: AnyCaller, verb: Verb[Any], option: str, typed: Typed) -> list[str]:
    theirs = {own_name(verb, name): value for name, value in typed.items()}
    field = own_field(verb, option)
    if suggest := verb.suggests.get(option) or (field and field.option.suggest):
        return list(suggest(caller, theirs))
    if field and field.kind is int:
        return list(field.option.labels.values())
    return list(map(str, field.choices)) if field else []


def respelt(typed: Typed, option: str, words: dict[str, str]) -> Typed:
    """These options, with this game's word for a value that another game spells otherwise."""
    found = matches(str(typed.get(option, "")), words)
    return {**typed, option: words[found[0]]} if found else typed
