"""Motorcycle groups, the infantry that they meet, and the deck that both draw from."""

from abc import abstractmethod
from functools import partial
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from rules.core.engine import Scene
from rules.core.vehicles import FEW, Key, Named, Serial, Setting, Small, number_setting
from rules.sidecar import data
from rules.sidecar.data import Seat, Side, Terrain, Weapon
from rules.space.placing import GridGame, Placed
from rules.text.names import NAME_LENGTH, fold, pick
from rules.text.refusals import require

MOST_MEN = 20

Counts = Annotated[list[Small], Meta(min_length=len(data.CARDS), max_length=len(data.CARDS))]
Position = Annotated[int, Meta(ge=1, le=MOST_MEN)]  # A lost man keeps his position.


class Man(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Named
    weapon: Weapon = "R"
    morale: Small
    panic: Small
    kia: Small = data.KIA
    pinned_kia: Small = data.PINNED_KIA
    pinned: bool = False
    wounded: bool = False
    gone: Literal["", "killed", "panicked", "surrendered"] = ""
    stand_ins: Annotated[list[Key], FEW] = []  # Nobody has copied these values from his card.

    @property
    def condition(self) -> str:
        hurts = [word for word in ("pinned", "wounded") if getattr(self, word)]
        return self.gone or " and ".join(hurts) or "ready"

    @property
    def in_brief(self) -> str:
        return f"{self.morale}" if self.condition == "ready" else f"{self.morale} {self.condition}"

    def __str__(self) -> str:
        """A man is written as a defender is typed."""
        pinned, kia = ("p", self.pinned_kia) if self.pinned else ("", self.kia)
        return f"{self.morale}{pinned}/{self.panic}/{kia}"

    def settings(self) -> dict[str, Setting]:
        settings = {"name": Setting(self.name, self.rename, players_text=True)}
        for value in ("morale", "panic", "kia", "pinned_kia"):
            change = partial(self._set_value, value)
            settings[value.replace("_", "-")] = Setting(getattr(self, value), change)
        return settings

    def rename(self, name: str) -> None:
        require(len(name) <= NAME_LENGTH, f"A name can be {NAME_LENGTH} characters long.")
        self.name = name

    def arm(self, typed: str) -> None:
        self.weapon = pick(typed, get_args(Weapon), "weapon for a cycle's crew")

    def _set_value(self, value: str, typed: str) -> None:
        number_setting(self, value, 0, 20).change(typed)
        self.stand_ins = [other for other in self.stand_ins if other != value]
        if "panic" in self.stand_ins:
            self.panic = self.morale + 1


def new_man(name: str, weapon: Weapon = "R", morale: int | None = None) -> Man:
    stand_ins = [*(["morale"] if morale is None else []), "panic", "kia", "pinned_kia"]
    morale = data.MORALE if morale is None else morale
    return Man(name=name, weapon=weapon, morale=morale, panic=morale + 1, stand_ins=stand_ins)


class Melee(Struct, frozen=True, forbid_unknown_fields=True):
    """A close combat that has been declared."""

    value: Annotated[int, Meta(ge=-20, le=99)]  # This is the attacker's close combat value.
    defender: Position
    source: Serial | None = None  # This is the attacker's group, if it is stored.
    attacker: Position = 1


class _Group(Placed, kw_only=True, tag_field="kind"):
    without_tracks = "Mark its men with /sidecar crew."

    side: Side = "Axis"
    done: bool = False  # It has finished this turn.
    melee: Melee | None = None  # It waits for the value of this group's man.

    @property
    @abstractmethod
    def roster(self) -> list[Man]:
        """Every man in the order of their positions, in play or not."""

    @property
    def men(self) -> list[Man]:
        return [man for man in self.roster if not man.gone]

    @property
    def pinned_men(self) -> list[Man]:
        return [man for man in self.men if man.pinned]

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

    def title_at(self, position: int) -> str:
        return self.title(self.at_position(position))

    def shaken(self, man: Man) -> bool:
        """Whether his weapon is out of action, which costs a point of Morale and of Panic."""
        return False

    def settings(self) -> dict[str, Setting]:
        return {"side": Setting(self.side, self._change_side)}

    def _change_side(self, typed: str) -> None:
        self.side = pick(typed, data.SIDES, "side")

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
        return seat if man.name in data.CREW_NAMES else f"{seat} {man.name}"

    def shaken(self, man: Man) -> bool:
        return self.riding and man is self.gunner and self.gun != "working"

    def leave_cycle(self, how: Literal["abandoned", "destroyed"]) -> None:
        self.cycle = how
        self.moving = self.bogged = self.bog_due = False

    def gauges(self) -> dict[str, object]:
        men = {str(seat): self.man(seat).condition for seat in data.SEATS}
        return {**men, "cycle": self.cycle, "gun": self.gun, "motion": self.motion}

    def settings(self) -> dict[str, Setting]:
        settings = super().settings()
        for seat, man in zip(data.SEATS, self.roster, strict=True):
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
    # How many of each card, in the order of data.CARDS.
    deck: Counts = field(default_factory=lambda: list(data.CARD_COUNTS * 2))
    undrawn: Counts = field(default_factory=lambda: list(data.CARD_COUNTS * 2))
    real_deck: bool = False

    @property
    def in_play(self) -> list[Group]:
        return [group for group in self.vehicles if group.men]

    @property
    def opposed(self) -> bool:
        return len({group.side for group in self.vehicles}) > 1

    @property
    def winning_side(self) -> Side | None:
        left = {group.side for group in self.in_play}
        return left.pop() if self.opposed and len(left) == 1 else None

    @property
    def over(self) -> bool:
        return bool(self.vehicles and (self.winning_side or not self.in_play))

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


CycleScene = Scene[Sidecar, Group]
