"""Scoring a move's events: the places passed, the halves of kills and the stunts."""

from collections.abc import Sequence
from itertools import pairwise

import shapely

from rules.core.engine import Mechanics, Scene
from rules.core.events import Befell, Damaged, Hit, Moved, Passed, Stunted, Surrendered, Wrecked
from rules.core.game import G, V
from rules.core.goals import Contest, Half, Place, Progress, Spot
from rules.text.names import look


def _line(start: Spot, end: Spot) -> shapely.Point | shapely.LineString:
    return shapely.Point(start) if start == end else shapely.LineString([start, end])


def distance_to(place: Place, spot: Spot) -> float:
    return _line(place.start, place.end).distance(shapely.Point(spot))


def crosses(place: Place, start: Spot, end: Spot) -> bool:
    """Whether a stretch of a path comes to a place. To set off from it is not to cross it."""
    line = _line(place.start, place.end)
    return line.intersects(_line(start, end)) and not line.intersects(shapely.Point(start))


def _way_to(place: Place, start: Spot, end: Spot) -> float:
    """How far along a stretch it crosses a place."""
    met = _line(place.start, place.end).intersection(_line(start, end))
    return met.distance(shapely.Point(start))


def _progress(contest: Contest, vehicle: int) -> Progress:
    return contest.progress.setdefault(vehicle, Progress())


class Scoring(Mechanics[G, V]):
    """What the score asks of a game, and the keeping of it."""

    def path_in(self, move: Befell) -> Sequence[Spot]:
        """The way that this event took its vehicle across the bot's map, if it did."""
        return ()

    def side_of(self, game: G, seat: int) -> str:
        """The name of the side that this seat shares with others, if it has one."""
        return ""

    def can_move(self, game: G, vehicle: V) -> bool:
        """Whether it will ever move again."""
        return True

    def is_armed(self, game: G, vehicle: V) -> bool:
        """Whether it has a gun left that works."""
        return True

    def are_allies(self, game: G, one: int, other: int) -> bool:
        side = look(self.side_of(game, one))
        return one == other or (bool(side) and side == look(self.side_of(game, other)))

    def score_stunts(self, scene: Scene[G, V]) -> bool:
        """Each kind scores once. Say whether any did."""
        contest, has_scored = scene.game.contest, False
        for stunt in scene.events_of(Stunted) if contest.goals.stunt else ():
            done = _progress(contest, stunt.vehicle).stunts
            if stunt.kind not in done:
                done.append(stunt.kind)
                has_scored = True
        return has_scored

    def score_kills(self, scene: Scene[G, V]) -> None:
        """Each half of a kill goes once, to the rival that last harmed that vehicle."""
        game, contest = scene.game, scene.game.contest
        if not contest.goals.kill:
            return
        for harm in scene.events_of(Damaged):
            is_stored = game.by_id(harm.vehicle)
            if harm.by and is_stored and not self.are_allies(game, harm.by, harm.vehicle):
                _progress(contest, harm.vehicle).harmed_by = harm.by
        for surrender in scene.events_of(Surrendered):
            loser = _progress(contest, surrender.vehicle)
            loser.harmed_by = loser.harmed_by or surrender.to
        for vehicle in game.vehicles:
            for half in self._newly_lost(scene, vehicle):
                victim = _progress(contest, vehicle.id)
                victim.lost.append(half)
                by = victim.harmed_by
                if by and game.by_id(by) and not self.are_allies(game, by, vehicle.id):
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

    def score_course(self, scene: Scene[G, V]) -> None:
        """A wreck passes nothing, and nor does the skid of one that a hit has just made so."""
        events = scene.events_of(Befell) if scene.game.contest.goals.course else []
        # A vehicle that is pushed gets there before the one that pushes it.
        events.sort(key=lambda event: isinstance(event, Moved) or not self.path_in(event))
        were_hit = set[int]()
        for event in events:
            was, now = scene.before.by_id(event.vehicle), scene.game.by_id(event.vehicle)
            if not (was and now) or self.is_out(scene.before, was):
                continue
            if isinstance(event, Hit) and self.is_out(scene.game, now):
                were_hit.add(now.id)
            if not (now.id in were_hit and isinstance(event, Moved) and event.drifting):
                for start, end in pairwise(self.path_in(event)):
                    self._pass_places(scene, now.id, start, end)

    def _pass_places(self, scene: Scene[G, V], vehicle: int, start: Spot, end: Spot) -> None:
        """One stretch can cross several places, if it comes to them in their order."""
        contest, gone = scene.game.contest, -1.0
        while place := contest.goals.next_place(contest.of(vehicle).passed):
            if not crosses(place, start, end) or _way_to(place, start, end) <= gone:
                return
            gone, progress = _way_to(place, start, end), _progress(contest, vehicle)
            progress.passed += 1
            scene.happens(Passed(vehicle, progress.passed))
