"""The buttons for what can be done next."""

from collections.abc import Iterator

from rules.battlecars.commands.collisions import Crash, Ram
from rules.battlecars.commands.designer import Designer
from rules.battlecars.commands.fire import Fire, HoldFire, answers_to
from rules.battlecars.commands.moves import PlanDrive
from rules.battlecars.commands.pods import Drop
from rules.battlecars.commands.skids import Hazard, Skid, face_offers
from rules.battlecars.commands.turns import RevealSpeeds, RollOrder, SetSpeed
from rules.battlecars.commands.vehicles import AddVehicle
from rules.battlecars.data.charts import MISSILES, PASSIVES
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.pods import droppable, pods_with
from rules.battlecars.mechanics.prospects import (
    hopeful_shots,
    open_attacks,
    open_targets,
    targets_left,
)
from rules.battlecars.mechanics.speeds import why_speed_stands
from rules.battlecars.state import Battlecars, BikeScene
from rules.common.board.maps import NewMap
from rules.common.game.end import END_GAME
from rules.common.turns.clock import done_offer, next_offer
from rules.core.engine import Move
from rules.core.events import Decided
from rules.core.pages import (
    THE_CLOCK,
    THE_GAME,
    WHOLE_TABLE,
    Offer,
    Weight,
    for_whoever_presses,
    form_offer,
    offer,
    open_offers,
)
from rules.text.lines import capital, clipped

_MOST_SHOTS = _MOST_ANSWERS = 4
_MOST_ASKED = 4  # vehicles, for the steps that anyone may press
_PLAN = offer("Plan turn", PlanDrive(), None, "owed")  # for whoever presses it


def _design_offer(machine: Machine) -> Offer:
    return offer(f"Design {clipped(machine.name)}", Designer(machine.ref), None)


def offers_after(scene: BikeScene, move: Move) -> list[Offer]:
    if scene.events_of(Decided):
        return [END_GAME]
    return [_design_offer(scene.actor)] if isinstance(move, AddVehicle) and scene.actor else []


def owed_offers(game: Battlecars, machine: Machine) -> list[Offer]:
    if machine.owes_skid:
        return [offer("Skid", Skid("driver-killed", machine.ref), machine.id, "owed")]
    return face_offers(machine) + _return_fire_offers(game, machine)


def vehicle_offers(game: Battlecars, machine: Machine) -> list[Offer]:
    offers = owed_offers(game, machine)
    if machine.out or machine.may_face or game.is_decided:
        return offers
    offers += _on_the_board(game, machine) if machine.at else _on_a_real_table(game, machine)
    if _may_act(game, machine) and droppable(game, machine):
        offers.append(form_offer("Drop", Drop, machine))
    if not game.first or game.to_move is machine:
        offers += _turn_offers(game, machine)
    return offers if machine.fought else [*offers, _design_offer(machine)]


def _may_act(game: Battlecars, machine: Machine) -> bool:
    """On a real table with no order, the players keep their own turns."""
    return game.speeds_known and (game.is_turn_of(machine) or not (machine.at or game.first))


def _has_a_shot(game: Battlecars, machine: Machine) -> bool:
    has_round = any(pods_with(machine, weapon) for weapon in MISSILES)
    if machine.locked or not (has_round and targets_left(machine)):
        return False
    return bool(open_targets(game, machine)) or len(game.fighting) == 1  # then it is on paper


def _on_a_real_table(game: Battlecars, machine: Machine) -> list[Offer]:
    on_wheels = machine.kind != "pedestrian"
    may_act, knows_speed = _may_act(game, machine), game.speeds_known
    now: Weight = "likely" if game.is_turn_of(machine) else "plain"
    unset: Weight = now if machine.speed == machine.start_speed else "plain"
    if machine in game.unsealed:
        unset = "likely"
    rolling = on_wheels and knows_speed and machine.speed
    hazards = knows_speed and any(marker.kind in PASSIVES for marker in game.markers)
    return open_offers(
        (not why_speed_stands(game, machine), form_offer("Speed", SetSpeed, machine, unset)),
        (rolling, form_offer("Corner", Skid, machine, now, cause="corner")),
        (may_act and _has_a_shot(game, machine), form_offer("Fire", Fire, machine, now)),
        (hazards, form_offer("Hazard", Hazard, machine)),
        (on_wheels and may_act, form_offer("Ram", Ram, machine)),
        (rolling, form_offer("Crash", Crash, machine, "grave")),
    )


def _on_the_board(game: Battlecars, machine: Machine) -> Iterator[Offer]:
    if _may_act(game, machine):
        own = offer(
            f"Plan {clipped(machine.name)}'s turn", PlanDrive(None, machine.ref), None, "owed"
        )
        yield _PLAN if game.first else own
        has_arrived = machine.has_set_off and not machine.points_left
        for shot in hopeful_shots(game, machine)[:_MOST_SHOTS] if has_arrived else ():
            fire = Fire(shot.weapon, target=shot.target.ref, vehicle=machine.ref)
            label = f"{capital(shot.weapon)} at {shot.target.name}, range {shot.range}"
            yield offer(label, fire, WHOLE_TABLE, "likely")
    elif game.speeds_known:
        yield offer("Plan ahead", PlanDrive(None, machine.ref), None)
    if not why_speed_stands(game, machine):
        weight: Weight = "likely" if machine in game.unsealed else "plain"
        yield form_offer("Speed", SetSpeed, machine, weight, surface=game.surface_under(machine))


def _turn_steps(game: Battlecars) -> list[Offer]:
    """The likely steps of whoever is to move. With no order, they are for whoever presses them."""
    if not game.fighting:
        return []
    if game.unsealed:
        return [form_offer("Speed", SetSpeed, weight="likely")]
    if mover := game.to_move:
        return [each for each in vehicle_offers(game, mover) if each.expected]
    free = [each for each in game.fighting if _may_act(game, each) and not each.may_face]
    steps = [_PLAN] if any(each.at for each in free) else []
    forms: dict[str, Offer] = {}
    for machine in [each for each in free if not each.at][:_MOST_ASKED]:
        forms |= {e.label: e for e in _on_a_real_table(game, machine) if e.expected}
    steps += [for_whoever_presses(each, "vehicle") for each in forms.values()]
    return [*steps, *_turn_offers(game)]


def table_offers(game: Battlecars) -> list[Offer]:
    setting_up, several = game.round == 1, len(game.fighting) > 1
    if game.is_decided:
        return [END_GAME]
    return _turn_steps(game) + open_offers(
        (not game.speeds_known, offer("Reveal speeds", RevealSpeeds())),
        (several and not game.first, offer("Roll turn order", RollOrder(first=True), THE_GAME)),
        (
            several and setting_up and not game.board,
            offer("Lay out a board", NewMap(first=True), THE_GAME),
        ),
        (setting_up, form_offer("Add a vehicle", AddVehicle)),
    )


def _turn_offers(game: Battlecars, machine: Machine | None = None) -> list[Offer]:
    """The buttons that end a turn or the round, for this vehicle or whoever presses them."""
    if not game.speeds_known:
        return []
    if mover := game.to_move:
        label = f"End {clipped(mover.name)}'s turn"
        return [] if mover.points_left else [done_offer(mover.ref, label)]
    waiting = [each for each in ([machine] if machine else game.fighting) if not each.done]
    can_stop = waiting and not any(each.points_left for each in waiting)
    done = [done_offer(machine.ref if machine and machine.at else None)] if can_stop else []
    return [*done, next_offer("Next round", "likely")]


def _return_fire_offers(game: Battlecars, machine: Machine) -> list[Offer]:
    """These buttons share a reply with other players', so they say whose they are."""
    attacks, offers, who = open_attacks(game, machine), [], clipped(machine.name)
    for attack in attacks[-_MOST_ANSWERS:]:
        (best, *others), attacker = answers_to(game, machine, attack), game.by_id(attack.attacker)
        at = f" at {clipped(attacker.name)}" if attacker and attacks[1:] else ""
        weight: Weight = "plain" if attack.waived else "likely"
        offers.append(offer(f"{who}: return {best.weapon}{at}", best, THE_CLOCK, weight))
        offers += [offer(f"{who}: return {shot.weapon}{at}", shot, THE_CLOCK) for shot in others]
    if not all(attack.waived for attack in attacks):
        offers.insert(1, offer("Hold fire", HoldFire(), THE_CLOCK, "owed"))
    return offers
