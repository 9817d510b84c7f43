"""Random commands: any action with plausible options, legal or not, and the moves that are owed."""

import shlex
from functools import cache

from rules.common.board.maps import picture_of
from rules.core.commands import Action
from rules.core.events import Moved
from rules.core.options import fields_of, given
from rules.core.views import View
from rules.ldb.duties import OweOrder
from rules.referee.caller import load
from tests.support.openings import MAPS, OPENINGS, TEXTS
from tests.support.tabletop import LIBRARY, events_in

_SHARED = (
    *("next", "turn end", "damage", "repair", "marker add", "vehicle edit", "game rule"),
    *("map new", "map paint"),
)
_OWED_ON_A_MAP = 0.6  # of all lines, since hardly any random move is legal there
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


def _league_order(duty, chance):
    """A plausible order, since the legal ones run to tens of thousands and are slow to list."""
    speed = chance.choice(["hold", "hold", "max", "40"])
    move = chance.choice(["straight", "straight", "left 30", "right 45", "drift left", "left 90"])
    fire = chance.choice(["", "", "fire:oil", f"fire:machine-gun target:{chance.randint(1, 12)}"])
    return f"/ldb order duellist:#{duty.about} speed:{speed} move:'{move}' {fire}"


def owed_line(table, chance):
    """A move towards the first thing that a stored table owes, or None."""
    rules = LIBRARY.rulesets[table.snapshot.game]
    view = View(table.game or load(rules, table.snapshot), table.snapshot.secrets)
    duty = next(iter(rules.owed(view.game)), None)
    if isinstance(duty, OweOrder):
        return _league_order(duty, chance)
    moves = list(duty.moves(view)) if duty else []
    if not moves:
        return None
    move = chance.choice(moves)
    typed = [(field.name, str(value)) for field, value in given(move) if field.typed]
    return " ".join([f"/{move.slash}", *(f"{name}:{shlex.quote(text)}" for name, text in typed)])


def _is_on_a_map(table):
    rules = LIBRARY.rulesets[table.snapshot.game]
    return bool(picture_of(rules, table.game or load(rules, table.snapshot)))


def next_line(table, chance):
    """A random line, which on a map is more often a move that is owed."""
    game = table.snapshot.game
    is_owed = game in MAPS and chance.random() < _OWED_ON_A_MAP and _is_on_a_map(table)
    return (is_owed and owed_line(table, chance)) or random_line(game, chance)


def _moves_on_the_map(logged):
    """How many of these entries' lists of events show the bot moving a vehicle on its own map."""
    return sum(
        any(move.through or type(move) is not Moved for move in events_in(events, Moved))
        for events in logged
    )


def assert_the_map_was_played(game, logged, moves):
    if game in MAPS:
        played = _moves_on_the_map(logged)
        assert played >= moves, f"only {played} moves were made on the map"
