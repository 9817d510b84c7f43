"""Bringing the record up to date with the logs that have changed."""

import logging
from collections.abc import AsyncIterator

from msgspec import json

from rules.common.past_games.reading import result_of
from rules.common.recap.fight import STARTS, read_fight
from rules.common.recap.story import Story
from rules.record.log import Entry
from rules.record.results import Finished, Owed, Results
from rules.referee.caller import load
from rules.referee.referee import Referee
from rules.referee.requests import Request
from rules.referee.table import Table
from rules.text.lines import Line
from rules.text.refusals import Refusal
from rules.workers import RECAPS

_BATCH = 50

_log = logging.getLogger(__name__)


def _decoded(bodies: list[bytes]) -> list[Entry]:
    return [json.decode(body, type=Entry) for body in bodies]


async def _games_in(results: Results, owed: Owed, last: int) -> AsyncIterator[list[Entry]]:
    """Each game's entries, from its start up to the next game's."""
    game: list[Entry] = []
    for first in range(owed.since, last + 1, _BATCH):
        upto = min(first + _BATCH - 1, last)
        bodies = await results.standing_entries(owed.channel, first=first, last=upto)
        for entry in await RECAPS.run(_decoded, bodies):
            if entry.action in STARTS:
                if game:
                    yield game
                game = [entry]
            elif game:
                game.append(entry)
    if game:
        yield game


async def _recap_of(referee: Referee, channel: int, table: Table) -> list[Line]:
    if not (rules := referee.library.rulesets.get(table.snapshot.game)):
        return []
    try:
        game = await RECAPS.run(load, rules, table.snapshot)
    except Refusal:
        return []
    fight = await read_fight(referee.store.archive(channel), table, rules.fight_opened_by)
    return await RECAPS.run(lambda: Story(rules, game, fight).lines(with_ending=True))


async def _read(referee: Referee, results: Results, owed: Owed) -> None:
    if not (table := await referee.store.load(owed.channel)):
        return
    games: list[Finished] = []
    latest = None
    async for entries in _games_in(results, owed, table.last):
        if latest := await RECAPS.in_slices(result_of(entries)):
            games.append(latest)
    # A recap needs the sheets, and only the channel's latest game still has them.
    recap = await _recap_of(referee, owed.channel, table) if latest else []
    await results.keep(owed, games, recap, table.seating.parent)


async def catch_up(referee: Referee, server: int, channel: int | None = None) -> None:
    """Read whatever is owed in a server, or in one of its channels."""
    results = referee.store.results(server)
    if all_owed := await results.owed(channel):
        with RECAPS.admission():
            for owed in all_owed:
                await _read(referee, results, owed)


async def note_the_result(referee: Referee, request: Request) -> None:
    """The result is saved by now, so it goes out whatever happens here. /record tries again."""
    try:
        await catch_up(referee, request.server, request.channel)
    except Refusal:
        return
    except Exception:
        _log.exception("The result in channel %s is not in the record yet", request.channel)
