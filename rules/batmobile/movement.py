"""Activating the Batmobile, and moving it: off the board, and down again."""

from collections.abc import Sequence
from typing import Annotated

from rules.batmobile import components
from rules.batmobile.action import (
    BatCaller,
    BatScene,
    CarAction,
    area_names,
    need_on_board,
    read_area,
    spend_action,
    the_car,
    working_car,
)
from rules.batmobile.attacks import dice_in_words
from rules.batmobile.pools import die_of
from rules.batmobile.state import Batmobile, Car
from rules.batmobile.targets import LIST_LENGTH, labels, read_list, refuse_near_misses
from rules.batmobile.wounds import wound
from rules.core.events import Moved
from rules.core.options import Option, Typed
from rules.core.pages import MENU_SIZE
from rules.core.vehicles import MOST_BOXES
from rules.text.lines import count
from rules.text.names import fold, listed
from rules.text.refusals import Refusal

LANDING = "in another Batmobile area, pushing out everyone there, friends too"


def stranded_by_moving(car: Car) -> int:
    """The actions that a move made now would leave unusable."""
    return 0 if car.build["engine"] == components.INSTANT_ENGINE else max(car.actions - 1, 0)


class Activate(CarAction, frozen=True):
    """Activate the Batmobile for its actions, once a turn"""

    slash = "batmobile activate"
    topic = "computer"

    def resolve(self, scene: BatScene) -> str:
        car = working_car(scene)
        if car.activated:
            raise Refusal(f"{car.name} activates once a turn, and it has.")
        need_on_board(car, "activate")
        level = car.build["computer"]
        car.activated = True
        car.actions += components.ACTIONS[level]
        costs_energy = level != components.FREE_COMPUTER
        scene.record(actions=car.actions, costs_energy=costs_energy)
        if costs_energy:
            scene.step("Pay", "the energy for an automatic thought")
        if stranded_by_moving(car):
            scene.step("Fire first", "a move strands any action left")
        return f"{car.name} is activated: {count(car.actions, 'action')}"


class Move(CarAction, frozen=True):
    """Lift the Batmobile off the board to move it, for one action"""

    slash = "batmobile move"
    role = "move"
    topic = "engine"

    def resolve(self, scene: BatScene) -> str:
        car = working_car(scene)
        stranded = stranded_by_moving(car)
        spend_action(car, "move")
        if car.build["engine"] == components.INSTANT_ENGINE:
            car.place = "landing"
            scene.record(lands="now")
            scene.step("Land it", LANDING)
            return f"{car.name} leaves the board and lands at once"
        car.place, car.actions = "away", 0
        if stranded:
            scene.step("Stranded", f"{count(stranded, 'action')} lost. Undo, to use it first.")
        scene.record(lands="next-turn")
        return f"{car.name} leaves the board until the heroes' next turn"


Listed = Sequence[int | str]  # a stored miniature's id, or any other's name


def _standing(caller: BatCaller, typed: Typed) -> dict[str, str]:
    return labels([*caller.game.standing("hero"), *caller.game.standing("villain")])


def _has_menus(caller: BatCaller) -> bool:
    return 0 < len(caller.game.standing()) <= MENU_SIZE


def _read_listed(caller: BatCaller, text: str, typed: Typed, after: Sequence[str]) -> Listed:
    taken = [each for option in after for each in typed.get(option, ())]
    return read_list(text, caller.game, [m for m in caller.game.standing() if m.id not in taken])


def _miniatures(help: str, after: Sequence[str] = ()) -> Option[BatCaller]:
    return Option(
        help,
        length=LIST_LENGTH,
        read=lambda caller, text, typed: _read_listed(caller, text, typed, after),
        players_text=True,
        suggest=_standing,
        menu=lambda caller, typed: _standing(caller, typed) or None,
        comma_list=True,
    )


_OTHERS = Option[BatCaller](
    "Anyone else who is pushed, and is not stored",
    length=LIST_LENGTH,
    read=lambda caller, text, typed: _read_listed(caller, text, typed, ["pushed", "trapped"]),
    players_text=True,
    menu=lambda caller, typed: None if _has_menus(caller) else (),
)


class Land(CarAction, frozen=True):
    """Put the Batmobile down in another area, pushing back everyone there"""

    slash = "batmobile land"
    example = "area:Docks pushed:2 thugs"
    form = ("area", "pushed", "trapped", "others")
    rolls = "dice"
    odds = {"wounds": "Wounds"}
    topic = "engine"

    area: Annotated[
        str,
        Option(
            "The Batmobile area where it lands",
            read=read_area,
            players_text=True,
            suggest=area_names,
            closed=True,
        ),
    ]
    pushed: Annotated[Listed, _miniatures("Who is pushed to an adjacent area, heroes first")] = ()
    trapped: Annotated[
        Listed, _miniatures("Who has no free area to go to, and is neutralised", ["pushed"])
    ] = ()
    others: Annotated[Listed, _OTHERS] = ()

    def resolve(self, scene: BatScene) -> str:
        car = working_car(scene)
        if car.place == "on-board":
            raise Refusal(f"{car.name} is on the board. It lands after /batmobile move.")
        if car.place == "away":
            raise Refusal(f"{car.name} lands when the heroes' next turn starts.")
        game, area, pushed = scene.game, self.area, [*self.pushed, *self.others]
        if car.area and fold(area) == fold(car.area):
            raise Refusal(f"It left {car.area}, so it must land in another Batmobile area.")
        if len(pushed) + len(self.trapped) > MENU_SIZE:
            raise Refusal(f"List {MENU_SIZE} miniatures at most.")
        refuse_near_misses([*self.pushed, *self.trapped], game)
        car.area, car.place = area, "on-board"
        scene.happens(Moved(car.id))
        for place, each in enumerate(pushed, 1):
            scene.subjects[f"Wounds {place}"] = f"Wounds on {_name(game, each)}"
        scene.record(wounds=[_push(scene, car, each) for each in pushed])
        if self.trapped:
            names = [_name(game, each) for each in self.trapped]
            scene.step("Trapped and neutralised", listed(names, most=MENU_SIZE))
        for miniature in game.miniatures:
            if miniature.id in self.trapped:
                miniature.wounds = MOST_BOXES  # whatever its life is corrected to
        scene.record(neutralised=len(self.trapped))
        return f"{car.name} lands in {area}"


def _name(game: Batmobile, who: int | str) -> str:
    """Among stored miniatures, a name that is mistyped must not pass for one of theirs."""
    if isinstance(who, int) and (stored := game.miniature(who)):
        return stored.name
    return f"{who} (not stored)" if game.miniatures else str(who)


def _push(scene: BatScene, car: Car, who: int | str) -> int:
    name = _name(scene.game, who)
    if car.build["engine"] not in components.WOUNDING_ENGINES:
        scene.step(name, "pushed back, unhurt")
        return 0
    faces = scene.dice.scored("a push", die_of(scene.game, "yellow"), components.PUSH_DICE)
    rolled = dice_in_words(scene, ["yellow"] * components.PUSH_DICE, faces)
    effect = f"{count(sum(faces), 'wound')} from {rolled}"
    if isinstance(who, int) and (stored := scene.game.miniature(who)):
        wound(scene, stored, sum(faces), car, cause=effect)
    else:
        scene.step(name, effect)
    return sum(faces)


class StayAway(CarAction, frozen=True):
    """For a deadline with no area to choose from, so that the villain still gets a turn."""

    slash = "batmobile stay away"
    typed = False
    topic = "engine"

    def resolve(self, scene: BatScene) -> str:
        car = the_car(scene)
        car.place, car.actions, car.done = "away", 0, True
        return f"{car.name} stays off the board for this turn"
