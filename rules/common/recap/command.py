"""/game recap, and the same story on the result that ends a fight."""

import logging
from collections.abc import Generator, Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from rules.common.recap.board_reel import BoardReel
from rules.common.recap.fight import Beat, read_fight
from rules.common.recap.story import Story
from rules.core.events import Gravity, Joined, Moved, Remapped
from rules.core.game import Game
from rules.core.pages import Page
from rules.core.reels import Film, Frame
from rules.core.ruleset import Ruleset
from rules.referee.caller import AnyCaller, load
from rules.referee.commands import Query
from rules.referee.referee import Referee
from rules.referee.requests import Call, Request
from rules.referee.store import Archive
from rules.space.placing import GridGame
from rules.text.lines import heading, in_reading_order
from rules.text.refusals import Refusal
from rules.workers import RECAPS

MOST_FRAMES = 30  # Pillow holds them all in memory as it writes the animation.

_log = logging.getLogger(__name__)


def frames_of(
    rules: Ruleset[Any, Any],
    game: Game[Any],
    beats: Sequence[Beat],
    ending: str,
    since: Sequence[Beat] = (),
) -> Generator[None, None, list[Frame]]:
    """Cut a fight down to a few frames. There are none unless it has moves on the bot's map.

    The reel is wound back past whatever has happened `since`, which is not shown.
    """
    if any(Remapped() in beat.events for beat in since):
        return []
    latest_first = takewhile(lambda beat: Remapped() not in beat.events, reversed(beats))
    beats = [b for b in latest_first if not all(isinstance(e, Joined) for e in b.events)][::-1]
    events = [event for beat in (*beats, *since) for event in beat.events]
    reel = rules.reel(game, events)
    if not reel and isinstance(game, GridGame) and game.board:
        has_moves = any(isinstance(event, Moved) and event.through for event in events)
        reel = BoardReel(rules, game, events) if has_moves else None
    if not (reel and beats):
        return []
    frames, cuts = [Frame(reel.frame(), "The start", True)], min(len(beats), MOST_FRAMES - 2)
    for cut in range(cuts):
        shown = beats[cut * len(beats) // cuts : (cut + 1) * len(beats) // cuts]
        for beat in shown:
            for event in beat.events:
                reel.play(event)
            yield
        gravest = max(reversed(shown), key=lambda beat: beat.gravity)
        is_eventful = gravest.gravity > Gravity.ROUTINE
        caption = gravest.verdict if is_eventful or len(shown) == 1 else ""
        frames.append(Frame(reel.frame(), caption, is_eventful))
    return [*frames, Frame(frames[-1].picture, ending, True)]


class Recap(Query, frozen=True):
    """Tell the story of this game so far, with an animation where there is a board"""

    slash = "game recap"

    on_result: bool = False  # A result has just said how the fight ended.

    async def answer(self, caller: AnyCaller, archive: Archive) -> Page:
        snapshot = caller.table.snapshot
        if not (rules := caller.library.rulesets.get(snapshot.game)):
            raise Refusal("No game has been played in this channel. Start one with /game start.")
        game = caller.game if caller.running else load(rules, snapshot)
        with RECAPS.admission():
            fight = await read_fight(archive, caller.table, rules.fight_opened_by)
            story = await RECAPS.run(lambda: Story(rules, game, fight))
            lines = await RECAPS.run(lambda: story.lines(not (self.on_result and caller.running)))
            frames = await RECAPS.in_slices(frames_of(rules, game, fight.beats, story.result))
        page = Page(story.result, lines, players_text=" ".join(line.text for line in lines))
        if frames:
            words = f"An animation of the fight. It ends so: {frames[-1].picture.description}"
            page.picture = Film(frames, caller.request.file_limit, words)
        return page


async def with_its_story(referee: Referee, request: Request, page: Page) -> Page:
    """The result is saved by now, so it goes out even if its story cannot."""
    if not page.ends_a_fight:
        return page
    afresh = replace(request, press=None, nonce="")  # The same nonce would be taken for a repeat.
    try:
        recap = await referee.look(afresh, Call(Recap, {"on_result": True}))
    except Refusal:
        return page
    except Exception:
        _log.exception("No recap came with the result in channel %s", request.channel)
        return page
    story = [line for line in recap.lines if line.text != page.title]  # as after a GM's ruling
    is_told = recap.title.casefold() in page.title.casefold()
    recap_lines = [heading("Recap" if is_told else f"Recap: {recap.title}"), *story]
    page.lines = in_reading_order([*page.lines, *recap_lines])
    if recap.picture and not page.files:  # An ended game has its save file instead.
        page.picture = recap.picture
    page.players_text += recap.players_text
    return page
