"""Speeding up, braking and reversing."""

from rules.carwars.car import Car
from rules.carwars.data.charts import TOP_SPEED, Surface
from rules.carwars.mechanics.legality import need_driver, need_grip
from rules.carwars.mechanics.maneuvers import brake, check_braking
from rules.carwars.state import Duel, DuelScene
from rules.text.measures import mixed

SLOWER_IN_REVERSE = 5  # its top speed is divided by this


def top_speed(car: Car, reversing: bool) -> float:
    return car.fittings.top_speed / (SLOWER_IN_REVERSE if reversing else 1)


def _is_backing(car: Car) -> bool:
    return car.pending.reversing and bool(car.speed)


def why_speed_stands(car: Car) -> str:
    """Why its speed cannot change now. Only an arena keeps these limits."""
    counter = car.counter
    if not counter:
        return ""
    if counter.moved or counter.unmoved:
        return f"Speed changes with or before a move, and {car.name} has moved in this phase."
    if counter.has_fired:
        return f"Fire comes after moves, and {car.name} has fired in this phase."
    if car.gained or car.shed:
        return f"Speed changes once a turn, and {car.name}'s has in this one."
    if car.carried_on:
        return f"{car.name} {car.no_grip}, so it cannot change its speed."
    return ""


def need_a_change_of_speed(scene: DuelScene, car: Car) -> None:
    if why := why_speed_stands(car):
        scene.forbid(why)


def why_not_that_way(game: Duel, car: Car, reversing: bool) -> str:
    """Why it cannot set off forwards, or in reverse."""
    if reversing == car.map_counter.reversing:
        return ""
    if reversing and car.size == "cycle":
        return "A cycle cannot reverse. It can pivot at 5 mph."
    if car.speed or car.map_counter.rested < len(game.phase_order):
        way = "reverse" if reversing else "go forwards again"
        return f"{car.name} must stand still for a turn before it can {way}."
    return ""


def reachable_speeds(car: Car, reversing: bool | None = None) -> list[int]:
    """The speeds that it can change to, in steps of 5 mph and the fastest first."""
    if why_speed_stands(car):
        return []
    top = top_speed(car, _is_backing(car) if reversing is None else reversing)
    low, high = car.speed - car.can_shed, max(min(car.speed + car.can_gain, top), car.speed)
    return [mph for mph in range(TOP_SPEED, -1, -5) if low <= mph <= high]


def other_speeds(car: Car) -> list[int]:
    return [mph for mph in reachable_speeds(car) if mph != car.speed]


def _check_gain(scene: DuelScene, car: Car, mph: float) -> None:
    left, backing = max(car.acceleration - car.gained, 0), car.pending.reversing
    need_grip(scene, car)
    if car.only_steers:
        scene.forbid(f"From {car.name}'s sidecar nobody can reach the accelerator.")
    elif car.shed and "acceleration" not in car.stand_ins:
        scene.forbid(f"{car.name} has braked in this turn, so it cannot speed up again.")
    elif mph > (top := top_speed(car, backing)):
        scene.forbid(
            f"{car.name}'s top speed is {mixed(top)} mph{' in reverse' if backing else ''}."
        )
    elif not car.has("plant"):
        scene.forbid(f"{car.name}'s plant is destroyed, so it can only brake.")
    elif mph - car.speed > left and "acceleration" in car.stand_ins:
        scene.note("Its acceleration is not checked until /vehicle edit gives the real one.")
    elif mph - car.speed > left:
        scene.forbid(
            f"{car.name} gains {car.acceleration} mph a turn, so it can reach "
            f"{mixed(car.speed + left)} in this one."
        )


def change_speed(scene: DuelScene, car: Car, mph: float, surface: Surface) -> bool:
    """Speed up or brake, and say whether control held."""
    need_driver(scene, car)
    car.took_the_wheel |= bool(car.substitute) and mph != car.speed
    if mph < car.speed:
        check_braking(car, car.speed - mph)
        return brake(scene, car, car.speed - mph, surface)
    if mph > car.speed:
        _check_gain(scene, car, mph)
        car.gained += mph - car.speed
        car.go_at(mph)
    return True


def change_speed_in_the_arena(
    scene: DuelScene, car: Car, mph: float, surface: Surface, reverse: bool = False
) -> None:
    """A vehicle that is moving keeps its direction, unless it is told to reverse."""
    counter = car.map_counter
    need_driver(scene, car)
    if mph:
        reversing = reverse or _is_backing(car)
        if why := why_not_that_way(scene.game, car, reversing):
            scene.forbid(why)
        counter.reversing = reversing
    if mph != car.speed:
        need_a_change_of_speed(scene, car)
    was_free = not (car.is_skidding or counter.swing)
    if not change_speed(scene, car, mph, surface):
        counter.shaken = was_free and bool(car.speed)
