"""The order sheet on the bot's map, which shows what an order would come to."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from rules.carwars.arena.mechanics.foresight import Foresight
from rules.carwars.arena.mechanics.targets import Prospect, best_at_each, prospects
from rules.carwars.arena.screens.foresight import ghost_of, outcome_lines
from rules.carwars.car import Car
from rules.carwars.data.maneuvers import menu_of_maneuvers
from rules.common.lookup.odds import rough_percent
from rules.core.pages import Choice, Page
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.orders import Target
from rules.ldb.mechanics.preview import foresee
from rules.ldb.mechanics.shots import find_target
from rules.ldb.screens.order_sheet import Sheet
from rules.ldb.screens.picture import sketch_league
from rules.ldb.screens.report import name_of
from rules.space.arena_sketch import ArenaSketch
from rules.text.lines import Line, note

_MOST_IN_ARC = 4


class MapSheet(Sheet):
    moves = ["straight", *(each.spelt for each in menu_of_maneuvers(on_a_map=True))]

    def page(self) -> Page:
        page = super().page()
        page.picture = self._picture()
        return page

    @cached_property
    def _seen(self) -> Foresight | None:
        return foresee(self._rules, self._view, self.car, self.order) if self.order else None

    @cached_property
    def _shots(self) -> list[Prospect]:
        """The shots from where it would end, with the chosen weapon or else with its best."""
        if not self._seen:
            return []
        game, car = self._seen.scene.game, self._seen.car
        found = prospects(game, car, game.cars_but(car))
        return best_at_each(each for each in found if self._weapon in ("", each.trigger))

    def _outlook(self) -> Iterator[Line]:
        if not ((seen := self._seen) and self.order):
            return
        game, car = seen.scene.game, seen.car
        if seen.chance < 1:
            yield Line(f"{rough_percent(seen.chance)} to keep it", "Control")
        yield from (met := list(outcome_lines(seen)))
        in_arc = [f"{self._called(s.target)} {rough_percent(s.chance)}" for s in self._shots]
        yield Line(" · ".join(in_arc[:_MOST_IN_ARC]) or "nobody that it could hit", "In arc")
        if self._weapon:
            found = find_target(game, car, self.order)
            yield Line(
                self._called(found.target) if found else "nobody, and spends nothing",
                "Fires at",
            )
        if met or in_arc:
            yield note("That is if all the others go straight on.")

    def _is_its_mate(self, car: Car) -> bool:
        team = self.game.team_of(self.duellist)
        return any(car_of(self._view, each).id == car.id != self.car.id for each in team.duellists)

    def _called(self, car: Car) -> str:
        name = name_of(self.game, car.id)
        return f"{name} (your team-mate)" if self._is_its_mate(car) else name

    def _picture(self) -> ArenaSketch:
        number, pose = self.game.vehicles.index(self.car) + 1, self.car.map_counter.pose
        sketch = sketch_league(self._rules, self.game, pose.xy)
        own = [n for n, each in enumerate(self.game.vehicles, 1) if self._is_its_mate(each)]
        own.append(number)
        pieces = [replace(piece, up=piece.number == number) for piece in sketch.pieces]
        pieces = [
            replace(p, caption=f"{p.caption}, yours") if p.number in own else p for p in pieces
        ]
        if not (seen := self._seen):
            return replace(sketch, pieces=pieces)
        return replace(sketch, pieces=pieces, ghost=ghost_of(seen, self._shots[:_MOST_IN_ARC]))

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
