"""What a group copies from its own box: the dice's faces and the armour cards."""

from rules.batmobile.data import COLOURS, FACES, LEVELS, Colour, Level
from rules.batmobile.state import Batmobile
from rules.core.box import BoxValue


def _die(colour: Colour) -> BoxValue[Batmobile]:
    return BoxValue(
        f"{colour}-die",
        f"the {colour} die",
        "coloured-dice",
        FACES[colour],
        lambda game: game.faces.get(colour),
        lambda game, faces: game.faces.update({colour: list(faces)}),
    )


def _card(level: Level) -> BoxValue[Batmobile]:
    return BoxValue(
        f"armour-{level}",
        f"armour card {level}",
        "defence",
        (),
        lambda game: game.armour_cards.get(level),
        lambda game, card: game.armour_cards.update({level: (card[0], card[1])}),
        lambda card: f"defence {card[0]}, life {card[1]}",
    )


DICE = {colour: _die(colour) for colour in COLOURS}
ARMOUR_CARDS = {level: _card(level) for level in LEVELS}
