"""A log entry in words."""

from itertools import groupby

from rules.core.lines import Line, note
from rules.core.log import Entry


def entry_lines(entry: Entry) -> list[Line]:
    """The working, then what changed, then the small print."""
    report = entry.text
    changes = [
        Line(" · ".join(f"{c.gauge} {c.before} → {c.after}" for c in changed), vehicle)
        for vehicle, changed in groupby(report.changes, lambda change: change.vehicle)
    ]
    return [*report.working, *changes, *map(note, report.notes)]
