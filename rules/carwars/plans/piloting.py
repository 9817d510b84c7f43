"""What plans in an arena have in common, whether its vehicles move in turn or all at once."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import prod
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.carwars.arena.computer.outlook import Outlook
from rules.carwars.arena.mechanics.foresight import Foresight, is_carried
from rules.carwars.arena.mechanics.targets import Prospect
from rules.carwars.car import Car
from rules.carwars.events import Drove
from rules.carwars.mechanics.drops import SHEDS
from rules.carwars.plans.steering import WALL, hits_in
from rules.carwars.plans.stops import achievement, trouble_for
from rules.carwars.plans.terms import (
    ASK,
    FOLLOWED,
    HOLD,
    MAX,
    MOST_TURNS,
    NOW,
    USUAL_CHANCE,
    USUAL_TURNS,
    Aim,
    Firing,
    Listed,
    Terms,
    terms_of,
)
from rules.carwars.state import Duel, DuelScene
from rules.common.lookup.odds import rough_percent
from rules.core.engine import Move, Scene
from rules.core.events import Dropped
from rules.core.plans import Halt, Plan, Planning, Plans, moment_of
from rules.core.ruleset import Ruleset
from rules.core.views import View
from rules.space.arena_sketch import ArenaSketch
from rules.text.lines import count, spoken
from rules.text.measures import mixed
from rules.text.names import listed
from rules.text.refusals import Refusal, require

AT_A_WALL = "It ends stopped against a wall. A speed below 0 backs away."

D = TypeVar("D", bound=Duel)
Result = TypeVar("Result")


def thought(thinking: Generator[None, None, Result]) -> Result:
    """Think to the end with no pause, for a caller that is on a worker thread already."""
    try:
        while True:
            next(thinking)
    except StopIteration as finished:
        result: Result = finished.value
        return result


class Step(NamedTuple):
    """One phase of a plan, as it would go if all the others went straight on."""

    round: int
    phase: int
    seen: Foresight  # with no journey in a phase in which it does not move
    shot: Prospect | None
    drops: str


class Forecast(NamedTuple):
    """A plan to the end of its turn, or a list to the end of the turn in which it runs out."""

    steps: list[Step]
    fault: str  # why a listed move could not be made, which ends the forecast

    @property
    def hits(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(hit for step in self.steps for hit in hits_in(step.seen)))

    @property
    def ends_at_a_wall(self) -> bool:
        """A car that already touches a wall is stopped by it with no collision to show."""
        return bool(self.steps) and self.steps[-1].seen.car.stands_at_a_wall

    @property
    def chance(self) -> Fraction:
        """The chance that it keeps control throughout."""
        return prod((step.seen.chance for step in self.steps), start=Fraction(1))


class Piloting(Planning[D, Car], ABC):
    rules: Ruleset[D, Car]
    speed_step = 5.0
    tells_why = True  # whether all may hear why a driver is asked, where all saw the cause

    @abstractmethod
    def car_of(self, view: View[D], driver: int) -> Car: ...

    @abstractmethod
    def rivals(self, view: View[D], driver: int) -> list[Car]:
        """The vehicles that this driver may fight, as far as their seat knows."""

    @abstractmethod
    def droppers(self, game: D, car: Car) -> Sequence[str]: ...

    @abstractmethod
    def find_dropper(self, game: D, car: Car, typed: str) -> str: ...

    @abstractmethod
    def rehearse(self, view: View[D], driver: int, plan: Plan) -> tuple[Step, View[D]]:
        """Try out this phase, and start the next. A listed move that is illegal is refused."""

    @abstractmethod
    def sketch(self, view: View[D], driver: int) -> ArenaSketch:
        """The arena as this driver sees it."""

    def is_hidden(self, game: D, car: Car) -> bool:
        return False

    def find_car(self, game: D, typed: str) -> Car:
        return game.find(typed)

    def name_of(self, game: D, id: int) -> str:
        car = game.by_id(id)
        return car.name if car else "a vehicle that has left"

    def has_phases(self, game: D) -> bool:
        return bool(game.arena)

    def terms(self, game: D, car: Car, plan: Plan) -> Terms:
        """A plan's terms, with what is meant by those that were left out."""
        terms = terms_of(plan)
        if not self.is_hidden(game, car):
            return terms._replace(firing=terms.firing or Firing())
        speed = float("inf") if terms.speed is None else terms.speed
        return terms._replace(speed=speed, firing=terms.firing or Firing(mode=HOLD))

    def is_drop_due(self, view: View[D], driver: int, plan: Plan) -> bool:
        game, dropping = view.game, terms_of(plan).dropping
        if dropping and dropping.when == FOLLOWED:
            car, rivals = self.car_of(view, driver), self.rivals(view, driver)
            return Outlook(game, car, rivals, lead=False).is_chased()
        return bool(dropping and not plan.dropped and dropping.when in (NOW, str(game.phase)))

    def need_clear(self, game: D, plan: Plan, hits: Sequence[str]) -> None:
        if unseen := [each for each in hits if each not in plan.foreseen]:
            raise Halt(f"its next move would hit {self.things(game, unseen)}")

    def things(self, game: D, hits: Sequence[str]) -> str:
        names = {f"#{car.id}": self.name_of(game, car.id) for car in game.vehicles}
        return listed((names | {WALL: "a wall"}).get(each, each) for each in hits)

    def dangers(self, game: D, forecast: Forecast) -> Iterator[str]:
        """The worst of a forecast, for an owner who has typed a list and seen no preview."""
        if forecast.chance < 1:
            yield f"Its chance to keep control through that is {rough_percent(forecast.chance)}."
        if forecast.hits:
            yield f"It is heading for {self.things(game, forecast.hits)}. I will ask you first."
        elif forecast.ends_at_a_wall:
            yield AT_A_WALL

    def forecast(self, view: View[D], driver: int, plan: Plan) -> Forecast:
        start, steps, route = view.game, list[Step](), terms_of(plan).route
        moves = len(route) if isinstance(route, Listed) else 0
        plan = plan.afresh(start, start.round + MOST_TURNS)
        while plan.is_running(view.game) and driver in self.drivers(view.game):
            try:
                step, view = self.rehearse(view, driver, plan)
            except Refusal as refusal:
                where = f"Move {plan.made + 1} cannot be made in phase {view.game.phase}."
                return Forecast(steps, f"{where} {refusal}")
            steps.append(step)
            made, dropped = plan.made + bool(step.seen.journeys), plan.dropped or bool(step.drops)
            plan, car = replace(plan, made=made, dropped=dropped), step.seen.car
            is_turns_end = view.game.round > step.round
            if is_turns_end and not car.speed and not made and moves:
                return Forecast(steps, "It stands still, so a list of moves needs a speed too.")
            if is_turns_end and (made >= moves or not car.speed) and not is_carried(car):
                break
        return Forecast(steps, "")

    def begin(self, view: View[D], driver: int, plan: Plan) -> Plan:
        game, terms = view.game, terms_of(plan)
        if not self.has_phases(game):
            return super().begin(view, driver, plan)
        for id in terms.targets:
            target = game.by_id(id)
            is_in = target and not self.rules.is_out(game, target)
            require(is_in, f"{self.name_of(game, id)} is out of the fight.")
        if isinstance(terms.route, Aim):
            return plan.afresh(game, game.round + (plan.turns or USUAL_TURNS) - 1)
        forecast = self.forecast(view, driver, plan)
        require(not forecast.fault, forecast.fault)
        unseen = [each for each in hits_in(forecast.steps[0].seen) if each not in plan.foreseen]
        require(not unseen, f"Its first move would hit {self.things(game, unseen)}.")
        return replace(plan.afresh(game, forecast.steps[-1].round), foreseen=plan.foreseen)

    def rest_of(self, game: D, plan: Plan) -> Plan:
        route, is_running = terms_of(plan).route, plan.is_running(game)
        if isinstance(route, Listed) and (route[plan.made :] or is_running):
            plan = replace(plan, moves=str(Listed(route[plan.made :] or [None])), made=0)
        dropping = terms_of(plan).dropping
        when = dropping.when if dropping and plan.dropped else FOLLOWED
        # A drop for now was meant for that moment, and renewing it would empty the dropper.
        is_spent = when == NOW or (when != FOLLOWED and (is_running or plan.halted))
        return replace(plan, drop="") if is_spent else plan

    def follow(self, scene: Scene[D, Car], move: Move, plans: Plans, by_the_bot: bool) -> Plans:
        if not (plans and self.has_phases(scene.game)):
            return super().follow(scene, move, plans, by_the_bot)
        view, drivers = scene.view, self.drivers(scene.game)
        running = {id: plan for id, plan in plans.items() if plan.is_running(scene.before)}
        return {
            id: self._after(scene, self.car_of(view, id), plan)
            for id, plan in running.items()
            if id in drivers
        }

    def _after(self, scene: DuelScene, car: Car, plan: Plan) -> Plan:
        then, game, terms = scene.before, scene.game, terms_of(plan)
        if plan.once and moment_of(game) != plan.given:
            return plan.without_moves()
        if scene.befell(car, Drove) and plan.made_at != moment_of(then):
            plan = replace(plan, made=plan.made + 1, made_at=moment_of(then))
        if terms.dropping and scene.events_of(Dropped) and self.has_dropped(scene, car):
            plan = replace(plan, dropped=True)
        if self.is_hidden(game, car):  # asking about it would give it away
            return plan
        if why := trouble_for(scene, car):
            plan = plan.stopped(then, why, self.tells_why)
        if isinstance(terms.route, Listed):
            plan = plan.ended(then, "") if plan.made >= len(terms.route) else plan
        elif why := achievement(scene, car, terms.route):
            plan = plan.ended(then, why)
        for id in terms.targets:
            if not (target := game.by_id(id)) or self.rules.is_out(game, target):
                plan = plan.ended(then, f"{self.name_of(game, id)} is out")
        return plan

    def has_dropped(self, scene: DuelScene, car: Car) -> bool:
        new = {(each.kind, each.number) for each in scene.events_of(Dropped)}
        laid = (each for each in scene.game.markers if (each.kind, each.number) in new)
        return any(each.by == car.id and each.kind not in SHEDS for each in laid)

    def in_words(self, view: View[D], driver: int, plan: Plan) -> str:
        if not self.has_phases(view.game):
            return super().in_words(view, driver, plan)
        return "; ".join(self._clauses(view.game, self.car_of(view, driver), plan))

    def route_in_words(self, game: D, route: Aim | Listed) -> str:
        if isinstance(route, Listed):
            moves = groupby(each.spelt if each else "straight" for each in route)
            runs = [list(alike) for _, alike in moves]
            return ", ".join(f"{run[0]} ×{len(run)}" if run[2:] else ", ".join(run) for run in runs)
        if route.kind == "course":
            return "along the course" if game.contest.goals.course else "after points"
        if route.kind in ("straight", "to"):
            return "straight on" if route.kind == "straight" else str(route).replace(",", ", ")
        whom = self.name_of(game, route.target) if route.target else "the nearest"
        return f"{'away from' if route.kind == 'away' else route.kind} {whom}"

    def _clauses(self, game: D, car: Car, plan: Plan) -> Iterator[str]:
        route, speed, firing, risk, dropping = self.terms(game, car, plan)
        assert firing
        steers = isinstance(route, Aim) and route.kind != "straight"
        turns = count(plan.turns or USUAL_TURNS, self.rules.round_name)
        yield self.route_in_words(game, route) + (f" for {turns}" if isinstance(route, Aim) else "")
        if speed is None:
            yield "at its own choice of speed" if steers else f"holding {mixed(car.speed)} mph"
        elif plan.speed in ("", MAX):
            yield "flat out" if plan.speed else "flat out while hidden"
        else:
            yield f"making for {mixed(abs(speed))} mph{' in reverse' if speed < 0 else ''}"
        if firing.mode and not plan.fire:
            yield f"holding its fire while hidden, and then firing on {USUAL_CHANCE}% or better"
        elif firing.mode:
            yield "asking before it fires" if firing.mode == ASK else "holding its fire"
        else:
            whom = self.name_of(game, firing.target) if firing.target else "the best target"
            part = "tyres" if firing.mark == "tyre" else spoken(firing.mark)
            mark = part and f"'s {part}"
            yield f"firing at {whom}{mark} on {firing.least}% or better"
        if risk and steers:
            yield f"risking up to {risk}% of losing control"
        if dropping:
            when = {NOW: "now", FOLLOWED: "when followed"}.get(dropping.when)
            yield f"using its {spoken(dropping.dropper)} {when or f'in phase {dropping.when}'}"
