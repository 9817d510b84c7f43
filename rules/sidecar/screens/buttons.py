"""The buttons: a group's own, and those for a table at which several are up."""

from collections import defaultdict

from msgspec.structs import replace

from rules.common.game.end import END_GAME
from rules.common.sheets.declared_attacks import anyone_declares
from rules.common.turns.clock import done_offer, next_offer
from rules.core.commands import Command
from rules.core.pages import (
    WHOLE_TABLE,
    Offer,
    Weight,
    for_whoever_presses,
    form_offer,
    offer,
    open_offers,
)
from rules.sidecar.commands.attacks import Attacked, Ordnance
from rules.sidecar.commands.close_combat import CloseCombat, Defend
from rules.sidecar.commands.crew import Abandon, Crew, Rally, Swap, TakeOver
from rules.sidecar.commands.gun import Fire, Overrun, RepairGun
from rules.sidecar.commands.movement import Bog, MoveGroup, Stop, Unbog
from rules.sidecar.commands.options import enemies
from rules.sidecar.commands.setup import AddGroup, AddInfantry
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.close_combat import free_men
from rules.sidecar.state import CycleGroup, Group, Sidecar
from rules.text.lines import clipped


def _incoming(
    game: Sidecar, label: str, kind: type[Command], group: Group, weight: Weight, **values: object
) -> Offer:
    """The form for an attack on this group opens for whoever may declare one."""
    own = form_offer(label, kind, group, weight, **values)
    return replace(own, about=WHOLE_TABLE) if anyone_declares(game) else own


def hit_offers(game: Sidecar, group: Group) -> list[Offer]:
    """These buttons follow a hit by ordnance that was given no strength."""
    return [
        _incoming(game, label, Attacked, group, "likely", by=by, once=True)
        for label, by in (("Unboxed hit", "ordnance"), ("Boxed hit", "boxed"))
    ]


def answers(game: Sidecar, group: Group) -> list[Offer]:
    """These buttons answer what has happened to the group."""
    offers = []
    if group.melee:
        offers.append(form_offer("Defend", Defend, group, "owed", defender=group.melee.defender))
    if isinstance(group, CycleGroup) and group.men:
        if limits.mined(group):
            values = {"by": "minefield", "once": True}
            offers.append(_incoming(game, "Minefield", Attacked, group, "owed", **values))
        if group.bog_due:
            offers.append(offer("Red: bogs", Bog(True, group.ref), group.id, "owed"))
            offers.append(offer("Black: no bog", Bog(False, group.ref), group.id, "owed"))
        if not limits.cannot_take_over(group):
            weight: Weight = "plain" if group.done else "owed"
            offers.append(offer("Take over", TakeOver(group.ref), group.id, weight))
    return offers


def _rally_offers(group: Group) -> list[Offer]:
    pinned = group.pinned_men
    if isinstance(group, CycleGroup):
        seats = map(group.seat, pinned)
        return [offer(f"Rally {s}", Rally(s, group.ref), group.id, "likely") for s in seats]
    if len(pinned) == 1:
        values = {"vehicle": group.ref, "men": group.position(pinned[0])}
        return [Offer(f"Rally {pinned[0].name}", Rally, values, group.id, weight="likely")]
    return open_offers((pinned, form_offer("Rally", Rally, group, "likely")))


def _cycle_offers(group: CycleGroup) -> list[Offer]:
    ref, id = group.ref, group.id
    can_fire, with_hero = not limits.cannot_fire(group), not limits.cannot_fire(group, hero=True)
    return open_offers(
        (not limits.cannot_unbog(group), offer("Unbog", Unbog(ref), id, "likely")),
        (not limits.cannot_repair(group), offer("Repair", RepairGun(ref), id, "likely")),
        (
            not (limits.cannot_move(group) or group.bog_due),
            offer("Move", MoveGroup(ref), id, "plain" if group.moving else "likely"),
        ),
        (group.moving, form_offer("Stop", Stop, group, "likely")),
        (can_fire, form_offer("Fire", Fire, group, "likely")),
        (with_hero, form_offer("Fire, black Hero", Fire, group, hero="black")),
        (with_hero and group.gunner.wounded, form_offer("Fire, red Hero", Fire, group, hero="red")),
        (not limits.cannot_overrun(group), form_offer("Overrun", Overrun, group)),
        (not limits.cannot_swap(group), offer("Swap seats", Swap(ref), id)),
        (not limits.cannot_abandon(group), offer("Abandon", Abandon(ref), id, "grave")),
    )


def _attacks_by(game: Sidecar, group: Group) -> list[Offer]:
    def attack(label: str, kind: type[Command], **values: object) -> Offer:
        return Offer(label, kind, {"source": group.ref, **values}, group.id, True, "likely")

    if limits.cannot_attack_on_foot(group):
        return []
    can_close = free_men(game, group) and not all(each.melee for each in enemies(game, group))
    return open_offers(
        (True, attack("Infantry fire", Attacked, by="infantry")),
        (can_close, attack("Close combat", CloseCombat)),
        (True, attack("Ordnance", Ordnance)),
    )


def _attacks_on(game: Sidecar, group: Group) -> list[Offer]:
    # Where the enemy is stored and may attack for himself, he has buttons of his own.
    weight: Weight = "plain" if game.opposed and anyone_declares(game) else "likely"
    return open_offers(
        (True, _incoming(game, "Attacked", Attacked, group, weight)),
        (True, _incoming(game, "Ordnance at it", Ordnance, group, "plain")),
        (not group.melee, _incoming(game, "Close combat on it", CloseCombat, group, "plain")),
    )


def _steps(game: Sidecar, group: Group) -> list[Offer]:
    steps = _rally_offers(group)
    if isinstance(group, CycleGroup):
        steps += _cycle_offers(group)
    attacks_on_foot = not group.riding and enemies(game, group)
    return steps + (_attacks_by if attacks_on_foot else _attacks_on)(game, group)


def panel(game: Sidecar, group: Group) -> list[Offer]:
    if not group.men:
        return []
    return [
        *answers(game, group),
        *_steps(game, group),
        form_offer("Mark a man", Crew, group),
        *open_offers(
            (not (group.done or game.over), done_offer()), (not game.over, next_offer("Next turn"))
        ),
    ]


def muster_offers(game: Sidecar) -> list[Offer]:
    return open_offers(
        (True, form_offer("Add infantry", AddInfantry)),
        (game.round == 1, form_offer("Add a cycle", AddGroup)),
    )


def table_offers(game: Sidecar) -> list[Offer]:
    """Offer the likely steps of all who are up. Groups with a step in common share its button."""
    if game.over:
        return [END_GAME]
    up = [group for group in game.in_play if not group.done]
    steps: dict[str, list[Offer]] = defaultdict(list)
    for step in (step for group in up for step in _steps(game, group) if step.expected):
        steps[step.label].append(step)

    def button(alike: list[Offer]) -> Offer:
        first, owner = alike[0], game.by_id(alike[0].about)
        if alike[1:]:
            return for_whoever_presses(first, "vehicle", "source")
        if owner and any(each is not owner and each.riding == owner.riding for each in up):
            return replace(first, label=f"{first.label} ({clipped(owner.name)})")
        return first

    return [
        *map(button, steps.values()),
        *open_offers((up, done_offer()), (game.vehicles, next_offer("Next turn", "likely"))),
        *muster_offers(game),
    ]
