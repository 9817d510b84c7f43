"""What each sheet lost in a fight, and whose doing that was."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rules.common.recap.fight import Beat
from rules.core.events import Battered, Collided, Damaged, Dealt, Hit, Seated, Surrendered, Wrecked
from rules.core.game import Game
from rules.space.placing import Placed
from rules.text.names import look


class Harm(NamedTuple):
    """All that one vehicle lost in one entry, from one cause and one culprit."""

    vehicle: int
    cause: str
    by: int | None
    points: int
    beat: Beat


def _as_rolled(beat: Beat) -> Iterator[Damaged]:
    """Earlier releases logged no `Damaged`, but only the damage that was rolled."""
    for event in beat.events:
        if isinstance(event, Hit):
            yield Damaged(event.vehicle, "", event.damage, "shot", event.by)
        elif isinstance(event, Collided):
            yield Damaged(event.vehicle, "", event.damage, "collision", event.other)
        elif isinstance(event, Battered):
            yield Damaged(event.vehicle, "", event.damage, event.how)


def _damage_by_beat(game: Game[Any], beats: Sequence[Beat]) -> Iterator[list[Damaged]]:
    """An entry does not say which release wrote it, and a hit can leave no mark.

    So what was rolled counts only before the first `Damaged`, and only on a vehicle whose sheet
    the `Damaged` events do not explain.
    """
    marked = Counter[int]()
    for beat in beats:
        for event in beat.events_of(Damaged):
            marked[event.vehicle] += event.points
    explained = {v.id for v in game.vehicles if v.tracks and v.damage_in_all <= marked[v.id]}
    may_be_old = True
    for beat in beats:
        damage = beat.events_of(Damaged)
        may_be_old = may_be_old and not damage
        if may_be_old:
            damage = [each for each in _as_rolled(beat) if each.vehicle not in explained]
        yield [each for each in damage if each.vehicle and each.points]


def _sides_in(game: Game[Any], beats: Sequence[Beat]) -> dict[int, str]:
    """Each allied vehicle's side, from the game or, where there is only a log, from that."""
    seated = (each for beat in beats for each in beat.events_of(Seated))
    sides = {vehicle: each.side for each in seated for vehicle in each.vehicles}
    sides |= {each.id: each.allies for each in game.vehicles if isinstance(each, Placed)}
    return {vehicle: look(side) for vehicle, side in sides.items() if side}


class Tally:
    """Each counter is by vehicle. No vehicle gets credit for harming itself, nor an ally's kill."""

    def __init__(self, game: Game[Any], beats: Sequence[Beat]) -> None:
        self.harms: list[Harm] = []
        self.dealt, self.taken, self.kills = Counter[int](), Counter[int](), Counter[int]()
        self._last_to_harm: dict[int, int] = {}
        self._sides = _sides_in(game, beats)
        for beat, damage in zip(beats, _damage_by_beat(game, beats), strict=True):
            self._count_damage(beat, damage)
            for surrender in beat.events_of(Surrendered):
                self._last_to_harm.setdefault(surrender.vehicle, surrender.to or 0)
            for wreck in beat.events_of(Wrecked):
                if killer := self._last_to_harm.get(wreck.vehicle):
                    self.kills[killer] += 1
            for other in beat.events_of(Dealt):
                self.dealt[other.vehicle] += other.damage
                self.kills[other.vehicle] += other.kills

    def _count_damage(self, beat: Beat, damage: list[Damaged]) -> None:
        points = Counter[tuple[int, str, int | None]]()
        for each in damage:
            by = None if each.by == each.vehicle else each.by
            points[each.vehicle, each.cause, by] += each.points
            self.taken[each.vehicle] += each.points
            if by:
                self.dealt[by] += each.points
            if by and self._sides.get(by, by) != self._sides.get(each.vehicle):
                self._last_to_harm[each.vehicle] = by
        self.harms += [Harm(*key, lost, beat) for key, lost in points.items()]
