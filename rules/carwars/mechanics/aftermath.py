"""What follows from a blow in an arena. A game built on Car Wars may stack and pay for them."""

from rules.carwars.mechanics.collisions import Blow, Impact
from rules.carwars.mechanics.control import take_hazards
from rules.carwars.state import DuelScene
from rules.core.game import Marker


class Aftermath:
    """A ruleset that is played in an arena inherits this. Here each hazard is taken at once."""

    def after_collision(self, scene: DuelScene, met: Impact, own: Blow, its: Blow) -> None:
        for blow in (own, its):
            take_hazards(scene, blow)

    def after_wall(self, scene: DuelScene, blow: Blow) -> None:
        take_hazards(scene, blow)

    def after_counter(self, scene: DuelScene, marker: Marker, blow: Blow) -> None:
        take_hazards(scene, blow)


def aftermath(scene: DuelScene) -> Aftermath:
    assert isinstance(scene.rules, Aftermath)
    return scene.rules
