"""Where things come to lie: what is dropped, a flame's smoke, and what falls off."""

from collections.abc import Callable
from math import ceil, dist

from msgspec.structs import replace

from rules.carwars.car import Car
from rules.carwars.data.bodies import Face
from rules.carwars.data.markers import SIZES, kind_of
from rules.carwars.state import Duel, DuelScene
from rules.core.game import MOST_MARKERS, Marker
from rules.space.plane import SIDES, XY, Box, Pose, Side, bearing
from rules.text.lines import spoken
from rules.text.names import pick

# It lays what a mount drops, at the place or to the side that was typed.
Dropper = Callable[[DuelScene, Car, str, str], Marker]

SHEDS = {"debris": 10, "obstacle": 20}  # by the damage of one phase
_OUTWARDS = 0.5  # inches, from a side mount
_FIRST_TO_GO = ("smoke", "paint", "debris")


def has_room(game: Duel, counters: int) -> bool:
    lasting = sum(kind_of(each) not in _FIRST_TO_GO for each in game.markers)
    return lasting + counters <= MOST_MARKERS


def make_room(scene: DuelScene) -> bool:
    markers = scene.game.markers
    if len(markers) < MOST_MARKERS:
        return True
    oldest = next((m for kind in _FIRST_TO_GO for m in markers if kind_of(m) == kind), None)
    if oldest:
        scene.clear(oldest)
        scene.note(f"An arena holds {MOST_MARKERS} counters, so the oldest {oldest.kind} went.")
    return bool(oldest)


def lay(scene: DuelScene, kind: str, pose: Pose, by: Car | None = None, wait: int = 0) -> Marker:
    """Lay a marker that counts from `wait` phases on, and never past the outer wall."""
    make_room(scene)
    x, y = scene.game.floor.nearest_to(pose.xy)
    marker = scene.drop(spoken(kind), Pose(x, y, pose.heading).spelt, by=by.id if by else None)
    scene.game.markers[-1] = marker = replace(marker, laid=marker.laid + wait)
    if by:
        own = scene.game.by_id(by.id).map_counter
        own.passing = [*own.passing, marker.label][-MOST_MARKERS:]
    return marker


def leave(scene: DuelScene, car: Car, mount: str, at: str) -> Marker:
    """Drop a marker on the players' own map. It remembers who is to blame for it."""
    kind = car.weapon(mount).drops
    assert kind
    return scene.drop(spoken(kind), at, by=car.id)


def drop_from(scene: DuelScene, car: Car, mount: str, turret_to: str = "") -> Marker:
    kind, face = car.weapon(mount).drops, car.weapons[mount].face
    assert kind
    if face == "top":
        face = pick(turret_to or "rear", SIDES, "side to drop to")
    return drop_behind(scene, car, kind, face)


def drop_behind(scene: DuelScene, car: Car, kind: str, face: Face = "rear") -> Marker:
    """The marker lies along the vehicle, and trails back from the middle of that face."""
    box = scene.game.by_id(car.id).box
    forward = {"front": box.length / 2, "rear": -box.length / 2}.get(face, 0)
    right = {"right": _OUTWARDS, "left": -_OUTWARDS}.get(face, 0)
    return lay(scene, kind, box.pose.ahead(forward - SIZES[kind][0] / 2, right), car)


def leave_smoke(scene: DuelScene, start: XY, end: XY) -> None:
    """Lay smoke along a flame. It hides nothing from the other shots of its own phase."""
    muzzle = Pose(*start, bearing(start, end))
    for inch in range(max(ceil(round(dist(start, end), 2)), 1)):
        if make_room(scene):
            lay(scene, "smoke", muzzle.ahead(inch + 0.5), wait=1)


def _beside(box: Box, face: Face) -> Pose:
    side: Side = face if face != "top" and face != "underside" else "rear"
    return box.middle_of(side).ahead(SIZES["debris"][1] / 2).turned(90)


def shed(scene: DuelScene, car: Car) -> None:
    """A battered vehicle sheds one thing a phase, so an obstacle takes the place of debris."""
    if not (taken := car.map_counter.battering):
        return
    is_heavy = taken.damage >= SHEDS["obstacle"] or car.heavy_losses > taken.heavy_losses
    if not (is_heavy or taken.damage >= SHEDS["debris"]):
        return
    kind = "obstacle" if is_heavy else "debris"
    earlier = next((each for each in scene.game.markers if each.label == taken.shed), None)
    if taken.shed and not (earlier and kind_of(earlier) == "debris" and is_heavy):
        return
    if earlier:
        scene.clear(earlier)
    if make_room(scene):
        taken.shed = lay(scene, kind, _beside(car.box.at(taken.pose), taken.face), car).label
        scene.step(car.name, f"sheds {taken.shed}")
