"""An order for one phase: reading it, and checking it against the car."""

from collections.abc import Iterator
from math import ceil
from typing import Literal

import msgspec
from msgspec.structs import replace

from rules.carwars.arming import find_trigger, mounts_in, unready
from rules.carwars.car import Car
from rules.carwars.charts import HARDEST_BRAKING, TOP_SPEED
from rules.carwars.steering import check_steering
from rules.carwars.turns import Turn
from rules.ldb.state import League, Written
from rules.ldb.values import BAILING, SPEED_STEP, TWO_MANEUVERS
from rules.text.lines import spoken
from rules.text.measures import inches, mixed, read_fraction
from rules.text.names import fold, listed
from rules.text.refusals import Refusal

BAIL, NO_FIRE = "bail-out", "none"


NewSpeed = float | Literal["max", "hold"]


class Order(Written):
    """It is published once it is carried out, so it holds nothing that points to its own car."""

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def decode(cls, text: str) -> "Order":
        return msgspec.json.decode(text, type=cls)

    def mph(self, game: League, car: Car) -> float:
        return flat_out(game, car) if self.speed is None else self.speed

    def in_words(self, game: League, car: Car) -> str:
        speed = self.mph(game, car)
        parts = [
            f"{mixed(speed)} mph, {inches(game.moves(speed))}",
            ", then ".join(map(str, self.turns)) or "straight",
        ]
        if self.target:
            parts.append(f"{spoken(self.fire)} at {game.car(self.target).name}")
        elif self.fire:
            parts.append(
                BAILING[game.entrants[car.id].bailing]
                if self.fire == BAIL
                else f"drops {self.fire}"
            )
        return " · ".join(parts)


def flat_out(game: League, car: Car) -> float:
    if car.helpless:
        return car.speed
    gain = car.acceleration / 2 // SPEED_STEP * SPEED_STEP
    return max(min(car.speed + gain, game.setting("top-speed")[0], TOP_SPEED), car.speed)


def speeds(game: League, car: Car) -> list[float]:
    """Every legal speed for this phase, fastest first."""
    top = flat_out(game, car)
    least = car.speed if car.helpless else max(car.speed - HARDEST_BRAKING, 0)
    return [top - step * SPEED_STEP for step in range(int((top - least) / SPEED_STEP) + 1)]


def read_mph(typed: str) -> float:
    speed = float(read_fraction(typed, "speed", TOP_SPEED))
    if speed % SPEED_STEP:
        raise Refusal(f"Speeds go in steps of {mixed(SPEED_STEP)} mph, so {mixed(speed)} is none.")
    return speed


def read_new_speed(typed: str) -> NewSpeed:
    words: dict[str, NewSpeed] = {"max": "max", "flat-out": "max", "hold": "hold"}
    return words.get(fold(typed)) or read_mph(typed)


def read_fire(game: League, car: Car, typed: str) -> str:
    """A mount, a dropper, BAIL or NO_FIRE."""
    word = fold(typed).removeprefix("drop-")
    if word in ("bail", BAIL):
        return BAIL
    if word in (NO_FIRE, *game.droppers):
        return word
    trigger = find_trigger(car, typed, 0, car.guns)
    return next(name for name in mounts_in(car, trigger) if name in car.guns)


def _refuse(reason: str) -> None:
    raise Refusal(reason)


def _speed_for(game: League, car: Car, asked: NewSpeed) -> float:
    legal = speeds(game, car)
    speed = legal[0] if asked == "max" else car.speed if asked == "hold" else asked
    if not legal[-1] <= speed <= legal[0]:
        raise Refusal(f"It can go {mixed(legal[-1])} to {mixed(legal[0])} mph in this phase.")
    return speed


def room_to_turn(game: League, car: Car, speed: float) -> int:
    """How many maneuvers fit into this phase."""
    distance, straight_first = game.moves(speed), int(speed < car.speed)
    most = 0 if car.helpless else 2 if distance >= TWO_MANEUVERS else 1
    return max(min(most, ceil(distance) - straight_first), 0)


def _placed(game: League, car: Car, speed: float, turns: list[Turn]) -> Iterator[Turn]:
    """Each with the inch in which it is made."""
    distance, braking = game.moves(speed), speed < car.speed
    if car.helpless:
        raise Refusal(f"It cannot maneuver: {car.helpless}.")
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
        if not earliest <= inch < distance + 1:
            raise Refusal(
                f"The {turn} does not fit: it would start in inch {earliest} at the earliest, of "
                f"{inches(distance)}."
            )
        earliest = inch + 1
        if turn.skid and not game.advanced:
            raise Refusal("Intentional skids take the house rule advanced-maneuvers.")
        if not turn.move:
            raise Refusal("The league's cars do no stunts.")
        check_steering(replace(car, speed=speed), turn.move, _refuse)
        yield replace(turn, inch=inch)


def _check_shot(game: League, car: Car, weapon: str, target: int | None) -> int:
    if why := unready(car, weapon):
        raise Refusal(f"Its {spoken(weapon)} {why}.")
    if not car.can_aim:
        raise Refusal("It has no aimed fire in this second, after its crash.")
    if not target:
        raise Refusal("At which car? Add a target.")
    victim = game.car(target)
    if victim not in game.running_cars or victim.id == car.id:
        others = listed((each.name for each in game.running_cars if each.id != car.id), "or")
        raise Refusal(f"{victim.name} is no target. Choose {others}.")
    return victim.id


def compose_order(
    game: League, car: Car, asked: NewSpeed, turns: list[Turn], fire: str | None, target: int | None
) -> Order:
    speed = _speed_for(game, car, asked)
    order = Order(None if speed == flat_out(game, car) else speed)
    if turns:
        order.turns = list(_placed(game, car, speed, turns))
    if target and not fire:
        raise Refusal("With what? Add fire, or leave out the target.")
    if fire == BAIL and turns:
        raise Refusal("A car goes straight while its driver bails out, so leave out the move.")
    if fire and fire != NO_FIRE:
        order.fire = fire
        order.target = _check_shot(game, car, fire, target) if fire in car.weapons else 0
    return order
