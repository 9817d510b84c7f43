"""Who may act, and on what figures."""

from rules.battlecars.data.charts import Surface
from rules.battlecars.machine import Figure, Machine
from rules.battlecars.state import Battlecars, BikeScene
from rules.text.refusals import Refusal


def need_wheels(machine: Machine, to: str) -> None:
    if machine.kind == "pedestrian":
        raise Refusal(f"{machine.name} is on foot, and only bikes and cars {to}.")


def need_in_fight(scene: BikeScene, machine: Machine) -> None:
    if machine.out and not machine.owes_skid:
        scene.forbid(f"{machine.name} is out of the fight: {machine.out}.")


def need_turn(scene: BikeScene, machine: Machine) -> None:
    """Refuse a driver's choice out of turn. Turns bind only once an order has been rolled."""
    if machine.stored:
        scene.game.need_speeds_known()
    if machine.out:
        scene.forbid(f"{machine.name} is out of the fight: {machine.out}.")
    elif machine.stored and scene.game.first and (mover := scene.game.to_move) is not machine:
        now = f"It is {mover.name}'s turn" if mover else "Every turn is over"
        scene.forbid(f"{now}, so {machine.name} can only return fire.")
    elif machine.done and machine.at:
        scene.forbid(f"{machine.name}'s turn is over until the next round.")
    elif machine.done:
        scene.note(f"{machine.name}'s turn is over, unless a new round has begun: /next.")


def need_on_the_board(game: Battlecars, machine: Machine) -> None:
    game.need_board()
    if machine.point is None:
        raise Refusal(f"{machine.name} is not on the board. A GM puts it there with /map place.")
    if machine.may_face:
        raise Refusal(f"After its skid, set {machine.name}'s facing first.")
    game.need_speeds_known()


def need_unfought(scene: BikeScene, machine: Machine) -> None:
    if machine.fought:
        scene.forbid(f"A vehicle is fitted out before the fight, and {machine.name} has joined it.")


def surface_for(scene: BikeScene, machine: Machine, typed: Surface | None) -> Surface:
    known = scene.game.surface_under(machine)
    if machine.at and typed not in (None, known):
        scene.forbid(f"By the board, {machine.name} is on {known}, so leave out surface.")
    return typed or known


def note_figures(scene: BikeScene, machine: Machine, figure: Figure) -> None:
    """Say so if the figures that it drives by are stand-ins."""
    if figure in machine.figures:
        scene.rests_on(machine, figure)
    elif machine.kind != "bike":
        scene.stand_in(f"a bike's {figure.partition('-')[0]} for a {machine.kind}")
