"""An arena with every limit filled, and how long play in it keeps the event loop from others."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from itertools import cycle, islice, product
from random import Random
from time import perf_counter

import discord

from benchmarks import harness
from benchmarks.harness import press, send
from rules.carwars.data.arenas import MOST_OTHERS, MOST_WALLS, Patch, Ramp, Spot, Wall
from rules.carwars.data.blueprints import Blueprint, Strewn
from rules.carwars.data.machine import MOST_WEAPONS
from rules.core.game import MOST_MARKERS, MOST_VEHICLES
from rules.space.plane import Box, Pose

SIDE = 48  # inches, so that most vehicles are in range of each other
_GUNS = ("machine-gun", "autocannon", "laser", "rocket-launcher")
_FACES = ("front", "top", "left", "right", "rear")
_PLANNED = 100  # the channel for a copy of the game, in which everyone gives a plan
_TICK = 0.001  # seconds

Step = tuple[str, Awaitable[object]]


def layout() -> tuple[Blueprint, list[Pose]]:
    """It is strewn at random, but for a clear place for each vehicle, with an inch to drive."""
    chance = Random(0)
    rows = [SIDE * (row + 0.5) / 8 for row in range(8)]
    places = [Pose(x, y, chance.randrange(360)) for x, y in product(rows, rows)][:MOST_VEHICLES]
    lanes = [Box(each.ahead(0.5), 2.2, 0.7) for each in places]

    def spot(length: float = 0) -> tuple[float, float, int]:
        while True:
            x, y = (round(chance.uniform(length, SIDE - length), 2) for _ in "xy")
            pose = Pose(x, y, chance.randrange(360))
            if not any(map(Box(pose, length, 0.5).overlaps, lanes)):
                return x, y, int(pose.heading)

    def wall() -> Wall:
        half = chance.uniform(0.1, 1.5)
        middle = Pose(*spot(2 * half))
        return Wall(middle.ahead(-half).kept().xy, middle.ahead(half).kept().xy)

    def counter() -> Strewn:
        other = chance.choice(["oil", "mines", "spikes", "debris"])
        x, y, heading = spot(1)
        return Strewn(x=x, y=y, heading=heading, kind="smoke" if chance.random() < 0.6 else other)

    blueprint = Blueprint(
        name="Crammed",
        width=SIDE,
        height=SIDE,
        walls=tuple(wall() for _ in range(MOST_WALLS)),
        gates=tuple(Spot(*spot()) for _ in range(MOST_OTHERS)),
        ramps=tuple(Ramp(*spot(1.5)) for _ in range(MOST_OTHERS)),
        patches=tuple(Patch(*spot(), surface="gravel") for _ in range(MOST_OTHERS)),
        counters=tuple(counter() for _ in range(MOST_MARKERS)),
    )
    return blueprint, places


async def set_up(client: discord.Client, channel: int) -> None:
    """Each vehicle has all the weapons that it can carry, and an inch to move."""
    blueprint, places = layout()
    await send(client, channel, "game start", game="carwars")
    await send(client, channel, "carwars add", name="Car 0", body="sedan", hc=3, speed=50)
    for weapon, face in islice(cycle(product(_GUNS, _FACES)), MOST_WEAPONS - 1):
        await send(client, channel, "carwars arm", weapon=weapon, face=face)
    await send(client, channel, "template save", name="Gunship")
    for number in range(1, MOST_VEHICLES):
        await send(
            client, channel, "carwars add", name=f"Car {number}", template="Gunship", speed=50
        )
    await send(client, channel, "arena import", file=blueprint.text.encode())
    await send(client, channel, "arena new", layout=blueprint.name)
    for number, (x, y, heading) in enumerate(places):
        place = {"x": str(x), "y": str(y), "heading": heading}
        await send(client, channel, "arena place", vehicle=f"Car {number}", **place)


async def _deadline(client: discord.Client, channel: int) -> None:
    """The interactions' ids date from years ago, so the clock finds this deadline overdue."""
    await send(client, channel, "game pace", mode="auto", deadline="24h")
    harness.posted.clear()
    client.scheduler.start()
    await harness.posted.wait()
    await client.scheduler.stop()


async def steps(client: discord.Client, channel: int) -> AsyncIterator[Step]:
    """A whole phase, whose deadline finds everyone who has a shot yet to fire. Then plans."""
    await send(client, channel, "game export")
    await send(client, _PLANNED, "game import", file=bytes(harness.last_file))
    yield "the planner", send(client, channel, "drive")
    for number in range(MOST_VEHICLES):
        yield "a move", send(client, channel, "drive", vehicle=f"Car {number}", move="straight")
    yield "/status", send(client, channel, "status")
    yield "a panel", send(client, channel, "vehicle show", vehicle="Car 27")
    yield "a shot menu", press(client, channel, "Pick a shot")
    yield "a deadline", _deadline(client, channel)
    yield "an export", send(client, channel, "game export")
    yield "an import", send(client, channel + 1, "game import", file=bytes(harness.last_file))
    for number in range(MOST_VEHICLES):
        plan = {"vehicle": f"Car {number}", "moves": "towards nearest", "turns": 1}
        yield "plans", send(client, _PLANNED, "plan", **plan)


async def longest_hold(work: Awaitable[object]) -> float:
    """The most seconds for which a task that ticks meanwhile is kept waiting."""
    working, longest = asyncio.ensure_future(work), 0.0
    while not working.done():
        start = perf_counter()
        await asyncio.sleep(_TICK)
        longest = max(longest, perf_counter() - start - _TICK)
    await working
    return longest
