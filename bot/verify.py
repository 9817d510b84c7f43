"""`rollcage verify`: what was found in an export, in words."""

from itertools import groupby
from pathlib import Path

from bot.errors import SetupError
from rules.record import savefile
from rules.record.verify import verify
from rules.text.lines import count
from rules.text.names import clean
from rules.text.refusals import Refusal


def _runs(numbers: list[int]) -> str:
    """Word the numbers as runs, such as `entries 3-5, 9`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    text = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{'entries' if len(numbers) > 1 else 'entry'} {text}"


def check_file(path: Path) -> int:
    """Print the findings, and return the exit code."""
    try:
        save = savefile.read(path.read_bytes())
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise SetupError(clean(str(refusal))) from None
    findings, log = verify(save), save.log
    if findings.fault:
        print(f"FAILED. {clean(findings.fault)}")
        return 1
    print(f"OK. The chain holds from entry {log.first} to entry {log.last}.")
    print(f"Recomputed from revealed seeds: {count(findings.dice, 'die', 'dice')}.")
    print(
        "Not checked, as no hash covers them: each entry's readable text, events and time, the "
        "players' names, and the game's state."
    )
    for why, entries in (
        ("the dice were entered", findings.entered),
        ("the seed is not yet revealed", findings.unrevealed),
        ("the roll is still secret", findings.secret),
        ("the dice were rolled in an earlier file", findings.rest_on_earlier),
    ):
        if entries:
            print(f"Not checked, as {why}: {_runs(sorted(set(entries)))}.")
    if log.first > 1:
        print(f"Not in this file: entries 1-{log.first - 1}, ending in {clean(log.previous)[:6]}.")
    print(f"Compare with the channel: the reply to #{log.last} must show {log.hash[:6]}.")
    return 0
