"""A shot in one's own turn or in answer to another, and all that it sets off."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.battlecars.data import charts
from rules.battlecars.data.charts import Facing, Missile, Section, Side
from rules.battlecars.machine import Attack, Machine
from rules.battlecars.mechanics.damage import Blow, detonate, hit, section_behind, tank_explodes
from rules.battlecars.mechanics.legality import need_turn
from rules.battlecars.mechanics.pods import pods_with, take_round
from rules.battlecars.mechanics.prospects import (
    reaches,
    roll_damage,
    roll_to_hit,
    targets_left,
    to_hit_modifiers,
)
from rules.battlecars.mechanics.sight import arcs_towards, sight
from rules.battlecars.mechanics.skids import skid_if_killed
from rules.battlecars.state import BikeScene
from rules.core.events import Hit
from rules.text.lines import capital, spoken
from rules.text.refusals import Question

_MEASURED = ("range", "side", "section", "smoke", "cover")


class Aim(Struct, frozen=True):
    """A shot as its firer declares it. The board or the sheet supplies what is None."""

    weapon: Missile
    range: int | None = None
    side: Side | None = None
    section: Section | None = None
    smoke: bool | None = None
    cover: bool | None = None
    computer: bool | None = None
    modifier: int = 0
    pod: str | None = None


def fire(scene: BikeScene, firer: Machine, target: Machine, aim: Aim) -> str:
    """Take a shot in the firer's own turn. The words that come back follow its name."""
    if firer.stored:
        _use_target(scene, firer, target)
    aim = _sighted(scene, firer, target, aim)
    words, pod = _shoot(scene, firer, target, aim)
    if firer.stored and target.stored:
        _invite_an_answer(scene, firer, target, aim, pod)
    return words


def answer(scene: BikeScene, firer: Machine, target: Machine, aim: Aim) -> str:
    """Return fire, with both vehicles as they were when the target shot."""
    if firer.out:
        scene.forbid(f"{firer.name} is out of the fight: {firer.out}.")
    attack = next((each for each in firer.may_answer if each.attacker == target.id), None)
    if attack is None:
        scene.forbid(f"{firer.name} has no shot from {target.name} left to answer this round.")
        return _shoot(scene, firer, target, _sighted(scene, firer, target, aim))[0]
    firer.may_answer.remove(attack)
    if not attack.arcs:
        scene.forbid(f"{firer.name} had spun or slid over when it was shot, so it cannot fire.")
    measured = (attack.range, attack.their_side, attack.their_section, attack.smoke, attack.cover)
    known = dict(zip(_MEASURED, measured, strict=True))
    aim = _filled_in(scene, firer, target, aim, known, attack.arcs)
    return _shoot(scene, firer, target, aim, attack.their_speed)[0]


def _use_target(scene: BikeScene, firer: Machine, target: Machine) -> None:
    need_turn(scene, firer)
    if firer.locked:
        scene.forbid(f"{firer.name} cannot fire until the next round: it spun or slid over.")
    if target.stored and target.id in firer.fired_at:
        scene.forbid(f"One round at each target a turn: {firer.name} has fired at {target.name}.")
    if not targets_left(firer):
        most = charts.TARGETS_A_TURN[firer.has("gunnery-computer")]
        scene.forbid(f"{firer.name} may fire at {most} targets a turn, and has.")
    firer.fired_at.append(target.id)


def _sighted(scene: BikeScene, firer: Machine, target: Machine, aim: Aim) -> Aim:
    """The same shot as the board measures it, if both are on one."""
    if not (firer.at and target.at):
        return aim
    seen = sight(scene.game, firer, target)
    if seen is None:
        scene.forbid(
            f"{target.name} at {target.at} is on no straight or diagonal line from {firer.at}."
        )
        return aim
    if firer.may_face:
        scene.forbid(f"After its skid, set {firer.name}'s facing first, with /face.")
    if seen.blocked:
        scene.forbid(f"The line to {target.name} is blocked by {seen.blocked}.")
    known = {name: getattr(seen, name) for name in _MEASURED}
    return _filled_in(scene, firer, target, aim, known, arcs_towards(firer, seen.heading))


def _filled_in(
    scene: BikeScene,
    firer: Machine,
    target: Machine,
    aim: Aim,
    known: Mapping[str, object],
    arcs: Collection[Facing],
) -> Aim:
    """Complete the aim from what is known. Off the board, what was typed counts for more."""
    typed = {name: getattr(aim, name) for name in known if getattr(aim, name) is not None}
    loaded = [aim.pod] if aim.pod else pods_with(firer, aim.weapon)
    bearing = [pod for pod in loaded if firer.pods[pod].facing in arcs]
    if firer.at and target.at:
        for name in (name for name in typed if typed[name] != known[name]):
            scene.forbid(f"By the board, {name} is {known[name]}, so leave it out.")
        if loaded and not bearing:
            scene.forbid(f"{target.name} is outside the arc of {firer.name}'s {aim.weapon}.")
    elif loaded and not bearing:
        scene.note(f"No pod of {aim.weapon} faces the side that was shot at: check its arc.")
    return replace(aim, **{**known, **typed}, pod=next(iter(bearing), aim.pod))


def _shoot(
    scene: BikeScene, firer: Machine, target: Machine, aim: Aim, target_speed: int | None = None
) -> tuple[str, str | None]:
    """Resolve the shot, and give its words and the pod that it came from."""
    if aim.range is None:
        raise Question(
            "How far is it? Add range: the points between you and the target.",
            "range",
            {str(points): points for points in range(12)},
        )
    if not reaches(aim.weapon, aim.range):
        scene.forbid(f"Flame reaches range 0 to {charts.FLAME_RANGE}, and no further.")
    pod = _use_round(scene, firer, target, aim) if firer.stored else None
    if not _hits(scene, firer, target, aim, aim.range):
        scene.record(hit=False, damage=0)
        return f"{aim.weapon} misses {target.name}", pod
    throw = roll_damage(scene.dice, aim.weapon, aim.range)
    scene.go_on(f"damage {throw}")
    scene.happens(Hit(target.id, throw.total, by=firer.id))
    _land(scene, target, aim, Blow(throw.total, "shot", firer.id or None))
    if target.dead and target_speed is not None and not target.exploded:
        target.speed = target_speed
    skid_if_killed(scene, target)
    scene.record(hit=True, damage=throw.total)
    place = ""
    if target.stored and target.kind != "pedestrian":
        place = f"'s {spoken(target.plate(aim.side or 'front', aim.section))}"
    return f"{aim.weapon} hits {target.name}{place} for {throw.total}", pod


def _use_round(scene: BikeScene, firer: Machine, target: Machine, aim: Aim) -> str | None:
    name = take_round(scene, firer, aim.weapon, pods_with(firer, aim.weapon), aim.pod)
    if not name:
        return None
    scene.rests_on(firer, name)
    if firer.at:
        shot = f"{capital(aim.weapon)} at {target.name}"
        scene.step(shot, f"range {aim.range}, from {spoken(name)}")
    else:
        facing = firer.pods[name].facing
        arc = "any line" if facing == "turret" else f"{facing}, up to 45° off"
        scene.step("From", f"{spoken(name)} ({arc})")
    return name


def _hits(scene: BikeScene, firer: Machine, target: Machine, aim: Aim, distance: int) -> bool:
    computer = firer.has("gunnery-computer") if aim.computer is None else aim.computer
    modifiers = to_hit_modifiers(target, computer, bool(aim.smoke), bool(aim.cover))
    throw, hits = roll_to_hit(scene.dice, aim.weapon, distance, *modifiers, (aim.modifier, "other"))
    scene.step("To hit", f"{throw}, needs {distance}" if throw else "flame always hits")
    scene.record(to_hit=throw.total if throw else None)
    return hits


def _land(scene: BikeScene, target: Machine, aim: Aim, blow: Blow) -> None:
    """Mark the damage, and test whatever it could set off."""
    weapon, side = charts.WEAPONS[aim.weapon], aim.side or "front"
    if not target.stored:
        if weapon.tank_modifier is not None and blow.points:
            scene.note("If that reached a damaged fuel tank or stored rounds, use /check.")
        return
    inside = hit(scene, target, blow, side, aim.section)
    if inside and inside.missiles and weapon.detonates_ammo:
        detonate(scene, inside.missiles, inside.part == "turret", target.has("gunnery-computer"))
    if aim.weapon == "flame":
        parts = target.locations.get(section_behind(side, aim.section), ())
        reaches_tank = target.kind == "bike" or "fuel-tank" in parts
    else:
        reaches_tank = weapon.tank_modifier is not None and bool(inside and inside.tank)
    leak = target.tracks["fuel-tank"].damage if reaches_tank and not target.exploded else 0
    if leak and tank_explodes(scene, aim.weapon, leak, target.has("extinguisher")):
        target.exploded = True
        scene.damage(target, "driver", target.tracks["driver"].boxes, "explosion", blow.by)
        target.stop()


def _invite_an_answer(
    scene: BikeScene, firer: Machine, target: Machine, aim: Aim, pod: str | None
) -> None:
    assert aim.range is not None
    if back := sight(scene.game, target, firer):
        side, section, arcs = back.side, back.section, arcs_towards(target, back.heading)
    else:  # Each turns towards the other the side that fired, or that was aimed at.
        facing = firer.pods[pod].facing if pod else "front"
        side, section = "front" if facing == "turret" else facing, "centre"
        ends = (aim.section,) if aim.section in ("front", "rear") else ()
        arcs = (aim.side or "front", *ends, "turret")
    attack = Attack(
        firer.id,
        aim.range,
        bool(aim.smoke),
        bool(aim.cover),
        side,
        their_section=section,
        their_speed=firer.speed,
        arcs=() if target.locked else arcs,
    )
    target.fought = True
    target.may_answer = [*(a for a in target.may_answer if a.attacker != firer.id), attack]
