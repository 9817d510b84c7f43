"""Which shots a vehicle has, and what each can expect."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.battlecars.data import charts
from rules.battlecars.data.charts import Facing, Missile
from rules.battlecars.machine import Attack, Machine
from rules.battlecars.mechanics.sight import Sight, arcs_towards, sight
from rules.battlecars.state import Battlecars
from rules.chance.branches import chance_of, mean_of
from rules.core.dice import Dice
from rules.core.formulas import Modifier, Throw
from rules.text.lines import spoken


class Prospect(NamedTuple):
    """A shot that could be taken."""

    target: Machine
    weapon: Missile
    range: int
    place: str  # on the target
    hits: Fraction
    damage: Fraction  # on average, with its misses


def to_hit_modifiers(target: Machine, computer: bool, smoke: bool, cover: bool) -> list[Modifier]:
    applies = {
        "computer": computer,
        "smoke": smoke,
        "pedestrian": target.kind == "pedestrian",
        "cover": cover and target.kind != "car",
    }
    return [(amount, reason) for reason, amount in charts.TO_HIT.items() if applies[reason]]


def reaches(missile: Missile, distance: int) -> bool:
    return missile != "flame" or distance <= charts.FLAME_RANGE


def roll_to_hit(
    dice: Dice, missile: Missile, distance: int, *modifiers: Modifier
) -> tuple[Throw | None, bool]:
    """The throw, if this weapon needs one, and whether it hits."""
    formula = charts.WEAPONS[missile].to_hit
    if formula is None:
        return None, True
    throw = formula.roll(dice, "the hit", *modifiers)
    return throw, throw.total >= distance


def roll_damage(dice: Dice, missile: Missile, distance: int) -> Throw:
    return charts.WEAPONS[missile].damage.amount(dice, "damage", (-distance, "range"))


@cache
def _chances(missile: Missile, distance: int, modifier: int) -> tuple[Fraction, Fraction]:
    hits = chance_of(lambda dice: roll_to_hit(dice, missile, distance, (modifier, ""))[1])
    return hits, hits * mean_of(lambda dice: roll_damage(dice, missile, distance).total)


def _prospects(
    firer: Machine, target: Machine, arcs: Collection[Facing], seen: Sight | Attack, place: str
) -> list[Prospect]:
    """A shot for each weapon that bears and reaches, the most harmful first."""
    modifiers = to_hit_modifiers(target, firer.has("gunnery-computer"), seen.smoke, seen.cover)
    bonus = sum(amount for amount, _ in modifiers)
    bearing = {ammo for pod in firer.pods.values() if pod.facing in arcs for ammo in pod.load}
    shots = [
        Prospect(target, weapon, seen.range, place, *_chances(weapon, seen.range, bonus))
        for weapon in charts.MISSILES
        if weapon in bearing and reaches(weapon, seen.range)
    ]
    return sorted(shots, key=lambda shot: -shot.damage)


def shots_at(game: Battlecars, firer: Machine, target: Machine) -> list[Prospect]:
    """The shots that it has at this target from where the two stand."""
    seen = sight(game, firer, target)
    if seen is None or seen.blocked or firer.locked:
        return []
    place = spoken(target.plate(seen.side, seen.section))
    return _prospects(firer, target, arcs_towards(firer, seen.heading), seen, place)


def targets_left(firer: Machine) -> int:
    return max(charts.TARGETS_A_TURN[firer.has("gunnery-computer")] - len(firer.fired_at), 0)


def legal_shots(game: Battlecars, firer: Machine) -> Iterator[Prospect]:
    """What it could fire at on the board in this turn."""
    for target in game.fighting if targets_left(firer) else ():
        if target.id not in firer.fired_at:
            yield from shots_at(game, firer, target)


def hopeful_shots(game: Battlecars, firer: Machine) -> list[Prospect]:
    """The legal shots that can do a rival damage, the most harmful first."""
    shots = [s for s in legal_shots(game, firer) if s.damage and s.target.camp != firer.camp]
    return sorted(shots, key=lambda shot: -shot.damage)


def hopeful_answers(game: Battlecars, machine: Machine, attack: Attack) -> list[Prospect]:
    attacker = game.by_id(attack.attacker)
    if machine.out or attacker is None or attacker.out or attacker.camp == machine.camp:
        return []
    answers = _prospects(machine, attacker, attack.arcs, attack, attack.their_side)
    return [shot for shot in answers if shot.damage]


def open_targets(game: Battlecars, firer: Machine) -> list[Machine]:
    """The vehicles that it has not yet fired at in this turn, and on a board can see."""
    if firer.at:
        return list({shot.target.id: shot.target for shot in legal_shots(game, firer)}.values())
    return [each for each in game.fighting if each.id not in (firer.id, *firer.fired_at)]


def open_attacks(game: Battlecars, machine: Machine) -> list[Attack]:
    return [attack for attack in machine.may_answer if hopeful_answers(game, machine, attack)]
