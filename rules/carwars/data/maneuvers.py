"""Every maneuver and stunt, as one row each. Options, menus, /rule and legality all read these."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.carwars.data.bodies import BODIES, CAN_WHEELIE, Body
from rules.carwars.data.charts import (
    CONTROLLED_SKIDS,
    FASTEST_PIVOT,
    SLOWEST_JUMP,
    TOP_SPEED,
    ControlledSkid,
)
from rules.carwars.data.house_rules import HARD_SWERVE
from rules.core.rulebook import HouseRule
from rules.core.vehicles import Key, Small
from rules.text.lines import spoken
from rules.text.measures import inches
from rules.text.refusals import Question

Steering = Literal[
    "bend", "tight-bend", "swerve", "hard-swerve", "drift", "steep-drift",
    "bootlegger", "t-stop", "pivot",
]  # fmt: skip
Stunt = Literal["wheelie", "come-down", "jump", "two-wheel", "mount"]
Slide = Literal["", "t-stop", "bootlegger"]

SHARPEST, WIDEST_PIVOT = 90, 180
ANGLES = range(15, SHARPEST + 1, 15)  # the sharpest for each difficulty
MPH_A_POINT = 10  # of a difficulty that goes by speed
_ANY_ANGLE = range(1, SHARPEST + 1)
_FOUR_WHEELERS = tuple(body for body in BODIES if body not in CAN_WHEELIE)
_CARS_AND_TRIKES = tuple(body for body in BODIES if BODIES[body].size in ("car", "large"))


class Row(NamedTuple):
    # What it costs:
    difficulty: int = 0  # a stunt's is in the charts, as it depends on the vehicle
    by_angle: bool = False  # each 15° or part adds 1
    by_speed: bool = False  # each 10 mph or part adds 1
    house_rule: HouseRule | None = None  # sets the difficulty
    stops: bool = False  # it ends at a standstill, and allows no aimed fire
    tyres: int = 0  # damage to each
    mph_a_tyre: int = 0  # each so many mph does 1 more to each tyre
    mph_a_crash: int = 0  # each so many mph or part adds 1 to the crash roll

    # Who may make it, and how:
    bodies: tuple[Body, ...] = tuple(BODIES)
    barred: str = ""  # what any other body is told
    slowest: int = 0
    fastest: float = TOP_SPEED
    from_the_start: bool = False  # the turn must have begun at such a speed too
    angles: range = range(0)
    side: Literal["needed", "on a map", "off a map", "none"] = "needed"
    skids: bool = False  # it can be made as a skid of either kind
    stunt: bool = False
    raises: bool = False  # it starts from all the wheels
    lowers: bool = False  # it ends on them
    in_a_wheelie: bool = False  # it starts from one
    by_itself: bool = False  # on the bot's map no driver chooses it
    waits_for: str = ""  # on the bot's map it is tried only where the move meets this

    # How it is written and offered:
    name: str = ""  # where that is not just its key
    also: tuple[str, ...] = ()  # other spellings
    offered: tuple[int | None, ...] = (None,)  # its angles in a menu
    spare: tuple[int | None, ...] = ()  # more angles, for a menu that has room

    # How it moves on the bot's map. A stunt goes straight.
    usual_angle: int = 0  # where none is given
    angle_is_ours: bool = False  # the usual angle is a stand-in
    aside: float = 0  # inches towards its side
    pivots: bool = False  # it turns about a rear corner
    slide: Slide = ""  # what it goes on doing afterwards

    @property
    def fits_a_half_move(self) -> bool:
        return self.pivots or self.lowers or bool(self.waits_for)


MANEUVERS: dict[Steering | Stunt, Row] = {
    "bend": Row(by_angle=True, angles=_ANY_ANGLE, skids=True, offered=tuple(ANGLES)),
    "tight-bend": Row(
        6, angles=range(ANGLES[-2] + 1, SHARPEST + 1), skids=True, offered=(), usual_angle=90
    ),
    "swerve": Row(
        1, by_angle=True, angles=_ANY_ANGLE, skids=True, offered=(15,), spare=(30, 45), aside=-0.25
    ),
    "hard-swerve": Row(
        house_rule=HARD_SWERVE,
        angles=_ANY_ANGLE,
        skids=True,
        offered=(),
        spare=(None,),
        usual_angle=45,
        angle_is_ours=True,
        aside=-0.5,
    ),
    "drift": Row(1, aside=0.25),
    "steep-drift": Row(3, aside=0.5),
    "bootlegger": Row(
        7,
        stops=True,
        tyres=1,
        bodies=_CARS_AND_TRIKES,
        barred="Cycles and oversized vehicles cannot do a bootlegger.",
        slowest=20,
        fastest=35,
        from_the_start=True,
        side="on a map",
        also=("bootleg",),
        slide="bootlegger",
    ),
    "t-stop": Row(
        by_speed=True,
        stops=True,
        mph_a_tyre=20,
        mph_a_crash=20,
        angles=_ANY_ANGLE,
        side="on a map",
        name="T-stop",
        also=("tstop",),
        slide="t-stop",
    ),
    "pivot": Row(
        fastest=FASTEST_PIVOT,
        angles=range(1, WIDEST_PIVOT + 1),
        side="on a map",
        offered=(45, 90, 135, 180),
        usual_angle=90,
        pivots=True,
    ),
    "wheelie": Row(
        stunt=True,
        raises=True,
        bodies=CAN_WHEELIE,
        barred="Only cycles and trikes pull wheelies. Four-wheelers can two-wheel.",
        side="none",
    ),
    "come-down": Row(stunt=True, lowers=True, side="none", also=("end-wheelie",)),
    "jump": Row(stunt=True, by_itself=True, slowest=SLOWEST_JUMP, side="none"),
    "two-wheel": Row(
        stunt=True,
        raises=True,
        waits_for="a ramp under one side",
        side="off a map",
        name="two-wheel",
        also=("two-wheels", "2-wheel", "two-wheeling"),
        bodies=_FOUR_WHEELERS,
        barred="Two-wheeling is for four-wheelers. Cycles and trikes can pull a wheelie.",
    ),
    "mount": Row(
        stunt=True,
        in_a_wheelie=True,
        waits_for="anything low enough to mount",
        bodies=("cycle",),
        barred="Only a cycle with no sidecar can mount an obstacle.",
        side="none",
        also=("ride-up",),
    ),
}


class Maneuver(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A maneuver as a driver has chosen it, with its side and its inch of the move."""

    kind: Steering | Stunt
    angle: Annotated[int, Meta(ge=1, le=WIDEST_PIVOT)] | None = None
    side: Key = ""
    skid: bool = False
    inch: Small | None = None
    controlled: Annotated[int, Meta(ge=0, le=len(CONTROLLED_SKIDS))] = 0  # quarter inches of skid

    @property
    def row(self) -> Row:
        return MANEUVERS[self.kind]

    @property
    def way(self) -> Literal[1, -1]:
        return -1 if self.side == "left" else 1

    @property
    def degrees(self) -> int:
        """How far it turns the vehicle clockwise."""
        return self.way * (self.angle or self.row.usual_angle)

    @property
    def controlled_skid(self) -> ControlledSkid | None:
        return list(CONTROLLED_SKIDS)[self.controlled - 1] if self.controlled else None

    def with_each_controlled_skid(self) -> list["Maneuver"]:
        lengths = range(1, len(CONTROLLED_SKIDS) + 1) if self.row.skids else ()
        return [replace(self, skid=False, controlled=quarters) for quarters in lengths]

    def difficulty_at(self, mph: float) -> int:
        """Its own difficulty, where no house rule sets that."""
        for_angle = ceil((self.angle or 0) / ANGLES.step) if self.row.by_angle else 0
        for_speed = ceil(mph / MPH_A_POINT) if self.row.by_speed else 0
        return self.row.difficulty + for_angle + for_speed

    def needs_a_side(self, on_a_map: bool) -> bool:
        return self.row.side in ("needed", "on a map" if on_a_map else "off a map")

    def each_way(self, on_a_map: bool) -> list["Maneuver"]:
        if self.needs_a_side(on_a_map):
            return [replace(self, side="left"), replace(self, side="right")]
        return [self]

    @property
    def lacks_angle(self) -> bool:
        return self.row.by_angle and self.angle is None

    def how_sharp(self, option: str, answers: list[object]) -> Question:
        """Ask for the angle. The answers are the option's values for each of ANGLES."""
        words = f"How sharp is the {self.name}? Add its angle, from 1 to {SHARPEST}."
        labels = [f"{angle}°" for angle in ANGLES]
        return Question(words, option, dict(zip(labels, answers, strict=True)))

    def need_angle(self, option: str, prefix: str = "") -> None:
        """Ask for a missing angle, where one option holds the whole maneuver."""
        if self.lacks_angle:
            raise self.how_sharp(option, [prefix + replace(self, angle=a).spelt for a in ANGLES])

    @property
    def name(self) -> str:
        name = self.row.name or spoken(self.kind)
        return f"{self.angle}° {name}" if self.angle else name

    @property
    def spelt(self) -> str:
        """The maneuver as a player would type it."""
        kind = "" if self.kind == "bend" else self.row.name.lower() or spoken(self.kind)
        skid = f"skid {Fraction(self.controlled, 4)}" if self.controlled else self.skid and "skid"
        words = [kind, self.side, self.angle, skid, self.inch and f"at {self.inch}"]
        return " ".join(str(word) for word in words if word)

    @property
    def in_short(self) -> str:
        return re.sub(r"\b(l)eft(?: (?=[0-9]))?|\b(r)ight(?: (?=[0-9]))?", r"\1\2", self.spelt)

    def __str__(self) -> str:
        name = f"{self.name} {self.side}".strip()
        if self.controlled:
            return f"{name} into a {inches(self.controlled / 4)} skid"
        return f"{name}, skidded" if self.skid else name


def menu_of_maneuvers(on_a_map: bool, spare: bool = False) -> Iterator[Maneuver]:
    """Yield the maneuvers that a menu offers, legal or not, or the `spare` ones that fill it."""
    for kind, row in MANEUVERS.items():
        if on_a_map and row.by_itself:
            continue
        angles = row.spare if spare else row.offered
        if row.pivots and not on_a_map:  # its angle matters only to a counter
            angles = (None,)
        for angle in angles:
            yield from Maneuver(kind, angle).each_way(on_a_map)
