"""Building the Batmobile: by options or in a picker, and the builds to choose from."""

from typing import Annotated

from msgspec import structs

from rules.batmobile.box import ARMOUR_CARDS
from rules.batmobile.commands.options import BatAction, BatCaller, CarAction, area_names, read_area
from rules.batmobile.data import (
    COMPONENTS,
    DESIGNATOR,
    GADGET_CHEST,
    LEVELS,
    SLOTS,
    WEAPONS,
    Level,
    Slot,
)
from rules.batmobile.mechanics.assembly import install, legal_builds, lowest_level, too_late
from rules.batmobile.mechanics.turns import the_car
from rules.batmobile.mechanics.weapons import designates_itself, expected_wounds
from rules.batmobile.screens.sheets import board_lines, build_lines
from rules.batmobile.state import Batmobile, BatScene, Car
from rules.common.game.start import StartOnTheWay
from rules.common.options import SMALL_NUMBERS
from rules.common.sheets.templates import from_template
from rules.core.box import Values
from rules.core.commands import Command
from rules.core.options import Option, Typed
from rules.core.pages import Choice, Menu, Page, offer
from rules.referee.commands import Prompt, TableQuery
from rules.referee.forms import Reserved
from rules.text.lines import Line, bar, capital, code, columns, count, heading, mention, note
from rules.text.names import listed
from rules.text.refusals import Question, Refusal

_HIGHEST_LEVEL = len(SLOTS) * max(LEVELS)
_MAX_LEVEL = Option[BatCaller](
    "The most that the levels may add up to, from its board",
    low=5,
    menu=lambda caller, typed: range(lowest_level(caller.game), _HIGHEST_LEVEL + 1),
)
_BUILDS_A_ROW = 5

_DEFENCE = Option("Automatic defence, from the armour card", menu=SMALL_NUMBERS)
_LIFE: Option[object] = Option("Life points, from the armour card", low=1)


def _component(slot: Slot) -> Option[object]:
    labels = {
        level: f"{level}: {name}, {effect}" for level, (name, effect) in COMPONENTS[slot].items()
    }
    return Option(f"The {slot}'s level; leave any out to open the picker", labels=labels)


class _Build(Command, frozen=True):
    belongs_to = Batmobile
    starts_with = StartOnTheWay

    max_level: Annotated[int | None, _MAX_LEVEL] = None
    armour: Annotated[Level | None, _component("armour")] = None
    computer: Annotated[Level | None, _component("computer")] = None
    engine: Annotated[Level | None, _component("engine")] = None
    weapon: Annotated[Level | None, _component("weapon")] = None
    accessory: Annotated[Level | None, _component("accessory")] = None
    defence: Annotated[int | None, _DEFENCE] = None
    life: Annotated[int | None, _LIFE] = None
    area: Annotated[
        str | None,
        Option(
            "The area where it starts",
            read=read_area,
            players_text=True,
            suggest=area_names,
            menu=lambda caller, typed: caller.game.areas or None,
        ),
    ] = None

    @property
    def chosen(self) -> dict[Slot, Level]:
        return {slot: level for slot in SLOTS if (level := getattr(self, slot))}

    def most(self, game: Batmobile) -> int:
        if self.max_level is None:
            levels = {str(n): n for n in range(lowest_level(game), _HIGHEST_LEVEL + 1)}
            words = "What may its levels add up to? Add max_level, or a template."
            raise Question(words, "max_level", levels)
        return self.max_level

    def fault(self, game: Batmobile) -> str:
        for slot, level in self.chosen.items():
            if level not in game.offered(slot):
                levels = listed(game.offered(slot), "or")
                return f"This mission does not offer {slot} {level}. Choose {levels}."
        total = sum(self.chosen.values())
        if self.max_level and total > self.max_level:
            return (
                f"The levels add up to {total}, and the maximum is {self.max_level}. "
                f"Lower them by {total - self.max_level}."
            )
        return ""


def _is_builder(caller: BatCaller) -> bool:
    """The mission may name a controller before there is a Batmobile to own."""
    if not caller.running:
        return True
    nobodys = None if caller.game.car else caller.player
    return caller.is_gm or caller.owners.get(caller.game.seat_of("hero"), nobodys) == caller.player


def _need_builder(caller: BatCaller) -> None:
    if caller.game.car:
        caller.need_control(caller.game.car)
    elif not _is_builder(caller):
        controller = caller.owners[caller.game.seat_of("hero")]
        raise Refusal(f"This mission has {mention(controller)} build the Batmobile.")


class Assemble(_Build, BatAction, Reserved, frozen=True):
    """Build the Batmobile. Leave out any component to choose in a picker"""

    slash = "batmobile assemble"
    example = "max_level:10"
    role = "add"
    form = ("template", "max_level", "area")
    uses_templates = True
    overridable = True
    topic = "assembly"

    template: Annotated[Car | None, from_template("A saved Batmobile to start from")] = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if "template" in typed or all(slot in typed for slot in SLOTS) else PickParts

    @property
    def picker(self) -> "PickParts":
        """The build, with whatever was left out as its template has it."""
        picker = PickParts(**{name: getattr(self, name) for name in _Build.__struct_fields__})
        if not (saved := self.template):
            return picker
        most = self.max_level or saved.max_level
        return structs.replace(
            picker, max_level=most, **{str(s): n for s, n in (saved.build | self.chosen).items()}
        )

    def _armour_card(self, game: Batmobile, car: Car) -> None:
        """What is typed comes first, then a template's own values, and then the kept card."""
        level, saved = car.build["armour"], self.template
        defence, life = game.armour_cards.get(level, (None, None))
        if saved and saved.build["armour"] == level and not (life and saved.stand_ins):
            defence = defence if saved.defence is None else saved.defence
            life = saved.life.boxes if saved.life else life
            car.stand_ins = [each for each in saved.stand_ins if getattr(self, each) is None]
        car.defence = defence if self.defence is None else self.defence
        if life := self.life or life:
            car.set_life(life)

    @classmethod
    def admit(cls, caller: BatCaller) -> None:
        _need_builder(caller)

    def real_values(self) -> Values:
        if not (self.armour and self.life) or self.defence is None:
            return {}
        return ARMOUR_CARDS[self.armour].given((self.defence, self.life))

    def resolve(self, scene: BatScene) -> str:
        parts = self.picker
        most = parts.most(scene.game)
        if fault := parts.fault(scene.game):
            raise Refusal(fault)
        car = Car(id=0, name="Batmobile", build=parts.chosen, max_level=most, area=self.area)
        self._armour_card(scene.game, car)
        for card in self.real_values().values():
            ARMOUR_CARDS[car.build["armour"]].write(scene.game, card)
        install(scene, car)
        total = sum(car.build.values())
        scene.record(total_level=total)
        scene.working += board_lines(car)
        if car.build["accessory"] == GADGET_CHEST:
            scene.step("Belts", "each hero adds 1, or gets a belt of 1, before choosing gadgets")
        return f"{car.name} is assembled: level {total} of {most}"


class PickParts(_Build, Prompt, frozen=True):
    slash = "batmobile picker"

    def show(self, caller: BatCaller) -> Page:
        game, chosen = caller.game, self.chosen
        _need_builder(caller)
        if reason := too_late(game):
            raise Refusal(f"{reason} A GM can give all five components and override:True.")
        most = self.most(game)
        if most < (lowest := lowest_level(game)):
            raise Refusal(f"No build fits: this mission's lowest is level {lowest}.")
        total, fault = sum(chosen.values()), self.fault(game)
        page = Page(f"Batmobile: level {total} of {most}", build_lines(chosen), is_planner=True)
        page.lines.insert(0, Line(bar(min(total / most, 1), 10)))
        if fault:
            page.lines.insert(1, Line(fault, "Not allowed"))
        page.menus = [self._menu(game, slot) for slot in SLOTS]
        if not fault and len(chosen) == len(SLOTS):
            build = Assemble(*structs.astuple(self))
            page.offers = [offer("Assemble", build, game.seat_of("hero"), "likely")]
        page.footer = "Choose one of each, and then press Assemble."
        if not caller.running:
            page.footer += " That also starts a game here, with you as its GM."
        return page

    def _menu(self, game: Batmobile, slot: Slot) -> Menu:
        choices = []
        for level in game.offered(slot):
            name, effect = COMPONENTS[slot][level]
            label = f"{capital(slot)} {level}" + ("" if name.startswith(slot) else f": {name}")
            choices.append(Choice(level, label, effect))
        return Menu(offer(capital(slot), self, about=None), slot, choices)


def _card_in_use(caller: BatCaller, typed: Typed) -> Level:
    if not caller.game.car:
        answers = {f"Armour {level}": level for level in LEVELS}
        raise Question("Which armour card is that? Add level:1, 2 or 3.", "level", answers)
    return caller.game.car.build["armour"]


class EnterArmour(CarAction, frozen=True):
    """Enter the defence and life that an armour card shows"""

    slash = "batmobile armour"
    example = "defence:2 life:8"
    quick = True
    form = ("defence", "life")
    title = "Its armour card"
    topic = "defence"

    defence: Annotated[int, _DEFENCE]
    life: Annotated[int, _LIFE]
    level: Annotated[
        Level, Option("Which card; the Batmobile's own unless you say", left_out=_card_in_use)
    ] = 1

    def permit(self, caller: BatCaller) -> None:
        car = caller.game.car
        if car and car.build["armour"] == self.level:
            super().permit(caller)
        else:
            caller.need_gm("enter an armour card that is not in use")

    def real_values(self) -> Values:
        return ARMOUR_CARDS[self.level].given((self.defence, self.life))

    def resolve(self, scene: BatScene) -> str:
        ARMOUR_CARDS[self.level].write(scene.game, (self.defence, self.life))
        scene.record(defence=self.defence, life=self.life)
        figures = f"defence {self.defence} and life {self.life}"
        if not (scene.game.car and scene.game.car.build["armour"] == self.level):
            return f"Armour card {self.level} has {figures}"
        car = the_car(scene)
        car.defence = self.defence
        car.set_life(self.life)
        car.confirm("defence", "life")
        if car.wounds:
            scene.step("Kept", f"the {count(car.wounds, 'wound')} that it has taken")
        return f"{car.name} has {figures}"


class ShowBuilds(TableQuery, frozen=True):
    """Show the legal builds, and each weapon's expected wounds"""

    slash = "batmobile builds"
    example = "max_level:10 defence:2"
    belongs_to = Batmobile
    quick = True
    private = True

    max_level: Annotated[int, _MAX_LEVEL]
    defence: Annotated[int, Option("The target's total defence; 0 unless you say")] = 0

    def show(self, caller: BatCaller) -> Page:
        game = caller.game
        builds = legal_builds(game, self.max_level)
        page = Page(f"{count(len(builds), 'legal build')} up to level {self.max_level}")
        page.lines += [
            heading(f"Expected wounds against defence {self.defence}"),
            *self._weapons(game),
        ]
        real_dice = all(c in game.faces for weapon in WEAPONS.values() for c in weapon.pool)
        stand_ins = "" if real_dice else " The dice faces are stand-ins."
        page.lines.append(note(f"Exact, with the rifle rerolling its blanks.{stand_ins}"))
        page.lines.append(Line(f"the levels of {', '.join(SLOTS)}, in that order.", "Builds"))
        for total in sorted({sum(build) for build in builds}, reverse=True):
            codes = ["".join(map(str, build)) for build in builds if sum(build) == total]
            page.lines.append(heading(f"Level {total}"))
            for start in range(0, len(codes), _BUILDS_A_ROW):
                page.lines.append(code(" ".join(codes[start : start + _BUILDS_A_ROW])))
        if caller.running and builds and _is_builder(caller) and not too_late(game):
            page.offers.append(offer("Open the picker", PickParts(self.max_level), None, "likely"))
        return page

    def _weapons(self, game: Batmobile) -> list[Line]:
        aims = [False, True] if designates_itself(game, DESIGNATOR) else [False]
        rows = [["", "plain", "designator"][: len(aims) + 1]]
        for level in game.offered("weapon"):
            weapon = WEAPONS[level]
            expected = (expected_wounds(game, weapon, self.defence, aim) for aim in aims)
            rows.append([weapon.name, *(f"{float(wounds):.2f}" for wounds in expected)])
        return columns(rows)
