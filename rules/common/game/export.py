"""/game export: a game and its proof, as a file."""

from functools import partial
from typing import Annotated

import msgspec

from rules.common.entry_text import entry_lines
from rules.core.options import Option
from rules.core.pages import File, Page
from rules.record import savefile
from rules.record.log import Entry
from rules.referee.caller import AnyCaller
from rules.referee.commands import Query
from rules.referee.export import attach_export
from rules.referee.store import Archive
from rules.referee.table import Table
from rules.text.lines import Line, mention
from rules.text.refusals import Refusal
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
            page, caller.table, archive, caller.library, caller.request.file_limit, self.upto
        )
        page.title = f"Save file: entries {save.log.first} to {save.log.last}"
        resumes = "/game import resumes it, and " if save.resumable and save.state else ""
        page.lines.insert(0, Line(f"{resumes}rollcage verify checks its dice."))
        if self.transcript:
            text = await FILES.run(partial(_transcript, save, caller.table))
            page.files.append(File(page.files[0].name.replace(".json", ".txt"), text))
        return page
