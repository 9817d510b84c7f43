"""The overrun's figures and the terrain lists, from the cycle's rules and the base game's."""

import pytest

from tests.rules.sidecar.support import group
from tests.support.tabletop import holds

# Whether it asks for a bog check, and whether it is cover in which an overrun can wreck the cycle.
TERRAIN = {
    "open": (False, False),
    "hill": (False, False),
    "brush": (False, True),
    "buildings": (False, True),
    "wall": (False, True),
    "woods": (True, True),
    "gully": (True, False),
    "stream": (True, False),
    "wire": (True, False),
}


@pytest.mark.parametrize(("number", "strength"), list(enumerate([0, 0, 1, 1, 2, 2, 3])))
@pytest.mark.parametrize("colour", "BR")
def test_an_overruns_strength_is_half_its_card(colour, number, strength):
    facts = group().do(f"/sidecar overrun defenders:3 cards:{colour}{number},B0")
    holds(facts, strength=strength)


@pytest.mark.parametrize("card", [f"{colour}{number}" for colour in "BR" for number in range(7)])
def test_the_cards_that_wreck_the_cycle_and_jam_its_gun(card):
    wrecks = card in ("R5", "R6")
    facts = group().do(
        f"/sidecar overrun defenders:3 cover:true cards:B0,{card}{',B0,B0' * wrecks}"
    )
    holds(facts, destroyed=wrecks, malfunction=card == "R6")


@pytest.mark.parametrize("terrain", TERRAIN)
def test_terrain(terrain):
    bogs, cover = TERRAIN[terrain]
    top = group().run("/sidecar move", f"/sidecar stop terrain:{terrain}")
    assert top.state["vehicles"][0].get("bog_due", False) == bogs
    overrun = f"/sidecar overrun defenders:3 terrain:{terrain}"
    assert group().allows(overrun) != bogs
    facts = group().do(f"{overrun} bog_red:false cards:B0,R5{',B0,B0' * cover}")
    holds(facts, destroyed=cover)


@pytest.mark.parametrize("terrain", ["marsh", "minefield", "pillbox"])
def test_where_there_is_no_overrun(terrain):
    group().refused(f"/sidecar overrun defenders:3 terrain:{terrain} bog_red:false")
