"""Loading and removing pods, and dropping passive weapons from them."""

from collections.abc import Collection
from typing import Annotated

from rules.battlecars.commands.options import BikeAction, BikeCaller
from rules.battlecars.data.charts import PASSIVES, Ammo, Facing, Passive
from rules.battlecars.machine import PODS
from rules.battlecars.mechanics.legality import need_turn, need_unfought
from rules.battlecars.mechanics.pods import drop, droppable, fitted_pod, loading_fault, remove_pod
from rules.battlecars.state import BikeScene
from rules.common.options import OwnVehicle
from rules.core.options import Option, Typed
from rules.text.lines import spoken
from rules.text.names import NOTE_LENGTH, fold, pick
from rules.text.refusals import Refusal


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
        room = machine.tracks[name].remaining
        scene.step("Was", pod)
        mixes = self.ammo in PASSIVES and set(pod.load) <= set(PASSIVES) and self.rounds is not None
        load = pod.load if mixes or self.rounds == 0 else {}
        load[self.ammo] = room if self.rounds is None else self.rounds
        pod.reload(load)
        pod.facing = self.facing or pod.facing
        if pod.rounds > room:
            raise Refusal(
                f"{pod} will not fit: {spoken(name)} has room for {room}. Load fewer, or change "
                "its boxes with /vehicle edit."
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
    """On the board a form does not ask where it lands, since the pod's facing says."""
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
        marker = drop(scene, machine, self.kind, self.at or "", self.pod)
        return f"{machine.name} drops {marker.label} {marker.details}".rstrip()
