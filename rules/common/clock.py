"""/next: the game's clock."""

from rules.common.options import AnyScene
from rules.core.commands import Action
from rules.core.lines import capital


class Next(Action, frozen=True):
    """End the round or turn, and do its upkeep (GM)"""

    path = "next"
    rolls = "dice"

    def resolve(self, scene: AnyScene) -> str:
        scene.need_gm(f"end the {scene.rules.clock}")
        scene.rules.upkeep(scene)
        scene.game.round += 1
        scene.record(round=scene.game.round)
        return f"{capital(scene.rules.clock)} {scene.game.round} begins"
