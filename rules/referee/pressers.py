"""Whose vehicle a button acts for, when several vehicles share it."""

from collections.abc import Callable

from rules.core.game import G, V
from rules.core.pages import THE_CLOCK
from rules.core.vehicles import Ref, which_of
from rules.referee.caller import Caller


def pressed_for(caller: Caller[G, V], can: Callable[[V], object]) -> Ref | None:
    """The presser's vehicle that can use a shared button, or None if there is none."""
    press = caller.request.press
    if not (press and press.about == THE_CLOCK):
        return None
    own = list(filter(can, caller.own_vehicles()))
    if len(own) == 1:
        caller.need_fresh(own[0].id)  # the button could not know whose it would be
        return caller.controlled(own[0].ref).ref
    able = own or list(filter(can, caller.game.vehicles if caller.is_gm else ()))
    if able:
        raise which_of("Which vehicle", "vehicle", able)
    return None
