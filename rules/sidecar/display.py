"""A group in words: its men, and what it can and cannot do."""

from rules.sidecar import limits
from rules.sidecar.action import CycleScene
from rules.sidecar.men import Man
from rules.sidecar.state import CycleGroup, Group
from rules.sidecar.values import BOG_COLUMN, SEATS, Terrain
from rules.text.lines import Line, capital, note

NEVER = (
    "It cannot conceal, entrench, transfer men or infiltrate, and gives its neighbours no cover. "
    "It moves as an AFV, and is infiltrated as infantry."
)
SHAKEN = "Morale and Panic are 1 lower while the gun is out"
_PLACES = {"open": "in the open", "hill": "on a hill", "wall": "at a wall"} | {
    terrain: f"in a {terrain}" for terrain in ("gully", "stream", "minefield", "pillbox")
}


def where(terrain: Terrain) -> str:
    return _PLACES.get(terrain, f"in {terrain}")


def bog_check(group: CycleGroup) -> str:
    return f"a bog check, in column {BOG_COLUMN.get(group.terrain, 4)}"


def _can(to: str, why_not: str) -> str:
    return f"Cannot {to}: {why_not}." if why_not else f"Can {to}."


def _abilities(group: CycleGroup) -> str:
    if not group.riding:
        return f"The cycle is {group.cycle}: the men are infantry, with their own weapons."
    no_move, no_fire = limits.cannot_move(group), limits.cannot_fire(group)
    if no_move == no_fire != "":
        return _can("move or fire", no_move)
    return f"{_can('move', no_move)} {_can('fire', no_fire)}"


def report_abilities(scene: CycleScene, group: Group, as_facts: bool = True) -> None:
    """In words only where they have changed."""
    if not isinstance(group, CycleGroup):
        return
    if as_facts:
        scene.record(can_move=not limits.cannot_move(group), can_fire=not limits.cannot_fire(group))
    was = scene.before.by_id(group.id)
    if group.men and isinstance(was, CycleGroup) and _abilities(was) != _abilities(group):
        scene.step("" if group is scene.actor else group.name, _abilities(group))


def men_in_brief(group: Group) -> str:
    if not group.men:
        return "nobody is left"
    if isinstance(group, CycleGroup):
        return ", ".join(f"{seat} {group.man(seat).condition}" for seat in SEATS)
    lost = len(group.roster) - len(group.men)
    morales = f"Morale {', '.join(man.in_brief for man in group.men)}"
    return f"{morales} · {lost} lost" if lost else morales


def _man_line(group: Group, man: Man) -> Line:
    parts = [] if man.condition == "ready" else [man.condition]
    if not man.gone:
        parts.append(f"Morale {man.morale}, Panic {man.panic}, KIA {man.kia}/{man.pinned_kia}")
        parts += [man.weapon] if isinstance(group, CycleGroup) else []
        parts += [SHAKEN] if group.shaken(man) else []
    return Line(" · ".join(parts), group.title(man))


def _state_line(group: Group) -> Line:
    if not isinstance(group, CycleGroup):
        return Line(f"{group.side} · infantry")
    if not group.riding:
        return Line(f"{group.side} · crew on foot")
    unnamed = group.moving or (group.bogged and group.terrain == "open")
    motion = group.motion if unnamed else f"{group.motion} {where(group.terrain)}"
    owes = f" · owes {bog_check(group)}" if group.bog_due else ""
    return Line(f"{group.side} · cycle {motion} · gun {group.gun}{owes}")


def men_lines(group: Group) -> list[Line]:
    return [_man_line(group, man) for man in group.roster]


def sheet_lines(group: Group, *, whole: bool) -> list[Line]:
    if not whole:
        return [_state_line(group), Line(capital(men_in_brief(group)))]
    lines = [_state_line(group), *men_lines(group)]
    if group.melee:
        defender = group.title(group.at_position(group.melee.defender))
        lines.append(Line(f"Owes a close combat value for {defender}."))
    if isinstance(group, CycleGroup) and group.men:
        lines.append(Line(_abilities(group)))
        if group.riding:
            others = {
                "overrun": limits.cannot_overrun(group),
                "swap seats": limits.cannot_swap(group),
                "abandon": limits.cannot_abandon(group),
            }
            lines += [Line(" ".join(_can(to, why) for to, why in others.items())), note(NEVER)]
    return lines
