"""What other bots read differently. The modifiers are those of their own manuals and grammars."""

import pytest

from rules.notation.parser import parse
from rules.text.refusals import Question, Refusal

WITH_A_NUMBER = {
    "Dice Maiden": "e6 ie6 i1 k3 kl2 km2 d1 adv1 dis1 r2 ir2 rg5 irg5 t5 tl3 f1 t5ds6 tl3ds2 b1 "
    "dn3 w2 ex1 wwc2 fitd0 t5f1ie6 f1t5c",
    "Avrae": "kh3 kl3 k>2 ph1 pl1 p<2 rr1 ro1 rol1 ra6 rah1 e>4 mi2 ma5",
    "Rollem": "dh1 dl1 c5 k3ns",
    "Roll20": "cs>5 cf<2 cs6 f<2 mt3 m3 mt3>4 r<2 ro<2",
    "rpg-dice-roller": "min2 max5 u=5 uo>4 cs=6 r<>4",
}
ALONE = "i c b p s ul nr ns daro aro taro m mt sa sd u uo cs cf cpr gb gbs hsn hsk hsh fitd ww mnm"
ALONE += " wng wit alien fudge ie &{tracker}"
MODIFIERS = [each for words in WITH_A_NUMBER.values() for each in words.split()]


def label_of(text):
    """Empty if it is refused, or if all of it is read as dice."""
    try:
        return parse(text).parts[0].label
    except Refusal:
        return ""


@pytest.mark.parametrize("modifier", [*MODIFIERS, *ALONE.split()])
def test_a_modifier_is_no_label(modifier):
    spaced = "".join(f" {each}" if each.isdigit() else each for each in modifier)
    spellings = {modifier, modifier.upper(), modifier.title(), spaced}
    shapes = ["6d6{}", "6d6 {}", "6d6+2 {}", "6d6 t4 {}", "6d6 {} t4", "6d6 ({})"]
    shapes += ["6d6 {} secret"] * (modifier in MODIFIERS)
    for text in (shape.format(each) for shape in shapes for each in spellings):
        assert not label_of(text), text
    assert label_of(f"6d6 # {modifier}") == modifier


@pytest.mark.parametrize("modifier", MODIFIERS)
def test_nor_is_it_one_among_words(modifier):
    for shape in ("6d6+2 {} damage", "6d6 damage {}", "6d6 fire {} damage", "6d6 ! {}"):
        assert not label_of(shape.format(modifier)), shape


@pytest.mark.parametrize(
    "text",
    [
        "3d10 c f1 t8",
        "3d10 t8 bite c",
        "3d10 t8 bite F1",
        "4d6 ie fire",
        "4d6 i fire",
        "4d6 stats UL",
    ],
)
def test_nor_are_these(text):
    assert not label_of(text)


@pytest.mark.parametrize(
    "label",
    [
        *["initiative", "to hit", "vs AC 15", "a goblin", "DC15", "vs TN 15", "I attack", "fire2"],
        *["u-turn", "u turn", "T bone", "plan b", "ram F7", "move to e4", "fire M16", "init P2"],
        *["alien attack", "shoot alien 2", "Max attacks", "climb Mt Doom", "run 5 km", "Bike2"],
        *["turn 3 phase 2", "wits", "medicine CPR", "it’s a trap", "bite", "sneak #2", "c’mon"],
    ],
)
def test_ordinary_labels(label):
    assert label_of(f"d20+3 {label}") == label_of(f"2d6 {label}") == label


def test_a_long_run_of_modifiers_is_refused_like_a_short_one():
    for text in ("4d6 a " + "t 1" * 60 + "z t1", "4d6 ! " + "t1 " * 60):
        assert not label_of(text)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("-d20+3", ["2d20kl1+3", "-1d20+3"]),
        ("+D20 to hit", ["2d20kh1 to hit", "1d20 to hit"]),
        ("− d8", ["2d8kl1", "-1d8"]),
        ("+d%", ["((2d10kl1-1)*10+1d10)", "1d%"]),
        ("secret 3#-d20", ["secret 3#2d20kl1", "secret 3#-1d20"]),
        ("d6 # a; +d20 # b", ["d6 # a; 2d20kh1 # b", "d6 # a; 1d20 # b"]),
        ("2 d20+3", ["2#d20+3", "2d20+3"]),
        ("3 d20 adv", ["3#d20 adv"]),
        ("2 +d20", ["2#2d20kh1", "2+1d20"]),
        ("4d6 k3 r2", ["4d6ro<=2 k3", "4d6ro2 k3", "4d6rr2 k3"]),
        ("3d6 e5", ["3d6 e>=5", "3d6 e=5"]),
        ("1+3d6!>4", ["1+3d6e>4", "1+3d6!t>4", "1+(3d6!)>4"]),
        ("3d6!=2", ["3d6e=2", "3d6!t=2", "(3d6)!=2"]),
        ("3d6--1", ["3d6-3", "3d6+1"]),
        ("4d6kh3 ++ 2", ["4d6kh3 +6", "4d6kh3 +2"]),
    ],
)
def test_two_meanings_are_asked_about_and_each_answer_has_one(text, readings):
    with pytest.raises(Question) as asked:
        parse(text)
    assert list(asked.value.answers.values()) == readings
    for reading in readings:
        assert reading in str(asked.value)
        parse(reading)


@pytest.mark.parametrize("text", ["1 d20", "30 d6", "10 - d4", "-2d6", "d20+-1", "d20++1", "3d6e6"])
def test_one_meaning_is_not_asked_about(text):
    assert parse(text)


@pytest.mark.parametrize("text", ["4d6+2 d1", "{3d6}>4", "4d6>>5", "3d6!--1", "3d6 !5", "3d6 !p"])
def test_what_has_no_short_list_of_readings_is_refused(top, text):
    assert top.refused(f"/roll expression:'{text}'")


@pytest.mark.parametrize("sign", [">=", ">", "<=", "<", "="])
def test_two_d6_test_their_total_against_any_number(top, sign):
    for number in range(14):
        holds = {">=": number <= 6, ">": number < 6, "<=": number >= 6, "<": number > 6}
        facts = top.do(f"/roll expression:2d6{sign}{number} dice:1,5")
        assert (facts["total"], facts["compared"]) == (holds.get(sign, number == 6), [6])


@pytest.mark.parametrize(
    ("text", "dice", "total", "other"),
    [
        ("2d6>=5", "5,6", 1, "As a count: 2 of 2 at ≥ 5"),
        ("2d>=6", "4,4", 1, "As a count: 0 of 2 at ≥ 6"),
        ("3d6kh2>=6", "1,4,4", 1, "As a count: 0 of 2 at ≥ 6"),
        ("3d6!!>=8", "6,1,1,3", 1, "As a count: 1 of 3 at ≥ 8"),
        ("{d6, d8, d4}>3", "4,5,1", 1, "As a count: 2 of 3 at > 3"),
        ("4d6>=5", "5,6,1,4", 2, "As a total: 16, needs ≥ 5: yes"),
        ("2d8<=4", "3,4", 2, "As a total: 7, needs ≤ 4: no"),
        ("4d6kh3>=5+1", "5,6,1,4", 3, "As a total: 15"),
        ("2d6>=7", "5,6", 1, None),
        ("2d6t5", "5,6", 2, None),
        ("2d6>=5f1", "5,1", 0, None),
        ("(4d6)>=5", "5,6,1,4", 1, None),
        ("d20>=5", "7", 1, None),
    ],
)
def test_a_comparison_that_could_mean_either_shows_both(top, text, dice, total, other):
    assert top.do(f"/roll expression:'{text}' dice:{dice}")["total"] == total
    shown = [line for line in top.said.splitlines() if line.startswith("As a ")]
    assert shown == ([other] if other else [])
