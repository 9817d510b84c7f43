"""Battlebikes, as the core sees it."""

from collections.abc import Collection
from functools import cached_property

from rules.battlecars.box import DIAGRAM, EIGHT
from rules.battlecars.commands.moves import Drive
from rules.battlecars.commands.skids import SetDiagram, face_offers
from rules.battlecars.commands.turns import RollOrder
from rules.battlecars.commands.vehicles import AddVehicle
from rules.battlecars.commands.verbs import VERBS
from rules.battlecars.computer import BikeComputer
from rules.battlecars.data.charts import D8
from rules.battlecars.data.house_rules import SEALED_SPEEDS
from rules.battlecars.duties import duties
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.judging import BikeJudging
from rules.battlecars.mechanics.speeds import reveal_speeds
from rules.battlecars.mechanics.travel import leave_skid_marks, leave_trail, owed_slide, slide
from rules.battlecars.mechanics.turns import (
    end_round,
    end_turn,
    keep_the_turn,
    note_who_fought,
    roll_for_smoke,
)
from rules.battlecars.planning import ALWAYS_ANSWER, NEVER_ANSWER, BikePlanning
from rules.battlecars.screens.offers import offers_after, owed_offers, table_offers, vehicle_offers
from rules.battlecars.screens.record_sheet import record_sheet
from rules.battlecars.screens.sheets import SHEETS, sheet_lines, whereabouts
from rules.battlecars.staging import BikeStaging
from rules.battlecars.state import Battlecars, BikeScene
from rules.battlecars.topics.movement import TOPICS
from rules.battlecars.upgrades import keep_the_result, keep_what_was_agreed, name_the_halted
from rules.common.board.maps import NewMap
from rules.common.game.settings import SetHouseRule
from rules.common.scenarios.goals import QUICK_LIMIT, SetGoals
from rules.common.turns.clock import new_turn_offer
from rules.core.duties import Duty
from rules.core.engine import Move
from rules.core.events import Decided, Skidded
from rules.core.goals import HOW_IT_ENDED, Result
from rules.core.pages import Offer, box_form
from rules.core.plans import CRUISE
from rules.core.record_sheets import RecordSheet
from rules.core.ruleset import Ruleset
from rules.core.views import View
from rules.text.lines import Line, capital
from rules.text.names import listed


def _result_line(game: Battlecars, result: Result) -> Line:
    if not result.seats:
        return Line(HOW_IT_ENDED.get(result.how, "nobody is left fighting"), "A draw")
    if not (winners := [each for each in game.vehicles if each.id in result.seats]):
        return Line("a vehicle that has left", "Winner")
    names, side = listed(machine.name for machine in winners), winners[0].team
    how = HOW_IT_ENDED.get(result.how, "" if side else "the last one fighting")
    return Line(
        ", ".join(filter(None, [f"{side}, with {names}" if side else names, how])), "Winner"
    )


class BattlecarsRules(BikeJudging, Ruleset[Battlecars, Machine]):
    state = Battlecars
    title = "Battlebikes"
    pitch = "bikes and cars in Battlecars, on your own board or the bot's"
    first_step = "Each player adds a vehicle with /vehicle add."
    a_turn = "Set your speed, move on your own board, take any corners and fire."
    a_turn_on_the_map = (
        "Press Plan turn, steer, pick your shots and press Go. The last side in the fight wins."
    )
    a_turn_on_a_course = "Press Plan turn, steer for the next line on the map, and press Go."
    samples = (AddVehicle("Viper", speed=7), AddVehicle("Hog", speed=4))
    opening = (NewMap(), RollOrder(), SetGoals(limit=QUICK_LIMIT))
    standing_orders = (ALWAYS_ANSWER, NEVER_ANSWER, CRUISE)
    upgraders = {1: name_the_halted, 2: keep_what_was_agreed, 3: keep_the_result}
    answers_in_a_reply = 2
    die = D8
    computer = BikeComputer()
    sheets = SHEETS
    staging = BikeStaging()
    box = {DIAGRAM: box_form(SetDiagram), EIGHT: box_form(SetHouseRule, name=EIGHT.key)}
    verbs = VERBS
    topics = TOPICS

    @cached_property
    def planning(self) -> BikePlanning:
        return BikePlanning(self)

    def sheet(self, game: Battlecars, vehicle: Machine, *, whole: bool) -> list[Line]:
        return sheet_lines(game, vehicle, whole=whole)

    def record_sheet(self, game: Battlecars, vehicle: Machine) -> RecordSheet:
        return record_sheet(game, vehicle)

    def beside_the_sheet(self, game: Battlecars, vehicle: Machine) -> list[Line]:
        return [Line(capital(" · ".join(whereabouts(vehicle))))] if vehicle.at else []

    def caption(self, game: Battlecars, vehicle: Machine) -> str:
        return "out" if vehicle.out else f"speed {vehicle.speed}"

    def summary(self, game: Battlecars) -> list[Line]:
        if result := self.result(game):
            return [_result_line(game, result)]
        order = " → ".join(f"{m.name} ✓" if m.done else m.name for m in game.order)
        return [Line(order, "Order")] if order else []

    def owed(self, game: Battlecars) -> list[Duty[Battlecars]]:
        return duties(game)

    def has_a_turn_order(self, game: Battlecars) -> bool:
        return bool(game.first) or game.rule(SEALED_SPEEDS) == "on"

    def may_end_turn(self, game: Battlecars) -> list[int]:
        return [game.to_move.id] if game.to_move else super().may_end_turn(game)

    def end_turn(self, scene: BikeScene, seat: int) -> str:
        return end_turn(scene, scene.vehicle(seat))

    def panel(self, game: Battlecars, vehicle: Machine) -> list[Offer]:
        return vehicle_offers(game, vehicle)

    def owed_offers(self, game: Battlecars, vehicle: Machine) -> list[Offer]:
        return owed_offers(game, vehicle)

    def table_offers(self, game: Battlecars) -> list[Offer]:
        return table_offers(game)

    def own_turn_offers(self, game: Battlecars) -> list[Offer]:
        return [new_turn_offer("Next round")] if game.fighting and not game.is_decided else []

    def offers_after(self, scene: BikeScene, move: Move) -> list[Offer]:
        return offers_after(scene, move)

    def way_out(self, game: Battlecars, move: Move) -> list[Offer]:
        machine = game.by_id(move.vehicle) if isinstance(move, Drive) else None
        return face_offers(machine) if machine else []

    def is_out(self, game: Battlecars, vehicle: Machine) -> bool:
        return bool(vehicle.out)

    def why_out(self, game: Battlecars, vehicle: Machine) -> str:
        return vehicle.out

    def winners(self, game: Battlecars) -> tuple[int, ...]:
        return tuple(machine.id for machine in game.winners)

    def is_tied(self, game: Battlecars) -> bool:
        return game.has_one_side_left and not game.fighting

    def secrets_of(self, view: View[Battlecars], seats: Collection[int]) -> set[str]:
        return {machine.sealed for machine in view.game.vehicles if machine.id in seats}

    def upkeep(self, scene: BikeScene) -> None:
        end_round(scene)

    def roll_for_markers(self, scene: BikeScene) -> None:
        roll_for_smoke(scene)

    def unseal_all(self, scene: BikeScene) -> None:
        reveal_speeds(scene)

    def settle(self, scene: BikeScene) -> None:
        game = scene.game
        while scene.events_of(Skidded) and (
            sliding := next((each for each in game.vehicles if owed_slide(scene, each)), None)
        ):
            slide(scene, sliding)
        for machine in game.vehicles:
            machine.settle()
        keep_the_turn(scene)
        note_who_fought(scene)
        leave_trail(scene)
        leave_skid_marks(scene)

    def remark(self, scene: BikeScene) -> None:
        game = scene.game
        for machine, was in game.changed_since(scene.before):
            if not (machine and was):
                continue
            if machine.out and not was.out:
                scene.step(f"{machine.name} is out", machine.out)
            elif not machine.out and game.top_speed(machine) != game.top_speed(was):
                scene.step(f"{machine.name}'s top speed", f"now {game.top_speed(machine)}")
        if scene.events_of(Decided) and (result := self.result(game)):
            scene.working.append(_result_line(game, result))
            scene.record(winners=list(result.seats), draw=not result.seats)
