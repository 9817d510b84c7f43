import pytest


@pytest.fixture
async def arena(table):
    """Battlebikes, with ann's Red Viper and ben's Hog."""
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:'Red Viper' speed:6", by="ann")
    await table.do("/vehicle add name:Hog kind:car speed:2", by="ben")
    return table
