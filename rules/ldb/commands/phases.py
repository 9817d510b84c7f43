"""Revealing the orders, and moving the league's clock on."""

from rules.carwars.events import Fired
from rules.ldb.commands.options import (
    LeagueAction,
    LeagueCaller,
    need_shots_resolved,
    need_stage,
    own_duellists,
)
from rules.ldb.commands.runs import finish
from rules.ldb.mechanics.collisions import grind
from rules.ldb.mechanics.kills import find_kills
from rules.ldb.mechanics.phase_end import close_phase
from rules.ldb.mechanics.phases import play_on_the_map, reveal_for_the_gm, unseal_orders
from rules.ldb.mechanics.runs import has_no_rivals
from rules.ldb.screens.report import headline
from rules.ldb.state import LeagueScene
from rules.referee.commands import Restricted
from rules.text.lines import Line, capital
from rules.text.names import listed
from rules.text.refusals import Refusal


def resolve_orders(scene: LeagueScene) -> str:
    game = scene.game
    phase = f"Second {game.round}, phase {game.phase}"
    scene.unreported.add("speed")
    find_kills(scene)  # Damage may have been marked by hand since the last phase.
    scene.record(late=len(game.latecomers))
    late = [Line(listed(game.latecomers), "Late")] if game.latecomers else []
    orders = unseal_orders(scene)
    if not game.arena:
        reveal_for_the_gm(scene, orders)
        scene.record(shots=len(game.shooters))
        scene.topic = "orders"
        scene.aftermath = "the orders are revealed"
        return f"{phase}: {scene.aftermath}"
    play_on_the_map(scene, orders)
    _record_the_clock(scene)
    scene.record(shots=len(scene.events_of(Fired)))
    scene.brief = late  # The league's story tells the rest.
    if has_no_rivals(game):
        finish(scene)
    return f"{phase} is played{headline(scene)}"


def _record_the_clock(scene: LeagueScene) -> None:
    game = scene.game
    scene.record(round=game.round, phase=game.phase, racing=len(game.racing))
    scene.topic = "arena-combat"


def advance(scene: LeagueScene) -> str:
    """Carry out /next: reveal the orders, or close a phase that was played on the GM's map."""
    game = scene.game
    need_stage(game, "orders", "geometry")
    if game.stage == "geometry":
        need_shots_resolved(game)
        grind(scene)
        close_phase(scene)
        _record_the_clock(scene)
        return capital(scene.rules.time(game))
    if game.latecomers:
        late = listed(game.latecomers)
        raise Refusal(f"{late} must still give orders. /ldb resolve goes on without them.")
    return resolve_orders(scene)


class Resolve(LeagueAction, Restricted, frozen=True):
    """Reveal the orders now, without waiting for a latecomer (GM)"""

    slash = "ldb resolve"
    for_gm = "resolve a phase"
    moves_the_clock = True
    rolls = "dice"

    def permit(self, caller: LeagueCaller) -> None:
        own = {each.name for each in own_duellists(caller)}
        if theirs := [name for name in caller.game.latecomers if name not in own]:
            question = f"{listed(theirs, most=4)} may still give orders. Go on, as the GM?"
            caller.ask_a_gm_who_plays(question, "Go on without them")

    def resolve(self, scene: LeagueScene) -> str:
        need_stage(scene.game, "orders")
        return resolve_orders(scene)
