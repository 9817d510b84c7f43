"""Leaving off a private page the buttons that its one reader has no right to."""

from dataclasses import replace

from msgspec import structs

from rules.core.pages import Offer
from rules.referee.caller import AnyCaller, Context
from rules.referee.commands import Restricted
from rules.referee.forms import form_of
from rules.referee.requests import Call, Press
from rules.text.refusals import Question, Refusal


def open_to_the_caller(context: Context, offers: list[Offer]) -> list[Offer]:
    return [each for each in offers if _may_press(context, each)]


def _may_press(context: Context, offer: Offer) -> bool:
    press = Press(context.table.last, offer.about, posted=0, form=offer.ask)
    pressed = replace(context, request=structs.replace(context.request, press=press))
    typed = {name: str(value) for name, value in offer.values.items()}
    try:
        caller = AnyCaller(pressed, offer.command)
        if offer.ask:
            form_of(caller, offer.command, typed)
        else:
            call = Call.of(offer.command, typed)
            if isinstance(command := caller.read(call.kind, call.values), Restricted):
                command.permit(caller)
    except Refusal as refusal:
        return isinstance(refusal, Question)
    return True
