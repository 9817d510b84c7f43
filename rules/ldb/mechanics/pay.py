"""Who is paid for what."""

from collections import Counter
from typing import Literal

from rules.carwars.car import Car
from rules.ldb.box import SETTINGS
from rules.ldb.data import SettingName
from rules.ldb.state import Award, Duellist, League, LeagueScene
from rules.text.names import listed


def dollars(amount: float) -> str:
    """A split can leave cents, which the scores keep and nobody needs to read."""
    return f"${amount:,.0f}"


def setting(scene: LeagueScene, name: SettingName) -> int:
    """Read a setting, and mark the result as resting on a stand-in if it is the default."""
    SETTINGS[name].rely_on(scene)
    return scene.game.setting(name)[0]


def award(
    scene: LeagueScene,
    sources: list[list[int]],
    victim: Car,
    cause: Literal["damage", "hazard"],
    points: int,
) -> None:
    """Split the pay between the sources, and a head-on's share between its two cars."""
    game = scene.game
    if not (sources and points):
        return
    rate = setting(scene, "damage-pay" if cause == "damage" else "hazard-pay")
    awards = []
    for cars in sources:
        shares = len(sources) * len(cars)
        for car in cars:
            rival = next((other for other in cars if other != car), victim.id)
            awards.append(
                Award(car, victim.id, rival, game.round, game.phase, cause, points, rate, shares)
            )
    game.ledger += awards
    paid = listed(f"{worth(game, each)} to {game.car(each.car).name}" for each in awards)
    scene.step(f"Pay for {victim.name}", f"{points} {cause} × {dollars(rate)}: {paid}")


def _best(amounts: Counter[tuple[int, ...]]) -> list[list[int]]:
    return [list(cars) for cars, amount in amounts.items() if amount == max(amounts.values())]


def score_phase(scene: LeagueScene, victim: Car) -> None:
    entrant = scene.game.entrants[victim.id]
    damage: Counter[tuple[int, ...]] = Counter()
    hazards: Counter[tuple[int, ...]] = Counter()
    for hit in (hit for hit in entrant.hits if hit.by):
        damage[tuple(hit.by)] += hit.damage
        if hit.hazard == entrant.worst_hazard:
            hazards[tuple(hit.by)] = hit.hazard
    award(scene, _best(damage), victim, "damage", damage.total())
    award(scene, _best(hazards), victim, "hazard", entrant.worst_hazard)


def is_a_phantom(game: League, car: int) -> bool:
    return not (game.entrants[car].hidden or game.entrants[car].duellist)


def is_scored(game: League, paid: Award) -> bool:
    """Harm to a team-mate pays nothing, once it is known to be one."""
    return not (game.are_team_mates(paid.car, paid.rival) or is_a_phantom(game, paid.car))


def worth(game: League, paid: Award) -> str:
    if is_scored(game, paid):
        return dollars(paid.amount)
    return (
        f"nothing ({'a team-mate' if game.are_team_mates(paid.car, paid.rival) else 'a phantom'})"
    )


def earnings(game: League, car: int) -> float:
    return sum(paid.amount for paid in game.ledger if paid.car == car and is_scored(game, paid))


def multiplier(game: League, duellist: Duellist, car: int) -> int:
    entrant = game.entrants[car]
    if entrant.dead or entrant.out == "left":
        return 1
    famed = sum(duellist.prestige >= needed for needed in game.setting("prestige-table"))
    return game.setting("multiplier")[0] + famed
