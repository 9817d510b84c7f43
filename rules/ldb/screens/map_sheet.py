"""The order sheet on the bot's map, which shows what an order would come to."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from rules.carwars.arena.mechanics.foresight import Foresight
from rules.carwars.arena.mechanics.targets import (
    Prospect,
    best_at_each,
    in_the_line_behind,
    prospects,
)
from rules.carwars.arena.screens.foresight import control_line, ghost_of, outcome_lines
from rules.carwars.car import Car
from rules.carwars.data.maneuvers import menu_of_maneuvers
from rules.common.lookup.odds import rough_percent
from rules.core.pages import Choice, Page
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.orders import Target
from rules.ldb.mechanics.preview import foresee
from rules.ldb.mechanics.shots import find_target, place_hit, why_it_holds_fire
from rules.ldb.screens.order_sheet import Sheet
from rules.ldb.screens.picture import sketch_for_a_team
from rules.ldb.screens.report import name_of
from rules.space.arena_sketch import ArenaSketch
from rules.text.lines import Line, note
from rules.text.measures import mixed

_MOST_IN_ARC = 4


class MapSheet(Sheet):
    moves = ["straight", *(each.spelt for each in menu_of_maneuvers(on_a_map=True))]

    def page(self) -> Page:
        page = super().page()
        page.picture = self._picture()
        if self._seen:
            luck = "" if self._seen.preview.is_certain else ", and the dice go well"
            page.footer = f"That is if all the others go straight on{luck}."
        return page

    @cached_property
    def _seen(self) -> Foresight | None:
        return foresee(self._rules, self._view, self.car, self.order) if self.order else None

    @cached_property
    def _shots(self) -> list[Prospect]:
        """The shots from where it would end, with the chosen weapon or else with its best."""
        if not self._seen or self._seen.scene.game.entrants[self.car.id].out:
            return []
        game, car = self._seen.scene.game, self._seen.car
        found = prospects(game, car, game.cars_but(car))
        return best_at_each(each for each in found if self._weapon in ("", each.trigger))

    def _motion(self) -> str:
        """The picture shows where it is."""
        car = self.car
        way = " in reverse" if car.speed and self.game.is_reversing(car) else ""
        return f"{mixed(car.speed)} mph{way}"

    def _outlook(self) -> Iterator[Line]:
        seen, order = self._seen, self.order
        if not (seen and order):
            return
        game, car = seen.scene.game, seen.car
        yield control_line(seen, self.car.handling)
        yield from outcome_lines(seen)
        in_arc = [f"{self._called(s.target)} {rough_percent(s.chance)}" for s in self._shots]
        yield Line(" · ".join(in_arc[:_MOST_IN_ARC]) or "nobody that it could hit", "In arc")
        if self._weapon:
            can_fire = not why_it_holds_fire(game, car, self._weapon)
            shot = find_target(game, car, order) if can_fire else None
            yield Line(self._told(shot) if shot else "nobody, and spends nothing", "Fires at")
            if can_fire and not shot and self._shots:
                yield note("Its order has no chance of a hit. Choose a target that is in arc.")

    def _told(self, shot: Prospect) -> str:
        assert self._seen
        told = f"{self._called(shot.target)}: its {place_hit(shot)}, {rough_percent(shot.chance)}"
        behind = in_the_line_behind(self._rules, self._seen.scene.game, self._seen.car, shot)
        if behind:
            at = f"{self._called(behind.target)}, {rough_percent(behind.chance)}"
            told += f"; a miss flies on at {at}"
        return f"{told}; it leaves smoke" if shot.gun.weapon.flame else told

    def _odds_at(self, aim: str) -> str:
        if not (self._seen and self.order):
            return ""
        shot = find_target(self._seen.scene.game, self._seen.car, replace(self.order, aim=aim))
        if shot and aim in ("", shot.seen.shot.aim, shot.mark):
            return f"{rough_percent(shot.chance)} to hit"
        return "no chance from there, so it would fire at the body" if shot else ""

    def _is_its_mate(self, car: Car) -> bool:
        team = self.game.team_of(self.duellist)
        return any(car_of(self._view, each).id == car.id != self.car.id for each in team.duellists)

    def _called(self, car: Car) -> str:
        name = name_of(self.game, car.id)
        return f"{name} (your team-mate)" if self._is_its_mate(car) else name

    def _picture(self) -> ArenaSketch:
        sketch = sketch_for_a_team(self._rules, self._view, self.duellist)
        ghost = ghost_of(self._seen, self._shots[:_MOST_IN_ARC]) if self._seen else None
        return replace(sketch, ghost=ghost, is_brief=True)

    def targets(self) -> list[Choice]:
        chances = {each.target.id: each.chance for each in self._shots}
        others = sorted(self._others, key=lambda each: -chances.get(each.id, 0))
        choices = [Choice("nearest", "The nearest in arc")] if others else []
        for nearest, suffix in ((True, ", or else the nearest"), (False, " alone")):
            for each in others:
                odds = f"{rough_percent(chances[each.id])} to hit" if each.id in chances else ""
                name = f"{each.name} {self.game.driver_name(each.id)}".strip()
                name += " (your team-mate)" if self._is_its_mate(each) else ""
                choices.append(Choice(str(Target(each.id, nearest)), name + suffix, odds))
        return choices
