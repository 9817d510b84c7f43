"""What the league's commands share: checks of the stage, and options that name a duellist."""

from collections.abc import Callable

from rules.carwars.car import Car
from rules.core.commands import Action
from rules.core.options import Option, Typed
from rules.core.pages import OWN_KEYS, Offer, Redirect
from rules.ldb.state import Duellist, DuellistRef, League
from rules.referee.caller import Caller
from rules.text.lines import mention
from rules.text.names import listed, pick
from rules.text.refusals import Question, Refusal, require

LeagueCaller = Caller[League, Car]

_STAGES = {
    "paddock": "No arena is open. A GM opens one with /ldb arena.",
    "orders": "The arena is waiting for orders. Players give them with /ldb order.",
    "geometry": "The orders are revealed. A GM enters the shots and rams, then uses /next.",
}


class LeagueAction(Action, frozen=True):
    belongs_to = League


def need_stage(game: League, *stages: str) -> None:
    require(game.stage in stages, f"Not now. {_STAGES[game.stage]}")


def need_shots_resolved(game: League) -> None:
    if waiting := [car.name for car in game.shooters]:
        raise Refusal(
            f"Resolve the shot of {listed(waiting)} first, with /ldb shot or /ldb no-shot."
        )


def own_duellists(caller: LeagueCaller) -> list[Duellist]:
    held = caller.table.snapshot.seats_held_by(caller.player)
    teams = [team for team in caller.game.teams if team.seat in held]
    return [duellist for team in teams for duellist in team.duellists]


def open_claims(caller: LeagueCaller) -> list[Offer]:
    """While cars are hidden, nobody can take a second team."""
    return [] if own_duellists(caller) else caller.claim_offers()


def date_seals(caller: LeagueCaller, duellist: int) -> None:
    """Refuse a stale Seal button, and make stale all that this duellist has been shown."""
    try:
        caller.need_fresh(OWN_KEYS - duellist)
    except Refusal:
        raise Refusal(
            "That sheet is out of date, so it did nothing. Whatever you last sealed stands, and "
            "Give orders shows it."
        ) from None


def duellist_names(caller: LeagueCaller, typed: Typed) -> list[str]:
    return [duellist.name for duellist in own_duellists(caller)]


def car_names(caller: LeagueCaller, typed: Typed) -> list[str]:
    return [car.name for car in caller.game.running_cars]


def find_duellist(game: League, typed: str) -> Duellist:
    by_ref = {str(duellist.ref): duellist for duellist in game.duellists}
    by_name = {duellist.name: duellist for duellist in game.duellists}
    return by_ref.get(typed) or by_name[pick(typed, by_name, "duellist")]


def read_own_racer(caller: LeagueCaller, text: str, typed: Typed) -> DuellistRef:
    """Not even a GM acts here for another player, since it shows their car."""
    need_stage(caller.game, "orders", "geometry")
    duellist = find_duellist(caller.game, text)
    if duellist not in own_duellists(caller):
        seat = caller.game.team_of(duellist).seat
        owner = caller.owners.get(seat)
        who = f"{mention(owner)} alone" if owner else "nobody until /ldb assign"
        if seat in caller.rivals:
            who = "the computer"
        raise Refusal(f"{duellist.name} takes orders from {who}.")
    return duellist.ref


def own_racers(caller: LeagueCaller) -> list[Duellist]:
    """Return the caller's duellists in this arena, and refuse a caller who has none."""
    need_stage(caller.game, "orders", "geometry")
    racing = [duellist for duellist in own_duellists(caller) if duellist in caller.game.racing]
    if not racing:
        raise Redirect(
            "You have no duellist in this arena, and only a team's owner gives orders.",
            open_claims(caller),
        )
    return racing


def _only_own_racer(caller: LeagueCaller, typed: Typed) -> DuellistRef:
    racing = own_racers(caller)
    if len(racing) > 1:
        answers = {duellist.name: duellist.ref for duellist in racing}
        raise Question(f"Which duellist: {listed(answers, 'or')}?", "duellist", answers)
    return racing[0].ref


def which_duellist(read: Callable[[LeagueCaller, str, Typed], DuellistRef]) -> Option[LeagueCaller]:
    return Option(
        "Which of your two",
        read=read,
        spelt=lambda game, id: game.duellist(id).name,
        left_out=_only_own_racer,
        suggest=duellist_names,
    )


def racer(game: League, id: int | None) -> Duellist:
    duellist = game.duellist(id)
    require(duellist in game.racing, f"{duellist.name} is out of this arena.")
    return duellist
