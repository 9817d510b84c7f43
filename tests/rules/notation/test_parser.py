import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chance.branches import SampleDice
from rules.common.lookup.odds import odds_lines
from rules.core.dice import numbered
from rules.notation.limits import bounds
from rules.notation.parser import parse
from rules.notation.rolls import roll
from rules.text.refusals import Refusal


@pytest.mark.parametrize(
    ("expression", "dice", "total", "read_as"),
    [
        ("2 D 6+3", "4,5", 12, "2d6 + 3"),
        ("d8−2", "1", -1, "1d8 − 2"),
        ("2×d6÷4", "5", 2, "2 × 1d6 ÷ 4"),
        ("1+2*d4", "3", 7, "1 + 2 × 1d4"),
        ("-1d8/2", "7", -4, "−1d8 ÷ 2"),
        ("10-d4-d4", "1,2", 7, "10 − 1d4 − 1d4"),
        ("4dF+1", "+,-,0,-1", 0, "4dF + 1"),
        ("2d20kl1", "17,4", 4, "2d20kl1"),
        ("4d6 dh1", "1,4,5,6", 10, "4d6dh1"),
        ("4d6dl1dh1", "1,4,5,6", 9, "4d6dl1dh1"),
        ("2d6r1", "1,4,1", 5, "2d6r1"),
        ("3d6!", "6,2,6,6,1,3", 24, "3d6!"),
        ("3d6kh2!r1", "1,2,3,6,5", 11, "3d6r1!kh2"),
        ("3d10! ≥8", "10,8,1,9", 3, "3d10!t8"),
        ("3d6<3", "1,2,3", 2, "3d6<3"),
        ("2#2d6k1+1", "1,2,6,3", 10, "2#2d6kh1 + 1"),
        ("d20 damage for the machine-gun!", "7", 7, "1d20"),
        # A total against a target, and where it still counts dice
        ("2d6>=7", "3,3", 0, "2d6 ≥ 7"),
        ("2d6 = 7", "3,4", 1, "2d6 == 7"),
        ("2d6!=7", "6,2", 1, "2d6 ≠ 7"),
        ("2d6<=6", "3,4", 0, "2d6 ≤ 6"),
        ("5+1d20>=15", "10", 1, "5 + 1d20 ≥ 15"),
        ("1d6+1d6>=5", "2,3", 1, "1d6 + 1d6 ≥ 5"),
        ("2d6>=7+1", "3,4", 0, "2d6 ≥ 7 + 1"),
        ("d20>=10+2", "11", 0, "1d20 ≥ 10 + 2"),
        ("1d100<45-20", "16", 1, "1d100 < 45 − 20"),
        ("d20>=10 + d4", "12,2", 1, "1d20 ≥ 10 + 1d4"),
        ("2d6>1d3", "1,2,3", 0, "2d6 > 1d3"),
        ("2d6 \uff0b3 \u20101 \u27961.", "1,2", 4, "2d6 + 3 − 1 − 1"),
        ("8d6>2d6", "1,1,1,1,1,1,1,1,3,4", 1, "8d6 > 2d6"),
        ("4d6kh3>=15", "1,4,5,6", 1, "4d6kh3 ≥ 15"),
        ("3#2d6>=7", "3,4,1,1,6,6", 2, "3#2d6 ≥ 7"),
        ("2d6>=5+2d8>=5+1", "5,6,8,1", 4, "2d6t5 + 2d8>=5 + 1"),
        ("2*(2d8>=5)", "5,6", 4, "2 × (2d8>=5)"),
        ("4d6>=2d1", "2,3,4,5", 3, "4d6dl1>=2"),
        # Words
        ("4d6 drop low", "1,4,5,6", 15, "4d6dl1"),
        ("4d6 drop the lowest STR", "1,4,5,6", 15, "4d6dl1"),
        ("4d6 keep 3 highest + 1", "1,4,5,6", 16, "4d6kh3 + 1"),
        ("4d6 best three", "1,4,5,6", 15, "4d6kh3"),
        ("2d20 take the lower", "3,17", 3, "2d20kl1"),
        ("2d6 reroll 1s", "1,4,2", 6, "2d6r1"),
        ("2d6 exploding", "6,1,2", 9, "2d6!"),
        ("d20adv", "3,17", 17, "2d20kh1"),
        ("d20 adv [hit]", "3,17", 17, "2d20kh1"),
        ("3dkh2", "1,2,3", 5, "3d6kh2"),
        ("2D6 RR1", "1,2,3", 5, "2d6rr1"),
        ("adv d20+2", "3,17", 19, "2d20kh1 + 2"),
        ("d20 dis +2", "3,17", 5, "2d20kl1 + 2"),
        ("d4+d20 sneak with disadvantage", "2,3,17", 5, "1d4 + 2d20kl1"),
        # Other bots' modifiers
        ("3d6kh2dl1", "1,4,5", 9, "3d6kh2dl1"),
        ("3d6kh2dl1", "4,4,4", 8, "3d6kh2dl1"),
        ("3d6kl2dh1", "4,4,4", 8, "3d6kl2dh1"),
        ("3d6kh2pl1", "1,4,5", 5, "3d6kh2pl1"),
        ("2d6ir2", "2,4,1,3", 7, "2d6rr<=2"),
        ("2d6 ie5", "5,2,6,1", 14, "2d6e>=5"),
        ("2d6 e", "6,2,1", 9, "2d6e6"),
        ("2d6!!kh1", "6,5,6,2", 14, "2d6!!kh1"),
        ("2d6!!>4kl1", "5,6,1,3", 6, "2d6!!>4kl1"),
        ("2d6!!t8", "6,5,2", 1, "2d6!!t8"),
        ("2d6min2max5", "1,6", 7, "2d6mi2ma5"),
        ("5d10>=6f1", "1,2,6,7,10", 2, "5d10>=6f1"),
        ("1+3d10 t8 f2", "1,2,8", 0, "1 + 3d10t8f2"),
        ("{1d6,1d8+1}kl1", "4,2", 3, "(1d6, 1d8 + 1)kl1"),
        ("2x2d6", "1,2,3,4", 10, "2#2d6"),
        ("2 2d6 k1", "1,2,3,4", 6, "2#2d6kh1"),
        ("d20+1 # hit; 2d6 # damage;", "7,1,2", 11, "1d20 + 1; 2d6"),
        ("/r 2d-1", "3,4", 6, "2d6 − 1"),
    ],
)
def test_notation(top, expression, dice, total, read_as):
    facts = top.do(f"/roll expression:'{expression}' dice:{dice}")
    assert (facts["total"], facts["expression"]) == (total, read_as)


@pytest.mark.parametrize(
    ("expression", "label"),
    [
        *(
            (f"d20 {label}", label)
            for label in ("key", "e-bike", "disarm", "adventure", "(attack)")
        ),
        *((f"d20 {label}", label) for label in ("drop the gun", "vs AC 15", "Group D", "to F7")),
        *((f"d20 {label}", label) for label in ("1st try", "Car #3", "run; hide", "high ground")),
        *((f"d20 {label}", label) for label in ("top", "IR laser", "spot hidden", "GM’s car")),
        ("d20 find the secret door", "find the secret door"),
        ("d20#2d6 + adv", "2d6 + adv"),
        ("d20 !keep best", "keep best"),
        ("d20 - attack", "attack"),
        ("d20: attack", "attack"),
    ],
)
def test_a_label_changes_no_die(top, expression, label):
    top.do(f"/roll expression:'{expression}' dice:20")
    assert top.entries[-1].text.verdict == f"{label}: 20"


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("d20 to hit +5", "“+5” after “d20 to hit”"),
        ("d20 vs 1d6", "Put + before dice"),
        ("2d6 fire + 1d4 cold", "2d6[fire]"),
        ("[Fireball] 8d6", "straight after its dice"),
        ("2d6 7+", "2d6>=7"),
        ("2d6=>7", ">="),
        ("1/2d", "(d6+1)/2"),
        ("({2d6}+1 x)", "Inside brackets"),
        ("2d6 2d6", "; to roll them apart"),
        ("2d6x3", "2d6*3"),
        ("8d6 half", "8d6/2"),
        ("3d6!5", "e>=5"),
        ("2d6r<2", "ro<2"),
        ("2d20+2 keep best", "2d20kh1+2"),
        ("4d6 drop 1 strength", "put # before it"),
        ("2d6 adv", "(2d6, 2d6)kh1"),
        ("d20 adv dis", "once"),
        ("4d6t7", "4d6>=7"),
        ("1.5d6", "*3/2"),
        ("20", "d20"),
        ("3 goblins", "no dice"),
        ("(1d6 fire)+2", "1d8[fire]"),
        ("(3d6)kh1", "leave out the brackets"),
        ("(1d4)d6", "plain number"),
        ("((d6)+2", "closing ) is missing"),
        ("d6rr<7", "for ever"),
        ("d6e>0", "for ever"),
        ("500d2rr1; d6", "too many dice"),
        (";".join(["d6"] * 11), "10 separate rolls"),
        ("400d100rr<100", "rerolls over"),
    ],
)
def test_a_refusal_gives_the_place_or_our_spelling(top, expression, words):
    assert words in top.refused(f"/roll expression:'{expression}'")


@pytest.mark.parametrize(
    "expression",
    [
        *[
            "d20 5",
            "d20 +",
            "d20 d4",
            "2d6²",
            "d20 cs>19",
            "4d6f1",
            "3d6!p",
            "4d6 keep",
            "d20 kh 2",
        ],
        *["2d6 RR", "2d6 p2 attack", "2d6 E4 mine", "2d6 K-9", "2d6 D1 bend", "2d 50 mph"],
        *["3d10 km1", "4d6 rg5", "6d10 t7 b1", "2d20 H1", "2d20 L", "2d6 ✖️2", "d20 - two"],
        *["8d6 divided by 2", "2d6 add 3", "4d6 target 5", "8d6/2 round up", "360d%!!p<50"],
        *["4d6 rerolling 1s and 2s", "6d10>=8!>=9", "6d6 keep f\u0131ve 2", "2d6 keep low profile"],
        *["(d6", "d6)", "d6(2)", "d", "hello", "0d6", "0#d6", "4d6k5", "4d6k0", "2d6r7", "2 dice"],
        *["501d6", "300d6+300d6", "6#100d6", "d1001", "d6/(d2-1)", "500d2!", "d6+" * 70 + "1"],
        *["(" * 11 + "1" + ")" * 11, "9" * 30, "d٦", "d6%0", "d1000!!*99999999"],
    ],
)
def test_refusals(top, expression):
    assert top.refused(f"/roll expression:'{expression}'")


@pytest.mark.parametrize(
    ("expression", "other"),
    [
        ("4d6>=5", "(4d6)>=5"),
        ("2d6>=5", "2d6t>=5"),
        ("d66", "d6*10+d6"),
        ("2d6r1", "rr1"),
        ("d6/2", "(d6+1)/2"),
    ],
)
def test_where_bots_differ_it_says_how_to_get_the_other_reading(top, expression, other):
    top.do(f"/roll expression:'{expression}'")
    assert other in top.said
    assert top.allows(f"/roll expression:'{other if 'd' in other else f'2d6{other}'}'")


@pytest.mark.parametrize(
    ("game", "expression", "dice", "total"),
    [
        ("battlecars", "2d+1", "8,7", 16),
        ("batmobile", "2 reds, 1 white and black - 1", "3,2,1,4", 9),
        ("batmobile", "2 red & one orange", "3,2,1", 6),
        ("batmobile", "2 red Red Hood", "3,2", 5),
        ("batmobile", "2 red - Black Mask # hit; red car", "3,2", 5),
        ("batmobile", "2 red dice >= 3", "1,2", 1),
        ("batmobile", "2 red; d6; 1 white", "3,2,6,1", 12),
        ("sidecar", "2 cards + 3", "B2,R4", 1),
        ("sidecar", "d6 + 2 red", "6,3,2", 11),
        ("ldb", "2 cards + 3", "B2,R4", 1),
    ],
)
def test_a_games_own_dice(top, game, expression, dice, total):
    before = top.run(f"/game start game:{game}").state
    assert top.do(f"/roll expression:'{expression}' dice:{dice}")["total"] == total
    assert top.run(f"/roll expression:'{expression}'").state == before
    assert ("Stand-in" in top.said) == (game != "battlecars")


@pytest.mark.parametrize("label", ["red dragon", "black knight", "cards up my sleeve"])
def test_a_colour_that_begins_a_label_is_no_die(top, label):
    assert top.do(f"/roll expression:'d20+5 {label}' dice:10")["total"] == 15


@pytest.mark.parametrize(
    ("expression", "name", "value", "chance"),
    [
        ("2d6>=7", "Succeeds", True, Fraction(21, 36)),
        ("d20 adv", "Total", 20, Fraction(39, 400)),
        ("(d4, d6)kh1", "Total", 4, Fraction(7, 24)),
        ("d6ro<3", "Total", 1, Fraction(2, 36)),
        ("2d6t5f1", "Total", -2, Fraction(1, 36)),
        ("d6; d8>=7", "Roll 2", 1, Fraction(2, 8)),
        ("d6!!", "Total", 8, Fraction(1, 36)),
        ("d6rr1", "Total", 2, Fraction(1, 5)),
    ],
)
def test_odds(top, expression, name, value, chance):
    odds = top.odds(f"/roll expression:'{expression}'")
    margin = odds.margin if odds.samples else 1e-9
    assert odds.spreads[name][value] == pytest.approx(chance, abs=margin)


@pytest.mark.parametrize("expression", ["500d1000", "5#100d6", "(" * 10 + "d6" + ")" * 10])
def test_the_limits_themselves_are_allowed(top, expression):
    assert top.allows(f"/roll expression:{expression}")


@pytest.mark.parametrize(
    ("expression", "audience"),
    [
        *(
            (f"d20 {words}", "me")
            for words in ("# stealth secret", "# stealth (secret)", "only me")
        ),
        *((f"d20 {words}", "me") for words in ("# hit; secret", "spot secret check", "[secret x]")),
        *((f"d20 {words}", "me") for words in ("stealth private", "stealth (hidden)", "secret:me")),
        *((f"d20 {words}", "gms") for words in ("stealth gm", "spot gm only", "to the GMs")),
        *((f"d20 {words}", "gms") for words in ("secret:gms", "gm secret", "blind roll")),
        ("/gmroll d20", "gms"),
        ("hidden d20; d6", "me"),
        ("d20 firing blind", None),
    ],
)
def test_who_sees_it(expression, audience):
    assert parse(expression).audience == audience


def test_the_label_option_can_ask_for_secrecy_too(top):
    assert set(top.do("/roll expression:d20 label:secret")) == {"sealed", "key", "next_key"}


PIECES = [*"\u0131İ0123456789d%F!rkhl+-*/()#<>= ×", "d6", "2d8", "kh1", "dice", " to hit", ">=3"]
PIECES += [*"eptfx,;[]{}", "ro", "rr", "ra", "mi", "ma", " adv", " keep best", "!=", "4d6", "3d"]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        expression = parse(text, numbered(8))
        results = roll(expression.parts, SampleDice(random.Random(1)))
    except Refusal as refusal:
        is_balanced = all(text.count(left) <= text.count(right) for left, right in ("()", "{}"))
        assert not (is_balanced and "is missing" in str(refusal))
        return
    assert [len(each) for each in results] == [part.repeats for part in expression.parts]
    again = parse(str(expression))
    assert str(again) == str(expression)
    totals = [
        [each.total for each in part] for part in roll(again.parts, SampleDice(random.Random(1)))
    ]
    assert totals == [[each.total for each in part] for part in results]


POOLS = st.builds(
    "{}d{}{}".format,
    st.integers(3, 6),
    st.sampled_from(["2", "6", "F", "%"]),
    st.lists(
        st.sampled_from(["!", "r1", "kh2", "dl1", ">=1", "!!", "mi3", "ma0", "k>1", "ra1", "t1f1"]),
        unique=True,
        max_size=3,
    ).map("".join),
)
EXPRESSIONS = st.recursive(
    POOLS | st.integers(0, 9).map(str),
    lambda inner: st.builds("({}){}({})".format, inner, st.sampled_from([*"+-*/%,", ">="]), inner),
    max_leaves=4,
)


@settings(max_examples=400)
@given(EXPRESSIONS, st.integers())
def test_a_total_lies_within_its_bounds(text, seed):
    try:
        expression = parse(text)
    except Refusal:
        return
    ((result,),) = roll(expression.parts, SampleDice(random.Random(seed)))
    low, high = bounds(result.node)
    assert low <= result.total <= high


@pytest.mark.parametrize(
    ("text", "expected"),
    [("2d6+3", (5, 15)), ("4d6kh3", (3, 18)), ("4dF*2", (-8, 8)), ("10-(4d6>=5)", (6, 10))],
)
def test_bounds_are_tight(text, expected):
    assert bounds(parse(text).parts[0].root) == expected


def test_the_long_tail_of_an_exploding_die_shares_one_row(top):
    rows = [str(line) for line in odds_lines(top.odds("/roll expression:d6!"), {})]
    assert [row.split()[0] for row in rows[2:8]] == ["1", "2", "3", "4", "5", "7"]
