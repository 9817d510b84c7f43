"""What a button, menu or form carries in its custom id, so that it outlives a restart."""

import re
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from functools import cache
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bot.messages.markdown import length
from rules.core.commands import Action, Command
from rules.core.options import fields_of
from rules.core.pages import Offer
from rules.referee.requests import Press
from rules.text.names import clean

_LONGEST = 100
_STAMP_LENGTH = 6
_SURE = "y"
# how.shape:seen:about:extra:path:values.
# `extra` is a menu's option, the screen of a long page, a form's stamp, or _SURE.
# "edit" and "send" are as "ask" and "do", but `extra` begins with a bit for each drafted field.
_FORMAT = r"(do|ask|pick|form|edit|send)\.?([\w-]*):([0-9]+):(-?[0-9]+|):([a-z_0-9]*):([^:]+):(.*)"
_BAR_IN_TEXT = "\ue000"  # cleaned text has no private-use characters


@cache
def shape_of(command: type[Command]) -> str:
    """A short mark that changes with the command's fields, which a ticket holds by position."""
    names = " ".join(field.name for field in fields_of(command))
    return urlsafe_b64encode(crc32(names.encode()).to_bytes(4)).decode()[:2]


def _carried(command: type[Command]) -> list[str]:
    """The options that a ticket holds, in order. Entered dice come last."""
    rolls = [command.rolls] if issubclass(command, Action) and command.rolls else []
    return [*(field.name for field in fields_of(command)), *rolls]


class Ticket(Struct, frozen=True):
    how: str
    shape: str
    seen: int
    about: int | None
    extra: str
    path: str
    values: tuple[str, ...]

    @classmethod
    def of(cls, offer: Offer, seen: int, how: str = "", extra: str = "") -> "Ticket":
        how = how or ("ask" if offer.ask else "do")
        values = (offer.values.get(name, "") for name in _carried(offer.command))
        extra = _SURE if offer.sure else extra
        shape, path = shape_of(offer.command), offer.command.slash
        return cls(how, shape, seen, offer.about, extra, path, tuple(map(str, values)))

    @classmethod
    def read(cls, custom_id: str) -> "Ticket | None":
        if not (found := re.fullmatch(_FORMAT, custom_id)):
            return None
        how, shape, seen, about, extra, path, packed = found.groups()
        values = tuple(value.replace(_BAR_IN_TEXT, "|") for value in packed.split("|"))
        return cls(how, shape, int(seen), int(about) if about else None, extra, path, values)

    def __str__(self) -> str:
        packed = "|".join(value.replace("|", _BAR_IN_TEXT) for value in self.values).rstrip("|")
        about = "" if self.about is None else self.about
        return f"{self.how}.{self.shape}:{self.seen}:{about}:{self.extra}:{self.path}:{packed}"

    @property
    def fits(self) -> bool:
        """Whether Discord takes it, and the ticket of the form that it opens."""
        longest = self.for_form() if self.how in ("ask", "edit") else self
        return length(str(longest)) <= _LONGEST

    def for_form(self) -> "Ticket":
        """A form's id is new each time, since phones fill it in as it last was under that id."""
        return replace(self, how="form", extra=secrets.token_hex(_STAMP_LENGTH // 2))

    def with_draft(self, how: str, command: type[Command], draft: Mapping[str, str]) -> "Ticket":
        """A ticket holds the draft's texts if it can, or else leaves them to its message."""
        names = [field.name for field in fields_of(command)]
        bits = sum(1 << place for place, name in enumerate(names) if name in draft)
        marked = replace(self, how=how, extra=f"{bits:x}{_SURE if self._is_sure else ''}")
        texts = {**self.typed(command), **draft}
        whole = replace(marked, values=tuple(texts.get(name, "") for name in names))
        if whole.fits and all(text == clean(text) for text in draft.values()):
            return whole
        return marked.without_draft(command)

    def draft(self, command: type[Command], kept: Mapping[str, str]) -> dict[str, str]:
        """Each drafted field's text, from here or else from what its message has kept."""
        texts = {**kept, **self.typed(command)}
        return {name: texts.get(name, "") for name in self._drafted(command)}

    def without_draft(self, command: type[Command]) -> "Ticket":
        drafted, pairs = self._drafted(command), zip(fields_of(command), self.values, strict=False)
        return replace(self, values=tuple("" if f.name in drafted else text for f, text in pairs))

    @property
    def has_draft(self) -> bool:
        return self.how in ("edit", "send")

    def _drafted(self, command: type[Command]) -> list[str]:
        bits = int(self.extra.removesuffix(_SURE), 16) if self.has_draft else 0
        return [field.name for place, field in enumerate(fields_of(command)) if bits >> place & 1]

    @property
    def _is_sure(self) -> bool:
        if self.has_draft:
            return self.extra.endswith(_SURE)
        return self.extra == _SURE or self.how == "form"  # the question came before the form

    def press(self, posted: int) -> Press:
        is_form = self.how in ("ask", "form", "edit")
        return Press(self.seen, self.about, posted, is_form, self._is_sure)

    @property
    def screen(self) -> int:
        return int(self.extra) if self.how == "do" and self.extra.isdigit() else 0

    def typed(self, command: type[Command]) -> Mapping[str, str]:
        pairs = zip(_carried(command), self.values, strict=False)
        return {name: value for name, value in pairs if value}
