"""Judging goals and endings from events, by one piece of code for every game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely

from rules.core.engine import Mechanics, Scene
from rules.core.events import Conceded, Damaged, Dealt, Moved, Passed, Remapped, Stunted, Wrecked
from rules.core.game import G, V
from rules.core.goals import Contest, Goals, Half, How, Place, Progress, Result, Spot
from rules.text.names import look

IDLE_ROUNDS = 10  # with no harm and no progress, after which a draw is offered


class Side(NamedTuple):
    """Seats that win together. A seat with no allies is a side of its own."""

    name: str
    seats: tuple[int, ...]


def _line(start: Spot, end: Spot) -> shapely.Point | shapely.LineString:
    return shapely.Point(start) if start == end else shapely.LineString([start, end])


def distance_to(place: Place, spot: Spot) -> float:
    return _line(place.start, place.end).distance(shapely.Point(spot))


def crosses(place: Place, start: Spot, end: Spot) -> bool:
    """Whether a stretch of a path comes to a place. To set off from it is not to cross it."""
    line = _line(place.start, place.end)
    return line.intersects(_line(start, end)) and not line.intersects(shapely.Point(start))


def _progress(contest: Contest, vehicle: int) -> Progress:
    return contest.progress.setdefault(vehicle, Progress())


class Judging(Mechanics[G, V]):
    """What the judge asks of a game, and the judge itself."""

    scores_for: Sequence[str] = ("kill", "lap")  # the points that it can give
    why_no_goals = "Goals need a map that the bot keeps, and it keeps none in this game."
    has_a_limit_of_its_own = False  # it takes a limit on any map, and ends its own fights by it

    def keeps_the_map(self, game: G) -> bool:
        return False

    def read_place(self, game: G, typed: str) -> Place:
        """Read a place on the bot's map, or refuse one that is off it or out of reach."""
        raise NotImplementedError

    def path_in(self, move: Moved) -> Sequence[Spot]:
        return ()

    def spot_of(self, vehicle: V) -> Spot | None:
        return None

    def side_of(self, game: G, seat: int) -> str:
        """The name of the side that this seat shares with others, if it has one."""
        return ""

    def can_move(self, game: G, vehicle: V) -> bool:
        """Whether it will ever move again."""
        return True

    def is_armed(self, game: G, vehicle: V) -> bool:
        """Whether it has a gun left that works."""
        return True

    def can_harm(self, game: G, vehicle: V) -> bool:
        """Whether it can harm a rival from where it stands, if nothing moves again."""
        return True

    def take_out(self, scene: Scene[G, V], seat: int) -> None:
        """Take a seat that has conceded out of the fight."""

    def stop_short(self, scene: Scene[G, V], how: How) -> None:
        """End a fight that nobody has won, as a draw if that was agreed, or else on its merits."""
        game = scene.game
        game.contest.result = Result((), how) if how == "agreed" else self._on_merit(game, how)

    def sides(self, game: G) -> list[Side]:
        found: dict[str | int, Side] = {}
        for seat, name in self.seats(game).items():
            side = self.side_of(game, seat)
            so_far = found.get(look(side) or seat, Side(side or name, ()))
            found[look(side) or seat] = so_far._replace(seats=(*so_far.seats, seat))
        return list(found.values())

    def seats_in(self, game: G) -> list[int]:
        """The seats that are still in the fight."""
        gone = {each.id for each in game.vehicles if self.is_out(game, each)}
        return [seat for seat in self.seats(game) if seat not in (*gone, *game.contest.conceded)]

    def score_of(self, game: G, side: Side) -> float:
        return sum(game.contest.of(seat).points(game.contest.goals) for seat in side.seats)

    def is_idle(self, game: G) -> bool:
        """Whether the fight has gone so long with nothing happening that a draw is offered."""
        has_dragged = game.round - game.contest.stirred > IDLE_ROUNDS
        return has_dragged and bool(self.sides(game)[1:]) and not self.is_decided(game)

    def judge(self, scene: Scene[G, V]) -> None:
        game, contest = scene.game, scene.game.contest
        if scene.events_of(Remapped) and contest.goals.course:
            scene.note("The goals lay on the old map, so they are gone. /game goal sets others.")
            contest.goals, contest.progress = Goals(limit=contest.goals.limit), {}
        if len(game.vehicles) != len(scene.before.vehicles) or contest.thinned:
            self._mind_removals(scene)
        if scene.before.contest.result and contest.result:
            return
        self._score_harm(scene)
        self._score_course(scene)
        for stunt in scene.events_of(Stunted) if contest.goals.stunt else ():
            if stunt.kind not in (done := _progress(contest, stunt.vehicle).stunts):
                done.append(stunt.kind)
                contest.stirred = game.round
        if any(isinstance(event, Damaged | Dealt | Passed) for event in scene.events):
            contest.stirred, contest.for_a_draw = game.round, []
        if not contest.result:
            self._decide(scene)

    def _mind_removals(self, scene: Scene[G, V]) -> None:
        game, contest = scene.game, scene.game.contest
        is_last = bool(self.winners(game)) or self.is_tied(game)
        was_removed = len(game.vehicles) < len(scene.before.vehicles)
        if was_removed and (result := self.result(scene.before)):
            contest.result = result  # nor does it change a result
        contest.thinned = is_last and (contest.thinned or was_removed)
        contest.progress = {id: each for id, each in contest.progress.items() if game.by_id(id)}

    def _are_allies(self, game: G, one: int, other: int) -> bool:
        side = look(self.side_of(game, one))
        return one == other or (bool(side) and side == look(self.side_of(game, other)))

    def _score_harm(self, scene: Scene[G, V]) -> None:
        """Each half of a kill goes once, to whoever last harmed that vehicle."""
        game, contest = scene.game, scene.game.contest
        if not contest.goals.kill:
            return
        for harm in scene.events_of(Damaged):
            if harm.by and harm.by != harm.vehicle and game.by_id(harm.vehicle):
                _progress(contest, harm.vehicle).harmed_by = harm.by
        for vehicle in game.vehicles:
            for half in self._newly_lost(scene, vehicle):
                victim = _progress(contest, vehicle.id)
                victim.lost.append(half)
                by = victim.harmed_by
                if by and game.by_id(by) and not self._are_allies(game, by, vehicle.id):
                    _progress(contest, by).half_kills += 1

    def _newly_lost(self, scene: Scene[G, V], vehicle: V) -> list[Half]:
        """To fire its own last round disarms a vehicle too, but that is nobody's doing."""
        game, was = scene.game, scene.before.by_id(vehicle.id)
        if not was:
            return []
        is_out = bool(scene.befell(vehicle, Wrecked))
        was_hurt = scene.befell(vehicle, Damaged) and self.is_armed(scene.before, was)
        halves: dict[Half, object] = {
            "stopped": self.can_move(scene.before, was) and not self.can_move(game, vehicle),
            "disarmed": was_hurt and not self.is_armed(game, vehicle),
        }
        gone = game.contest.of(vehicle.id).lost
        return [half for half, holds in halves.items() if (holds or is_out) and half not in gone]

    def _score_course(self, scene: Scene[G, V]) -> None:
        contest = scene.game.contest
        for move in scene.events_of(Moved) if contest.goals.course else ():
            was = scene.before.by_id(move.vehicle)
            if not was or self.is_out(scene.before, was):
                continue
            for start, end in pairwise(self.path_in(move)):
                place = contest.goals.next_place(contest.of(was.id).passed)
                if place and crosses(place, start, end):
                    progress = _progress(contest, was.id)
                    progress.passed += 1
                    scene.happens(Passed(was.id, progress.passed))

    def _decide(self, scene: Scene[G, V]) -> None:
        game, goals = scene.game, scene.game.contest.goals
        game.contest.result = next(self._results(scene), None)
        if self.is_decided(game) or not self.keeps_the_map(game):
            return
        if 0 < goals.limit < game.round:
            self.stop_short(scene, "limit")
        elif self._is_deadlocked(game):
            self.stop_short(scene, "stalemate")

    def _results(self, scene: Scene[G, V]) -> Iterator[Result]:
        game, goals = scene.game, scene.game.contest.goals
        if not (goals.finish or goals.points or game.contest.conceded):
            return
        sides = self.sides(game)
        for passed in scene.events_of(Passed):
            side = next(each for each in sides if passed.vehicle in each.seats)
            may_win = not goals.side or look(goals.side) == look(side.name)
            if may_win and not goals.next_place(passed.places):
                yield Result(side.seats, "finish")
        left = set(self.seats_in(game))
        standing = [side for side in sides if left.intersection(side.seats)]
        if scene.events_of(Conceded) and not standing[1:]:
            yield Result(standing[0].seats if standing else (), "conceded")
        if goals.points and max((self.score_of(game, s) for s in sides), default=0) >= goals.points:
            yield Result(self._on_merit(game, "points").seats, "points")
        chased = [each for each in game.vehicles if self._is_chased(game, each.id)]
        if chased and all(self.is_out(game, v) or not self.can_move(game, v) for v in chased):
            yield self._on_merit(game, "chase")

    def _is_chased(self, game: G, seat: int) -> bool:
        side = game.contest.goals.side
        return bool(side) and look(side) == look(self.side_of(game, seat) or self.seats(game)[seat])

    def _is_deadlocked(self, game: G) -> bool:
        left = (each for each in game.vehicles if not self.is_out(game, each))
        if any(self.can_move(game, each) for each in left) or not self.sides(game)[1:]:
            return False
        return not any(self.can_harm(game, v) for v in game.vehicles if not self.is_out(game, v))

    def _on_merit(self, game: G, how: How) -> Result:
        """Most points wins, then furthest round the course, then least damage taken."""
        conceded = set(game.contest.conceded)
        sides = [each for each in self.sides(game) if not conceded.issuperset(each.seats)]
        if game.contest.goals.side and how != "points":
            chasers = (s for side in sides for s in side.seats if not self._is_chased(game, s))
            return Result(tuple(chasers), how)
        merits = {side: self._merit(game, side) for side in sides}
        best = [side for side, merit in merits.items() if merit == max(merits.values())]
        return Result(best[0].seats if len(best) == 1 else (), how)

    def _merit(self, game: G, side: Side) -> tuple[object, ...]:
        """At equal points, a side that is still in the fight is ahead of one that is not."""
        vehicles = [each for each in game.vehicles if each.id in side.seats]
        is_in = not set(self.seats_in(game)).isdisjoint(side.seats)
        furthest = max((self.how_far(game, each) for each in vehicles), default=(0, 0))
        damage = sum(each.damage_in_all for each in vehicles)
        return self.score_of(game, side), is_in, furthest, -damage

    def how_far(self, game: G, vehicle: V) -> tuple[int, float]:
        """The places that it has passed, and then its nearness to the next. More is further."""
        passed, spot = game.contest.of(vehicle.id).passed, self.spot_of(vehicle)
        place = game.contest.goals.next_place(passed)
        return passed, -round(distance_to(place, spot), 2) if place and spot else 0
