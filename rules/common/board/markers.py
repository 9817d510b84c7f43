"""/marker: smoke, oil and whatever else lies on the board."""

from typing import Annotated

from rules.common.options import MARKER_LABEL_LENGTH, AnyScene, Place, marker_labels, read_marker
from rules.core.commands import Action
from rules.core.game import Marker
from rules.core.options import Option, Typed
from rules.core.pages import Page
from rules.referee.caller import AnyCaller
from rules.referee.commands import TableQuery
from rules.space.grid import Point
from rules.text.lines import Line, count
from rules.text.names import NOTE_LENGTH, fold, listed, pick
from rules.text.refusals import Refusal

KINDS = ("smoke", "oil", "spikes", "mines", "debris", "fire")


def marker_lines(markers: list[Marker]) -> list[Line]:
    return [Line(marker.details, marker.label) for marker in markers]


def _any_kind(caller: AnyCaller, typed: Typed) -> list[str]:
    return list(dict.fromkeys([*KINDS, *caller.rules.marker_kinds, *caller.game.last_markers]))


def _kinds_in_play(caller: AnyCaller, typed: Typed) -> list[str]:
    return list(dict.fromkeys(marker.kind for marker in caller.game.markers))


def _read_kind(caller: AnyCaller, text: str, typed: Typed) -> str:
    return pick(text, _kinds_in_play(caller, typed), "kind of marker")


class AddMarker(Action, frozen=True):
    """Put smoke, oil, spikes, mines or a marker of your own on the board"""

    slash = "marker add"
    example = "kind:oil at:F7"

    kind: Annotated[str, Option("One of the usual kinds, or any name", suggest=_any_kind)]
    at: Place = None
    note: Annotated[str | None, Option("Anything to remember about it", length=NOTE_LENGTH)] = None

    def resolve(self, scene: AnyScene) -> str:
        usual = fold(self.kind) in KINDS
        kind = fold(self.kind) if usual else self.kind
        marker = scene.drop(kind, self.at or "", self.note or "")
        scene.record(kind=kind if usual else "custom", number=marker.number)
        if point := Point.named(marker.at):
            scene.record(at=str(point))
        if marker.details:
            scene.step("", marker.details)
        known = dict.fromkeys([*KINDS, *scene.rules.marker_kinds])
        if fold(self.kind) not in map(fold, known):
            scene.note(f"This is a custom kind. The rules know {listed(known)}.")
        return f"{marker.label} is on the board"


class RemoveMarker(Action, frozen=True):
    """Take one marker off the board (GM)"""

    slash = "marker remove"
    example = "marker:Oil 1"
    for_gm = "remove markers"

    marker: Annotated[
        int,
        Option("Which marker", length=MARKER_LABEL_LENGTH, read=read_marker, suggest=marker_labels),
    ]

    def resolve(self, scene: AnyScene) -> str:
        marker = scene.game.markers[self.marker]
        scene.clear(marker)
        scene.record(removed=1)
        return f"{marker.label} is gone"


class ClearMarkers(Action, frozen=True):
    """Take every marker, or every one of a kind, off the board (GM)"""

    slash = "marker clear"
    for_gm = "clear markers"

    kind: Annotated[
        str | None,
        Option("Only this kind", read=_read_kind, players_text=True, suggest=_kinds_in_play),
    ] = None

    def resolve(self, scene: AnyScene) -> str:
        markers = scene.game.markers
        if not markers:
            raise Refusal("There are no markers to clear.")
        gone = [marker for marker in markers if self.kind in (None, marker.kind)]
        for marker in gone:
            scene.clear(marker)
        scene.record(removed=len(gone))
        scene.step("Gone", listed(marker.label for marker in gone))
        return f"{count(len(gone), 'marker')} cleared"


class ListMarkers(TableQuery, frozen=True):
    """List the markers on the board"""

    slash = "marker list"

    def show(self, caller: AnyCaller) -> Page:
        markers = caller.game.markers
        return Page(
            f"{count(len(markers), 'marker')} on the board",
            marker_lines(markers) or [Line("Add one with /marker add.")],
        )
