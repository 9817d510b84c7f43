"""The menus and buttons of an order sheet."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.commands import Command
from rules.core.pages import MENU_SIZE, THE_CLOCK, Choice, Menu, Offer, open_offers
from rules.ldb.screens.drafts import Draft
from rules.ldb.screens.order_sheet import Sheet

Redraw = Callable[[str, Draft, int], Offer]  # from a label, a draft, and 1 for the second maneuver


def seals(sheet: Sheet, give_order: type[Command]) -> list[Offer]:
    if not sheet.order:
        return []
    draft = sheet.draft.completed(sheet.game, sheet.car).in_short(sheet.game, sheet.car)
    if not (sheet.order.target or sheet.order.nearest):
        draft = replace(draft, target=None)
    values = {"duellist": sheet.duellist.ref, **draft.values}
    is_new, stands = sheet.order != sheet.sealed, bool(sheet.duellist.standing)
    seal = Offer(
        "Seal" if is_new else "This phase only",
        give_order,
        values,
        THE_CLOCK,
        weight="owed" if is_new else "plain",
    )
    keep = Offer("Keep to it", give_order, values | {"standing": True}, THE_CLOCK)
    return open_offers((is_new or stands, seal), (is_new or not stands, keep))


def changes(sheet: Sheet, redraw: Redraw, second: int) -> list[Offer]:
    game, car, draft = sheet.game, sheet.car, sheet.draft
    short, blank = draft.in_short(game, car), Draft().completed(game, car)
    can_turn_twice = draft.move not in (None, "straight") and sheet.maneuvers("then")
    return open_offers(
        (second, redraw("First maneuver", short, 0)),
        (not second and can_turn_twice, redraw("Second maneuver", short, 1)),
        (draft not in (Draft(), blank), redraw("Start again", blank, 0)),
    )


def menus(sheet: Sheet, redraw: Redraw, second: int) -> list[Menu]:
    short = sheet.draft.in_short(sheet.game, sheet.car)

    def menu(label: str, option: str, choices: list[Choice], **cleared: None) -> Menu:
        """The menu's own option stays unabbreviated, so that it shows as the one chosen."""
        draft = replace(short, **{option: getattr(sheet.draft, option)}, **cleared)
        return Menu(redraw(label, draft, second), option, choices[:MENU_SIZE])

    if second:
        steering = menu("Second maneuver", "then", sheet.maneuvers("then"))
    elif sheet.order:
        steering = menu("Maneuver", "move", sheet.maneuvers("move"))
    else:  # a second maneuver may be what no longer fits
        steering = menu("Maneuver", "move", sheet.maneuvers("move"), then=None)
    every = [
        menu("Speed", "speed", sheet.speeds()),
        steering,
        menu("Fire", "fire", sheet.firing_actions()),
        menu("Target", "target", sheet.targets()),
    ]
    return [each for each in every if each.choices]
