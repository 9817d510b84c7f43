"""/concede: a player takes their own seat out of the fight."""

from typing import Annotated, Any

from rules.common.options import AnyScene
from rules.core.commands import Action, Command
from rules.core.events import Conceded, Gravity
from rules.core.game import Game
from rules.core.judging import Judging
from rules.core.options import Option, Typed
from rules.core.pages import THE_GAME, Offer, Page, offer
from rules.core.vehicles import Ref
from rules.referee.caller import AnyCaller, Caller
from rules.referee.commands import Prompt
from rules.text.lines import Line
from rules.text.names import listed, pick
from rules.text.refusals import Question, require


def _own_seats(caller: AnyCaller, typed: Typed) -> list[str]:
    names, owners = caller.rules.seats(caller.game), caller.owners
    left = caller.rules.seats_in(caller.game)
    return [names[seat] for seat in left if caller.is_gm or owners.get(seat) == caller.player]


def _read_seat(caller: AnyCaller, text: str, typed: Typed) -> int:
    names = caller.rules.seats(caller.game)
    seats = {name: seat for seat, name in names.items()}
    seat = {str(Ref(seat)): seat for seat in names}.get(text) or seats[
        pick(text, seats, "vehicle or team")
    ]
    if caller.owners.get(seat) != caller.player:
        caller.need_gm(f"concede for {names[seat]}, which is not yours")
    return seat


def _only_seat(caller: AnyCaller, typed: Typed) -> int:
    names, left = caller.rules.seats(caller.game), caller.rules.seats_in(caller.game)
    own = [seat for seat in left if caller.owners.get(seat) == caller.player]
    require(own, "You have nothing in the fight to concede.")
    if own[1:]:
        answers = {names[seat]: Ref(seat) for seat in own}
        raise Question(f"For which: {listed(answers, 'or')}?", "vehicle", answers)
    return own[0]


class _Conceding(Command, frozen=True):
    vehicle: Annotated[
        int | None,
        Option(
            "Which vehicle, or in LDB which team; leave it out for your only one",
            read=_read_seat,
            left_out=_only_seat,
            suggest=_own_seats,
        ),
    ] = None


def _need_a_fight(rules: Judging[Any, Any], game: Game[Any], seat: int) -> None:
    require(not rules.result(game), "The fight has been decided already.")
    require(seat in rules.seats_in(game), f"{rules.seats(game)[seat]} is out already.")
    require(rules.sides_in(game)[1:], "There is no rival to concede to. A GM can /game end.")


class Concede(_Conceding, Action, frozen=True):
    """Give up, and take your own vehicle or team out of the fight"""

    slash = "concede"
    topic = "goals"
    tells = Gravity.WRECK

    confirmed: bool = False

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.get("confirmed") else ConfirmConcede

    def resolve(self, scene: AnyScene) -> str:
        rules, game, seat = scene.rules, scene.game, self.vehicle or 0
        assert isinstance(rules, Judging)
        _need_a_fight(rules, game, seat)
        name = rules.seats(game)[seat]
        game.contest.conceded.append(seat)
        scene.happens(Conceded(seat))
        rules.take_out(scene, seat)
        scene.record(seat=seat)
        return f"{name} concedes"


class ConfirmConcede(_Conceding, Prompt, frozen=True):
    slash = "concede?"

    def show(self, caller: AnyCaller) -> Page:
        seat = self.vehicle or 0
        _need_a_fight(caller.rules, caller.game, seat)
        name = caller.rules.seats(caller.game)[seat]
        concede = Offer(
            "Concede", Concede, {"vehicle": Ref(seat), "confirmed": True}, THE_GAME, weight="grave"
        )
        return Page(f"Concede for {name}?", [Line("It is out of the fight for good.")], [concede])


def concede_offers(caller: Caller[Any, Any], seat: int | None = None) -> list[Offer]:
    """The button for a seat of the caller's own, or with no seat for whoever presses it."""
    rules, game = caller.rules, caller.game
    own = [each for each in rules.seats_in(game) if caller.owners.get(each) == caller.player]
    if not own or seat not in (None, *own) or not rules.sides_in(game)[1:] or rules.result(game):
        return []
    return [offer("Concede", ConfirmConcede(seat and Ref(seat)), None)]
