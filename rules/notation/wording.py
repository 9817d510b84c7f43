"""What was rolled, and what a pool's modifiers were taken to mean, in words."""

from rules.core.formulas import shown
from rules.notation.rolls import Landed, Rolled
from rules.notation.tree import (
    PRINTED,
    Does,
    Group,
    Modifier,
    Operation,
    Part,
    Pick,
    Pool,
    Tagged,
    joined,
)
from rules.text.lines import minus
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


def _against(rolled: Rolled, left: str, right: str) -> str:
    assert isinstance(rolled.node, Operation)
    sign = PRINTED.get(rolled.node.sign, rolled.node.sign).replace("==", "exactly")
    return f"{left}, needs {sign} {right}"


def working(part: Part, rolled: Rolled) -> str:
    if not part.is_a_test:
        return _summed(rolled)
    answer = "yes" if rolled.total else "no"
    return f"{_against(rolled, *map(_summed, rolled.inner))}: {answer} ({rolled.total})"


def outcome(part: Part, rolled: Rolled) -> str:
    if isinstance(part.root, Pool) and part.root.counts:
        return f"{minus(rolled.total)} success{'' if rolled.total == 1 else 'es'}"
    if not part.is_a_test:
        return minus(rolled.total)
    return f"{minus(rolled.inner[0].total)} {'succeeds' if rolled.total else 'fails'}"


def _which(pick: Pick) -> str:
    if pick.is_by_rank:
        end = "highest" if pick.how == "h" else "lowest"
        return f"the {end} {pick.number if pick.number > 1 else 'die'}"
    return f"each {'' if pick.how == '=' else f'die {pick.how} '}{minus(pick.number)}"


def _meaning(modifier: Modifier) -> str:
    if modifier.does in (Does.MINIMUM, Does.MAXIMUM):
        side = "under" if modifier.does is Does.MINIMUM else "over"
        return f"no die counts {side} {minus(modifier.picks[0].number)}"
    which = listed(map(_which, modifier.picks))
    return _MEANINGS[modifier.does].format(which).replace("is each", "is a")


def in_words(pool: Pool) -> str:
    """Empty if it has no modifiers."""
    words = [_meaning(modifier) for modifier in pool.modifiers]
    if pool.counts:
        words.append(f"count {_which(pool.counts.success)}")
        if pool.counts.failure:
            words.append(f"less {_which(pool.counts.failure)}")
    return ", ".join(words)
