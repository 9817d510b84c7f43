"""How large a roll may be, and refusing beforehand whatever could fail once it is rolled."""

from collections.abc import Iterable

from rules.notation.tree import (
    ARITHMETIC,
    COMPARISONS,
    CUTS,
    Does,
    Group,
    Modifier,
    Negative,
    Node,
    Operation,
    Pool,
    children,
    spell,
)
from rules.text.refusals import Refusal

LONGEST = 200
MOST_PARTS = 10
MOST_DICE = 500
MOST_FACES = 1000
DEEPEST = 10
MOST_EXPLOSIONS = 100
MOST_REROLLS = 500
# Any JSON reader keeps 10**15 exact, and this leaves room for the most repeats.
_LARGEST_TOTAL = 10**15 // MOST_DICE


def how_many(count: int, modifiers: Iterable[Modifier]) -> tuple[int, int]:
    """The fewest and the most dice that the modifiers can leave to be counted."""
    fewest = most = count
    for does, (pick, *others), _ in modifiers:
        if does in (Does.EXPLODE, Does.ADD_ONE):
            most += MOST_EXPLOSIONS if does is Does.EXPLODE else 1
        elif does not in CUTS:
            continue
        elif others or not pick.is_by_rank:
            fewest = 0
        elif does is Does.KEEP:
            fewest, most = min(fewest, pick.number), min(most, pick.number)
        elif does is Does.DROP:
            fewest, most = max(fewest - pick.number, 0), max(most - pick.number, 0)
        else:
            fewest = min(fewest, count - pick.number)
    return fewest, most


def _scores(pool: Pool) -> list[int]:
    """Some scores of one die, among which are the least and the most that it can add."""
    if pool.counts:
        return [-1 if pool.counts.failure else 0, 1]
    faces = pool.die.faces if pool.name else (pool.die.faces[0], pool.die.faces[-1])
    scores = [pool.score(face) for face, _ in faces]
    for does, picks, _ in pool.modifiers:
        if does is Does.COMPOUND:
            scores += [score * (MOST_EXPLOSIONS + 1) for score in scores]
        elif does in (Does.MINIMUM, Does.MAXIMUM):
            scores.append(picks[0].number)
    return scores


def _ends(operation: Operation) -> list[int]:
    sign, lefts, rights = operation.sign, bounds(operation.left), bounds(operation.right)
    if sign in COMPARISONS:
        return [0, 1]
    if sign in "/%" and rights[0] <= 0 <= rights[1]:
        raise Refusal(f"That could divide by zero: {spell(operation.right)} is not safe to use.")
    return [0, *rights] if sign == "%" else [ARITHMETIC[sign](a, b) for a in lefts for b in rights]


def bounds(node: Node) -> tuple[int, int]:
    """A total that the node cannot fall below, and one that it cannot pass."""
    match node:
        case int():
            ends = [node]
        case Pool(count, die, (), None, ""):
            ends = [count * die.faces[0][0], count * die.faces[-1][0]]
        case Pool():
            counts = how_many(node.count, node.modifiers)
            ends = [count * score for count in counts for score in _scores(node)]
        case Operation():
            ends = _ends(node)
        case Group(members, modifiers):
            each = [end for member in members for end in bounds(member)]
            ends = [n * end for n in how_many(len(members), modifiers) for end in each]
        case Negative(inner):
            ends = [-end for end in bounds(inner)]
        case _:
            ends = list(bounds(children(node)[0]))
    if max(map(abs, ends)) > _LARGEST_TOTAL:
        raise Refusal("That total could be too large to work with. Use smaller numbers.")
    return min(ends), max(ends)
