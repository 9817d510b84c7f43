"""Drawing the small sheets and markers of a game that has no map."""

from collections.abc import Iterator, Sequence

from bot.pictures.board import art
from bot.pictures.sheet.small import with_sheet
from bot.pictures.toolkit.canvas import WIDTH, Canvas
from bot.pictures.toolkit.legend import Entry, Legend
from bot.pictures.toolkit.letters import lettered, shown_names
from rules.core.game import Marker
from rules.core.record_sheets import Overview, RecordSheet

_MOST_KINDS = 12
_MARGIN = 12  # pixels


def _entry(sheet: RecordSheet, name: str) -> Entry:
    state = ["out"] if sheet.fate else sheet.readings
    details = " · ".join(filter(None, map(lettered, [*state, sheet.kind])))
    return with_sheet(Entry([], name or f"({lettered(sheet.kind) or 'vehicle'})", details), sheet)


def _markers(markers: Sequence[Marker]) -> Iterator[Entry]:
    """The text beside the picture gives each one's place, so here they are only counted."""
    kinds = [marker.kind for marker in markers]
    spare = iter(art.CUSTOM_MARKERS)
    for kind in list(dict.fromkeys(kinds))[:_MOST_KINDS]:
        figure = art.MARKERS.get(kind) or next(spare, art.CUSTOM_MARKERS[-1])
        yield Entry(
            [figure._replace(scale=1.15)], lettered(kind) or "marker", f"×{kinds.count(kind)}"
        )


def paint(overview: Overview) -> Canvas:
    names = shown_names([sheet.name for sheet in overview.sheets])
    roster = list(map(_entry, overview.sheets, names))
    legend = Legend(roster, list(_markers(overview.markers)), WIDTH, is_alone=True)
    canvas = Canvas(WIDTH, _MARGIN + legend.height)
    legend.draw(canvas)
    return canvas
