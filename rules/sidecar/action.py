"""What the game's actions share."""

from rules.core.commands import Action
from rules.core.engine import Scene
from rules.core.vehicles import Ref
from rules.sidecar.state import CycleGroup, Group, Sidecar
from rules.text.refusals import Refusal

CycleScene = Scene[Sidecar, Group]


class CycleAction(Action, frozen=True):
    belongs_to = Sidecar


def need(group: Group, to: str, why_not: str) -> None:
    if why_not:
        raise Refusal(f"{group.name} cannot {to}: {why_not}.")


def cycle_group(scene: CycleScene, id: Ref | None) -> CycleGroup:
    """The group that acts, for what only a cycle's crew can do."""
    group = scene.vehicle(id)
    if not isinstance(group, CycleGroup):
        raise Refusal(
            f"{group.name} is infantry, and that is for a cycle. It moves on your own table, "
            "and fires with /sidecar attacked."
        )
    return group
