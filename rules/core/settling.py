"""After any action: its consequences, what it changed, and which buttons that dates."""

from typing import Any

import msgspec

from rules.core.commands import Action, Undoing
from rules.core.echo import echoing_if_short
from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.log import Change
from rules.core.parts import decode_beside, split
from rules.core.scene import Scene
from rules.core.table import THE_CLOCK, WHOLE_TABLE
from rules.core.vehicles import Vehicle
from rules.core.view import Context


def settle_game(scene: Scene[Any, Any], action: Action, context: Context, n: int) -> bool:
    """Finish an action in a running game, and say whether it changed that game."""
    old, new, game = context.table.snapshot, scene.table.snapshot, scene.game
    if action.undoing is Undoing.STEP:
        with echoing_if_short(scene, action):
            scene.rules.settle(scene)
        new.secrets = {key: new.secrets[key] for key in game.open_secrets()}
        if "revealed" in scene.facts or (scene.dice.drawn and not action.side_roll):
            scene.bar_undo()
    parts = split(game)
    before = decode_beside(old.parts, game, parts)
    same = before == game
    if same and old.owners == new.owners:
        return False
    try:  # a state that could not be loaded again would lose the game
        decode_beside(parts, before, old.parts)
    except msgspec.ValidationError as error:
        raise Refusal(f"That would take a value past its limit: {error}.") from None
    new.parts = parts
    if action.undoing is Undoing.STEP:
        scene.rules.remark(scene, before)
    if not same:  # a new owner dates no button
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
