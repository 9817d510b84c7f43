"""What a plan says. Each term is kept as its own `str`, which holds ids in place of names."""

from functools import lru_cache
from typing import Literal, NamedTuple, cast

from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.data.shorthand import read_maneuver
from rules.core.plans import STRAIGHT, Plan
from rules.space.plane import XY

USUAL_TURNS, MOST_TURNS, MOST_MOVES = 3, 10, 15
USUAL_CHANCE = 25  # per cent, below which a plan neither fires nor asks unless it is told to
MAX, HOLD, ASK, NOW, FOLLOWED = "max", "hold", "ask", "now", "followed"

AimKind = Literal["straight", "towards", "ram", "away", "to", "course"]


class Aim(NamedTuple):
    """Where a plan steers. A `target` of 0 is the nearest rival."""

    kind: AimKind
    target: int = 0
    point: XY = (0, 0)

    def __str__(self) -> str:
        if self.kind == "to":
            return f"to {self.point[0]:g},{self.point[1]:g}"
        return f"{self.kind} #{self.target}" if self.target else self.kind


class Listed(tuple[Maneuver | None, ...]):
    """One move for each phase in which the vehicle moves. None is straight on."""

    def __str__(self) -> str:
        return ",".join(each.in_short if each else "s" for each in self)


class Firing(NamedTuple):
    least: int = USUAL_CHANCE  # per cent
    target: int = 0  # 0 is whichever is best
    mark: str = ""  # a side or a part of it
    mode: str = ""  # HOLD or ASK

    def __str__(self) -> str:
        at = [f"#{self.target}", self.mark] if self.target else []
        return self.mode or " ".join(filter(None, [*at, f"{self.least}%"]))


class Dropping(NamedTuple):
    dropper: str
    when: str = NOW  # or FOLLOWED, or the number of a phase

    def __str__(self) -> str:
        return f"{self.dropper} {self.when}"


class Terms(NamedTuple):
    route: Aim | Listed
    speed: float | None  # below 0 is reverse, and infinity is flat out
    firing: Firing | None  # None where it was left out
    risk: int
    dropping: Dropping | None

    @property
    def targets(self) -> list[int]:
        named = (self.route if isinstance(self.route, Aim) else None, self.firing)
        return [each.target for each in named if each and each.target]


def route_in(text: str) -> Aim | Listed:
    kind, _, rest = text.partition(" ")
    if kind == "to":
        x, y = map(float, rest.split(","))
        return Aim("to", point=(x, y))
    if kind in (STRAIGHT, "towards", "ram", "away", "course"):
        return Aim(cast(AimKind, kind), int(rest[1:] or 0))
    return Listed(None if each == "s" else read_maneuver(each) for each in text.split(","))


def _firing_in(text: str) -> Firing:
    if text in (HOLD, ASK):
        return Firing(mode=text)
    *at, least = text.split()
    return Firing(int(least[:-1]), int(at[0][1:]) if at else 0, "".join(at[1:]))


@lru_cache(maxsize=256)
def _terms(moves: str, speed: str, fire: str, risk: int, drop: str) -> Terms:
    return Terms(
        route_in(moves),
        float("inf" if speed == MAX else speed) if speed else None,
        _firing_in(fire) if fire else None,
        risk,
        Dropping(*drop.split()) if drop else None,
    )


def terms_of(plan: Plan) -> Terms:
    return _terms(plan.moves or STRAIGHT, plan.speed, plan.fire, plan.risk, plan.drop)
