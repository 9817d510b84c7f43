"""A table of planners on the real referee, with no Discord and no database."""

from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

import pytest

from rules.common.results.page import result_page
from rules.core.views import View
from rules.record.log import BOT_PLAYER
from rules.referee.caller import load
from rules.referee.requests import Request
from rules.referee.table import THE_BOT
from rules.text.refusals import Refusal
from tests.support.pressing import Room
from tests.support.tabletop import LIBRARY, events_in, who_is_up


def text_of(page):
    return "\n".join(filter(None, [page.aside, page.title, *map(str, page.lines)]))


def keys_of(page):
    keys = [*page.offers, *page.tools, *(key for row in page.keypad for key in row)]
    return {each.label: each for each in keys}


class Arena(Room):
    """Its `page` is the last answer, and its `said` the words of that."""

    async def do(self, line, by="gm"):
        self.page = await self.type(line, by)
        return self.page

    async def run(self, *lines, seed=0):
        with patch("secrets.token_bytes", Random(seed).randbytes):
            for line in lines:
                await self.do(*((line,) if isinstance(line, str) else line))
        return self

    async def tap(self, label, by, page=None):
        page = page or self.page
        self.page = await self.press(page, keys_of(page)[label], by)
        return self.page

    async def refused(self, line, by):
        before = self.saved
        with pytest.raises(Refusal) as refusal:
            await self.type(line, by)
        assert self.saved is before
        return str(refusal.value)

    async def wake(self):
        """Pass the time to the table's next alarm, as the scheduler does."""
        time = datetime.fromtimestamp(min(self.table.seating.pace.alarms), UTC).isoformat()
        request = Request(1, 0, THE_BOT, str(self.table.last), time)
        self.page = await self.referee.keep_time(request, result_page)
        return self.page

    async def planner(self, by, driver=""):
        return text_of(await self.type(f"/plan vehicle:'{driver}'" if driver else "/plan", by))

    @property
    def said(self):
        return text_of(self.page)

    @property
    def rules(self):
        return LIBRARY.rulesets[self.table.snapshot.game]

    @property
    def game(self):
        return load(self.rules, self.table.snapshot)

    @property
    def clock(self):
        return self.game.round, self.game.phase

    @property
    def up(self):
        return who_is_up(self.table)

    def car(self, name):
        """A vehicle by its name, or in LDB by its duellist's."""
        view, planning = View(self.game, self.table.snapshot.secrets), self.rules.planning
        drivers = planning.drivers(view.game).items()
        return planning.car_of(view, next(id for id, each in drivers if each.name == name))

    def by_the_bot(self, action):
        return [each for each in self.log if (each.player, each.action) == (BOT_PLAYER, action)]

    def events(self, kind):
        return [event for each in self.log for event in events_in(each.events, kind)]


OWNERS = ("ann", "ben", "gm")


async def duel(*cars, pace="mode:auto", more=(), seed=0):
    """Car Wars in a large arena. Each car is its name, mph, x, y, heading and any template."""
    cars = cars or (("Ace", 30, 20, 60, 0), ("Rig", 20, 60, 60, 0))
    lines = ["/game start game:carwars"]
    for (name, mph, _, _, _, *rest), by in zip(cars, OWNERS, strict=False):
        template = rest[0] if rest else "hornet"
        lines.append((f'/carwars add name:"{name}" template:{template} speed:{mph}', by))
    lines.append("/arena new width:96 height:96")
    lines += [f'/arena place vehicle:"{c[0]}" x:{c[2]} y:{c[3]} heading:{c[4]}' for c in cars]
    return await Arena().run(*lines, *more, f"/game pace {pace}", seed=seed)


DUELLISTS = {"Spark": "ann", "Flint": "ann", "Comet": "ben", "Anvil": "ben"}


async def league(*places, mph=20, pace="mode:auto", more=(), seed=0):
    """LDB, with the duellists in cars 1 to 4. Those that are given no place are far apart."""
    lines = [
        "/game start game:ldb",
        ("/ldb team name:Reds first:Spark second:Flint", "ann"),
        ("/ldb team name:Blues first:Comet second:Anvil", "ben"),
        f"/ldb arena template:hornet speed:{mph} droppers:oil",
        "/arena new width:96 height:96",
    ]
    with patch("secrets.SystemRandom.shuffle"):
        room = await Arena().run(*lines, seed=seed)
    for n, car in enumerate(room.game.vehicles):
        x, y, heading = places[n] if n < len(places) else (6 + 7 * n, 90, 0)
        await room.do(f"/arena place vehicle:'{car.name}' x:{x} y:{y} heading:{heading}")
    return await room.run(*more, f"/game pace {pace}", seed=seed)
