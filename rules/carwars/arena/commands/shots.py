"""The buttons for firing in an arena, and the private list of every shot."""

from typing import Annotated

from msgspec.structs import replace

from rules.carwars.arena.mechanics.targets import (
    Prospect,
    at_each_mark,
    best_first,
    may_fire,
    prospects,
    rivals_of,
    who_may_fire,
)
from rules.carwars.arena.mechanics.turn_order import why_no_fire_yet
from rules.carwars.arena.mechanics.walls import WallProspect, best_at_a_wall
from rules.carwars.arena.screens.picture import sketch_arena
from rules.carwars.arena.screens.shots import automatic_lines, shot_lines, wall_line
from rules.carwars.car import Car
from rules.carwars.commands.attack_options import A_WALL
from rules.carwars.commands.base import CarCaller, CarScene
from rules.carwars.commands.fire import Fire
from rules.carwars.mechanics import triggers
from rules.carwars.state import CarWars
from rules.carwars.supplies import supplies_of
from rules.common.lookup.odds import rough_percent
from rules.common.options import acting
from rules.common.sheets.vehicles import ShowVehicle
from rules.core.commands import Action
from rules.core.options import Typed
from rules.core.pages import Choice, Menu, Offer, Page, Weight, offer
from rules.core.vehicles import Ref
from rules.referee.buttons import pressed_for
from rules.referee.commands import Prompt
from rules.text.lines import Line, clipped, note, spoken
from rules.text.refusals import Refusal

_MOST_LISTED = 8
_ROOM_FOR_NAMES = 24  # characters of a button's id


def fire(car: Car, shot: Prospect) -> Fire:
    aimed = None if set(shot.unaimed).isdisjoint(car.guns) else shot.guns[0]
    return Fire(target=shot.target.ref, weapon=shot.trigger, vehicle=car.ref, aimed=aimed)


def _button(label: str, car: Car, shot: Fire, weight: Weight = "likely") -> Offer:
    """A gun goes by its name, which reads better in the log, unless that is too long."""
    names = shot.weapon, shot.aimed
    if sum(len(name or "") for name in names) > _ROOM_FOR_NAMES:
        numbers = {name: number for number, name in triggers.by_number(car).items()}
        weapon, aimed = (name and numbers.get(name, name) for name in names)
        shot = replace(shot, weapon=weapon, aimed=aimed)
    return offer(label, shot, car.id, weight)


def fire_at_its_mark(car: Car, shot: Prospect) -> Fire:
    at = shot.seen.shot
    return replace(fire(car, shot), side=at.face, aim=at.aim, tyre=at.corner or None)


def wall_offer(car: Car, shot: WallProspect) -> Offer:
    label = f"{clipped(car.name)} fires at the wall, {rough_percent(shot.chance)}"
    return _button(label, car, Fire(target=A_WALL, weapon=shot.mount, vehicle=car.ref))


def shot_offer(game: CarWars, car: Car, shot: Prospect) -> Offer:
    at = f" at {clipped(shot.target.name)}" if rivals_of(game, car)[1:] else ""
    label = f"{clipped(car.name)} fires{at}, {rough_percent(shot.chance)}"
    return _button(label, car, fire(car, shot))


def _gunner(caller: CarCaller, typed: Typed) -> Ref:
    game = caller.game
    game.need_arena()
    able = who_may_fire(game, caller.own_vehicles() or game.vehicles)
    if len(able) == 1:
        return caller.controlled(able[0].ref).ref
    return pressed_for(caller, lambda car: may_fire(game, car)) or caller.controlled(None).ref


Gunner = Annotated[Ref | None, acting(_gunner)]


class HoldFire(Action, frozen=True):
    """Let the rest of this turn's shots go by"""

    slash = "hold-fire"
    belongs_to = CarWars
    typed = False
    topic = "arena-fire"

    vehicle: Gunner = None

    def resolve(self, scene: CarScene) -> str:
        scene.game.need_arena()
        car = scene.vehicle(self.vehicle)
        if car.map_counter.holds_fire:
            raise Refusal(f"{car.name} is holding its fire already.")
        car.map_counter.holds_fire = True
        return f"{car.name} holds its fire for this turn"


class ListShots(Prompt, frozen=True):
    slash = "shots?"
    belongs_to = CarWars

    vehicle: Gunner = None
    number: int = 1  # of the shot whose marks are offered

    def show(self, caller: CarCaller) -> Page:
        game, car = caller.game, caller.find(self.vehicle)
        game.need_arena()
        picture = replace(sketch_arena(caller.rules, game, car.map_counter.pose.xy), is_brief=True)
        page = Page(f"{car.name}'s shots", picture=picture, is_planner=True)
        alike: dict[tuple[int, str, bool], Prospect] = {}
        for shot in best_first(prospects(game, car)):
            key = shot.target.id, triggers.in_words(car, sorted(shot.guns)), bool(shot.unaimed)
            alike.setdefault(key, shot)
        shots, walls = list(alike.values())[:_MOST_LISTED], best_at_a_wall(game, car)
        page.lines = list(shot_lines(caller.rules, game, car, shots))
        page.lines += [wall_line(car, each) for each in walls]
        if not page.lines:
            why = triggers.why_nobody_fires(game.as_it_fires(car))
            page.lines.append(Line(why or "No weapon that is ready has a chance at anyone."))
            page.offers = [offer("Back", ShowVehicle(car.ref), None)]
        elif why := why_no_fire_yet(game):
            page.lines.append(note(why))
        else:
            page.offers = [
                _button(f"Fire {number}", car, fire(car, shot))
                for number, shot in enumerate(shots, 1)
            ]
            page.offers += [wall_offer(car, each) for each in walls]
            self._add_marks(page, game, car, shots)
            if car.substitute:
                stand_in = spoken(car.substitute)
                page.lines.append(note(f"If its {stand_in} fires, nobody drives for this turn."))
        page.lines += [*automatic_lines(caller.rules, game, car), supplies_of(car)]
        return page

    def _add_marks(self, page: Page, game: CarWars, car: Car, shots: list[Prospect]) -> None:
        """Offer one shot at each other side or part of its target, and a menu of the shots."""
        number = min(max(self.number, 1), len(shots))
        for shot in shots[number - 1 : number]:
            marks = {
                f"{number} at its {spoken(name)}, {rough_percent(each.chance)}": each
                for name, each in at_each_mark(game, car, shot).items()
                if each.chance and name != shot.seen.shot.face
            }
            for label, each in marks.items():
                page.offers.append(_button(label, car, fire_at_its_mark(car, each), "plain"))
            if not marks:
                page.lines.append(note(f"Shot {number} has no chance at any other side or part."))
        if shots[1:]:
            choices = [Choice(n, f"Aim shot {n} at a part") for n in range(1, len(shots) + 1)]
            menu = Offer("Aim at a part", ListShots, {"vehicle": car.ref, "number": number}, None)
            page.menus = [Menu(menu, "number", choices)]
