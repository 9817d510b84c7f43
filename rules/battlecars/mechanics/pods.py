"""Pods and turrets: choosing one, dropping passive weapons, and fitting them out."""

from copy import deepcopy
from string import ascii_lowercase
from typing import Literal, NamedTuple, get_args

from rules.battlecars.data.charts import FACINGS, MISSILES, PASSIVES, Ammo, Facing, Passive
from rules.battlecars.machine import PODS, Machine, Pod
from rules.battlecars.mechanics.sight import POD_BEARINGS
from rules.battlecars.state import Battlecars, BikeScene
from rules.core.game import MOST_MARKERS, Marker
from rules.core.vehicles import Track
from rules.space.grid import Point, turned
from rules.text.lines import spoken
from rules.text.names import listed
from rules.text.refusals import Refusal

POD_BOXES = 6  # a stand-in; each box holds one round
Holds = Literal[Ammo, "mixed", "same", "removed"]
HOLDS: tuple[Holds, ...] = get_args(Holds)
_PODS = (*PODS["car"], *PODS["pedestrian"])
_COLUMNS = (_PODS, FACINGS, HOLDS)


def loading_fault(machine: Machine, name: str) -> str:
    """The loading rule that this pod breaks, if any."""
    pod, room = machine.pods[name], machine.tracks[name].remaining
    missiles = [ammo for ammo in pod.load if ammo in MISSILES]
    faults = {
        "only the turret turns all round": (pod.facing == "turret") != (name in ("turret", "gun")),
        "a pod holds one missile type, or any mix of passives": missiles and len(pod.load) > 1,
        "a turret holds only machine-gun rounds": name == "turret"
        and set(pod.load) - {"machine-gun"},
        "bikes carry no rockets": machine.kind == "bike" and "rocket" in pod.load,
        "shells and rockets go only in front or rear pods": (
            pod.facing in ("left", "right") and {"shell", "rocket"} & set(pod.load)
        ),
        "passives cannot face forward": pod.facing == "front" and set(PASSIVES) & set(pod.load),
        f"it has room for {room} rounds": pod.rounds > room,
    }
    return next((rule for rule, broken in faults.items() if broken), "")


def pods_with(machine: Machine, ammo: Ammo) -> list[str]:
    return [name for name, pod in machine.pods.items() if ammo in pod.load]


def take_round(
    scene: BikeScene, machine: Machine, ammo: Ammo, pods: list[str], named: str | None
) -> str | None:
    """Spend a round from the named pod or the first of these. None if a GM waived the round."""
    name = named or next(iter(pods), None)
    if name is None or ammo not in machine.pods[name].load:
        held = dict.fromkeys(kind for pod in machine.pods.values() for kind in pod.load)
        where = f" in {spoken(name)}" if name else ""
        scene.forbid(
            f"{machine.name} has no {ammo}{where}. It carries {listed(held) or 'nothing'}."
        )
        return None
    machine.pods[name].spend(ammo)
    machine.fought = True
    return name


def _arc(machine: Machine, pod: str) -> list[Point]:
    """The first point straight out from the pod, and then those 45° off."""
    assert machine.point
    out = turned(machine.heading, POD_BEARINGS.get(machine.pods[pod].facing, 4))
    return [machine.point.step(turned(out, off)) for off in (0, -1, 1)]


def landings(game: Battlecars, machine: Machine, pod: str) -> list[Point]:
    board = game.need_board()
    return [point for point in _arc(machine, pod) if point in board and board[point] != "building"]


def ready_pod(game: Battlecars, machine: Machine, kind: Passive) -> str | None:
    """The first pod that can still drop this, and on a board has somewhere to drop it."""
    if machine.locked or len(game.markers) >= MOST_MARKERS:
        return None
    pods = (pod for pod in pods_with(machine, kind) if pod not in machine.dropped_from)
    return next((pod for pod in pods if not machine.at or landings(game, machine, pod)), None)


def droppable(game: Battlecars, machine: Machine) -> list[Passive]:
    return [kind for kind in PASSIVES if ready_pod(game, machine, kind)]


def _landing(scene: BikeScene, machine: Machine, pod: str, typed: str) -> str:
    if not machine.at:
        return typed
    board, free = scene.game.need_board(), landings(scene.game, machine, pod)
    point = board.point(typed) if typed else next(iter(free), _arc(machine, pod)[0])
    if point not in free:
        choices = f"at {listed(free, 'or')}" if free else "nowhere from here"
        scene.forbid(f"{machine.name}'s {spoken(pod)} can drop {choices}.")
    return str(point) if point in board else ""


def drop(
    scene: BikeScene, machine: Machine, kind: Passive, at: str = "", pod: str | None = None
) -> Marker:
    if machine.locked:
        scene.forbid(f"{machine.name} cannot use any weapon until the next round.")
    pods = sorted(pods_with(machine, kind), key=lambda name: name in machine.dropped_from)
    if machine.at and not at and (ready := ready_pod(scene.game, machine, kind)):
        pods = [ready]
    if name := take_round(scene, machine, kind, pods, pod):
        at = _landing(scene, machine, name, at)
        if name in machine.dropped_from:
            scene.forbid(f"Each pod drops once a turn, and {machine.name}'s {spoken(name)} has.")
        machine.dropped_from.append(name)
        if not machine.at:
            scene.step("Lands", f"on the first point out from its {machine.pods[name].facing}")
    marker = scene.drop(kind, at, by=machine.id)
    scene.record(kind=kind, number=marker.number)
    if point := Point.named(marker.at):
        scene.record(at=str(point))
    return marker


def fitted_pod(machine: Machine, name: str) -> Pod:
    """The pod of this name, which is fitted empty if it was not there."""
    if name not in machine.pods:
        machine.pods[name] = Pod("turret" if name in ("turret", "gun") else "front")
        machine.pods = {
            each: machine.pods[each] for each in PODS[machine.kind] if each in machine.pods
        }
        machine.tracks[name] = Track(POD_BOXES)
        machine.stand_ins.append(name)
    return machine.pods[name]


def remove_pod(machine: Machine, name: str) -> None:
    machine.pods.pop(name, None)
    machine.tracks.pop(name, None)
    machine.confirm(name)


class Fitting(NamedTuple):
    pod: str
    facing: Facing
    holds: Holds

    def __str__(self) -> str:
        return " ".join(self)


class Refit(list[Fitting]):
    """A button has little room, so each fitting is three letters: its places in _COLUMNS."""

    def __str__(self) -> str:
        pairs = (pair for fitting in self for pair in zip(_COLUMNS, fitting, strict=True))
        return "".join(ascii_lowercase[column.index(value)] for column, value in pairs)


def read_refit(text: str) -> Refit:
    places = [ascii_lowercase.index(letter) for letter in text]
    triples = zip(places[::3], places[1::3], places[2::3], strict=True)
    return Refit(Fitting(_PODS[pod], FACINGS[way], HOLDS[holds]) for pod, way, holds in triples)


def fit(machine: Machine, fitting: Fitting) -> None:
    name, facing, holds = fitting
    if holds == "removed":
        remove_pod(machine, name)
        return
    pod = fitted_pod(machine, name)
    pod.facing, room = facing, machine.tracks[name].remaining
    if holds == "mixed":
        rounds = [PASSIVES[place % len(PASSIVES)] for place in range(room)]
        pod.reload({kind: rounds.count(kind) for kind in rounds})
    elif holds != "same":
        pod.reload({holds: room})
    if fault := loading_fault(machine, name):
        raise Refusal(f"That load is not allowed: {fault}.")


def allowed(machine: Machine, fitting: Fitting) -> bool:
    try:
        fit(deepcopy(machine), fitting)
    except Refusal:
        return False
    return True
