"""Adding groups, each on a side, and replacing the stand-in deck."""

from copy import deepcopy
from typing import Annotated

from rules.common.game.start import StartOnTheWay
from rules.common.sheets.templates import read_template
from rules.core.box import Values
from rules.core.options import Option, Typed, parsed
from rules.referee.commands import Restricted
from rules.sidecar.box import DECK
from rules.sidecar.commands.men import read_men
from rules.sidecar.commands.options import CycleAction, Player
from rules.sidecar.data import CARD_COUNTS, CREW_NAMES, SIDES, Side, Weapon
from rules.sidecar.mechanics.limits import report_abilities
from rules.sidecar.screens.sheets import men_lines
from rules.sidecar.screens.templates import SHEETS
from rules.sidecar.state import CycleGroup, CycleScene, Group, Infantry, Man, new_man
from rules.text.lines import count
from rules.text.names import whole_numbers
from rules.text.refusals import Refusal, require

_BEST_MORALE = 19

PrintedWeapon = Annotated[Weapon | None, Option("His printed weapon; R unless you say")]
Morale = Annotated[int | None, Option("His Morale; 3 unless you say", high=_BEST_MORALE)]


def _side_for(kind: type[Group]) -> Option[Player]:
    def likeliest(caller: Player, typed: object) -> Side:
        """Prefer the side of your other groups of this kind, then an empty one, then your own."""
        own = caller.own_vehicles()
        empty = [side for side in SIDES if all(g.side != side for g in caller.game.vehicles)]
        alike = [group.side for group in own if isinstance(group, kind)]
        return [*alike, *empty, *(group.side for group in own), *SIDES][0]

    return Option("Which side it fights on", left_out=likeliest, preset=likeliest)


def _saved(kind: type[Group], others_by: str) -> Option[Player]:
    """The option that takes a template of this kind of group."""

    def read(caller: Player, text: str, typed: Typed) -> Group:
        group = read_template(caller, text, typed)
        require(isinstance(group, kind), f"That template is for /sidecar {others_by}.")
        return group

    def menu(caller: Player, typed: Typed) -> dict[str, str]:
        groups = {name: SHEETS.read(each.sheet) for name, each in caller.templates.items()}
        return {n: f"{n}: {SHEETS.describe(g)}" for n, g in groups.items() if isinstance(g, kind)}

    return Option(
        "A saved group to start from", read=read, players_text=True, suggest=menu, closed=True
    )


def _crewman(saved: Man | None, name: str, weapon: Weapon | None, morale: int | None) -> Man:
    """What is typed replaces what his template has."""
    if not saved:
        return new_man(name, weapon or "R", morale)
    man = deepcopy(saved)
    man.name, man.weapon = man.name if name in CREW_NAMES else name, weapon or man.weapon
    if morale is not None:
        man.settings()["morale"].change(str(morale))
    return man


def _muster(scene: CycleScene, group: Group) -> None:
    scene.add(group)
    report_abilities(scene, group)
    scene.working += men_lines(group)
    if any(man.stand_ins for man in group.men):
        scene.note("Values that you left out are stand-ins: /vehicle edit takes the cards' own.")


class AddGroup(CycleAction, frozen=True):
    """Add a two-man group on a sidecar cycle, which you then own"""

    slash = "sidecar add"
    example = "name:B"
    role = "add"
    starts_with = StartOnTheWay
    form = ("name", "side", "driver_morale", "gunner_morale", "template")
    uses_templates = True
    title = "Add a cycle"
    overridable = True
    topic = "cycle"

    name: Annotated[str, Option("The group's name or letter")]
    driver: Annotated[str, Option("The name of the man in position one")] = CREW_NAMES[0]
    gunner: Annotated[str, Option("The name of the man in position two")] = CREW_NAMES[1]
    driver_weapon: PrintedWeapon = None
    gunner_weapon: PrintedWeapon = None
    driver_morale: Morale = None
    gunner_morale: Morale = None
    side: Annotated[Side, _side_for(CycleGroup)] = "Axis"
    template: Annotated[CycleGroup | None, _saved(CycleGroup, "infantry")] = None

    def resolve(self, scene: CycleScene) -> str:
        if scene.game.round > 1:
            scene.forbid("Cycles are handed out at set-up, and the scenario has begun.")
        first, second = self.template.roster if self.template else (None, None)
        driver = _crewman(first, self.driver, self.driver_weapon, self.driver_morale)
        gunner = _crewman(second, self.gunner, self.gunner_weapon, self.gunner_morale)
        group = CycleGroup(id=0, name=self.name, side=self.side, driver=driver, gunner=gunner)
        _muster(scene, group)
        scene.hint("Cycles are only for scenarios that list them.")
        return f"{group.name} mounts up for the {group.side}"


class AddInfantry(CycleAction, frozen=True):
    """Add an infantry group with its men, which you then own"""

    slash = "sidecar infantry"
    example = "name:Rifles men:4,3,3,2"
    starts_with = StartOnTheWay
    form = ("name", "men", "side", "template")
    form_needs_one_of = ("men", "template")
    uses_templates = True
    title = "Add infantry"
    topic = "sides"

    name: Annotated[str, Option("The group's name or letter")]
    men: Annotated[
        list[Man] | None,
        Option(
            "Each man's Morale: 4, 3, 2. With names, Panic and KIA: Hale 4/5/8, Ross 3",
            length=600,
            read=parsed(read_men),
        ),
    ] = None
    side: Annotated[Side, _side_for(Infantry)] = "Allies"
    template: Annotated[Infantry | None, _saved(Infantry, "add")] = None

    def resolve(self, scene: CycleScene) -> str:
        if self.men and self.template:
            raise Refusal("A template has its own men, so leave out either men or template.")
        if not (men := self.template.soldiers if self.template else self.men):
            raise Refusal("Who is in it? Add men, such as 4, 3, 2 for their Morale, or a template.")
        for man in self.men or ():
            require(
                man.morale <= _BEST_MORALE,
                f"No man has Morale {man.morale}. Put a comma between one man and the next.",
            )
        group = Infantry(id=0, name=self.name, side=self.side, soldiers=deepcopy(men))
        _muster(scene, group)
        return f"{group.name} joins the {group.side}"


def _counts(colour: str, help: str) -> Option[object]:
    read = parsed(lambda text: whole_numbers(text, colour, len(CARD_COUNTS), 99))
    return Option(help, length=60, read=read)


class SetDeck(CycleAction, Restricted, frozen=True):
    """Reshuffle the deck, or replace it with your own deck's counts (in a game, GM)"""

    slash = "sidecar deck"
    quick = True
    form, form_needs = ("black", "red"), ("black",)
    title = "The real deck"
    for_gm = "change the deck"
    topic = "deck"

    black: Annotated[
        list[int] | None, _counts("black", "How many black cards show 0, 1, 2 and so on to 6")
    ] = None
    red: Annotated[
        list[int] | None, _counts("red", "The same for red; as black unless you say")
    ] = None

    def permit(self, caller: Player) -> None:
        require(self.black or caller.running, "Give black: seven counts, for the numbers 0 to 6.")

    def real_values(self) -> Values:
        return DECK.given(self.black + (self.red or self.black)) if self.black else {}

    def resolve(self, scene: CycleScene) -> str:
        game = scene.game
        if self.red and not self.black:
            raise Refusal("Give black too: seven counts, for the numbers 0 to 6.")
        if self.black:
            black, red = self.black, self.red or self.black
            require(any(black + red), "A deck needs at least one card.")
            DECK.write(game, black + red)
            scene.step("Black 0-6", ", ".join(map(str, black)))
            scene.step("Red 0-6", ", ".join(map(str, red)))
        game.undrawn = list(game.deck)
        scene.record(deck=list(game.deck))
        cards = count(sum(game.deck), "card")
        return f"The deck now has {cards}" if self.black else f"The deck of {cards} is reshuffled"
