"""Who fires and at whom, where /fire leaves them out."""

from typing import Annotated

from rules.battlecars.commands.options import BikeCaller, only_target, target_option
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.prospects import legal_shots
from rules.battlecars.state import Battlecars
from rules.common.options import acting, only_own, target_names
from rules.core.options import Typed
from rules.core.vehicles import Ref
from rules.referee.caller import Caller


def open_targets(game: Battlecars, firer: Machine) -> list[Machine]:
    """Those that it has not yet fired at in this turn, and on a board can see."""
    if firer.at:
        return list({shot.target.id: shot.target for shot in legal_shots(game, firer)}.values())
    return [each for each in game.fighting if each.id not in (firer.id, *firer.fired_at)]


def _names(caller: BikeCaller, typed: Typed) -> list[str]:
    game, own = caller.game, caller.own_vehicles()
    firer = caller.find(typed.get("vehicle")) if typed.get("vehicle") or len(own) == 1 else None
    if firer is None or typed.get("return_fire") in (True, "True"):
        return target_names(caller, typed)
    if firer.at and typed.get("weapon"):
        return [s.target.name for s in legal_shots(game, firer) if s.weapon == typed["weapon"]]
    return [target.name for target in open_targets(game, firer)]


def _only_target(caller: BikeCaller, typed: Typed) -> Ref | None:
    if not typed["vehicle"] or "target_kind" in typed:
        return None
    game, firer = caller.game, caller.find(typed["vehicle"])
    if typed.get("return_fire"):
        attackers = [attack.attacker for attack in firer.may_answer]
        return only_target([each for each in game.fighting if each.id in attackers])
    rivals = game.rivals_of(firer)
    if firer.at:
        shots = [shot for shot in legal_shots(game, firer) if shot.weapon == typed["weapon"]]
        return only_target([shot.target for shot in shots if shot.target in rivals])
    return only_target([each for each in rivals if each.id not in firer.fired_at] or rivals)


def _firer(caller: Caller[Battlecars, Machine], typed: Typed) -> Ref | None:
    own = caller.own_vehicles()
    if len(own) == 1 or typed.get("return_fire") or ("target" in typed and own):
        return only_own(caller, typed)
    if caller.game.vehicles:
        caller.notes.append("No firer's sheet was used, so no round was spent.")
    return None


Firer = Annotated[Ref | None, acting(_firer)]
FiredAt = Annotated[Ref | None, target_option(_only_target, _names)]
