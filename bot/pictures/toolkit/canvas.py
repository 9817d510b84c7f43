"""A picture in the making.

Pillow draws no smooth edges, so each figure is drawn large, shrunk, and kept as a sprite.
"""

import io
from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import chain, pairwise, product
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
def _sprite(
    shapes: tuple[Shape, ...], size: float, degrees: float, opacity: float
) -> tuple[Image.Image, int, int]:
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
    sprite = large.reduce(_FINE).convert("RGBA")
    if opacity < 1:
        sprite.putalpha(sprite.getchannel("A").point([round(a * opacity) for a in range(256)]))
    return sprite, left, top


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_PALETTE, dither=Image.Dither.NONE)


class Canvas:
    """Lengths on a canvas are pixels. Whatever falls outside it is lost."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGB", (width, height), PAPER)

    def fill(self, box: Edges, colour: Colour) -> None:
        self._image.paste(colour, box)

    def frame(self, box: Edges, outer: Edges, colour: Colour) -> None:
        """Fill what lies between a box and a larger one."""
        left, top, right, bottom = box
        self.fill((outer[0], outer[1], outer[2], top), colour)
        self.fill((outer[0], top, left, bottom), colour)
        self.fill((right, top, outer[2], bottom), colour)
        self.fill((outer[0], bottom, outer[2], outer[3]), colour)

    def polygon(self, corners: Sequence[Spot], colour: Colour, opacity: float = 1) -> None:
        """A polygon has hard edges, and is for what is too large to keep as a sprite."""
        self._pen(opacity).polygon(corners, (*colour, round(255 * opacity)))

    def stroke(
        self, points: Sequence[Spot], width: int, colour: Colour, opacity: float = 1
    ) -> None:
        """A stroke has hard edges, unlike a `line`."""
        self._pen(opacity).line(points, (*colour, round(255 * opacity)), width)

    def rounded(self, box: Edges, radius: int, fill: Colour, edge: Colour, width: int) -> None:
        """Draw a box with hard edges, and its outline inside it."""
        ImageDraw.Draw(self._image).rounded_rectangle(box, radius, fill, edge, width)

    def outline(self, shape: Shape, at: Spot) -> None:
        """Draw a shape that is too large to keep as a sprite, in pixels and with hard edges."""
        pen, points = ImageDraw.Draw(self._image), [(at[0] + x, at[1] + y) for x, y in shape.points]
        if shape.edge:
            _paint(pen, points, shape.radius + shape.edge, shape.edge_colour)
        _paint(pen, points, shape.radius, shape.fill)

    def _pen(self, opacity: float) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self._image, "RGBA" if opacity < 1 else None)

    def pave(
        self, tile: "Canvas", box: Edges, outline: Sequence[Spot] = (), outside: bool = False
    ) -> None:
        """Repeat a tile over a box and a little past it, or only to one side of an outline."""
        left, top, right, bottom = box
        if outline and not outside:
            xs, ys = zip(*outline, strict=True)
            left, right = max(left, floor(min(xs))), min(right, ceil(max(xs)))
            top, bottom = max(top, floor(min(ys))), min(bottom, ceil(max(ys)))
        mask = None
        if outline and left < right and top < bottom:
            mask = Image.new("1", (right - left, bottom - top), outside)
            ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in outline], not outside)
        for x, y in product(range(left, right, tile.width), range(top, bottom, tile.height)):
            part = mask and mask.crop(
                (x - left, y - top, x - left + tile.width, y - top + tile.height)
            )
            if not part or part.getbbox():
                self._image.paste(tile._image, (x, y), part)

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        self._image.paste(other._image, (left, top))

    def stamp(self, figure: Figure, at: Spot, size: float) -> None:
        x, y = (round(a + b * size) for a, b in zip(at, figure.shift, strict=True))
        size *= figure.scale
        sprite, left, top = _sprite(figure.shapes, size, figure.degrees, figure.opacity)
        self._image.paste(sprite, (x + left, y + top), sprite)
        if label := figure.label:
            fitting = figure.label_width * 100 / width_of(label, 100)
            letters = max(round(size * min(figure.label_size, fitting)), 1)
            across, down = turn(figure.label_at, figure.degrees)
            self.write(
                label,
                (x + across * size, y + down * size),
                letters,
                figure.label_colour,
                centred=True,
            )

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
