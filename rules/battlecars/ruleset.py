"""Battlebikes, as the core sees it."""

from msgspec.structs import replace

from rules.battlecars.action import BikeScene
from rules.battlecars.charts import D8, PASSIVES
from rules.battlecars.display import sheet_lines
from rules.battlecars.garage import AddVehicle
from rules.battlecars.hazards import Hazard
from rules.battlecars.moving import PlanMove, face_offers
from rules.battlecars.pods import Drop
from rules.battlecars.rams import Crash, Ram
from rules.battlecars.sheetfile import SHEETS
from rules.battlecars.shooting import Fire, return_fire_offers
from rules.battlecars.sight import legal_shots, surface_under
from rules.battlecars.skids import Skid
from rules.battlecars.speed import RevealSpeeds, SetSpeed, reveal_speeds
from rules.battlecars.state import Battlecars, Machine
from rules.battlecars.topics import TOPICS
from rules.battlecars.travel import slide
from rules.battlecars.turns import RollOrder, end_round, turn_offers
from rules.core.lines import Line, capital
from rules.core.names import listed
from rules.core.pages import Offer, form_offer, offer
from rules.core.ruleset import Ruleset

_MOST_ANSWERS = _MOST_SHOTS = 4


class BattlecarsRules(Ruleset[Battlecars, Machine]):
    state = Battlecars
    title = "Battlebikes"
    first_step = "Each player adds a vehicle with /vehicle add."
    die = D8
    sheets = SHEETS
    topics = TOPICS

    def sheet(self, game: Battlecars, vehicle: Machine, *, whole: bool) -> list[Line]:
        return sheet_lines(game, vehicle, whole=whole)

    def caption(self, game: Battlecars, vehicle: Machine) -> tuple[str, bool]:
        return "out" if vehicle.out else f"speed {vehicle.speed}", bool(vehicle.out)

    def summary(self, game: Battlecars) -> list[Line]:
        if game.winner:
            return [Line(f"{game.winner.name}, the last one fighting", "Winner")]
        lines = []
        if game.order:
            order = " → ".join(machine.name + " ✓" * machine.done for machine in game.order)
            now = game.to_move.name if game.to_move else "all done, so the GM uses /next"
            lines += [Line(order, "Order"), Line(now, "Turn")]
        if game.open_secrets():
            late = listed(machine.name for machine in game.fighting if not machine.sealed)
            lines.append(Line(late or "none, so the GM uses /turn reveal", "Speeds still to seal"))
        return lines

    def panel(self, game: Battlecars, vehicle: Machine) -> list[Offer]:
        if vehicle.owes_skid:
            return [offer("Skid", Skid("driver-killed", vehicle.ref), vehicle.id, "likely")]
        if vehicle.out:
            return []
        if vehicle.may_face and vehicle.at:
            return face_offers(vehicle)
        offers = _on_the_board(game, vehicle) if vehicle.at else _on_a_real_table(game, vehicle)
        can_drop = any(ammo in PASSIVES for pod in vehicle.pods.values() for ammo in pod.load)
        offers += [form_offer("Drop", Drop, vehicle)] * (can_drop and not vehicle.locked)
        for attack in vehicle.may_answer[-_MOST_ANSWERS:]:
            if attacker := game.by_id(attack.attacker):
                label = f"Return fire at {attacker.name}"
                answers = return_fire_offers(game, vehicle, attack)[:1]
                offers += [replace(each, label=label, weight="plain") for each in answers]
        return offers + turn_offers(game) * (game.to_move is vehicle)

    def table_offers(self, game: Battlecars) -> list[Offer]:
        offers = [Offer("Add a vehicle", AddVehicle, about=None, ask=True)] * (game.round == 1)
        if not game.first and len(game.fighting) > 1:
            offers.append(offer("Roll turn order", RollOrder()))
        if game.open_secrets():
            offers.append(offer("Reveal speeds", RevealSpeeds()))
        return offers + turn_offers(game) * bool(game.vehicles)

    def upkeep(self, scene: BikeScene) -> None:
        end_round(scene)

    def unseal_all(self, scene: BikeScene) -> None:
        reveal_speeds(scene)

    def settle(self, scene: BikeScene) -> None:
        game = scene.game
        while sliding := next((machine for machine in game.vehicles if machine.skidded_at), None):
            scene.shows_board = True
            if ending := slide(scene, sliding):
                scene.step(sliding.name, ending)
        for machine in game.vehicles:
            machine.settle()

    def remark(self, scene: BikeScene, before: Battlecars) -> None:
        game, newly_out = scene.game, False
        for machine, was in game.changed_since(before):
            if machine.out and not was.out:
                scene.step(f"{machine.name} is out", machine.out)
                newly_out = True
            elif not machine.out and (top := game.top_speed(machine)) != game.top_speed(was):
                scene.step(f"{machine.name}'s top speed", f"now {top}")
        newly_out |= len(game.vehicles) < len(before.vehicles) and not before.winner
        if newly_out and game.winner:
            scene.step("Winner", f"{game.winner.name} is the last one fighting")
            scene.record(winner=game.winner.id)
        elif newly_out and game.vehicles and not game.fighting:
            scene.step("No winner", "nobody is left fighting")
        elif game.first and _turn(game) != _turn(before):
            scene.step("Turn", game.to_move.name if game.to_move else "all done this round")
            mover = game.to_move
            steps = _on_the_board(game, mover) if mover and mover.at else []
            scene.offers += [each for each in steps + turn_offers(game) if each not in scene.offers]


def _on_a_real_table(game: Battlecars, machine: Machine) -> list[Offer]:
    on_wheels = machine.kind != "pedestrian"
    possible = [
        (True, form_offer("Speed", SetSpeed, machine)),
        (on_wheels, form_offer("Corner", Skid, machine, cause="corner")),
        (any(m.kind in PASSIVES for m in game.markers), form_offer("Hazard", Hazard, machine)),
        (not machine.locked, form_offer("Fire", Fire, machine)),
        (on_wheels, form_offer("Ram", Ram, machine)),
        (on_wheels and machine.speed, offer("Crash", Crash(machine.ref), machine.id, "grave")),
    ]
    return [each for can, each in possible if can]


def _on_the_board(game: Battlecars, machine: Machine) -> list[Offer]:
    if machine.may_face:
        return face_offers(machine)
    surface = surface_under(game, machine)
    offers = [form_offer("Speed", SetSpeed, machine, surface=surface)] * (not machine.moved)
    if game.first and game.to_move is not machine:
        return offers
    offers += [offer("Move", PlanMove(None, machine.ref), None, "likely")] * bool(
        machine.points_left
    )
    for target, weapon in legal_shots(game, machine)[:_MOST_SHOTS]:
        shot = Fire(weapon, target=target.ref, vehicle=machine.ref)
        offers.append(offer(f"{capital(weapon)} at {target.name}", shot, machine.id, "likely"))
    return offers


def _turn(game: Battlecars) -> tuple[int, int | None]:
    return game.round, game.to_move.id if game.to_move else None
