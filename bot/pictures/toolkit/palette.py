"""Every colour that a picture may use. Any other comes out as the nearest of these."""

from collections.abc import Iterator
from itertools import product
from math import dist

Colour = tuple[int, int, int]

_NAMED: list[Colour] = []
_LEAST_APART = 10  # Pillow's look-up is coarse, and would mix up two entries that lay closer


def _named(codes: str) -> list[Colour]:
    colours = [(red, green, blue) for red, green, blue in map(bytes.fromhex, codes.split())]
    _NAMED.extend(colours)
    return colours


INK, PAPER, FAINT_INK = _named("14161c ffffff 565b66")
ROAD, ROAD_LINES, GRASS, GRASS_LINES = _named("e6e7ea c6c9d0 bcdc9c a0c680")
WOOD, LEAVES, ROOF, SHADED_ROOF = _named("7fb069 3d7a45 a08c82 7a675f")
SPOTLIGHT, GOLD, DANGER, ASH = _named("fff08a b08400 e8001c 9a9ea6")
SLATE, LEMON, SALMON, SAND, AMBER = _named("3b3f52 f4e9a8 ffa99e d7b98e ffb84d")
(CHECKPOINT,) = _named("00707a")
TARMAC, TARMAC_LINES, CONCRETE, JOINTS, GRIT = _named("b8bbc2 a6a9b0 d9d4c8 bab4a6 cdc7b9")
NIGHT, RUST, FLAME, BRICK, SUNLIT_BRICK = _named("252833 8a4a2a ff5a14 b8705a d48c6c")
PASTELS = _named("a8e8f0 f8c8e0 d4c4f4 b0f0d0 b4ccff")
GLASS = PASTELS[0]
# For vehicles. Small games use only the first few, so no green is among those.
TWELVE = _named(
    "d81e1e 1668e0 ffd60a 6a1b9a 2fd4ee ff8514 0b7d3e ff94cf 6e3d12 8fe022 e838e8 0c2f5c"
)


def _luminance(colour: Colour) -> float:
    red, green, blue = ((part / 255) ** 2.2 for part in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def legible_on(colour: Colour) -> Colour:
    return INK if _luminance(colour) > 0.19 else PAPER


def _blends(one: Colour, other: Colour, steps: int) -> Iterator[Colour]:
    for step in range(1, steps):
        red, green, blue = (a + (b - a) * step // steps for a, b in zip(one, other, strict=True))
        yield red, green, blue


def shaded(colour: Colour) -> Colour:
    """The colour in shadow, which a file has too."""
    return list(_blends(INK, colour, 3))[-1]


def entries() -> list[Colour]:
    """A file's colours, 256 at most: the named ones, and the blends that smooth their edges."""
    edges = [
        *product([INK], [PAPER, GRASS, CONCRETE], [12]),
        *product([INK], _NAMED, [3]),
        *product([DANGER, LEAVES], [TARMAC, GRASS], [4]),
        *product(TWELVE, [PAPER], [3]),
        *product(TWELVE, [CONCRETE], [2]),
        *product([INK], _NAMED, [6]),
    ]
    chosen = list(_NAMED)
    for blend in (blend for edge in edges for blend in _blends(*edge)):
        if len(chosen) < 256 and all(dist(blend, other) >= _LEAST_APART for other in chosen):
            chosen.append(blend)
    return chosen
