"""Working and Replay: all that a reply left out, and the same as an animation."""

from typing import Annotated

from rules.common.lookup.rulebook import ShowRule
from rules.common.recap.command import frames_of
from rules.common.recap.fight import Beat
from rules.common.turns.clock import EndTurn, Next
from rules.core.events import read_events
from rules.core.options import Option
from rules.core.pages import Page, offer
from rules.core.reels import Film
from rules.record.log import Entry, entry_lines
from rules.referee.caller import AnyCaller
from rules.referee.commands import Query
from rules.referee.store import Archive
from rules.text.lines import Line, heading
from rules.text.refusals import require
from rules.workers import RECAPS

_MOST_READ = 2000  # entries, past which a stretch is too long ago to wind back to
_BATCH = 50

EntryNumber = Annotated[int, Option("", low=1, high=10**9, typed=False)]


async def _entries(archive: Archive, first: int, last: int) -> list[Entry]:
    """The entries in this range that still stand."""
    found, undone = list[Entry](), await archive.undone(first=first, last=last)
    for n in range(first - 1, last, _BATCH):
        found += await archive.entries_after(n, limit=min(_BATCH, last - n))
    return [entry for entry in found if entry.n not in undone]


class _OfAStretch(Query, frozen=True):
    typed = False
    private = True

    first: EntryNumber
    last: EntryNumber


class Working(_OfAStretch, frozen=True):
    slash = "working"

    async def answer(self, caller: AnyCaller, archive: Archive) -> Page:
        numbers = " to ".join(f"#{n}" for n in dict.fromkeys((self.first, self.last)))
        page = Page(f"The working of {numbers}")
        entries = await _entries(archive, self.first, self.last)
        require(entries, "That has been undone. /log still has it.")
        told = [entry for entry in entries if not _is_untold(entry)]
        for entry, following in zip(told, [*told[1:], None], strict=True):
            words = f"#{entry.n} {entry.text.verdict}"
            if entry.dice or entry.text.working or entry.text.notes:
                page.lines += [heading(words), *entry_lines(entry)]
            elif not _begins_nothing(entry, following):
                page.lines.append(Line(words))
            page.players_text += " ".join(entry.text.vehicles)
        ruled = [entry for entry in entries if entry.dice] or entries
        if topic := ruled[0].text.topic:
            page.tools.append(offer("Rule", ShowRule(topic), about=None))
        return page


def _is_untold(entry: Entry) -> bool:
    """Whether it only seals an order, or passes up a shot."""
    return "sealed" in entry.facts or (entry.action == EndTurn.slash and not entry.dice)


def _begins_nothing(entry: Entry, following: Entry | None) -> bool:
    is_empty = not following or following.action == Next.slash
    return entry.action == Next.slash and is_empty and not entry.events


class Replay(_OfAStretch, frozen=True):
    slash = "replay"

    async def answer(self, caller: AnyCaller, archive: Archive) -> Page:
        table, too_old = (
            caller.table,
            "That is too long ago to replay. /game recap tells the fight.",
        )
        is_recent = table.seating.began < self.first > table.last - _MOST_READ
        require(caller.running and is_recent, too_old)
        with RECAPS.admission():
            entries = await _entries(archive, self.first, table.last)
            require(all(entry.action != caller.rules.fight_opened_by for entry in entries), too_old)
            beats = await RECAPS.run(_beats_of, entries)
            shown = [beat for n, beat in beats.items() if n <= self.last]
            since = [beat for n, beat in beats.items() if n > self.last]
            frames = await RECAPS.in_slices(frames_of(caller.rules, caller.game, shown, "", since))
        require(frames, "That has been undone, or its map is gone, so there is nothing to replay.")
        words = f"An animation of that stretch. It ends so: {frames[-1].picture.description}"
        film = Film(frames, caller.request.file_limit, words)
        return Page(f"Replay of #{self.first} to #{self.last}", picture=film)


def _beats_of(entries: list[Entry]) -> dict[int, Beat]:
    beats = {entry.n: Beat(entry.text.verdict, read_events(entry.events)) for entry in entries}
    return {n: beat for n, beat in beats.items() if beat.events}
