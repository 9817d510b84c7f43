"""The plain verbs that open a plan, in any game that has an arena."""

from rules.carwars.plans.commands import GivePlan, PlanCaller, ShowPlan, rival_names
from rules.core.options import Typed
from rules.core.verbs import Verb


def in_an_arena(caller: PlanCaller) -> bool:
    return bool(caller.game.arena)


def _ramming(caller: PlanCaller, typed: Typed) -> Typed:
    return {**typed, "moves": f"ram {typed.get('moves', 'nearest')}"}


def _targets(caller: PlanCaller, typed: Typed) -> list[str]:
    return ["nearest", *rival_names(caller, typed)]


PLAN_VERBS: tuple[Verb[PlanCaller], ...] = (
    Verb("plan", GivePlan, in_an_arena),
    Verb("plan", says="A plan needs an arena that I keep, which a GM opens with /arena new."),
    Verb(
        "ram",
        ShowPlan,
        in_an_arena,
        says="Plan to drive into the target",
        renames={"target": "moves"},
        adapt=_ramming,
        suggests={"target": _targets},
    ),
)
