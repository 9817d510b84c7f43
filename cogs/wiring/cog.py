"""A cog that offers a list of the rules' commands."""

from collections.abc import Mapping, Sequence

from discord import app_commands
from discord.ext import commands

from bot.app import Rollcage
from cogs.wiring.slash import slash_command
from rules.core.commands import Command

# A game's cog can add to these too, as Battlebikes does with /vehicle add.
_SHARED_GROUPS = {
    "game": "Start, end, save and set up the game in this channel",
    "turn": "End your turn, leave a standing order, or set the order of play",
    "map": "An optional board, shown as a picture",
    "marker": "Smoke, oil and whatever else lies on the board",
    "privacy": "Erase what Rollcage has stored",
    "vehicle": "Add, show and change record sheets",
    "rival": "Opponents that the computer drives",
    "template": "Vehicles, arenas and scenarios saved for the whole server",
}


class CommandCog(commands.Cog):
    offers: Sequence[type[Command]]
    groups: Mapping[str, str] = {}  # the description of each first word

    def __init__(self, bot: Rollcage) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.bot.library.add(self.offers)
        for kind in self.offers:
            if kind.typed:
                self._parent(kind).add_command(slash_command(kind, self.bot.library))

    def _parent(
        self, kind: type[Command]
    ) -> app_commands.Group | app_commands.CommandTree[Rollcage]:
        name, _, subcommand = kind.slash.partition(" ")
        if not subcommand:
            return self.bot.tree
        group = self.bot.tree.get_command(name)
        if not isinstance(group, app_commands.Group):
            group = app_commands.Group(
                name=name, description={**_SHARED_GROUPS, **self.groups}[name]
            )
            self.bot.tree.add_command(group)
        return group
