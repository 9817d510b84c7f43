"""Drawing an arena."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, floor

from bot.pictures import places, symbols
from bot.pictures.arena import art
from bot.pictures.arena.legend import body_of, legend_for
from bot.pictures.arena.window import Window, whole, window_on
from bot.pictures.symbols import colour_of
from bot.pictures.toolkit.canvas import WIDTH, Canvas
from bot.pictures.toolkit.letters import shown_names
from bot.pictures.toolkit.palette import ASH, DANGER, FAINT_INK, INK, PAPER, Colour
from bot.pictures.toolkit.shapes import Figure, turn
from bot.pictures.toolkit.tags import Tag, draw_tags
from rules.space.arena_sketch import UNPAINTED, ArenaSketch, Ghost
from rules.space.plane import XY, Box, Pose, Tracer

# In pixels:
_RULER, _MARGIN = 44, 12  # above and left of the arena; below and right of it
_OVERVIEW, _LEAST_HALO, _LEAST_GRID, _LEAST_NUMBERED, _LETTERS = 200, 34, 22, 70, 28
_SHOWS_ITS_NOSE = 60  # to an inch; any smaller, and a counter gets an arrow
_STEPS = (1, 2, 4, 8, 16)  # inches between the grid's lines, or the rulers' numbers


def _step(window: Window, least: int) -> int:
    return next((step for step in _STEPS if step * window.scale >= least), _STEPS[-1])


def _marks(start: float, span: float, whole: float, step: int) -> range:
    first, last = max(ceil(start / step), 0), floor(min(start + span, whole) / step)
    return range(first * step, last * step + 1, step)


class Painter:
    """A painter draws the part of an arena that is in a window."""

    def __init__(self, sketch: ArenaSketch, window: Window, canvas: Canvas) -> None:
        self.sketch, self.window, self.canvas = sketch, window, canvas

    def put(self, figure: Figure, pose: Pose) -> None:
        if self.window.shows(pose.xy, 3):
            turned = figure._replace(degrees=round(pose.heading) % 360)
            self.canvas.stamp(turned, self.window.spot(pose.xy), round(self.window.scale))

    def block(self, box: Box, colour: Colour) -> None:
        if self.window.shows_box(box):
            self.canvas.polygon(list(map(self.window.spot, box.corners)), colour)

    def path(self, points: Sequence[XY], pixels: int, colour: Colour) -> None:
        self.canvas.stroke(list(map(self.window.spot, points)), pixels, colour)

    def floor(self, grid: bool) -> None:
        sketch, window = self.sketch, self.window
        ground, lines = art.SURFACES[sketch.surface]
        self.canvas.fill(window.edges, ground)
        for patch in sketch.patches:
            self.block(patch.box, art.SURFACES[patch.kind][0])
        step = _step(window, _LEAST_GRID)
        for x in _marks(window.left, window.width, sketch.width, step) if grid else ():
            self.path([(x, 0), (x, sketch.height)], 2, lines)
        for y in _marks(window.top, window.height, sketch.height, step) if grid else ():
            self.path([(0, y), (sketch.width, y)], 2, lines)
        corners = window.spot((0, 0)), window.spot((sketch.width, sketch.height))
        self.canvas.surround(*corners, sketch.round, art.OUTSIDE)

    def buildings(self) -> None:
        for gate in self.sketch.gates:
            self.block(Box(gate.ahead(-0.1), 0.2, 1), art.GATE)
        for ramp in self.sketch.ramps:
            self.block(ramp, art.RAMP)
            self.path(ramp.edge("front"), max(round(self.window.scale / 10), 1), art.GATE)
            self.put(art.chevron(min(ramp.length, ramp.width, 2) / 2), ramp.pose)
        for wall in self.sketch.walls:
            self.block(wall.box, art.WALLS[wall.kind])

    def litter(self) -> None:
        for each in self.sketch.litter:
            self.put(art.LITTER.get(each.kind, art.OTHER_LITTER), each.box.pose)

    def halos(self) -> None:
        for piece in self.sketch.pieces:
            if piece.up:
                radius = round(max(piece.box.radius + 0.15, _LEAST_HALO / self.window.scale), 1)
                self.put(art.halo(radius), Pose(*piece.box.pose.xy))

    def trails(self) -> None:
        for piece in self.sketch.pieces:
            colour = ASH if piece.out or piece.paint == UNPAINTED else colour_of(piece)
            self.path([*piece.trail, piece.box.pose.xy], 5, colour)
            for point in filter(self.window.shows, piece.trail):
                self.canvas.stamp(symbols.dot(colour, 0.12), self.window.spot(point), 40)

    def vehicles(self) -> None:
        for piece in sorted(self.sketch.pieces, key=lambda piece: piece.aloft):
            if piece.aloft:
                self.put(art.shadow(piece.box.length), piece.box.pose)
            if self.window.scale < _SHOWS_ITS_NOSE and not piece.out:
                nose = piece.box.middle_of("front")
                arrow = art.POINTER._replace(degrees=round(nose.heading))
                self.canvas.stamp(arrow, self.window.spot(nose.xy), _LETTERS)
            self.put(body_of(piece), piece.box.pose)

    def shots(self, shots: Sequence[Tracer]) -> None:
        for shot in shots:
            start, end = self.window.spot(shot.start), self.window.spot(shot.end)
            self.canvas.line(start, end, 6, DANGER, 0 if shot.hit else 26)
            if shot.hit:
                self.canvas.stamp(symbols.CRASH._replace(label=""), end, 36)

    def route(self, ghost: Ghost) -> None:
        for start, stop in pairwise(ghost.poses):
            self.canvas.line(self.window.spot(start.xy), self.window.spot(stop.xy), 6, INK, 16)

    def plan(self, ghost: Ghost) -> None:
        piece, end = self.sketch.piece(ghost.number), ghost.poses[-1]
        self.shots(ghost.aims)
        outline = art.ghost(piece.box.length, colour_of(piece))
        self.put(outline._replace(label=str(piece.number)), end)
        if ghost.crashes:
            self.canvas.stamp(symbols.CRASH, self.window.spot(end.xy), 56)

    def scale_bar(self, right: bool) -> None:
        inches = _step(self.window, 100)
        long, (left, _, far, bottom) = inches * self.window.scale, self.window.edges
        x, y = far - long - 24 if right else left + 24, bottom - 22
        self.canvas.fill((round(x) - 12, y - 44, round(x + long) + 12, y + 12), PAPER)
        self.canvas.stroke([(x, y - 10), (x, y), (x + long, y), (x + long, y - 10)], 4, INK)
        self.canvas.write(f'{inches}"', (x + long / 2, y - 22), _LETTERS, INK, centred=True)

    def name_tags(self, size: int) -> None:
        pieces, names = self.sketch.pieces, shown_names([each.name for each in self.sketch.pieces])
        tags = [
            Tag(name, colour_of(each), self.window.spot(pose.xy), turn((0, -1), pose.heading))
            for each, name in sorted(
                zip(pieces, names, strict=True), key=lambda it: (not it[0].up, it[0].out)
            )
            if self.window.shows((pose := each.box.pose).xy)
        ]
        bare = {colour for pair in art.SURFACES.values() for colour in pair}
        bare -= {ASH, FAINT_INK, PAPER}  # wrecks and smoke have these colours too
        bare |= set(art.SURFACES[self.sketch.surface])
        draw_tags(self.canvas, tags, size, max(self.window.scale * 0.8, _LEAST_HALO + 10), bare)


def _overview(sketch: ArenaSketch, shown: Window) -> Canvas:
    window = whole(sketch, _OVERVIEW, max(sketch.width, sketch.height) / 40)
    painter = Painter(sketch, window, Canvas(*window.pixels))
    painter.floor(grid=False)
    for wall in sketch.walls:
        painter.path(
            [wall.box.middle_of(end).xy for end in ("front", "rear")], 3, art.WALLS[wall.kind]
        )
    places.draw_lines(painter.canvas, sketch.goals, window.spot, 0.4)
    places.draw_posts(painter.canvas, sketch.goals, window.spot, window.edges, 0.7)
    middle = Pose(shown.left + shown.width / 2, shown.top + shown.height / 2)
    corners = Box(middle, shown.height, shown.width).corners
    painter.path([*corners, corners[0]], 3, DANGER)
    for piece in sketch.pieces:
        dot = symbols.dot(ASH if piece.out else colour_of(piece), 0.17)
        painter.canvas.stamp(dot, window.spot(piece.box.pose.xy), 44)
    return painter.canvas


def _corners_by_room(sketch: ArenaSketch, window: Window) -> list[tuple[bool, bool]]:
    """List the corners as (is right, is low), with the emptiest first."""
    busy = [each.box.pose.xy for each in sketch.pieces]
    busy += [pose.xy for pose in sketch.ghost.poses] if sketch.ghost else []
    busy += [place.middle for place in sketch.goals.course]
    spots = [window.spot(at) for at in busy if window.shows(at)]
    left, top, right, bottom = window.edges

    def room(corner: tuple[bool, bool]) -> float:
        at = right if corner[0] else left, bottom if corner[1] else top
        return min((dist(at, spot) for spot in spots), default=0)

    return sorted(
        [(True, False), (False, False), (True, True), (False, True)], key=room, reverse=True
    )


def _rulers(canvas: Canvas, sketch: ArenaSketch, window: Window) -> None:
    step, out = _step(window, _LEAST_NUMBERED), _RULER / 2
    for x in _marks(window.left + 0.2, window.width - 0.4, sketch.width, step):
        canvas.write(str(x), (window.spot((x, 0))[0], out), _LETTERS, FAINT_INK, centred=True)
    for y in _marks(window.top + 0.2, window.height - 0.4, sketch.height, step):
        canvas.write(str(y), (out, window.spot((0, y))[1]), _LETTERS, FAINT_INK, centred=True)


def paint(sketch: ArenaSketch) -> Canvas:
    window = window_on(sketch, WIDTH - _RULER - _MARGIN)._replace(inset=_RULER)
    legend, (left, top, right, bottom) = legend_for(sketch, window, WIDTH), window.edges
    canvas = Canvas(WIDTH, bottom + _MARGIN + legend.height)
    painter, corners = Painter(sketch, window, canvas), _corners_by_room(sketch, window)
    painter.floor(grid=True)
    painter.halos()
    places.draw_lines(canvas, sketch.goals, window.spot)
    painter.buildings()
    places.draw_posts(canvas, sketch.goals, window.spot, window.edges, 1.1)
    painter.litter()
    painter.trails()
    if not (window.shows((0, 0)) and window.shows((sketch.width, sketch.height))):
        overview, (is_right, is_low) = _overview(sketch, window), corners.pop(0)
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
    canvas.wipe_outside(window.edges)
    painter.name_tags(legend.tag_size)
    _rulers(canvas, sketch, window)
    legend.draw(canvas)
    return canvas
