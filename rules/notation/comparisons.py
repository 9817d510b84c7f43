"""The other meaning of a comparison that could count dice or test their total."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.notation.limits import how_many
from rules.notation.rolls import Rolled
from rules.notation.tree import COMPARISONS, PRINTED, Group, Node, Operation, Pick, Pool, children
from rules.text.lines import Line, minus


def _has_several(pool: Pool) -> bool:
    return how_many(pool.count, pool.modifiers)[1] > 1


def _target_of_a_total(node: Node) -> Pick | None:
    """For a pool that counts by a bare comparison, which other bots hold against its total."""
    if not (isinstance(node, Pool) and node.counts and node.counts.is_bare):
        return None
    return node.counts.success if _has_several(node) and not node.counts.failure else None


def _target_of_a_count(node: Node) -> Pick | None:
    """For a test of a bare pool or set, whose dice or members other bots count."""
    if not (isinstance(node, Operation) and node.sign in COMPARISONS):
        return None
    if not isinstance(node.right, int):
        return None
    target, left = Pick(node.sign, node.right), node.left
    if isinstance(left, Group):
        return target if how_many(len(left.members), left.modifiers)[1] > 1 else None
    if not isinstance(left, Pool) or left.name or not _has_several(left):
        return None
    return target if left.compounds or target.tells_apart(left.values) else None


def _values(rolled: Rolled) -> list[int]:
    return [*map(int, rolled.faces), *(each.value for each in rolled.landed if each.kept)]


def _needs(target: Pick) -> str:
    return f"{PRINTED.get(target.how, target.how).replace('==', 'exactly')} {minus(target.number)}"


def other_results(rolled: Rolled, is_whole: bool = True) -> Iterator[Line]:
    """What the same dice give by the other meaning."""
    if target := _target_of_a_total(rolled.node):
        total = sum(_values(rolled))
        test = f", needs {_needs(target)}: {'yes' if target.fits(total) else 'no'}"
        yield Line(minus(total) + (test if is_whole else ""), "As a total")
    elif target := _target_of_a_count(rolled.node):
        values = _values(rolled.inner[0])
        fitting = sum(map(target.fits, values))
        yield Line(f"{fitting} of {len(values)} at {_needs(target)}", "As a count")
    for inner in rolled.inner:
        yield from other_results(inner, is_whole=False)


def other_spellings(node: Node) -> Iterator[str]:
    """How to ask for the other meaning."""
    match node:
        case Pool() if target := _target_of_a_total(node):
            plain = replace(node, counts=None)
            yield f"To test the total instead, write ({plain}){target.how}{target.number}."
        case Operation(_, Pool() as pool) if target := _target_of_a_count(node):
            if target.how != "!=":
                yield f"To count dice instead, write {pool}t{target.how}{target.number}."
    for child in children(node):
        yield from other_spellings(child)
