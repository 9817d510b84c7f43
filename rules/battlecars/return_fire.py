"""Answering a shot, or letting it go."""

from rules.battlecars.action import BikeAction, BikeScene
from rules.battlecars.aiming import hopeful_answers
from rules.battlecars.machine import Attack, Machine
from rules.battlecars.shooting import Fire
from rules.battlecars.state import Battlecars
from rules.common.options import OwnVehicle, Target
from rules.core.pages import THE_CLOCK, Offer, Weight, offer
from rules.core.vehicles import Ref
from rules.text.lines import clipped
from rules.text.refusals import Refusal

_MOST_ANSWERS = 4


class HoldFire(BikeAction, frozen=True):
    slash = "fire hold"
    typed = False
    topic = "firing"

    target: Target = None
    vehicle: OwnVehicle = None

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        unanswered = [attack for attack in machine.may_answer if attack.attacker != self.target]
        if unanswered == machine.may_answer:
            raise Refusal(f"{machine.name} has no such shot to answer.")
        machine.may_answer = unanswered
        return f"{machine.name} holds its fire"


def answers_to(game: Battlecars, machine: Machine, attack: Attack) -> list[Fire]:
    """A shot for each weapon that could do damage, the most harmful first."""
    return [
        Fire(shot.weapon, target=shot.target.ref, vehicle=machine.ref, return_fire=True)
        for shot in hopeful_answers(game, machine, attack)
    ]


def return_fire_offers(game: Battlecars, machine: Machine) -> list[Offer]:
    """They share a reply with other players' buttons, so they say whose they are."""
    attacks = [attack for attack in machine.may_answer if hopeful_answers(game, machine, attack)]
    offers, who = [], clipped(machine.name)
    for attack in attacks[-_MOST_ANSWERS:]:
        (best, *others), attacker = answers_to(game, machine, attack), game.by_id(attack.attacker)
        at = f" at {clipped(attacker.name)}" if attacker and attacks[1:] else ""
        weights: tuple[Weight, Weight] = ("plain", "plain") if attack.waived else ("owed", "likely")
        offers.append(offer(f"{who}: return {best.weapon}{at}", best, THE_CLOCK, weights[0]))
        if not attack.waived:
            hold = HoldFire(Ref(attack.attacker), machine.ref)
            offers.append(offer(f"{who}: hold{at}", hold, THE_CLOCK, weights[1]))
        offers += [offer(f"{who}: {shot.weapon}{at}", shot, THE_CLOCK) for shot in others]
    return offers
