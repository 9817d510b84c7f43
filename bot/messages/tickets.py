"""What a button, menu or form carries in its custom id, so that it outlives a restart."""

import re
import secrets
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.messages.markdown import length
from rules.core.commands import Command
from rules.core.options import fields_of
from rules.core.pages import Offer
from rules.referee.requests import Press

_LONGEST = 100
_STAMP_LENGTH = 6
_SURE = "y"
# how:seen:about:extra:path:values.
# `extra` is a menu's option, the screen of a long page, a form's stamp, or _SURE.
TEMPLATE = r"(do|ask|pick|form):([0-9]+):(-?[0-9]+|):([a-z_0-9]*):([^:]+):(.*)"
_BAR_IN_TEXT = "\ue000"  # cleaned text has no private-use characters


class Ticket(Struct, frozen=True):
    how: str
    seen: int
    about: int | None
    extra: str
    path: str
    values: tuple[str, ...]

    @classmethod
    def of(cls, offer: Offer, seen: int, how: str, extra: str = "") -> "Ticket":
        values = (offer.values.get(field.name, "") for field in fields_of(offer.command))
        extra = _SURE if offer.sure else extra
        return cls(how, seen, offer.about, extra, offer.command.slash, tuple(map(str, values)))

    @classmethod
    def read(cls, custom_id: str) -> "Ticket | None":
        if not (found := re.fullmatch(TEMPLATE, custom_id)):
            return None
        how, seen, about, extra, path, packed = found.groups()
        values = tuple(value.replace(_BAR_IN_TEXT, "|") for value in packed.split("|"))
        return cls(how, int(seen), int(about) if about else None, extra, path, values)

    def __str__(self) -> str:
        packed = "|".join(value.replace("|", _BAR_IN_TEXT) for value in self.values).rstrip("|")
        about = "" if self.about is None else self.about
        return f"{self.how}:{self.seen}:{about}:{self.extra}:{self.path}:{packed}"

    @property
    def fits(self) -> bool:
        """Whether Discord takes it, and the ticket of the form that it opens."""
        longest = (
            replace(self, how="form", extra="0" * _STAMP_LENGTH) if self.how == "ask" else self
        )
        return length(str(longest)) <= _LONGEST

    def for_form(self) -> "Ticket":
        """New each time, since phones fill in a form as it last was under the same id."""
        form = replace(self, how="form", extra="")
        room = max(_LONGEST - length(str(form)), 0)  # an old button may have left too little
        return replace(form, extra=secrets.token_hex(_STAMP_LENGTH // 2)[:room])

    def press(self, posted: int) -> Press:
        sure = self.extra == _SURE or self.how == "form"  # the question came before the form
        return Press(self.seen, self.about, posted, self.how in ("ask", "form"), sure)

    @property
    def screen(self) -> int:
        return int(self.extra) if self.how == "do" and self.extra.isdigit() else 0

    def typed(self, command: type[Command]) -> Mapping[str, object]:
        pairs = zip(fields_of(command), self.values, strict=False)
        return {field.name: value for field, value in pairs if value}
