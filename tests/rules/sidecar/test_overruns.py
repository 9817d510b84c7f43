"""Overruns."""

from tests.rules.sidecar.support import group, opposed
from tests.support.tabletop import holds


def test_an_overrun_wrecks_only_against_an_unpinned_man_in_cover():
    holds(group().do("/sidecar overrun defenders:3 cards:B1,R5"), destroyed=False)
    holds(group().do("/sidecar overrun defenders:3p cover:true cards:B1,R5"), destroyed=False)
    top = group()
    facts = top.do("/sidecar overrun defenders:3,3 terrain:brush cards:B1,R6,R3,B2")
    holds(facts, destroyed=True, malfunction=True, results=["none"])
    assert [man.pinned for man in top.game.find("B").men] == [True, False]


def test_an_overrun_minds_the_terrain():
    top = group()
    assert "pillbox" in top.refused("/sidecar overrun defenders:3 terrain:pillbox")
    assert "bog check" in top.refused("/sidecar overrun defenders:3 terrain:woods")
    holds(
        top.do("/sidecar overrun defenders:3 terrain:woods bog_red:true"), bogged=True, results=[]
    )


def test_an_overruns_headline_tells_of_a_jam():
    top = opposed()
    top.do("/sidecar overrun defenders:Rifles terrain:open cards:B1,R6", "ann")
    assert top.entries[-1].text.verdict == "A overruns Rifles: no effect, and jams"
