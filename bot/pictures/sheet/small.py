"""A record sheet small enough for a legend: armour in numbers, and bars for the rest."""

from collections.abc import Sequence
from functools import partial
from math import ceil, sqrt

from bot.pictures.sheet.boxes import WHOLE, cross
from bot.pictures.sheet.cards import PERSON
from bot.pictures.symbols import badge, paint_of
from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.legend import Entry
from bot.pictures.toolkit.letters import fitted, lettered
from bot.pictures.toolkit.palette import (
    ASH,
    DANGER,
    FAINT_INK,
    INK,
    PAPER,
    PASTELS,
    ROAD_LINES,
    SPOTLIGHT,
    Colour,
)
from bot.pictures.toolkit.shapes import Edges, middle_of
from rules.core.record_sheets import Part, Place, RecordSheet
from rules.text.lines import capital

# In hundredths of the diagram's width and height:
_PLATES: dict[Place, Edges] = {
    "front": (21, 0, 79, 29),
    "left": (0, 32, 33, 68),
    "right": (67, 32, 100, 68),
    "rear": (21, 71, 79, 100),
}
_TYRES: dict[Place, Edges] = {
    "front-left": (4, 1, 17, 29),
    "front-right": (83, 1, 96, 29),
    "rear-left": (4, 71, 17, 99),
    "rear-right": (83, 71, 96, 99),
    "front": (4, 1, 17, 29),
    "rear": (4, 71, 17, 99),
    "sidecar": (83, 71, 96, 99),
}
_INSIDE = 36, 33, 64, 69
_MOST_INSIDE = 3
_ARMOUR = PASTELS[4]


def _within(box: Edges, share: Edges) -> Edges:
    left, top, wide, tall = box[0], box[1], box[2] - box[0], box[3] - box[1]
    x, y, to_x, to_y = share
    return (
        left + x * wide // 100,
        top + y * tall // 100,
        left + to_x * wide // 100,
        top + to_y * tall // 100,
    )


def _gauge(canvas: Canvas, share: float, box: Edges, colour: Colour, is_fresh: bool) -> None:
    """Fill this share of a box, which is full only at 1. A fresh loss has a heavy frame."""
    left, top, right, bottom = box
    canvas.fill(box, FAINT_INK)
    if is_fresh:
        canvas.fill((left - 2, top - 2, right + 2, bottom + 2), DANGER)
    left, top, right, bottom = left + 2, top + 2, right - 2, bottom - 2
    canvas.fill((left, top, right, bottom), SPOTLIGHT if is_fresh else PAPER)
    length = max(right - left, bottom - top)
    filled = length if share == 1 else max(min(ceil(length * share), length - 2), 0)
    if right - left > bottom - top:
        canvas.fill((left, top, left + filled, bottom), colour)
    else:
        canvas.fill((left, bottom - filled, right, bottom), colour)


def _share(parts: Sequence[Part]) -> float:
    return sum(part.left for part in parts) / (sum(part.boxes or 0 for part in parts) or 1)


def _bar(canvas: Canvas, parts: Sequence[Part], box: Edges, colour: Colour) -> None:
    _gauge(canvas, _share(parts), box, colour, any(part.fresh for part in parts))


def _numbered(canvas: Canvas, parts: Sequence[Part], box: Edges, letters: int) -> None:
    """Plates with one label are sections of a face, whose weakest counts. Others are layers."""
    is_fresh = any(part.fresh for part in parts)
    if len({part.label for part in parts}) == 1:
        parts = [min(parts, key=lambda part: part.left)]
    _gauge(canvas, _share(parts), box, _ARMOUR, is_fresh)
    is_breached = all(part.is_gone for part in parts)
    if is_breached:
        canvas.fill((box[0] + 2, box[1] + 2, box[2] - 2, box[3] - 2), INK)
    text = str(sum(part.left for part in parts)) if parts[0].role == "armour" else parts[0].count
    text, size = fitted(text, letters, letters * 3 // 4, box[2] - box[0])
    canvas.write(text, middle_of(box), size, PAPER if is_breached else INK, centred=True)


def _inside(sheet: RecordSheet) -> list[Part]:
    return [part for part in sheet.parts if part.place == "inside"][:_MOST_INSIDE]


def _vehicle(canvas: Canvas, sheet: RecordSheet, box: Edges) -> None:
    letters = (box[3] - box[1]) * 29 // 100
    for role, places in (("armour", _PLATES), ("tyre", _TYRES)):
        for place, share in places.items():
            parts = [part for part in sheet.parts if part.place == place and part.role == role]
            if parts and role == "armour":
                _numbered(canvas, parts, _within(box, share), letters)
            elif parts:
                _bar(canvas, parts, _within(box, share), INK)
    left, top, right, bottom = _within(box, _INSIDE)
    inside = _inside(sheet)
    for n, part in enumerate(inside):
        start, stop = (top + (bottom - top) * m // len(inside) for m in (n, n + 1))
        _bar(canvas, [part], (left, start, right, max(stop - 1, start + 5)), WHOLE)


def _man(canvas: Canvas, man: Part, box: Edges) -> None:
    """A man who is hurt lies on his side, and one who is gone is crossed out."""
    size = min(box[2] - box[0], box[3] - box[1])
    if man.fresh:
        canvas.fill(box, DANGER)
    fill = ROAD_LINES if man.is_gone else SPOTLIGHT if man.state else _ARMOUR
    canvas.fill((box[0] + 2, box[1] + 2, box[2] - 2, box[3] - 2), fill)
    figure = cross(ASH, 0.16) if man.is_gone else PERSON._replace(degrees=90 if man.state else 0)
    canvas.stamp(figure, middle_of(box), size * 0.8)


def _diagram(sheet: RecordSheet, canvas: Canvas, box: Edges) -> None:
    counted = [part for part in _inside(sheet) if part.boxes]
    if any(part.role == "armour" for part in sheet.parts):
        _vehicle(canvas, sheet, box)
    elif counted:
        _numbered(canvas, counted[:1], _within(box, (0, 18, 100, 82)), (box[3] - box[1]) // 2)
    elif men := [part for part in sheet.parts if part.role == "person"]:
        columns = ceil(sqrt(len(men)))
        side = min((box[2] - box[0]) // columns, (box[3] - box[1]) // ceil(len(men) / columns))
        top = (box[1] + box[3] - side * ceil(len(men) / columns)) // 2
        for n, man in enumerate(men):
            x, y = box[0] + n % columns * side, top + n // columns * side
            _man(canvas, man, (x, y, x + side, y + side))


def _called(part: Part) -> str:
    """The diagram does not show where a weapon is, so its place is left out too."""
    is_plain = part.role in ("weapon", "person") or part.place == "apart"
    return capital(part.short or (part.label if is_plain else part.name))


def _hurts(sheet: RecordSheet) -> list[str]:
    """Name what is hurt and has no gauge of its own in the diagram, the worst first."""
    has_armour = any(part.role == "armour" for part in sheet.parts)
    hurt = [
        part
        for part in sheet.parts
        if part.is_hurt
        and (has_armour or part.place != "inside" or part.state)
        and part.role != "tyre"
        and not (part.role == "armour" and part.place in _PLATES)
    ]
    hurt.sort(key=lambda part: (part.place != "inside", _share([part])))
    return [f"{lettered(_called(part))} {part.count or part.state}".strip() for part in hurt]


def with_sheet(entry: Entry, sheet: RecordSheet | None) -> Entry:
    """Give a vehicle's entry in a legend its small sheet, and a number that reads at that size."""
    if not sheet:
        return entry
    colour = ASH if sheet.fate else paint_of(sheet.paint)
    return entry._replace(
        icon=[badge(sheet.number, colour)] if sheet.number else [],
        name=entry.name.removeprefix(f"{sheet.number} "),
        diagram=partial(_diagram, sheet),
        ills=[*sheet.alarms, *([sheet.fate] if sheet.fate else _hurts(sheet))],
    )
