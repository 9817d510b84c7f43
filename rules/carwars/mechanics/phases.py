"""The phases of a turn: what a crash leaves owed, the rolls that are due, and the turn's end."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from rules.carwars.car import Car, Ground
from rules.carwars.data import charts
from rules.carwars.data.charts import WHEELIE, d6
from rules.carwars.data.combat_charts import collision_dice, damage_modifier
from rules.carwars.events import Rolled
from rules.carwars.mechanics.automatic_fire import fire_at_the_table
from rules.carwars.mechanics.control import check_control, holds, take, take_blowouts
from rules.carwars.mechanics.crashes import Risk, hurt_tyres, named_skid
from rules.carwars.mechanics.crew import change_seats
from rules.carwars.mechanics.damage import Harm, crush, strike, strike_face
from rules.carwars.mechanics.fire import burn, extinguish, ignite
from rules.carwars.mechanics.maneuvers import finish_skid
from rules.carwars.mechanics.skids import this_phase
from rules.carwars.state import DuelScene
from rules.core.events import Battered, Moved
from rules.text.lines import spoken
from rules.text.measures import exact, inches, mixed, plain

_CORNERS_TO_DRIVE_ON = 3
_ROLLS_OVER: dict[Ground, Ground] = {
    "underside": "right",
    "right": "top",
    "top": "left",
    "left": "underside",
}


def _fly(scene: DuelScene, car: Car, distance: Fraction) -> Fraction:
    flown = min(distance, exact(car.flight))
    car.flight = float(exact(car.flight) - flown)
    then = f", {inches(car.flight)} to go" if car.flight else " and lands"
    scene.step(car.name, f"flies {inches(flown)}{then}")
    if not car.flight:
        land_from_a_vault(scene, car)
    return flown


def land_from_a_vault(scene: DuelScene, car: Car) -> None:
    throw = collision_dice(car.speed).amount(scene.dice, "the landing")
    damage = int(throw.total * damage_modifier(car.weight))
    scene.step("Landing", f"{throw}, × {mixed(damage_modifier(car.weight))} = {damage} on its top")
    crush(scene, car, Harm(damage, "vault", car.upset_by), "top")
    scene.happens(Rolled(car.id, "tumble", tuple(throw.faces)))
    scene.happens(Battered(car.id, damage, "roll"))
    for person in scene.game.crew(car):
        strike(scene, car, Harm(charts.VAULT_OCCUPANTS, "vault", car.upset_by), [person])
    scene.step("", f"Each occupant takes {charts.VAULT_OCCUPANTS}, body armour or not")
    car.tumble, car.lying_on = "roll", "top"


def roll_over(scene: DuelScene, car: Car) -> None:
    """The tyres take a landing on the wheels, for as long as any is left (p18)."""
    car.lying_on = face = _ROLLS_OVER[car.lying_on]
    damage = d6(1, charts.OFF_ROAD_ROLL if car.surface == "off-road" else 0)
    if face == "underside" and (tyres := list(filter(car.has, car.tyres))):
        scene.step(car.name, 'rolls 1" onto its wheels')
        before = car.damage_in_all
        hurt_tyres(scene, car, damage, "roll", car.upset_by, tyres)
        scene.happens(Battered(car.id, car.damage_in_all - before, "roll"))
        return
    throw = damage.amount(scene.dice, "the roll")
    scene.step(car.name, f'rolls 1" onto its {face}: {throw} damage')
    scene.happens(Rolled(car.id, "tumble", tuple(throw.faces)))
    scene.happens(Battered(car.id, throw.total, "roll"))
    strike_face(scene, car, Harm(throw.total, "roll", car.upset_by, throw.faces), face)


def forced_move(scene: DuelScene, car: Car) -> Fraction | None:
    """Carry out whatever a crash makes it do in this phase, and say how far that takes it."""
    distance = scene.game.moves(car.speed)
    if not car.speed and car.tumble:
        return None
    if car.tumble == "vault":
        return _fly(scene, car, distance)
    if car.tumble == "roll":
        roll_over(scene, car)
        return Fraction(1)
    if car.tumble == "spinout":
        scene.step(car.name, 'spins 90° and slides 1"')
        return Fraction(1)
    if car.skid_owed:
        slid = min(exact(car.skid_owed), Fraction(1))
        car.skid_owed = float(exact(car.skid_owed) - slid)
    elif (name := car.next_skid) and distance:
        scene.step(car.name, f"starts its move with the {spoken(name)} that it owes")
        car.next_skid, car.move_due = None, float(distance)
        whole = named_skid(scene, car, name, car.surface, car.speed)
        slid = min(whole, distance, Fraction(1))  # a half move holds only half an inch (p17)
        car.skid_owed = float(whole - slid)
    else:
        return None
    car.slid = float(slid)
    scene.step(car.name, this_phase(scene.game, car))
    return slid if car.skid_owed else max(slid, distance)


def _coasts(car: Car) -> tuple[int, str] | None:
    """The mph that it loses in a turn in which it cannot be driven, and why."""
    if car.is_crippled:
        return charts.CRIPPLED_SLOWING, "on too few wheels"
    if car.counter and car.lying_on != "underside":
        return charts.CRIPPLED_SLOWING, f"on its {car.lying_on}"
    if car.why_driverless or car.only_steers:
        return charts.COASTING, "with nobody at the accelerator"
    return None if car.has("plant") else (charts.COASTING, "with no power")


def _end_a_roll_upright(car: Car) -> None:
    """No cycle can be driven after a roll, nor anything without tyres on three corners (p18)."""
    if car.size == "cycle":
        car.lying_on = "right"
    elif sum(any(map(car.has, tyres)) for tyres in car.corners.values()) < _CORNERS_TO_DRIVE_ON:
        car.shot_off = car.lost_tyres


def end_tumble(scene: DuelScene, car: Car) -> None:
    """At a turn's end, a vehicle out of control slows, and may come out of a spin."""
    if car.tumble in ("spinout", "roll"):
        car.slow(charts.TUMBLE_SLOWING)
    elif car.speed and (why := _coasts(car)):
        car.slow(why[0])
        scene.step(car.name, f"slows to {mixed(car.speed)} mph, {why[1]}")
    if car.tumble and not car.speed:
        if (car.tumble, car.lying_on) == ("roll", "underside"):
            _end_a_roll_upright(car)
        scene.step(car.name, f"comes to rest on its {car.lying_on.replace('underside', 'wheels')}")
        car.tumble, car.flight = None, 0
    elif car.tumble == "spinout" and car.pending.thrown is None:
        scene.step(car.name, "tries to end its spin")
        if holds(scene, car, charts.WORST_STATUS, car.speed):
            car.tumble = None
            car.pending.leave_spin()
    car.aim = None if car.tumble else 0
    car.stop_if_spent()


def _end_turn(scene: DuelScene, car: Car) -> None:
    end_tumble(scene, car)
    car.regain(max(car.hc_now + car.skill_now, 1))
    change_seats(scene, car)
    car.start_turn()
    ignite(scene, car)
    extinguish(scene, car)
    for wound in burn(scene, car) if car.burning else ():
        take(scene, car, [wound], car.surface, hazard=True)


def _tell_move(scene: DuelScene, car: Car) -> Fraction:
    moved = forced_move(scene, car)
    if moved is None:
        moved = scene.game.moves(car.speed)
        if moved:
            scene.step(car.name, f"moves {inches(moved)} at {mixed(car.speed)} mph")
    if moved:
        scene.happens(Moved(car.id, inches=plain(moved)))
    return moved


def keep_balance(scene: DuelScene, car: Car) -> None:
    """Make the roll that a stunt takes in every phase."""
    if car.obstacle == "uneven":
        take(scene, car, [(WHEELIE["uneven"], "uneven obstacle")], car.surface, hazard=False)
    elif car.stance:
        scene.step(f"{car.name} is {car.stance_in_words}", "its control is tested in every phase")
        check_control(scene, car, Risk(0, False, car.surface, car.speed))


def leave_skid_as_rolled(scene: DuelScene, car: Car) -> None:
    if car.skid_die:
        scene.step(car.name, "did not adjust its skid")
        finish_skid(scene, car, 0)


def turn_the_clock(scene: DuelScene, move: Callable[[Car], Fraction]) -> dict[int, Fraction]:
    """End this phase and start the next. `move` starts a vehicle off, and gives its inches."""
    game = scene.game
    for car in game.vehicles:
        leave_skid_as_rolled(scene, car)
        if game.last_phase:
            _end_turn(scene, car)
        take_blowouts(scene, car)
    game.tick()
    moves = {}
    for car in sorted(game.vehicles, key=lambda car: car.place_in_the_order):
        car.start_phase()
        moves[car.id] = move(car)
        keep_balance(scene, car)
        take_blowouts(scene, car)
    scene.record(round=game.round, phase=game.phase)
    scene.record(moves=[plain(moves[car.id]) for car in game.vehicles])
    scene.topic = "phases"
    return moves


def next_turn(scene: DuelScene) -> None:
    """Pass the phases that players who keep their own turns have played without telling."""
    turn = scene.game.round
    while scene.game.round == turn:
        turn_the_clock(scene, lambda car: forced_move(scene, car) or Fraction(0))
        for car in scene.game.vehicles:
            fire_at_the_table(scene, car, moves=bool(scene.game.moves(car.speed)))
    del scene.facts["moves"]


def next_phase(scene: DuelScene) -> None:
    """Tell players who move the counters themselves how far each one goes."""
    moves = turn_the_clock(scene, partial(_tell_move, scene))
    for car in scene.game.vehicles:
        fire_at_the_table(scene, car, moves=bool(moves[car.id]))
