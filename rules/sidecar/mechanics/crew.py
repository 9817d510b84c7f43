"""A group's men: losses, rallies, changing seats and leaving the cycle."""

from rules.core.events import Damaged
from rules.sidecar.data import SEATS
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.limits import need
from rules.sidecar.state import CycleGroup, CycleScene, Group, Man
from rules.text.lines import capital
from rules.text.names import listed
from rules.text.refusals import Refusal, require


def mark_loss(scene: CycleScene, group: Group, man: Man, cause: str, by: int | None = None) -> None:
    """A group has no boxes, so each man that it loses counts as a point of damage."""
    scene.happens(Damaged(group.id, f"man-{group.position(man)}", 1, cause, by))


def rally(group: Group, men: list[Man]) -> str:
    if others := [group.title(man) for man in men if man.gone or not man.pinned]:
        raise Refusal(f"Only a pinned man rallies, and that leaves out {listed(others)}.")
    require(men, f"{group.name} has no pinned man to rally.")
    for man in men:
        man.pinned = False
    return f"{group.name} rallies"


def _change_seats(scene: CycleScene, group: CycleGroup) -> None:
    group.driver, group.gunner = group.gunner, group.driver
    scene.unreported |= set(SEATS)  # By seat, it would read as if the men themselves had changed.
    for seat in SEATS:
        scene.step(capital(seat), f"{group.man(seat).name}, {group.man(seat).condition}")


def swap_seats(scene: CycleScene, group: CycleGroup) -> str:
    need(group, "swap seats", limits.cannot_swap(group))
    _change_seats(scene, group)
    return f"{group.name} swaps seats: {group.driver.name} now drives"


def take_over(scene: CycleScene, group: CycleGroup) -> str:
    need(group, "take over", limits.cannot_take_over(group))
    _change_seats(scene, group)
    return f"{group.driver.name} takes over as {group.name}'s driver"


def abandon(scene: CycleScene, group: CycleGroup) -> str:
    need(group, "abandon the cycle", limits.cannot_abandon(group))
    group.leave_cycle("abandoned")
    for man in group.men:
        scene.step(man.name, f"carries his {man.weapon}")
    return f"{group.name} abandons the cycle"
