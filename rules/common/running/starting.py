"""/game start and /game samples: from an empty channel to a table that can be played."""

from collections.abc import Sequence
from typing import Annotated

from rules.common.board.maps import how_a_turn_goes
from rules.common.options import AnyScene
from rules.common.running.ending import END_GAME
from rules.common.sheets.rivals import give_to_the_computer
from rules.core.commands import Action, Command, Undoing
from rules.core.engine import Move
from rules.core.game import Game
from rules.core.options import GameKey, Option, Typed
from rules.core.pages import THE_GAME, Offer, Page, Redirect, offer
from rules.core.rulebook import ENTERED_DICE
from rules.core.ruleset import Ruleset
from rules.core.vehicles import Vehicle
from rules.referee.caller import AnyCaller
from rules.referee.commands import Look, Procedure
from rules.referee.desk import AnyDesk
from rules.text.lines import Line, mention
from rules.text.names import listed, pick
from rules.text.refusals import Refusal


def need_free_channel(caller: AnyCaller) -> None:
    if caller.running:
        raise Redirect(
            f"This channel is already playing {caller.rules.title}. A GM can finish it with "
            "/game end, or you can play in a thread or another channel.",
            [END_GAME] if caller.is_gm else [],
        )


def announce_start(desk: AnyDesk) -> None:
    desk.report.record(game=desk.game.key())
    desk.report.step("GM", mention(desk.player))
    desk.report.note(f"Dice commitment: {desk.table.commitment}")


def start_offers(caller: AnyCaller) -> list[Offer]:
    """The start itself refuses a second press."""
    games = caller.library.rulesets.items()
    return [offer(rules.title, StartGame(GameKey(key)), None, "likely") for key, rules in games]


def setup_offers(caller: AnyCaller) -> list[Offer]:
    """What a table that is still bare can do."""
    bare = caller.rules.samples and not caller.rules.seats(caller.game)
    quick = offer("Quick start", QuickStart(), THE_GAME, "likely")
    solo = [offer("Fight the computer", FightTheComputer(), THE_GAME, "likely")]
    offers = [*(solo if caller.rules.driver else []), quick]
    return [*offers, offer("Use sample vehicles", AddSamples(), THE_GAME)] if bare else []


class StartGame(Procedure, frozen=True):
    """Start a game in this channel, with you as its GM"""

    slash = "game start"
    undoing = Undoing.BARRIER
    topic = "checkable-dice"

    game: Annotated[GameKey | None, Option("Which game to play; leave it out to see them")] = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.get("game") else ChooseGame

    def carry_out(self, desk: AnyDesk) -> str:
        need_free_channel(desk)
        ruleset = desk.library.rulesets[pick(self.game or "", desk.library.rulesets, "game")]
        desk.begin(ruleset, ruleset.state())
        announce_start(desk)
        desk.offers += setup_offers(desk)
        if ruleset.needs:
            desk.report.step("You need", ruleset.needs)
        if ruleset.driver:
            desk.report.step("Fight the computer", "alone, and at once")
        if ruleset.samples:
            desk.report.step("Quick start", "sample vehicles, at a table that runs by itself")
            desk.report.step("Use sample vehicles", "the same vehicles, and you set up the rest")
        desk.report.step("Or use your own" if ruleset.samples else "Next", ruleset.first_step)
        desk.offers += ruleset.table_offers(desk.game)
        return f"A game of {ruleset.title} begins"


class ChooseGame(Look, frozen=True):
    slash = "game start?"
    typed = False
    private = True

    def show(self, caller: AnyCaller) -> Page:
        need_free_channel(caller)
        lines = [Line(rules.pitch, rules.title) for rules in caller.library.rulesets.values()]
        return Page("Which game?", lines, start_offers(caller))


class _Samples(Move, frozen=True):
    rules: Ruleset[Game[Vehicle], Vehicle]
    then: Sequence[Move]
    instead: Sequence[Action]

    def resolve(self, scene: AnyScene) -> str:
        for sample in self.instead:
            sample.resolve(scene)
        if not self.instead:
            self.rules.add_samples(scene)
        # What each had to say of itself would fill a screen.
        scene.working, scene.notes, scene.stand_ins = [], [], {}
        for move in self.then:
            move.resolve(scene)
        return ""


class _BotsDice(Move, frozen=True):
    """Where nobody has a table to roll on, a player who entered dice would be choosing them."""

    def resolve(self, scene: AnyScene) -> str:
        scene.game.house_rules.setdefault(ENTERED_DICE.name, "gm")
        return ""


def _add_samples(desk: AnyDesk, then: Sequence[Move] = (), instead: Sequence[Action] = ()) -> str:
    if not setup_offers(desk):
        raise Refusal(f"Samples are for an empty game. {desk.rules.first_step}")
    owners = dict(desk.owners)
    desk.play(_Samples(desk.rules, then, instead))
    desk.table.snapshot.owners, desk.actor = owners, None  # they are nobody's yet
    desk.report.working.append(how_a_turn_goes(desk.rules, desk.game))
    desk.report.stand_in("the samples' values")
    names = list(desk.rules.seats(desk.game).values())
    return f"{listed(names)} {'are' if names[1:] else 'is'} ready to play"


def _offer_claims(desk: AnyDesk) -> None:
    desk.report.step("Next", "Players claim theirs with the buttons.")
    desk.offers, desk.offers_are_all = desk.claim_offers(), True


def _start_running(desk: AnyDesk, instead: Sequence[Action] = ()) -> str:
    verdict = _add_samples(desk, [*desk.rules.opening, _BotsDice()], instead)
    desk.set_pace(auto=True, deadline=desk.table.seating.pace.deadline)
    desk.report.record(mode="auto")
    return verdict


class AddSamples(Procedure, frozen=True):
    """Fill an empty game with sample vehicles, ready to play (GM)"""

    slash = "game samples"
    for_gm = "add the samples"

    def carry_out(self, desk: AnyDesk) -> str:
        verdict = _add_samples(desk)
        _offer_claims(desk)
        opening = {type(move) for move in desk.rules.opening}
        desk.offers += [
            each for each in desk.rules.table_offers(desk.game) if each.command in opening
        ]
        return verdict


class QuickStart(Procedure, frozen=True):
    slash = "game quick"
    typed = False
    for_gm = "set up the table"
    topic = "pace"

    def carry_out(self, desk: AnyDesk) -> str:
        verdict = _start_running(desk)
        _offer_claims(desk)
        desk.report.step("Pace", "auto, so the clock moves on by itself. /game pace changes that.")
        return verdict


class FightTheComputer(Procedure, frozen=True):
    slash = "game solo"
    typed = False
    for_gm = QuickStart.for_gm
    topic = "rivals"

    def carry_out(self, desk: AnyDesk) -> str:
        _start_running(desk, desk.rules.even_match)
        desk.report.working = [how_a_turn_goes(desk.rules, desk.game)]  # and no GM's tips
        (own, name), *others = desk.rules.seats(desk.game).items()
        desk.owners[own], desk.offers = desk.player, []
        for seat, _ in others:
            give_to_the_computer(desk, seat, "rookie")
        return f"You have {name}, and the computer has {listed(name for _, name in others)}"
