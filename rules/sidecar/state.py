"""Motorcycle groups, the infantry that they meet, and the deck that both draw from."""

from abc import abstractmethod
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from rules.core.vehicles import Serial, Setting, Small
from rules.sidecar.men import MOST_MEN, Man
from rules.sidecar.values import CARD_COUNTS, CARDS, CREW_NAMES, SEATS, SIDES, Seat, Side, Terrain
from rules.space.placing import GridGame, Placed
from rules.text.names import fold, pick
from rules.text.refusals import require

Counts = Annotated[list[Small], Meta(min_length=len(CARDS), max_length=len(CARDS))]
Position = Annotated[int, Meta(ge=1, le=MOST_MEN)]  # of a man in his group, which he keeps if lost


class Melee(Struct, frozen=True, forbid_unknown_fields=True):
    """A close combat that has been declared."""

    value: Annotated[int, Meta(ge=-20, le=99)]  # the attacker's
    defender: Position
    source: Serial | None = None  # the attacker's group, if it is stored
    attacker: Position = 1


class _Group(Placed, kw_only=True, tag_field="kind"):
    without_tracks = "Mark its men with /sidecar crew."

    side: Side = "Axis"
    done: bool = False  # with this turn
    melee: Melee | None = None  # it waits for the value of this group's man

    @property
    @abstractmethod
    def roster(self) -> list[Man]:
        """Every man in the order of their positions, in play or not."""

    @property
    def men(self) -> list[Man]:
        return [man for man in self.roster if not man.gone]

    @property
    def riding(self) -> bool:
        return False

    @property
    def allies(self) -> str:
        return f"the {self.side}"

    def at_position(self, position: int) -> Man:
        return self.roster[position - 1]

    def position(self, man: Man) -> int:
        return next(place for place, each in enumerate(self.roster, 1) if each is man)

    def title(self, man: Man) -> str:
        return man.name

    def shaken(self, man: Man) -> bool:
        """Whether his weapon is out of action, which costs a point of Morale and of Panic."""
        return False

    def settings(self) -> dict[str, Setting]:
        return {"side": Setting(self.side, self._change_side)}

    def _change_side(self, typed: str) -> None:
        self.side = pick(typed, SIDES, "side")

    def check(self) -> None:
        super().check()
        require(not self.tracks, f"{self.name} has damage tracks, which no group has.")
        if self.melee:
            require(self.melee.defender <= len(self.roster), f"{self.name} lacks its defender.")


class CycleGroup(_Group, kw_only=True, tag="cycle"):
    driver: Man
    gunner: Man
    cycle: Literal["ridden", "abandoned", "destroyed"] = "ridden"
    gun: Literal["working", "malfunctioned", "removed"] = "working"
    moving: bool = False
    terrain: Terrain = "open"
    bog_due: bool = False
    bogged: bool = False

    @property
    def roster(self) -> list[Man]:
        return [self.driver, self.gunner]

    @property
    def riding(self) -> bool:
        return self.cycle == "ridden"

    @property
    def motion(self) -> str:
        return "bogged" if self.bogged else "moving" if self.moving else "stopped"

    def man(self, seat: Seat) -> Man:
        return self.driver if seat == "driver" else self.gunner

    def seat(self, man: Man) -> Seat:
        return "driver" if man is self.driver else "gunner"

    def title(self, man: Man) -> str:
        seat = self.seat(man).capitalize()
        return seat if man.name in CREW_NAMES else f"{seat} {man.name}"

    def shaken(self, man: Man) -> bool:
        return self.riding and man is self.gunner and self.gun != "working"

    def leave_cycle(self, how: Literal["abandoned", "destroyed"]) -> None:
        self.cycle = how
        self.moving = self.bogged = self.bog_due = False

    def gauges(self) -> dict[str, object]:
        men = {str(seat): self.man(seat).condition for seat in SEATS}
        return {**men, "cycle": self.cycle, "gun": self.gun, "motion": self.motion}

    def settings(self) -> dict[str, Setting]:
        settings = super().settings()
        for seat, man in zip(SEATS, self.roster, strict=True):
            own = man.settings() | {"weapon": Setting(man.weapon, man.arm)}
            settings |= {f"{seat}-{name}": setting for name, setting in own.items()}
        return settings


class Infantry(_Group, kw_only=True, tag="infantry"):
    """Its movement, terrain and firepower stay on the players' own table."""

    soldiers: Annotated[list[Man], Meta(min_length=1, max_length=MOST_MEN)]

    @property
    def roster(self) -> list[Man]:
        return self.soldiers

    def gauges(self) -> dict[str, object]:
        return {man.name: man.condition for man in self.roster}

    def settings(self) -> dict[str, Setting]:
        return super().settings() | {
            f"man-{place}-{name}": setting
            for place, man in enumerate(self.roster, 1)
            for name, setting in man.settings().items()
        }

    def check(self) -> None:
        super().check()
        names = {fold(man.name) for man in self.roster}
        require(len(names) == len(self.roster), f"Two men of {self.name} cannot share a name.")


Group = CycleGroup | Infantry


class Sidecar(GridGame[Group], kw_only=True, tag="sidecar"):
    # How many of each card, in the order of CARDS.
    deck: Counts = field(default_factory=lambda: list(CARD_COUNTS * 2))
    undrawn: Counts = field(default_factory=lambda: list(CARD_COUNTS * 2))
    real_deck: bool = False

    @property
    def in_play(self) -> list[Group]:
        return [group for group in self.vehicles if group.men]

    @property
    def opposed(self) -> bool:
        return len({group.side for group in self.vehicles}) > 1

    @property
    def winner(self) -> Side | None:
        left = {group.side for group in self.in_play}
        return left.pop() if self.opposed and len(left) == 1 else None

    @property
    def over(self) -> bool:
        return bool(self.vehicles and (self.winner or not self.in_play))

    def attacker_in(self, melee: Melee) -> Man | None:
        source = self.by_id(melee.source)
        return source.at_position(melee.attacker) if source else None

    def check(self) -> None:
        super().check()
        require(sum(self.deck), "The deck has no cards.")
        require(
            all(map(int.__le__, self.undrawn, self.deck)), "More is undrawn than is in the deck."
        )
        for melee in filter(None, (group.melee for group in self.vehicles)):
            if source := self.by_id(melee.source):
                require(melee.attacker <= len(source.roster), f"{source.name} lacks its attacker.")


def tag_the_cycles(state: dict[str, Any]) -> None:
    """Version 1 had no other kind of group."""
    for group in state.get("vehicles", ()):
        group.setdefault("kind", "cycle")
