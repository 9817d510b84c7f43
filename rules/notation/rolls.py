"""Rolling a tree. The result is a tree of the same shape."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core.dice import Dice
from rules.notation.limits import MOST_EXPLOSIONS, MOST_REROLLS
from rules.notation.tree import (
    ARITHMETIC,
    COMPARISONS,
    Does,
    Group,
    Modifier,
    Negative,
    Node,
    Operation,
    Part,
    Pool,
    children,
)
from rules.text.refusals import Refusal


class Landed(Struct, eq=False):
    """One die of a pool with modifiers, or one member of a group."""

    value: int
    earlier: list[int] = []  # what it showed before it was rerolled or raised
    added: list[int] = []  # the throws that were compounded into it
    exploded: bool = False
    kept: bool = True

    def become(self, value: int) -> None:
        self.earlier.append(self.value)
        self.value, self.added = value, []


class Rolled(Struct):
    node: Node
    total: int
    inner: Sequence["Rolled"] = ()
    faces: Sequence[int | str] = ()  # of a pool with no modifiers
    landed: Sequence[Landed] = ()


def roll(parts: Sequence[Part], dice: Dice) -> list[list[Rolled]]:
    """Roll each part, with a result for each of its repeats."""
    roller = _Roller(dice)
    return [[roller.rolled(part.root) for _ in range(part.repeats)] for part in parts]


def _picked(modifier: Modifier, among: Sequence[Landed]) -> list[Landed]:
    values = [each.value for each in among]
    places = {place for pick in modifier.picks for place in pick.among(values)}
    return [among[place] for place in sorted(places)]


def _kept(landed: Sequence[Landed]) -> list[Landed]:
    return [each for each in landed if each.kept]


def _cut(modifier: Modifier, landed: Sequence[Landed]) -> None:
    # Sorted so that, of equal dice, those already dropped are the first to be dropped again.
    everything = sorted(landed, key=lambda each: each.kept != (modifier.picks[0].how == "h"))
    among = everything if modifier.does is Does.DROP_OF_ALL else _kept(landed)
    picked = set(_picked(modifier, among))
    for each in among:
        each.kept &= (each in picked) == (modifier.does is Does.KEEP)


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._explosions = self._rerolls = 0

    def rolled(self, node: Node) -> Rolled:
        if isinstance(node, int):
            return Rolled(node, node)
        if isinstance(node, Pool):
            return self._pool(node)
        inner = [self.rolled(child) for child in children(node)]
        match node:
            case Operation(sign):
                operate = ARITHMETIC.get(sign) or COMPARISONS[sign]
                return Rolled(node, int(operate(inner[0].total, inner[1].total)), inner)
            case Group(_, modifiers):
                members = [Landed(each.total) for each in inner]
                for modifier in modifiers:
                    _cut(modifier, members)
                return Rolled(node, sum(each.value for each in _kept(members)), inner, (), members)
            case Negative():
                return Rolled(node, -inner[0].total, inner)
        return Rolled(node, inner[0].total, inner)

    def _pool(self, pool: Pool) -> Rolled:
        if not pool.modifiers:
            faces = self._dice.scored("the roll", pool.die, pool.count, pool.score)
            return Rolled(pool, sum(map(pool.score, faces)), faces=faces)
        landed = [Landed(face) for face in self._dice.pool("the roll", pool.die, pool.count)]
        for modifier in pool.modifiers:
            match modifier.does:
                case Does.REROLL | Does.REROLL_ONCE:
                    self._reroll(pool, modifier, _kept(landed))
                case Does.EXPLODE | Does.ADD_ONE:
                    landed += self._explode(pool, modifier, _kept(landed))
                case Does.COMPOUND:
                    self._compound(pool, modifier, _kept(landed))
                case Does.MINIMUM | Does.MAXIMUM:
                    limit = modifier.picks[0].number
                    clamp = max if modifier.does is Does.MINIMUM else min
                    for each in _kept(landed):
                        if clamp(each.value, limit) != each.value:
                            each.become(limit)
                case _:
                    _cut(modifier, landed)
        return Rolled(pool, sum(pool.score(each.value) for each in _kept(landed)), landed=landed)

    def _reroll(self, pool: Pool, modifier: Modifier, among: list[Landed]) -> None:
        while among := _picked(modifier, among):
            self._rerolls += len(among)
            if self._rerolls > MOST_REROLLS:
                raise Refusal(f"That rerolls over {MOST_REROLLS} times. Roll fewer dice.")
            faces = self._dice.pool("a reroll", pool.die, len(among))
            for each, face in zip(among, faces, strict=True):
                each.become(face)
            if modifier.does is Does.REROLL_ONCE:
                return

    def _count_explosions(self, more: int) -> None:
        self._explosions += more
        if self._explosions > MOST_EXPLOSIONS:
            raise Refusal(f"That explodes over {MOST_EXPLOSIONS} times. Roll fewer dice.")

    def _explode(self, pool: Pool, modifier: Modifier, newest: list[Landed]) -> list[Landed]:
        added: list[Landed] = []
        only_one = modifier.does is Does.ADD_ONE
        while exploding := _picked(modifier, newest)[: 1 if only_one else None]:
            self._count_explosions(len(exploding))
            for each in exploding:
                each.exploded = True
            newest = list(map(Landed, self._dice.pool("an explosion", pool.die, len(exploding))))
            added += newest
            if only_one:
                break
        return added

    def _compound(self, pool: Pool, modifier: Modifier, among: list[Landed]) -> None:
        exploding = _picked(modifier, among)
        while exploding:
            self._count_explosions(len(exploding))
            for each in exploding:
                each.added.append(self._dice.one("an explosion", pool.die))
                each.value += each.added[-1]
            exploding = [e for e in exploding if any(p.fits(e.added[-1]) for p in modifier.picks)]
