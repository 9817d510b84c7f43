"""Links, automatic fire, small targets and walls, by buttons alone."""

import re

import pytest

from tests.support.gunnery import outfit, sedan

# Its names are the longest in the catalogue, and a button has to carry them.
ARSENAL = sedan(
    "2 variable-fire rocket pods front, heavy-duty flamethrower front, 2 micromissile launchers "
    "in turret, heavy laser front, Link (all Front weapons)"
)
ROOM_FOR_A_LONG_LOG = 96  # of the 100 characters of an id, which holds an entry's number


async def duel(table, ace, *rivals, arena=True):
    """The rivals stand in a row ahead of Ace, each with a corner towards it."""
    await table.do("/game start game:carwars")
    await table.do(
        f"/carwars add name:Ace template:{ace}"
        if ace.isalpha()
        else f"/garage add name:Ace line:'{ace}'"
    )
    for number, line in enumerate(rivals):
        await table.do(f"/garage add name:Rival{number} line:'{line}'")
    if arena:
        await table.do("/arena new layout:open")
        await table.do("/arena place vehicle:Ace x:10 y:20 heading:0")
        for number in range(len(rivals)):
            await table.do(
                f"/arena place vehicle:Rival{number} x:{8.8 + 1.2 * number:g} y:17 heading:135"
            )
    return await table.do("/vehicle show vehicle:Ace")


async def mounts(table):
    return (await table.state())["vehicles"][0]["weapons"]


@pytest.mark.parametrize("ace", ["bastion", "duchess", "trident", ARSENAL], ids=lambda ace: ace[:7])
async def test_pick_a_shot_has_a_button_for_each_shot_and_part(table, ace):
    turreted = sedan("MG in turret")
    panel = await duel(table, ace, turreted, turreted, turreted)
    await table.do("/arena wall x:9.8 y:14 to_x:10.2 to_y:14 dp:4")
    page = await panel.press("Pick a shot")
    numbers = re.findall(r"(?m)^(\d)\W+ .* at Rival", page.text)
    assert numbers[2:]
    for number in numbers:
        page = await page.choose("Aim at a part", number)
        assert all(f"Fire {each}" in page.buttons for each in numbers)
        marks = [label for label in page.buttons if label.startswith(f"{number} at its")]
        assert len(marks) == 5, marks  # the other side, three tyres and the turret
        assert max(len(each["custom_id"]) for each in page.controls) <= ROOM_FOR_A_LONG_LOG
    assert not (await page.press(marks[0])).private


@pytest.mark.parametrize("part", ["rider", "sidecar", "sidecar tyre"])
async def test_the_parts_of_a_cycle_and_sidecar_have_buttons(table, part):
    page = await (await duel(table, sedan("laser in turret"), outfit())).press("Pick a shot")
    (label,) = [each for each in page.buttons if each.startswith(f"1 at its {part},")]
    assert not (await page.press(label)).private


@pytest.mark.parametrize("arena", [True, False])
async def test_the_automatic_button_puts_a_weapon_on_and_takes_it_off(table, arena):
    panel = await duel(table, "bastion", sedan(), arena=arena)
    assert "on turret-autocannon" not in (await panel.form("Automatic"))["switch"]
    await panel.press("Automatic", switch="on left-machine-gun")
    assert (await mounts(table))["left-machine-gun"]["automatic"]
    panel = await table.do("/vehicle show vehicle:Ace")
    assert "automatic" in panel.messages[0].attachments[0].description
    await panel.press("Automatic", switch="off left-machine-gun")
    assert "automatic" not in (await mounts(table))["left-machine-gun"]


async def test_without_an_arena_the_form_chooses_which_of_a_link_is_aimed(table):
    panel = await duel(table, sedan("MG front, RL front, Link (MG, RL)"), sedan(), arena=False)
    await panel.press("Fire", weapon="link-1+front-rocket-launcher", range=2, side="left")
    assert [name for name, each in (await mounts(table)).items() if each.get("loosed")] == [
        "front-machine-gun"
    ]


async def test_a_wall_in_the_way_has_a_button_with_its_chance(table):
    await duel(table, sedan("RR front"), sedan())
    await table.do("/arena wall x:6 y:18.5 to_x:14 to_y:18.5 dp:2")
    await (await table.do("/status")).press("Ace fires at the wall, 97%")
    assert "to_hit" in await table.facts()


async def test_the_gun_offered_for_a_wall_is_the_likeliest_to_breach_it(table):
    """Against 4 DP, a d6 does enough in 3 of 6 throws and 2d6 in 33 of 36."""
    await duel(table, sedan("MG front, RL front"), sedan())
    await table.do("/arena wall x:6 y:18.5 to_x:14 to_y:18.5 dp:4")
    status = await table.do("/status")
    assert "Ace fires at the wall, 89%" in status.buttons
    for label in ("Pick a shot", "Set off"):
        page = await (await table.do("/vehicle show vehicle:Ace")).press(label)
        assert "Front rocket launcher at the wall" in page.text


async def test_pick_a_shot_says_when_no_part_can_be_hit(table):
    panel = await duel(table, sedan("MG front"), sedan())
    assert "no chance at any other" not in (await panel.press("Pick a shot")).text
    await table.do("/arena place vehicle:Rival0 x:10 y:2 heading:180")
    assert "Shot 1 has no chance at any other" in (await panel.press("Pick a shot")).text


async def test_pick_a_shot_says_what_a_substitute_driver_gives_up(table):
    panel = await duel(table, sedan("gunner, MG front"), sedan())
    await table.do("/damage vehicle:Ace part:driver amount:2")
    assert "If its gunner fires, nobody drives" in (await panel.press("Pick a shot")).text
    await table.do("/drive vehicle:Ace move:straight speed:5")
    assert "gunner has driven in this turn" in (await panel.press("Pick a shot")).text
