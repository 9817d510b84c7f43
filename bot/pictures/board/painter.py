"""Drawing the board."""

from collections.abc import Sequence
from itertools import pairwise

from bot.pictures import places, symbols
from bot.pictures.board import art, ground
from bot.pictures.board.cast import Cast, beneath, body_of
from bot.pictures.board.legend import legend_for
from bot.pictures.symbols import colour_of
from bot.pictures.toolkit.canvas import WIDTH, Canvas
from bot.pictures.toolkit.palette import DANGER, INK, PAPER, Colour
from bot.pictures.toolkit.shapes import Figure, Spot
from bot.pictures.toolkit.tags import Tag, draw_tags
from rules.space.grid import VECTORS, Point, column_name
from rules.space.sketch import Plan, Sketch

_TALLEST = 1400  # only a large board is taller, or wider than the usual
_LEAST_CELL, _MOST_CELL, _LEAST_RULER = 28, 96, 30
_RULER, _MARGIN = 0.8, 0.4  # in points: above and left of the board; below and right of it


class Painter:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self.cast = sketch, Cast(sketch)
        across, down = len(sketch.columns), len(sketch.rows)
        fitting = min(int(WIDTH / (across + _RULER + _MARGIN)), _TALLEST // down)
        cell = min(max(fitting // 2 * 2, _LEAST_CELL), _MOST_CELL)  # even, to have a middle
        ruler, margin = max(round(cell * _RULER), _LEAST_RULER), round(cell * _MARGIN)
        width = max(ruler + across * cell + margin, WIDTH)
        self.cell, self.left, self.top = cell, (width - across * cell + ruler - margin) // 2, ruler
        self.right, self.bottom = self.left + across * cell, self.top + down * cell
        self.legend = legend_for(sketch, self.cast, width)
        if sketch.is_brief:
            self.legend.leave_out()
        self.ring_size = max(cell, self.legend.size)  # on a large board, enough to be found
        self.canvas = Canvas(width, self.bottom + margin + symbols.GAP + self.legend.height)

    def centre(self, point: Spot) -> Spot:
        x, y = point[0] - self.sketch.columns[0], point[1] - self.sketch.rows[0]
        return self.left + (x + 0.5) * self.cell, self.top + (y + 0.5) * self.cell

    def put(self, point: Point, *stack: Figure) -> None:
        if self.cast.shows(point):
            for figure in stack:
                self.canvas.stamp(figure, self.centre(point), self.cell)

    def line(self, path: Sequence[Point], width: float, colour: Colour, dash: float = 0) -> None:
        for start, end in pairwise(map(self.centre, path)):
            self.canvas.line(start, end, width * self.cell, colour, dash * self.cell)

    def ground(self) -> None:
        ground.lay(self.canvas, self.cast.ground, self.left, self.top, self.cell)
        for points in self.sketch.skid_marks:
            ground.skid_mark(self.canvas, list(map(self.centre, points)), self.cell)

    def trail(self) -> None:
        trail, colour = self.sketch.trail, self.cast.trail_colour
        self.line(trail, 0.15, INK)
        self.line(trail, 0.1, colour)
        for step, point in enumerate(trail[:-1]):
            self.put(point, symbols.dot(colour, 0.09 if step else 0.18))

    def course(self, plan: Plan) -> None:
        for target in plan.targets:
            self.line([plan.path[-1], target], 0.07, DANGER)
        self.line(plan.path[: plan.fixed + 1], 0.17, INK)
        self.line(plan.path[plan.fixed :], 0.11, INK, dash=0.34)
        for point in plan.path[1 : plan.fixed + 1]:
            self.put(point, symbols.dot(PAPER, 0.09))

    def rulers(self) -> None:
        size, out = min(round(self.cell * 0.56), 36), self.cell * _RULER * 0.52
        for x in self.sketch.columns:
            at = self.centre(Point(x, 0))[0], self.top - out
            self.canvas.write(column_name(x), at, size, symbols.RULER, centred=True)
        for y in self.sketch.rows:
            at = self.left - out, self.centre(Point(0, y))[1]
            self.canvas.write(str(y + 1), at, size, symbols.RULER, centred=True)

    def rings(self) -> None:
        ring = art.IS_UP._replace(scale=self.ring_size / self.cell)
        for token in self.sketch.tokens:
            if token.is_up:
                self.put(token.at, ring)

    def things(self) -> None:
        cast, plan = self.cast, self.sketch.plan
        headings = {plan.path[-1]: plan.heading} if plan else {}
        headings |= {token.at: token.heading for token in self.sketch.tokens}
        piles = dict.fromkeys([*cast.piles, *(point for point, _ in cast.drops)])
        for token in self.sketch.tokens:
            self.put(token.at, *beneath(token))
        for point in piles:
            if point not in headings:
                self.put(point, *cast.pile(point, None))
        if plan:
            steered = plan.path[: plan.fixed + 1]  # a crash may cut it short
            self.put(steered[-1], art.STEER_FROM)
            self.put(plan.path[-1], *cast.ghost(plan))
        for token in self.sketch.tokens:
            self.put(token.at, *body_of(token))
        for point in plan.targets if plan else ():
            self.put(point, art.TARGET)
        for token in self.sketch.tokens:
            self.put(token.at, *cast.signs(token))
        for point, heading in headings.items():
            if point in piles:
                self.put(point, *cast.pile(point, heading))

    def crash(self, end: Point, obstacle: Point) -> None:
        """The star stops short of the board's edge, and of a vehicle, whose number must show."""
        is_open = self.cast.shows(obstacle) and obstacle not in self.cast.tokens
        way, scale = (0.8, 1) if is_open else (0.5, 0.75)
        shift = (obstacle.x - end.x) * way, (obstacle.y - end.y) * way
        self.put(end, symbols.CRASH._replace(shift=shift, scale=scale))

    def name_tags(self) -> None:
        """Tags go only on bare road or grass. The legend names the vehicles that get none."""
        bare = ground.bare_colours(self.cell)
        tokens = sorted(self.sketch.tokens, key=lambda token: (not token.is_up, token.wrecked))
        tags = [
            Tag(self.cast.names[t], colour_of(t), self.centre(t.at), VECTORS[t.heading])
            for t in tokens
        ]
        draw_tags(self.canvas, tags, self.legend.tag_size, self.ring_size * 0.75, bare)


def paint(sketch: Sketch) -> Canvas:
    painter, plan = Painter(sketch), sketch.plan
    painter.ground()
    size = painter.canvas.width / WIDTH
    edges = painter.left, painter.top, painter.right, painter.bottom
    places.draw_lines(painter.canvas, sketch.goals, painter.centre, size)
    places.draw_posts(painter.canvas, sketch.goals, painter.centre, edges, size, at_the_ends=True)
    painter.trail()
    if plan:
        painter.course(plan)
    for shot in sketch.shots:
        painter.line(shot, 0.12, DANGER)
    symbols.mount(painter.canvas, edges, painter.legend.height)
    painter.rings()
    painter.things()
    if plan and plan.crash:
        painter.crash(plan.path[-1], plan.crash)
    for _, target in sketch.shots:
        painter.put(target, art.TARGET)
    painter.name_tags()
    painter.rulers()
    painter.legend.draw(painter.canvas)
    symbols.edge(painter.canvas)
    return painter.canvas
