"""What the game's actions share."""

from typing import Literal

from rules.batmobile.state import VILLAIN, Batmobile, Car
from rules.batmobile.wounds import with_the_fallen, wound
from rules.core.commands import Action
from rules.core.engine import Scene
from rules.core.options import Typed
from rules.referee.caller import Caller
from rules.referee.commands import Restricted
from rules.text.lines import count
from rules.text.names import pick
from rules.text.refusals import Question, Refusal

BatScene = Scene[Batmobile, Car]
BatCaller = Caller[Batmobile, Car]


class BatAction(Action, frozen=True):
    belongs_to = Batmobile

    def conclude(self, scene: BatScene, done: str) -> str:
        return with_the_fallen(scene, done)


class CarAction(BatAction, Restricted, frozen=True):
    """One that is for the Batmobile's controller."""

    def permit(self, caller: BatCaller) -> None:
        if caller.game.car:
            caller.controlled(None)


def area_names(caller: BatCaller, typed: Typed) -> list[str]:
    car = caller.game.car
    return [area for area in caller.game.areas if not car or area != car.area]


def read_area(caller: BatCaller, text: str, typed: Typed) -> str:
    try:
        return pick(text, caller.game.areas, "Batmobile area") if caller.game.areas else text
    except Refusal as miss:
        answers = {area: area for area in area_names(caller, typed)}
        raise Question(str(miss), "area", answers) from None


def the_car(scene: BatScene) -> Car:
    if not scene.game.car:
        raise Refusal(
            "There is no Batmobile yet. Its controller builds it with /batmobile assemble."
        )
    return scene.vehicle(scene.game.car.id)


def need_working(car: Car) -> Car:
    if car.neutralised:
        raise Refusal(f"{car.name} is neutralised: it has no life left.")
    return car


def working_car(scene: BatScene) -> Car:
    """The Batmobile, for a new step of its controller's, which passes up any open choice."""
    car = need_working(the_car(scene))
    if scene.game.villain and car.done:
        raise Refusal(f"The heroes' turn is over, so {car.name} waits for their next.")
    close_choices(scene, car)
    car.in_play = True
    return car


def close_choices(scene: BatScene, car: Car) -> None:
    shot, car.shot = car.shot, None
    if shot and shot.may_reroll:
        scene.note("The last shot stands as it was rolled.")
        if target := scene.game.miniature(shot.target):
            wound(scene, target, shot.wounds, car)
    elif shot and (shot.absorbs or car.neutralised):
        scene.note("The burst is not used.")
    if car.counters:
        scene.note(f"{car.name} goes without {count(len(car.counters), 'counterattack')}.")
    car.set_counters([])


def need_on_board(car: Car, to: str) -> None:
    if car.place == "away":
        raise Refusal(f"{car.name} is off the board, so it cannot {to}. It lands next turn.")
    if car.place == "landing":
        raise Refusal(f"{car.name} cannot {to} until it lands. Use /batmobile land.")


def spend_action(car: Car, to: str) -> None:
    need_on_board(car, to)
    if not car.actions:
        way_out = "It activates again next turn." if car.activated else "Use /batmobile activate."
        raise Refusal(f"{car.name} has no action to {to} with. {way_out}")
    car.actions -= 1


def side_of(caller: BatCaller) -> Literal["hero", "villain"] | None:
    """None for a GM, and wherever the two sides are not in different hands."""
    car, villain = caller.game.car, caller.owners.get(VILLAIN)
    hero = caller.owners.get(car.id) if car else None
    if caller.is_gm or caller.asks_odds or not (hero and villain) or hero == villain:
        return None
    return "hero" if caller.player == hero else "villain" if caller.player == villain else None
