"""Reading one roll. Whatever looks like dice and is not understood is refused."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.core.dice import Die, numbered
from rules.notation.counts import Place
from rules.notation.doubts import (
    doubt_doubled_sign,
    doubt_sets,
    doubt_signed_die,
    refuse_late_drop,
)
from rules.notation.labels import ADVANTAGE, trailer
from rules.notation.limits import DEEPEST, MOST_DICE, MOST_FACES, bounds
from rules.notation.modifiers import check_cuts, cut, merged, modified
from rules.notation.scanner import EXAMPLES, WORD_END, Scanner
from rules.notation.secrecy import only_asks_for_secrecy
from rules.notation.tree import (
    FUDGE,
    Brackets,
    Does,
    Group,
    Modifier,
    Negative,
    Node,
    Operation,
    Part,
    Pick,
    Pool,
    Tagged,
    pools_in,
    spell,
)
from rules.text.names import A_NUMBER_WORD, number_in
from rules.text.refusals import Refusal

_COMMAND = (
    r"[/!.]?r(?:oll)? |(?:[/!.]?(gm?r(?:oll)?)|((?:secret|hidden|private)(?:ly)?)(?: roll)?):? "
)
_REPEAT = r"([0-9]+)\s*(?:#(?=\s*(?:[-+(0-9{]|d[0-9%f ]|\w+$))|x(?=\s*[(0-9d{])|\s(?=[0-9]+ ?d))"
_DICE = rf"([0-9]*)\s*(?:dic?e|d\s*([0-9]+|%|f(?:udge)?))|([0-9]+) ?d(?:{WORD_END}|(?=k[hl0-9]))"
_DASH_AND_WORDS = r"- +(?!dic?e\b)[^\W\d_]{3}"
_FACES_OR_LABEL = re.compile(r" *[0-9]+[dD] +[0-9]+ +[^\W\d_]")
_ADVANTAGE_OF_A_POOL = rf"(?=[adw]){ADVANTAGE}(?:(?=\s*[-+*/<>=,)\[])|(?<=[0-9]adv|[0-9]dis))"
_PLAIN_START = r"\(|[0-9]*d[0-9]"
_CLOSING = {"(": ")", "{": "}"}
NamedDice = Mapping[str, Die[Any]]


def own_dice(named: NamedDice) -> str:
    """A pattern for a game's own dice, which a label such as Red Hood does not match."""
    names = "|".join(named)
    return (
        rf"(?:([0-9]+|(?:{A_NUMBER_WORD}) )\s*(?:x )?)?({names})s?(?: dic?e)?{WORD_END}"
        rf"(?(1)|(?! +(?!and\b|{names})[^\W\d_]))"
    )


def _with_advantage(pool: Pool, end: str) -> Pool:
    keeps = any(each.does is Does.KEEP for each in pool.modifiers)
    if keeps or pool.name or pool.count > (2 if pool.die.sides == 20 else 1):
        raise Refusal(
            f"Advantage is for one die. To roll all twice, write ({pool}, {pool})k{end}1."
        )
    keep = Modifier(Does.KEEP, (Pick(end, 1),), f"k{end}1")
    return replace(pool, count=2, modifiers=(*pool.modifiers, keep))


def _swapped(node: Node, old: Pool, new: Pool) -> Node:
    match node:
        case Operation(sign, left, right):
            return Operation(sign, _swapped(left, old, new), _swapped(right, old, new))
        case Group(members):
            return replace(node, members=tuple(_swapped(each, old, new) for each in members))
        case Negative(inner) | Brackets(inner) | Tagged(inner):
            return replace(node, inner=_swapped(inner, old, new))
    return new if node is old else node


class PartParser(Scanner):
    def __init__(self, text: str, game_die: Die[int] | None, named: NamedDice) -> None:
        super().__init__(text)
        self._game_die, self._named = game_die, named
        self._named_dice = own_dice(named) if named else ""
        self.dice = self._depth = 0
        self._has_numbered = False
        self.words: list[str] = []  # all that is no dice
        self._place = Place.FIRST

    def part(self) -> Part:
        advantage, repeats = ("", 1) if self.sees(_PLAIN_START) else self._opening()
        root = self._comparison()
        words, comment, keeps = trailer(self, root)
        self.words += [words, comment]
        label = comment if only_asks_for_secrecy(words) else f"{words} {comment}".strip()
        if not self.dice and (label or not isinstance(root, Operation | Brackets | Group)):
            meant = f"For dice, write {root}d6 or d{root}." if isinstance(root, int) else EXAMPLES
            raise Refusal(f"“{self.text.strip()}” has no dice, so nothing was rolled. {meant}")
        for end in filter(None, [keeps, advantage]):
            root = self._give_advantage(root, end)
        bounds(root)
        return Part(root, repeats, label)

    def _opening(self) -> tuple[str, int]:
        """What stands before the dice: the end that advantage keeps, and how often to roll."""
        if command := self.take(_COMMAND):
            self.words.append("gm" if command[1] else command[2] or "")
        advantage = self.take(ADVANTAGE)
        repeat = self.take(_REPEAT)
        if repeat and not int(repeat[1]):
            raise Refusal("A roll must be repeated at least once.")
        doubt_signed_die(self)
        if not repeat:
            doubt_sets(self)
        if self.sees(r"1 ?/ ?2 ?d(?![0-9%])"):
            raise self.refusal("For half a die, rounded up, write (d6+1)/2.")
        return ("l" if advantage[1] else "h") if advantage else "", int(repeat[1]) if repeat else 1

    def _give_advantage(self, root: Node, end: str) -> Node:
        pools = list(pools_in(root))
        meant = [pool for pool in pools if pool.die.sides == 20] or pools
        if len(meant) != 1:
            raise Refusal(
                "Which die has advantage? Write 2d20kh1 for it, or 2d20kl1 for the lower."
            )
        self.dice += 1
        return _swapped(root, meant[0], _with_advantage(meant[0], end))

    def _comparison(self) -> Node:
        self._place = Place.FIRST
        node = self._sum()
        if sign := self.take(r"([<>]=?|==?|!=)(?!\s*[<>=])"):
            if isinstance(node, Brackets) and self.text[: sign.start()].endswith("}"):
                raise Refusal(
                    "Bots differ on a comparison after { }. To test the total, use round "
                    "brackets. To count dice, write 4d6t5."
                )
            self._place = Place.IN_A_SUM
            node = Operation(sign[1].replace("==", "="), node, self._sum())
        return node

    def _sum(self) -> Node:
        node = self._product()
        while not self.is_done and (sign := self._plus_or_minus(node)):
            node = Operation(sign, node, self._product())
        return node

    def _plus_or_minus(self, so_far: Node) -> str:
        if plain := self.take(r"([-+])(?= ?[0-9])"):
            return plain[1]
        doubt_doubled_sign(self, so_far)
        takes_own_dice = self._named and self.sees(rf"-\s*{self._named_dice}")
        starts_a_label = self.sees(_DASH_AND_WORDS) and not takes_own_dice
        if not starts_a_label and (sign := self.take(r"([-+])")):
            return sign[1]
        last = so_far.right if isinstance(so_far, Operation) else so_far
        follows_own = isinstance(last, Pool) and last.name and not self._depth
        is_a_list = follows_own and self.take(rf"(?:[,&]|and\b)?(?=\s*{self._named_dice})")
        return "+" if is_a_list else ""

    def _product(self) -> Node:
        node = self._signed()
        while sign := self.take(r"(//|[*/%])(?!\*)"):
            if sign[1] == "/":
                self.hint("Each ÷ rounds down, so divide last. To round a half up, write (d6+1)/2.")
            node = Operation(sign[1][0], node, self._signed())
        return node

    def _signed(self) -> Node:
        if not (sign := self.take(r"[-+]")):
            return self._tagged()
        if sign[0].endswith("+"):
            return self._signed()
        self._place = Place.IN_A_SUM
        return Negative(self._signed())

    def _tagged(self) -> Node:
        node = self._atom()
        counts = isinstance(node, Pool) and node.counts
        self._place = Place.AFTER_COUNTS if counts else Place.IN_A_SUM
        while tag := self.take(r"\[([^\[\]]*)\]"):
            self.words.append(self.text[slice(*tag.span(1))].strip())
            node = Tagged(node, self.words[-1])
        return node

    def _atom(self) -> Node:
        if opening := self.take(r"[({]"):
            return self._bracketed(_CLOSING[opening[0][-1]])
        # After numbered dice, as in d20+5 red dragon, a colour and more words are a label.
        is_a_label = self._has_numbered and self.sees(rf"{self._named_dice} +[^\W\d_]")
        if self._named and not is_a_label and (own := self.take(self._named_dice)):
            self.dice_start, self.dice_end = own.span()
            count = number_in((own[1] or "1").strip())
            return self._pool(count, self._named[own[2]], own[2])
        if dice := self.take(_DICE):
            self.dice_start, self.dice_end = self.at - len(dice[0].lstrip()), self.at
            self._has_numbered = True
            if " " in dice[0].lstrip():
                refuse_late_drop(self, dice, self.dice)
                if _FACES_OR_LABEL.match(self.text, dice.start()):
                    raise Refusal("Join the faces to the d, as in 2d8, or put # before the label.")
            if dice[3]:
                return self._pool(int(dice[3]), self._game_die or numbered(6))
            return self._pool(int(dice[1] or 1), self._die(dice[2]))
        if number := self.take(r"[0-9]+"):
            return int(number[0])
        if not self.rest:
            raise self.refusal(f"A number or dice should come next. {EXAMPLES}")
        if self.dice:
            raise self.refusal(otherwise="A number or dice should follow the sign.")
        raise self.refusal(otherwise=f"Dice come first, and any label after them. {EXAMPLES}")

    def _bracketed(self, closing: str) -> Node:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refusal(f"Brackets can go {DEEPEST} deep at most.")
        members, is_a_group = [self._comparison()], False
        while self.take(","):
            is_a_group = True
            members += [] if self.sees(re.escape(closing)) else [self._comparison()]
        if not self.take(re.escape(closing)):
            if self.text.count(closing) < self.text.count("(" if closing == ")" else "{"):
                raise self.refusal(f"A closing {closing} is missing.")
            raise self.refusal(otherwise="Inside brackets, a label goes as in 1d8[fire].")
        self._depth -= 1
        if self.sees(r"d[0-9%(]") and not self.is_at_a_space:
            raise self.refusal("The number of dice must be a plain number.")
        return self._group(members) if is_a_group else self._brackets(members[0])

    def _brackets(self, inner: Node) -> Brackets:
        if self.sees(rf"(?:k[hl]?|[dp][hl])(?:[0-9]|{WORD_END})"):
            if isinstance(inner, Pool):
                raise self.refusal(f"To keep dice, leave out the brackets round {inner}.")
            raise self.refusal(
                "Dice are kept within one pool. For the best total, write (a, b)kh1."
            )
        return Brackets(inner)

    def _group(self, members: list[Node]) -> Group:
        modifiers: list[Modifier] = []
        while new := cut(self, modifiers):
            modifiers.append(new)
        check_cuts(spell(Group(tuple(members))), len(members), modifiers)
        return Group(tuple(members), tuple(merged(modifiers)))

    def _die(self, faces: str | None) -> Die[int]:
        if faces is None:
            if self._game_die is None:
                raise Refusal("No game with its own die runs here, so name the die: 2d6 or 2d8.")
            return self._game_die
        if faces[0] == "f":
            return FUDGE
        sides = 100 if faces == "%" else int(faces)
        if not 1 <= sides <= MOST_FACES:
            raise Refusal(f"A die has 1 to {MOST_FACES} faces.")
        if sides in (66, 666):
            digits = "d6*10+d6" if sides == 66 else "d6*100+d6*10+d6"
            self.hint(f"A d{sides} has {sides} faces. For a d6 a digit, write {digits}.")
        return numbered(sides)

    def _pool(self, count: int, die: Die[Any], name: str = "") -> Pool:
        if not 1 <= count <= MOST_DICE:
            raise Refusal(f"A roll takes 1 to {MOST_DICE} dice.")
        pool = modified(self, Pool(count, die, name=name), Place.IN_A_SUM if name else self._place)
        if name and isinstance(die.faces[0][0], str) and self.sees(r"[kd][hl]?[0-9]"):
            raise self.refusal("Cards are added up, and cannot be kept or dropped.")
        if advantage := self.take(_ADVANTAGE_OF_A_POOL):
            pool = _with_advantage(pool, "l" if advantage[1] else "h")
        self.dice += pool.count
        return pool
