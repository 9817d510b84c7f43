import json

import pytest

import bot.app
from rules.games import RULESETS
from tests.sixth_game.derby import DerbyRules
from tests.support.simulator import running


@pytest.mark.usefixtures("errors")
async def test_a_sixth_game_needs_its_rules_a_cog_and_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(bot.app, "RULESETS", (*RULESETS, DerbyRules()))  # the one line
    async with running(tmp_path / "derby.db") as server:
        await server.env.bot.load_extension("tests.sixth_game.cog")
        await server.env.bot.tree.sync()
        table = server.table()
        step = await table.do("/game start")
        for label in ("Derby", "Use sample vehicles"):
            step = await step.press(label)
        step = await step.press("Claim Rusty", by="ann")

        assert "2.8%" in (await table.do("/derby bump odds:True", by="ann")).text  # a double six
        assert "body 12 → 5" in (await table.do("/derby bump dice:3,4", by="ann")).text
        assert "Only ann" in await table.refused("/derby bump vehicle:Rusty", by="ben")
        assert "Derby has no /skid" in await table.refused("/skid")
        assert "body 5 → 3" in (await table.do("/ram dice:1,1", by="ann")).text
        await table.do("/undo")
        await (await table.do("/vehicle show", by="ann")).press("Bump", by="ann")
        assert "/ram" in (await table.do("/help")).text
        assert "Rusty (ann)" in (await table.do("/status")).text

        export, there = await table.export(), server.table()
        await there.do("/game import", file=("derby.json", json.dumps(export).encode()))
        assert await there.state() == export["state"]

        conceded = await (await table.do("/concede", by="ann")).press("Concede", by="ann")
        assert "Dents wins, by concession" in conceded.text
        ruled = await (await there.do("/game end winner:rusty")).press("End the game")
        assert "Rusty wins" in ruled.text
