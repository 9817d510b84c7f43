"""A table's game and log as a save file."""

import msgspec

from rules.core.pages import File, Page
from rules.core.views import View
from rules.record.log import FIRST_HASH, Entry
from rules.record.savefile import FORMAT, MOST_IMPORT_BYTES, Extent, SavedPace, SaveFile, written
from rules.referee.caller import load
from rules.referee.library import Library
from rules.referee.store import UNDO_DEPTH, Archive
from rules.referee.table import Snapshot, Table
from rules.text.lines import note

SHEETS_NOT_KEPT = (
    f"Sheets are kept for {UNDO_DEPTH} entries of the current game, unless undone. Those of that "
    "time are not kept, so it cannot be resumed."
)
# Re-indenting can make a file nearly four times as large, and it must still import.
_MOST_EXPORT_BYTES = MOST_IMPORT_BYTES // 4
_HEADER_BYTES = 2**12


async def _as_it_stood(table: Table, archive: Archive, n: int) -> Snapshot | None:
    """The game after entry n, if the undo steps still lead back there."""
    if n == table.last:
        return table.snapshot
    if n < table.seating.began or table.last - n > UNDO_DEPTH:
        return None
    undone = (e.facts.get("undone") for e in await archive.entries_after(n, limit=UNDO_DEPTH))
    if any(isinstance(entry, int) and entry <= n for entry in undone):
        return None
    return await archive.steps_back(table, n)


def _known_to_all(library: Library, snapshot: Snapshot) -> bool:
    """Whether anyone could work out every secret, so that a file may hold them."""
    if not snapshot.secrets:
        return True
    rules = library.rulesets[snapshot.game]
    game = load(rules, snapshot)
    is_all_in_the_game = snapshot.secrets.keys() <= game.open_secrets()
    return is_all_in_the_game and rules.are_secrets_plain(View(game, snapshot.secrets))


async def _export(
    table: Table, archive: Archive, library: Library, upto: int, file_limit: int
) -> SaveFile:
    """The game, with as many of the newest entries as one file can hold."""
    snapshot = await _as_it_stood(table, archive, upto)
    kept, pace = snapshot or Snapshot(), table.seating.pace
    resumable = snapshot is not None and _known_to_all(library, snapshot)
    state = kept.state
    players = {str(n): person.name for n, person in enumerate(table.players, 1)}
    room = _MOST_EXPORT_BYTES - len(state) - len(msgspec.json.encode(players))
    room = max(room, _MOST_EXPORT_BYTES // 4)  # however large the game, its log has a share
    room = min(room, file_limit - len(state)) - _HEADER_BYTES
    # A revealed seed stands twice, in its entry and under "seeds"; a fifth more covers that.
    entries = (await archive.raw_entries(upto=upto, size=room * 5 // 6))[::-1]
    oldest, newest = (msgspec.json.decode(entries[end], type=Entry) for end in (0, -1))
    log = Extent(1, newest.n, FIRST_HASH, newest.hash)
    if oldest.n > 1:
        log.first, log.previous, entries = oldest.n + 1, oldest.hash, entries[1:]
    return SaveFile(
        format=FORMAT,
        state=msgspec.json.decode(state),
        state_version=(snapshot or table.snapshot).version,
        state_at=upto if snapshot else None,
        running=table.seating.running,
        resumable=resumable,
        players=players,
        rivals=kept.rivals,
        owners=kept.owners,
        pace=SavedPace(pace.mode, pace.deadline, pace.held, pace.calendar, pace.is_set),
        known=list(kept.secrets.values()) if resumable else [],
        log=log,
        seeds=await archive.seeds(first=log.first, last=log.last),
        entries=[msgspec.Raw(entry) for entry in entries],
    )


async def attach_export(
    page: Page,
    table: Table,
    archive: Archive,
    library: Library,
    file_limit: int,
    upto: int | None = None,
) -> SaveFile:
    save = await _export(table, archive, library, min(upto or table.last, table.last), file_limit)
    name = f"rollcage-{table.snapshot.game or 'rolls'}-{save.log.last}.json"
    page.files.append(File(name, written(save)))
    if save.log.first > 1:
        older = f"/game export upto:{save.log.first - 1}"
        page.lines.append(note(f"The log is too long for one file: {older} has the part before."))
    if save.state_at is None:
        page.lines.append(note(f"It holds the log alone. {SHEETS_NOT_KEPT}"))
    elif not save.resumable:
        page.lines.append(
            note("Something is still sealed and no file holds secrets, so this cannot be resumed.")
        )
    return save
