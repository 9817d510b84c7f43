"""From any command to the page that answers it."""

from rules.common.dice.earlier_rolls import RollAgain
from rules.common.game.redo import Redo
from rules.common.lookup.odds import odds_lines
from rules.common.past_games.keeping import note_the_result
from rules.common.recap.command import with_its_story
from rules.common.results.page import result_page
from rules.core.pages import ITS_PRESS, WHOLE_TABLE, Offer, Page
from rules.referee.commands import Query
from rules.referee.referee import Referee, UnloggedCommand, Weighed
from rules.referee.requests import Call, Request
from rules.text.lines import note
from rules.text.refusals import Refusal


async def answer(referee: Referee, request: Request, call: Call) -> Page:
    if issubclass(call.kind, Query):
        return await referee.look(request, call)
    if issubclass(call.kind, UnloggedCommand):
        return await call.kind(**call.values).run(referee, request)
    if call.kind is Redo:
        table = await referee.store.load(request.channel)
        call = Redo(**call.values).as_call(referee.library, table)
    if call.kind is RollAgain:
        call = await RollAgain(**call.values).as_call(referee, request)
    if call.odds:
        return await referee.weigh(request, call, _odds_page)
    return await followed_up(referee, request, await referee.perform(request, call, result_page))


async def followed_up(referee: Referee, request: Request, page: Page) -> Page:
    """A saved result that ends a fight goes into the record, and gets its story."""
    if page.ends_a_fight:
        await note_the_result(referee, request)
    return await with_its_story(referee, request, page)


def _odds_page(weighed: Weighed) -> Page:
    call, odds = weighed.call, weighed.odds
    if not odds.spreads:
        raise Refusal("Nothing in that is left to chance. Send it again without odds.")
    typed = " ".join(f"{name}:{value}" for name, value in call.values.items())
    page = Page("Odds", [note(f"/{call.kind.slash} {typed}"), *odds_lines(odds, weighed.subjects)])
    if weighed.assumes:
        page.lines.append(note(weighed.assumes))
    if not call.override:
        about = WHOLE_TABLE if weighed.on_sheets else ITS_PRESS
        page.offers.append(Offer("Do it", call.kind, call.values, about, weight="likely"))
    return page
