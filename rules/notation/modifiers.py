"""Reading what follows a pool's dice: keeping, rerolling and exploding."""

import re

from msgspec.structs import replace

from rules.notation.counts import NUMBER, Place, counting, read_count, read_pick
from rules.notation.doubts import doubt_bang, doubt_explosion, doubt_reroll
from rules.notation.limits import how_many
from rules.notation.scanner import WORD_END, Scanner
from rules.notation.tree import CUTS, Does, Modifier, Pick, Pool
from rules.text.names import A_NUMBER_WORD, number_in
from rules.text.refusals import Refusal

_HIGH, _LOW = "best|highest|higher|high|top|largest", "worst|lowest|lower|low|bottom|smallest"
HOW_MANY = rf"(?:[0-9]+|{A_NUMBER_WORD})\b"
KEEP_IN_WORDS = (
    rf"(?P<verb>keep|take|use|drop|discard|remove|ignore)(?:ping|ing)? (?:the )?"
    rf"(?P<before>{HOW_MANY} ?)?(?P<end>(?:{_HIGH}|{_LOW}){WORD_END} ?)?(?P<after>{HOW_MANY})?"
    rf"(?: ?(?:dic?e|rolls?)\b)?"
)
_BEST_IN_WORDS = (
    rf"(?P<end>{_HIGH}|{_LOW})(?: (?P<after>{HOW_MANY})|(?<=st|er)(?= *(?:$|[-+*/<>=#])))"
)
# After a space these are more likely a weapon, a place, a player or a difficulty.
_A_NAME = re.compile(
    r" +(?:(?:IR|R[ROA]|IE)(?! ?[0-9<>=])|E[0-9]|[Pp][0-9]|[Kk]-[0-9]|D[0-9] +[^\W\d_]{3}"
    r"|(?:ir|r[roa]|i?e) +[^\W\d_]{3})"
)
_CUT = rf"(k[hl]?|[dp][hl]|d(?=\s*[0-9]))(?:\s*([0-9]+)|{WORD_END})(?![0-9])"
_MAY_MODIFY = rf"[!kdpreimftub]|{_HIGH}|{_LOW}"
_REROLLS = {"ro": Does.REROLL_ONCE, "rr": Does.REROLL, "ir": Does.REROLL, "ra": Does.ADD_ONE}
_SPELLED = {Does.REROLL_ONCE: "ro", Does.REROLL: "rr", Does.ADD_ONE: "ra", Does.EXPLODE: "e"}
_IN_ANY_ORDER = r"r\s*-?[0-9]|re-?roll|!|explod"


def _by_rank(verb: str, end: str, number: int, earlier: list[Modifier]) -> Modifier:
    pick, does = Pick(end, number), Does.KEEP if verb == "k" else Does.DROP
    other_end = "h" if end == "l" else "l"
    if verb == "d" and any(m.does is Does.KEEP and m.picks[0].how == other_end for m in earlier):
        does = Does.DROP_OF_ALL
    return Modifier(does, (pick,), f"{verb}{pick}")


def _cut_in_words(scanner: Scanner, earlier: list[Modifier]) -> Modifier | None:
    found = scanner.sees(KEEP_IN_WORDS) or scanner.sees(_BEST_IN_WORDS)
    if not found:
        return None
    words = {name: text.strip() for name, text in found.groupdict("").items()}
    before, end, after = (words.get(name, "") for name in ("before", "end", "after"))
    if not (before or end) or (before and after):
        return None
    start, scanner.at = scanner.at, found.end() - found[0].endswith(" ")
    is_plain = end.endswith(("st", "er")) or (end and (before or after))
    if not (is_plain or scanner.sees(r"$|[-+*/<>=#\[,)}!]|(?:for|keep|drop|reroll)\b")):
        scanner.at = start  # such as “drop 2 bombs”, or “take the high road”
        return None
    verb = "k" if words.get("verb", "keep") in ("keep", "take", "use") else "d"
    rank = "h" if re.fullmatch(_HIGH, end) or (not end and verb == "k") else "l"
    return _by_rank(verb, rank, number_in(before or after or "1"), earlier)


def cut(scanner: Scanner, earlier: list[Modifier]) -> Modifier | None:
    """Read a modifier that keeps or drops, which a group can have as well as a pool."""
    if found := scanner.take(_CUT):
        letters = {"k": "kh", "d": "dl"}.get(found[1], found[1])
        if found[0].strip() == "k" and (pick := read_pick(scanner)):
            return Modifier(Does.KEEP, (pick,), f"k{pick.how}{pick.number}")
        return _by_rank(letters[0], letters[1], int(found[2] or 1), earlier)
    if scanner.take(r"(?<!!)p(?=[<>=0-9])") and (pick := read_pick(scanner)):
        return Modifier(Does.DROP, (pick,), f"p{pick}")
    return _cut_in_words(scanner, earlier)


def _reroll(scanner: Scanner, pool: Pool) -> Modifier | None:
    if found := scanner.take(rf"r\s*({NUMBER})|re-?roll(?:ing)? ({NUMBER})(?:['’]?s\b)?(?: once)?"):
        face = int(found[1] or found[2])
        is_lowest = face == pool.values[0]
        if found[1] and not is_lowest and face in pool.values:
            doubt_reroll(scanner, found.start(), face)
        scanner.hint(f"To reroll until none is left, write rr{face}.")
        return Modifier(Does.REROLL_ONCE, (Pick("=", face),), f"{'r' if is_lowest else 'ro'}{face}")
    if found := scanner.take(rf"(r[roa]|ir)(?:(?=[hl][0-9])|{WORD_END})"):
        does, or_less = _REROLLS[found[1]], found[1] == "ir"
        pick = read_pick(scanner, "<=" if or_less else "=", ranks=does is not Does.REROLL)
        pick = pick or Pick("=", pool.values[-1 if does is Does.ADD_ONE else 0])
        return Modifier(does, (pick,), f"{_SPELLED[does]}{pick}")
    return None


def _bang(scanner: Scanner, pool: Pool) -> Modifier | None:
    top, start = Pick("=", pool.values[-1]), scanner.at
    starts_a_comment = scanner.is_at_a_space and scanner.sees(
        r"!(?!!|\s*(?:$|[-+*/<>)\[]|(?:[kd][hl]?|r) ?[0-9]))"
    )
    found = scanner.sees(rf"!=\s*({NUMBER})?")
    is_unequal = found and (not found[1] or int(found[1]) not in pool.values)
    if starts_a_comment or is_unequal or not scanner.take("!"):
        return None
    if scanner.text.startswith("!", scanner.at):
        scanner.at = start = scanner.at + 1
        pick = None if scanner.is_at_a_space else read_pick(scanner)
        if not (pick and any(map(pick.fits, pool.values))):
            scanner.at, pick = start, None  # it is a target for the total
        return Modifier(Does.COMPOUND, (pick or top,), f"!!{pick or ''}")
    if not scanner.is_at_a_space and (face := scanner.sees("[0-9]+")):
        if int(face[0]) != top.number:
            raise scanner.refusal(
                f"Bots differ on that. Write e={face[0]} to explode on {face[0]} alone, or "
                f"e>={face[0]} for that or more."
            )
        scanner.take("[0-9]+")
    else:
        doubt_bang(scanner, pool)
    return Modifier(Does.EXPLODE, (top,), "!")


def _explosion(scanner: Scanner, pool: Pool) -> Modifier | None:
    top = Pick("=", pool.values[-1])
    if scanner.take(r"explod(?:es?|ing)(?= *(?:$|[-+*/#\[]))"):
        return Modifier(Does.EXPLODE, (top,), "!")
    if not (found := scanner.take(rf"(i?e){WORD_END}")):
        return _bang(scanner, pool)
    or_more, is_bare = found[1] == "ie", scanner.sees("[0-9]")
    pick = read_pick(scanner, ">=" if or_more else "=") or top
    if pick.how != "=" or pick.number not in pool.values[1:-1]:
        return Modifier(Does.EXPLODE, (pick,), f"e{pick}")
    if is_bare:
        doubt_explosion(scanner, found.start(1), pick.number)
    return Modifier(Does.EXPLODE, (pick,), f"e={pick}")


def _clamp(scanner: Scanner) -> Modifier | None:
    if not (found := scanner.take(rf"(mi|ma)(?:(?<=i)n|(?<=a)x)?\s*({NUMBER})")):
        return None
    does, number = Does.MINIMUM if found[1] == "mi" else Does.MAXIMUM, int(found[2])
    return Modifier(does, (Pick("=", number),), f"{found[1]}{number}")


def _check_faces(pool: Pool, modifier: Modifier) -> None:
    if modifier.does in (*CUTS, Does.MINIMUM, Does.MAXIMUM) or modifier.picks[0].is_by_rank:
        return
    verb = "reroll" if modifier.does in (Does.REROLL, Does.REROLL_ONCE) else "explode"
    for pick in modifier.picks:
        if not any(map(pick.fits, pool.values)):
            raise Refusal(f"A {pool.die.name} has no {pick} to {verb}.")
    repeats = modifier.does in (Does.REROLL, Does.EXPLODE, Does.COMPOUND)
    if repeats and all(any(pick.fits(face) for pick in modifier.picks) for face in pool.values):
        raise Refusal(f"With {modifier.spelled}, a {pool.die.name} would {verb} for ever.")


def check_cuts(what: object, count: int, modifiers: list[Modifier]) -> None:
    for place, (does, (pick, *_), _) in enumerate(modifiers):
        cuts_so_far = [each for each in modifiers[:place] if each.does in CUTS]
        left = count if does is Does.DROP_OF_ALL else how_many(count, cuts_so_far)[1]
        verb, most = ("keep", left) if does is Does.KEEP else ("drop", left - 1)
        if does in CUTS and pick.is_by_rank and not 1 <= pick.number <= most:
            advice = " To add dice, put + between; before a label, put #." if verb == "drop" else ""
            raise Refusal(f"{what} cannot {verb} {pick.number} of its {left}.{advice}")


def merged(modifiers: list[Modifier]) -> list[Modifier]:
    """Join neighbours of one kind into one modifier, so that ro1ro2 rerolls no die twice."""
    kept: list[Modifier] = []
    for new in modifiers:
        last = kept[-1] if kept else None
        by_value = last and not any(pick.is_by_rank for pick in (*last.picks, *new.picks))
        if last and by_value and last.does is new.does not in (Does.MINIMUM, Does.MAXIMUM):
            kept[-1] = Modifier(new.does, last.picks + new.picks, last.spelled + new.spelled)
        else:
            kept.append(new)
    return kept


def modified(scanner: Scanner, pool: Pool, place: Place) -> Pool:
    if isinstance(pool.die.faces[0][0], str) or not scanner.sees(f"{_MAY_MODIFY}|[<>=]"):
        return pool
    modifiers: list[Modifier] = []
    counts, in_any_order = None, False
    while not _A_NAME.match(scanner.text, scanner.at) or scanner.text.isupper():
        frees_the_order = scanner.sees(_IN_ANY_ORDER)
        if new := (
            cut(scanner, modifiers)
            or _reroll(scanner, pool)
            or _explosion(scanner, pool)
            or _clamp(scanner)
        ):
            modifiers.append(new)
            in_any_order |= bool(frees_the_order)
        elif counts or not (counts := read_count(scanner, pool, modifiers, place)):
            break
    if in_any_order:
        modifiers.sort(key=lambda each: min(each.does.value, Does.KEEP.value))
    modifiers = merged(modifiers)
    for each in modifiers:
        _check_faces(pool, each)
    check_cuts(pool, pool.count, modifiers)
    pool = replace(pool, modifiers=tuple(modifiers))
    return counting(scanner, pool, counts) if counts else pool
