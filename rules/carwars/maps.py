"""What differs between the two maps: the players' own table, and an arena that the bot keeps."""

from rules.carwars.arena.commands.drive import Drive
from rules.carwars.arena.duties import arena_duties
from rules.carwars.arena.mechanics.phases import next_phase_in_the_arena, settle_arena
from rules.carwars.arena.mechanics.turn_order import has_to_move
from rules.carwars.arena.screens.buttons import arena_offers, arena_panel
from rules.carwars.arena.screens.picture import sketch_arena
from rules.carwars.car import Car
from rules.carwars.commands.base import CarScene
from rules.carwars.commands.drops import Drop
from rules.carwars.commands.fire import Fire
from rules.carwars.duties import duties
from rules.carwars.mechanics.outcomes import record_contact
from rules.carwars.mechanics.phases import next_phase
from rules.carwars.screens.buttons import joining_offers, table_panel, vehicle_panel
from rules.carwars.state import CarWars
from rules.common.turns.clock import EndTurn
from rules.core.duties import Duty
from rules.core.engine import Move
from rules.core.pages import Offer, Picture
from rules.core.ruleset import Ruleset
from rules.text.refusals import Refusal


class TableMap:
    """The players move the counters themselves."""

    keeps_the_floor = True
    moves_with_a_way_out: tuple[type[Move], ...] = (EndTurn,)

    def __init__(self, game: CarWars) -> None:
        self.game = game

    def advance(self, scene: CarScene) -> None:
        next_phase(scene)

    def settle(self, scene: CarScene) -> None:
        """Nothing on the players' table moves by itself."""

    def end_turn(self, car: Car) -> str:
        return f"{car.name} is done"

    def owed(self) -> list[Duty[CarWars]]:
        return duties(self.game)

    def picture(self, rules: Ruleset[CarWars, Car], focus: Car | None) -> Picture | None:
        return None

    def panel(self, car: Car) -> list[Offer]:
        return vehicle_panel(self.game, car)

    def offers(self) -> list[Offer]:
        return table_panel(self.game)

    def way_out(self) -> list[Offer]:
        return []


class ArenaMap(TableMap):
    """The bot moves the counters."""

    keeps_the_floor = False
    moves_with_a_way_out = (Drive, Fire, Drop, EndTurn)

    def advance(self, scene: CarScene) -> None:
        next_phase_in_the_arena(scene)

    def settle(self, scene: CarScene) -> None:
        settle_arena(scene)
        record_contact(scene)

    def end_turn(self, car: Car) -> str:
        if has_to_move(self.game, car):
            raise Refusal(f"{car.name} has its move to make first, with /drive.")
        return f"{car.name} {'holds its fire' if car.speed else 'waits'}"

    def owed(self) -> list[Duty[CarWars]]:
        return arena_duties(self.game)

    def picture(self, rules: Ruleset[CarWars, Car], focus: Car | None) -> Picture | None:
        place = focus.counter.pose.xy if focus and focus.counter else None
        return sketch_arena(rules, self.game, place)

    def panel(self, car: Car) -> list[Offer]:
        return arena_panel(self.game, car)

    def offers(self) -> list[Offer]:
        return [*arena_offers(self.game), *joining_offers(self.game)]

    def way_out(self) -> list[Offer]:
        return [each for each in arena_offers(self.game) if not each.command.for_gm]


def map_of(game: CarWars) -> TableMap:
    return ArenaMap(game) if game.arena else TableMap(game)
