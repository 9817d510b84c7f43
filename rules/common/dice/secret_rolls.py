"""What follows a free roll: its buttons, and looking at or revealing a secret one."""

from typing import Annotated

from rules.common.dice.earlier_rolls import RollAgain, SaveRoll
from rules.core.options import Option
from rules.core.pages import Offer, Page, offer
from rules.record.log import Entry
from rules.record.secret_rolls import SecretRoll, unsealed
from rules.referee.caller import AnyCaller
from rules.referee.commands import Prompt, TableCommand
from rules.referee.entries import FINGERPRINT
from rules.referee.seeds import release_seed
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, mention, note
from rules.text.refusals import Refusal


def _readable(caller: AnyCaller, entry: int | None) -> SecretRoll:
    if not (secret := caller.secret_roll):
        if entry:
            raise Refusal(f"Nothing at #{entry} is secret now. /log entry:{entry} shows it.")
        raise Refusal("You have no secret roll here that is not yet revealed.")
    if caller.player not in (secret.player, *secret.readers):
        gms = " and whoever was a GM then" if secret.readers else ""
        raise Refusal(f"That roll is secret: it is for {mention(secret.player)}{gms}.")
    return secret


class Reveal(TableCommand, frozen=True):
    """Show the channel a secret roll, with the proof that it was not changed"""

    slash = "reveal"
    topic = "secret-rolls"
    uses_secret_roll = True

    entry: Annotated[
        int | None, Option("Its number in the log; your latest unless you say", 1, 10**9)
    ] = None

    def carry_out(self, transaction: AnyTransaction) -> str:
        secret, report = _readable(transaction, self.entry), transaction.report
        transaction.secret_rolls[secret.n] = None
        sealed = unsealed(secret.proof)
        assert sealed
        report.record(**sealed.facts, of=secret.n, roller=secret.player, opened=secret.proof)
        report.working += secret.text.working
        report.step("Fingerprint", f"{secret.commitment[:FINGERPRINT]}, as posted at #{secret.n}")
        transaction.seeds = release_seed(transaction.table, secret, report)
        report.notes += secret.text.notes
        if secret.text.stand_ins:
            report.stand_in(secret.text.stand_ins)
        return f"{mention(secret.player)}'s secret roll #{secret.n} · {secret.text.verdict}"


class Peek(Prompt, frozen=True):
    slash = "reveal?"
    uses_secret_roll = True

    entry: int

    def show(self, caller: AnyCaller) -> Page:
        secret = _readable(caller, self.entry)
        text = secret.text
        lines = [Line(f"{mention(secret.player)}, at #{secret.n}", "By"), *text.working]
        page = Page(text.verdict, [*lines, *map(note, text.notes)], players_text=text.command)
        page.offers = [_reveal(secret.n)]
        if caller.player == secret.player:
            page.offers += [_again(secret.n), _save(secret.n)]
        return page


def _reveal(entry: int) -> Offer:
    return offer("Reveal", Reveal(entry), None, "likely")


def _again(entry: int) -> Offer:
    return offer("Roll again", RollAgain(entry), None)


def _save(entry: int) -> Offer:
    return Offer("Save", SaveRoll, {"entry": entry}, about=None, ask=True)


def roll_offers(entry: Entry) -> list[Offer]:
    if "sealed" in entry.facts:
        return [_reveal(entry.n), offer("Look", Peek(entry.n), about=None)]
    return [_again(entry.n), _save(entry.n)] if entry.text.again else []
