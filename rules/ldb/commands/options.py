"""What the league's actions share: its stages, and who drives what."""

from rules.carwars.car import Car
from rules.core.commands import Action
from rules.core.engine import Scene
from rules.core.options import Typed
from rules.core.pages import OWN_KEYS, Offer, Redirect
from rules.core.vehicles import Ref
from rules.core.views import View
from rules.ldb.data import SKILLS, SettingName
from rules.ldb.state import Duellist, DuellistRef, League
from rules.referee.caller import Caller
from rules.text.lines import mention
from rules.text.names import listed, pick
from rules.text.refusals import Question, Refusal

LeagueScene = Scene[League, Car]
LeagueCaller = Caller[League, Car]

_STAGES = {
    "paddock": "No arena is open. A GM opens one with /ldb arena.",
    "orders": "The arena is waiting for orders. Players give them with /ldb order.",
    "geometry": "The orders are revealed. A GM enters the shots and rams, then uses /next.",
}


class LeagueAction(Action, frozen=True):
    belongs_to = League


def need_stage(game: League, *stages: str) -> None:
    if game.arena and game.stage == "orders" and stages == ("geometry",):
        raise Refusal("The bot keeps this arena's map, and finds the shots and collisions itself.")
    if game.stage not in stages:
        raise Refusal(f"Not now. {_STAGES[game.stage]}")


def setting(scene: LeagueScene, name: SettingName) -> int:
    if name not in scene.game.settings:
        scene.stand_in(name)
    return scene.game.setting(name)[0]


def own_duellists(caller: LeagueCaller) -> list[Duellist]:
    held = caller.table.snapshot.seats_held_by(caller.player)
    teams = [team for team in caller.game.teams if team.seat in held]
    return [duellist for team in teams for duellist in team.duellists]


def open_claims(caller: LeagueCaller) -> list[Offer]:
    """While cars are hidden, nobody can take a second team."""
    return [] if own_duellists(caller) else caller.claim_offers()


def date_seals(caller: LeagueCaller, duellist: int) -> None:
    """The Seal buttons that this duellist has been shown so far are now out of date."""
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


def read_car(caller: LeagueCaller, text: str, typed: Typed) -> Ref:
    need_stage(caller.game, "orders", "geometry")
    return caller.game.car_called(text).ref


def find_duellist(game: League, typed: str) -> Duellist:
    by_ref = {str(duellist.ref): duellist for duellist in game.duellists}
    by_name = {duellist.name: duellist for duellist in game.duellists}
    return by_ref.get(typed) or by_name[pick(typed, by_name, "duellist")]


def read_own_racer(caller: LeagueCaller, text: str, typed: Typed) -> DuellistRef:
    """Not even a GM acts here for another player, since it shows their car."""
    need_stage(caller.game, "orders", "geometry")
    duellist = find_duellist(caller.game, text)
    if duellist not in own_duellists(caller):
        owner = caller.owners.get(caller.game.team_of(duellist).seat)
        who = f"{mention(owner)} alone" if owner else "nobody until /ldb assign"
        if caller.game.team_of(duellist).seat in caller.rivals:
            who = "the computer"
        raise Refusal(f"{duellist.name} takes orders from {who}.")
    return duellist.ref


def own_racers(caller: LeagueCaller) -> list[Duellist]:
    """It refuses whoever has none."""
    need_stage(caller.game, "orders", "geometry")
    racing = [duellist for duellist in own_duellists(caller) if duellist in caller.game.racing]
    if not racing:
        raise Redirect(
            "You have no duellist in this arena, and only a team's owner gives orders.",
            open_claims(caller),
        )
    return racing


def only_own_racer(caller: LeagueCaller, typed: Typed) -> DuellistRef:
    racing = own_racers(caller)
    if len(racing) > 1:
        answers = {duellist.name: duellist.ref for duellist in racing}
        raise Question(f"Which duellist: {listed(answers, 'or')}?", "duellist", answers)
    return racing[0].ref


def racer(game: League, id: int | None) -> Duellist:
    duellist = game.duellist(id)
    if duellist not in game.racing:
        raise Refusal(f"{duellist.name} is out of this arena.")
    return duellist


def car_of(view: View[League] | LeagueScene, duellist: Duellist) -> Car:
    """This reads a secret: whatever comes of it must stay private until `reveal`."""
    for id, entrant in view.game.entrants.items():
        driver = view.peek(entrant.hidden) if entrant.hidden else entrant.duellist
        if duellist.id == int(driver or 0):
            return view.game.car(id)
    raise Refusal(f"Which car {duellist.name} drives is still a secret.")


def fit_skills(game: League, car: Car) -> None:
    """A hidden car drives at skill 0, as a phantom does, or its rolls would give it away."""
    duellist, wounds = game.driver_of(car.id), min(car.tracks["driver"].damage, 2)
    levels = [game.level(duellist, skill) if duellist else 0 for skill in SKILLS]
    car.skill, car.gunner_skill = (level - wounds for level in levels)


def reveal(scene: LeagueScene, car: Car, quietly: bool = False) -> None:
    """A move that is only tried out leaves a rival's car hidden."""
    game, entrant = scene.game, scene.game.entrants[car.id]
    if not entrant.hidden or scene.peek(entrant.hidden) is None:
        return
    entrant.duellist, entrant.hidden = int(scene.unseal(entrant.hidden)), ""
    fit_skills(game, car)
    if duellist := game.driver_of(car.id):
        entrant.team = game.team_of(duellist).id
        scene.step(f"{car.name} is revealed", f"{duellist.name} of {game.team_of(duellist).name}")
    elif not quietly:
        scene.step(f"{car.name} is revealed", "a phantom")
