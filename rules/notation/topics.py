"""What /rule says about dice notation."""

from rules.core.rulebook import Topic, ours
from rules.notation import limits

NOTATION = (
    Topic(
        "notation",
        "Dice notation",
        [
            ours("/roll reads these, in any case and combination."),
            ours(
                "A comparison gives 1 or 0 for the total. Straight after a bare pool whose faces "
                "can reach the number, as in 4d6>=5, it counts dice instead, but two d6 test "
                "their total. Where it could mean either, the reply shows both."
            ),
            ours(
                "Words after the dice are a label, unless they look like dice or another bot's "
                "modifier. After # anything is. Dropped dice are shown in round brackets."
            ),
            ours(
                f"Limits: {limits.LONGEST} characters, {limits.MOST_PARTS} rolls, "
                f"{limits.MOST_DICE} dice, {limits.MOST_FACES} faces, brackets {limits.DEEPEST} "
                f"deep, {limits.MOST_EXPLOSIONS} explosions and {limits.MOST_REROLLS} rerolls."
            ),
        ],
        chart=[
            ("Type", "For"),
            ("(2d6+3)*2", "sums; / rounds down"),
            ("2d6>=7", "total against 7"),
            ("d20+2 adv", "best of two (dis)"),
            ("4d6kh3", "keep highest (kl)"),
            ("4d6dl1", "drop lowest (dh)"),
            ("(d6, d8)kh1", "best of a set"),
            ("3d6!", "top face adds a die"),
            ("4d6t5", "count 5s and up"),
            ("6x4d6", "six times; also 6#"),
            ("d20; 2d6", "separate rolls"),
            ("d20 # hit", "a label"),
            ("d8[fire]", "a label for one die"),
            ("d% 4dF", "1-100; Fudge dice"),
            ("3d+1", "game's die, or d6"),
            ("2 red", "Batmobile dice"),
            ("1 card", "an Up Front card"),
            ("d20 secret", "only you see it"),
        ],
        also="roll expression syntax advantage repeat comment label",
    ),
    Topic(
        "modifiers-of-dice",
        "Rerolls, explosions and successes",
        [
            ours(
                "These follow a pool, as in 4d6ro1. Most take a face, or a comparison such as <3 "
                "or >=5."
            ),
            ours(
                "They act in the order typed. But in a pool with r1 or !, rerolls come first, then "
                "explosions, mi and ma, and then keeping and dropping. Entered dice go in that "
                "order, after the whole pool."
            ),
        ],
        chart=[
            ("Type", "For"),
            ("ro1 r1", "reroll once"),
            ("rr1", "reroll until gone"),
            ("ir2", "rr for 2 or less"),
            ("e6 !", "each 6 adds a die"),
            ("e=5", "e for 5 alone"),
            ("ie5", "e for 5 or more"),
            ("ra6", "add one die at most"),
            ("!!", "add to the same die"),
            ("mi2", "no die counts under 2"),
            ("ma5", "no die counts over 5"),
            ("k>3 p<3", "keep or drop those"),
            ("t5", "5 or more succeeds"),
            ("t<=2", "2 or less succeeds"),
            ("t5 f1", "and a 1 counts −1"),
        ],
        also="roll notation keep drop explode compound minimum maximum failure",
    ),
)
