"""One server's finished games, in SQLite."""

from collections.abc import Sequence

from msgspec import json

from bot.storage.connections import Connection, Statements
from rules.record.results import Beaten, Finished, Listed, Owed, Sight, Standing
from rules.text.lines import Line
from rules.workers import RECAPS

_OWED = """
SELECT channel, since, mark FROM results_owed WHERE server = ?1 AND (?2 IS NULL OR channel = ?2)
"""
_STANDING_ENTRIES = """
SELECT body FROM entries WHERE channel = ?1 AND n BETWEEN ?2 AND ?3
    AND n NOT IN (SELECT n FROM undone WHERE channel = ?1 AND n BETWEEN ?2 AND ?3) ORDER BY n
"""
_PAID = "DELETE FROM results_owed WHERE channel = ? AND mark = ?"
_DROP_RESULTS = """
DELETE FROM results
WHERE channel = ? AND began >= ? AND began NOT IN (SELECT value FROM json_each(?))
"""
# A result that still stands keeps the recap that it had.
_RESULT = """
INSERT INTO results VALUES (?1, ?2, ?3,
    coalesce(nullif(?4, 0), (SELECT room FROM results WHERE channel = ?1), ?1), ?5, ?6, ?7)
ON CONFLICT (channel, began) DO UPDATE
SET entry = excluded.entry, room = excluded.room, time = excluded.time, body = excluded.body,
    recap = coalesce(CASE entry WHEN excluded.entry THEN recap END, excluded.recap)
"""
_ORPHANS = "SELECT DISTINCT room FROM results WHERE room IN (SELECT value FROM json_each(?))"
_SEEN = "(SELECT value AS room FROM json_each(:sight)) AS seen"
# Only each room's newest few can be on the page, so its older games are never looked at.
_GAMES = f"""
SELECT channel, body FROM {_SEEN} CROSS JOIN results ON results.rowid IN (
    {{newest}} ORDER BY game.time DESC, game.channel DESC, game.began DESC LIMIT :skip + :most)
ORDER BY time DESC, channel DESC, began DESC LIMIT :most OFFSET :skip
"""
_EVERYONES_GAMES = _GAMES.format(
    newest="""
    SELECT game.rowid FROM results AS game CROSS JOIN channels ON id = channel
    WHERE game.room = seen.room AND deleted IS NULL
    """
)
_ONE_USERS_GAMES = _GAMES.format(
    newest="""
    SELECT whole.rowid FROM played AS game CROSS JOIN results AS whole USING (channel, began)
    WHERE game.room = seen.room AND user = :user
    """
)
_RECAP = f"""
SELECT body, recap FROM results JOIN channels ON id = channel JOIN {_SEEN} USING (room)
WHERE channel = :channel AND began = :began AND deleted IS NULL
"""
_NAMES = """
SELECT channel, number, name FROM players WHERE channel IN (SELECT value FROM json_each(?))
"""
# By max(), SQLite takes a player's name from their latest game in the newest room.
_STANDINGS = f"""
SELECT nullif(user, 0), coalesce((
        SELECT name FROM players WHERE user = tallies.user AND channel = (
            SELECT channel FROM played WHERE room = tallies.room AND user = tallies.user
            ORDER BY time DESC LIMIT 1)), ''),
    sum(games), sum(wins), sum(kills), max(room)
FROM {_SEEN} CROSS JOIN tallies USING (room) GROUP BY user ORDER BY 4 DESC, 5 DESC, 3, 2
"""
_BEATEN = f"""
SELECT nullif(winner, 0), nullif(loser, 0), sum(times) FROM {_SEEN} CROSS JOIN beaten USING (room)
GROUP BY 1, 2 ORDER BY 3 DESC
"""


def _array(numbers: object) -> str:
    return json.encode(numbers).decode()


def _seen(sight: Sight) -> dict[str, object]:
    return {"sight": _array(sight.channels)}


def _replacing(
    owed: Owed, games: Sequence[Finished], recap: Sequence[Line], parent: int
) -> Statements:
    channel = owed.channel
    recaps = {game.began: json.encode(recap) for game in games[-1:] if recap}
    return {
        _RESULT: [
            (channel, g.began, g.entry, parent, g.time, json.encode(g), recaps.get(g.began))
            for g in games
        ],
        _DROP_RESULTS: [(channel, owed.since, _array([game.began for game in games]))],
    }


class SqliteResults:
    def __init__(self, reading: Connection, writing: Connection, server: int) -> None:
        self._db, self._writing, self._server = reading, writing, server

    async def owed(self, channel: int | None = None) -> list[Owed]:
        return [Owed(*row) for row in await self._db.rows(_OWED, (self._server, channel))]

    async def standing_entries(self, channel: int, *, first: int, last: int) -> list[bytes]:
        return [body for (body,) in await self._db.rows(_STANDING_ENTRIES, (channel, first, last))]

    async def keep(
        self, owed: Owed, games: Sequence[Finished], recap: Sequence[Line], parent: int
    ) -> None:
        statements = await RECAPS.run(_replacing, owed, games, recap, parent)
        async with self._writing.transaction() as db, db.cursor() as cursor:
            if (await cursor.execute(_PAID, (owed.channel, owed.mark))).rowcount:
                for statement, rows in statements.items():
                    await cursor.executemany(statement, rows)

    async def learn_parents(self, sight: Sight) -> None:
        """An earlier release kept no thread's parent, so it is noted while Discord tells it."""
        threads = _array(list(sight.parents))
        if orphans := await self._db.rows(_ORPHANS, (threads,)):
            rows = [(sight.parents[channel], channel) for (channel,) in orphans]
            await self._writing.commit({"UPDATE results SET room = ? WHERE room = ?": rows})

    async def games(self, sight: Sight, user: int | None, *, skip: int, most: int) -> list[Listed]:
        values = _seen(sight) | {"user": user, "skip": skip, "most": most}
        rows = await self._db.rows(_ONE_USERS_GAMES if user else _EVERYONES_GAMES, values)
        return [Listed(channel, json.decode(body, type=Finished)) for channel, body in rows]

    async def recap(
        self, sight: Sight, channel: int, began: int
    ) -> tuple[Finished, list[Line]] | None:
        values = _seen(sight) | {"channel": channel, "began": began}
        for body, recap in await self._db.rows(_RECAP, values):
            return json.decode(body, type=Finished), json.decode(recap or b"[]", type=list[Line])
        return None

    async def names(self, channels: Sequence[int]) -> dict[tuple[int, int], str]:
        rows = await self._db.rows(_NAMES, (_array(channels),))
        return {(channel, number): name for channel, number, name in rows}

    async def standings(self, sight: Sight) -> tuple[list[Standing], list[Beaten]]:
        players, beaten = await self._db.rows_of_each([_STANDINGS, _BEATEN], _seen(sight))
        return [Standing(*row[:-1]) for row in players], [Beaten(*row) for row in beaten]
