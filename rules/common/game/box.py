"""/box: which values are the group's real ones, and entering, sharing and forgetting them."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from rules.common.game.settings import SetHouseRule
from rules.core.box import BoxValue
from rules.core.game import Game
from rules.core.pages import Choice, Menu, Offer, Page, menus_of, offer
from rules.core.ruleset import Ruleset
from rules.referee.box import names_of
from rules.referee.caller import AnyCaller
from rules.referee.commands import Prompt, Restricted, TableCommand, TableQuery
from rules.referee.store import BOX, Template
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, capital, heading, note
from rules.text.names import listed
from rules.text.refusals import require

Rules = Ruleset[Any, Any]

_EVERY_GAME = "all"


def value_line(caller: AnyCaller, game: Game[Any], value: BoxValue[Any]) -> Line:
    """A value that is in force, and where it comes from."""
    real = value.read(game)
    if real is None and not value.ours:
        return Line("not entered yet", capital(value.name))
    if real is None:
        whose = "a stand-in" if value.is_a_stand_in else "the default"
    elif list(real) == caller.table.snapshot.box.get(value.key):
        whose = "real, this channel's"
    elif list(real) == caller.servers_box.get(value.key):
        whose = "real, the server's"
    else:
        whose = "real, this game's"
    return Line(f"{value.words(real or value.ours)} · {whose}", capital(value.name))


def _house_rule_lines(rules: Rules, game: Game[Any]) -> list[Line]:
    chosen = game.house_rules.keys() - {each.key for each in rules.box}
    return [
        Line(rule.values[game.rule(rule)], f"House rule {name}")
        for name, rule in rules.house_rules.items()
        if name in chosen
    ]


def _every_games_page(caller: AnyCaller) -> Page:
    page = Page("What is real here")
    for key, rules in caller.library.rulesets.items():
        game = caller.game_of(rules)
        real = [each for each in rules.box if each.read(game) is not None]
        page.lines += [heading(rules.title), *(value_line(caller, game, each) for each in real)]
        page.lines += _house_rule_lines(rules, game)
        if lacking := listed(each.name for each in rules.box if each.is_lacking(game)):
            page.lines.append(Line(lacking, "Still stand-ins"))
        page.offers.append(offer(rules.title, ShowBox(key), None, "likely"))
    page.lines.append(note("Pick a game to enter values from your own box. I keep them."))
    return page


def _one_games_page(caller: AnyCaller, rules: Rules) -> Page:
    game = caller.game_of(rules)
    lines = [value_line(caller, game, each) for each in rules.box]
    page = Page(f"What is real here: {rules.title}", [*lines, *_house_rule_lines(rules, game)])
    for value, form in rules.box.items():
        label = capital(value.name.removeprefix("the "))
        page.offers.append(
            replace(form, label=label, weight="likely" if value.is_lacking(game) else "plain")
        )
    if caller.running and not caller.is_gm:
        page.lines.append(note("While a game runs, only its GM changes these."))
    else:
        page.lines.append(note("Press one to copy it from your own box. I keep it."))
        choices = [Choice(n, n, r.values[game.rule(r)]) for n, r in rules.house_rules.items()]
        page.menus = [Menu(Offer("Set a house rule", ChooseRule, about=None), "name", choices)]
    page.tools.append(offer("All games", ShowBox(_EVERY_GAME), None))
    return page


class ShowBox(TableQuery, frozen=True):
    """See which values are real and which are stand-ins, and enter those from your own box"""

    slash = "box"
    private = uses_box = True

    game: str = ""

    def show(self, caller: AnyCaller) -> Page:
        rules = caller.library.rulesets.get(self.game) if self.game else caller.ruleset
        page = _one_games_page(caller, rules) if rules else _every_games_page(caller)
        own, shared = caller.table.snapshot.box, caller.servers_box
        if any(shared.get(key) != value for key, value in own.items()):
            page.offers.append(offer("Make them the server's", ShareBox(), None))
        if own or shared:
            page.tools.append(offer("Forget…", ChooseWhatToForget(), None))
        return page


SHOW_BOX = offer("Real values", ShowBox(), None)


class ChooseRule(Prompt, frozen=True):
    slash = "box rule"
    uses_box = True

    name: str

    def show(self, caller: AnyCaller) -> Page:
        rule = caller.library.house_rules[self.name]
        lines = [Line(rule.reason), *(Line(means, value) for value, means in rule.values.items())]
        offers = [
            Offer(capital(value), SetHouseRule, {"name": rule.name, "value": value}, None)
            for value in rule.values
        ]
        return Page(
            f"House rule {rule.name}", lines, offers, tools=[offer("Back", ShowBox(), None)]
        )


def _need_a_manager(caller: AnyCaller, to: str) -> None:
    is_one = caller.request.manages_server and not caller.request.direct
    require(is_one, f"Only a member with Manage Server can {to}.")


class ShareBox(TableCommand, Restricted, frozen=True):
    slash = "box share"
    typed = False
    uses_box = uses_library = True
    topic = "box"

    def permit(self, caller: AnyCaller) -> None:
        _need_a_manager(caller, "make these the server's")

    def carry_out(self, transaction: AnyTransaction) -> str:
        own = transaction.table.snapshot.box
        require(own, "This channel has no values of its own. /box enters them.")
        for key, value in own.items():
            transaction.shelf(BOX)[key] = Template(json.encode(value).decode(), None)
        transaction.report.step("Shared", names_of(transaction, own))
        transaction.report.note("A channel's own values come first, and games in play keep theirs.")
        return "This channel's values are now the server's"


class ForgetValue(TableCommand, Restricted, frozen=True):
    slash = "box forget"
    typed = False
    quick = uses_box = uses_library = True
    topic = "box"

    of_the_server: bool = False
    key: str = ""

    def permit(self, caller: AnyCaller) -> None:
        if self.of_the_server:
            _need_a_manager(caller, "forget the server's values")
        else:
            caller.need_gm("change the channel's values during a game")

    def carry_out(self, transaction: AnyTransaction) -> str:
        snapshot, name = transaction.table.snapshot, names_of(transaction, [self.key])
        kept = transaction.shelf(BOX) if self.of_the_server else snapshot.box
        require(self.key in kept, "That is forgotten already.")
        if self.of_the_server:
            del transaction.shelf(BOX)[self.key]
        else:
            snapshot.box = {key: each for key, each in snapshot.box.items() if key != self.key}
        if transaction.running:
            transaction.report.note("A game in play keeps what it has.")
        return f"{'The server' if self.of_the_server else 'This channel'} forgets {name}"


class ChooseWhatToForget(Prompt, frozen=True):
    slash = "box forget?"
    uses_box = True

    def show(self, caller: AnyCaller) -> Page:
        page = Page("Forget a value", tools=[offer("Back", ShowBox(), None)])
        page.lines.append(Line("Later games then take the server's, or else ours."))
        kept = {False: caller.table.snapshot.box, True: caller.servers_box}
        for of_the_server, values in kept.items():
            label = "One of the server's" if of_the_server else "One of this channel's"
            choices = [Choice(key, capital(names_of(caller, [key]))) for key in values]
            page.menus += menus_of(offer(label, ForgetValue(of_the_server), None), "key", choices)
        return page
