"""/record: a server's finished games, and how each player has fared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from rules.common.past_games.keeping import catch_up
from rules.core.goals import HOW_IT_ENDED
from rules.core.options import Option
from rules.core.pages import Choice, Menu, Offer, Page, offer
from rules.record.log import BOT_PLAYER
from rules.record.results import Beaten, Finished, Listed, Part, Standing
from rules.referee.referee import Referee, ServerQuery
from rules.referee.requests import Request
from rules.referee.table import Person
from rules.text.lines import Line, capital, count, heading, note
from rules.text.names import listed
from rules.text.refusals import Refusal

_PAGE_SIZE = 6
_MOST_PLAYERS = 50
_MOST_NAMED = 4
_COMPUTER = "the computer"

_Names = Mapping[tuple[int, int], str]  # by channel and number


def _who(part: Part, channel: int, names: _Names) -> str:
    if part.player is None:
        return part.name
    player = _COMPUTER if part.player == BOT_PLAYER else names.get((channel, part.player), "")
    return f"{part.name} ({player})" if part.name else player


def _outcome(each: Listed, names: _Names) -> str:
    game = each.game
    named = [(who, part.won) for part in game.parts if (who := _who(part, each.channel, names))]
    winners = listed((who for who, won in named if won), most=_MOST_NAMED)
    others = listed((who for who, won in named if not won), most=_MOST_NAMED)
    if game.is_a_draw:
        words = f"a draw for {others}" if others else "a draw"
    elif winners:
        words = f"{winners} beat {others}" if others else f"{winners} won"
    else:
        return game.verdict
    return ", ".join(filter(None, [words, HOW_IT_ENDED.get(game.how)]))


def _heading_of(referee: Referee, game: Finished) -> str:
    rules = referee.library.rulesets.get(game.game)
    return f"{rules.title if rules else game.game}, {game.time[:10]}"


def _name(player: Standing) -> str:
    return _COMPUTER if player.user is None else player.name


def _figures(player: Standing) -> str:
    counts = (count(player.games, "game"), count(player.wins, "win"), count(player.kills, "kill"))
    return " · ".join(counts)


def _everyone(standings: Sequence[Standing], beaten: Sequence[Beaten]) -> Iterator[Line]:
    names = {each.user: _name(each) for each in standings}
    victims: dict[int | None, list[str]] = {}
    for winner, loser, times in beaten:
        victims.setdefault(winner, []).append(f"{names[loser]} ×{times}")
    for each in standings[:_MOST_PLAYERS]:
        beat = listed(victims.get(each.user, ()), most=_MOST_NAMED)
        label = capital(_COMPUTER) if each.user is None else each.name
        yield Line(_figures(each) + (beat and f" · beat {beat}"), label)
    if more := len(standings[_MOST_PLAYERS:]):
        yield note(f"And {count(more, 'more player')}. The player option shows any of them.")


def _one_player(
    player: Standing, standings: Sequence[Standing], beaten: Sequence[Beaten]
) -> Iterator[Line]:
    yield Line(_figures(player), player.name)
    won = {each.loser: each.times for each in beaten if each.winner == player.user}
    lost = {each.winner: each.times for each in beaten if each.loser == player.user}
    for other in standings:
        if other.user in won or other.user in lost:
            words = f"won {won.get(other.user, 0)}, lost {lost.get(other.user, 0)}"
            yield Line(words, f"Against {_name(other)}")


async def _record_page(referee: Referee, request: Request, user: str, skip: int) -> Page:
    results, sight = referee.store.results(request.server), request.sight
    await catch_up(referee, request.server)
    await results.learn_parents(sight)
    standings, beaten = await results.standings(sight)
    player = next((each for each in standings if str(each.user) == user), None)
    games = await results.games(sight, int(user) if user else None, skip=skip, most=_PAGE_SIZE + 1)
    games, older = games[:_PAGE_SIZE], games[_PAGE_SIZE:]
    page = Page(f"The record of {player.name}" if player else "The record")
    page.again = offer("", ShowRecord(user=user, skip=skip), about=None)
    names = await results.names([each.channel for each in games])
    choices = []
    for each in games:
        title, outcome = _heading_of(referee, each.game), _outcome(each, names)
        page.lines.append(Line(outcome, title, channel=0 if request.direct else each.channel))
        choices.append(Choice(f"{each.channel}-{each.game.began}", title, outcome))
    if choices:
        page.menus.append(Menu(Offer("Show a recap", ShowPastGame, about=None), "game", choices))
    else:
        whose = " of theirs" if user else ""
        page.lines.append(Line(f"There is no finished game{whose} to show."))
    if player:
        page.lines += [heading("In all"), *_one_player(player, standings, beaten)]
    elif standings and not user:
        page.lines += [heading("Players"), *_everyone(standings, beaten)]
    if skip:
        newer = ShowRecord(user=user, skip=max(skip - _PAGE_SIZE, 0))
        page.offers.append(offer("Newer", newer, about=None))
    if older:
        page.offers.append(offer("Older", ShowRecord(user=user, skip=skip + _PAGE_SIZE), None))
    page.players_text = " ".join(map(str, page.lines))
    return page


class ShowRecord(ServerQuery, frozen=True):
    """Show this server's finished games, and each player's wins and kills"""

    slash = "record"
    private = True

    player: Annotated[Person | None, Option("Only this player's")] = None
    user: str = ""  # the player's Discord id, as a button names them
    skip: int = 0  # the newer games that earlier pages hold

    async def run(self, referee: Referee, request: Request) -> Page:
        user = str(self.player.id) if self.player else self.user
        page = await _record_page(referee, request, user, self.skip)
        if page.menus and not request.is_alone:
            page.offers.append(offer("Post", PostRecord(user, self.skip), about=None))
        return page


RECORD = offer("Record", ShowRecord(), about=None)


class PostRecord(ServerQuery, frozen=True):
    slash = "record post"
    typed = False
    is_shared = True

    user: str = ""
    skip: int = 0

    async def run(self, referee: Referee, request: Request) -> Page:
        page = await _record_page(referee, request, self.user, self.skip)
        if not page.menus:
            raise Refusal("Those games are from channels that not everyone here can see.")
        page.footer = "Only games that everyone here can see"
        return page


class ShowPastGame(ServerQuery, frozen=True):
    slash = "record game"
    typed = False
    private = True

    game: str  # its channel, a hyphen, and the entry that began it

    async def run(self, referee: Referee, request: Request) -> Page:
        channel, began = map(int, self.game.split("-"))
        await catch_up(referee, request.server, channel)
        results = referee.store.results(request.server)
        found = await results.recap(request.sight, channel, began)
        if not (found and (table := await referee.store.load(channel))):
            raise Refusal("That game has left the record, or is in a channel that you cannot see.")
        game, recap = found
        outcome = Line(_outcome(Listed(channel, game), await results.names([channel])), "Result")
        where = f"/log entry:{game.entry} shows how it was decided."
        lines = [outcome, *(recap or [Line(game.verdict, "How")])]
        page = Page(_heading_of(referee, game), lines, [RECORD])
        page.players_text = " ".join(map(str, lines))
        page.lines.append(Line(where, channel=0 if request.direct else channel))
        page.again = offer("", self, about=None)
        return table.date(page)
