"""Offers as rows of buttons and menus. They only carry tickets, and cogs.controls hears them."""

from collections.abc import Sequence
from typing import TypeVar

import discord
from discord import ui
from msgspec.structs import replace

from bot.messages.layouts import Rows, layout_again
from bot.messages.markdown import shorten
from bot.messages.tickets import Ticket
from rules.core.pages import Menu, Offer

_Button = ui.Button[ui.View]

Labelled = TypeVar("Labelled", _Button, Offer)

_ROWS = 5
_LAYOUT_ROWS = 7  # it can hold more, but each is one of its components
_ROW_LENGTH = 5
MOST_BUTTONS = _ROWS * _ROW_LENGTH
_PHONE_WIDTH = 44  # in letters, of which each button's edges take five
_EDGES = 5
_STYLES = {
    "owed": discord.ButtonStyle.success,
    "likely": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
    "off": discord.ButtonStyle.secondary,
}
_WEIGHTS = list(_STYLES)


def _phone_rows(buttons: Sequence[Labelled]) -> list[list[Labelled]]:
    rows: list[list[Labelled]] = []
    room = 0
    for button in buttons:
        width = len(button.label or "") + _EDGES
        if width > room or len(rows[-1]) == _ROW_LENGTH:
            rows.append([])
            room = _PHONE_WIDTH
        rows[-1].append(button)
        room -= width
    return rows


def _full_rows(buttons: list[_Button]) -> list[list[_Button]]:
    return [buttons[at : at + _ROW_LENGTH] for at in range(0, len(buttons), _ROW_LENGTH)]


def within_rows(offers: Sequence[Offer], most: int) -> Sequence[Offer]:
    """Keep as many offers as fit on a phone, in order. The least likely are left out first."""
    if len(_phone_rows(offers)) <= most:
        return offers
    kept: list[int] = []
    for place in sorted(range(len(offers)), key=lambda place: _WEIGHTS.index(offers[place].weight)):
        if len(_phone_rows([offers[each] for each in sorted([*kept, place])])) <= most:
            kept.append(place)
    return [offers[each] for each in sorted(kept)]


def _unheard(view: ui.View) -> ui.View:
    view.stop()  # or discord.py would keep it in memory, waiting for presses
    return view


def classic_view(rows: Rows) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(rows[:_ROWS]):
        for item in row:
            item.row = number
            view.add_item(item)
    return _unheard(view)


def controls_of(message: discord.Message, *, off: bool = False) -> ui.View | ui.LayoutView:
    """The controls of a message as they were sent, without what anyone has picked since."""
    view: ui.View | ui.LayoutView
    if message.flags.components_v2:
        view = layout_again(message)
    else:
        view = _unheard(ui.View.from_message(message, timeout=None))
    for control in view.walk_children():
        if off and isinstance(control, ui.Button | ui.Select):
            control.disabled = True
    return view


class Controls:
    def __init__(self, seen: int) -> None:
        self._seen = seen
        self._keypad: list[list[_Button]] = []
        self._menus: list[ui.Select[ui.View]] = []
        self._groups: list[list[_Button]] = []  # each starts a new row
        self._tools: list[_Button] = []
        self._ids: set[str] = set()

    def add_menu(self, menu: Menu) -> None:
        # What is picked replaces the option's value, so that takes no room in the ticket.
        rest = {name: value for name, value in menu.offer.values.items() if name != menu.option}
        # The row keeps apart two menus that fill the same option.
        ticket = Ticket.of(
            replace(menu.offer, values=rest), self._seen, "pick", f"{len(self._menus)}{menu.option}"
        )
        if custom_id := self._custom_id(ticket):
            options = [
                discord.SelectOption(
                    label=shorten(choice.label, 100),
                    value=str(choice.value),
                    description=shorten(choice.help, 100) or None,
                    default=menu.offer.values.get(menu.option) == choice.value,
                )
                for choice in menu.choices
            ]
            self._menus.append(
                ui.Select(
                    custom_id=custom_id, placeholder=shorten(menu.offer.label, 150), options=options
                )
            )

    def add_keys(self, offers: Sequence[Offer]) -> None:
        """Keys keep their row as it is. Those that are off may be alike, so each is numbered."""
        first = len(self._ids)
        places = [str(first + n) if e.weight == "off" else "" for n, e in enumerate(offers)]
        self.add_buttons(offers, places)
        self._keypad.append(self._groups.pop())

    def add_tools(self, offers: Sequence[Offer]) -> None:
        """Tools have short labels, and share one row."""
        self.add_buttons(offers)
        self._tools = self._groups.pop()

    def add_buttons(self, offers: Sequence[Offer], extras: Sequence[str] = ()) -> None:
        pairs = zip(offers, extras or [""] * len(offers), strict=True)
        self.add_tickets(
            [(each, Ticket.of(each, self._seen, extra=extra)) for each, extra in pairs]
        )

    def add_tickets(self, tickets: Sequence[tuple[Offer, Ticket]]) -> None:
        buttons: list[_Button] = [
            ui.Button(
                style=_STYLES[each.weight],
                label=shorten(each.label, 80),
                custom_id=custom_id,
                disabled=each.weight == "off",
            )
            for each, ticket in tickets
            if (custom_id := self._custom_id(ticket))
        ]
        self._groups.append(buttons)

    def rows(self, is_layout: bool = False) -> Rows:
        buttons = self._button_rows(_LAYOUT_ROWS if is_layout else _ROWS)
        return [*self._keypad, *([menu] for menu in self._menus), *buttons]

    def _button_rows(self, most: int) -> list[list[_Button]]:
        rows = [row for group in self._groups for row in _phone_rows(group)]
        rows += _full_rows(self._tools)
        if len(self._keypad) + len(self._menus) + len(rows) <= most:
            return rows
        # It is better that buttons wrap on a phone than go missing.
        return _full_rows([button for group in (*self._groups, self._tools) for button in group])

    def _custom_id(self, ticket: Ticket) -> str | None:
        """A shortcut that Discord would reject is left out; its command can still be typed."""
        custom_id = str(ticket)
        if not ticket.fits or custom_id in self._ids:
            return None
        self._ids.add(custom_id)
        return custom_id
