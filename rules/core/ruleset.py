"""What a game tells the rest of the bot about itself, grouped by who asks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from rules.core.commands import Action
from rules.core.computer import Computer
from rules.core.duties import Duty, StandingOrder
from rules.core.engine import Mechanics, Move, Scene
from rules.core.events import Event
from rules.core.game import G, V
from rules.core.pages import Offer, Picture
from rules.core.reels import Reel
from rules.core.sheets import SheetFormat
from rules.core.stored_state import StoredState
from rules.text.lines import Line


class Setup(Generic[G, V]):
    """What /game start, /help and the commands for sheets ask."""

    title: str
    pitch: str  # what it is, in a few words
    first_step: str  # what to do once the game has started
    a_turn: str  # how an ordinary one goes
    a_turn_on_the_map = ""  # where the bot keeps that, if it then goes otherwise
    needs = ""  # whatever the players must have at hand
    samples: Sequence[Action] = ()  # they make a bare table ready to play
    even_match: Sequence[Action] = ()  # replaces uneven samples in a fight with the computer
    opening: Sequence[Action] = ()  # what a quick start does after them, such as lay out a board
    sheets: SheetFormat[V] | None = None  # for a game with templates
    stock_vehicles = ""  # why nobody may own, edit or remove a vehicle, where that is so

    def add_samples(self, scene: Scene[G, V]) -> None:
        for sample in self.samples:
            sample.resolve(scene)


class Turns(Generic[G, V]):
    """What the referee asks, to run the table."""

    standing_orders: Sequence[StandingOrder] = ()
    computer: Computer[G, V] | None = None  # for a game that the computer plays
    assign_command = "vehicle assign"  # it hands over one of the `seats`
    one_seat = False  # whoever owned its one vehicle also owns the next
    plays_on = False  # a win need not end the game, so anyone may bring reinforcements
    rolls = "dice"  # or "cards"

    def owed(self, game: G) -> Sequence[Duty[G]]:
        return []

    def may_end_turn(self, game: G) -> list[int]:
        """The seats that /turn end can be meant for."""
        return list(dict.fromkeys(d.seat for d in self.owed(game) if d.seat is not None))


class Screens(ABC, Generic[G, V]):
    """What a result, a panel and /status ask, to show the game and offer its buttons."""

    answers_in_a_reply = 1  # vehicles whose owed buttons share one; more if those name them

    @abstractmethod
    def sheet(self, game: G, vehicle: V, *, whole: bool) -> list[Line]:
        """A vehicle in brief for /status, or whole for its own panel."""

    def caption(self, game: G, vehicle: V) -> str:
        """A word or two for the board's legend."""
        return ""

    def picture(self, game: G, focus: V | None = None) -> Picture | None:
        """The picture of a game that is played on something other than the grid."""
        return None

    def summary(self, game: G) -> list[Line]:
        """What /status says of the game as a whole."""
        return []

    def panel(self, game: G, vehicle: V) -> list[Offer]:
        """All that this vehicle can do now. The likely next steps go on its results too."""
        return []

    def owed_offers(self, game: G, vehicle: V) -> list[Offer]:
        """A vehicle's owed buttons. /status asks this of every vehicle, so it must be cheap."""
        return [each for each in self.panel(game, vehicle) if each.weight == "owed"]

    def keeps_the_floor(self, game: G) -> bool:
        """Whether a reply offers its own vehicle's next steps while others are up too."""
        return True

    def table_offers(self, game: G) -> list[Offer]:
        """Next steps that belong to no one vehicle."""
        return []

    def offers_after(self, scene: Scene[G, V], move: Move) -> list[Offer]:
        """What a move leads to, besides its own vehicle's next steps."""
        return []

    def way_out(self, game: G, move: Move) -> list[Offer]:
        """Where to go from a move that the rules refused."""
        return []


class Recaps(Mechanics[G, V]):
    """What the recap asks, to tell the story of a fight."""

    fight_opened_by = ""  # the command, where one game holds several fights

    def reel(self, game: G, events: Sequence[Event]) -> Reel | None:
        """What plays the fight back, for a game that has a `picture` and moves in these events."""
        return None

    def scores(self, game: G) -> list[Line]:
        """What a recap should tell besides how each vehicle fared."""
        return []

    def is_over(self, game: G) -> bool:
        """Whether the present fight is over."""
        return self.is_decided(game)

    def called(self, game: G, vehicle: V) -> str:
        """What a recap calls this vehicle."""
        return vehicle.name

    def why_out(self, game: G, vehicle: V) -> str:
        """Why this vehicle is out of the fight."""
        return ""

    def has_a_part(self, game: G, vehicle: V) -> bool:
        """Whether a recap tells what this vehicle did."""
        return True


class Ruleset(
    StoredState[G, V], Setup[G, V], Turns[G, V], Screens[G, V], Recaps[G, V], Mechanics[G, V]
):
    """A game. The engine calls its `Mechanics`, and each other base says who calls that."""
