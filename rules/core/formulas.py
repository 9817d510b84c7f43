"""Sums of dice and modifiers, which can show their own working."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core.dice import Dice, Die
from rules.text.lines import minus, signed

Modifier = tuple[int, str]  # an amount and its reason


def shown(faces: Sequence[object]) -> str:
    return f"[{', '.join(map(str, faces))}]"


def terms(modifiers: Sequence[Modifier]) -> str:
    """Modifiers in words, such as ` − 2 range + 1 computer`, to follow their number."""
    return "".join(
        f" {'+' if amount > 0 else '−'} {abs(amount)} {reason}".rstrip()
        for amount, reason in modifiers
        if amount
    )


class Throw(Struct, frozen=True):
    dice: str
    faces: Sequence[int]
    modifiers: Sequence[Modifier]
    never_negative: bool

    @property
    def _sum(self) -> int:
        return sum(self.faces) + sum(amount for amount, _ in self.modifiers)

    @property
    def total(self) -> int:
        return max(self._sum, 0) if self.never_negative else self._sum

    def __str__(self) -> str:
        if not self.faces:
            return minus(self.total)
        working = f"{self.dice} {shown(self.faces)}{terms(self.modifiers)}"
        if len(self.faces) > 1 or terms(self.modifiers):
            working += f" = {minus(self._sum)}"
        return working if self.total == self._sum else f"{working}, so 0"


class Formula(Struct, frozen=True):
    """A number of like dice and a constant, such as 2d8+3."""

    die: Die[int]
    count: int = 1
    plus: int = 0

    @property
    def _dice(self) -> str:
        return f"{self.count if self.count > 1 else ''}{self.die.name}"

    def roll(self, dice: Dice, label: str, *modifiers: Modifier) -> Throw:
        faces = dice.scored(label, self.die, self.count)
        return Throw(self._dice, faces, [(self.plus, ""), *modifiers], never_negative=False)

    def amount(self, dice: Dice, label: str, *modifiers: Modifier) -> Throw:
        """A roll for damage or distance, which cannot be less than nothing."""
        throw = self.roll(dice, label, *modifiers)
        return Throw(throw.dice, throw.faces, throw.modifiers, never_negative=True)

    def __str__(self) -> str:
        if not self.count:
            return minus(self.plus)
        return self._dice + (signed(self.plus) if self.plus else "")
