"""/game start and /game samples: from an empty channel to a table that can be played."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from rules.common.board.maps import how_a_turn_goes
from rules.common.game.end import END_GAME
from rules.common.options import AnyScene
from rules.common.scenarios.lobby import ChooseScenario, OpenLobby, open_lobby, scenarios_of
from rules.common.sheets.rivals import give_to_the_computer
from rules.core.commands import Command, Undoing
from rules.core.options import GameKey, Option, Typed
from rules.core.pages import THE_GAME, Offer, Page, Redirect, offer
from rules.core.rulebook import ENTERED_DICE
from rules.core.ruleset import Ruleset
from rules.core.scenarios import Scenario
from rules.referee.box import taken_along
from rules.referee.caller import AnyCaller
from rules.referee.commands import Prompt, TableCommand, TableQuery
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, mention
from rules.text.names import listed, pick
from rules.text.refusals import Refusal, require

_MOST_OWN_SCENARIOS = 4  # that get a button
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
    transaction.report.small_print.append(transaction.table.commitment_in_words)


def start_offers(caller: AnyCaller, label: str = "Start {}") -> list[Offer]:
    """These buttons never go stale, since the start itself refuses a second press."""
    games = caller.library.rulesets.items()
    return [
        offer(label.format(rules.title), StartGame(GameKey(key)), None, "likely")
        for key, rules in games
    ]


def _is_bare(caller: AnyCaller) -> bool:
    return bool(caller.rules.samples) and not caller.rules.seats(caller.game)


def setup_offers(caller: AnyCaller) -> list[Offer]:
    """The ways to fill a table that is still bare."""
    if not _is_bare(caller):
        return []
    solo = [_SOLO] if caller.rules.computer else []
    if caller.rules.staging:
        return [*solo, offer("Scenarios", ChooseScenario(), None, "likely"), _SAMPLES]
    return [*solo, offer("Quick start", QuickStart(), THE_GAME, "likely"), _SAMPLES]


def _offer_scenarios(transaction: AnyTransaction, ready: Mapping[str, Scenario]) -> None:
    report, scenarios = transaction.report, scenarios_of(transaction, transaction.game.key())
    report.step("Fight the computer", "alone, and at once")
    transaction.offers, transaction.offers_are_all = [_SOLO], True
    own = [name for name in scenarios if name not in ready]
    for name in [*ready, *own[:_MOST_OWN_SCENARIOS]]:
        report.step(name, scenarios[name].about or "saved here")
        transaction.offers.append(offer(name, OpenLobby(name), THE_GAME, "likely"))
    if own[_MOST_OWN_SCENARIOS:]:
        transaction.offers.append(offer("More scenarios", ChooseScenario(), None))
    report.step("Our own table", "your board and your vehicles, and I do the rules")
    transaction.offers.append(offer("Our own table", OwnTable(), None))


def _scenario_names(caller: AnyCaller, typed: Typed) -> list[str]:
    return list(scenarios_of(caller, typed.get("game")))


def offer_claims(transaction: AnyTransaction) -> None:
    transaction.report.step("Next", "Players claim theirs with the buttons.")
    transaction.offers, transaction.offers_are_all = transaction.claim_offers(), True


class StartGame(TableCommand, frozen=True):
    """Start a game in this channel, with you as its GM"""

    slash = "game start"
    undoing = Undoing.BARRIER
    topic = "checkable-dice"
    uses_library = True

    game: Annotated[GameKey | None, Option("Which game to play; leave it out to see them")] = None
    scenario: Annotated[
        str | None, Option("A ready or saved one, to open its lobby", suggest=_scenario_names)
    ] = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.get("game") or typed.get("scenario") else ChooseGame

    def _scenario(self, caller: AnyCaller) -> Scenario | None:
        if not self.scenario:
            return None
        scenarios = scenarios_of(caller)
        scenario = scenarios[pick(self.scenario, scenarios, "scenario")]
        title = caller.library.rulesets[scenario.game].title
        require(
            self.game in (None, scenario.game), f"{scenario} is for {title}, so leave out game."
        )
        return scenario

    def _begin(self, transaction: AnyTransaction, ruleset: Ruleset[Any, Any]) -> str:
        transaction.begin_afresh(ruleset)
        announce_start(transaction)
        transaction.report.working += taken_along(transaction)
        return f"A game of {ruleset.title} begins"

    def carry_out(self, transaction: AnyTransaction) -> str:
        need_free_channel(transaction)
        rulesets, report = transaction.library.rulesets, transaction.report
        scenario = self._scenario(transaction)
        ruleset = rulesets[scenario.game if scenario else pick(self.game or "", rulesets, "game")]
        begins = self._begin(transaction, ruleset)
        if scenario:
            return open_lobby(transaction, scenario)
        if ruleset.staging:
            _offer_scenarios(transaction, ruleset.staging.ready)
            return begins
        if ruleset.needs:
            report.step("You need", ruleset.needs)
        if ruleset.samples:
            report.step("Quick start", "sample vehicles, at a table that runs by itself")
            report.step("Use sample vehicles", "the same vehicles, and you set up the rest")
        report.step("Or use your own" if ruleset.samples else "Next", ruleset.first_step)
        transaction.offers += [*setup_offers(transaction), *transaction.steps_for(None)]
        return begins


class StartOnTheWay(StartGame, frozen=True):
    """The start that another command brings with it, and that so offers no way to set up."""

    slash = "game start too"
    logged_as = StartGame.slash
    typed = False

    def carry_out(self, transaction: AnyTransaction) -> str:
        return self._begin(transaction, transaction.library.rulesets[self.game or ""])


class OwnTable(TableQuery, frozen=True):
    slash = "game own"
    typed = False
    is_shared = True

    def show(self, caller: AnyCaller) -> Page:
        rules = caller.rules
        require(not caller.table.snapshot.lobby, "A lobby is open. A GM's /undo closes it.")
        lines = [Line(rules.needs, "You need")] if rules.needs else []
        lines += [Line(rules.first_step, "First"), Line(rules.a_turn, "A turn")]
        offers = [*caller.steps_for(None), *([_SAMPLES] if _is_bare(caller) else [])]
        return Page(f"{rules.title}, on your own table", lines, offers)


class ChooseGame(Prompt, frozen=True):
    slash = "game start?"

    def show(self, caller: AnyCaller) -> Page:
        need_free_channel(caller)
        lines = [Line(rules.pitch, rules.title) for rules in caller.library.rulesets.values()]
        return Page("Which game?", lines, start_offers(caller, "{}"))


def _leave_the_dice_to_the_bot(scene: AnyScene) -> None:
    """Where nobody has a table to roll on, a player who entered dice would be choosing them."""
    scene.game.house_rules.setdefault(ENTERED_DICE.name, "gm")


def _opening(transaction: AnyTransaction) -> list[_Rule]:
    return [*(move.resolve for move in transaction.rules.opening), _leave_the_dice_to_the_bot]


def _set_up(transaction: AnyTransaction, quiet: Sequence[_Rule], told: Sequence[_Rule] = ()) -> str:
    """The working of the quiet rules would fill a screen, so only their results are logged."""
    if not _is_bare(transaction):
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

    quick_start: Annotated[
        bool, Option("Also lay out any map, and let the table run by itself")
    ] = False

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return QuickStart if typed.get("quick_start") else None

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


_SOLO = offer("Fight the computer", FightTheComputer(), THE_GAME, "likely")
_SAMPLES = offer("Use sample vehicles", AddSamples(), THE_GAME)
