"""Car Wars, as the core sees it."""

from collections.abc import Sequence

from rules.carwars.arena.commands.construction import NewArena
from rules.carwars.arena.commands.drive import Drive
from rules.carwars.arena.duties import arena_duties
from rules.carwars.arena.mechanics.phases import next_phase_in_the_arena, settle_arena
from rules.carwars.arena.mechanics.targets import is_out
from rules.carwars.arena.mechanics.turn_order import has_to_move
from rules.carwars.arena.mechanics.victory import is_decided, still_in
from rules.carwars.arena.screens.buttons import arena_offers, arena_panel
from rules.carwars.arena.screens.picture import sketch_arena
from rules.carwars.arena.screens.reel import reel_of
from rules.carwars.car import Car
from rules.carwars.commands.base import CarScene
from rules.carwars.commands.vehicles import AddCar
from rules.carwars.commands.weapons import Drop, Fire
from rules.carwars.computer import DuelDriver
from rules.carwars.data.blueprints import ready_layouts
from rules.carwars.data.charts import D6
from rules.carwars.duties import duties
from rules.carwars.garage.screens.sheets import SHEETS
from rules.carwars.mechanics import road_hazards
from rules.carwars.mechanics.aftermath import Aftermath
from rules.carwars.mechanics.outcomes import record_contact, record_facts
from rules.carwars.mechanics.phases import next_phase
from rules.carwars.mechanics.upkeep import settle_cars
from rules.carwars.screens.buttons import joining_offers, skid_offers, table_panel, vehicle_panel
from rules.carwars.screens.sheet import sheet_lines
from rules.carwars.state import CarWars
from rules.carwars.topics.arena import ARENA
from rules.carwars.topics.garage import GARAGE
from rules.carwars.topics.handling import TOPICS
from rules.common.game.end import END_GAME
from rules.common.turns.clock import EndTurn
from rules.core.duties import CRUISE, Duty
from rules.core.engine import Move
from rules.core.events import Decided, Event, Won, Wrecked
from rules.core.pages import Offer, Picture
from rules.core.reels import Reel
from rules.core.ruleset import Ruleset
from rules.text.lines import Line, capital, spoken
from rules.text.measures import mixed
from rules.text.refusals import Refusal


class CarWarsRules(Ruleset[CarWars, Car], Aftermath):
    state = CarWars
    title = "Car Wars"
    pitch = "handling, crashes, stunts and gunnery, with the advanced maneuvers"
    first_step = (
        "Each player picks a sample with /carwars add, or pastes a stat line into /garage add."
    )
    a_turn = "Move your inches on your own map, make any maneuver, fire, and press Done."
    a_turn_on_the_map = (
        "Press Drive, pick a maneuver and press Go. Once all have moved, fire. The last vehicle "
        "in the fight wins."
    )
    samples = (
        AddCar("Ace", template=SHEETS.sample("hornet"), speed=60, skill=1),
        AddCar("Rig", template=SHEETS.sample("whippet"), speed=40),
    )
    even_match = (samples[0], AddCar("Rig", template=SHEETS.sample("gadfly"), speed=40))
    opening = (NewArena(ready_layouts()["foundry"]),)
    standing_orders = (CRUISE,)
    upgraders = {}
    clock = "phase"
    die = D6
    marker_kinds = tuple(map(spoken, road_hazards.KINDS))
    computer = DuelDriver()
    sheets = SHEETS
    topics = (*TOPICS, *GARAGE, *ARENA)

    def time(self, game: CarWars) -> str:
        return f"turn {game.round}, phase {game.phase}"

    def advance(self, scene: CarScene) -> str:
        (next_phase_in_the_arena if scene.game.arena else next_phase)(scene)
        return f"{capital(self.time(scene.game))} begins"

    def end_turn(self, scene: CarScene, seat: int) -> str:
        car = scene.vehicle(seat)
        if car.skid_die:
            raise Refusal(f"{car.name} must first adjust its skid die of {car.skid_die}.")
        if car.done:
            raise Refusal(f"{car.name} is done with this phase already.")
        car.done = True
        if not car.counter:
            return f"{car.name} is done"
        if has_to_move(scene.game, car):
            raise Refusal(f"{car.name} has its move to make first, with /drive.")
        return f"{car.name} {'holds its fire' if car.speed else 'waits'}"

    def way_out(self, game: CarWars, move: Move) -> list[Offer]:
        skid = next((skid_offers(game, car) for car in game.vehicles if car.skid_die), [])
        if game.arena and isinstance(move, Drive | Fire | Drop | EndTurn):
            return skid or [each for each in arena_offers(game) if not each.command.for_gm]
        return skid if isinstance(move, EndTurn) else []

    def reel(self, game: CarWars, events: Sequence[Event]) -> Reel | None:
        return reel_of(game, self.picture(game), events)

    def picture(self, game: CarWars, focus: Car | None = None) -> Picture | None:
        place = focus.counter.pose.xy if focus and focus.counter else None
        return sketch_arena(self, game, place) if game.arena else None

    def sheet(self, game: CarWars, vehicle: Car, *, whole: bool) -> list[Line]:
        return sheet_lines(game, vehicle, whole=whole)

    def caption(self, game: CarWars, vehicle: Car) -> str:
        return f"{mixed(vehicle.speed)} mph"

    def panel(self, game: CarWars, vehicle: Car) -> list[Offer]:
        if vehicle.skid_die:
            return skid_offers(game, vehicle)
        return arena_panel(game, vehicle) if game.arena else vehicle_panel(game, vehicle)

    def owed_offers(self, game: CarWars, vehicle: Car) -> list[Offer]:
        return skid_offers(game, vehicle)

    def keeps_the_floor(self, game: CarWars) -> bool:
        return not game.arena

    def table_offers(self, game: CarWars) -> list[Offer]:
        return [*arena_offers(game), *joining_offers(game)] if game.arena else table_panel(game)

    def offers_after(self, scene: CarScene, move: Move) -> list[Offer]:
        return [END_GAME] if scene.events_of(Decided) else []

    def owed(self, game: CarWars) -> list[Duty[CarWars]]:
        return arena_duties(game) if game.arena else duties(game)

    def is_out(self, game: CarWars, vehicle: Car) -> bool:
        return is_out(vehicle)

    def why_out(self, game: CarWars, vehicle: Car) -> str:
        stranded = vehicle.is_awake("driver")
        return "it can neither move nor shoot" if stranded else "its driver is unconscious or dead"

    def winners(self, game: CarWars) -> tuple[int, ...]:
        left = tuple(car.id for car in still_in(game))
        is_last = len(left) == 1 < len(game.vehicles)
        return left if is_last and (not game.arena or is_decided(game)) else ()

    def is_tied(self, game: CarWars) -> bool:
        is_contest = bool(game.arena and game.vehicles[1:])
        return is_contest and len(still_in(game)) != 1 and is_decided(game)

    def settle(self, scene: CarScene) -> None:
        if scene.game.arena:
            settle_arena(scene)
            record_contact(scene)
        settle_cars(scene)
        for car in scene.game.vehicles:
            if car.owes_blowout:
                owes = f"{car.name} owes a hazard for its lost tyre"
                scene.note(f"{owes}: its next action or /next rolls it.")

    def remark(self, scene: CarScene) -> None:
        record_facts(scene)
        names = self.seats(scene.game)
        for car in filter(None, (scene.game.by_id(e.vehicle) for e in scene.events_of(Wrecked))):
            scene.step(f"{car.name} is out", self.why_out(scene.game, car))
        for won in scene.events_of(Won):
            last = "in the fight" if scene.game.arena else "with a driver"
            scene.step("", f"{names[won.seats[0]]} is the last {last}")
