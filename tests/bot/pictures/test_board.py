"""The board's picture, judged by its pixels."""

import io
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, product
from math import atan2, cbrt, degrees, dist
from typing import get_args

import pytest
from PIL import Image, ImageChops

import bot.pictures.board.painter
from bot.pictures.board.painter import Painter
from bot.pictures.sketches import draw
from bot.pictures.toolkit import palette
from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.letters import lettered, shortened, width_of
from bot.pictures.toolkit.shapes import Figure, Shape
from rules.common.board.markers import KINDS
from rules.core.game import Marker
from rules.space import sketch as sketches
from rules.space.grid import HEADINGS, Point, turned
from rules.space.layouts import Layout, lay_out
from rules.space.sketch import Plan, Sketch, Token

SHAPES = get_args(sketches.Shape)
at = Point.named


def points(names):
    return [at(name) for name in names.split()]


def token(point="H9", number=1, name="Viper", **changes):
    return replace(Token(number, name, at(point), "N", "speed 3", False, "bike"), **changes)


def markers(point, *kinds):
    return [(at(point), Marker(kind, number, point)) for number, kind in enumerate(kinds, 1)]


def sketch(*tokens, markers=(), layout="open", size=(15, 17), **more):
    return Sketch(lay_out(layout, *size), *map(range, size), tokens, markers, **more)


def picture(sketch):
    return Image.open(io.BytesIO(draw(sketch))).convert("RGB")


def around(sketch, point, reach=0.5):
    painter = Painter(sketch)
    (x, y), half = painter.centre(at(point)), painter.cell * reach
    return picture(sketch).crop((x - half, y - half, x + half, y + half))


def colours(image):
    return {colour for _, colour in image.getcolors(256)}


def changed(one, other):
    """The pixels that differ."""
    difference = ImageChops.difference(one, other)
    left, top, right, bottom = difference.getbbox() or (0, 0, 0, 0)
    pixels = difference.load()
    return [xy for xy in product(range(left, right), range(top, bottom)) if any(pixels[xy])]


def in_grey_on_a_phone(one, other):
    """How many pixels differ clearly."""
    small = [image.convert("L").resize((image.width * 2 // 5,) * 2) for image in (one, other)]
    return sum(ImageChops.difference(*small).histogram()[48:])


def linear(colour):
    return [c / 255 / 12.92 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]


def oklab(colour):
    """Björn Ottosson's space, in which 0.02 is just noticeable."""
    r, g, b = linear(colour)
    long = cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b)
    medium = cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b)
    short = cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b)
    return (
        0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short,
        1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short,
        0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short,
    )


def contrast(*pair):
    """As WCAG defines it."""
    dark, light = sorted(0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in map(linear, pair))
    return (light + 0.05) / (dark + 0.05)


def busy(seed, layout="crossroads", size=(15, 17), vehicles=12, dropped=20):
    rng = random.Random(seed)
    everywhere = [Point(*xy) for xy in product(*map(range, size))]

    def path_from(point):
        path, heading = [point], rng.choice(HEADINGS)
        for _ in range(7):
            heading = turned(heading, rng.choice([-1, 0, 0, 1]))
            path.append(path[-1].step(heading))
        return path

    tokens = [
        token(
            str(point),
            number,
            rng.choice(["Jo", "Viper", "Big Bertha", "W" * 32]),
            heading=rng.choice(HEADINGS),
            shape=rng.choice(SHAPES),
            allies=rng.choice(["", "", "Reds", "Rogues"]),
            is_up=rng.random() < 0.2,
            wrecked=rng.random() < 0.1,
        )
        for number, point in enumerate(rng.sample(everywhere, vehicles), 1)
    ]
    lying = [(rng.choice(everywhere), Marker(rng.choice(KINDS), n + 1)) for n in range(dropped)]
    path = path_from(tokens[0].at)
    plan = Plan(path[:-1], "N", 3, path[-1], [tokens[1].at], [(path[1], "oil")])
    trail = path_from(tokens[1].at)[::-1]
    return sketch(*tokens, markers=lying, layout=layout, size=size, trail=trail, plan=plan)


@pytest.fixture
def untagged(monkeypatch):
    monkeypatch.setattr(bot.pictures.board.painter, "draw_tags", lambda *_: None)


def test_edges_are_smooth_in_the_file():
    canvas = Canvas(100, 100)
    canvas.stamp(Figure((Shape(((0, 0),), palette.INK, 0.4),)), (50, 50), 100)
    greys = Image.open(io.BytesIO(canvas.png())).convert("L").histogram()
    assert sum(map(bool, greys[40:240])) >= 8
    assert sum(greys[40:240]) > 125  # half of its circumference


def test_the_file_keeps_each_named_colour_exactly():
    named = [each for each in vars(palette).values() if isinstance(each, tuple)]
    for colour in [*named, *palette.PASTELS, *palette.TWELVE]:
        canvas = Canvas(1, 1)
        canvas.fill((0, 0, 1, 1), colour)
        assert colours(Image.open(io.BytesIO(canvas.png())).convert("RGB")) == {colour}


def test_twelve_colours_differ_and_each_carries_a_readable_number():
    fills = []
    for number in range(1, 13):
        middle = around(sketch(token(number=number, shape="counter")), "H9", 0.26)
        (_, fill), (_, ink), *_ = sorted(middle.getcolors(), reverse=True)
        assert contrast(fill, ink) >= 4.5
        fills.append(fill)
    for one, other in [*combinations(fills, 2), *product(fills, [palette.TARMAC, palette.GRASS])]:
        assert dist(oklab(one), oklab(other)) > 0.12, (one, other)


@pytest.mark.parametrize("heading", ["N", "SE"])
def test_shapes_and_wrecks_differ_without_colour(untagged, heading):
    tokens = [token(shape=shape, heading=heading, number=2) for shape in SHAPES]
    tokens.append(replace(tokens[0], wrecked=True))
    for pair in combinations([around(sketch(each), "H9") for each in tokens], 2):
        assert in_grey_on_a_phone(*pair) >= 40


@pytest.mark.parametrize(("shape", "heading"), list(product(SHAPES, HEADINGS)))
def test_a_vehicle_points_along_its_heading(untagged, shape, heading):
    drawn = around(sketch(token(shape=shape, heading=heading)), "H9", 1)
    middle = drawn.width / 2
    x, y = max(changed(drawn, around(sketch(), "H9", 1)), key=lambda xy: dist(xy, [middle] * 2))
    bearing = degrees(atan2(x - middle, middle - y))
    assert abs((bearing - 45 * HEADINGS.index(heading) + 180) % 360 - 180) < 5
    assert dist((x, y), [middle] * 2) > 0.8 * middle


def test_everyone_who_is_up_is_ringed(untagged):
    waiting = [token("C3"), token("H9", 2), token("M14", 3)]
    some = sketch(*(replace(each, is_up=each.number != 2) for each in waiting))
    marks = [
        in_grey_on_a_phone(around(some, point, 0.8), around(sketch(*waiting), point, 0.8))
        for point in ("C3", "H9", "M14")
    ]
    assert (marks[0] > 40, marks[1], marks[2] > 40) == (True, 0, True)


def test_allies_share_a_letter_that_no_other_side_has(written):
    sides = ["Reds", "Rogues", "Reds", "", "赤"]
    tokens = [token(f"C{2 * n}", n, allies=side) for n, side in enumerate(sides, 1)]
    draw(sketch(*tokens))
    letters = [text for text in written if text.isalpha() and len(text) == 1]
    assert letters[:4] == ["R", "A", "R", "B"]
    assert {"Reds", "Rogues", "(side B)"} <= set(written)


def test_the_trail_runs_through_its_points_in_its_vehicles_colour():
    moved = sketch(token("C3"), token("H9", 2), trail=points("F12 G11 H10 H9"))
    for point in ("F12", "G11", "H10"):
        assert colours(around(moved, point, 0.04)) == {palette.TWELVE[1]}
    assert palette.TWELVE[1] not in colours(around(moved, "E13"))


def test_a_plan_shows_each_of_its_parts(untagged):
    plan = Plan(points("H14 H13 H12 H11 H10 H9"), "N", 2)

    def planned(**changes):
        return sketch(token("H14"), token("C9", 2), plan=replace(plan, **changes))

    def is_broken(point):
        cell = around(planned(), point)  # a step's dot is in the middle
        above = cell.crop((cell.width / 2, 0, cell.width / 2 + 1, cell.height * 0.35))
        return colours(above) != {palette.INK}

    def shows_at(point, **changes):
        return in_grey_on_a_phone(around(planned(), point), around(planned(**changes), point)) > 15

    assert (is_broken("H13"), is_broken("H11")) == (False, True)
    assert {palette.PAPER, palette.TWELVE[0]} <= colours(around(planned(), "H9", 0.35))
    assert shows_at("H9", heading="NE")
    assert shows_at("H8", crash=at("H8"))
    assert shows_at("H13", drops=[(at("H13"), "oil")])
    assert shows_at("H9", drops=[(at("H9"), "oil")])
    for point in ("G9", "E9", "C9"):
        assert palette.DANGER in colours(around(planned(targets=[at("C9")]), point, 0.6))


@pytest.mark.parametrize("fixed", range(4))
def test_the_point_to_steer_from_is_marked_even_under_a_vehicle(untagged, fixed):
    path = points("H12 H11 H10 H9")
    planned = sketch(token("H12"), plan=Plan(path, "N", fixed))
    cell = around(planned, str(path[fixed]), 0.55)
    corners = product((1, cell.width - 2), repeat=2)
    assert {cell.getpixel(corner) for corner in corners} == {palette.INK}


def test_a_plan_may_be_steered_further_than_its_crash_lets_it_go():
    plan = Plan(points("H12 H11"), "N", 1, at("H10"))
    assert draw(sketch(plan=replace(plan, fixed=4))) == draw(sketch(plan=plan))


@pytest.mark.parametrize(("end", "heading"), [("A1", "NW"), ("O9", "E"), ("H17", "S")])
def test_a_crash_off_the_board_shows(end, heading):
    plan = Plan([at(end)], heading, 0, at(end).step(heading))
    assert palette.DANGER in colours(around(sketch(token(end), plan=plan), end, 0.8))


def test_a_close_up_cuts_off_what_lies_outside_it():
    path = [Point(x, 25) for x in range(10, 50)]
    empty = replace(sketch(size=(60, 60)), columns=range(20, 37), rows=range(20, 37))
    crossed = replace(empty, trail=path, plan=Plan(path[:21], "E", 5, targets=[Point(30, 2)]))
    painter = Painter(empty)
    top = (0, 0, painter.canvas.width, painter.bottom + 10)
    xs, ys = zip(*changed(picture(empty).crop(top), picture(crossed).crop(top)), strict=True)
    assert (min(xs), max(xs) + 1, min(ys)) == (painter.left, painter.right, painter.top)


@pytest.mark.parametrize(("seed", "layout"), list(enumerate(get_args(Layout) * 2)))
def test_tags_hide_nothing(monkeypatch, seed, layout):
    full = busy(seed, layout)
    tagged, painter = picture(full), Painter(full)
    monkeypatch.setattr(bot.pictures.board.painter, "draw_tags", lambda *_: None)
    plain, ground = picture(full), picture(sketch(layout=layout))
    covered = changed(tagged, plain)
    assert len(covered) > 1000
    for x, y in covered:
        assert plain.getpixel((x, y)) == ground.getpixel((x, y))
        point = Point((x - painter.left) // painter.cell, (y - painter.top) // painter.cell)
        assert point in full.board
        assert full.board[point] in ("road", "grass")


def test_road_and_grass_show_through_a_tag():
    on_the_verge = sketch(token("F2", name="Big Bertha", heading="E"), layout="crossroads")
    assert colours(around(on_the_verge, "E3", 0.2)) > {palette.GRASS, palette.INK}
    assert colours(around(on_the_verge, "F3", 0.2)) > {palette.TARMAC, palette.INK}


@pytest.mark.parametrize("count", [2, 5, 500])
@pytest.mark.parametrize("tokens", [[], [token(allies="Reds")]])
def test_a_crowded_point_shows_a_count(written, count, tokens):
    draw(sketch(*tokens, markers=markers("H9", *(f"kind {n}" for n in range(count)))))
    assert written.count(f"×{count}") == 2  # on the board, and in the legend


def test_a_marker_shows_under_a_vehicle(untagged):
    for shape, heading in product(SHAPES, ["N", "NE"]):
        over = token(shape=shape, heading=heading, allies="Reds")
        assert palette.SALMON in colours(around(sketch(over, markers=markers("H9", "mines")), "H9"))


def test_kinds_of_marker_differ_without_colour():
    kinds = [*KINDS, "barrel", "crate", "flag", "地雷", "💣"]
    places = [f"C{row + 1}" for row in range(len(kinds))]
    laid = sketch(markers=[markers(*pair)[0] for pair in zip(places, kinds, strict=True)])
    for pair in combinations([around(laid, place) for place in places], 2):
        assert in_grey_on_a_phone(*pair) >= 25


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *((name, name) for name in ["Zoë", "Łoś Čert", "Straße", "Дракон", "Ωμέγα", "Việt", "#1?"]),
        ("Zoe\u0308", "Zoë"),
        ("\U0001d4e5\U0001d4f2\U0001d4f9", "Vip"),
        ("Viper 🐍", "Viper…"),
        ("Mad ❤\ufe0f 👨\u200d👩\u200d👧 Max", "Mad… Max"),
        *(
            (name, "")
            for name in ["疾風号", "الصقر", "שד", "बाघ", "東京 GT", "🔥", "🔥 2", "\u3164"]
        ),
        ("\ufffd", ""),
    ],
)
def test_what_is_lettered(typed, shown):
    assert lettered(typed) == shown


def test_what_the_font_lacks_is_named_by_number_or_place(written):
    names = ["疾風号", "الصقر", "Hog 🐗", "Hog 🔥"]
    tokens = [token(f"C{2 * n}", n, name, shape="car") for n, name in enumerate(names, 1)]
    draw(sketch(*tokens, markers=[*markers("F7", "地雷"), *markers("F9", "💣", "oil")]))
    assert {"(car 1)", "(car 2)", "(car 3)", "(car 4)", "(marker at F7)"} <= set(written)
    assert [text for text in written if "Hog" in text or lettered(text) != text] == []


@pytest.mark.parametrize(
    ("text", "end"),
    [("Thunderbird Express 12", "… 12"), ("W" * 32, "W…"), ("smoke, spikes, oil ×12", "…")],
)
def test_a_cut_name_fits_and_says_that_it_is_cut(text, end):
    cut = shortened(text, 30, 200)
    assert cut.endswith(end)
    assert text.startswith(cut.removesuffix(end))
    assert 150 < width_of(cut, 30) <= 200


@pytest.mark.parametrize("layout", get_args(Layout))
def test_a_ready_layout_is_a_small_file(layout):
    file = draw(busy(0, layout))
    assert len(file) <= 150 * 1024
    assert 900 <= Image.open(io.BytesIO(file)).width <= 1100


@pytest.mark.parametrize("size", [(5, 5), (5, 60), (60, 5), (60, 60)])
def test_the_fullest_boards_list_every_vehicle(written, size):
    full = busy(0, "town", size, min(size[0] * size[1], 50), 500)
    image = picture(full)
    assert image.width * image.height < 6_000_000
    for each in full.tokens:
        assert any(text.startswith(f"{each.at} {each.heading}") for text in written)


def test_the_same_sketch_gives_the_same_bytes_in_any_thread():
    several = [busy(seed, size=(10 + seed, 12)) for seed in range(6)]
    with ThreadPoolExecutor(4) as threads:
        at_once = list(threads.map(draw, several * 2))
    assert at_once == [draw(each) for each in reversed(several)][::-1] * 2
