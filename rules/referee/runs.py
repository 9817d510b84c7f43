"""A run: one command or one deadline, and every move that the bot makes in its wake."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rules.chance.computer import choose
from rules.core.commands import Action
from rules.core.computer import Thinking
from rules.core.duties import Duty
from rules.core.game import Game
from rules.core.plans import OPEN_ENDED, AskPlan, Halt, Plan
from rules.core.vehicles import Vehicle
from rules.core.views import View
from rules.record.log import bot_nonce, note_lines
from rules.referee.caller import AnyCaller, Context
from rules.referee.pace import MOST_MISSED, Pace
from rules.referee.plans import go_on_without, is_played_unasked
from rules.referee.play import Outcome, play_unasked
from rules.referee.requests import Request
from rules.referee.store import ChangeSet, Commit
from rules.referee.table import THE_BOT, Table
from rules.referee.waits import Wait, players_in, waits_of
from rules.text.lines import Line, note, small
from rules.text.refusals import Refusal
from rules.workers import RULES, THINKING

_MOST_MOVES, _MOST_TURNS = 200, 3  # that the bot plays in one run
_BREATHING_SPACE = 2  # seconds between two messages of one stretch


class Run:
    def __init__(
        self,
        context: Context,
        caller: AnyCaller,
        game_before: Game[Vehicle] | None,
        reseeding: Commit | None,
        start: Commit | None = None,
    ) -> None:
        self._context, self.game_before = context, game_before
        self._earlier = [commit for commit in (reseeding, start) if commit]
        self.caller = caller  # at the table as it now stands
        self.waits = waits_of(caller)
        self.outcomes: list[Outcome] = []
        self.late: list[Wait] = []  # those whose time ran out
        self._late_at: tuple[int | str, ...] = ()
        self.pinged: list[int] = []
        self.has_played_plans = False
        self._first_round = 0
        self._seen_to: set[tuple[object, ...]] = set()  # each plan's stages that are past
        self._left_to_a_person: set[str] = set()  # the duties that a plan had no answer to
        self.is_reminder = self.is_free_roll = False
        self.notes: list[Line] = []
        if reseeding:
            verdict, table = reseeding.entry.text.verdict, reseeding.after
            self.notes += [note(f"{verdict}."), small(table.commitment_in_words)]
        if start:
            told = start.entry.text
            self.notes.append(note(". ".join([told.verdict, *map(str, told.working)])))
            self.notes += note_lines(start.entry)
        self.trouble = ""  # what the bot could not post or edit since the last reply

    @property
    def before(self) -> Table:
        return self._context.table

    @property
    def pace(self) -> Pace:
        return self.caller.table.seating.pace

    @property
    def change_set(self) -> ChangeSet:
        commits = [*self._earlier, *(each.commit for each in self.outcomes)]
        before = self._earlier[0].before if self._earlier else self.before
        return ChangeSet(before, self.caller.table, commits)

    def set_pace(self, **changes: object) -> None:
        self.caller.table.seating.pace = replace(self.pace, **changes)

    async def go_on(self) -> None:
        """Make every move that needs no person, and give a deadline to what is left."""
        if self.pace.resumes:
            self.set_pace(resumes=0)
            self.waits = await RULES.run(waits_of, self.caller)
        if self.waits and not self.pace.held:
            self._first_round = self.caller.game.round
            for _ in range(_MOST_MOVES):
                if not await self._meet_one():
                    break
            else:
                self._break_off()
        self.set_deadlines()

    def _break_off(self) -> None:
        """Plans go on in another message, as they have an end. Anything else pauses the table."""
        if self.has_played_plans:
            self.set_pace(resumes=self._context.request.now + _BREATHING_SPACE)
            self.waits = []
        else:
            self.set_pace(held=True)

    def set_deadlines(self) -> None:
        pace, dues = self.pace, {}
        if pace.has_deadlines and not pace.held:
            due = pace.due_from(self._context.request.now)
            dues = {w.key: pace.dues.get(w.key, due) for w in self.waits if pace.times(w.duty)}
        self.set_pace(dues=dues)

    async def _meet_one(self) -> bool:
        is_asking = any(isinstance(wait.duty, AskPlan) for wait in self.waits)
        self.has_played_plans |= self._plays_out_alone
        if (self._plans or self.has_played_plans) and not is_asking:
            if self._has_told_enough():
                self._break_off()
                return False
            if await self._play_unprompted():
                return True
        for wait in self.waits:
            try:
                chosen = await self._chosen_for(wait)
            except Halt as why:
                self._halt(self.caller.rules.planning.driver_of(wait.duty), str(why))
                self.waits = await RULES.run(waits_of, self.caller)
                return True
            needs_no_person = chosen or self._is_late(wait) or self._takes_its_default(wait)
            if needs_no_person and await RULES.run(self._meet, wait, chosen):
                return True
        return False

    @property
    def _plans(self) -> dict[int, Plan]:
        return self.caller.table.snapshot.plans

    def _plan_for(self, duty: Duty[Any]) -> Plan | None:
        if duty.seat is None or isinstance(duty, AskPlan):
            return None
        return self._plans.get(self.caller.rules.planning.driver_of(duty))

    def _halt(self, driver: int, why: str) -> None:
        self._plans[driver] = self._plans[driver].halt(self.caller.game, why)

    def _has_told_enough(self) -> bool:
        """Whether this message is full, with nobody to ask."""
        game = self.caller.game
        if not self.has_played_plans or game.round < self._first_round + _MOST_TURNS:
            return False
        return all(
            wait.level or wait.duty.routine or is_played_unasked(self._plan_for(wait.duty), game)
            for wait in self.waits
        )

    async def _play_unprompted(self) -> bool:
        """Make the next move that a plan makes with nothing owed, such as a change of speed."""
        game, planning = self.caller.game, self.caller.rules.planning
        if not planning.has_phases(game):
            return False
        point = game.moment, planning.stage(game)
        running = sorted(id for id, plan in self._plans.items() if plan.is_running(game))
        while drivers := [id for id in running if (id, point) not in self._seen_to]:
            moves = await THINKING.in_slices(self._first_unprompted(drivers, point))
            is_made = await RULES.run(self._make_one, moves) if moves else False
            if is_made:
                self.has_played_plans = True
                return True
        return False

    def _first_unprompted(self, drivers: list[int], point: object) -> Thinking:
        """Most plans have no such move, so they share one visit to the thinking thread."""
        planning = self.caller.rules.planning
        for driver in drivers:
            self._seen_to.add((driver, point))
            plan = self._plans[driver]
            if moves := (yield from planning.unprompted(self._view_from(plan.seat), driver, plan)):
                return moves
            yield
        return []

    async def _chosen_for(self, wait: Wait) -> list[Action]:
        """The moves that the computer or a plan would meet a duty with, the best first."""
        rules, game, duty = self.caller.rules, self.caller.game, wait.duty
        if wait.level:
            view = self._view_from(duty.seat)
            return await THINKING.in_slices(choose(rules, view, duty, wait.level))
        plan = self._plan_for(duty)
        if not plan or wait.key in self._left_to_a_person:
            return []
        # A table that all leave to plans with no end must come back to a person.
        if plan.until == OPEN_ENDED and game.round > self._first_round + 1:
            self._plans[rules.planning.driver_of(duty)] = plan = plan.without_moves()
        thinking = rules.planning.answer(self._view_from(duty.seat), duty, plan)
        if not (moves := await THINKING.in_slices(thinking)):
            self._left_to_a_person.add(wait.key)
        return moves

    def _takes_its_default(self, wait: Wait) -> bool:
        plan = self._plan_for(wait.duty)
        is_absent = plan and plan.harmless_in == self.caller.game.round
        return is_absent or self._goes_by_itself(wait.duty)

    def _view_from(self, seat: int | None) -> View[Game[Vehicle]]:
        whole = View(self.caller.game, self.caller.table.snapshot.secrets)
        return self.caller.rules.seen_from(whole, [] if seat is None else [seat])

    @property
    def _plays_out_alone(self) -> bool:
        """Where only computers are left, they need no GM if the fight has a limit to end it."""
        computer, game, rivals = self.caller.rules.computer, self.caller.game, self.caller.rivals
        if not (computer and rivals and self.pace.auto and game.contest.goals.limit):
            return False
        left = set(computer.seats_left(game)) if computer.can_play(game) else set()
        return len(left) > 1 and left <= rivals.keys()

    def _goes_by_itself(self, duty: Duty[Any]) -> bool:
        """Computers and plans need no GM to reach the end of the round, and go no further alone."""
        computer, game, rivals = self.caller.rules.computer, self.caller.game, self.caller.rivals
        if duty.moves_clock and (rivals or self._plans) and computer and computer.can_play(game):
            people = set(computer.seats_left(game)) - rivals.keys()
            drivers = self.caller.rules.planning.drivers(game).items()
            plans = (self._plans.get(id) for id, driver in drivers if driver.seat in people)
            if not people or (not self.pace.auto and all(p and p.is_running(game) for p in plans)):
                return self._plays_out_alone or not computer.ends_round(game)
        return duty.routine and self.pace.auto

    def _meet(self, wait: Wait, chosen: list[Action]) -> bool:
        duty, is_late, plan = wait.duty, self._is_late(wait), self._plan_for(wait.duty)
        is_planned = not wait.level and (chosen or is_played_unasked(plan, self.caller.game))
        if self._make_one(chosen) or self._make_one(self._default_for(duty)):
            self.has_played_plans |= bool(is_planned)
            return True
        if is_late:
            game = self.caller.game
            still_owed = {duty.key(game) for duty in self.caller.rules.owed(game)}
            self.set_pace(lapsed=self.pace.lapsed & still_owed | {wait.key})
            self.waits = waits_of(self.caller)
        return is_late

    def _is_late(self, wait: Wait) -> bool:
        """Whatever a default move brings on the same seat at the same moment is late too."""
        if not (self.late and self.pace.times(wait.duty)):
            return False
        if wait.key in self.pace.dues:
            return self.pace.dues[wait.key] <= self._context.request.now
        same_seat = any(late.duty.seat == wait.duty.seat for late in self.late)
        return same_seat and self.caller.game.moment == self._late_at

    def _default_for(self, duty: Duty[Any]) -> list[Action]:
        move = duty.default(self._view_from(duty.seat))
        return [move] if move else []

    def _make_one(self, moves: list[Action]) -> bool:
        """Make the first of these moves that the rules allow."""
        for move in moves:
            with suppress(Refusal):
                self._make(move)
                return True
        return False

    def _make(self, move: Action) -> None:
        table, asked = self.caller.table, self._context.request
        request = Request(asked.channel, 0, THE_BOT, bot_nonce(table.last_hash), asked.time)
        self.outcomes.append(play_unasked(Context(self._context.library, request, table), move))
        earlier, self.caller = self.caller.game, self.outcomes[-1].transaction
        # Hundreds of whole copies would hold the event loop whenever garbage is collected.
        self.caller.game.share_with(earlier)
        self.waits = waits_of(self.caller)

    async def time_out(self, late: list[Wait]) -> None:
        self.late, self._late_at = late, self.caller.game.moment
        now = self._context.request.now
        timed_out = self.pace.timed_out | dict.fromkeys(players_in(late), now)
        if any(wait.key not in self.pace.excused for wait in late):
            self.set_pace(missed=self.pace.missed + 1, excused=frozenset(self.pace.dues))
        self.set_pace(timed_out=timed_out)
        go_on_without(
            self.caller.table.snapshot,
            self.caller.rules,
            self.caller.game,
            [wait.duty for wait in late],
        )
        self.waits = await RULES.run(waits_of, self.caller)
        await self.go_on()
        if self.pace.missed >= MOST_MISSED:
            self.set_pace(held=True, dues={})
        seating = self.caller.table.seating
        seating.posts = replace(seating.posts, pinned_shows=0)  # even if no move was made
