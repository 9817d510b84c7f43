"""What a group can do. Each `cannot_` function gives the reason why not, or an empty string."""

from rules.core.vehicles import Ref
from rules.sidecar.data import Seat
from rules.sidecar.state import CycleGroup, CycleScene, Group
from rules.text.refusals import Refusal


def need(group: Group, to: str, why_not: str) -> None:
    if why_not:
        raise Refusal(f"{group.name} cannot {to}: {why_not}.")


def cycle_group(scene: CycleScene, id: Ref | None) -> CycleGroup:
    """Find the group that acts, and refuse infantry."""
    group = scene.vehicle(id)
    if not isinstance(group, CycleGroup):
        raise Refusal(
            f"{group.name} is infantry, and that is for a cycle. It moves on your own table, "
            "and fires with /sidecar attacked."
        )
    return group


def _on_foot(group: CycleGroup) -> str:
    return "" if group.riding else f"the cycle is {group.cycle}, and the men are infantry"


def _gone(group: CycleGroup, seat: Seat) -> str:
    return f"there is no {seat}" if group.man(seat).gone else ""


def _pinned(group: CycleGroup, seat: Seat) -> str:
    return _gone(group, seat) or (f"the {seat} is pinned" if group.man(seat).pinned else "")


def _unfit(group: CycleGroup, seat: Seat) -> str:
    return _pinned(group, seat) or (f"the {seat} is wounded" if group.man(seat).wounded else "")


def _no_gun(group: CycleGroup) -> str:
    return "" if group.gun == "working" else f"the gun is {group.gun}"


def _moving(group: CycleGroup) -> str:
    return "it is moving" if group.moving else ""


def nobody(group: Group) -> str:
    return "" if group.men else "nobody is left"


def mined(group: CycleGroup) -> str:
    return "the minefield attacks it first" if group.riding and group.terrain == "minefield" else ""


def unchecked(group: CycleGroup) -> str:
    return f"it owes a bog check for the {group.terrain}" if group.bog_due else ""


def cannot_move(group: CycleGroup) -> str:
    stuck = "it is bogged" if group.bogged else ""
    return _on_foot(group) or _unfit(group, "driver") or stuck or mined(group)


def cannot_fire(group: CycleGroup, hero: bool = False) -> str:
    shaky = group.gunner.wounded and group.moving and not hero
    return (
        _on_foot(group)
        or _unfit(group, "driver")
        or _pinned(group, "gunner")
        or _no_gun(group)
        or ("the gunner is wounded and it is moving" if shaky else "")
    )


def cannot_overrun(group: CycleGroup) -> str:
    return cannot_move(group) or unchecked(group) or _unfit(group, "gunner") or _no_gun(group)


def cannot_swap(group: CycleGroup) -> str:
    return _on_foot(group) or _gone(group, "driver") or _gone(group, "gunner") or _moving(group)


def cannot_take_over(group: CycleGroup) -> str:
    driven = "" if group.driver.gone else "it still has a driver"
    return _on_foot(group) or driven or _gone(group, "gunner")


def cannot_abandon(group: CycleGroup) -> str:
    return _on_foot(group) or nobody(group) or _moving(group) or mined(group)


def cannot_stop(group: CycleGroup) -> str:
    return _on_foot(group) or nobody(group)


def cannot_bog(group: CycleGroup) -> str:
    return cannot_stop(group) or ("it is bogged already" if group.bogged else "")


def cannot_unbog(group: CycleGroup) -> str:
    return cannot_stop(group) or ("" if group.bogged else "it is not bogged")


def cannot_repair(group: CycleGroup) -> str:
    sound = "" if group.gun == "malfunctioned" else f"the gun is {group.gun}"
    return _on_foot(group) or sound or _pinned(group, "gunner") or _moving(group)


def cannot_attack_on_foot(group: Group) -> str:
    if group.riding:
        return "it is on its cycle"
    return nobody(group) or ("every man is pinned" if group.men == group.pinned_men else "")


def can_or_not(to: str, why_not: str) -> str:
    return f"Cannot {to}: {why_not}." if why_not else f"Can {to}."


def abilities(group: CycleGroup) -> str:
    if not group.riding:
        return f"The cycle is {group.cycle}: the men are infantry, with their own weapons."
    no_move, no_fire = cannot_move(group), cannot_fire(group)
    if no_move and no_move == no_fire:
        return can_or_not("move or fire", no_move)
    return f"{can_or_not('move', no_move)} {can_or_not('fire', no_fire)}"


def report_abilities(scene: CycleScene, group: Group, as_facts: bool = True) -> None:
    """Say what a cycle can do, if that has changed."""
    if not isinstance(group, CycleGroup):
        return
    if as_facts:
        scene.record(can_move=not cannot_move(group), can_fire=not cannot_fire(group))
    was = scene.before.by_id(group.id)
    if group.men and isinstance(was, CycleGroup) and abilities(was) != abilities(group):
        scene.step("" if group is scene.actor else group.name, abilities(group))
