"""/vehicle design: fitting out a vehicle in private, and telling the table once."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Annotated

from msgspec.structs import replace

from rules.battlecars.commands.options import BikeAction, BikeCaller
from rules.battlecars.commands.vehicles import set_figures
from rules.battlecars.data.charts import FACINGS, KIT, SIDES, Facing, Kit
from rules.battlecars.machine import PODS, TYRES, Machine
from rules.battlecars.mechanics.legality import need_unfought
from rules.battlecars.mechanics.pods import HOLDS, Fitting, Holds, Refit, allowed, fit, read_refit
from rules.battlecars.screens.sheets import sheet_lines
from rules.battlecars.state import Battlecars, BikeScene
from rules.common.options import OwnVehicle
from rules.core.commands import Command
from rules.core.options import Option, Typed, parsed, values_of
from rules.core.pages import Choice, Menu, Offer, Page, offer
from rules.referee.commands import Prompt
from rules.text.lines import Line, capital, spoken
from rules.text.refusals import Refusal, require

_ANOTHERS = "That design was for a vehicle that is gone. /vehicle design starts afresh."
_HOLDS_IN_WORDS = {"mixed": "A mix of all four passives", "removed": "Remove it"}


class _KitList(list[Kit]):
    """A list of kit whose text is short enough for a button."""

    def __str__(self) -> str:
        return "".join(item[0] for item in self) or "-"


def _read_kit(text: str) -> _KitList:
    return _KitList(item for item in KIT if item[0] in text)


def _box(label: str, help: str, low: int = 0) -> Option[object]:
    return Option(f"{help}; leave it blank to keep it", low, label=label)


def _in_brief(game: Battlecars, machine: Machine) -> list[Line]:
    """Its sheet with one line in place of the bars, which are all full before a fight."""
    lines = [line for line in sheet_lines(game, machine, whole=True) if line.style != "code"]
    figures = []
    for name, parts in (("armour", SIDES), ("tyres", TYRES[machine.kind])):
        boxes = dict.fromkeys(
            str(machine.tracks[part].boxes) for part in parts if part in machine.tracks
        )
        figures += [f"{name} {'/'.join(boxes)}"] if boxes else []
    lines[0] = Line(" · ".join([capital(machine.kind), *figures, f"top speed {machine.top_speed}"]))
    return lines


class _Draft(Command, frozen=True):
    belongs_to = Battlecars

    vehicle: OwnVehicle = None
    pods: Annotated[Refit | None, Option("", read=parsed(read_refit), typed=False)] = None
    kit: Annotated[_KitList | None, Option("", read=parsed(_read_kit), typed=False)] = None
    armour: int | None = None
    tyre: int | None = None
    top_speed: int | None = None

    def apply_to(self, machine: Machine) -> None:
        require(all(each.pod in PODS[machine.kind] for each in self.pods or ()), _ANOTHERS)
        set_figures(machine, self.armour, self.tyre, self.top_speed)
        if self.top_speed is not None and machine.speed > self.top_speed:
            machine.speed = machine.start_speed = self.top_speed
        for fitting in self.pods or ():
            fit(machine, fitting)
        if self.kit is not None:
            machine.fit(self.kit)


class Design(_Draft, BikeAction, frozen=True):
    """Fit out a Battlebikes vehicle in private: pods, turret, kit, armour and top speed"""

    slash = "vehicle design"
    topic = "pods"

    confirmed: bool = False

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.get("confirmed") else Designer

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        need_unfought(scene, machine)
        scene.unreported |= machine.gauges().keys()
        self.apply_to(machine)
        scene.unreported |= machine.gauges().keys()
        scene.working += sheet_lines(scene.game, machine, whole=True)
        return f"{machine.name} is fitted out"


class Designer(_Draft, Prompt, frozen=True):
    slash = "vehicle design?"
    form = ("new_armour", "new_tyre", "new_top_speed")
    title = "Armour and speed"

    pod: int = 0  # the one that the menus change, by its place
    # What was just picked or typed, and is not yet in the draft:
    holds: Holds | None = None
    facing: Facing | None = None
    item: Kit | None = None
    new_armour: Annotated[int | None, _box("Armour", "Boxes on each side")] = None
    new_tyre: Annotated[int | None, _box("Tyres", "Boxes on each tyre", low=1)] = None
    new_top_speed: Annotated[int | None, _box("Top speed", "When it is undamaged")] = None

    def show(self, caller: BikeCaller) -> Page:
        machine = caller.find(self.vehicle)
        if machine.fought or machine.out:
            raise Refusal(
                f"A vehicle is fitted out before the fight, and {machine.name} has joined it. "
                "/vehicle edit corrects its sheet."
            )
        require(self.pod < len(PODS[machine.kind]), _ANOTHERS)
        draft = self._with_the_pick(machine)
        designed = draft._designed(machine)
        page = Page(f"Designing {machine.name}", _in_brief(caller.game, designed))
        page.is_planner = True
        page.footer = "Nothing changes until you save."
        page.menus = list(draft._menus(designed))
        values = values_of(draft)
        if designed != machine:
            save = Offer("Save", Design, values | {"confirmed": True}, machine.id, weight="owed")
            page.tools.append(save)
        if machine.kind != "pedestrian":
            page.tools.append(Offer(self.title, Designer, values, None, ask=True))
        return page

    def _designed(self, machine: Machine) -> Machine:
        self.apply_to(designed := deepcopy(machine))
        return designed

    def _fitting(
        self, designed: Machine, holds: Holds | None, facing: Facing | None
    ) -> Fitting | None:
        """The first fitting that is allowed. With no facing given, the pod turns if it must."""
        name = PODS[designed.kind][self.pod]
        earlier: Holds = next((each.holds for each in self.pods or () if each.pod == name), "same")
        now = [designed.pods[name].facing] if name in designed.pods else []
        ways = [facing] if facing else [*now, *FACINGS]
        fittings = (Fitting(name, way, holds or earlier) for way in ways)
        return next((each for each in fittings if allowed(designed, each)), None)

    def _with_the_pick(self, machine: Machine) -> "Designer":
        draft = Designer(
            self.vehicle,
            self.pods,
            self.kit,
            armour=self.armour if self.new_armour is None else self.new_armour,
            tyre=self.new_tyre or self.tyre,
            top_speed=self.top_speed if self.new_top_speed is None else self.new_top_speed,
            pod=self.pod,
        )
        designed = draft._designed(machine)
        if self.item:
            kit = (item for item in KIT if (item in designed.kit) != (item == self.item))
            return replace(draft, kit=_KitList(kit))
        fitting = (self.holds or self.facing) and self._fitting(designed, self.holds, self.facing)
        if not fitting:
            return draft
        others = [each for each in self.pods or () if each.pod != fitting.pod]
        return replace(draft, pods=Refit([*others, fitting]))

    def _menus(self, designed: Machine) -> Iterator[Menu]:
        def menu(label: str, option: str, choices: list[Choice]) -> Menu:
            return Menu(offer(label, self, about=None), option, choices)

        names = PODS[designed.kind]
        pod = designed.pods.get(names[self.pod])
        states = {n: f"{each.facing}: {each}" for n, each in designed.pods.items()}
        choices = [
            Choice(place, f"Changing {spoken(each)}", states.get(each, "not fitted"))
            for place, each in enumerate(names)
        ]
        yield Menu(
            Offer("Pod", Designer, values_of(self) | {"pod": self.pod}, None), "pod", choices
        )
        loads = [each for each in HOLDS if each != "same" and (pod or each != "removed")]
        loads = [each for each in loads if self._fitting(designed, each, None)]
        choices = [Choice(each, _HOLDS_IN_WORDS.get(each, capital(each))) for each in loads]
        yield menu(f"Holds: {pod or 'not fitted'}", "holds", choices)
        ways = [way for way in FACINGS if pod and way != pod.facing]
        if pod and (ways := [way for way in ways if self._fitting(designed, None, way)]):
            yield menu(
                f"Faces: {pod.facing}", "facing", [Choice(way, f"To the {way}") for way in ways]
            )
        verbs = {item: "Remove" if item in designed.kit else "Fit" for item in KIT}
        fitted = ", ".join(map(spoken, designed.kit)) or "none"
        yield menu(
            f"Kit: {fitted}",
            "item",
            [Choice(item, f"{verbs[item]} {spoken(item)}") for item in KIT],
        )
