"""/game: a running game's GMs, house rules and seed."""

from typing import Annotated

from rules.common.options import AnyScene
from rules.core.box import Values
from rules.core.commands import Action
from rules.core.options import Option, Typed
from rules.core.rulebook import HouseRule
from rules.core.ruleset import StoredState
from rules.referee.caller import AnyCaller
from rules.referee.commands import TableCommand
from rules.referee.table import Person
from rules.referee.transaction import AnyTransaction
from rules.text.lines import mention
from rules.text.names import listed, pick
from rules.text.refusals import Refusal


class NameGM(TableCommand, frozen=True):
    """Name another GM or remove one. With Manage Channels you can take over"""

    slash = "game gm"

    player: Annotated[Person | None, Option("Who; leave it out for yourself")] = None
    remove: Annotated[bool, Option("Take the role away instead")] = False

    def carry_out(self, transaction: AnyTransaction) -> str:
        request = transaction.request
        # A group DM has no manager, so a game that lost its last GM would be stuck there.
        is_vacant = request.direct and not transaction.table.seating.gms
        if not (transaction.running and (request.manages_channel or is_vacant)):
            transaction.need_gm("change the GMs (so can a member with Manage Channels)")
        number = transaction.table.number_of(self.player) if self.player else transaction.player
        gms, name = transaction.table.seating.gms, self.player.name if self.player else "You"
        if self.remove != (number in gms):
            verb = "is" if self.player else "are"
            raise Refusal(f"{name} {verb} {'no GM' if self.remove else 'a GM already'}.")
        if self.remove and len(gms) == 1:
            raise Refusal("A game needs a GM. Name another one first.")
        if self.remove:
            gms.remove(number)
        else:
            gms.append(number)
        transaction.report.record(gms=list(gms))
        transaction.report.step("GMs", listed(map(mention, gms)))
        return f"{mention(number)} is {'no longer' if self.remove else 'now'} a GM"


def _read_rule(caller: AnyCaller, name: str, typed: Typed) -> HouseRule:
    """In a game, only a button can be meant for another game's rule."""
    in_play = caller.ruleset and not caller.request.press
    rules = caller.rules.house_rules if in_play else caller.library.house_rules
    return rules[pick(name, rules, "house rule")]


def _read_value(caller: AnyCaller, text: str, typed: Typed) -> str:
    rule: HouseRule = typed["name"]
    return pick(text, rule.values, f"value of {rule.name}")


def _rule_names(caller: AnyCaller, typed: Typed) -> list[str]:
    return list((caller.ruleset or caller.library).house_rules)


def _rule_values(caller: AnyCaller, typed: Typed) -> dict[str, str]:
    values = _read_rule(caller, typed.get("name") or "", typed).values
    return {value: f"{value}: {means}" for value, means in values.items()}


class SetHouseRule(Action, frozen=True):
    """Set a house rule, which this channel keeps (in a game, GM)"""

    slash = "game rule"
    example = "name:entered-dice value:gm"
    quick = uses_box = True
    form = ("value",)
    title = "House rule"
    for_gm = "set house rules"
    topic = "house-rules"

    name: Annotated[HouseRule, Option("Which house rule", read=_read_rule, suggest=_rule_names)]
    value: Annotated[
        str, Option("Its new value", read=_read_value, suggest=_rule_values, closed=True)
    ]

    def real_values(self) -> Values:
        return {self.name.name: [self.value]}

    def resolve(self, scene: AnyScene) -> str:
        rule, value = self.name, self.value
        if not isinstance(scene.rules, StoredState) or rule.name in scene.rules.house_rules:
            scene.step("Before", rule.values[scene.game.rule(rule)])
            scene.game.house_rules[rule.name] = value
        scene.step("Now", rule.values[value])
        scene.record(rule=rule.name, value=value)
        return f"House rule {rule.name} is now “{value}”"


class RevealSeed(TableCommand, frozen=True):
    """Publish the dice seed so that anyone can check past rolls, and commit to a new one"""

    slash = "game reveal"
    topic = "checkable-dice"

    def carry_out(self, transaction: AnyTransaction) -> str:
        if transaction.running:
            transaction.need_gm("reveal the seed during a game")
        transaction.reveal_seed()
        if not transaction.seeds:
            return "The dice have a new seed"
        transaction.report.note(
            "To check every roll so far: /game export, then rollcage verify on the file."
        )
        return "The dice seed is revealed"
