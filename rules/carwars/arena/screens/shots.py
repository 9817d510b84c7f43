"""The shots that a vehicle has, in words."""

from collections.abc import Iterator, Sequence

from rules.carwars.arena.mechanics.targets import Prospect, in_its_line, in_the_line_behind
from rules.carwars.arena.mechanics.walls import WallProspect
from rules.carwars.car import Car
from rules.carwars.mechanics import automatic_fire, triggers
from rules.carwars.state import Duel
from rules.common.lookup.odds import rough_percent
from rules.text.lines import Line, capital, spoken
from rules.text.measures import inches


def _unaimed(game: Duel, car: Car, mount: str) -> str:
    found = in_its_line(game, car, mount)
    at = f"{found[0].name}, {rough_percent(found[1])}" if found else "nobody"
    return f"its {spoken(mount)} fires unaimed at {at}"


def asides(game: Duel, car: Car, shot: Prospect) -> list[str]:
    """Say what else the shot may hit, with the rest of its link or by missing."""
    behind = in_the_line_behind(game, car, shot)
    stray = [f"a miss flies on at {behind.name}"] if behind else []
    return [*(_unaimed(game, car, mount) for mount in shot.unaimed), *stray]


def shot_lines(game: Duel, car: Car, shots: Sequence[Prospect]) -> Iterator[Line]:
    for number, shot in enumerate(shots, 1):
        guns, seen = triggers.in_words(game.as_it_fires(car), shot.guns), shot.seen.shot
        odds = f"{rough_percent(shot.chance)} to hit, {shot.damage:.1f} damage on average"
        where = f"{shot.target.name}'s {seen.face}, {inches(seen.range)}"
        words = "; ".join([odds, *asides(game, car, shot)])
        yield Line(words, f"{number}. {capital(guns)} at {where}")


def wall_line(car: Car, shot: WallProspect) -> Line:
    where = f"{capital(spoken(shot.mount))} at the wall, {inches(shot.seen.shot.range)}"
    return Line(f"{rough_percent(shot.chance)} to breach its {shot.wall.dp} DP", where)


def automatic_lines(game: Duel, car: Car) -> Iterator[Line]:
    """Say what the weapons on automatic would do in this phase, from where the vehicle is."""
    told = [_unaimed(game, car, mount) for mount in automatic_fire.guns_due(game, car)]
    if droppers := automatic_fire.droppers_due(game, car, car.map_counter.travelled):
        told.append(f"it drops {triggers.what_drops(car, droppers)}")
    if told:
        yield Line("; ".join(told), "On automatic")
