"""The buttons that take a roll from the log: to make it again, or to save it under a name."""

from typing import Annotated

from msgspec.structs import replace

from rules.common.dice.reading import replaced_by, to_save
from rules.common.dice.roll import Roll
from rules.common.dice.saved_rolls import saved_rolls_page
from rules.core.commands import Command
from rules.core.options import Option
from rules.core.pages import Page
from rules.referee.caller import AnyCaller, Context
from rules.referee.referee import Referee, UnloggedCommand
from rules.referee.requests import Call, Request
from rules.referee.table import Table
from rules.text.refusals import Refusal


class RollAgain(Command, frozen=True):
    """The roll of an earlier entry, made anew by whoever presses it."""

    slash = "roll again"
    typed = False

    entry: int

    async def as_call(self, referee: Referee, request: Request) -> Call:
        archive = referee.store.archive(request.channel)
        table = await referee.store.load(request.channel)
        secret = await archive.secret_roll(self.entry)
        texts = [each.text for each in await archive.entries(upto=self.entry, limit=1)]
        if table and secret and table.copy().number_of(request.person) == secret.player:
            texts = [secret.text]
        if not (texts and texts[0].again):
            raise Refusal("Only its roller repeats a secret roll, until it is revealed. Use /roll.")
        return replace(Call.of(Roll, texts[0].again), is_in_full=True)


class SaveRoll(UnloggedCommand, frozen=True):
    """The roll of an earlier entry, kept for whoever presses it."""

    slash = "roll save"
    typed = False
    private = True
    form = ("name",)
    title = "Save this roll"

    entry: int
    name: Annotated[str, Option("What you will type to roll it, such as attack")]

    async def run(self, referee: Referee, request: Request) -> Page:
        store, user = referee.store, request.person.id
        call = await RollAgain(self.entry).as_call(referee, request)
        context = Context(referee.library, request, await store.load(request.channel) or Table(b""))
        context.saved_rolls = await store.saved_rolls(user)
        caller = AnyCaller(context, Roll)
        await store.save_roll(to_save(caller, self.name, call.values))
        old = replaced_by(self.name, caller)
        title = f"{self.name} is saved{f', in place of {old.expression}' if old else ''}"
        return saved_rolls_page(referee, await store.saved_rolls(user), title)
