"""Deadlines that fall on days of the week, in a time zone."""

import json
from datetime import datetime

import pytest

from rules.referee.pace import Pace
from rules.text.calendars import read_calendar
from tests.support.seating import duel, made_by_the_bot

LONDON, NEW_YORK = "daily 20:00 Europe/London", "Monday and Thursday 20:00 America/New_York"
HOUR = 3600


def seconds(time):
    return int(datetime.fromisoformat(f"{time}+00:00").timestamp())


@pytest.mark.parametrize(
    ("typed", "read"),
    {
        LONDON: LONDON,
        "Every day at 8 PM, london time": LONDON,
        "20:00 daily europe/london": LONDON,
        "Monday and Thursday 8pm America/New_York": NEW_YORK,
        "thurs, mon @ 8:00 p.m. (New York)": NEW_YORK,
        "Mondays & Thursdays 20.00 america/new york": NEW_YORK,
        "Mon/Thu 8pm America/New_York": NEW_YORK,
        "Fri-Sun noon UTC": "Friday, Saturday and Sunday 12:00 UTC",
        "weekends 12am Asia/Kolkata": "Saturday and Sunday 00:00 Asia/Kolkata",
        "daily 9am America/Port-au-Prince": "daily 09:00 America/Port-au-Prince",
        "daily 9am America/Argentina/Buenos_Aires": "daily 09:00 America/Argentina/Buenos_Aires",
    }.items(),
)
def test_days_and_times_as_people_type_them(top, typed, read):
    top.run("/game start game:carwars")
    assert top.do(f"/game pace deadline:'{typed}'")["calendar"] == read


@pytest.mark.parametrize(
    ("typed", "form"),
    {
        "daily": "20:00",
        "8pm UTC": "daily",
        "daily 25:00 UTC": "20:00",
        "daily 13pm UTC": "8pm",
        "Monday 8pm and Thursday 9pm UTC": "one time",
        "daily 20:00 Mars/Olympus": "Europe/London",
        "daily 20:00 EST": "America/New_York",
    }.items(),
)
def test_what_cannot_be_read_is_refused_with_a_good_form(top, typed, form):
    top.run("/game start game:carwars")
    assert form in top.refused(f"/game pace deadline:'{typed}'")


@pytest.mark.parametrize(
    ("typed", "now", "due"),
    [
        (LONDON, "2026-01-05T08:00:00", "2026-01-05T20:00"),
        (LONDON, "2026-01-05T08:00:01", "2026-01-06T20:00"),
        (NEW_YORK, "2026-01-05T14:00", "2026-01-09T01:00"),
        # London's clocks go forward on 29 March 2026, and back on 25 October.
        (LONDON, "2026-03-28T20:00", "2026-03-29T19:00"),
        (LONDON, "2026-10-24T19:00", "2026-10-25T20:00"),
        ("daily 01:30 London", "2026-03-28T02:00", "2026-03-29T01:30"),
        ("daily 01:30 London", "2026-10-24T02:00", "2026-10-25T00:30"),
        ("Sunday 09:00 London", "2026-03-28T20:30", "2026-04-05T08:00"),
        ("Sunday 07:30 London", "2026-10-24T19:15", "2026-10-25T07:30"),
    ],
)
def test_a_duty_is_due_at_the_first_time_that_is_twelve_hours_away(typed, now, due):
    assert Pace(calendar=read_calendar(typed)).due_from(seconds(now)) == seconds(due)


async def test_the_zone_is_asked_for_suggested_and_remembered(table):
    await duel(table, pace="")
    asked = await table.send("/game pace deadline:'daily 8pm'")
    assert asked.refused
    assert LONDON in (await asked.press("Europe/London")).text
    assert "America/New_York" in await table.suggest("game pace", "zone", "new y")
    assert LONDON in await table.suggest("game pace", "deadline", "daily 20:00 lond")
    assert NEW_YORK in await table.suggest("game pace", "deadline", NEW_YORK[:-3])
    await (await table.send("/game end")).press("End the game")
    await table.do("/game start game:carwars")
    assert "09:00 Europe/London" in (await table.do("/game pace deadline:'Friday 9am'")).text
    assert "09:00 Asia/Tokyo" in (await table.do("/game pace zone:Tokyo")).text


async def test_one_reminder_and_then_the_default_move_at_that_time(server, table):
    told = await duel(table, "mode:auto deadline:'daily 20:00 UTC'", board=True)
    now = int(server.env.now().timestamp())
    due = next(
        at
        for at in range(now - now % HOUR, now + 37 * HOUR, HOUR)
        if at % 86400 == 20 * HOUR and at >= now + 12 * HOUR
    )
    assert f"<t:{due}:R>" in told.raw
    await server.wait(due - now - 60)
    assert ([post.pinged for post in table.posts], await made_by_the_bot(table)) == ([["ann"]], [])
    await server.restart()
    await server.wait(120)
    assert "Time is up for Viper" in table.posts[-1].text
    assert f"<t:{due + 24 * HOUR}:R>" in table.posts[-1].raw


async def test_the_calendar_goes_with_an_export(server, table):
    await duel(table, f"mode:auto deadline:'{NEW_YORK}'")
    saved, other = await table.export(), server.table()
    await other.do("/game import", file=("game.json", json.dumps(saved).encode()))
    assert NEW_YORK in (await other.do("/game pace")).text
    assert "America/New_York" in (await other.do("/game pace deadline:'daily 9am'")).text
