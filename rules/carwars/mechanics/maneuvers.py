"""What each maneuver and each change of speed costs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import Literal, get_args

from rules.carwars.car import Car
from rules.carwars.data import charts
from rules.carwars.data.charts import D6, Result, Surface, d6
from rules.carwars.data.house_rules import CRASH_TABLES, HARD_SWERVE
from rules.carwars.events import Flung
from rules.carwars.mechanics.control import take
from rules.carwars.mechanics.crashes import DuelScene, hurt_tyres, suffer
from rules.carwars.state import Duel
from rules.core.formulas import Formula, Modifier, terms
from rules.text.lines import spoken
from rules.text.measures import mixed
from rules.text.names import listed
from rules.text.refusals import Question, Refusal

Kind = Literal[
    "bend", "tight-bend", "swerve", "hard-swerve", "drift", "steep-drift",
    "bootlegger", "t-stop", "pivot",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)
_ANGLED: tuple[Kind, ...] = ("bend", "swerve")
SKIDDABLE: tuple[Kind, ...] = ("bend", "tight-bend", "swerve", "hard-swerve")
SHARPEST = 90
ANGLES = range(15, SHARPEST + 1, 15)  # the sharpest for each difficulty


@dataclass(frozen=True)
class Steering:
    kind: Kind
    angle: int | None = None
    skid: bool = False
    brake: float = 0  # mph
    reverse: bool = False
    difficulty: int | None = None  # in place of the kind's own

    @property
    def lacks_angle(self) -> bool:
        return self.kind in _ANGLED and self.angle is None is self.difficulty

    def __str__(self) -> str:
        name = "T-stop" if self.kind == "t-stop" else spoken(self.kind)
        return f"{self.angle}° {name}" if self.angle else name


def steering_faults(car: Car, move: Steering) -> Iterator[str]:
    """The rules that it would break."""
    if move.skid and move.kind not in SKIDDABLE:
        yield f"Only a {listed(map(spoken, SKIDDABLE), 'or')} can be skidded."
    if move.kind == "bootlegger" and car.size in ("cycle", "oversized"):
        yield "Cycles and oversized vehicles cannot do a bootlegger."
    if move.angle and move.kind in ("drift", "steep-drift", "bootlegger"):
        yield f"A {spoken(move.kind)} has no angle. To turn by {move.angle}°, make a bend."
    if move.kind == "tight-bend" and (move.angle or SHARPEST) <= ANGLES[-2]:
        yield f"A tight bend is over {ANGLES[-2]}°. To turn by {move.angle}°, make a bend."
    low, high = charts.BOOTLEGGER_SPEEDS
    if move.kind == "bootlegger" and not low <= car.speed <= high:
        yield f"A bootlegger takes {low} to {high} mph, not {mixed(car.speed)}."
    if move.kind == "t-stop" and not car.speed:
        yield "It has stopped already."
    if move.kind == "pivot" and car.speed > charts.PIVOT_SPEED:
        yield f"A pivot takes {charts.PIVOT_SPEED} mph, not {mixed(car.speed)}."


def legal_steering(game: Duel, car: Car) -> Iterator[Steering]:
    """At the sharpest angle of each difficulty, and with no braking of its own."""
    for kind in KINDS:
        for angle in ANGLES if kind in _ANGLED else [None]:
            for skid in (False, True) if game.advanced else (False,):
                if not any(steering_faults(car, move := Steering(kind, angle, skid))):
                    yield move


def how_sharp(kind: Kind, option: str, spelt: Callable[[int], object]) -> Question:
    """`spelt` gives the option's value for an angle."""
    words = f"How sharp is the {kind}? Add its angle, from 1 to {SHARPEST}."
    return Question(words, option, {f"{angle}°": spelt(angle) for angle in ANGLES})


def check_steering(car: Car, move: Steering, forbid: Callable[[str], None]) -> None:
    for fault in steering_faults(car, move):
        forbid(fault)
    check_braking(car, move.brake)


def check_braking(car: Car, mph: float) -> None:
    if mph > (most := car.can_shed):
        speed, slowest = mixed(car.speed), mixed(car.speed - most)
        so_far = f", having shed {mixed(car.shed)} in this turn" if car.shed else ""
        raise Refusal(
            f"From {speed} mph it can shed {mixed(most)} at most, down to {slowest}{so_far}."
        )


def _base(scene: DuelScene, car: Car, move: Steering) -> int:
    if move.difficulty is not None:
        return move.difficulty
    if move.kind in _ANGLED:
        return ceil((move.angle or 0) / 15) + (1 if move.kind == "swerve" else 0)
    if move.kind == "t-stop":
        return ceil(car.speed / 10)
    if move.kind == "hard-swerve":
        if HARD_SWERVE.name not in scene.game.house_rules:
            scene.stand_in("the hard swerve's difficulty")
        return int(scene.game.rule(HARD_SWERVE))
    return charts.FIXED_DIFFICULTY[move.kind]


def _cost_of_braking(car: Car, mph: float) -> tuple[int, Formula]:
    """All of a turn's braking costs what it would at one go."""
    paid = charts.BRAKING[ceil(car.shed)]
    car.shed = min(car.shed + mph, charts.HARDEST_BRAKING)
    due = charts.BRAKING[ceil(car.shed)]
    return due[0] - paid[0], d6(due[1].count - paid[1].count, due[1].plus - paid[1].plus)


def brake(
    scene: DuelScene,
    car: Car,
    mph: float,
    surface: Surface,
    *causes: Modifier,
    skid: bool = False,
    more_follows: bool = False,
    on_the_crash: Modifier = (0, ""),
) -> bool:
    """Shed speed, take its difficulty together with any maneuver's, and say if control held."""
    difficulty, tyres = _cost_of_braking(car, 0 if skid and mph <= charts.SKID_BRAKING else mph)
    speed = max(car.speed - charts.SKID_BRAKING, 0) if skid else car.speed
    car.slow(mph)
    if not (causes or difficulty):
        return True
    braking = (difficulty, "hard braking" if car.shed <= mph else "braking again")
    kept = take(
        scene,
        car,
        [*causes, braking],
        surface,
        hazard=False,
        speed=speed,
        on_the_crash=on_the_crash,
    )
    if skid and kept:
        car.skid_die = scene.dice.one(charts.SKID_ROLL, D6)
        scene.step("", "It turns on the spot to its new heading")
    hurt_tyres(scene, car, tyres, "braking", more_follows=kept and more_follows)
    return kept


def steer(scene: DuelScene, car: Car, move: Steering, surface: Surface) -> bool:
    """A maneuver up to, but not including, an intentional skid's own result."""
    causes = [
        (_base(scene, car, move), str(move)),
        (1 if move.reverse else 0, "reverse"),
        (charts.SKID_DIFFICULTY if move.skid else 0, "skid"),
    ]
    tyres = {"bootlegger": 1, "t-stop": int(car.speed // 20)}.get(move.kind)
    mph = max(move.brake, charts.SKID_BRAKING if move.skid else 0)
    wears_more = move.skid or bool(tyres)
    worse = (ceil(car.speed / 20) if move.kind == "t-stop" else 0, "T-stop")
    kept = brake(
        scene,
        car,
        mph,
        surface,
        *causes,
        skid=move.skid,
        more_follows=wears_more,
        on_the_crash=worse,
    )
    if tyres is not None:
        car.wrestling = True
        hurt_tyres(scene, car, d6(0, tyres), "braking")
        if kept and not car.counter:  # a counter slides to its stop
            car.shed = min(car.shed + car.speed, charts.HARDEST_BRAKING)
            car.slow(car.speed)
    return kept


def skid_choices(game: Duel, car: Car) -> dict[Result, int]:
    """Each result that the driver's skill can reach, mildest first, with the least shift to it."""
    table, reach = charts.CRASH_CHART[game.rule(CRASH_TABLES)], max(car.skill_now, 0)
    shifts = sorted(range(-reach, reach + 1), key=abs, reverse=True)
    least = {table[car.skid_die + shift]: shift for shift in shifts}
    return dict(sorted(least.items(), key=lambda item: item[1]))


def finish_skid(scene: DuelScene, car: Car, shift: int) -> None:
    die, car.skid_die = car.skid_die, 0
    result = charts.CRASH_CHART[scene.game.rule(CRASH_TABLES)][die + shift]
    scene.step("Crash Table 1", f"d6 [{die}]{terms([(shift, 'skill')])}: {spoken(result)}")
    scene.happens(Flung(car.id, die + shift, result))
    suffer(scene, car, result, car.surface)


def finish_skid_mildly(scene: DuelScene, car: Car) -> None:
    finish_skid(scene, car, min(skid_choices(scene.game, car).values()))
