"""Reading a roll as one person types it in one channel, with their saved rolls and its own dice."""

from functools import partial

from msgspec.structs import replace

from rules.core.dice import OwnDie
from rules.core.options import Typed
from rules.notation import names
from rules.notation.parser import parse
from rules.referee.caller import AnyCaller
from rules.referee.saved_rolls import MOST_SAVED_ROLLS, SavedRoll
from rules.text.lines import clipped
from rules.text.names import NOTE_LENGTH, look
from rules.text.refusals import require

THE_LIST = "saved"  # typed in place of dice, it lists the saved rolls


def parser_for(caller: AnyCaller) -> names.Parse:
    own: dict[str, OwnDie] = {}
    for rules in caller.library.rulesets.values():
        own |= rules.own_dice(caller.game_of(rules))
    game_die = caller.ruleset.die if caller.ruleset else None
    read = partial(parse, game_die=game_die, named={name: each.die for name, each in own.items()})
    return lambda text: replace(read(text), own_dice=own)


def suggestions(caller: AnyCaller, typed: Typed) -> list[str]:
    if not caller.saved_rolls:
        return []
    known = [*(each.name for each in caller.saved_rolls), THE_LIST]
    return names.completions(typed.get("expression", ""), known, parser_for(caller))


def without_names(caller: AnyCaller, typed: Typed) -> tuple[Typed, str]:
    """A roll's options with each saved roll spelled out, and a label that names those rolls."""
    if not caller.saved_rolls:
        return typed, ""
    saved = {each.name: each for each in caller.saved_rolls}
    dice = {name: each.expression for name, each in saved.items()}
    text, found = names.spelled_out(typed["expression"], dice, parser_for(caller))
    used, options = [saved[name] for name in dict.fromkeys(found)], {"expression": text}
    if audiences := {each.secret for each in used if each.secret}:
        has_gms = caller.running and caller.table.seating.gms
        options["secret"] = typed.get("secret") or (
            "gms" if has_gms and "me" not in audiences else "me"
        )
    label = ", ".join(each.label or each.name for each in used)
    return {**typed, **options}, clipped(label, NOTE_LENGTH)


def to_save(caller: AnyCaller, name: str, typed: Typed) -> SavedRoll:
    """A roll to be saved, once it is clear that its name will do and that there is room."""
    read = parser_for(caller)
    names.check_name(name, read)
    require(look(name) != THE_LIST, f"/roll {THE_LIST} lists your rolls. Choose another name.")
    require(
        len(caller.saved_rolls) < MOST_SAVED_ROLLS or replaced_by(name, caller),
        f"You have {MOST_SAVED_ROLLS} saved rolls, which is the most. Use one's name again to "
        f"replace it, or forget one under /roll {THE_LIST}.",
    )
    text = typed["expression"]
    secret = typed.get("secret") or read(text).audience
    return SavedRoll(caller.request.person.id, name, text, typed.get("label", ""), secret)


def replaced_by(name: str, caller: AnyCaller) -> SavedRoll | None:
    return next((each for each in caller.saved_rolls if each.key == look(name)), None)
