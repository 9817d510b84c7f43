"""The Batmobile's board, and the mission around it: its miniatures and its villain."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.batmobile.data import ELECTRIFIED_BODY, LEVELS, SLOTS, WEAPONS, Colour, Level, Slot
from rules.core.engine import Scene
from rules.core.rulebook import HouseRule
from rules.core.vehicles import FEW, Key, Named, Serial, Setting, Small, Track
from rules.space.placing import GridGame, Placed
from rules.text.names import NAME_LENGTH, fold, whole_number
from rules.text.refusals import require

DESIGNATOR_SELF = HouseRule(
    "designator-self",
    {"yes": "the designator helps the Batmobile's own shots", "no": "it helps only the others"},
    "It is a miniature on the heroes' side, but the text may mean only its allies.",
)

Faces = Annotated[list[Small], Meta(min_length=6, max_length=6)]
Life = Annotated[int, Meta(ge=1, le=99)]
Side = Literal["hero", "villain"]
Wounds = Annotated[int, Meta(ge=0, le=999)]
Target = Annotated[int, Meta(ge=0, le=999_999)]  # This is a miniature's id, or UNSTORED.

UNSTORED = 0
VILLAIN, VILLAIN_NAME = -1, "Villain"  # The villain's seat is clear of every vehicle's id.
MOST_MINIATURES = 40
MOST_COUNTERS = 40
MOST_AREAS = 25


class Miniature(Struct, forbid_unknown_fields=True):
    id: Serial
    name: Named
    side: Side
    life: Life
    defence: Small
    wounds: Small = 0  # They can pass its life, so that correcting the life loses none.
    stand_ins: Annotated[list[Literal["life", "defence"]], FEW] = []

    @property
    def left(self) -> int:
        return max(self.life - self.wounds, 0)

    @property
    def condition(self) -> str:
        alive = f"life {self.left}/{self.life}, defence {self.defence}"
        return alive if self.left else "neutralised"


class Villain(Struct, forbid_unknown_fields=True):
    done: bool = False
    pool: Key = ""  # The dice of its last attack fill in its next form.

    def remember(self, pool: list[Colour]) -> None:
        self.pool = ", ".join(f"{number} {colour}" for colour, number in Counter(pool).items())


class Shot(Struct, forbid_unknown_fields=True):
    """The last shot, while a reroll or a burst may still follow."""

    faces: Annotated[list[Small], FEW]
    defence: Small | None  # It is None where nobody gave it.
    may_reroll: Annotated[list[Literal[0, 1]], Meta(max_length=2)] = []  # places in the pool
    spare: Wounds = 0  # A burst carries these on, less what the first target absorbs.
    target: Target = UNSTORED
    wounds: Wounds = 0  # The target takes these once no reroll is open.
    absorbs: Small = 0  # This is the life that a stored target had.


class Car(Placed, kw_only=True):
    without_tracks = "Enter its armour's life first, with /batmobile armour."

    build: dict[Slot, Level]
    max_level: Small
    defence: Small | None = None
    area: Named | None = None  # While it is off the board, this is the area that it left.
    place: Literal["on-board", "away", "landing"] = "on-board"
    in_play: bool = False
    activated: bool = False
    actions: Small = 0
    shot: Shot | None = None
    may_counter: bool = False
    done: bool = False  # Its controller has ended the heroes' turn.
    attackers: Annotated[list[Target], Meta(max_length=MOST_COUNTERS)] = []
    answered: bool = False  # The villain has attacked since it was activated.
    overkill: Small = 0  # Wounds beyond its life are kept in case the life is corrected.

    @property
    def life(self) -> Track | None:
        return self.tracks.get("life")

    @property
    def armoured(self) -> bool:
        """Whether its armour card's values have been entered."""
        return self.defence is not None and self.life is not None

    @property
    def electrified(self) -> bool:
        return self.build["accessory"] == ELECTRIFIED_BODY

    @property
    def neutralised(self) -> bool:
        return self.life is not None and not self.life.remaining

    @property
    def present(self) -> bool:
        """Whether it is on the board and not neutralised."""
        return self.place == "on-board" and not self.neutralised

    @property
    def can_act(self) -> bool:
        """Whether it has an action, or gets one by activating."""
        return self.present and bool(self.actions or not self.activated)

    @property
    def exposed(self) -> bool:
        """Whether an attack on it can be resolved."""
        return self.armoured and self.present

    @property
    def must_land(self) -> bool:
        return self.place == "landing" and not self.neutralised

    @property
    def counters(self) -> list[int]:
        """It may counterattack each of these, once for each melee attack."""
        return (self.attackers or [UNSTORED]) if self.may_counter else []

    def set_counters(self, attackers: list[int]) -> None:
        self.attackers, self.may_counter = attackers, bool(attackers)

    @property
    def wounds(self) -> int:
        if not self.life:
            return self.overkill
        return self.life.damage + (self.overkill if self.neutralised else 0)

    def set_wounds(self, wounds: int) -> None:
        marked = min(wounds, self.life.boxes) if self.life else 0
        self.overkill = min(wounds - marked, 99)
        if self.life:
            self.life.damage = marked

    def set_life(self, life: int) -> None:
        wounds, self.tracks["life"] = self.wounds, Track(life)
        self.set_wounds(wounds)

    def gauges(self) -> dict[str, object]:
        return super().gauges() | {"actions": self.actions}

    def settings(self) -> dict[str, Setting]:
        def set_defence(typed: str) -> None:
            self.defence = whole_number(typed, "Defence", 0, 99)

        def set_area(typed: str) -> None:
            require(len(typed) <= NAME_LENGTH, f"An area's name can be {NAME_LENGTH} characters.")
            self.area = typed

        return {
            "defence": Setting("unknown" if self.defence is None else self.defence, set_defence),
            "life": Setting(
                self.life.boxes if self.life else "unknown",
                lambda typed: self.set_life(whole_number(typed, "Life", 1, 99)),
            ),
            "area": Setting(self.area or "unknown", set_area, players_text=True),
        }

    def check(self) -> None:
        super().check()
        require(self.build.keys() == set(SLOTS), "The Batmobile has an empty slot.")
        require(sum(self.build.values()) <= self.max_level, "The build is over its maximum level.")
        require(self.tracks.keys() <= {"life"}, "The Batmobile's only track is life.")
        pool = WEAPONS[self.build["weapon"]].pool
        require(not self.shot or len(self.shot.faces) == len(pool), "Its shot has the wrong dice.")


class Batmobile(GridGame[Car], kw_only=True, tag="batmobile"):
    withheld: dict[Slot, Annotated[list[Level], FEW]] = {}  # The mission does not offer these.
    areas: Annotated[list[Named], Meta(max_length=MOST_AREAS)] = []
    faces: dict[Colour, Faces] = {}  # The GM has entered these real dice.
    armour_cards: dict[Level, tuple[Small, Life]] = {}  # Each has its defence and life.
    miniatures: Annotated[list[Miniature], Meta(max_length=MOST_MINIATURES)] = []
    next_miniature: Serial = 1
    villain: Villain | None = None  # Without one, the villain plays away from the bot.

    @property
    def car(self) -> Car | None:
        return self.vehicles[0] if self.vehicles else None

    def miniature(self, id: int | None) -> Miniature | None:
        return next((each for each in self.miniatures if each.id == id), None)

    def standing(self, side: Side | None = None) -> list[Miniature]:
        return [each for each in self.miniatures if each.left and side in (None, each.side)]

    def seat_of(self, side: Side) -> int:
        """The Batmobile's controller plays the heroes' turn."""
        return VILLAIN if side == "villain" else self.car.id if self.car else self.next_vehicle

    def stands(self, side: Side) -> bool:
        """A villain who has stored no miniature keeps them all on the players' own table."""
        if self.seat_of(side) in self.contest.conceded:
            return False
        if side == "hero":
            return bool(self.standing(side)) or not (self.car and self.car.neutralised)
        return bool(self.standing(side)) or all(each.side != side for each in self.miniatures)

    @property
    def winning_side(self) -> Side | None:
        if not (self.car and self.villain) or self.stands("hero") == self.stands("villain"):
            return None
        return "hero" if self.stands("hero") else "villain"

    @property
    def heroes_turn(self) -> bool:
        if not self.car or self.car.done:
            return False
        return self.stands("hero") if self.villain else not self.car.neutralised

    @property
    def villains_turn(self) -> bool:
        is_due = self.car and self.villain and not self.villain.done and not self.heroes_turn
        return bool(is_due) and self.stands("villain")

    def offered(self, slot: Slot) -> list[Level]:
        return [level for level in LEVELS if level not in self.withheld.get(slot, ())]

    def check(self) -> None:
        super().check()
        require(len(self.vehicles) <= 1, "A mission has one Batmobile.")
        require(all(map(self.offered, SLOTS)), "The mission offers nothing for one slot.")
        ids, names = {m.id for m in self.miniatures}, {fold(m.name) for m in self.miniatures}
        require(len(ids) == len(names) == len(self.miniatures), "Two miniatures are the same one.")
        require(max(ids, default=0) < self.next_miniature, "A miniature is past next_miniature.")


BatScene = Scene[Batmobile, Car]
