"""Losing control: the two crash tables, skids, and what they do to the tyres."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, cast, get_args

from rules.carwars.car import Car
from rules.carwars.counter import OwedSkid
from rules.carwars.data import charts
from rules.carwars.data.charts import D6, ControlledSkid, Result, SkidName, Surface, Tumble, d6
from rules.carwars.data.house_rules import CRASH_TABLES
from rules.carwars.data.markers import box_of, kind_of
from rules.carwars.events import Crashed, Fishtailed, Worn
from rules.carwars.mechanics.skids import Slide, by_phase, skid_length
from rules.carwars.state import DuelScene
from rules.core.events import Damaged, Skidded
from rules.core.formulas import Formula, Modifier, Throw, shown
from rules.text.lines import capital, signed, spoken
from rules.text.measures import inches, plain

_A_LEG = 1  # inch, which is as far as one maneuver takes a vehicle


class Risk(NamedTuple):
    """What a control roll is made for, and any crash after it."""

    difficulty: int
    hazard: bool
    surface: Surface
    speed: float  # at which the tables are read: before a collision or braking changed it
    on_the_crash: Modifier = (0, "")
    swings: str = ""  # the side of a fishtail, where that is not at random


_BY_GRAVITY: tuple[Result, ...] = (
    *get_args(SkidName),
    *("spinout", "roll", "burning-roll", "vault"),
)


def hurt_tyres(
    scene: DuelScene,
    car: Car,
    damage: Formula,
    cause: str,
    by: int | None = None,
    tyres: Sequence[str] = (),
    more_follows: bool = False,
) -> None:
    """Roll the damage apart for each tyre. `more_follows` keeps the odds exact for later wear."""
    tyres = tyres or car.tyres
    if not (damage.count or damage.plus):
        return

    def roll(tyre: str) -> Sequence[int]:
        """Control turns only on whether it bursts, and only a crashed vehicle rolls several."""
        bursts_from = car.tracks[tyre].remaining - damage.plus if damage.count == 1 else 0
        score = int if more_follows else lambda face: face >= bursts_from
        label, is_gone = f"the {spoken(tyre)}", not car.has(tyre)
        if damage.count != 1:
            return scene.dice.scored(label, D6, damage.count, score)
        return [
            scene.dice.risk(label, D6, lambda face: is_gone or face < bursts_from, car.id, score)
        ]

    rolls = list(map(roll, tyres))
    amounts = [max(sum(faces) + damage.plus, 0) for faces in rolls]
    for tyre, amount in zip(tyres, amounts, strict=True):
        scene.damage(car, tyre, amount, cause, by)
    if damage.count:
        faces = tuple(face for each in rolls for face in each)
        scene.happens(Worn(car.id, cause, sum(amounts), faces))
    rolled = f"{damage} each: {' '.join(map(shown, rolls))} = {', '.join(map(str, amounts))}"
    scene.step(f"{car.name}'s tyres", rolled if damage.count else f"{damage} damage to each")
    if car.stored and set(tyres) & set(car.stand_ins):
        scene.stand_in("tyres", car)


def owe_a_skid(car: Car, mph: float) -> None:
    """Note the line that a counter will skid along, and its speed if the skid takes all of it."""
    car.pending.throw()
    car.pending.skid, car.pending.skids_at = None, mph


def skid(
    scene: DuelScene, car: Car, slide: Slide, tyres: int = 0, by: int | None = None
) -> Skidded:
    phases = by_phase(slide.total)
    scene.step("Skid", f"{slide.working}, along its earlier line of travel")
    if len(phases) > 1:
        scene.step("By phase", ", ".join(map(inches, phases)))
    hurt_tyres(scene, car, d6(0, tyres + slide.wear), "skid", by)
    # An earlier skid has had this phase's inch, and a counter makes its skid when it moves.
    now = 0 if car.skid_owed or car.slid or car.counter else phases[0]
    car.skid_owed = min(max(car.skid_owed, float(slide.total - now)), 1000)
    scene.happens(skidded := Skidded(car.id, plain(slide.total), slide.mph, wear=slide.wear))
    return skidded


def named_skid(
    scene: DuelScene, car: Car, name: SkidName | ControlledSkid, surface: Surface, mph: float
) -> Fraction:
    """Start a skid, and give its length so far. A counter's is measured where it is to begin."""
    owe_a_skid(car, mph)
    if name in charts.CONTROLLED_SKIDS:
        row, car.last_skid = charts.CONTROLLED_SKIDS[name], None
        slide = Slide(row.length, 0, inches(row.length), car.speed)
    else:
        older, car.last_skid = scene.game.rule(CRASH_TABLES) == "older", cast(SkidName, name)
        row = (charts.OLDER_SKIDS if older else charts.SKIDS)[car.last_skid]
        slide = skid_length(scene.game, row.length, car.speed, surface, car.chains)
    if car.counter and car.last_skid:
        car.counter.skid, car.skid_owed = OwedSkid(float(row.length), car.speed), float(row.length)
        hurt_tyres(scene, car, d6(0, row.tyres), "skid", car.upset_by)
    else:
        skid(scene, car, slide, row.tyres, car.upset_by if car.last_skid else None)
    car.slow(row.speed_loss)
    if row.speed_loss and car.stored:
        scene.so(f"it loses {row.speed_loss} mph")
    car.next_skid = row.then or car.next_skid
    if row.then and car.speed:
        scene.so(f"a {spoken(row.then)} comes in the move after")
    spoil_aim(scene, car, row.aim)
    return slide.total


def spoil_aim(scene: DuelScene, car: Car, penalty: int | None) -> None:
    """Only the worst penalty of a turn counts. None allows no aimed fire at all."""
    if car.aim is not None and (penalty is None or penalty < car.aim):
        car.aim = penalty
        scene.so(f"{'no' if penalty is None else f'{signed(penalty)} to'} aimed fire this turn")


def _in_worse(car: Car, result: Result) -> Result | None:
    """The crash that the vehicle is still in, if that is as bad as this result."""
    going_on = car.tumble or (car.last_skid if car.skid_owed or car.next_skid else None)
    is_as_bad = going_on and _BY_GRAVITY.index(result) <= _BY_GRAVITY.index(going_on)
    return going_on if is_as_bad else None


def last_attacker(scene: DuelScene, car: Car) -> int | None:
    """The vehicle that has just damaged this one, and so is to blame for what follows."""
    attackers = [event.by for event in scene.befell(car, Damaged) if event.by]
    return attackers[-1] if attackers else None


def _oil_dropper(scene: DuelScene, car: Car) -> int | None:
    """The vehicle that dropped the oil which this one is on, or is just driving across."""
    slicks = [each for each in scene.game.markers if each.lies and kind_of(each).endswith("oil")]
    near = [each for each in slicks if car.counter and car.box.is_nearer(_A_LEG, box_of(each))]
    return next((each.by for each in reversed(near) if each.by != car.id), None)


def suffer(scene: DuelScene, car: Car, result: Result, surface: Surface, mph: float) -> None:
    """Apply a result of Crash Table 1, unless it is still in one as bad.

    `mph` carries it into a skid. That is 0 only where a collision has stopped it dead.
    """
    if going_on := _in_worse(car, result):
        scene.step("", f"Only the worse applies, so its {spoken(going_on)} goes on")
        return
    slipped_on = _oil_dropper(scene, car) if surface == "oil" else None
    car.upset_by = last_attacker(scene, car) or slipped_on
    if car.next_skid in charts.CONTROLLED_SKIDS:
        car.next_skid = None
    if result in charts.SKIDS:
        named_skid(scene, car, result, surface, mph)
        if not mph:
            car.stop()
        return
    if not car.speed:
        scene.step("", f"It has stopped dead, so the {spoken(result)} takes it no further")
        spoil_aim(scene, car, None)
        return
    car.skid_owed, car.next_skid, car.skid_die, car.pending.skid = 0, None, 0, None
    car.pending.throw()
    car.tumble = "roll" if result == "burning-roll" else cast(Tumble, result)
    slowing = f"{charts.TUMBLE_SLOWING} mph slower each turn"
    if result == "spinout":
        hurt_tyres(scene, car, d6(), "spinout", car.upset_by)
        scene.so(f'it spins 90° and 1" a phase, {slowing}, until a control roll at −6')
    elif result == "vault":
        hurt_tyres(scene, car, charts.VAULT_TYRES, "vault", car.upset_by, car.tyres[::2])
        car.flight = scene.dice.one("the flight", D6)
        scene.so(f"it flies d6 [{car.flight}] inches, lands as in a collision, and rolls")
    else:
        scene.so(f'it goes 1" and rolls onto its next face each phase, {slowing}')
    if result == "burning-roll" and not car.is_fireproof:
        (face,) = scene.dice.scored("the fire", D6, 1, lambda face: face >= charts.BURNS_FROM)
        if face >= charts.BURNS_FROM and not car.burning:
            car.burning, car.lit_by = True, car.upset_by
        scene.so(f"d6 [{face}]: {'it burns' if face >= charts.BURNS_FROM else 'no fire'}")
    spoil_aim(scene, car, None)


def _crash_roll(scene: DuelScene, car: Car, risk: Risk) -> Throw:
    always = (
        (charts.control_row(risk.speed).crash_modifier, "speed"),
        (charts.OFF_ROAD_CRASH if risk.surface == "off-road" else 0, "off-road"),
        risk.on_the_crash,
    )
    if scene.game.rule(CRASH_TABLES) == "older":
        return d6().roll(scene.dice, "the crash", *always)
    by_difficulty = (risk.difficulty - charts.USUAL_DIFFICULTY, f"for D{risk.difficulty}")
    skill = (-car.skill_now, "skill" if car.skill_now == car.skill else "skill, wounded")
    return d6(2).roll(scene.dice, "the crash", *always, by_difficulty, skill)


def _crash_table_1(scene: DuelScene, car: Car, risk: Risk) -> None:
    throw = _crash_roll(scene, car, risk)
    result = charts.CRASH_CHART[scene.game.rule(CRASH_TABLES)][throw.total]
    scene.step("Crash Table 1", f"{throw}: {spoken(result)}")
    scene.happens(
        Crashed(car.id, throw.total, _in_worse(car, result) or result, tuple(throw.faces))
    )
    suffer(scene, car, result, risk.surface, car.speed or (0 if risk.hazard else risk.speed))


def _side_of_a_fishtail(scene: DuelScene, risk: Risk) -> tuple[str, str]:
    if risk.swings:
        return risk.swings, "away from the contact,"
    (face,) = scene.dice.scored("the fishtail's side", D6, 1, lambda face: face <= 3)
    return "left" if face <= 3 else "right", f"d6 [{face}]"


def crash(scene: DuelScene, car: Car, risk: Risk) -> None:
    if car.stance:
        scene.step("", f"{capital(car.name)} drops back on all its wheels")
    car.stance = car.obstacle = ""
    if not risk.hazard:
        _crash_table_1(scene, car, risk)
        return
    throw = _crash_roll(scene, car, risk)
    fishtail = charts.FISHTAIL_CHART[scene.game.rule(CRASH_TABLES)][throw.total]
    scene.step("Crash Table 2", f"{throw}: {spoken(fishtail.name)}")
    side, why = _side_of_a_fishtail(scene, risk)
    scene.so(f"{why} its rear swings {fishtail.degrees}° {side}")
    spoil_aim(scene, car, fishtail.aim)
    owed = abs(car.pending.swing)
    if car.tumble or owed >= fishtail.degrees:
        scene.step("", f"Only the worse applies, so its {car.tumble or f'{owed}° fishtail'} stands")
    elif car.speed:
        car.pending.fishtail(fishtail.degrees, side)
    scene.happens(
        Fishtailed(car.id, throw.total, fishtail.name, fishtail.degrees, side, tuple(throw.faces))
    )
    if fishtail.then_crashes:
        _crash_table_1(scene, car, risk)
