"""What a group copies from its own box: the deck's counts."""

from rules.core.box import BoxValue, Value, spaced
from rules.sidecar.data import CARD_COUNTS
from rules.sidecar.state import Sidecar


def _replace_the_deck(game: Sidecar, counts: Value) -> None:
    game.deck, game.undrawn, game.real_deck = list(counts), list(counts), True


def _by_colour(counts: Value) -> str:
    black, red = counts[: len(CARD_COUNTS)], counts[len(CARD_COUNTS) :]
    return f"black 0-6: {spaced(black)} · red 0-6: {spaced(red)}"


DECK = BoxValue(
    "deck",
    "the deck",
    "deck",
    CARD_COUNTS * 2,
    lambda game: game.deck if game.real_deck else None,
    _replace_the_deck,
    _by_colour,
)
