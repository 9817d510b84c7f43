"""A fight on the board, played back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.common.board.maps import sketch
from rules.core.events import Cleared, Dropped, Event, Hit, Moved, Skidded, Snared, Wrecked
from rules.core.game import Marker
from rules.core.reels import Reel
from rules.core.ruleset import Ruleset
from rules.space.appearance import Appearance
from rules.space.grid import Heading, Point, turned
from rules.space.placing import GridGame
from rules.space.sketch import Sketch, Token


class BoardReel(Reel):
    def __init__(
        self, rules: Ruleset[Any, Any], game: GridGame[Any], events: Sequence[Event]
    ) -> None:
        now = sketch(rules, game)
        assert now
        self._now, self._board = now, now.board
        self._tokens = {
            game.vehicles[each.number - 1].id: replace(each, caption="", is_up=False, sheet=None)
            for each in now.tokens
        }
        self._markers = {(marker.kind, marker.number): (at, marker) for at, marker in now.markers}
        self._trail: list[Point] = []
        self._shots: list[tuple[Point, Point]] = []
        self._to_come: list[Sequence[Point]] = []  # the skids that have left no mark yet
        for event in reversed(events):
            self._wind_back(event)

    def _points(self, event: Moved) -> list[Point]:
        """A move that was made on another board has no points on this one."""
        points = [self._board.spot(at) for at in event.through]
        return list(filter(None, points)) if all(points) else []

    def _change(self, id: int, **changes: Any) -> None:
        if id in self._tokens:
            self._tokens[id] = replace(self._tokens[id], **changes)

    def _wind_back(self, event: Event) -> None:
        if isinstance(event, Moved) and (points := self._points(event)):
            self._change(event.vehicle, at=points[0], **_facing(points[:2]))
            self._to_come += [points] if event.drifting else []
        elif isinstance(event, Wrecked):
            self._change(event.vehicle, wrecked=False)
        elif isinstance(event, Dropped):
            self._markers.pop((event.kind, event.number), None)

    def play(self, event: Event) -> None:
        tokens = self._tokens
        if isinstance(event, Moved) and (points := self._points(event)):
            self._change(
                event.vehicle, at=points[-1], **_facing([] if event.drifting else points[-2:])
            )
            self._trail = [*self._trail[:-1], *points] if self._trail[-1:] == points[:1] else points
            if event.drifting and points in self._to_come:
                self._to_come.remove(points)
        elif isinstance(event, Skidded) and event.vehicle in tokens:
            self._change(
                event.vehicle, heading=turned(tokens[event.vehicle].heading, event.turn // 45)
            )
        elif isinstance(event, Hit) and not isinstance(event, Snared):
            if event.by in tokens and event.vehicle in tokens:
                self._shots.append((tokens[event.by].at, tokens[event.vehicle].at))
        elif isinstance(event, Wrecked):
            self._change(event.vehicle, wrecked=True)
        elif isinstance(event, Dropped) and (at := self._board.spot(event.at)):
            self._markers[event.kind, event.number] = at, Marker(event.kind, event.number, event.at)
        elif isinstance(event, Cleared):
            self._markers.pop((event.kind, event.number), None)

    def frame(self) -> Sketch:
        tokens, markers = list(map(_as_it_was, self._tokens.values())), list(self._markers.values())
        skids = [each for each in self._now.skid_marks if each not in self._to_come]
        trail = self._trail if any([each.at] == self._trail[-1:] for each in tokens) else []
        shots, self._shots, self._trail = self._shots, [], []
        return replace(
            self._now, tokens=tokens, markers=markers, trail=trail, shots=shots, skid_marks=skids
        )


def _as_it_was(token: Token) -> Token:
    """No event tells when a fire began, so only a wreck is shown burning."""
    return token if token.wrecked else replace(token, appearance=Appearance(token.appearance.guns))


def _facing(step: list[Point]) -> dict[str, Heading]:
    line = step[0].line_to(step[1]) if step[1:] else None
    return {"heading": line[0]} if line else {}
