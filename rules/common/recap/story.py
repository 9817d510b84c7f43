"""Who won and how, who did what to whom, and how the dice fell."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.common.recap.beats import Beat, Fight
from rules.core.events import Battered, Collided, Dealt, Decided, Hit, Won, Wrecked
from rules.core.game import Game
from rules.core.ruleset import Ruleset
from rules.text.lines import Line, count, mention, note

_MOST_VEHICLES = 12


def _source(harm: Hit | Collided) -> int | None:
    return harm.by if isinstance(harm, Hit) else harm.other


class Story:
    def __init__(self, rules: Ruleset[Any, Any], game: Game[Any], fight: Fight) -> None:
        self._rules, self._game, self._fight = rules, game, fight
        self._events = [event for beat in fight.beats for event in beat.events]
        self._cast = [each for each in game.vehicles if rules.has_a_part(game, each)]

    def _name(self, id: int | None) -> str:
        vehicle = self._game.by_id(id)
        return self._rules.called(self._game, vehicle) if vehicle else "a vehicle that has left"

    @property
    def _ending(self) -> Beat | None:
        """None also where a GM has reopened the fight since."""
        decided = (
            b for b in self._fight.beats[::-1] if any(isinstance(e, Decided) for e in b.events)
        )
        return next(decided, None) if self._rules.is_over(self._game) else None

    @property
    def result(self) -> str:
        rules, game = self._rules, self._game
        won = (e.seats for e in (self._ending or Beat("", [])).events if isinstance(e, Won))
        seats = tuple(s for s in next(won, rules.winners(game)) if s in rules.seats(game))
        if seats:
            return rules.who_wins(game, seats)
        return "Nobody wins" if rules.is_over(game) else f"Undecided at {rules.time(game)}"

    def lines(self, with_ending: bool) -> list[Line]:
        ending = [Line(self._ending.verdict, "How")] if with_ending and self._ending else []
        cut = [note("It was too long to tell from its start.")] if self._fight.is_cut else []
        scores = self._rules.scores(self._game) if with_ending else []
        return [*ending, *self._tallies(), *self._records(), *self._luck(), *cut, *scores]

    def _tallies(self) -> Iterator[Line]:
        """A kill goes to whoever did its last damage."""
        dealt, taken, kills = Counter[int | None](), Counter[int](), Counter[int | None]()
        last: dict[int, int | None] = {}
        for event in self._events:
            if isinstance(event, Hit | Collided) and event.damage:
                last[event.vehicle] = _source(event)
                dealt[_source(event)] += event.damage
                taken[event.vehicle] += event.damage
            elif isinstance(event, Dealt):
                dealt[event.vehicle] += event.damage
                kills[event.vehicle] += event.kills
            elif isinstance(event, Battered):
                taken[event.vehicle] += event.damage
            elif isinstance(event, Wrecked):
                kills[last.get(event.vehicle)] += 1
        rules, game = self._rules, self._game
        cast = sorted(self._cast, key=lambda v: (rules.is_out(game, v), -kills[v.id], -dealt[v.id]))
        for each in cast[:_MOST_VEHICLES]:
            facts = [count(kills[each.id], "kill")] if kills[each.id] else []
            if taken or dealt:
                facts += [f"dealt {dealt[each.id]}", f"took {taken[each.id]}"]
            elif each.tracks:  # a game from before events were logged has its sheets alone
                facts.append(f"{sum(t.damage for t in each.tracks.values()) or 'no'} damage")
            if rules.is_out(game, each):
                facts.append(": ".join(filter(None, ["out", rules.why_out(game, each)])))
            yield Line(" · ".join(facts) or "still in", self._name(each.id))
        if more := len(cast[_MOST_VEHICLES:]):
            yield note(f"And {count(more, 'more vehicle')}, with less to tell.")

    def _records(self) -> Iterator[Line]:
        extras = {each.id for each in self._game.vehicles} - {each.id for each in self._cast}
        harms = [e for e in self._events if isinstance(e, Hit | Collided) and e.damage]
        harms = [
            each for each in harms if not extras >= {each.vehicle, _source(each) or each.vehicle}
        ]
        hits = (each for each in harms if isinstance(each, Hit))
        if hit := max(hits, key=lambda each: each.damage, default=None):
            by = f", from {self._name(hit.by)}" if hit.by else ""
            yield Line(f"{hit.damage} on {self._name(hit.vehicle)}{by}", "Biggest hit")
        crashes = [
            (each.damage, each.vehicle, self._kind_of(each))
            for each in harms
            if isinstance(each, Collided)
        ]
        rolls = Counter[int]()
        for each in self._events:
            if isinstance(each, Battered) and each.how == "roll" and each.vehicle not in extras:
                rolls[each.vehicle] += each.damage
        crashes += [(damage, vehicle, "in a roll") for vehicle, damage in rolls.items()]
        if crash := max(crashes, key=lambda each: each[0], default=None):
            damage, vehicle, how = crash
            yield Line(f"{self._name(vehicle)} took {damage} {how}", "Worst crash")

    def _kind_of(self, crash: Collided) -> str:
        if crash.other:
            return f"in a {crash.how} with {self._name(crash.other)}"
        return "from an obstacle"

    def _luck(self) -> Iterator[Line]:
        for (player, vehicle), luck in sorted(self._fight.luck.items(), reverse=True):
            if luck.dice > 1:
                who = mention(player) if player else self._name(vehicle) if vehicle else "the table"
                means = (
                    f"{luck.rolled / luck.dice:.1f}, against a fair {luck.expected / luck.dice:.1f}"
                )
                yield Line(f"{luck.dice} dice averaged {means}", f"Luck of {who}")
