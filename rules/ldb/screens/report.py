"""What mattered in some phases on the bot's map: the arena's story, and the league's own news."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rules.carwars.arena.screens.story import Teller
from rules.carwars.car import Car
from rules.carwars.events import Fired
from rules.core.events import Collided, Event, Gravity
from rules.core.ruleset import Ruleset
from rules.core.stories import Happening, Story
from rules.ldb.mechanics.pay import dollars, is_scored
from rules.ldb.screens.picture import sketch_league
from rules.ldb.screens.standings import driven_by
from rules.ldb.state import League, LeagueScene
from rules.text.lines import Line, count
from rules.text.names import listed

_MOST_PAID = 6


def name_of(game: League, car: int) -> str:
    return game.driver_name(car) or game.car(car).name


def _revealed(before: League, game: League) -> Iterator[Happening]:
    shown = [
        car for car in game.vehicles if before.entrants[car.id].hidden and game.driver_of(car.id)
    ]
    if shown and game.stage != "paddock":
        words = " · ".join(f"{car.name} is {driven_by(game, car.id)}" for car in shown)
        if shown[1:]:
            headline = f"{len(shown)} duellists are revealed"
            yield Happening(Gravity.HIT, 0, headline, Line(words, "Revealed"), Line(words))
        else:
            yield Happening(Gravity.HIT, 0, f"Revealed: {words}")


def _pay(before: League, game: League) -> Iterator[Line]:
    paid = Counter[int]()
    for award in game.ledger[len(before.ledger) :]:
        if is_scored(game, award) and game.driver_name(award.car):
            paid[award.car] += round(100 * award.amount)
    most = (+paid).most_common(_MOST_PAID)
    if sums := [f"{name_of(game, car)} {dollars(cents / 100)}" for car, cents in most]:
        yield Line(" · ".join(sums), "Earned")


def league_story(
    rules: Ruleset[Any, Car], before: League, game: League, events: Sequence[Event]
) -> Story:
    def is_revealed(id: int) -> bool:
        return bool(id and game.driver_name(id))

    teller = Teller(rules, before, game, events, partial(name_of, game), is_revealed, "bail out")
    story = teller.story(sketch_league(rules, game))
    return story._replace(
        happenings=[*_revealed(before, game), *story.happenings],
        tallies=list(_pay(before, game)),
    )


def headline(scene: LeagueScene) -> str:
    """Return the words that follow the phase's name in its verdict."""
    crashed = {each.vehicle for each in scene.events_of(Collided) if each.damage}
    news = [f"{count(len(crashed), 'car')} in collisions"] if crashed else []
    if hits := sum(each.line.hit for each in scene.events_of(Fired)):
        news.append(count(hits, "hit"))
    return f", with {listed(news)}" if news else ""
