"""/game pace: who moves the clock, and how long anyone has."""

from typing import Annotated

from rules.core.commands import Command
from rules.core.options import Option, Typed, parsed
from rules.core.pages import Offer, Page
from rules.referee.caller import AnyCaller
from rules.referee.commands import Prompt, TableCommand
from rules.referee.pace import LONGEST_DEADLINE, SHORTEST_DEADLINE, Pace
from rules.referee.transaction import AnyTransaction
from rules.text.durations import duration_in_words, read_duration
from rules.text.lines import Line
from rules.text.refusals import Refusal

_MODES = {"gm": "a GM moves the clock on", "auto": "the clock moves on once nothing is owed"}
_USUAL = ("10m", "1h", "24h", "2 days", "off")


def _read_mode(typed: str) -> str:
    if (mode := typed.lower()) not in _MODES:
        modes = " or ".join(f"{name} ({means})" for name, means in _MODES.items())
        raise Refusal(f"“{typed}” is no mode. Use {modes}.")
    return mode


def _read_deadline(typed: str) -> int:
    if typed.lower() in ("off", "none"):
        return 0
    seconds = read_duration(typed)
    if seconds is None or not SHORTEST_DEADLINE <= seconds <= LONGEST_DEADLINE:
        raise Refusal(
            f"“{typed}” cannot be a deadline. Give one from a minute to two weeks, such as 10m, "
            "24h or 2 days, or else off."
        )
    return seconds


def pace_in_words(pace: Pace) -> str:
    deadline = f"a deadline of {duration_in_words(pace.deadline)}"
    return f"{pace.mode}, with {deadline if pace.deadline else 'no deadline'}"


def _pace_lines(pace: Pace) -> list[Line]:
    lines = [Line(_MODES[pace.mode], "Pace")]
    if pace.deadline:
        lines.append(Line("I remind whoever is late, and then make the harmless move", "Deadline"))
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
            "gm: a GM moves the clock. auto: it moves once nothing is owed",
            read=parsed(_read_mode),
            suggest=lambda caller, typed: _MODES,
        ),
    ] = None
    deadline: Annotated[
        int | None,
        Option(
            "How long anyone has, such as 10m, 24h or 2 days; or off",
            read=parsed(_read_deadline),
            suggest=lambda caller, typed: _USUAL,
        ),
    ] = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if "mode" in typed or "deadline" in typed else ShowPace

    def carry_out(self, transaction: AnyTransaction) -> str:
        was = transaction.table.seating.pace
        deadline = was.deadline if self.deadline is None else self.deadline
        transaction.set_pace((self.mode or was.mode) == "auto", deadline)
        pace = transaction.table.seating.pace
        transaction.report.record(mode=pace.mode, deadline=deadline)
        if was.held and (was.auto, was.deadline) == (pace.auto, pace.deadline):
            return "The table resumes"
        transaction.report.working += _pace_lines(pace)
        return f"The pace is {pace_in_words(pace)}"


class ShowPace(Prompt, frozen=True):
    slash = "game pace?"

    def show(self, caller: AnyCaller) -> Page:
        pace = caller.table.seating.pace
        page = Page(f"{caller.rules.title}: the pace is {pace_in_words(pace)}", _pace_lines(pace))
        if caller.is_gm:
            other = "gm" if pace.auto else "auto"
            switch = Offer(f"Switch to {other}", SetPace, {"mode": other}, None, weight="likely")
            page.offers.append(switch)
            for each in _USUAL:
                page.offers.append(Offer(f"Deadline {each}", SetPace, {"deadline": each}, None))
        return page


def resume_offer(pace: Pace) -> Offer:
    return Offer("Resume", SetPace, {"mode": pace.mode}, weight="owed")


AUTO_PACE = Offer("Run by itself", SetPace, {"mode": "auto"}, None)
