"""Who won and how, who did what to whom, and how the dice fell."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.common.recap.fight import Fight
from rules.common.recap.harm import Harm, Tally
from rules.core.events import Collided, Dealt, Decided, Won
from rules.core.game import Game
from rules.core.ruleset import Ruleset
from rules.text.lines import Line, count, mention, note

_MOST_VEHICLES = 12
_FEWEST_DICE = 20  # The average of fewer says nothing of luck.
_ROLLS = ("roll", "vault")
_NO_HITS = (
    *("collision", "skid", "spinout", "braking", "landing", "debris", *_ROLLS),
    *("fire", "explosion", "a ruling"),
)
_OBSTACLES = {
    "fixed": "a wall",
    "edge": "the board's edge",
    "building": "a building",
    "tree": "a tree",
    "trees": "the trees",
}


class Story:
    def __init__(self, rules: Ruleset[Any, Any], game: Game[Any], fight: Fight) -> None:
        self._rules, self._game, self._fight = rules, game, fight
        self._tally = Tally(game, fight.beats)
        self._cast = [each for each in game.vehicles if rules.has_a_part(game, each)]
        extras = {each.id for each in game.vehicles} - {each.id for each in self._cast}
        self._harms = [
            harm for harm in self._tally.harms if {harm.vehicle, harm.by or harm.vehicle} - extras
        ]
        # A fight has no ending while it goes on, nor once a GM has reopened it.
        decided = (beat for beat in reversed(fight.beats) if beat.events_of(Decided))
        self._ending = next(decided, None) if rules.is_over(game) else None

    def _name(self, id: int | None) -> str:
        vehicle = self._game.by_id(id)
        return self._rules.called(self._game, vehicle) if vehicle else "a vehicle that has left"

    @property
    def result(self) -> str:
        rules, game = self._rules, self._game
        wins = self._ending.events_of(Won) if self._ending else []
        result = rules.result(game)
        winners = wins[0].seats if wins else result.seats if result else ()
        if winners:
            return rules.who_wins(game, winners)
        return "Nobody wins" if rules.is_over(game) else f"Undecided at {rules.time(game)}"

    def lines(self, with_ending: bool) -> list[Line]:
        ending = [Line(self._ending.verdict, "How")] if with_ending and self._ending else []
        cut = [note("It was too long to tell from its start.")] if self._fight.is_cut else []
        scores = self._rules.scores(self._game) if with_ending else []
        records = [*self._biggest_hit(), *self._worst_crash()]
        return [*ending, *self._vehicles(), *records, *self._luck(), *cut, *scores]

    def _vehicles(self) -> Iterator[Line]:
        dealt, taken, kills = self._tally.dealt, self._tally.taken, self._tally.kills
        rules, game = self._rules, self._game
        cast = sorted(self._cast, key=lambda v: (rules.is_out(game, v), -kills[v.id], -dealt[v.id]))
        for each in cast[:_MOST_VEHICLES]:
            facts = [count(kills[each.id], "kill")] if kills[each.id] else []
            if taken or dealt:
                facts += [f"dealt {dealt[each.id]}", f"took {taken[each.id]}"]
            elif each.tracks:  # An imported game may have only its sheets to go by.
                facts.append(f"{each.damage_in_all or 'no'} damage")
            if rules.is_out(game, each):
                facts.append(": ".join(filter(None, ["out", rules.why_out(game, each)])))
            yield Line(" · ".join(facts) or "still in", self._name(each.id))
        if more := len(cast[_MOST_VEHICLES:]):
            yield note(f"And {count(more, 'more vehicle')}, with less to tell.")

    def _biggest_hit(self) -> Iterator[Line]:
        hits = [
            (harm.points, self._name(harm.vehicle), harm.by)
            for harm in self._harms
            if harm.cause not in _NO_HITS
        ]
        for beat in self._fight.beats:
            hits += [
                (e.damage, e.target or "a miniature", e.vehicle) for e in beat.events_of(Dealt)
            ]
        if hits:
            points, target, by = max(hits, key=lambda hit: hit[0])
            source = f", from {self._name(by)}" if by else ""
            yield Line(f"{points} on {target}{source}", "Biggest hit")

    def _worst_crash(self) -> Iterator[Line]:
        crashes, rolls = [], Counter[int]()
        for harm in self._harms:
            if harm.cause == "collision":
                crashes.append((harm.points, harm.vehicle, self._collision(harm)))
            elif harm.cause in _ROLLS:  # A roll goes on over several entries.
                rolls[harm.vehicle] += harm.points
        crashes += [(points, vehicle, "in a roll") for vehicle, points in rolls.items()]
        if crashes:
            points, vehicle, how = max(crashes, key=lambda crash: crash[0])
            yield Line(f"{self._name(vehicle)} took {points} {how}", "Worst crash")

    def _collision(self, harm: Harm) -> str:
        own = [each for each in harm.beat.events_of(Collided) if each.vehicle == harm.vehicle]
        crash = max(own, key=lambda each: (each.other == harm.by, each.damage), default=None)
        if not crash:
            return "in a collision"
        if crash.other is None:
            return f"from {_OBSTACLES.get(crash.how, 'an obstacle')}"
        kind = "side collision" if crash.how == "side" else crash.how
        return f"in a {kind}" + (f" with {self._name(crash.other)}" if crash.other else "")

    def _luck(self) -> Iterator[Line]:
        for (player, vehicle), luck in sorted(self._fight.luck.items(), reverse=True):
            if luck.dice >= _FEWEST_DICE:
                who = mention(player) if player else self._name(vehicle) if vehicle else "the table"
                yield Line(str(luck), f"Luck of {who}")
