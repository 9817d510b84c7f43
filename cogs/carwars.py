"""Car Wars."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.carwars.attacks import Fire, Ram
from rules.carwars.garage import AddCar, Arm
from rules.carwars.hazards import Hazard, Skid
from rules.carwars.maneuvers import Adjust, Maneuver, SetSpeed
from rules.carwars.stunts import HitLocation, Jump, TwoWheel, Wheelie


class CarWars(CommandCog):
    offers = (
        AddCar,
        Arm,
        SetSpeed,
        Maneuver,
        Adjust,
        Hazard,
        Skid,
        Wheelie,
        TwoWheel,
        HitLocation,
        Jump,
        Ram,
        Fire,
    )
    groups = {"carwars": "Car Wars: control, crashes, stunts and combat"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(CarWars(bot))
