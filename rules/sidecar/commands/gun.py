"""The cycle's gun: fire, overruns and repairs. Its target is a stored group, or typed men."""

from typing import Annotated, get_args

from rules.common.options import SMALL_NUMBERS, acting, target_names
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref, reference_in
from rules.core.views import View
from rules.referee.commands import Restricted
from rules.sidecar.commands import options
from rules.sidecar.commands.men import read_men
from rules.sidecar.commands.options import CycleAction, OwnCycle, Player
from rules.sidecar.data import BOG_COLUMN, COVER, FIREPOWER, NO_OVERRUN, Colour, Terrain
from rules.sidecar.mechanics import gun, limits
from rules.sidecar.mechanics.limits import cycle_group, need
from rules.sidecar.mechanics.movement import red_bogs
from rules.sidecar.state import CycleGroup, CycleScene, Group, Man, Sidecar, new_man
from rules.text.lines import capital
from rules.text.names import matches
from rules.text.refusals import Question, Refusal, require

_OPEN_TO_IT = [terrain for terrain in get_args(Terrain) if terrain not in NO_OVERRUN]


def _targets(caller: Player, typed: Typed) -> list[Group]:
    return options.enemies(caller.game, caller.find(typed.get("vehicle")))


def _read_defenders(caller: Player, text: str, typed: Typed) -> list[Man] | Ref:
    names = [group.name for group in caller.game.vehicles]
    # A number is a Morale, even where a group has it for a name.
    if reference_in(text) or (matches(text, names) and not text[0].isdigit()):
        return caller.game.find(text).ref
    try:
        return read_men(text)
    except Refusal:
        if matches(text, names) or (names and not any(map(str.isdigit, text))):
            return caller.game.find(text).ref
        raise


def _other_names(caller: Player, typed: Typed) -> list[str]:
    others = target_names(caller, typed)
    return [each.name for each in caller.game.in_play if each.name in others]


_DEFENDERS = Option(
    "A stored group, or each man's Morale: 3, 4 pinned, 2. With Panic and KIA: 3/4/8",
    length=200,
    label="Target",
    read=_read_defenders,
    suggest=_other_names,
    menu=lambda caller, typed: options.target_menu(_targets(caller, typed)) or None,
)
Modifier = Annotated[
    int,
    Option(
        "The sum of terrain, Concealment and other modifiers, such as -2",
        low=-20,
        high=20,
        menu=options.modifiers_for(_targets),
    ),
]


def _permit_attack(caller: Player, defenders: list[Man] | Ref | None) -> None:
    if isinstance(defenders, Ref) and isinstance(caller.find(defenders), CycleGroup):
        options.need_right(caller, defenders)


def _firepowers(caller: Player, typed: Typed) -> list[int]:
    group = caller.find(typed.get("vehicle"))
    if not isinstance(group, CycleGroup):
        raise Refusal(f"{group.name} has no cycle. Men on foot fire with /sidecar attacked.")
    need(group, "fire", limits.cannot_fire(group, hero="hero" in typed))
    return [gun.firepower_at(group, at, typed.get("hero"))[0] for at in range(len(FIREPOWER))]


def _range_menu(caller: Player, typed: Typed) -> dict[int, str]:
    return {at: f"Range {at}: firepower {n}" for at, n in enumerate(_firepowers(caller, typed))}


def _needs_menu(caller: Player, typed: Typed) -> dict[int, str]:
    most = max(_firepowers(caller, typed))
    return {needs: str(needs or "Not checked") for needs in range(most + 1)}


def _own_if_any(caller: Player, typed: Typed) -> Ref | None:
    return options.only_cycle(caller, typed) if caller.game.vehicles else None


class Fire(CycleAction, Restricted, frozen=True):
    """Fire the cycle's gun. With range alone, it only reports the firepower"""

    slash = "sidecar fire"
    example = "range:3 strength:3 defenders:3,4,2"
    quick = True
    form = ("defenders", "range", "needs", "strength", "modifier")
    form_needs = ("strength", "defenders")
    rolls = "cards"
    odds = {"effect": "Any effect", "malfunction": "Gun jams", "results": "Man"}
    topic = "cycle-fire"

    range: Annotated[
        int,
        Option("Relative range, from 0 (farthest) to 5 (point blank)", high=5, menu=_range_menu),
    ]
    hero: Annotated[Colour | None, Option("The colour of a Hero card played on the gunner")] = None
    strength: Annotated[
        int | None, Option("The total strength of your Fire cards", menu=SMALL_NUMBERS)
    ] = None
    modifier: Modifier = 0
    defenders: Annotated[list[Man] | Ref | None, _DEFENDERS] = None
    vehicle: Annotated[Ref | None, acting(_own_if_any)] = None
    needs: Annotated[
        int,
        Option(
            "The firepower that your Fire cards need. If the gun has less, no card is drawn",
            label="Firepower needed",
            menu=_needs_menu,
        ),
    ] = 0

    def permit(self, caller: Player) -> None:
        _permit_attack(caller, self.defenders)

    def friends_aimed_at(self, view: View[Sidecar]) -> list[str]:
        return options.comrades(view.game, self.vehicle, self.defenders)

    def resolve(self, scene: CycleScene) -> str:
        if self.vehicle:
            group = cycle_group(scene, self.vehicle)
        else:
            group = CycleGroup(id=0, name="The cycle", driver=new_man(""), gunner=new_man(""))
        has = gun.check_firepower(scene, group, self.range, self.hero, self.needs)
        if self.strength is None:
            require(not self.defenders, "Add strength: the total of the Fire cards that you play.")
            scene.hint("It can play Fire cards that need this or less. No national bonus applies.")
            return has
        target = gun.defending(scene, group, self.defenders) if self.defenders else None
        return gun.fire_gun(scene, group, target, self.strength, self.modifier)


class RepairGun(CycleAction, frozen=True):
    """Try to repair the cycle's malfunctioned gun"""

    slash = "sidecar repair"
    rolls = "cards"
    odds = {"weapon": "The gun ends up"}
    topic = "malfunction"

    vehicle: Annotated[Ref | None, options.able_cycle(limits.cannot_repair)] = None

    def resolve(self, scene: CycleScene) -> str:
        return gun.repair_gun(scene, cycle_group(scene, self.vehicle))


def _terrains(caller: Player, typed: Typed) -> list[Terrain]:
    """A form does not ask for a cycle's terrain, which is stored."""
    return [] if options.only_cycles(_targets(caller, typed)) else _OPEN_TO_IT


class Overrun(CycleAction, Restricted, frozen=True):
    """Overrun a group at range 5, with a sideways Movement card"""

    slash = "sidecar overrun"
    example = "defenders:3,4"
    form = ("defenders", "terrain", "modifier", "cover")
    form_needs = ("terrain",)
    title = "Overrun at range 5"
    rolls = "cards"
    odds = {
        "effect": "Any effect",
        "destroyed": "Cycle wrecked",
        "malfunction": "Gun jams",
        "results": "Man",
    }
    topic = "overrun"

    defenders: Annotated[list[Man] | Ref, _DEFENDERS]
    modifier: Modifier = 0
    cover: Annotated[
        bool, Option("They are in brush, buildings, walls, woods or smoke", label="Smoke or cover")
    ] = False
    vehicle: OwnCycle = None
    terrain: Annotated[
        Terrain | None,
        Option("Their terrain, to check cover and bogging", menu=_terrains),
    ] = None
    bog_red: Annotated[
        bool | None, Option("For gully, woods, stream or wire: whether the bog check was red")
    ] = None

    def permit(self, caller: Player) -> None:
        _permit_attack(caller, self.defenders)

    def friends_aimed_at(self, view: View[Sidecar]) -> list[str]:
        return options.comrades(view.game, self.vehicle, self.defenders)

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "overrun", limits.cannot_overrun(group))
        target = gun.defending(scene, group, self.defenders)
        known = target.terrain if isinstance(target, CycleGroup) and target.riding else None
        terrain = self.terrain or known
        if not terrain and target.stored and self.bog_red is None:
            words = f"What terrain is {target.name} in? It decides cover and bogging. Add terrain."
            raise Question(words, "terrain", {capital(each): each for each in _OPEN_TO_IT})
        if terrain in NO_OVERRUN:
            need(group, "overrun", f"no vehicle overruns into a {terrain}")
        if terrain in BOG_COLUMN and self.bog_red is None:
            raise Question(
                f"A bog check comes first: draw a real card. Is its number in position column "
                f"{BOG_COLUMN[terrain]} red? Press a button, or add bog_red.",
                "bog_red",
                {"Red: bogs": True, "Black: no bog": False},
            )
        if self.bog_red and red_bogs(scene, terrain):
            return gun.bogs_down(scene, group, terrain)
        return gun.overrun(scene, group, target, self.modifier, self.cover or terrain in COVER)
