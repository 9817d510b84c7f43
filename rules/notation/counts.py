"""A comparison after a pool: whether it counts the dice, or is a target for their total."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from rules.notation.limits import how_many
from rules.notation.scanner import Scanner
from rules.notation.tree import CUTS, Count, Modifier, Pick, Pool
from rules.text.refusals import Refusal

NUMBER = r"-?[0-9]+"
_COMPARISON = r"[<>]=?|="
_TARGET = rf"[<>=]+\s*{NUMBER}\s*"
# A failure, a dropped die or a second pool that counts can only follow a count.
_ONLY_AFTER_A_COUNT = r"f[<>=0-9]|d1(?![0-9])|[-+]\s*[0-9]*d[0-9]+[a-z0-9!]*\s*(?:[<>=]|t[0-9])"
_STANDARD_DICE_FROM = 4  # so the 2d6 of 10d6>2d6 is dice, and the d1 of 4d6>=5d1 drops one


class Place(Enum):
    """What stands before a pool, within its brackets."""

    FIRST = auto()
    AFTER_COUNTS = auto()
    IN_A_SUM = auto()


def read_pick(scanner: Scanner, bare: str = "=", ranks: bool = False) -> Pick | None:
    """A bare number compares as `bare` says. It has to touch its modifier, or be set off alike."""
    how = f"{_COMPARISON}|[hl]" if ranks else _COMPARISON
    found = scanner.take(rf"({how})\s*({NUMBER})|([0-9]+)")
    return found and Pick((found[1] or bare), int(found[2] or found[3]))


def _is_two_d6(pool: Pool, modifiers: Sequence[Modifier]) -> bool:
    cuts = [each for each in modifiers if each.does in CUTS]
    return pool.die.name == "d6" and how_many(pool.count, cuts) == (2, 2)


def _bare_success(
    scanner: Scanner, pool: Pool, modifiers: Sequence[Modifier], place: Place
) -> Pick | None:
    """A comparison counts dice only after a bare pool, and where its faces can differ on it."""
    found = scanner.sees(rf"({_COMPARISON})\s*({NUMBER})(?:d([0-9]*))?")
    if not found or place is Place.IN_A_SUM:
        return None
    is_two_d6_alone = place is Place.FIRST and _is_two_d6(pool, modifiers)
    if is_two_d6_alone and not scanner.sees(f"{_TARGET}(?:{_ONLY_AFTER_A_COUNT})"):
        return None
    success, faces = Pick(found[1], int(found[2])), found[3]
    is_dice = faces and int(faces) >= min(_STANDARD_DICE_FROM, pool.count)
    fitting = sum(map(success.fits, pool.values))
    always_under = fitting == len(pool.values) and success.how[0] == "<"
    target_is_a_sum = pool.count == 1 and scanner.sees(
        rf"{_TARGET}[-+*/]\s*(?:[0-9(]|d[0-9%])[^<>=]*$"
    )
    if is_dice or target_is_a_sum or not fitting or always_under:
        return None
    scanner.at = found.end(2)
    return success


def _spelled(success: Pick, failure: Pick | None, with_t: bool) -> str:
    text = f"{success.how}{success.number}"
    text = f"t{text.removeprefix('>=')}" if with_t else text
    if not failure:
        return text
    is_usual = failure.how == ("<=" if with_t else "=")
    return f"{text}f{'' if is_usual else failure.how}{failure.number}"


def read_count(
    scanner: Scanner, pool: Pool, modifiers: Sequence[Modifier], place: Place
) -> Count | None:
    with_t = bool(scanner.take(r"t(?=[<>=0-9])"))
    success = read_pick(scanner, ">=") if with_t else _bare_success(scanner, pool, modifiers, place)
    if with_t and not success:
        raise scanner.refusal("A number should follow the t, as in 4d6t5.")
    if not success:
        return None
    failure = None
    if scanner.take(r"f(?=[<>=0-9])"):
        failure = read_pick(scanner, "<=" if with_t else "=")
    return Count(success, failure, _spelled(success, failure, with_t), is_bare=not with_t)


def counting(scanner: Scanner, pool: Pool, counts: Count) -> Pool:
    """The pool with its count, spelled so that it cannot be read as anything else."""
    success = counts.success
    if scanner.sees("[<>=]"):
        raise scanner.refusal("A pool counts by one comparison, as in 6d10e>=9t8.")
    if not (pool.compounds or any(map(success.fits, pool.values))):
        target = f"{success.how}{success.number}"
        raise Refusal(f"No {pool.die.name} is {target}. To test the total, write {pool}{target}.")
    if str(pool).endswith("!") or _is_two_d6(pool, pool.modifiers):
        counts = counts._replace(spelled=_spelled(success, counts.failure, with_t=True))
    return replace(pool, counts=counts)
