"""One server's finished games, in SQLite."""

from collections.abc import Iterator, Sequence

from msgspec import json

from bot.storage.connections import Connection, Statements, Values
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
_VENUE = """
INSERT INTO venues VALUES (?, ?, ?)
ON CONFLICT (channel) DO UPDATE SET parent = max(parent, excluded.parent)
"""
_DROP_RESULTS = """
DELETE FROM results
WHERE channel = ? AND began >= ? AND began NOT IN (SELECT value FROM json_each(?))
"""
# A result that still stands keeps the recap that it had.
_RESULT = """
INSERT INTO results VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (channel, began) DO UPDATE
SET entry = excluded.entry, time = excluded.time, body = excluded.body,
    recap = coalesce(CASE entry WHEN excluded.entry THEN recap END, excluded.recap)
"""
_DROP_PLAYED = "DELETE FROM played WHERE channel = ? AND began >= ?"
# Whoever has several seats in a game wins with any of them.
_PLAYED = """
INSERT INTO played VALUES (?, ?, ?, ?, ?) ON CONFLICT (channel, began, player)
DO UPDATE SET won = max(won, excluded.won), kills = kills + excluded.kills
"""
_SUMS = (
    "DELETE FROM tallies WHERE channel = ?",
    "DELETE FROM beaten WHERE channel = ?",
    """
    INSERT INTO tallies SELECT channel, player, count(*), sum(won), sum(kills)
    FROM played WHERE channel = ? GROUP BY player
    """,
    """
    INSERT INTO beaten SELECT channel, winner.player, loser.player, count(*)
    FROM played AS winner JOIN played AS loser USING (channel, began)
    WHERE channel = ? AND winner.won AND NOT loser.won GROUP BY winner.player, loser.player
    """,
)
_ORPHANS = """
SELECT channel FROM venues
WHERE server = ? AND parent = 0 AND channel IN (SELECT value FROM json_each(?))
"""
_SEEN = """
WITH sight AS (SELECT value FROM json_each(:sight)), seen AS (
    SELECT channel FROM venues CROSS JOIN channels ON id = channel
    WHERE venues.server = :server AND deleted IS NULL AND (channel IN sight OR +parent IN sight))
"""
# Only each channel's newest few can be on the page, so its older games are never looked at.
_GAMES = f"""{_SEEN}
SELECT seen.channel, body FROM seen CROSS JOIN results ON results.channel = seen.channel
    AND began IN ({{newest}} ORDER BY began DESC LIMIT :skip + :most)
ORDER BY time DESC, seen.channel DESC, began DESC LIMIT :most OFFSET :skip
"""
_EVERYONES_GAMES = _GAMES.format(newest="SELECT began FROM results WHERE channel = seen.channel")
_ONE_USERS_GAMES = _GAMES.format(
    newest="""
    SELECT began FROM played WHERE channel = seen.channel
        AND player = (SELECT number FROM players WHERE channel = seen.channel AND user = :user)
    """
)
_RECAP = f"""{_SEEN}
SELECT body, recap FROM seen JOIN results USING (channel)
WHERE channel = :channel AND began = :began
"""
_NAMES = """
SELECT channel, number, name FROM players WHERE channel IN (SELECT value FROM json_each(?))
"""
# The computer has no row among the players, so its user is null. An erased player's is 0.
# By max(), SQLite takes a player's name from their newest channel.
_STANDINGS = f"""{_SEEN}
SELECT user, coalesce(name, ''), sum(games), sum(wins), sum(kills), max(channel)
FROM seen CROSS JOIN tallies USING (channel)
LEFT JOIN (SELECT channel AS place, number, user, name FROM players)
    ON (place, number) = (channel, player)
WHERE user IS NOT 0 GROUP BY user ORDER BY 4 DESC, 5 DESC, 3, 2
"""
_BEATEN = f"""{_SEEN}
SELECT one.user, other.user, sum(times) FROM seen CROSS JOIN beaten USING (channel)
LEFT JOIN players AS one ON (one.channel, one.number) = (seen.channel, winner)
LEFT JOIN players AS other ON (other.channel, other.number) = (seen.channel, loser)
WHERE one.user IS NOT 0 AND other.user IS NOT 0 GROUP BY 1, 2 ORDER BY 3 DESC
"""


def _array(numbers: object) -> str:
    return json.encode(numbers).decode()


def _played(channel: int, games: Sequence[Finished]) -> Iterator[Values]:
    for game in games:
        for part in game.parts:
            if part.player is not None:
                yield channel, game.began, part.player, part.won, part.kills


def _replacing(owed: Owed, games: Sequence[Finished], recap: Sequence[Line]) -> Statements:
    channel = owed.channel
    recaps = {game.began: json.encode(recap) for game in games[-1:] if recap}
    return {
        _DROP_RESULTS: [(channel, owed.since, _array([game.began for game in games]))],
        _RESULT: [
            (channel, game.began, game.entry, game.time, json.encode(game), recaps.get(game.began))
            for game in games
        ],
        _DROP_PLAYED: [(channel, owed.since)],
        _PLAYED: list(_played(channel, games)),
        **{statement: [(channel,)] for statement in _SUMS},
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
        statements = await RECAPS.run(_replacing, owed, games, recap)
        venue = {_VENUE: [(owed.channel, self._server, parent)] if games else []}
        async with self._writing.transaction() as db, db.cursor() as cursor:
            if (await cursor.execute(_PAID, (owed.channel, owed.mark))).rowcount:
                for statement, rows in {**venue, **statements}.items():
                    await cursor.executemany(statement, rows)

    async def learn_parents(self, sight: Sight) -> None:
        """An earlier release kept no thread's parent, so it is noted while Discord tells it."""
        threads = _array(list(sight.parents))
        if orphans := await self._db.rows(_ORPHANS, (self._server, threads)):
            rows = [(sight.parents[channel], channel) for (channel,) in orphans]
            await self._writing.commit({"UPDATE venues SET parent = ? WHERE channel = ?": rows})

    def _in(self, sight: Sight) -> dict[str, object]:
        return {"server": self._server, "sight": _array(sight.channels)}

    async def games(self, sight: Sight, user: int | None, *, skip: int, most: int) -> list[Listed]:
        values = self._in(sight) | {"user": user, "skip": skip, "most": most}
        rows = await self._db.rows(_ONE_USERS_GAMES if user else _EVERYONES_GAMES, values)
        return [Listed(channel, json.decode(body, type=Finished)) for channel, body in rows]

    async def recap(
        self, sight: Sight, channel: int, began: int
    ) -> tuple[Finished, list[Line]] | None:
        values = self._in(sight) | {"channel": channel, "began": began}
        for body, recap in await self._db.rows(_RECAP, values):
            return json.decode(body, type=Finished), json.decode(recap or b"[]", type=list[Line])
        return None

    async def names(self, channels: Sequence[int]) -> dict[tuple[int, int], str]:
        rows = await self._db.rows(_NAMES, (_array(channels),))
        return {(channel, number): name for channel, number, name in rows}

    async def standings(self, sight: Sight) -> tuple[list[Standing], list[Beaten]]:
        players, beaten = await self._db.rows_of_each([_STANDINGS, _BEATEN], self._in(sight))
        return [Standing(*row[:-1]) for row in players], [Beaten(*row) for row in beaten]
