"""What each record sheet lost just now. The log tells, so an undo or a restart needs no care."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.core.events import Damaged, read_events
from rules.core.pages import Picture
from rules.core.record_sheets import Overview, Part, RecordSheet
from rules.record.log import BOT_PLAYER, Entry
from rules.referee.caller import AnyCaller
from rules.referee.store import Archive
from rules.space.arena_sketch import ArenaSketch
from rules.space.sketch import Sketch
from rules.text.lines import spoken

ShowsSheets = RecordSheet | Overview | Sketch | ArenaSketch

_MOST_READ = 80  # entries
_SPARE_RUNS = 3  # a loss stays fresh for a run of each vehicle, and this many more
_DAMAGED = Damaged.__struct_config__.tag


class _Harm:
    """What one run did to the vehicles."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.points = Counter[tuple[int, str]]()
        logged = [each for entry in entries for each in entry.events if each["event"] == _DAMAGED]
        for event in read_events(logged):
            assert isinstance(event, Damaged)
            self.points[event.vehicle, event.part] += event.points
        self.changed = {(c.vehicle, c.gauge) for entry in entries for c in entry.text.changes}

    def lost(self, sheet: RecordSheet, part: Part) -> int:
        if part.boxes is None:
            return int((sheet.name, part.key) in self.changed)
        return min(self.points[sheet.vehicle, part.key], part.lost)


def _marked(sheet: RecordSheet, runs: Sequence[_Harm]) -> RecordSheet:
    """Mark what the newest run that harmed it took, but for any part that was mended since."""
    hurt = [part for part in sheet.parts if part.is_hurt]
    for run in runs:
        losses = {part.key: run.lost(sheet, part) for part in hurt}
        if any(losses.values()):
            parts = [replace(part, fresh=losses.get(part.key, 0)) for part in sheet.parts]
            return replace(sheet, parts=parts)
        hurt = [part for part in hurt if (sheet.name, spoken(part.key)) not in run.changed]
    return sheet


def _runs(newest_first: Sequence[Entry]) -> Iterator[list[Entry]]:
    run: list[Entry] = []
    for entry in newest_first:
        if run and (run[-1].player != BOT_PLAYER or run[-1].time != entry.time):
            yield run
            run = []
        run.append(entry)
    yield run


def _shows_harm(picture: ShowsSheets) -> bool:
    return any(part.is_hurt for sheet in picture.sheets for part in sheet.parts)


def with_losses_of(picture: Picture | None, run: Sequence[Entry]) -> Picture | None:
    """Mark what one run took, on the picture that tells of it."""
    if not (isinstance(picture, ShowsSheets) and _shows_harm(picture)):
        return picture
    harm = [_Harm([entry for entry in run if "undone" not in entry.facts])]
    return picture.with_sheets(lambda sheet: _marked(sheet, harm))


async def with_latest_losses(
    picture: Picture | None, caller: AnyCaller, archive: Archive
) -> Picture | None:
    """Mark each sheet's latest loss, until every vehicle has had time to move since."""
    if not (caller.running and isinstance(picture, ShowsSheets) and _shows_harm(picture)):
        return picture
    table, vehicles = caller.table, len(caller.game.vehicles)
    entries = await archive.entries(upto=table.last, limit=_MOST_READ)
    undone = await archive.undone(first=table.last - _MOST_READ, last=table.last)
    standing = [
        entry
        for entry in entries
        if entry.n > table.seating.began and entry.n not in undone and "undone" not in entry.facts
    ]
    runs = [run for run in _runs(standing) if any(entry.text.changes for entry in run)]
    harm = list(map(_Harm, runs[: vehicles + _SPARE_RUNS]))
    return picture.with_sheets(lambda sheet: _marked(sheet, harm))
