"""An overrun, which can bog the cycle or wreck it."""

from typing import Annotated, get_args

from rules.core.options import Option, Typed
from rules.core.vehicles import Ref
from rules.referee.commands import Restricted
from rules.sidecar import limits, values
from rules.sidecar.action import CycleAction, CycleScene, cycle_group, need
from rules.sidecar.deck import draw
from rules.sidecar.display import where
from rules.sidecar.driving import red_bogs
from rules.sidecar.effects import final_strength, tally
from rules.sidecar.firing import Modifier, defending, jams, shoot
from rules.sidecar.men import Man
from rules.sidecar.options import OwnCycle, Player
from rules.sidecar.state import CycleGroup
from rules.sidecar.targets import DEFENDERS, cycles_targets, only_cycles, permit_cycles_attack
from rules.sidecar.values import BOG_COLUMN, Terrain
from rules.text.lines import capital
from rules.text.refusals import Question

_OPEN_TO_IT = [terrain for terrain in get_args(Terrain) if terrain not in values.NO_OVERRUN]


def _terrains(caller: Player, typed: Typed) -> list[Terrain]:
    """A form does not ask for a cycle's, which is stored."""
    return [] if only_cycles(cycles_targets(caller, typed)) else _OPEN_TO_IT


class Overrun(CycleAction, Restricted, frozen=True):
    """Overrun a group at range 5, with a sideways Movement card"""

    slash = "sidecar overrun"
    example = "defenders:3,4"
    role = "ram"
    form = ("defenders", "terrain", "modifier", "cover")
    form_needs = ("terrain",)
    title = "Overrun at range 5"
    rolls = "cards"
    odds = {
        "effect": "Any effect",
        "destroyed": "Cycle wrecked",
        "malfunction": "Gun jams",
        "results": "Man",
    }
    topic = "overrun"

    defenders: Annotated[list[Man] | Ref, DEFENDERS]
    modifier: Modifier = 0
    cover: Annotated[
        bool, Option("They are in brush, buildings, walls, woods or smoke", label="Smoke or cover")
    ] = False
    vehicle: OwnCycle = None
    terrain: Annotated[
        Terrain | None,
        Option("Their terrain, to check cover and bogging", menu=_terrains),
    ] = None
    bog_red: Annotated[
        bool | None, Option("For gully, woods, stream or wire: whether the bog check was red")
    ] = None

    def permit(self, caller: Player) -> None:
        permit_cycles_attack(caller, self.defenders)

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "overrun", limits.cannot_overrun(group))
        target = defending(scene, group, self.defenders)
        known = target.terrain if isinstance(target, CycleGroup) and target.riding else None
        terrain = self.terrain or known
        if not terrain and target.stored and self.bog_red is None:
            raise Question(
                f"What terrain is {target.name} in? It decides cover and bogging. Add terrain.",
                "terrain",
                {capital(each): each for each in _OPEN_TO_IT},
            )
        if terrain in values.NO_OVERRUN:
            need(group, "overrun", f"no vehicle overruns into a {terrain}")
        if self._bogs(scene, terrain):
            group.bogged, group.moving, group.terrain = True, False, terrain or "open"
            scene.record(bogged=True, results=[], destroyed=False, malfunction=False)
            there = f" {where(terrain)}" if terrain else ""
            return f"{group.name} bogs down{there} before it can overrun"
        card = draw(scene, "the strength")
        half = (values.OVERRUN + card.number) // 2
        how = f"{card} halved is {half}"
        strength = final_strength(scene, target, half, self.modifier, small_arms=False, how=how)
        group.moving, group.terrain = True, "open"
        results = shoot(scene, group, target, strength, self.cover or terrain in values.COVER)
        scene.record(destroyed=not group.riding)
        overruns = f"{group.name} overruns {target.name}".rstrip()
        if group.riding:
            return f"{overruns}: {tally(results)}{jams(group)}"
        for man in group.men:
            _check_morale(scene, group, man)
        scene.unreported |= {"cycle", "motion"}
        scene.note("Discard the group's Movement cards. The men are infantry now.")
        return f"{overruns} and is wrecked: {tally(results)}"

    def _bogs(self, scene: CycleScene, terrain: Terrain | None) -> bool:
        if terrain in BOG_COLUMN and self.bog_red is None:
            raise Question(
                f"A bog check comes first: draw a real card. Is its number in position column "
                f"{BOG_COLUMN[terrain]} red? Press a button, or add bog_red.",
                "bog_red",
                {"Red: bogs": True, "Black: no bog": False},
            )
        return bool(self.bog_red) and red_bogs(scene, terrain)


def _check_morale(scene: CycleScene, group: CycleGroup, man: Man) -> None:
    card = draw(scene, f"the {group.seat(man)}'s morale")
    man.pinned = card.number >= man.morale
    ending = "pinned" if man.pinned else "passes"
    scene.step(f"Morale check, {group.seat(man)}", f"{card} must be under {man.morale}: {ending}")
