"""The Batmobile."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.batmobile.advice import ShowBuilds
from rules.batmobile.assembly import Assemble, EnterArmour, PickParts
from rules.batmobile.attacks import Burst, Fire, Reroll
from rules.batmobile.defence import Counter, Defend
from rules.batmobile.hero import HeroRoll
from rules.batmobile.mission import Grant, SetFaces, SetMission
from rules.batmobile.movement import Activate, Land, Move


class Batmobile(CommandCog):
    offers = (
        Assemble,
        PickParts,
        EnterArmour,
        ShowBuilds,
        Activate,
        Fire,
        Reroll,
        Burst,
        Move,
        Land,
        Defend,
        Counter,
        HeroRoll,
        SetMission,
        SetFaces,
        Grant,
    )
    groups = {"batmobile": "The Batmobile in Gotham City Chronicles"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(Batmobile(bot))
