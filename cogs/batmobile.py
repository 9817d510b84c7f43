"""The Batmobile's commands: assembly, its actions, and the villain's side."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.batmobile.advice import ShowBuilds
from rules.batmobile.assembly import Assemble, EnterArmour, PickParts
from rules.batmobile.attacks import Burst, Fire, Reroll
from rules.batmobile.defence import Attack, Counter, Defend, LetPass
from rules.batmobile.hero import HeroRoll
from rules.batmobile.miniatures import (
    AddMiniatures,
    CorrectMiniatures,
    RemoveMiniatures,
    ShowMiniatures,
)
from rules.batmobile.mission import Grant, SetFaces, SetMission
from rules.batmobile.movement import Activate, Land, Move, StayAway
from rules.batmobile.villain import AssignSeat, EndVillainsTurn


class BatmobileCog(CommandCog):
    offers = (
        *(Assemble, PickParts, EnterArmour, ShowBuilds, Activate, Fire, Reroll, Burst, Move, Land),
        *(StayAway, Attack, Defend, Counter, LetPass, HeroRoll, AssignSeat, EndVillainsTurn),
        *(AddMiniatures, CorrectMiniatures, RemoveMiniatures, ShowMiniatures),
        *(SetMission, SetFaces, Grant),
    )
    groups = {"batmobile": "The Batmobile in Gotham City Chronicles"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(BatmobileCog(bot))
