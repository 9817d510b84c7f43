"""From a table, an action and dice to all that must be saved. No clock and no I/O."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct

from rules.core.commands import Action, Undoing
from rules.core.dice import Dice
from rules.core.entered import EnteredDice
from rules.core.errors import Refusal, ShortOfDice
from rules.core.game import Game
from rules.core.lines import mention
from rules.core.log import Change, Entry
from rules.core.names import listed
from rules.core.options import Field
from rules.core.parts import decode_beside, split
from rules.core.rulebook import ENTERED_DICE
from rules.core.scene import Scene
from rules.core.seeded import SeededDice
from rules.core.store import Commit
from rules.core.table import THE_CLOCK, WHOLE_TABLE, Person
from rules.core.vehicles import Vehicle, reference_in
from rules.core.view import Context


class Outcome(Struct, frozen=True):
    scene: Scene[Any, Any]
    commit: Commit


def act(context: Context, action: Action, dice: Dice) -> Scene[Any, Any]:
    """Apply the rule alone. Rolling and working out the odds both come through here."""
    scene: Scene[Any, Any] = Scene(context, type(action), dice)
    if context.request.override and scene.running:
        scene.need_gm("override a rule")
    if dice.entered and scene.running and scene.game.rule(ENTERED_DICE) == "gm":
        scene.need_gm(f"enter {action.rolls} in this game (house rule {ENTERED_DICE.name})")
    with _echoing_if_short(scene, action):
        scene.report.verdict = action.resolve(scene)
    return scene


@contextmanager
def _echoing_if_short(scene: Scene[Any, Any], action: Action) -> Iterator[None]:
    try:
        yield
    except ShortOfDice as short:
        faces = "".join(f"{die.value}," for die in scene.dice.drawn)
        short.retry = f"{echo(scene, action)} {action.rolls}:{faces}"
        raise


def play(context: Context, action: Action) -> Outcome:
    table, request = context.table, context.request
    n = table.last + 1
    dice = EnteredDice(request.dice) if request.dice else SeededDice(table.seed, n, request.nonce)
    scene = act(context, action, dice)
    if action.undoing is Undoing.BARRIER:
        changed = True
        scene.table.seating.began, scene.table.snapshot.parts = n, split(scene.game)
    else:
        changed = scene.running and _settle(scene, action, context, n)
    if request.press and request.press.about != THE_CLOCK:
        scene.table.seating.touched[request.press.about] = n
    entry = _entry(scene, action, context, n)
    scene.table.last, scene.table.last_hash = n, entry.hash
    undoing = action.undoing if changed or action.undoing is Undoing.REVERT else None
    return Outcome(scene, Commit(table, scene.table, entry, undoing, _saved(scene, context)))


def _saved(scene: Scene[Any, Any], context: Context) -> dict[tuple[str, str], str | None]:
    sheets = scene.ruleset and scene.ruleset.sheets
    return {
        (sheets.game, name): scene.templates.get(name)
        for name in scene.templates.keys() | context.templates.keys()
        if sheets and scene.templates.get(name) != context.templates.get(name)
    }


def echo(scene: Scene[Any, Any], action: Action) -> str:
    """The command as anyone could type it again, with its vehicle spelled out."""
    values = {
        field.name: value
        for field, value in _shown(scene, action)
        if field.typed and not field.option.read_file
    }
    if scene.actor and hasattr(action, "vehicle"):
        values.setdefault("vehicle", scene.actor.name)
    for name in ("vehicle", "target"):
        if scene.running and (vehicle := scene.game.by_id(reference_in(values.get(name)))):
            values[name] = vehicle.name
    for name, value in values.items():
        if isinstance(value, Person):
            values[name] = mention(scene.table.seat(value))
    if scene.request.override:
        values["override"] = True
    words = [f"/{action.slash}", *(f"{name}:{value}" for name, value in values.items())]
    return " ".join(words + ["(sealed)"] * bool(scene.aside))


def _shown(scene: Scene[Any, Any], action: Action) -> list[tuple[Field, Any]]:
    """The options that the log may hold. Even which sealed ones were given stays secret."""
    return [pair for pair in action.given() if not (scene.aside and pair[0].option.secret)]


def _settle(scene: Scene[Any, Any], action: Action, context: Context, n: int) -> bool:
    """Finish an action in a running game, and say whether it changed that game."""
    old, new, game = context.table.snapshot, scene.table.snapshot, scene.game
    if action.undoing is Undoing.STEP:
        with _echoing_if_short(scene, action):
            scene.rules.settle(scene)
        new.secrets = {key: new.secrets[key] for key in game.open_secrets()}
        if "revealed" in scene.facts or (scene.dice.drawn and not action.side_roll):
            new.last_roll = n
    parts = split(game)
    before = decode_beside(old.parts, game, parts)
    if before == game and old.owners == new.owners:
        return False
    try:  # a state that could not be loaded again would lose the game
        decode_beside(parts, before, old.parts)
    except msgspec.ValidationError as error:
        raise Refusal(f"That would take a value past its limit: {error}.") from None
    new.parts = parts
    if action.undoing is Undoing.STEP:
        scene.rules.remark(scene, before)
    scene.table.seating.touched[WHOLE_TABLE] = n
    if scene.rules.time(before) != scene.rules.time(game):
        scene.table.seating.touched[THE_CLOCK] = n
    _report_changes(scene, before, n)
    return True


def _report_changes(scene: Scene[Any, Any], before: Game[Any], n: int) -> None:
    earlier = {vehicle.id: vehicle for vehicle in before.vehicles}
    for vehicle in scene.game.vehicles:
        was = earlier.pop(vehicle.id, None)
        if was is vehicle or was == vehicle:
            continue
        scene.table.seating.touched[vehicle.id] = n
        scene.involve(vehicle)
        if was is not None:
            scene.involve(was)  # so that a new name is logged beside the old one
            scene.report.changes += _changes(was, vehicle, scene.unreported)
    for gone in earlier.values():
        scene.table.seating.touched[scene.involve(gone).id] = n


def _changes(was: Vehicle, now: Vehicle, unreported: set[str]) -> list[Change]:
    old, new = was.gauges(), now.gauges()
    return [
        Change(now.name, gauge, str(old.get(gauge, "none")), str(new.get(gauge, "none")))
        for gauge in old | new
        if old.get(gauge) != new.get(gauge) and gauge not in unreported
    ]


def _entry(scene: Scene[Any, Any], action: Action, context: Context, n: int) -> Entry:
    report, dice = scene.report, scene.dice
    report.command = echo(scene, action)
    report.vehicles = list(dict.fromkeys(vehicle.name for vehicle in scene.involved))
    if scene.stand_ins:
        ours = (whose + listed(values) for whose, values in scene.stand_ins.items())
        scene.note(f"Stand-in values: {'; '.join(ours)}.")
    if isinstance(dice, EnteredDice):
        used = ", ".join(str(die.value) for die in dice.drawn) or "none needed"
        unused = f" Unused: {', '.join(map(str, dice.unused))}." if dice.unused else ""
        scene.note(f"{action.rolls.capitalize()} entered: {used}.{unused}")
    if n == 1 and "next_commitment" not in scene.facts and action.undoing is not Undoing.BARRIER:
        scene.note(f"Dice commitment: {context.table.commitment}")
    entry = Entry(
        n=n,
        nonce=context.request.nonce,
        commitment=context.table.commitment,
        player=scene.player,
        action=action.slash,
        options={field.name: value for field, value in _shown(scene, action) if field.hashable},
        dice=dice.drawn,
        facts=scene.facts,
        time=context.request.time,
        text=report,
    )
    entry.chain_to(context.table.last_hash)
    return entry
