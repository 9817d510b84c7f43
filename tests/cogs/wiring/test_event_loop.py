"""Work that grows with the game must leave the event loop free for other channels."""

import threading

from rules.carwars.ruleset import CarWarsRules
from tests.support.seating import quick_table


async def test_no_rule_runs_on_the_event_loop(table, server, monkeypatch):
    threads = {}

    def watch(name):
        method = getattr(CarWarsRules, name)

        def watched(*arguments, **named):
            threads.setdefault(name, set()).add(threading.current_thread())
            return method(*arguments, **named)

        monkeypatch.setattr(CarWarsRules, name, watched)

    watched = {"owed", "panel", "picture", "settle", "sheet", "table_offers"}
    for name in watched:
        watch(name)
    up = await quick_table(table, "carwars", "deadline:1h")
    for line in ("/status", "/nudge", "/waiting", "/game table", "/vehicle show"):
        await table.send(line, "ann" if line == "/vehicle show" else "gm")
    await up.press("Drive", "ann")
    await server.wait(3601)
    assert (await up.press("Straight on", "ann")).refused
    assert threads.keys() == watched
    assert [name for name in threads if threading.current_thread() in threads[name]] == []
