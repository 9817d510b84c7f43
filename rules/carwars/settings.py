"""What /vehicle edit can change on a record sheet."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from rules.carwars.car import HC_RANGE, SKILL_RANGE, Car
from rules.carwars.data import parts
from rules.carwars.data.bodies import CREW_DP, FACES
from rules.carwars.data.charts import TOP_SPEED, WORST_STATUS, Surface
from rules.carwars.data.combat_charts import Extinguisher
from rules.carwars.data.fittings import LONGEST
from rules.carwars.data.machine import WEIGHT_RANGE
from rules.carwars.data.weapons import MOST_SHOTS
from rules.core.vehicles import Setting, Track, number_setting
from rules.text.measures import mixed, read_fraction
from rules.text.names import pick, whole_number, yes_or_no
from rules.text.refusals import require


def _yes_if(holds: object) -> str:
    return "yes" if holds else "no"


def _flag(car: Car, field: str) -> Setting:
    now = _yes_if(getattr(car, field))
    return Setting(now, lambda typed: setattr(car, field, yes_or_no(typed, field)))


def _choice(car: Car, field: str, values: object) -> Setting:
    def change(typed: str) -> None:
        setattr(car, field, pick(typed, get_args(values), field))

    return Setting(getattr(car, field), change)


def _set_speed(car: Car, typed: str) -> None:
    car.speed, car.started_at = whole_number(typed, "Speed", 0, TOP_SPEED), None


def _set_gunner(car: Car, typed: str) -> None:
    if yes_or_no(typed, "gunner"):
        car.tracks.setdefault("gunner", Track(CREW_DP))
    else:
        car.unseat("gunner")


def _set_gunnery(car: Car, person: str, typed: str) -> None:
    car.gunnery[person] = whole_number(typed, "Gunnery", *SKILL_RANGE)


def _set_gunner_skill(car: Car, typed: str) -> None:
    car.gunner_skill, car.gunnery = whole_number(typed, "Gunner skill", *SKILL_RANGE), {}


def _set_top_speed(car: Car, typed: str) -> None:
    top_speed = float(read_fraction(typed, "top speed", TOP_SPEED))
    car.fittings = replace(car.fittings, top_speed=top_speed)


def _set_length(car: Car, typed: str) -> None:
    length = float(read_fraction(typed, "length", LONGEST))
    require(length >= 1, "An oversized vehicle is 1 inch long or more.")
    car.fittings = replace(car.fittings, length=length)


def _set_upright(car: Car, typed: str) -> None:
    car.lying_on = "underside" if yes_or_no(typed, "upright") else "top"
    car.tumble, car.flight = None, 0


def _set_wheels_gone(car: Car, typed: str) -> None:
    car.shot_off = car.lost_tyres if yes_or_no(typed, "wheels-gone") else []


def settings(car: Car) -> dict[str, Setting]:
    firers = [person for person in parts.FIRERS if person in car.tracks]
    groups = {"armour": FACES, "tyres": car.tyres} | {part: [part] for part in car.tracks}
    return {
        "speed": Setting(mixed(car.speed), partial(_set_speed, car)),
        "side": car.side_setting,
        "handling": number_setting(car, "handling", WORST_STATUS, HC_RANGE[1]),
        "hc": number_setting(car, "hc", *HC_RANGE),
        "skill": number_setting(car, "skill", *SKILL_RANGE),
        "gunner-skill": Setting(car.gunner_skill, partial(_set_gunner_skill, car)),
        **{
            f"{each}-gunnery": Setting(
                car.gunnery.get(each, car.gunner_skill), partial(_set_gunnery, car, each)
            )
            for each in (firers if firers[1:] else ())
        },
        "weight": number_setting(car, "weight", *WEIGHT_RANGE),
        "acceleration": number_setting(car, "acceleration"),
        "top-speed": Setting(mixed(car.fittings.top_speed), partial(_set_top_speed, car)),
        **(
            {"length": Setting(mixed(car.length), partial(_set_length, car))}
            if car.size == "oversized"
            else {}
        ),
        "surface": _choice(car, "surface", Surface),
        "chains": _flag(car, "chains"),
        "burning": _flag(car, "burning"),
        "extinguisher": _choice(car, "extinguisher", Extinguisher),
        "gunner": Setting(_yes_if("gunner" in car.tracks), partial(_set_gunner, car)),
        "upright": Setting(_yes_if(car.lying_on == "underside"), partial(_set_upright, car), True),
        "wheels-gone": Setting(_yes_if(car.shot_off), partial(_set_wheels_gone, car)),
        **{
            f"{name}-shots": number_setting(mount, "shots", 0, MOST_SHOTS)
            for name, mount in car.weapons.items()
            if car.weapon(name).shots
        },
    } | car.box_settings(groups)
