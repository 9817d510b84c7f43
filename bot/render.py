"""A page or a refusal as the arguments of a Discord message, within Discord's limits."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.markdown import escape, length, screens, shorten
from bot.tickets import LONGEST, Ticket
from rules.core.commands import Look
from rules.core.errors import Refusal
from rules.core.lines import Line, code, heading
from rules.core.pages import File, Menu, Offer, Page, offer

Message = dict[str, Any]
Row = list[dict[str, Any]]

_COLOUR = discord.Colour(0xE8833A)
_EMBED_LENGTH = 3900
_CONTENT_LENGTH = 2000
_ACTION_ROW, _BUTTON, _SELECT = 1, 2, 3
_FOOTER_LENGTH = 100
_ROWS = 5
_ROW_LENGTH = 5
_PHONE_WIDTH = 44  # in letters, of which each button's edges take five
_EDGES = 5
_STYLES = {
    "owed": discord.ButtonStyle.success,
    "likely": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


def _phone_rows(buttons: Row) -> list[Row]:
    rows: list[Row] = []
    room = 0
    for button in buttons:
        width = len(button["label"]) + _EDGES
        if width > room or len(rows[-1]) == _ROW_LENGTH:
            rows, room = [*rows, []], _PHONE_WIDTH
        rows[-1].append(button)
        room -= width
    return rows


class _Controls(discord.ui.View):
    """Rows of buttons and menus. They only carry tickets, and cogs.controls hears them.

    Nothing listens here, so it skips discord.py's items and holds their payloads alone.
    """

    def __init__(self, seen: int) -> None:
        super().__init__(timeout=None)
        self.stop()  # or discord.py would keep it in memory, waiting for presses
        self._seen = seen
        self._menus: list[Row] = []
        self._groups: list[Row] = []  # of buttons; each starts a new row
        self._ids: set[str] = set()

    def to_components(self) -> list[dict[str, Any]]:
        rows = self._menus + [row for group in self._groups for row in _phone_rows(group)]
        if len(rows) > _ROWS:  # then better that they wrap than go missing
            buttons = [button for group in self._groups for button in group]
            starts = range(0, len(buttons), _ROW_LENGTH)
            rows = self._menus + [buttons[at : at + _ROW_LENGTH] for at in starts]
        return [{"type": _ACTION_ROW, "components": row} for row in rows[:_ROWS]]

    def _custom_id(self, each: Offer, how: str, extra: str) -> str | None:
        """A shortcut that Discord would reject is left out; its command can still be typed."""
        custom_id = str(Ticket.of(each, self._seen, how, extra))
        if length(custom_id) > LONGEST or custom_id in self._ids:
            return None
        self._ids.add(custom_id)
        return custom_id

    def menu(self, menu: Menu) -> None:
        # The row keeps apart two menus that fill the same option.
        if custom_id := self._custom_id(menu.offer, "pick", f"{len(self._menus)}{menu.option}"):
            options = [
                discord.SelectOption(
                    label=shorten(choice.label, 100),
                    value=str(choice.value),
                    description=shorten(choice.help, 100) or None,
                    default=menu.offer.values.get(menu.option) == choice.value,
                ).to_dict()
                for choice in menu.choices
            ]
            select = {"type": _SELECT, "custom_id": custom_id, "placeholder": menu.offer.label}
            self._menus.append([select | {"options": options}])

    def buttons(self, offers: Sequence[Offer], extras: Sequence[str] = ()) -> None:
        buttons = [
            {
                "type": _BUTTON,
                "style": _STYLES[each.weight].value,
                "label": shorten(each.label, 80),
                "custom_id": custom_id,
            }
            for each, extra in zip(offers, extras or [""] * len(offers), strict=True)
            if (custom_id := self._custom_id(each, "ask" if each.ask else "do", extra))
        ]
        self._groups.append(buttons)


def page_message(
    page: Page, look: Look | None = None, screen: int = 0, plain: bool = False
) -> Message:
    """A long look is turned by buttons. A long result keeps its verdict, and attaches the rest."""
    title = f"### {escape(shorten(page.title, 300))}"
    parts = screens(
        page.lines, (_CONTENT_LENGTH - _FOOTER_LENGTH if plain else _EMBED_LENGTH) - length(title)
    )
    screen = min(screen, len(parts) - 1)
    controls, files, footer = _Controls(page.seen), list(page.files), [page.footer]
    for menu in page.menus:
        controls.menu(menu)
    if len(parts) > 1:
        footer.append(f"part {screen + 1} of {len(parts)}")
        if look:
            turns = {"Back": screen - 1, "More": screen + 1}
            turns = {label: to for label, to in turns.items() if 0 <= to < len(parts)}
            offers = [offer(label, look, about=None) for label in turns]
            controls.buttons(offers, [str(to) for to in turns.values()])
        else:
            footer.append("the file has it all")
            whole = "\n".join(map(str, [heading(page.title), *page.lines]))
            files.append(File("result.txt", whole.encode()))
    controls.buttons(page.offers)
    controls.buttons(page.tools)
    embed = discord.Embed(description=f"{title}\n{parts[screen]}".strip(), colour=_COLOUR)
    if any(footer):
        embed.set_footer(text=" · ".join(filter(None, footer)))
    return {
        "content": f"{embed.description}\n{escape(embed.footer.text or '')}" if plain else None,
        "embed": None if plain else embed,
        "view": controls,
        "files": [
            discord.File(io.BytesIO(file.content), file.name, description=file.description)
            for file in files
        ],
    }


def refusal_message(refusal: Refusal) -> Message:
    lines = [Line(shorten(str(refusal), 900))] + [code(refusal.retry)] * bool(refusal.retry)
    text, *overflow = screens(lines, _CONTENT_LENGTH)
    controls = _Controls(refusal.seen)
    controls.buttons(refusal.offers)
    files = [discord.File(io.BytesIO(refusal.retry.encode()), "command.txt")] if overflow else []
    return {"content": text, "embed": None, "view": controls, "files": files}
