"""Prints one process's peak memory in MiB: an idle bare bot, or Rollcage after all its work."""

import asyncio
import re
import sys
from pathlib import Path

from benchmarks import games, harness


async def main(database: Path, channels: int) -> None:
    async with harness.rollcage(database) if channels else harness.bare(database) as client:
        for channel in range(1, channels + 1):
            await games.skid(client, channel, 0)
        if channels:  # the bot has threads, but no other process
            await games.set_up_rivals(client, channels + 1)
            await harness.send(client, channels + 1, "game recap")
            await games.set_up_arena(client, channels + 2, cars=12, counters=100)
            for turn in range(60):
                await games.drive(client, channels + 2, turn, 12)


asyncio.run(main(Path(sys.argv[1]), int(sys.argv[2])))
# Not getrusage, whose peak a new process inherits from its parent.
print(int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024)
