"""Names and lists as people type them."""

import json

import pytest

from rules.text.names import name_list, pick
from rules.text.refusals import Refusal
from tests.support.tabletop import Tabletop


@pytest.mark.parametrize(
    ("typed", "names", "meant"),
    [
        ("O’Neil", ["O'Neil"], "O'Neil"),
        ("o'neil", ["O’Neil", "Neil"], "O’Neil"),
        ("O\u00b4Neil", ["O’Neil"], "O’Neil"),
        ("O’Neil", ["O'Neil", "O’Neil"], "O’Neil"),
        ('the "Hog"', ["The “Hog”"], "The “Hog”"),
        ("Mad–Max", ["Mad Max"], "Mad Max"),
        ("jose", ["José"], "José"),
        ("José", ["Jose"], "Jose"),
        ("jose", ["José", "Jose"], "Jose"),
        ("Lodz Bjorn", ["Łódź Bjørn"], "Łódź Bjørn"),
        ("Skull ☠", ["Skull ☠\ufe0f"], "Skull ☠\ufe0f"),
    ],
)
def test_a_name_is_matched(typed, names, meant):
    assert pick(typed, names, "vehicle") == meant


def test_a_name_without_its_accents_is_never_guessed_between_two():
    with pytest.raises(Refusal, match="Léa or Lèa"):
        pick("lea", ["Léa", "Lèa"], "vehicle")


@pytest.mark.parametrize("twin", ["O’Neil", "O'Neil\ufe0f", "O'Ne\u034fil", "O'Neil\u3164"])
def test_no_new_name_looks_like_another(twin):
    top = Tabletop("/game start game:battlecars", '/vehicle add name:"O\'Neil"')
    top.do('/template save name:"O\'Neil"')
    assert "already" in top.refused(f'/vehicle add name:"{twin}"')
    assert "Manage Server" in top.refused(f'/template save name:"{twin}" replace:true', "ann")
    top.do("/game end")
    top.run("/game start game:ldb", '/ldb team name:"O\'Neil" first:Ash second:Elm')
    assert not top.allows(f'/ldb team name:"{twin}" first:Oak second:Yew')


def test_a_stored_game_with_two_names_that_look_alike_plays_on():
    old = Tabletop("/game start game:battlecars", "/vehicle add name:A", "/vehicle add name:B")
    save = json.loads(old.export())
    save["state"]["vehicles"][0]["name"], save["state"]["vehicles"][1]["name"] = "O'Neil", "O’Neil"
    top = Tabletop()
    top.do("/game import", file=json.dumps(save).encode())
    top.run("/damage vehicle:O’Neil part:front amount:1", "/next")
    assert [vehicle.tracks["front"].damage for vehicle in top.game.vehicles] == [0, 1]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Robin and Batgirl", ["Robin", "Batgirl"]),
        ("Robin, Batgirl, and Bane", ["Robin", "Batgirl", "Bane"]),
        ("Robin; Batgirl & Bane", ["Robin", "Batgirl", "Bane"]),
        ("2 thugs", ["thugs", "thugs"]),
        ("Robin AND Two thugs", ["Robin", "thugs", "thugs"]),
        ("2x thug, brute x2", ["thug", "thug", "brute", "brute"]),
        ("Sandman, Two-Face, Thug 2", ["Sandman", "Two-Face", "Thug 2"]),
        ("Punch and Judy, two face", ["Punch and Judy", "two face"]),
    ],
)
def test_a_list_has_a_name_for_each(typed, names):
    assert name_list(typed, known=["Punch and Judy", "Two-Face"]) == names


@pytest.mark.parametrize("typed", ["0 thugs", "21 thugs", "999999999 thugs", "20 thugs and Bane"])
def test_a_list_past_its_limit_is_refused(typed):
    with pytest.raises(Refusal, match="1 to 20"):
        name_list(typed)
