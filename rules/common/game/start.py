"""/game start and /game samples: from an empty channel to a table that can be played."""

from collections.abc import Callable, Sequence
from typing import Annotated

from rules.common.board.maps import how_a_turn_goes
from rules.common.game.end import END_GAME
from rules.common.options import AnyScene
from rules.common.sheets.rivals import give_to_the_computer
from rules.core.commands import Command, Undoing
from rules.core.options import GameKey, Option, Typed
from rules.core.pages import THE_GAME, Offer, Page, Redirect, offer
from rules.core.rulebook import ENTERED_DICE
from rules.referee.caller import AnyCaller
from rules.referee.commands import Prompt, TableCommand
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, mention
from rules.text.names import listed, pick
from rules.text.refusals import Refusal

_Rule = Callable[[AnyScene], object]


def need_free_channel(caller: AnyCaller) -> None:
    if caller.running:
        raise Redirect(
            f"This channel is already playing {caller.rules.title}. A GM can finish it with "
            "/game end, or you can play in a thread or another channel.",
            [END_GAME] if caller.is_gm else [],
        )


def announce_start(transaction: AnyTransaction) -> None:
    transaction.report.record(game=transaction.game.key())
    transaction.report.step("GM", mention(transaction.player))
    transaction.report.note(f"Dice commitment: {transaction.table.commitment}")


def start_offers(caller: AnyCaller) -> list[Offer]:
    """These buttons never go stale, since the start itself refuses a second press."""
    games = caller.library.rulesets.items()
    return [offer(rules.title, StartGame(GameKey(key)), None, "likely") for key, rules in games]


def setup_offers(caller: AnyCaller) -> list[Offer]:
    """The ways to fill a table that is still bare."""
    if not caller.rules.samples or caller.rules.seats(caller.game):
        return []
    solo = offer("Fight the computer", FightTheComputer(), THE_GAME, "likely")
    quick = offer("Quick start", QuickStart(), THE_GAME, "likely")
    samples = offer("Use sample vehicles", AddSamples(), THE_GAME)
    return [solo, quick, samples] if caller.rules.computer else [quick, samples]


def offer_claims(transaction: AnyTransaction) -> None:
    transaction.report.step("Next", "Players claim theirs with the buttons.")
    transaction.offers, transaction.offers_are_all = transaction.claim_offers(), True


class StartGame(TableCommand, frozen=True):
    """Start a game in this channel, with you as its GM"""

    slash = "game start"
    undoing = Undoing.BARRIER
    topic = "checkable-dice"

    game: Annotated[GameKey | None, Option("Which game to play; leave it out to see them")] = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.get("game") else ChooseGame

    def carry_out(self, transaction: AnyTransaction) -> str:
        need_free_channel(transaction)
        rulesets, report = transaction.library.rulesets, transaction.report
        ruleset = rulesets[pick(self.game or "", rulesets, "game")]
        transaction.begin(ruleset, ruleset.state())
        announce_start(transaction)
        if ruleset.needs:
            report.step("You need", ruleset.needs)
        if ruleset.computer:
            report.step("Fight the computer", "alone, and at once")
        if ruleset.samples:
            report.step("Quick start", "sample vehicles, at a table that runs by itself")
            report.step("Use sample vehicles", "the same vehicles, and you set up the rest")
        report.step("Or use your own" if ruleset.samples else "Next", ruleset.first_step)
        transaction.offers += [*setup_offers(transaction), *ruleset.table_offers(transaction.game)]
        return f"A game of {ruleset.title} begins"


class ChooseGame(Prompt, frozen=True):
    slash = "game start?"

    def show(self, caller: AnyCaller) -> Page:
        need_free_channel(caller)
        lines = [Line(rules.pitch, rules.title) for rules in caller.library.rulesets.values()]
        return Page("Which game?", lines, start_offers(caller))


def _leave_the_dice_to_the_bot(scene: AnyScene) -> None:
    """Where nobody has a table to roll on, a player who entered dice would be choosing them."""
    scene.game.house_rules.setdefault(ENTERED_DICE.name, "gm")


def _opening(transaction: AnyTransaction) -> list[_Rule]:
    return [*(move.resolve for move in transaction.rules.opening), _leave_the_dice_to_the_bot]


def _set_up(transaction: AnyTransaction, quiet: Sequence[_Rule], told: Sequence[_Rule] = ()) -> str:
    """The working of the quiet rules would fill a screen, so only their results are logged."""
    if not setup_offers(transaction):
        raise Refusal(f"Samples are for an empty game. {transaction.rules.first_step}")
    owners = dict(transaction.owners)
    transaction.enact(*quiet)
    earlier = transaction.report
    transaction.enact(*told)
    transaction.table.snapshot.owners, transaction.actor = owners, None  # they are nobody's yet
    report = transaction.report
    report.facts, report.events = earlier.facts | report.facts, earlier.events + report.events
    report.involved[:0] = earlier.involved
    report.working.append(how_a_turn_goes(transaction.rules, transaction.game))
    report.stand_in("the samples' values")
    names = list(transaction.rules.seats(transaction.game).values())
    return f"{listed(names)} {'are' if names[1:] else 'is'} ready to play"


def _set_running(transaction: AnyTransaction) -> None:
    was = transaction.table.seating.pace
    transaction.set_pace(auto=True, deadline=was.deadline, calendar=was.calendar)
    transaction.report.record(mode="auto")


class AddSamples(TableCommand, frozen=True):
    """Fill an empty game with sample vehicles, ready to play (GM)"""

    slash = "game samples"
    for_gm = "add the samples"

    def carry_out(self, transaction: AnyTransaction) -> str:
        rules = transaction.rules
        verdict = _set_up(transaction, [rules.add_samples])
        offer_claims(transaction)
        opening, offers = set(map(type, rules.opening)), rules.table_offers(transaction.game)
        transaction.offers += [each for each in offers if each.command in opening]
        return verdict


class QuickStart(TableCommand, frozen=True):
    slash = "game quick"
    typed = False
    for_gm = "set up the table"
    topic = "pace"

    def carry_out(self, transaction: AnyTransaction) -> str:
        verdict = _set_up(transaction, [transaction.rules.add_samples], _opening(transaction))
        _set_running(transaction)
        offer_claims(transaction)
        transaction.report.step(
            "Pace", "auto, so the clock moves on by itself. /game pace changes that."
        )
        return verdict


class FightTheComputer(TableCommand, frozen=True):
    slash = "game solo"
    typed = False
    for_gm = QuickStart.for_gm
    topic = "rivals"

    def carry_out(self, transaction: AnyTransaction) -> str:
        rules = transaction.rules
        vehicles: list[_Rule] = [move.resolve for move in rules.even_match] or [rules.add_samples]
        _set_up(transaction, [*vehicles, *_opening(transaction)])
        _set_running(transaction)
        (own, name), *others = rules.seats(transaction.game).items()
        transaction.owners[own], transaction.offers = transaction.player, []
        for seat, _ in others:
            give_to_the_computer(transaction, seat, "rookie")
        return f"You have {name}, and the computer has {listed(name for _, name in others)}"
