"""/plan, and the one-tap Chase and Race."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal
from zlib import crc32

from msgspec.structs import replace

from rules.carwars.car import Car
from rules.carwars.plans import reading
from rules.carwars.plans.piloting import Forecast, Piloting
from rules.carwars.plans.planner import Planner
from rules.carwars.plans.terms import MOST_TURNS, Aim, Firing, Listed, terms_of
from rules.carwars.state import Duel
from rules.common.turns import plans
from rules.common.turns.plans import SAME_AGAIN, PhaseByPhase, PlanCommand, shown_plan
from rules.core.commands import Command
from rules.core.options import Option, Typed, parsed, values_of
from rules.core.pages import THE_CLOCK, Offer, Page, Redirect, fits_a_button, offer, open_offers
from rules.core.plans import STRAIGHT, Plan, Plans
from rules.core.tactics import has_an_aim
from rules.core.vehicles import Ref, reference_in
from rules.referee.caller import Caller
from rules.referee.commands import Prompt
from rules.referee.transaction import Transaction
from rules.text.lines import clipped
from rules.text.names import fold, listed
from rules.text.refusals import Question, Refusal, require

PlanCaller = Caller[Any, Car]

_TERMS = ("moves", "speed", "fire", "risk", "drop", "turns")
_NONE, _BY_HAND, _SAME = "none", "phase by phase", "same"
_NOT_MOVES = dict.fromkeys((_NONE, "off", "drop", "cancel", "clear"), _NONE)
_NOT_MOVES |= dict.fromkeys((fold(_BY_HAND), "by-hand", "manual"), _BY_HAND)
_NOT_MOVES |= dict.fromkeys((_SAME, "again", "same-again"), _SAME)


def _piloting(caller: PlanCaller) -> Piloting[Any]:
    caller.game.need_arena()
    planning = caller.rules.planning
    assert isinstance(planning, Piloting)
    return planning


def _whose(caller: PlanCaller, typed: Typed) -> Ref:
    """The caller's one driver, or the one of theirs that needs a plan."""
    drivers = _piloting(caller).drivers(caller.game)
    own = plans.own_drivers(caller)
    if own[1:] and typed.keys() & set(_TERMS):
        answers = {drivers[id].name: Ref(id) for id in own}
        raise Question(f"For which: {listed(answers, 'or')}?", "vehicle", answers)
    return Ref(own[0])


def _finder(caller: PlanCaller, typed: Typed) -> Callable[[str], Car]:
    planning, game = _piloting(caller), caller.game

    def find(text: str) -> Car:
        found: Car = planning.find_car(game, text)
        own = planning.car_of(caller.view, typed["vehicle"])
        require(found.id != own.id, f"{planning.name_of(game, own.id)} cannot be its own target.")
        require(not caller.rules.is_out(game, found), f"{found.name} is out of the fight.")
        return found

    return find


def rival_names(caller: PlanCaller, typed: Typed) -> list[str]:
    planning = _piloting(caller)
    driver = plans.own_drivers(caller)[0]
    return [planning.name_of(caller.game, each.id) for each in planning.rivals(caller.view, driver)]


def _usual_moves(caller: PlanCaller, typed: Typed) -> list[str]:
    rivals = ["nearest", *rival_names(caller, typed)]
    aims = [f"{kind} {name}" for kind in ("towards", "ram", "away from") for name in rivals]
    return [
        *(["course"] if has_an_aim(caller.game.contest.goals) else []),
        aims[0],
        STRAIGHT,
        "left 15, straight, drift right",
        "to 12,8",
        _BY_HAND,
        _NONE,
        *aims[1:],
    ]


def _usual_firing(caller: PlanCaller, typed: Typed) -> list[str]:
    at = [f"{name}{part} 25%" for name in rival_names(caller, typed) for part in ("", "'s tyres")]
    return ["25%", "40%", "hold", "ask", *at]


def _usual_drops(caller: PlanCaller, typed: Typed) -> list[str]:
    planning = _piloting(caller)
    car = planning.car_of(caller.view, plans.own_drivers(caller)[0])
    whens = ("now", "when followed", "phase 3")
    return [f"{name} {when}" for name in planning.droppers(caller.game, car) for when in whens]


def _read_moves(caller: PlanCaller, text: str, typed: Typed) -> str:
    find = _finder(caller, typed)
    return _NOT_MOVES.get(fold(text)) or str(reading.read_route(caller.game, find, text))


def _read_drop(caller: PlanCaller, text: str, typed: Typed) -> str:
    planning, game = _piloting(caller), caller.game
    car = planning.car_of(caller.view, typed["vehicle"])
    by_number = dict(enumerate(planning.droppers(game, car), 1))

    def find(name: str) -> str:
        return by_number.get(reference_in(name) or 0) or planning.find_dropper(game, car, name)

    return str(reading.read_dropping(game, find, text))


class _Terms(Command, frozen=True):
    belongs_to = Duel

    moves: Annotated[
        str | None,
        Option(
            "A list such as left 15, straight; or an aim such as towards Rig, or to 12,8",
            length=300,
            read=_read_moves,
            suggest=_usual_moves,
        ),
    ] = None
    vehicle: Annotated[Ref | None, plans.whose(_whose)] = None
    speed: Annotated[
        str | None,
        Option(
            "The mph to reach, or max",
            read=lambda caller, text, typed: reading.read_speed(text, _piloting(caller).speed_step),
        ),
    ] = None
    fire: Annotated[
        str | None,
        Option(
            "hold, ask, a least chance such as 40%, or a target first: Rig's tyres 25%",
            length=80,
            read=lambda caller, text, typed: str(reading.read_firing(_finder(caller, typed), text)),
            suggest=_usual_firing,
        ),
    ] = None
    risk: Annotated[
        int | None,
        Option(
            "The most chance of losing control that an aim may take", read=parsed(reading.read_risk)
        ),
    ] = None
    drop: Annotated[
        str | None,
        Option(
            "A dropper, and now, a phase or when followed",
            length=80,
            read=_read_drop,
            suggest=_usual_drops,
        ),
    ] = None
    turns: Annotated[
        int | None, Option("How long an aim lasts; 3 unless you say", 1, MOST_TURNS)
    ] = None

    def plan(self, caller: PlanCaller) -> Plan:
        assert self.vehicle
        last = shown_plan(caller, self.vehicle)
        base = last if self.moves == _SAME else last.without_moves()
        require(base.moves or self.moves != _SAME, "It has had no plan yet.")
        given = {name: value for name, value in values_of(self).items() if name in _TERMS}
        moves = base.moves or self.moves or STRAIGHT
        return replace(base, **given | {"moves": moves, "foreseen": (), "once": False})


def _digest(forecast: Forecast) -> str:
    return f"{crc32(repr(forecast.hits).encode()) >> 16:x}" if forecast.hits else ""


class GivePlan(_Terms, PlanCommand, frozen=True):
    """Say what your vehicle does until you are next asked. Nobody else sees it"""

    slash = "plan"
    example = "moves:towards nearest fire:40%"

    saw: str = ""  # a mark of what its preview showed that it would hit
    once: bool = False

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.keys() & set(_TERMS) else ShowPlan

    def carry_out(self, transaction: Transaction[Any, Car]) -> str:
        planning, view, driver = _piloting(transaction), transaction.view, int(self.vehicle or 0)
        if self.moves in (_NONE, _BY_HAND):
            return plans.drop(transaction, [driver], by_hand=self.moves == _BY_HAND)
        plan = replace(self.plan(transaction), once=self.once)
        forecast = planning.forecast(view, driver, plan) if self.saw or self.once else None
        if forecast and (self.once or self.saw == _digest(forecast)):
            plan = replace(plan, foreseen=forecast.hits)
        try:
            plan = planning.begin(view, driver, plan)
        except Refusal as refusal:
            look = _key(transaction, driver, "Look at it", plan) or PLAN
            raise Redirect(str(refusal), [replace(look, weight="likely")]) from None
        is_unseen = not transaction.request.press and isinstance(terms_of(plan).route, Listed)
        if is_unseen:
            forecast = forecast or planning.forecast(view, driver, plan)
        dangers = planning.dangers(view.game, forecast) if forecast and is_unseen else ()
        return plans.give(transaction, {driver: plan}, dangers)


class Chase(PlanCommand, frozen=True):
    """All of the presser's drivers go for the nearest rival, and fire even if hidden."""

    slash = "plan chase"
    belongs_to = Duel
    typed = False
    aim: ClassVar[Aim] = Aim("towards")

    vehicle: plans.Whose = None

    def carry_out(self, transaction: Transaction[Any, Car]) -> str:
        planning, view, given = _piloting(transaction), transaction.view, {}
        for id in [self.vehicle] if self.vehicle else plans.own_drivers(transaction):
            last = shown_plan(transaction, id)
            terms, chase = terms_of(last), replace(last.without_moves(), moves=str(self.aim))
            keeps_its_orders = terms.firing and not (terms.firing.target or terms.firing.mode)
            chase = replace(chase, fire=last.fire if keeps_its_orders else str(Firing()))
            given[id] = planning.begin(view, id, replace(chase, turns=last.turns, risk=last.risk))
        return plans.give(transaction, given)


class Race(Chase, frozen=True):
    """All of the presser's drivers follow the course, and fire as they go."""

    slash = "plan race"
    aim = Aim("course")

    def carry_out(self, transaction: Transaction[Any, Car]) -> str:
        require(has_an_aim(transaction.game.contest.goals), reading.NO_GOAL)
        return super().carry_out(transaction)


def _values(caller: PlanCaller, driver: int, plan: Plan) -> dict[str, object] | None:
    """A plan as briefly as a button can carry it, or None if none can."""
    planning, dropping = _piloting(caller), terms_of(plan).dropping
    droppers = planning.droppers(caller.game, planning.car_of(caller.view, driver))
    values = {name: getattr(plan, name) for name in _TERMS if getattr(plan, name)}
    if dropping and dropping.dropper in droppers:
        values["drop"] = f"#{droppers.index(dropping.dropper) + 1} {dropping.when}"
    values["vehicle"] = Ref(driver)
    if fits_a_button(values | {"saw": "0000"}) and not plan.order:
        return values
    last = shown_plan(caller, driver)
    changed = [name for name in _TERMS if getattr(plan, name) != getattr(last, name)]
    if "moves" in changed or not values.keys() >= set(changed):
        return None
    values = {"vehicle": Ref(driver), "moves": _SAME} | {name: values[name] for name in changed}
    return values if fits_a_button(values | {"saw": "0000"}) else None


def _key(caller: PlanCaller, driver: int, label: str, plan: Plan) -> Offer | None:
    values = _values(caller, driver, plan)
    return Offer(label, ShowPlan, values, None) if values else None


class ShowPlan(_Terms, Prompt, frozen=True):
    slash = "plan?"

    change: Annotated[str | None, Option("", length=60, typed=False)] = None  # from its menu

    def show(self, caller: PlanCaller) -> Page:
        planning, driver = _piloting(caller), int(self.vehicle or 0)
        last = shown_plan(caller, driver)
        draft = self.plan(caller) if self.moves or not last.moves else replace(last, foreseen=())
        planner = Planner(
            planning, caller.view, driver, last, draft, self.change or "",
            lambda label, plan: _key(caller, driver, label, plan),
        )  # fmt: skip
        page, values = planner.page(), _values(caller, driver, planner.draft)
        if values and not planner.forecast.fault:
            values |= {"saw": _digest(planner.forecast)} if planner.forecast.hits else {}
            weight: Literal["grave", "owed"] = "grave" if planner.crashes else "owed"
            page.tools.append(Offer("Go", GivePlan, values, THE_CLOCK, weight=weight))
        page.tools += self._other_ways(caller, driver, last)
        return page

    def _other_ways(self, caller: PlanCaller, driver: int, last: Plan) -> list[Offer]:
        game, ref = caller.game, Ref(driver)
        drivers = _piloting(caller).drivers(game)
        mates = [id for id, each in drivers.items() if id != driver and each.seat == last.seat]
        return open_offers(
            (last.is_running(game), offer("Drop plan", GivePlan(_NONE, ref), THE_CLOCK)),
            (not last.by_hand, offer("Phase by phase", PhaseByPhase(ref), THE_CLOCK)),
            *((True, offer(drivers[id].name, ShowPlan(vehicle=Ref(id)), None)) for id in mates),
        )


PLAN = offer("Plan", ShowPlan(), None, "likely")


def ways_to_plan(asked: Plans, quarry: str, by_hand: bool, races: bool = False) -> list[Offer]:
    """The buttons of a message that asks for plans. Each acts for whoever presses it."""
    has_planned = any(plan.moves for plan in asked.values())
    return open_offers(
        (has_planned, SAME_AGAIN),
        (races, offer("Race", Race(), THE_CLOCK, "likely")),
        (True, offer(f"Chase {clipped(quarry)}".strip(), Chase(), THE_CLOCK, "likely")),
        (True, PLAN),
        (by_hand, offer("Phase by phase", PhaseByPhase(), THE_CLOCK)),
    )
