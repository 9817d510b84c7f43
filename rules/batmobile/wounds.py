"""Wounds on stored miniatures, and the side that is left."""

from rules.batmobile.state import Batmobile, Car, Miniature
from rules.core.engine import Scene
from rules.core.events import Dealt, Event, Gravity
from rules.text.names import listed

_Scene = Scene[Batmobile, Car]


class Wounded(Event, frozen=True):
    gravity = Gravity.HIT

    miniature: int
    wounds: int


class Neutralised(Event, frozen=True):
    gravity = Gravity.WRECK

    miniature: int


def wound(
    scene: _Scene, target: Miniature, wounds: int, by: Car | None = None, cause: str = ""
) -> None:
    was, target.wounds = target.left, min(target.wounds + wounds, 99)
    if wounds:
        scene.happens(Wounded(target.id, wounds))
    if wounds and by:
        scene.happens(Dealt(by.id, wounds, int(bool(was) and not target.left)))
    change = f"life {was} → {target.left}" if wounds else ""
    if cause or change:
        scene.step(target.name, " · ".join(filter(None, [cause, change])))
    for value in target.stand_ins:
        scene.stand_in(f"{target.name}'s {value}")


def _fallen(scene: _Scene) -> list[Miniature]:
    stood = {each.id for each in scene.before.standing()}
    return [each for each in scene.game.miniatures if each.id in stood and not each.left]


def notice_the_fallen(scene: _Scene) -> None:
    for each in _fallen(scene):
        scene.happens(Neutralised(each.id))


def with_the_fallen(scene: _Scene, verdict: str) -> str:
    """The verdict, and whoever has been neutralised so far in this move."""
    names = [each.name for each in _fallen(scene)]
    if not names:
        return verdict
    return f"{verdict}; {listed(names, most=4)} {'are' if names[1:] else 'is'} neutralised"
