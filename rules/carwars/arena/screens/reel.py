"""A fight in an arena, played back."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.carwars.data.markers import box_of, kind_of
from rules.carwars.events import Drove, Fired, Pushed
from rules.carwars.state import Duel
from rules.core.events import Cleared, Dropped, Event, Wrecked
from rules.core.game import Marker
from rules.core.pages import Picture
from rules.core.reels import Reel
from rules.space.arena_sketch import Area, ArenaSketch
from rules.space.plane import XY, Pose, Tracer, read_pose

_LONGEST_TRAIL = 14  # places


class ArenaReel(Reel):
    def __init__(self, game: Duel, now: ArenaSketch, events: Sequence[Event]) -> None:
        self._now = now
        self._pieces = {
            game.vehicles[each.number - 1].id: replace(
                each, caption="", up=False, aloft=False, sheet=None
            )
            for each in now.pieces
        }
        self._trails: dict[int, list[XY]] = {id: [] for id in self._pieces}
        self._left = {(each.kind, each.number): each for each in game.markers if each.lies}
        self._markers = dict(self._left)
        self._shots: list[Tracer] = []
        for event in reversed(events):
            if isinstance(event, Drove | Pushed) and event.poses:
                self._move(event.vehicle, event.poses[0])
            elif isinstance(event, Wrecked):
                self._wreck(event.vehicle, out=False)
            elif isinstance(event, Dropped):
                self._markers.pop((event.kind, event.number), None)

    def _move(self, id: int, pose: Pose) -> None:
        if piece := self._pieces.get(id):
            self._pieces[id] = replace(piece, box=piece.box.at(pose))

    def _wreck(self, id: int, out: bool) -> None:
        if piece := self._pieces.get(id):
            self._pieces[id] = replace(piece, out=out)

    def play(self, event: Event) -> None:
        if isinstance(event, Drove | Pushed) and event.poses and event.vehicle in self._pieces:
            self._move(event.vehicle, event.poses[-1])
            trail = self._trails[event.vehicle] + [pose.xy for pose in event.poses[:-1]]
            self._trails[event.vehicle] = trail[-_LONGEST_TRAIL:]
        elif isinstance(event, Fired):
            self._shots.append(event.line)
        elif isinstance(event, Wrecked):
            self._wreck(event.vehicle, out=True)
        elif isinstance(event, Dropped) and (pose := read_pose(event.at)):
            key = event.kind, event.number
            self._markers[key] = self._left.get(key) or Marker(*key, lies=(*pose.xy, event.heading))
        elif isinstance(event, Cleared):
            self._markers.pop((event.kind, event.number), None)

    def frame(self) -> ArenaSketch:
        pieces = [
            replace(p, trail=[] if p.out else self._trails[id]) for id, p in self._pieces.items()
        ]
        litter = [Area(box_of(each), kind_of(each)) for each in self._markers.values()]
        shots, self._shots = self._shots, []
        return replace(self._now, pieces=pieces, litter=litter, shots=shots, frame="whole")


def reel_of(game: Duel, now: Picture | None, events: Sequence[Event]) -> Reel | None:
    has_moves = any(isinstance(event, Drove) for event in events)
    return ArenaReel(game, now, events) if has_moves and isinstance(now, ArenaSketch) else None
