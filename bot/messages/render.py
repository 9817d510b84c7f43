"""A page or a refusal as a Discord message, within Discord's limits."""

from collections.abc import Mapping

import discord
from msgspec.structs import replace

from bot.messages.components import MOST_BUTTONS, Controls, within_rows
from bot.messages.drafts import Draft
from bot.messages.layouts import wants_a_layout
from bot.messages.markdown import Linker, escape, length, screens, shorten
from bot.messages.message import CONTENT_LENGTH, Message, with_pings
from rules.core.pages import File, Offer, Page, Redirect
from rules.text.lines import Asked, Line, code, heading, in_reading_order, small
from rules.text.refusals import Refusal

_COLOUR = discord.Colour(0xE8833A)
_EMBED_LENGTH = 3800  # with its footer, it fits a layout too
_FOOTER_LENGTH = 140
_TITLE_LENGTH = 300
_NEWS_LENGTH = CONTENT_LENGTH - 300  # A signature or an invite link may yet be added.


def page_message(page: Page, screen: int, plain: bool, link: Linker) -> Message:
    """A long look is turned by buttons. A long result keeps its verdict, and attaches the rest."""
    is_layout = wants_a_layout(page)
    plain = plain and not is_layout  # a layout needs no Embed Links
    words = escape(shorten(page.title, _TITLE_LENGTH))
    if page.is_news and (content := _as_content(page, f"**{words}**", link)):
        rows = _controls(page).rows()
        return Message(rows, content, None, page.files, page.pings, page.pings_for)
    # Even in news that needs an embed, the title is content.
    title = (
        with_pings(f"**{words}**", page.pings, page.pings_for) if page.is_news else f"### {words}"
    )
    room = (CONTENT_LENGTH - _FOOTER_LENGTH if plain else _EMBED_LENGTH) - length(title)
    texts = screens(page.lines, room, link)
    screen = min(screen, len(texts) - 1)
    files, footer, turns = list(page.files), [page.footer], {}
    if len(texts) > 1:
        footer.append(f"part {screen + 1} of {len(texts)}")
        if page.again:
            turns = {"Back": screen - 1, "More": screen + 1}
            turns = {label: to for label, to in turns.items() if 0 <= to < len(texts)}
        else:
            footer.append("the file has it all")
            whole = "\n".join(map(str, [heading(page.title), *page.lines]))
            files.append(File("result.txt", whole.encode()))
    rows, body = _controls(page, turns).rows(is_layout), texts[screen]
    small_print = " · ".join(filter(None, footer))
    if page.is_planner or page.pins:  # a box would take width from the words
        content = "\n".join(
            filter(None, [f"**{words}**", body, small_print and f"-# {escape(small_print)}"])
        )
        return Message(rows, content, files=files, is_layout=True, is_planner=page.is_planner)
    if plain:
        content = "\n".join(filter(None, [title, body, escape(small_print)]))
        return Message(rows, content, files=files, pings=page.pings, pings_for=page.pings_for)
    embed = discord.Embed(colour=_COLOUR).set_footer(text=small_print or None)
    if page.is_news:
        embed.description = body or None
        return Message(rows, title, embed, files, page.pings, page.pings_for)
    embed.description = f"{title}\n{body}".strip()
    return Message(rows, embed=embed, files=files, is_layout=is_layout)


def _as_content(page: Page, title: str, link: Linker) -> str | None:
    """News as plain content if it fits, as only that pings, notifies and shows with embeds off."""
    lines = [*page.lines, *([small(page.footer)] if page.footer else [])]
    asked = {who.user for line in lines for who in line.asks}
    if others := tuple(Asked("", user=user) for user in page.pings if user not in asked):
        lines = in_reading_order([*lines, Line(page.pings_for, asks=others)])
    body, *overflow = screens(lines, _NEWS_LENGTH - length(title), link, page.pings)
    return None if overflow else f"{title}\n{body}".strip()


def _controls(page: Page, turns: Mapping[str, int] = {}) -> Controls:
    """`turns` holds the screen that each button turns to, on a page that has several."""
    controls = Controls(page.seen)
    for row in page.keypad:
        controls.add_keys(row)
    for menu in page.menus:
        controls.add_menu(menu)
    if page.again and turns:
        offers = [replace(page.again, label=label) for label in turns]
        controls.add_buttons(offers, [str(to) for to in turns.values()])
    controls.add_buttons(
        within_rows(page.offers, page.button_rows)
        if page.is_news and not page.shows_every_offer
        else page.offers
    )
    controls.add_buttons(page.extras)
    controls.add_tools(page.tools)
    return controls


def refusal_message(refusal: Refusal, link: Linker = str, draft: Draft | None = None) -> Message:
    if not isinstance(refusal, Redirect):
        refusal = Redirect(str(refusal))
    lines = [Line(shorten(str(refusal), 900))]
    if refusal.retry:
        lines.append(code(refusal.retry))
    text, *overflow = screens(lines, CONTENT_LENGTH, link)
    controls = Controls(refusal.seen)
    files = [File("command.txt", refusal.retry.encode())] if overflow and refusal.retry else []
    if not draft:
        controls.add_buttons(refusal.offers)
        return Message(controls.rows(), text, files=files)
    tickets = [(each, draft.ticket_for(each, refusal.seen)) for each in refusal.offers]
    if draft.reopening:
        tickets[MOST_BUTTONS - 1 :] = [(Offer("Edit", draft.kind), draft.reopening)]
    controls.add_tickets(tickets)
    if any(draft.is_too_long_for(ticket, each.command) for each, ticket in tickets):
        if length(text + draft.block) <= CONTENT_LENGTH:
            text += draft.block
        else:
            files.append(draft.file)
    return Message(controls.rows(), text, files=files)


def text_message(words: str) -> Message:
    return refusal_message(Refusal(words))
