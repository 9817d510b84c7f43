"""Who is up, in words and in pings."""

from rules.referee.caller import AnyCaller
from rules.referee.pace import MOST_MISSED
from rules.referee.waits import Wait, first_due, is_paused, lone_rival
from rules.text.lines import Line, note
from rules.text.names import listed

_MOST_IN_FULL = 4


def waiting_lines(caller: AnyCaller, waits: list[Wait], brief: bool = False) -> list[Line]:
    """A line for each seat. In brief, many seats share one."""
    seats, table = caller.rules.seats(caller.game), caller.table
    if name := lone_rival(table, caller.rules, caller.game):
        return [Line(caller.rules.first_step, f"{name} waits for an opponent")]
    owed: dict[str, list[Wait]] = {}
    for wait in waits:
        seat = wait.duty.seat
        who = "the GM" if seat is None else caller.with_owner(seat, seats[seat])
        owed.setdefault(who, []).append(wait)

    computer, why = caller.rules.computer, []
    if computer and any(wait.duty.seat in caller.rivals and not wait.level for wait in waits):
        why = [note(computer.why_it_waits)]
    if brief and len(owed) > _MOST_IN_FULL:
        return [Line(listed(owed, most=8), "Up", until=first_due(table, waits)), *why]
    lines = [
        Line(
            "; ".join(dict.fromkeys(w.duty.what for w in its)),
            f"Up, {who}",
            until=first_due(table, its),
        )
        for who, its in owed.items()
    ]
    return [*lines, *why]


def pause_lines(caller: AnyCaller, waits: list[Wait]) -> list[Line]:
    pace = caller.table.seating.pace
    if not is_paused(pace, waits):
        return []
    paused = "The table is paused"
    if pace.missed >= MOST_MISSED:
        paused += f", as nobody has acted for {MOST_MISSED} deadlines"
    return [note(f"{paused}. Any move resumes it, and so does a GM's Resume.")]


def discord_ids(caller: AnyCaller, players: list[int]) -> list[int]:
    return [caller.table.players[number - 1].id for number in players]
