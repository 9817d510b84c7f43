"""What vehicles are built from. The weapons have a catalogue of their own."""

from importlib import resources
from typing import Literal

from msgspec import Struct, structs, toml

from rules.carwars.data.weapons import Dropped, Weapon

MOST_GUARD_POINTS = 10
REVERSED_PRICE, REVERSED_MOST_HC = 1.5, 3
BodyKind = Literal["car", "cycle", "sidecar", "trike", "oversized"]


class Listed(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    also: tuple[str, ...] = ()
    compendium: bool = False


class Priced(Listed, frozen=True):
    cost: float = 0
    weight: float = 0
    spaces: float = 0


class BodyType(Priced, frozen=True, kw_only=True):
    kind: BodyKind
    load: int = 0
    cargo: int = 0
    armour_cost: int = 0
    armour_weight: int = 0
    turret: int = 0
    handling: int = 0
    clumsy_over: int | None = None  # the weight past which it loses 1 HC
    too_small_for_six: bool = False
    six_if_extra_heavy: bool = False
    pulls_sidecar: bool = False


class Chassis(Listed, frozen=True):
    load: float
    price: float


class Suspension(Listed, frozen=True):
    car_price: float
    car_hc: int
    cycle_price: float
    cycle_hc: int


class PlantType(Priced, frozen=True):
    dp: int = 0
    power: int = 0
    for_cycles: bool = False


class PlantExtra(Listed, frozen=True):
    price: float
    power: float


class TyreType(Priced, frozen=True, kw_only=True):
    dp: int
    solid: bool = False


class TyreOption(Listed, frozen=True):
    cost_times: float = 1
    weight_times: float = 1
    weight_plus: int = 0
    dp_times: float = 1
    dp_plus: int = 0


class Material(Listed, frozen=True):
    cost_times: float
    weight_times: float
    layer: Literal["plastic", "metal"] = "plastic"
    fireproof: bool = False
    reflective: bool = False


class AccessoryType(Priced, frozen=True):
    cost_in_armour: int = 0  # points of the body's
    weight_in_armour: int = 0
    of_front_cost: float = 0  # shares of the front armour's
    of_front_weight: float = 0


class ComputerType(Priced, frozen=True, kw_only=True):
    bonus: Literal[1, 2]
    one_weapon: bool = False


class BodyArmour(Priced, frozen=True, kw_only=True):
    dp: int


class Ammunition(Listed, frozen=True):
    weapons: tuple[str, ...]
    times: int = 1  # the usual shot's price and weight, where it has none of its own
    shot_cost: float = 0
    shot_weight: float = 0
    plus: int = 0
    plus_a_die: int = 0
    fire_modifier: int = 0
    burn_turns: int = 0
    drops: Dropped | None = None

    def loaded_in(self, weapon: Weapon) -> Weapon:
        return structs.replace(
            weapon,
            short=(),
            shot_cost=self.shot_cost or weapon.shot_cost * self.times,
            shot_weight=self.shot_weight or weapon.shot_weight * self.times,
            plus=weapon.plus + self.plus + self.plus_a_die * weapon.dice,
            fire_modifier=self.fire_modifier or weapon.fire_modifier,
            burn_turns=self.burn_turns or weapon.burn_turns,
            drops=self.drops or weapon.drops,
        )


class Catalogue(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    bodies: dict[str, BodyType]
    chassis: dict[str, Chassis]
    suspensions: dict[str, Suspension]
    plants: dict[str, PlantType]
    plant_extras: dict[str, PlantExtra]
    tyres: dict[str, TyreType]
    tyre_options: dict[str, TyreOption]
    materials: dict[str, Material]
    guards: dict[str, Priced]
    accessories: dict[str, AccessoryType]
    computers: dict[str, ComputerType]
    body_armour: dict[str, BodyArmour]
    crew: dict[str, Priced]
    turrets: dict[int, Priced]
    ammunition: dict[str, Ammunition]
    link: Priced
    six_wheels: Priced
    magazine: Priced
    component_armour: Priced


CATALOGUE = toml.decode(
    resources.files(__package__).joinpath("catalogue.toml").read_bytes(), type=Catalogue
)
