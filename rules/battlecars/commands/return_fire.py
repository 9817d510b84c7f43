"""Answering a shot, or letting it go."""

from typing import Annotated

from rules.battlecars.commands.fire import Fire
from rules.battlecars.commands.options import BikeAction, BikeCaller, BikeScene
from rules.battlecars.machine import Attack, Machine
from rules.battlecars.mechanics.prospects import hopeful_answers
from rules.battlecars.state import Battlecars
from rules.common.options import Target, acting
from rules.core.options import Typed
from rules.core.pages import THE_CLOCK, Offer, Weight, offer
from rules.core.vehicles import Ref
from rules.text.lines import clipped
from rules.text.refusals import Question, Refusal

_MOST_ANSWERS = 4


def _owing(caller: BikeCaller, typed: Typed) -> Ref:
    """One button serves everyone who was shot at."""
    owing = [each for each in caller.game.fighting if _open_attacks(caller.game, each)]
    own = [each for each in owing if caller.owners.get(each.id) == caller.player]
    if not (candidates := own or (owing if caller.is_gm else [])):
        raise Refusal("You have no shot to answer.")
    if candidates[1:]:
        answers = {each.name: each.ref for each in candidates}
        raise Question("Which vehicle holds its fire?", "vehicle", answers)
    return caller.controlled(candidates[0].ref).ref


class HoldFire(BikeAction, frozen=True):
    slash = "fire hold"
    typed = False
    topic = "firing"

    target: Target = None  # every attacker, unless it names one
    vehicle: Annotated[Ref | None, acting(_owing)] = None

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        others = [each for each in machine.may_answer if self.target not in (None, each.attacker)]
        if others == machine.may_answer:
            raise Refusal(f"{machine.name} has no such shot to answer.")
        machine.may_answer = others
        return f"{machine.name} holds its fire"


def _open_attacks(game: Battlecars, machine: Machine) -> list[Attack]:
    return [attack for attack in machine.may_answer if hopeful_answers(game, machine, attack)]


def answers_to(game: Battlecars, machine: Machine, attack: Attack) -> list[Fire]:
    """A shot for each weapon that could do damage, the most harmful first."""
    return [
        Fire(shot.weapon, target=shot.target.ref, vehicle=machine.ref, return_fire=True)
        for shot in hopeful_answers(game, machine, attack)
    ]


def return_fire_offers(game: Battlecars, machine: Machine) -> list[Offer]:
    """They share a reply with other players' buttons, so they say whose they are."""
    attacks, offers, who = _open_attacks(game, machine), [], clipped(machine.name)
    for attack in attacks[-_MOST_ANSWERS:]:
        (best, *others), attacker = answers_to(game, machine, attack), game.by_id(attack.attacker)
        at = f" at {clipped(attacker.name)}" if attacker and attacks[1:] else ""
        weight: Weight = "plain" if attack.waived else "likely"
        offers.append(offer(f"{who}: return {best.weapon}{at}", best, THE_CLOCK, weight))
        offers += [offer(f"{who}: {shot.weapon}{at}", shot, THE_CLOCK) for shot in others]
    if not all(attack.waived for attack in attacks):
        offers.insert(1, offer("Hold fire", HoldFire(), THE_CLOCK, "owed"))
    return offers
