"""/nudge, /notify and /waiting: getting the attention of whoever is up."""

from contextlib import suppress
from itertools import islice
from math import ceil, inf
from typing import Annotated, Literal

from rules.common.turns.whose_turn import (
    discord_ids,
    has_played_out,
    offers_for,
    task_of,
    waiting_lines,
)
from rules.core.options import Option
from rules.core.pages import Page, offer
from rules.referee.caller import AnyCaller, Context
from rules.referee.referee import Referee, UnloggedCommand
from rules.referee.requests import Request
from rules.referee.waits import Wait, first_due, players_in, waits_of
from rules.text.lines import Line, count, note
from rules.text.refusals import Refusal
from rules.workers import RULES

_NUDGE_MINUTES = 10
_MOST_DUTIES = 3


def whom_to_nudge(caller: AnyCaller, waits: list[Wait]) -> list[int]:
    """Nobody has to wait for a GM to close a game that is decided."""
    return [] if has_played_out(caller, waits) else players_in(waits)


class Nudge(UnloggedCommand, frozen=True):
    """Ping whoever the table is waiting for"""

    slash = "nudge"

    async def run(self, referee: Referee, request: Request) -> Page:
        async with referee.amending(request.channel) as table:
            caller = AnyCaller(Context(referee.library, request, table))
            page = Page(f"The table is waiting, in {caller.rules.time(caller.game)}", is_news=True)
            waits = await RULES.run(waits_of, caller)
            others = [each for each in whom_to_nudge(caller, waits) if each != caller.player]
            if not others:
                raise Refusal("Nobody else owes anything, so there is nobody to nudge.")
            seconds_left = table.seating.nudged + 60 * _NUDGE_MINUTES - request.now
            if seconds_left > 0:
                raise Refusal(
                    f"A table takes one nudge in {_NUDGE_MINUTES} minutes. Try again in "
                    f"{count(ceil(seconds_left / 60), 'minute')}."
                )
            table.seating.nudged = request.now
        page.lines, page.pings = waiting_lines(caller, waits, True), discord_ids(caller, others)
        page.offers = await RULES.run(offers_for, caller, waits)
        await referee.spare_the_quiet(page)
        if len(page.pings) < len(others):
            page.lines.append(note("Anyone who has turned pings off was not pinged."))
        return caller.table.date(page)


NUDGE = offer("Nudge", Nudge(), about=None)


class Notify(UnloggedCommand, frozen=True):
    """Choose whether Rollcage pings you, at every table"""

    slash = "notify"
    example = "turns:off"
    private = True

    turns: Annotated[Literal["on", "off"], Option("Whether to be pinged when you are up")]

    async def run(self, referee: Referee, request: Request) -> Page:
        await referee.store.set_quiet(request.person.id, self.turns == "off")
        if self.turns == "on":
            return Page("You are pinged when you are up, at every table")
        still = "Deadlines still run, and /waiting lists the tables that wait for you."
        return Page("You are never pinged, at any table", [note(still)])


class ListWaiting(UnloggedCommand, frozen=True):
    """List the tables that are waiting for you"""

    slash = "waiting"
    private = True

    async def run(self, referee: Referee, request: Request) -> Page:
        found, page = [], Page("")
        for channel in await referee.store.channels_of(request.person.id):
            if table := await referee.store.load(channel):
                with suppress(Refusal):  # a game that cannot be played waits for nobody
                    context = Context(referee.library, request, table)
                    found += await RULES.run(_owed_at, channel, context)
                page.players_text += table.players_text
        page.lines = sorted(found, key=lambda line: line.until or inf)
        page.title = f"Waiting for you: {count(len(found), 'table')}"
        return page if found else Page("No table is waiting for you")


def _owed_at(channel: int, context: Context) -> list[Line]:
    caller = AnyCaller(context)
    if not (own := [wait for wait in waits_of(caller) if caller.player in wait.players]):
        return []
    seats = caller.rules.seats(caller.game)
    whats = (f"{seats.get(wait.duty.seat or 0, 'GM')}: {task_of([wait])}" for wait in own)
    due = first_due(caller.table, own)
    words = " · ".join(islice(whats, _MOST_DUTIES))
    return [Line(words, caller.rules.title, until=due, channel=channel)]
