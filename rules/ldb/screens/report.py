"""The report of a phase on the bot's map: what mattered, in a few lines."""

from collections import Counter
from collections.abc import Iterator

from rules.carwars.events import Crashed, Fired, Fishtailed, WallShot, Wedged
from rules.carwars.mechanics.drops import SHEDS
from rules.core.events import Befell, Collided, Dropped, Hit, Snared
from rules.ldb.mechanics.pay import dollars, is_scored
from rules.ldb.screens.standings import driven_by
from rules.ldb.state import League, LeagueScene
from rules.text.lines import Line, count, spoken
from rules.text.names import listed

_MOST_IN_A_LINE = 6


def name_of(game: League, car: int) -> str:
    return game.driver_name(car) or game.car(car).name


def _revealed(scene: LeagueScene) -> Iterator[str]:
    game = scene.game
    for car in game.vehicles:
        if scene.before.entrants[car.id].hidden and game.driver_of(car.id):
            yield f"{car.name} is {driven_by(game, car.id)}"


def _collisions(scene: LeagueScene) -> Iterator[str]:
    """The worst collisions come first, and those that did no damage are only counted."""
    game, told = scene.game, list[tuple[int, str]]()
    wedged = dict.fromkeys((each.vehicle for each in scene.events_of(Wedged)), 0)
    echoes: set[tuple[int, int | None]] = set()  # each collision comes again, from the other side
    for each in scene.events_of(Collided):
        name = name_of(game, each.vehicle)
        if (each.vehicle, each.other) in echoes:
            echoes.remove((each.vehicle, each.other))
        elif each.other is not None:
            echoes.add((each.other, each.vehicle))
            who = f"{name} into {name_of(game, each.other)}"
            how = f"{each.how} ({each.damage} and {each.dealt} damage)"
            told.append((each.damage + each.dealt, f"{who}, {how}"))
        elif each.vehicle in wedged:
            wedged[each.vehicle] += each.damage
        else:
            told.append((each.damage, f"{name} hits a wall and takes {each.damage}"))
    told += [(n, f"{name_of(game, id)} is wedged and takes {n}") for id, n in wedged.items() if n]
    yield from (words for damage, words in sorted(told, key=lambda each: -each[0]) if damage)
    if harmless := sum(not damage for damage, _ in told):
        yield f"{count(harmless, 'bump')} with no damage"
    # A phantom that is stuck tries again in every phase, which is no news.
    if stuck := [name_of(game, id) for id, n in wedged.items() if not n and game.driver_of(id)]:
        yield f"boxed in and stopped: {listed(stuck, most=4)}"


def _shots(scene: LeagueScene) -> Iterator[str]:
    game = scene.game
    damage = Counter[tuple[int | None, int]]()
    for hit in (each for each in scene.events_of(Hit) if not isinstance(each, Snared)):
        damage[hit.by, hit.vehicle] += hit.damage
    shots = {(each.vehicle, each.target): each.line.hit for each in scene.events_of(Fired)}
    for pair in sorted(shots, key=lambda pair: not shots[pair]):
        firer, target = (name_of(game, id) for id in pair)
        did = f"hits {target} for {damage[pair]}" if shots[pair] else f"misses {target}"
        yield f"{firer} {did}"
    for shot in scene.events_of(WallShot):
        if shot.breached:
            yield f"{name_of(game, shot.vehicle)} breaches a wall"
    for hit in scene.events_of(Snared):
        if hit.damage:
            yield f"{name_of(game, hit.vehicle)} drives over something and takes {hit.damage}"


def _crashes(scene: LeagueScene) -> Iterator[str]:
    game = scene.game
    worst = {
        e.vehicle: e.result for e in scene.events_of(Befell) if isinstance(e, Crashed | Fishtailed)
    }
    for id, result in worst.items():
        if not game.entrants[id].out:
            yield f"{name_of(game, id)} ({spoken(result)})"
    for car in game.running_cars:
        if car.burning:
            yield f"{name_of(game, car.id)} (on fire)"


def _kills(scene: LeagueScene) -> Iterator[str]:
    for id, entrant in scene.game.entrants.items():
        if entrant.out and not scene.before.entrants[id].out:
            fate: str = "dead" if entrant.dead and entrant.duellist else entrant.out
            fate = fate if entrant.duellist else f"a phantom, {fate}"
            yield f"{name_of(scene.game, id)} ({fate})"


def _pay(scene: LeagueScene) -> Iterator[str]:
    game, paid = scene.game, Counter[int]()
    for award in game.ledger[len(scene.before.ledger) :]:
        if is_scored(game, award):
            paid[award.car] += round(100 * award.amount)
    return (f"{name_of(game, car)} {dollars(cents / 100)}" for car, cents in (+paid).most_common())


def _drops(scene: LeagueScene) -> Iterator[str]:
    new = {(each.kind, each.number) for each in scene.events_of(Dropped) if each.kind not in SHEDS}
    for marker in scene.game.markers:
        if marker.by and (marker.kind, marker.number) in new:
            yield f"{marker.kind} by {name_of(scene.game, marker.by)}"


def what_mattered(scene: LeagueScene) -> list[Line]:
    told = {
        "Late": scene.before.latecomers,
        "Revealed": list(_revealed(scene)),
        "Collisions": list(_collisions(scene)),
        "Dropped": list(dict.fromkeys(_drops(scene))),
        "Shots": list(_shots(scene)),
        "In trouble": list(_crashes(scene)),
        "Knocked out": list(_kills(scene)),
        "Earned": list(_pay(scene)),
    }
    lines = []
    for label, items in told.items():
        more = [f"and {len(items) - _MOST_IN_A_LINE} more"] if items[_MOST_IN_A_LINE:] else []
        lines += [Line(" · ".join([*items[:_MOST_IN_A_LINE], *more]), label)] if items else []
    return lines


def headline(scene: LeagueScene) -> str:
    """Return the words that follow the phase's name in its verdict."""
    crashed = {each.vehicle for each in scene.events_of(Collided) if each.damage}
    news = [f"{count(len(crashed), 'car')} in collisions"] if crashed else []
    if hits := sum(each.line.hit for each in scene.events_of(Fired)):
        news.append(count(hits, "hit"))
    return f", with {listed(news)}" if news else ""
