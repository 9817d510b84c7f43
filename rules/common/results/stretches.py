"""The one report of a stretch of planned play, and its Replay and Working."""

from typing import Annotated

from rules.common.recap.command import frames_of
from rules.common.recap.fight import Beat
from rules.common.results.run_text import by_the_bot, lines_of, who_is_late
from rules.common.turns.clock import EndTurn, Next
from rules.core.events import Moved, read_events
from rules.core.options import Option
from rules.core.pages import Page, offer, open_offers
from rules.core.reels import Film
from rules.record.log import Entry, entry_lines
from rules.referee.caller import AnyCaller
from rules.referee.commands import Query
from rules.referee.runs import Run
from rules.referee.store import Archive
from rules.text.lines import Line, capital, heading, note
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
        page = Page(f"The working of #{self.first} to #{self.last}")
        entries = await _entries(archive, self.first, self.last)
        require(entries, "That has been undone. /log still has it.")
        told = [entry for entry in entries if not _is_untold(entry)]
        for entry, following in zip(told, [*told[1:], None], strict=True):
            words = f"#{entry.n} {entry.text.verdict}"
            if entry.dice:
                page.lines += [heading(words), *entry_lines(entry)]
            elif not _begins_nothing(entry, following):
                page.lines.append(Line(words))
            page.players_text += " ".join(entry.text.vehicles)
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


def stretch_page(run: Run) -> Page | None:
    """The report of a run in which plans were played, if its game tells those in brief."""
    played = by_the_bot(run)
    if not run.has_played_plans or all(each.transaction.report.only_counts for each in played):
        return None
    rules, before = run.caller.rules, played[0].transaction.before
    events = [event for each in played for event in each.transaction.report.events]
    if not (before and (story := rules.story(before, run.caller.game, events))):
        return None
    page = Page(story.headline, story.lines(), picture=story.picture, is_news=True)
    typed = run.outcomes[0]
    if run.late:
        page.lines.insert(0, Line(f"{who_is_late(run)}. A GM can undo my moves."))
    elif typed is not played[0] and not typed.transaction.report.only_counts:
        verdict = typed.commit.entry.text.verdict
        page.title = f"{verdict} · {story.headline}" if story.happenings else verdict
        page.lines[:0] = lines_of(typed)
    page.lines += map(note, run.notes)
    first, last = played[0].commit.entry, played[-1].commit.entry
    has_stand_ins = any(each.commit.entry.text.stand_ins for each in run.outcomes)
    small_print = [
        capital(rules.time(run.caller.game)),
        last.stamp,
        "stand-ins" if has_stand_ins else "",
    ]
    page.footer = " · ".join(filter(None, small_print))
    has_moves = any(isinstance(event, Moved) for event in events)
    page.tools = open_offers(
        (has_moves, offer("Replay", Replay(first.n, last.n), about=None)),
        (True, offer("Working", Working(first.n, last.n), about=None)),
    )
    return page
