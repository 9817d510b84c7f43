"""Pods and turrets: loading them, choosing one, and dropping passive weapons."""

from collections.abc import Collection
from typing import Annotated

from rules.battlecars.commands.options import BikeAction, BikeCaller, BikeScene, need_turn
from rules.battlecars.data.charts import MISSILES, PASSIVES, Ammo, Facing, Passive
from rules.battlecars.machine import PODS, Machine, Pod
from rules.battlecars.mechanics.sight import POD_BEARINGS
from rules.battlecars.state import Battlecars
from rules.common.options import OwnVehicle
from rules.core.game import MOST_MARKERS
from rules.core.options import Option, Typed
from rules.core.vehicles import Track
from rules.space.grid import Point, turned
from rules.text.lines import spoken
from rules.text.names import NOTE_LENGTH, fold, listed, pick
from rules.text.refusals import Refusal

POD_BOXES = 6  # a stand-in; each box holds one round


def _pod_names(caller: BikeCaller, typed: Typed) -> list[str]:
    return list(caller.find(typed.get("vehicle")).pods)


def _mount_names(caller: BikeCaller, typed: Typed) -> list[str]:
    return list(PODS[caller.find(typed.get("vehicle")).kind])


def _pick_pod(text: str, names: Collection[str]) -> str:
    return pick(f"pod-{text}" if f"pod-{fold(text)}" in names else text, names, "pod")


def _read_pod(caller: BikeCaller, text: str, typed: Typed) -> str | None:
    return _pick_pod(text, _pod_names(caller, typed)) if typed["vehicle"] else None


def _read_mount(caller: BikeCaller, text: str, typed: Typed) -> str:
    return _pick_pod(text, _mount_names(caller, typed))


FromPod = Annotated[
    str | None,
    Option("Which pod; the first that holds it unless you say", read=_read_pod, suggest=_pod_names),
]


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


def drop_site(game: Battlecars, machine: Machine, kind: Passive) -> tuple[str, Point] | None:
    """The first pod that can still drop this on the board, and where that would land."""
    pods = [pod for pod in pods_with(machine, kind) if pod not in machine.dropped_from]
    sites = ((pod, point) for pod in pods for point in landings(game, machine, pod))
    return None if machine.locked or len(game.markers) >= MOST_MARKERS else next(sites, None)


def droppable(game: Battlecars, machine: Machine) -> list[Passive]:
    if machine.at:
        return [kind for kind in PASSIVES if drop_site(game, machine, kind)]
    pods = [pod for name, pod in machine.pods.items() if name not in machine.dropped_from]
    has_room = len(game.markers) < MOST_MARKERS and not machine.locked
    return [kind for kind in PASSIVES if has_room and any(kind in pod.load for pod in pods)]


def _landing(scene: BikeScene, machine: Machine, pod: str, typed: str) -> str:
    if not machine.at:
        return typed
    board, free = scene.game.need_board(), landings(scene.game, machine, pod)
    point = board.point(typed) if typed else next(iter(free), _arc(machine, pod)[0])
    if point not in free:
        choices = f"at {listed(free, 'or')}" if free else "nowhere from here"
        scene.forbid(f"{machine.name}'s {spoken(pod)} can drop {choices}.")
    return str(point) if point in board else ""


def need_unfought(scene: BikeScene, machine: Machine) -> None:
    if machine.fought:
        scene.forbid(f"A vehicle is fitted out before the fight, and {machine.name} has joined it.")


def fitted_pod(machine: Machine, name: str) -> Pod:
    """A new one is empty."""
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


class Load(BikeAction, frozen=True):
    """Load a pod or turret, or fit a new one, before the fight"""

    slash = "load"
    example = "pod:A ammo:shell"
    overridable = True
    topic = "pods"

    pod: Annotated[str, Option("Which pod, or the turret", read=_read_mount, suggest=_mount_names)]
    ammo: Annotated[Ammo, Option("What to put in it")]
    rounds: Annotated[int | None, Option("How many of them it holds; full unless you say")] = None
    facing: Annotated[Facing | None, Option("Which way the pod points, to change it")] = None
    vehicle: OwnVehicle = None

    def resolve(self, scene: BikeScene) -> str:
        machine, name = scene.vehicle(self.vehicle), self.pod
        need_unfought(scene, machine)
        pod = fitted_pod(machine, name)
        scene.step("Was", pod)
        mixes = self.ammo in PASSIVES and set(pod.load) <= set(PASSIVES) and self.rounds is not None
        load = pod.load if mixes or self.rounds == 0 else {}
        load[self.ammo] = machine.tracks[name].remaining if self.rounds is None else self.rounds
        pod.load = {ammo: rounds for ammo, rounds in load.items() if rounds}
        pod.facing = self.facing or pod.facing
        if pod.rounds > machine.tracks[name].remaining:
            raise Refusal(
                f"{pod} will not fit: {spoken(name)} has room for "
                f"{machine.tracks[name].remaining}. Load fewer, or change its boxes with /vehicle "
                "edit."
            )
        if fault := loading_fault(machine, name):
            scene.forbid(f"That load is not allowed: {fault}.")
        scene.rests_on(machine, name)
        scene.record(rounds=pod.rounds)
        return f"{machine.name}'s {spoken(name)} ({pod.facing}) holds {pod}"


class RemovePod(BikeAction, frozen=True):
    """Take a pod or turret off a Battlebikes vehicle, before the fight"""

    slash = "vehicle remove-pod"
    example = "pod:A"
    overridable = True
    topic = "pods"

    pod: Annotated[str, Option("Which pod, or the turret", read=_read_pod, suggest=_pod_names)]
    vehicle: OwnVehicle = None

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        need_unfought(scene, machine)
        scene.step("It held", machine.pods[self.pod])
        remove_pod(machine, self.pod)
        scene.unreported |= {spoken(self.pod), f"{spoken(self.pod)} rounds"}
        return f"{machine.name}'s {spoken(self.pod)} is removed"


def _unless_on_board(caller: BikeCaller, typed: Typed) -> tuple[()] | None:
    """A form need not ask what the board knows."""
    return () if caller.find(typed.get("vehicle")).at else None


def _droppable(caller: BikeCaller, typed: Typed) -> list[Passive]:
    return droppable(caller.game, caller.find(typed.get("vehicle")))


class Drop(BikeAction, frozen=True):
    """Drop smoke, oil, spikes or mines from a pod, and place its marker"""

    slash = "drop"
    example = "kind:oil at:F7"
    form = ("kind", "at")
    overridable = True
    topic = "hazards"

    kind: Annotated[Passive, Option("What to drop", menu=_droppable)]
    vehicle: OwnVehicle = None
    at: Annotated[
        str | None,
        Option(
            "Where it lands, such as F7", length=NOTE_LENGTH, label="Where", menu=_unless_on_board
        ),
    ] = None
    pod: FromPod = None

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        need_turn(scene, machine)
        if machine.locked:
            scene.forbid(f"{machine.name} cannot use any weapon until the next round.")
        pods = sorted(pods_with(machine, self.kind), key=lambda name: name in machine.dropped_from)
        at = self.at or ""
        if machine.at and not at and (site := drop_site(scene.game, machine, self.kind)):
            pods = [site[0]]
        if name := take_round(scene, machine, self.kind, pods, self.pod):
            at = _landing(scene, machine, name, at)
            if name in machine.dropped_from:
                scene.forbid(
                    f"Each pod drops once a turn, and {machine.name}'s {spoken(name)} has."
                )
            machine.dropped_from.append(name)
            if not machine.at:
                scene.step("Lands", f"on the first point out from its {machine.pods[name].facing}")
        marker = scene.drop(self.kind, at)
        scene.record(kind=self.kind, number=marker.number)
        if point := Point.named(marker.at):
            scene.record(at=str(point))
        return f"{machine.name} drops {marker.label} {marker.details}".rstrip()
