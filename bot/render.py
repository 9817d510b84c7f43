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

_COLOUR = discord.Colour(0xE8833A)
_EMBED_LENGTH = 3900
_CONTENT_LENGTH = 2000
_ROWS = 5
_ROW_LENGTH = 4  # five fit a row, but not a phone
_STYLES = {
    "likely": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


class _Controls:
    """Rows of buttons and menus. They only carry tickets; cogs.controls hears them."""

    def __init__(self, seen: int) -> None:
        self.view = discord.ui.View(timeout=None)
        self._seen, self._row = seen, 0
        self._ids: set[str] = set()

    def _admit(self, ticket: Ticket) -> bool:
        """A shortcut that Discord would reject is left out; its command can still be typed."""
        fits = length(str(ticket)) <= LONGEST and str(ticket) not in self._ids
        self._ids.add(str(ticket))
        return fits and self._row < _ROWS

    def menu(self, menu: Menu) -> None:
        # The row keeps apart two menus that fill the same option.
        ticket = Ticket.of(menu.offer, self._seen, "pick", f"{self._row}{menu.option}")
        if not self._admit(ticket):
            return
        select: discord.ui.Select[Any] = discord.ui.Select(
            custom_id=str(ticket), placeholder=menu.offer.label, row=self._row
        )
        for choice in menu.choices:
            select.add_option(
                label=shorten(choice.label, 100),
                value=str(choice.value),
                description=shorten(choice.help, 100) or None,
                default=menu.offer.values.get(menu.option) == choice.value,
            )
        self.view.add_item(select)
        self._row += 1

    def buttons(self, offers: Sequence[Offer], extras: Sequence[str] = ()) -> None:
        placed = 0
        for place, each in enumerate(offers):
            extra = extras[place] if extras else ""
            ticket = Ticket.of(each, self._seen, "ask" if each.ask else "do", extra)
            if self._admit(ticket):
                label, style = shorten(each.label, 80), _STYLES[each.weight]
                self.view.add_item(
                    discord.ui.Button(
                        label=label, style=style, custom_id=str(ticket), row=self._row
                    )
                )
                placed += 1
                self._row += placed % _ROW_LENGTH == 0
        self._row += placed % _ROW_LENGTH > 0

    def finished(self) -> discord.ui.View:
        self.view.stop()  # or discord.py would keep every view in memory, waiting for presses
        return self.view


def page_message(page: Page, look: Look | None = None, screen: int = 0) -> Message:
    """A long look is turned by buttons. A long result keeps its verdict, and attaches the rest."""
    title = f"### {escape(shorten(page.title, 450))}"
    parts = screens(page.lines, _EMBED_LENGTH - length(title))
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
        "content": None,
        "embed": embed,
        "view": controls.finished(),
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
    return {"content": text, "embed": None, "view": controls.finished(), "files": files}
