"""A course's places, on both pictures."""

import io

import pytest
from PIL import Image

from bot.pictures.sketches import draw
from bot.pictures.toolkit.palette import CHECKPOINT
from rules.common.board.maps import picture_of
from tests.support.tabletop import Tabletop

BOARD = ("battlecars", "/map new layout:open", "C3-C9", "H4", "K2-O6")
ARENA = ("carwars", "/arena new layout:open", "3,3-3,9", "8,4-12,4", "11,8-15,12")


def pixels(top):
    return Image.open(io.BytesIO(draw(picture_of(top.rules, top.game)))).convert("RGB")


@pytest.mark.parametrize(("game", "new_map", "first", "second", "finish"), [BOARD, ARENA])
def test_the_finish_and_checkpoints_are_drawn_and_described(game, new_map, first, second, finish):
    top = Tabletop(f"/game start game:{game}", new_map)
    bare = pixels(top)
    on_the_map = (0, 0, bare.width, bare.height * 3 // 4)
    finished = pixels(top.run(f"/game goal finish:{finish}")).crop(on_the_map)
    assert finished.tobytes() != bare.crop(on_the_map).tobytes()
    whole = pixels(top.run(f"/game goal checkpoints:'{first}; {second}'")).crop(on_the_map)
    assert CHECKPOINT not in {colour for _, colour in finished.getcolors()}
    assert CHECKPOINT in {colour for _, colour in whole.getcolors()}
    said = f"checkpoint 1 at {first}; checkpoint 2 at {second}; the finish at {finish}"
    assert said in picture_of(top.rules, top.game).description
