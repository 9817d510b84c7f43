"""The round: who goes first, whose turn it is, and the upkeep at its end."""

from msgspec.structs import replace

from rules.battlecars.data.charts import D8, SMOKE_CLEARS_FROM
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.speeds import reveal_speeds
from rules.battlecars.mechanics.travel import obstacle_ahead
from rules.battlecars.state import Battlecars, BikeScene
from rules.core.dice import numbered
from rules.core.events import Cleared, Collided
from rules.space.grid import HEADINGS
from rules.text.lines import count
from rules.text.refusals import Refusal


def roll_order(scene: BikeScene) -> Machine:
    """Roll for the vehicle that goes first."""
    game, fighting = scene.game, scene.game.fighting
    if len(fighting) < 2:
        raise Refusal("A turn order takes two vehicles or more. Add them with /vehicle add.")
    die = numbered(len(fighting))
    face = scene.dice.one("first player", die)
    game.first, game.late_from = fighting[face - 1].id, game.next_vehicle
    scene.record(first=game.first)
    scene.step("First", f"{die.name} [{face}] {fighting[face - 1].name}")
    scene.step("Order", " → ".join(machine.name for machine in game.order))
    return fighting[face - 1]


def _boxed_in(game: Battlecars, machine: Machine) -> bool:
    """Only someone on foot can be boxed in, since a vehicle can always crash."""
    blocked = (obstacle_ahead(game, machine, heading) for heading in HEADINGS)
    return machine.kind == "pedestrian" and all(blocked)


def end_turn(scene: BikeScene, machine: Machine) -> str:
    game = scene.game
    unanswered = [attack for attack in machine.may_answer if not attack.waived]
    machine.may_answer = [replace(attack, waived=True) for attack in machine.may_answer]
    if game.to_move and game.to_move is not machine:
        raise Refusal(f"It is {game.to_move.name}'s turn, not {machine.name}'s.")
    if machine.done and unanswered:
        return f"{machine.name} holds its fire"
    if machine.done or machine.out:
        raise Refusal(f"{machine.name}'s turn is over already.")
    if machine in game.unsealed or machine.sealed:
        game.need_speeds_known()
    if machine.points_left and not _boxed_in(game, machine):
        scene.forbid(
            f"{machine.name} must /move its other {count(machine.points_left, 'point')} first."
        )
    machine.done = True
    return f"{machine.name}'s turn is over"


def keep_the_turn(scene: BikeScene) -> None:
    """A vehicle that is brought back after its place has passed waits for the next round."""
    game, before = scene.game, scene.before
    if game.first and game.round == before.round and len(game.fighting) > len(before.fighting):
        mover = before.to_move
        while (first := game.to_move) and (was := before.by_id(first.id)) and was.out and mover:
            first.done = True


def note_who_fought(scene: BikeScene) -> None:
    """Mark who has joined the fight, as such a vehicle can no longer be designed anew."""
    game = scene.game
    for event in scene.events_of(Collided):
        if machine := game.by_id(event.vehicle):
            machine.fought = True


def roll_for_smoke(scene: BikeScene) -> None:
    game = scene.game
    for marker in [marker for marker in game.markers if marker.kind == "smoke"]:
        face = scene.dice.one(f"smoke {marker.number}", D8)
        clears = face >= SMOKE_CLEARS_FROM
        scene.step(marker.label, f"d8 [{face}] {'clears' if clears else 'stays'}")
        if clears:
            scene.clear(marker)
    left = sum(marker.kind == "smoke" for marker in game.markers)
    scene.record(smoke_cleared=len(scene.events_of(Cleared)), smoke_left=left)


def end_round(scene: BikeScene) -> None:
    game = scene.game
    for machine in game.fighting:
        if machine.points_left:
            scene.step(machine.name, f"left {count(machine.points_left, 'point')} unmoved")
    reveal_speeds(scene)
    game.speeds_shown = False
    roll_for_smoke(scene)
    for machine in game.vehicles:
        if machine.locked and not machine.out:
            scene.step(machine.name, "can fire again")
        if not machine.out and machine.speed > (top := game.top_speed(machine)):
            machine.speed = top
            scene.step(machine.name, f"slows to {top}, its top speed after damage")
        if machine.owes_skid:
            scene.step(machine.name, "still owes the skid for its dead driver")
        machine.start_round()
    scene.topic = "round"


def at_its_next_turn(game: Battlecars, machine: Machine) -> tuple[Battlecars, Machine]:
    """For a vehicle whose turn is over, the board as the next round would find it now."""
    if not machine.done or game.is_decided:
        return game, machine
    later = game.copy()
    later.round += 1
    for each in later.vehicles:
        each.start_round()
    return later, later.vehicles[game.vehicles.index(machine)]
