"""A roll in words: its dice, what its modifiers mean, and a comparison's other meaning."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.formulas import shown
from rules.notation.limits import how_many
from rules.notation.rolls import Landed, Rolled
from rules.notation.tree import (
    COMPARISONS,
    PRINTED,
    Does,
    Group,
    Modifier,
    Node,
    Operation,
    Part,
    Pick,
    Pool,
    Tagged,
    children,
    joined,
)
from rules.text.lines import Line, minus
from rules.text.names import listed

_MEANINGS = {
    Does.REROLL_ONCE: "reroll {} once",
    Does.REROLL: "reroll {} until none is left",
    Does.ADD_ONE: "add one die if there is {}",
    Does.EXPLODE: "{} adds a die",
    Does.COMPOUND: "{} is rolled again and added to",
    Does.KEEP: "keep {}",
    Does.DROP: "drop {}",
    Does.DROP_OF_ALL: "drop {} of the whole pool",
}


def _marked(pool: Pool, face: int | str, text: str) -> str:
    return text + {1: "✓", 0: "", -1: "✗"}[pool.score(face)] if pool.counts else text


def _die(pool: Pool, die: Landed) -> str:
    throws = "+".join(map(minus, [die.value - sum(die.added), *die.added]))
    text = "→".join([*map(minus, die.earlier), throws]) + ("!" if die.exploded else "")
    return _marked(pool, die.value, text) if die.kept else f"({text})"


def _faces(rolled: Rolled) -> str:
    match node := rolled.node:
        case int():
            return minus(node)
        case Pool():
            plain = (_marked(node, face, str(face).replace("-", "−")) for face in rolled.faces)
            faces = shown([*plain, *(_die(node, die) for die in rolled.landed)])
            return f"{node.name} {faces}".lstrip()
        case Group():
            pairs = zip(map(_faces, rolled.inner), rolled.landed, strict=True)
            members = (text if each.kept else f"{text} dropped" for text, each in pairs)
            return f"({', '.join(members)})"
        case Tagged(_, tag):
            return f"{_faces(rolled.inner[0])} {tag}".rstrip()
    return joined(node, [_faces(each) for each in rolled.inner])


def _summed(rolled: Rolled) -> str:
    faces, total = _faces(rolled), minus(rolled.total)
    return total if faces == total else f"{faces} = {total}"


def _needs(sign: str) -> str:
    return "exactly" if sign == "=" else PRINTED.get(sign, sign)


def working(part: Part, rolled: Rolled) -> str:
    if not part.is_a_test:
        return _summed(rolled)
    assert isinstance(rolled.node, Operation)
    left, right = map(_summed, rolled.inner)
    answer = "yes" if rolled.total else "no"
    return f"{left}, needs {_needs(rolled.node.sign)} {right}: {answer} ({rolled.total})"


def outcome(part: Part, rolled: Rolled) -> str:
    if isinstance(part.root, Pool) and part.root.counts:
        return f"{minus(rolled.total)} success{'' if rolled.total == 1 else 'es'}"
    if not part.is_a_test:
        return minus(rolled.total)
    return f"{minus(rolled.inner[0].total)} {'succeeds' if rolled.total else 'fails'}"


def _which(pick: Pick, article: str = "each") -> str:
    if pick.is_by_rank:
        end = "highest" if pick.how == "h" else "lowest"
        return f"the {end} {pick.number if pick.number > 1 else 'die'}"
    return f"{article} {'' if pick.how == '=' else f'die {pick.how} '}{minus(pick.number)}"


def _meaning(modifier: Modifier) -> str:
    if modifier.does in (Does.MINIMUM, Does.MAXIMUM):
        side = "under" if modifier.does is Does.MINIMUM else "over"
        return f"no die counts {side} {minus(modifier.picks[0].number)}"
    article = "a" if modifier.does is Does.ADD_ONE else "each"
    return _MEANINGS[modifier.does].format(listed(_which(pick, article) for pick in modifier.picks))


def in_words(pool: Pool) -> str:
    """What the pool's modifiers do, which is empty if it has none."""
    words = [_meaning(modifier) for modifier in pool.modifiers]
    if pool.counts:
        words.append(f"count {_which(pool.counts.success)}")
        if pool.counts.failure:
            words.append(f"less {_which(pool.counts.failure)}")
    return ", ".join(words)


def _has_several(pool: Pool) -> bool:
    return how_many(pool.count, pool.modifiers)[1] > 1


def _target_of_a_total(node: Node) -> Pick | None:
    """The bare comparison by which a pool counts, which other bots hold against its total."""
    if not (isinstance(node, Pool) and node.counts and node.counts.is_bare):
        return None
    return node.counts.success if _has_several(node) and not node.counts.failure else None


def _target_of_a_count(node: Node) -> Pick | None:
    """The test of a bare pool's or set's total, by which other bots count its dice or members."""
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


def other_results(rolled: Rolled, is_whole: bool = True) -> Iterator[Line]:
    """What the same dice give if a comparison counts them, or tests their total, instead."""
    if target := _target_of_a_total(rolled.node):
        total = sum(_values(rolled))
        answer = "yes" if target.fits(total) else "no"
        test = f", needs {_needs(target.how)} {minus(target.number)}: {answer}"
        yield Line(minus(total) + (test if is_whole else ""), "As a total")
    elif target := _target_of_a_count(rolled.node):
        values = _values(rolled.inner[0])
        fitting = sum(map(target.fits, values))
        needs = f"{_needs(target.how)} {minus(target.number)}"
        yield Line(f"{fitting} of {len(values)} at {needs}", "As a count")
    for inner in rolled.inner:
        yield from other_results(inner, is_whole=False)


def other_spellings(node: Node) -> Iterator[str]:
    """How to ask for a comparison's other meaning."""
    match node:
        case Pool() if target := _target_of_a_total(node):
            plain = replace(node, counts=None)
            yield f"To test the total instead, write ({plain}){target.how}{target.number}."
        case Operation(_, Pool() as pool) if target := _target_of_a_count(node):
            if target.how != "!=":
                yield f"To count dice instead, write {pool}t{target.how}{target.number}."
    for child in children(node):
        yield from other_spellings(child)
