"""Cutting a fight of any length down to a few frames."""

from collections.abc import Generator, Sequence
from itertools import takewhile
from typing import Any

from rules.common.recap.board_reel import BoardReel
from rules.common.recap.fight import Beat
from rules.core.events import Gravity, Joined, Moved, Remapped
from rules.core.game import Game
from rules.core.reels import Frame
from rules.core.ruleset import Ruleset
from rules.space.placing import GridGame

MOST_FRAMES = 30  # Pillow holds them all in memory as it writes the animation.


def frames_of(
    rules: Ruleset[Any, Any], game: Game[Any], beats: Sequence[Beat], ending: str
) -> Generator[None, None, list[Frame]]:
    """There are no frames where the bot kept no map, or logged no move on it."""
    latest_first = takewhile(lambda beat: Remapped() not in beat.events, reversed(beats))
    beats = [b for b in latest_first if not all(isinstance(e, Joined) for e in b.events)][::-1]
    events = [event for beat in beats for event in beat.events]
    reel = rules.reel(game, events)
    if not reel and isinstance(game, GridGame) and game.board:
        has_moves = any(isinstance(event, Moved) and event.through for event in events)
        reel = BoardReel(rules, game, events) if has_moves else None
    if not reel:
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
