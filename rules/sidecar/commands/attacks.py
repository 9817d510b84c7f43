"""Attacks that any player declares on a group, perhaps with stored men on foot."""

import re
from typing import Annotated

from rules.common.options import SMALL_NUMBERS, read_own, vehicle_names
from rules.common.sheets.declared_attacks import anyone_declares
from rules.core.options import Option, Typed, parsed, usually
from rules.core.vehicles import Ref, which_of
from rules.core.views import View
from rules.referee.commands import Restricted
from rules.sidecar.commands import options
from rules.sidecar.commands.options import CycleAction, Player, Targets
from rules.sidecar.data import CARD_NUMBERS
from rules.sidecar.mechanics.attacks import Attacker, engage, ordnance_hits, strike
from rules.sidecar.mechanics.limits import cannot_attack_on_foot
from rules.sidecar.state import CycleGroup, CycleScene, Group, Sidecar
from rules.text.refusals import Question, Refusal, require

_TO_HIT = (*(f"0-{n}" for n in CARD_NUMBERS[:0:-1]), *CARD_NUMBERS)  # The easiest is first.


def sources(caller: Player, typed: Typed) -> list[Group]:
    """List the caller's groups that the attack could come from."""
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
    return (own and options.enemies(game, own[0])) or game.in_play


def _only_target(caller: Player, typed: Typed) -> Ref:
    """A player's one cycle is assumed. Any other group has to be named, unless it is alone."""
    own, game = caller.own_vehicles(), caller.game
    if len(own) == 1 and isinstance(own[0], CycleGroup) and not typed.get("source"):
        return own[0].ref
    if len(game.vehicles) < 2:
        return caller.find(None).ref
    require(game.in_play, "Nobody is left to attack.")
    raise which_of("Which group is attacked", "vehicle", game.in_play)


def attacked(targets: Targets) -> Option[Player]:
    def menu(caller: Player, typed: Typed) -> dict[Ref, str]:
        choices = options.target_menu(targets(caller, typed))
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


class Attacked(CycleAction, Restricted, frozen=True):
    """Resolve fire, an ordnance hit or a minefield against a group, yours or another's"""

    slash = "sidecar attacked"
    example = "by:infantry strength:4"
    form = ("vehicle", "by", "strength", "modifier")
    form_needs = ("vehicle",)
    title = "Attack on a group"
    rolls = "cards"
    odds = {"results": "Man"}
    topic = "incoming"

    by: Annotated[
        Attacker,
        Option(
            "What attacks it",
            label="Attacker",
            labels={"ordnance": "ordnance, an unboxed hit", "boxed": "ordnance, a boxed hit"},
        ),
    ]
    strength: Annotated[
        int,
        Option(
            "Its strength, without the target's terrain or movement", low=-20, menu=SMALL_NUMBERS
        ),
    ]
    vehicle: AttackedGroup = None
    modifier: Annotated[
        int,
        Option(
            "The target's terrain, movement and Concealment; they count only on foot",
            low=-20,
            high=20,
            menu=options.modifiers_for(declared_targets),
        ),
    ] = 0
    source: Source = None
    once: bool = False  # The button is for one hit or one minefield.

    def permit(self, caller: Player) -> None:
        options.need_right(caller, self.vehicle, self.once)

    def friends_aimed_at(self, view: View[Sidecar]) -> list[str]:
        return options.comrades(view.game, self.source, self.vehicle)

    def resolve(self, scene: CycleScene) -> str:
        source, group = engage(scene, self.source, self.vehicle)
        outcome = strike(scene, source, group, self.by, self.strength, self.modifier)
        attack = f"{source.name} fires at {group.name}" if source else f"{group.name} is attacked"
        return f"{attack}: {outcome}"


def _read_to_hit(typed: str) -> int:
    """Each step down narrows 0-2 to 0-1, to 0, and then to 1 alone, 2 alone and so on."""
    found = re.fullmatch(r"(0 ?(?:[-–—−]|to) ?)?([0-6])", typed)
    if not found:
        raise Refusal("Give to_hit as on the weapon's card, such as 0-2, 0 or 1.")
    return int(found[2]) if found[1] else -int(found[2])


class Ordnance(CycleAction, Restricted, frozen=True):
    """Draw for whether ordnance hits a group, and with a strength resolve the hit"""

    slash = "sidecar ordnance"
    example = "to_hit:0-2"
    form = ("vehicle", "to_hit", "modifier", "strength", "boxed")
    form_needs = ("vehicle", "strength")
    title = "Ordnance at a group"
    rolls = "cards"
    odds = {"hit": "Hits"}
    topic = "incoming"

    to_hit: Annotated[
        int,
        Option(
            "The numbers that hit at this range, such as 0-2, 0 or 1",
            read=parsed(_read_to_hit),
            menu=usually(*_TO_HIT),
        ),
    ]
    modifier: Annotated[
        int, Option("Other to-hit modifiers; the cycle's own is added for you", low=-9, high=9)
    ] = 0
    vehicle: AttackedGroup = None
    strength: Annotated[
        int | None,
        Option("The strength of a hit, with terrain only on foot", low=-20, menu=SMALL_NUMBERS),
    ] = None
    boxed: Annotated[bool, Option("Whether that is a boxed value, which destroys a cycle")] = False
    source: Source = None
    moving: Annotated[
        bool | None, Option("On foot only: whether the target is moving, so that red misses")
    ] = None

    def permit(self, caller: Player) -> None:
        options.need_right(caller, self.vehicle)

    def friends_aimed_at(self, view: View[Sidecar]) -> list[str]:
        return options.comrades(view.game, self.source, self.vehicle)

    def resolve(self, scene: CycleScene) -> str:
        source, group = engage(scene, self.source, self.vehicle)
        if self.boxed and self.strength is None:
            raise Refusal("Add strength: the boxed value that a hit attacks with.")
        hit = ordnance_hits(scene, group, self.to_hit, self.modifier, self._is_moving(group))
        weapon = f"Ordnance from {source.name}" if source else "The ordnance"
        shot = f"{weapon} {'hits' if hit else 'misses'} {group.name}"
        if not hit or self.strength is None:
            return shot
        by: Attacker = "boxed" if self.boxed else "ordnance"
        return f"{shot}: {strike(scene, source, group, by, self.strength, 0)}"

    def _is_moving(self, group: Group) -> bool:
        """Men on foot move on the players' own table, so they have to say."""
        if isinstance(group, CycleGroup) and group.riding:
            if self.moving not in (None, group.moving):
                raise Refusal(f"{group.name}'s cycle is {group.motion}, so leave out moving.")
            return group.moving
        if self.moving is None:
            words = f"Is {group.name} moving? A red card misses a moving target. Add moving."
            raise Question(words, "moving", {"Moving": True, "Not moving": False})
        return self.moving
