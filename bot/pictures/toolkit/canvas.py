"""A picture in the making.

Pillow draws no smooth edges, so each figure is drawn large, shrunk, and kept as a sprite.
"""

import io
from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import chain, pairwise
from math import ceil, dist, floor
from typing import cast

from PIL import Image, ImageDraw

from bot.pictures.toolkit import palette
from bot.pictures.toolkit.letters import stencil, width_of
from bot.pictures.toolkit.palette import PAPER, Colour
from bot.pictures.toolkit.shapes import Edges, Figure, Shape, Spot, turn

WIDTH = 972  # of a picture, which a phone shows about 370 wide
_FINE = 4  # samples each way in a pixel
_SEGMENT = 64  # pixels of a line in one sprite, as a long diagonal's would be huge
_PALETTE = Image.new("P", (1, 1))
_PALETTE.putpalette(list(chain.from_iterable(palette.entries())))


def _paint(
    pen: ImageDraw.ImageDraw, points: list[Spot], radius: float, colour: Colour | None
) -> None:
    ink = (*colour, 255) if colour else (0, 0, 0, 0)
    if len(points) > 2:
        pen.polygon(points, ink)
    if radius >= 1:
        for (x, y), (to_x, to_y) in pairwise([*points, points[0]]):
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), ink)
            if length := dist((x, y), (to_x, to_y)):
                dx, dy = (y - to_y) * radius / length, (to_x - x) * radius / length
                sides = [(x + dx, y + dy), (to_x + dx, to_y + dy)]
                pen.polygon([*sides, (to_x - dx, to_y - dy), (x - dx, y - dy)], ink)


@lru_cache(maxsize=192)
def _sprite(shapes: tuple[Shape, ...], size: float, degrees: float) -> tuple[Image.Image, int, int]:
    """Return the shapes as an image, and its corner's offset from their origin."""
    outlines = [[turn((x * size, y * size), degrees) for x, y in each.points] for each in shapes]
    extremes = [
        (x + way * (shape.radius + shape.edge) * size, y + way * (shape.radius + shape.edge) * size)
        for shape, outline in zip(shapes, outlines, strict=True)
        for x, y in outline
        for way in (-1, 1)
    ]
    xs, ys = zip(*extremes, strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    # Premultiplied, so that shrinking mixes no black into the edges.
    large = Image.new("RGBa", (ceil(max(xs) - left) * _FINE, ceil(max(ys) - top) * _FINE))
    pen = ImageDraw.Draw(large)
    for shape, outline in zip(shapes, outlines, strict=True):
        points = [((x - left) * _FINE, (y - top) * _FINE) for x, y in outline]
        if shape.edge:
            _paint(pen, points, (shape.radius + shape.edge) * size * _FINE, shape.edge_colour)
        _paint(pen, points, shape.radius * size * _FINE, shape.fill)
    return large.reduce(_FINE).convert("RGBA"), left, top


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_PALETTE, dither=Image.Dither.NONE)


class Canvas:
    """Lengths on a canvas are pixels. Whatever falls outside it is lost."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGB", (width, height), PAPER)

    def fill(self, box: Edges, colour: Colour) -> None:
        self._image.paste(colour, box)

    def wipe_outside(self, box: Edges) -> None:
        left, top, right, bottom = box
        self.fill((0, 0, self.width, top), PAPER)
        self.fill((0, top, left, bottom), PAPER)
        self.fill((right, top, self.width, bottom), PAPER)
        self.fill((0, bottom, self.width, self.height), PAPER)

    def polygon(self, corners: Sequence[Spot], colour: Colour) -> None:
        """A polygon has hard edges, and is for what is too large to keep as a sprite."""
        ImageDraw.Draw(self._image).polygon(corners, colour)

    def stroke(self, points: Sequence[Spot], width: int, colour: Colour) -> None:
        """A stroke has hard edges, unlike a `line`."""
        ImageDraw.Draw(self._image).line(points, colour, width)

    def rounded(self, box: Edges, radius: int, fill: Colour, edge: Colour, width: int) -> None:
        """Draw a box with hard edges, and its outline inside it."""
        ImageDraw.Draw(self._image).rounded_rectangle(box, radius, fill, edge, width)

    def outline(self, shape: Shape, at: Spot) -> None:
        """Draw a shape that is too large to keep as a sprite, in pixels and with hard edges."""
        pen, points = ImageDraw.Draw(self._image), [(at[0] + x, at[1] + y) for x, y in shape.points]
        if shape.edge:
            _paint(pen, points, shape.radius + shape.edge, shape.edge_colour)
        _paint(pen, points, shape.radius, shape.fill)

    def surround(self, corner: Spot, opposite: Spot, rounded: bool, colour: Colour) -> None:
        """Fill all that lies outside a rectangle, or outside the circle within it."""
        outside = Image.new("1", self._image.size, 1)
        pen = ImageDraw.Draw(outside)
        (pen.ellipse if rounded else pen.rectangle)((corner, opposite), 0)
        self._image.paste(colour, mask=outside)

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        self._image.paste(other._image, (left, top))

    def stamp(self, figure: Figure, at: Spot, size: float) -> None:
        x, y = (round(a + b * size) for a, b in zip(at, figure.shift, strict=True))
        size *= figure.scale
        sprite, left, top = _sprite(figure.shapes, size, figure.degrees)
        self._image.paste(sprite, (x + left, y + top), sprite)
        if label := figure.label:
            fitting = figure.label_width * 100 / width_of(label, 100)
            letters = max(round(size * min(figure.label_size, fitting)), 1)
            self.write(label, (x, y), letters, figure.label_colour, centred=True)

    def line(self, start: Spot, end: Spot, width: float, colour: Colour, dash: float = 0) -> None:
        """Draw a smooth line with round ends. Its dashes repeat about every `dash` pixels."""
        across, down = end[0] - start[0], end[1] - start[1]
        segments = ceil(max(abs(across), abs(down)) / (dash or _SEGMENT))
        for segment in range(segments):
            shares = (segment + 0.35, segment + 0.65) if dash else (segment, segment + 1)
            ends = [
                (start[0] + across * s / segments, start[1] + down * s / segments) for s in shares
            ]
            x, y = map(round, ends[0])
            points = tuple((round(a - x, 1), round(b - y, 1)) for a, b in ends)
            self.stamp(Figure((Shape(points, colour, width / 2),)), (x, y), 1)

    def write(
        self, text: str, at: Spot, size: int, colour: Colour, *, centred: bool = False
    ) -> None:
        """Players' text must be `lettered` first."""
        mask, left, top = stencil(text, size)
        x = at[0] - width_of(text, size) / 2 if centred else at[0]
        self._image.paste(colour, (round(x) + left, round(at[1]) + top), mask)

    def colours(self) -> set[Colour]:
        found = self._image.getcolors(self.width * self.height) or ()
        return {cast(Colour, colour) for _, colour in found}

    def has_only(self, colours: Set[Colour], box: Edges) -> bool:
        found = self._image.crop(box).getcolors(len(colours))  # None as soon as there are more
        return found is not None and all(colour in colours for _, colour in found)

    def shrink(self, by: int) -> None:
        self._image = self._image.reduce(by)
        self.width, self.height = self._image.size

    def png(self) -> bytes:
        """With a fixed palette, a PNG is written several times faster than in full colour."""
        file = io.BytesIO()
        indexed(self._image).save(file, "PNG", compress_level=2)
        return file.getvalue()
