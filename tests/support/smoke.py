"""`python -m tests.support.smoke` plays the real process briefly, and needs no extra but pytest."""

import asyncio
import io
import platform
import re
import tempfile
import tomllib
from pathlib import Path

from PIL import Image

from tests.support.loopback import TOKEN
from tests.support.process import ending, rollcage, run
from tests.support.unsteady import UnsteadyDiscord


async def play(discord):
    await discord.do("game start", game="battlecars")
    await discord.do("vehicle add", name="Viper")
    assert "takes 7" in str(await discord.do("crash", speed=7, dice="3", vehicle="Viper"))
    (board,) = (await discord.do("map new", layout="town"))["files"]
    Image.open(io.BytesIO(board)).load()
    (sheet,) = (await discord.do("template export", name="bike"))["files"]
    assert tomllib.loads(sheet.decode())
    erased = await discord.do("privacy erase-me", confirm=True)
    assert ("You are erased" in str(erased), "within the hour" in str(erased)) == (True, False)


async def starting(process):
    """What it prints until it has connected."""
    printed = ""
    while "Connected to" not in printed:
        line = await asyncio.wait_for(process.stdout.readline(), 60)
        assert line, printed
        printed += line.decode()
    return printed


async def main(folder):
    (folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    async with (
        UnsteadyDiscord().serving() as fake,
        rollcage(folder, port=fake.port, PYTHONWARNINGS="default::DeprecationWarning") as process,
    ):
        start = ""
        try:
            start = await starting(process)
            await play(fake)
            assert (await run(folder, "backup", "copy.db"))[0] == 0
        finally:
            if process.returncode is None:
                process.terminate()
            code, output = await ending(process)
            output = start + output
            print(output)
    assert (code, "Traceback" in output) == (0, False)
    warned = re.findall(r"^(.*):\d+: DeprecationWarning", output, re.MULTILINE)
    assert all("discord" in Path(file).parts for file in warned), "only discord.py may be outdated"
    print(f"Rollcage played, drew, erased and made a backup on Python {platform.python_version()}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
