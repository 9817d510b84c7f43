"""A private page's buttons never go stale, so they must outlive what they were about."""

from contextlib import suppress

import msgspec
import pytest

from rules.text.refusals import Refusal
from tests.support.pressing import Room

pytestmark = pytest.mark.usefixtures("dealt_in_order")

BIKES = (
    "/game start game:battlecars",
    "/vehicle add name:Viper kind:car speed:2",
    "/vehicle add name:Hog",
    "/map new layout:open",
    "/map place vehicle:Viper at:H9 facing:N",
    "/map place vehicle:Hog at:H5",
)
END = "/game end confirmed:True"
AFTER_BIKES = [
    ["/map remove confirmed:True"],
    ["/map new width:5 height:5 confirmed:True"],
    ["/vehicle remove vehicle:Hog confirmed:True"],
    ["/vehicle remove vehicle:Viper confirmed:True"],
    [f"/vehicle remove-pod vehicle:Viper pod:{pod}" for pod in ("a", "b", "turret")],
    ["/damage vehicle:Viper part:driver amount:99"],
    ["/undo"] * 3,
    [END],
    [END, "/game start game:ldb"],
    *(
        [END, BIKES[0], f"/vehicle add name:New kind:{kind}", "/vehicle add name:B", "/map new"]
        for kind in ("bike", "pedestrian")
    ),
]
TEAMS = (
    "/game start game:ldb",
    "/ldb team name:Reds first:Spark second:Flint",
    "/ldb team name:Blues first:Comet second:Anvil",
)
LEAGUE = (*TEAMS, "/ldb arena template:hornet speed:60 layout:bowl droppers:oil")
AFTER_LEAGUE = [
    ["/arena remove confirmed:True"],
    ["/arena remove confirmed:True", "/ldb resolve"],
    ["/ldb leave duellist:Spark"],
    ["/ldb leave duellist:Comet"],
    ["/damage vehicle:'Car 1' part:front-machine-gun amount:99"],
    ["/ldb finish confirmed:True"],
    ["/ldb finish confirmed:True", "/ldb arena template:dart"],
    ["/ldb finish confirmed:True", "/ldb arena template:dart layout:open"],
    ["/undo"],
    [END, TEAMS[0]],
    [END, BIKES[0]],
]


class EndingRoom(Room):
    async def raw_entries(self, *, upto, size):
        """The end of a game attaches its export."""
        return [msgspec.json.encode(entry) for entry in reversed(self.log[:upto])]


def taps_on(page):
    """Each button, and the first and last choice of each menu."""
    buttons = [*page.offers, *page.tools, *(key for row in page.keypad for key in row)]
    taps = [(page, each, {}) for each in buttons if each.weight != "off"]
    for menu in page.menus:
        for choice in (menu.choices[0], menu.choices[-1]):
            taps.append((page, menu.offer, {menu.option: str(choice.value)}))
    return taps


async def tapped_after(opening, line, picks, change):
    room = EndingRoom()
    for each in opening:
        await room.type(each)
    page = await room.type(line)
    for option, value in picks:
        menu = next(each for each in page.menus if each.option == option)
        page = await room.press(page, menu.offer, "gm", **{option: value})
    for each in change:
        logged = len(room.log)
        await room.type(each)
        assert len(room.log) > logged, each
    changed, taps = room.saved, taps_on(page)
    assert len(taps) > 5
    for page, offer, filled in taps:
        room.saved = changed
        with suppress(Refusal):
            assert await room.press(page, offer, "gm", **filled)


@pytest.mark.parametrize("change", AFTER_BIKES, ids=" ".join)
async def test_an_old_planner(change):
    await tapped_after(BIKES, "/move vehicle:Viper path:1 drop:oil fire:'mg at Hog'", [], change)


@pytest.mark.parametrize("change", AFTER_BIKES, ids=" ".join)
@pytest.mark.parametrize("pod", ["0", "7"])
async def test_an_old_designer(change, pod):
    picks = [("pod", "7"), ("holds", "flame"), ("pod", pod)]
    await tapped_after(BIKES, "/vehicle design vehicle:Viper", picks, change)


@pytest.mark.parametrize("change", AFTER_LEAGUE, ids=" ".join)
@pytest.mark.parametrize("fire", ["front-machine-gun", "oil"])
async def test_an_old_order_sheet(change, fire):
    line = f"/ldb order duellist:Spark move:'left 15' fire:{fire} target:3"
    await tapped_after(LEAGUE, line, [], change)
