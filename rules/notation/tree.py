"""A dice expression as a tree, and its tidy spelling."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from msgspec import Struct

from rules.core.dice import Die, OwnDie, weighted
from rules.core.report import Audience
from rules.text.lines import minus

FUDGE = weighted("dF", [(-1, 1), (0, 1), (1, 1)])
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}
PRINTED = {"-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤", "=": "==", "!=": "≠"}


class Pick(NamedTuple):
    """Which dice: those that compare so with the number, or that many of the highest or lowest."""

    how: str  # a comparison, h or l
    number: int

    @property
    def is_by_rank(self) -> bool:
        return self.how in ("h", "l")

    def fits(self, value: int) -> bool:
        return COMPARISONS[self.how](value, self.number)

    def tells_apart(self, values: Sequence[int]) -> bool:
        return 0 < sum(map(self.fits, values)) < len(values)

    def among(self, values: Sequence[int]) -> Sequence[int]:
        """The places of the values that this picks."""
        if not self.is_by_rank:
            return [place for place, value in enumerate(values) if self.fits(value)]
        by_size = sorted(range(len(values)), key=values.__getitem__)
        return by_size[: self.number] if self.how == "l" else by_size[::-1][: self.number]

    def __str__(self) -> str:
        return f"{self.how.removeprefix('=')}{self.number}"


class Does(Enum):
    """What a modifier does. They act in this order where a pool's spelling leaves that open."""

    REROLL_ONCE = 1
    REROLL = 2
    ADD_ONE = 3
    EXPLODE = 4
    COMPOUND = 5
    MINIMUM = 6
    MAXIMUM = 7
    KEEP = 8
    DROP = 9
    DROP_OF_ALL = 10  # it counts dice that a keep has dropped already


CUTS = (Does.KEEP, Does.DROP, Does.DROP_OF_ALL)


class Modifier(NamedTuple):
    does: Does
    picks: tuple[Pick, ...]  # a die need fit only one
    spelled: str


class Count(NamedTuple):
    success: Pick
    failure: Pick | None
    spelled: str
    is_bare: bool = False  # it was typed as a comparison alone, so the total may have been meant


class Pool(Struct, frozen=True):
    count: int
    die: Die[Any]
    modifiers: tuple[Modifier, ...] = ()
    counts: Count | None = None
    name: str = ""  # of a game's own die

    def score(self, face: int | str) -> int:
        if isinstance(face, str):
            return -int(face[1:]) if face[0] == "R" else int(face[1:])  # a red card counts against
        if not self.counts:
            return face
        success, failure = self.counts.success, self.counts.failure
        return success.fits(face) - bool(failure and failure.fits(face))

    @property
    def values(self) -> list[int]:
        return [face for face, _ in self.die.faces]

    @property
    def compounds(self) -> bool:
        return any(each.does is Does.COMPOUND for each in self.modifiers)

    def __str__(self) -> str:
        dice = f"{self.count} {self.name}" if self.name else f"{self.count}{self.die.name}"
        rest = "".join(each.spelled for each in self.modifiers)
        rest += self.counts.spelled if self.counts else ""
        return f"{dice} {rest}" if self.name and rest else dice + rest


class Group(Struct, frozen=True):
    members: tuple["Node", ...]
    modifiers: tuple[Modifier, ...] = ()


class Operation(Struct, frozen=True):
    sign: str  # of arithmetic, or a comparison, which gives 1 or 0
    left: "Node"
    right: "Node"


class Negative(Struct, frozen=True):
    inner: "Node"


class Brackets(Struct, frozen=True):
    inner: "Node"


class Tagged(Struct, frozen=True):
    inner: "Node"
    tag: str


Node = int | Pool | Group | Operation | Negative | Brackets | Tagged


class Part(Struct, frozen=True):
    """One roll of those that semicolons keep apart."""

    root: Node
    repeats: int = 1
    label: str = ""

    @property
    def is_a_test(self) -> bool:
        return isinstance(self.root, Operation) and self.root.sign in COMPARISONS

    def __str__(self) -> str:
        return (f"{self.repeats}#" if self.repeats > 1 else "") + spell(self.root)


class Expression(Struct, frozen=True):
    """All the rolls of one command. Its text holds no label or tag, so that it can be hashed."""

    parts: tuple[Part, ...]
    audience: Audience | None = None
    hints: tuple[str, ...] = ()  # how to get what another bot would make of it
    own_dice: Mapping[str, OwnDie] = {}  # those that it could name where it was typed

    def __str__(self) -> str:
        return "; ".join(map(str, self.parts))


def children(node: Node) -> Sequence[Node]:
    match node:
        case Operation(_, left, right):
            return left, right
        case Group(members):
            return members
        case Negative(inner) | Brackets(inner) | Tagged(inner):
            return (inner,)
    return ()


def pools_in(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    for child in children(node):
        yield from pools_in(child)


def joined(node: Node, inner: Sequence[str]) -> str:
    """The node's text, made from that of its children."""
    match node:
        case Operation(sign):
            return f" {PRINTED.get(sign, sign)} ".join(inner)
        case Group(_, modifiers):
            members = ", ".join(inner) + ("" if inner[1:] else ",")
            return f"({members}){''.join(each.spelled for each in modifiers)}"
        case Negative():
            return f"−{inner[0]}"
        case Brackets():
            return f"({inner[0]})"
        case Tagged():
            return inner[0]
        case Pool():
            return str(node)
    return minus(node)


def spell(node: Node) -> str:
    return joined(node, [spell(child) for child in children(node)])
