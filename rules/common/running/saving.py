"""/game export and /game import: moving a game, and its proof, as a file."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import msgspec

from rules.common.entries import entry_lines
from rules.common.running.starting import announce_start, need_free_channel
from rules.core.commands import Undoing
from rules.core.driver import Level
from rules.core.game import G
from rules.core.options import Option
from rules.core.pages import File, Page
from rules.core.ruleset import Ruleset
from rules.record import savefile
from rules.record.log import Entry
from rules.record.verify import verify
from rules.referee.caller import AnyCaller
from rules.referee.commands import Procedure, Query
from rules.referee.desk import AnyDesk
from rules.referee.exporting import SHEETS_NOT_KEPT, attach_export
from rules.referee.store import Archive
from rules.referee.table import MOST_RIVALS, Table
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
        if not caller.table.last:
            raise Refusal(
                "Nothing has happened in this channel yet, so there is nothing to export."
            )
        page = Page("")
        save = await attach_export(
            page, caller.table, archive, caller.request.file_limit, self.upto
        )
        page.title = f"Save file: entries {save.log.first} to {save.log.last}"
        resumes = "/game import resumes it, and " if save.resumable and save.state else ""
        page.lines.insert(0, Line(f"{resumes}rollcage verify checks its dice."))
        if self.transcript:
            text = await FILES.run(partial(_transcript, save, caller.table))
            page.files.append(File(page.files[0].name.replace(".json", ".txt"), text))
        return page


@dataclass(frozen=True)
class Saved:
    """What an import takes from a file."""

    game: str
    state: bytes
    version: int
    state_at: int | None
    log: savefile.Extent
    fault: str
    rivals: dict[int, Level]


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
    try:
        state = tidied(save.state)
    except Refusal as fault:
        raise _damaged(fault) from None
    game, encoded = str(state.get("game")), msgspec.json.encode(state)
    doubt = clean(verify(save).fault)
    return Saved(game, encoded, save.state_version, save.state_at, save.log, doubt, save.rivals)


def _checked_game(ruleset: Ruleset[G, Any], saved: Saved) -> G:
    if saved.version > ruleset.version:
        raise Refusal("A newer Rollcage wrote that game. Ask whoever hosts the bot to update it.")
    try:
        game = ruleset.checked(saved.state, saved.version)
        require(not game.open_secrets(), "Something in it is still sealed.")
    except Refusal as fault:
        raise _damaged(fault) from None
    return game


class ImportGame(Procedure, frozen=True):
    """Resume a game from a file that /game export made, with you as its GM"""

    slash = "game import"
    undoing = Undoing.BARRIER
    topic = "save-files"

    file: Annotated[
        Saved,
        Option("The .json save file", length=savefile.MOST_IMPORT_BYTES, read_file=read_saved),
    ]

    def carry_out(self, desk: AnyDesk) -> str:
        need_free_channel(desk)
        saved, rulesets = self.file, desk.library.rulesets
        ruleset = rulesets.get(saved.game)
        if ruleset is None:
            raise Refusal(f"That file's game is none that I know: {listed(rulesets, 'or')}.")
        desk.begin(ruleset, _checked_game(ruleset, saved))
        seats = ruleset.seats(desk.game) if ruleset.driver else {}
        is_sound = saved.rivals.keys() <= seats.keys() and len(saved.rivals) <= MOST_RIVALS
        require(is_sound, "That file's list of rivals is damaged.")
        desk.rivals.update(saved.rivals)
        announce_start(desk)
        log = saved.log
        desk.report.record(from_entry=log.last, from_hash=log.hash, verified=not saved.fault)
        if saved.state_at == log.last:
            desk.report.step("From", f"#{log.last} · {log.hash[:6]} of its old log")
        else:  # an earlier release put the latest sheets in a file of any part of the log
            desk.report.step("Sheets", "as they were when the file was made")
            desk.report.step("Its log", f"ends at #{log.last} · {log.hash[:6]}")
        desk.report.step(
            "Next", f"Players claim what is theirs, here or with /{ruleset.assign_command}."
        )
        desk.report.step("Pace", "gm, since a file holds no pace. /game pace changes that.")
        desk.offers, desk.offers_are_all = desk.claim_offers(), True
        if saved.fault:
            desk.report.step("Warning", f"the file's log does not verify. {saved.fault}")
        return f"{ruleset.title} resumes in {ruleset.time(desk.game)}"
