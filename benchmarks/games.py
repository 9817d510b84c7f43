"""The games that the benchmarks play."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from math import ceil, sqrt
from pathlib import Path
from typing import NamedTuple

import discord

from benchmarks.harness import last_post, send


class Size(NamedTuple):
    vehicles: int
    markers: int
    note: str


USUAL = Size(8, 30, "by the barn")
LARGEST = Size(50, 500, "x" * 200)
_TYRE = 99
_MOST_TRIES = 10


async def set_up(client: discord.Client, channel: int, size: Size = USUAL) -> None:
    await send(client, channel, "game start", game="battlecars")
    for number in range(size.vehicles):
        await send(client, channel, "vehicle add", name=f"Rider {number}", kind="car", tyre=_TYRE)
    for _ in range(size.markers):
        await send(client, channel, "marker add", kind="oil", note=size.note)


async def skid(client: discord.Client, channel: int, turn: int, size: Size = USUAL) -> float:
    """At difficulty 5 it marks the tyres, so that every skid changes and saves the game."""
    assert turn < _TYRE * size.vehicles, "the tyres are worn out, so this would change nothing"
    vehicle = f"Rider {turn % size.vehicles}"
    return await send(client, channel, "skid", cause="oil", vehicle=vehicle, speed=5)


def copy_channel(database: Path, source: int, copies: Iterable[int]) -> None:
    """Fill the database with channels like this one, each with its newest entry."""
    with closing(sqlite3.connect(database)) as db, db:
        for copy in copies:
            for table, key, columns in (
                ("channels", "id", "server, seed, last, last_hash, seating, snapshot, 0, NULL"),
                ("parts", "channel", "place, body"),
                ("players", "channel", "number, user, name"),
            ):
                db.execute(
                    f"INSERT INTO {table} SELECT ?, {columns} FROM {table} WHERE {key} = ?",
                    (copy, source),
                )
            db.execute(
                "INSERT INTO entries SELECT :copy, n, :copy || nonce, player, vehicles, body "
                "FROM entries WHERE channel = :source ORDER BY n DESC LIMIT 1",
                {"copy": copy, "source": source},
            )


def lengthen_log(client: discord.Client, database: Path, channel: int, entries: int) -> None:
    """Repeat the newest entry until the log is this long. Only its size matters here."""
    client.store.forget(channel)
    with closing(sqlite3.connect(database)) as db, db:
        (last,) = db.execute("SELECT last FROM channels WHERE id = ?", (channel,)).fetchone()
        db.executemany(
            "INSERT INTO entries SELECT channel, ?1, channel || '-' || ?1, player, vehicles, "
            "CAST(json_set(CAST(body AS TEXT), '$.n', ?1) AS BLOB) FROM entries WHERE channel = "
            "?2 AND n = ?3",
            ((n, channel, last) for n in range(last + 1, entries + 1)),
        )
        db.execute("UPDATE channels SET last = ? WHERE id = ?", (max(entries, last), channel))


async def set_up_arena(client: discord.Client, channel: int, cars: int, counters: int) -> None:
    """Cars that circle for ever, each inside a ring of counters that it never quite touches."""
    from rules.space.plane import Pose  # here, or Shapely would count in the bare bot's memory

    across = ceil(sqrt(cars))
    await send(client, channel, "game start", game="carwars")
    await send(client, channel, "arena new", width=12 * across, height=12 * across)
    centres = [(6 + 12 * (n % across), 6 + 12 * (n // across)) for n in range(cars)]
    for number in range(cars):
        await send(
            client,
            channel,
            "carwars add",
            name=f"Car {number}",
            body="sedan",
            hc=9,
            skill=2,
            speed=50,
        )
    for number, (x, y) in enumerate(centres):
        place = {"x": str(x - 2), "y": str(y), "heading": 0}
        await send(client, channel, "arena place", vehicle=f"Car {number}", **place)
    for number in range(counters):
        at = Pose(*centres[number % cars]).shifted(47 * (number // cars), 3.5).kept()
        kind = ("smoke", "oil", "spikes", "mines", "debris")[number % 5]
        await send(client, channel, "arena counter", kind=kind, x=str(at.x), y=str(at.y))


async def drive(client: discord.Client, channel: int, turn: int, cars: int) -> float:
    if turn and not turn % cars:
        await send(client, channel, "next")
    return await send(client, channel, "drive", vehicle=f"Car {turn % cars}", move="right 30")


async def set_up_league(client: discord.Client, channel: int) -> None:
    """Twelve cars in a small bowl, each with an order to fire, one phase from colliding."""
    await send(client, channel, "game start", game="ldb")
    for n in range(6):
        await send(client, channel, "ldb team", name=f"T{n}", first=f"A{n}", second=f"B{n}")
    await send(client, channel, "ldb arena", template="hornet", speed=40, layout="bowl")
    await send(client, channel, "arena new", layout="bowl", width=7)
    for name in (f"{seat}{n}" for n in range(6) for seat in "AB"):
        order = {"speed": "hold", "fire": "machine-gun", "target": "nearest"}
        await send(client, channel, "ldb order", duellist=name, **order)


async def league_phase(client: discord.Client, channel: int) -> float:
    taken = await send(client, channel, "ldb resolve")
    await send(client, channel, "undo")
    return taken


async def set_up_rivals(client: discord.Client, channel: int) -> None:
    """Four aces in an arena, who play one turn for each /next."""
    await send(client, channel, "game start", game="carwars")
    for _ in range(4):
        await send(client, channel, "rival add", level="ace")
    await send(client, channel, "arena new", layout="foundry")
    for _ in range(4):
        await send(client, channel, "next")


async def rivals_turn(client: discord.Client, channel: int) -> None:
    await send(client, channel, "next")
    await send(client, channel, "undo")


PLANS = {
    "listed moves": {"moves": "left 15, straight, right 15"},
    "aims": {"moves": "towards nearest", "turns": 1},
}


async def set_up_plans(client: discord.Client, channel: int) -> None:
    """Eight cars in two ranks that close at 40 mph each, so that all have a shot in the turn."""
    await send(client, channel, "game start", game="carwars")
    for number in range(8):
        await send(
            client, channel, "carwars add", name=f"Car {number}", template="hornet", speed=40
        )
    await send(client, channel, "arena new", layout="open")
    for number in range(8):
        place = {"x": str(5 + 2 * number), "y": str(7 + 10 * (number % 2))}
        heading = 0 if number % 2 else 180
        await send(
            client, channel, "arena place", vehicle=f"Car {number}", heading=heading, **place
        )
    await send(client, channel, "game pace", mode="auto")


async def planned_turn(client: discord.Client, channels: Iterator[int], kind: str) -> float:
    """The last plan to come in plays the turn. One that is stopped part way does not count."""
    for channel in islice(channels, _MOST_TRIES):
        await set_up_plans(client, channel)
        for number in range(8):
            taken = await send(client, channel, "plan", vehicle=f"Car {number}", **PLANS[kind])
        if b"Turn 2, phase 1" in last_post:
            return taken
    raise AssertionError("the plans never reach the turn's end")
