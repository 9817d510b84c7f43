"""How a game ends by its people's word: an agreed draw, and /game end."""

from typing import Annotated

from msgspec.structs import replace

from rules.common.options import AnyScene
from rules.core.commands import Action, Command, Undoing
from rules.core.goals import Contest, Result
from rules.core.judging import IDLE_ROUNDS, Judging
from rules.core.options import Option, Typed
from rules.core.pages import THE_GAME, Offer, Page, offer
from rules.referee.caller import AnyCaller
from rules.referee.commands import Prompt, TableCommand
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, capital, note
from rules.text.names import fold, listed, pick
from rules.text.refusals import Refusal, require

_DRAW = "draw"


def _candidates(caller: AnyCaller, typed: Typed) -> list[str]:
    names = [side.name for side in caller.rules.sides(caller.game)]
    return list(dict.fromkeys([*names, *caller.rules.seats(caller.game).values(), _DRAW]))


def _read_winner(caller: AnyCaller, text: str, typed: Typed) -> list[int]:
    """A seat's allies win with it. A draw has no seats."""
    rules, game = caller.rules, caller.game
    by_name = {rules.seats(game)[seat]: side for side in rules.sides(game) for seat in side.seats}
    by_name |= {side.name: side for side in rules.sides(game)}
    is_a_draw = fold(text) in (_DRAW, "a-draw", "tie", "nobody", "none")
    if is_a_draw and fold(text) not in map(fold, by_name):
        return []
    return list(by_name[pick(text, by_name, "seat or side")].seats)


def _ruling(caller: AnyCaller, seats: list[int]) -> str:
    ruled = replace(caller.game, contest=Contest(result=Result(tuple(seats), "named")))
    return caller.rules.who_wins(ruled, tuple(seats)) if seats else "it is a draw"


class EndGame(TableCommand, frozen=True):
    """End this channel's game, attach its save file and reveal the dice seed (GM)"""

    slash = "game end"
    for_gm = "end the game"
    undoing = Undoing.BARRIER
    topic = "checkable-dice"

    winner: Annotated[
        list[int] | None,
        Option(
            "A seat or side, or draw, if you rule on it", read=_read_winner, suggest=_candidates
        ),
    ] = None
    confirmed: bool = False

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.get("confirmed") else ConfirmEnd

    def _name_the_winner(self, scene: AnyScene) -> None:
        if self.winner is not None:
            scene.game.contest.result = Result(tuple(self.winner), "named")

    def carry_out(self, transaction: AnyTransaction) -> str:
        transaction.enact(transaction.rules.unseal_all, self._name_the_winner)
        transaction.offers.clear()
        transaction.table.seating.running = False
        report, rules = transaction.report, transaction.rules
        report.step("Save file", "/game import plays on from it, and rollcage verify checks it.")
        transaction.reveal_seed()
        transaction.attach_export = True
        over = f"The game of {rules.title} is over"
        if self.winner is None:
            return over
        report.record(winners=list(self.winner), draw=not self.winner)
        return f"{over}; {_ruling(transaction, self.winner)}"


class ConfirmEnd(Prompt, frozen=True):
    slash = "game end?"
    for_gm = EndGame.for_gm

    winner: str | None = None

    def show(self, caller: AnyCaller) -> Page:
        rules, game = caller.rules, caller.game
        lines = [Line("/undo cannot bring it back, but you get a save file for /game import.")]
        if self.winner:
            ruling = _ruling(caller, _read_winner(caller, self.winner, {}))
            lines.insert(0, Line(f"{capital(ruling)}."))
        elif not rules.result(game):
            lines.append(Line("Nobody has won. To name a winner, add the winner option."))
        values = {"confirmed": True} | ({"winner": self.winner} if self.winner else {})
        end = Offer("End the game", EndGame, values, weight="grave")
        return Page(f"End this game of {rules.title}?", lines, offers=[end])


END_GAME = offer("End this game", ConfirmEnd(), None, "likely")


def _seats_for_a_draw(caller: AnyCaller, typed: Typed) -> list[int]:
    """The computer always agrees, and a GM speaks for a seat that nobody has claimed."""
    left = caller.rules.seats_fighting(caller.game)
    own = [
        s
        for s in left
        if caller.owners.get(s, caller.player if caller.is_gm else 0) == caller.player
    ]
    require(own, "You have nothing in the fight, so the draw is for others to agree.")
    return [seat for seat in left if seat in own or seat in caller.rivals]


class AgreeDraw(Action, frozen=True):
    slash = "draw"
    typed = False
    topic = "goals"

    seats: Annotated[list[int] | None, Option("", left_out=_seats_for_a_draw, typed=False)] = None

    def resolve(self, scene: AnyScene) -> str:
        rules, game = scene.rules, scene.game
        assert isinstance(rules, Judging)
        require(rules.is_idle(game), "The fight has moved on since that was offered.")
        agreed = game.contest.for_a_draw
        if not (new := [seat for seat in self.seats or () if seat not in agreed]):
            raise Refusal("You have agreed already.")
        agreed += new
        if waiting := [rules.seats(game)[s] for s in rules.seats_fighting(game) if s not in agreed]:
            return f"A draw is offered, and waits for {listed(waiting)}"
        rules.stop_short(scene, "agreed")
        return "All agree to stop"


def stall_lines(caller: AnyCaller) -> list[Line]:
    if not caller.rules.is_idle(caller.game):
        return []
    rounds = f"{IDLE_ROUNDS} {caller.rules.round_name}s"
    words = f"Nothing has come of the last {rounds}. You can agree a draw."
    return [note(words)]


def ways_to_end(caller: AnyCaller) -> list[Offer]:
    """The buttons of a fight that has a result, or that has stalled."""
    if caller.rules.is_idle(caller.game):
        return [offer("Agree a draw", AgreeDraw(), THE_GAME, "owed")]
    return [END_GAME] if caller.game.contest.result else []
