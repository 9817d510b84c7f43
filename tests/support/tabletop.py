"""The rules alone, with no Discord and no database: typed commands in, facts out."""

import asyncio
import json
import random
from contextlib import suppress
from unittest.mock import patch

import msgspec
import pytest

from cogs.batmobile import BatmobileCog
from cogs.battlecars import BattlebikesCog
from cogs.carwars import CarWarsCog
from cogs.ldb import LeagueCog
from cogs.sidecar import SidecarCog
from cogs.table import TableCog
from rules.chance.branches import SampleDice
from rules.core.commands import Undoing
from rules.core.engine import apply
from rules.core.events import Event, read_events
from rules.core.options import fields_of
from rules.core.pages import Page, Redirect
from rules.core.views import View
from rules.games import RULESETS
from rules.record.log import bot_nonce, entry_lines
from rules.referee.caller import Context, load
from rules.referee.export import attach_export
from rules.referee.library import Library
from rules.referee.play import play, play_unasked
from rules.referee.referee import weigh
from rules.referee.requests import Call, Press, Request, options_of
from rules.referee.run_starts import run_command
from rules.referee.store import LAYOUTS, UndoPoint
from rules.referee.table import THE_BOT, Person, Table
from rules.referee.waits import waits_at
from rules.text.refusals import Refusal
from tests.support.commands import split_command
from tests.support.templates import TEMPLATES

PEOPLE = {name: Person(number, name) for number, name in enumerate(["gm", "ann", "ben"], 1)}

ABSENT = "(absent)"
TIME = "2026-01-01T00:00:00+00:00"

LIBRARY = Library(RULESETS)
for cog in (TableCog, BattlebikesCog, CarWarsCog, LeagueCog, SidecarCog, BatmobileCog):
    LIBRARY.add(cog.offers)


class Tabletop:
    def __init__(self, *lines, seed=bytes(32)):
        self.table, self.undo_points, self.entries, self.templates = Table(seed), [], [], {}
        self.layouts, self._keys = {}, random.Random(seed)
        self.shelves, self.openings = {}, {}
        self.run(*lines)

    def context(self, by="gm"):
        request = Request(1, 1, PEOPLE[by], nonce=str(1000 + self.table.last), time=TIME)
        points = self.undo_points[-1:]
        has_cars = self.table.snapshot.game in ("carwars", "ldb")
        templates = TEMPLATES | self.templates if has_cars else self.templates
        game = "carwars" if has_cars else self.table.snapshot.game
        shelves = {**self.shelves, game: templates, LAYOUTS: self.layouts}
        return Context(LIBRARY, request, self.table, shelves, points, openings=self.openings)

    def call(self, line, by="gm", **more):
        path, typed = split_command(line)
        typed = {k: PEOPLE[v] if k in ("player", "controller") else v for k, v in typed.items()}
        kind = LIBRARY.commands[path]
        known = {*kind.__struct_fields__, *(field.name for field in options_of(kind))}
        assert set(typed) <= known, f"no such option in {line}"
        if file := more.pop("file", None):
            typed["file"] = fields_of(kind)[0].option.read_file(file)
        call = Call.of(kind, typed | more | {"confirmed": True})
        if call.kind is not kind:
            raise Refusal("It needs a picker or a confirmation first.")
        return self.context(by), call

    def do(self, line, by="gm", spare=False, file=None):
        """The facts of an action. Any dice that it enters must all be used."""
        # The bot's dice follow from the log's hash, which covers a key that is drawn at random.
        with patch("secrets.token_bytes", self._keys.randbytes):
            outcome = play(*self.call(line, by, file=file))
        assert spare or not getattr(outcome.transaction.dice, "unused", None), (
            f"spare dice in {line}"
        )
        return self.keep(outcome)

    def insist(self, line, by="gm"):
        """Do this, which must draw a question first, by the question's one button."""
        with pytest.raises(Redirect) as asked:
            self.do(line, by)
        (yes,) = asked.value.offers
        context = self.context(by)
        press = Press(self.table.last, yes.about, 10**6, form=False, sure=yes.sure)
        context.request = msgspec.structs.replace(context.request, press=press)
        with patch("secrets.token_bytes", self._keys.randbytes):
            self.keep(play(context, self.call(line, by)[1]))
        return self

    def refereed(self, line, by="gm"):
        """Do this, and have the bot make each move that follows, such as a plan's."""
        with patch("secrets.token_bytes", self._keys.randbytes):
            run = asyncio.run(run_command(*self.call(line, by)))
        for outcome in run.outcomes:
            self.keep(outcome)
        self.table = run.caller.table
        return self

    def unasked(self, move):
        """Make a move as the bot does."""
        request = Request(1, 1, THE_BOT, bot_nonce(self.table.last_hash), time="")
        return self.keep(play_unasked(Context(LIBRARY, request, self.table), move))

    def tried(self, move):
        everything = View(self.game, self.table.snapshot.secrets)
        return apply(self.rules, everything, move, SampleDice(random.Random(0)))

    def keep(self, outcome):
        commit = outcome.commit
        if commit.undoing is Undoing.STEP:
            self.undo_points.append(UndoPoint(commit.entry, self.table.snapshot))
        elif commit.undoing:
            del self.undo_points[-1 if commit.undoing is Undoing.REVERT else 0 :]
        self.table, saved = commit.after, outcome.transaction.templates
        if outcome.transaction.context.shelves:  # the bot's own moves are given none
            self.templates = {n: each for n, each in saved.items() if each != TEMPLATES.get(n)}
        self.layouts, self.shelves = outcome.transaction.layouts, outcome.transaction.shelves
        if commit.opening:
            self.openings[commit.entry.n] = commit.opening
        self.entries.append(commit.entry)
        assert commit.before.game is None or commit.before.game == load(
            LIBRARY.rulesets[commit.before.snapshot.game], commit.before.snapshot
        ), "a game that is only to be read was changed"
        return commit.entry.facts

    def run(self, *lines):
        for line in lines:
            self.do(line)
        return self

    def refused(self, line, by="gm"):
        with pytest.raises(Refusal) as refusal:
            self.do(line, by, spare=True)
        return str(refusal.value)

    def allows(self, line, by="gm"):
        """Whether the rules would take this. Nothing is changed either way."""
        try:
            play(*self.call(line, by))
        except Refusal:
            return False
        return True

    def odds(self, line):
        return asyncio.run(weigh(*self.call(line, "gm", odds=True), seed=1)).odds

    def export(self):
        exporting = attach_export(page := Page(""), self.table, self, LIBRARY, 2**30)
        with suppress(StopIteration):
            exporting.send(None)  # the archive below never waits
        return page.files[0].content

    async def raw_entries(self, *, upto, size):
        return [msgspec.json.encode(entry) for entry in reversed(self.entries)]

    async def seeds(self, *, first, last):
        return {e.commitment: e.facts["seed"] for e in self.entries if "seed" in e.facts}

    def look_at_everything(self):
        game, rules = self.game, self.rules
        for describe in (rules.summary, rules.owed, rules.table_offers):
            describe(game)
        for vehicle in game.vehicles:
            rules.sheet(game, vehicle, whole=True)
            rules.panel(game, vehicle)

    def events(self, kind=Event):
        """The last entry's events of this kind, in order."""
        return events_in(self.entries[-1].events, kind)

    @property
    def logged_events(self):
        """Each entry's events, as the log keeps them."""
        return [entry.events for entry in self.entries]

    @property
    def up(self):
        return who_is_up(self.table)

    @property
    def plans(self):
        return self.table.snapshot.plans

    @property
    def said(self):
        entry = self.entries[-1]
        return "\n".join([entry.text.verdict, *map(str, entry_lines(entry))])

    @property
    def state(self):
        return json.loads(self.table.snapshot.state)

    @property
    def game(self):
        return load(self.rules, self.table.snapshot)

    @property
    def rules(self):
        return LIBRARY.rulesets[self.table.snapshot.game]

    def left(self, name, part):
        return self.game.find(name).tracks[part].remaining


def events_in(logged, kind=Event):
    return [event for event in read_events(logged) if isinstance(event, kind)]


def who_is_up(table):
    """The names of the seats that the table waits for, with "GM" for what only a GM can do."""
    rules = LIBRARY.rulesets[table.snapshot.game]
    game = load(rules, table.snapshot)
    names = {None: "GM", **rules.seats(game)}
    return list(dict.fromkeys(names[wait.duty.seat] for wait in waits_at(table, rules, game)))


def holds(facts, **expected):
    """None is a value like any other. A fact that must not be there is expected as ABSENT."""
    assert {name: facts.get(name, ABSENT) for name in expected} == expected
