"""A run in words: the gravest thing first, then the dice, then what it all came to."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from rules.common.results.steps import (
    change_lines,
    is_a_count,
    moves_the_clock,
    news_of,
    only_ends_a_turn,
    steps_story,
    verdict_of,
)
from rules.core.events import Gravity, Moved
from rules.core.stories import Happening, Story
from rules.record.log import BOT_PLAYER, note_lines
from rules.referee.play import Outcome
from rules.referee.runs import Run
from rules.text.lines import Line, note
from rules.text.names import listed

_LOSSES_BEFORE_MORE_DICE = 2


class RunText:
    """What a person typed is told whole. Of the bot's moves after it, the gravest are told."""

    def __init__(self, run: Run) -> None:
        self._run, outcomes = run, run.outcomes
        self.typed = next((e for e in outcomes[:1] if e.transaction.player != BOT_PLAYER), None)
        self.played = [e for e in outcomes if e is not self.typed or moves_the_clock(e)]
        self._game = run.caller.game if run.caller.running else None
        self._last_clock: Outcome | None = None
        self.own_story = self._as_the_game_tells_it()
        self.story = self.own_story or self._in_steps()
        self.title, self._lead = self._headline()
        self.left_out = 0  # lines, once `lines` has chosen them

    def _as_the_game_tells_it(self) -> Story | None:
        if not self._game or all(map(is_a_count, self.played)):
            return None
        before = self.played[0].transaction.before
        events = [event for each in self.played for event in each.transaction.report.events]
        return self._run.caller.rules.story(before, self._game, events) if before else None

    def _in_steps(self) -> Story:
        steps = [each for each in self.played if each is not self.typed]
        if not (self._game and steps):
            return Story([], "", [])
        # The last step of the clock says what is to be done now, so it is told whole.
        self._last_clock = next(filter(moves_the_clock, reversed(steps)), None)
        before_it = [each for each in steps if each is not self._last_clock]
        return steps_story(before_it, self._run)

    @property
    def _told_whole(self) -> Outcome | None:
        """The typed command, unless it only counts orders or the game's story covers it."""
        typed = self.typed
        is_covered = typed and self.own_story and moves_the_clock(typed)
        return None if not typed or is_covered or (is_a_count(typed) and self.played) else typed

    def _headline(self) -> tuple[str, Happening | None]:
        run, typed, lead = self._run, self._told_whole, self.story.lead
        if run.is_reminder:
            return "Time is running out", None
        whole = [news_of(each, run.outcomes) for each in (typed, self._last_clock) if each]
        gravity, news = max(whole, key=lambda each: each[0], default=(Gravity.ROUTINE, ""))
        if lead and lead.gravity > gravity:
            return lead.headline, lead
        if gravity > Gravity.ROUTINE:
            return news, None
        if typed:
            return verdict_of(typed), None
        if lead and not run.late:
            return lead.headline, lead
        if run.late:
            return _who_is_late(run), None
        if quiet := self.story.quiet or news:
            return quiet, None
        said = [each for each in run.outcomes if not moves_the_clock(each)]
        return verdict_of(said[-1]) if said else "Play goes on", None

    @property
    def has_working(self) -> bool:
        """Whether the log has more to tell of this run than its reply does."""
        cut_short = [each for each in self.played if each is not self._told_whole]
        has_dice = any(each.commit.entry.dice for each in cut_short)
        has_moves = any(each.transaction.report.events_of(Moved) for each in cut_short)
        is_in_brief = any(map(_is_in_brief, self._run.outcomes))
        return bool(self.left_out or is_in_brief or has_dice or (self.own_story and has_moves))

    def lines(self, room: int, fewest: int) -> list[Line]:
        """The story takes what the rest leaves of the `room`, or else its `fewest` lines."""
        opening, closing = self._opening(), self._closing()
        room -= len(opening) + len(closing)
        most = max(room - len(self.story.losses[:_LOSSES_BEFORE_MORE_DICE]), fewest)
        story, self.left_out = self.story.lines(most, self._lead)
        losses = self.story.losses[: max(room - len(story), 0)]
        return _said_once([*opening, *story, *losses, *closing], self.title)

    def _opening(self) -> list[Line]:
        run, lines = self._run, []
        if run.late and self.played:
            late = "" if self.title == _who_is_late(run) else f"{_who_is_late(run)}. "
            lines.append(note(f"{late}I made the default moves, and a GM can undo them."))
        if typed := self._told_whole:
            if not (moves_the_clock(typed) or only_ends_a_turn(typed)):
                lines.append(Line(verdict_of(typed)))
            lines += _working_of(typed)
            if self.own_story:  # which tells only its own changes
                lines += self._changes([typed])
        return lines

    def _closing(self) -> list[Line]:
        typed, last = self._told_whole, self._last_clock
        others = [each for each in self.played if each is not typed and each is not last]
        briefs = (line for each in others for line in each.transaction.report.brief or ())
        lines = [*self.story.tallies, *briefs, *(_working_of(last) if last else [])]
        if not self.own_story:
            lines += self._changes(self._run.outcomes)
        for each in filter(None, (typed, last)):
            lines += [] if _is_in_brief(each) else note_lines(each.commit.entry)
        return [*lines, *self._run.notes]

    def _changes(self, outcomes: list[Outcome]) -> list[Line]:
        return change_lines([each for each in outcomes if not _is_in_brief(each)], self._game)


def _is_in_brief(outcome: Outcome) -> bool:
    return outcome.transaction.report.brief is not None


def _working_of(outcome: Outcome) -> list[Line]:
    brief = outcome.transaction.report.brief
    return outcome.commit.entry.text.working if brief is None else brief


def _who_is_late(run: Run) -> str:
    names = run.caller.rules.seats(run.caller.game)
    late = dict.fromkeys(names.get(wait.duty.seat or 0, "the GM") for wait in run.late)
    return f"Time is up for {listed(late, most=4)}"


def _said_once(lines: Iterable[Line], title: str) -> list[Line]:
    """Like lines become one that says how often. A chart's rows stay as they are."""
    lines = [line for line in lines if str(line) != title]
    times, once = Counter(lines), []
    for line in lines:
        if line.style == "code":
            once.append(line)
        elif how_often := times.pop(line, 0):
            is_counted = how_often > 1 and line.style == "plain"
            once.append(replace(line, text=f"{line.text} (×{how_often})") if is_counted else line)
    return once
