"""A log entry in words."""

from itertools import groupby

from rules.record.log import Change, Entry
from rules.text.lines import Line, note


def _change(change: Change) -> str:
    was = "" if change.before == "none" else f"{change.before} → "
    return f"{change.gauge} {was}{change.after}"


def entry_lines(entry: Entry) -> list[Line]:
    """All of it, as the log shows it."""
    ours = entry.text.stand_ins
    return [*result_lines(entry), *([note(f"Stand-in values: {ours}.")] if ours else [])]


def result_lines(entry: Entry) -> list[Line]:
    """The working, then what changed, then the small print."""
    report = entry.text
    changes = [
        Line(" · ".join(map(_change, changed)), vehicle)
        for vehicle, changed in groupby(report.changes, lambda change: change.vehicle)
    ]
    return [*report.working, *changes, *map(note, report.notes)]
