"""A vehicle's record sheet."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field, structs

from rules.carwars import parts
from rules.carwars.bodies import BODIES, CREW_DP, FACES, Body, Face, Size
from rules.carwars.charts import BLOWOUT_HC, TOP_SPEED, WORST_STATUS, SkidName, Surface, Tumble
from rules.carwars.combat_charts import Extinguisher
from rules.carwars.fittings import Fittings
from rules.carwars.weapons import WEAPONS, Shots, Weapon, WeaponName
from rules.core.vehicles import FEW, Key, Setting, Small, Track, number_setting
from rules.space.placing import Placed
from rules.text.lines import minus, spoken
from rules.text.measures import mixed
from rules.text.names import listed, pick, yes_or_no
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
    next_skid: SkidName | None = None
    tumble: Tumble | None = None
    flight: Amount = 0
    lying_on: Ground = "underside"
    overkill: Count = 0  # damage to the driver past his last DP, where the game counts that
    blown: Annotated[list[Key], FEW] = []  # the lost tyres whose hazard has been taken
    heat: Annotated[list[Heat], FEW] = []
    burning: bool = False
    # This turn:
    gained: Amount = 0
    aim: Rating | None = 0  # None after a crash that allows no aimed fire
    # This phase:
    maneuvered: Count = 0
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
        return self.aim is not None and not self.tumble

    @property
    def hc_now(self) -> int:
        return max(self.hc - BLOWOUT_HC * len(self.lost_tyres), WORST_STATUS)

    @property
    def helpless(self) -> str:
        """Why its driver can do nothing with it just now, if that is so."""
        if not self.has("driver"):
            return "its driver is out"
        if self.tumble:
            return f"it is in a {self.tumble}"
        return f"it lies on its {self.lying_on}" if self.lying_on != "underside" else ""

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

    def settings(self) -> dict[str, Setting]:
        def flag(name: str) -> Setting:
            now = "yes" if getattr(self, name) else "no"
            return Setting(now, lambda typed: setattr(self, name, yes_or_no(typed, name)))

        groups = {"armour": FACES, "tyres": self.tyres} | {part: [part] for part in self.tracks}
        return {
            "speed": Setting(mixed(self.speed), number_setting(self, "speed", 0, TOP_SPEED).change),
            "handling": number_setting(self, "handling", WORST_STATUS, HC_RANGE[1]),
            "hc": number_setting(self, "hc", *HC_RANGE),
            "skill": number_setting(self, "skill", *SKILL_RANGE),
            "gunner-skill": number_setting(self, "gunner_skill", *SKILL_RANGE),
            "weight": number_setting(self, "weight", *WEIGHT_RANGE),
            "acceleration": number_setting(self, "acceleration"),
            "chains": flag("chains"),
            "burning": flag("burning"),
            "extinguisher": Setting(self.extinguisher, self._set_extinguisher),
            "gunner": Setting("yes" if "gunner" in self.tracks else "no", self._set_gunner),
            "upright": Setting("yes" if self.lying_on == "underside" else "no", self._right, True),
        } | self.box_settings(groups)

    def _set_extinguisher(self, typed: str) -> None:
        self.extinguisher = pick(typed, get_args(Extinguisher), "extinguisher")

    def _set_gunner(self, typed: str) -> None:
        if yes_or_no(typed, "gunner"):
            self.tracks.setdefault("gunner", Track(CREW_DP))
        else:
            self.tracks.pop("gunner", None)

    def _right(self, typed: str) -> None:
        self.lying_on = "underside" if yes_or_no(typed, "upright") else "top"
        self.tumble, self.flight = None, 0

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
