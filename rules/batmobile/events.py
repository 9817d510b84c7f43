"""What happens only in this game."""

from rules.core.events import Event, Gravity


class Neutralised(Event, frozen=True):
    gravity = Gravity.WRECK

    miniature: int
