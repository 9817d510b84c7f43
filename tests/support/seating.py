"""Tables that are ready to play, through the real bot."""

PLAYERS = ("ann", "ben")


async def quick_table(table, game, pace=""):
    """The quick start, with its samples claimed. Returns the reply to the last claim."""
    begun = await table.do(f"/game start game:{game}")
    ready = await begun.press("Quick start")
    claims = [label for label in ready.buttons if label.startswith("Claim ")]
    for claim, player in zip(claims, PLAYERS, strict=False):
        last = await ready.press(claim, player)
    return await table.do(f"/game pace {pace}") if pace else last


async def own_map(table, pace=""):
    """Car Wars' quick start, for players who move the counters themselves."""
    await quick_table(table, "carwars")
    removed = await table.do("/arena remove")
    return await table.do(f"/game pace {pace}") if pace else removed


async def duel(table, pace="mode:auto", board=False):
    """Battlebikes, with ann's Viper to move before ben's Hog."""
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:Viper speed:2", "ann")
    await table.do("/vehicle add name:Hog speed:2", "ben")
    if board:
        await table.do("/map new layout:open")
    last = await table.do("/turn order dice:1")
    return await table.do(f"/game pace {pace}") if pace else last


async def actions(table):
    """Who made each entry, and what it was."""
    return [(e["player"], e["action"]) for e in (await table.export())["entries"]]
