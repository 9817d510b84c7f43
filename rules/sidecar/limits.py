"""Why a group cannot do a thing. Each answer is empty when it can."""

from rules.sidecar.state import CycleGroup, Group
from rules.sidecar.values import Seat


def _first(*reasons: object) -> str:
    return next((str(reason) for reason in reasons if reason), "")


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


def _nobody(group: Group) -> str:
    return "" if group.men else "nobody is left"


def mined(group: CycleGroup) -> str:
    return "the minefield attacks it first" if group.riding and group.terrain == "minefield" else ""


def unchecked(group: CycleGroup) -> str:
    return f"it owes a bog check for the {group.terrain}" if group.bog_due else ""


def cannot_move(group: CycleGroup) -> str:
    stuck = group.bogged and "it is bogged"
    return _first(_on_foot(group), _unfit(group, "driver"), stuck, mined(group))


def cannot_fire(group: CycleGroup, hero: bool = False) -> str:
    shaky = group.gunner.wounded and group.moving and not hero
    return _first(
        _on_foot(group),
        _unfit(group, "driver"),
        _pinned(group, "gunner"),
        _no_gun(group),
        shaky and "the gunner is wounded and it is moving",
    )


def cannot_overrun(group: CycleGroup) -> str:
    return _first(cannot_move(group), unchecked(group), _unfit(group, "gunner"), _no_gun(group))


def cannot_swap(group: CycleGroup) -> str:
    return _first(_on_foot(group), _gone(group, "driver"), _gone(group, "gunner"), _moving(group))


def cannot_take_over(group: CycleGroup) -> str:
    driven = not group.driver.gone and "it still has a driver"
    return _first(_on_foot(group), driven, _gone(group, "gunner"))


def cannot_abandon(group: CycleGroup) -> str:
    return _first(_on_foot(group), _nobody(group), _moving(group), mined(group))


def cannot_stop(group: CycleGroup) -> str:
    return _first(_on_foot(group), _nobody(group))


def cannot_bog(group: CycleGroup) -> str:
    return _first(cannot_stop(group), group.bogged and "it is bogged already")


def cannot_unbog(group: CycleGroup) -> str:
    return _first(cannot_stop(group), not group.bogged and "it is not bogged")


def cannot_repair(group: CycleGroup) -> str:
    sound = group.gun != "malfunctioned" and f"the gun is {group.gun}"
    return _first(_on_foot(group), sound, _pinned(group, "gunner"), _moving(group))


def cannot_attack_on_foot(group: Group) -> str:
    all_pinned = all(man.pinned for man in group.men)
    return _first(
        group.riding and "it is on its cycle", _nobody(group), all_pinned and "every man is pinned"
    )
