"""The Batmobile's board, its mission and the miniatures in words."""

from collections.abc import Mapping

from rules.batmobile.data import COMPONENTS, SLOTS, Level, Slot
from rules.batmobile.state import Batmobile, Car
from rules.text.lines import Line, bar, capital, count, heading, note
from rules.text.names import listed

REMINDER = "No paid rerolls. Its size is its area's occupation limit."


def build_lines(build: Mapping[Slot, Level]) -> list[Line]:
    lines = []
    for slot in SLOTS:
        if slot not in build:
            lines.append(Line("not chosen", capital(slot)))
            continue
        name, effect = COMPONENTS[slot][build[slot]]
        text = effect if name.startswith(slot) else f"{name} · {effect}"
        lines.append(Line(text, f"{capital(slot)} {build[slot]}"))
    return lines


def miniature_lines(game: Batmobile) -> list[Line]:
    """Miniatures of one side that are in the same condition share a line."""
    lines = []
    for side, title in (("hero", "Heroes"), ("villain", "Villains")):
        names: dict[str, list[str]] = {}
        for each in sorted(game.miniatures, key=lambda each: not each.left):
            if each.side == side:
                names.setdefault(each.condition, []).append(each.name)
        lines += [heading(title)] if names else []
        lines += [
            Line(condition, listed(them, most=len(them))) for condition, them in names.items()
        ]
    if any(each.stand_ins for each in game.miniatures):
        lines.append(note("The samples' life and defence are stand-ins until they are corrected."))
    return lines


def whereabouts(car: Car) -> str:
    left = f" It left {car.area}." if car.area else ""
    return {
        "on-board": car.area or "on the board",
        "away": f"off the board until the heroes' next turn.{left}",
        "landing": f"must land now.{left}",
    }[car.place]


def _life_line(car: Car) -> Line:
    life, defence = car.life, "?" if car.defence is None else car.defence
    if life:
        gauge = bar(life.remaining / (life.boxes or 1), 8)
        return Line(f"{gauge} {life.remaining}/{life.boxes} · defence {defence}", "Life")
    if car.defence is None:
        return Line("to be copied from the armour card", "Life and defence")
    return Line(f"? · defence {defence}", "Life")


def board_lines(car: Car, *, whole: bool = True) -> list[Line]:
    lines = [_life_line(car)]
    if car.neutralised:
        lines.append(Line("Neutralised."))
    else:
        has_begun = car.activated or car.actions
        turn = f"{count(car.actions, 'action')} left" if has_begun else "not yet activated"
        lines += [Line(whereabouts(car), "Where"), Line(turn, "This turn")]
    if not whole:
        return lines
    level = Line(f"{sum(car.build.values())} of {car.max_level}", "Level")
    return [*lines, *build_lines(car.build), level, note(REMINDER)]


def mission_lines(game: Batmobile) -> list[Line]:
    withheld = [COMPONENTS[slot][n][0] for slot, levels in game.withheld.items() for n in levels]
    lines = [Line(listed(withheld), "Not offered"), Line(", ".join(game.areas), "Batmobile areas")]
    return [line for line in lines if line.text]
