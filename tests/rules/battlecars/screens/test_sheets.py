import pytest

from rules.battlecars.screens.sheets import SHEETS
from rules.text.refusals import Refusal

BIKE = 'name = "Racer"\nkind = "bike"\n'


@pytest.mark.parametrize("name", SHEETS.samples)
def test_a_sample_is_all_stand_ins_and_survives_a_round_trip(name):
    machine = SHEETS.read(SHEETS.samples[name])
    assert set(machine.pods) < set(machine.stand_ins)
    assert SHEETS.read(SHEETS.write(machine, machine.name)) == machine


def test_what_a_file_gives_is_real_and_may_be_spelled_freely():
    machine = SHEETS.read(
        'Name = "Racer"\nKind = "Bike"\ntop_speed = 12\n[boxes]\n"Front Tire" = "7"'
    )
    assert (machine.name, machine.top_speed, machine.tracks["front-tyre"].boxes) == ("Racer", 12, 7)
    assert "front-tyre" not in machine.stand_ins
    assert "rear-tyre" in machine.stand_ins


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name = Racer", ["TOML", "line 1"]),
        ('kind = "bike"', ["name", "missing"]),
        ('name = "R"\nkind = "tank"', ["kind", "tank", "bike, car or pedestrian"]),
        (BIKE + "wings = 2", ["wings", "unknown"]),
        (BIKE + 'kit = ["laser"]', ["kit", "laser", "auto-steer"]),
        (BIKE + "[boxes]\nfront = -1", ["boxes.front", "0 or more"]),
        (BIKE + "[boxes]\ndriver = 0", ["boxes.driver", "1 or more"]),
        (BIKE + "[boxes]\nroof = 1", ["boxes.roof", "no such part"]),
        (BIKE + '[pods.pod-z]\nfacing = "front"', ["pods.pod-z", "can have"]),
        (BIKE + '[pods.pod-a]\nfacing = "up"', ["pods.pod-a.facing", "up"]),
        (BIKE + '[pods.pod-a]\nfacing = "front"\nload.rocket = 1', ["pods.pod-a", "no rockets"]),
        (BIKE + '[pods.pod-a]\nfacing = "rear"\nload = {oil = 1, flame = 1}', ["one missile type"]),
        (BIKE + '[locations]\nall = ["engine"]', ["locations.all", "8 parts"]),
        (BIKE + "[figures]\nbraking = [1]", ["figures.braking", "2 numbers"]),
    ],
)
def test_a_bad_file_is_refused_with_its_field_and_cause(text, words):
    with pytest.raises(Refusal) as refusal:
        SHEETS.read(text)
    assert [word for word in words if word not in str(refusal.value)] == []
