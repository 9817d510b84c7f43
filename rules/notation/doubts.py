"""Spellings that bots read in different ways, with a plain spelling for each reading."""

import re

from rules.notation.limits import how_many
from rules.notation.scanner import Scanner
from rules.notation.tree import Node, Pick, Pool

_MOST_SETS = 20  # that Dice Maiden rolls, so a larger number cannot mean sets
_SIGNED_DIE = r"([-+]) ?d([0-9]+|%)"


def _advantage_spelled(sign: str, faces: str) -> str:
    """A percentile roll has to be low, so Dice Maiden's advantage keeps the lower tens."""
    if faces == "%":
        return f"((2d10k{'l' if sign == '+' else 'h'}1-1)*10+1d10)"
    return f"2d{faces}k{'h' if sign == '+' else 'l'}1"


def _edge(sign: str) -> str:
    return "Advantage" if sign == "+" else "Disadvantage"


def doubt_signed_die(scanner: Scanner) -> None:
    """Dice Maiden reads +d20 and -d20 as advantage and disadvantage."""
    if not (found := scanner.sees(_SIGNED_DIE)):
        return
    sign, faces = found.groups()
    plain = {"One die": f"1d{faces}"} if sign == "+" else {"Minus one die": f"-1d{faces}"}
    scanner.doubt(
        found.start(1), found.end(), {_edge(sign): _advantage_spelled(sign, faces)} | plain
    )


def doubt_sets(scanner: Scanner) -> None:
    """Dice Maiden reads a number and a space as how often to roll the rest."""
    found = scanner.sees(r"([0-9]+) +([-+]?)d([0-9]+|%|f)")
    if not (found and 2 <= int(found[1]) <= _MOST_SETS):
        return
    times, sign, faces = found.groups()
    if sign:
        readings = {
            f"{_edge(sign)}, {times} times": f"{times}#{_advantage_spelled(sign, faces)}",
            f"{times} {'plus' if sign == '+' else 'minus'} one die": f"{times}{sign}1d{faces}",
        }
    else:
        readings = {
            f"{times} separate rolls": f"{times}#d{faces}",
            f"One roll of {times} dice": f"{times}d{faces}",
        }
    scanner.doubt(found.start(1), found.end(), readings)


def doubt_doubled_sign(scanner: Scanner, so_far: Node) -> None:
    """Rollem's ++ and -- change each die, and in arithmetic both add once."""
    if not (found := scanner.sees(r"([-+])\1(?: ?([0-9]+)(?! ?d|[0-9]))?")):
        return
    sign, number = found.groups()
    fewest = most = 1
    if isinstance(so_far, Pool):
        fewest, most = how_many(so_far.count, so_far.modifiers)
    if sign == "+" and most == 1:
        return
    if not number or fewest != most:
        raise scanner.refusal(f"Bots differ on {sign * 2}. Write one + or one −.")
    each = f"Add {number} to each die" if sign == "+" else f"Take {number} from each die"
    readings = {each: f"{sign}{int(number) * most}", f"Add {number} once": f"+{number}"}
    scanner.doubt(found.start(1), found.end(), readings)


def doubt_reroll(scanner: Scanner, start: int, face: int) -> None:
    """Dice Maiden's r2 rerolls 2 or less once, and Roll20's rerolls each 2 until none is left.

    Both reroll before they keep or drop, so each reading goes straight after the dice.
    """
    between = scanner.text[scanner.dice_end : start].rstrip()
    readings = {
        f"Reroll {face} or less once": f"ro<={face}{between}",
        f"Reroll each {face} once": f"ro{face}{between}",
        f"Reroll until no {face} is left": f"rr{face}{between}",
    }
    scanner.doubt(scanner.dice_end, scanner.at, readings)


def doubt_explosion(scanner: Scanner, start: int, face: int) -> None:
    """Avrae's e5 explodes on 5 alone, and Dice Maiden's on 5 or more."""
    readings = {f"Explode on {face} or more": f"e>={face}", f"Explode on {face} alone": f"e={face}"}
    scanner.doubt(start, scanner.at, readings)


def doubt_bang(scanner: Scanner, pool: Pool) -> None:
    """After a !, Roll20 takes a comparison for what explodes, and Rollem for the total's target."""
    found = scanner.sees(r"([<>]=?|=) ?([0-9]+)(?![0-9]| ?f[<>=0-9]|d)")
    if not found or scanner.is_at_a_space:
        return
    if not Pick(found[1], int(found[2])).tells_apart(pool.values):
        return
    dice = scanner.text[scanner.dice_start : scanner.at - 1].strip()
    target = found[1] + found[2]
    readings = {f"Explode on {target}": f"{dice}e{target}"}
    readings[f"Count dice {target}"] = f"{dice}!t{target}"
    if found[1] == "=":
        readings[f"Total is not {found[2]}"] = f"({dice})!{target}"
    else:
        readings[f"Total {target}"] = f"({dice}!){target}"
    scanner.doubt(scanner.dice_start, found.end(), readings)


def refuse_late_drop(scanner: Scanner, dice: re.Match[str], rolled: int) -> None:
    """Dice Maiden reads the d1 of 4d6+2 d1 as dropping one of the dice that were rolled."""
    spaced = re.fullmatch(r"\s*([0-9]+) +d([0-9]+)", dice[0])
    if spaced and int(spaced[2]) < rolled:
        scanner.at = dice.start()
        raise scanner.refusal(
            f"For more dice, write {spaced[1]}d{spaced[2]}. To drop some, write 4d6dl1+2."
        )
