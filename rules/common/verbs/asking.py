"""What the cogs await for a plain verb: its command, its form and its suggestions."""

from contextlib import suppress

from msgspec.structs import replace

from rules.common.verbs.routing import Routed, route, suggestions
from rules.core.commands import Command
from rules.core.options import Typed
from rules.core.pages import AS_TYPED, Redirect
from rules.referee.forms import Form
from rules.referee.referee import Referee
from rules.referee.requests import Press, Request, options_of
from rules.text.refusals import Refusal


async def routed(referee: Referee, request: Request, home: type[Command], typed: Typed) -> Routed:
    return await referee.consult(request, lambda caller: route(caller, home, typed))


async def form_for(referee: Referee, request: Request, to: Routed) -> tuple[Form, Typed]:
    """A verb's form, and the options that it has no room to show, which its ticket must carry."""
    texts, fields = to.texts, to.kind.__struct_fields__
    extras = {name: text for name, text in texts.items() if name not in fields or not text}
    shown = extras or {name: text for name, text in texts.items() if name in to.kind.form}
    known = {name: text for name, text in texts.items() if name not in shown}
    press = Press(to.seen, AS_TYPED, int(request.nonce), form=True, sure=True)
    try:
        return await referee.form(replace(request, press=press), to.kind, known, shown), known
    except Redirect as told:
        if extras:  # no button can carry these
            told.offers = [each for each in told.offers if each.command is not to.kind]
        told.offers = [
            replace(each, about=AS_TYPED) if each.command is to.kind else each
            for each in told.offers
        ]
        raise


async def suggested(
    referee: Referee, request: Request, home: type[Command], option: str, typed: Typed
) -> list[str]:
    """The channel's game suggests, or else the verb's quick roll does."""
    with suppress(Refusal):
        names = await referee.consult(
            request, lambda caller: suggestions(caller, home.slash, option, typed)
        )
        if names is not None:
            return names
        field = next(field for field in options_of(home) if field.name == option)
        if field.option.suggest:
            return await referee.suggest(request, home, field, typed)
        return list(map(str, field.choices))
    return []
