"""Storing, correcting and removing miniatures."""

import pytest

from tests.rules.batmobile.support import lives, mission


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Batgirl and Nightwing", ["Batgirl", "Nightwing"]),
        ("2 henchmen; Ivy", ["Henchman 1", "Henchman 2", "Ivy"]),
        ("two goons with guns", ["Goon with guns 1", "Goon with guns 2"]),
        ("2 bosses", ["Boss 1", "Boss 2"]),
        ("2 \u200dcops and \u200dIvy", ["Cop 1", "Cop 2", "Ivy"]),
        ("Two Face", ["Two Face"]),
        ("thug", ["Thug 4"]),
        ("Thugs x2", ["Thug 4", "Thug 5"]),
    ],
)
def test_adding_miniatures(typed, names):
    assert list(lives(mission(f"add name:'{typed}' side:villain life:1 defence:0")))[5:] == names


@pytest.mark.parametrize(
    "typed", ["robin", "Batmobile", "Someone else", ",", "0 thugs", "26 thugs", f"2 {'x' * 31}"]
)
def test_a_name_that_will_not_do(typed):
    assert not mission().allows(f"/batmobile add name:'{typed}' side:hero life:1 defence:0")


def test_a_mission_holds_forty():
    top = mission("add name:'25 goons' side:villain life:1 defence:0")
    assert "holds 40" in top.refused("/batmobile add name:'11 cops' side:hero life:1 defence:0")


def test_each_side_corrects_its_own():
    top = mission("hero target:Bane pool:7")
    lines = ["correct miniatures:Bane what:life to:3", "remove miniatures:Bane"]
    assert not any(top.allows(f"/batmobile {line}", "ann") for line in lines)
    assert "Did you mean Bane" in top.refused("/batmobile remove miniatures:Bnae", "ben")
    top.do(f"/batmobile {lines[0]}", "ben")
    assert "Bane is neutralised" in top.said
    top.do("/batmobile correct miniatures:Bane what:life to:7", "ben")
    top.do("/batmobile remove miniatures:thugs", "ben")
    assert lives(top) == {"Robin": 4, "Bane": 7 - 5}


def test_the_loser_cannot_correct_his_way_out_of_the_result():
    top = mission("remove miniatures:thugs", "hero target:Bane pool:8")
    assert top.entries[-1].text.verdict.endswith("the heroes win")
    for line in ("correct miniatures:Bane what:wounds to:0", "remove miniatures:Bane"):
        assert "Only a GM" in top.refused(f"/batmobile {line}", "ben")
        assert top.allows(f"/batmobile {line}")
    assert top.allows("/batmobile add name:Ivy side:villain life:3 defence:1", "ben")
