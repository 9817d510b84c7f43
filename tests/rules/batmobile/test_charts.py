"""The components' skill levels, from the expansion's rulebook."""

import pytest

from tests.support.tabletop import Tabletop, holds


def car(weapon=1, accessory=2):
    parts = f"armour:1 computer:1 engine:1 weapon:{weapon} accessory:{accessory}"
    return Tabletop(
        "/game start game:batmobile",
        f"/batmobile assemble max_level:15 {parts} defence:2 life:8 area:Cave",
    )


@pytest.mark.parametrize(("defence", "wounds"), [(0, 3 + 2), (2, 1 + 2), (3, 0)])
def test_the_counterattack_has_electricity_2(defence, wounds):
    top = car(accessory=1).run("/batmobile defend successes:1 melee:true")
    holds(top.do(f"/batmobile counter defence:{defence} dice:1,2"), successes=3, wounds=wounds)


@pytest.mark.parametrize(
    ("weapon", "pool", "burst", "electricity"),
    [(1, ["orange", "orange"], 0, 0), (2, ["red", "orange"], 1, 0), (3, ["red"] * 3, 0, 2)],
)
def test_each_weapons_dice_and_skills(weapon, pool, burst, electricity):
    """Each colour is given faces of its own, so that only the right dice can be entered."""
    shows, top = {"orange": 1, "red": 4}, car(weapon)
    for colour, face in shows.items():
        top.do(f"/batmobile faces colour:{colour} faces:{','.join([str(face)] * 6)}")
    faces = [shows[colour] for colour in pool]
    top.do("/batmobile activate")
    facts = top.do(f"/batmobile fire defence:0 rerolls:none dice:{','.join(map(str, faces))}")
    holds(facts, successes=sum(faces), wounds=sum(faces) + electricity, burst=burst)


def test_the_counterattack_rolls_yellow():
    top = car(accessory=1).run(
        "/batmobile faces colour:yellow faces:5,5,5,5,5,5",
        "/batmobile defend successes:1 melee:true",
    )
    holds(top.do("/batmobile counter dice:5,5"), successes=10)
