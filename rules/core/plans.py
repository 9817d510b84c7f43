"""Plans: what a vehicle does until its owner is next asked, and what a game says about them."""

from collections.abc import Mapping, Set
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.core.commands import Action, Command
from rules.core.computer import Thinking
from rules.core.duties import Duty
from rules.core.engine import Mechanics, Move, Scene
from rules.core.events import Befell, Gravity
from rules.core.game import G, Game, V
from rules.core.pages import Offer
from rules.core.vehicles import Ref
from rules.core.views import View

STRAIGHT = "straight"
OPEN_ENDED = 10**9  # the last round of a plan that has no end of its own


def moment_of(game: Game[Any]) -> str:
    return ":".join(map(str, game.moment))


class Plan(Struct, frozen=True, omit_defaults=True):
    """One driver's plan. It lies beside the game, and only its seat's owner is shown it."""

    seat: int

    # What it says, in its game's own notation. With no moves there is nothing to play.
    moves: str = ""
    speed: str = ""
    fire: str = ""
    risk: int = 0  # per cent
    drop: str = ""
    turns: int = 0
    order: str = ""  # a whole order as JSON, where the notation has no words for it
    once: bool = False  # it is for one phase alone

    # What its owner has chosen for good:
    answers: str = ""  # how it returns fire
    by_hand: bool = False  # they want to be asked phase by phase

    # How far it has come:
    given: str = ""  # the moment
    until: int = 0  # the round in which it runs out
    last: int = 0  # the last round to be played, which a stop brings forward
    made: int = 0  # listed moves
    made_at: str = ""  # the moment of the latest of those
    dropped: bool = False
    foreseen: tuple[str, ...] = ()  # what its owner saw that it would hit
    why: str = ""  # its owner is asked, if not because it ran out
    why_is_public: bool = False
    halted: str = ""  # the moment at which it was stopped at once
    harmless_in: int = 0  # the round that its owner missed a deadline in

    def is_running(self, game: Game[Any]) -> bool:
        return bool(self.moves) and game.round <= self.last

    def afresh(self, game: Game[Any], until: int) -> "Plan":
        """The same plan from its beginning."""
        terms = self.moves, self.speed, self.fire, self.risk, self.drop, self.turns, self.order
        by_hand = self.by_hand and self.once
        return Plan(
            self.seat, *terms, self.once, self.answers, by_hand, moment_of(game), until, until
        )

    def without_moves(self) -> "Plan":
        return Plan(self.seat, answers=self.answers, by_hand=self.by_hand)

    def stopped(self, game: Game[Any], why: str, public: bool = False) -> "Plan":
        """Have its owner asked at the next turn's start. The first reason stands."""
        if self.why:
            return self
        return replace(self, last=min(self.last, game.round), why=why, why_is_public=public)

    def ended(self, game: Game[Any], why: str) -> "Plan":
        """Stop it at the next turn's start, with nothing left that it could go on with."""
        return replace(self.stopped(game, why), until=min(self.until, game.round))

    def halt(self, game: Game[Any], why: str, public: bool = False) -> "Plan":
        """Have its owner asked at once."""
        return replace(self, until=0, last=0, why=why, why_is_public=public, halted=moment_of(game))


Plans = Mapping[int, Plan]  # by driver


class Halt(Exception):
    """A plan cannot go on, so its owner is to be asked at once. The text says why."""


class Driver(NamedTuple):
    """Whatever has a plan of its own: a vehicle, or in LDB a duellist."""

    seat: int
    name: str


class StandingOrder(Struct, frozen=True):
    """A plan with a name, which /turn standing gives."""

    name: str
    means: str
    moves: str = ""
    order: str = ""
    answers: str = ""


CRUISE = StandingOrder("cruise", "goes on as it is, until something happens to it", STRAIGHT)


class AskPlan(Duty[G], frozen=True):
    """A seat owes a plan for the driver whose id is `about`."""


def no_moves() -> Thinking:
    yield from ()
    return []


class Planning(Generic[G, V]):
    """How a game plays plans. As it stands it knows one: to go on until something happens."""

    def __init__(self, rules: Mechanics[G, V]) -> None:
        self.rules = rules

    def drivers(self, game: G) -> dict[int, Driver]:
        """Whoever can have a plan now."""
        out = {each.id for each in game.vehicles if self.rules.is_out(game, each)}
        seats = self.rules.seats(game).items()
        return {seat: Driver(seat, name) for seat, name in seats if seat not in out}

    def driver_of(self, duty: Duty[G]) -> int:
        return duty.seat or 0

    def has_phases(self, game: G) -> bool:
        """Whether the bot keeps the map and a turn holds several moves, which one plan covers."""
        return False

    def must_plan(self, game: G, driver: int, plan: Plan) -> bool:
        """Whether the table waits for this driver's plan, apart from what the rules ask of it."""
        return False

    def stands_for(self, duty: Duty[G], plan: Plan) -> bool:
        """Whether asking for a new plan is enough, with no word of this duty that it would meet."""
        return False

    def warning(self, view: View[G], driver: int, plan: Plan) -> str:
        """What else a plan's owner should know before giving it."""
        return ""

    def begin(self, view: View[G], driver: int, plan: Plan) -> Plan:
        """Start the plan from here, or refuse it."""
        return plan.afresh(view.game, OPEN_ENDED)

    def rest_of(self, game: G, plan: Plan) -> Plan:
        """What is left of a plan that was cut short or is under way, or else the whole of it."""
        return plan

    def take_back(self, view: View[G], driver: int, old: Plan, new: Plan) -> Move | None:
        """The move that withdraws a sealed order, if the new plan is to replace one."""
        return None

    def in_words(self, view: View[G], driver: int, plan: Plan) -> str:
        return f"it {CRUISE.means}"

    def answer(self, view: View[G], duty: Duty[G], plan: Plan) -> Thinking:
        """The moves with which a plan meets a duty, the best first. With none, a person does."""
        yield from ()
        move = duty.default(view) if duty.cruises and plan.is_running(view.game) else None
        return [move] if move else []

    def stage(self, game: G) -> object:
        """What tells apart the points of a phase at which a plan may act with nothing owed."""
        return None

    def unprompted(self, view: View[G], driver: int, plan: Plan) -> Thinking:
        """The moves that a running plan makes at this stage, of which one is made at most."""
        return no_moves()

    def in_place_of(
        self, game: G, action: Action, waiting: Set[int], planned: Set[int]
    ) -> Command | None:
        """The plan that stands for a move which has to wait for others' plans to be played.

        Some plan is still owed. The table is `waiting` for some seats, and others have `planned`.
        """
        return None

    def follow(self, scene: Scene[G, V], move: Move, plans: Plans, by_the_bot: bool) -> Plans:
        """The plans that a move changes. One stops if its vehicle is disturbed, or driven."""
        own_move = scene.actor if by_the_bot else None
        disturbed = {vehicle.id for vehicle in scene.involved if vehicle is not own_move}
        disturbed |= {e.vehicle for e in scene.events_of(Befell) if e.gravity > Gravity.ROUTINE}
        cruising = (id for id in disturbed if id in plans and plans[id].until == OPEN_ENDED)
        return {id: plans[id].without_moves() for id in cruising}

    def offers(self, game: G, asked: Plans) -> list[Offer]:
        """The buttons for these drivers, whom the table is asking what to do."""
        return []

    def panel(self, game: G, driver: Ref | None) -> list[Offer]:
        """The buttons for planning at any time, where a game has more than standing orders."""
        return []

    def inherited(self, view: View[G], state: bytes) -> Plans:
        """The plans for any standing orders that an earlier release kept in this state."""
        return {}
