"""The sheet that a line gives, and sheets as files."""

import pytest

from rules.carwars.garage.mechanics.costs import is_costed, sums
from rules.carwars.garage.mechanics.factory import outfit
from rules.carwars.garage.mechanics.legality import faults
from rules.carwars.garage.reader.line import read_line
from rules.carwars.garage.screens.sheets import SHEETS
from rules.referee.store import Template
from rules.text.refusals import Refusal
from tests.rules.carwars.garage.lines import ARMOUR, CYCLE, SEDAN, TRIKE, design
from tests.support.tabletop import Tabletop

HARPOON = "/garage weapon name:'Harpoon Gun' to_hit:8 damage:2d+1 dp:3 shots:5 short:HG"


def boxes(car):
    return {part: track.boxes for part, track in car.tracks.items()}


def test_a_sheet_has_what_its_line_lists_and_no_more():
    car = outfit(
        design(
            "gunner +2 w/BA, 2 linked MGs front w/HD ammo, SD back w/explosive spikes and extra "
            "magazine, hi-res computer, SWC (MG), 5-pt CA (plant), 2 7-pt wheelguards back, FE",
            SEDAN.replace("4 HD", "6 OR solid").replace("driver", "driver +1"),
            "Metal/FP armor: F2/20 (ramplate), R0/10",
        ),
        "A",
    )
    guns = ("front-machine-gun", "front-machine-gun-2")
    assert boxes(car) == {
        **{"front": 20, "right": 10, "left": 0, "rear": 0, "top": 0, "underside": 0},
        **{"front-metal": 2, "plant": 10, "plant-armour": 5, "rear-spikedropper": 5},
        **{"driver": 3, "gunner": 3, "gunner-body-armour": 3},
        **{"rear-left-guard": 7, "rear-right-guard": 7},
        **dict.fromkeys(guns, 3),
        **dict.fromkeys(car.tyres, 12),
    }
    assert car.tyres[4:] == ("rear-left-inner-tyre", "rear-right-inner-tyre")
    fittings = car.fittings
    assert (fittings.links, fittings.off_road_grip) == ((guns,), 1)
    assert fittings.computers == {"gunner": 2} | dict.fromkeys(guns, 1)
    assert fittings.solid_tyres and fittings.fireproof and fittings.ramplate
    assert (car.weapon(guns[0]).plus, car.weapons["rear-spikedropper"].shots) == (1, 20)
    assert car.weapon("rear-spikedropper").drops == "explosive-spikes"
    assert (car.skill, car.gunnery, car.extinguisher) == (1, {"gunner": 2}, "standard")
    assert car.stand_ins == []


def test_trikes_and_sidecars():
    trike = outfit(design(base=f"Reversed {TRIKE}"), "A")
    assert (trike.body, trike.fittings.trike) == ("trike", "heavy")
    assert trike.tyres == ("front-left-tyre", "front-right-tyre", "rear-tyre")
    line = f"{CYCLE}. Armor F5. Heavy sidecar, HD tire, gunner, MG right. Armor F4"
    rig = outfit(read_line(line).design, "A")
    assert (rig.body, rig.fittings.in_sidecar) == ("cycle-sidecar", ("gunner", "right-machine-gun"))
    assert (boxes(rig)["sidecar-front"], boxes(rig)["sidecar-tyre"]) == (4, 6)


def test_what_cannot_be_costed_plays_by_its_printed_totals_or_by_stand_ins():
    petrol = SEDAN.replace("large power plant", "200 cid engine")
    printed = f"{ARMOUR}. Accel. 15, top speed 80, HC 1, 4,100 lbs."
    car = outfit(design(base=petrol, armour=printed), "A")
    assert (car.acceleration, car.fittings.top_speed, car.hc, car.weight) == (15, 80, 1, 4100)
    assert car.stand_ins == ["plant"]
    car = outfit(design("tea urn"), "A")
    assert (car.weight, car.fittings.notes) == (3360, ("tea urn",))
    assert car.stand_ins == ["weight", "acceleration", "top-speed"]


def test_the_samples_are_legal_and_varied():
    cars = [SHEETS.sample(name) for name in SHEETS.samples]
    designs = [read_line(car.fittings.line).design for car in cars]
    assert all(is_costed(each) and not faults(each) for each in designs)
    assert not any(car.stand_ins for car in cars)
    prices = [sums(each).cost for each in designs]
    assert len({car.body for car in cars}) >= 8 and min(prices) < 5000 < 25_000 < max(prices)


@pytest.mark.parametrize(
    "edits",
    [
        [],
        ["/vehicle edit field:hc value:1", "/vehicle edit field:front-boxes value:7"],
        [
            "/vehicle edit field:front-harpoon-gun-boxes value:9",
            "/vehicle edit field:skill value:2",
        ],
        [
            "/carwars arm weapon:MG face:rear remove:true",
            "/carwars arm weapon:harpoon-gun face:left",
        ],
        ["/vehicle edit field:gunner value:no"],
        ["/carwars arm weapon:harpoon-gun face:front remove:true"],
    ],
)
def test_a_template_keeps_fittings_and_hand_edits_through_a_file(edits):
    items = "gunner, HG front, 2 linked MGs back w/HD ammo, SWC (MG), Tea Urn"
    line = f"{SEDAN.replace('4 HD', '6 HD')}, {items}. {ARMOUR}"
    top = Tabletop("/game start game:carwars", HARPOON, f"/garage add name:A line:'{line}'", *edits)
    top.do("/template save name:A")
    other = Tabletop("/game start game:carwars")
    other.do("/template import", file=top.templates["A"].sheet.encode())
    car = SHEETS.read(other.templates["A"].sheet)
    car.id = 1
    assert car == top.game.find("A")


def test_a_file_may_be_a_name_a_line_and_its_own_weapons():
    text = f'name = "A"\nline = "{SEDAN}, Harpoon front. {ARMOUR}"\n'
    assert SHEETS.read(text).fittings.notes == ("Harpoon front",)
    car = SHEETS.read(f"{text}[armoury.harpoon]\nto-hit = 8\ndice = 2\ndp = 3\nweight = 40")
    assert (car.weapon("front-harpoon").to_hit, car.weight, car.stand_ins) == (8, 3400, [])
    with pytest.raises(Refusal, match="line: I find no body"):
        SHEETS.read('name = "A"\nline = "a fast red car"')


@pytest.mark.parametrize("name", ["laser", "MG", "driver", "metal", "left guard", "9mm", "💥"])
def test_a_weapons_name_must_mean_nothing_else(name):
    top = Tabletop("/game start game:carwars")
    assert "name" in top.refused(f"/garage weapon name:'{name}' like:RR")


def test_a_weapon_like_another_is_costed_and_only_a_gm_defines_it():
    top = Tabletop("/game start game:ldb")
    define = "/garage weapon name:harpoon like:RR cost:1000"
    assert "Only a GM" in top.refused(define, by="ann")
    assert "needs to_hit, damage, shots" in top.refused("/garage weapon name:harpoon dp:2")
    check = f"/garage check line:'{SEDAN}, harpoon front. {ARMOUR}'"
    assert top.run(define).do(check)["cost"] == 4700 + 1000 + 350
    assert top.run("/garage weapon name:harpoon remove:true").do(check)["unknown"] == 1


def test_a_saved_template_beats_a_new_sample():
    top = Tabletop("/game start game:carwars", "/carwars add name:A template:Courier")
    assert top.game.find("A").weight == 3600
    top.templates["Hornet"] = Template('name = "Hornet"\nbody = "van"\nhc = 1', 1)
    top.run(
        "/carwars add name:B template:hornet", "/template save name:Hornet vehicle:A replace:true"
    )
    assert top.game.find("B").body == "van"
    assert "a ready template" in top.refused("/template save name:Gadfly vehicle:A")
