"""Who attacks whom: the options that name both, and the right to declare it."""

from collections.abc import Callable, Iterable
from typing import Annotated

from rules.common.options import MODIFIERS, read_own, vehicle_names
from rules.common.sheets.declared_attacks import anyone_declares, need_right_to_attack
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref, reference_in, which_of
from rules.sidecar.action import CycleScene, need
from rules.sidecar.display import men_in_brief
from rules.sidecar.limits import cannot_attack_on_foot
from rules.sidecar.men import Man, read_men
from rules.sidecar.options import Player
from rules.sidecar.state import CycleGroup, Group, Sidecar
from rules.text.names import matches
from rules.text.refusals import Refusal, require

Targets = Callable[[Player, Typed], list[Group]]


def enemies(game: Sidecar, group: Group) -> list[Group]:
    """Those that its own player may attack with it."""
    others = [each for each in game.in_play if each.side != group.side]
    if anyone_declares(game):
        return others
    return [each for each in others if group.riding and not isinstance(each, CycleGroup)]


def need_right(caller: Player, target: Ref | None, once: bool = False) -> None:
    """A button dates with its target too. A form does only if it is meant for use once."""
    need_right_to_attack(caller, group := caller.find(target))
    if (press := caller.request.press) and (once or not press.form):
        caller.need_fresh(group.id)


def target_menu(groups: Iterable[Group]) -> dict[Ref, str]:
    return {group.ref: f"{group.name}: {men_in_brief(group)}" for group in groups}


def only_cycles(groups: list[Group]) -> bool:
    return bool(groups) and all(each.riding for each in groups)


def modifiers_for(targets: Targets) -> Callable[[Player, Typed], Iterable[object]]:
    """A form does not ask for terrain where only cycles can be hit."""

    def menu(caller: Player, typed: Typed) -> Iterable[object]:
        return () if only_cycles(targets(caller, typed)) else MODIFIERS(caller, typed)

    return menu


# A cycle's own attacks, on a stored group or on men who are typed.


def cycles_targets(caller: Player, typed: Typed) -> list[Group]:
    return enemies(caller.game, caller.find(typed.get("vehicle")))


def _read_defenders(caller: Player, text: str, typed: Typed) -> list[Man] | Ref:
    names = [group.name for group in caller.game.vehicles]
    # Morales come first: they meant men before any group could be a target.
    if reference_in(text) or (matches(text, names) and not text[0].isdigit()):
        return caller.game.find(text).ref
    try:
        return read_men(text)
    except Refusal:
        if matches(text, names) or (names and not any(map(str.isdigit, text))):
            return caller.game.find(text).ref
        raise


def _other_names(caller: Player, typed: Typed) -> list[str]:
    own = [caller.find(typed["vehicle"])] if typed.get("vehicle") else caller.own_vehicles()
    return [each.name for each in caller.game.in_play if own[1:] or each not in own]


DEFENDERS = Option(
    "A stored group, or each man's Morale: 3, 4 pinned, 2. With Panic and KIA: 3/4/8",
    length=200,
    label="Target",
    read=_read_defenders,
    suggest=_other_names,
    menu=lambda caller, typed: target_menu(cycles_targets(caller, typed)) or None,
)


def permit_cycles_attack(caller: Player, defenders: list[Man] | Ref | None) -> None:
    if isinstance(defenders, Ref) and isinstance(caller.find(defenders), CycleGroup):
        need_right(caller, defenders)


# Attacks that a player declares on a group, perhaps with stored men on foot.


def sources(caller: Player, typed: Typed) -> list[Group]:
    """The caller's groups that the attack could come from."""
    if typed.get("source"):
        return [caller.find(typed["source"])]
    side = typed.get("vehicle") and caller.find(typed["vehicle"]).side
    own = [g for g in caller.own_vehicles() if g.men and not g.riding and g.side != side]
    return [group for group in own if not cannot_attack_on_foot(group)] or own


def declared_targets(caller: Player, typed: Typed) -> list[Group]:
    game = caller.game
    if typed.get("vehicle"):
        return [caller.find(typed["vehicle"])]
    if not anyone_declares(game):
        return [group for group in game.in_play if caller.is_gm or group in caller.own_vehicles()]
    own = sources(caller, typed)
    return (own and enemies(game, own[0])) or game.in_play


def _only_target(caller: Player, typed: Typed) -> Ref:
    """A player's one cycle. Any other group has to be named, unless it is alone."""
    own, game = caller.own_vehicles(), caller.game
    if len(own) == 1 and isinstance(own[0], CycleGroup) and not typed.get("source"):
        return own[0].ref
    if len(game.vehicles) < 2:
        return caller.find(None).ref
    require(game.in_play, "Nobody is left to attack.")
    raise which_of("Which group is attacked", "vehicle", game.in_play)


def attacked(targets: Targets) -> Option[Player]:
    def menu(caller: Player, typed: Typed) -> dict[Ref, str]:
        choices = target_menu(targets(caller, typed))
        require(choices, "There is no group that you can enter that attack on now.")
        return choices

    return Option(
        "The group that is attacked",
        label="Target",
        read=lambda caller, text, typed: caller.find(text).ref,
        left_out=_only_target,
        suggest=lambda caller, typed: [group.name for group in caller.game.in_play],
        menu=menu,
    )


def _only_source(caller: Player, typed: Typed) -> Ref | None:
    groups = [] if typed.get("by") == "minefield" else sources(caller, typed)
    if groups[1:]:
        raise which_of("Which is the source of the attack", "source", groups)
    return groups[0].ref if groups else None


AttackedGroup = Annotated[Ref | None, attacked(declared_targets)]
Source = Annotated[
    Ref | None,
    Option(
        "Your group on foot that attacks; leave it out for your only one",
        read=read_own,
        left_out=_only_source,
        suggest=vehicle_names,
    ),
]


def engage(scene: CycleScene, source: Ref | None, target: Ref | None) -> tuple[Group | None, Group]:
    """The attacking group if it is stored, and the one that is attacked."""
    attackers = scene.vehicle(source) if source else None
    if attackers:
        need(attackers, "attack on foot", cannot_attack_on_foot(attackers))
    group = scene.target(target or 0, attackers) if attackers else scene.vehicle(target)
    need(group, "be attacked", "" if group.men else "nobody is left")
    return attackers, group
