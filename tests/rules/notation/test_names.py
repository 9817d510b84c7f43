"""A saved roll's name stands for its dice, wherever dice can stand and nowhere else."""

from functools import partial

import pytest

from rules.core.dice import numbered
from rules.notation.names import check_name, completions, spelled_out
from rules.notation.parser import parse
from rules.text.refusals import Refusal

READ = partial(parse, game_die=numbered(6), named={"red": numbered(6)})
SAVED = {
    "attack": "d20+5",
    "attack 2": "d20+1",
    "sneak attack": "3d6 # from behind",
    "bless": "d4",
    "hit": "2d6>=7",
    "volley": "3#d20+2",
    "both": "d20; d8",
    "Ann's épée": "d8[steel]+1",
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("attack", "d20+5"),
        ("ATTACK + 2", "(d20+5)+2"),
        ("attack−1 vs goblin", "(d20+5)-1 vs goblin"),
        ("attack*2", "(d20+5)*2"),
        ("attack adv", "(2d20kh1+5)"),
        ("adv attack", "(2d20kh1+5)"),
        ("attack>=15", "(d20+5)>=15"),
        ("attack 2", "d20+1"),
        ("attack-2", "(d20+5)-2"),
        ("attack_2+1", "(d20+1)+1"),
        ("sneak-attack+bless", "3d6+d4"),
        ("attack - bless", "(d20+5)-d4"),
        ("d20-bless", "d20-d4"),
        ("10-attack", "10-(d20+5)"),
        ("(attack, bless)kh1", "((d20+5), d4)kh1"),
        ("3x attack", "3#(d20+5)"),
        ("3xbless", "3#d4"),
        ("3#bless", "3#d4"),
        ("attack; sneak attack; bless", "d20+5; 3d6 # from behind; d4"),
        ("hit+2", "2d6+2>=7"),
        ("hit - 1 + 3 to ram", "2d6-1+3>=7 to ram"),
        ("hit+2 dodge; bless", "2d6+2>=7 dodge; d4"),
        ("volley+1", "3#(d20+2)+1"),
        ("both", "d20; d8"),
        ("ann’s ÉPÉE+1", "(d8+1)+1"),
        ("attack to hit", "(d20+5) to hit"),
    ],
)
def test_a_name_stands_for_its_dice(typed, meant):
    assert READ(spelled_out(typed, SAVED, READ)[0]).parts == READ(meant).parts


@pytest.mark.parametrize(
    "typed", ["d20 attack", "d20 # attack+bless", "d8[bless]+1", "d20 to hit", "4d6r2 # attack"]
)
def test_in_a_label_it_is_only_a_word(typed):
    assert spelled_out(typed, SAVED, READ) == (typed, [])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("both+2", "several rolls"),
        ("d6+volley", "several rolls"),
        ("hit+d4", "is the test"),
        ("hit+2d4", "is the test"),
        ("hit+12d4", "is the test"),
        ("hit+2*3", "is the test"),
        ("2+hit", "is the test"),
        ("hit+2 red", "is the test"),
        ("d20 - bless", "a label or your saved roll"),
        ("atack+2", "Did you mean attack"),
    ],
)
def test_what_has_no_one_meaning_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        spelled_out(typed, SAVED, READ)


@pytest.mark.parametrize(
    "name",
    ["d20", "D6 hit", "d", "dF", "dice", "red", "two", "adv", "roll", "secret", "2d6", "d6x"],
)
def test_a_name_that_could_be_dice_is_refused(name):
    with pytest.raises(Refusal, match="could be read as dice"):
        check_name(name, READ)


@pytest.mark.parametrize("name", ["hit+2", "hit-2", "a;b", "@everyone", "`x`", "a # b"])
def test_a_name_has_no_signs(name):
    with pytest.raises(Refusal, match="cannot name a roll"):
        check_name(name, READ)


@pytest.mark.parametrize("name", [*SAVED, "damage", "dex", "Red Hood", "攻撃", "to-hit", "हमला"])
def test_an_ordinary_name_is_taken_and_found(name):
    check_name(name, READ)
    assert spelled_out(f"{name}+1", {name: "d6"}, READ) == ("1d6+1", [name])


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", list(SAVED)),
        ("ble", ["bless"]),
        ("ble+2", ["bless+2"]),
        ("attack", ["attack", "attack 2"]),
        ("attack+2", ["attack+2"]),
        ("attack adv", ["attack adv"]),
        *((dice, []) for dice in ("d", "d2", "2", "2d6+", "d20 attack", "red")),
    ],
)
def test_no_suggestion_takes_the_place_of_what_was_typed(typed, offered):
    assert completions(typed, list(SAVED), READ) == offered
