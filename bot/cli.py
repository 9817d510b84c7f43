"""The `rollcage` command."""

import argparse
import asyncio
import logging
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot.errors import SetupError
from bot.process.service import serve, until_signalled
from bot.settings import load_settings
from bot.storage.database import backup
from bot.verify import check_file
from rules.games import RULESETS

_GAMES = [ruleset.state.key() for ruleset in RULESETS]
_TOKEN_STEPS = """\
There is no Discord token yet. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Installation page, tick User Install and set Install Link to None.
  3. On its Bot page, turn Public Bot off, then choose Reset Token and copy the token.
  4. In this folder, save a file called .env with the line DISCORD_TOKEN=your-token
  5. Start Rollcage again, and open the invite link that it prints."""
_NO_PRACTICE = (
    'The practice table needs its extra, so run pip install ".[practice]" in the checkout.'
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rollcage",
        description="A Discord referee for tabletop vehicle combat. With no command, it runs "
        "if there is a token, and otherwise opens the practice table.",
    )
    parser.add_argument("--version", action="version", version=f"rollcage {version('rollcage')}")
    parser.set_defaults(game=_GAMES[0], no_browser=False, wait=False)
    commands = parser.add_subparsers(dest="command")
    run = commands.add_parser("run", help="connect to Discord")
    run.add_argument("--wait", action="store_true", help="keep trying if Discord is out of reach")
    practice = commands.add_parser("practice", help="try the bot in a browser, without Discord")
    practice.add_argument("--game", choices=_GAMES, default=_GAMES[0], help="the sample game")
    practice.add_argument("--no-browser", action="store_true", help="only print the address")
    verify = commands.add_parser("verify", help="check the log and dice in a /game export file")
    verify.add_argument("file", type=Path)
    copy = commands.add_parser("backup", help="copy the database, even while the bot runs")
    copy.add_argument("file", type=Path)
    return parser


def _practise(arguments: argparse.Namespace) -> int:
    if not find_spec("simcord"):
        raise SetupError(_NO_PRACTICE)
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # or importing simcord warns
    from bot.practice import practise  # it needs the extra

    asyncio.run(until_signalled(practise(arguments.game, not arguments.no_browser)))
    return 0


def _run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    if settings.token:
        logging.getLogger("bot").setLevel(logging.INFO)
        asyncio.run(until_signalled(serve(settings, wait=arguments.wait)))
        return 0
    practice_instead = arguments.command is None and find_spec("simcord")
    stream = sys.stdout if practice_instead else sys.stderr
    print(_TOKEN_STEPS, file=stream)
    if Path(".env.txt").exists():
        print("There is a file called .env.txt here: rename it to .env.", file=stream)
    return _practise(arguments) if practice_instead else 2


def main() -> int:
    arguments = _parser().parse_args()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # discord.py warns that its libraries for voice are missing, and Rollcage has no use for them.
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
    try:
        match arguments.command:
            case "verify":
                return check_file(arguments.file)
            case "backup":
                backup(Path(load_settings().database), arguments.file)
                print(f"The database is backed up to {arguments.file}.")
                return 0
            case "practice":
                return _practise(arguments)
            case _:
                return _run(arguments)
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
