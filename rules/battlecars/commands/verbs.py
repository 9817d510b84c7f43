"""What the plain verbs do in Battlebikes, whose options they have."""

from rules.battlecars.commands.collisions import Ram
from rules.battlecars.commands.fire import Fire
from rules.battlecars.commands.moves import Drive
from rules.battlecars.commands.options import BikeCaller
from rules.battlecars.commands.pods import Drop
from rules.battlecars.commands.skids import Hazard, Skid
from rules.battlecars.commands.turns import SetSpeed
from rules.core.verbs import Verb


def _on_the_board(caller: BikeCaller) -> bool:
    return bool(caller.game.board)


VERBS: tuple[Verb[BikeCaller], ...] = (
    Verb("speed", SetSpeed),
    Verb("move", Drive, _on_the_board),
    Verb(
        "move",
        says="You move on your own board, so tell me only your /speed and, with /skid, each "
        "corner. A GM has me keep the board with /map new.",
        leads_to=(SetSpeed, Skid),
    ),
    Verb("plan", Drive, _on_the_board, renames={"moves": "path"}, in_help=False),
    Verb("plan", says="A plan needs my board, which a GM lays out with /map new."),
    Verb("skid", Skid),
    Verb("hazard", Hazard, has_form=False),
    Verb("fire", Fire),
    Verb(
        "ram",
        Drive,
        _on_the_board,
        says="Plan a path into the target",
        without=("speed", "dice", "odds", "override"),
    ),
    Verb("ram", Ram),
    Verb("drop", Drop),
)
