"""/game end: its confirmation, and the end itself."""

from rules.core.commands import Command, Undoing
from rules.core.options import Typed
from rules.core.pages import Page, offer
from rules.referee.caller import AnyCaller
from rules.referee.commands import Prompt, TableCommand
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line


class EndGame(TableCommand, frozen=True):
    """End this channel's game, attach its save file and reveal the dice seed (GM)"""

    slash = "game end"
    for_gm = "end the game"
    undoing = Undoing.BARRIER
    topic = "checkable-dice"

    confirmed: bool = False

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.get("confirmed") else ConfirmEnd

    def carry_out(self, transaction: AnyTransaction) -> str:
        transaction.enact(transaction.rules.unseal_all)
        transaction.offers.clear()
        transaction.table.seating.running = False
        report = transaction.report
        report.step("Save file", "/game import plays on from it, and rollcage verify checks it.")
        transaction.reveal_seed()
        transaction.attach_export = True
        return f"The game of {transaction.rules.title} is over"


class ConfirmEnd(Prompt, frozen=True):
    slash = "game end?"
    for_gm = EndGame.for_gm

    def show(self, caller: AnyCaller) -> Page:
        return Page(
            f"End this game of {caller.rules.title}?",
            [Line("/undo cannot bring it back, but you get a save file for /game import.")],
            offers=[offer("End the game", EndGame(confirmed=True), weight="grave")],
        )


END_GAME = offer("End this game", ConfirmEnd(), None, "likely")
