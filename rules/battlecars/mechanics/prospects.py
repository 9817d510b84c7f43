"""Which shots a vehicle has, and what each can expect."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.battlecars.data.charts import (
    FLAME_RANGE,
    MISSILES,
    TARGETS_A_TURN,
    TO_HIT,
    WEAPONS,
    Facing,
    Missile,
)
from rules.battlecars.machine import Attack, Machine
from rules.battlecars.mechanics.sight import Sight, arcs_towards, sight
from rules.battlecars.state import Battlecars
from rules.chance.branches import chance_of, mean_of
from rules.core.formulas import Modifier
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
    return [(amount, reason) for reason, amount in TO_HIT.items() if applies[reason]]


@cache
def _chances(missile: Missile, distance: int, modifier: int) -> tuple[Fraction, Fraction]:
    to_hit, damage = WEAPONS[missile].to_hit, WEAPONS[missile].damage
    hits = chance_of(lambda dice: not to_hit or to_hit.roll(dice, "").total + modifier >= distance)
    return hits, hits * mean_of(lambda dice: damage.amount(dice, "", (-distance, "")).total)


def pods_in(machine: Machine, arcs: Collection[Facing], weapon: Missile) -> list[str]:
    return [name for name, pod in machine.pods.items() if pod.facing in arcs and weapon in pod.load]


def _prospects(
    firer: Machine, target: Machine, arcs: Collection[Facing], seen: Sight | Attack, place: str
) -> list[Prospect]:
    """The most harmful first."""
    modifiers = to_hit_modifiers(target, firer.has("gunnery-computer"), seen.smoke, seen.cover)
    bonus = sum(amount for amount, _ in modifiers)
    shots = [
        Prospect(target, weapon, seen.range, place, *_chances(weapon, seen.range, bonus))
        for weapon in MISSILES
        if pods_in(firer, arcs, weapon) and (weapon != "flame" or seen.range <= FLAME_RANGE)
    ]
    return sorted(shots, key=lambda shot: -shot.damage)


def shots_at(game: Battlecars, firer: Machine, target: Machine) -> list[Prospect]:
    """With each weapon that bears from where the two stand."""
    seen = sight(game, firer, target)
    if seen is None or seen.blocked or firer.locked:
        return []
    place = spoken(target.plate(seen.side, seen.section))
    return _prospects(firer, target, arcs_towards(firer, seen.heading), seen, place)


def targets_left(firer: Machine) -> int:
    return max(TARGETS_A_TURN[firer.has("gunnery-computer")] - len(firer.fired_at), 0)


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
