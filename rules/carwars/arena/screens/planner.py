"""The planner's page: what a move would come to, and the keys that change it."""

from collections.abc import Callable, Iterator
from math import floor
from typing import Any

from msgspec.structs import replace

from rules.carwars.arena.mechanics.caution import straight_ahead
from rules.carwars.arena.mechanics.foresight import foresee
from rules.carwars.arena.mechanics.moves import Orders, speed_changes
from rules.carwars.arena.mechanics.targets import best_at_each, prospects, rivals_of
from rules.carwars.arena.mechanics.turn_order import may_move_now
from rules.carwars.arena.mechanics.walls import best_at_a_wall
from rules.carwars.arena.screens.foresight import control_line, ghost_of, outcome_lines
from rules.carwars.arena.screens.picture import sketch_arena
from rules.carwars.arena.screens.shots import asides, automatic_lines, drop_line, wall_line
from rules.carwars.car import Car
from rules.carwars.data.charts import FASTEST_PIVOT
from rules.carwars.data.maneuvers import Maneuver, menu_of_maneuvers
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.legality import is_legal
from rules.carwars.state import Duel
from rules.carwars.supplies import supplies_of
from rules.common.lookup.odds import rough_percent
from rules.core.pages import MENU_SIZE, Choice, Menu, Offer, Page, dead_key
from rules.core.ruleset import Ruleset
from rules.text.lines import Line, capital, signed, spoken
from rules.text.measures import inches, mixed
from rules.text.names import listed
from rules.text.refusals import Refusal

_KEYPAD = ((-30, -15, 0, 15, 30), (-90, -45, None, 45, 90))  # degrees clockwise
_IN_THE_MENU = [
    each
    for each in (*menu_of_maneuvers(on_a_map=True), *menu_of_maneuvers(on_a_map=True, spare=True))
    if each.kind not in ("bend", "pivot") or not any(each.degrees in row for row in _KEYPAD)
    if not each.row.stunt
]
_STUNTS = [each for each in menu_of_maneuvers(on_a_map=True) if each.row.stunt]
_LOOKS_AHEAD = 6  # inches
_MOST_SHOTS = _MOST_TOOLS = 3

Key = Callable[[str, Car, Orders], Offer | None]  # None for orders that no button could carry


class Planner:
    """A maneuver that no longer fits the speed is left out, and the page says so."""

    def __init__(
        self, rules: Ruleset[Any, Car], game: Duel, car: Car, orders: Orders, key: Key
    ) -> None:
        self.rules, self.game, self.car, self.orders, self._key = rules, game, car, orders, key
        self._left_out = ""
        try:
            self.seen = foresee(rules, game, car, orders)
        except Refusal as refusal:
            if not orders.maneuver:
                raise
            self.orders, self._left_out = replace(orders, maneuver=None), str(refusal)
            self.seen = foresee(rules, game, car, self.orders)
        self.shots = best_at_each(prospects(self.seen.scene.game, self.seen.car))[:_MOST_SHOTS]
        self._speed = orders.speed_for(car.speed)
        self._at_speed = car.at_speed(self._speed)
        self._changes = list(speed_changes(game, car))
        has_grip = not (car.helpless or car.no_grip)
        self._can_steer = has_grip and is_legal(game, self._at_speed, self._keypad_maneuver(15))

    @property
    def is_its_turn(self) -> bool:
        return may_move_now(self.game, self.car) and not self.rules.is_decided(self.game)

    def page(self) -> Page:
        car, orders = self.car, self.orders
        way = " in reverse" if self.seen.car.map_counter.reversing else ""
        speed = f"{mixed(self._speed)} mph{way}"
        if self.seen.car.speed != self._speed:
            speed += f", then {mixed(self.seen.car.speed)}"
        what = orders.maneuver or ("straight on" if self.seen.journey.inches else "no move")
        page = Page(f"{car.name} at {speed}: {what}", list(self._lines()), is_planner=True)
        steering = [list(map(self._arrow, row)) for row in _KEYPAD if self._can_steer]
        page.keypad = list(filter(None, [*steering, list(self._speeds())]))
        label = f"More maneuvers: {orders.maneuver}" if orders.maneuver else "More maneuvers"
        others, menu = list(self._other_maneuvers()), self._key(label, car, orders)
        if others and menu:
            page.menus = [Menu(menu, "other", others[:MENU_SIZE])]
        page.tools = [*self._stunts(), *self._drops()][:_MOST_TOOLS]
        sketch = sketch_arena(self.rules, self.game, car.map_counter.pose.xy)
        page.picture = replace(sketch, ghost=ghost_of(self.seen, self.shots), is_brief=True)
        page.footer = " ".join(self._advice())
        return page

    def _lines(self) -> Iterator[Line]:
        seen, game = self.seen, self.seen.scene.game
        if not self.is_its_turn:
            yield Line(f"it is not {self.car.name}'s turn to move.", "Only a look")
        if self._left_out:
            yield Line(self._left_out, "Left out")
        yield supplies_of(self.car)
        yield control_line(seen, self.car.handling)
        yield from outcome_lines(seen)
        if seen.car.speed and (ahead := straight_ahead(game, seen.car, _LOOKS_AHEAD)):
            far = round(ahead[0], 1)
            yield Line(f"{ahead[1]}, {f'in {inches(far)}' if far else 'touching'}", "Then ahead")
        for shot in self.shots:
            where = f"{shot.target.name}'s {shot.seen.shot.face}, {inches(shot.seen.shot.range)}"
            guns = triggers.in_words(seen.car, shot.guns)
            others = asides(self.rules, game, seen.car, shot)
            told = [f"{guns} {rough_percent(shot.chance)}", *others]
            yield Line("; ".join(told), f"Shot at {where}")
        for wall in best_at_a_wall(game, seen.car):
            yield wall_line(seen.car, wall)
        yield from automatic_lines(self.rules, game, seen.car)
        threats = [
            f"{rival.name} ({rough_percent(shot.chance)})"
            for rival in rivals_of(game, seen.car)
            for shot in best_at_each(prospects(game, rival, [seen.car]))
        ]
        if threats:
            yield Line(listed(threats, most=4), "Exposed to")
        if self.orders.drop:
            yield drop_line(self.rules, game, seen.car, self.orders.drop)

    def _advice(self) -> Iterator[str]:
        maneuver = self.orders.maneuver
        is_new = self.game.round <= 1 and not maneuver
        if is_new and self._can_steer:
            yield "Arrows turn the driver's left or right, in degrees."
        if is_new and self._changes:
            yield "+ and − change speed, once a turn."
        if maneuver and maneuver.skid:
            yield "The outline and speed are the mildest skid's. A die may make both worse."
            yield "For a controlled skid, whose length you choose, see More maneuvers."
        if self.car.substitute:
            yield f"Its {spoken(self.car.substitute)} may drive or fire in a turn, but not both."
        if is_new and self.shots:
            yield "Fire comes once all have moved."
        yield f"It moves {inches(self.seen.journey.inches)} in this phase."

    def _keypad_maneuver(self, degrees: int) -> Maneuver:
        side = "left" if degrees < 0 else "right"
        return Maneuver("pivot" if self._speed <= FASTEST_PIVOT else "bend", abs(degrees), side)

    def _choose(self, label: str, orders: Orders, chosen: bool) -> Offer:
        key = self._key(label, self.car, orders)
        return replace(key, weight="likely" if chosen else "plain") if key else dead_key(label)

    def _like_the_last(self, maneuver: Maneuver) -> Maneuver:
        """Keep the skid and the inch that were chosen."""
        last = self.orders.maneuver or maneuver
        if not maneuver.row.skids:
            return replace(maneuver, inch=last.inch)
        return replace(maneuver, skid=last.skid, controlled=last.controlled, inch=last.inch)

    def _arrow(self, degrees: int | None) -> Offer:
        orders, now = self.orders, self.orders.maneuver
        if degrees is None:
            if not (now and now.row.skids and self.game.advanced):
                return dead_key("Skid")
            toggled = replace(now, skid=not now.skid, controlled=0)
            return self._choose("Skid", replace(orders, maneuver=toggled), now.skid)
        label, maneuver = "↑", None
        if degrees:
            label = f"↰{-degrees}" if degrees < 0 else f"{degrees}↱"
            maneuver = self._like_the_last(self._keypad_maneuver(degrees))
        if maneuver == now:
            return dead_key(f"✓{label}")
        return self._choose(label, replace(orders, maneuver=maneuver), False)

    def _speeds(self) -> Iterator[Offer]:
        orders, now = self.orders, self.car.speed
        for reverse in (True, False):
            reach = [each.speed_for(now) for each in self._changes if each.reverse == reverse]
            wanted = {now - 20, now - 10, now - 5, now + 5, max(reach, default=now)}
            for mph in sorted(wanted.intersection(reach), reverse=reverse):
                label = f"Back {mixed(mph)}" if reverse else signed(round(mph - now))
                if (orders.speed, orders.reverse) == (mph, reverse):
                    yield self._choose(label, replace(orders, speed=None, reverse=False), True)
                else:
                    yield self._choose(label, replace(orders, speed=mph, reverse=reverse), False)

    def _other_maneuvers(self) -> Iterator[Choice]:
        if not self._can_steer:
            return
        now = self.orders.maneuver
        maneuvers = []
        whole_inches = floor(self.game.moves(self._speed))
        if now and whole_inches > 1:
            maneuvers += [replace(now, inch=inch) for inch in range(1, min(whole_inches, 4) + 1)]
        if now:
            maneuvers += [replace(now, controlled=0), *now.with_each_controlled_skid()]
        maneuvers += map(self._like_the_last, _IN_THE_MENU)
        for maneuver in dict.fromkeys(maneuvers):
            if maneuver != now and is_legal(self.game, self._at_speed, maneuver):
                when = f", in inch {maneuver.inch}" if maneuver.inch else ""
                yield Choice(maneuver.spelt, capital(f"{maneuver}{when}"))

    def _stunts(self) -> Iterator[Offer]:
        """A stunt that needs a ramp or an obstacle is offered only where the move comes to one."""
        for stunt in () if self.car.helpless or self.car.no_grip else _STUNTS:
            chosen, orders = stunt == self.orders.maneuver, replace(self.orders, maneuver=stunt)
            if self._speed and is_legal(self.game, self._at_speed, stunt):
                is_open = (
                    not stunt.row.waits_for
                    or foresee(self.rules, self.game, self.car, orders).journey.has_tried
                )
                if is_open or chosen:
                    orders = replace(orders, maneuver=None) if chosen else orders
                    yield self._choose(capital(stunt.name), orders, chosen)

    def _drops(self) -> list[Offer]:
        car, orders, keys = self.car, self.orders, dict[str, Offer]()
        for trigger in triggers.ready_triggers(car, self.game.round, car.droppers):
            kinds = (car.weapon(name).drops for name in triggers.mounts_in(car, trigger))
            label = f"Drop {listed(dict.fromkeys(spoken(kind) for kind in kinds if kind))}"
            changed = replace(orders, drop="" if orders.drop == trigger else trigger)
            keys.setdefault(label, self._choose(label, changed, orders.drop == trigger))
        return list(keys.values())
