"""/marker: smoke, oil and whatever else lies on the board."""

from typing import Annotated

from rules.common.options import MARKER_LABEL_LENGTH, AnyScene, Place, marker_labels, read_marker
from rules.core.commands import Action
from rules.core.game import Marker
from rules.core.options import Option, Typed
from rules.core.pages import Page
from rules.referee.caller import AnyCaller
from rules.referee.commands import Restricted, TableQuery
from rules.space.grid import Point
from rules.text.lines import Line, count, mention
from rules.text.names import NOTE_LENGTH, fold, listed, pick
from rules.text.refusals import Question, Refusal

KINDS = ("smoke", "oil", "spikes", "mines", "debris", "fire")


def marker_lines(markers: list[Marker]) -> list[Line]:
    return [Line(marker.details, marker.label) for marker in markers]


def _any_kind(caller: AnyCaller, typed: Typed) -> list[str]:
    known = caller.ruleset.marker_kinds if caller.ruleset else ()
    return list(dict.fromkeys([*KINDS, *known, *caller.game.last_markers]))


def _kinds_in_play(caller: AnyCaller, typed: Typed) -> list[str]:
    return list(dict.fromkeys(marker.kind for marker in caller.game.markers))


def _read_kind(caller: AnyCaller, text: str, typed: Typed) -> str:
    return pick(text, _kinds_in_play(caller, typed), "kind of marker")


def _need_the_right(caller: AnyCaller, markers: list[Marker]) -> None:
    """Whoever placed a marker can remove it. With no game there is no GM, so others are asked."""
    placed, press = caller.table.snapshot.placed, caller.request.press
    other = next((each for each in markers if placed.get(each.label) != caller.player), None)
    if other and caller.running:
        caller.need_gm(f"remove a marker that you did not place, such as {other.label}")
    elif other and other.label in placed and not (press and press.sure):
        whose = f"{other.label} is {mention(placed[other.label])}'s."
        raise Question(f"{whose} Remove it all the same?", "", {"Remove it": True})


class AddMarker(Action, frozen=True):
    """Put smoke, oil, spikes, mines or a marker of your own on the board"""

    slash = "marker add"
    example = "kind:oil at:F7"
    quick = True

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


class RemoveMarker(Action, Restricted, frozen=True):
    """Take a marker off the board: one that you placed, or any as the GM"""

    slash = "marker remove"
    example = "marker:Oil 1"
    quick = True

    marker: Annotated[
        int,
        Option("Which marker", length=MARKER_LABEL_LENGTH, read=read_marker, suggest=marker_labels),
    ]

    def permit(self, caller: AnyCaller) -> None:
        _need_the_right(caller, [caller.game.markers[self.marker]])

    def resolve(self, scene: AnyScene) -> str:
        marker = scene.game.markers[self.marker]
        scene.clear(marker)
        scene.record(removed=1)
        return f"{marker.label} is gone"


class ClearMarkers(Action, Restricted, frozen=True):
    """Take every marker, or every one of a kind, off the board (in a game, GM)"""

    slash = "marker clear"
    quick = True
    for_gm = "clear markers"

    kind: Annotated[
        str | None,
        Option("Only this kind", read=_read_kind, players_text=True, suggest=_kinds_in_play),
    ] = None

    def _among(self, markers: list[Marker]) -> list[Marker]:
        return [marker for marker in markers if self.kind in (None, marker.kind)]

    def permit(self, caller: AnyCaller) -> None:
        _need_the_right(caller, self._among(caller.game.markers))

    def resolve(self, scene: AnyScene) -> str:
        if not (gone := self._among(scene.game.markers)):
            raise Refusal("There are no markers to clear.")
        for marker in gone:
            scene.clear(marker)
        scene.record(removed=len(gone))
        scene.step("Gone", listed(marker.label for marker in gone))
        return f"{count(len(gone), 'marker')} cleared"


class ListMarkers(TableQuery, frozen=True):
    """List the markers on the board"""

    slash = "marker list"
    quick = True

    def show(self, caller: AnyCaller) -> Page:
        markers = caller.game.markers
        return Page(
            f"{count(len(markers), 'marker')} on the board",
            marker_lines(markers) or [Line("Add one with /marker add.")],
        )
