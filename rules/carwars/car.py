"""A vehicle's record sheet."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from rules.carwars import parts
from rules.carwars.bodies import (
    BODIES,
    CAN_WHEELIE,
    CREW_DP,
    FACES,
    TYRE_DP,
    WOUNDED_SKILL,
    Body,
    Face,
    Size,
)
from rules.carwars.charts import (
    BLOWOUT_HC,
    CARS_OFF_ROAD,
    DOWNFORCE_FROM,
    HARDEST_BRAKING,
    OFF_ROAD_HC,
    TOP_SPEED,
    WHEEL_HC,
    WORST_STATUS,
    SkidName,
    Surface,
    Tumble,
)
from rules.carwars.combat_charts import TRIKE_BY_WEIGHT, Extinguisher
from rules.carwars.fittings import Fittings, TrikeSize
from rules.carwars.weapons import WEAPONS, Shots, Weapon, WeaponName
from rules.core.vehicles import FEW, Key, Small, Track
from rules.space.placing import Placed
from rules.text.lines import minus, spoken
from rules.text.measures import mixed
from rules.text.names import listed
from rules.text.refusals import Refusal, require

HC_RANGE, SKILL_RANGE, WEIGHT_RANGE = (-3, 9), (-3, 9), (100, 200_000)
MOST_WEAPONS = 20

Ground = Literal["underside", "right", "top", "left"]  # the faces that it can lie on
Amount = Annotated[float, Meta(ge=0, le=100_000)]
Mph = Annotated[float, Meta(ge=0, le=TOP_SPEED)]
Rating = Annotated[int, Meta(ge=-9, le=9)]
Weight = Annotated[int, Meta(ge=WEIGHT_RANGE[0], le=WEIGHT_RANGE[1])]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
_RAISED: dict[str, Face] = {"left-up": "left", "right-up": "right"}


class Mount(Struct, omit_defaults=True, forbid_unknown_fields=True):
    weapon: WeaponName
    face: Face  # a weapon on top is in a turret
    shots: Shots
    fired_in: Count = 0  # the turn
    target: Count = 0
    streak: Small = 0  # turns in a row before that one, at that target


class Heat(Struct, forbid_unknown_fields=True):
    """A fire modifier, and for how many more turns it lasts."""

    modifier: Small
    turns: Small


class Car(Placed, kw_only=True, omit_defaults=True):
    body: Body
    hc: Rating
    handling: Annotated[int, Meta(ge=WORST_STATUS, le=9)]  # its handling status
    speed: Mph
    weight: Weight
    acceleration: Small = 10
    skill: Rating = 0
    gunner_skill: Rating = 0
    reflexes: Annotated[int, Meta(ge=0, le=2)] | None = None  # their HC, once rolled for
    in_the_league: bool = False  # LDB has its own track for wounds, and sets the skills by it
    chains: bool = False
    extinguisher: Extinguisher = "none"
    weapons: Annotated[dict[Key, Mount], Meta(max_length=MOST_WEAPONS)] = {}
    fittings: Fittings = field(default_factory=Fittings)
    gunnery: Annotated[dict[Key, Rating], FEW] = {}  # by person, where not `gunner_skill`
    surface: Surface = "dry"  # the last that it was told of, for rolls that follow by themselves
    # Stunts:
    stance: Literal["", "wheelie", "left-up", "right-up"] = ""
    obstacle: Literal["", "flat", "uneven"] = ""
    # What a crash leaves owed:
    skid_die: Annotated[int, Meta(ge=0, le=6)] = 0  # an intentional skid's, until it is adjusted
    skid_owed: Amount = 0
    last_skid: SkidName | None = None  # the result that the skid owed came from
    next_skid: SkidName | None = None
    tumble: Tumble | None = None
    flight: Amount = 0
    lying_on: Ground = "underside"
    overkill: Count = 0  # damage to the driver past his last DP, where the game counts that
    blown: Annotated[list[Key], FEW] = []  # the lost tyres whose hazard has been taken
    shot_off: Annotated[list[Key], FEW] = []  # the lost tyres whose wheel went too
    fell: bool = False  # a cycle has crashed for want of its rider
    painted: Small = 0  # turns, with this one
    heat: Annotated[list[Heat], FEW] = []
    burning: bool = False
    # This turn:
    gained: Amount = 0
    shed: Amount = 0  # by braking
    fired: Annotated[list[Key], FEW] = []  # the people who have
    just_lost: Annotated[list[Key], FEW] = []  # the tyres that cost no HC yet
    sparks: Annotated[int, Meta(ge=0, le=6)] = 0  # the chance in 6 that a hit starts a fire
    aim: Rating | None = 0  # None after a crash that allows no aimed fire
    # This phase:
    maneuvered: Count = 0  # the D of its maneuvers and hazards
    slid: Amount = 0  # inches of a skid that began earlier
    wrestling: bool = False  # with a bootlegger or a T-stop
    done: bool = False

    @classmethod
    def blank(cls, name: str, body: Body, hc: int = 0, speed: float = 0) -> "Car":
        """A sheet of stand-ins. It also serves a quick roll, and is then thrown away."""
        build = BODIES[body]
        car = cls(id=0, name=name, body=body, hc=hc, handling=hc, speed=speed, weight=build.weight)
        car.tracks = {face: Track(build.armour) for face in FACES}
        car.tracks |= {tyre: Track(6) for tyre in build.tyres} | {"plant": Track(build.plant)}
        car.stand_ins = [*car.tracks, "weight", "acceleration"]
        car.tracks["driver"] = Track(CREW_DP)
        return car

    @property
    def size(self) -> Size:
        return BODIES[self.body].size

    @property
    def tyres(self) -> tuple[str, ...]:
        return self.fittings.wheels or BODIES[self.body].tyres

    @property
    def raised_side(self) -> Face | None:
        """While it is on two wheels."""
        return _RAISED.get(self.stance)

    @property
    def lost_tyres(self) -> list[str]:
        return [tyre for tyre in self.tyres if not self.has(tyre)]

    @property
    def owes_blowout(self) -> bool:
        return any(tyre not in self.blown for tyre in self.lost_tyres)

    @property
    def fire_modifier(self) -> int:
        return sum(heat.modifier for heat in self.heat)

    @property
    def can_aim(self) -> bool:
        return self.aim is not None and not (self.tumble or self.wrestling)

    @property
    def corners(self) -> dict[str, list[str]]:
        """The tyres at each, the outer first."""
        corners: dict[str, list[str]] = {}
        for tyre in self.tyres:
            corners.setdefault(parts.corner_of(tyre), []).append(tyre)
        return corners

    @property
    def has_solid_tyres(self) -> bool:
        if self.fittings.line:
            return self.fittings.solid_tyres
        return self.tracks[self.tyres[0]].boxes == TYRE_DP["solid"]

    @property
    def has_cargo(self) -> bool:
        return self.fittings.cargo or self.size in ("large", "oversized")

    @property
    def trike_size(self) -> TrikeSize:
        return self.fittings.trike or TRIKE_BY_WEIGHT[self.weight]

    @property
    def has_ramplate(self) -> bool:
        return self.fittings.ramplate and (self.has("front") or self.has(parts.metal_on("front")))

    @property
    def is_fireproof(self) -> bool:
        """Until a face has lost all its armour, or anything inside is hurt."""
        if not (self.fittings.fireproof or any(map(parts.is_metal, self.tracks))):
            return False
        stripped = (
            face
            for face in FACES
            if self.tracks[face].damage and not (self.has(face) or self.has(parts.metal_on(face)))
        )
        inside = ("plant", *self.people, *self.weapons)
        return not (any(stripped) or any(self.tracks[part].damage for part in inside))

    @property
    def people(self) -> list[str]:
        return [person for person in parts.PEOPLE if person in self.tracks]

    def is_awake(self, person: str) -> bool:
        if self.in_the_league or not self.has(person):
            return self.has(person)
        track = self.tracks[person]
        return not track.damage or track.remaining > 1

    def _for_wounds(self, person: str) -> int:
        track = self.tracks[person]
        is_wounded = track.damage and track.remaining < CREW_DP and not self.in_the_league
        return WOUNDED_SKILL if is_wounded else 0

    @property
    def skill_now(self) -> int:
        if self.in_the_league or self.is_awake("driver"):
            return self.skill + self._for_wounds("driver")
        return 0

    def gunnery_of(self, person: str) -> int:
        return self.gunnery.get(person, self.gunner_skill) + self._for_wounds(person)

    @property
    def is_crippled(self) -> bool:
        """By wheels that are gone, and not just their tyres."""
        if not self.shot_off:
            return False
        gone = set(self.shot_off) & set(self.blown) - {"sidecar-tyre"}
        bare = sum(gone.issuperset(tyres) for tyres in self.corners.values())
        return bare >= (1 if self.body in CAN_WHEELIE else 2)

    @property
    def owes_a_fall(self) -> bool:
        is_riderless = self.body == "cycle" and not self.is_awake("driver")
        return is_riderless and not (self.fell or self.in_the_league)

    def _hc_lost_with_tyres(self) -> int:
        counted, lost = set(self.blown) - set(self.just_lost), 0
        for tyres in self.corners.values() if counted else ():
            if counted.intersection(tyres, self.shot_off):
                lost += WHEEL_HC
            elif counted.issuperset(tyres):
                lost += BLOWOUT_HC
        return lost

    @property
    def hc_now(self) -> int:
        fittings, hc = self.fittings, self.hc - self._hc_lost_with_tyres()
        if self.reflexes and self.is_awake("driver"):
            hc += self.reflexes
        if (fittings.spoiler or fittings.airdam) and self.speed > DOWNFORCE_FROM:
            hc += 1
        if self.surface == "off-road":
            hc += fittings.off_road_grip
            hc -= 0 if fittings.off_road_suspension else OFF_ROAD_HC.get(self.body, CARS_OFF_ROAD)
        return min(max(hc, WORST_STATUS), HC_RANGE[1])

    @property
    def helpless(self) -> str:
        """Why its driver can do nothing with it just now, if that is so."""
        if not self.is_awake("driver"):
            return "its driver is out"
        if self.tumble:
            return f"it is in a {self.tumble}"
        if self.lying_on != "underside":
            return f"it lies on its {self.lying_on}"
        return "it has too few wheels" if self.is_crippled else ""

    @property
    def is_skidding(self) -> bool:
        return bool(self.skid_owed or self.next_skid or self.slid)

    @property
    def is_forced(self) -> bool:
        """A crash decides how it moves in this phase."""
        return bool(self.speed and (self.tumble or self.slid or self.skid_owed))

    @property
    def can_shed(self) -> float:
        return max(min(HARDEST_BRAKING - self.shed, self.speed), 0)

    @property
    def can_gain(self) -> float:
        if self.is_skidding or not self.has("plant"):
            return 0
        return max(min(self.acceleration - self.gained, self.fittings.top_speed - self.speed), 0)

    @property
    def guns(self) -> list[str]:
        return [name for name in self.weapons if not self.weapon(name).drops]

    @property
    def droppers(self) -> list[str]:
        return [name for name in self.weapons if self.weapon(name).drops]

    def mounts_on(self, face: Face) -> list[str]:
        return [name for name, mount in self.weapons.items() if mount.face == face]

    def weapon(self, mount: str) -> Weapon:
        return self.fittings.weapons.get(mount) or WEAPONS[self.weapons[mount].weapon]

    def arm(
        self, weapon: str, face: Face, shots: int | None = None, figures: Weapon | None = None
    ) -> str:
        """Return the name of its part. `figures` are for one that the catalogue lacks."""
        require(len(self.weapons) < MOST_WEAPONS, f"A vehicle has {MOST_WEAPONS} weapons at most.")
        stem = f"{face.replace('top', 'turret')}-{weapon}"
        names = [stem, *(f"{stem}-{number}" for number in range(2, 2 * MOST_WEAPONS))]
        name = next(name for name in names if name not in self.tracks)
        if figures:
            own = self.fittings.weapons | {name: figures}
            self.fittings = structs.replace(self.fittings, weapons=own)
        figures = figures or WEAPONS[weapon]
        self.weapons[name] = Mount(weapon, face, figures.shots if shots is None else shots)
        self.tracks[name] = Track(figures.dp)
        return name

    def disarm(self, mount: str) -> None:
        old = self.fittings
        links = (tuple(each for each in link if each != mount) for link in old.links)
        self.fittings = structs.replace(
            old,
            weapons={name: each for name, each in old.weapons.items() if name != mount},
            computers={name: each for name, each in old.computers.items() if name != mount},
            links=tuple(link for link in links if link[1:]),
            in_sidecar=tuple(each for each in old.in_sidecar if each != mount),
        )
        del self.weapons[mount], self.tracks[mount]
        self.tracks.pop(parts.armour_on(mount), None)
        self.confirm(f"{mount}-shots")

    def unseat(self, person: str) -> None:
        for part in (person, parts.armour_on(person), parts.worn_by(person)):
            self.tracks.pop(part, None)

    def start_phase(self) -> None:
        self.maneuvered, self.slid, self.wrestling, self.done = 0, 0, False, False

    def start_turn(self) -> None:
        self.gained, self.shed, self.fired, self.just_lost = 0, 0, [], []
        self.painted = max(self.painted - 1, 0)
        if self.surface in ("oil", "debris") and self.speed and not self.is_skidding:
            self.surface = "dry"  # weather lasts, but a slick is soon behind it

    def stop(self) -> None:
        self.speed, self.skid_owed, self.next_skid, self.slid = 0, 0, None, 0

    def regain(self, points: int) -> None:
        self.handling = max(self.handling, min(self.handling + points, self.hc_now))

    def slow(self, mph: float) -> None:
        self.speed = max(self.speed - mph, 0)

    def spoil_aim(self, penalty: int | None) -> None:
        self.aim = None if penalty is None or self.aim is None else min(self.aim, penalty)

    def gauges(self) -> dict[str, object]:
        shots = {f"{spoken(name)} shots": mount.shots for name, mount in self.weapons.items()}
        motion = {"speed": mixed(self.speed), "handling": minus(self.handling)}
        return motion | super().gauges() | shots

    def _may_have(self) -> set[str]:
        return {
            *parts.PEOPLE,
            *(name(face) for face in FACES for name in (parts.metal_on, parts.sidecar_face)),
            *(name(tyre) for tyre in self.tyres for name in (parts.guard_on, parts.hub_on)),
            *map(parts.armour_on, ("plant", *parts.PEOPLE, *self.weapons)),
            *map(parts.worn_by, parts.PEOPLE),
        }

    def check(self) -> None:
        super().check()
        needed, fittings = (*FACES, *self.tyres, "plant", "driver", *self.weapons), self.fittings
        for part in needed:
            require(part in self.tracks, f"boxes.{part}: a {self.body} needs this part.")
            require(self.tracks[part].boxes or part in FACES, f"boxes.{part}: it needs 1 or more.")
        if others := self.tracks.keys() - needed:
            for part in others - self._may_have():
                raise Refusal(f"boxes.{part}: a {self.body}'s parts are {listed(needed)}.")
        is_unique = len(set(needed)) == len(needed) and self.weapons.keys().isdisjoint(parts.PEOPLE)
        require(is_unique, "weapons: one has another part's name.")
        for name, mount in self.weapons.items():
            known = name in fittings.weapons or mount.weapon in WEAPONS
            require(known, f"weapons: there is no {mount.weapon}, so it needs its own figures.")
        for name in (name for link in fittings.links for name in link):
            require(name in self.weapons, f"links: it has no weapon called {name}.")
        for name in (*fittings.computers, *fittings.in_sidecar):
            require(name in (*parts.PEOPLE, *self.weapons), f"{name} is no seat or weapon of it.")
