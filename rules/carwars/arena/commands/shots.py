"""The buttons for firing in an arena, and the private list of every shot."""

from typing import Annotated

from rules.carwars.arena.mechanics.targets import (
    Prospect,
    best_first,
    may_fire,
    prospects,
    rivals_of,
    who_may_fire,
)
from rules.carwars.arena.mechanics.turn_order import why_no_fire_yet
from rules.carwars.arena.screens.picture import sketch_arena
from rules.carwars.car import Car
from rules.carwars.commands.base import CarCaller, CarScene
from rules.carwars.commands.weapons import Fire
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.gunnery import aims_at
from rules.carwars.mechanics.hit_locations import Aim
from rules.carwars.state import CarWars
from rules.common.lookup.odds import rough_percent
from rules.common.options import acting
from rules.common.sheets.vehicles import ShowVehicle
from rules.core.commands import Action
from rules.core.options import Typed
from rules.core.pages import Offer, Page, offer
from rules.core.vehicles import Ref
from rules.referee.buttons import pressed_for
from rules.referee.commands import TableQuery
from rules.text.lines import Line, capital, clipped, note
from rules.text.measures import inches
from rules.text.refusals import Refusal

_MOST_LISTED = 8


def fire(car: Car, shot: Prospect, aim: Aim = "body") -> Fire:
    return Fire(target=shot.target.ref, weapon=shot.trigger, vehicle=car.ref, aim=aim)


def shot_offer(game: CarWars, car: Car, shot: Prospect) -> Offer:
    at = f" at {clipped(shot.target.name)}" if rivals_of(game, car)[1:] else ""
    label = f"{clipped(car.name)} fires{at}, {rough_percent(shot.chance)}"
    return offer(label, fire(car, shot), car.id, "likely")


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


class ListShots(TableQuery, frozen=True):
    slash = "shots?"
    belongs_to = CarWars
    typed = False
    private = True

    vehicle: Gunner = None

    def show(self, caller: CarCaller) -> Page:
        game, car = caller.game, caller.find(self.vehicle)
        game.need_arena()
        page = Page(
            f"{car.name}'s shots", picture=sketch_arena(caller.rules, game, car.map_counter.pose.xy)
        )
        unlike: dict[tuple[int, str], Prospect] = {}
        for shot in best_first(prospects(game, car)):
            unlike.setdefault((shot.target.id, triggers.in_words(car, shot.guns)), shot)
        shots = list(unlike.values())[:_MOST_LISTED]
        for number, shot in enumerate(shots, 1):
            guns, seen = triggers.in_words(game.as_it_fires(car), shot.guns), shot.seen.shot
            odds = f"{rough_percent(shot.chance)} to hit, {shot.damage:.1f} damage on average"
            where = f"{shot.target.name}'s {seen.face}, {inches(seen.range)}"
            page.lines.append(Line(odds, f"{number}. {capital(guns)} at {where}"))
            page.offers.append(offer(f"Fire {number}", fire(car, shot), car.id, "likely"))
        if not shots:
            page.lines.append(Line("No weapon that is ready has a chance at anyone."))
            page.offers = [offer("Back", ShowVehicle(car.ref), None)]
        elif why := why_no_fire_yet(game):
            page.offers = []
            page.lines.append(note(why))
        else:
            page.offers += [
                offer(f"Fire 1 at a {aim}", fire(car, shots[0], aim), car.id)
                for aim in aims_at([shots[0].target])
                if aim != "body"
            ]
        return page
