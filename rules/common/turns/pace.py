"""/game pace: who moves the clock, and how long anyone has."""

import re
from typing import Annotated

from msgspec.structs import replace

from rules.core.commands import Command
from rules.core.options import Option, Typed, parsed
from rules.core.pages import NeedsTheBot, Offer, Page
from rules.referee.caller import AnyCaller
from rules.referee.commands import Prompt, TableCommand
from rules.referee.pace import LEAST_NOTICE, LONGEST_DEADLINE, SHORTEST_DEADLINE, Pace
from rules.referee.requests import NO_BOT_USER_HERE
from rules.referee.transaction import AnyTransaction
from rules.text.calendars import Calendar, read_calendar, read_zone, zones
from rules.text.durations import duration_in_words, read_duration
from rules.text.lines import Line, note
from rules.text.names import fold
from rules.text.refusals import Question, Refusal, require

_MODES = {
    "gm": "a GM moves the clock on",
    "auto": "the clock moves on once nothing is owed",
    "own": "at your own table, the turns are yours to keep",
}
OWN_TURNS = "own, so the turns are yours to keep"
_USUAL = ("10m", "1h", "24h", "2 days", "off")
_USUAL_ZONES = (
    "UTC",
    "Europe/London",
    "Europe/Berlin",
    "Australia/Sydney",
    "America/New_York",
    "America/Chicago",
    "America/Los_Angeles",
)


def _read_mode(typed: str) -> str:
    if (mode := typed.lower()) not in _MODES:
        modes = " or ".join(f"{name} ({means})" for name, means in _MODES.items())
        raise Refusal(f"“{typed}” is no mode. Use {modes}.")
    return mode


def read_deadline(typed: str) -> int | Calendar:
    if typed.lower() in ("off", "none"):
        return 0
    seconds = read_duration(typed)
    if seconds is None and (calendar := read_calendar(typed)):
        return calendar
    if seconds is None or not SHORTEST_DEADLINE <= seconds <= LONGEST_DEADLINE:
        raise Refusal(
            f"“{typed}” cannot be a deadline. Give one from a minute to two weeks, such as 10m, "
            "24h or 2 days; days and a time, such as daily 20:00 Europe/London; or else off."
        )
    return seconds


def _deadlines(caller: AnyCaller, typed: Typed) -> list[str]:
    """Once days and a time have been typed, the suggestions finish their zone."""
    so_far = re.fullmatch(r"(.*(?:[0-9]|[ap]m)) +([a-z_/]*)", typed.get("deadline") or "", re.I)
    if so_far and read_duration(so_far[0]) is None:
        return [f"{so_far[1]} {zone}" for zone in zones() if fold(so_far[2]) in fold(zone)]
    return [*_USUAL, "daily 20:00", "Monday and Thursday 20:00"]


def pace_in_words(pace: Pace) -> str:
    if pace.calendar:
        return f"{pace.mode}, with deadlines {pace.calendar}"
    deadline = f"a deadline of {duration_in_words(pace.deadline)}"
    return f"{pace.mode}, with {deadline if pace.deadline else 'no deadline'}"


def pace_at(caller: AnyCaller) -> str:
    return OWN_TURNS if caller.has_own_turns else pace_in_words(caller.table.seating.pace)


def _pace_lines(pace: Pace) -> list[Line]:
    lines = [Line(_MODES[pace.mode], "Pace")]
    if pace.has_deadlines:
        lines.append(Line("I remind whoever is late, and then make the harmless move", "Deadline"))
    if pace.calendar:
        notice = duration_in_words(LEAST_NOTICE)
        lines.append(note(f"A move is due at the first of those that is at least {notice} away."))
    return lines


class SetPace(TableCommand, frozen=True):
    """Let the clock advance by itself, or give each turn a deadline (GM)"""

    slash = "game pace"
    example = "mode:auto deadline:24h"
    for_gm = "set the pace"
    topic = "pace"

    mode: Annotated[
        str | None,
        Option(
            "gm: a GM moves the clock. auto: it moves once nothing is owed. own: no turns",
            read=parsed(_read_mode),
            suggest=lambda caller, typed: _MODES,
        ),
    ] = None
    deadline: Annotated[
        int | Calendar | None,
        Option(
            "Such as 10m or 2 days; or daily 20:00, or Monday and Thursday 8pm; or off",
            length=100,
            read=parsed(read_deadline),
            suggest=_deadlines,
        ),
    ] = None
    zone: Annotated[
        str | None,
        Option(
            "The channel's time zone, for deadlines by the calendar",
            length=40,
            read=parsed(read_zone),
            suggest=lambda caller, typed: zones(),
        ),
    ] = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if typed.keys() & {"mode", "deadline", "zone"} else ShowPace

    def _in_its_zone(self, calendar: Calendar, transaction: AnyTransaction) -> Calendar:
        typed_in = calendar.zone if calendar is self.deadline else ""
        if typed_in and self.zone not in (None, typed_in):
            raise Refusal(f"That names two zones, {typed_in} and {self.zone}. Leave one out.")
        if zone := self.zone or calendar.zone or transaction.table.seating.zone:
            return replace(calendar, zone=zone)
        words = f"In which time zone is {calendar}? For any other, use the zone option."
        raise Question(words, "zone", {zone: zone for zone in _USUAL_ZONES})

    def _leave_the_turns(self, transaction: AnyTransaction) -> str:
        require(not self.deadline, "Turns that I do not keep have no deadline, so leave it out.")
        transaction.set_pace(auto=False, deadline=0, calendar=None, is_set=False)
        require(
            transaction.has_own_turns,
            "I have to keep the turns of a game with my map, a turn order, sealed moves or a "
            "computer rival. Use mode:gm.",
        )
        seating = transaction.table.seating
        seating.zone = self.zone or seating.zone
        transaction.report.record(mode="own", deadline=0)
        return f"The pace is {OWN_TURNS}"

    def carry_out(self, transaction: AnyTransaction) -> str:
        if self.deadline and transaction.request.only_replies:
            raise NeedsTheBot(f"I cannot remind anyone of a deadline, because {NO_BOT_USER_HERE}.")
        seating = transaction.table.seating
        was = seating.pace
        if self.mode == "own":
            return self._leave_the_turns(transaction)
        asked = was.calendar or was.deadline if self.deadline is None else self.deadline
        calendar = self._in_its_zone(asked, transaction) if isinstance(asked, Calendar) else None
        deadline = asked if isinstance(asked, int) else 0
        seating.zone = calendar.zone if calendar else self.zone or seating.zone
        is_set = was.is_set or bool(self.mode or asked)
        transaction.set_pace((self.mode or was.mode) == "auto", deadline, calendar, is_set)
        pace = seating.pace
        transaction.report.record(mode=pace.mode, deadline=pace.deadline)
        if pace.calendar:
            transaction.report.record(calendar=str(calendar))
        elif self.zone:
            transaction.report.step("Time zone", self.zone)
        if was.held and pace_in_words(was) == pace_in_words(pace):
            return "The table resumes"
        transaction.report.working += [] if transaction.has_own_turns else _pace_lines(pace)
        return f"The pace is {pace_at(transaction)}"


class ShowPace(Prompt, frozen=True):
    slash = "game pace?"

    def show(self, caller: AnyCaller) -> Page:
        pace = caller.table.seating.pace
        lines = [] if caller.has_own_turns else _pace_lines(pace)
        page = Page(f"{caller.rules.title}: the pace is {pace_at(caller)}", lines)
        if caller.is_gm:
            other = "gm" if pace.auto else "auto"
            switch = Offer(f"Switch to {other}", SetPace, {"mode": other}, None, weight="likely")
            page.offers.append(switch)
            if caller.has_own_turns:
                page.offers.append(Offer("Switch to gm", SetPace, {"mode": "gm"}, None))
            for each in () if caller.request.only_replies else _USUAL:
                page.offers.append(Offer(f"Deadline {each}", SetPace, {"deadline": each}, None))
        return page


def resume_offer(pace: Pace) -> Offer:
    return Offer("Resume", SetPace, {"mode": pace.mode}, weight="owed")


AUTO_PACE = Offer("Run by itself", SetPace, {"mode": "auto"}, None, weight="owed")
