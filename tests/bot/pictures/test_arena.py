"""The arena's picture, judged by its pixels."""

from itertools import combinations, product
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.pictures.arena import art, cast
from bot.pictures.arena.window import window_on
from bot.pictures.sketches import draw
from bot.pictures.toolkit import palette
from bot.pictures.toolkit.canvas import Canvas
from rules.carwars.data.bodies import BODIES
from rules.space.appearance import Appearance, Posture
from rules.space.arena_sketch import Area, ArenaSketch, Piece
from rules.space.plane import Box, Pose, SkidMark
from tests.bot.pictures.test_board import changed, colours, contrast, picture

GUNS = frozenset(["front", "rear", "left", "right", "top"])
LENGTHS = {"cycle": 0.5, "oversized": 2}  # by size; any other is an inch
MIDDLE = Pose(15, 15)


def piece(body="sedan", pose=MIDDLE, number=1, out=False, aloft=False, allies="", **seen):
    box = Box(pose, LENGTHS.get(BODIES[body].size, 1), 0.5)
    looks = {"body": body, "appearance": Appearance(**seen)}
    return Piece(number, "", box, "", [], out, False, aloft, allies, **looks)


def sketch(*pieces, **changes):
    empty = ArenaSketch(30, 30, False, "dry", [], [], [], [], [], pieces, [], MIDDLE.xy, "close")
    return replace(empty, **changes)


def around(sketch, pose=MIDDLE, reach=1.2):
    window = window_on(sketch, 916)._replace(inset=44)
    (x, y), half = window.spot(pose.xy), window.scale * reach
    return picture(sketch).crop((x - half, y - half, x + half, y + half))


def differ_in_grey_on_a_phone(one, other):
    """How many pixels differ clearly, where the whole picture is 340 across."""
    greys = [each.convert("L").reduce(3).tobytes() for each in (one, other)]
    return sum(abs(a - b) >= 40 for a, b in zip(*greys, strict=True))


@pytest.mark.parametrize("body", BODIES)
def test_a_vehicle_keeps_to_its_counter(body):
    for guns in (frozenset(), GUNS):
        drawn, canvas = piece(body, guns=guns), Canvas(500, 500)
        canvas.stamp(cast.body_of(drawn), (250, 250), 200)
        half = round(drawn.box.length * 100) + 2
        canvas.fill((198, 250 - half, 302, 250 + half), palette.PAPER)
        assert canvas.colours() == {palette.PAPER}


def test_the_bodies_differ_without_colour():
    drawn = {body: around(sketch(piece(body))) for body in BODIES}
    for one, other in combinations(drawn, 2):
        assert differ_in_grey_on_a_phone(drawn[one], drawn[other]) >= 12, (one, other)


@pytest.mark.parametrize("body", BODIES)
def test_its_nose_is_unlike_its_tail(body):
    north, south = (around(sketch(piece(body, Pose(15, 15, way)))) for way in (0, 180))
    assert differ_in_grey_on_a_phone(north, south) >= 40


@pytest.mark.parametrize("face", sorted(GUNS))
def test_a_gun_shows(face):
    assert len(changed(around(sketch(piece())), around(sketch(piece(guns=frozenset([face])))))) > 40


def test_every_plight_differs_without_colour():
    pieces = [piece(posture=each) for each in get_args(Posture)]
    pieces += [piece(out=True), piece(aloft=True), piece(burning=True)]
    for pair in combinations([around(sketch(each)) for each in pieces], 2):
        assert differ_in_grey_on_a_phone(*pair) >= 60


def test_any_body_can_be_drawn_in_any_plight():
    for body, posture, out in product(BODIES, get_args(Posture), (False, True)):
        drawn, canvas = piece(body, out=out, posture=posture, burning=True), Canvas(120, 120)
        for figure in cast.on_the_map(drawn, numbered=True):
            canvas.stamp(figure, (60, 60), 50)
        assert palette.INK in canvas.colours()


@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        (piece(posture="left-up"), "on two wheels"),
        (piece("cycle", posture="wheelie"), "in a wheelie"),
        (piece(posture="right"), "on its side"),
        (piece(posture="top", out=True, burning=True), "out, on its roof, on fire"),
        (piece(aloft=True), "in the air"),
    ],
)
def test_the_alt_text_tells_its_plight(drawn, words):
    assert f"heading 0°, {words}." in sketch(drawn).description


def test_a_skid_mark_lies_under_each_tyre():
    marked = sketch(skid_marks=[SkidMark(Pose(15.5, 17), Pose(15.5, 13), 1)])
    for x, has_rubber in ((15.32, True), (15.5, False), (15.68, True)):
        found = colours(around(marked, Pose(x, 15.5), 0.02))
        assert all(contrast(each, palette.CONCRETE) > 2 for each in found) == has_rubber
    assert "skid marks" in marked.description


def test_a_blaze_does_not_hide_mines():
    mines = Area(Box(Pose(15.1, 14.2), 0.5, 0.5), "mines")
    lit, unlit = (sketch(piece(burning=each), litter=[mines]) for each in (True, False))
    assert not changed(*(around(each, mines.box.pose, 0.2) for each in (lit, unlit)))


@pytest.mark.parametrize("apart", [0.55, 2])
def test_on_the_whole_floor_each_number_and_side_is_large_enough_to_read(monkeypatch, apart):
    written, write = [], Canvas.write

    def spy(canvas, text, at, size, *rest, **options):
        if 44 < at[0] < 960 and 44 < at[1] < 860:
            written.append((text, size))
        write(canvas, text, at, size, *rest, **options)

    monkeypatch.setattr(Canvas, "write", spy)
    sides = ["Reds", "Rogues", "Reds", *[""] * 9]
    cars = [piece("van", Pose(2 + n * apart, 15), n, allies=s) for n, s in enumerate(sides, 1)]
    draw(sketch(*cars, frame="whole"))
    assert sorted(text for text, _ in written) == sorted([*map(str, range(1, 13)), *"RAR"])
    assert min(size for _, size in written) >= (15 if apart < 1 else 22)


@pytest.mark.parametrize("surface", art.SURFACES)
def test_a_patch_covers_its_own_ground(surface):
    patched = sketch(
        surface="gravel" if surface == "dry" else "dry", patches=[Area(Box(MIDDLE, 3, 3), surface)]
    )
    ground = art.SURFACES[surface][0]
    assert ground in colours(around(patched, Pose(16.2, 13.8), 0.2))
    assert ground not in colours(around(patched, Pose(16.8, 13.8), 0.2))


@pytest.mark.parametrize("theme", [(255, 255, 255), (49, 51, 56)])
def test_the_edge_shows_in_either_of_discords_themes(theme):
    drawn = picture(sketch(piece()))
    for corner in product((0, drawn.width - 1), (0, drawn.height - 1)):
        assert contrast(drawn.getpixel(corner), theme) > 2.5


def test_the_key_leaves_out_a_long_wall_that_passes_outside_the_picture():
    wall = Area(Box(Pose(22, 15), 20, 0.25), "high")
    without, beside = (picture(sketch(piece(), walls=walls)) for walls in ([], [wall]))
    foot = (0, without.height - 60, without.width, without.height)
    assert not changed(without.crop(foot), beside.crop(foot))
