"""The rules of a channel where no game runs, which has only markers."""

from collections.abc import Collection
from typing import Any

from rules.core.engine import Mechanics, Scene
from rules.core.game import Game
from rules.core.vehicles import Vehicle
from rules.text.refusals import require


class BareTable(Mechanics[Game[Vehicle], Vehicle]):
    def __init__(self, games: Collection[Mechanics[Any, Any]]) -> None:
        self._games = games

    def advance(self, scene: Scene[Game[Vehicle], Vehicle]) -> str:
        for rules in self._games:
            rules.roll_for_markers(scene)
        require(
            scene.dice.drawn,
            "No game runs in this channel, and there is no smoke to roll for. "
            "Start one with /game start.",
        )
        return "The round ends"
