"""Odds in words, with small bars."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from rules.chance.odds import Odds, Spread
from rules.text.lines import Line, bar, columns, heading, minus, note, spoken

_MOST_ROWS = 20
_BAR = 8
_NEGLIGIBLE = Fraction(1, 1000)


def percent(chance: Fraction) -> str:
    """The chance to one decimal, which is never a false 0% or 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if 0 < chance < 1 and tenths in (0, 1000):
        return "<0.1%" if tenths == 0 else ">99.9%"
    return f"{tenths / 10:.1f}%"


def rough_percent(chance: Fraction) -> str:
    """The chance as a whole percentage, for where room is short."""
    whole = int(chance * 100 + Fraction(1, 2))
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


def odds_lines(odds: Odds, subjects: Mapping[str, str]) -> list[Line]:
    yes_or_no: list[Line] = []
    spreads: list[Line] = []
    for name, spread in odds.spreads.items():
        label = subjects.get(name, name)
        sample = next(iter(spread))
        if isinstance(sample, bool):
            chance = spread.get(True, Fraction(0))
            if chance or not yes_or_no:  # what cannot happen is not worth a line
                yes_or_no.append(Line(f"{bar(float(chance), _BAR)} {percent(chance)}", label))
        elif isinstance(sample, str):
            rows = [(spoken(str(v)), bar(float(p), _BAR), percent(p)) for v, p in spread.items()]
            spreads += [heading(label), *columns(sorted(rows))]
        elif len(spread) == 1:
            spreads.append(Line(f"always {minus(sample)}", label))
        else:
            spreads += _number_lines(label, spread)
    how = "Exact odds."
    if odds.samples:
        how = f"Sampled {odds.samples:,} times: each chance has a margin of ±{odds.margin:.1%}."
    return [*yes_or_no, *spreads, note(f"{how} Nothing was rolled.")]


def _before_the_tail(chances: Mapping[int, Fraction]) -> list[int]:
    """An exploding die goes on for hundreds of values, which can share the last row."""
    values, tail = sorted(chances), Fraction(0)
    while (tail := tail + chances[values[-1]]) < _NEGLIGIBLE:
        values.pop()
    return values


def _number_lines(label: str, spread: Spread) -> list[Line]:
    chances = {int(value): chance for value, chance in spread.items()}
    low, high = min(chances), max(chances)
    shown = chances if len(chances) <= _MOST_ROWS else _before_the_tail(chances)
    top = max(shown)
    width = 1 if len(shown) <= _MOST_ROWS else ceil((top - low + 1) / _MOST_ROWS)
    bands: dict[int, Fraction] = {}
    for value in sorted(chances):
        start = min(value, top) - (min(value, top) - low) % width
        bands[start] = bands.get(start, Fraction(0)) + chances[value]
    rows, at_least, peak = [("", "", "exactly", "or more")], Fraction(1), max(bands.values())
    for start, chance in bands.items():
        end = high if start + width > top else start + width - 1
        name = minus(start) if end == start else f"{minus(start)}…{minus(end)}"
        rows.append((name, bar(float(chance / peak), _BAR - 2), percent(chance), percent(at_least)))
        at_least -= chance
    average = float(sum(value * chance for value, chance in chances.items()))
    return [heading(f"{label}: average {minus(round(average, 1))}"), *columns(rows)]
