"""Tables that are ready to play, through the real bot."""

from rules.record.log import BOT_PLAYER
from rules.referee.caller import load
from tests.support.random_play import owed_line
from tests.support.tabletop import LIBRARY

PLAYERS = ("ann", "ben")


async def quick_table(table, game, pace=""):
    """The quick start, with its samples claimed. Returns the reply to the last claim."""
    await table.do(f"/game start game:{game}")
    ready = await table.do("/game samples quick_start:True")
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


async def owed_move(table, chance):
    """The answer to a random move, typed by whoever owes it, or else to /status."""
    stored = await table.stored()
    line = owed_line(stored, chance)
    if not line:
        return await table.do("/status")
    rules = LIBRARY.rulesets[stored.snapshot.game]
    seat = rules.owed(load(rules, stored.snapshot))[0].seat
    by = stored.players[stored.snapshot.owners.get(seat, 1) - 1].name
    answer = await table.send(line, by)
    is_a_plan = line.startswith("/move ") and "Go" in answer.buttons
    return await answer.press("Go", by) if is_a_plan else answer


async def actions(table):
    """Who made each entry, and what it was."""
    return [(e["player"], e["action"]) for e in (await table.export())["entries"]]


async def solo(table, game):
    """The GM alone against the computer."""
    begun = await table.do(f"/game start game:{game}")
    assert begun.buttons[0] == "Fight the computer"
    return await begun.press("Fight the computer")


async def computers(table, game):
    """The quick start, with the computer in every seat, and no limit that it would play on to."""
    await quick_table(table, game)
    await table.do("/game goal limit:0")
    for name in await drivers(table):
        last = await table.do(f"/rival take vehicle:{name} level:ace")
    return last


async def drivers(table):
    """Who has each seat, by its name: a player, "computer" or None."""
    stored = await table.stored()
    snapshot, rules = stored.snapshot, LIBRARY.rulesets[stored.snapshot.game]
    names = {seat: stored.players[owner - 1].name for seat, owner in snapshot.owners.items()}
    names |= dict.fromkeys(snapshot.rivals, "computer")
    return {name: names.get(seat) for seat, name in rules.seats(load(rules, snapshot)).items()}


async def made_by_the_bot(table):
    return [action for player, action in await actions(table) if player == BOT_PLAYER]


async def from_the_lobby(table, scenario, players=PLAYERS, computers=0):
    """A scenario with these players in its usual vehicle. Returns the reply to Start."""
    lobby = await table.do(f"/game start scenario:'{scenario}'")
    for player in players:
        assert not (await lobby.press("Join", player)).refused
    for _ in range(computers):
        await lobby.press("Add the computer")
    return await lobby.press("Start")


async def concede(table, player):
    return await (await table.do("/concede", player)).press("Concede", player)


async def own_table(table, game):
    """The reply with the buttons that fill a bare table by hand."""
    begun = await table.do(f"/game start game:{game}")
    return await begun.press("Our own table") if "Our own table" in begun.buttons else begun
