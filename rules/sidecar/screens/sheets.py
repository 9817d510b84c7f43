"""A group in words: its men, and what it can and cannot do."""

from rules.sidecar.data import NEVER, SEATS, SHAKEN
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.movement import bog_check, where
from rules.sidecar.state import CycleGroup, Group, Man
from rules.text.lines import Line, capital, note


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


def motion_in_words(group: CycleGroup) -> str:
    unnamed = group.moving or (group.bogged and group.terrain == "open")
    return group.motion if unnamed else f"{group.motion} {where(group.terrain)}"


def _state_line(group: Group) -> Line:
    if not isinstance(group, CycleGroup):
        return Line(f"{group.side} · infantry")
    if not group.riding:
        return Line(f"{group.side} · crew on foot")
    owes = f" · owes {bog_check(group)}" if group.bog_due else ""
    return Line(f"{group.side} · cycle {motion_in_words(group)} · gun {group.gun}{owes}")


def men_lines(group: Group) -> list[Line]:
    return [_man_line(group, man) for man in group.roster]


def sheet_lines(group: Group, *, whole: bool) -> list[Line]:
    if not whole:
        return [_state_line(group), Line(capital(men_in_brief(group)))]
    lines = [_state_line(group), *men_lines(group)]
    if group.melee:
        lines.append(Line(f"Owes a close combat value for {group.title_at(group.melee.defender)}."))
    return lines + ability_lines(group)


def beside_the_sheet(group: Group) -> list[Line]:
    shaken = [Line(SHAKEN, group.title(man)) for man in group.men if group.shaken(man)]
    return shaken + ability_lines(group)


def ability_lines(group: Group) -> list[Line]:
    lines = []
    if isinstance(group, CycleGroup) and group.men:
        lines.append(Line(limits.abilities(group)))
        if group.riding:
            others = {
                "overrun": limits.cannot_overrun(group),
                "swap seats": limits.cannot_swap(group),
                "abandon": limits.cannot_abandon(group),
            }
            lines += [
                Line(" ".join(limits.can_or_not(to, why) for to, why in others.items())),
                note(NEVER),
            ]
    return lines
