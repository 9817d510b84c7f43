"""Battlebikes' plans: a turn that is given ahead, cruising, and how a shot is answered."""

from rules.battlecars.commands.moves import AHEAD, as_planned
from rules.battlecars.duties import BikeView, ReturnFire, TakeTurn
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.caution import Caution
from rules.battlecars.state import Battlecars, BikeScene
from rules.core.computer import Thinking
from rules.core.duties import Duty
from rules.core.engine import Move
from rules.core.plans import Halt, Plan, Planning, Plans, StandingOrder
from rules.text.refusals import Refusal

ALWAYS_ANSWER = StandingOrder(
    "always-return-fire", "answers each shot with its best weapon", answers="always"
)
NEVER_ANSWER = StandingOrder("never-return-fire", "lets every shot go unanswered", answers="never")


def _why_not_cruise(game: Battlecars, machine: Machine) -> str:
    if machine.may_face:
        return "it has to set its facing"
    what = machine.at and Caution(game, machine).in_its_way()
    return what and f"it is heading for {what}"


class BikePlanning(Planning[Battlecars, Machine]):
    def answer(self, view: BikeView, duty: Duty[Battlecars], plan: Plan) -> Thinking:
        game, machine = view.game, view.game.by_id(duty.seat)
        assert machine
        if isinstance(duty, ReturnFire):
            best, passing = duty.moves(view)[0], duty.default(view)
            return {"always": [best, passing], "never": [passing]}.get(plan.answers, [])
        if plan.moves == AHEAD:
            if not (isinstance(duty, TakeTurn) and game.round == plan.until):
                return []
            try:
                return [as_planned(game, machine, plan)]
            except Refusal as refusal:
                raise Halt(str(refusal)) from None
        if duty.cruises and plan.is_running(game) and (why := _why_not_cruise(game, machine)):
            raise Halt(why)
        return (yield from super().answer(view, duty, plan))

    def follow(self, scene: BikeScene, move: Move, plans: Plans, by_the_bot: bool) -> Plans:
        """Driving uses up a turn that was given ahead, and answers why any plan was halted."""
        changed, actor = dict(super().follow(scene, move, plans, by_the_bot)), scene.actor
        if actor and (plan := plans.get(actor.id)) and (plan.moves == AHEAD or plan.halted):
            is_due = scene.game.round >= plan.until
            if is_due and (actor.has_set_off or actor.done):
                changed[actor.id] = plan.without_moves()
        return changed
