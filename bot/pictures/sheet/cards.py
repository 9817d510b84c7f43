"""One part of a record sheet: as a card, as an upright plate or as a tyre."""

from bot.pictures.sheet.boxes import burst, draw_boxes, grid
from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.letters import fitted, lettered, width_of, wrapped
from bot.pictures.toolkit.palette import (
    ASH,
    DANGER,
    FAINT_INK,
    GOLD,
    INK,
    LEMON,
    PAPER,
    ROAD,
    ROAD_LINES,
    SLATE,
    Colour,
)
from bot.pictures.toolkit.shapes import Edges, Figure, Shape, mirrored
from rules.core.record_sheets import Load, Part

# In pixels:
_PAD, _HEAD, _LINE, _STATE = 12, 52, 34, 46
_LABEL, _NUMBER, _SMALL, _LEAST = 31, 44, 28, 24  # heights of letters
_LOAD_WIDTH, _ROUND, _BURST, _UPRIGHT = 186, 11, 94, 130

PERSON = Figure(
    (Shape(((0, -0.24),), INK, 0.2), Shape(mirrored((0.16, 0.16), (0.26, 0.34)), INK, 0.1))
)


def _room_for_boxes(part: Part, width: int) -> int:
    """Few boxes get one row. Many get more rows, and then smaller boxes."""
    boxes = part.boxes or 0
    most = 34 if boxes * 22 <= width else 54 if boxes <= 40 else 72
    pitch, _, rows = grid(boxes, width, most)
    return pitch * rows


def _detail_lines(part: Part, width: int) -> list[str]:
    details = list(part.details)
    if part.role == "person":  # his figures are short, and share lines
        return wrapped(details, _SMALL, width, " · ")
    return [line for each in details for line in wrapped(each.split(), _SMALL, width, " ")]


def _load_columns(part: Part, width: int) -> int:
    return max(min(width // _LOAD_WIDTH, len(part.loads)), 1)


def card_height(part: Part, width: int) -> int:
    width -= 2 * _PAD
    lines = -(-len(part.loads) // _load_columns(part, width)) + len(_detail_lines(part, width))
    state = _STATE if part.state else 0
    return _HEAD + _room_for_boxes(part, width) + lines * _LINE + state + _PAD - 2


def _frame(canvas: Canvas, part: Part, box: Edges, radius: int = 12) -> None:
    fill = ROAD_LINES if part.is_gone else ROAD if part.role == "armour" else PAPER
    canvas.rounded(box, radius, LEMON if part.fresh else fill, INK, 6 if part.fresh else 3)


def _ink(part: Part) -> Colour:
    return DANGER if part.lost and part.left * 3 <= (part.boxes or 0) else INK


def _write_right(canvas: Canvas, text: str, right: int, y: float, size: int, ink: Colour) -> int:
    """Return where the text begins."""
    left = right - width_of(text, size)
    if text:
        canvas.write(text, (left, y), size, ink)
    return left


def _head(canvas: Canvas, part: Part, left: int, right: int, y: int) -> None:
    if part.lost:
        right = _write_right(canvas, f"/{part.boxes}", right, y + 6, _LEAST, FAINT_INK)
    figure = part.figure if part.boxes is None else str(part.left)
    right = _write_right(canvas, figure, right, y, _NUMBER, _ink(part)) - 6
    if part.role == "person":
        canvas.stamp(PERSON, (left + 13, y), 36)
        left += 34
    label = lettered(part.label) or "(a man)"
    if part.short and width_of(label, _LEAST) > right - left:
        label = lettered(part.short) or label
    label, size = fitted(label, _LABEL, _LEAST, right - left)
    canvas.write(label, (left, y + 2), size, INK)


def _load(canvas: Canvas, load: Load, left: int, right: int, y: int) -> None:
    """Rounds stand like cartridges, and a spent one is a stub. Too many share each cartridge."""
    ink = INK if load.left else DANGER
    right = _write_right(canvas, f"{load.left}/{load.full}", right, y, _SMALL, ink) - 6
    if load.name:
        name, size = fitted(load.name, _SMALL, _LEAST - 2, right - left)
        canvas.write(name, (left, y), size, FAINT_INK)
        left += width_of(name, size) + 8
    room = (right - left) // _ROUND
    if load.name and room < load.full:
        return
    shown = min(load.full, room)
    for place in range(shown):
        x = right - (shown - place) * _ROUND if load.name else left + place * _ROUND
        if place * load.full < load.left * shown:
            canvas.fill((x, y - 6, x + 8, y + 11), GOLD)
            canvas.fill((x + 2, y - 12, x + 6, y - 6), INK)
        else:
            canvas.fill((x, y + 7, x + 8, y + 11), ASH)


def draw_card(canvas: Canvas, part: Part, box: Edges) -> None:
    _frame(canvas, part, box)
    left, y, right = box[0] + _PAD, box[1] + _HEAD, box[2] - _PAD
    _head(canvas, part, left, right, box[1] + 28)
    if part.boxes:
        height = _room_for_boxes(part, right - left)
        draw_boxes(canvas, part, (left, y, right, y + height), centred=part.role == "armour")
        y += height
    if part.state:
        canvas.rounded((left, y, right, y + _STATE - 6), 6, INK, INK, 1)
        state, size = fitted(part.state, _LABEL, _LEAST - 2, right - left - 8)
        canvas.write(state, ((left + right) / 2, y + 19), size, PAPER, centred=True)
        y += _STATE
    columns = _load_columns(part, right - left)
    wide = (right - left + 16) // columns
    for place, load in enumerate(part.loads):
        row, column = divmod(place, columns)
        x = left + column * wide
        _load(canvas, load, x, x + wide - 16, y + row * _LINE + _LINE // 2)
    for row, line in enumerate(_detail_lines(part, right - left)):
        canvas.write(line, (left, y + row * _LINE + _LINE // 2), _SMALL, FAINT_INK)


def _upright(canvas: Canvas, part: Part, box: Edges, label: str) -> None:
    left, top, right, bottom = box
    middle = (left + right) / 2
    if label:
        label, size = fitted(label, _SMALL, _LEAST, right - left - 10)
        canvas.write(label, (middle, top + 24), size, INK, centred=True)
        top += 36
    canvas.write(str(part.left), (middle, top + 28), _NUMBER, _ink(part), centred=True)
    draw_boxes(canvas, part, (left + 6, top + 52, right - 5, bottom - 5), centred=True)


def draw_plate(canvas: Canvas, part: Part, box: Edges) -> None:
    _frame(canvas, part, box)
    _upright(canvas, part, box, part.label if box[3] - box[1] > 170 else "")


def draw_tyre(canvas: Canvas, part: Part | None, box: Edges) -> None:
    """A wheel with no part has no boxes in this game."""
    left, top, right, bottom = box
    canvas.rounded(box, 24, ASH if part and part.is_gone else INK, INK, 3)
    for y in range(top + 22, bottom - 20, 16):
        canvas.fill((left + 3, y, right - 2, y + 5), SLATE if part else FAINT_INK)
    if part:
        hub = left + 11, top + 14, right - 11, bottom - 14
        _frame(canvas, part, hub, 10)
        _upright(canvas, part, hub, "")


def draw_marks(canvas: Canvas, part: Part, box: Edges) -> None:
    """Strike out a part that is gone, and flag a fresh loss, which overhangs its neighbours."""
    left, top, right, bottom = box
    if part.is_gone and part.boxes:
        below = top + (_HEAD if right - left > _UPRIGHT else (bottom - top) // 3 + 14)
        for start, end in ((left + 14, right - 14), (right - 14, left + 14)):
            canvas.stroke([(start, below), (end, bottom - 12)], 6, INK)
    if part.fresh:
        canvas.stamp(
            burst(part), ((left + right) / 2, top - (11 if right - left > _UPRIGHT else 18)), _BURST
        )
