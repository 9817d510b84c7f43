from typing import Annotated

from rules.common.options import OwnVehicle
from rules.core.commands import Action
from rules.core.dice import numbered
from rules.core.formulas import Formula
from rules.core.game import Game
from rules.core.options import Option
from rules.core.pages import offer
from rules.core.ruleset import Ruleset
from rules.core.vehicles import Track, Vehicle
from rules.core.verbs import Verb


class Derby(Game[Vehicle], kw_only=True, tag="derby"):
    pass


class Enter(Action, frozen=True):
    """Enter a banger, which you then own"""

    slash = "derby add"
    belongs_to = Derby

    name: Annotated[str, Option("What to call it")]

    def resolve(self, scene):
        scene.add(Vehicle(id=0, name=self.name, tracks={"body": Track(12)}))
        return f"{self.name} rolls in"


class Bump(Action, frozen=True):
    """Hit the barrier, for 2d6 damage"""

    slash = "derby bump"
    belongs_to = Derby
    rolls = "dice"
    odds = {"wrecked": "Wrecked"}

    vehicle: OwnVehicle = None

    def resolve(self, scene):
        banger = scene.vehicle(self.vehicle)
        throw = Formula(numbered(6), 2).roll(scene.dice, "damage")
        banger.tracks["body"].take(throw.total)
        scene.step("Damage", throw)
        scene.record(damage=throw.total, wrecked=not banger.has("body"))
        return f"{banger.name} takes {throw.total}"


class DerbyRules(Ruleset[Derby, Vehicle]):
    state = Derby
    title = "Derby"
    pitch = "old cars and a barrier"
    first_step = "Each player enters with /derby add."
    a_turn = "Bump until one banger is left."
    samples = (Enter("Rusty"), Enter("Dents"))
    verbs = (Verb("ram", Bump),)

    def sheet(self, game, vehicle, *, whole):
        return vehicle.bars(["body"])

    def panel(self, game, vehicle):
        return [offer("Bump", Bump(vehicle.ref), vehicle.id, "likely")]
