"""The channel's deck, which is drawn without replacement."""

from typing import NamedTuple

from rules.core.dice import Die, OwnDie, weighted
from rules.sidecar.box import DECK
from rules.sidecar.data import CARDS
from rules.sidecar.state import CycleScene, Sidecar
from rules.text.lines import minus


class Card(NamedTuple):
    """A card's random number, such as R6 for a red 6."""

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


def _as_a_die(counts: list[int]) -> Die[str]:
    return weighted("card", zip(CARDS, counts, strict=True))


def draw(scene: CycleScene, label: str) -> Card:
    game = scene.game
    if scene.dice.entered:  # The card came from the players' own deck, so ours stays as it is.
        return Card(scene.dice.one(label, _as_a_die(game.deck)))
    if not any(game.undrawn):
        game.undrawn = list(game.deck)
        scene.step("Deck", "ran out, and is reshuffled")
    face = scene.dice.one(label, _as_a_die(game.undrawn))
    game.undrawn[CARDS.index(face)] -= 1
    DECK.rely_on(scene)
    return Card(face)


def free_card(game: Sidecar) -> OwnDie:
    """A free roll is no part of the game, so it draws from the whole deck and discards nothing."""
    how = "Each card is cut from the whole deck and put back. A red one counts as minus."
    return OwnDie(_as_a_die(game.deck), "" if game.real_deck else DECK.name, DECK.key, how)
