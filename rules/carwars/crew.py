"""The people aboard a vehicle: their skills and wounds, and who has the wheel."""

from typing import Annotated

from msgspec import Meta

from rules.carwars.data import parts
from rules.carwars.data.bodies import CREW_DP, WOUNDED_SKILL
from rules.carwars.data.machine import Machine, Rating
from rules.core.vehicles import FEW, Key, Small
from rules.text.lines import spoken


class Crewed(Machine, kw_only=True, omit_defaults=True):
    skill: Rating = 0
    gunner_skill: Rating = 0
    reflexes: Annotated[int, Meta(ge=0, le=2)] | None = None  # the HC that they add, once rolled
    reflex_roll: Annotated[int, Meta(ge=-9, le=15)] = 0  # which settles a tie in speed
    in_the_league: bool = False  # LDB has its own track for wounds, and sets the skills by it
    gunnery: Annotated[dict[Key, Rating], FEW] = {}  # by person, where not `gunner_skill`
    stunned: Annotated[dict[Key, Small], FEW] = {}  # the phases left, counting this one
    abandoned: bool = False  # nobody drives it any more, whoever is still aboard
    changing_seats: Small = 0  # the turns spent so far in getting a new driver in
    # This turn:
    fired: Annotated[list[Key], FEW] = []  # the people who have fired
    took_the_wheel: bool = False  # its substitute driver has steered or changed speed

    def is_awake(self, person: str) -> bool:
        if not self.has(person) or self.abandoned:
            return False
        track = self.tracks[person]
        return self.in_the_league or not track.damage or track.remaining > 1

    def can_act(self, person: str) -> bool:
        return self.is_awake(person) and person not in self.stunned

    @property
    def anyone_awake(self) -> bool:
        return any(map(self.is_awake, parts.PEOPLE))

    @property
    def beside_the_driver(self) -> str:
        """Whoever has the other front seat or the sidecar: the first gunner or passenger."""
        if self.body == "cycle" or self.in_the_league:
            return ""
        others = self.people[1:]
        return min(others, key=lambda each: each not in self.fittings.in_sidecar, default="")

    @property
    def substitute(self) -> str:
        """Who can stand in for a driver who is out or stunned, if anyone."""
        if self.can_act("driver"):
            return ""
        return self.beside_the_driver if self.can_act(self.beside_the_driver) else ""

    @property
    def why_driverless(self) -> str:
        """Why nobody can work the controls in this turn, if that is so."""
        if self.can_act("driver") or (self.substitute and self.substitute not in self.fired):
            return ""
        if self.substitute:
            return f"its {spoken(self.substitute)} has fired in this turn, so cannot drive too"
        return f"its driver is {'stunned' if self.is_awake('driver') else 'out'}"

    @property
    def only_steers(self) -> bool:
        """A sidecar's passenger cannot reach the brakes or the accelerator."""
        return self.body == "cycle-sidecar" and bool(self.substitute)

    @property
    def firers(self) -> list[str]:
        """The people who can reach the weapons. A passenger can only as a substitute driver."""
        stand_in = [] if self.can_act("driver") else [self.beside_the_driver]
        return list(filter(self.is_awake, dict.fromkeys([*parts.FIRERS, *stand_in])))

    def _for_wounds(self, person: str) -> int:
        track = self.tracks[person]
        is_wounded = track.damage and track.remaining < CREW_DP and not self.in_the_league
        return WOUNDED_SKILL if is_wounded else 0

    @property
    def skill_now(self) -> int:
        return self.skill + self._for_wounds("driver") if self.can_act("driver") else 0

    @property
    def reflex_roll_now(self) -> int:
        return self.reflex_roll if self.can_act("driver") else 0

    def gunnery_of(self, person: str) -> int:
        return self.gunnery.get(person, self.gunner_skill) + self._for_wounds(person)
