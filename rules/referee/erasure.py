"""Erasing a person or a channel. It cannot be logged or undone, so it is no action."""

from msgspec.structs import replace

from rules.core.report import Fact
from rules.referee.referee import Referee
from rules.referee.requests import Request
from rules.referee.store import ChangeSet, Store
from rules.text.refusals import Refusal


async def erase_person(referee: Referee, user: int) -> int:
    """Erase a person from every table, and return how many tables that was."""
    channels = await referee.store.channels_of(user)
    for channel in channels:
        async with referee.lock(channel):
            await _prepare_table(referee, channel)  # first, or a crash could leave the name up
            await referee.store.erase_player(channel, user)
    await referee.store.erase_user(user)
    return len(channels)


async def _prepare_table(referee: Referee, channel: int) -> None:
    if before := await referee.store.load(channel):
        seating = replace(before.seating, posts=before.seating.posts.after_an_erasure())
        if not any(before.is_erased(each.player) for each in seating.seen):
            seating.players_at_erasure = len(before.players)
        await referee.save(0, channel, ChangeSet(before, replace(before, seating=seating)))


async def erase_table(referee: Referee, request: Request) -> None:
    async with referee.lock(request.channel):
        if not (request.manages_channel or await _ran_every_game(referee.store, request)):
            raise Refusal(
                "To erase a channel you need Manage Channels, or to have stayed a GM of every "
                "game in it."
            )
        await referee.store.erase_channel(request.channel, request.direct)


async def _ran_every_game(store: Store, request: Request) -> bool:
    """Anyone can start a game, so that role must not reach the games before it."""
    table, archive = await store.load(request.channel), store.archive(request.channel)
    gms: list[Fact] = []  # of each game, as it ended
    for entry in await archive.entries_of("game start", "game import", "game gm"):
        if "gms" in entry.facts:
            gms[-1] = entry.facts["gms"]
        else:
            gms.append([entry.player])
    player = table and table.copy().number_of(request.person)
    return bool(gms) and all(isinstance(each, list) and player in each for each in gms)
