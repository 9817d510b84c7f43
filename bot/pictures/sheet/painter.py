"""Drawing a record sheet."""

from collections.abc import Iterator
from typing import get_args

from bot.pictures.sheet import bodies, boxes, cards
from bot.pictures.sheet.layout import MARGIN, Layout, Placed
from bot.pictures.symbols import badge, paint_of
from bot.pictures.toolkit.canvas import WIDTH, Canvas
from bot.pictures.toolkit.letters import fitted, lettered, shortened, width_of
from bot.pictures.toolkit.palette import (
    ASH,
    DANGER,
    FAINT_INK,
    INK,
    LEMON,
    PAPER,
    ROAD,
    SLATE,
    Colour,
)
from bot.pictures.toolkit.shapes import Edges, Shape, middle_of
from rules.core.record_sheets import RecordSheet
from rules.text.lines import capital

_HEADER, _CHIP, _KEY = 124, 56, 50  # pixels tall
_NAME, _DIAL, _WORDS, _SMALL = 56, 50, 32, 27  # heights of letters


def _header(canvas: Canvas, sheet: RecordSheet) -> None:
    right = WIDTH - MARGIN
    for value, label, _ in reversed(sheet.dials):
        left = right - max(width_of(value, _DIAL), width_of(label, _SMALL)) - 30
        canvas.rounded((left, 14, right, _HEADER - 14), 14, ROAD, ROAD, 1)
        canvas.write(value, ((left + right) / 2, 47), _DIAL, INK, centred=True)
        canvas.write(label, ((left + right) / 2, 88), _SMALL, FAINT_INK, centred=True)
        right = left - 10
    canvas.stamp(badge(sheet.number, paint_of(sheet.paint)), (MARGIN + 38, _HEADER / 2), 80)
    left, kind = MARGIN + 92, capital(lettered(sheet.kind))
    name = lettered(sheet.name) or f"(vehicle {sheet.number})"
    name, size = fitted(name, _NAME, 36, right - left)
    canvas.write(name, (left, 44 if kind else _HEADER / 2), size, INK)
    if kind:
        canvas.write(shortened(kind, 30, right - left), (left, 91), 30, FAINT_INK)


def _chips(sheet: RecordSheet) -> Iterator[tuple[str, Edges, Colour, Colour]]:
    """Lay out whatever ails it like words, the gravest first."""
    said = [
        *((f"OUT: {each}", INK, PAPER) for each in [sheet.fate] if each),
        *((each.upper(), DANGER, PAPER) for each in sheet.alarms),
        *((capital(each), LEMON, INK) for each in sheet.notes),
    ]
    x, y = MARGIN, _HEADER
    for words, fill, ink in said:
        if text := shortened(lettered(words), _WORDS, WIDTH - 2 * MARGIN - 32):
            wide = width_of(text, _WORDS) + 32
            if x + wide > WIDTH - MARGIN:
                x, y = MARGIN, y + _CHIP
            yield text, (x, y, x + wide, y + _CHIP - 8), fill, ink
            x += wide + 10


def _fixings(canvas: Canvas, placed: Placed, hull: Edges) -> None:
    """Draw the strut that holds a mount, and a weapon's barrel."""
    (x, y), (left, top, right, bottom) = middle_of(placed.box), placed.box
    held = min(max(x, hull[0] + 110), hull[2] - 110), min(max(y, hull[1] + 90), hull[3] - 90)
    canvas.outline(Shape(((x, y), held), SLATE, 11), (0, 0))
    if placed.part and placed.part.role == "weapon":
        ends = {"front": (x, top - 18), "rear": (x, bottom + 18), "left": (left - 14, y)}
        muzzle = ends.get(placed.part.place, (right + 14, y))
        canvas.stroke([(x, y), muzzle], 22, INK)


def _vehicle(canvas: Canvas, layout: Layout, hull: Edges, colour: Colour) -> None:
    for each in layout.placed:
        if each.look == "mount":
            _fixings(canvas, each, hull)
    if car := layout.sidecar:
        for y in (car[1] + 130, car[3] - 110):
            canvas.stroke([(middle_of(hull)[0], y), (car[0] + 30, y)], 22, SLATE)
        shape = bodies.sidecar((car[2] - car[0]) / 2, car[3] - car[1], colour)
        canvas.outline(shape, (middle_of(car)[0], car[1]))
    for shape in layout.body.draw((hull[2] - hull[0]) / 2, hull[3] - hull[1], colour):
        canvas.outline(shape, (middle_of(hull)[0], hull[1]))
    if glass := layout.windscreen:
        shape = bodies.windscreen((glass[2] - glass[0]) / 2, glass[3] - glass[1])
        canvas.outline(shape, (middle_of(glass)[0], glass[1]))


def _key(canvas: Canvas, y: int, *, has_fresh: bool) -> None:
    x = MARGIN
    for mark in get_args(boxes.Mark)[: 3 if has_fresh else 2]:
        canvas.paste(boxes.box(mark, 27), x, y - 14)
        canvas.write(mark, (x + 36, y), _SMALL, FAINT_INK)
        x += width_of(mark, _SMALL) + 64


def paint(sheet: RecordSheet) -> Canvas:
    chips = list(_chips(sheet))
    layout = Layout(sheet, (chips[-1][1][3] if chips else _HEADER - 8) + 14)
    has_key = any(part.lost for part in sheet.parts)
    canvas = Canvas(WIDTH, layout.bottom + (_KEY if has_key else 0) + 20)
    _header(canvas, sheet)
    for text, box, fill, ink in chips:
        canvas.rounded(box, 10, fill, fill, 1)
        canvas.write(text, middle_of(box), _WORDS, ink, centred=True)
    if layout.hull:
        _vehicle(canvas, layout, layout.hull, ASH if sheet.fate else paint_of(sheet.paint))
    for part, box, look in layout.placed:
        if look == "tyre":
            cards.draw_tyre(canvas, part, box)
        elif part:
            (cards.draw_plate if look == "plate" else cards.draw_card)(canvas, part, box)
    for part, box, _ in layout.placed:
        if part:
            cards.draw_marks(canvas, part, box)
    if has_key:
        _key(canvas, layout.bottom + _KEY - 12, has_fresh=any(p.fresh for p in sheet.parts))
    return canvas
