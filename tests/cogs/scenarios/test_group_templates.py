"""A Batmobile, a cycle's crew and an infantry group as templates."""

import pytest

BUILD = "armour:2 computer:3 engine:1 weapon:3 accessory:1 defence:2 life:8"
SAVED = {
    "batmobile": ("batmobile", f"/batmobile assemble max_level:12 {BUILD}", "/batmobile assemble"),
    "cycle": (
        "sidecar",
        "/sidecar add name:B driver:Jürgen driver_weapon:MP driver_morale:4",
        "/sidecar add name:B",
    ),
    "infantry": (
        "sidecar",
        "/sidecar infantry name:B men:'Sgt Hale 4/6/9, 2'",
        "/sidecar infantry name:B",
    ),
}


async def _first(table):
    return (await table.state())["vehicles"][0]


@pytest.mark.parametrize("kind", SAVED)
async def test_a_template_goes_through_a_file_and_comes_back_fresh(server, table, kind):
    game, add, again = SAVED[kind]
    await table.do(f"/game start game:{game}")
    await table.do(add)
    fresh = await _first(table)
    harm = "defend successes:5" if game == "batmobile" else "attacked by:boxed strength:9"
    if kind != "infantry":
        await table.do(f"/{game} {harm}")
    await table.do("/template save name:Mine")
    assert "Mine" in (await table.do("/template list")).text
    text = (await (await table.do("/template export name:mine")).file()).decode()
    other = server.elsewhere().table()
    await other.do(
        "/template import", file=("a.toml", text.replace("\n", "\r\n").encode("utf-8-sig"))
    )
    await other.do(f"/game start game:{game}")
    await other.do(f"{again} template:Mine")
    assert await _first(other) == fresh


async def test_a_batmobile_from_a_file_takes_one_command_and_any_change(table):
    text = (
        'Game = "Batmobile"\nName = "Tumbler"\narmour = "2"\ncomputer = 1\nengine = 1\n'
        'weapon = "Machine gun"\naccessory = "Gadget Chest"\nmax_level = 9\nlife = 8\ndefence = 2'
    )
    await table.do("/template import", file=("a.toml", text.encode()))
    assert await table.suggest("batmobile assemble", "template") == ["Tumbler"]
    assert "add up to 10" in await table.refused("/batmobile assemble template:Tumbler engine:3")
    await table.do("/batmobile assemble template:Tumbler armour:3")
    car = await _first(table)
    assert list(car["build"].values()) == [3, 1, 1, 2, 2]
    assert car["defence"] is None  # That was another card's.


async def test_the_forms_offer_the_templates_of_their_kind(server, table):
    await table.do("/game start game:sidecar")
    for kind in ("cycle", "infantry"):
        await table.do(SAVED[kind][1].replace("name:B", f"name:{kind}"))
        await table.do(f"/template save name:{kind} vehicle:{kind}")
    assert "/sidecar infantry" in await table.refused("/sidecar add name:C template:infantry")
    begun = await server.table().do("/game start game:sidecar")
    assert (await begun.form("Add a cycle"))["template"] == ["cycle"]
    added = await begun.press("Add infantry", name="C", template="infantry")
    assert "Sgt Hale" in added.text
    begun = await (bat := server.table()).do("/game start game:batmobile")
    await bat.do(SAVED["batmobile"][1])
    await bat.do("/template save name:Mine")
    assert "level 10 of 12" in (await begun.press("Assemble it", template="Mine")).text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('game="sidecar"\nname="A"\nkind="infantry"', "men:"),
        ('game="sidecar"\nname="A"\n[driver]\nweapon="axe"', "driver.weapon"),
        ('game="sidecar"\nname="A"\n[[men]]\nmorale=40', "men[0].morale"),
        ('game="sidecar"\nname="A"\n[[men]]\nname="Al"\n[[men]]\nname="al"', "share a name"),
        (
            'game="batmobile"\nname="A"\narmour=4\ncomputer=1\nengine=1\nweapon=1\naccessory=1',
            "armour:",
        ),
    ],
)
async def test_a_faulty_file_is_refused_with_its_cause(table, text, cause):
    assert cause in await table.refused("/template import", file=("a.toml", text.encode()))
