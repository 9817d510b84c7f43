"""The Batmobile's commands: assembly, its actions, and the villain's side."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.batmobile.commands.assembly import Assemble, EnterArmour, PickParts, ShowBuilds
from rules.batmobile.commands.attacks import Attack, Counter, Defend, HeroRoll, LetPass
from rules.batmobile.commands.miniatures import (
    AddMiniatures,
    CorrectMiniatures,
    RemoveMiniatures,
    ShowMiniatures,
)
from rules.batmobile.commands.mission import Grant, SetFaces, SetMission
from rules.batmobile.commands.movement import Activate, Land, LiftOff, StayAway
from rules.batmobile.commands.villain import AssignSeat, EndVillainsTurn
from rules.batmobile.commands.weapons import Burst, Fire, Reroll


class BatmobileCog(CommandCog):
    offers = (
        *(Assemble, PickParts, EnterArmour, ShowBuilds),
        *(Activate, Fire, Reroll, Burst, LiftOff, Land, StayAway),
        *(Attack, Defend, Counter, LetPass, HeroRoll, AssignSeat, EndVillainsTurn),
        *(AddMiniatures, CorrectMiniatures, RemoveMiniatures, ShowMiniatures),
        *(SetMission, SetFaces, Grant),
    )
    groups = {"batmobile": "The Batmobile in Gotham City Chronicles"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(BatmobileCog(bot))
