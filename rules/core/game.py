"""The state that every game has. It holds no Discord id, time or log counter."""

from collections.abc import Iterable
from typing import Annotated, Any, Generic, Self, TypeVar

from msgspec import Meta, Struct, field, msgpack, structs

from rules.core.goals import Contest
from rules.core.rulebook import HouseRule
from rules.core.vehicles import FEW, Key, Named, Serial, Setting, Vehicle, reference_in
from rules.text.lines import capital
from rules.text.names import NOTE_LENGTH, fold, listed, look, pick
from rules.text.refusals import Refusal, require

MOST_VEHICLES = 50
MOST_MARKERS = 500
MOST_KINDS = 1000  # of marker, whose numbering is remembered

V = TypeVar("V", bound=Vehicle)
Note = Annotated[str, Meta(max_length=NOTE_LENGTH)]
Coordinate = Annotated[float, Meta(ge=-100, le=360)]


class Marker(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    kind: Named
    number: Serial
    at: Note = ""
    note: Note = ""
    # Where there are inches to measure by:
    lies: tuple[Coordinate, Coordinate, Coordinate] | None = None  # x, y and heading
    laid: Annotated[int, Meta(ge=0, le=10**9)] = 0  # when, in the game's own count
    by: Serial | None = None  # the vehicle that dropped it

    @property
    def label(self) -> str:
        return f"{capital(self.kind)} {self.number}"

    @property
    def details(self) -> str:
        return " · ".join(filter(None, [self.at and f"at {self.at}", self.note]))


class Game(Struct, Generic[V], kw_only=True, tag_field="game", forbid_unknown_fields=True):
    round: Serial = 1
    vehicles: Annotated[list[V], Meta(max_length=MOST_VEHICLES)] = []
    markers: Annotated[list[Marker], Meta(max_length=MOST_MARKERS)] = []
    house_rules: Annotated[dict[Key, Key], FEW] = {}
    # Only an undo lowers a counter, so that in play an id or a label keeps its meaning.
    next_vehicle: Serial = 1
    last_markers: Annotated[dict[Named, Serial], Meta(max_length=MOST_KINDS)] = {}
    contest: Contest = field(default_factory=Contest)

    @classmethod
    def key(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def moment(self) -> tuple[int | str, ...]:
        """Where the clock stands."""
        return (self.round,)

    def copy(self) -> Self:
        twin = msgpack.decode(msgpack.encode(structs.replace(self, markers=[])), type=type(self))
        twin.markers = list(self.markers)  # they never change, so they can be shared
        return twin

    def share_with(self, before: "Game[V]") -> None:
        """Let go of the copies of vehicles that have not changed. Neither game may change again."""
        earlier = {vehicle.id: vehicle for vehicle in before.vehicles}
        self.vehicles = [was if (was := earlier.get(v.id, v)) == v else v for v in self.vehicles]

    def rule(self, house_rule: HouseRule) -> str:
        return self.house_rules.get(house_rule.name, house_rule.default)

    def open_secrets(self) -> set[str]:
        """The commitments to whatever is still sealed."""
        return set()

    def settings_of(self, vehicle: V) -> dict[str, Setting]:
        return vehicle.settings()

    def by_id(self, id: int | None) -> V | None:
        return next((vehicle for vehicle in self.vehicles if vehicle.id == id), None)

    def number_of(self, vehicle: V) -> int:
        """The number that a vehicle has in pictures."""
        return next(n for n, each in enumerate(self.vehicles, 1) if each.id == vehicle.id)

    def gone(self, ids: Iterable[int]) -> list[int]:
        """Of these keys, the ids of vehicles that have left the game."""
        here = {vehicle.id for vehicle in self.vehicles}
        return [id for id in ids if 0 < id < self.next_vehicle and id not in here]

    def changed_since(self, before: "Game[V]") -> list[tuple[V | None, V | None]]:
        """Each vehicle that differs, as it is and as it was, with None where it is absent."""
        earlier = {vehicle.id: vehicle for vehicle in before.vehicles}
        pairs: list[tuple[V | None, V | None]]
        pairs = [(now, earlier.pop(now.id, None)) for now in self.vehicles]
        pairs += [(None, gone) for gone in earlier.values()]
        return [(now, was) for now, was in pairs if now != was]

    def find(self, typed: str) -> V:
        if vehicle := self.by_id(reference_in(typed)):
            return vehicle
        by_name = {vehicle.name: vehicle for vehicle in self.vehicles}
        return by_name[pick(typed, by_name, "vehicle")]

    def claim_name(self, vehicle: V, name: str) -> None:
        if reference_in(name) is not None:
            raise Refusal("A name cannot be just # and a number. Add a word to it.")
        for other in self.vehicles:
            if other is not vehicle and look(other.name) == look(name):
                raise Refusal(f"There is already a vehicle called {other.name}. Pick another name.")
        vehicle.name = name

    def add(self, vehicle: V) -> None:
        if len(self.vehicles) >= MOST_VEHICLES:
            raise Refusal(f"A game holds {MOST_VEHICLES} vehicles. Make room with /vehicle remove.")
        self.claim_name(vehicle, vehicle.name)
        vehicle.id = self.next_vehicle
        self.next_vehicle += 1
        self.vehicles.append(vehicle)

    def find_marker(self, typed: str) -> int:
        """A marker's index, which unlike its label holds no players' text and can be hashed."""
        by_label = {marker.label: place for place, marker in enumerate(self.markers)}
        numbered = [marker.label for marker in self.markers if str(marker.number) == typed]
        if numbered[1:]:
            raise Refusal(f"“{typed}” could be {listed(numbered, 'or')}. Add its kind.")
        return by_label[numbered[0] if numbered else pick(typed, by_label, "marker")]

    def place(self, kind: str, at: str = "", note: str = "") -> Marker:
        if len(self.markers) >= MOST_MARKERS:
            raise Refusal(f"A game holds {MOST_MARKERS} markers. Make room with /marker clear.")
        kind = next((known for known in self.last_markers if look(known) == look(kind)), kind)
        marker = Marker(kind, self.last_markers.get(kind, 0) + 1, at, note)
        labels = {fold(each.label) for each in self.markers}
        while fold(marker.label) in labels:  # “wall-” and “wall” differ, but their labels do not
            marker = structs.replace(marker, number=marker.number + 1)
        self.markers.append(marker)
        self.last_markers[kind] = marker.number
        if len(self.last_markers) > MOST_KINDS:
            in_play = {each.kind for each in self.markers}
            del self.last_markers[next(old for old in self.last_markers if old not in in_play)]
        return marker

    def check(self) -> None:
        """Refuse a state that play could not have reached. Each vehicle has its own check."""
        vehicles, markers = self.vehicles, self.markers
        require(len({v.id for v in vehicles}) == len(vehicles), "Two vehicles share an id.")
        require(
            len({fold(v.name) for v in vehicles}) == len(vehicles), "Two vehicles share a name."
        )
        labels = {(marker.kind, marker.number) for marker in markers}
        require(len(labels) == len(markers), "Two markers share a label.")
        for vehicle in vehicles:
            require(vehicle.id < self.next_vehicle, "A vehicle's id is past next_vehicle.")
        for marker in markers:
            if marker.number > self.last_markers.get(marker.kind, 0):
                raise Refusal(f"{marker.label} is past last_markers.")


G = TypeVar("G", bound=Game[Any])
