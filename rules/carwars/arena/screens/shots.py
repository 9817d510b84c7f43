"""The shots that a vehicle has, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.carwars.arena.mechanics.targets import Prospect, in_its_line, in_the_line_behind
from rules.carwars.arena.mechanics.walls import WallProspect
from rules.carwars.car import Car
from rules.carwars.mechanics import automatic_fire, triggers
from rules.carwars.state import Duel
from rules.common.lookup.odds import rough_percent
from rules.core.engine import Mechanics
from rules.text.lines import Line, capital, spoken
from rules.text.measures import inches

Rules = Mechanics[Any, Car]


def _unaimed(rules: Rules, game: Duel, car: Car, mounts: Sequence[str]) -> Iterator[str]:
    for mount in (name for name in mounts if name in car.guns):
        met = in_its_line(rules, game, car, mount)
        at = f"{met.target.name}, {rough_percent(met.chance)}" if met else "nobody"
        yield f"its {spoken(mount)} fires unaimed at {at}"
    if dropped := triggers.what_drops(car, mounts):
        yield f"it drops {dropped}"


def asides(rules: Rules, game: Duel, car: Car, shot: Prospect) -> list[str]:
    """Say what else the shot does: with the rest of its link, by missing, or by its smoke."""
    told = list(_unaimed(rules, game, car, shot.unaimed))
    if behind := in_the_line_behind(rules, game, car, shot):
        told.append(f"a miss flies on at {behind.target.name}, {rough_percent(behind.chance)}")
    if shot.gun.weapon.flame:
        told.append("it leaves smoke")
    return told


def drop_line(rules: Rules, game: Duel, car: Car, trigger: str) -> Line:
    """Name a planned drop, and any gun that is linked to it."""
    linked = (name for name in triggers.mounts_in(car, trigger) if name in car.guns)
    guns = [name for name in linked if triggers.can_fire(car, name, game.round)]
    told = [f"{spoken(trigger)}, once all have moved", *_unaimed(rules, game, car, guns)]
    return Line("; ".join(told), "Drops")


def shot_lines(rules: Rules, game: Duel, car: Car, shots: Sequence[Prospect]) -> Iterator[Line]:
    for number, shot in enumerate(shots, 1):
        guns, seen = triggers.in_words(game.as_it_fires(car), shot.guns), shot.seen.shot
        odds = f"{rough_percent(shot.chance)} to hit, {shot.damage:.1f} damage on average"
        where = f"{shot.target.name}'s {seen.face}, {inches(seen.range)}"
        words = "; ".join([odds, *asides(rules, game, car, shot)])
        yield Line(words, f"{number}. {capital(guns)} at {where}")


def wall_line(car: Car, shot: WallProspect) -> Line:
    where = f"{capital(spoken(shot.mount))} at the wall, {inches(shot.seen.shot.range)}"
    return Line(f"{rough_percent(shot.chance)} to breach its {shot.wall.dp} DP", where)


def automatic_lines(rules: Rules, game: Duel, car: Car) -> Iterator[Line]:
    """Say what the weapons on automatic would do in this phase, from where the vehicle is."""
    firer = game.as_it_fires(car)
    droppers = automatic_fire.droppers_due(game, firer, car.map_counter.travelled)
    if due := [*automatic_fire.guns_due(game, firer), *droppers]:
        yield Line("; ".join(_unaimed(rules, game, car, due)), "On automatic")
