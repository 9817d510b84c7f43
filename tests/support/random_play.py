"""Any of a game's actions, with plausible options, whether it is legal just now or not."""

from functools import cache

from rules.core.commands import Action
from rules.core.options import fields_of
from tests.support.openings import OPENINGS, TEXTS
from tests.support.tabletop import LIBRARY

_SHARED = (
    *("next", "turn end", "damage", "repair", "marker add", "vehicle edit", "game rule"),
    *("map new", "map paint"),
)
_USUAL = {"vehicle", "range", "target", "duellist"}


@cache
def actions_of(game):
    own = LIBRARY.commands_of(LIBRARY.rulesets[game].state)
    return [
        kind
        for kind in [*own, *(LIBRARY.commands[path] for path in _SHARED)]
        if issubclass(kind, Action) and not any(f.option.read_file for f in fields_of(kind))
    ]


def _value(game, field, chance):
    if field.choices or field.kind is bool:
        return chance.choice(field.choices or (False, True))
    if field.kind is int:
        return max(field.option.low, -1) + chance.randrange(10)
    return chance.choice((TEXTS | OPENINGS[game].texts).get(field.name, ["ann"]))


def random_line(game, chance, kinds=None):
    kinds = kinds or actions_of(game)
    (kind,) = chance.choices(kinds, [0.3 if k.slash.startswith("arena") else 1 for k in kinds])
    options = {
        field.name: _value(game, field, chance)
        for field in fields_of(kind)
        if field.typed and (field.required or field.name in _USUAL or chance.random() < 0.3)
    }
    if kind.overridable and chance.random() < 0.3:
        options["override"] = True
    return f"/{kind.slash} " + " ".join(f"{name}:'{value}'" for name, value in options.items())
