"""The championship, and the arena in progress. None of it says who drives a hidden car."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.carwars.car import Amount, Car, Mph
from rules.carwars.data.machine import Count
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.data.weapons import Dropped
from rules.carwars.mechanics.collisions import Flank
from rules.carwars.state import Duel
from rules.core.engine import Scene
from rules.core.formulas import Modifier
from rules.core.vehicles import FEW, Key, Named, Serial, Small
from rules.core.views import View
from rules.ldb.data import (
    ADVANCED,
    BAILING,
    MOST_RUNS,
    MOST_TEAMS,
    STAND_INS,
    USUAL_RUNS,
    SettingName,
    Speciality,
)
from rules.text.names import NAME_LENGTH, clean, fold
from rules.text.refusals import require

Fate = Literal[
    "", "driver out", "plant destroyed", "wheels lost", "overturned", "bailed out", "left"
]
Money = Annotated[float, Meta(ge=0, le=10**12)]
Numbers = Annotated[list[Count], Meta(min_length=1, max_length=6)]


class DuellistRef(int):
    """A duellist's id in a move. Its text is how a button names them."""

    def __str__(self) -> str:
        return f"#{int(self)}"


class Duellist(Struct, omit_defaults=True, forbid_unknown_fields=True):
    id: Serial
    name: Named
    speciality: Speciality
    points: dict[Speciality, Small] = {}
    prestige: Count = 0
    order: Key = ""  # the commitment to this phase's order

    @property
    def ref(self) -> DuellistRef:
        return DuellistRef(self.id)


class Team(Struct, forbid_unknown_fields=True):
    id: Serial
    name: Named
    duellists: Annotated[list[Duellist], Meta(min_length=2, max_length=2)]
    scores: Annotated[dict[Serial, Money], Meta(max_length=MOST_RUNS)] = {}  # by run

    @property
    def seat(self) -> int:
        """A team's key among the table's owners is negative, to be clear of vehicles' ids."""
        return -self.id

    @property
    def total(self) -> float:
        return sum(self.scores.values())


class Knock(Struct, forbid_unknown_fields=True):
    """Damage and hazard that a car took in this phase."""

    by: Annotated[list[Serial], Meta(max_length=2)]  # who is paid: none, one, or both in a head-on
    damage: Count
    hazard: Count
    speed: Mph | None = None  # its own before a collision, at which the hazard is read
    shot: bool = False


class Aimed(Struct, omit_defaults=True, forbid_unknown_fields=True):
    weapon: Key
    target: Serial
    aim: Key = ""


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What a car does in one phase. The blank order is a phantom's: flat out and straight.

    It is published once it is carried out, so it holds nothing that points to its own car.
    """

    speed: Mph | None = None  # None is flat out
    turns: Annotated[list[Maneuver], Meta(max_length=2)] = []
    fire: Key = ""  # a weapon, a dropper or bailing out
    target: Count = 0
    nearest: bool = False  # it fires at the nearest in arc, if not at its target
    reverse: bool = False  # it sets off backwards
    aim: Key = ""  # a side or a part of its target


class Entrant(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A car's part in the arena."""

    hidden: Key = ""  # the commitment to who drives it; phantoms have one too
    duellist: Count = 0  # once revealed; 0 is a phantom
    team: Count = 0  # that duellist's, which outlasts their death
    replaced: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""  # the name of one who died in it
    times: Small = 0  # its multiplier, once the arena has finished
    reversing: bool = False  # on the GM's map
    out: Fate = ""
    dead: bool = False
    survived: Count = 0  # the deficit of DP that it last rolled for
    bailing: Annotated[int, Meta(ge=0, le=3)] = 0
    banked: bool = False  # half a point of handling
    last_order: Order | None = None  # the last that it carried out, which all have seen
    # This phase:
    shot: Aimed | None = None
    hits: Annotated[list[Knock], Meta(max_length=500)] = []
    jolted: Count = 0  # by hazards other than collisions and gunfire

    @property
    def speed_when_hit(self) -> float | None:
        """The car's speed before the collision that gave it its worst hazard, if one did."""
        speeds = [
            hit.speed
            for hit in self.hits
            if hit.hazard == self.worst_hazard and hit.speed is not None
        ]
        return max(speeds, default=None)

    @property
    def worst_hazard(self) -> int:
        return max((hit.hazard for hit in self.hits), default=0)


class Swipe(Struct, forbid_unknown_fields=True):
    rammer: Serial
    target: Serial
    side: Flank
    fresh: bool = True  # it has done this phase's damage already
    shared: bool = False  # neither provoked it more than the other


class Award(Struct, forbid_unknown_fields=True):
    car: Serial
    victim: Serial
    rival: Serial  # the other party: the victim, or in a head-on the car that the victim met
    second: Serial
    phase: Small
    cause: Literal["damage", "hazard"]
    points: Amount
    rate: Count
    shares: Serial

    @property
    def amount(self) -> float:
        return self.points * self.rate / self.shares


class League(Duel, kw_only=True, tag="ldb"):
    phase_order = (1, 3, 2)
    sustained_fire = False
    straight_after_a_collision = True
    streams_come_first = False
    overkill = True

    teams: Annotated[list[Team], Meta(max_length=MOST_TEAMS)] = []
    next_id: Serial = 1  # for teams and duellists
    run: Annotated[int, Meta(ge=0, le=MOST_RUNS)] = 0
    stage: Literal["paddock", "orders", "geometry"] = "paddock"
    settings: dict[SettingName, Numbers] = {}
    # The arena, or the last one:
    entrants: Annotated[dict[Serial, Entrant], FEW] = {}  # by car
    droppers: Annotated[list[Dropped], FEW] = []
    swipes: Annotated[list[Swipe], Meta(max_length=500)] = []
    ledger: Annotated[list[Award], Meta(max_length=5000)] = []

    @property
    def advanced(self) -> bool:
        return self.rule(ADVANCED) == "on"

    @property
    def moment(self) -> tuple[int | str, ...]:
        return self.run, *super().moment, self.stage

    def unsteadiness(self, car: Car) -> Modifier:
        entrant = self.entrants[car.id]
        worst = max((hit.hazard for hit in entrant.hits if not hit.shot), default=0)
        return -worst - entrant.jolted, "hazard"  # all of a phase's shots are at once

    def jolt(self, car: Car, difficulty: int) -> None:
        self.entrants[car.id].jolted += difficulty

    def has_left(self, car: Car) -> bool:
        return car.id in self.entrants and self.entrants[car.id].out == "left"

    def need_room_for_an_arena(self) -> None:
        require(self.stage != "geometry", "Finish this phase on your own map first, with /next.")

    def is_reversing(self, car: Car) -> bool:
        return bool(car.speed) and (car.counter or self.entrants[car.id]).reversing

    def crew(self, car: Car) -> list[str]:
        return [] if self.entrants[car.id].out in ("bailed out", "left") else ["driver"]

    def setting(self, name: SettingName) -> list[int]:
        return self.settings.get(name) or list(STAND_INS[name].default)

    @property
    def runs(self) -> int:
        return self.settings.get("runs", [USUAL_RUNS])[0]

    @property
    def runs_finished(self) -> int:
        return self.run if self.stage == "paddock" else self.run - 1

    @property
    def is_finished(self) -> bool:
        """Whether the championship's last run is over, or one team is left of several."""
        is_conceded = self.stage == "paddock" and self.teams[1:] and not self.entered[1:]
        return self.runs_finished == self.runs or bool(is_conceded)

    @property
    def entered(self) -> list[Team]:
        """The teams that have not conceded."""
        return [team for team in self.teams if team.seat not in self.contest.conceded]

    @property
    def drivers(self) -> list[Duellist]:
        """The duellists who are dealt a car."""
        return [duellist for team in self.entered for duellist in team.duellists]

    @property
    def leaders(self) -> list[Team]:
        """The teams with the highest total, and none if all are level."""
        best = max((team.total for team in self.entered), default=0)
        leaders = [team for team in self.entered if team.total == best]
        return [] if leaders[1:] and leaders == self.entered else leaders

    @property
    def duellists(self) -> list[Duellist]:
        return [duellist for team in self.teams for duellist in team.duellists]

    def duellist(self, id: int | None) -> Duellist:
        return next(duellist for duellist in self.duellists if duellist.id == id)

    def team_of(self, duellist: Duellist) -> Team:
        return next(team for team in self.teams if duellist in team.duellists)

    def driver_of(self, car: int) -> Duellist | None:
        """Return the car's duellist, if the table has been shown one."""
        return next((d for d in self.duellists if d.id == self.entrants[car].duellist), None)

    def driver_name(self, car: int) -> str:
        """Name the car's revealed duellist, even one who has since died and been replaced."""
        duellist = self.driver_of(car)
        return duellist.name if duellist else self.entrants[car].replaced

    def team_in(self, car: int) -> Team | None:
        """Return the car's team, if the table has been shown one."""
        entrant = self.entrants[car]
        for team in self.teams:
            if team.id == entrant.team or any(d.id == entrant.duellist for d in team.duellists):
                return team
        return None

    def are_team_mates(self, one: int, other: int) -> bool:
        return self.team_in(one) is self.team_in(other) is not None

    def car(self, id: int) -> Car:
        return next(car for car in self.vehicles if car.id == id)

    def car_called(self, typed: str) -> Car:
        """Find a car by its name or number, or by its driver's name once that is revealed."""
        if typed.isdigit():
            return self.find(f"Car {typed}")
        for car in self.vehicles:
            driver = self.driver_of(car.id)
            if driver and fold(driver.name) == fold(typed):
                return car
        return self.find(typed)

    @property
    def running_cars(self) -> list[Car]:
        return [car for car in self.vehicles if not self.entrants[car.id].out]

    @property
    def rolling_wrecks(self) -> list[Car]:
        """The kills that have yet to come to rest."""
        return [
            car
            for car in self.vehicles
            if self.entrants[car.id].out and (car.speed or car.skid_owed)
        ]

    def cars_but(self, car: Car) -> list[Car]:
        return [each for each in self.running_cars if each.id != car.id]

    @property
    def racing(self) -> list[Duellist]:
        """The duellists who are still in. This is no secret, as each kill is revealed."""
        out = {entrant.duellist for entrant in self.entrants.values() if entrant.out}
        return [duellist for duellist in self.drivers if duellist.id not in out]

    @property
    def seats_racing(self) -> set[int]:
        return {self.team_of(duellist).seat for duellist in self.racing}

    @property
    def latecomers(self) -> list[str]:
        """The names of those who have yet to give this phase's order."""
        return [duellist.name for duellist in self.racing if not duellist.order]

    @property
    def shooters(self) -> list[Car]:
        """The cars whose ordered shots are still to be resolved."""
        return [car for car in self.vehicles if self.entrants[car.id].shot]

    def level(self, duellist: Duellist, skill: Speciality) -> int:
        earned = sum(duellist.points.get(skill, 0) >= n for n in self.setting("skill-table"))
        head_start = self.setting("speciality-level")[0] if skill == duellist.speciality else 0
        return min(earned + head_start, 9)

    def open_secrets(self) -> set[str]:
        hidden = {entrant.hidden for entrant in self.entrants.values()}
        orders = {duellist.order for duellist in self.duellists}
        return (hidden | orders) - {""}

    def check(self) -> None:
        super().check()
        cars = {car.id: car for car in self.vehicles}
        people: list[Team | Duellist] = [*self.teams, *self.duellists]
        require(self.stage == "paddock" or len(self.teams) > 1, "Its arena has under two teams.")
        require(max(self.run, 1) <= self.runs <= MOST_RUNS, "Its number of runs is out of range.")
        require(len({each.id for each in people}) == len(people), "Two entries share an id.")
        require(all(each.id < self.next_id for each in people), "An id is past next_id.")
        for group in (self.teams, self.duellists):
            require(len({fold(each.name) for each in group}) == len(group), "Two share a name.")
        require(not self.arena or self.stage != "geometry", "Its arena waits for a GM's map.")
        require(self.entrants.keys() == cars.keys(), "Its entrants are not its cars.")
        named = [id for swipe in self.swipes for id in (swipe.rammer, swipe.target)]
        named += [id for award in self.ledger for id in (award.car, award.victim, award.rival)]
        for id, entrant in self.entrants.items():
            require(entrant.out or entrant.bailing < len(BAILING), "A car drives on, abandoned.")
            named += [by for hit in entrant.hits for by in hit.by]
            if entrant.last_order and entrant.last_order.target:
                named.append(entrant.last_order.target)
            if entrant.shot:
                named.append(entrant.shot.target)
                require(entrant.shot.weapon in cars[id].weapons, "A shot has no weapon.")
        require(cars.keys() >= set(named), "It names a car that is not there.")
        if self.stage != "paddock" and not self.open_secrets():
            driven = {entrant.duellist for entrant in self.entrants.values()}
            require(driven >= {each.id for each in self.drivers}, "A duellist has no car.")


LeagueScene = Scene[League, Car]
LeagueView = View[League]


def recruit_name(team: str, number: int, taken: Iterable[str]) -> str:
    names = (clean(f"{team[: NAME_LENGTH - 16]} recruit {n}") for n in count(number))
    folded = set(map(fold, taken))
    return next(name for name in names if fold(name) not in folded)
