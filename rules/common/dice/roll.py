"""/roll: free dice."""

from typing import Annotated

from msgspec.structs import replace

from rules.common.dice import reading
from rules.common.dice.saved_rolls import ListSavedRolls
from rules.common.options import AnyScene
from rules.core.commands import Action, Command
from rules.core.engine import Move
from rules.core.options import Option, Typed
from rules.core.pages import Offer, Redirect
from rules.core.report import Audience
from rules.notation.limits import LONGEST
from rules.notation.rolls import Rolled, roll
from rules.notation.secrecy import audience_in
from rules.notation.tree import Expression, Part, pools_in
from rules.notation.wording import in_words, other_results, other_spellings, outcome, working
from rules.referee.caller import AnyCaller
from rules.referee.commands import Abbreviated, Restricted
from rules.referee.transaction import AnyTransaction, Transaction
from rules.text.lines import minus
from rules.text.names import NOTE_LENGTH
from rules.text.refusals import Question, Refusal, require

_TOTALS_IN_VERDICT = 20


def _read_expression(caller: AnyCaller, text: str, typed: Typed) -> Expression:
    """A roll is no part of the game, so its answers neither go stale nor date other buttons."""
    try:
        return reading.parser_for(caller)(text)
    except Question as question:
        words = str(question)
        if typed.get("secret"):
            words += f"\nIf you type it, add secret:{typed['secret']} again."
        if caller.asks_odds or (isinstance(caller, Transaction) and caller.dice.entered):
            raise Refusal(words) from None  # a button carries neither odds nor dice
        offers = [
            Offer(meaning, Roll, {**typed, "expression": spelling}, None, weight="likely")
            for meaning, spelling in question.answers.items()
        ]
        raise Redirect(words, offers) from None


class _Totals(Move, frozen=True):
    """One repeat of each part, without the words that would cost most of a sample's time."""

    parts: tuple[Part, ...]

    def resolve(self, scene: AnyScene) -> str:
        totals = [rolled.total for (rolled,) in roll(self.parts, scene.dice)]
        results = [
            bool(n) if part.is_a_test else n for part, n in zip(self.parts, totals, strict=True)
        ]
        if results[1:]:
            scene.record(totals=list(results))
        elif self.parts[0].is_a_test:
            scene.record(success=results[0])
        else:
            scene.record(total=results[0])
        return ""


def _headline(part: Part, results: list[Rolled], label: str | None) -> str:
    total = sum(each.total for each in results)
    if len(results) <= _TOTALS_IN_VERDICT:
        words = ", ".join(outcome(part, each) for each in results)
    else:
        words = f"{total} of {len(results)} succeed" if part.is_a_test else f"{minus(total)} in all"
    return f"{label}: {words}" if label else words


class Roll(Action, Restricted, Abbreviated, frozen=True):
    """Roll any dice, such as 2d6+3, 4d6kh3, 2d6>=7 or d20 adv"""

    slash = "roll"
    example = "expression:2d6+3"
    quick = uses_box = uses_saved_rolls = True
    rolls = "dice"
    odds = {"success": "Succeeds", "total": "Total", "totals": "Roll"}
    topic = "notation"
    side_roll = True
    repeatable = True

    expression: Annotated[
        Expression,
        Option(
            "The dice, such as 2d6+3 or d20 to hit; or a saved roll, such as attack+2",
            length=LONGEST,
            read=_read_expression,
            suggest=reading.suggestions,
            secret=True,
        ),
    ]
    label: Annotated[str | None, Option("What the roll is for", length=NOTE_LENGTH)] = None
    secret: Annotated[
        Audience | None,
        Option(
            "Hide it until you reveal it; the channel sees only that you rolled",
            labels={"me": "only me", "gms": "me and the GMs"},
        ),
    ] = None

    save: Annotated[
        str | None, Option("A name to keep it under, so that you can roll it anywhere by that name")
    ] = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return ListSavedRolls if typed["expression"].lower() == reading.THE_LIST else None

    @classmethod
    def in_full(cls, transaction: AnyTransaction, typed: Typed) -> Typed:
        typed, label = reading.without_names(transaction, typed)
        if name := typed.get("save"):
            require(not transaction.asks_odds, "Odds save nothing, so leave out odds or save.")
            _read_expression(transaction, typed["expression"], typed)  # an answer keeps the name
            transaction.saved_roll, label = reading.to_save(transaction, name, typed), name
            anew = " anew" if reading.replaced_by(name, transaction) else ""
            transaction.notes.append(
                f"Saved{anew} as {name}. /roll {reading.THE_LIST} lists yours."
            )
        labelled = {"label": label} if label else {}
        return labelled | {option: value for option, value in typed.items() if option != "save"}

    @property
    def audience(self) -> Audience | None:
        return self.secret or self.expression.audience or audience_in([self.label or ""])

    def permit(self, caller: AnyCaller) -> None:
        if self.secret == "gms" and not (caller.running and caller.table.seating.gms):
            raise Refusal("This channel has no GM just now. To roll for yourself, use secret:me.")

    def resolve(self, scene: AnyScene) -> str:
        expression = self.expression
        results = list(zip(expression.parts, roll(expression.parts, scene.dice), strict=True))
        totals = [rolled.total for _, repeats in results for rolled in repeats]
        scene.record(total=sum(totals), expression=str(expression))
        if totals[1:]:
            scene.record(totals=list(totals))
        tested = [
            each.inner[0].total for part, rolls in results if part.is_a_test for each in rolls
        ]
        if tested:
            scene.record(compared=list(tested))
        for part, repeats in results:
            scene.step("Read as", part)
            for rolled in repeats:
                scene.step("", working(part, rolled))
                scene.working += other_results(rolled)
        self._explain(scene)
        scene.audience = self.audience
        if expression.parts[1:]:
            each = " · ".join(_headline(part, repeats, part.label) for part, repeats in results)
            return f"{self.label or 'Rolled'} · {each}"
        ((part, repeats),) = results
        what = "Rolled" if scene.dice.drawn else "Worked out"
        return _headline(part, repeats, " · ".join(filter(None, [self.label, part.label])) or what)

    def _explain(self, scene: AnyScene) -> None:
        own = self.expression.own_dice
        for pool in (pool for part in self.expression.parts for pool in pools_in(part.root)):
            if words := in_words(pool):
                scene.note(f"{pool}: {words}.")
            if pool.name and not scene.dice.entered:
                if own[pool.name].note:
                    scene.note(own[pool.name].note)
                if own[pool.name].stand_in:
                    scene.stand_in(own[pool.name].stand_in, key=own[pool.name].key)
        for hint in (*self.expression.hints, *self._other_spellings):
            scene.note(hint)

    @property
    def _other_spellings(self) -> list[str]:
        each = (text for part in self.expression.parts for text in other_spellings(part.root))
        return list(dict.fromkeys(each))

    def for_odds(self) -> tuple[Move, str]:
        parts = self.expression.parts
        repeated = any(part.repeats > 1 for part in parts)
        once = tuple(replace(part, repeats=1) for part in parts)
        notes = ["These are the odds of one repeat."] if repeated else []
        return _Totals(once), " ".join([*notes, *self._other_spellings])
