"""What sets a run going: a command, or the time."""

import dataclasses

from msgspec.structs import replace

from rules.core.commands import Action, Undoing
from rules.record.log import bot_nonce
from rules.referee.caller import AnyCaller, Context
from rules.referee.pace import SHORTEST_DEADLINE
from rules.referee.play import play
from rules.referee.requests import Call
from rules.referee.runs import Run
from rules.referee.seeds import log_the_new_seed
from rules.referee.store import UNDO_DEPTH, Commit
from rules.referee.waits import Wait, newly_up, players_in, waits_of
from rules.text.refusals import Refusal
from rules.workers import RULES

_CROSSING_SECONDS = 2  # what is sent this soon after a deadline was sent without knowing of it


async def run_command(context: Context, call: Call) -> Run:
    run, earlier = await RULES.run(_begin_with, context, call)
    transaction, undoing = run.outcomes[0].transaction, run.outcomes[0].commit.undoing
    if undoing is Undoing.REVERT:
        _give_back_time(run, context.request.now)
    elif undoing is Undoing.BARRIER and not transaction.sets_pace:
        run.set_deadlines()  # an imported game stands as it was, until someone acts
    elif (_is_move(call) and not run.is_free_roll) or undoing or transaction.sets_pace:
        run.set_pace(held=False)
        await run.go_on()
    run.pinged = [player for player in newly_up(run.waits, earlier) if player != transaction.player]
    seating = run.caller.table.seating
    if (posts := seating.posts).pinned or posts.trouble:
        # An alarm that is only just due goes ahead of any backlog.
        next_edit = max(posts.next_edit, context.request.now)
        run.trouble, seating.posts = posts.trouble, replace(posts, trouble="", next_edit=next_edit)
    return run


def _is_move(call: Call) -> bool:
    return issubclass(call.kind, Action) and not call.kind.side_roll


def _begin_with(context: Context, call: Call) -> tuple[Run, list[Wait]]:
    """A run of this one command, and what the table was waiting for before it."""
    if _is_move(call):
        _refuse_if_crossed(context)
    context, reseeding = _reseeded(context)
    context, start = _started(context, call)
    first = play(context, call)
    transaction, undoing = first.transaction, first.commit.undoing
    if undoing is Undoing.REVERT:
        transaction.table.seating.pace = replace(
            transaction.table.seating.pace, lapsed=frozenset(), resumes=0
        )
    before = None if undoing is Undoing.BARRIER else transaction.before
    run = Run(context, transaction, before, reseeding, start)
    run.is_free_roll = transaction.is_free_roll
    run.outcomes.append(first)
    earlier = []
    if run.game_before and run.waits:
        earlier = waits_of(AnyCaller(context))
    _drop_met_deadlines(run, earlier, context.request.now)
    run.set_pace(missed=0, excused=frozenset(run.pace.dues))
    return run, earlier


def _reseeded(context: Context) -> tuple[Context, Commit | None]:
    """A restored table's first run begins with the entry for its new seed."""
    commit = log_the_new_seed(context.table, context.request.time)
    return (dataclasses.replace(context, table=commit.after) if commit else context), commit


def _started(context: Context, call: Call) -> tuple[Context, Commit | None]:
    """A command that starts its own game follows an entry for that start, saved with it or not."""
    kind = call.kind
    if context.table.seating.running or not (kind.starts_with and kind.belongs_to):
        return context, None
    start = play(context, Call(kind.starts_with, {"game": kind.belongs_to.key()})).commit
    request = replace(context.request, nonce=bot_nonce(start.entry.hash))  # each entry has its own
    return dataclasses.replace(context, request=request, table=start.after), start


def _drop_met_deadlines(run: Run, earlier: list[Wait], now: int) -> None:
    """Drop the deadlines of duties that were met, or that changed hands and start afresh."""
    if dues := run.pace.dues:
        same = {(wait.key, wait.players) for wait in earlier}
        kept = {wait.key for wait in run.waits if (wait.key, wait.players) in same}
        left = run.pace.left | {key: due - now for key, due in dues.items() if key not in kept}
        run.set_pace(
            dues={key: due for key, due in dues.items() if key in kept},
            left=dict(list(left.items())[-UNDO_DEPTH:]),
        )


def _give_back_time(run: Run, now: int) -> None:
    """After an undo, each duty has the time that it had when it was met. A GM's undo pauses."""
    pace = run.pace
    dues = {key: now + max(left, SHORTEST_DEADLINE) for key, left in pace.left.items()}
    run.set_pace(held=pace.held or run.caller.is_gm, dues=dues | pace.dues, timed_out={})
    run.set_deadlines()
    past_reminding = (due for due in run.pace.dues.values() if due - pace.reminder_lead <= now)
    run.set_pace(reminded=max([pace.reminded, *past_reminding]), excused=frozenset(run.pace.dues))


def _refuse_if_crossed(context: Context) -> None:
    if not (timed_out := context.table.seating.pace.timed_out):
        return
    moved_at = timed_out.get(context.table.copy().number_of(context.request.person), 0)
    if context.request.now < moved_at + _CROSSING_SECONDS:
        raise Refusal(
            "Your time ran out as you sent that, so I had moved for you already, and it did "
            "nothing. A GM can undo my move."
        )


async def run_deadlines(context: Context) -> Run:
    """The rest of a stretch, the default moves or the reminder that is due by now."""
    context, reseeding = _reseeded(context)
    caller, now = await RULES.run(AnyCaller, context), context.request.now
    run = await RULES.run(Run, context, caller, caller.game, reseeding)
    earlier, pace = run.waits, run.pace
    timed = [(wait, pace.dues[wait.key]) for wait in earlier if wait.key in pace.dues]
    if pace.resumes:
        await run.go_on()
        run.pinged = players_in(run.waits)
    elif late := [wait for wait, due in timed if due <= now]:
        await run.time_out(late)
        run.pinged = newly_up(run.waits, earlier)
    elif soon := [(wait, due) for wait, due in timed if (pace.reminder_of(due) or due) <= now]:
        run.is_reminder, run.pinged = True, players_in([wait for wait, _ in soon])
        run.set_pace(reminded=max(due for _, due in soon))
    else:
        run.set_deadlines()  # in case another release gave its duties other keys
    return run
