"""A run in words, with the steps in which nothing happened folded into one line."""

from collections import defaultdict
from itertools import groupby

from rules.common.turns.clock import EndTurn, Next
from rules.core.events import Befell, Gravity, Moved
from rules.record.log import BOT_PLAYER, result_lines
from rules.referee.play import Outcome
from rules.referee.runs import Run
from rules.text.lines import Line, heading, note
from rules.text.measures import inches
from rules.text.names import listed

_MOST_IN_A_FOLD = 4


def _verdict(outcome: Outcome) -> str:
    return outcome.commit.entry.text.verdict


def lines_of(outcome: Outcome) -> list[Line]:
    brief = outcome.transaction.report.brief
    return result_lines(outcome.commit.entry) if brief is None else brief


def _news_value(outcome: Outcome) -> tuple[Gravity, bool]:
    report, action = outcome.transaction.report, outcome.commit.entry.action
    gravest = max((event.gravity for event in report.events), default=Gravity.ROUTINE)
    return gravest, action != EndTurn.slash and not report.only_counts


def by_the_bot(run: Run) -> list[Outcome]:
    return [each for each in run.outcomes if each.transaction.player == BOT_PLAYER]


def who_is_late(run: Run) -> str:
    names = run.caller.rules.seats(run.caller.game)
    late = dict.fromkeys(names.get(wait.duty.seat or 0, "the GM") for wait in run.late)
    return f"Time is up for {listed(late, most=4)}"


def title_of(run: Run) -> str:
    """What set the run off, and the gravest of the bot's moves that followed, or else the last."""
    if run.is_reminder:
        return "Time is running out"
    if run.late:
        cause = who_is_late(run)
    elif run.outcomes:
        cause = _verdict(run.outcomes[0])
    else:
        return "The plans have been played"
    effect = max(reversed(by_the_bot(run)), key=_news_value, default=None)
    if (
        effect
        and not run.late
        and (run.outcomes[0].transaction.report.only_counts or effect is run.outcomes[0])
    ):
        return _verdict(effect)
    return f"{cause} · {_verdict(effect)}" if effect else cause


def working_of(run: Run) -> list[Line]:
    unasked = by_the_bot(run)
    in_steps = unasked if len(unasked) > 1 else []  # or else the title has every verdict
    in_the_title = run.outcomes[: len(run.outcomes) - len(in_steps)]
    lines = [line for each in in_the_title for line in lines_of(each)]
    lines += _in_steps(run, in_steps)
    if run.late and unasked:
        lines.append(note("I made the default moves. A GM can undo them."))
    return [*lines, *map(note, run.notes)]


def _is_quiet_driving(outcome: Outcome) -> bool:
    """Whether it is only routine driving on the bot's own map, which the picture tells."""
    entry, events = outcome.commit.entry, outcome.transaction.report.events
    is_mapped = any(isinstance(e, Moved) and not _is_by_hand(e) for e in events)
    is_routine = all(isinstance(e, Befell) and e.gravity is Gravity.ROUTINE for e in events)
    is_plain = not (entry.dice or entry.text.notes or outcome.transaction.report.brief)
    return is_mapped and is_routine and is_plain


def _is_by_hand(move: Moved) -> bool:
    return type(move) is Moved and not move.through


def _in_steps(run: Run, unasked: list[Outcome]) -> list[Line]:
    clock_steps = [each for each in unasked if each.commit.entry.action == Next.slash]

    def is_idle(outcome: Outcome) -> bool:
        entry, events = outcome.commit.entry, outcome.transaction.report.events
        if _is_quiet_driving(outcome):
            return True
        if any(outcome is passed for passed in clock_steps[:-1]):
            if outcome.transaction.report.brief == []:
                return True
            only_moves = all(isinstance(event, Moved) for event in events)
            return only_moves and not (entry.dice or entry.text.changes)
        return not lines_of(outcome)

    lines = []
    for idle, outcomes in groupby(unasked, is_idle):
        if idle:
            lines += _folded(run, list(outcomes))
        else:
            for each in outcomes:
                lines += [heading(_verdict(each)), *lines_of(each)]
    if clock_steps and (is_idle(last := clock_steps[-1]) or last.transaction.report.brief):
        lines.append(Line(run.caller.rules.time(run.caller.game), "Now"))
    return lines


def _folded(run: Run, idle: list[Outcome]) -> list[Line]:
    """Counters on a real table still have to be moved, so their inches are added up."""
    overtaken = [e for e in idle if e.transaction.report.only_counts and e is not run.outcomes[-1]]
    told = (each for each in idle if each.commit.entry.action != Next.slash)
    verdicts = list(dict.fromkeys(_verdict(each) for each in told if each not in overtaken))
    if all(each.transaction.report.only_counts for each in run.outcomes):
        return []  # the title has the last count
    if len(verdicts) == 1 and title_of(run).endswith(f" · {verdicts[0]}"):
        verdicts = []
    if len(verdicts) > _MOST_IN_A_FOLD:
        verdicts[_MOST_IN_A_FOLD - 1 : -1] = ["…"]
    moved: dict[int, float] = defaultdict(float)
    for event in (event for each in idle for event in each.transaction.report.events_of(Moved)):
        if _is_by_hand(event):
            moved[event.vehicle] += event.inches
    names = {vehicle.id: vehicle.name for vehicle in run.caller.game.vehicles}
    totals = [Line(f"moves {inches(far)} meanwhile", names[id]) for id, far in moved.items() if far]
    return [Line(" · ".join(verdicts), "Then"), *totals] if verdicts else totals
