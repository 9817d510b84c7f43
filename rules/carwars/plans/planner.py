"""The plan's private page: its whole path, its risks and likely shots, and keys to change it."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.carwars.arena.screens.foresight import risk_lines
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.data.shorthand import read_maneuver
from rules.carwars.mechanics import triggers
from rules.carwars.plans.piloting import AT_A_WALL, Piloting
from rules.carwars.plans.steering import hits_in, is_solid, quarry_of
from rules.carwars.plans.terms import (
    ASK,
    FOLLOWED,
    HOLD,
    MAX,
    MOST_MOVES,
    MOST_TURNS,
    NOW,
    USUAL_CHANCE,
    USUAL_TURNS,
    Aim,
    AimKind,
    Firing,
    Listed,
    terms_of,
)
from rules.carwars.supplies import supplies_of
from rules.common.lookup.odds import rough_percent
from rules.core.pages import MENU_SIZE, Choice, Menu, Offer, Page, dead_key
from rules.core.plans import STRAIGHT, Plan
from rules.core.views import View
from rules.space.arena_sketch import Ghost
from rules.space.plane import Tracer
from rules.text.lines import Line, capital, clipped, count, minus, spoken
from rules.text.measures import mixed

_ARROWS = {
    "↰45": "left 45",
    "↰15": "left 15",
    "↑": "straight",
    "15↱": "right 15",
    "45↱": "right 45",
}
_MORE_MOVES = ("left 30", "right 30", "left 90", "right 90", "drift left", "drift right")
_RISKS, _CHANCES, _SPEED_STEP = (0, 17, 33), (10, USUAL_CHANCE, 50), 10
_MOST_NAMED, _MOST_SHOTS = 3, 3

Key = Callable[[str, Plan], Offer | None]  # None for a plan that no button could carry


def _with_a_move(plan: Plan, maneuver: Maneuver | None) -> Plan:
    route = terms_of(plan).route
    so_far = route if isinstance(route, Listed) else ()
    return replace(plan, moves=str(Listed((*so_far, maneuver)[:MOST_MOVES])), order="")


class Planner:
    def __init__(
        self,
        planning: Piloting[Any],
        view: View[Any],
        driver: int,
        last: Plan,
        draft: Plan,
        change: str,
        key: Key,
    ) -> None:
        """`change` is the label of a choice from the menu, which is applied to the draft."""
        self._planning, self._view, self._driver, self._key = planning, view, driver, key
        self._game, self._last = view.game, last
        self._car, self._rivals = planning.car_of(view, driver), planning.rivals(view, driver)
        self.draft = self._without_the_fallen(draft)
        picked = {each.value: (each.label, plan) for each, plan in self._choices()}.get(change)
        self._option, self.draft = picked or ("targets, fire, drops, risk", self.draft)
        self.forecast = planning.forecast(view, driver, self.draft)

    def _without_the_fallen(self, plan: Plan) -> Plan:
        """A target that is out gives way to the nearest, or to whichever is best."""
        route, _, firing, *_ = terms_of(plan)
        left = {
            0,
            *(
                each.id
                for each in self._game.vehicles
                if not self._planning.rules.is_out(self._game, each)
            ),
        }
        if isinstance(route, Aim) and route.target not in left:
            plan = replace(plan, moves=route.kind)
        if firing and firing.target not in left:
            plan = replace(plan, fire=str(Firing(firing.least)))
        return plan

    @property
    def crashes(self) -> bool:
        return any(map(is_solid, self.forecast.hits)) or not self.forecast.chance

    def page(self) -> Page:
        planning, game, car = self._planning, self._game, self._car
        name = planning.drivers(game)[self._driver].name
        whose = name if name == car.name else f"{name} in {car.name}"
        page = Page(f"A plan for {whose}", list(self._lines()), is_planner=True)
        page.keypad = [list(self._aims()), list(self._arrows()), list(self._speeds())]
        if menu := self._key(f"Options: {self._option}", self.draft):
            choices = [each for each, plan in self._choices() if self._key("", plan)]
            page.menus = [Menu(menu, "change", choices[:MENU_SIZE])] if choices else []
        sketch = planning.sketch(self._view, self._driver)
        page.picture = replace(sketch, ghost=self._ghost(), is_brief=True)
        page.footer = " ".join(self._advice())
        return page

    def _ghost(self) -> Ghost:
        steps = self.forecast.steps
        journeys = (journey for step in steps for journey in step.seen.journeys)
        poses = [self._car.map_counter.pose, *(at for each in journeys for at in each.poses[1:])]
        shots = (step.shot.seen for step in steps if step.shot)
        aims = [Tracer(each.muzzle, each.point, False) for each in shots][:_MOST_SHOTS]
        return Ghost(self._game.vehicles.index(self._car) + 1, poses, self.crashes, aims)

    def _lines(self) -> Iterator[Line]:
        planning, game, last, forecast = self._planning, self._game, self._last, self.forecast
        if last.moves and not last.is_running(game):
            yield Line(f"{last.why or 'its plan has run out'}.", "You are asked because")
        yield supplies_of(self._car)
        is_given = last.is_running(game) and self.draft.afresh(game, 0) == last.afresh(game, 0)
        words = planning.in_words(self._view, self._driver, self.draft)
        yield Line(f"{words}.", "Its plan" if is_given else "Draft")
        if forecast.fault:
            yield Line(forecast.fault, "Not yet")
        if forecast.steps:
            yield from self._outlook()
        if warning := planning.warning(self._view, self._driver, self.draft):
            yield Line(warning)

    def _advice(self) -> Iterator[str]:
        yield "That is if all the others go straight on."
        if isinstance(terms_of(self.draft).route, Listed):
            yield "After its list it goes straight."
        elif not self._last.moves:
            yield "Each arrow lists one move."

    def _outlook(self) -> Iterator[Line]:
        planning, game, (steps, _) = self._planning, self._game, self.forecast
        end, chance = steps[-1].seen.car, self.forecast.chance
        odds = "safe" if chance == 1 else f"{rough_percent(chance)} to keep it"
        yield Line(
            f"{odds}; it ends at {mixed(end.speed)} mph, handling {minus(end.handling)}", "Control"
        )
        shots = []
        for step in steps:
            later = (
                f" of {planning.rules.round_name} {step.round}" if step.round > game.round else ""
            )
            when = f"phase {step.phase}{later}"
            if hits := hits_in(step.seen):
                yield Line(f"it hits {planning.things(game, hits)}", capital(when))
                yield from risk_lines(step.seen)
            if step.drops:
                yield Line(f"it uses its {spoken(step.drops)}", capital(when))
            if shot := step.shot:
                guns, whom = (
                    triggers.in_words(end, shot.guns),
                    planning.name_of(game, shot.target.id),
                )
                shots.append(f"{guns} at {whom} in {when}, {rough_percent(shot.chance)}")
        if self.forecast.ends_at_a_wall:
            yield Line(AT_A_WALL)
        yield Line(" · ".join(shots[:_MOST_SHOTS]) or "none that it would take", "Shots")

    def _choose(self, label: str, plan: Plan) -> Offer:
        if plan == self.draft:
            return dead_key(f"✓{label}")
        return self._key(label, plan) or dead_key(label)

    def _aims(self) -> Iterator[Offer]:
        route = terms_of(self.draft).route
        target = route.target if isinstance(route, Aim) else 0
        kinds: dict[str, AimKind] = {"Chase": "towards", "Ram": "ram", "Flee": "away"}
        # A speed that is left over from a list would keep an aim from slowing to turn.
        is_left_over = isinstance(route, Listed) and self.draft.speed == self._last.speed
        free = replace(self.draft, speed="" if is_left_over else self.draft.speed, order="")
        if self._game.contest.goals.course:
            yield self._choose("Race", replace(free, moves=str(Aim("course"))))
        for label, kind in kinds.items() if self._rivals else ():
            yield self._choose(label, replace(free, moves=str(Aim(kind, target))))
        yield self._choose("Straight", replace(self.draft, moves=STRAIGHT, order=""))

    def _arrows(self) -> Iterator[Offer]:
        for label, move in _ARROWS.items():
            yield self._choose(label, _with_a_move(self.draft, read_maneuver(move)))

    def _speeds(self) -> Iterator[Offer]:
        draft, route = self.draft, terms_of(self.draft).route
        now = float(draft.speed) if draft.speed not in ("", MAX) else self._car.speed
        for mph in (now - _SPEED_STEP, now + _SPEED_STEP):
            mph = 0 if mph * now < 0 else mph  # it stops before it changes its way
            yield self._choose(f"{minus(round(mph))} mph", replace(draft, speed=f"{mph:g}"))
        yield self._choose(
            *(
                ("Usual", replace(draft, speed=""))
                if draft.speed
                else ("Max", replace(draft, speed=MAX))
            )
        )
        if isinstance(route, Listed):
            yield self._choose("Back", replace(draft, moves=str(Listed(route[:-1])) or STRAIGHT))

    def _choices(self) -> Iterator[tuple[Choice, Plan]]:
        """Yield the menu's choices that would change the draft, the likeliest first."""
        for value, label, plan in self._changes():
            if plan != self.draft:
                yield Choice(value, label), plan

    def _changes(self) -> Iterator[tuple[str, str, Plan]]:
        planning, game, draft = self._planning, self._game, self.draft
        route, _, firing, *_ = planning.terms(game, self._car, draft)
        assert firing
        kind = route.kind if isinstance(route, Aim) and route.kind in ("ram", "away") else "towards"
        rivals = list(self._rivals)
        while rivals and len(self._rivals) - len(rivals) < _MOST_NAMED and self._rivals[1:]:
            rival = quarry_of(Aim(kind), self._car, rivals)
            assert rival
            rivals.remove(rival)
            aim = Aim(kind, rival.id)
            yield (
                str(aim),
                capital(planning.route_in_words(game, aim)),
                replace(draft, moves=str(aim)),
            )
        fires = {f"Fire on {n}% or better": firing._replace(least=n, mode="") for n in _CHANCES}
        fires |= {"Hold fire": Firing(mode=HOLD), "Ask me before firing": Firing(mode=ASK)}
        if quarry := quarry_of(
            route if isinstance(route, Aim) else Aim(kind), self._car, self._rivals
        ):
            name = clipped(planning.name_of(game, quarry.id))
            fires[f"Fire at {name}'s tyres"] = Firing(
                min(firing.least, _CHANCES[0]), quarry.id, "tyre"
            )
        for label, each in fires.items():
            yield str(each), label, draft if each == firing else replace(draft, fire=str(each))
        for dropper in planning.droppers(game, self._car)[:2]:
            for when, words in ((NOW, "now"), (FOLLOWED, "when followed")):
                drop = f"{dropper} {when}"
                yield drop, f"{capital(spoken(dropper))} {words}", replace(draft, drop=drop)
        yield "no drop", "Drop nothing", replace(draft, drop="")
        if isinstance(route, Aim):
            for turns in (1, USUAL_TURNS, MOST_TURNS):
                chosen = replace(draft, turns=0 if turns == USUAL_TURNS else turns)
                yield f"for {turns}", f"For {count(turns, planning.rules.round_name)}", chosen
            for risk in _RISKS if route.kind != STRAIGHT else ():
                yield f"risk {risk}", f"Risk {risk}% of losing control", replace(draft, risk=risk)
        for move in _MORE_MOVES:
            yield move, f"Then {move}", _with_a_move(draft, read_maneuver(move))
