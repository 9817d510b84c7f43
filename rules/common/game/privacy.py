"""/privacy: erasing what is stored."""

from typing import Annotated

from rules.core.options import Option
from rules.core.pages import Page, offer
from rules.referee.erasure import erase_person, erase_table
from rules.referee.referee import Referee, UnloggedCommand
from rules.referee.requests import Request
from rules.text.lines import Line, count, note
from rules.text.refusals import Refusal

Confirm = Annotated[bool, Option("Do it now, without being asked again")]


async def _erased(referee: Referee, title: str) -> Page:
    if await referee.store.scrub():
        return Page(title)
    return Page(title, [note("Any traces in the database's file are wiped within the hour.")])


class EraseMe(UnloggedCommand, frozen=True):
    """Erase your Discord id and name from every table"""

    slash = "privacy erase-me"
    private = True

    confirm: Confirm = False

    async def run(self, referee: Referee, request: Request) -> Page:
        if not self.confirm:
            warning = (
                "Your rolls stay, under a number. You stop being any game's GM, any vehicle's "
                "owner or any template's author, and this cannot be undone."
            )
            erase = offer("Erase me", EraseMe(confirm=True), about=None, weight="grave")
            return Page("Erase your id and name?", [Line(warning)], [erase])
        tables = await erase_person(referee, request.person.id)
        erased = f"You are erased from {count(tables, 'table')}"
        return await _erased(referee, erased if tables else "No table has your id or name")


class EraseChannel(UnloggedCommand, frozen=True):
    """Erase this channel's game, log, players and seeds for good"""

    slash = "privacy erase-channel"

    confirm: Confirm = False

    async def run(self, referee: Referee, request: Request) -> Page:
        if not self.confirm:
            raise Refusal(
                "This erases the whole game and log for good. /game export saves a copy first. "
                "To go ahead, send it again with confirm:True."
            )
        await erase_table(referee, request)
        return await _erased(referee, "Everything stored for this channel is erased")
