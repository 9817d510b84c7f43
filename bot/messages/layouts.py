"""Discord's Components V2, in which a message's words, pictures and keys are all components.

Only there can a picture sit directly above the keys, and a menu have an id. Such a message can
never be classic again, and a ping in one gives a phone an empty notification.
"""

import secrets
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

import discord
from discord import ui

from bot.messages.markdown import escape
from rules.core.pages import File, Page

LAYOUT_LENGTH = 4000  # of all its texts together
_MOST_COMPONENTS = 40
_PLANNER_ID = 1000  # of a planner's first row, and above any id that Discord gives out itself
_MENU_IDS = range(2 * _PLANNER_ID, 2**31 - _MOST_COMPONENTS)
_PICTURES = (".png", ".gif")

Rows = Sequence[Sequence[ui.Item[Any]]]


def wants_a_layout(page: Page) -> bool:
    """Planners and the pinned table do, and so does any look with a menu. News never does."""
    return not page.is_news and (page.is_planner or page.pins or bool(page.menus))


def is_planner(message: discord.Message) -> bool:
    rows = (each for each in message.components if isinstance(each, discord.ActionRow))
    return any(each.id == _PLANNER_ID for each in rows)


def layout_of(
    content: str | None,
    embed: discord.Embed | None,
    files: Sequence[File],
    rows: Rows,
    *,
    is_planner: bool,
) -> ui.LayoutView:
    """The words come first, then the files, then as many rows as Discord has room for."""
    view = ui.LayoutView(timeout=None)
    if content:
        view.add_item(ui.TextDisplay(content))
    if embed:
        view.add_item(_in_a_box(embed))
    for item in _shown(files):
        view.add_item(item)
    for place, row in enumerate(filter(None, rows)):
        room = _MOST_COMPONENTS - view.total_children_count - 1
        if keys := row[: max(room, 0)]:
            view.add_item(ui.ActionRow(*keys, id=_PLANNER_ID if is_planner and not place else None))
    return _ready(view)


def layout_again(message: discord.Message) -> ui.LayoutView:
    """The message as it was sent. Its files go by their names again, as Discord asks."""
    view = ui.LayoutView.from_message(message, timeout=None)
    for item in view.children:
        for shown in item.items if isinstance(item, ui.MediaGallery) else [item]:
            if isinstance(shown, discord.MediaGalleryItem | ui.File):
                shown.media = _address(PurePosixPath(urlsplit(shown.media.url).path).name)
    return _ready(view)


def _address(name: str) -> str:
    return f"attachment://{name}"


def _in_a_box(embed: discord.Embed) -> ui.Container[ui.LayoutView]:
    small_print = embed.footer.text and f"-# {escape(embed.footer.text)}"
    words = "\n".join(filter(None, [embed.description, small_print]))
    return ui.Container(*([ui.TextDisplay(words)] if words else []), accent_colour=embed.colour)


def _shown(files: Sequence[File]) -> Iterator[ui.Item[ui.LayoutView]]:
    """A file is seen only where a component names it. Pictures come last, to be by the keys."""
    pictures = [each for each in files if each.name.endswith(_PICTURES)]
    yield from (ui.File(_address(each.name)) for each in files if each not in pictures)
    for each in pictures:  # a gallery of several would crop them
        yield ui.MediaGallery(
            discord.MediaGalleryItem(_address(each.name), description=each.description)
        )


def _ready(view: ui.LayoutView) -> ui.LayoutView:
    """Give each menu a new id, since a client may remember what was picked under an old one."""
    menus = (item for item in view.walk_children() if isinstance(item, ui.Select))
    for id, menu in enumerate(menus, secrets.choice(_MENU_IDS)):
        menu.id = id
    view.stop()  # or discord.py would keep it in memory, waiting for presses
    return view
