"""/game export and /game import: a game and its proof, as a file."""

import re
from collections import defaultdict
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.common.game.start import announce_start, need_free_channel, offer_claims
from rules.common.game.status import PIN_TABLE
from rules.common.turns.pace import pace_in_words
from rules.core.commands import Undoing
from rules.core.game import G
from rules.core.options import Option
from rules.core.pages import File, Page
from rules.core.ruleset import Ruleset
from rules.core.views import View, commitment_to
from rules.record import savefile
from rules.record.log import Entry, entry_lines
from rules.record.savefile import SavedPace, SaveFile
from rules.record.verify import verify
from rules.referee.caller import AnyCaller
from rules.referee.commands import Query, TableCommand
from rules.referee.export import SHEETS_NOT_KEPT, attach_export
from rules.referee.pace import LONGEST_DEADLINE, SHORTEST_DEADLINE, Pace
from rules.referee.plans import adopt_standing_orders
from rules.referee.store import Archive
from rules.referee.table import MOST_RIVALS, Table
from rules.referee.transaction import AnyTransaction
from rules.text.calendars import zones
from rules.text.lines import Line, mention
from rules.text.names import clean, listed
from rules.text.refusals import Refusal, require
from rules.text.uploads import tidied
from rules.workers import FILES


def _transcript(save: savefile.SaveFile, table: Table) -> bytes:
    blocks = []
    for raw in save.entries:
        entry = msgspec.json.decode(raw, type=Entry)
        head = f"{entry.stamp} · {entry.time} · {mention(entry.player)}: {entry.text.command}"
        body = [f"  {line}" for line in [entry.text.verdict, *entry_lines(entry)]]
        blocks.append(table.with_names("\n".join([head, *body])))
    return ("\n\n".join(blocks) + "\n").encode()


class ExportGame(Query, frozen=True):
    """Get this channel's game and log as a file, to keep, check or move"""

    slash = "game export"
    private = True

    transcript: Annotated[bool, Option("Also attach the log as readable text")] = False
    upto: Annotated[
        int | None, Option("The last entry to include, for a very long log", low=1, high=10**9)
    ] = None

    async def answer(self, caller: AnyCaller, archive: Archive) -> Page:
        nothing = "Nothing has happened in this channel yet, so there is nothing to export."
        require(caller.table.last, nothing)
        page = Page("")
        save = await attach_export(
            page, caller.table, archive, caller.library, caller.request.file_limit, self.upto
        )
        page.title = f"Save file: entries {save.log.first} to {save.log.last}"
        resumes = "/game import resumes it, and " if save.resumable and save.state else ""
        page.lines.insert(0, Line(f"{resumes}rollcage verify checks its dice."))
        if self.transcript:
            text = await FILES.run(partial(_transcript, save, caller.table))
            page.files.append(File(page.files[0].name.replace(".json", ".txt"), text))
        return page


_MOST_KNOWN = 64


class Saved(msgspec.Struct, frozen=True):
    """What an import takes from a file."""

    file: SaveFile  # without its state and entries
    game: str
    state: bytes
    pace: SavedPace
    secrets: dict[str, str]
    fault: str  # why its log does not verify, if it does not


def _damaged(fault: Refusal) -> Refusal:
    return Refusal(f"The game in that file is damaged. {clean(str(fault)[:300])}")


def read_saved(data: bytes) -> Saved:
    save = savefile.read(data)
    if not save.state:
        require(save.resumable, f"That file holds an earlier part of a log. {SHEETS_NOT_KEPT}")
        raise Refusal("That file holds rolls but no game, so there is nothing to resume.")
    require(
        save.resumable,
        "That file was made while something was sealed, so it cannot be resumed. "
        "Export the game again after the reveal.",
    )
    require(re.fullmatch("[0-9a-f]{64}", save.log.hash), "That file's last hash is damaged.")
    require(save.log.last, "That file's last entry number is damaged.")
    is_salted = all(re.fullmatch("[0-9a-f]{32}:[ -~]{1,64}", each) for each in save.known)
    require(is_salted and len(save.known) <= _MOST_KNOWN, "That file's known secrets are damaged.")
    try:
        state = tidied(save.state)
    except Refusal as fault:
        raise _damaged(fault) from None
    doubt = clean(verify(save).fault)
    pace = save.pace or (SavedPace() if doubt else _pace_in_the_log(save))
    require(
        not pace.deadline or SHORTEST_DEADLINE <= pace.deadline <= LONGEST_DEADLINE,
        "That file's deadline is not between a minute and two weeks.",
    )
    require(not pace.calendar or pace.calendar.zone in zones(), "That file's time zone is unknown.")
    secrets = {commitment_to(each.encode()): each for each in save.known}
    rest = replace(save, state=None, entries=[])
    return Saved(rest, str(state.get("game")), msgspec.json.encode(state), pace, secrets, doubt)


def _pace_in_the_log(save: SaveFile) -> SavedPace:
    """An older file has no pace of its own, but its entries say how that was set."""
    pace = SavedPace()
    for entry in msgspec.convert(save.entries, list[Entry]):
        mode, deadline = entry.facts.get("mode"), entry.facts.get("deadline")
        if entry.action in ("game start", "game import"):
            pace = SavedPace()
        elif entry.action.startswith("game ") and mode:
            seconds = deadline if isinstance(deadline, int) else pace.deadline
            pace = SavedPace("auto" if mode == "auto" else "gm", seconds, is_set=True)
    return pace


def _checked_game(ruleset: Ruleset[G, Any], saved: Saved) -> G:
    if saved.file.state_version > ruleset.version:
        raise Refusal("A newer Rollcage wrote that game. Ask whoever hosts the bot to update it.")
    try:
        game = ruleset.checked(saved.state, saved.file.state_version)
        is_whole = game.open_secrets() == saved.secrets.keys()
        is_plain = ruleset.are_secrets_plain(View(game, saved.secrets))
        require(is_whole and is_plain, "Something in it is still sealed.")
    except Refusal as fault:
        raise _damaged(fault) from None
    return game


def _take_seats(transaction: AnyTransaction, save: SaveFile) -> None:
    """Restore who played what, as far as that can be known without anyone's Discord id."""
    rules, snapshot = transaction.rules, transaction.table.snapshot
    seats = rules.seats(transaction.game).keys()
    drivable = seats if rules.computer else set()
    is_sound = save.rivals.keys() <= drivable and len(save.rivals) <= MOST_RIVALS
    require(is_sound, "That file's list of rivals is damaged.")
    snapshot.rivals.update(save.rivals)
    names = {order.name for order in rules.standing_orders}
    is_sound = all(names.issuperset(orders) for orders in save.standing.values())
    require(is_sound, "That file's standing orders are damaged.")
    snapshot.standing = save.standing
    adopt_standing_orders(snapshot, rules, transaction.game)
    by_owner = defaultdict(list)
    for seat in seats:
        if seat in save.owners:
            by_owner[save.owners[seat]].append(seat)
    if len(by_owner) > 1:  # or one person set it all up, for others to claim one by one
        snapshot.lots = [lot for lot in by_owner.values() if len(lot) > 1]


class ImportGame(TableCommand, frozen=True):
    """Resume a game from a file that /game export made, with you as its GM"""

    slash = "game import"
    undoing = Undoing.BARRIER
    topic = "save-files"

    file: Annotated[
        Saved,
        Option("The .json save file", length=savefile.MOST_IMPORT_BYTES, read_file=read_saved),
    ]

    def carry_out(self, transaction: AnyTransaction) -> str:
        need_free_channel(transaction)
        saved, rulesets, report = self.file, transaction.library.rulesets, transaction.report
        ruleset = rulesets.get(saved.game)
        if ruleset is None:
            raise Refusal(f"That file's game is none that I know: {listed(rulesets, 'or')}.")
        transaction.begin(ruleset, _checked_game(ruleset, saved))
        transaction.table.snapshot.secrets = saved.secrets
        _take_seats(transaction, saved.file)
        was, seating = saved.pace, transaction.table.seating
        pace = seating.pace = Pace(
            was.mode == "auto", was.deadline, was.calendar, was.is_set, held=was.paused
        )
        seating.zone = was.calendar.zone if was.calendar else seating.zone
        announce_start(transaction)
        log = saved.file.log
        report.record(from_entry=log.last, from_hash=log.hash, verified=not saved.fault)
        if saved.file.state_at == log.last:
            report.step("From", f"#{log.last} · {log.hash[:6]} of its old log")
        else:  # an earlier release put the latest sheets in a file of any part of the log
            report.step("Sheets", "as they were when the file was made")
            report.step("Its log", f"ends at #{log.last} · {log.hash[:6]}")
        report.step("Pace", pace_in_words(pace))
        offer_claims(transaction)
        transaction.offers.append(PIN_TABLE)
        if saved.fault:
            report.step("Warning", f"the file's log does not verify. {saved.fault}")
        return f"{ruleset.title} resumes in {ruleset.time(transaction.game)}"
