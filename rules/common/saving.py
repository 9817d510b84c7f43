"""/game export and /game import: moving a game, and its proof, as a file."""

import asyncio
import re
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from rules.common.entries import entry_lines
from rules.common.options import AnyScene, AnyView
from rules.common.starting import announce_start, need_free_channel
from rules.core import savefile
from rules.core.commands import Action, Look, Undoing
from rules.core.errors import Refusal
from rules.core.lines import Line, mention
from rules.core.log import Entry
from rules.core.names import clean, listed
from rules.core.options import Option
from rules.core.pages import File, Page
from rules.core.ruleset import Ruleset
from rules.core.store import Archive
from rules.core.table import Table
from rules.core.vehicles import require
from rules.core.verify import verify


def _transcript(save: savefile.SaveFile, table: Table) -> bytes:
    blocks = []
    for raw in save.entries:
        entry = msgspec.json.decode(raw, type=Entry)
        head = f"{entry.stamp} · {entry.time} · {mention(entry.player)}: {entry.text.command}"
        body = [f"  {line}" for line in [entry.text.verdict, *entry_lines(entry)]]
        blocks.append(table.with_names("\n".join([head, *body])))
    return ("\n\n".join(blocks) + "\n").encode()


class ExportGame(Look, frozen=True):
    """Get this channel's game and log as a file, to keep, check or move"""

    slash = "game export"
    private = True

    transcript: Annotated[bool, Option("Also attach the log as readable text")] = False
    upto: Annotated[
        int | None, Option("The last entry to include, for a very long log", low=1, high=10**9)
    ] = None

    async def show(self, view: AnyView, archive: Archive) -> Page:
        if not view.table.last:
            raise Refusal(
                "Nothing has happened in this channel yet, so there is nothing to export."
            )
        page = Page("", [Line("/game import resumes it, and rollcage verify checks its dice.")])
        save = await savefile.attach_export(
            page, view.table, archive, view.request.file_limit, self.upto
        )
        page.title = f"Save file: entries {save.log.first} to {save.log.last}"
        if self.transcript:
            text = await asyncio.to_thread(_transcript, save, view.table)
            page.files.append(File(page.files[0].name.replace(".json", ".txt"), text))
        return page


@dataclass(frozen=True)
class Saved:
    """What an import takes from a file."""

    state: dict[str, Any]
    last: int
    last_hash: str
    fault: str


def read_saved(data: bytes) -> Saved:
    save = savefile.read(data)
    require(save.state, "That file holds rolls but no game, so there is nothing to resume.")
    require(
        save.resumable,
        "That file was made while something was sealed, so it cannot be resumed. "
        "Export the game again after the reveal.",
    )
    require(re.fullmatch("[0-9a-f]{64}", save.log.hash), "That file's last hash is damaged.")
    require(0 < save.log.last < 10**12, "That file's last entry number is damaged.")
    return Saved(save.state or {}, save.log.last, save.log.hash, clean(verify(save).fault)[:200])


def _checked_game(ruleset: Ruleset[Any, Any], state: dict[str, Any]) -> Any:
    try:
        game = ruleset.decode(msgspec.json.encode(state))
        game.check()
        require(not game.open_secrets(), "Something in it is still sealed.")
        for name, value in game.house_rules.items():
            known = name in ruleset.house_rules and value in ruleset.house_rules[name].values
            require(known, f"There is no house rule {name} with the value {value}.")
    except (msgspec.ValidationError, Refusal) as fault:
        raise Refusal(f"The game in that file is damaged. {clean(str(fault))[:300]}") from None
    return game


class ImportGame(Action, frozen=True):
    """Resume a game from a file that /game export made, with you as its GM"""

    slash = "game import"
    undoing = Undoing.BARRIER
    topic = "save-files"

    file: Annotated[
        Saved,
        Option("The .json save file", length=savefile.MOST_IMPORT_BYTES, read_file=read_saved),
    ]

    def resolve(self, scene: AnyScene) -> str:
        need_free_channel(scene)
        saved, rulesets = self.file, scene.library.rulesets
        ruleset = rulesets.get(str(saved.state.get("game")))
        if ruleset is None:
            raise Refusal(f"That file's game is none that I know: {listed(rulesets, 'or')}.")
        scene.begin(ruleset, _checked_game(ruleset, saved.state))
        announce_start(scene)
        scene.record(from_entry=saved.last, from_hash=saved.last_hash, verified=not saved.fault)
        scene.step("From", f"#{saved.last} · {saved.last_hash[:6]} of its old log")
        scene.step("Next", f"Players claim what is theirs, here or with /{ruleset.assign_command}.")
        scene.offers += scene.claim_offers()
        if saved.fault:
            scene.step("Warning", f"the file's log does not verify. {saved.fault}")
        return f"{ruleset.title} resumes in {ruleset.time(scene.game)}"
