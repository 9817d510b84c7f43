"""A fight in an arena, played back."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.carwars.data.markers import box_of, kind_of
from rules.carwars.events import Drove, Fired, Pushed
from rules.carwars.state import Duel
from rules.core.events import Befell, Cleared, Damaged, Dropped, Event, Wrecked
from rules.core.game import Marker
from rules.core.pages import Picture
from rules.core.reels import Reel
from rules.space.arena_sketch import Area, ArenaSketch
from rules.space.plane import XY, Pose, Tracer, read_pose

_LONGEST_TRAIL = 14  # places


class ArenaReel(Reel):
    def __init__(self, game: Duel, now: ArenaSketch, events: Sequence[Event]) -> None:
        self._now = now
        self._at_the_end = {game.vehicles[each.number - 1].id: each for each in now.pieces}
        self._pieces = {
            id: replace(p, caption="", up=False, sheet=None) for id, p in self._at_the_end.items()
        }
        self._still_to_befall = Counter(each.vehicle for each in events if isinstance(each, Befell))
        self._to_be_left = Counter[XY]()  # a skid mark shows once its start has been driven from
        self._trails: dict[int, list[XY]] = {id: [] for id in self._pieces}
        self._left = {(each.kind, each.number): each for each in game.markers if each.lies}
        self._markers = dict(self._left)
        self._shots: list[Tracer] = []
        for event in reversed(events):
            if isinstance(event, Drove):
                self._to_be_left.update(pose.xy for pose in event.poses[:-1])
                self._show(event.vehicle, aloft=False, posture="", burning=event.burning)
            elif isinstance(event, Befell):
                self._show(event.vehicle, burning=False)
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

    def _show(self, id: int, aloft: bool | None = None, **changes: Any) -> None:
        if piece := self._pieces.get(id):
            aloft = piece.aloft if aloft is None else aloft
            self._pieces[id] = replace(
                piece, aloft=aloft, appearance=piece.appearance._replace(**changes)
            )

    def _follow_its_looks(self, event: Befell) -> None:
        """After the last thing that befalls it, a vehicle looks as it does now."""
        id = event.vehicle
        if isinstance(event, Drove):
            self._to_be_left.subtract(pose.xy for pose in event.poses[:-1])
            self._show(id, event.aloft, posture=event.posture, burning=event.burning)
        elif isinstance(event, Damaged) and event.cause == "fire":
            self._show(id, burning=True)
        self._still_to_befall[id] -= 1
        if not self._still_to_befall[id] and (last := self._at_the_end.get(id)):
            self._show(id, last.aloft, **last.appearance._asdict())

    def play(self, event: Event) -> None:
        if isinstance(event, Befell):
            self._follow_its_looks(event)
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
        skids = [each for each in self._now.skid_marks if not self._to_be_left[each.start.xy]]
        return replace(
            self._now, pieces=pieces, litter=litter, shots=shots, frame="whole", skid_marks=skids
        )


def reel_of(game: Duel, now: Picture | None, events: Sequence[Event]) -> Reel | None:
    has_moves = any(isinstance(event, Drove) for event in events)
    return ArenaReel(game, now, events) if has_moves and isinstance(now, ArenaSketch) else None
