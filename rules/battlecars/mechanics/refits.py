"""Changes to a vehicle's pods, as the designer gathers them."""

from copy import deepcopy
from string import ascii_lowercase
from typing import Literal, NamedTuple, get_args

from rules.battlecars.data.charts import FACINGS, PASSIVES, Ammo, Facing
from rules.battlecars.machine import PODS, Machine
from rules.battlecars.mechanics.pods import fitted_pod, loading_fault, remove_pod
from rules.text.refusals import Refusal

Holds = Literal[Ammo, "mixed", "same", "removed"]
HOLDS: tuple[Holds, ...] = get_args(Holds)
_PODS = (*PODS["car"], *PODS["pedestrian"])
_COLUMNS = (_PODS, FACINGS, HOLDS)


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

    def with_fitting(self, new: Fitting) -> "Refit":
        return Refit([*(each for each in self if each.pod != new.pod), new])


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
        pod.load = {kind: rounds.count(kind) for kind in rounds}
    elif holds != "same":
        pod.load = {holds: room} if room else {}
    if fault := loading_fault(machine, name):
        raise Refusal(f"That load is not allowed: {fault}.")


def allowed(machine: Machine, fitting: Fitting) -> bool:
    try:
        fit(deepcopy(machine), fitting)
    except Refusal:
        return False
    return True
