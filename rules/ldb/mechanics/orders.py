"""An order for one phase: reading it, and checking it against the car."""

import re
from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.carwars.car import Car
from rules.carwars.data.charts import FASTEST_PIVOT, HARDEST_BRAKING, TOP_SPEED
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.mechanics.legality import faults, refuse
from rules.carwars.mechanics.speed import SLOWER_IN_REVERSE
from rules.carwars.mechanics.triggers import find_trigger, mounts_in, unready
from rules.ldb.data import ADVANCED, BAILING, SPEED_STEP, TWO_MANEUVERS
from rules.ldb.state import League, Order
from rules.text.lines import spoken
from rules.text.measures import inches, mixed, read_fraction
from rules.text.names import fold, listed
from rules.text.refusals import Question, Refusal, require

BAIL, NO_FIRE = "bail-out", "none"
_BACKWARDS = re.compile(r"^\s*(?:[-−]|reverse|back)\s*", re.IGNORECASE)
_OR_NEAREST = re.compile(
    r"(?:[ ,]*\b(?:or|else|then)\b)*\s*(?:\+|(?:the )?\b(?:nearest|closest)(?: in arc)?)$",
    re.IGNORECASE,
)

NewSpeed = float | Literal["max", "hold"]  # below 0 is reverse


class Target(NamedTuple):
    """What an order fires at: a car, the nearest in arc, or a car and else the nearest."""

    car: int = 0
    nearest: bool = False

    def __str__(self) -> str:
        return f"#{self.car}{'+' if self.nearest else ''}" if self.car else "nearest"


NEAREST = Target(0, nearest=True)


def reads_as_a_target(name: str) -> bool:
    """Whether an order would take this name for a car's number, or for the nearest car."""
    return bool(_OR_NEAREST.search(name) or re.fullmatch(r"(?:car-?)?\d+", fold(name)))


def ordered_speed(game: League, car: Car, order: Order) -> float:
    return flat_out(game, car) if order.speed is None else order.speed


def spelt_out(game: League, car: Car, order: Order) -> str:
    speed = ordered_speed(game, car, order)
    way = " in reverse" if order.reverse or (speed and game.is_reversing(car)) else ""
    parts = [
        f"{mixed(speed)} mph{way}, {inches(game.moves(speed))}",
        ", then ".join(map(str, order.turns)) or "straight",
    ]
    if order.target or order.nearest:
        targets = [game.car(order.target).name] if order.target else []
        targets += ["the nearest in arc"] if order.nearest else []
        parts.append(f"{spoken(order.fire)} at {', or else '.join(targets)}")
        parts += [f"aimed at {in_words(order.aim)}"] if order.aim else []
    elif order.fire == BAIL:
        parts.append(BAILING[game.entrants[car.id].bailing])
    elif order.fire:
        parts.append(f"drops {spoken(order.fire)}")
    return " · ".join(parts)


def asked_by(order: Order) -> tuple[NewSpeed, Target | None]:
    """Return the speed and target that a player would ask for, to give this order."""
    speed: NewSpeed = "max" if order.speed is None else order.speed * (-1 if order.reverse else 1)
    return speed, Target(order.target, order.nearest) if order.target or order.nearest else None


def _why_it_cannot_steer(car: Car) -> str:
    """Only the bot's map knows where a skid or a jump ends, so only there does one bind a car."""
    if car.counter and car.no_grip and not car.helpless:
        return f"it {car.no_grip}"
    return car.helpless


def _fastest(game: League, car: Car, reversing: bool) -> float:
    if _why_it_cannot_steer(car):
        return car.speed
    top = min(game.setting("top-speed")[0], car.fittings.top_speed, TOP_SPEED)
    top /= SLOWER_IN_REVERSE if reversing else 1
    gain = car.acceleration / 2 // SPEED_STEP * SPEED_STEP
    return max(min(car.speed + gain, top // SPEED_STEP * SPEED_STEP), car.speed)


def flat_out(game: League, car: Car) -> float:
    return _fastest(game, car, game.is_reversing(car))


def speeds(game: League, car: Car) -> list[float]:
    """List this phase's legal speeds, fastest first. From rest, those below 0 are reverse."""
    top, counter = flat_out(game, car), car.counter
    is_stuck = car.helpless or (counter and (counter.to_fly or counter.sliding))
    least = car.speed if is_stuck else max(car.speed - HARDEST_BRAKING, 0)
    if not (car.speed or car.size == "cycle"):
        least = -_fastest(game, car, reversing=True)
    return [top - step * SPEED_STEP for step in range(int((top - least) / SPEED_STEP) + 1)]


def unasked_speed(game: League, car: Car) -> NewSpeed:
    """Only a hidden car has cause to go flat out unasked."""
    return "max" if game.entrants[car.id].hidden else "hold"


def read_mph(typed: str) -> float:
    speed = float(read_fraction(typed, "speed", TOP_SPEED))
    if speed % SPEED_STEP:
        raise Refusal(f"Speeds go in steps of {mixed(SPEED_STEP)} mph, so {mixed(speed)} is none.")
    return speed


def read_new_speed(typed: str) -> NewSpeed:
    words: dict[str, NewSpeed] = {"max": "max", "flat-out": "max", "hold": "hold"}
    figure, reverses = _BACKWARDS.subn("", typed)
    if reverses:
        return -read_mph(figure) if figure else -SPEED_STEP
    return 0 if fold(typed) == "stop" else words.get(fold(typed)) or read_mph(typed)


def read_fire(game: League, car: Car, typed: str) -> str:
    """Return a gun's mount, a kind of dropper, BAIL or NO_FIRE. Buttons name guns by number."""
    word = fold(typed).removeprefix("drop-")
    if word in ("bail", BAIL):
        return BAIL
    if word in (NO_FIRE, *game.droppers):
        return word
    mounts = mounts_in(car, find_trigger(car, game.unabbreviated(typed), 0, list(car.weapons)))
    gun = next((name for name in mounts if name in car.guns), "")
    return gun or str(car.weapon(mounts[0]).drops)


def read_target(game: League, typed: str) -> Target:
    name, nearest = _OR_NEAREST.subn("", typed)
    if nearest and not name:
        return NEAREST
    return Target(game.car_called(name).id, bool(nearest))


def in_words(aim: str) -> str:
    return "the weakest tyre in sight" if aim == "tyre" else f"its {spoken(aim)}"


def dropper_of(car: Car, kind: str) -> str | None:
    """Pick a mount that drops this kind, ready if possible. A kind that the GM added has none."""
    mounts = [name for name in car.droppers if car.weapon(name).drops == kind]
    return min(mounts, key=lambda name: bool(unready(car, name)), default=None)


def can_drop(car: Car, kind: str) -> bool:
    mount = dropper_of(car, kind)
    return not (mount and unready(car, mount))


def _speed_for(game: League, car: Car, asked: NewSpeed) -> float:
    legal = speeds(game, car)
    speed = legal[0] if asked == "max" else car.speed if asked == "hold" else asked
    if speed < 0 and car.speed:
        require(game.is_reversing(car), "It must stop before it can reverse.")
        speed = -speed
    if not legal[-1] <= speed <= legal[0]:
        back = f", or {mixed(-legal[-1])} in reverse" if legal[-1] < 0 else ""
        slowest = mixed(max(legal[-1], 0))
        raise Refusal(f"It can go {slowest} to {mixed(legal[0])} mph in this phase{back}.")
    return speed


def _inches_to_turn_in(game: League, car: Car, speed: float) -> int:
    """On the bot's map a part of an inch is straight, but at the speed of a pivot."""
    distance = game.moves(speed)
    return floor(distance) if car.counter and speed > FASTEST_PIVOT else ceil(distance)


def room_to_turn(game: League, car: Car, speed: float) -> int:
    """Count the maneuvers that fit into this phase."""
    if _why_it_cannot_steer(car):
        return 0
    most, straight_first = 2 if game.moves(speed) >= TWO_MANEUVERS else 1, int(speed < car.speed)
    return max(min(most, _inches_to_turn_in(game, car, speed) - straight_first), 0)


def _placed(game: League, car: Car, speed: float, turns: Sequence[Maneuver]) -> Iterator[Maneuver]:
    """Check each maneuver, and yield it with the inch in which it is made."""
    distance, braking = game.moves(speed), speed < car.speed
    if why := _why_it_cannot_steer(car):
        raise Refusal(f"It cannot maneuver: {why}.")
    if len(turns) > 1 and distance < TWO_MANEUVERS:
        raise Refusal(
            f'Two maneuvers need {TWO_MANEUVERS}", and it moves {inches(distance)} in this phase.'
        )
    if not room_to_turn(game, car, speed):
        why = "a braking car goes straight for its first inch, and " if braking else ""
        raise Refusal(
            f"It has no room to maneuver: {why}it moves {inches(distance)} in this phase."
        )
    earliest = 2 if braking else 1
    for turn in turns:
        inch = turn.inch or earliest
        if not earliest <= inch <= _inches_to_turn_in(game, car, speed):
            raise Refusal(
                f"The {turn} does not fit: it would start in inch {earliest} at the earliest, of "
                f"{inches(distance)}."
            )
        earliest = inch + 1
        if (turn.skid or turn.row.stunt) and not game.advanced:
            what = "Intentional skids" if turn.skid else "Stunts"
            raise Refusal(f"{what} take the house rule {ADVANCED.name}.")
        refuse(faults(game, car.at_speed(speed), turn))
        yield replace(turn, inch=inch)
    skids_first = any(turn.skid or turn.controlled for turn in turns[:-1])
    require(not skids_first, "A car cannot steer in a skid, so skid the second maneuver.")
    is_twice = turns[1:] and all(turn.row.stunt for turn in turns)
    require(not is_twice, "It can do one stunt in a phase.")


def targets_for(game: League, car: Car) -> dict[str, Target]:
    """Only the bot's map knows who is nearest."""
    cars = {each.name: Target(each.id) for each in game.cars_but(car)}
    return {"The nearest in arc": NEAREST} | cars if game.arena else cars


def _need_ready(car: Car, mount: str) -> None:
    if why := unready(car, mount):
        raise Refusal(f"Its {spoken(mount)} {why}.")


def _check_shot(game: League, car: Car, weapon: str, target: Target | None) -> Target:
    _need_ready(car, weapon)
    require(car.can_aim, "It has no aimed fire in this second, after its crash.")
    if not target:
        words = f"At which car? Add a target{', or nearest' if game.arena else ''}."
        raise Question(words, "target", targets_for(game, car))
    require(game.arena or not target.nearest, "Only the bot's own map knows who is nearest.")
    if target.car and (game.entrants[target.car].out or target.car == car.id):
        if target.nearest and target.car != car.id:
            return NEAREST
        others = listed((each.name for each in game.cars_but(car)), "or")
        raise Refusal(f"{game.car(target.car).name} is no target. Choose {others}.")
    return target


def compose_order(
    game: League,
    car: Car,
    asked: NewSpeed,
    turns: Sequence[Maneuver],
    fire: str | None,
    target: Target | None,
    aim: str = "",
) -> Order:
    speed = _speed_for(game, car, asked)
    order = Order(None if speed == flat_out(game, car) else abs(speed), reverse=speed < 0)
    if turns:
        order.turns = list(_placed(game, car, abs(speed), turns))
    if (target or aim) and not fire:
        raise Refusal(f"With what? Add fire, or leave out the {'target' if target else 'aim'}.")
    if fire == BAIL and turns:
        raise Refusal("A car goes straight while its driver bails out, so leave out the move.")
    if not fire or fire == NO_FIRE:
        return order
    require(not car.stunned, "Its driver is stunned, and can take no firing action.")
    order.fire = fire
    if fire in car.weapons:
        order.target, order.nearest = _check_shot(game, car, fire, target)
        order.aim = aim
    elif mount := dropper_of(car, fire):
        _need_ready(car, mount)
    return order


def again(game: League, car: Car, written: Order) -> Order:
    """The same order for this phase, or a refusal that says why it cannot be given now."""
    speed, target = asked_by(written)
    is_known = written.fire in ("", BAIL, *car.weapons, *game.droppers)
    require(is_known, f"It has no {spoken(written.fire)}.")
    return compose_order(game, car, speed, written.turns, written.fire or None, target, written.aim)
