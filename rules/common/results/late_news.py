"""News that did not get through at the time, told from the log and the table as it now stands."""

from rules.common.board.maps import picture_of
from rules.common.dice.secret_rolls import roll_offers
from rules.common.game.status import STATUS
from rules.common.results.working import Working
from rules.common.turns.whose_turn import (
    discord_ids,
    has_played_out,
    offers_for,
    pause_lines,
    ping_the_result,
    waiting_lines,
)
from rules.core.pages import WHOLE_TABLE, Offer, Page, offer
from rules.record.log import BOT_PLAYER, Entry, result_lines
from rules.referee.caller import AnyCaller, Context
from rules.referee.posts import Owed
from rules.referee.referee import Referee, UnloggedCommand
from rules.referee.requests import Request
from rules.referee.waits import players_in, waits_of
from rules.text.lines import Line, in_reading_order, mention, note
from rules.text.refusals import Refusal
from rules.workers import RULES

_MOST_ENTRIES = 12


async def late_page(referee: Referee, request: Request, owed: Owed) -> Page | None:
    """The news that is owed, or None once play has overtaken it."""
    table = await referee.store.load(request.channel)
    archive = referee.store.archive(request.channel)
    if not table or table.seating.began > owed.last:
        return None
    has_moved_on = table.seating.touched.get(WHOLE_TABLE, 0) > owed.last
    is_met = owed.reminds and owed.reminds not in table.seating.pace.dues.values()
    if is_met or (owed.is_count and has_moved_on):
        return None
    size = owed.last + 1 - owed.first
    entries = await archive.entries_after(owed.first - 1, limit=min(size, _MOST_ENTRIES))
    if entries and owed.first in await archive.undone(first=owed.first, last=owed.first):
        return None
    page = _what_happened(owed, entries)
    if has_moved_on:
        page.lines.append(note("This comes late, and play has gone on since."))
    await RULES.run(_add_who_is_up, page, Context(referee.library, request, table), owed)
    await referee.spare_the_quiet(page)
    return table.date(page)


class TellTheTable(UnloggedCommand, frozen=True):
    """The public half of a sealed action, in reply to a button, which has no options to open."""

    slash = "tell"
    typed = False

    first: int
    last: int

    async def run(self, referee: Referee, request: Request) -> Page:
        table, page = await referee.store.load(request.channel), None
        if table and request.press and table.founded < request.press.posted:  # not since erased
            players = enumerate(table.players, 1)
            others = tuple(number for number, each in players if each.id != request.person.id)
            owed = Owed(request.nonce, self.first, self.last, due=0, pinged=others)
            page = await late_page(referee, request, owed)
        if not page:
            raise Refusal("That was undone, or its game is gone, so there is nothing to tell.")
        return page


def tell_offer(page: Page) -> Offer:
    return offer("Tell the table", TellTheTable(page.entry or page.seen, page.seen), None, "owed")


def _what_happened(owed: Owed, entries: list[Entry]) -> Page:
    page = Page(owed.title or entries[0].text.verdict, is_news=True)
    for entry in entries:
        page.players_text += f" {entry.text.verdict} {entry.text.command.partition(' ')[2]}"
        if entry.player != BOT_PLAYER:
            page.lines.append(Line(mention(entry.player), "By"))
        if entry.text.verdict != page.title and (entry.player != BOT_PLAYER or entry.dice):
            page.lines.append(Line(entry.text.verdict))
        if entry.player != BOT_PLAYER:
            page.lines += result_lines(entry)
    if owed.last > owed.first or any(entry.player == BOT_PLAYER for entry in entries):
        page.tools.append(offer("Working", Working(owed.first, owed.last), about=None))
    if entries:
        page.footer = entries[0].stamp
        page.offers = roll_offers(entries[0]) if "sealed" in entries[0].facts else []
    return page


def _add_who_is_up(page: Page, context: Context, owed: Owed) -> None:
    """Of those who were to be pinged, ping only the ones who are still up."""
    caller = AnyCaller(context)
    if not caller.running:
        return
    waits = waits_of(caller)
    still_up = [player for player in players_in(waits) if player in owed.pinged]
    page.pings = discord_ids(caller, still_up)
    if still_up and has_played_out(caller, waits):
        ping_the_result(page, caller)
    up = [*waiting_lines(caller, waits, brief=True), *pause_lines(caller, waits)]
    page.lines = in_reading_order([*page.lines, *up])
    page.offers += offers_for(caller, waits)
    page.button_rows = caller.rules.button_rows
    page.tools.append(STATUS)
    page.picture = picture_of(caller.rules, caller.game)
