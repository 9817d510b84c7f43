"""The channel's deck: drawing without replacement, and replacing the stand-in."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from rules.core.dice import OwnDie, weighted
from rules.core.options import Option, Typed, parsed
from rules.sidecar.action import CycleAction, CycleScene
from rules.sidecar.state import Sidecar
from rules.sidecar.values import CARD_COUNTS, CARDS
from rules.text.lines import minus
from rules.text.names import whole_numbers
from rules.text.refusals import Refusal


class Card(NamedTuple):
    """A card's random number."""

    face: str

    @property
    def number(self) -> int:
        return int(self.face[1])

    @property
    def red(self) -> bool:
        return self.face[0] == "R"

    @property
    def signed(self) -> int:
        return -self.number if self.red else self.number

    def added_to(self, value: int) -> str:
        return f"{minus(value)} {'−' if self.red else '+'} {self} = {minus(value + self.signed)}"

    def __str__(self) -> str:
        return f"[{'red' if self.red else 'black'} {self.number}]"


def draw(scene: CycleScene, label: str) -> Card:
    game = scene.game
    if scene.dice.entered:  # it came from the players' own deck, so ours stays as it is
        return Card(scene.dice.one(label, weighted("card", zip(CARDS, game.deck, strict=True))))
    if not any(game.undrawn):
        game.undrawn = list(game.deck)
        scene.step("Deck", "ran out, and is reshuffled")
    face = scene.dice.one(label, weighted("card", zip(CARDS, game.undrawn, strict=True)))
    game.undrawn[CARDS.index(face)] -= 1
    if not game.real_deck:
        scene.stand_in("the deck")
    return Card(face)


def free_card(game: Sidecar) -> OwnDie:
    """A free roll is no part of the game, so it draws from the whole deck and discards nothing."""
    return OwnDie(
        weighted("card", zip(CARDS, game.deck, strict=True)),
        "" if game.real_deck else "the deck",
        "Each card is cut from the whole deck and put back. A red one counts as minus.",
    )


def _counts(colour: str) -> Callable[[object, str, Typed], object]:
    return parsed(lambda text: whole_numbers(text, colour, len(CARD_COUNTS), 99))


class SetDeck(CycleAction, frozen=True):
    """Reshuffle the deck, or replace it with your own deck's counts (GM)"""

    slash = "sidecar deck"
    for_gm = "change the deck"
    topic = "deck"

    black: Annotated[
        list[int] | None,
        Option(
            "How many black cards show 0, 1, 2 and so on to 6", length=60, read=_counts("black")
        ),
    ] = None
    red: Annotated[
        list[int] | None,
        Option("The same for red; as black unless you say", length=60, read=_counts("red")),
    ] = None

    def resolve(self, scene: CycleScene) -> str:
        game = scene.game
        if self.red and not self.black:
            raise Refusal("Give black too: seven counts, for the numbers 0 to 6.")
        if self.black:
            black, red = self.black, self.red or self.black
            if not any(black + red):
                raise Refusal("A deck needs at least one card.")
            game.deck, game.real_deck = black + red, True
            scene.step("Black 0-6", ", ".join(map(str, black)))
            scene.step("Red 0-6", ", ".join(map(str, red)))
        game.undrawn = list(game.deck)
        scene.record(deck=list(game.deck))
        return f"The deck of {sum(game.deck)} is {'replaced' if self.black else 'reshuffled'}"
