"""A record sheet in lines short enough for a phone."""

from rules.battlecars.machine import PARTS, Machine
from rules.battlecars.state import Battlecars
from rules.text.lines import Line, capital, spoken


def _condition(game: Battlecars, machine: Machine) -> str:
    if machine.owes_skid:
        return f"{machine.kind} · driver dead at speed {machine.speed}: owes a skid"
    if machine.out:
        return f"{machine.kind} · out of the fight: {machine.out}"
    top = game.top_speed(machine)
    flags = {
        f"side {machine.team}": machine.team,
        "slows at the round's end": machine.speed > top,
        "new speed sealed": machine.sealed,
        f"at {machine.at} facing {machine.heading}": machine.at,
        f"{machine.points_left} to move": machine.points_left,
        "must set its facing": machine.may_face,
        "stunned": machine.stunned,
        "cannot fire this round": machine.locked,
    }
    speed = f"speed {machine.speed} of {top}"
    return " · ".join([machine.kind, speed, *(flag for flag, holds in flags.items() if holds)])


def sheet_lines(game: Battlecars, machine: Machine, *, whole: bool) -> list[Line]:
    lines, tracks = [Line(capital(_condition(game, machine)))], machine.tracks
    if not whole:
        damage = [] if machine.out else machine.damage_in_brief(tracks)
        return [*lines, Line(", ".join(damage), "Damaged")] if damage else lines
    lines += machine.bars(PARTS[machine.kind])
    for name, pod in machine.pods.items():
        boxes = f"{tracks[name].remaining}/{tracks[name].boxes} boxes"
        state = f"{pod} · {boxes}" if machine.has(name) else "destroyed"
        way = "" if pod.facing == "turret" else f", {pod.facing}"
        lines.append(Line(state, capital(spoken(name)) + way))
    if machine.kit:
        kit = [item if machine.has(item) else f"{item} (destroyed)" for item in machine.kit]
        lines.append(Line(", ".join(kit), "Kit"))
    return lines
