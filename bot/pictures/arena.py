"""Drawing an arena."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, floor

from bot.pictures import arena_figures as art
from bot.pictures import figures
from bot.pictures.arena_frame import Frame, frame_of, whole
from bot.pictures.arena_legend import body_of, legend_for
from bot.pictures.cast import colour_of, shown_names
from bot.pictures.toolkit.canvas import WIDTH, Canvas
from bot.pictures.toolkit.palette import ASH, DANGER, FAINT_INK, INK, PAPER, Colour
from bot.pictures.toolkit.shapes import Figure, turn
from bot.pictures.toolkit.tags import Tag, draw_tags
from rules.space.arena_sketch import UNPAINTED, ArenaSketch, Ghost, Piece
from rules.space.plane import XY, Box, Pose, Tracer

# In pixels:
_RULER, _MARGIN = 44, 12  # above and left of the arena; below and right of it
_OVERVIEW, _LEAST_HALO, _LEAST_GRID, _LEAST_NUMBERED, _LETTERS = 200, 34, 22, 70, 28
_SHOWS_ITS_NOSE = 60  # to an inch; any smaller, and a counter gets an arrow
_STEPS = (1, 2, 4, 8, 16)  # inches between the grid's lines, or the rulers' numbers


def _step(frame: Frame, least: int) -> int:
    return next((step for step in _STEPS if step * frame.scale >= least), _STEPS[-1])


def _marks(start: float, span: float, whole: float, step: int) -> range:
    first, last = max(ceil(start / step), 0), floor(min(start + span, whole) / step)
    return range(first * step, last * step + 1, step)


class Painter:
    """Of the part of an arena that is in a frame."""

    def __init__(self, sketch: ArenaSketch, frame: Frame, canvas: Canvas) -> None:
        self.sketch, self.frame, self.canvas = sketch, frame, canvas

    def put(self, figure: Figure, pose: Pose) -> None:
        if self.frame.shows(pose.xy, 3):
            turned = figure._replace(degrees=round(pose.heading) % 360)
            self.canvas.stamp(turned, self.frame.spot(pose.xy), round(self.frame.scale))

    def block(self, box: Box, colour: Colour) -> None:
        if self.frame.shows(box.pose.xy, box.radius):
            self.canvas.polygon(self.frame.outline(box), colour)

    def path(self, points: Sequence[XY], pixels: int, colour: Colour) -> None:
        self.canvas.stroke(list(map(self.frame.spot, points)), pixels, colour)

    def floor(self, grid: bool) -> None:
        sketch, frame = self.sketch, self.frame
        ground, lines = art.SURFACES[sketch.surface]
        self.canvas.fill(frame.edges, ground)
        for patch in sketch.patches:
            self.block(patch.box, art.SURFACES[patch.kind][0])
        step = _step(frame, _LEAST_GRID)
        for x in _marks(frame.left, frame.width, sketch.width, step) if grid else ():
            self.path([(x, 0), (x, sketch.height)], 2, lines)
        for y in _marks(frame.top, frame.height, sketch.height, step) if grid else ():
            self.path([(0, y), (sketch.width, y)], 2, lines)
        corners = frame.spot((0, 0)), frame.spot((sketch.width, sketch.height))
        self.canvas.surround(*corners, sketch.round, art.OUTSIDE)

    def buildings(self) -> None:
        for gate in self.sketch.gates:
            self.block(Box(gate.ahead(-0.1), 0.2, 1), art.GATE)
        for ramp in self.sketch.ramps:
            self.block(ramp, art.RAMP)
            self.path(ramp.edge("front"), max(round(self.frame.scale / 10), 1), art.GATE)
            self.put(art.chevron(min(ramp.length, ramp.width, 2) / 2), ramp.pose)
        for wall in self.sketch.walls:
            self.block(wall.box, art.WALLS[wall.kind])

    def litter(self) -> None:
        for each in self.sketch.litter:
            self.put(art.LITTER.get(each.kind, art.OTHER_LITTER), each.box.pose)

    def halo_of(self, piece: Piece) -> float:
        return round(max(piece.box.radius + 0.15, _LEAST_HALO / self.frame.scale), 1)

    def halos(self) -> None:
        for piece in self.sketch.pieces:
            if piece.up:
                self.put(art.halo(self.halo_of(piece)), Pose(*piece.box.pose.xy))

    def trails(self) -> None:
        for piece in self.sketch.pieces:
            colour = ASH if piece.out or piece.paint == UNPAINTED else colour_of(piece)
            self.path([*piece.trail, piece.box.pose.xy], 5, colour)
            for point in filter(self.frame.shows, piece.trail):
                self.canvas.stamp(figures.dot(colour, 0.12), self.frame.spot(point), 40)

    def vehicles(self) -> None:
        for piece in sorted(self.sketch.pieces, key=lambda piece: piece.aloft):
            if piece.aloft:
                self.put(art.shadow(piece.box.length), piece.box.pose)
            if self.frame.scale < _SHOWS_ITS_NOSE and not piece.out:
                nose = piece.box.middle_of("front")
                arrow = art.POINTER._replace(degrees=round(nose.heading))
                self.canvas.stamp(arrow, self.frame.spot(nose.xy), _LETTERS)
            self.put(body_of(piece, 0), piece.box.pose)

    def shots(self, shots: Sequence[Tracer]) -> None:
        for shot in shots:
            start, end = self.frame.spot(shot.start), self.frame.spot(shot.end)
            self.canvas.line(start, end, 6, DANGER, 0 if shot.hit else 26)
            if shot.hit:
                self.canvas.stamp(figures.CRASH._replace(label=""), end, 36)

    def route(self, ghost: Ghost) -> None:
        for start, stop in pairwise(ghost.poses):
            self.canvas.line(self.frame.spot(start.xy), self.frame.spot(stop.xy), 6, INK, 16)

    def plan(self, ghost: Ghost) -> None:
        piece, end = self.sketch.piece(ghost.number), ghost.poses[-1]
        self.shots(ghost.aims)
        self.put(
            art.ghost(piece.box.length, colour_of(piece))._replace(label=str(piece.number)), end
        )
        if ghost.crashes:
            self.canvas.stamp(figures.CRASH, self.frame.spot(end.xy), 56)

    def scale_bar(self, right: bool) -> None:
        inches = _step(self.frame, 100)
        long, (left, _, far, bottom) = inches * self.frame.scale, self.frame.edges
        x, y = far - long - 24 if right else left + 24, bottom - 22
        self.canvas.fill((round(x) - 12, y - 44, round(x + long) + 12, y + 12), PAPER)
        self.canvas.stroke([(x, y - 10), (x, y), (x + long, y), (x + long, y - 10)], 4, INK)
        self.canvas.write(f'{inches}"', (x + long / 2, y - 22), _LETTERS, INK, centred=True)

    def margins(self) -> None:
        """Wipe whatever has spilled out of the frame."""
        (left, top, right, bottom), canvas = self.frame.edges, self.canvas
        canvas.fill((0, 0, canvas.width, top), PAPER)
        canvas.fill((0, top, left, bottom), PAPER)
        canvas.fill((right, top, canvas.width, bottom), PAPER)
        canvas.fill((0, bottom, canvas.width, canvas.height), PAPER)

    def name_tags(self, size: int) -> None:
        pieces, names = self.sketch.pieces, shown_names([each.name for each in self.sketch.pieces])
        tags = [
            Tag(name, colour_of(each), self.frame.spot(pose.xy), turn((0, -1), pose.heading))
            for each, name in sorted(
                zip(pieces, names, strict=True), key=lambda it: (not it[0].up, it[0].out)
            )
            if self.frame.shows((pose := each.box.pose).xy)
        ]
        bare = {colour for pair in art.SURFACES.values() for colour in pair} - {
            ASH,
            FAINT_INK,
            PAPER,
        }
        bare |= set(art.SURFACES[self.sketch.surface])
        draw_tags(self.canvas, tags, size, max(self.frame.scale * 0.8, _LEAST_HALO + 10), bare)


def _overview(sketch: ArenaSketch, shown: Frame) -> Canvas:
    frame = whole(sketch, _OVERVIEW, max(sketch.width, sketch.height) / 40)
    painter = Painter(sketch, frame, Canvas(*frame.pixels))
    painter.floor(grid=False)
    for wall in sketch.walls:
        painter.path(
            [wall.box.middle_of(end).xy for end in ("front", "rear")], 3, art.WALLS[wall.kind]
        )
    middle = Pose(shown.left + shown.width / 2, shown.top + shown.height / 2)
    corners = Box(middle, shown.height, shown.width).corners
    painter.path([*corners, corners[0]], 3, DANGER)
    for piece in sketch.pieces:
        dot = figures.dot(ASH if piece.out else colour_of(piece), 0.17)
        painter.canvas.stamp(dot, painter.frame.spot(piece.box.pose.xy), 44)
    return painter.canvas


def _corners_by_room(sketch: ArenaSketch, frame: Frame) -> list[tuple[bool, bool]]:
    """As whether each is on the right and at the bottom. The emptiest comes first."""
    busy = [each.box.pose.xy for each in sketch.pieces]
    busy += [pose.xy for pose in sketch.ghost.poses] if sketch.ghost else []
    spots, (left, top, right, bottom) = (
        [frame.spot(at) for at in busy if frame.shows(at)],
        frame.edges,
    )

    def room(corner: tuple[bool, bool]) -> float:
        at = right if corner[0] else left, bottom if corner[1] else top
        return min((dist(at, spot) for spot in spots), default=0)

    return sorted(
        [(True, False), (False, False), (True, True), (False, True)], key=room, reverse=True
    )


def _rulers(canvas: Canvas, sketch: ArenaSketch, frame: Frame) -> None:
    step, out = _step(frame, _LEAST_NUMBERED), _RULER / 2
    for x in _marks(frame.left + 0.2, frame.width - 0.4, sketch.width, step):
        canvas.write(str(x), (frame.spot((x, 0))[0], out), _LETTERS, FAINT_INK, centred=True)
    for y in _marks(frame.top + 0.2, frame.height - 0.4, sketch.height, step):
        canvas.write(str(y), (out, frame.spot((0, y))[1]), _LETTERS, FAINT_INK, centred=True)


def paint(sketch: ArenaSketch) -> Canvas:
    frame = frame_of(sketch, WIDTH - _RULER - _MARGIN)._replace(inset=_RULER)
    legend, (left, top, right, bottom) = legend_for(sketch, frame, WIDTH), frame.edges
    canvas = Canvas(WIDTH, bottom + _MARGIN + legend.height)
    painter, corners = Painter(sketch, frame, canvas), _corners_by_room(sketch, frame)
    painter.floor(grid=True)
    painter.halos()
    painter.buildings()
    painter.litter()
    painter.trails()
    if not (frame.shows((0, 0)) and frame.shows((sketch.width, sketch.height))):
        overview, (is_right, is_low) = _overview(sketch, frame), corners.pop(0)
        x = right - overview.width if is_right else left
        canvas.paste(overview, x, bottom - overview.height if is_low else top)
    painter.scale_bar(next(is_right for is_right, is_low in corners if is_low))
    if sketch.ghost:
        painter.route(sketch.ghost)
    painter.vehicles()
    if sketch.ghost:
        painter.plan(sketch.ghost)
    else:
        painter.shots(sketch.shots)
    painter.margins()
    painter.name_tags(round(legend.size * 0.93))
    _rulers(canvas, sketch, frame)
    legend.draw(canvas, canvas.height - legend.height)
    return canvas
